//! DaemonSets: one pod on each eligible node.

use std::sync::Arc;

use itertools::Itertools;
use k8s_openapi::api::core::v1::{NodeSelector, NodeSelectorRequirement, NodeSelectorTerm};

use super::Pass;
use crate::model::{
    Cluster, Effect, Node, NodeId, Pod, PodId, PodSpec, Shape, Symbol, Workload, scaled, taint,
};

/// The taints that every DaemonSet pod tolerates.
const TOLERATED: [(&str, &str); 6] = [
    (taint::NOT_READY, "NoExecute"),
    (taint::UNREACHABLE, "NoExecute"),
    ("node.kubernetes.io/disk-pressure", "NoSchedule"),
    ("node.kubernetes.io/memory-pressure", "NoSchedule"),
    ("node.kubernetes.io/pid-pressure", "NoSchedule"),
    (taint::UNSCHEDULABLE, "NoSchedule"),
];

fn add_tolerations(spec: &mut PodSpec) {
    let networkless = spec
        .host_network
        .then_some(("node.kubernetes.io/network-unavailable", "NoSchedule"));
    for added in TOLERATED
        .into_iter()
        .chain(networkless)
        .map(|(key, effect)| taint::tolerate(key, effect))
    {
        spec.tolerations.retain(|held| {
            (&held.key, &held.effect, &held.operator)
                != (&added.key, &added.effect, &added.operator)
        });
        spec.tolerations.push(added);
    }
}

/// The template as the controller holds it against nodes.
fn tolerant_shape(workload: &Workload) -> Option<Arc<Shape>> {
    let mut spec = workload.template()?.spec.clone();
    add_tolerations(&mut spec);
    Shape::intern(spec).ok()
}

/// Replaces the required node affinity with one that names the node.
pub fn pin(spec: &mut PodSpec, node: &Node) {
    let name = NodeSelectorRequirement {
        key: "metadata.name".into(),
        operator: "In".into(),
        values: Some(vec![node.name().into()]),
    };
    let term = NodeSelectorTerm {
        match_fields: Some(vec![name]),
        match_expressions: None,
    };
    let affinity = spec
        .affinity
        .get_or_insert_default()
        .node_affinity
        .get_or_insert_default();
    affinity.required_during_scheduling_ignored_during_execution = Some(NodeSelector {
        node_selector_terms: vec![term],
    });
    add_tolerations(spec);
}

/// The name of the node that a DaemonSet's pod is on, or is meant for.
pub fn home_name(pod: &Pod) -> Option<Symbol> {
    pod.node_name
        .or_else(|| pod.shape.node_rule.named_nodes()?.first().copied())
}

pub fn home(cluster: &Cluster, pod: &Pod) -> Option<NodeId> {
    cluster.node_named(&home_name(pod)?)
}

pub fn belongs_on(shape: &Shape, node: &Node) -> bool {
    shape.node_rule.matches(node)
        && shape
            .tolerations
            .blockers(&node.spec.taints)
            .next()
            .is_none()
}

fn may_stay_on(shape: &Shape, node: &Node) -> bool {
    shape.node_rule.matches(node)
        && shape
            .tolerations
            .blockers(&node.spec.taints)
            .all(|taint| taint.effect != Effect::NoExecute)
}

pub fn eligible_nodes(cluster: &Cluster, workload: &Workload) -> usize {
    tolerant_shape(workload).map_or(0, |shape| {
        cluster
            .nodes()
            .iter()
            .filter(|&&node| belongs_on(&shape, cluster.node(node)))
            .count()
    })
}

/// By node id.
fn pods_by_node<'a>(pass: &Pass<'a>) -> Vec<Vec<(PodId, &'a Pod)>> {
    let mut by_node = vec![Vec::new(); pass.cluster.node_slots()];
    for (id, pod) in pass.pods() {
        let node = pass.cluster.node_of(id).or_else(|| home(pass.cluster, pod));
        node.into_iter()
            .for_each(|node| by_node[node.index()].push((id, pod)));
    }
    by_node
}

fn create_on(pass: &mut Pass<'_>, nodes: &[NodeId]) {
    let Some(shape) = nodes.first().and_then(|_| pass.shape()) else {
        return;
    };
    for node in nodes.iter().map(|&node| pass.cluster.node(node)) {
        let Ok(pinned) = shape.edited(|spec| pin(spec, node)) else {
            continue;
        };
        let key = pass.fresh_key();
        pass.create(pass.pod(key, pinned), |lost| {
            home_name(lost) == Some(node.meta.name)
        });
    }
}

pub fn create_everywhere(pass: &mut Pass<'_>) {
    let (cluster, shape) = (pass.cluster, tolerant_shape(pass.workload));
    let is_eligible = |&node: &NodeId| {
        shape
            .as_ref()
            .is_some_and(|shape| belongs_on(shape, cluster.node(node)))
    };
    create_on(
        pass,
        &cluster
            .nodes()
            .iter()
            .copied()
            .filter(is_eligible)
            .collect_vec(),
    );
}

/// Gives each of these nodes its pod, or takes it away.
pub fn cover(pass: &mut Pass<'_>, nodes: &[NodeId]) {
    let Some(shape) = tolerant_shape(pass.workload) else {
        return;
    };
    let (cluster, by_node) = (pass.cluster, pods_by_node(pass));
    for &node in nodes
        .iter()
        .filter(|&&node| !may_stay_on(&shape, cluster.node(node)))
    {
        by_node[node.index()]
            .iter()
            .filter(|(_, pod)| !pod.is_terminating())
            .for_each(|&(id, _)| pass.retire(id));
    }
    let is_bare =
        |node: &NodeId| by_node[node.index()].is_empty() && belongs_on(&shape, cluster.node(*node));
    create_on(pass, &nodes.iter().copied().filter(is_bare).collect_vec());
}

pub fn reconcile(pass: &mut Pass<'_>) {
    let (cluster, workload, already) = (pass.cluster, pass.workload, pass.actions.len());
    cover(pass, cluster.nodes());
    let strategy = workload.spec.update_strategy.clone().unwrap_or_default();
    let Some(shape) = tolerant_shape(workload)
        .filter(|_| pass.actions.len() == already && strategy.kind.as_deref() != Some("OnDelete"))
    else {
        return;
    };
    let total = eligible_nodes(cluster, workload);
    let surge = strategy
        .rolling_update
        .max_surge
        .map_or(0, |surge| scaled(&surge, total, true));
    let unavailable = strategy
        .rolling_update
        .max_unavailable
        .map_or(1, |most| scaled(&most, total, true))
        .max(1);

    // `busy` counts the nodes that use up the allowance: those without an available pod, or with a surge pod not yet available.
    let (by_node, mut busy, mut waiting, mut urgent) =
        (pods_by_node(pass), 0, Vec::new(), Vec::new());
    for &node in cluster.nodes() {
        let living = by_node[node.index()]
            .iter()
            .filter(|(_, pod)| !pod.is_terminating());
        let (old, new): (Vec<_>, Vec<_>) = living.partition(|(_, pod)| workload.is_outdated(pod));
        let is_eligible = belongs_on(&shape, cluster.node(node));
        match (old.first().copied(), new.first()) {
            (None, None) => busy += usize::from(is_eligible && surge == 0),
            (None, Some(&(_, pod))) => busy += usize::from(!pod.is_available() && surge == 0),
            (Some((old, _)), Some(&(_, pod))) if pod.is_available() => pass.retire(old),
            (Some(_), Some(_)) => busy += 1,
            (Some((id, pod)), None) if !pod.is_available() || (surge > 0 && !is_eligible) => {
                urgent.push((node, id))
            }
            (Some((id, _)), None) => waiting.push((node, id)),
        }
    }
    let allowance = if surge > 0 {
        surge.saturating_sub(busy)
    } else {
        unavailable.saturating_sub(busy + urgent.len())
    };
    urgent.iter().for_each(|&(_, id)| pass.retire(id));
    waiting.truncate(allowance);
    if surge > 0 {
        create_on(pass, &waiting.iter().map(|&(node, _)| node).collect_vec());
    } else {
        waiting.iter().for_each(|&(_, id)| pass.retire(id));
    }
}
