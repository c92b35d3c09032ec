//! How each workload fares.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Serialize;

use super::{
    pods::{self, PodResult},
    stalls::StuckPod,
};
use crate::{
    analysis::{Rollout, Stall, WhatIf, WorkloadState},
    controllers::workloads::{WorkloadId, id_of},
    model::Key,
    report::{
        Detail, Page,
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
    /// At the end, over all revisions: the pods on a live node that are not terminating.
    pub running: usize,
    /// At the end, over all revisions.
    pub pending: usize,
    /// How many of the running pods are ready at the end.
    pub available: usize,
    /// How many pods are left on a dead node, and are not terminating.
    pub unreachable: usize,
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
    #[serde(skip)]
    pub is_evicted_again: bool,
}

/// Such as `shop/deployment/web`.
pub fn name((kind, key): WorkloadId) -> String {
    let kind = kind.name.to_lowercase();
    format!("{}/{kind}/{}", key.namespace, key.name)
}

pub fn results(what_if: &WhatIf, pods: &[PodResult]) -> Vec<WorkloadResult> {
    let causes = pods::causes_by_pod(pods);
    let cluster = what_if.after.cluster();
    let evicted_again: BTreeSet<WorkloadId> = what_if
        .stalled
        .iter()
        .filter(|it| matches!(it.stall, Stall::EvictedAgain { .. }))
        .filter_map(|it| cluster.workload_of(cluster.pod(it.pod)))
        .map(id_of)
        .collect();
    let result = |state: &WorkloadState| WorkloadResult {
        workload: name(state.id),
        desired: state.desired,
        running: state.running,
        pending: state.pending.len(),
        available: state.available,
        unreachable: state.unreachable,
        available_before: state.available_before,
        lowest_available: state.lowest_available,
        rollout: state.rollout,
        reason: held_up_by(what_if, state, &causes),
        refused: state.refusal.is_some(),
        is_affected: state.is_affected,
        is_evicted_again: evicted_again.contains(&state.id),
    };
    what_if.workloads.iter().map(result).collect()
}

fn held_up_by(
    what_if: &WhatIf,
    state: &WorkloadState,
    causes: &FxHashMap<Key, &str>,
) -> Option<String> {
    if let Some(why) = &state.refusal {
        return Some(format!("its pods are refused: {why}"));
    }
    if let Some(&pod) = state.pending.first() {
        let key = what_if.after.cluster().pod(pod).key();
        let cause = causes.get(&key).unwrap_or(&"it has no node");
        return Some(format!("{} is pending: {cause}", key.name));
    }
    // A terminating pod that has been replaced holds nothing up.
    let holds_it_up = |stall: &Stall| {
        !matches!(stall, Stall::Terminating(_))
            || state.missing() > 0
            || state.rollout == Rollout::Hung
    };
    if let Some(stalled) = state.stalled.iter().find(|it| holds_it_up(&it.stall)) {
        let stuck = StuckPod::new(what_if.after.cluster(), stalled);
        return Some(stuck.sentence(&stuck.pod.name, 1));
    }
    if state.rollout == Rollout::Hung {
        return Some("it waits for a pod that is not ready in the input".into());
    }
    None
}

impl WorkloadResult {
    /// Whether it has no available pod at some moment, though it had one before and still wants
    /// one.
    pub fn has_outage(&self) -> bool {
        self.lowest_available == 0 && self.available_before > 0 && self.desired > 0
    }

    fn state(&self) -> Cell {
        match self.rollout {
            Rollout::Hung => Cell("rollout hangs".into(), Tone::Bad),
            _ if self.refused => Cell("pods refused".into(), Tone::Bad),
            _ if self.is_evicted_again => Cell("evicted without end".into(), Tone::Bad),
            _ if self.unreachable > 0 && self.running + self.unreachable >= self.desired => {
                Cell(format!("{} unreachable", self.unreachable), Tone::Caution)
            }
            _ if self.running < self.desired => {
                Cell(format!("{} short", self.desired - self.running), Tone::Bad)
            }
            _ if self.available < self.desired => Cell(
                format!("{} not ready", self.desired - self.available),
                Tone::Bad,
            ),
            _ if self.desired == 0 => Cell("wants no pod".into(), Tone::Plain),
            Rollout::Held => Cell("rollout held by its own settings".into(), Tone::Caution),
            Rollout::Complete => Cell("rolled out".into(), Tone::Good),
            Rollout::None => Cell("complete".into(), Tone::Good),
        }
    }

    fn row(&self) -> Vec<Cell> {
        let lowest = format!("{} (was {})", self.lowest_available, self.available_before);
        let lowest_tone = if self.has_outage() {
            Tone::Bad
        } else {
            Tone::Plain
        };
        vec![
            self.workload.as_str().into(),
            format!("{}/{}", self.running, self.desired).into(),
            self.pending.to_string().into(),
            Cell(lowest, lowest_tone),
            self.state(),
        ]
    }
}

/// The worst off come first.
pub fn write(page: &mut Page, workloads: &[WorkloadResult], detail: Detail) {
    let mut affected: Vec<_> = workloads
        .iter()
        .filter(|workload| workload.is_affected || workload.refused)
        .collect();
    affected.sort_by_key(|workload| {
        let Cell(_, tone) = workload.state();
        (tone, !workload.has_outage())
    });
    let header = [
        "WORKLOAD",
        "RUNNING",
        "PENDING",
        "LOWEST AVAILABLE",
        "STATE",
    ];
    let rows = affected.into_iter().map(WorkloadResult::row);
    page.table(&header, rows, detail.limit(WORKLOADS_SHOWN));
}
