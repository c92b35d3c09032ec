//! What every command is run with.

use std::cell::RefCell;

use super::options::Options;
use crate::{
    analysis::{PendingReasons, WhatIf},
    plugins::Registry,
    report::FAILURE_WORDING,
};

pub struct Context<'a> {
    pub options: Options,
    pub registry: &'a Registry,
    input_warnings: RefCell<Vec<String>>,
}

impl<'a> Context<'a> {
    pub fn new(options: Options, registry: &'a Registry) -> Self {
        Self {
            options,
            registry,
            input_warnings: RefCell::default(),
        }
    }

    /// Why the pods that stay pending have no node, as far as the output format will show it.
    pub fn pending_reasons(&self, what_if: &WhatIf) -> PendingReasons {
        if self.options.format.is_brief() {
            PendingReasons::for_brief_page(what_if, FAILURE_WORDING)
        } else {
            PendingReasons::find(what_if, FAILURE_WORDING)
        }
    }

    /// Keeps the snapshot's warnings. They may explain an error, which leaves no report to show
    /// them.
    pub fn keep_input_warnings(&self, warnings: Vec<String>) {
        self.input_warnings.replace(warnings);
    }

    pub fn take_input_warnings(&self) -> Vec<String> {
        self.input_warnings.take()
    }
}
