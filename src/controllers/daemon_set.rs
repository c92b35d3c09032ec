//! DaemonSets: one pod on each eligible node.

use k8s_openapi::api::core::v1::{NodeSelector, NodeSelectorRequirement, NodeSelectorTerm};

use super::Names;
use crate::model::{Cluster, Meta, Node, NodeId, Pod, PodSpec, PodStatus, Shape, Workload, kinds, taint};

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
    let networkless = spec.host_network.then_some(("node.kubernetes.io/network-unavailable", "NoSchedule"));
    for added in TOLERATED.into_iter().chain(networkless).map(|(key, effect)| taint::tolerate(key, effect)) {
        spec.tolerations
            .retain(|held| (&held.key, &held.effect, &held.operator) != (&added.key, &added.effect, &added.operator));
        spec.tolerations.push(added);
    }
}

/// Replaces the required node affinity with one that names the node.
pub fn pin(spec: &mut PodSpec, node: &Node) {
    let name = NodeSelectorRequirement {
        key: "metadata.name".into(),
        operator: "In".into(),
        values: Some(vec![node.name().into()]),
    };
    let term = NodeSelectorTerm { match_fields: Some(vec![name]), match_expressions: None };
    let affinity = spec.affinity.get_or_insert_default().node_affinity.get_or_insert_default();
    affinity.required_during_scheduling_ignored_during_execution =
        Some(NodeSelector { node_selector_terms: vec![term] });
}

pub fn belongs_on(shape: &Shape, node: &Node) -> bool {
    shape.node_rule.matches(node) && shape.tolerations.blockers(&node.spec.taints).next().is_none()
}

/// The DaemonSet pods that this node should have and has not.
pub fn missing_pods(cluster: &Cluster, id: NodeId, names: &mut Names) -> Vec<Pod> {
    let node = cluster.node(id);
    let is_here =
        |pod: &Pod| pod.node_name.map_or_else(|| pod.shape.node_rule.matches(node), |name| name == node.meta.name);
    let missing = cluster.objects(kinds::DAEMON_SET).filter(|_| cluster.has_node(id)).filter_map(|object| {
        let template = object.get::<Workload>()?.template()?;
        let mut spec = template.spec.clone();
        add_tolerations(&mut spec);
        let shape = Shape::intern(spec).ok().filter(|shape| belongs_on(shape, node))?;
        if cluster.pods_owned_by(kinds::DAEMON_SET.name, object.key()).iter().any(|&pod| is_here(cluster.pod(pod))) {
            return None;
        }
        let key = names.next(cluster, object.key().namespace, &format!("{}-", object.key().name));
        let meta = Meta {
            name: key.name,
            namespace: key.namespace,
            owner_references: vec![object.as_owner()],
            ..template.metadata.clone()
        };
        Some(Pod {
            meta,
            shape: shape.edited(|spec| pin(spec, node)).ok()?,
            node_name: None,
            status: PodStatus::default(),
        })
    });
    missing.collect()
}
