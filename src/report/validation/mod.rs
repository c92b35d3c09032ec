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
    simulation::{pods::PodResult, workloads},
    skipped::{self, SkippedObject},
    words::count,
};
use crate::{
    analysis::{
        PendingReasons, PodOutcome, WhatIf,
        validate::{Case, Check, Finding},
    },
    simulation::{Simulation, kubectl::Status},
};
use finding::{FindingResult, FindingWording};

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

    pub fn add_scenario(
        &mut self,
        case: &Case,
        what_if: &WhatIf,
        reasons: &PendingReasons,
        findings: &[Finding],
    ) {
        let scenario = ScenarioResult::new(case, what_if, reasons, findings);
        self.passed &= scenario.passed;
        self.scenarios.push(scenario);
        for warning in what_if.notes().sentences() {
            if !self.header.warnings.contains(&warning) {
                self.header.warnings.push(warning);
            }
        }
    }

    fn tally(&self) -> String {
        let passed = self.scenarios.iter().filter(|it| it.passed).count();
        let all = count(self.scenarios.len(), "scenario");
        format!("{passed} of {all} passed.")
    }

    /// Each finding with a sentence that stands alone, for formats that list them out of context.
    fn sentences(&self) -> Vec<(&FindingResult, String)> {
        let mut sentences = Vec::new();
        for scenario in &self.scenarios {
            for finding in &scenario.findings {
                let mut sentence = finding.sentence();
                if self.scenarios.len() > 1 {
                    sentence = format!("[{}] {sentence}", scenario.name);
                }
                sentences.push((finding, sentence));
            }
        }
        sentences
    }
}

impl ScenarioResult {
    fn new(case: &Case, what_if: &WhatIf, reasons: &PendingReasons, findings: &[Finding]) -> Self {
        let pods = PodResult::all(what_if, reasons);
        let mut workloads = workloads::results(what_if, &pods);
        let wording = FindingWording::new(case, what_if, &pods, &workloads);
        let findings: Vec<_> = findings.iter().map(|it| wording.result(it)).collect();
        workloads.retain(|workload| workload.is_affected);

        let steps_skipped = what_if
            .statuses
            .iter()
            .filter(|status| **status == Status::Skipped)
            .count();
        let pods_scheduled = pods
            .iter()
            .filter(|pod| pod.outcome == PodOutcome::Scheduled && !pod.happens_anyway)
            .count();
        Self {
            name: case.name.clone(),
            passed: findings.iter().all(|finding| !finding.fails),
            steps: case.steps.iter().map(|step| step.text.clone()).collect(),
            steps_skipped,
            expectations: case.expectations.len(),
            pods_scheduled,
            autoscaling: Autoscaling::of(&what_if.after),
            findings,
            workloads,
        }
    }

    fn failures(&self) -> impl Iterator<Item = &FindingResult> {
        self.findings.iter().filter(|finding| finding.fails)
    }
}
