//! `patch`, `set`, `scale` and `rollout restart`: edits of an object that exists.

use serde_json::Value;

use super::{Step, StepError, apply::is_allowed_update, merge, workload_rules};
use crate::{
    controllers::{Removal, workloads},
    model::{
        Container, Item, Kind, MAX_REPLICAS_IN_ALL, Object, Pod, PodSpec, Workload, did_you_mean,
        kinds, template_digest::DIGEST,
    },
    simulation::{
        Simulation,
        step::{Objects, Patch, PatchType, Scale, SetImage, SetResources, Subresource},
    },
    source,
};

fn blocked(item: &Item, why: impl std::fmt::Display) -> StepError {
    StepError::Blocked(format!(
        "{} {}: {why}",
        item.kind().name.to_lowercase(),
        item.key()
    ))
}

fn workload_of(item: &Item) -> Option<&Workload> {
    if let Item::Object(object) = item {
        object.get()
    } else {
        None
    }
}

fn with_workload(kind: Kind, workload: Workload) -> Item {
    Item::Object(Object::with_kind(kind, workload))
}

/// The containers that a name, which may hold `*`, picks.
fn chosen<'a>(
    spec: &'a mut PodSpec,
    pattern: &str,
    with_init: bool,
) -> Result<Vec<&'a mut Container>, String> {
    let hint = did_you_mean(
        pattern,
        spec.all_containers()
            .map(|container| container.name.as_str()),
    );
    let matches = |name: &str| match pattern.split_once('*') {
        Some((start, end)) => name
            .strip_prefix(start)
            .is_some_and(|rest| rest.ends_with(end.trim_start_matches('*'))),
        None => name == pattern,
    };
    let candidates = spec
        .init_containers
        .iter_mut()
        .filter(|_| with_init)
        .chain(&mut spec.containers);
    let found: Vec<_> = candidates
        .filter(|container| matches(&container.name))
        .collect();
    if found.is_empty() {
        Err(format!("it has no container {pattern:?}.{hint}"))
    } else {
        Ok(found)
    }
}

/// Applies a JSON patch. Says whether it also aims at fields that are not kept, and so cannot be checked.
fn apply_json_patch(json: &mut Value, patch: &Value) -> Result<bool, String> {
    const UNREAD: [&str; 10] = [
        "env",
        "envFrom",
        "args",
        "command",
        "volumeMounts",
        "livenessProbe",
        "readinessProbe",
        "startupProbe",
        "securityContext",
        "imagePullPolicy",
    ];
    let operations: json_patch::Patch = serde_json::from_value(patch.clone())
        .map_err(|error| format!("the JSON patch is invalid: {error}"))?;
    let (unread, read): (Vec<_>, Vec<_>) = operations.0.into_iter().partition(|operation| {
        operation
            .path()
            .as_str()
            .split('/')
            .any(|part| UNREAD.contains(&part))
    });
    for operation in read {
        // An empty map is left out of the model, though the live object may well have it.
        let mut parents = operation
            .path()
            .as_str()
            .rmatch_indices('/')
            .map(|(end, _)| &operation.path().as_str()[..end]);
        if let Some(parent) = parents
            .next()
            .filter(|parent| parent.ends_with("/resources") && json.pointer(parent).is_none())
            && let Some(Value::Object(container)) = parents
                .next()
                .and_then(|container| json.pointer_mut(container))
        {
            container.insert(
                parent.rsplit('/').next().unwrap_or_default().into(),
                Value::Object(Default::default()),
            );
        }
        json_patch::patch(json, std::slice::from_ref(&operation))
            .map_err(|error| error.to_string())?;
    }
    Ok(!unread.is_empty())
}

impl Simulation {
    /// Stores an edited object. `is_new_revision` forces a rollout for a change that the model does not keep.
    fn revise(&mut self, old: &Item, new: Item, is_new_revision: bool) -> Result<(), StepError> {
        match (old, new) {
            (Item::Pod(live), Item::Pod(edited)) => self
                .revise_pod(live, edited)
                .map_err(|why| blocked(old, why)),
            (Item::Object(live), Item::Object(mut edited)) if workload_of(old).is_some() => {
                let is_new_revision = is_new_revision
                    || live.get().and_then(Workload::template)
                        != edited.get().and_then(Workload::template);
                if is_new_revision && live.kind() == kinds::JOB {
                    return Err(blocked(old, "a Job's pod template cannot be changed"));
                }
                if let Some((before, after)) = live.get().zip(edited.get()) {
                    let kind = live.kind();
                    workload_rules::check_update(kind, before, after)
                        .map_err(|why| blocked(old, why))?;
                    // A snapshot that a person typed may have been lax already, which is not this step's fault.
                    if workload_rules::check(kind, before).is_ok() {
                        workload_rules::check(kind, after).map_err(|why| blocked(old, why))?;
                    }
                }
                if is_new_revision {
                    edited.edit_meta(|meta| {
                        drop(
                            meta.annotations
                                .as_mut()
                                .map(|annotations| annotations.remove(DIGEST)),
                        )
                    });
                }
                self.store_workload(edited, is_new_revision);
                Ok(())
            }
            (_, new) => {
                self.update(new);
                Ok(())
            }
        }
    }

    fn revise_pod(&mut self, live: &Pod, mut edited: Pod) -> Result<(), String> {
        let Some(id) = self.cluster().pod_named(live.key()) else {
            return Ok(());
        };
        let mut resized = live.spec().clone();
        resized
            .all_containers_mut()
            .zip(edited.spec().all_containers())
            .for_each(|(container, new)| container.resources = new.resources.clone());
        let is_in_place = live.node_name == edited.node_name
            && is_allowed_update(
                if live.node_name.is_some() {
                    &resized
                } else {
                    live.spec()
                },
                edited.spec(),
            );
        if is_in_place {
            if resized != *live.spec() {
                self.notes.about(live.key(), "These running pods are taken to be resized in place, which needs --subresource resize and room on the node");
            }
            self.update_pod(id, edited);
            return Ok(());
        }
        if live.node_name.is_some() {
            return Err(
                "of a running pod's spec, only images, resources and added tolerations can change"
                    .into(),
            );
        }
        if edited.spec().priority_class_name != live.spec().priority_class_name
            && edited.spec().priority == live.spec().priority
        {
            edited.shape = edited
                .shape
                .edited(|spec| (spec.priority, spec.preemption_policy) = (None, None))
                .map_err(|error| error.to_string())?;
        }
        self.admit(&mut edited)?;
        self.notes.about(
            live.key(),
            "These pods' changed fields are fixed, so each is deleted and created anew",
        );
        self.controllers.disown(&[id]);
        self.delete_pod(id, Removal::Deleted, None);
        self.create_pod(edited, Some(id)).map(drop)
    }

    pub(super) fn patch(&mut self, step: &Step, options: &Patch) -> Result<(), StepError> {
        let patch = &options.patch;
        for item in self.existing(step, &options.objects)? {
            let before = item.to_json();
            let mut after = before.clone();
            let mut has_unread = false;
            match options.patch_type {
                PatchType::Json => {
                    has_unread =
                        apply_json_patch(&mut after, patch).map_err(|why| blocked(&item, why))?
                }
                _ if !patch.is_object() => {
                    return Err(StepError::Usage(
                        "the patch must be an object; for a list of operations add --type json"
                            .into(),
                    ));
                }
                PatchType::Merge => json_patch::merge(&mut after, patch),
                PatchType::Strategic => merge::strategic(&mut after, patch),
            }
            if options.subresource != Some(Subresource::Status)
                && after.get("status") != before.get("status")
            {
                self.notes.about(
                    item.key(),
                    "Like kubectl, patch changes a status only with --subresource status, so it is left as it is for",
                );
                after["status"] = before
                    .get("status")
                    .cloned()
                    .unwrap_or_else(|| Value::Object(Default::default()));
            }
            for slip in source::misspelt_fields(&item, &after) {
                self.notes.add(format!(
                    "The patch of {} {}: {slip}",
                    item.kind().name,
                    item.key()
                ));
            }
            let edited = item
                .kind()
                .parse(&after.to_string())
                .map_err(|invalid| blocked(&item, invalid))?;
            if edited.key() != item.key() {
                return Err(blocked(&item, "its name and namespace cannot be changed"));
            }
            let is_new_revision =
                has_unread || after.pointer("/spec/template") != before.pointer("/spec/template");
            self.revise(&item, edited, is_new_revision)?;
        }
        Ok(())
    }

    /// Edits the spec of each pod, or the pod template of each workload.
    fn edit_specs(
        &mut self,
        items: Vec<Item>,
        edit: impl Fn(&mut PodSpec) -> Result<(), String>,
    ) -> Result<(), StepError> {
        for item in items {
            let mut json = item.to_json();
            let paths = [
                "/spec/jobTemplate/spec/template/spec",
                "/spec/template/spec",
            ]
            .into_iter()
            .chain((item.kind() == Kind::POD).then_some("/spec"));
            let Some(place) = paths
                .into_iter()
                .find(|path| json.pointer(path).is_some())
                .and_then(|path| json.pointer_mut(path))
            else {
                return Err(StepError::Usage(format!(
                    "a {} has no containers",
                    item.kind().name
                )));
            };
            let mut spec: PodSpec =
                serde_json::from_value(place.take()).map_err(|error| blocked(&item, error))?;
            edit(&mut spec).map_err(|why| {
                StepError::Usage(format!(
                    "{} {}: {why}",
                    item.kind().name.to_lowercase(),
                    item.key()
                ))
            })?;
            *place = serde_json::to_value(spec).unwrap_or_default();
            let edited = item
                .kind()
                .parse(&json.to_string())
                .map_err(|invalid| blocked(&item, invalid))?;
            self.revise(&item, edited, false)?;
        }
        Ok(())
    }

    pub(super) fn set_image(&mut self, step: &Step, options: &SetImage) -> Result<(), StepError> {
        let items = self.existing(step, &options.objects)?;
        self.edit_specs(items, |spec| {
            for change in &options.changes {
                chosen(spec, &change.container, true)?
                    .into_iter()
                    .for_each(|container| container.image = change.image.as_str().into());
            }
            Ok(())
        })
    }

    pub(super) fn set_resources(
        &mut self,
        step: &Step,
        options: &SetResources,
    ) -> Result<(), StepError> {
        let pattern = options.containers.as_deref().unwrap_or("*");
        let items = self.existing(step, &options.objects)?;
        self.edit_specs(items, |spec| {
            for container in chosen(spec, pattern, pattern != "*")? {
                container.resources.requests.extend(&options.requests);
                container.resources.limits.extend(&options.limits);
            }
            Ok(())
        })
    }

    pub(super) fn scale(&mut self, step: &Step, options: &Scale) -> Result<(), StepError> {
        let items = self.existing(step, &options.objects)?;
        if items.len().saturating_mul(options.replicas as usize) > MAX_REPLICAS_IN_ALL {
            let why = format!(
                "`{}` asks for more than the limit of {MAX_REPLICAS_IN_ALL} pods in all",
                step.text
            );
            return Err(StepError::Usage(why));
        }
        for item in items {
            let is_scalable =
                ![kinds::DAEMON_SET, kinds::JOB, kinds::CRON_JOB].contains(&item.kind());
            let mut workload = workload_of(&item)
                .filter(|_| is_scalable)
                .ok_or_else(|| blocked(&item, "this kind cannot be scaled"))?
                .clone();
            if let Some(expected) = options
                .current_replicas
                .filter(|&expected| expected != workload.replicas())
            {
                return Err(blocked(
                    &item,
                    format!("it has {} replicas, not {expected}", workload.replicas()),
                ));
            }
            workload.spec.replicas = Some(options.replicas);
            self.revise(&item, with_workload(item.kind(), workload), false)?;
        }
        Ok(())
    }

    pub(super) fn restart(&mut self, step: &Step, objects: &Objects) -> Result<(), StepError> {
        for item in self.existing(step, objects)? {
            match workload_of(&item).filter(|_| workloads::has_rollouts(item.kind())) {
                None => return Err(blocked(&item, "this kind cannot be restarted")),
                Some(workload) if workload.spec.paused => {
                    return Err(blocked(&item, "it is paused"));
                }
                Some(_) => self.revise(&item, item.clone(), true)?,
            }
        }
        Ok(())
    }
}
