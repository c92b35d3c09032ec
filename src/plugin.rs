//! Everything that a scheduler plugin needs.
//!
//! Implement [`Plugin`] and the traits of the phases that it takes part in, describe it with an [`Extension`], and pass
//! that to [`App::with_plugin`](crate::App::with_plugin). The crate's `examples` folder has two complete programs.

/// The API types that [`Cluster::get`] and [`Cluster::list`] return.
pub use k8s_openapi;

pub use crate::{
    framework::{
        Actions, Attempt, Bind, Code, Detail, Effects, Event, Filter, Findings, Hint, Interest,
        MAX_SCORE, NodeView, Permission, Permit, Plugin, PostBind, PostFilter, PreBind, PreEnqueue,
        PreFilter, PreScore, Prepared, QueueSort, QueueTimes, Rank, Refusal, Remedy, Reserve,
        Score, Subject, scale_to_highest,
    },
    model::{
        Cluster, Content, Invalid, Key, Kind, Labels, Node, NodeId, Object, Pod, PodId, Quantity,
        Resource, Selector,
    },
    plugins::{Args, Extension},
};
