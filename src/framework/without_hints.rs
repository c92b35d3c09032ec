//! How the queue behaves with `SchedulerQueueingHints=false`.
//!
//! No hint is asked. Instead each event is offered only to the pods that pass a fixed pre-check:
//! see `preCheckForNode` in `pkg/scheduler/eventhandlers.go`.

use super::event::{Actions, ClusterEvent, Event, EventResource};
use crate::model::{Cluster, Effect, Node, Pod, Sidecars, TermKind};

const CANNOT_RUN_ON_NODE: &str =
    "without queueing hints, a node's change reaches only pods that could run on that very node";
const UNRELATED_POD: &str = "without queueing hints, a placed pod's change reaches only pods with \
                             affinity to it or a spread rule";

/// Turns a plugin's events into the coarser ones that it registers without hints.
pub fn widen(events: &mut Vec<ClusterEvent>) {
    for event in events.iter_mut() {
        event.unconditional = true;
        event.actions -= Actions::TOLERATION | Actions::GATES_REMOVED;
        if event.subject == EventResource::Node && event.actions.contains(Actions::ADD) {
            event.actions |= Actions::LABEL | Actions::TAINT;
        }
    }
    events.retain(|event| !event.actions.is_empty());
}

/// Why the event is not offered to this pod, if it is not.
pub fn pre_check(
    cluster: &Cluster,
    pod: &Pod,
    rejectors: impl FnOnce() -> Vec<&'static str>,
    event: &Event,
) -> Option<&'static str> {
    if let (_, Some(node)) = event.nodes()
        && !could_run_on(cluster, pod, node)
    {
        return Some(CANNOT_RUN_ON_NODE);
    }
    if event.subject == EventResource::Pod
        && event.action != Actions::SCALE_DOWN
        && let (_, Some(placed)) = event.pods()
    {
        if has_required_affinity_to(cluster, pod, placed) {
            return None;
        }
        let may_change_spread = placed.meta.namespace == pod.meta.namespace
            && rejectors().contains(&"PodTopologySpread");
        if !may_change_spread {
            return Some(UNRELATED_POD);
        }
    }
    None
}

fn has_required_affinity_to(cluster: &Cluster, pod: &Pod, placed: &Pod) -> bool {
    pod.shape.pod_terms.iter().any(|term| {
        term.kind == TermKind::RequiredAffinity
            && cluster.term_selects(term, pod.meta.namespace, placed)
    })
}

/// The kubelet's admission check, plus NoSchedule taints, as of 1.33: the last release that can run
/// without hints.
fn could_run_on(cluster: &Cluster, pod: &Pod, node: &Node) -> bool {
    let Some(id) = cluster.node_named(node.name()) else {
        return false;
    };
    let mut untolerated = pod.shape.tolerations.untolerated(&node.spec.taints);
    cluster.insufficient_resource(id, pod).is_none()
        && pod.shape.node_rule.matches(node)
        && !cluster.has_port_conflict(id, pod, Sidecars::Excluded)
        && untolerated.all(|taint| taint.effect != Effect::NoSchedule)
}

/// Whether a pod's own update requeues it, which it does whatever rejected it.
pub fn is_own_update_relevant(old: &Pod, new: &Pod) -> bool {
    old.meta != new.meta
        || old.shape.id() != new.shape.id()
        || old.status.resource_claim_statuses != new.status.resource_claim_statuses
}
