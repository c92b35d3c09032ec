//! `apply` and `create` of workloads.

use super::workload_rules::{adds_placement, check, check_update};
use crate::{
    controllers::{Removal, workloads},
    model::{Object, PodTemplate, Workload, kinds, template_digest::DIGEST},
    simulation::Simulation,
};

fn digest(workload: &Workload) -> Option<&String> {
    workload.metadata.annotations.as_ref()?.get(DIGEST)
}

impl Simulation {
    /// Stores the workload, and warns where no pod will put its template to the test.
    pub(super) fn store_workload(&mut self, object: Object, is_new_revision: bool) {
        let (kind, key) = (object.kind(), object.key());
        let is_untried = is_new_revision || self.cluster().object(kind, key).is_none();
        let warning = object.get::<Workload>().filter(|_| is_untried).and_then(|Workload { spec, .. }| {
            let is_on_delete = spec.update_strategy.as_ref().is_some_and(|s| s.kind.as_deref() == Some("OnDelete"));
            if spec.paused || spec.suspend {
                Some("These workloads are paused or suspended, so their new pod template is not tried")
            } else if kind == kinds::DAEMON_SET && workloads::desired(self.cluster(), &object) == 0 {
                Some("No node is eligible for these DaemonSets, so they run nowhere")
            } else {
                (is_on_delete && is_new_revision)
                    .then_some("These workloads update OnDelete, so their new pod template is tried only where a pod is deleted or added")
            }
        });
        warning
            .into_iter()
            .for_each(|warning| self.notes.about(key, warning));
        self.write_workload(object, is_new_revision);
    }

    pub(super) fn apply_workload(
        &mut self,
        object: &Object,
        applied: &Workload,
    ) -> Result<(), String> {
        let (kind, key) = (object.kind(), object.key());
        check(kind, applied)?;
        let mut merged = Workload {
            status: Default::default(),
            ..applied.clone()
        };
        let is_hook = applied
            .metadata
            .annotations
            .as_ref()
            .is_some_and(|annotations| annotations.contains_key("helm.sh/hook"));
        if is_hook && self.cluster().object(kind, key).is_some() {
            // Helm deletes a hook's last run before it creates the next.
            self.delete_object(kind, key)
                .into_iter()
                .for_each(|pod| self.delete_pod(pod, Removal::Deleted, None));
        }
        let Some(live) = self
            .cluster()
            .object(kind, key)
            .and_then(Object::get::<Workload>)
        else {
            self.store_workload(Object::with_kind(kind, merged), false);
            return Ok(());
        };
        check_update(kind, live, applied)?;
        let containers = |template: Option<&PodTemplate>| -> Vec<_> {
            template
                .iter()
                .flat_map(|template| template.spec.all_containers())
                .map(|c| (c.name, c.image, c.resources.clone()))
                .collect()
        };
        let is_moved = live
            .template()
            .zip(applied.template())
            .is_some_and(|(a, b)| adds_placement(&a.spec, &b.spec));
        // A suspended Job may still be sent elsewhere.
        let is_fixed = containers(live.template()) != containers(applied.template())
            || (is_moved && !live.spec.suspend);
        if kind == kinds::JOB && is_fixed {
            return Err("a Job's pod template cannot be changed".into());
        }
        let is_unchanged = (kind == kinds::JOB && !is_moved)
            || (digest(live).is_some() && digest(live) == digest(applied));
        if is_unchanged {
            merged.spec.template = live.spec.template.clone();
        } else if workloads::has_rollouts(kind)
            && live.template().map(|template| &template.spec)
                == applied.template().map(|template| &template.spec)
        {
            let why = "Nothing that scheduling reads has changed, but their whole template cannot be shown to be the same, so a rollout is rehearsed for";
            self.notes.about(key, why);
        }
        let Some(live) = self
            .cluster()
            .object(kind, key)
            .and_then(Object::get::<Workload>)
        else {
            return Ok(());
        };
        merged.spec.replicas = applied.spec.replicas.or(live.spec.replicas);
        merged.spec.paused |= live.spec.paused;
        (merged.status, merged.metadata.owner_references) =
            (live.status.clone(), live.metadata.owner_references.clone());
        self.store_workload(Object::with_kind(kind, merged), !is_unchanged);
        Ok(())
    }
}
