//! The scheduler: it owns the cluster and the queue, hears of changes, and runs cycles. It mirrors
//! `pkg/scheduler`.
//!
//! Changes come in through `informers`, and `events` tells the queue of them. `schedule_one` pops
//! a pod and gives it to `cycle`, which decides and changes nothing. If a node fits, `binding`
//! takes the pod through Reserve, Permit and Bind. If none does, the pod goes back to the queue,
//! and `preemption` evicts any victims that PostFilter chose. All of it is written to the
//! `journal`, for the simulation to read. The pods of a PodGroup go through `pod_group` together.
//!
//! `classes`, `setbacks` and `sleepers` only save work, and change no answer.

mod binding;
mod classes;
mod cycle;
mod deferred_filter;
mod events;
mod fit;
mod informers;
mod journal;
mod pod_group;
mod pod_group_dry_runs;
mod pod_group_preemption;
mod pod_group_trial;
mod preemption;
mod preparation;
mod ranking;
mod requests;
#[cfg(test)]
mod retry_tests;
mod schedule_one;
mod search;
mod setbacks;
mod sleepers;
mod state;
#[cfg(test)]
mod tests;
mod updates;
mod waiting;

pub use cycle::{Decision, Failure};
pub use fit::Fit;
pub use journal::{Happening, Record};
pub use preparation::Rejection;
pub use ranking::{Ranking, Ties};
pub use state::Scheduler;
