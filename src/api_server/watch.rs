//! What a watch on the API server reports.

use std::{sync::Arc, time::Duration};

use super::refusal::Refusal;
use crate::{
    model::{Node, NodeId, Object, Owner, Pod, PodId, Symbol, Taint},
    scheduler::Record,
};

/// A change to the cluster, or an attempt at one that a controller may want to repeat.
///
/// As with a real informer, the cluster may have moved on by the time a controller sees the event.
#[derive(Clone, Debug)]
pub enum WatchEvent {
    PodCreated {
        pod: PodId,
        replaces: Option<PodId>,
    },
    PodUpdated {
        pod: PodId,
        old: Arc<Pod>,
        new: Arc<Pod>,
    },
    /// The pod was deleted, and has `grace` to stop. With no grace, it may be gone already.
    PodTerminating {
        pod: PodId,
        why: Removal,
        grace: Duration,
    },
    /// A pod that was terminating was deleted again, which can only bring its end forward.
    PodDeletedAgain {
        pod: PodId,
        grace: Duration,
    },
    PodGone(PodId),
    /// A controller's pod was not created: what a FailedCreate event tells.
    PodRefused {
        namespace: Symbol,
        owner: Owner,
        replaces: Option<PodId>,
        why: Box<Refusal>,
    },
    NodeAdded(NodeId),
    NodeUpdated {
        node: NodeId,
        old: Arc<Node>,
    },
    NodeDeleted(NodeId),
    ObjectWritten {
        old: Option<Box<Object>>,
        new: Box<Object>,
        by: Author,
    },
    ObjectDeleted(Box<Object>),
    /// A controller's object was not created.
    ObjectRefused {
        object: Box<Object>,
        why: Box<Refusal>,
    },
    /// The scheduler has queued, tried or bound a pod.
    Scheduler(Record),
}

/// Who asks for a write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Author {
    /// A step. It cannot overwrite what controllers keep in an object, such as a claim's binding.
    User,
    Controller,
    /// The input, or a question about it, says that this exists. No workload controller acts on it.
    Input,
}

/// Why a pod is deleted.
#[derive(Clone, Debug, PartialEq)]
pub enum Removal {
    /// A step named it, or its owner.
    Deleted,
    Preempted {
        by: PodId,
    },
    Tainted(Taint),
    Drained,
    NodeDeleted,
    /// Its workload no longer wants it: a scale-down or a rollout.
    Retired,
    /// It was created with a node that cannot run it.
    Refused(Box<Refusal>),
    /// It was terminating in the input.
    AlreadyLeaving,
}
