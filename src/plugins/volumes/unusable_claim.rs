//! Says which claim keeps a pod off every node, where the scheduler's own message does not.

use k8s_openapi::api::core::v1::PersistentVolumeClaim;

use crate::model::{
    Cluster, Pod,
    storage::{self, Claim, ClaimUse, PersistentVolume},
};

/// The plugins word one problem in several ways. They share this detail so that a summary gives it
/// once.
pub fn describe(cluster: &Cluster, pod: &Pod) -> Option<String> {
    for used in storage::claim_uses(pod) {
        if let Some(problem) = of_use(cluster, pod, used) {
            return Some(format!("claim {} {problem}", used.key.name));
        }
    }
    None
}

fn of_use(cluster: &Cluster, pod: &Pod, used: ClaimUse<'_>) -> Option<String> {
    let Some(claim) = used.find(cluster) else {
        let why = if used.is_ephemeral {
            "of its ephemeral volume has not been created"
        } else {
            "does not exist"
        };
        return Some(why.into());
    };
    if claim.metadata.deletion_timestamp.is_some() {
        return Some("is being deleted".into());
    }
    if used.is_ephemeral && !storage::is_ephemeral_claim_of(claim, pod) {
        return Some(
            "has the name that its ephemeral volume needs, but the pod does not own it".into(),
        );
    }
    match claim.volume_name() {
        None => of_unbound(cluster, claim),
        Some(name) if claim.is_lost() => Some(format!("has lost its volume {name}")),
        Some(name) if cluster.get::<PersistentVolume>("", name).is_none() => {
            Some(format!("names the volume {name}, which does not exist"))
        }
        Some(_) if claim.is_bound() => None,
        Some(name) => Some(format!(
            "names the volume {name}, but is not bound to it yet"
        )),
    }
}

fn of_unbound(cluster: &Cluster, claim: &PersistentVolumeClaim) -> Option<String> {
    let Some(name) = claim.class_name().filter(|name| !name.is_empty()) else {
        return Some("is not bound, and has no storage class to provision it".into());
    };
    match storage::class_of(cluster, claim) {
        None => Some(format!(
            "is not bound, and its storage class {name} does not exist"
        )),
        Some(class) if storage::is_delayed(class) => None,
        Some(_) => Some(format!(
            "is not bound, and its storage class {name} binds claims before pods are scheduled"
        )),
    }
}
