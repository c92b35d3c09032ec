//! The scheduler: it owns the cluster and the queue, hears of changes, and runs cycles.

mod binding;
mod classes;
mod cycle;
mod informers;
mod journal;
mod preparation;
mod ranking;
mod search;
#[cfg(test)]
mod tests;
mod updates;

use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
    time::Duration,
};

use itertools::Itertools;
use rustc_hash::FxHashMap;

pub use cycle::{Decision, Failure};
pub use journal::{Happening, Record, Ties};
pub use preparation::Rejection;
pub use ranking::Ranking;

use crate::{
    framework::{Effects, Event, Profile, Settings},
    model::{Cluster, ForkMap, PodId},
    queue::{Context, HintAnswer, Queue, QueuedPod, Rejectors},
};
use binding::WaitingPod;
use classes::ClassKey;
use cycle::Cycle;

/// A clone is a cheap fork.
#[derive(Clone)]
pub struct Scheduler {
    cluster: Cluster,
    settings: Settings,
    queue: Queue,
    /// Where in the node list the next search starts.
    rotation: usize,
    waiting: BTreeMap<PodId, WaitingPod>,
    /// Waiting pods that a plugin has allowed, or rejected with this reason.
    answered: VecDeque<(PodId, usize, Option<String>)>,
    classes: ForkMap<ClassKey, u32>,
    class_count: u32,
    tells_jobs_apart: bool,
    /// A version of the cluster, and how each class failed in it.
    failures: (u64, FxHashMap<u32, Arc<Failure>>),
    journal: Vec<Record>,
    /// When set, every event is also kept here for the caller to drain.
    pub overheard: Option<Vec<Event>>,
}

impl Scheduler {
    /// Queues the cluster's pending pods, oldest first. Nothing is tried yet.
    pub fn new(cluster: Cluster, settings: Settings) -> Self {
        let age = |&id: &PodId| {
            cluster
                .pod(id)
                .meta
                .creation_timestamp
                .unwrap_or(jiff::Timestamp::MAX)
        };
        let pending = cluster.pending_pods().sorted_by_key(age).collect_vec();
        let mut scheduler = Self::with_empty_queue(cluster, settings);
        scheduler.review_classes();
        pending
            .into_iter()
            .for_each(|id| scheduler.admit_to_queue(id));
        scheduler
    }

    /// Leaves the cluster's pending pods alone, and schedules only those that are added later.
    pub fn with_empty_queue(cluster: Cluster, settings: Settings) -> Self {
        Self {
            cluster,
            settings,
            queue: Queue::default(),
            rotation: 0,
            waiting: BTreeMap::new(),
            answered: VecDeque::new(),
            classes: ForkMap::default(),
            class_count: 0,
            tells_jobs_apart: false,
            failures: Default::default(),
            journal: Vec::new(),
            overheard: None,
        }
    }

    /// The cluster as it now stands, with its clock set back to zero.
    pub fn into_cluster(mut self) -> Cluster {
        self.cluster.restart_clock();
        self.cluster
    }

    pub fn cluster(&self) -> &Cluster {
        &self.cluster
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// `None` for a pod that is bound, deleted or another scheduler's.
    pub fn queue_entry(&self, pod: PodId) -> Option<&QueuedPod> {
        self.queue.entry(pod)
    }

    pub fn profile_of(&self, pod: PodId) -> Option<&Profile> {
        self.queue
            .entry(pod)
            .map(|entry| &self.settings.profiles[entry.profile])
    }

    /// Whether the pod holds a node but is not yet bound to it.
    pub fn is_waiting(&self, pod: PodId) -> bool {
        self.waiting.contains_key(&pod)
    }

    /// What each of a parked pod's rejectors makes of this event.
    pub fn hint_answers(&self, pod: PodId, event: &Event) -> Vec<(&'static str, HintAnswer)> {
        self.queue.answers(
            Context {
                cluster: &self.cluster,
                settings: &self.settings,
            },
            pod,
            event,
        )
    }

    /// What has happened since the last call.
    pub fn take_journal(&mut self) -> Vec<Record> {
        std::mem::take(&mut self.journal)
    }

    /// Runs one cycle for a queued pod on all nodes, and changes nothing.
    pub fn dry_run(&self, id: PodId, effects: &mut Effects) -> Option<Decision> {
        let cycle = Cycle {
            cluster: &self.cluster,
            profile: self.profile_of(id)?,
            pod: self.cluster.pod(id),
            is_exhaustive: true,
        };
        Some(cycle.decide(&mut 0, effects))
    }

    /// Every filter's every objection to each node, in the order of `Cluster::nodes`.
    pub fn rejections(&self, id: PodId) -> Vec<Vec<Rejection>> {
        let Some(profile) = self.profile_of(id) else {
            return Vec::new();
        };
        preparation::every_rejection(&self.cluster, profile, self.cluster.pod(id))
    }

    /// Runs cycles until no pod is ready for one.
    pub fn settle(&mut self) {
        loop {
            self.release_waiters();
            let Some(id) = self.with_queue(|queue, cx| queue.pop(cx)) else {
                return;
            };
            self.attempt(id);
        }
    }

    /// Runs this pod's cycle ahead of the rest of the queue.
    pub fn attempt_first(&mut self, id: PodId) {
        if self.queue.pop_out_of_turn(id).is_some() {
            self.attempt(id);
        }
    }

    /// When the scheduler next acts of its own accord.
    pub fn next_deadline(&self) -> Option<Duration> {
        self.waiting
            .values()
            .filter_map(WaitingPod::deadline)
            .chain(self.queue.next_deadline(self.cluster.elapsed()))
            .min()
    }

    /// Moves the clock on, and ends the backoffs and Permit waits that are then over.
    pub fn advance_to(&mut self, now: Duration) {
        self.cluster.advance_to(now);
        self.with_queue(|queue, _| queue.end_backoffs(now));
        self.expire_waits();
    }

    /// Runs the periodic flush if it is due, and says whether it requeued any pod.
    pub fn flush(&mut self) -> bool {
        self.with_queue(|queue, cx| queue.flush(cx))
    }

    fn with_queue<T>(&mut self, act: impl FnOnce(&mut Queue, Context<'_>) -> T) -> T {
        let result = act(
            &mut self.queue,
            Context {
                cluster: &self.cluster,
                settings: &self.settings,
            },
        );
        let at = self.cluster.elapsed();
        self.journal
            .extend(self.queue.moves.drain(..).map(|m| Record {
                at,
                pod: m.pod,
                what: Happening::Moved(m.cause, m.to),
            }));
        result
    }

    fn record(&mut self, pod: PodId, what: Happening) {
        self.journal.push(Record {
            at: self.cluster.elapsed(),
            pod,
            what,
        });
    }

    fn admit_to_queue(&mut self, id: PodId) {
        let pod = self.cluster.shared_pod(id);
        let Some(profile) = self
            .settings
            .profile_of(&pod)
            .filter(|_| !pod.is_terminating())
        else {
            return;
        };
        let class = self.class_of(&pod, profile);
        self.cluster
            .set_nomination(id, pod.status.nominated_node_name);
        self.with_queue(|queue, cx| queue.add(cx, id, profile, class));
    }

    fn attempt(&mut self, id: PodId) {
        let Some(&QueuedPod { profile, class, .. }) = self.queue.entry(id) else {
            return;
        };
        if self.failures.0 != self.cluster.version() {
            self.failures = (self.cluster.version(), FxHashMap::default());
        }
        if let Some(failure) = self.failures.1.get(&class).cloned() {
            self.rotation = (self.rotation + failure.nodes_visited)
                .checked_rem(self.cluster.nodes().len())
                .unwrap_or(0);
            return self.fail(id, &failure);
        }
        self.cluster.begin_cycle();
        let mut effects = self.effects();
        let cycle = Cycle {
            cluster: &self.cluster,
            profile: &self.settings.profiles[profile],
            pod: self.cluster.pod(id),
            is_exhaustive: false,
        };
        let decision = cycle.decide(&mut self.rotation, &mut effects);
        let is_repeatable = effects.is_empty();
        self.carry_out(id, effects);
        match decision {
            Decision::Fits(ranking) => self.start_binding(id, profile, &ranking),
            Decision::Fails(failure) => {
                let failure = Arc::new(failure);
                if is_repeatable && failure.preemption.is_none() {
                    self.failures.1.insert(class, failure.clone());
                }
                self.fail(id, &failure);
            }
        }
    }

    fn fail(&mut self, id: PodId, failure: &Arc<Failure>) {
        self.record(id, Happening::Failed(failure.clone()));
        let rejectors = Rejectors {
            all: failure.rejectors,
            pending: failure.pending,
        };
        self.with_queue(|queue, cx| queue.fail(cx, id, rejectors));
        let always_clears = self
            .settings
            .release
            .behaviour
            .clears_nomination_without_post_filter;
        if let Some((node, victims)) = &failure.preemption {
            self.preempt(id, failure.preempted_by, *node, victims);
        } else if failure.clears_nomination || (always_clears && !failure.ran_post_filter) {
            self.nominate(id, None);
        }
    }
}
