//! Strategic merge patches, for the lists that a pod, a node or a workload has.

use serde_json::Value;

/// The field by which the items of a list are matched; `None` for a list that is replaced whole.
fn merge_key(list: &str) -> Option<&'static str> {
    Some(match list {
        "containers" | "initContainers" | "volumes" | "env" | "schedulingGates"
        | "resourceClaims" | "imagePullSecrets" => "name",
        "ports" => "containerPort",
        "topologySpreadConstraints" => "topologyKey",
        "conditions" => "type",
        _ => return None,
    })
}

fn directive(patch: &Value) -> Option<&str> {
    patch.get("$patch")?.as_str()
}

pub fn strategic(target: &mut Value, patch: &Value) {
    let Some(changes) = patch.as_object() else {
        return *target = patch.clone();
    };
    if !target.is_object() || directive(patch) == Some("replace") {
        *target = Value::Object(Default::default());
    }
    let Some(fields) = target.as_object_mut() else {
        return;
    };
    if let Some(kept) = changes.get("$retainKeys").and_then(Value::as_array) {
        fields.retain(|name, _| kept.iter().any(|kept| kept == name));
    }
    for (name, change) in changes.iter().filter(|(name, _)| !name.starts_with('$')) {
        if change.is_null() || directive(change) == Some("delete") {
            fields.remove(name);
            continue;
        }
        match (
            fields.entry(name).or_insert(Value::Null),
            change.as_array().zip(merge_key(name)),
        ) {
            (Value::Array(items), Some((changes, key))) => merge_list(items, changes, key),
            (field, _) => strategic(field, change),
        }
    }
}

fn merge_list(items: &mut Vec<Value>, changes: &[Value], key: &str) {
    let is_replacement =
        |change: &&Value| directive(change) == Some("replace") && change.get(key).is_none();
    if changes.iter().any(|change| is_replacement(&change)) {
        items.clear();
    }
    for change in changes.iter().filter(|change| !is_replacement(change)) {
        let place = items
            .iter()
            .position(|item| item.get(key) == change.get(key));
        match (place, directive(change)) {
            (Some(place), Some("delete")) => drop(items.remove(place)),
            (None, Some("delete")) => {}
            (Some(place), _) => strategic(&mut items[place], change),
            (None, _) => items.push(change.clone()),
        }
    }
}
