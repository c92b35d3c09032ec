//! How the queue behaves with `SchedulerQueueingHints=false`.
//!
//! No hint is asked. Instead each event is offered only to the pods that pass a fixed pre-check.

use super::{Actions, ClusterEvent, Event, EventResource};
use crate::model::{Cluster, Effect, Node, Pod, Pull};

/// Turns a plugin's interests into the coarser ones that it registers without hints.
pub fn widen(interests: &mut Vec<ClusterEvent>) {
    for interest in interests.iter_mut() {
        interest.unconditional = true;
        interest.actions -= Actions::TOLERATION | Actions::GATES_REMOVED;
        if interest.subject == EventResource::Node && interest.actions.contains(Actions::ADD) {
            interest.actions |= Actions::LABEL | Actions::TAINT;
        }
    }
    interests.retain(|interest| !interest.actions.is_empty());
}

/// Why the event is not offered to this pod, if it is not.
pub fn pre_check(
    cluster: &Cluster,
    pod: &Pod,
    rejectors: impl FnOnce() -> Vec<&'static str>,
    event: &Event,
) -> Option<&'static str> {
    if let (_, Some(node)) = event.nodes() {
        let why = "without queueing hints, a node's change reaches only pods that could run on that very node";
        return (!could_run_on(cluster, pod, node)).then_some(why);
    }
    if let (EventResource::Pod, (_, Some(placed))) = (event.subject, event.pods())
        && event.action != Actions::SCALE_DOWN
    {
        let mut wanted = pod
            .shape
            .pod_terms
            .iter()
            .filter(|term| term.pull == Pull::Required);
        let is_concerned = wanted
            .any(|term| cluster.term_selects(term, pod.meta.namespace, placed))
            || (placed.meta.namespace == pod.meta.namespace
                && rejectors().contains(&"PodTopologySpread"));
        let why = "without queueing hints, a placed pod's change reaches only pods with affinity to it or a spread rule";
        return (!is_concerned).then_some(why);
    }
    None
}

/// The kubelet's admission check, plus NoSchedule taints, as of 1.33: the last release that can run without hints.
fn could_run_on(cluster: &Cluster, pod: &Pod, node: &Node) -> bool {
    let Some(id) = cluster.node_named(node.name()) else {
        return false;
    };
    let shape = &pod.shape;
    let has_room = shape.usage.requested.iter().all(|(resource, needs)| {
        cluster.column(resource).is_some_and(|column| {
            needs <= column.allocatable[id.index()].wrapping_sub(column.requested[id.index()])
        })
    });
    let mut taken = cluster
        .pods_on(id)
        .iter()
        .flat_map(|&other| cluster.pod(other).shape.host_ports(false));
    has_room
        && shape.node_rule.matches(node)
        && !taken.any(|port| {
            shape
                .host_ports(false)
                .any(|wanted| wanted.clashes_with(port))
        })
        && shape
            .tolerations
            .blockers(&node.spec.taints)
            .all(|taint| taint.effect != Effect::NoSchedule)
}

/// Whether a pod's own update requeues it, which it does whatever rejected it.
pub fn is_own_update_relevant(old: &Pod, new: &Pod) -> bool {
    old.meta != new.meta
        || old.shape.id() != new.shape.id()
        || old.status.resource_claim_statuses != new.status.resource_claim_statuses
}
