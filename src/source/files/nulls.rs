//! Nulls, as the API server decodes them.

use serde_json::Value;

const QUANTITY_MAPS: [&str; 10] = [
    "requests",
    "limits",
    "overhead",
    "podFixed",
    "capacity",
    "allocatable",
    "default",
    "defaultRequest",
    "max",
    "min",
];
const STRING_COLLECTIONS: [&str; 5] = ["labels", "annotations", "matchLabels", "nodeSelector", "values"];

/// A null field is an absent one, but a null in a map of quantities is zero, and among strings it is empty.
pub fn resolve(value: &mut Value) {
    resolve_under("", value);
}

fn resolve_under(field: &str, value: &mut Value) {
    let keep = |key: &str, child: &mut Value| {
        if !child.is_null() {
            resolve_under(key, child);
        } else if STRING_COLLECTIONS.contains(&field) {
            *child = "".into();
        } else if QUANTITY_MAPS.contains(&field) && is_resource_name(key) {
            *child = "0".into();
        }
        !child.is_null()
    };
    match value {
        Value::Object(fields) => fields.retain(|key, child| keep(key, child)),
        Value::Array(entries) => entries.retain_mut(|entry| keep("", entry)),
        _ => {}
    }
}

/// Tells a map of quantities from a struct whose field has the same name.
fn is_resource_name(key: &str) -> bool {
    matches!(key, "cpu" | "memory" | "pods" | "storage") || key.contains(['/', '-'])
}
