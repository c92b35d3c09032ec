//! Recognises the pods that an operator makes for one node, such as Longhorn's instance managers.
//!
//! Like a DaemonSet's pod, such a pod is of no use elsewhere, and is not made again on another node.

use k8s_openapi::api::core::v1::NodeSelectorTerm;

use crate::model::{Cluster, Owner, Pod, labels::HOSTNAME, storage};

/// Whether the pod has an owner that is not modelled, and is made for the node that it is on. A pod
/// with a claim never is: it serves data, so it is missed wherever it is pinned.
pub fn is_made_for_its_node(cluster: &Cluster, pod: &Pod) -> bool {
    let (Some(owner), Some(node)) = (pod.meta.controller(), pod.node_name()) else {
        return false;
    };
    if is_built_in(owner) || cluster.workload_of(pod).is_some() || storage::has_claims(pod) {
        return false;
    }
    is_named_after(owner, node) || is_labelled_for(pod, node) || is_pinned(pod)
}

fn is_built_in(owner: &Owner) -> bool {
    matches!(owner.group(), "apps" | "batch") || owner.kind == "ReplicationController"
}

fn is_named_after(owner: &Owner, node: &str) -> bool {
    let stem = owner.name.strip_suffix(node);
    stem.is_some_and(|stem| stem.is_empty() || stem.ends_with('-'))
}

/// As by `longhorn.io/node`. Other keys will not do, since some only record where a pod has landed.
fn is_labelled_for(pod: &Pod, node: &str) -> bool {
    let mut labels = pod.labels().iter();
    labels.any(|(key, value)| value == node && key.rsplit('/').next() == Some("node"))
}

fn is_pinned(pod: &Pod) -> bool {
    let spec = pod.spec();
    if spec.node_selector.get(HOSTNAME).is_some() {
        return true;
    }
    let required = spec
        .affinity
        .as_ref()
        .and_then(|affinity| affinity.node_affinity.as_ref())
        .and_then(|rules| {
            rules
                .required_during_scheduling_ignored_during_execution
                .as_ref()
        });
    match required.map(|required| &required.node_selector_terms[..]) {
        Some([term]) => names_one_node(term),
        _ => false,
    }
}

fn names_one_node(term: &NodeSelectorTerm) -> bool {
    let mut requirements = term
        .match_expressions
        .iter()
        .chain(&term.match_fields)
        .flatten();
    requirements.any(|requirement| {
        matches!(requirement.key.as_str(), HOSTNAME | "metadata.name")
            && requirement.operator == "In"
            && matches!(requirement.values.as_deref(), Some([_]))
    })
}
