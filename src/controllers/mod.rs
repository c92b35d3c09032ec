//! What Kubernetes does besides scheduling. Controllers read the cluster and say what they would do.

pub mod budgets;
mod copies;
mod daemon_set;
pub mod device_claims;
pub mod node_lifecycle;
pub mod volumes;

use std::collections::BTreeSet;

use crate::model::{Cluster, Key, NodeId, Object, Pod, PodId, Taint, generated_name};

/// Why a pod is deleted.
#[derive(Clone, Debug, PartialEq)]
pub enum Removal {
    /// A step named it.
    Deleted,
    Preempted {
        by: PodId,
    },
    Tainted(Taint),
    NodeDeleted,
    /// It was created with a node that cannot run it.
    Refused(String),
    /// It was terminating in the input.
    AlreadyLeaving,
}

#[derive(Debug)]
pub enum Action {
    /// A copy of a pod that has been through admission already.
    Replace {
        pod: Pod,
        lost: PodId,
    },
    /// A pod made from a template, which still needs admission.
    Create(Pod),
    Put(Object),
}

/// The work that changes to the cluster have left for the controllers.
#[derive(Clone, Default)]
pub struct Controllers {
    /// Pods that their owners will replace.
    lost: Vec<PodId>,
    disowned: BTreeSet<PodId>,
    /// Nodes that may have become eligible for a DaemonSet.
    changed_nodes: BTreeSet<NodeId>,
    /// Pods whose budgets need recounting.
    changed_pods: Vec<PodId>,
    names: Names,
}

/// Hands out unused pod names, the same ones in every run.
#[derive(Clone, Default)]
struct Names(usize);

impl Names {
    fn next(&mut self, cluster: &Cluster, namespace: ustr::Ustr, prefix: &str) -> Key {
        loop {
            self.0 += 1;
            let key = Key { namespace, name: generated_name(prefix, self.0) };
            if cluster.pod_named(key).is_none() {
                return key;
            }
        }
    }
}

impl Controllers {
    pub fn pod_changed(&mut self, id: PodId) {
        self.changed_pods.push(id);
    }

    /// The pod has begun to terminate, or was deleted without a grace period.
    pub fn pod_leaving(&mut self, cluster: &Cluster, id: PodId) {
        self.pod_changed(id);
        self.lost.extend((!copies::waits_until_gone(cluster.pod(id))).then_some(id));
    }

    pub fn pod_gone(&mut self, cluster: &Cluster, id: PodId) {
        self.lost.extend(copies::waits_until_gone(cluster.pod(id)).then_some(id));
    }

    /// These pods' owners are gone, so nothing replaces them.
    pub fn disown(&mut self, pods: &[PodId]) {
        self.disowned.extend(pods);
    }

    pub fn node_changed(&mut self, id: NodeId) {
        self.changed_nodes.insert(id);
    }

    /// What the controllers do next; empty once they are content.
    pub fn respond(&mut self, cluster: &Cluster) -> Vec<Action> {
        let mut actions: Vec<_> = budgets::recount_for(cluster, &std::mem::take(&mut self.changed_pods))
            .into_iter()
            .map(Action::Put)
            .collect();
        for node in std::mem::take(&mut self.changed_nodes) {
            actions.extend(daemon_set::missing_pods(cluster, node, &mut self.names).into_iter().map(Action::Create));
        }
        for lost in std::mem::take(&mut self.lost).into_iter().filter(|lost| !self.disowned.contains(lost)) {
            actions
                .extend(copies::replacement(cluster, lost, &mut self.names).map(|pod| Action::Replace { pod, lost }));
        }
        actions
    }
}
