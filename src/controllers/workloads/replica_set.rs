//! ReplicaSets, and whatever else just keeps a number of equal pods.

use std::cmp::Reverse;

use itertools::Itertools;

use super::{Pass, pods_of};
use crate::model::Pod;

const DELETION_COST: &str = "controller.kubernetes.io/pod-deletion-cost";

pub fn reconcile(pass: &mut Pass<'_>) {
    keep(pass, pass.workload.replicas());
}

/// Creates or deletes pods until there are this many that are not terminating.
pub fn keep(pass: &mut Pass<'_>, wanted: usize) {
    let mut living = pass
        .pods()
        .filter(|(_, pod)| !pod.is_terminating())
        .collect_vec();
    if living.len() < wanted {
        let Some(shape) = pass.shape() else { return };
        for _ in living.len()..wanted {
            let key = pass.fresh_key();
            pass.create(pass.pod(key, shape.clone()), |_| true);
        }
    } else if living.len() > wanted {
        let cluster = pass.cluster;
        let family = pods_of(
            cluster,
            cluster.workload_of(living[0].1).unwrap_or(pass.object),
        );
        let crowding = family
            .iter()
            .map(|&id| cluster.pod(id))
            .filter(|pod| !pod.is_terminating())
            .map(|pod| pod.node_name)
            .counts();
        living.sort_by_cached_key(|&(id, pod)| {
            (
                worth(pod, crowding.get(&pod.node_name).copied().unwrap_or(0)),
                Reverse(id),
            )
        });
        living[..living.len() - wanted]
            .iter()
            .for_each(|&(id, _)| pass.retire(id));
    }
}

/// A scale-down deletes the pods for which this is least. `crowding` counts the workload's pods on the same node.
fn worth(pod: &Pod, crowding: usize) -> impl Ord + use<> {
    let phase = ["Pending", "Unknown", "Running"]
        .iter()
        .position(|&phase| pod.status.phase.is_some_and(|own| own == phase));
    let cost = pod
        .annotations()
        .get(DELETION_COST)
        .and_then(|cost| cost.parse::<i32>().ok())
        .unwrap_or(0);
    let ready_since = pod
        .status
        .condition("Ready")
        .and_then(|ready| ready.last_transition_time)
        .or(pod.status.start_time);
    (
        pod.node_name.is_some(),
        phase.unwrap_or(0),
        pod.is_ready(),
        cost,
        Reverse(crowding),
        Reverse(ready_since),
        Reverse(pod.meta.creation_timestamp),
    )
}
