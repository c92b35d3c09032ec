//! The plugin trait, and one small trait for each phase of scheduling.
//!
//! The phases are the extension points of `pkg/scheduler/framework/interface.go`. There is no
//! `CycleState`: PreFilter returns its filter and PreScore its scorer, with their state inside.

use std::time::Duration;

use super::{
    attempt::Attempt,
    effects::Effects,
    event::{ClusterEvent, Event, Hint},
    filter::Filter,
    findings::Code,
    reads::Reads,
};
use crate::model::{Cluster, Key, NodeId, Pod, PodId};

/// The highest score that a plugin may give, before its weight is applied.
pub const MAX_SCORE: i64 = 100;

/// A scheduler plugin. It takes part in a phase by returning itself from that phase's `as_` method.
///
/// A simulation is cloned for each trial, plugins included, so state kept in a `RefCell` forks with
/// it.
pub trait Plugin: dyn_clone::DynClone + Send {
    /// Its name in scheduler configs and reports.
    fn name(&self) -> &'static str;

    /// The events that may undo its rejections. With `None`, every event requeues the pods that it
    /// rejected.
    fn interests(&self) -> Option<Vec<ClusterEvent>> {
        None
    }

    /// Whether an event that it registered for may have made a pod that it rejected schedulable.
    fn hint(&self, _cluster: &Cluster, _pod: &Pod, _event: &Event) -> Hint {
        Hint::Queue
    }

    /// A label, as key and value, that a pod must have for its addition or deletion to get
    /// `Hint::Queue` for this one. The queue then asks no hint about the others. It may depend only
    /// on this pod.
    fn label_that_wakes(&self, _pod: &Pod) -> Option<(&'static str, &'static str)> {
        None
    }

    /// Whether its rejections and hints for this pod depend only on the cluster and on the pod's
    /// spec, namespace, labels and owner, though not on which Job made it. Such work is then done
    /// once for all replicas.
    fn treats_replicas_alike(&self, _pod: &Pod) -> bool {
        false
    }

    /// What its PreFilter, filter and PostFilter go by. Not part of the public API.
    #[doc(hidden)]
    fn reads(&self) -> Reads {
        Reads::Anything
    }

    /// Itself, if it can keep pods out of the queue.
    fn as_pre_enqueue(&self) -> Option<&dyn PreEnqueue> {
        None
    }

    /// Itself, if it orders the queue.
    fn as_queue_sort(&self) -> Option<&dyn QueueSort> {
        None
    }

    /// Itself, if it rules out nodes.
    fn as_pre_filter(&self) -> Option<&dyn PreFilter> {
        None
    }

    /// Itself, if it acts when no node fits.
    fn as_post_filter(&self) -> Option<&dyn PostFilter> {
        None
    }

    /// Itself, if it ranks nodes.
    fn as_pre_score(&self) -> Option<&dyn PreScore> {
        None
    }

    /// Itself, if it holds something for a pod once its node is chosen.
    fn as_reserve(&self) -> Option<&dyn Reserve> {
        None
    }

    /// Itself, if it can delay or refuse binding.
    fn as_permit(&self) -> Option<&dyn Permit> {
        None
    }

    /// Itself, if it has work to do before binding.
    fn as_pre_bind(&self) -> Option<&dyn PreBind> {
        None
    }

    /// Itself, if it binds pods.
    fn as_bind(&self) -> Option<&dyn Bind> {
        None
    }

    /// Itself, if it wants to hear of bindings.
    fn as_post_bind(&self) -> Option<&dyn PostBind> {
        None
    }
}

dyn_clone::clone_trait_object!(Plugin);

/// Decides whether a pod may enter the queue.
pub trait PreEnqueue {
    /// Why the pod is gated, if it is.
    fn gate(&self, cluster: &Cluster, pod: &Pod) -> Option<String>;
}

/// When a pod entered the queue, in virtual time.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct QueueTimes {
    /// When it was first seen.
    pub first: Duration,
    /// When it was first seen, or last failed.
    pub latest: Duration,
}

/// A place in the queue: the lowest goes first. Equal ranks keep the order in which they arrived or
/// last failed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    first: i64,
    second: i64,
    key: Option<Key>,
}

impl Rank {
    /// Compares by `first`, and then by `second`.
    pub fn new(first: i64, second: i64) -> Self {
        Self {
            first,
            second,
            key: None,
        }
    }

    /// Breaks a tie by namespace and name.
    #[must_use]
    pub fn then_by(self, key: Key) -> Self {
        Self {
            key: Some(key),
            ..self
        }
    }
}

/// Orders the queue.
pub trait QueueSort {
    /// The pod's rank, asked each time it enters the active or backoff queue.
    fn rank(&self, cluster: &Cluster, pod: &Pod, times: QueueTimes) -> Rank;
}

/// What PreFilter makes of a pod.
#[non_exhaustive]
pub enum Prepared<'a> {
    /// The plugin has nothing to check for this pod.
    Skip,
    /// Check each node with this filter.
    Filter(Box<dyn Filter + 'a>),
    /// Only the nodes with these names can fit; check each with this filter.
    Narrowed(Vec<&'a str>, Box<dyn Filter + 'a>),
    /// No node can fit, for this reason.
    Reject(Code, String),
    /// The cycle ends with this error.
    Error(String),
}

/// Runs once per cycle, and builds the filter that is then asked about nodes.
pub trait PreFilter {
    /// Works out whatever the filter needs.
    fn pre_filter<'a>(&'a self, cluster: &'a Cluster, pod: &'a Pod) -> Prepared<'a>;

    /// What `explain` shows for a `Prepared::Reject`, where the reason alone leaves the reader
    /// guessing.
    fn rejection_detail(&self, _cluster: &Cluster, _pod: &Pod) -> Option<String> {
        None
    }

    /// Whether it is slow, and only ever skips or gives a filter that makes no remark. It may then
    /// be put off until a node gets as far as that filter. Not part of the public API.
    #[doc(hidden)]
    fn can_be_deferred(&self) -> bool {
        false
    }
}

/// What a PostFilter plugin did about a pod that fits nowhere.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum PostFilterResult {
    /// The pod will fit on this node once these pods are gone. The scheduler deletes them.
    Preempt(NodeId, Vec<PodId>),
    /// Nothing. The message joins the failure's text, and the next plugin is asked.
    None(String),
    /// As `None`, and the pod also loses its nominated node.
    NoCandidate(String),
    /// No other plugin is asked, and this message alone ends the failure's text.
    Stop(String),
}

/// Runs when no node fits.
pub trait PostFilter {
    /// Tries to make room for the pod.
    fn post_filter(&self, attempt: &Attempt<'_>, effects: &mut Effects) -> PostFilterResult;
}

/// Runs once per cycle, and builds the scorer for the nodes that passed.
pub trait PreScore {
    /// `None` leaves the plugin out of this pod's scores.
    fn pre_score<'a>(
        &'a self,
        cluster: &'a Cluster,
        pod: &'a Pod,
        nodes: &[NodeId],
    ) -> Option<Box<dyn Score + 'a>>;
}

/// Scores nodes for one pod.
pub trait Score {
    /// Fills in each node's raw score. `scores` starts as zeros.
    fn score(&self, nodes: &[NodeId], scores: &mut [i64]);

    /// Whether every node is sure to get the same score, so that a cycle which only picks a node
    /// may skip it.
    fn is_uniform(&self) -> bool {
        false
    }

    /// Brings the raw scores within 0 to `MAX_SCORE`.
    fn normalize(&self, _scores: &mut [i64]) {}

    /// Adds final, weighted scores to `totals` in one pass, and says whether it could. Not part of
    /// the public API.
    #[doc(hidden)]
    fn add_to(&self, _nodes: &[NodeId], _weight: i64, _totals: &mut [i64]) -> bool {
        false
    }
}

/// Scales raw scores so that the highest becomes `MAX_SCORE`.
pub fn scale_to_highest(scores: &mut [i64]) {
    let highest = scores.iter().copied().max().unwrap_or(0);
    if highest > 0 {
        for score in scores {
            *score = MAX_SCORE * *score / highest;
        }
    }
}

/// Why a pod that has a node does not get bound to it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Refusal {
    /// It waits for one of the plugin's events, and then for its backoff.
    Unschedulable(String),
    /// It waits for one of the plugin's events, and then skips its backoff.
    Pending(String),
    /// It is retried after its backoff.
    Error(String),
}

/// Holds things for a pod between choosing its node and binding it.
pub trait Reserve {
    /// The pod already counts on `node`.
    fn reserve(
        &self,
        cluster: &Cluster,
        pod: &Pod,
        node: NodeId,
        effects: &mut Effects,
    ) -> Result<(), Refusal>;

    /// The pod will not be bound after all. What `Effects::assume` changed is undone without the
    /// plugin's help.
    fn unreserve(&self, _cluster: &Cluster, _pod: &Pod, _node: NodeId, _effects: &mut Effects) {}
}

/// A Permit plugin's answer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Permission {
    /// Bind it.
    Allow,
    /// Hold its node until `Effects::allow` or `Effects::reject`, at most this long.
    Wait(Duration),
    /// Do not bind it.
    Refuse(Refusal),
}

/// The last say before binding.
pub trait Permit {
    /// Whether the pod may be bound to `node` now.
    fn permit(
        &self,
        cluster: &Cluster,
        pod: &Pod,
        node: NodeId,
        effects: &mut Effects,
    ) -> Permission;
}

/// Work that must be done before a pod is bound.
pub trait PreBind {
    /// Does that work.
    fn pre_bind(
        &self,
        cluster: &Cluster,
        pod: &Pod,
        node: NodeId,
        effects: &mut Effects,
    ) -> Result<(), Refusal>;
}

/// Binds pods.
pub trait Bind {
    /// Whether this plugin bound the pod; if not, the next is asked.
    fn bind(
        &self,
        cluster: &Cluster,
        pod: &Pod,
        node: NodeId,
        effects: &mut Effects,
    ) -> Result<bool, Refusal>;
}

/// Hears of bindings.
pub trait PostBind {
    /// The pod is bound to `node`.
    fn post_bind(&self, cluster: &Cluster, pod: &Pod, node: NodeId, effects: &mut Effects);
}
