//! Replaces a lost pod with a copy of itself, where its owner is missing or of a kind that is not modelled.

use super::{Names, workloads::daemon_set};
use crate::model::{Cluster, Meta, Pod, PodId, PodStatus, kinds};

fn is_owned_by(pod: &Pod, kind: &str) -> bool {
    pod.meta.controller().is_some_and(|owner| owner.kind == kind)
}

/// Most owners replace a pod as soon as it starts to terminate. These two wait, for its name or its place.
pub fn waits_until_gone(pod: &Pod) -> bool {
    is_owned_by(pod, kinds::STATEFUL_SET.name) || is_owned_by(pod, kinds::DAEMON_SET.name)
}

/// `None` for a pod that nothing brings back.
pub fn replacement(cluster: &Cluster, id: PodId, names: &mut Names) -> Option<Pod> {
    let lost = cluster.pod(id);
    let owner = lost.meta.controller().filter(|_| !lost.is_mirror())?;
    let mut shape = lost.shape.clone();
    if is_owned_by(lost, kinds::DAEMON_SET.name) {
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
            &lost.meta.generate_name.map_or_else(|| format!("{}-", owner.name), |prefix| prefix.to_string()),
        )
    };
    let meta = Meta { name: key.name, deletion_timestamp: None, ..lost.meta.clone() };
    Some(Pod { meta, shape, node_name: None, status: PodStatus::default() })
}
