//! Creating, updating and deleting nodes. Upstream: `pkg/registry/core/node/strategy.go`.

use super::{ApiServer, Refusal, WatchEvent, defaults, validation};
use crate::model::{Node, NodeId, Taint, taint};

impl ApiServer {
    /// A node starts with the not-ready taint, which the TaintNodesByCondition plugin adds.
    pub fn create_node(&mut self, mut node: Node) -> Result<NodeId, Refusal> {
        if self.cluster().node_named(node.name()).is_some() {
            return Err(Refusal::AlreadyExists);
        }
        validation::name(node.meta.key())?;
        validation::labels(node.labels())?;
        defaults::complete_node(&mut node);
        node.set_taint(Taint::no_schedule(taint::NOT_READY));
        let id = self.scheduler.put_node(node);
        self.emit(WatchEvent::NodeAdded(id));
        Ok(id)
    }

    pub fn update_node(&mut self, mut node: Node) -> Result<(), Refusal> {
        let id = self.cluster().node_named(node.name());
        let id = id.ok_or(Refusal::NotFound)?;
        let old = self.cluster().shared_node(id);
        node.is_silent = old.is_silent && node.condition("Ready") != Some("Unknown");
        if *old == node {
            return Ok(());
        }
        validation::changed_labels(old.labels(), node.labels())?;
        self.scheduler.put_node(node);
        self.emit(WatchEvent::NodeUpdated { node: id, old });
        Ok(())
    }

    /// The node's kubelet stops answering. Nothing that a client can see changes yet.
    pub fn silence_node(&mut self, id: NodeId) {
        let old = self.cluster().shared_node(id);
        if old.is_dead() {
            return;
        }
        self.scheduler.put_node(Node {
            is_silent: true,
            ..Node::clone(&old)
        });
        self.emit(WatchEvent::NodeUpdated { node: id, old });
    }

    pub fn delete_node(&mut self, id: NodeId) {
        if self.cluster().has_node(id) {
            self.scheduler.remove_node(id);
            self.emit(WatchEvent::NodeDeleted(id));
        }
    }
}
