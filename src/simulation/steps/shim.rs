//! For callers that still build a step from words.
#![allow(deprecated)]

use std::path::PathBuf;

use super::{Step, StepError};
use crate::{
    model::{Kind, Symbol},
    source::{Inventory, ReadError},
};

#[deprecated(note = "build the step as a value, with Step::new or Step::in_namespace")]
pub struct Surroundings<'a> {
    pub namespace: Symbol,
    pub kinds: &'a [Kind],
    pub read: &'a dyn Fn(&[PathBuf]) -> Result<Inventory, ReadError>,
}

impl Step {
    #[deprecated(note = "build the step as a value, with Step::new or Step::in_namespace")]
    pub fn parse(words: &[String], surroundings: &Surroundings<'_>) -> Result<Self, StepError> {
        let mut step =
            crate::cli::steps::parse(words).map_err(|error| StepError::Usage(error.to_string()))?;
        step.default_namespace = surroundings.namespace;
        step.kinds = surroundings.kinds.into();
        step.manifests = (surroundings.read)(step.action.files())?;
        Ok(step)
    }
}
