//! One spelling for all the texts that the API server stores alike, so that they can be compared.
//!
//! Upstream: `pkg/apis/core/v1/defaults.go`, and the `omitempty` tags in `k8s.io/api`.

use k8s_openapi::api::core::v1::PodTemplateSpec;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::model::Quantity;

/// The labels that the server adds to a Job's template.
pub const JOB_LABELS: [&str; 4] = [
    "controller-uid",
    "job-name",
    "batch.kubernetes.io/controller-uid",
    "batch.kubernetes.io/job-name",
];

/// Maps whose keys are the user's, and not field names.
const STRING_MAPS: [&str; 7] = [
    "labels",
    "annotations",
    "nodeSelector",
    "matchLabels",
    "volumeAttributes",
    "options",
    "parameters",
];
const RESOURCE_LISTS: [&str; 3] = ["requests", "limits", "overhead"];

/// Fields in which `false`, `0` or `""` differs from no value.
const OPTIONAL_SCALARS: [&str; 20] = [
    "allowPrivilegeEscalation",
    "automountServiceAccountToken",
    "defaultMode",
    "enableServiceLinks",
    "fsGroup",
    "hostProcess",
    "hostUsers",
    "mode",
    "optional",
    "priority",
    "privileged",
    "readOnlyRootFilesystem",
    "runAsGroup",
    "runAsNonRoot",
    "runAsUser",
    "setHostnameAsFQDN",
    "shareProcessNamespace",
    "storageClassName",
    "terminationGracePeriodSeconds",
    "tolerationSeconds",
];

/// A pod template without defaults, empty values and fields that the server does not know.
pub fn template(template: &Value) -> Value {
    let mut template = field("template", template);
    if let Ok(typed) = PodTemplateSpec::deserialize(&template) {
        template = field("template", &json!(typed));
    }
    template
}

/// The value of the field `name`, without defaults and empty values.
pub fn field(name: &str, value: &Value) -> Value {
    match value {
        Value::Array(items) => items.iter().map(|item| field(name, item)).collect(),
        Value::Object(fields) => {
            let mut kept = if STRING_MAPS.contains(&name) {
                string_map(fields)
            } else if RESOURCE_LISTS.contains(&name) {
                let amounts = fields.iter();
                amounts
                    .map(|(name, it)| (name.clone(), quantity(it)))
                    .collect()
            } else {
                structure(name, fields)
            };
            kept.sort_keys();
            kept.into()
        }
        _ if !value.is_null() && matches!(name, "sizeLimit" | "divisor") => quantity(value),
        _ => value.clone(),
    }
}

fn string_map(fields: &Map<String, Value>) -> Map<String, Value> {
    let stored = fields
        .iter()
        .filter(|(key, _)| !key.starts_with("schedsim/"));
    stored
        .map(|(key, value)| (key.clone(), value.as_str().unwrap_or_default().into()))
        .collect()
}

fn quantity(value: &Value) -> Value {
    match Quantity::deserialize(value) {
        Ok(quantity) => json!(quantity.rounded_to_millis()),
        Err(_) if value.is_null() => json!("0"),
        Err(_) => value.clone(),
    }
}

fn structure(parent: &str, fields: &Map<String, Value>) -> Map<String, Value> {
    let mut kept = Map::new();
    for (name, value) in fields {
        let value = field(name, value);
        if !is_unset(parent, name, &value) && value != default(parent, name, fields) {
            kept.insert(name.clone(), value);
        }
    }
    // The old name of the field counts only where the new one is not given.
    if let Some(account) = kept.remove("serviceAccount") {
        kept.entry("serviceAccountName").or_insert(account);
    }
    if parent == "volumes" && kept.keys().all(|name| name == "name") {
        kept.insert("emptyDir".into(), json!({}));
    }
    kept
}

fn is_unset(parent: &str, name: &str, value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::Array(items) => items.is_empty(),
        // Any other empty structure is stored, and so differs from none.
        Value::Object(fields) => {
            fields.is_empty()
                && (STRING_MAPS.contains(&name)
                    || RESOURCE_LISTS.contains(&name)
                    || matches!(name, "metadata" | "resources")
                    || (parent, name) == ("spec", "securityContext"))
        }
        _ => (*value == false || *value == 0 || *value == "") && !OPTIONAL_SCALARS.contains(&name),
    }
}

/// What the server gives a field that is left out; null if nothing.
fn default(parent: &str, name: &str, siblings: &Map<String, Value>) -> Value {
    match (parent, name) {
        ("spec", "dnsPolicy") => json!("ClusterFirst"),
        ("spec", "restartPolicy") => json!("Always"),
        ("spec", "schedulerName") => json!("default-scheduler"),
        ("spec", "terminationGracePeriodSeconds") => json!(30),
        ("spec", "volumeMode") => json!("Filesystem"),
        (_, "terminationMessagePath") => json!("/dev/termination-log"),
        (_, "terminationMessagePolicy") => json!("File"),
        (_, "imagePullPolicy") => pull_policy(siblings.get("image")),
        ("image", "pullPolicy") => pull_policy(siblings.get("reference")),
        ("ports", "protocol") => json!("TCP"),
        ("httpGet", "path") => json!("/"),
        ("httpGet", "scheme") => json!("HTTP"),
        (_, "timeoutSeconds" | "successThreshold") => json!(1),
        (_, "periodSeconds") => json!(10),
        (_, "failureThreshold") => json!(3),
        ("fieldRef", "apiVersion") => json!("v1"),
        ("resourceFieldRef", "divisor") => json!("0"),
        ("fileKeyRef", "optional") => json!(false),
        (_, "defaultMode") => json!(0o644),
        ("serviceAccountToken", "expirationSeconds") => json!(3600),
        ("podCertificate", "maxExpirationSeconds") => json!(86400),
        ("iscsi", "iscsiInterface") => json!("default"),
        ("rbd", "pool") => json!("rbd"),
        ("rbd", "user") => json!("admin"),
        ("rbd", "keyring") => json!("/etc/ceph/keyring"),
        ("azureDisk", "cachingMode") => json!("ReadWrite"),
        ("azureDisk", "fsType") => json!("ext4"),
        ("azureDisk", "kind") => json!("Shared"),
        ("scaleIO", "storageMode") => json!("ThinProvisioned"),
        ("scaleIO", "fsType") => json!("xfs"),
        ("exactly" | "firstAvailable", "allocationMode") => json!("ExactCount"),
        ("exactly" | "firstAvailable", "count") => json!(1),
        _ => Value::Null,
    }
}

fn pull_policy(image: Option<&Value>) -> Value {
    let image = image.and_then(Value::as_str).unwrap_or_default();
    let (name, digest) = image.split_once('@').unwrap_or((image, ""));
    let last_part = name.rsplit('/').next().unwrap_or(name);
    let is_latest = match last_part.split_once(':') {
        Some((_, tag)) => tag == "latest",
        None => digest.is_empty(),
    };
    json!(if is_latest { "Always" } else { "IfNotPresent" })
}
