//! What a fix does to other pods.

use crate::{
    analysis::{PodFate, PodOutcome, WhatIf},
    api_server::Removal,
    controllers::workloads::WorkloadId,
    model::{Cluster, Key, PodId},
    simulation::Simulation,
};

#[derive(Clone, Debug, Default)]
pub struct Cost {
    /// The pods that it preempts.
    pub victims: Vec<Key>,
    /// How many other running pods it replaces or removes.
    pub disturbed: usize,
    /// How many pods ran before, and now have a replacement with no node.
    pub left_pending: usize,
    /// How many new pods get their node only at the periodic flush.
    pub stranded: usize,
    /// The workloads that have no available pod at some moment.
    pub outages: Vec<WorkloadId>,
    /// Set if it changes only nodes, and does not place the whole group.
    pub partial_placement: Option<PartialPlacement>,
}

/// How many pods of a group get a node.
#[derive(Clone, Copy, Debug)]
pub struct PartialPlacement {
    pub placed: usize,
    pub total: usize,
}

impl Cost {
    /// Counts only what the steps of `what_if` cause, not what would happen to `start` anyway.
    pub fn of(start: &Simulation, what_if: &WhatIf) -> Self {
        let before = start.cluster();
        let after = what_if.after.cluster();
        let was_running = |pod: PodId| pod < before.next_pod_id() && before.node_of(pod).is_some();

        let mut cost = Self::default();
        let mut removed: usize = 0;
        for fate in what_if.fates.iter().filter(|fate| !fate.happens_anyway) {
            for &victim in &fate.victims {
                cost.victims.push(after.pod(victim).key());
            }
            if removed_pod(after, fate).is_some_and(was_running) {
                removed += 1;
            }
            if fate.outcome == PodOutcome::Pending && fate.replaces.is_some_and(was_running) {
                cost.left_pending += 1;
            }
            if fate.outcome == PodOutcome::Stranded && fate.is_new {
                cost.stranded += 1;
            }
        }
        cost.disturbed = removed.saturating_sub(cost.victims.len());
        cost.outages = new_outages(start, &what_if.after);
        cost
    }
}

/// The pod whose end this fate tells of: its own, or an earlier pod of the same name. Eviction by a
/// taint does not count.
fn removed_pod(after: &Cluster, fate: &PodFate) -> Option<PodId> {
    if matches!(fate.removal, Some(Removal::Tainted(_))) {
        return None;
    }
    if fate.outcome == PodOutcome::Removed {
        return Some(fate.pod);
    }
    let key = after.pod(fate.pod).key();
    fate.replaces
        .filter(|&replaced| after.pod(replaced).key() == key)
}

/// The workloads that fall to no available pod in `after`, and had not in `start`.
fn new_outages(start: &Simulation, after: &Simulation) -> Vec<WorkloadId> {
    let mut outages = Vec::new();
    for (workload, available) in after.ledger().availability.iter() {
        if available.before == 0 || available.lowest > 0 {
            continue;
        }
        let at_start = start.ledger().availability.get(workload);
        if at_start.is_none_or(|available| available.lowest > 0) {
            outages.push(*workload);
        }
    }
    outages.sort_unstable();
    outages
}
