//! Stops a simulation that would never settle, and says so.

use super::history::History;
use crate::{
    api_server::{Author, WatchEvent},
    controllers::workloads,
    model::{Cluster, Notes, Pod},
};

/// Controllers that have made this many pods are going round in circles, or past what any cluster
/// holds.
const MAX_CREATED_PODS: usize = 300_000;
const SPARE_ROUNDS: usize = 1000;
const ROUNDS_PER_POD: usize = 50;

#[derive(Clone)]
pub struct LoopGuard {
    /// How many more rounds of settling this stage may take.
    rounds_left: usize,
    created_pods: usize,
}

impl Default for LoopGuard {
    fn default() -> Self {
        Self {
            rounds_left: usize::MAX,
            created_pods: 0,
        }
    }
}

impl LoopGuard {
    /// A stage gets far more rounds than rolling every pod of the cluster one by one would take.
    pub fn begin_stage(&mut self, cluster: &Cluster) {
        self.rounds_left = SPARE_ROUNDS;
        self.expect_pods(cluster.next_pod_id().index() + cluster.node_slots());
    }

    /// Allows for the rounds that so many more pods may take.
    pub fn expect_pods(&mut self, count: usize) {
        self.rounds_left = self.rounds_left.saturating_add(ROUNDS_PER_POD * count);
    }

    pub fn has_stopped(&self) -> bool {
        self.rounds_left == 0
    }

    /// Allows for the pods of a workload that a step has written, or that an autoscaler has scaled.
    pub fn observe(&mut self, event: &WatchEvent, cluster: &Cluster) {
        if let WatchEvent::ObjectWritten { old, new, by } = event
            && (*by == Author::User || (old.is_some() && new.controller().is_none()))
        {
            self.expect_pods(workloads::desired(cluster, new));
        }
    }

    /// Uses up a round. The last one gives a warning that names a pod in the loop.
    pub fn spend_round(&mut self, history: &History, cluster: &Cluster, notes: &mut Notes) {
        if self.rounds_left == 1 {
            let subject = history.latest_pod().map(|pod| cluster.pod(pod).key());
            let warning = "This never settles, so it was stopped. `what-if --trace` shows the \
                           loop, which includes";
            notes.about(subject.unwrap_or_default(), warning);
        }
        self.rounds_left = self.rounds_left.saturating_sub(1);
    }

    /// Counts a pod that a controller asks for. False, with a warning, once there are too many.
    pub fn allows_pod(&mut self, pod: &Pod, cluster: &Cluster, notes: &mut Notes) -> bool {
        self.created_pods += 1;
        if self.created_pods <= MAX_CREATED_PODS {
            return true;
        }
        let subject = match cluster.workload_of(pod) {
            Some(workload) => workload.key(),
            None => pod.owner().map_or(pod.key(), |(_, owner)| owner),
        };
        let warning = format!(
            "The simulation stopped creating pods after {MAX_CREATED_PODS}, so it is incomplete for"
        );
        notes.about(subject, warning);
        false
    }
}
