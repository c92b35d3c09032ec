//! The scheduling queue: active, backing-off, unschedulable and gated pods. It knows no plugin by name.

mod entry;
mod hints;
mod pool;
mod scouts;
mod timers;

use std::{collections::BTreeSet, time::Duration};

use rustc_hash::FxHashMap;

pub use entry::{Place, QueuedPod};
pub use hints::{HintAnswer, Rejectors};

use crate::{
    framework::{Event, EventLabel, Gate, Phase, QueueTimes, Rank, Settings},
    model::{Cluster, Key, PodId},
};
use pool::Pool;
use scouts::Scouts;

#[deprecated(note = "use HintAnswer")]
pub type Answer = HintAnswer;

/// After this many attempts with no pod bound and no change from outside, the queue is going round in circles.
/// Backoff stops growing at the fifth attempt, so by then every state has been seen more than once.
const MAX_FRUITLESS_ATTEMPTS: u32 = 12;

/// What the queue consults but does not own.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub cluster: &'a Cluster,
    pub settings: &'a Settings,
}

/// Why a pod changed place.
#[derive(Clone, Copy, Debug)]
pub enum MoveReason {
    Added,
    /// `plugin` is `None` where the queue asks no plugin.
    Event {
        label: EventLabel,
        target: Key,
        plugin: Option<&'static str>,
    },
    Failed,
    BackoffOver,
    Flush,
    Activated,
}

#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub pod: PodId,
    pub cause: MoveReason,
    pub to: Place,
}

/// A rank, then the order of arrival or failure.
type Turn = (Rank, u64, PodId);

#[derive(Clone, Default)]
pub struct Queue {
    entries: FxHashMap<PodId, QueuedPod>,
    active: BTreeSet<Turn>,
    /// By the time at which the backoff is over.
    backoff: BTreeSet<(Duration, Turn)>,
    error_backoff: BTreeSet<(Duration, Turn)>,
    pool: Pool,
    scouts: Scouts,
    circling: BTreeSet<PodId>,
    /// The events since the oldest pod in flight was popped.
    recent_events: Vec<Event>,
    in_flight: usize,
    arrivals: u64,
    /// Goes up whenever a pod is bound or something changes from outside.
    era: u64,
    /// For the caller to drain.
    pub moves: Vec<Move>,
}

impl Queue {
    pub fn entry(&self, pod: PodId) -> Option<&QueuedPod> {
        self.entries.get(&pod)
    }

    pub fn note_progress(&mut self) {
        self.era += 1;
    }

    /// Pods of one `class` get the same hints, so those are asked once.
    pub fn add(&mut self, cx: Context<'_>, pod: PodId, profile: usize, class: u32) {
        self.arrivals += 1;
        self.entries.insert(
            pod,
            QueuedPod::new(profile, class, cx.cluster.elapsed(), self.arrivals),
        );
        self.enqueue(cx, pod, MoveReason::Added, false);
    }

    pub fn set_class(&mut self, pod: PodId, class: u32) {
        let Some(entry) = self.entries.get_mut(&pod) else {
            return;
        };
        self.scouts.note(pod, entry);
        let was_parked = self.pool.remove(pod, entry);
        entry.class = class;
        if was_parked {
            self.pool.insert(pod, entry);
        }
    }

    /// Forgets a pod that is bound or deleted.
    pub fn remove(&mut self, pod: PodId) {
        self.detach(pod);
        self.entries
            .remove(&pod)
            .into_iter()
            .for_each(|entry| self.scouts.note(pod, &entry));
    }

    /// The next pod to try. It is in flight until `fail` or `remove`.
    pub fn pop(&mut self, cx: Context<'_>) -> Option<PodId> {
        self.hear_scouts(cx);
        if self.active.is_empty() && self.backoff.is_empty() {
            let resumed: Vec<_> = self
                .circling
                .iter()
                .copied()
                .filter(|pod| self.entries[pod].fruitless.0 != self.era)
                .collect();
            resumed
                .into_iter()
                .for_each(|pod| self.enqueue(cx, pod, MoveReason::Failed, true));
        }
        let early = || {
            self.backoff
                .first()
                .filter(|_| cx.settings.release.has(Gate::SchedulerPopFromBackoffQ))
        };
        let &(_, _, pod) = self
            .active
            .first()
            .or_else(|| early().map(|(_, turn)| turn))?;
        self.take(pod)
    }

    /// Like `pop`, for an active pod out of its turn.
    pub fn pop_out_of_turn(&mut self, pod: PodId) -> Option<PodId> {
        self.entries
            .get(&pod)
            .filter(|entry| entry.place == Place::Active)?;
        self.take(pod)
    }

    fn take(&mut self, pod: PodId) -> Option<PodId> {
        self.detach(pod);
        let entry = self.entries.get_mut(&pod)?;
        self.scouts.note(pod, entry);
        entry.place = Place::InFlight;
        (entry.popped_at_event, entry.activated_in_flight) = (self.recent_events.len(), false);
        entry.rejectors = Rejectors::default();
        self.in_flight += 1;
        Some(pod)
    }

    /// Takes back a pod whose attempt failed. With no rejectors, the failure was an error.
    pub fn fail(&mut self, cx: Context<'_>, pod: PodId, rejectors: Rejectors) {
        let Some(entry) = self.entries.get_mut(&pod) else {
            return;
        };
        self.arrivals += 1;
        entry.record_failure(cx, rejectors, self.arrivals, self.era);
        let entry = &self.entries[&pod];
        let mut missed = self.recent_events[entry.popped_at_event..].iter();
        let wake = if rejectors.all.is_empty() {
            Some((MoveReason::Failed, true))
        } else if entry.activated_in_flight {
            Some((MoveReason::Activated, true))
        } else if cx.settings.release.has(Gate::SchedulerQueueingHints) {
            missed
                .filter_map(|event| hints::wake(cx, pod, entry, event))
                .min_by_key(|&(_, backs_off)| backs_off)
        } else {
            missed
                .find(|event| hints::concerns_any_plugin(cx, event))
                .map(|event| (hints::cause(event, None), true))
        };
        match wake {
            Some((cause, backs_off)) => self.enqueue(cx, pod, cause, backs_off),
            None => self.put(pod, Place::Unschedulable, MoveReason::Failed),
        }
    }

    /// Requeues the parked pods that this event may help. `ceiling` leaves out those of higher priority.
    pub fn offer(&mut self, cx: Context<'_>, event: &Event, ceiling: Option<i32>) {
        self.hear_scouts(cx);
        if self.in_flight > 0 {
            self.recent_events.push(event.clone());
        }
        let mut woken = Vec::new();
        for pods in self.pool.classes_listening_to(cx, event) {
            let Some(&first) = pods.first().filter(|&&pod| {
                ceiling.is_none_or(|limit| cx.cluster.pod(pod).priority() <= limit)
            }) else {
                continue;
            };
            if let Some(wake) = hints::wake(cx, first, &self.entries[&first], event) {
                woken.extend(
                    self.scouts
                        .choose(pods, &self.entries, wake)
                        .into_iter()
                        .map(|pod| (pod, wake)),
                );
            }
        }
        woken.sort_unstable_by_key(|&(pod, _)| pod);
        woken
            .into_iter()
            .for_each(|(pod, (cause, backs_off))| self.enqueue(cx, pod, cause, backs_off));
    }

    /// Offers a pending pod's own update to its own rejectors.
    pub fn offer_to_itself(&mut self, cx: Context<'_>, pod: PodId, event: &Event) {
        let Some(entry) = self.entries.get(&pod) else {
            return;
        };
        if entry.place == Place::InFlight {
            self.recent_events.push(event.clone());
        } else if let Some((cause, backs_off)) = entry
            .is_parked()
            .then(|| hints::wake(cx, pod, entry, event))
            .flatten()
        {
            self.enqueue(cx, pod, cause, backs_off);
        }
    }

    /// What each of a parked pod's rejectors makes of this event.
    pub fn answers(
        &self,
        cx: Context<'_>,
        pod: PodId,
        event: &Event,
    ) -> Vec<(&'static str, HintAnswer)> {
        self.entries
            .get(&pod)
            .map(|entry| {
                hints::answers(cx, pod, entry, event)
                    .map(|(_, name, answer)| (name, answer))
                    .collect()
            })
            .unwrap_or_default()
    }

    pub fn activate(&mut self, cx: Context<'_>, pod: PodId) {
        let Some(entry) = self.entries.get_mut(&pod) else {
            return;
        };
        match entry.place {
            Place::InFlight => entry.activated_in_flight = true,
            Place::Active | Place::Circling => {}
            _ => self.enqueue(cx, pod, MoveReason::Activated, false),
        }
    }

    /// Sends a pod towards the active queue, by way of PreEnqueue and, if it `backs_off`, what is left of its backoff.
    fn enqueue(&mut self, cx: Context<'_>, id: PodId, cause: MoveReason, backs_off: bool) {
        if let Some(entry) = self.entries.get_mut(&id) {
            (entry.timestamp, entry.backoff_over) = self.scouts.times(entry);
        }
        self.detach(id);
        let Some(entry) = self.entries.get_mut(&id) else {
            return;
        };
        let (profile, pod) = (&cx.settings.profiles[entry.profile], cx.cluster.pod(id));
        let mut gates = profile.in_phase(Phase::PreEnqueue);
        entry.gate = gates.find_map(|(index, plugin)| {
            Some((index, plugin.as_pre_enqueue()?.gate(cx.cluster, pod)?))
        });
        entry.gating = entry
            .gate
            .clone()
            .map(|(plugin, reason)| entry::Gating { plugin, reason });
        let times = QueueTimes {
            first: entry.first_seen,
            latest: entry.timestamp,
        };
        let sort = profile
            .in_phase(Phase::QueueSort)
            .find_map(|(_, plugin)| plugin.as_queue_sort());
        entry.rank = sort
            .map(|sort| sort.rank(cx.cluster, pod, times))
            .unwrap_or_default();
        let place = if let Some((plugin, _)) = entry.gate {
            entry.rejectors.all.insert(plugin);
            Place::Gated
        } else if entry.fruitless.0 == self.era && entry.fruitless.1 >= MAX_FRUITLESS_ATTEMPTS {
            Place::Circling
        } else if !backs_off || cx.cluster.elapsed() >= entry.backoff_over {
            Place::Active
        } else if entry.rejectors.all.is_empty() {
            Place::ErrorBackoff
        } else {
            Place::Backoff
        };
        self.put(id, place, cause);
    }

    fn put(&mut self, pod: PodId, to: Place, cause: MoveReason) {
        self.detach(pod);
        let Some(entry) = self.entries.get_mut(&pod) else {
            return;
        };
        entry.place = to;
        let turn = (entry.rank, entry.arrival, pod);
        match to {
            Place::Active => drop(self.active.insert(turn)),
            Place::Backoff => drop(self.backoff.insert((entry.backoff_over, turn))),
            Place::ErrorBackoff => drop(self.error_backoff.insert((entry.backoff_over, turn))),
            Place::Unschedulable | Place::Gated => self.pool.insert(pod, entry),
            Place::Circling => drop(self.circling.insert(pod)),
            Place::InFlight | Place::Nowhere => {}
        }
        self.moves.push(Move { pod, cause, to });
    }

    fn detach(&mut self, pod: PodId) {
        let Some(entry) = self.entries.get_mut(&pod) else {
            return;
        };
        let turn = (entry.rank, entry.arrival, pod);
        match entry.place {
            Place::Active => drop(self.active.remove(&turn)),
            Place::Backoff => drop(self.backoff.remove(&(entry.backoff_over, turn))),
            Place::ErrorBackoff => drop(self.error_backoff.remove(&(entry.backoff_over, turn))),
            Place::Unschedulable | Place::Gated => drop(self.pool.remove(pod, entry)),
            Place::Circling => drop(self.circling.remove(&pod)),
            Place::InFlight => {
                self.in_flight -= 1;
                if self.in_flight == 0 {
                    self.recent_events.clear();
                }
            }
            Place::Nowhere => {}
        }
        entry.place = Place::Nowhere;
    }
}
