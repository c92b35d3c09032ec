//! Recognises node autoscalers by their marks on nodes, since a pending pod is then often no fault.

use itertools::Itertools;

use super::{
    obstacles::{is_beyond_any_node, is_inherited},
    replica_groups,
};
use crate::{
    framework::Effects,
    model::{Node, NodeId, Notes, PodId},
    queue::Place,
    scheduler::{Decision, Rejection},
    simulation::Simulation,
};

/// Label, annotation and taint keys, by how they start. Others under `karpenter.sh/` are also put on static nodes.
const KARPENTER: [&str; 6] = [
    "karpenter.sh/nodepool",
    "karpenter.sh/provisioner-",
    "karpenter.sh/initialized",
    "karpenter.sh/registered",
    "karpenter.sh/unregistered",
    "karpenter.sh/disrupt",
];
const CLUSTER_AUTOSCALER: [&str; 3] = [
    "cluster-autoscaler.kubernetes.io/",
    "ToBeDeletedByClusterAutoscaler",
    "DeletionCandidateOfClusterAutoscaler",
];

/// Choosing a node for a pod asks every filter about every node, so it is done for this many kinds of pod.
const KINDS_MATCHED: usize = 20;

/// Being in a managed node pool is no mark: such a pool may have a fixed size.
fn autoscaler_of(node: &Node) -> Option<&'static str> {
    let has_mark = |marks: &[&str]| {
        let keys = node
            .labels()
            .iter()
            .chain(node.annotations().iter())
            .map(|(key, _)| key);
        let mut keys = keys.chain(node.spec.taints.iter().map(|taint| taint.key.as_str()));
        keys.any(|key| marks.iter().any(|mark| key.starts_with(mark)))
    };
    match node.labels().get("cloud.google.com/gke-nodepool") {
        Some(_) if node.name().starts_with("gk3-") => Some("GKE Autopilot"),
        Some(pool) if pool.starts_with("nap-") => Some("GKE node auto-provisioning"),
        _ if node.labels().get("eks.amazonaws.com/compute-type") == Some("auto") => {
            Some("EKS Auto Mode")
        }
        _ if has_mark(&KARPENTER) => Some("Karpenter"),
        _ => has_mark(&CLUSTER_AUTOSCALER).then_some("the cluster autoscaler"),
    }
}

/// The autoscaler that the input's nodes bear the marks of, unless `--autoscale` stands in for it.
pub fn autoscaler(simulation: &Simulation) -> Option<&'static str> {
    let mut nodes = simulation
        .given_nodes()
        .iter()
        .map(|&node| simulation.cluster().node(node));
    nodes
        .find_map(autoscaler_of)
        .filter(|_| simulation.node_groups().is_empty())
}

/// Warns about those of the pods that find no node, unless `--autoscale` has had its turn.
pub fn add(notes: &mut Notes, simulation: &Simulation, pods: &[PodId]) {
    let cluster = simulation.cluster();
    let queued = pods
        .iter()
        .copied()
        .filter(|&pod| simulation.could_use_new_node(pod))
        .collect_vec();
    if queued.is_empty() || !simulation.node_groups().is_empty() {
        return;
    }
    let given = simulation.given_nodes().iter();
    let marked = given
        .filter_map(|&node| Some((node, autoscaler_of(cluster.node(node))?)))
        .collect_vec();
    let Some(&(mut suggested)) = marked.first() else {
        return;
    };
    let stuck = replica_groups(simulation, queued)
        .into_iter()
        .filter(|group| finds_no_node(simulation, group[0]));
    for (rank, group) in stuck.enumerate() {
        if rank < KINDS_MATCHED {
            let rejections = simulation.scheduler().rejections(group[0]);
            if is_beyond_any_node(&rejections) {
                continue;
            }
            suggested = likeliest(simulation, &rejections, &marked).unwrap_or(suggested);
        }
        let (node, autoscaler) = suggested;
        let sentence = format!(
            "Nodes bear the marks of {autoscaler}, which is not modelled and may add a node for these pods; \
             `what-if --autoscale {}` adds nodes like that one",
            cluster.node(node).name()
        );
        group
            .into_iter()
            .for_each(|pod| notes.about(cluster.pod(pod).key(), &sentence));
    }
}

fn finds_no_node(simulation: &Simulation, pod: PodId) -> bool {
    let scheduler = simulation.scheduler();
    scheduler
        .queue_entry(pod)
        .is_some_and(|entry| matches!(entry.place, Place::Unschedulable | Place::Circling))
        || matches!(
            scheduler.dry_run(pod, &mut Effects::default()),
            Some(Decision::Fails(failure)) if failure.preemption.is_none()
        )
}

/// The marked node with the fewest objections that an empty copy of it would share.
fn likeliest<T: Copy>(
    simulation: &Simulation,
    rejections: &[Vec<Rejection>],
    marked: &[(NodeId, T)],
) -> Option<(NodeId, T)> {
    let objections: rustc_hash::FxHashMap<_, _> = (simulation.cluster().nodes().iter())
        .zip(rejections)
        .map(|(&node, found)| {
            (
                node,
                found.iter().filter(|found| is_inherited(found)).count(),
            )
        })
        .collect();
    // A node that a step deleted cannot be asked. It ranks just behind one with no objection.
    marked
        .iter()
        .copied()
        .min_by_key(|(node, _)| objections.get(node).map_or(1, |count| count * 2))
}
