//! Recognises node autoscalers by their marks on nodes, since a pending pod is then often no fault.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{
    obstacles::{is_beyond_any_node, is_inherited},
    replica_groups,
};
use crate::{
    framework::Effects,
    model::{Cluster, Node, NodeId, Notes, PodId},
    queue::Place,
    scheduler::{Decision, Rejection},
    simulation::Simulation,
};

/// How the keys of Karpenter's labels, annotations and taints start. Other keys under
/// `karpenter.sh/` are also put on static nodes.
const KARPENTER_KEYS: [&str; 6] = [
    "karpenter.sh/nodepool",
    "karpenter.sh/provisioner-",
    "karpenter.sh/initialized",
    "karpenter.sh/registered",
    "karpenter.sh/unregistered",
    "karpenter.sh/disrupt",
];
const CLUSTER_AUTOSCALER_KEYS: [&str; 3] = [
    "cluster-autoscaler.kubernetes.io/",
    "ToBeDeletedByClusterAutoscaler",
    "DeletionCandidateOfClusterAutoscaler",
];

/// Choosing a node to suggest runs every filter on every node, so only this many groups of like
/// pods get their own choice. The rest share the last one.
const GROUPS_MATCHED: usize = 20;

/// A node of the input that an autoscaler has marked.
#[derive(Clone, Copy)]
struct MarkedNode {
    node: NodeId,
    autoscaler: &'static str,
}

/// Being in a managed node pool is no mark: such a pool may have a fixed size.
fn autoscaler_of(node: &Node) -> Option<&'static str> {
    if let Some(pool) = node.labels().get("cloud.google.com/gke-nodepool") {
        if node.name().starts_with("gk3-") {
            return Some("GKE Autopilot");
        }
        if pool.starts_with("nap-") {
            return Some("GKE node auto-provisioning");
        }
    }
    if node.labels().get("eks.amazonaws.com/compute-type") == Some("auto") {
        Some("EKS Auto Mode")
    } else if has_key_starting_with(node, &KARPENTER_KEYS) {
        Some("Karpenter")
    } else if has_key_starting_with(node, &CLUSTER_AUTOSCALER_KEYS) {
        Some("the cluster autoscaler")
    } else {
        None
    }
}

fn has_key_starting_with(node: &Node, prefixes: &[&str]) -> bool {
    let is_mark = |key: &str| prefixes.iter().any(|prefix| key.starts_with(prefix));
    node.labels().iter().any(|(key, _)| is_mark(key))
        || node.annotations().iter().any(|(key, _)| is_mark(key))
        || node.spec.taints.iter().any(|taint| is_mark(&taint.key))
}

fn marked_nodes(simulation: &Simulation) -> impl Iterator<Item = MarkedNode> {
    simulation.given_nodes().iter().filter_map(|&node| {
        let autoscaler = autoscaler_of(simulation.cluster().node(node))?;
        Some(MarkedNode { node, autoscaler })
    })
}

/// The autoscaler that has marked the input's nodes, unless `--autoscale` stands in for it.
pub fn autoscaler(simulation: &Simulation) -> Option<&'static str> {
    if !simulation.node_groups().is_empty() {
        return None;
    }
    Some(marked_nodes(simulation).next()?.autoscaler)
}

/// Warns about those of the pods that find no node, unless `--autoscale` has had its turn.
pub fn add(notes: &mut Notes, simulation: &Simulation, pods: &[PodId]) {
    let mut queued = pods.to_vec();
    queued.retain(|&pod| simulation.could_use_new_node(pod));
    if queued.is_empty() || !simulation.node_groups().is_empty() {
        return;
    }
    let marked = marked_nodes(simulation).collect_vec();
    let Some(mut suggested) = marked.first().copied() else {
        return;
    };
    let cluster = simulation.cluster();
    let mut groups = replica_groups(simulation, queued);
    groups.retain(|group| finds_no_node(simulation, group[0]));
    for (rank, group) in groups.into_iter().enumerate() {
        if rank < GROUPS_MATCHED {
            let rejections = simulation.scheduler().rejections(group[0]);
            if is_beyond_any_node(&rejections) {
                continue;
            }
            suggested = best_to_copy(cluster, &rejections, &marked).unwrap_or(suggested);
        }
        let sentence = format!(
            "Nodes bear the marks of {}, which is not modelled and may add a node for these pods; \
             `what-if --autoscale {}` adds nodes like that one",
            suggested.autoscaler,
            cluster.node(suggested.node).name()
        );
        for pod in group {
            notes.about(cluster.pod(pod).key(), &sentence);
        }
    }
}

/// Whether the pod has failed already, or would fail now with no victims to preempt.
fn finds_no_node(simulation: &Simulation, pod: PodId) -> bool {
    let scheduler = simulation.scheduler();
    if let Some(entry) = scheduler.queue_entry(pod)
        && matches!(entry.place, Place::Unschedulable | Place::Circling)
    {
        return true;
    }
    let decision = scheduler.dry_run(pod, &mut Effects::default());
    matches!(decision, Some(Decision::Fails(failure)) if failure.preemption.is_none())
}

/// The marked node with the fewest rejections that an empty copy of it would share.
fn best_to_copy(
    cluster: &Cluster,
    rejections_by_node: &[Vec<Rejection>],
    marked: &[MarkedNode],
) -> Option<MarkedNode> {
    let mut inherited = FxHashMap::default();
    for (&node, rejections) in cluster.nodes().iter().zip(rejections_by_node) {
        let count = rejections.iter().filter(|it| is_inherited(it)).count();
        inherited.insert(node, count);
    }
    marked.iter().copied().min_by_key(|marked| {
        // A node that a step deleted cannot be asked. It ranks just behind one with no rejection.
        let count = inherited.get(&marked.node).copied();
        let is_deleted = count.is_none();
        (count.unwrap_or(0), is_deleted)
    })
}
