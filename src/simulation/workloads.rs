//! Carries out what the workload controllers ask for, and keeps track of how each workload fares.

use std::collections::BTreeMap;

use super::Simulation;
use crate::{
    controllers::{
        NewPod,
        workloads::{self, WorkloadId},
    },
    model::{Key, Object, Pod, PodId, Workload},
};

/// A controller that has made this many pods is going round in circles, or past what any cluster holds.
const MAX_CREATED_PODS: usize = 300_000;

/// How many of a workload's pods are available.
#[derive(Clone, Copy, Debug)]
pub struct Availability {
    pub before: usize,
    pub lowest: usize,
    now: usize,
}

#[derive(Clone, Default)]
pub struct Ledger {
    /// Only for workloads whose availability has changed.
    pub availability: BTreeMap<WorkloadId, Availability>,
    /// Why the API server, or a kubelet, last refused one of the workload's pods.
    pub refusals: BTreeMap<WorkloadId, String>,
    created: usize,
    revisions: usize,
}

impl Simulation {
    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    /// Whether a step created or changed the workload.
    pub fn is_changed(&self, id: WorkloadId) -> bool {
        self.controllers.workloads.is_changed(id)
    }

    /// Stores a workload that a step has created or changed. With `is_new_revision`, its pods are out of date.
    pub(super) fn write_workload(&mut self, mut object: Object, is_new_revision: bool) {
        let (kind, key) = (object.kind(), object.key());
        if let Some(mut workload) = object
            .get::<Workload>()
            .cloned()
            .filter(|_| is_new_revision)
        {
            self.ledger.revisions += 1;
            workload
                .template_mut()
                .into_iter()
                .for_each(|template| template.set_revision(self.ledger.revisions));
            object = Object::with_kind(kind, workload);
        }
        if workloads::is_foreign(kind) {
            self.notes.about(
                key,
                format!(
                    "The kind {} is not modelled, so these are simulated as `replicas` copies of their pod template",
                    kind.name
                ),
            );
        }
        let wanted = workloads::desired(self.cluster(), &object);
        self.rounds_left = self
            .rounds_left
            .saturating_add(super::clock::ROUNDS_PER_POD * wanted);
        self.controllers
            .workloads
            .note_change(self.scheduler.cluster().object(kind, key), &object);
        self.put_object(object);
    }

    pub(super) fn create_for_controller(
        &mut self,
        NewPod {
            pod,
            replaces,
            is_admitted,
        }: NewPod,
    ) {
        let cluster = self.scheduler.cluster();
        let (manager, top) = (
            workloads::manager(cluster, &pod).map(workloads::id_of),
            cluster.workload_of(&pod).map(workloads::id_of),
        );
        let owner = top.map_or_else(
            || Key {
                name: pod
                    .meta
                    .controller()
                    .map_or(pod.meta.name, |owner| owner.name),
                ..pod.key()
            },
            |(_, key)| key,
        );
        self.ledger.created += 1;
        if self.ledger.created > MAX_CREATED_PODS {
            self.notes.about(
                owner,
                format!("The simulation stopped creating pods after {MAX_CREATED_PODS}, so it is incomplete for"),
            );
            return;
        }
        let is_daemon = pod.is_daemon();
        let created = if is_admitted {
            self.add_pod(pod, replaces)
        } else {
            self.create_pod(pod, replaces)
        };
        match (created, top) {
            // A DaemonSet's pod races the backlog for a new node. Letting it win counts its overhead.
            (Ok(id), _) if is_daemon => self.scheduler.attempt_first(id),
            (Ok(_), _) => {}
            (Err(why), Some(top)) => {
                self.ledger.refusals.insert(top, why);
                manager
                    .into_iter()
                    .for_each(|manager| self.controllers.workloads.starve(manager, replaces));
            }
            (Err(why), None) => {
                self.receipts
                    .refused_copies
                    .insert(owner, (self.stage, why.clone()));
                self.notes.about(
                    owner,
                    format!("The API server refuses the pods of these workloads ({why})"),
                )
            }
        }
    }

    pub(super) fn note_refusal(&mut self, id: PodId, why: &str) {
        let cluster = self.scheduler.cluster();
        self.ledger.refusals.extend(
            cluster
                .workload_of(cluster.pod(id))
                .map(|top| (workloads::id_of(top), why.into())),
        );
    }

    /// The pod is about to become available (`change` 1), or to stop being so (-1).
    pub(super) fn note_availability(&mut self, id: PodId, change: isize) {
        let cluster = self.scheduler.cluster();
        let Some(top) = cluster.workload_of(cluster.pod(id)) else {
            return;
        };
        let counts = self
            .ledger
            .availability
            .entry(workloads::id_of(top))
            .or_insert_with(|| {
                // A victim of preemption is already marked as terminating when this hears of it.
                let others = workloads::pods_of(cluster, top)
                    .into_iter()
                    .filter(|&other| other != id)
                    .map(|other| cluster.pod(other));
                let was_available = |pod: &&Pod| {
                    pod.is_available()
                        || (pod.is_ready() && pod.meta.deletion_timestamp == Some(cluster.now()))
                };
                let before = others.filter(was_available).count() + usize::from(change < 0);
                Availability {
                    before,
                    lowest: before,
                    now: before,
                }
            });
        counts.now = counts.now.saturating_add_signed(change);
        counts.lowest = counts.lowest.min(counts.now);
    }
}
