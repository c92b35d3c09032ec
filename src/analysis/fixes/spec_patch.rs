//! The difference between two pod specs, in a form that kubectl takes.

use itertools::Itertools;
use serde_json::{Map, Value, json};

use crate::model::{PodSpec, ResourceList};

/// The lists of a pod spec that a strategic merge patch merges by name, and that remedies change.
const MERGED_BY_NAME: [&str; 3] = ["containers", "initContainers", "volumes"];

/// A change that `kubectl set resources` can make.
pub struct ResourceChange {
    /// `None` if the pod has only one.
    pub container: Option<String>,
    pub requests: ResourceList,
    pub limits: ResourceList,
}

/// `None` unless all that differs is some amounts of one app container.
pub fn resource_change(before: &PodSpec, after: &PodSpec) -> Option<ResourceChange> {
    let pairs = before.containers.iter().zip(&after.containers);
    let (old, new) = pairs.filter(|(old, new)| old != new).exactly_one().ok()?;
    let with_old_containers = PodSpec {
        containers: before.containers.clone(),
        ..after.clone()
    };
    if with_old_containers != *before {
        return None;
    }
    Some(ResourceChange {
        container: (before.all_containers().count() > 1).then(|| new.name.to_string()),
        requests: changed_amounts(&old.resources.requests, &new.resources.requests)?,
        limits: changed_amounts(&old.resources.limits, &new.resources.limits)?,
    })
}

/// `None` if a resource is removed, which `set resources` cannot do.
fn changed_amounts(old: &ResourceList, new: &ResourceList) -> Option<ResourceList> {
    if old.keys().any(|resource| !new.contains_key(resource)) {
        return None;
    }
    let mut changed = new.clone();
    changed.retain(|resource, amount| old.get(resource) != Some(amount));
    Some(changed)
}

/// A strategic merge patch of a pod spec; `None` if the two are the same. It names only what
/// differs, so it leaves alone the fields that `PodSpec` does not keep.
pub fn strategic_merge_patch(before: &PodSpec, after: &PodSpec) -> Option<Value> {
    let old = serde_json::to_value(before).ok()?;
    let new = serde_json::to_value(after).ok()?;
    let mut patch = difference(&old, &new, "")?;
    if after.resource_claims.len() < before.resource_claims.len() {
        // `PodSpec` does not keep the containers' references to the claims, which must go too.
        let removals = before
            .containers
            .iter()
            .map(|container| json!({"name": container.name, "resources": {"claims": null}}));
        match &mut patch["containers"] {
            Value::Array(changes) => changes.extend(removals),
            absent => *absent = removals.collect(),
        }
    }
    Some(patch)
}

/// The patch of one field; `None` if it is unchanged.
fn difference(before: &Value, after: &Value, field: &str) -> Option<Value> {
    if before == after {
        return None;
    }
    let patch = match (before, after) {
        (Value::Object(old), Value::Object(new)) => {
            let mut changes = Map::new();
            for name in old.keys().chain(new.keys()).unique() {
                if let Some(change) = difference(&before[name], &after[name], name) {
                    changes.insert(name.clone(), change);
                }
            }
            Value::Object(changes)
        }
        (Value::Array(old), Value::Array(new)) if MERGED_BY_NAME.contains(&field) => {
            let mut changes = Vec::new();
            for (old, new) in old.iter().zip(new) {
                if let Some(mut change) = difference(old, new, "") {
                    change["name"] = new["name"].clone();
                    changes.push(change);
                }
            }
            Value::Array(changes)
        }
        // These are merged by topology key, which two constraints may share.
        (_, Value::Array(new)) if field == "topologySpreadConstraints" => {
            let mut constraints = new.clone();
            constraints.push(json!({"$patch": "replace"}));
            Value::Array(constraints)
        }
        _ => after.clone(),
    };
    Some(patch)
}
