//! Writes the difference between two pod specs as a kubectl command.

use itertools::Itertools;
use serde_json::{Map, Value, json};

use crate::model::{Key, Kind, PodSpec, ResourceList};

/// The words of the step; `None` if the specs are the same.
pub fn step(kind: Kind, key: Key, before: &PodSpec, after: &PodSpec) -> Option<Vec<String>> {
    let mut patch = difference(
        &serde_json::to_value(before).ok()?,
        &serde_json::to_value(after).ok()?,
        "",
    )?;
    if after.resource_claims.len() < before.resource_claims.len() {
        // The containers' references to the claims are not kept here, but have to go with them.
        let names = before
            .containers
            .iter()
            .map(|container| json!({"name": container.name, "resources": {"claims": null}}));
        match &mut patch["containers"] {
            Value::Array(changes) => changes.extend(names),
            none => *none = names.collect(),
        }
    }
    let target = [
        format!("{}/{}", kind.name.to_lowercase(), key.name),
        "-n".into(),
        key.namespace.to_string(),
    ];
    let words = |verb: &[&str], flags: Vec<String>| {
        verb.iter()
            .map(|word| word.to_string())
            .chain(target.clone())
            .chain(flags)
            .collect()
    };
    if let Some(flags) = resource_flags(before, after) {
        return Some(words(&["set", "resources"], flags));
    }
    let patch = if kind == Kind::POD {
        json!({"spec": patch})
    } else {
        json!({"spec": {"template": {"spec": patch}}})
    };
    Some(words(&["patch"], vec!["-p".into(), patch.to_string()]))
}

/// The flags of `set resources`, if it is enough: only amounts of one app container change.
fn resource_flags(before: &PodSpec, after: &PodSpec) -> Option<Vec<String>> {
    let (old, new) = before
        .containers
        .iter()
        .zip(&after.containers)
        .filter(|(old, new)| old != new)
        .exactly_one()
        .ok()?;
    let keeps_names =
        |old: &ResourceList, new: &ResourceList| old.keys().all(|name| new.contains_key(name));
    let is_enough = *before
        == PodSpec {
            containers: before.containers.clone(),
            ..after.clone()
        }
        && keeps_names(&old.resources.requests, &new.resources.requests)
        && keeps_names(&old.resources.limits, &new.resources.limits);
    let flag = |name: &str, old: &ResourceList, new: &ResourceList| {
        let changed = new
            .iter()
            .filter(|(resource, amount)| old.get(resource) != Some(amount))
            .map(|(resource, amount)| format!("{resource}={amount}"))
            .join(",");
        (!changed.is_empty()).then(|| format!("--{name}={changed}"))
    };
    let container = (before.containers.len() > 1).then(|| format!("--containers={}", new.name));
    let flags = [
        container,
        flag("requests", &old.resources.requests, &new.resources.requests),
        flag("limits", &old.resources.limits, &new.resources.limits),
    ];
    is_enough.then(|| flags.into_iter().flatten().collect())
}

/// A strategic merge patch that leaves alone every field that is not kept here.
fn difference(before: &Value, after: &Value, field: &str) -> Option<Value> {
    if before == after {
        return None;
    }
    Some(match (before, after) {
        (Value::Object(old), Value::Object(new)) => {
            let names = old.keys().chain(new.keys()).unique();
            let changes = names.filter_map(|name| {
                Some((name.clone(), difference(&before[name], &after[name], name)?))
            });
            Value::Object(changes.collect::<Map<_, _>>())
        }
        (Value::Array(old), Value::Array(new))
            if ["containers", "initContainers", "volumes"].contains(&field) =>
        {
            let changes = old.iter().zip(new).filter_map(|(old, new)| {
                let mut change = difference(old, new, "")?;
                change["name"] = new["name"].clone();
                Some(change)
            });
            changes.collect()
        }
        (_, Value::Array(new)) if field == "topologySpreadConstraints" => new
            .iter()
            .cloned()
            .chain([json!({"$patch": "replace"})])
            .collect(),
        _ => after.clone(),
    })
}
