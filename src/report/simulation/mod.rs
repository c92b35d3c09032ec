//! The answer of `what-if`.

mod load;
pub(super) mod pods;
mod summary;
mod timeline;
mod view;
pub(super) mod workloads;

use schemars::JsonSchema;
use serde::Serialize;

use super::{Header, Source, autoscaling::Autoscaling, skipped};
use crate::{
    analysis::{WhatIf, autoscaler},
    simulation::steps::{Status, Step},
};

/// What some steps would do to the cluster.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Simulation")]
pub struct SimulationReport {
    #[serde(flatten)]
    header: Header,
    steps: Vec<StepResult>,
    /// Each pod that was pending, or that was created or removed; one entry per name, in its last state.
    pods: Vec<pods::PodResult>,
    /// Every workload.
    workloads: Vec<workloads::WorkloadResult>,
    /// The nodes whose load changes, or that come or go.
    nodes: Vec<load::NodeLoad>,
    /// Objects in the steps' files that the simulation passes over.
    skipped: Vec<skipped::SkippedObject>,
    #[serde(flatten)]
    autoscaling: Autoscaling,
    /// Everything that happened, in order. It is empty without `--trace`.
    timeline: Vec<timeline::Moment>,
    /// The autoscaler that may add nodes, and for how many pending pods.
    #[serde(skip)]
    hope: Option<(&'static str, usize)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum StepStatus {
    Done,
    /// kubectl itself would refuse or hang.
    Blocked,
    /// An earlier step was blocked.
    Skipped,
}

#[derive(Serialize, JsonSchema)]
struct StepResult {
    command: String,
    status: StepStatus,
    reason: Option<String>,
}

impl SimulationReport {
    pub fn of(what_if: &WhatIf, steps: &[Step], source: &Source, with_timeline: bool) -> Self {
        let results = steps.iter().zip(&what_if.statuses).map(|(step, status)| {
            let (status, reason) = match status {
                Status::Done => (StepStatus::Done, None),
                Status::Blocked(reason) => (StepStatus::Blocked, Some(reason.clone())),
                Status::Skipped => (
                    StepStatus::Skipped,
                    Some("an earlier step is blocked".into()),
                ),
            };
            StepResult {
                command: step.text.clone(),
                status,
                reason,
            }
        });
        let pods = pods::results(what_if);
        let hopeful = what_if
            .fates
            .iter()
            .filter(|fate| what_if.after.could_use_new_node(fate.pod))
            .count();
        Self {
            hope: (hopeful > 0)
                .then(|| autoscaler(&what_if.after))
                .flatten()
                .map(|name| (name, hopeful)),
            header: Header::new("Simulation", source, &what_if.after, &what_if.notes()),
            steps: results.collect(),
            workloads: workloads::results(what_if, &pods),
            pods,
            nodes: load::changes(&what_if.before, what_if.after.cluster()),
            skipped: skipped::of(steps),
            autoscaling: Autoscaling::of(&what_if.after),
            timeline: if with_timeline {
                timeline::moments(&what_if.after)
            } else {
                Vec::new()
            },
        }
    }
}
