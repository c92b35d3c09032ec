//! What `validate` is asked to judge.

use super::scenario::Expectation;
use crate::{
    analysis::WhatIf,
    model::{Origin, Symbol},
    simulation::{Stage, step::Step},
};

/// One change to judge: the command line's, followed by a scenario file's if there is one.
#[derive(Clone, Default)]
pub struct Case {
    pub name: String,
    pub steps: Vec<Step>,
    /// For each step, the scenario line that has it.
    pub step_origins: Vec<Option<Origin>>,
    pub expectations: Vec<(Expectation, Origin)>,
    /// Where the expectations' names resolve.
    pub namespace: Symbol,
}

impl Case {
    /// Given what came of the steps, those that selected nothing do not count.
    pub fn has_something_to_check(&self, what_if: Option<&WhatIf>) -> bool {
        if !self.expectations.is_empty() {
            return true;
        }
        self.steps.iter().enumerate().any(|(index, step)| {
            let did_nothing = what_if.is_some_and(|what_if| step_did_nothing(what_if, index));
            step.bears_on_scheduling() && !did_nothing
        })
    }
}

/// Whether the step selected no object, and no step had any effect on a pod.
fn step_did_nothing(what_if: &WhatIf, index: usize) -> bool {
    let empty_selections = &what_if.after.ledger().empty_selections;
    empty_selections.contains(&Stage::Step(index))
        && what_if.fates.iter().all(|fate| fate.stage == Stage::Start)
}
