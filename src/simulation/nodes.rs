//! A node's life: joining, changing, leaving, and what each does to its pods.

use std::time::Duration;

use super::{Simulation, clock::Timer};
use crate::{
    controllers::{Removal, node_lifecycle},
    model::{Key, Node, NodeId, Pod, PodId, Taint, format_duration},
};

/// How often one taint may evict one workload's tolerating pods before it counts as a loop.
const EVICTION_ROUNDS: u32 = 3;

impl Simulation {
    fn put_node(&mut self, node: Node) -> NodeId {
        let id = self.scheduler.put_node(node);
        self.observe();
        id
    }

    /// The nodes join with the not-ready taint, which is then lifted. Each gets copies of the pods beside it.
    pub(super) fn join_nodes(&mut self, nodes: Vec<(Node, &[Pod])>) -> Vec<NodeId> {
        let (nodes, residents): (Vec<_>, Vec<_>) = nodes.into_iter().unzip();
        let joining = nodes
            .into_iter()
            .map(|node| node_lifecycle::with_readiness(&node, false).unwrap_or(node));
        let ids: Vec<_> = joining.map(|node| self.put_node(node)).collect();
        self.settle();
        for (&id, residents) in ids.iter().zip(residents) {
            let node = self.cluster().node(id);
            let node = node_lifecycle::with_cordon_taint(node).unwrap_or_else(|| node.clone());
            self.put_node(node_lifecycle::with_readiness(&node, true).unwrap_or(node));
            self.controllers.workloads.node_changed(id);
            for pod in residents {
                let copy = self
                    .controllers
                    .copy_onto(self.scheduler.cluster(), pod, id);
                copy.into_iter().for_each(|action| self.perform(action));
            }
        }
        self.run_controllers();
        self.settle();
        ids
    }

    /// Changes the nodes together, and then does what the node controllers would.
    pub(super) fn update_nodes(&mut self, nodes: Vec<Node>) {
        let with_old = nodes.into_iter().filter_map(|new| {
            self.cluster()
                .node_named(new.name())
                .map(|id| (id, self.cluster().shared_node(id), new))
        });
        let changes: Vec<_> = with_old.filter(|(_, old, new)| **old != *new).collect();
        for (id, _, new) in &changes {
            self.put_node(new.clone());
            self.controllers.workloads.node_changed(*id);
        }
        self.settle();
        for (id, old, new) in changes {
            if let Some(tainted) = node_lifecycle::with_cordon_taint(&new)
                .filter(|_| old.spec.unschedulable != new.spec.unschedulable)
            {
                self.put_node(tainted);
            }
            let added: Vec<Taint> = new
                .spec
                .taints
                .iter()
                .copied()
                .filter(|taint| !old.spec.taints.contains(taint))
                .collect();
            for pod in self.cluster().pods_on(id).to_vec() {
                if node_lifecycle::eviction(self.cluster().pod(pod), &new.spec.taints).is_none() {
                    self.timers.cancel(Timer::PatienceOver(pod));
                }
                self.arm_eviction(pod, &added);
            }
        }
        self.settle();
    }

    /// The nodes go first, and their pods after the queue has settled.
    pub(super) fn delete_nodes(&mut self, ids: &[NodeId]) {
        for &id in ids {
            self.scheduler.remove_node(id);
            self.delete_device_slices(id);
            self.observe();
            self.remove_csi_node(self.cluster().node(id).name());
        }
        self.settle();
        let cluster = self.cluster();
        let is_pinned_there = |&pod: &PodId| {
            let pod = cluster.pod(pod);
            let home = pod
                .shape
                .node_rule
                .named_nodes()
                .filter(|_| pod.is_daemon());
            home.is_some_and(|names| ids.iter().any(|&id| names == [cluster.node(id).meta.name]))
        };
        let placed = ids.iter().flat_map(|&id| cluster.pods_on(id)).copied();
        for pod in placed
            .chain(cluster.pending_pods().filter(is_pinned_there))
            .collect::<Vec<_>>()
        {
            self.delete_pod(pod, Removal::NodeDeleted, Some(Duration::ZERO));
        }
        self.settle();
    }

    pub(super) fn arm_eviction(&mut self, id: PodId, taints: &[Taint]) {
        if let Some((_, delay)) = node_lifecycle::eviction(self.cluster().pod(id), taints) {
            self.set_timer(delay, Timer::PatienceOver(id));
        }
    }

    pub(super) fn evict_if_still_tainted(&mut self, id: PodId) {
        let (cluster, now) = (self.scheduler.cluster(), self.now());
        let pod = cluster.pod(id);
        let Some((taint, patience)) = cluster
            .node_of(id)
            .and_then(|node| node_lifecycle::eviction(pod, &cluster.node(node).spec.taints))
        else {
            return;
        };
        // A toleration with a time limit lets the replacement onto the very node that evicts it.
        if let Some(owner) = pod
            .meta
            .controller()
            .filter(|_| pod.shape.tolerations.cover(&taint))
        {
            let owner = Key {
                name: owner.name,
                ..pod.key()
            };
            let (latest, rounds) = self
                .eviction_rounds
                .entry((owner, taint))
                .or_insert((now, 1));
            *rounds += u32::from(std::mem::replace(latest, now) != now);
            if *rounds > EVICTION_ROUNDS {
                let every = format_duration(patience);
                let warning = format!(
                    "This never settles: the taint {taint} evicts these workloads' pods every {every}, and their replacements return to it"
                );
                return self.notes.about(owner, warning);
            }
        }
        self.delete_pod(id, Removal::Tainted(taint), None);
    }
}
