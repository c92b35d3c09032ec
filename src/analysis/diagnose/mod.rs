//! Why there is a backlog: what the real scheduler has been doing, set beside our own verdicts.
//!
//! `evidence` holds what the input says: Leases, Events and logs, and the time. From that `health`
//! judges whether the scheduler is at work, and `backlog` finds the cause of each Pending pod.

mod backlog;
mod clock;
mod diagnosed;
mod evidence;
mod health;
mod lease;
mod log;
mod pod_status;

pub use backlog::{BacklogCause, BacklogDetail, BacklogPod, SimulatedVerdict};
pub use diagnosed::{DeadNode, Diagnosed};
pub use evidence::Evidence;
pub use health::{Health, HealthSignal, SchedulerState, health, scheduler_pods};
pub use lease::{LeaseState, LeaseStatus};
pub use log::{Log, Milestone};
