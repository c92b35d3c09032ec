//! How the pods of a group leave the queue and come back.

use super::{
    context::QueueContext,
    entry::{Place, Rejectors},
    moves::MoveReason,
    scheduling_queue::Queue,
};
use crate::model::PodId;

impl Queue {
    /// Pops a pod from wherever it is, because another of its group was popped.
    pub fn pop_with_group(&mut self, pod: PodId) {
        let place = self.entry(pod).map(|entry| entry.place);
        if !matches!(place, Some(Place::Active | Place::InFlight)) {
            self.move_to(pod, Place::Active, MoveReason::Activated);
        }
        self.pop_out_of_turn(pod);
    }

    /// Takes back a pod that failed in its group's cycle. The real queue asks no hint and retries
    /// it without end, so here it rests until anything changes.
    pub fn fail_with_group(&mut self, cx: QueueContext<'_>, pod: PodId, rejectors: Rejectors) {
        self.move_to(pod, Place::Circling, MoveReason::Failed);
        if let Some(entry) = self.entries.get_mut(&pod) {
            entry.record_failure(cx, rejectors, entry.sequence, self.epoch);
        }
    }
}
