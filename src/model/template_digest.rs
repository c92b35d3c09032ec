//! The checksum of a whole pod template that older snapshots hold. It must stay as it is, gaps in
//! its defaults included, or their templates would all seem changed.

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::Quantity;

/// The annotation under which a workload keeps it.
pub const DIGEST: &str = "schedsim/template-digest";

/// Fields that the API server fills in, with the value that it gives them.
fn is_default(name: &str, value: &Value, image: Option<&str>) -> bool {
    let default = match name {
        "dnsPolicy" => json!("ClusterFirst"),
        "restartPolicy" if image.is_none() => json!("Always"),
        "schedulerName" => json!("default-scheduler"),
        "terminationGracePeriodSeconds" => json!(30),
        "terminationMessagePath" => json!("/dev/termination-log"),
        "terminationMessagePolicy" => json!("File"),
        "imagePullPolicy" => {
            let is_floating = image.is_some_and(|image| {
                image.ends_with(":latest") || image.rfind(':') <= image.rfind('/')
            });
            json!(if is_floating {
                "Always"
            } else {
                "IfNotPresent"
            })
        }
        "protocol" => json!("TCP"),
        "scheme" => json!("HTTP"),
        "timeoutSeconds" | "successThreshold" => json!(1),
        "periodSeconds" => json!(10),
        "failureThreshold" => json!(3),
        "initialDelaySeconds" => json!(0),
        "defaultMode" => json!(420),
        "apiVersion" => json!("v1"),
        "divisor" => json!("0"),
        "readOnly" | "hostNetwork" | "hostPID" | "hostIPC" => json!(false),
        "type" | "value" => json!(""),
        // `apply` leaves the first in place, and the second only mirrors `serviceAccountName`.
        "kubectl.kubernetes.io/restartedAt" | "serviceAccount" => return true,
        _ => Value::Null,
    };
    *value == default || value.is_null() || value.as_array().is_some_and(Vec::is_empty)
}

/// The value with defaults left out and quantities in one spelling, whether a person or the API
/// server wrote it.
fn canonical(value: &Value) -> Value {
    match value {
        Value::Array(items) => items.iter().map(canonical).collect(),
        Value::Object(fields) => canonical_fields(fields, canonical),
        other => other.clone(),
    }
}

fn canonical_quantity(value: &Value) -> Value {
    match Quantity::deserialize(value) {
        Ok(quantity) => json!(quantity),
        Err(_) => canonical(value),
    }
}

fn canonical_fields(fields: &Map<String, Value>, of_value: fn(&Value) -> Value) -> Value {
    let image = fields.get("image").and_then(Value::as_str);
    let mut kept = Map::new();
    for (name, value) in fields {
        if is_default(name, value, image) {
            continue;
        }
        let value = match value {
            Value::Object(amounts) if name == "requests" || name == "limits" => {
                canonical_fields(amounts, canonical_quantity)
            }
            _ => of_value(value),
        };
        // An empty selector and an empty `emptyDir` mean something; other empty objects do not.
        let is_empty = value.as_object().is_some_and(Map::is_empty);
        if !is_empty || name == "emptyDir" || name.ends_with("Selector") {
            kept.insert(name.clone(), value);
        }
    }
    kept.sort_keys();
    Value::Object(kept)
}

pub fn digest(template: &Value) -> String {
    checksum(&canonical(template))
}

pub fn checksum(value: &Value) -> String {
    let mut checksum = flate2::Crc::new();
    checksum.update(value.to_string().as_bytes());
    format!("{:08x}", checksum.sum())
}
