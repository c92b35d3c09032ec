//! `set image`, `set resources` and `set env`. Each sends a strategic merge patch of containers.

use serde_json::{Map, Value, json};

use super::{error::StepError, session::Kubectl};
use crate::{
    api_server::PatchType,
    model::{Container, Item, Kind, PodSpec, ResourceList, did_you_mean, kinds},
    simulation::step::{ImageChange, SetEnv, SetImage, SetResources},
};

impl Kubectl<'_> {
    pub fn set_image(&mut self, options: &SetImage) -> Result<(), StepError> {
        // Unlike the other two, this verb takes no pattern but a lone `*`.
        let picks = |change: &ImageChange, name: &str| ["*", name].contains(&&*change.container);
        let items = self.existing(&options.objects)?;
        self.visit(items, |kubectl, live| {
            for change in &options.changes {
                require_container(live, &change.container, |name| picks(change, name))?;
            }
            kubectl.patch_containers(live, |container| {
                let change = options
                    .changes
                    .iter()
                    .rfind(|it| picks(it, &container.name))?;
                Some(json!({"image": change.image}))
            })
        })
    }

    pub fn set_resources(&mut self, options: &SetResources) -> Result<(), StepError> {
        let pattern = options.containers.as_deref().unwrap_or("*");
        let items = self.existing(&options.objects)?;
        self.visit(items, |kubectl, live| {
            require_container(live, pattern, |name| matches_pattern(name, pattern))?;
            kubectl.patch_containers(live, |container| {
                let held = &container.resources;
                let mut resources = Map::new();
                add_amounts(
                    &mut resources,
                    "requests",
                    &options.requests,
                    &held.requests,
                );
                add_amounts(&mut resources, "limits", &options.limits, &held.limits);
                let is_changed = matches_pattern(&container.name, pattern) && !resources.is_empty();
                is_changed.then(|| json!({"resources": resources}))
            })
        })
    }

    pub fn set_env(&mut self, options: &SetEnv) -> Result<(), StepError> {
        let pattern = options.containers.as_deref().unwrap_or("*");
        let mut env = Vec::new();
        for change in &options.changes {
            env.push(match &change.value {
                Some(value) => json!({"name": change.name, "value": value, "valueFrom": null}),
                None => json!({"name": change.name, "$patch": "delete"}),
            });
        }
        let items = self.existing(&options.objects)?;
        self.visit(items, |kubectl, live| {
            if !pod_spec(live)?
                .all_containers()
                .any(|it| matches_pattern(&it.name, pattern))
            {
                let warning =
                    format!("No container matches {pattern:?}, so set env changes nothing in");
                kubectl.simulation.notes.about(live.key(), warning);
            }
            kubectl.patch_containers(live, |container| {
                matches_pattern(&container.name, pattern).then(|| json!({"env": env}))
            })
        })
    }

    /// Patches the containers, init containers too, for which `patch_of` has a patch.
    fn patch_containers(
        &mut self,
        live: &Item,
        patch_of: impl Fn(&Container) -> Option<Value>,
    ) -> Result<(), StepError> {
        let spec = pod_spec(live)?;
        let mut lists = Map::new();
        for (list, containers) in [
            ("containers", &spec.containers),
            ("initContainers", &spec.init_containers),
        ] {
            let mut patches = Vec::new();
            for container in containers {
                if let Some(mut patch) = patch_of(container) {
                    patch["name"] = json!(container.name);
                    patches.push(patch);
                }
            }
            if !patches.is_empty() {
                lists.insert(list.into(), patches.into());
            }
        }
        if lists.is_empty() {
            return Ok(());
        }
        let mut patch = json!({"spec": lists});
        if live.kind() != Kind::POD {
            patch = json!({"spec": {"template": patch}});
        }
        if live.kind() == kinds::CRON_JOB {
            patch = json!({"spec": {"jobTemplate": patch}});
        }
        self.send_patch(live, &patch, PatchType::Strategic)
    }
}

/// Adds the amounts that differ from those held, if any do.
fn add_amounts(
    resources: &mut Map<String, Value>,
    field: &str,
    wanted: &ResourceList,
    held: &ResourceList,
) {
    let mut changed = wanted.clone();
    changed.retain(|name, amount| held.get(name) != Some(amount));
    if !changed.is_empty() {
        resources.insert(field.into(), json!(changed));
    }
}

fn pod_spec(live: &Item) -> Result<&PodSpec, StepError> {
    live.pod_spec()
        .ok_or_else(|| StepError::Usage(format!("a {} has no containers", live.kind().name)))
}

fn require_container(
    live: &Item,
    pattern: &str,
    picks: impl Fn(&str) -> bool,
) -> Result<(), StepError> {
    let spec = pod_spec(live)?;
    if spec
        .all_containers()
        .any(|container| picks(&container.name))
    {
        return Ok(());
    }
    let hint = did_you_mean(pattern, spec.all_containers().map(|it| it.name.as_str()));
    Err(StepError::misused(
        live,
        format!("it has no container {pattern:?}.{hint}"),
    ))
}

/// `*` stands for any text. As in kubectl, what comes before the first `*` need not start the name.
fn matches_pattern(name: &str, pattern: &str) -> bool {
    let Some((start, end)) = pattern.rsplit_once('*') else {
        return name == pattern;
    };
    let mut rest = name;
    for part in start.split('*') {
        match rest.split_once(part) {
            Some((_, after)) => rest = after,
            None => return false,
        }
    }
    rest.ends_with(end)
}
