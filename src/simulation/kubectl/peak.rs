//! `peak`.

use super::{error::StepError, session::Kubectl};
use crate::simulation::step::Objects;

impl Kubectl<'_> {
    pub fn peak(&mut self, _: Option<&Objects>) -> Result<(), StepError> {
        Err(StepError::Usage(format!(
            "`{}` is not modelled",
            self.step.text
        )))
    }
}
