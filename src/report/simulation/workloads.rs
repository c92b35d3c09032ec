//! How each workload fares.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Serialize;

use super::{pods::PodResult, stalls::StuckPod};
use crate::{
    analysis::{LazyText, Rollout, Stall, WhatIf, WorkloadState, runs::Tally},
    controllers::workloads::{WorkloadId, id_of},
    model::{Key, kinds},
    report::{
        Detail, Page, outlook,
        page::{Cell, Tone},
        words::{agree, count},
    },
};

const WORKLOADS_SHOWN: usize = 8;
/// So few workloads each get a row, even if all is well with them.
const FEW_WORKLOADS: usize = 3;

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
    /// The fewest pods that any run leaves pending. The other fields describe the first run.
    pending_min: usize,
    /// The most pods that any run leaves pending.
    pending_max: usize,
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
    #[schemars(with = "Option<String>")]
    pub reason: Option<LazyText>,
    /// Whether the API server, or a kubelet, refuses pods that it wants.
    pub refused: bool,
    #[serde(skip)]
    pub is_affected: bool,
    #[serde(skip)]
    pub is_evicted_again: bool,
    #[serde(skip)]
    is_daemon_set: bool,
    #[serde(skip)]
    has_outage: bool,
    /// Whether all that becomes of its pods would happen without the steps.
    #[serde(skip)]
    pub(super) is_apart_from_steps: bool,
    /// Whether a pod that the steps made is pending, or does not start.
    #[serde(skip)]
    has_stuck_new_pod: bool,
    /// Why its first pending pod is pending, with what an autoscaler makes of it.
    #[serde(skip)]
    pending_cause: Option<LazyText>,
}

/// Such as `shop/deployment/web`.
pub fn name((kind, key): WorkloadId) -> String {
    let kind = kind.name.to_lowercase();
    format!("{}/{kind}/{}", key.namespace, key.name)
}

pub fn results(what_if: &WhatIf, tally: &Tally, pods: &[PodResult]) -> Vec<WorkloadResult> {
    let pods: FxHashMap<Key, &PodResult> = pods.iter().map(|pod| (pod.pod, pod)).collect();
    let cluster = what_if.after.cluster();
    let evicted_again: BTreeSet<WorkloadId> = what_if
        .stalled
        .iter()
        .filter(|it| matches!(it.stall, Stall::EvictedAgain { .. }))
        .filter_map(|it| cluster.workload_of(cluster.pod(it.pod)))
        .map(id_of)
        .collect();
    let apart = apart_from_steps(what_if);
    let pending_cause = |state: &WorkloadState| {
        let pod = pods.get(&cluster.pod(*state.pending.first()?).key())?;
        let (cause, autoscaler) = (pod.cause.clone()?, pod.autoscaler.clone());
        Some(LazyText::deferred(move || {
            outlook::after_cause(&cause, autoscaler.as_ref())
        }))
    };
    let has_stuck_new_pod = |state: &WorkloadState| {
        let stalled = state.stalled.iter().map(|it| &it.pod);
        let mut stuck = state.pending.iter().chain(stalled);
        stuck.any(|&pod| what_if.after.has_created(pod))
    };
    let result = |state: &WorkloadState| WorkloadResult {
        workload: name(state.id),
        desired: state.desired,
        running: state.running,
        pending: state.pending.len(),
        pending_min: *tally.pending_range(state.id).start(),
        pending_max: *tally.pending_range(state.id).end(),
        available: state.available,
        unreachable: state.unreachable,
        available_before: state.available_before,
        lowest_available: state.lowest_available,
        rollout: state.rollout,
        reason: held_up_by(what_if, state, &pods),
        refused: state.refusal.is_some(),
        is_affected: state.is_affected,
        is_evicted_again: evicted_again.contains(&state.id),
        has_outage: state.has_outage(),
        is_daemon_set: state.id.0 == kinds::DAEMON_SET,
        is_apart_from_steps: apart.contains(&state.id) && state.rollout == Rollout::None,
        has_stuck_new_pod: has_stuck_new_pod(state),
        pending_cause: pending_cause(state),
    };
    what_if.workloads.iter().map(result).collect()
}

fn apart_from_steps(what_if: &WhatIf) -> BTreeSet<WorkloadId> {
    if what_if.statuses.is_empty() {
        return BTreeSet::new();
    }
    let cluster = what_if.after.cluster();
    let mut anyway = BTreeSet::new();
    let mut by_steps = BTreeSet::new();
    for fate in &what_if.fates {
        let workload = cluster.workload_of(cluster.pod(fate.pod)).map(id_of);
        if fate.happens_anyway {
            anyway.extend(workload);
        } else {
            by_steps.extend(workload);
        }
    }
    &anyway - &by_steps
}

fn held_up_by(
    what_if: &WhatIf,
    state: &WorkloadState,
    pods: &FxHashMap<Key, &PodResult>,
) -> Option<LazyText> {
    if let Some(why) = &state.refusal {
        return Some(format!("its pods are refused: {why}").into());
    }
    if let Some(&pod) = state.pending.first() {
        let key = what_if.after.cluster().pod(pod).key();
        let cause = pods.get(&key).and_then(|pod| pod.cause.clone());
        return Some(LazyText::deferred(move || {
            let cause = cause.as_deref().unwrap_or("it has no node");
            format!("{} is pending: {cause}", key.name)
        }));
    }
    // A terminating pod that has been replaced holds nothing up.
    let holds_it_up = |stall: &Stall| {
        !matches!(stall, Stall::Terminating(_))
            || state.missing() > 0
            || state.rollout == Rollout::Hung
    };
    if let Some(stalled) = state.stalled.iter().find(|it| holds_it_up(&it.stall)) {
        let stuck = StuckPod::new(what_if.after.cluster(), stalled);
        return Some(stuck.sentence(&stuck.pod.name, 1).into());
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
        self.has_outage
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

    /// Whether the steps leave it worse off than it was, or than they ask for.
    fn suffers(&self) -> bool {
        let Cell(_, tone) = self.state();
        let is_as_before = self.available >= self.available_before
            && self.running + self.pending + self.unreachable >= self.desired
            && matches!(self.rollout, Rollout::None | Rollout::Complete)
            && !(self.has_stuck_new_pod || self.refused || self.is_evicted_again);
        tone <= Tone::Caution && !is_as_before
    }

    /// Whether it is a DaemonSet whose pods only come, go and die with their nodes.
    fn follows_its_nodes(&self) -> bool {
        let is_only_unreachable = self.available + self.unreachable >= self.desired;
        self.is_daemon_set
            && self.rollout == Rollout::None
            && (is_only_unreachable || !self.suffers())
    }

    fn brief_row(&self) -> Vec<Cell> {
        let Cell(state, tone) = self.state();
        let cause = match &self.pending_cause {
            Some(cause) if !self.refused => Some(&**cause),
            _ => self.reason.as_deref(),
        };
        let state = match cause {
            // The reason says that they are refused.
            Some(cause) if self.refused && self.rollout != Rollout::Hung => cause.into(),
            Some(cause) if tone <= Tone::Caution => format!("{state}: {cause}"),
            _ if self.lowest_available < self.available_before.min(self.desired) => {
                format!(
                    "{state}, with {} available at the lowest",
                    self.lowest_available
                )
            }
            _ => state,
        };
        vec![
            self.workload.as_str().into(),
            format!("{}/{}", self.running, self.desired).into(),
            Cell(state, tone),
        ]
    }

    fn wide_row(&self) -> Vec<Cell> {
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
    if !detail.is_wide() {
        write_briefly(page, affected);
        return;
    }
    let header = [
        "WORKLOAD",
        "RUNNING",
        "PENDING",
        "LOWEST AVAILABLE",
        "STATE",
    ];
    let rows = affected.into_iter().map(WorkloadResult::wide_row);
    page.table(&header, rows, None);
}

/// Those that suffer get a row with their cause, and the others a line together.
fn write_briefly(page: &mut Page, mut affected: Vec<&WorkloadResult>) {
    affected.retain(|workload| !workload.follows_its_nodes());
    affected.retain(|workload| !workload.is_apart_from_steps || workload.suffers());
    let all = affected.len();
    if all > FEW_WORKLOADS {
        affected.retain(|workload| workload.suffers());
    }
    let rows = affected.iter().map(|workload| workload.brief_row());
    page.table(
        &["WORKLOAD", "RUNNING", "STATE"],
        rows,
        Some(WORKLOADS_SHOWN),
    );
    let unharmed = all - affected.len();
    if unharmed == 0 {
        return;
    }
    let workloads = if affected.is_empty() {
        page.gap();
        count(unharmed, "affected workload")
    } else {
        count(unharmed, "other affected workload")
    };
    let end = agree(unharmed, "ends", "end");
    page.text(format!("{workloads} {end} no worse off."));
}
