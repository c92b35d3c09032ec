//! One more pod of a workload than it asks for.

use std::collections::VecDeque;

use super::{Pass, WorkloadId, daemon_set, deployment, is_foreign, stateful_set};
use crate::{
    controllers::{Action, Controllers},
    model::{Cluster, Key, Object, Symbol, kinds},
};

impl Controllers {
    pub fn fresh_key(&mut self, cluster: &Cluster, namespace: Symbol, prefix: &str) -> Key {
        self.names.next(cluster, namespace, prefix)
    }

    /// The object that would own a new pod of the workload. For a Deployment it may not exist yet.
    pub fn pod_maker(&mut self, cluster: &Cluster, (kind, key): WorkloadId) -> Option<Object> {
        let workload = cluster.object(kind, key)?;
        if kind != kinds::DEPLOYMENT && !is_foreign(kind) {
            return Some(workload.clone());
        }
        deployment::current_set(cluster, workload)
            .cloned()
            .or_else(|| {
                let name = self
                    .fresh_key(cluster, key.namespace, &format!("{}-", key.name))
                    .name;
                deployment::replica_set(workload, name.to_string(), name.rsplit('-').next(), 0, 0)
            })
    }

    pub fn extra_replicas(&mut self, cluster: &Cluster, maker: &Object) -> Vec<Action> {
        let (mut lost, mut actions) = (VecDeque::new(), Vec::new());
        let Some(mut pass) = Pass::new(cluster, maker, &mut self.names, &mut lost, &mut actions)
        else {
            return actions;
        };
        if maker.kind() == kinds::STATEFUL_SET {
            stateful_set::create_next(&mut pass);
        } else if maker.kind() == kinds::DAEMON_SET {
            daemon_set::create_everywhere(&mut pass);
        } else if let Some(shape) = pass.shape() {
            let key = pass.fresh_key();
            pass.create(pass.pod(key, shape), |_| false);
        }
        actions
    }
}
