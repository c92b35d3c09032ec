//! The events that may give a pod its devices.

use k8s_openapi::api::resource::v1::{DeviceClass, ResourceClaim, ResourceSlice};

use super::{claims::claims_of, features::Features};
use crate::{
    framework::{Actions, ClusterEvent, Event, EventResource, Hint},
    model::{Cluster, Pod, Resource, device_claim, kinds::device_taints::DeviceTaintRule},
};

const CLAIMS_UNREADY: &str =
    "one of the pod's ResourceClaims is still missing, being deleted, or another pod's";

pub fn interests(features: Features) -> Vec<ClusterEvent> {
    let node_changes = Actions::ADD | Actions::LABEL | Actions::ALLOCATABLE;
    let changes = Actions::ADD | Actions::UPDATE;
    let claim_changes =
        "a ResourceClaim gives up its devices, or one of its own is created or changes status";
    let mut interests = vec![
        ClusterEvent::new(
            EventResource::Node,
            node_changes,
            "a node is added, relabelled or resized",
        ),
        ClusterEvent::new(
            EventResource::Object(ResourceClaim::KIND),
            changes,
            claim_changes,
        ),
        ClusterEvent::new(
            EventResource::Pod,
            Actions::GENERATED_CLAIM,
            "its ResourceClaims have been made from their templates",
        ),
        ClusterEvent::new(
            EventResource::Object(DeviceClass::KIND),
            changes,
            "a DeviceClass is added or changed",
        ),
        ClusterEvent::new(
            EventResource::Object(ResourceSlice::KIND),
            changes,
            "a ResourceSlice is added or changed",
        ),
    ];
    if features.behaviour.claim_deletion_wakes {
        interests.push(ClusterEvent::new(
            EventResource::Object(ResourceClaim::KIND),
            Actions::DELETE,
            "a ResourceClaim is deleted while it has devices",
        ));
    }
    // The real scheduler hears of a rule as an update of each slice whose taints it changes.
    if features.taint_rules {
        interests.push(ClusterEvent::new(
            EventResource::Object(DeviceTaintRule::KIND),
            changes | Actions::DELETE,
            "a DeviceTaintRule is added, changed or deleted",
        ));
    }
    interests
}

pub fn hint(cluster: &Cluster, pod: &Pod, event: &Event) -> Hint {
    if let (old, Some(new)) = event.objects::<ResourceClaim>() {
        return after_claim_change(cluster, pod, old, new);
    }
    if let (Some(deleted), None) = event.objects::<ResourceClaim>() {
        return Hint::queue_if(
            device_claim::allocation(deleted).is_some(),
            "the deleted ResourceClaim had no devices",
        );
    }
    if event.subject() != EventResource::Pod {
        return Hint::Queue;
    }
    if !event.is_about(pod) {
        return Hint::Skip("the ResourceClaim was made for another pod");
    }
    let (_, updated) = event.pods();
    Hint::queue_if(
        claims_of(cluster, updated.unwrap_or(pod)).is_ok(),
        CLAIMS_UNREADY,
    )
}

fn after_claim_change(
    cluster: &Cluster,
    pod: &Pod,
    old: Option<&ResourceClaim>,
    new: &ResourceClaim,
) -> Hint {
    let Ok(own) = claims_of(cluster, pod) else {
        return Hint::Skip(CLAIMS_UNREADY);
    };
    if old.and_then(device_claim::allocation).is_some() && device_claim::allocation(new).is_none() {
        return Hint::Queue;
    }
    let is_same = |claim: &&ResourceClaim| {
        claim.metadata.name == new.metadata.name
            && claim.metadata.namespace == new.metadata.namespace
    };
    if !own.iter().any(is_same) {
        return Hint::Skip("the pod does not use that ResourceClaim, and it gave up no devices");
    }
    Hint::queue_if(
        old.is_none_or(|old| old.status != new.status),
        "the ResourceClaim's status did not change",
    )
}
