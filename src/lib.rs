//! A model of kube-scheduler.

mod model;
mod source;
