//! What wakes a pod that VolumeBinding rejected.

use k8s_openapi::api::storage::v1::{CSIDriver, CSINode, CSIStorageCapacity, StorageClass};

use super::events::{ADD_OR_UPDATE, ClaimsWatched, claim_hint, object_event};
use crate::{
    framework::{Actions, ClusterEvent, Event, EventResource, Hint},
    model::{Pod, kinds, storage},
};

pub fn interests() -> Vec<ClusterEvent> {
    vec![
        ClusterEvent::new(
            EventResource::Node,
            Actions::ADD | Actions::LABEL,
            "a node is added or relabelled",
        ),
        object_event(
            kinds::VOLUME_CLAIM,
            ADD_OR_UPDATE,
            "one of its claims is created or changes",
        ),
        object_event(
            kinds::VOLUME,
            ADD_OR_UPDATE,
            "a volume is created or changes",
        ),
        object_event(
            kinds::STORAGE_CLASS,
            ADD_OR_UPDATE,
            "a storage class is created, or its allowedTopologies change",
        ),
        object_event(
            kinds::CSI_NODE,
            ADD_OR_UPDATE,
            "a CSINode is created, or its migrated plugins change",
        ),
        object_event(
            kinds::STORAGE_CAPACITY,
            ADD_OR_UPDATE,
            "a driver reports more free storage",
        ),
        object_event(
            kinds::CSI_DRIVER,
            Actions::UPDATE,
            "the driver of an inline CSI volume stops tracking capacity",
        ),
    ]
}

pub fn hint(pod: &Pod, event: &Event) -> Hint {
    if let (Some(old), Some(new)) = event.objects::<StorageClass>() {
        let old = old.allowed_topologies.as_deref().unwrap_or_default();
        let new = new.allowed_topologies.as_deref().unwrap_or_default();
        return Hint::queue_if(old != new, "the class's allowedTopologies did not change");
    }
    if let (Some(old), Some(new)) = event.objects::<CSINode>() {
        let old = storage::annotation(&old.metadata, storage::MIGRATED_PLUGINS);
        let new = storage::annotation(&new.metadata, storage::MIGRATED_PLUGINS);
        return Hint::queue_if(
            old != new,
            "the node's list of migrated volume plugins did not change",
        );
    }
    if let (Some(old), Some(new)) = event.objects::<CSIStorageCapacity>() {
        let has_grown = storage::size_limit(new) > storage::size_limit(old);
        return Hint::queue_if(
            has_grown,
            "the largest volume that the storage has room for did not grow",
        );
    }
    if let (Some(old), Some(new)) = event.objects::<CSIDriver>() {
        if old.spec.storage_capacity != Some(true) || new.spec.storage_capacity == Some(true) {
            return Hint::Skip("the driver did not stop tracking storage capacity");
        }
        // A flaw of the real hint: capacity matters only to claims, which it does not look at.
        let mut inline = pod
            .spec()
            .volumes
            .iter()
            .filter_map(|volume| volume.csi.as_ref());
        return Hint::queue_if(
            inline.any(|volume| volume.driver == storage::name_of(&new.metadata)),
            "it looks for the driver only among the pod's inline CSI volumes, not among its claims",
        );
    }
    claim_hint(pod, event, ClaimsWatched::All)
}
