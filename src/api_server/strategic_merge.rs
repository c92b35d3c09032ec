//! Strategic merge patches, for the lists that a pod, a node or a workload has.
//!
//! Upstream: `k8s.io/apimachinery/pkg/util/strategicpatch/patch.go`.

use serde_json::{Map, Value};

/// The field by which the items of a list are matched; `None` for a list that is replaced whole.
fn merge_key(list: &str) -> Option<&'static str> {
    match list {
        "containers" | "initContainers" | "volumes" | "env" | "schedulingGates"
        | "resourceClaims" | "imagePullSecrets" => Some("name"),
        "ports" => Some("containerPort"),
        "topologySpreadConstraints" => Some("topologyKey"),
        "conditions" => Some("type"),
        _ => None,
    }
}

fn directive(patch: &Value) -> Option<&str> {
    patch.get("$patch")?.as_str()
}

pub fn merge(target: &mut Value, patch: &Value) {
    let Some(changes) = patch.as_object() else {
        *target = patch.clone();
        return;
    };
    let mut fields = match target.take() {
        Value::Object(fields) if directive(patch) != Some("replace") => fields,
        _ => Map::new(),
    };
    if let Some(Value::Array(kept)) = changes.get("$retainKeys") {
        fields.retain(|name, _| kept.iter().any(|kept| kept == name));
    }
    for (name, change) in changes {
        if name.starts_with('$') {
            continue;
        }
        if change.is_null() || directive(change) == Some("delete") {
            fields.remove(name);
            continue;
        }
        let field = fields.entry(name).or_insert(Value::Null);
        match (field, change, merge_key(name)) {
            (Value::Array(items), Value::Array(changes), Some(key)) => {
                merge_list(items, changes, key);
            }
            (field, ..) => merge(field, change),
        }
    }
    *target = Value::Object(fields);
}

fn merge_list(items: &mut Vec<Value>, changes: &[Value], key: &str) {
    let replaces_list =
        |change: &Value| directive(change) == Some("replace") && change.get(key).is_none();
    if changes.iter().any(replaces_list) {
        items.clear();
    }
    for change in changes {
        if replaces_list(change) {
            continue;
        }
        let place = items
            .iter()
            .position(|item| item.get(key) == change.get(key));
        match (place, directive(change)) {
            (Some(place), Some("delete")) => {
                items.remove(place);
            }
            (None, Some("delete")) => {}
            (Some(place), _) => merge(&mut items[place], change),
            (None, _) => items.push(change.clone()),
        }
    }
}
