//! The API server: the one way to change an object.
//!
//! Every write takes the same road, as in `k8s.io/apiserver/pkg/endpoints/handlers`: defaulting,
//! admission, validation, quota, and then the store. It ends either in a [`Refusal`], with nothing
//! changed, or in a [`WatchEvent`] for the controllers.
//!
//! The store is the scheduler's [`Cluster`], so the scheduler hears of a write at once. What the
//! scheduler writes itself (bindings, nominations, preemptions) goes straight into that store, and
//! comes out here as events too.

mod admission;
mod apply;
pub mod defaults;
mod eviction;
mod load;
mod objects;
mod patch;
mod pods;
mod refusal;
mod strategic_merge;
mod validation;
mod watch;

use std::{collections::VecDeque, time::Duration};

pub use eviction::EvictionRefusal;
pub use load::load;
pub use objects::TemplateChange;
pub use patch::{PatchError, PatchType, Subresource};
pub use pods::{Admitted, NewPod};
pub use refusal::{KubeletRefusal, Refusal};
pub use validation::Invalidity;
pub use watch::{Author, Removal, WatchEvent};

use crate::{
    framework::{Event, Release},
    model::{Cluster, Item, Node, NodeId, Notes, PodId, Taint, taint},
    scheduler::{Happening, Scheduler},
};
use admission::{Admission, Quotas};
use pods::Resize;

/// A clone is a cheap fork.
#[derive(Clone)]
pub struct ApiServer {
    scheduler: Scheduler,
    admission: Admission,
    quotas: Quotas,
    /// Events that nobody has taken yet.
    events: VecDeque<WatchEvent>,
    /// New pending pods that the scheduler has not heard of yet.
    unannounced: Vec<PodId>,
    /// How many times a user has changed a pod template.
    revisions: usize,
    /// Warnings that have not been taken yet.
    pub warnings: Notes,
}

impl ApiServer {
    pub fn new(scheduler: Scheduler) -> Self {
        Self {
            scheduler,
            admission: Admission::default(),
            quotas: Quotas::default(),
            events: VecDeque::new(),
            unannounced: Vec::new(),
            revisions: 0,
            warnings: Notes::default(),
        }
    }

    pub fn cluster(&self) -> &Cluster {
        self.scheduler.cluster()
    }

    pub fn release(&self) -> &Release {
        &self.scheduler.settings().release
    }

    pub fn scheduler(&self) -> &Scheduler {
        &self.scheduler
    }

    /// The cluster as it now stands, with its clock set back to zero.
    pub fn into_cluster(self) -> Cluster {
        self.scheduler.into_cluster()
    }

    /// Creates a pod, a node or any other object, as a user does.
    pub fn create(&mut self, item: Item) -> Result<(), Refusal> {
        match item {
            Item::Pod(pod) => {
                self.create_pod(NewPod::of(pod), Author::User)?;
            }
            Item::Node(node) => {
                self.create_node(node)?;
            }
            Item::Object(object) => self.create_object(object, Author::User)?,
        }
        Ok(())
    }

    /// Replaces a pod, a node or any other object with a later state of it, as a user does.
    pub fn update(&mut self, item: Item) -> Result<(), Refusal> {
        match item {
            Item::Pod(pod) => self.update_pod(pod, Resize::InPlace),
            Item::Node(node) => self.update_node(node),
            Item::Object(object) => self.update_object(object, Author::User),
        }
    }

    /// A node starts with the not-ready taint, which the TaintNodesByCondition plugin adds.
    pub fn create_node(&mut self, mut node: Node) -> Result<NodeId, Refusal> {
        if self.cluster().node_named(node.name()).is_some() {
            return Err(Refusal::AlreadyExists);
        }
        validation::name(node.meta.key())?;
        validation::labels(node.labels())?;
        defaults::complete_node(&mut node);
        node.set_taint(Taint::no_schedule(taint::NOT_READY));
        let id = self.scheduler.put_node(node);
        self.emit(WatchEvent::NodeAdded(id));
        Ok(id)
    }

    pub fn update_node(&mut self, node: Node) -> Result<(), Refusal> {
        let id = self.cluster().node_named(node.name());
        let id = id.ok_or(Refusal::NotFound)?;
        let old = self.cluster().shared_node(id);
        if *old == node {
            return Ok(());
        }
        validation::changed_labels(old.labels(), node.labels())?;
        self.scheduler.put_node(node);
        self.emit(WatchEvent::NodeUpdated { node: id, old });
        Ok(())
    }

    pub fn delete_node(&mut self, id: NodeId) {
        if self.cluster().has_node(id) {
            self.scheduler.remove_node(id);
            self.emit(WatchEvent::NodeDeleted(id));
        }
    }

    /// The oldest event that nobody has taken.
    pub fn next_event(&mut self) -> Option<WatchEvent> {
        self.events.pop_front()
    }

    /// Queues an event, followed by what the scheduler made of it.
    fn emit(&mut self, event: WatchEvent) {
        self.events.push_back(event);
        self.relay_scheduler();
    }

    /// Turns what the scheduler has done since the last call into events.
    fn relay_scheduler(&mut self) {
        for record in self.scheduler.take_journal() {
            let pod = record.pod;
            match record.what {
                Happening::Preempted { by } => self.events.push_back(WatchEvent::PodTerminating {
                    pod,
                    why: Removal::Preempted { by },
                    grace: self.cluster().pod(pod).grace_period(),
                }),
                Happening::Caveat(caveat) => {
                    self.warnings.about(self.cluster().pod(pod).key(), caveat);
                }
                _ => self.events.push_back(WatchEvent::Scheduler(record)),
            }
        }
    }
}

/// Running the scheduler. Nothing outside this module can borrow it mutably, and so write past the
/// API server.
impl ApiServer {
    /// Runs scheduling cycles until no pod is ready for one.
    pub fn schedule(&mut self) {
        self.scheduler.settle();
        self.relay_scheduler();
    }

    /// Runs this pod's cycle ahead of the rest of the queue.
    pub fn schedule_first(&mut self, pod: PodId) {
        self.scheduler.attempt_first(pod);
        self.relay_scheduler();
    }

    pub fn advance_to(&mut self, now: Duration) {
        self.scheduler.advance_to(now);
        self.relay_scheduler();
    }

    /// Runs the queue's periodic flush if it is due, and says whether that requeued any pod.
    pub fn flush_queue(&mut self) -> bool {
        let has_requeued = self.scheduler.flush();
        self.relay_scheduler();
        has_requeued
    }

    /// From now on, keeps every event that the scheduler's queue hears.
    pub fn overhear_queue(&mut self) {
        self.scheduler.overheard = Some(Vec::new());
    }

    /// The events kept since the last call; `None` unless `overhear_queue` was called.
    pub fn take_overheard(&mut self) -> Option<Vec<Event>> {
        self.scheduler.overheard.as_mut().map(std::mem::take)
    }
}
