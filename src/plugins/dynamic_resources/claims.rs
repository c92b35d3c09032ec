//! Finds a pod's ResourceClaims.

use k8s_openapi::api::resource::v1::{DeviceRequest, ResourceClaim};

use super::errors::ClaimError;
use crate::model::{
    Cluster, Pod,
    device_claim::{self, Link},
};

/// Marks a claim whose allocation is assumed but not yet written.
pub const BEING_ALLOCATED: &str = "schedsim/being-allocated";
/// The API server's limit on `status.reservedFor`.
pub const MAX_CONSUMERS: usize = 256;

/// The pod's claims, each once, or why it must wait for them.
pub fn claims_of<'a>(
    cluster: &'a Cluster,
    pod: &'a Pod,
) -> Result<Vec<&'a ResourceClaim>, ClaimError> {
    let namespace = pod.meta.namespace;
    let mut claims: Vec<&ResourceClaim> = Vec::new();
    for entry in &pod.spec().resource_claims {
        let (name, is_generated) = match device_claim::link(pod, entry) {
            Link::Named(name) => (name, false),
            Link::Generated(name) => (name, true),
            Link::Unneeded => continue,
            Link::Awaited(_) => return Err(ClaimError::NotCreated { pod: pod.key() }),
            Link::Malformed => {
                return Err(ClaimError::NoSource {
                    pod: pod.key(),
                    entry: entry.name.to_string(),
                });
            }
        };
        let Some(claim) = cluster.get::<ResourceClaim>(&namespace, name) else {
            return Err(ClaimError::NotFound {
                namespace,
                name: name.into(),
            });
        };
        if claim.metadata.deletion_timestamp.is_some() {
            return Err(ClaimError::BeingDeleted { name: name.into() });
        }
        if is_generated && !device_claim::is_owned_by(claim, pod) {
            return Err(ClaimError::NotOwned {
                claim: full_name(claim, pod),
                pod: pod.key(),
            });
        }
        if !claims.iter().any(|known| std::ptr::eq(*known, claim)) {
            claims.push(claim);
        }
    }
    Ok(claims)
}

/// `namespace/name` of one of the pod's claims.
pub fn full_name(claim: &ResourceClaim, pod: &Pod) -> String {
    format!("{}/{}", pod.meta.namespace, device_claim::name(claim))
}

pub fn requests_of(claim: &ResourceClaim) -> &[DeviceRequest] {
    let devices = claim.spec.devices.as_ref();
    devices
        .and_then(|devices| devices.requests.as_deref())
        .unwrap_or_default()
}

pub fn is_being_allocated(claim: &ResourceClaim) -> bool {
    let annotations = claim.metadata.annotations.as_ref();
    annotations.is_some_and(|annotations| annotations.contains_key(BEING_ALLOCATED))
}

/// Whether the API server would refuse to reserve the claim for this pod too.
pub fn is_full(claim: &ResourceClaim, pod: &Pod) -> bool {
    device_claim::consumers(claim).len() >= MAX_CONSUMERS
        && !device_claim::is_reserved_for(claim, pod)
}
