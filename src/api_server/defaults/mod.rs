//! Fills in what an object lacks when a person typed it, as the API server or a kubelet would.

pub(super) mod canonical;
pub(super) mod pod_spec;
pub mod storage;
pub(super) mod workload;

use crate::model::{
    Condition, Item, Key, Node, Pod, Quantity, Symbol, generated_name, labels, requests,
};

/// The kubelet's default `maxPods`.
const DEFAULT_POD_SLOTS: i64 = 110;

/// Gives the object its namespace, if its kind has one, and a name if it has only `generateName`.
pub fn locate(item: &mut Item, default_namespace: Symbol, serial: usize) {
    let given = item.key();
    let namespace = if !item.kind().namespaced {
        Symbol::default()
    } else if given.namespace.is_empty() {
        default_namespace
    } else {
        given.namespace
    };
    let name = match item.generate_name() {
        Some(prefix) if given.name.is_empty() => generated_name(prefix, serial),
        _ => given.name,
    };
    let key = Key { namespace, name };
    if key != given {
        item.set_key(key);
    }
}

/// Adds what a kubelet reports of its node.
pub fn complete_node(node: &mut Node) {
    if node.labels().get(labels::HOSTNAME).is_none() {
        node.meta.labels = node.labels().with(labels::HOSTNAME, node.name());
    }
    let pod_slots = node.status.allocatable.entry(*requests::PODS);
    pod_slots.or_insert(Quantity::from_units(DEFAULT_POD_SLOTS));
    let conditions = &mut node.status.conditions;
    if !conditions.iter().any(|condition| condition.kind == "Ready") {
        conditions.push(Condition::holding("Ready"));
    }
}

/// A typed pod that has a node is running and ready, unless it says otherwise.
pub(super) fn complete_pod(pod: &mut Pod) {
    let may_run = pod.status.phase.is_none_or(|phase| phase == "Running");
    if pod.node_name.is_some() && may_run && pod.status.condition("Ready").is_none() {
        pod.mark_ready();
    }
}
