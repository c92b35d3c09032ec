//! How pods and their ResourceClaims refer to each other: by name, since typed objects have no uid.

use std::{cmp::Reverse, sync::Arc};

use k8s_openapi::api::{
    core::v1::PodResourceClaim,
    resource::v1::{
        AllocationResult, DeviceClass, DeviceRequestAllocationResult, ResourceClaim,
        ResourceClaimConsumerReference, ResourceSlice,
    },
};
use rustc_hash::FxHashMap;

use super::{Cluster, Key, Pod, Resource, Symbol};

/// Marks the claim that the scheduler makes for a pod's extended resources.
pub const IMPLIED: &str = "resource.kubernetes.io/extended-resource-claim";
/// With a class's name, it makes an extended resource that the class serves.
pub const CLASS_RESOURCE_PREFIX: &str = "deviceclass.resource.kubernetes.io/";

/// By extended resource, the DeviceClass that serves it.
pub struct ServingClasses(FxHashMap<Symbol, Symbol>);

impl ServingClasses {
    pub fn of(cluster: &Cluster) -> Arc<Self> {
        cluster.derived(&[DeviceClass::KIND], || {
            // The last one wins: the newest, and then the first by name. A typed class is new.
            let mut classes: Vec<&DeviceClass> = cluster.list().collect();
            classes.sort_by_key(|&class| {
                let created = class.metadata.creation_timestamp.as_ref().map(|it| it.0);
                (created.is_none(), created, Reverse(&class.metadata.name))
            });
            let mut serving = FxHashMap::default();
            for class in classes {
                let name = Symbol::from(class.metadata.name.as_deref().unwrap_or_default());
                serving.insert(
                    Symbol::from(&format!("{CLASS_RESOURCE_PREFIX}{name}")),
                    name,
                );
                if let Some(resource) = &class.spec.extended_resource_name {
                    serving.insert(Symbol::from(resource), name);
                }
            }
            Self(serving)
        })
    }

    pub fn class_of(&self, resource: Symbol) -> Option<Symbol> {
        self.0.get(&resource).copied()
    }
}

/// The claim that the scheduler made for the pod's extended resources.
pub fn implied_by<'a>(cluster: &'a Cluster, pod: &Pod) -> Option<&'a ResourceClaim> {
    /// By pod, the names of such claims.
    struct ImpliedClaims(FxHashMap<Key, Vec<Symbol>>);

    let index = cluster.derived(&[ResourceClaim::KIND], || {
        let mut by_pod = FxHashMap::<_, Vec<_>>::default();
        for claim in cluster.list::<ResourceClaim>() {
            let meta = &claim.metadata;
            if !meta.annotations.iter().any(|all| all.contains_key(IMPLIED)) {
                continue;
            }
            for owner in meta.owner_references.iter().flatten() {
                let key = Key::new(meta.namespace.as_deref().unwrap_or_default(), &owner.name);
                by_pod.entry(key).or_default().push(name(claim).into());
            }
        }
        ImpliedClaims(by_pod)
    });
    let owned = index.0.get(&pod.key()).into_iter().flatten();
    let status = pod.status.extended_resource_claim_status.as_ref();
    let named = status.map(|it| Symbol::from(&it.resource_claim_name));
    named
        .iter()
        .chain(owned)
        .filter_map(|name| cluster.get::<ResourceClaim>(pod.namespace(), name))
        .min_by_key(|claim| claim.metadata.deletion_timestamp.is_some())
}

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
