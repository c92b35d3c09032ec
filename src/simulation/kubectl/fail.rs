//! `fail`.

use super::{error::StepError, session::Kubectl};
use crate::simulation::step::Nodes;

impl Kubectl<'_> {
    pub fn fail(&mut self, _: &Nodes) -> Result<(), StepError> {
        Err(StepError::Usage(format!(
            "`{}` is not modelled",
            self.step.text
        )))
    }
}
