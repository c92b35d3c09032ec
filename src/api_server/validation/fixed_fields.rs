//! Fields that a user's update cannot change.
//!
//! Upstream: the `Validate...Update` functions in `pkg/apis/*/validation/validation.go`, and
//! `plugin/pkg/admission/storage/persistentvolume/resize`.

use k8s_openapi::api::{core::v1::PersistentVolumeClaim, storage::v1::StorageClass};
use serde_json::{Value, json};

use super::invalidity::Invalidity;
use crate::{
    api_server::defaults::canonical,
    model::{Cluster, Kind, Quantity, kinds, storage::Claim},
};

/// Each field with its default. One that has none is compared only if both objects state it, since
/// a snapshot may have left it out.
fn fixed_fields(kind: Kind) -> Vec<(&'static str, Value)> {
    match (kind.group, kind.name) {
        ("apps", "StatefulSet") => vec![("spec.serviceName", Value::Null)],
        ("batch", "Job") => vec![
            ("spec.selector", Value::Null),
            ("spec.completionMode", Value::Null),
            ("spec.podFailurePolicy", Value::Null),
            ("spec.successPolicy", Value::Null),
            ("spec.backoffLimitPerIndex", Value::Null),
            ("spec.managedBy", Value::Null),
        ],
        ("", "PersistentVolumeClaim") => vec![
            ("spec.accessModes", Value::Null),
            ("spec.storageClassName", Value::Null),
            ("spec.volumeName", Value::Null),
            ("spec.volumeMode", json!("Filesystem")),
            ("spec.selector", json!({})),
        ],
        ("", "ResourceQuota") => vec![("spec.scopes", json!([]))],
        ("storage.k8s.io", "StorageClass") => vec![
            ("provisioner", Value::Null),
            ("parameters", Value::Null),
            ("reclaimPolicy", json!("Delete")),
            ("volumeBindingMode", json!("Immediate")),
        ],
        ("scheduling.k8s.io", "PriorityClass") => vec![
            ("value", json!(0)),
            ("preemptionPolicy", json!("PreemptLowerPriority")),
        ],
        ("node.k8s.io", "RuntimeClass") => vec![("handler", Value::Null)],
        ("resource.k8s.io", "ResourceClaimTemplate") => vec![("spec.spec", Value::Null)],
        _ => Vec::new(),
    }
}

pub fn check(kind: Kind, before: &Value, after: &Value) -> Result<(), Invalidity> {
    for (path, default) in fixed_fields(kind) {
        let stored = |object: &Value| match path.split('.').fold(object, |it, name| &it[name]) {
            Value::Null => default.clone(),
            value => canonical::field(path, value),
        };
        let old = stored(before);
        let new = stored(after);
        // A claim that names no volume yet may be given one.
        let is_unset = old.is_null() || (path == "spec.volumeName" && old == "");
        if !is_unset && !new.is_null() && old != new {
            return Err(Invalidity::FieldFixed(path));
        }
    }
    if kind == kinds::JOB {
        check_completions(&before["spec"], &after["spec"])?;
    }
    match check_rolling_update(kind, after) {
        Err(invalidity) if check_rolling_update(kind, before).is_ok() => Err(invalidity),
        _ => Ok(()),
    }
}

/// Only an indexed Job may change them, and only together with its parallelism.
fn check_completions(old: &Value, new: &Value) -> Result<(), Invalidity> {
    let completions = &new["completions"];
    let is_changed = !old["completions"].is_null()
        && !completions.is_null()
        && old["completions"] != *completions;
    let is_elastic = new["completionMode"] == "Indexed" && new["parallelism"] == *completions;
    if is_changed && !is_elastic {
        return Err(Invalidity::FieldFixed("spec.completions"));
    }
    Ok(())
}

/// `rollingUpdate` must be absent under the other strategy.
pub fn check_rolling_update(kind: Kind, workload: &Value) -> Result<(), Invalidity> {
    let (field, other) = if kind == kinds::DEPLOYMENT {
        ("strategy", "Recreate")
    } else if kind == kinds::STATEFUL_SET {
        ("updateStrategy", "OnDelete")
    } else {
        return Ok(());
    };
    let strategy = &workload["spec"][field];
    if strategy["type"] == other && !strategy["rollingUpdate"].is_null() {
        return Err(Invalidity::RollingUpdateLeft { field, other });
    }
    Ok(())
}

/// A claim may only grow, once it is bound, and if its class allows that.
pub fn check_claim_size(
    cluster: &Cluster,
    old: &PersistentVolumeClaim,
    new: &PersistentVolumeClaim,
) -> Result<(), Invalidity> {
    let (Some(old_size), Some(new_size)) = (size(old), size(new)) else {
        return Ok(());
    };
    if new_size == old_size {
        return Ok(());
    }
    if new_size < old_size {
        return Err(Invalidity::ClaimShrinks);
    }
    if old.volume_name().is_none() {
        return Err(Invalidity::UnboundClaimGrows);
    }
    let class = old.class_name();
    let class = class.and_then(|name| cluster.get::<StorageClass>("", name));
    if class.is_some_and(|class| class.allow_volume_expansion != Some(true)) {
        return Err(Invalidity::ClassForbidsExpansion);
    }
    Ok(())
}

fn size(claim: &PersistentVolumeClaim) -> Option<Quantity> {
    let requests = claim.spec.as_ref()?.resources.as_ref()?.requests.as_ref()?;
    requests.get("storage")?.0.parse().ok()
}
