//! A model of kube-scheduler, and the `kubectl schedsim` program built on it.

mod analysis;
mod cli;
mod controllers;
mod framework;
mod model;
mod plugins;
mod queue;
mod report;
mod scheduler;
mod simulation;
mod source;

pub use cli::App;
