//! What happened, in order.

use std::time::Duration;

use crate::{controllers::Removal, model::PodId, scheduler::Happening};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// Every pending pod's first attempt, before any step.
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
