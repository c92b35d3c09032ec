//! How each workload fares.

use schemars::JsonSchema;
use serde::Serialize;

use super::pods::PodResult;
use crate::{
    analysis::{Rollout, WhatIf},
    controllers::workloads::WorkloadId,
    report::{
        Page,
        page::{Cell, Tone},
    },
};

const WORKLOADS_SHOWN: usize = 12;

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct WorkloadResult {
    /// Such as `shop/deployment/web`.
    pub workload: String,
    pub desired: usize,
    /// At the end, over all revisions.
    pub running: usize,
    /// At the end, over all revisions.
    pub pending: usize,
    /// How many pods were available at the start.
    pub available_before: usize,
    /// The fewest that were available at any moment.
    pub lowest_available: usize,
    pub rollout: Rollout,
    /// What it is held up by.
    pub reason: Option<String>,
    /// Whether the API server, or a kubelet, refuses pods that it wants.
    pub refused: bool,
    #[serde(skip)]
    pub is_affected: bool,
}

pub fn name((kind, key): WorkloadId) -> String {
    format!(
        "{}/{}/{}",
        key.namespace,
        kind.name.to_lowercase(),
        key.name
    )
}

pub fn results(what_if: &WhatIf, pods: &[PodResult]) -> Vec<WorkloadResult> {
    let causes: rustc_hash::FxHashMap<_, _> = pods
        .iter()
        .filter_map(|pod| Some((pod.pod, pod.cause.as_deref()?)))
        .collect();
    let results = what_if.workloads.iter().map(|state| {
        let stuck = state
            .pending
            .first()
            .map(|&pod| what_if.after.cluster().pod(pod).key());
        let stuck = stuck.map(|key| {
            format!(
                "{} is pending: {}",
                key.name,
                causes.get(&key).unwrap_or(&"it has no node")
            )
        });
        let unready = (state.rollout == Rollout::Hung)
            .then(|| "it waits for a pod that is not ready in the input".into());
        WorkloadResult {
            workload: name(state.id),
            desired: state.desired,
            running: state.running,
            pending: state.pending.len(),
            available_before: state.available_before,
            lowest_available: state.lowest_available,
            rollout: state.rollout,
            reason: state
                .refusal
                .as_ref()
                .map(|why| format!("its pods are refused: {why}"))
                .or(stuck)
                .or(unready),
            refused: state.refusal.is_some(),
            is_affected: state.is_affected,
        }
    });
    results.collect()
}

impl WorkloadResult {
    /// Whether it has no available pod at some moment, though it had one before and still wants one.
    pub fn has_outage(&self) -> bool {
        self.lowest_available == 0 && self.available_before > 0 && self.desired > 0
    }

    fn state(&self) -> Cell {
        match self.rollout {
            Rollout::Hung => Cell("rollout hangs".into(), Tone::Bad),
            _ if self.refused => Cell("pods refused".into(), Tone::Bad),
            _ if self.running < self.desired => {
                Cell(format!("{} short", self.desired - self.running), Tone::Bad)
            }
            _ if self.desired == 0 => Cell("wants no pod".into(), Tone::Plain),
            Rollout::Held => Cell("rollout held by its own settings".into(), Tone::Caution),
            Rollout::Complete => Cell("rolled out".into(), Tone::Good),
            Rollout::None => Cell("complete".into(), Tone::Good),
        }
    }
}

pub fn write(page: &mut Page, workloads: &[WorkloadResult], is_wide: bool) {
    let mut affected: Vec<_> = workloads
        .iter()
        .filter(|workload| workload.is_affected || workload.refused)
        .collect();
    affected.sort_by_key(|workload| (workload.state().1, !workload.has_outage()));
    let rows = affected.into_iter().map(|workload| {
        let lowest = format!(
            "{} (was {})",
            workload.lowest_available, workload.available_before
        );
        vec![
            workload.workload.as_str().into(),
            format!("{}/{}", workload.running, workload.desired).into(),
            workload.pending.to_string().into(),
            Cell(
                lowest,
                if workload.has_outage() {
                    Tone::Bad
                } else {
                    Tone::Plain
                },
            ),
            workload.state(),
        ]
    });
    page.table(
        &[
            "WORKLOAD",
            "RUNNING",
            "PENDING",
            "LOWEST AVAILABLE",
            "STATE",
        ],
        rows,
        (!is_wide).then_some(WORKLOADS_SHOWN),
    );
}
