//! The scheduling framework: what plugins implement and are given, the profiles that order them,
//! and the release being modelled. It mirrors `pkg/scheduler/framework`.

mod attempt;
mod behaviour;
mod effects;
mod event;
mod filter;
mod findings;
mod gates;
mod histogram;
mod phases;
mod profile;
mod release;
mod version;
pub mod without_hints;

pub use attempt::Attempt;
pub use behaviour::Behaviour;
pub use effects::{Effects, PluginRequest};
pub use event::{Actions, Change, ClusterEvent, Event, EventLabel, EventResource, Hint};
pub use filter::{Filter, Filters, keep_nodes};
pub use findings::{Code, Depth, Detail, DeviceProblem, Fact, Findings, NodeView, VolumeProblem};
pub use gates::Gate;
pub use histogram::Histogram;
pub use phases::{
    Bind, MAX_SCORE, Permission, Permit, Plugin, PostBind, PostFilter, PostFilterResult, PreBind,
    PreEnqueue, PreFilter, PreScore, Prepared, QueueSort, QueueTimes, Rank, Refusal, Reserve,
    Score, scale_to_highest,
};
pub use profile::{Caveat, Phase, PluginSet, Profile, Settings};
pub use release::Release;
pub use version::Version;
