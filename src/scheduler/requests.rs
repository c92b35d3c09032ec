//! Carries out what plugins ask for through `Effects`.

use super::{
    journal::Happening,
    state::Scheduler,
    waiting::{AssumedObject, FinishedWait, PermitAnswer},
};
use crate::{
    framework::{Effects, PluginRequest},
    model::{Object, PodId},
};

impl Scheduler {
    pub(super) fn new_effects(&self) -> Effects {
        let at_permit = self
            .waiting
            .iter()
            .filter(|(_, waiting)| waiting.is_at_permit);
        Effects::new(at_permit.map(|(&id, _)| id).collect())
    }

    /// Does what plugins asked for while they were handling the pod `id`.
    pub(super) fn carry_out(&mut self, id: PodId, effects: Effects) {
        for (plugin, request) in effects.into_requests() {
            match request {
                PluginRequest::Assume(object) => self.assume_object(id, object),
                PluginRequest::Write(object) => self.write_object(id, object),
                PluginRequest::Activate(pod) => {
                    self.with_queue(|queue, cx| queue.activate(cx, pod));
                }
                PluginRequest::Allow(pod) => {
                    self.answer_waiting_pod(pod, plugin, PermitAnswer::Allow);
                }
                PluginRequest::Reject(pod, reason) => {
                    self.answer_waiting_pod(pod, plugin, PermitAnswer::Reject(reason));
                }
                PluginRequest::Warn(caveat) => self.record(id, Happening::Caveat(caveat)),
            }
        }
    }

    fn assume_object(&mut self, id: PodId, object: Object) {
        let kind = object.kind();
        let key = object.key();
        let original = self.cluster.put_object(object);
        if let Some(waiting) = self.waiting.get_mut(&id) {
            waiting.assumed_objects.push(AssumedObject {
                kind,
                key,
                original,
            });
        }
    }

    fn write_object(&mut self, id: PodId, object: Object) {
        let mut old = self.cluster.put_object(object.clone());
        // The API server never saw what was assumed, so the event starts from the original.
        if let Some(waiting) = self.waiting.get_mut(&id)
            && let Some(assumed) = waiting.take_assumed(&object)
        {
            old = assumed.original;
        }
        self.emit_object(old, Some(object));
    }

    /// Only notes that a wait is over. Acting on it here would recurse once for each member of a
    /// gang.
    fn answer_waiting_pod(&mut self, pod: PodId, plugin: usize, answer: PermitAnswer) {
        let Some(waiting) = self.waiting.get_mut(&pod) else {
            return;
        };
        if !waiting.is_at_permit {
            return;
        }
        match answer {
            PermitAnswer::Allow => waiting
                .pending_permits
                .retain(|permit| permit.plugin != plugin),
            PermitAnswer::Reject(_) => waiting.pending_permits.clear(),
        }
        if waiting.pending_permits.is_empty() {
            waiting.is_at_permit = false;
            self.finished_waits.push_back(FinishedWait {
                pod,
                plugin,
                answer,
            });
        }
    }
}
