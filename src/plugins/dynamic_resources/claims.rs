//! Finds a pod's ResourceClaims, and says what state they are in.

use k8s_openapi::api::resource::v1::{DeviceRequest, DeviceRequestAllocationResult, ResourceClaim};

use super::{errors::ClaimError, features::Features};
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

/// Whether PreBind cannot reserve the claim for this pod. It adds the missing `allocationTimestamp`,
/// and the API server lets nobody change an allocation. A typed claim may just leave the field out.
pub fn lacks_timestamp(features: Features, claim: &ResourceClaim, pod: &Pod) -> bool {
    features.binding_conditions
        && claim.metadata.uid.is_some()
        && device_claim::allocation(claim).is_some_and(|it| it.allocation_timestamp.is_none())
        && !device_claim::is_reserved_for(claim, pod)
}

/// The conditions that a driver has reported as true for one of the claim's devices.
fn true_conditions<'a>(
    claim: &'a ResourceClaim,
    result: &'a DeviceRequestAllocationResult,
) -> impl Iterator<Item = &'a String> {
    let statuses = claim.status.iter().flat_map(|it| &it.devices).flatten();
    statuses
        .filter(|it| {
            (&it.driver, &it.pool, &it.device) == (&result.driver, &result.pool, &result.device)
        })
        .flat_map(|it| it.conditions.iter().flatten())
        .filter(|condition| condition.status == "True")
        .map(|condition| &condition.type_)
}

/// Says which of the claim's devices has a true failure condition, if one has.
pub fn binding_failure(features: Features, claim: &ResourceClaim) -> Option<String> {
    if !features.binding_conditions {
        return None;
    }
    device_claim::allocated_devices(claim)
        .iter()
        .find_map(|result| {
            let failures = result.binding_failure_conditions.as_ref()?;
            let failure = true_conditions(claim, result).find(|it| failures.contains(it))?;
            Some(format!(
                "device {} of claim {} failed to bind: {failure} is true",
                result.device,
                device_claim::name(claim)
            ))
        })
}

/// Whether some binding condition of the claim's devices is not yet true.
pub fn awaits_conditions(claim: &ResourceClaim) -> bool {
    device_claim::allocated_devices(claim).iter().any(|result| {
        let mut awaited = result.binding_conditions.iter().flatten();
        awaited.any(|name| true_conditions(claim, result).all(|it| it != name))
    })
}
