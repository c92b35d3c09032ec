//! `patch`.

use super::{error::StepError, session::Kubectl};
use crate::{
    api_server::{PatchError, TemplateChange},
    model::{Item, Workload},
    simulation::step::Patch,
};

impl Kubectl<'_> {
    pub fn patch(&mut self, options: &Patch) -> Result<(), StepError> {
        for live in self.existing(&options.objects)? {
            let patched = self.simulation.request(|api| {
                api.patched(
                    &live,
                    &options.patch,
                    options.patch_type,
                    options.subresource,
                )
            });
            let patched = patched.map_err(|error| match error {
                PatchError::NotAnObject => StepError::Usage(error.to_string()),
                _ => StepError::blocked(&live, error),
            })?;
            match patched.item {
                Item::Object(object)
                    if patched.template == TemplateChange::NewRevision
                        && object.get::<Workload>().is_some() =>
                {
                    let result = self
                        .simulation
                        .request(|api| api.update_with_new_revision(object));
                    result.map_err(|why| StepError::blocked(&live, why))?;
                }
                item => self.update(&live, item)?,
            }
        }
        Ok(())
    }
}
