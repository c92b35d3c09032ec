//! DaemonSets: one pod on each eligible node.
//!
//! Upstream: `daemon_controller.go` and `update.go` in `pkg/controller/daemon`.

use std::sync::Arc;

use itertools::Itertools;
use k8s_openapi::api::core::v1::{NodeSelector, NodeSelectorRequirement, NodeSelectorTerm};

use super::sync::WorkloadSync;
use crate::model::{
    Cluster, Effect, Node, NodeId, Pod, PodId, PodSpec, Rounding, Shape, Symbol, Workload,
    scaled_value, taint,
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
const TOLERATED_ON_HOST_NETWORK: (&str, &str) =
    ("node.kubernetes.io/network-unavailable", "NoSchedule");

fn add_tolerations(spec: &mut PodSpec) {
    let mut tolerated = TOLERATED.to_vec();
    if spec.host_network {
        tolerated.push(TOLERATED_ON_HOST_NETWORK);
    }
    for (key, effect) in tolerated {
        let added = taint::tolerate(key, effect);
        spec.tolerations.retain(|held| {
            held.key != added.key || held.effect != added.effect || held.operator != added.operator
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
    let term = NodeSelectorTerm {
        match_fields: Some(vec![NodeSelectorRequirement {
            key: "metadata.name".into(),
            operator: "In".into(),
            values: Some(vec![node.name().into()]),
        }]),
        match_expressions: None,
    };
    let affinity = spec.affinity.get_or_insert_default();
    let node_affinity = affinity.node_affinity.get_or_insert_default();
    node_affinity.required_during_scheduling_ignored_during_execution = Some(NodeSelector {
        node_selector_terms: vec![term],
    });
    add_tolerations(spec);
}

/// The name of the node that a DaemonSet's pod is on, or is meant for.
fn home_name(pod: &Pod) -> Option<Symbol> {
    pod.node_name
        .or_else(|| pod.shape.node_rule.named_nodes()?.first().copied())
}

pub fn home(cluster: &Cluster, pod: &Pod) -> Option<NodeId> {
    cluster.node_named(&home_name(pod)?)
}

pub fn should_run_on(shape: &Shape, node: &Node) -> bool {
    let mut untolerated = shape.tolerations.untolerated(&node.spec.taints);
    shape.node_rule.matches(node) && untolerated.next().is_none()
}

fn should_continue_running_on(shape: &Shape, node: &Node) -> bool {
    let mut untolerated = shape.tolerations.untolerated(&node.spec.taints);
    shape.node_rule.matches(node) && untolerated.all(|taint| taint.effect != Effect::NoExecute)
}

fn eligible_nodes(cluster: &Cluster, workload: &Workload) -> Vec<NodeId> {
    let Some(shape) = tolerant_shape(workload) else {
        return Vec::new();
    };
    let nodes = cluster.nodes().iter().copied();
    nodes
        .filter(|&node| should_run_on(&shape, cluster.node(node)))
        .collect()
}

pub fn desired_number_scheduled(cluster: &Cluster, workload: &Workload) -> usize {
    eligible_nodes(cluster, workload).len()
}

/// Indexed by node.
fn pods_by_node(sync: &WorkloadSync<'_, '_>) -> Vec<Vec<PodId>> {
    let cluster = sync.cluster;
    let mut by_node = vec![Vec::new(); cluster.node_slots()];
    for (id, pod) in sync.pods() {
        if let Some(node) = cluster.node_of(id).or_else(|| home(cluster, pod)) {
            by_node[node.index()].push(id);
        }
    }
    by_node
}

fn create_on(sync: &mut WorkloadSync<'_, '_>, nodes: &[NodeId]) {
    if nodes.is_empty() {
        return;
    }
    let Some(shape) = sync.shape() else { return };
    for &node in nodes {
        let node = sync.cluster.node(node);
        if let Ok(pinned) = shape.edited(|spec| pin(spec, node)) {
            let key = sync.generate_name();
            let pod = sync.pod(key, pinned);
            sync.create(pod, |lost| home_name(lost) == Some(node.meta.name));
        }
    }
}

pub fn create_everywhere(sync: &mut WorkloadSync<'_, '_>) {
    create_on(sync, &eligible_nodes(sync.cluster, sync.workload));
}

/// Gives each of these nodes its pod, or takes it away.
pub fn sync_nodes(sync: &mut WorkloadSync<'_, '_>, nodes: &[NodeId]) {
    let Some(shape) = tolerant_shape(sync.workload) else {
        return;
    };
    let cluster = sync.cluster;
    let by_node = pods_by_node(sync);
    let mut lacking = Vec::new();
    for &id in nodes {
        let node = cluster.node(id);
        let pods = &by_node[id.index()];
        if pods.is_empty() {
            if should_run_on(&shape, node) {
                lacking.push(id);
            }
        } else if !should_continue_running_on(&shape, node) {
            for &pod in pods {
                if !cluster.pod(pod).is_terminating() {
                    sync.retire(pod);
                }
            }
        }
    }
    create_on(sync, &lacking);
}

pub fn sync(sync: &mut WorkloadSync<'_, '_>) {
    let earlier_writes = sync.cx.writes.len();
    sync_nodes(sync, sync.cluster.nodes());
    let is_settled = sync.cx.writes.len() == earlier_writes;
    if is_settled && !sync.workload.updates_on_delete() {
        rolling_update(sync);
    }
}

/// A node's pods that are not terminating.
struct NodePods<'a> {
    node: NodeId,
    is_eligible: bool,
    old: Option<(PodId, &'a Pod)>,
    new: Option<&'a Pod>,
}

fn rolling_update(sync: &mut WorkloadSync<'_, '_>) {
    let cluster = sync.cluster;
    let workload = sync.workload;
    let Some(shape) = tolerant_shape(workload) else {
        return;
    };
    let by_node = pods_by_node(sync);
    let mut nodes = Vec::new();
    for &node in cluster.nodes() {
        let pods = by_node[node.index()]
            .iter()
            .map(|&id| (id, cluster.pod(id)));
        let active = pods.filter(|(_, pod)| !pod.is_terminating());
        let new = active.clone().find(|(_, pod)| !workload.is_outdated(pod));
        nodes.push(NodePods {
            node,
            is_eligible: should_run_on(&shape, cluster.node(node)),
            old: active.clone().find(|(_, pod)| workload.is_outdated(pod)),
            new: new.map(|(_, pod)| pod),
        });
    }
    let desired = nodes.iter().filter(|it| it.is_eligible).count();
    let limits = workload
        .spec
        .update_strategy
        .clone()
        .unwrap_or_default()
        .rolling_update;
    let scaled = |amount| scaled_value(&amount, desired, Rounding::Up);
    match limits.max_surge.map_or(0, scaled) {
        0 => replace_in_place(
            sync,
            &nodes,
            limits.max_unavailable.map_or(1, scaled).max(1),
        ),
        max_surge => replace_with_surge(sync, &nodes, max_surge),
    }
}

/// Deletes old pods, which `sync_nodes` then replaces.
fn replace_in_place(
    sync: &mut WorkloadSync<'_, '_>,
    nodes: &[NodePods<'_>],
    max_unavailable: usize,
) {
    let mut unavailable = 0;
    let mut broken = Vec::new();
    let mut candidates = Vec::new();
    for pods in nodes {
        match (pods.old, pods.new) {
            (None, None) if !pods.is_eligible => {}
            (None, Some(new)) if new.is_available() => {}
            (Some((old, _)), Some(new)) if new.is_available() => sync.retire(old),
            (Some((id, old)), None) if old.is_available() => candidates.push(id),
            (Some((id, _)), None) => broken.push(id),
            _ => unavailable += 1,
        }
    }
    candidates.truncate(max_unavailable.saturating_sub(unavailable + broken.len()));
    for id in broken.into_iter().chain(candidates) {
        sync.retire(id);
    }
}

/// Starts new pods beside old ones, and deletes an old one once its successor is available.
fn replace_with_surge(sync: &mut WorkloadSync<'_, '_>, nodes: &[NodePods<'_>], max_surge: usize) {
    let mut surging = 0;
    let mut useless = Vec::new();
    let mut candidates = Vec::new();
    for pods in nodes {
        let Some((id, old)) = pods.old else { continue };
        match pods.new {
            Some(new) if new.is_available() => sync.retire(id),
            Some(_) => surging += 1,
            None if old.is_available() && pods.is_eligible => candidates.push(pods.node),
            None => useless.push(id),
        }
    }
    for id in useless {
        sync.retire(id);
    }
    let allowed = candidates
        .into_iter()
        .take(max_surge.saturating_sub(surging));
    create_on(sync, &allowed.collect_vec());
}
