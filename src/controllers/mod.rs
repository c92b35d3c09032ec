//! What Kubernetes does besides scheduling. Controllers read the cluster and say what they would do.

pub mod budgets;
mod copies;
pub mod device_claims;
pub mod node_lifecycle;
pub mod quota;
pub mod volumes;
pub mod workloads;

use std::collections::BTreeSet;

use crate::model::{
    Cluster, Key, NodeId, Object, Pod, PodId, Symbol, Taint, generated_name, kinds,
};
use workloads::Workloads;

/// Why a pod is deleted.
#[derive(Clone, Debug, PartialEq)]
pub enum Removal {
    /// A step named it.
    Deleted,
    Preempted {
        by: PodId,
    },
    Tainted(Taint),
    Drained,
    NodeDeleted,
    /// Its workload no longer wants it: a scale-down or a rollout.
    Retired,
    /// It was created with a node that cannot run it.
    Refused(String),
    /// It was terminating in the input.
    AlreadyLeaving,
}

#[derive(Debug)]
pub struct NewPod {
    pub pod: Pod,
    pub replaces: Option<PodId>,
    /// Whether it is a copy of a pod that has been through admission already.
    pub is_admitted: bool,
}

#[derive(Debug)]
pub enum Action {
    Create(Box<NewPod>),
    Retire(PodId),
    Put(Object),
    /// A sentence about the object with this key.
    Warn(Key, String),
}

/// The work that changes to the cluster have left for the controllers.
#[derive(Clone, Default)]
pub struct Controllers {
    pub workloads: Workloads,
    /// Lost pods whose owner is not modelled, to be replaced by copies.
    to_copy: Vec<PodId>,
    disowned: BTreeSet<PodId>,
    /// Pods whose budgets need recounting.
    changed_pods: Vec<PodId>,
    names: Names,
}

/// Hands out unused names for pods and ReplicaSets, the same ones in every run.
#[derive(Clone, Default)]
pub struct Names {
    serial: usize,
    /// Those of pods that have left. A report has one entry for a name, so a second use would hide the first pod.
    spent: rustc_hash::FxHashSet<Key>,
}

impl Names {
    fn next(&mut self, cluster: &Cluster, namespace: Symbol, prefix: &str) -> Key {
        loop {
            self.serial += 1;
            let key = Key {
                namespace,
                name: generated_name(prefix, self.serial),
            };
            let is_taken = cluster.pod_named(key).is_some() || self.spent.contains(&key);
            if !is_taken && cluster.object(kinds::REPLICA_SET, key).is_none() {
                return key;
            }
        }
    }
}

impl Controllers {
    /// The pod is new, or has changed. Unless it `stirs_owner`, only its budgets hear of that.
    pub fn pod_changed(&mut self, cluster: &Cluster, id: PodId, stirs_owner: bool) {
        self.changed_pods.push(id);
        if stirs_owner && !self.disowned.contains(&id) {
            self.workloads.pod_changed(cluster, cluster.pod(id));
        }
    }

    /// The pod has begun to terminate, or was deleted without a grace period.
    pub fn pod_leaving(&mut self, cluster: &Cluster, id: PodId, why: &Removal) {
        self.pod_changed(cluster, id, true);
        self.names.spent.insert(cluster.pod(id).key());
        match workloads::manager(cluster, cluster.pod(id)) {
            _ if self.disowned.contains(&id) => {}
            // A StatefulSet's pod comes back under its own name, so even one that is rolled has a successor.
            Some(owner) if *why == Removal::Retired && owner.kind() != kinds::STATEFUL_SET => {}
            Some(owner) => self.workloads.pod_lost(owner, id),
            None if *why == Removal::Retired => self.disown(&[id]),
            None => self
                .to_copy
                .extend((!copies::waits_until_gone(cluster.pod(id))).then_some(id)),
        }
    }

    pub fn pod_gone(&mut self, cluster: &Cluster, id: PodId) {
        let pod = cluster.pod(id);
        if !self.disowned.contains(&id) {
            self.workloads.pod_changed(cluster, pod);
            self.to_copy.extend(
                (copies::waits_until_gone(pod) && workloads::manager(cluster, pod).is_none())
                    .then_some(id),
            );
        }
    }

    /// Gives a new node a static or DaemonSet pod like one of another node's.
    pub fn copy_onto(&mut self, cluster: &Cluster, model: &Pod, node: NodeId) -> Option<Action> {
        let pod = copies::for_node(cluster, model, cluster.node(node), &mut self.names)?;
        Some(Action::Create(Box::new(NewPod {
            pod,
            replaces: None,
            is_admitted: true,
        })))
    }

    /// Nothing replaces these pods.
    pub fn disown(&mut self, pods: &[PodId]) {
        self.disowned.extend(pods);
    }

    /// What the controllers do next; empty once they are content.
    pub fn respond(&mut self, cluster: &Cluster) -> Vec<Action> {
        let mut actions = Vec::new();
        self.workloads
            .respond(cluster, &mut self.names, &mut actions);
        for lost in std::mem::take(&mut self.to_copy) {
            let copy = copies::replacement(cluster, lost, &mut self.names);
            actions.extend(copy.map(|pod| {
                Action::Create(Box::new(NewPod {
                    pod,
                    replaces: Some(lost),
                    is_admitted: true,
                }))
            }));
        }
        actions.extend(
            budgets::recount_for(cluster, &std::mem::take(&mut self.changed_pods))
                .into_iter()
                .map(Action::Put),
        );
        actions
    }
}
