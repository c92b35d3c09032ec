//! The queue itself, and the moves between its parts. The parent module tells how they fit.

use std::{collections::BTreeSet, time::Duration};

use rustc_hash::FxHashMap;

use super::{
    context::QueueContext,
    entry::{Place, QueuedPod, Rejectors},
    hints::{self, HintAnswer},
    moves::{Move, MoveReason, QueueingStrategy, Requeue},
    pool::{Pool, WakingLabels},
    representatives::Representatives,
};
use crate::{
    framework::{Event, Gate, Rank},
    model::PodId,
};

/// A pod's position in the active queue. The lowest is popped first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ActiveKey {
    rank: Rank,
    sequence: u64,
    pub pod: PodId,
}

impl ActiveKey {
    fn of(pod: PodId, entry: &QueuedPod) -> Self {
        Self {
            rank: entry.rank,
            sequence: entry.sequence,
            pod,
        }
    }
}

/// A pod's position in a backoff queue: by the end of its backoff, and then as if it were active.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct BackoffKey {
    pub over: Duration,
    pub active: ActiveKey,
}

impl BackoffKey {
    fn of(pod: PodId, entry: &QueuedPod) -> Self {
        Self {
            over: entry.times.backoff_over,
            active: ActiveKey::of(pod, entry),
        }
    }
}

#[derive(Clone, Default)]
pub struct Queue {
    pub(super) entries: FxHashMap<PodId, QueuedPod>,
    active: BTreeSet<ActiveKey>,
    pub(super) backoff: BTreeSet<BackoffKey>,
    pub(super) error_backoff: BTreeSet<BackoffKey>,
    pub(super) pool: Pool,
    waking_labels: WakingLabels,
    pub(super) representatives: Representatives,
    circling: BTreeSet<PodId>,
    /// The events since the oldest pod in flight was popped.
    in_flight_events: Vec<Event>,
    in_flight_pods: usize,
    /// Counts arrivals and failures, to order pods of equal rank.
    sequence: u64,
    /// Goes up whenever a pod is bound or something changes from outside.
    pub(super) epoch: u64,
    /// Whether the release's flush covers gated pods.
    pub(super) flushes_gated_pods: bool,
    /// For the caller to drain.
    pub moves: Vec<Move>,
}

impl Queue {
    pub fn entry(&self, pod: PodId) -> Option<&QueuedPod> {
        self.entries.get(&pod)
    }

    /// Notes that a pod was bound or the cluster was changed, so that a retry may now end
    /// otherwise.
    pub fn start_epoch(&mut self) {
        self.epoch += 1;
    }

    /// Makes room for so many more pods.
    pub fn reserve(&mut self, pods: usize) {
        self.entries.reserve(pods);
    }

    /// Pods of one `class` get the same hints, so those are asked once.
    pub fn add(&mut self, cx: QueueContext<'_>, pod: PodId, profile: usize, class: u32) {
        self.flushes_gated_pods = cx.settings.release.behaviour.flushes_gated_pods;
        self.sequence += 1;
        let priority = cx.cluster.pod(pod).priority();
        let entry = QueuedPod::new(
            profile,
            class,
            priority,
            cx.cluster.elapsed(),
            self.sequence,
        );
        self.entries.insert(pod, entry);
        self.enqueue(cx, pod, Requeue::immediately(MoveReason::Added));
    }

    pub fn set_class(&mut self, pod: PodId, class: u32) {
        let Some(entry) = self.entries.get_mut(&pod) else {
            return;
        };
        self.representatives.mark_finished(pod, entry);
        let was_parked = self.pool.remove(pod, entry);
        entry.class = class;
        if was_parked {
            self.pool.insert(pod, entry);
        }
    }

    /// Forgets a pod that is bound or deleted.
    pub fn remove(&mut self, pod: PodId) {
        self.detach(pod);
        if let Some(entry) = self.entries.remove(&pod) {
            self.representatives.mark_finished(pod, &entry);
        }
        // A fork copies the whole table, however little of it is in use.
        if self.entries.capacity() > 16 * self.entries.len().max(16) {
            self.entries.shrink_to(16);
        }
    }

    /// The next pod to try. It is in flight until `fail` or `remove`.
    pub fn pop(&mut self, cx: QueueContext<'_>) -> Option<PodId> {
        self.follow_representatives(cx);
        if self.active.is_empty() && self.backoff.is_empty() {
            self.resume_circling_pods(cx);
        }
        let pod = match self.active.first() {
            Some(next) => next.pod,
            None if cx.settings.release.has(Gate::SchedulerPopFromBackoffQ) => {
                self.backoff.first()?.active.pod
            }
            None => return None,
        };
        self.start_flight(pod);
        Some(pod)
    }

    /// Like `pop`, for an active pod out of its turn.
    pub fn pop_out_of_turn(&mut self, pod: PodId) -> Option<PodId> {
        if self.entry(pod)?.place != Place::Active {
            return None;
        }
        self.start_flight(pod);
        Some(pod)
    }

    fn start_flight(&mut self, pod: PodId) {
        self.detach(pod);
        let Some(entry) = self.entries.get_mut(&pod) else {
            return;
        };
        self.representatives.mark_finished(pod, entry);
        entry.place = Place::InFlight;
        entry.first_missed_event = self.in_flight_events.len();
        entry.activated_in_flight = false;
        entry.rejectors = Rejectors::default();
        self.in_flight_pods += 1;
    }

    /// Requeues the circling pods that have not yet been tried in this epoch.
    fn resume_circling_pods(&mut self, cx: QueueContext<'_>) {
        let mut resumed = Vec::new();
        for &pod in &self.circling {
            if self.entries[&pod].failed_in_epoch != self.epoch {
                resumed.push(pod);
            }
        }
        for pod in resumed {
            self.enqueue(cx, pod, Requeue::after_backoff(MoveReason::Failed));
        }
    }

    /// Requeues the rest of each class whose representative did anything but fail as before.
    fn follow_representatives(&mut self, cx: QueueContext<'_>) {
        for class in self.representatives.take_finished() {
            let Some(representative) = self.representatives.retire(class, &self.entries) else {
                continue;
            };
            for pod in self.pool.rejected_by(class, representative.rejectors) {
                self.enqueue(cx, pod, representative.requeue);
            }
        }
    }

    /// Takes back a pod whose attempt failed. With no rejectors, the failure was an error.
    pub fn fail(&mut self, cx: QueueContext<'_>, pod: PodId, rejectors: Rejectors) {
        let Some(entry) = self.entries.get_mut(&pod) else {
            return;
        };
        self.sequence += 1;
        entry.record_failure(cx, rejectors, self.sequence, self.epoch);
        match self.requeue_after_failure(cx, pod) {
            Some(requeue) => self.enqueue(cx, pod, requeue),
            None => self.move_to(pod, Place::Unschedulable, MoveReason::Failed),
        }
    }

    /// A failed pod is parked, unless it met an error or something happened while it was in flight.
    fn requeue_after_failure(&self, cx: QueueContext<'_>, pod: PodId) -> Option<Requeue> {
        let entry = &self.entries[&pod];
        if entry.rejectors.all.is_empty() {
            return Some(Requeue::after_backoff(MoveReason::Failed));
        }
        if entry.activated_in_flight {
            return Some(Requeue::after_backoff(MoveReason::Activated));
        }
        let mut missed = self.in_flight_events[entry.first_missed_event..].iter();
        if cx.has_queueing_hints() {
            missed
                .filter_map(|event| hints::requeue_for(cx, pod, entry, event))
                .min_by_key(|requeue| requeue.strategy)
        } else {
            let event = missed.find(|event| hints::is_watched_by_any_plugin(cx, event))?;
            Some(Requeue::after_backoff(MoveReason::of_event(event, None)))
        }
    }

    /// Requeues the parked pods that this event may help, leaving out those above `max_priority`.
    pub fn offer(&mut self, cx: QueueContext<'_>, event: &Event, max_priority: Option<i32>) {
        self.follow_representatives(cx);
        if self.in_flight_pods > 0 {
            self.in_flight_events.push(event.clone());
        }
        let mut requeued = Vec::new();
        for class in
            self.pool
                .classes_listening_to(cx, event, max_priority, &mut self.waking_labels)
        {
            let Some(&first) = class.first() else {
                continue;
            };
            if let Some(requeue) = hints::requeue_for(cx, first, &self.entries[&first], event) {
                for &pod in self.representatives.choose(class, &self.entries, requeue) {
                    requeued.push((pod, requeue));
                }
            }
        }
        requeued.sort_unstable_by_key(|&(pod, _)| pod);
        for (pod, requeue) in requeued {
            self.enqueue(cx, pod, requeue);
        }
    }

    /// Offers a pending pod's own update to its own rejectors.
    pub fn offer_to_itself(&mut self, cx: QueueContext<'_>, pod: PodId, event: &Event) {
        let Some(entry) = self.entries.get(&pod) else {
            return;
        };
        if entry.place == Place::InFlight {
            self.in_flight_events.push(event.clone());
        } else if entry.is_parked()
            && let Some(requeue) = hints::requeue_for(cx, pod, entry, event)
        {
            self.enqueue(cx, pod, requeue);
        }
    }

    /// What each of a parked pod's rejectors, by name, makes of this event.
    pub fn hint_answers(
        &self,
        cx: QueueContext<'_>,
        pod: PodId,
        event: &Event,
    ) -> Vec<(&'static str, HintAnswer)> {
        let Some(entry) = self.entries.get(&pod) else {
            return Vec::new();
        };
        let plugins = &cx.settings.profiles[entry.profile].plugins;
        hints::answers(cx, pod, entry, event)
            .map(|(plugin, answer)| (plugins[plugin].name(), answer))
            .collect()
    }

    /// Makes a pod active at a plugin's request, whatever its hints and backoff.
    pub fn activate(&mut self, cx: QueueContext<'_>, pod: PodId) {
        let Some(entry) = self.entries.get_mut(&pod) else {
            return;
        };
        match entry.place {
            Place::InFlight => entry.activated_in_flight = true,
            Place::Active | Place::Circling => {}
            _ => self.enqueue(cx, pod, Requeue::immediately(MoveReason::Activated)),
        }
    }

    /// Sends a pod towards the active queue. PreEnqueue or its backoff may stop it on the way.
    pub(super) fn enqueue(&mut self, cx: QueueContext<'_>, pod: PodId, requeue: Requeue) {
        // The times that it shares with its class depend on its place, so they are taken first.
        if let Some(entry) = self.entries.get_mut(&pod) {
            entry.times = self.representatives.retry_times(entry);
        }
        self.detach(pod);
        let Some(entry) = self.entries.get_mut(&pod) else {
            return;
        };
        entry.run_pre_enqueue(cx, pod);
        entry.run_queue_sort(cx, pod);
        let is_backing_off = requeue.strategy == QueueingStrategy::AfterBackoff
            && cx.cluster.elapsed() < entry.times.backoff_over;
        let place = if entry.gating.is_some() {
            Place::Gated
        } else if entry.is_circling(self.epoch) {
            Place::Circling
        } else if !is_backing_off {
            Place::Active
        } else if entry.rejectors.all.is_empty() {
            Place::ErrorBackoff
        } else {
            Place::Backoff
        };
        self.move_to(pod, place, requeue.reason);
    }

    pub(super) fn move_to(&mut self, pod: PodId, to: Place, reason: MoveReason) {
        self.detach(pod);
        let Some(entry) = self.entries.get_mut(&pod) else {
            return;
        };
        entry.place = to;
        match to {
            Place::Active => {
                self.active.insert(ActiveKey::of(pod, entry));
            }
            Place::Backoff => {
                self.backoff.insert(BackoffKey::of(pod, entry));
            }
            Place::ErrorBackoff => {
                self.error_backoff.insert(BackoffKey::of(pod, entry));
            }
            Place::Unschedulable | Place::Gated => self.pool.insert(pod, entry),
            Place::Circling => {
                self.circling.insert(pod);
            }
            Place::InFlight | Place::Nowhere => {}
        }
        self.moves.push(Move { pod, reason, to });
    }

    /// Takes a pod out of its place. This comes before any change to what it is filed under there.
    fn detach(&mut self, pod: PodId) {
        let Some(entry) = self.entries.get_mut(&pod) else {
            return;
        };
        match entry.place {
            Place::Active => {
                self.active.remove(&ActiveKey::of(pod, entry));
            }
            Place::Backoff => {
                self.backoff.remove(&BackoffKey::of(pod, entry));
            }
            Place::ErrorBackoff => {
                self.error_backoff.remove(&BackoffKey::of(pod, entry));
            }
            Place::Unschedulable | Place::Gated => {
                self.pool.remove(pod, entry);
            }
            Place::Circling => {
                self.circling.remove(&pod);
            }
            Place::InFlight => {
                self.in_flight_pods -= 1;
                if self.in_flight_pods == 0 {
                    self.in_flight_events.clear();
                }
            }
            Place::Nowhere => {}
        }
        entry.place = Place::Nowhere;
    }
}
