//! Everything that a scheduler plugin needs.
//!
//! Implement [`Plugin`] and the traits of the phases that it takes part in, describe it with an
//! [`Extension`], and pass that to [`App::with_plugin`](crate::App::with_plugin). The crate's
//! `examples` folder has two complete programs.

/// The API types that [`Cluster::get`] and [`Cluster::list`] return.
pub use k8s_openapi;

pub use crate::{
    framework::{
        Actions, Attempt, Bind, ClusterEvent, Code, Detail, Effects, Event, EventResource, Filter,
        Findings, Hint, MAX_SCORE, NodeView, Permission, Permit, Plugin, PostBind, PostFilter,
        PostFilterResult, PreBind, PreEnqueue, PreFilter, PreScore, Prepared, QueueSort,
        QueueTimes, Rank, Refusal, Reserve, Score, scale_to_highest,
    },
    model::{
        Cluster, Content, Invalid, Key, Kind, Labels, Node, NodeId, Object, Pod, PodId, Quantity,
        Resource, Selector,
    },
    plugins::{Args, Extension},
};

/// Another name for [`ClusterEvent`].
pub use crate::framework::ClusterEvent as Interest;
/// Another name for [`EventResource`].
pub use crate::framework::EventResource as Subject;
/// Another name for [`PostFilterResult`].
pub use crate::framework::PostFilterResult as Remedy;
