//! What plugins implement and are given: phases, findings, events, profiles, and the release being modelled.

mod attempt;
mod effects;
mod event;
mod findings;
mod gates;
mod phases;
mod profile;
mod release;
pub mod without_hints;

pub use attempt::{Attempt, Filters, Histogram};
pub use effects::{Effects, PluginRequest};
pub use event::{Actions, Change, ClusterEvent, Event, EventLabel, EventResource, Hint};
pub use findings::{Code, Depth, Detail, DeviceProblem, Fact, Findings, NodeView, VolumeProblem};
pub use gates::Gate;
pub use phases::{
    Bind, Filter, MAX_SCORE, Permission, Permit, Plugin, PostBind, PostFilter, PostFilterResult,
    PreBind, PreEnqueue, PreFilter, PreScore, Prepared, QueueSort, QueueTimes, Rank, Refusal,
    Reserve, Score, keep_nodes, scale_to_highest,
};
pub use profile::{Caveat, Phase, PluginSet, Profile, Settings};
pub use release::{Release, Version};

#[deprecated(note = "use EventLabel")]
pub type Label = EventLabel;
