//! What the volume plugins share about events and hints.

use k8s_openapi::api::core::v1::PersistentVolumeClaim;

use crate::{
    framework::{Actions, ClusterEvent, Event, EventResource, Hint},
    model::{Kind, Pod, storage},
};

pub const ADD_OR_UPDATE: Actions = Actions::ADD.union(Actions::UPDATE);

/// Which of a pod's claims a hint looks at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ClaimsWatched {
    All,
    NotEphemeral,
}

pub fn object_event(kind: Kind, actions: Actions, when: &'static str) -> ClusterEvent {
    ClusterEvent::new(EventResource::Object(kind), actions, when)
}

/// Skips an event about a claim that the pod does not use. Any other event queues the pod.
pub fn claim_hint(pod: &Pod, event: &Event, watched: ClaimsWatched) -> Hint {
    let (_, Some(_)) = event.objects::<PersistentVolumeClaim>() else {
        return Hint::Queue;
    };
    let is_used = storage::claim_uses(pod)
        .filter(|used| watched == ClaimsWatched::All || !used.is_ephemeral)
        .any(|used| used.key == event.target());
    Hint::queue_if(is_used, "the pod does not name that claim")
}

/// An ephemeral volume's claim is named after its pod, so such replicas get different hints and
/// rejections.
pub fn shares_claims_with_replicas(pod: &Pod) -> bool {
    pod.spec()
        .volumes
        .iter()
        .all(|volume| volume.ephemeral.is_none())
}
