//! Reads the simulation's history for what became of each pod.

use std::{sync::Arc, time::Duration};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::{
    controllers::Removal,
    framework::Label,
    model::{Key, PodId},
    queue::{MoveReason, Place},
    scheduler::{Failure, Happening, Ties},
    simulation::{Entry, Occurrence, Simulation, Stage},
};

/// A large backlog can be requeued thousands of times over, and the first few say all there is to say.
const REQUEUES_KEPT: usize = 20;

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    serde::Serialize,
    serde::Deserialize,
    schemars::JsonSchema,
)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "Outcome")]
pub enum PodOutcome {
    /// It has no node.
    Pending,
    /// It gets a node, but only once the periodic flush retries it.
    Stranded,
    /// It is kept out of the queue.
    Gated,
    /// It is deleted, evicted or preempted.
    Removed,
    /// It gets a node.
    Scheduled,
}

#[derive(Clone, Copy, Debug)]
pub struct Requeue {
    pub label: Label,
    pub plugin: Option<&'static str>,
    pub to: Place,
    pub at: Duration,
}

#[derive(Clone, Debug)]
pub struct PodFate {
    pub pod: PodId,
    pub outcome: PodOutcome,
    /// When it came to this outcome, and in which stage.
    pub at: Duration,
    pub stage: Stage,
    /// Whether it was pending in the input.
    pub was_pending: bool,
    pub is_new: bool,
    /// Whether its outcome follows from the attempts at time zero, and not from a step.
    pub happens_anyway: bool,
    /// The pod at the start of a chain of replacements.
    pub replaces: Option<PodId>,
    pub replaced_by: Option<PodId>,
    pub removal: Option<Removal>,
    pub requeues: Vec<Requeue>,
    pub requeue_count: usize,
    /// The first requeue of the latest stage that had one.
    pub telling_requeue: Option<(Stage, Requeue)>,
    /// Whether a plugin moved it to the active queue, as for a gang.
    pub was_activated: bool,
    pub ties: Ties,
    pub last_failure: Option<Arc<Failure>>,
    /// The plugins that rejected its first attempt.
    pub first_rejectors: Vec<&'static str>,
    pub victims: Vec<PodId>,
    /// Whether a preemption that only the flush set off made room for it.
    owes_room_to_flush: bool,
}

impl PodFate {
    fn new(pod: PodId, was_pending: bool) -> Self {
        Self {
            pod,
            outcome: PodOutcome::Pending,
            at: Duration::ZERO,
            stage: Stage::Start,
            was_pending,
            is_new: false,
            happens_anyway: false,
            replaces: None,
            replaced_by: None,
            removal: None,
            requeues: Vec::new(),
            requeue_count: 0,
            telling_requeue: None,
            was_activated: false,
            ties: Ties::default(),
            last_failure: None,
            first_rejectors: Vec::new(),
            victims: Vec::new(),
            owes_room_to_flush: false,
        }
    }

    fn settle_as(&mut self, outcome: PodOutcome, entry: &Entry) {
        (self.outcome, self.at, self.stage) = (outcome, entry.at, entry.stage);
    }

    fn follow(&mut self, simulation: &Simulation, entry: &Entry, happening: &Happening) {
        match happening {
            Happening::Moved(_, Place::Gated) => self.settle_as(PodOutcome::Gated, entry),
            Happening::Moved(cause, to) => {
                self.was_activated |= matches!(cause, MoveReason::Activated);
                if self.outcome == PodOutcome::Gated {
                    self.settle_as(PodOutcome::Pending, entry);
                }
                if let (&MoveReason::Event { label, plugin, .. }, Place::Active | Place::Backoff) =
                    (cause, to)
                {
                    self.requeue_count += 1;
                    let requeue = Requeue {
                        label,
                        plugin,
                        to: *to,
                        at: entry.at,
                    };
                    self.requeues
                        .extend((self.requeue_count <= REQUEUES_KEPT).then_some(requeue));
                    if self
                        .telling_requeue
                        .is_none_or(|(stage, _)| stage != entry.stage)
                    {
                        self.telling_requeue = Some((entry.stage, requeue));
                    }
                }
            }
            Happening::Failed(failure) => {
                if self.last_failure.replace(failure.clone()).is_none() {
                    let settings = simulation.scheduler().settings();
                    let profile = settings.profile_of(simulation.cluster().pod(self.pod));
                    self.first_rejectors = profile
                        .map(|index| settings.profiles[index].names(failure.rejectors))
                        .unwrap_or_default();
                }
                self.happens_anyway |= entry.stage == Stage::Start && failure.preemption.is_some();
                self.owes_room_to_flush |= entry.by_flush && failure.preemption.is_some();
            }
            Happening::Bound(_, ties) => {
                let is_stranded =
                    self.last_failure.is_some() && (entry.by_flush || self.owes_room_to_flush);
                self.settle_as(
                    if is_stranded {
                        PodOutcome::Stranded
                    } else {
                        PodOutcome::Scheduled
                    },
                    entry,
                );
                self.ties = ties.clone();
                self.happens_anyway |= entry.stage == Stage::Start;
            }
            _ => {}
        }
    }
}

/// The pods that were pending at the start, and those that were created or removed since, in order of appearance.
/// A name that was used again has only its last pod here.
pub fn fates(simulation: &Simulation, pending_at_start: &[PodId]) -> Vec<PodFate> {
    let cluster = simulation.cluster();
    let mut fates: Vec<PodFate> = pending_at_start
        .iter()
        .map(|&pod| PodFate::new(pod, true))
        .collect();
    let mut places: FxHashMap<PodId, usize> = pending_at_start.iter().copied().zip(0..).collect();
    let mut place_of = |fates: &mut Vec<PodFate>, pod: PodId| {
        *places.entry(pod).or_insert_with(|| {
            fates.push(PodFate::new(pod, false));
            fates.len() - 1
        })
    };
    for entry in simulation.history() {
        let Some(place) = entry.what.pod().map(|pod| place_of(&mut fates, pod)) else {
            continue;
        };
        let fate = &mut fates[place];
        match &entry.what {
            Occurrence::Scheduler(_, happening) => fate.follow(simulation, entry, happening),
            &Occurrence::Created { pod, replaces } => {
                fate.is_new = true;
                let is_bound =
                    fate.outcome == PodOutcome::Pending && cluster.pod(pod).node_name.is_some();
                fate.settle_as(
                    if is_bound {
                        PodOutcome::Scheduled
                    } else {
                        fate.outcome
                    },
                    entry,
                );
                if let Some(lost) = replaces.map(|lost| place_of(&mut fates, lost)) {
                    let first = fates[lost]
                        .replaces
                        .map_or(lost, |first| place_of(&mut fates, first));
                    (fates[lost].replaced_by, fates[first].replaced_by) = (Some(pod), Some(pod));
                    (fates[place].replaces, fates[place].removal) =
                        (Some(fates[first].pod), fates[first].removal.clone());
                    fates[place].happens_anyway = fates[lost].happens_anyway;
                }
            }
            Occurrence::Deleted(pod, removal) => {
                fate.settle_as(PodOutcome::Removed, entry);
                (fate.removal, fate.happens_anyway) =
                    (Some(removal.clone()), entry.stage == Stage::Start);
                if let Removal::Preempted { by } = removal {
                    let preemptor = place_of(&mut fates, *by);
                    fates[preemptor].victims.push(*pod);
                }
            }
            Occurrence::Gone(_) if fate.outcome != PodOutcome::Removed => {
                fate.settle_as(PodOutcome::Removed, entry);
                fate.removal = Some(Removal::AlreadyLeaving);
            }
            Occurrence::Gone(_) | Occurrence::Step(_) => {}
        }
    }
    // A preemptor that never lands has had help from no one.
    fates
        .iter_mut()
        .filter(|fate| fate.was_pending && fate.outcome == PodOutcome::Pending)
        .for_each(|fate| fate.happens_anyway = false);
    if fates.iter().any(|fate| fate.outcome == PodOutcome::Removed) {
        let pods = fates.iter().map(|fate| fate.pod).sorted();
        let latest: FxHashMap<Key, PodId> = pods.map(|pod| (cluster.pod(pod).key(), pod)).collect();
        fates.retain(|fate| latest[&cluster.pod(fate.pod).key()] == fate.pod);
    }
    fates
}
