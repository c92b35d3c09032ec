//! How pods and their ResourceClaims refer to each other: by name, since typed objects have no uid.

use k8s_openapi::api::{
    core::v1::PodResourceClaim,
    resource::v1::{
        AllocationResult, DeviceRequestAllocationResult, ResourceClaim,
        ResourceClaimConsumerReference, ResourceSlice,
    },
};

use super::{Cluster, Pod};

/// What an entry of a pod's `resourceClaims` stands for.
pub enum Link<'a> {
    /// The entry names a claim.
    Named(&'a str),
    /// The pod's status names the claim that was made from the entry's template.
    Generated(&'a str),
    /// The claim is still to be made from this template.
    Awaited(&'a str),
    /// The controller found that no claim is needed.
    Unneeded,
    /// The entry names neither a claim nor a template.
    Malformed,
}

pub fn link<'a>(pod: &'a Pod, entry: &'a PodResourceClaim) -> Link<'a> {
    if let Some(name) = &entry.resource_claim_name {
        return Link::Named(name);
    }
    let Some(template) = &entry.resource_claim_template_name else {
        return Link::Malformed;
    };
    let statuses = &pod.status.resource_claim_statuses;
    let Some(status) = statuses.iter().find(|status| status.name == entry.name) else {
        return Link::Awaited(template);
    };
    match &status.resource_claim_name {
        Some(name) => Link::Generated(name),
        None => Link::Unneeded,
    }
}

/// The claim behind each entry that needs one; `None` where it does not exist.
pub fn of_pod<'a>(
    cluster: &'a Cluster,
    pod: &'a Pod,
) -> impl Iterator<Item = Option<&'a ResourceClaim>> {
    pod.spec()
        .resource_claims
        .iter()
        .filter_map(|entry| match link(pod, entry) {
            Link::Named(name) | Link::Generated(name) => {
                Some(cluster.get(&pod.meta.namespace, name))
            }
            Link::Awaited(_) | Link::Malformed => Some(None),
            Link::Unneeded => None,
        })
}

pub fn name(claim: &ResourceClaim) -> &str {
    claim.metadata.name.as_deref().unwrap_or_default()
}

pub fn allocation(claim: &ResourceClaim) -> Option<&AllocationResult> {
    claim.status.as_ref()?.allocation.as_ref()
}

pub fn allocated_devices(claim: &ResourceClaim) -> &[DeviceRequestAllocationResult] {
    allocation(claim)
        .and_then(|allocation| allocation.devices.as_ref()?.results.as_deref())
        .unwrap_or_default()
}

pub fn consumers(claim: &ResourceClaim) -> &[ResourceClaimConsumerReference] {
    claim
        .status
        .as_ref()
        .and_then(|status| status.reserved_for.as_deref())
        .unwrap_or_default()
}

pub fn is_pod(consumer: &ResourceClaimConsumerReference, pod: &Pod) -> bool {
    consumer.resource == "pods" && consumer.name == pod.meta.name.as_str()
}

pub fn is_reserved_for(claim: &ResourceClaim, pod: &Pod) -> bool {
    consumers(claim)
        .iter()
        .any(|consumer| is_pod(consumer, pod))
}

pub fn is_owned_by(claim: &ResourceClaim, pod: &Pod) -> bool {
    let mut owners = claim.metadata.owner_references.iter().flatten();
    owners.any(|owner| {
        owner.controller == Some(true)
            && owner.kind == "Pod"
            && owner.name == pod.meta.name.as_str()
    })
}

pub fn deallocated(claim: &ResourceClaim) -> ResourceClaim {
    ResourceClaim {
        status: None,
        ..claim.clone()
    }
}

/// The slices that this node's drivers publish.
pub fn slices_on<'a>(
    cluster: &'a Cluster,
    node: &'a str,
) -> impl Iterator<Item = &'a ResourceSlice> {
    let slices = cluster.list::<ResourceSlice>();
    slices.filter(move |slice| slice.spec.node_name.as_deref() == Some(node))
}
