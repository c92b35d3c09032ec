//! Changes to the cluster, and the events that the queue hears for each.

use std::sync::Arc;

use super::{Happening, Scheduler, updates};
use crate::{
    framework::{Actions, Change, Event, EventResource, Refusal},
    model::{Key, Kind, Node, NodeId, Object, Pod, PodId},
};

impl Scheduler {
    pub(super) fn emit(
        &mut self,
        subject: EventResource,
        action: Actions,
        change: Change,
        ceiling: Option<i32>,
    ) {
        let event = Event {
            subject,
            action,
            change,
        };
        self.with_queue(|queue, cx| queue.offer(cx, &event, ceiling));
        self.overheard
            .iter_mut()
            .for_each(|events| events.push(event.clone()));
    }

    pub(super) fn emit_object(&mut self, old: Option<Object>, new: Option<Object>) {
        let (kind, action) = match (&old, &new) {
            (None, None) => return,
            (None, Some(object)) => (object.kind(), Actions::ADD),
            (Some(object), None) => (object.kind(), Actions::DELETE),
            (Some(_), Some(object)) => (object.kind(), Actions::OTHER_UPDATE),
        };
        self.emit(
            EventResource::Object(kind),
            action,
            Change::Object(old.map(Arc::new), new.map(Arc::new)),
            None,
        );
    }

    /// The room promised to a pod is free again, for pods that had to respect the promise.
    pub(super) fn emit_lost_nomination(&mut self, pod: &Arc<Pod>) {
        if pod.status.nominated_node_name.is_some() {
            self.emit(
                EventResource::Pod,
                Actions::DELETE,
                Change::Pod(Some(pod.clone()), None),
                Some(pod.priority()),
            );
        }
    }

    pub fn put_node(&mut self, node: Node) -> NodeId {
        self.queue.note_progress();
        let new = Arc::new(node);
        let (id, old) = self.cluster.put_node(new.clone());
        for action in old
            .as_ref()
            .map_or(vec![Actions::ADD], |old| updates::of_node(old, &new))
        {
            self.emit(
                EventResource::Node,
                action,
                Change::Node(old.clone(), Some(new.clone())),
                None,
            );
        }
        id
    }

    pub fn remove_node(&mut self, id: NodeId) {
        self.queue.note_progress();
        if let Some(old) = self.cluster.remove_node(id) {
            self.emit(
                EventResource::Node,
                Actions::DELETE,
                Change::Node(Some(old), None),
                None,
            );
        }
    }

    pub fn put_object(&mut self, object: Object) {
        self.queue.note_progress();
        let old = self.cluster.put_object(object.clone());
        self.review_classes();
        self.emit_object(old, Some(object));
    }

    pub fn remove_object(&mut self, kind: Kind, key: Key) {
        self.queue.note_progress();
        let old = self.cluster.remove_object(kind, key);
        self.emit_object(old, None);
    }

    /// The caller sees to it that no pod has this name yet.
    pub fn add_pod(&mut self, pod: Pod) -> PodId {
        self.queue.note_progress();
        let pod = Arc::new(pod);
        let id = self.cluster.add_pod(pod.clone());
        self.review_classes();
        let subject = if pod.node_name.is_some() {
            EventResource::Pod
        } else {
            EventResource::PendingPod
        };
        if subject == EventResource::PendingPod {
            self.admit_to_queue(id);
        }
        self.emit(subject, Actions::ADD, Change::Pod(None, Some(pod)), None);
        id
    }

    pub fn update_pod(&mut self, id: PodId, pod: Pod) {
        self.queue.note_progress();
        self.replace_pod(id, pod);
    }

    fn replace_pod(&mut self, id: PodId, pod: Pod) {
        let new = Arc::new(pod);
        let old = self.cluster.update_pod(id, new.clone());
        if self.is_waiting(id) {
            return;
        }
        let change = || Change::Pod(Some(old.clone()), Some(new.clone()));
        let actions = updates::of_pod(&old, &new);
        if new.node_name.is_some() {
            return actions
                .into_iter()
                .for_each(|action| self.emit(EventResource::Pod, action, change(), None));
        }
        if let Some(profile) = self.queue.entry(id).map(|entry| entry.profile) {
            let class = self.class_of(&new, profile);
            self.queue.set_class(id, class);
            self.cluster
                .set_nomination(id, new.status.nominated_node_name);
        }
        for action in actions {
            let event = Event {
                subject: EventResource::Pod,
                action,
                change: change(),
            };
            self.with_queue(|queue, cx| queue.offer_to_itself(cx, id, &event));
            self.overheard
                .iter_mut()
                .for_each(|events| events.push(event.clone()));
            self.emit(EventResource::PendingPod, action, change(), None);
        }
        if old.status.nominated_node_name != new.status.nominated_node_name {
            self.emit_lost_nomination(&old);
        }
    }

    pub fn remove_pod(&mut self, id: PodId) {
        self.queue.note_progress();
        if self.is_waiting(id) {
            self.abort(id, 0, Refusal::Error("removed".into()), true);
        }
        self.queue.remove(id);
        let old = self.cluster.remove_pod(id);
        if old.node_name.is_some() {
            return self.emit(
                EventResource::Pod,
                Actions::DELETE,
                Change::Pod(Some(old), None),
                None,
            );
        }
        self.emit_lost_nomination(&old);
        self.emit(
            EventResource::PendingPod,
            Actions::DELETE,
            Change::Pod(Some(old), None),
            None,
        );
    }

    pub(super) fn nominate(&mut self, id: PodId, node: Option<NodeId>) {
        let name = node.map(|node| self.cluster.node(node).meta.name);
        if self.cluster.pod(id).status.nominated_node_name != name {
            let mut pod = self.cluster.pod(id).clone();
            pod.status.nominated_node_name = name;
            self.replace_pod(id, pod);
        }
    }

    /// Starts the victims' termination and promises their node to the pod.
    pub(super) fn preempt(&mut self, id: PodId, plugin: usize, node: NodeId, victims: &[PodId]) {
        self.nominate(id, Some(node));
        let living: Vec<_> = victims
            .iter()
            .copied()
            .filter(|&victim| !self.cluster.pod(victim).is_terminating())
            .collect();
        if !living.is_empty() {
            let nominated = self
                .cluster
                .nominations()
                .get(&node)
                .into_iter()
                .flatten()
                .copied();
            let outranked: Vec<_> = nominated
                .filter(|&other| {
                    self.cluster.pod(other).priority() < self.cluster.pod(id).priority()
                })
                .collect();
            outranked
                .into_iter()
                .for_each(|other| self.nominate(other, None));
        }
        for victim in living {
            if self.is_waiting(victim) {
                self.abort(
                    victim,
                    plugin,
                    Refusal::Unschedulable("preempted".into()),
                    true,
                );
            } else if self.cluster.node_of(victim).is_some() {
                let mut pod = self.cluster.pod(victim).clone();
                pod.meta.deletion_timestamp = Some(self.cluster.now());
                pod.mark_preempted();
                self.record(victim, Happening::Preempted { by: id });
                self.update_pod(victim, pod);
            }
        }
    }
}
