//! Every node's kubelet.

mod controller;
mod failing_pods;

pub use controller::Kubelet;
