//! `apply` and `create` of workloads.

use crate::{
    controllers::{Removal, workloads},
    model::{Object, PodTemplate, Workload, kinds, template_digest::DIGEST},
    simulation::Simulation,
};

fn digest(workload: &Workload) -> Option<&String> {
    workload.metadata.annotations.as_ref()?.get(DIGEST)
}

/// What the API server insists on before it stores a workload of a kind that it knows.
fn check(object: &Object, workload: &Workload) -> Result<(), String> {
    let template = workload.template().ok_or("it has no pod template")?;
    let needs_selector = object.kind().group == "apps";
    if needs_selector && workload.spec.selector.is_none() {
        return Err("spec.selector is missing".into());
    }
    if needs_selector && !workload.selector()?.matches(&template.metadata.labels) {
        return Err("its selector does not match its template's labels".into());
    }
    Ok(())
}

impl Simulation {
    pub(super) fn apply_workload(&mut self, object: &Object, applied: &Workload) -> Result<(), String> {
        let (kind, key) = (object.kind(), object.key());
        check(object, applied)?;
        let mut merged = Workload { status: Default::default(), ..applied.clone() };
        let is_hook =
            applied.metadata.annotations.as_ref().is_some_and(|annotations| annotations.contains_key("helm.sh/hook"));
        if is_hook && self.cluster().object(kind, key).is_some() {
            // Helm deletes a hook's last run before it creates the next.
            self.delete_object(kind, key).into_iter().for_each(|pod| self.delete_pod(pod, Removal::Deleted, None));
        }
        let Some(live) = self.cluster().object(kind, key).and_then(Object::get::<Workload>) else {
            self.write_workload(Object::with_kind(kind, merged), false);
            return Ok(());
        };
        if kind.group == "apps" && live.spec.selector.is_some() && live.selector() != applied.selector() {
            return Err("its selector cannot be changed".into());
        }
        let containers = |template: Option<&PodTemplate>| -> Vec<_> {
            template
                .iter()
                .flat_map(|template| template.spec.all_containers())
                .map(|c| (c.name, c.image, c.resources.clone()))
                .collect()
        };
        if kind == kinds::JOB && containers(live.template()) != containers(applied.template()) {
            return Err("a Job's pod template cannot be changed".into());
        }
        let is_unchanged = kind == kinds::JOB || (digest(live).is_some() && digest(live) == digest(applied));
        if is_unchanged {
            merged.spec.template = live.spec.template.clone();
        } else if workloads::has_rollouts(kind)
            && live.template().map(|template| &template.spec) == applied.template().map(|template| &template.spec)
        {
            let why = "Nothing that scheduling reads has changed, but their whole template cannot be shown to be the same, so a rollout is rehearsed for";
            self.notes.about(key, why);
        }
        let Some(live) = self.cluster().object(kind, key).and_then(Object::get::<Workload>) else { return Ok(()) };
        merged.spec.replicas = applied.spec.replicas.or(live.spec.replicas);
        merged.spec.paused |= live.spec.paused;
        (merged.status, merged.metadata.owner_references) =
            (live.status.clone(), live.metadata.owner_references.clone());
        self.write_workload(Object::with_kind(kind, merged), !is_unchanged);
        Ok(())
    }
}
