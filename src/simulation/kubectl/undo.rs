//! `rollout undo`. Upstream: `pkg/polymorphichelpers/rollback.go`.

use serde_json::Value;

use super::{error::StepError, session::Kubectl};
use crate::{
    controllers::{
        Write,
        workloads::{
            children,
            deployment::{self, REVISION, TEMPLATE_HASH},
            id_of,
        },
    },
    model::{Item, Object, PodTemplate, Workload, kinds},
};

fn revision(set: &Object) -> u64 {
    set.get().map_or(0, deployment::revision)
}

/// The workload's template, as a Deployment would have it.
fn template_of(object: &Object) -> Option<PodTemplate> {
    let mut template = object.get::<Workload>()?.template()?.clone();
    template.metadata.labels = template.metadata.labels.without(TEMPLATE_HASH);
    Some(template)
}

fn is_typed(object: &Object) -> bool {
    Item::Object(object.clone()).is_typed()
}

impl Kubectl<'_> {
    pub fn undo(&mut self, live: &Object, to_revision: Option<u64>) -> Result<(), StepError> {
        if live.kind() == kinds::DEPLOYMENT {
            return self.undo_deployment(live, to_revision);
        }
        let item = Item::Object(live.clone());
        if to_revision.is_some() {
            let why = "--to-revision needs its ControllerRevisions, which are not read: apply the \
                       manifest of that revision instead";
            return Err(StepError::misused(&item, why));
        }
        match self.simulation.revisions.previous(live).cloned() {
            Some(previous) => self.restore(live, &previous),
            None if self.has_created(live) => {
                Err(StepError::blocked(&item, "it has no earlier revision"))
            }
            None => {
                let why = "its earlier pod template cannot be known, since ControllerRevisions are \
                           not read: apply the earlier manifest instead";
                Err(StepError::misused(&item, why))
            }
        }
    }

    fn undo_deployment(
        &mut self,
        live: &Object,
        to_revision: Option<u64>,
    ) -> Result<(), StepError> {
        let item = Item::Object(live.clone());
        let sets = children(self.cluster(), live);
        let latest = sets.iter().map(|set| revision(set)).max().unwrap_or(0);
        // A revision that comes back is renumbered, so the one before the latest is never further off.
        let wanted = to_revision.unwrap_or(latest.saturating_sub(1));
        let Some(&set) = sets
            .iter()
            .find(|set| wanted > 0 && revision(set) == wanted)
        else {
            // ReplicaSets that were made up for the input's pods tell nothing of the past.
            let is_known = self.has_created(live) || sets.iter().any(|set| !is_typed(set));
            return Err(match to_revision {
                None if is_known && wanted == 0 => {
                    StepError::blocked(&item, "it has no earlier revision")
                }
                Some(_) if is_known && wanted > latest => {
                    StepError::blocked(&item, format!("it has no revision {wanted}"))
                }
                _ => {
                    let why = "the input has no ReplicaSet of that revision, so its pod template \
                               cannot be known: apply the earlier manifest instead";
                    StepError::misused(&item, why)
                }
            });
        };
        if wanted == latest {
            return Ok(());
        }
        let mut set = set.clone();
        if is_typed(&set) && template_of(&set) == template_of(live) {
            let warning = "The input does not show how the earlier revision differs, so its pods are \
                           taken to be like the present ones in";
            self.simulation.notes.about(live.key(), warning);
        }
        // A ReplicaSet keeps only the fields that are read, but a state that a step replaced has all.
        let previous = self.simulation.revisions.previous(live);
        let previous = previous
            .filter(|it| template_of(it) == template_of(&set))
            .cloned();
        self.restore(live, previous.as_ref().unwrap_or(&set))?;
        // The Deployment's controller makes it the latest.
        set.edit_meta(|meta| {
            let annotations = meta.annotations.get_or_insert_default();
            annotations.insert(REVISION.into(), latest.saturating_add(1).to_string());
        });
        self.simulation.perform_all(vec![Write::Update(set)]);
        Ok(())
    }

    /// Gives the workload the template of `earlier`.
    fn restore(&mut self, live: &Object, earlier: &Object) -> Result<(), StepError> {
        let item = Item::Object(live.clone());
        let mut json = earlier.whole_json();
        let Some(template) = json.pointer_mut("/spec/template") else {
            return Err(StepError::misused(
                &item,
                "the input has no pod template of that revision",
            ));
        };
        if let Some(Value::Object(labels)) = template.pointer_mut("/metadata/labels") {
            labels.remove(TEMPLATE_HASH);
        }
        let result = self
            .simulation
            .request(|api| api.roll_back(live, earlier, template.take()));
        result.map_err(|why| StepError::blocked(&item, why))
    }

    /// Whether a step created the workload, so that all of its past is known.
    fn has_created(&self, workload: &Object) -> bool {
        let mut applied = self.simulation.ledger.applied.iter();
        applied.any(|it| it.id == id_of(workload) && it.is_new)
    }
}
