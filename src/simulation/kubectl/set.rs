//! `set image` and `set resources`.

use super::{error::StepError, session::Kubectl};
use crate::{
    model::{Container, Content, Invalid, Item, Object, PodSpec, Shape, Workload, did_you_mean},
    simulation::step::{Objects, SetImage, SetResources},
};

#[derive(Debug, thiserror::Error)]
#[error("it has no container {pattern:?}.{hint}")]
struct NoSuchContainer {
    pattern: String,
    hint: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum InitContainers {
    Included,
    LeftOut,
}

impl Kubectl<'_> {
    pub fn set_image(&mut self, options: &SetImage) -> Result<(), StepError> {
        self.edit_specs(&options.objects, |spec| {
            for change in &options.changes {
                for container in containers(spec, &change.container, InitContainers::Included)? {
                    container.image = change.image.as_str().into();
                }
            }
            Ok(())
        })
    }

    pub fn set_resources(&mut self, options: &SetResources) -> Result<(), StepError> {
        let pattern = options.containers.as_deref().unwrap_or("*");
        let init_containers = if pattern == "*" {
            InitContainers::LeftOut
        } else {
            InitContainers::Included
        };
        self.edit_specs(&options.objects, |spec| {
            for container in containers(spec, pattern, init_containers)? {
                container.resources.requests.extend(&options.requests);
                container.resources.limits.extend(&options.limits);
            }
            Ok(())
        })
    }

    /// Edits the spec of each pod, or the pod template of each workload.
    fn edit_specs(
        &mut self,
        objects: &Objects,
        edit: impl Fn(&mut PodSpec) -> Result<(), NoSuchContainer>,
    ) -> Result<(), StepError> {
        for live in self.existing(objects)? {
            let Some(mut spec) = live.pod_spec().cloned() else {
                let why = format!("a {} has no containers", live.kind().name);
                return Err(StepError::Usage(why));
            };
            edit(&mut spec).map_err(|why| StepError::misused(&live, why))?;
            let edited =
                with_pod_spec(&live, spec).map_err(|why| StepError::blocked(&live, why))?;
            self.update(&live, edited)?;
        }
        Ok(())
    }
}

fn with_pod_spec(live: &Item, spec: PodSpec) -> Result<Item, Invalid> {
    let mut item = live.clone();
    match &mut item {
        Item::Pod(pod) => pod.shape = Shape::intern(spec)?,
        Item::Object(object) => {
            if let Some(mut workload) = object.get::<Workload>().cloned() {
                if let Some(template) = workload.template_mut() {
                    template.spec = spec;
                }
                Content::prepare(&mut workload)?;
                *object = Object::with_kind(object.kind(), workload);
            }
        }
        Item::Node(_) => {}
    }
    Ok(item)
}

/// The containers that a name, which may hold `*`, picks.
fn containers<'a>(
    spec: &'a mut PodSpec,
    pattern: &str,
    init_containers: InitContainers,
) -> Result<Vec<&'a mut Container>, NoSuchContainer> {
    let hint = did_you_mean(pattern, spec.all_containers().map(|it| it.name.as_str()));
    let mut found: Vec<_> = match init_containers {
        InitContainers::Included => spec.all_containers_mut().collect(),
        InitContainers::LeftOut => spec.containers.iter_mut().collect(),
    };
    found.retain(|container| matches_pattern(&container.name, pattern));
    if found.is_empty() {
        let pattern = pattern.into();
        return Err(NoSuchContainer { pattern, hint });
    }
    Ok(found)
}

fn matches_pattern(name: &str, pattern: &str) -> bool {
    let Some((start, end)) = pattern.split_once('*') else {
        return name == pattern;
    };
    let rest = name.strip_prefix(start);
    rest.is_some_and(|rest| rest.ends_with(end.trim_start_matches('*')))
}
