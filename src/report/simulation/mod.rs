//! The answer of `what-if`.

mod load;
pub(super) mod pods;
pub(super) mod stalls;
mod summary;
mod timeline;
mod view;
pub(super) mod workloads;

use schemars::JsonSchema;
use serde::Serialize;

use super::{Header, Source, autoscaling::Autoscaling, skipped};
use crate::{
    analysis::{PendingReasons, WhatIf, autoscaler},
    simulation::{kubectl::Status, step::Step},
};

/// What some steps would do to the cluster.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Simulation")]
pub struct SimulationReport {
    #[serde(flatten)]
    header: Header,
    steps: Vec<StepResult>,
    #[doc = "Each pod that was pending, or that was created or removed; one entry per name, in \
             its last state."]
    pods: Vec<pods::PodResult>,
    /// The pods that have a node, and never start, never go, or never stay.
    stuck: Vec<stalls::StuckPod>,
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
    #[serde(skip)]
    possible_scale_up: Option<PossibleScaleUp>,
}

/// Whether a report has the timeline, which `--trace` asks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Timeline {
    Included,
    Omitted,
}

/// An autoscaler that is not simulated may add nodes for some of the pending pods.
struct PossibleScaleUp {
    autoscaler: &'static str,
    pods: usize,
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
    pub fn new(
        what_if: &WhatIf,
        reasons: &PendingReasons,
        steps: &[Step],
        source: &Source,
        timeline: Timeline,
    ) -> Self {
        let after = &what_if.after;
        let step_results = steps
            .iter()
            .zip(&what_if.statuses)
            .map(|(step, status)| StepResult::new(step, status))
            .collect();
        let pods = pods::PodResult::all(what_if, reasons);
        let timeline = match timeline {
            Timeline::Included => timeline::moments(after),
            Timeline::Omitted => Vec::new(),
        };
        Self {
            header: Header::new("Simulation", source, after, &what_if.notes()),
            steps: step_results,
            workloads: workloads::results(what_if, &pods),
            pods,
            stuck: what_if
                .stalled
                .iter()
                .map(|it| stalls::StuckPod::new(after.cluster(), it))
                .collect(),
            nodes: load::changes(&what_if.before, after.cluster()),
            skipped: skipped::of(steps),
            autoscaling: Autoscaling::of(after),
            timeline,
            possible_scale_up: PossibleScaleUp::of(what_if),
        }
    }

    /// Whether the pod's fate is shown apart from what the steps do, since they have no part in it.
    fn is_apart_from_steps(&self, pod: &pods::PodResult) -> bool {
        pod.happens_anyway && !self.steps.is_empty()
    }
}

impl StepResult {
    fn new(step: &Step, status: &Status) -> Self {
        let (status, reason) = match status {
            Status::Done => (StepStatus::Done, None),
            Status::Blocked(reason) => (StepStatus::Blocked, Some(reason.as_str())),
            Status::Skipped => (StepStatus::Skipped, Some("an earlier step is blocked")),
        };
        Self {
            command: step.text.clone(),
            status,
            reason: reason.map(String::from),
        }
    }
}

impl PossibleScaleUp {
    fn of(what_if: &WhatIf) -> Option<Self> {
        let pods = what_if
            .fates
            .iter()
            .filter(|fate| what_if.after.could_use_new_node(fate.pod))
            .count();
        if pods == 0 {
            return None;
        }
        let autoscaler = autoscaler(&what_if.after)?;
        Some(Self { autoscaler, pods })
    }
}
