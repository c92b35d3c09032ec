//! Steps, the virtual clock, and the history of what happened.

mod autoscale;
mod clock;
mod devices;
mod history;
mod node_search;
mod nodes;
mod pods;
mod samples;
mod seeding;
pub mod step;
pub mod steps;
mod volumes;
mod watch;
mod workloads;

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use k8s_openapi::api::{core::v1::ResourceQuota, resource::v1::ResourceClaimTemplate};

pub use history::{Entry, Occurrence, Stage};
pub use node_search::{MOST_NEW_NODES, bisect};
pub use samples::SampleSource;
pub use volumes::CREATED_CLAIM;
pub use watch::Miss;

use crate::{
    controllers::{
        Action, Controllers, Removal,
        quota::{self, Quotas},
    },
    model::{Cluster, CowVec, ForkMap, Key, NodeId, Notes, Object, PodId, Resource, Taint, kinds},
    scheduler::{Happening, Record, Scheduler},
    source::Admission,
};
use autoscale::Autoscaler;
use clock::Timers;
use workloads::Ledger;

/// A cluster with its scheduler and controllers running. A clone is a cheap fork.
#[derive(Clone)]
pub struct Simulation {
    scheduler: Scheduler,
    controllers: Controllers,
    admission: Admission,
    quotas: Quotas,
    ledger: Ledger,
    /// When each pod last chose victims, and at how many different times.
    preemptions: ForkMap<PodId, (Duration, u32)>,
    /// How many more rounds of settling this stage may take.
    rounds_left: usize,
    /// Pods from this one on were made by the simulation.
    first_created: PodId,
    given_nodes: Arc<[NodeId]>,
    autoscaler: Autoscaler,
    timers: Timers,
    history: CowVec<Entry>,
    stage: Stage,
    /// Set while the queue settles after the periodic flush.
    is_flushing: bool,
    /// The pods under watch, each with the change since which it could have been scheduled.
    watched: BTreeMap<PodId, Option<Miss>>,
    /// By owner and taint, when pods were last evicted, and at how many different times.
    eviction_rounds: ForkMap<(Key, Taint), (Duration, u32)>,
    pub receipts: steps::Receipts,
    pub notes: Notes,
}

impl Simulation {
    fn around(scheduler: Scheduler, notes: Notes) -> Self {
        Self {
            first_created: scheduler.cluster().next_pod_id(),
            given_nodes: scheduler.cluster().nodes().into(),
            autoscaler: Autoscaler::default(),
            scheduler,
            quotas: Quotas::default(),
            ledger: Ledger::default(),
            preemptions: ForkMap::default(),
            rounds_left: usize::MAX,
            controllers: Controllers::default(),
            admission: Admission::default(),
            timers: Timers::default(),
            history: CowVec::default(),
            stage: Stage::Start,
            is_flushing: false,
            watched: BTreeMap::new(),
            eviction_rounds: ForkMap::default(),
            receipts: steps::Receipts::default(),
            notes,
        }
    }

    pub fn cluster(&self) -> &Cluster {
        self.scheduler.cluster()
    }

    pub fn scheduler(&self) -> &Scheduler {
        &self.scheduler
    }

    pub fn history(&self) -> impl Iterator<Item = &Entry> {
        self.history.iter()
    }

    /// Starts the history afresh, so that a fork's holds only what happens in that fork.
    pub fn forget_history(&mut self) {
        self.history = CowVec::default();
    }

    /// The nodes of the input, even those that a step has deleted.
    pub fn given_nodes(&self) -> &[NodeId] {
        &self.given_nodes
    }

    pub fn has_created(&self, pod: PodId) -> bool {
        pod >= self.first_created
    }

    fn now(&self) -> Duration {
        self.cluster().elapsed()
    }

    /// Runs the queue and the controllers until neither has anything to do at this instant.
    pub fn settle(&mut self) {
        loop {
            self.scheduler.settle();
            self.observe();
            if !self.may_go_on() {
                return;
            }
            // Starting a pod takes a kubelet longer than any controller needs, so the controllers finish first.
            if !self.run_controllers() && !self.fire_timers() {
                return;
            }
        }
    }

    /// Lets each controller act once, and says whether any did.
    fn run_controllers(&mut self) -> bool {
        let actions = self.controllers.respond(self.scheduler.cluster());
        let has_acted = !actions.is_empty();
        actions.into_iter().for_each(|action| self.perform(action));
        has_acted
    }

    fn perform(&mut self, action: Action) {
        match action {
            Action::Put(object) => {
                let is_new = self.cluster().object(object.kind(), object.key()).is_none();
                if let Some(why) = is_new
                    .then(|| quota::admit_object(self.cluster(), &object).err())
                    .flatten()
                {
                    return self.notes.about(
                        object.key(),
                        format!(
                            "The API server refuses these {} ({why})",
                            object.kind().plural
                        ),
                    );
                }
                if [kinds::REPLICA_SET, kinds::JOB].contains(&object.kind()) {
                    self.controllers
                        .workloads
                        .wake(self.scheduler.cluster(), &object);
                }
                self.put_object(object);
            }
            Action::Create(new) => self.create_for_controller(*new),
            Action::Retire(pod) => self.delete_pod(pod, Removal::Retired, None),
            Action::Warn(subject, sentence) => self.notes.about(subject, sentence),
        }
    }

    /// Whatever admission remembers, or refused, may now be otherwise.
    fn forget_admissions(&mut self) {
        (self.admission, self.quotas) = Default::default();
        self.controllers.workloads.retry_starved();
    }

    fn put_object(&mut self, object: Object) {
        if Admission::READS.contains(&object.kind()) || object.kind() == ResourceQuota::KIND {
            self.forget_admissions();
        }
        let object = self.with_storage_defaults(object);
        self.scheduler.put_object(object.clone());
        if object.kind() == ResourceClaimTemplate::KIND {
            self.generate_awaited_device_claims();
        }
        self.observe();
        self.bind_claims_after(&object);
    }

    /// Takes in what the scheduler has done since the last call.
    fn observe(&mut self) {
        for Record { at, pod, what } in self.scheduler.take_journal() {
            match what {
                Happening::Preempted { by } => self.begin_termination(
                    pod,
                    Removal::Preempted { by },
                    self.cluster().pod(pod).grace_period(),
                ),
                Happening::Caveat(caveat) => {
                    self.notes.about(self.cluster().pod(pod).key(), caveat)
                }
                what => {
                    match &what {
                        Happening::Bound(..) => self.start_soon(pod),
                        Happening::Failed(failure) if failure.preemption.is_some() => {
                            self.count_preemption(pod)
                        }
                        _ => {}
                    }
                    self.history.push(Entry {
                        at,
                        stage: self.stage,
                        by_flush: self.is_flushing,
                        what: Occurrence::Scheduler(pod, what),
                    });
                }
            }
        }
        self.check_watched();
    }

    fn record(&mut self, what: Occurrence) {
        self.history.push(Entry {
            at: self.now(),
            stage: self.stage,
            by_flush: self.is_flushing,
            what,
        });
    }
}
