//! The controllers that keep workloads' pods running, one module for each kind.
//!
//! They share one work queue, [`Workloads`], since a Deployment must wait for its ReplicaSets. Each
//! looks at one workload, through a `WorkloadSync`, and takes one step towards its spec.

mod adoption;
mod cron_job;
pub mod daemon_set;
mod deployment;
mod desired;
pub mod extra_replica;
mod job;
mod ownership;
mod replica_set;
mod stateful_set;
mod sync;
mod work_queue;

pub use adoption::adopt_orphans;
pub use desired::desired;
pub use ownership::{WorkloadId, id_of, manager, parent, pods_of};
pub use work_queue::Workloads;

pub use crate::model::kinds::has_rollouts;
