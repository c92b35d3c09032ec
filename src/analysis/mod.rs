//! The questions that users ask, each answered by running the simulation.

mod autoscalers;
pub mod capacity;
mod caveats;
mod device_caveats;
pub mod diagnose;
mod explain;
mod fates;
mod fixes;
pub mod obstacles;
mod plan;
pub mod resilience;
pub mod validate;
mod what_if;
mod workloads;

pub use autoscalers::autoscaler;
pub use caveats::caveats;
pub use explain::{Explained, Verdict, explain, replica_groups};
pub use fates::{Fate, Outcome};
pub use fixes::{Fix, Fixes, Manifests, Remedy};
pub use plan::Plan;
pub use what_if::WhatIf;
pub use workloads::{Rollout, WorkloadState};
