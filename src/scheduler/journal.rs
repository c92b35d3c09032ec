//! What the scheduler did, pod by pod.

use std::{sync::Arc, time::Duration};

use super::{cycle::Failure, ranking::Ties};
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
