//! Nulls and numbers, as they reach the API server's types.

use std::borrow::Cow;

use serde_json::{Value, json};

use super::yaml;
use crate::model::{Kind, requests::is_resource_name};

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
const STRING_COLLECTIONS: [&str; 5] = [
    "labels",
    "annotations",
    "matchLabels",
    "nodeSelector",
    "values",
];

/// A null field is an absent one, but a null in a map of quantities is zero, and among strings it
/// is empty.
pub fn normalise(value: &mut Value) {
    normalise_under("", value);
}

/// An object of an older version as the current one would have it.
pub fn as_current_version(object: &Value, kind: Kind) -> Cow<'_, Value> {
    if object["apiVersion"] == kind.api_version() {
        return Cow::Borrowed(object);
    }
    let mut current = object.clone();
    current["apiVersion"] = kind.api_version().into();
    // There an empty selector picked no pod, as an absent one does now.
    if object["apiVersion"] == "policy/v1beta1" && object["spec"]["selector"] == json!({}) {
        current["spec"]["selector"] = Value::Null;
    }
    Cow::Owned(current)
}

fn normalise_under(field: &str, value: &mut Value) {
    let keep = |key: &str, child: &mut Value| {
        if !child.is_null() {
            normalise_under(key, child);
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
        Value::Number(number) if number.is_f64() => {
            *value = number.as_f64().map_or(Value::Null, yaml::float);
        }
        _ => {}
    }
}
