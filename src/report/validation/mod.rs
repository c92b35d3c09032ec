//! The answer of `validate`.

mod finding;
mod github;
mod junit;
mod sarif;
mod view;

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;

use super::{
    Header, Source,
    autoscaling::Autoscaling,
    simulation::{pods, workloads},
    skipped::{self, SkippedObject},
};
use crate::{
    analysis::{
        PodOutcome, WhatIf,
        validate::{Case, Check, Finding},
    },
    simulation::{Simulation, steps::Status},
};
use finding::{FindingResult, Wording};

/// Whether a change is safe to make.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Validation {
    #[serde(flatten)]
    header: Header,
    passed: bool,
    /// The checks that can fail.
    fail_on: Vec<Check>,
    /// One for each scenario file; without any, one for the command line's change.
    scenarios: Vec<ScenarioResult>,
    /// Objects in the manifests that the simulation passes over.
    skipped: Vec<SkippedObject>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct ScenarioResult {
    name: String,
    passed: bool,
    steps: Vec<String>,
    /// How many steps did not run, since one before them is blocked.
    steps_skipped: usize,
    /// How many expectations it has. Each that is not met is a finding.
    expectations: usize,
    /// How many pods the steps give a node, and keep.
    pods_scheduled: usize,
    #[serde(flatten)]
    autoscaling: Autoscaling,
    /// Failures come first.
    findings: Vec<FindingResult>,
    /// The workloads that the steps affect.
    workloads: Vec<workloads::WorkloadResult>,
}

impl Validation {
    /// A report with no scenario yet.
    pub fn new(cases: &[Case], start: &Simulation, source: &Source, fail_on: &[Check]) -> Self {
        Self {
            header: Header::new("Validation", source, start, &start.notes),
            passed: true,
            fail_on: fail_on.iter().copied().sorted().dedup().collect(),
            scenarios: Vec::new(),
            skipped: skipped::of(cases.iter().flat_map(|case| &case.steps)),
        }
    }

    pub fn add(&mut self, case: &Case, what_if: &WhatIf, findings: &[Finding]) {
        let pods = pods::results(what_if);
        let workloads = workloads::results(what_if, &pods);
        let wording = Wording::new(case, what_if, &pods, &workloads);
        let passed = findings.iter().all(|finding| finding.excuse.is_some());
        let landed = pods
            .iter()
            .filter(|pod| pod.outcome == PodOutcome::Scheduled && !pod.happens_anyway);
        self.passed &= passed;
        self.header.warnings = self
            .header
            .warnings
            .drain(..)
            .chain(what_if.notes().sentences())
            .unique()
            .collect();
        self.scenarios.push(ScenarioResult {
            name: case.name.clone(),
            passed,
            steps: case.steps.iter().map(|step| step.text.clone()).collect(),
            steps_skipped: what_if
                .statuses
                .iter()
                .filter(|status| **status == Status::Skipped)
                .count(),
            expectations: case.expectations.len(),
            pods_scheduled: landed.count(),
            autoscaling: Autoscaling::of(&what_if.after),
            findings: findings
                .iter()
                .map(|finding| wording.result(finding))
                .collect(),
            workloads: workloads
                .into_iter()
                .filter(|workload| workload.is_affected)
                .collect(),
        });
    }

    /// Each finding with a sentence that stands alone, for formats that list them out of context.
    fn sentences(&self) -> impl Iterator<Item = (&FindingResult, String)> {
        self.scenarios.iter().flat_map(move |scenario| {
            let context = if self.scenarios.len() > 1 {
                format!("[{}] ", scenario.name)
            } else {
                String::new()
            };
            scenario
                .findings
                .iter()
                .map(move |finding| (finding, format!("{context}{}", finding.sentence())))
        })
    }
}
