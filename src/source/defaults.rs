//! Fills in what an object lacks when a person typed it, as the API server, a kubelet or a controller would.

use super::Entry;
use crate::model::{
    Condition, Item, Key, Node, Pod, Quantity, Symbol, generated_name, labels, requests,
};

const DEFAULT_POD_SLOTS: i64 = 110;

/// Gives the object its namespace, if its kind has one, and a name if it has only `generateName`.
pub fn locate(entry: &mut Entry, default_namespace: Symbol, serial: usize) {
    let (kind, given) = (entry.item.kind(), entry.item.key());
    let namespace = match kind.namespaced {
        true if given.namespace.is_empty() => default_namespace,
        true => given.namespace,
        false => Symbol::default(),
    };
    let name = entry
        .item
        .generate_name()
        .filter(|_| given.name.is_empty())
        .map_or(given.name, |prefix| generated_name(prefix, serial));
    if given != (Key { namespace, name }) {
        entry.item.set_key(Key { namespace, name });
    }
}

pub fn complete(item: &mut Item) {
    match item {
        Item::Node(node) => complete_node(node),
        Item::Pod(pod) => complete_pod(pod),
        Item::Object(_) => {}
    }
}

fn complete_node(node: &mut Node) {
    if node.labels().get(labels::HOSTNAME).is_none() {
        node.meta.labels = node.labels().with(labels::HOSTNAME, node.name());
    }
    node.status
        .allocatable
        .entry(*requests::PODS)
        .or_insert(Quantity::from_units(DEFAULT_POD_SLOTS));
    if !node
        .status
        .conditions
        .iter()
        .any(|condition| condition.kind == "Ready")
    {
        node.status.conditions.push(Condition::holding("Ready"));
    }
}

fn complete_pod(pod: &mut Pod) {
    let is_running =
        pod.node_name.is_some() && pod.status.phase.is_none_or(|phase| phase == "Running");
    if is_running && pod.status.condition("Ready").is_none() {
        pod.mark_ready();
    }
}
