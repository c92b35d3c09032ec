//! Makes pods by copying, where the owner is missing or of a kind that is not modelled.

use super::{Names, workloads::daemon_set};
use crate::model::{Cluster, Meta, Node, Owner, Pod, PodId, PodStatus, kinds};

fn is_owned_by(pod: &Pod, kind: &str) -> bool {
    pod.meta
        .controller()
        .is_some_and(|owner| owner.kind == kind)
}

/// Most owners replace a pod as soon as it starts to terminate. These two wait, for its name or its place.
pub fn waits_until_gone(pod: &Pod) -> bool {
    is_owned_by(pod, kinds::STATEFUL_SET.name) || pod.is_daemon()
}

/// `None` for a pod that nothing brings back.
pub fn replacement(cluster: &Cluster, id: PodId, names: &mut Names) -> Option<Pod> {
    let lost = cluster.pod(id);
    let owner = lost.meta.controller().filter(|_| !lost.is_mirror())?;
    let mut shape = lost.shape.clone();
    if lost.is_daemon() {
        let node = cluster.node(daemon_set::home(cluster, lost)?);
        if !daemon_set::belongs_on(&shape, node) {
            return None;
        }
        shape = shape.edited(|spec| daemon_set::pin(spec, node)).ok()?;
    }
    let key = if is_owned_by(lost, kinds::STATEFUL_SET.name) {
        lost.key()
    } else {
        names.next(
            cluster,
            lost.meta.namespace,
            &lost
                .meta
                .generate_name
                .map_or_else(|| format!("{}-", owner.name), |prefix| prefix.to_string()),
        )
    };
    let meta = Meta {
        name: key.name,
        deletion_timestamp: None,
        ..lost.meta.clone()
    };
    Some(Pod {
        meta,
        shape,
        node_name: None,
        status: PodStatus::default(),
    })
}

/// A static or DaemonSet pod of one node, as another would have it.
pub fn for_node(cluster: &Cluster, model: &Pod, node: &Node, names: &mut Names) -> Option<Pod> {
    let (mut meta, mut shape) = (model.meta.clone(), model.shape.clone());
    if model.is_mirror() {
        // A kubelet names a static pod after its node, and binds it itself.
        let stem = model
            .name()
            .strip_suffix(model.node_name()?)
            .unwrap_or(model.name());
        meta.name = format!("{stem}{}", node.name()).as_str().into();
        meta.owner_references = meta
            .controller()
            .map(|&owner| Owner {
                name: node.meta.name,
                ..owner
            })
            .into_iter()
            .collect();
    } else {
        shape = shape
            .edited(|spec| daemon_set::pin(spec, node))
            .ok()
            .filter(|it| daemon_set::belongs_on(it, node))?;
        meta.name = names
            .next(
                cluster,
                meta.namespace,
                &format!("{}-", meta.controller()?.name),
            )
            .name;
    }
    let node_name = model.is_mirror().then_some(node.meta.name);
    cluster.pod_named(meta.key()).is_none().then(|| Pod {
        meta,
        shape,
        node_name,
        status: PodStatus::default(),
    })
}
