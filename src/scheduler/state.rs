//! What the scheduler holds, and what others may read of it.

use std::{
    collections::{BTreeMap, VecDeque},
    time::Duration,
};

use itertools::Itertools;

use super::{
    classes::{Classes, FailureCache},
    journal::{Happening, Record},
    pod_group_dry_runs::GroupDryRuns,
    setbacks::Setbacks,
    sleepers::Sleepers,
    waiting::{FinishedWait, WaitingPod},
};
use crate::{
    framework::{Event, Profile, Settings},
    model::{Cluster, ForkMap, PodId, Recurrence},
    queue::{HintAnswer, Queue, QueueContext, QueuedPod},
};

/// A clone is a cheap fork.
#[derive(Clone)]
pub struct Scheduler {
    pub(super) cluster: Cluster,
    pub(super) settings: Settings,
    pub(super) queue: Queue,
    /// Where in the node list the next search starts.
    pub(super) next_start_node_index: usize,
    pub(super) waiting: BTreeMap<PodId, WaitingPod>,
    pub(super) finished_waits: VecDeque<FinishedWait>,
    classes: Classes,
    pub(super) failures: FailureCache,
    pub(super) setbacks: Setbacks,
    pub(super) sleepers: Sleepers,
    pub(super) group_dry_runs: GroupDryRuns,
    /// How often each pod has preempted.
    pub(super) preemptions: ForkMap<PodId, Recurrence>,
    journal: Vec<Record>,
    /// When set, every event is also kept here for the caller to drain.
    pub overheard: Option<Vec<Event>>,
}

impl Scheduler {
    /// Queues the cluster's pending pods, oldest first. Nothing is tried yet.
    pub fn new(cluster: Cluster, settings: Settings) -> Self {
        let created_at = |&id: &PodId| {
            let timestamp = cluster.pod(id).meta.creation_timestamp;
            timestamp.unwrap_or(jiff::Timestamp::MAX)
        };
        let pending = cluster
            .pending_pods()
            .sorted_by_key(created_at)
            .collect_vec();
        let mut scheduler = Self::with_empty_queue(cluster, settings);
        scheduler.review_classes();
        scheduler.queue.reserve(pending.len());
        for id in pending {
            scheduler.add_to_queue(id);
        }
        scheduler
    }

    /// Leaves the cluster's pending pods alone, and schedules only those that are added later.
    pub fn with_empty_queue(cluster: Cluster, settings: Settings) -> Self {
        Self {
            cluster,
            settings,
            queue: Queue::default(),
            next_start_node_index: 0,
            waiting: BTreeMap::new(),
            finished_waits: VecDeque::new(),
            classes: Classes::default(),
            failures: FailureCache::default(),
            setbacks: Setbacks::default(),
            sleepers: Sleepers::default(),
            group_dry_runs: GroupDryRuns::default(),
            preemptions: ForkMap::default(),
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

    pub fn vary(&mut self, seed: u64) {
        self.cluster.vary(seed);
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// `None` for a pod that is bound, deleted or another scheduler's.
    pub fn queue_entry(&self, pod: PodId) -> Option<&QueuedPod> {
        self.queue.entry(pod)
    }

    pub fn profile_of(&self, pod: PodId) -> Option<&Profile> {
        let entry = self.queue.entry(pod)?;
        Some(&self.settings.profiles[entry.profile])
    }

    /// Whether the pod holds a node but is not yet bound to it.
    pub fn is_waiting(&self, pod: PodId) -> bool {
        self.waiting.contains_key(&pod)
    }

    /// What each of a parked pod's rejectors makes of this event.
    pub fn hint_answers(&self, pod: PodId, event: &Event) -> Vec<(&'static str, HintAnswer)> {
        let cx = QueueContext {
            cluster: &self.cluster,
            settings: &self.settings,
        };
        self.queue.hint_answers(cx, pod, event)
    }

    /// When the scheduler next acts of its own accord.
    pub fn next_deadline(&self) -> Option<Duration> {
        let permit_timeouts = self.waiting.values().filter_map(WaitingPod::deadline);
        let queue_deadline = self.queue.next_deadline(self.cluster.elapsed());
        permit_timeouts.chain(queue_deadline).min()
    }

    /// What has happened since the last call.
    pub fn take_journal(&mut self) -> Vec<Record> {
        std::mem::take(&mut self.journal)
    }

    pub(super) fn record(&mut self, pod: PodId, what: Happening) {
        let at = self.cluster.elapsed();
        self.journal.push(Record { at, pod, what });
    }

    /// Acts on the queue, and writes the moves that follow into the journal.
    pub(super) fn with_queue<T>(
        &mut self,
        act: impl FnOnce(&mut Queue, QueueContext<'_>) -> T,
    ) -> T {
        let cx = QueueContext {
            cluster: &self.cluster,
            settings: &self.settings,
        };
        let result = act(&mut self.queue, cx);
        let at = self.cluster.elapsed();
        for moved in self.queue.moves.drain(..) {
            let what = Happening::Moved(moved.reason, moved.to);
            self.journal.push(Record {
                at,
                pod: moved.pod,
                what,
            });
        }
        result
    }

    /// Queues a pending pod, unless it is terminating or another scheduler's.
    pub(super) fn add_to_queue(&mut self, id: PodId) {
        let pod = self.cluster.shared_pod(id);
        if pod.is_terminating() {
            return;
        }
        let Some(profile) = self.settings.profile_of(&pod) else {
            return;
        };
        let class = self
            .classes
            .class_of(&pod, &self.settings.profiles[profile]);
        self.cluster
            .set_nomination(id, pod.status.nominated_node_name);
        self.with_queue(|queue, cx| queue.add(cx, id, profile, class));
        let is_gated = self
            .queue
            .entry(id)
            .is_some_and(|entry| entry.gating.is_some());
        if is_gated && !self.settings.release.behaviour.nominates_gated_pods {
            self.cluster.set_nomination(id, None);
        }
    }

    /// Works out a queued pod's class again.
    pub(super) fn reclassify(&mut self, id: PodId) {
        if let Some(entry) = self.queue.entry(id) {
            let profile = &self.settings.profiles[entry.profile];
            let class = self.classes.class_of(self.cluster.pod(id), profile);
            self.queue.set_class(id, class);
        }
    }

    /// Splits the classes if a pod or object that was just added calls for it.
    pub(super) fn review_classes(&mut self) {
        if self.classes.start_telling_jobs_apart(&self.cluster) {
            for id in self.cluster.pending_pods().collect_vec() {
                self.reclassify(id);
            }
        }
    }
}
