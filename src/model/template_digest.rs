//! A checksum of a whole pod template, so that `apply` can tell an unchanged one although most fields are not kept.

use serde::Deserialize;
use serde_json::{Value, json};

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

/// The value with defaults left out and quantities in one spelling, whether a person or the API server wrote it.
fn canonical(value: &Value, is_amounts: bool) -> Value {
    match value {
        Value::Array(items) => items.iter().map(|item| canonical(item, false)).collect(),
        Value::Object(fields) => {
            let image = fields.get("image").and_then(Value::as_str);
            let stated = fields
                .iter()
                .filter(|(name, value)| !is_default(name, value, image))
                .map(|(name, value)| {
                    let quantity = is_amounts
                        .then(|| Quantity::deserialize(value).ok())
                        .flatten();
                    (
                        name.clone(),
                        quantity.map_or_else(
                            || canonical(value, name == "requests" || name == "limits"),
                            |quantity| json!(quantity),
                        ),
                    )
                });
            // An empty selector and an empty `emptyDir` mean something; other empty objects do not.
            let is_void = |(name, value): &(String, Value)| {
                *value == json!({}) && name != "emptyDir" && !name.ends_with("Selector")
            };
            let mut kept: serde_json::Map<_, _> = stated.filter(|field| !is_void(field)).collect();
            kept.sort_keys();
            Value::Object(kept)
        }
        other => other.clone(),
    }
}

/// The digest of a workload's `spec.template`; `None` if it has none.
pub fn digest(workload_json: &str) -> Option<String> {
    #[derive(Deserialize)]
    struct Workload {
        spec: Spec,
    }
    #[derive(Deserialize)]
    struct Spec {
        template: Value,
    }
    let mut checksum = flate2::Crc::new();
    checksum.update(
        canonical(
            &serde_json::from_str::<Workload>(workload_json)
                .ok()?
                .spec
                .template,
            false,
        )
        .to_string()
        .as_bytes(),
    );
    Some(format!("{:08x}", checksum.sum()))
}
