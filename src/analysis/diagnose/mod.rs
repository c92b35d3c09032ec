//! Why there is a backlog: what the real scheduler has been doing, set beside our own verdicts.

mod backlog;
mod evidence;
mod health;
mod log;

pub use backlog::{Cause, NODE_MISSING, NODE_UNREADY, Opinion, Waiting, backlog};
pub use evidence::{Clock, Evidence};
pub use health::{Health, Sign, State, Tenure, health, scheduler_pods};
pub use log::{Log, Turn};
