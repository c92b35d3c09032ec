//! Reads a scenario file for `validate`, and traces errors to its lines.

use std::{
    error::Error,
    iter::successors,
    path::{Path, PathBuf},
};

use clap::error::{ContextKind, ErrorKind};
use itertools::Itertools;
use miette::{Diagnostic, Report, Result};

use super::{
    input::Input,
    steps::{self, ParseError},
};
use crate::{
    analysis::{
        WhatIf,
        validate::{Case, scenario::Scenario},
    },
    model::Invalid,
    simulation::{Simulation, kubectl::StepError, step::Step},
    source::Document,
};

pub struct ScenarioFile {
    path: PathBuf,
    document: Document,
}

impl ScenarioFile {
    pub fn read(path: PathBuf, input: &Input<'_>) -> Result<Self> {
        let document = input.read_document(&path)?;
        document.refuse_repeats_of(&["steps", "expect", "pod", "workload"])?;
        Ok(Self { path, document })
    }

    /// The case that goes on from `case` with this file's steps and expectations.
    pub fn case_after(&self, mut case: Case, input: &Input<'_>) -> Result<Case> {
        let scenario =
            Scenario::parse(&self.document.value).map_err(|invalid| self.locate(invalid))?;
        case.name = scenario
            .name
            .unwrap_or_else(|| self.path.display().to_string());
        for (index, line) in scenario.steps.into_iter().enumerate() {
            case.steps.push(self.step(index, line, input)?);
            let origin = self.document.origin_of(&step_field(index));
            case.step_origins.push(Some(origin));
        }
        for (index, expectation) in scenario.expect.into_iter().enumerate() {
            let origin = self.document.origin_of(&format!("expect[{index}]"));
            case.expectations.push((expectation, origin));
        }
        Ok(case)
    }

    fn step(&self, index: usize, line: String, input: &Input<'_>) -> Result<Step> {
        let step = steps::parse(&[line]).map_err(|error| match error {
            ParseError::Syntax(error) => self.at_step(index, syntax_message(error)),
            error => self.at_step(index, full_message(&error)),
        })?;
        let folder = self.path.parent().unwrap_or(Path::new(""));
        match input.complete_step(step, folder) {
            Ok(step) => Ok(step),
            Err(error) if error.is_io() => Err(self.at_step(index, full_message(&error))),
            // A mistake inside a manifest points at that manifest.
            Err(error) => Err(error.into()),
        }
    }

    pub fn locate(&self, invalid: Invalid) -> Report {
        self.document.error_at(invalid).into()
    }

    /// Points at the line whose step gave this error, unless the step is from the command line.
    pub fn locate_step_error(&self, error: StepError, case: &Case, start: &Simulation) -> Report {
        match failing_step(case, start) {
            Some(index) => self.at_step(index, full_message(&error)),
            None => error.into(),
        }
    }

    fn at_step(&self, index: usize, message: String) -> Report {
        self.locate(Invalid::at(step_field(index), message))
    }
}

fn step_field(index: usize) -> String {
    format!("steps[{index}]")
}

/// The place in the scenario of the step that fails, which is found by running ever more steps.
fn failing_step(case: &Case, start: &Simulation) -> Option<usize> {
    let first_of_scenario = case.step_origins.iter().position(Option::is_some)?;
    let fails = |&last: &usize| WhatIf::untraced(start.clone(), &case.steps[..=last]).is_err();
    let failing = (0..case.steps.len()).find(fails)?;
    failing.checked_sub(first_of_scenario)
}

/// The error, its causes and its help, on one line.
fn full_message(error: &impl Diagnostic) -> String {
    let chain = successors(Some(error as &dyn Error), |&error| error.source());
    let message = one_line(&chain.map(ToString::to_string).dedup().join(": "));
    match error.help() {
        Some(help) => format!("{message}. {help}"),
        None => message,
    }
}

/// clap's complaint, without the parts that are meant for a command line.
fn syntax_message(mut error: clap::Error) -> String {
    match error.kind() {
        ErrorKind::DisplayHelp => "a step cannot ask for help".into(),
        ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
            "the step lacks its second word, as in `set image` or `add node`".into()
        }
        _ => {
            error.remove(ContextKind::Usage);
            let without_help = clap::Command::new("step").disable_help_flag(true);
            let message = error.with_cmd(&without_help).to_string();
            // The printed report has a label of its own.
            one_line(message.trim_start_matches("error: "))
        }
    }
}

fn one_line(text: &str) -> String {
    text.lines()
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .join(" ")
}

#[cfg(test)]
mod tests {
    use super::{ParseError, steps, syntax_message};

    fn message(line: &str) -> String {
        match steps::parse(&[line.into()]) {
            Err(ParseError::Syntax(error)) => syntax_message(error),
            other => panic!("{line}: {other:?}"),
        }
    }

    #[test]
    fn a_syntax_error_is_one_line_without_usage() {
        assert_eq!(
            message("scale deploy/web"),
            "the following required arguments were not provided: --replicas <N>"
        );
        assert_eq!(
            message("wait soon"),
            r#"invalid value 'soon' for '<DURATION>': "soon" is not a duration, such as 90s, 5m or 2h30m"#
        );
        assert_eq!(
            message("set"),
            "the step lacks its second word, as in `set image` or `add node`"
        );
    }
}
