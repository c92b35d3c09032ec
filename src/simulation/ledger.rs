//! How each workload and each manifest has fared.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use super::history::Stage;
use crate::{
    api_server::{Author, Refusal, Removal, WatchEvent},
    controllers::workloads::{self, WorkloadId},
    model::{
        Cluster, CowVec, Key, Kind, LayeredMap, Notes, Origin, PodId, Workload, kinds, storage,
    },
};

#[derive(Clone, Default)]
pub struct Ledger {
    /// The workloads that a step created or changed.
    pub changed: BTreeSet<WorkloadId>,
    /// Only for workloads whose availability has changed.
    pub availability: LayeredMap<WorkloadId, Availability>,
    /// Each step of those counts, in order. One shared list keeps a fork cheap.
    pub availability_changes: CowVec<AvailabilityChange>,
    /// Why the API server, or a kubelet, last refused one of the workload's pods.
    pub refusals: BTreeMap<WorkloadId, Refusal>,
    /// By an owner that the input lacks, when and why a copy of its pod was refused.
    pub refused_copies: BTreeMap<Key, (Stage, Refusal)>,
    /// The objects that a controller could not create, and has not created since.
    pub refused_objects: BTreeMap<(Kind, Key), Refusal>,
    /// So that a finding can be traced to its manifest.
    pub applied: Vec<Applied>,
    /// What `apply --previous` deleted, since it is gone from the manifests.
    pub removed: Vec<(Kind, Key)>,
    /// The steps that found nothing to act on, and why.
    pub empty_selections: Vec<(Stage, String)>,
}

/// How many of a workload's pods are available.
#[derive(Clone, Copy, Debug)]
pub struct Availability {
    pub before: usize,
    pub lowest: usize,
    now: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct AvailabilityChange {
    pub workload: WorkloadId,
    pub at: Duration,
    pub available: usize,
}

/// An object that `apply` or `create` was given.
#[derive(Clone, Debug)]
pub struct Applied {
    pub id: (Kind, Key),
    pub origin: Option<Origin>,
    pub stage: Stage,
    pub is_new: bool,
    pub refusal: Option<Refusal>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Becomes {
    Available,
    Unavailable,
}

impl Ledger {
    pub(super) fn observe(
        &mut self,
        event: &WatchEvent,
        cluster: &Cluster,
        stage: Stage,
        notes: &mut Notes,
    ) {
        match event {
            WatchEvent::PodUpdated { pod, old, new }
                if !new.is_terminating() && old.is_ready() != new.is_ready() =>
            {
                if new.is_ready() {
                    self.count(cluster, *pod, Becomes::Available);
                } else {
                    self.count(cluster, *pod, Becomes::Unavailable);
                }
            }
            WatchEvent::PodTerminating { pod, why, .. } => {
                if cluster.pod(*pod).is_ready() {
                    self.count(cluster, *pod, Becomes::Unavailable);
                }
                if let Removal::Refused(why) = why
                    && let Some(top) = cluster.workload_of(cluster.pod(*pod))
                {
                    self.refusals
                        .insert(workloads::id_of(top), Refusal::clone(why));
                }
            }
            WatchEvent::PodRefused {
                namespace,
                owner,
                why,
                ..
            } => {
                let why = Refusal::clone(why);
                if let Some(owner) = cluster.owner(*namespace, owner) {
                    let top = workloads::parent(cluster, owner).unwrap_or(owner);
                    self.refusals.insert(workloads::id_of(top), why);
                } else {
                    let owner = Key::new(namespace, &owner.name);
                    let warning =
                        format!("The API server refuses the pods of these workloads ({why})");
                    notes.about(owner, warning);
                    self.refused_copies.insert(owner, (stage, why));
                }
            }
            WatchEvent::PodGone(pod) if !self.refused_objects.is_empty() => {
                for used in storage::claim_uses(cluster.pod(*pod)) {
                    self.refused_objects
                        .remove(&(kinds::VOLUME_CLAIM, used.key));
                }
            }
            WatchEvent::ObjectRefused { object, why } => {
                let why = Refusal::clone(why);
                if let Some(parent) = workloads::parent(cluster, object) {
                    self.refusals.insert(workloads::id_of(parent), why.clone());
                }
                // A StatefulSet makes no pod until its claims exist.
                if object.kind() == kinds::VOLUME_CLAIM {
                    for set in workloads::sets_that_make(cluster, object.key()) {
                        self.refusals.insert(workloads::id_of(set), why.clone());
                    }
                }
                self.refused_objects
                    .insert((object.kind(), object.key()), why);
            }
            WatchEvent::ObjectWritten { new, by, .. } => {
                self.refused_objects.remove(&(new.kind(), new.key()));
                if *by == Author::User && new.get::<Workload>().is_some() {
                    self.changed.insert(workloads::id_of(new));
                }
            }
            _ => {}
        }
    }

    fn count(&mut self, cluster: &Cluster, id: PodId, becomes: Becomes) {
        let Some(top) = cluster.workload_of(cluster.pod(id)) else {
            return;
        };
        let workload = workloads::id_of(top);
        let counts = self.availability.get_or_insert_with(workload, || {
            let mut others = workloads::pods_of(cluster, top);
            others.retain(|&other| other != id && was_available(cluster, other));
            let before = match becomes {
                Becomes::Available => others.len(),
                Becomes::Unavailable => others.len() + 1,
            };
            Availability {
                before,
                lowest: before,
                now: before,
            }
        });
        counts.now = match becomes {
            Becomes::Available => counts.now + 1,
            Becomes::Unavailable => counts.now.saturating_sub(1),
        };
        counts.lowest = counts.lowest.min(counts.now);
        self.availability_changes.push(AvailabilityChange {
            workload,
            at: cluster.elapsed(),
            available: counts.now,
        });
    }
}

/// Whether the pod was available just before this instant. The victims of one preemption are all
/// marked as terminating before the first of their events is seen.
fn was_available(cluster: &Cluster, id: PodId) -> bool {
    if !cluster.is_terminating(id) {
        return cluster.is_available(id);
    }
    let pod = cluster.pod(id);
    pod.is_ready() && pod.meta.deletion_timestamp == Some(cluster.now())
}
