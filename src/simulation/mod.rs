//! Steps, the virtual clock, and the history of what happened.

mod clock;
mod devices;
mod history;
mod nodes;
mod pods;
pub mod steps;
mod volumes;
mod watch;

use std::{collections::BTreeMap, time::Duration};

use k8s_openapi::api::{policy::v1::PodDisruptionBudget, resource::v1::ResourceClaimTemplate};

pub use history::{Entry, Occurrence, Stage};
pub use volumes::CREATED_CLAIM;
pub use watch::Miss;

use crate::{
    controllers::{Action, Controllers, Removal, budgets, device_claims},
    framework::Settings,
    model::{Cluster, CowVec, ForkMap, Key, Notes, Object, PodId, Resource, Taint},
    scheduler::{Happening, Record, Scheduler},
    source::{Admission, Loaded},
};
use clock::Timers;

/// A cluster with its scheduler and controllers running. A clone is a cheap fork.
#[derive(Clone)]
pub struct Simulation {
    scheduler: Scheduler,
    controllers: Controllers,
    admission: Admission,
    timers: Timers,
    history: CowVec<Entry>,
    stage: Stage,
    /// Set while the queue settles after the periodic flush.
    is_flushing: bool,
    /// The pods under watch, each with the change since which it could have been scheduled.
    watched: BTreeMap<PodId, Option<Miss>>,
    /// By owner and taint, when pods were last evicted, and at how many different times.
    eviction_rounds: ForkMap<(Key, Taint), (Duration, u32)>,
    pub notes: Notes,
}

impl Simulation {
    /// The cluster as it stands. No pending pod has been tried yet.
    pub fn new(loaded: Loaded, settings: Settings) -> Self {
        let Loaded { mut cluster, typed, notes } = loaded;
        for (_, key) in typed.into_iter().filter(|&(kind, _)| kind == PodDisruptionBudget::KIND) {
            let is_uncounted = cluster
                .get::<PodDisruptionBudget>(&key.namespace, &key.name)
                .is_some_and(|budget| budget.status.is_none());
            if let Some(counted) = is_uncounted.then(|| budgets::recount(&cluster, key)).flatten() {
                cluster.put_object(counted);
            }
        }
        device_claims::generate_for_typed_pods(&mut cluster);
        Self {
            scheduler: Scheduler::new(cluster, settings),
            controllers: Controllers::default(),
            admission: Admission::default(),
            timers: Timers::default(),
            history: CowVec::default(),
            stage: Stage::Start,
            is_flushing: false,
            watched: BTreeMap::new(),
            eviction_rounds: ForkMap::default(),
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

    fn now(&self) -> Duration {
        self.cluster().elapsed()
    }

    /// Runs the queue and the controllers until neither has anything to do at this instant.
    pub fn settle(&mut self) {
        loop {
            self.scheduler.settle();
            self.observe();
            let had_timers = self.fire_timers();
            if !self.run_controllers() && !had_timers {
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
            Action::Put(object) => self.put_object(object),
            Action::Replace { pod, lost } => drop(self.add_pod(pod, Some(lost))),
            Action::Create(pod) => {
                let owner =
                    pod.meta.controller().map(|owner| Key { name: owner.name, ..pod.key() }).unwrap_or_default();
                match self.create_pod(pod) {
                    // A DaemonSet's pod races the backlog for a new node. Letting it win counts its overhead.
                    Ok(id) => self.scheduler.attempt_first(id),
                    Err(why) => {
                        self.notes.about(owner, format!("The API server refuses the pods of these workloads ({why})"))
                    }
                }
            }
        }
    }

    fn put_object(&mut self, object: Object) {
        if Admission::READS.contains(&object.kind()) {
            self.admission = Admission::default();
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
                Happening::Preempted { by } => {
                    self.begin_termination(pod, Removal::Preempted { by }, self.cluster().pod(pod).grace_period())
                }
                Happening::Caveat(caveat) => self.notes.about(self.cluster().pod(pod).key(), caveat),
                what => {
                    if let Happening::Bound(..) = what {
                        self.start_soon(pod);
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
        self.history.push(Entry { at: self.now(), stage: self.stage, by_flush: self.is_flushing, what });
    }
}
