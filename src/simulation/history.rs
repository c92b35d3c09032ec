//! What happened, in order.

use std::time::Duration;

use crate::{
    api_server::{Removal, WatchEvent},
    model::{CowVec, PodId},
    scheduler::Happening,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// Every pending pod's first attempt, before any step.
    #[default]
    Start,
    Step(usize),
    /// The clock runs on after the last step.
    Aftermath,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub at: Duration,
    pub stage: Stage,
    /// Whether it was set off by the periodic flush.
    pub by_flush: bool,
    pub what: Occurrence,
}

#[derive(Clone, Debug)]
pub enum Occurrence {
    /// A step begins. It holds the command.
    Step(String),
    Scheduler(PodId, Happening),
    Created {
        pod: PodId,
        replaces: Option<PodId>,
    },
    /// The pod begins to terminate, or goes at once.
    Deleted(PodId, Removal),
    Gone(PodId),
}

impl Occurrence {
    pub fn pod(&self) -> Option<PodId> {
        match *self {
            Self::Scheduler(pod, _)
            | Self::Created { pod, .. }
            | Self::Deleted(pod, _)
            | Self::Gone(pod) => Some(pod),
            Self::Step(_) => None,
        }
    }
}

#[derive(Clone, Default)]
pub struct History {
    entries: CowVec<Entry>,
    pub stage: Stage,
    /// Set while the queue settles after the periodic flush.
    pub is_flushing: bool,
}

impl History {
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter()
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn clear(&mut self) {
        self.entries = CowVec::default();
    }

    /// The pod to which something last happened.
    pub fn latest_pod(&self) -> Option<PodId> {
        let mut latest_first = (0..self.entries.len()).rev();
        latest_first.find_map(|index| self.entries[index].what.pod())
    }

    pub fn record(&mut self, at: Duration, what: Occurrence) {
        self.entries.push(Entry {
            at,
            stage: self.stage,
            by_flush: self.is_flushing,
            what,
        });
    }

    /// Records the event, if it is one of a pod's life.
    pub fn observe(&mut self, event: WatchEvent, now: Duration) {
        match event {
            WatchEvent::Scheduler(record) => {
                self.record(record.at, Occurrence::Scheduler(record.pod, record.what));
            }
            WatchEvent::PodCreated { pod, replaces } => {
                self.record(now, Occurrence::Created { pod, replaces });
            }
            WatchEvent::PodTerminating { pod, why, .. } => {
                self.record(now, Occurrence::Deleted(pod, why));
            }
            WatchEvent::PodGone(pod) => self.record(now, Occurrence::Gone(pod)),
            _ => {}
        }
    }
}
