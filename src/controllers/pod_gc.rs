//! Removes the pods of nodes that were deleted. Upstream: `pkg/controller/podgc/gc_controller.go`.

use std::time::Duration;

use rustc_hash::FxHashSet;

use super::controller::{Context, Controller};
use crate::{
    api_server::{Removal, WatchEvent},
    model::NodeId,
};

/// The real controller waits some 40 seconds. Here it waits only until all else is quiet.
#[derive(Clone, Default)]
pub struct PodGc {
    deleted_nodes: Vec<NodeId>,
    due: Option<Duration>,
}

impl Controller for PodGc {
    fn on_event(&mut self, event: &WatchEvent, cx: &mut Context<'_>) {
        if let WatchEvent::NodeDeleted(node) = *event {
            self.deleted_nodes.push(node);
            self.due = Some(cx.now());
        }
    }

    fn next_timer(&self) -> Option<Duration> {
        self.due
    }

    fn on_timer(&mut self, cx: &mut Context<'_>) {
        self.due = None;
        let cluster = cx.cluster;
        let mut names = FxHashSet::default();
        for node in std::mem::take(&mut self.deleted_nodes) {
            names.insert(cluster.node(node).meta.name);
            for &pod in cluster.pods_on(node) {
                cx.force_delete_pod(pod, Removal::NodeDeleted);
            }
        }
        // A DaemonSet's pod that was waiting for one of these nodes goes with it.
        for id in cluster.pending_pods() {
            let pod = cluster.pod(id);
            if pod.is_daemon()
                && let Some(homes) = pod.shape.node_rule.named_nodes()
                && let [home] = homes[..]
                && names.contains(&home)
            {
                cx.force_delete_pod(id, Removal::NodeDeleted);
            }
        }
    }
}
