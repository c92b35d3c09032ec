//! `validate`.

use std::path::PathBuf;

use clap::Args;
use itertools::Itertools;
use miette::{Result, bail};

use super::{
    context::Context,
    fail_on::FailOn,
    ignore::IgnoreFlag,
    input::{Input, LoadedCluster},
    max_age::MaxAge,
    previous::Previous,
    scenario::ScenarioFile,
    step_words,
    what_if::steps_help,
};
use crate::{
    analysis::{
        WhatIf,
        ignore::IgnoredPods,
        validate::{Baseline, Case, Check, Judgement},
    },
    report::Validation,
    simulation::step::{SEPARATOR, Step},
    source,
};

/// The same simulation as a pass or a fail, for CI
///
/// It exits with 1 if the change causes trouble. Trouble that was there already is only noted. The
/// manifests are applied first, then the steps run, and then each scenario goes on from there on
/// its own.
#[derive(Args)]
#[command(after_help = steps_help("Examples:
  helm template shop ./chart | kubectl schedsim validate -f -
  kubectl schedsim validate drain worker-3 --ignore-daemonsets --fail-on pending,blocked
  kubectl schedsim validate -f deploy/ --fail-on default,downtime --ignore app=headroom
  kubectl schedsim validate -f deploy/ --scenario lose-a-zone.yaml -o junit"))]
pub struct Validate {
    /// STEP [then STEP]...
    #[arg(value_name = "STEP")]
    steps: Vec<String>,
    /// Manifests to apply: a file, a folder, or - for standard input (repeatable)
    #[arg(short, long, value_name = "PATH")]
    filename: Vec<String>,
    #[command(flatten)]
    previous: Previous,
    /// A file of steps and expectations, or a folder of them (repeatable)
    #[arg(long, value_name = "FILE")]
    scenario: Vec<PathBuf>,
    /// As for kubectl, though a folder is always read to any depth
    #[arg(short = 'R', long, hide = true)]
    recursive: bool,
    /// The checks that fail; the rest only warn. Without it, those of `default` fail
    #[arg(long, value_name = "CHECK,...", value_delimiter = ',')]
    fail_on: Vec<FailOn>,
    #[command(flatten)]
    ignore: IgnoreFlag,
    #[command(flatten)]
    max_age: MaxAge,
}

impl Validate {
    pub fn run(self, context: &Context<'_>) -> Result<Validation> {
        let steps = step_words::parse_all(&self.step_words())?;
        if steps.is_empty() && self.scenario.is_empty() {
            bail!(
                help = "Give manifests with -f, steps, or --scenario.",
                "there is nothing to check"
            );
        }
        let input = Input::open(context)?.with_max_age(self.max_age);
        let steps = self.previous.attach(input.complete_steps(steps)?, &input)?;
        let change = case_of(steps, self.ignore.pods(), &input);
        let mut cases = Vec::new();
        let mut files = Vec::new();
        for path in self.scenario_paths()? {
            let file = ScenarioFile::read(path, &input)?;
            cases.push(file.case_after(change.clone(), &input)?);
            files.push(file);
        }
        if cases.is_empty() {
            cases.push(change);
        }
        for case in &cases {
            require_relevant_step(case)?;
        }

        let LoadedCluster {
            simulation: mut start,
            source,
        } = input.load()?;
        let tries = context.options.tries;
        start.vary(tries.first_seed());
        let fail_on = &FailOn::checks(&self.fail_on);
        let mut report = Validation::new(&cases, &start, &source, fail_on);
        let baseline = Baseline::of(&start);
        let mut unmatched = self.ignore.unmatched_in(start.cluster());
        for (index, case) in cases.iter().enumerate() {
            let file = files.get(index);
            let what_if = WhatIf::run(&start, &case.steps).map_err(|error| match file {
                Some(file) => file.locate_step_error(error, case, &start),
                None => error.into(),
            })?;
            if !case.has_something_to_check(Some(&what_if)) {
                let empty = what_if.after.ledger().empty_selections.iter();
                let why = empty.map(|(_, why)| why).unique().join("; ");
                return Err(nothing_to_check(case, &why));
            }
            let mut findings = case
                .judge(&what_if, &baseline, fail_on)
                .map_err(|invalid| match file {
                    Some(file) => file.locate(invalid),
                    None => miette::Report::msg(invalid),
                })?;
            let reasons = context.pending_reasons(&what_if);
            let tally = case.try_luck(&start, &what_if, &mut findings, fail_on, tries);
            let mut unchecked_downtime = Vec::new();
            if !fail_on.contains(&Check::Downtime) {
                unchecked_downtime = case.downtime(&what_if, &baseline);
            }
            let judgement = Judgement {
                findings,
                unchecked_downtime,
                warnings: baseline.warnings_on_change(&what_if),
                tally,
            };
            report.add_scenario(case, &what_if, &reasons, &judgement);
            unmatched.drop_matches(what_if.after.cluster());
        }
        report.warn(&unmatched.notes());
        Ok(report)
    }

    fn scenario_paths(&self) -> Result<Vec<PathBuf>> {
        let mut paths = Vec::new();
        for given in &self.scenario {
            let found = source::files_at(given)?;
            if found.is_empty() {
                bail!("{} holds no scenario file", given.display());
            }
            paths.extend(found);
        }
        Ok(paths)
    }

    /// The steps' words, with `-f` as a step before them.
    fn step_words(&self) -> Vec<String> {
        if self.filename.is_empty() {
            return self.steps.clone();
        }
        let mut words = step_words::apply_words(&self.filename);
        if !self.steps.is_empty() {
            words.push(SEPARATOR.into());
            words.extend_from_slice(&self.steps);
        }
        words
    }
}

/// The change that the command line itself gives.
fn case_of(steps: Vec<Step>, ignored: IgnoredPods, input: &Input<'_>) -> Case {
    let separator = format!(" {SEPARATOR} ");
    Case {
        name: steps.iter().map(|step| &step.text).join(&separator),
        step_origins: vec![None; steps.len()],
        steps,
        expectations: Vec::new(),
        namespace: input.namespace(),
        ignored,
    }
}

/// A wrong path or an empty render must not pass as a safe change.
fn require_relevant_step(case: &Case) -> Result<()> {
    if case.has_something_to_check(None) {
        return Ok(());
    }
    let skipped = case.steps.iter().flat_map(Step::skipped);
    let kinds = skipped.map(|(kind, _)| kind).sorted().dedup().join(", ");
    let mut why = String::from("it has no object or step that bears on scheduling");
    if !kinds.is_empty() {
        why += &format!(" (passed over: {kinds})");
    }
    Err(nothing_to_check(case, &why))
}

fn nothing_to_check(case: &Case, why: &str) -> miette::Report {
    miette::miette!("there is nothing to check in `{}`: {why}", case.name)
}
