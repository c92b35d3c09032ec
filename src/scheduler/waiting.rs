//! Pods that are assumed on a node but not yet bound, among them those that wait at Permit. See
//! `pkg/scheduler/framework/runtime/waiting_pods_map.go`.

use std::{sync::Arc, time::Duration};

use super::ranking::Ties;
use crate::model::{Key, Kind, NodeId, Object, Pod, PodId};

/// A pod, the node chosen for it, and the profile whose plugins bind it.
#[derive(Clone, Copy)]
pub struct Assignment {
    pub pod: PodId,
    pub node: NodeId,
    pub profile: usize,
}

/// A Permit plugin that told the pod to wait.
#[derive(Clone, Copy)]
pub struct PendingPermit {
    pub plugin: usize,
    pub timeout: Duration,
}

/// An object that a plugin assumed for the pod.
#[derive(Clone)]
pub struct AssumedObject {
    pub kind: Kind,
    pub key: Key,
    /// What was stored under that name before, if anything.
    pub original: Option<Object>,
}

/// A pod that holds a node but is not yet bound.
#[derive(Clone)]
pub struct WaitingPod {
    pub assignment: Assignment,
    pub ties: Ties,
    /// The pod as it was while pending.
    pub unassumed: Arc<Pod>,
    /// Oldest first.
    pub assumed_objects: Vec<AssumedObject>,
    pub pending_permits: Vec<PendingPermit>,
    pub assumed_at: Duration,
    /// Whether plugins can now allow or reject it. They can only once every Permit plugin has run.
    pub is_at_permit: bool,
}

impl WaitingPod {
    pub fn deadline(&self) -> Option<Duration> {
        let timeouts = self.pending_permits.iter().map(|permit| permit.timeout);
        Some(self.assumed_at + timeouts.min()?)
    }

    pub fn expired_permit(&self, now: Duration) -> Option<PendingPermit> {
        let mut permits = self.pending_permits.iter().copied();
        permits.find(|permit| self.assumed_at + permit.timeout <= now)
    }

    /// Forgets that this object was assumed, so that it is not undone. Returns the first time that
    /// it was.
    pub fn take_assumed(&mut self, object: &Object) -> Option<AssumedObject> {
        let is_same =
            |assumed: &AssumedObject| assumed.kind == object.kind() && assumed.key == object.key();
        let position = self.assumed_objects.iter().position(is_same)?;
        let first = self.assumed_objects.remove(position);
        self.assumed_objects.retain(|assumed| !is_same(assumed));
        Some(first)
    }
}

/// How a plugin ends its part in a pod's wait at Permit.
#[derive(Clone)]
pub enum PermitAnswer {
    Allow,
    Reject(String),
}

/// A wait at Permit that is over, and the answer that ended it.
#[derive(Clone)]
pub struct FinishedWait {
    pub pod: PodId,
    pub plugin: usize,
    pub answer: PermitAnswer,
}
