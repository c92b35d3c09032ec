//! A model of kube-scheduler.

mod framework;
mod model;
mod plugins;
mod queue;
mod scheduler;
mod source;
