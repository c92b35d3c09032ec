//! `scale` and `rollout restart`.

use super::{error::StepError, session::Kubectl};
use crate::{
    model::{Item, MAX_REPLICAS_IN_ALL, Object, Workload, kinds},
    simulation::step::{Objects, Scale},
};

impl Kubectl<'_> {
    pub fn scale(&mut self, options: &Scale) -> Result<(), StepError> {
        let items = self.existing(&options.objects)?;
        if items.len().saturating_mul(options.replicas as usize) > MAX_REPLICAS_IN_ALL {
            return Err(StepError::Usage(format!(
                "`{}` asks for more than the limit of {MAX_REPLICAS_IN_ALL} pods in all",
                self.step.text
            )));
        }
        for live in items {
            let kind = live.kind();
            let has_scale = ![kinds::DAEMON_SET, kinds::JOB, kinds::CRON_JOB].contains(&kind);
            let mut workload = match workload_of(&live) {
                Some(workload) if has_scale => workload.clone(),
                _ => return Err(StepError::blocked(&live, "this kind cannot be scaled")),
            };
            if let Some(expected) = options.current_replicas
                && expected != workload.replicas()
            {
                let why = format!("it has {} replicas, not {expected}", workload.replicas());
                return Err(StepError::blocked(&live, why));
            }
            workload.spec.replicas = Some(options.replicas);
            self.update(&live, Item::Object(Object::with_kind(kind, workload)))?;
        }
        Ok(())
    }

    pub fn restart(&mut self, objects: &Objects) -> Result<(), StepError> {
        for live in self.existing(objects)? {
            let workload = match workload_of(&live) {
                Some(workload) if kinds::has_rollouts(live.kind()) => workload,
                _ => return Err(StepError::blocked(&live, "this kind cannot be restarted")),
            };
            if workload.spec.paused {
                return Err(StepError::blocked(&live, "it is paused"));
            }
            let object = Object::with_kind(live.kind(), workload.clone());
            let result = self
                .simulation
                .request(|api| api.update_with_new_revision(object));
            result.map_err(|why| StepError::blocked(&live, why))?;
        }
        Ok(())
    }
}

fn workload_of(item: &Item) -> Option<&Workload> {
    match item {
        Item::Object(object) => object.get(),
        Item::Pod(_) | Item::Node(_) => None,
    }
}
