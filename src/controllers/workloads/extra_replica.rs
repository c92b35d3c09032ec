//! One more pod of a workload than it asks for.

use std::collections::VecDeque;

use super::{
    daemon_set,
    deployment::{self, ReplicaSetIdentity},
    job,
    ownership::{WorkloadId, has_replica_sets},
    stateful_set,
    sync::WorkloadSync,
};
use crate::{
    controllers::controller::Context,
    model::{Object, kinds},
};

/// The object that would own a new pod of the workload. For a Deployment it may not exist yet.
pub fn owner((kind, key): WorkloadId, cx: &mut Context<'_>) -> Option<Object> {
    let workload = cx.cluster.object(kind, key)?;
    if !has_replica_sets(kind) {
        return Some(workload.clone());
    }
    if let Some(set) = deployment::new_replica_set(cx.cluster, workload) {
        return Some(set.clone());
    }
    let name = cx.generate_name(key.namespace, &format!("{}-", key.name));
    deployment::replica_set(workload, &ReplicaSetIdentity::generated(name, 0), 0)
}

/// Asks for the pod and its claims; for a DaemonSet, for one pod per node.
pub fn create(owner: &Object, cx: &mut Context<'_>) {
    let mut lost = VecDeque::new();
    let Some(sync) = &mut WorkloadSync::new(owner, &mut lost, cx) else {
        return;
    };
    if owner.kind() == kinds::STATEFUL_SET {
        stateful_set::create_next(sync);
    } else if owner.kind() == kinds::DAEMON_SET {
        daemon_set::create_everywhere(sync);
    } else if let Some(shape) = sync.shape() {
        let key = sync.generate_name();
        let mut pod = sync.pod(key, shape);
        if owner.kind() == kinds::JOB {
            pod = job::with_identity(sync, pod);
        }
        sync.create(pod, |_| false);
    }
}
