//! Runs steps, as kubectl would: each verb finds its objects, writes through the API server, and
//! waits where kubectl waits. Upstream: `k8s.io/kubectl/pkg/cmd`.

mod add_node;
mod apply;
mod delete;
mod drain;
mod error;
mod fail;
mod hooks;
mod label;
mod patch;
mod peak;
mod prune;
mod run;
mod session;
mod set;
mod taint;
mod targets;
mod workloads;

pub use add_node::node_template;
pub use error::{Status, StepError};
pub use targets::{key_in, kind_named};
