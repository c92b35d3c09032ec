//! The questions that users ask, each answered by running the simulation.

pub mod audit;
pub mod autoscalers;
pub mod capacity;
pub mod capacity_growth;
mod caveats;
mod device_caveats;
pub mod diagnose;
pub mod drainable;
mod explain;
mod explained_pods;
mod fates;
pub mod fixes;
pub mod ignore;
mod lazy_text;
pub mod margin;
pub mod obstacles;
mod outlooks;
mod pending_reasons;
pub mod plan;
mod pod_group_caveats;
mod refused;
pub mod resilience;
pub mod runs;
pub mod shrink;
mod stalls;
pub mod validate;
mod what_if;
mod workloads;

pub use caveats::caveats;
pub use explain::{Explained, FailureWording, PodVerdict, explain, replica_groups};
pub use explained_pods::{ExplainedGroup, ExplainedPods, GROUPS_IN_FULL, NodeListing};
pub use fates::{PodFate, PodOutcome, Requeue};
pub use fixes::{FixScope, Fixes, Manifests};
pub use lazy_text::LazyText;
pub use outlooks::Outlooks;
pub use pending_reasons::{PendingReason, PendingReasons};
pub use plan::Plan;
pub use refused::{
    FailedCreates, RefusalSource, RefusedWorkload, refused_workload, refused_workloads,
};
pub use stalls::{Stall, StallKind, StalledPod};
pub use what_if::WhatIf;
pub use workloads::{Rollout, WorkloadState};
