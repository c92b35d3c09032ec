//! The node controller: it notices dead nodes, and keeps the taints that follow a node's state.
//!
//! Upstream: `pkg/controller/nodelifecycle`, with kube-controller-manager's default flags.

mod controller;
mod taints;
mod zones;

pub use controller::NodeLifecycle;
pub use taints::once_ready;
