//! The taints that follow a node's state, and the evictions that follow its taints.

use std::time::Duration;

use crate::model::{Effect, Node, Pod, Taint, taint};

/// The node with the taint that matches its `spec.unschedulable`; `None` if it already does.
pub fn with_cordon_taint(node: &Node) -> Option<Node> {
    with_taint(
        node,
        Taint::no_schedule(taint::UNSCHEDULABLE),
        node.spec.unschedulable,
    )
}

/// The node with or without the not-ready taint; `None` if that changes nothing.
pub fn with_readiness(node: &Node, is_ready: bool) -> Option<Node> {
    with_taint(node, Taint::no_schedule(taint::NOT_READY), !is_ready)
}

fn with_taint(node: &Node, taint: Taint, present: bool) -> Option<Node> {
    (node.spec.taints.contains(&taint) != present).then(|| {
        let mut changed = node.clone();
        changed.spec.taints.retain(|held| *held != taint);
        changed.spec.taints.extend(present.then_some(taint));
        changed
    })
}

/// Which of these taints evicts the pod soonest, and after how long.
pub fn eviction(pod: &Pod, taints: &[Taint]) -> Option<(Taint, Duration)> {
    // Deleting a mirror pod does not stop the static pod behind it.
    let evicting = taints
        .iter()
        .filter(|taint| taint.effect == Effect::NoExecute && !pod.is_mirror());
    evicting
        .filter_map(|&taint| Some((taint, pod.shape.tolerations.patience(&taint)?)))
        .min_by_key(|&(_, delay)| delay)
}
