//! `validate`.

use std::{
    error::Error,
    iter::successors,
    path::{Path, PathBuf},
};

use clap::{Args, ValueEnum};
use itertools::Itertools;
use miette::{Diagnostic, Result, bail};

use super::{
    Options,
    input::Input,
    step_words,
    steps::{self, ParseError},
    what_if::steps_help,
};
use crate::{
    analysis::{
        WhatIf,
        validate::{Case, Check, scenario::Scenario},
    },
    model::Invalid,
    plugins::Registry,
    report::Validation,
    simulation::{
        Simulation,
        steps::{SEPARATOR, StepError},
    },
    source::{self, Document},
};

/// The same simulation as a pass or a fail, for CI
///
/// It exits with 1 if the change causes trouble. Trouble that was there already is only noted. The manifests are
/// applied first, then the steps run, and then each scenario goes on from there on its own.
#[derive(Args)]
#[command(after_help = steps_help("Examples:
  helm template shop ./chart | kubectl schedsim validate -f -
  kubectl schedsim validate drain worker-3 --ignore-daemonsets --fail-on pending,blocked
  kubectl schedsim validate -f deploy/ --scenario lose-a-zone.yaml -o junit"))]
pub struct Validate {
    /// STEP [then STEP]...
    #[arg(value_name = "STEP")]
    steps: Vec<String>,
    /// Manifests to apply: a file, a folder, or - for standard input (repeatable)
    #[arg(short, long, value_name = "PATH")]
    filename: Vec<String>,
    /// A file of steps and expectations, or a folder of them (repeatable)
    #[arg(long, value_name = "FILE")]
    scenario: Vec<PathBuf>,
    /// As for kubectl, though a folder is always read to any depth
    #[arg(short = 'R', long, hide = true)]
    recursive: bool,
    /// The checks that fail; the rest only warn [default: all]
    #[arg(long, value_name = "CHECK,...", value_delimiter = ',')]
    fail_on: Vec<Check>,
}

impl Validate {
    pub fn run(self, options: &Options, registry: &Registry) -> Result<Validation> {
        let words = self.words();
        if words.is_empty() && self.scenario.is_empty() {
            bail!(
                help = "Give manifests with -f, steps, or --scenario.",
                "there is nothing to check"
            );
        }
        step_words::check(&words)?;
        let input = Input::open(options, registry)?;
        let steps = input.parse_steps(&words)?;
        let change = Case {
            name: steps
                .iter()
                .map(|step| &step.text)
                .join(&format!(" {SEPARATOR} ")),
            step_origins: vec![None; steps.len()],
            steps,
            expectations: Vec::new(),
            namespace: input.namespace(),
        };
        let (mut cases, mut documents) = (Vec::new(), Vec::new());
        for path in &self.scenario_files()? {
            let document = input.read_document(path)?;
            cases.push(followed_by_scenario(
                change.clone(),
                path,
                &document,
                &input,
            )?);
            documents.push(document);
        }
        if cases.is_empty() {
            cases.push(change);
        }
        cases
            .iter()
            .try_for_each(|case| require_something_to_check(case, None))?;

        let (start, source) = input.load()?;
        let fail_on = if self.fail_on.is_empty() {
            Check::value_variants()
        } else {
            &self.fail_on
        };
        let mut report = Validation::new(&cases, &start, &source, fail_on);
        for (index, case) in cases.iter().enumerate() {
            let located = |invalid| match documents.get(index) {
                Some(document) => miette::Report::from(document.error_at(invalid)),
                None => miette::Report::msg(invalid),
            };
            let what_if = WhatIf::run(start.clone(), &case.steps).map_err(|error| {
                failing_line(case, &start, &error).map_or_else(|| error.into(), located)
            })?;
            require_something_to_check(case, Some(&what_if))?;
            report.add(
                case,
                &what_if,
                &case.judge(&what_if, fail_on).map_err(located)?,
            );
        }
        Ok(report)
    }

    fn scenario_files(&self) -> Result<Vec<PathBuf>> {
        let mut files = Vec::new();
        for path in &self.scenario {
            match source::files_at(path)? {
                none if none.is_empty() => bail!("{} holds no scenario file", path.display()),
                found => files.extend(found),
            }
        }
        Ok(files)
    }

    /// The steps' words, with `-f` as a step before them.
    fn words(&self) -> Vec<String> {
        let mut words = Vec::new();
        if !self.filename.is_empty() {
            words.push("apply");
            words.extend(self.filename.iter().flat_map(|path| ["-f", path]));
            words.extend((!self.steps.is_empty()).then_some(SEPARATOR));
        }
        words
            .into_iter()
            .map(String::from)
            .chain(self.steps.iter().cloned())
            .collect()
    }
}

/// A wrong path or an empty render must not pass as a safe change.
fn require_something_to_check(case: &Case, what_if: Option<&WhatIf>) -> Result<()> {
    if case.has_something_to_check(what_if) {
        return Ok(());
    }
    let kinds = case
        .steps
        .iter()
        .flat_map(|step| step.skipped())
        .map(|(kind, _)| kind)
        .sorted()
        .dedup()
        .join(", ");
    let why = match () {
        () if what_if.is_some() => "it selects nothing".into(),
        () if kinds.is_empty() => "it has no object or step that bears on scheduling".into(),
        () => format!("it has no object or step that bears on scheduling (passed over: {kinds})"),
    };
    bail!("there is nothing to check in `{}`: {why}", case.name)
}

fn followed_by_scenario(
    mut case: Case,
    path: &Path,
    document: &Document,
    input: &Input<'_>,
) -> Result<Case> {
    document.refuse_repeats_of(&["steps", "expect", "pod", "workload"])?;
    let scenario =
        Scenario::parse(&document.value).map_err(|invalid| document.error_at(invalid))?;
    case.name = scenario.name.unwrap_or_else(|| path.display().to_string());
    for (index, line) in scenario.steps.into_iter().enumerate() {
        let step = steps::parse(&[line]).map_err(|error| {
            document.error_at(match error {
                ParseError::Syntax(syntax) if !syntax.use_stderr() => {
                    Invalid::at(format!("steps[{index}]"), "a step cannot ask for help")
                }
                error => invalid_step(index, &error),
            })
        })?;
        let step = input
            .complete_step(step, path.parent().unwrap_or(Path::new("")))
            .map_err(|error| {
                if error.is_io() {
                    document.error_at(invalid_step(index, &error))
                } else {
                    error
                }
            })?;
        case.steps.push(step);
        case.step_origins
            .push(Some(document.origin_of(&format!("steps[{index}]"))));
    }
    let origins = (0..).map(|index| document.origin_of(&format!("expect[{index}]")));
    case.expectations = scenario.expect.into_iter().zip(origins).collect();
    Ok(case)
}

fn invalid_step(index: usize, error: &impl Diagnostic) -> Invalid {
    let text = successors(Some(error as &dyn Error), |&error| error.source())
        .map(ToString::to_string)
        .dedup()
        .join(": ");
    let lines = text
        .trim_start_matches("error: ")
        .lines()
        .take_while(|line| !line.starts_with("Usage:"));
    let cause = lines
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with("For more"))
        .join(" ");
    let help = error
        .help()
        .map(|help| format!(". {help}"))
        .unwrap_or_default();
    Invalid::at(format!("steps[{index}]"), cause + &help)
}

/// The error as one about the scenario's step that gives it, which is found by running the steps one by one.
fn failing_line(case: &Case, start: &Simulation, error: &StepError) -> Option<Invalid> {
    let first = case.step_origins.iter().position(Option::is_some)?;
    let index = (0..case.steps.len())
        .find(|&last| WhatIf::untraced(start.clone(), &case.steps[..=last]).is_err())?;
    Some(invalid_step(index.checked_sub(first)?, error))
}
