//! Keeps the taints that follow a node's state.
//!
//! Upstream: `pkg/controller/nodelifecycle/node_lifecycle_controller.go`.

use std::time::Duration;

use super::{
    controller::{Context, Controller, Write},
    timers::Timers,
};
use crate::{
    api_server::WatchEvent,
    model::{Node, NodeId, Taint, taint},
};

#[derive(Clone, Default)]
pub struct NodeLifecycle {
    /// Nodes that were cordoned or uncordoned. The scheduler sees that before the taint follows.
    timers: Timers<NodeId>,
}

impl Controller for NodeLifecycle {
    fn on_event(&mut self, event: &WatchEvent, cx: &mut Context<'_>) {
        if let WatchEvent::NodeUpdated { node, old } = event
            && old.spec.unschedulable != cx.cluster.node(*node).spec.unschedulable
        {
            self.timers.set(cx.now(), *node);
        }
    }

    fn next_timer(&self) -> Option<Duration> {
        self.timers.next()
    }

    fn on_timer(&mut self, cx: &mut Context<'_>) {
        if let Some(id) = self.timers.pop()
            && cx.cluster.has_node(id)
        {
            let mut node = cx.cluster.node(id).clone();
            mirror_cordon(&mut node);
            cx.writes.push(Write::UpdateNode(node.into()));
        }
    }
}

/// A new node as it is once its kubelet has reported that it is ready.
pub fn once_ready(node: &Node) -> Node {
    let mut node = node.clone();
    mirror_cordon(&mut node);
    node.remove_taint(Taint::no_schedule(taint::NOT_READY));
    node
}

fn mirror_cordon(node: &mut Node) {
    let taint = Taint::no_schedule(taint::UNSCHEDULABLE);
    if node.spec.unschedulable {
        node.set_taint(taint);
    } else {
        node.remove_taint(taint);
    }
}
