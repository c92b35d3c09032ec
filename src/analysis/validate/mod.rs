//! A simulation as a pass or a fail.

mod blame;
mod expectations;
mod findings;
pub mod scenario;

use schemars::JsonSchema;
use serde::Serialize;

use super::WhatIf;
use crate::{
    model::{Cluster, Invalid, Key, Kind, PodId, Symbol},
    simulation::{
        Stage,
        steps::{Status, Step},
    },
    source::Origin,
};
use scenario::Expectation;

/// What a finding is about.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema, clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
pub enum Check {
    /// A drain or another step hangs or is refused
    #[value(aliases = ["drain", "step", "hung-drain"])]
    Blocked,
    /// A rollout hangs
    #[value(aliases = ["hung", "rollouts", "hung-rollout"])]
    Rollout,
    /// A quota, admission or a kubelet refuses pods
    #[value(aliases = ["refused", "admission"])]
    Quota,
    /// A new or recreated pod gets no node
    #[value(alias = "unschedulable")]
    Pending,
    /// A pod would fit, but waits for the periodic flush
    Stranded,
    /// A pod is preempted
    #[value(aliases = ["preempted", "preempt"])]
    Preemption,
    /// A scenario's expectation is not met. It always fails
    #[value(skip)]
    Expectation,
    /// A running pod is evicted and nothing recreates it. It never fails
    #[value(skip)]
    Lost,
}

/// Why a finding does not fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Excuse {
    /// `--fail-on` does not have its check.
    NotChecked,
    /// The pods wait for another scheduler, or for someone to lift their scheduling gates.
    NotModelled,
    /// The scenario expects it.
    Expected,
    /// The change is not its cause.
    AlreadyThere,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Step(usize),
    /// A workload, a pod that has none, or another object.
    Object((Kind, Key)),
    /// A pod's controller that the input lacks, with its kind if that is known.
    MissingOwner(Option<&'static str>, Key),
}

impl Subject {
    fn of_pod(cluster: &Cluster, pod: PodId) -> Self {
        let pod = cluster.pod(pod);
        match (cluster.workload_of(pod), pod.meta.controller()) {
            (Some(workload), _) => Self::Object((workload.kind(), workload.key())),
            (None, Some(owner)) => Self::MissingOwner(
                Some(owner.kind.as_str()),
                Key {
                    name: owner.name,
                    ..pod.key()
                },
            ),
            (None, None) => Self::Object((Kind::POD, pod.key())),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub check: Check,
    pub subject: Subject,
    /// For a preemption, the victims.
    pub pods: Vec<PodId>,
    /// A refusal, or how an expectation is missed.
    pub reason: Option<String>,
    pub excuse: Option<Excuse>,
    pub origin: Option<Origin>,
    stage: Stage,
}

impl Finding {
    fn new(check: Check, subject: Subject, stage: Stage) -> Self {
        Self {
            check,
            subject,
            pods: Vec::new(),
            reason: None,
            excuse: None,
            origin: None,
            stage,
        }
    }
}

/// One change to judge: the command line's, followed by a scenario file's if there is one.
#[derive(Clone, Default)]
pub struct Case {
    pub name: String,
    pub steps: Vec<Step>,
    /// For each step, the scenario line that has it.
    pub step_origins: Vec<Option<Origin>>,
    pub expectations: Vec<(Expectation, Origin)>,
    /// Where the expectations' names resolve.
    pub namespace: Symbol,
}

impl Case {
    /// Given what came of the steps, those that selected nothing do not count.
    pub fn has_something_to_check(&self, what_if: Option<&WhatIf>) -> bool {
        let is_idle = |index| {
            what_if.is_some_and(|w| {
                w.after
                    .receipts
                    .empty_selections
                    .contains(&Stage::Step(index))
            })
        };
        let has_disturbed =
            what_if.is_some_and(|w| w.fates.iter().any(|fate| fate.stage != Stage::Start));
        !self.expectations.is_empty()
            || self
                .steps
                .iter()
                .enumerate()
                .any(|(i, step)| step.bears_on_scheduling() && (!is_idle(i) || has_disturbed))
    }

    /// The findings, failures first. The error is about an expectation that names what does not exist.
    pub fn judge(&self, what_if: &WhatIf, fail_on: &[Check]) -> Result<Vec<Finding>, Invalid> {
        let (unmet, expected) = expectations::check(self, what_if)?;
        let mut findings = findings::gather(what_if, &expected);
        for finding in &mut findings {
            finding.origin = finding
                .origin
                .take()
                .or_else(|| blame::origin(finding, self, what_if));
            // Steps that never ran were never checked, so they cannot pass.
            let hides_steps =
                finding.check == Check::Blocked && what_if.statuses.contains(&Status::Skipped);
            finding.excuse = finding
                .excuse
                .or((!fail_on.contains(&finding.check) && !hides_steps)
                    .then_some(Excuse::NotChecked));
        }
        findings.extend(unmet);
        findings.sort_by_key(|finding| (finding.excuse, finding.check, finding.subject));
        Ok(findings)
    }
}
