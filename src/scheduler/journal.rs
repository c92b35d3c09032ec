//! What the scheduler did, pod by pod.

use std::{sync::Arc, time::Duration};

use super::Failure;
use crate::{
    model::{NodeId, PodId},
    queue::{MoveReason, Place},
};

#[derive(Clone, Debug)]
pub struct Record {
    pub at: Duration,
    pub pod: PodId,
    pub what: Happening,
}

/// The other nodes that scored as well as the chosen one.
#[derive(Clone, Debug, Default)]
pub struct Ties {
    pub count: usize,
    /// A few of them.
    pub first: Vec<NodeId>,
}

#[derive(Clone, Debug)]
pub enum Happening {
    Moved(MoveReason, Place),
    Failed(Arc<Failure>),
    WaitingAtPermit(NodeId),
    Bound(NodeId, Ties),
    /// The pod is now terminating, to make room for another.
    Preempted {
        by: PodId,
    },
    /// A reason to doubt this pod's answer.
    Caveat(String),
}
