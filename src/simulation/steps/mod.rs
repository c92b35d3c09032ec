//! Runs steps.

mod add_node;
mod apply;
mod apply_workload;
mod delete;
mod drain;
mod edit;
mod merge;
mod patch;
mod planned;
mod receipts;
mod shim;
mod targets;
mod workload_rules;

use std::time::Duration;

pub use super::step::{SEPARATOR, Step, shell_line};
use super::{Occurrence, Simulation, Stage, step::Action};
use crate::{model::NotFound, source::ReadError};
pub use add_node::NodeTemplate;
pub use apply::is_helm_test;
pub use receipts::Receipts;
#[allow(deprecated)]
pub use shim::Surroundings;
pub use targets::{key_in, kind_named};

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum StepError {
    #[error("{0}")]
    Usage(String),
    #[error(transparent)]
    #[diagnostic(transparent)]
    NotFound(#[from] NotFound),
    #[error(transparent)]
    #[diagnostic(transparent)]
    Read(#[from] ReadError),
    /// kubectl would refuse or hang. That is an answer, so it never reaches the user as an error.
    #[error("{0}")]
    Blocked(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    Done,
    Blocked(String),
    /// An earlier step was blocked.
    Skipped,
}

impl Simulation {
    /// Runs the steps in order, up to the first that is blocked.
    pub fn run_steps(&mut self, steps: &[Step]) -> Result<Vec<Status>, StepError> {
        let mut statuses = Vec::new();
        for (index, step) in steps.iter().enumerate() {
            if statuses
                .last()
                .is_some_and(|status| *status != Status::Done)
            {
                statuses.push(Status::Skipped);
                continue;
            }
            self.enter(Stage::Step(index));
            self.record(Occurrence::Step(step.text.clone()));
            statuses.push(match self.run_step(step) {
                Ok(()) => Status::Done,
                Err(StepError::Blocked(reason)) => Status::Blocked(reason),
                Err(error) => return Err(error),
            });
            self.settle();
        }
        Ok(statuses)
    }

    fn run_step(&mut self, step: &Step) -> Result<(), StepError> {
        step.manifests
            .warnings
            .iter()
            .for_each(|warning| self.notes.add(warning.clone()));
        match &step.action {
            Action::Apply(_) => self.apply(step, true),
            Action::Create(_) => self.apply(step, false),
            Action::Delete(options) => self.delete(step, options),
            Action::Taint(options) => self.taint(step, options),
            Action::Label(options) => self.label(step, options),
            Action::Cordon(nodes) => self.cordon(step, nodes, true),
            Action::Uncordon(nodes) => self.cordon(step, nodes, false),
            Action::AddNode(options) => self.add_nodes(step, options),
            Action::Drain(options) => self.drain(step, options),
            Action::Upgrade(options) => self.upgrade(step, options),
            Action::Scale(options) => self.scale(step, options),
            Action::Patch(options) => self.patch(step, options),
            Action::SetImage(options) => self.set_image(step, options),
            Action::SetResources(options) => self.set_resources(step, options),
            Action::RolloutRestart(targets) => self.restart(step, targets),
            Action::Wait(duration) => {
                self.wait(Duration::min(*duration, MAX_WAIT));
                Ok(())
            }
        }
    }
}

/// A century: longer than any timer that a manifest can set, and far from overflowing the clock.
const MAX_WAIT: Duration = Duration::from_secs(100 * 365 * 24 * 3600);
