//! The verbs of `rollout`.

use serde_json::json;

use super::{error::StepError, session::Kubectl};
use crate::{
    api_server::PatchType,
    model::{Item, Workload, kinds},
    simulation::step::{Objects, Rollout},
};

const RESTARTED_AT: &str = "kubectl.kubernetes.io/restartedAt";

impl Kubectl<'_> {
    pub fn rollout(&mut self, objects: &Objects, rollout: Rollout) -> Result<(), StepError> {
        let items = self.existing(objects)?;
        self.visit(items, |kubectl, live| kubectl.rollout_of(live, rollout))
    }

    fn rollout_of(&mut self, live: &Item, rollout: Rollout) -> Result<(), StepError> {
        let refuse = |why| Err(StepError::blocked(live, why));
        let object = match live {
            Item::Object(object) if kinds::has_rollouts(live.kind()) => object,
            _ if rollout == Rollout::Restart => return refuse("this kind cannot be restarted"),
            _ => return refuse("this kind has no rollouts"),
        };
        let is_paused = object.get::<Workload>().is_some_and(|it| it.spec.paused);
        let patch = match rollout {
            Rollout::Restart | Rollout::Undo { .. } if is_paused => return refuse("it is paused"),
            Rollout::Pause | Rollout::Resume if live.kind() != kinds::DEPLOYMENT => {
                return refuse("only a Deployment can be paused");
            }
            Rollout::Pause if is_paused => return refuse("it is already paused"),
            Rollout::Resume if !is_paused => return refuse("it is not paused"),
            Rollout::Pause | Rollout::Resume => json!({"spec": {"paused": !is_paused}}),
            Rollout::Restart => {
                // Steps take no time, so the clock alone would not tell two restarts apart.
                let serial = self.simulation.history.len();
                let time = format!("{} ({serial})", self.cluster().now());
                json!({"spec": {"template": {"metadata": {"annotations": {RESTARTED_AT: time}}}}})
            }
            Rollout::Undo { to_revision } => return self.undo(object, to_revision),
            Rollout::Status { .. } if object.get().is_some_and(Workload::updates_on_delete) => {
                return refuse("it updates OnDelete, so kubectl has no status for it");
            }
            Rollout::Status { watch: false, .. } => return Ok(()),
            Rollout::Status { timeout, .. } => return self.await_rollout(live, timeout),
        };
        self.send_patch(live, &patch, PatchType::Merge)
    }
}
