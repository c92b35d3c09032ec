//! The taints that mirror a node's state.

use crate::model::{Node, Taint, taint};

/// The NoSchedule taint that each condition brings, at that status.
const BY_CONDITION: [(&str, &str, &str); 6] = [
    (taint::NOT_READY, "Ready", "False"),
    (taint::UNREACHABLE, "Ready", "Unknown"),
    (
        "node.kubernetes.io/memory-pressure",
        "MemoryPressure",
        "True",
    ),
    ("node.kubernetes.io/disk-pressure", "DiskPressure", "True"),
    ("node.kubernetes.io/pid-pressure", "PIDPressure", "True"),
    (
        "node.kubernetes.io/network-unavailable",
        "NetworkUnavailable",
        "True",
    ),
];

/// The keys of the NoExecute taints that follow the Ready condition.
pub const EVICTING: [&str; 2] = [taint::NOT_READY, taint::UNREACHABLE];

/// The keys of the NoSchedule taints that the controller keeps.
pub fn mirrored() -> impl Iterator<Item = &'static str> {
    let by_condition = BY_CONDITION.into_iter().map(|(key, ..)| key);
    by_condition.chain([taint::UNSCHEDULABLE])
}

/// Whether the node's state calls for the taint with this key.
pub fn is_called_for(node: &Node, key: &str) -> bool {
    match BY_CONDITION.iter().find(|(known, ..)| *known == key) {
        Some(&(_, kind, status)) => node.condition(kind) == Some(status),
        None => node.spec.unschedulable,
    }
}

/// The controller goes by a taint's key and effect, whatever its value.
fn is_same(held: &Taint, taint: Taint) -> bool {
    held.key == taint.key && held.effect == taint.effect
}

pub fn has(node: &Node, taint: Taint) -> bool {
    node.spec.taints.iter().any(|held| is_same(held, taint))
}

pub fn remove(node: &mut Node, taint: Taint) {
    node.spec.taints.retain(|held| !is_same(held, taint));
}

/// Whether an update has set the taint and the node's state at odds. Where the input has them at
/// odds, it is taken at its word.
pub fn has_drifted(old: &Node, new: &Node, taint: Taint) -> bool {
    let state = |node| (is_called_for(node, &taint.key), has(node, taint));
    let (is_wanted, is_there) = state(new);
    is_wanted != is_there && state(old) != (is_wanted, is_there)
}

/// Adds or removes the taint, as the node's state calls for.
pub fn mirror(node: &mut Node, taint: Taint) {
    if !is_called_for(node, &taint.key) {
        remove(node, taint);
    } else if !has(node, taint) {
        node.set_taint(taint);
    }
}

/// A new node as it is once its kubelet has reported.
pub fn once_ready(node: &Node) -> Node {
    let mut node = node.clone();
    node.remove_taint(Taint::no_schedule(taint::NOT_READY));
    for key in mirrored() {
        if key == taint::UNSCHEDULABLE || is_called_for(&node, key) {
            mirror(&mut node, Taint::no_schedule(key));
        }
    }
    node
}
