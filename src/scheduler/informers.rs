//! Changes to the cluster from outside the scheduler, and the events that each makes. It mirrors
//! `pkg/scheduler/eventhandlers.go`.

use std::sync::Arc;

use super::{binding::PluginRefusal, state::Scheduler, updates};
use crate::{
    framework::{Actions, Change, EventResource, Gate},
    model::{Key, Kind, Node, NodeId, Object, Pod, PodId},
};

impl Scheduler {
    pub fn put_node(&mut self, node: Node) -> NodeId {
        self.queue.start_epoch();
        let new = Arc::new(node);
        let (id, old) = self.cluster.put_node(new.clone());
        let mut actions = match &old {
            Some(old) => updates::of_node(old, &new),
            None => vec![Actions::ADD],
        };
        if !self.settings.release.has(Gate::NodeDeclaredFeatures) {
            actions.retain(|&action| action != Actions::DECLARED_FEATURE);
        }
        let change = Change::Node(old, Some(new));
        for action in actions {
            self.emit(EventResource::Node, action, change.clone());
        }
        id
    }

    pub fn remove_node(&mut self, id: NodeId) {
        self.queue.start_epoch();
        if let Some(old) = self.cluster.remove_node(id) {
            let change = Change::Node(Some(old), None);
            self.emit(EventResource::Node, Actions::DELETE, change);
        }
    }

    pub fn put_object(&mut self, object: Object) {
        self.queue.start_epoch();
        let old = self.cluster.put_object(object.clone());
        self.review_classes();
        self.emit_object(old, Some(object));
    }

    pub fn remove_object(&mut self, kind: Kind, key: Key) {
        self.queue.start_epoch();
        let old = self.cluster.remove_object(kind, key);
        self.emit_object(old, None);
    }

    /// The caller sees to it that no pod has this name yet.
    /// The queue hears of it with `announce_pod`.
    pub fn store_pod(&mut self, pod: Pod) -> PodId {
        let id = self.cluster.add_pod(Arc::new(pod));
        self.review_classes();
        id
    }

    /// Changes a pod that has not been announced yet.
    pub fn amend_stored_pod(&mut self, id: PodId, pod: Pod) {
        self.cluster.update_pod(id, Arc::new(pod));
    }

    pub fn announce_pod(&mut self, id: PodId) {
        self.queue.start_epoch();
        let pod = self.cluster.shared_pod(id);
        if pod.node_name.is_some() {
            self.emit_pod_add(EventResource::Pod, pod);
        } else {
            self.add_to_queue(id);
            self.emit_pod_add(EventResource::PendingPod, pod);
        }
    }

    pub fn update_pod(&mut self, id: PodId, pod: Pod) {
        self.queue.start_epoch();
        self.replace_pod(id, pod);
    }

    pub fn remove_pod(&mut self, id: PodId) {
        self.queue.start_epoch();
        if self.is_waiting(id) {
            self.fail_binding(id, PluginRefusal::error("removed"));
        }
        self.queue.remove(id);
        let old = self.cluster.remove_pod(id);
        if old.node_name.is_some() {
            self.emit_pod_delete(EventResource::Pod, old);
        } else {
            self.emit_lost_nomination(&old);
            self.emit_pod_delete(EventResource::PendingPod, old);
        }
    }
}
