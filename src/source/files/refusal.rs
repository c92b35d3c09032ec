//! What the API server refuses of a manifest, in fields that the model does not keep.

use serde_json::Value;

use crate::{
    model::{Kind, kinds},
    source::Refusal,
};

/// API versions that are gone but read like the current ones, with the minor release that removed each.
const REMOVED_VERSIONS: [(&str, u32); 7] = [
    ("apps/v1beta1", 16),
    ("apps/v1beta2", 16),
    ("scheduling.k8s.io/v1beta1", 22),
    ("batch/v1beta1", 25),
    ("node.k8s.io/v1beta1", 25),
    ("policy/v1beta1", 25),
    ("storage.k8s.io/v1beta1", 22),
];
/// CSIStorageCapacity outlasted the rest of its version.
const STORAGE_CAPACITY_REMOVED: u32 = 27;

pub fn is_removed(api_version: &str) -> bool {
    REMOVED_VERSIONS
        .iter()
        .any(|&(removed, _)| removed == api_version)
}

/// Whether `of_restart_policy` could find anything in this typed workload.
pub fn may_have_wrong_restart_policy(kind: Kind, json: &str) -> bool {
    kind.group == "batch" || json.contains("restartPolicy")
}

pub fn of_version(kind: Kind, api_version: &str) -> Option<Refusal> {
    let &(_, minor) = REMOVED_VERSIONS
        .iter()
        .find(|&&(removed, _)| removed == api_version)?;
    let since_minor = if kind == kinds::STORAGE_CAPACITY {
        STORAGE_CAPACITY_REMOVED
    } else {
        minor
    };
    let why = format!(
        "{api_version} is not served since Kubernetes 1.{since_minor}: use {}",
        kind.api_version()
    );
    Some(Refusal { why, since_minor })
}

pub fn of_restart_policy(kind: Kind, object: &Value) -> Option<Refusal> {
    let spec = if kind == kinds::CRON_JOB {
        &object["spec"]["jobTemplate"]["spec"]
    } else {
        &object["spec"]
    };
    let policy = spec["template"].as_object()?.get("spec")?["restartPolicy"]
        .as_str()
        .filter(|text| !text.is_empty());
    let allowed: &[&str] = if kind.group == "batch" {
        &["Never", "OnFailure"]
    } else {
        &["Always"]
    };
    (!allowed.contains(&policy.unwrap_or("Always"))).then(|| Refusal {
        why: format!(
            "its pod template needs restartPolicy {}",
            allowed.join(" or ")
        ),
        since_minor: 0,
    })
}
