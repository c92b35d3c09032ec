//! The four volume plugins.

mod binding;
mod binding_hints;
mod limits;
mod limits_hints;
mod restrictions;
mod trouble;
mod zone;

pub use binding::VolumeBinding;
use k8s_openapi::api::core::v1::PersistentVolumeClaim;
pub use limits::NodeVolumeLimits;
pub use restrictions::VolumeRestrictions;
pub use zone::VolumeZone;

use crate::{
    framework::{Actions, ClusterEvent, Code, Event, EventResource, Hint, Prepared},
    model::{Kind, Pod, storage},
};

const ADD_OR_UPDATE: Actions = Actions::ADD.union(Actions::UPDATE);

/// An ephemeral volume's claim is named after its pod, so such replicas differ.
fn shares_claims_with_replicas(pod: &Pod) -> bool {
    pod.spec()
        .volumes
        .iter()
        .all(|volume| volume.ephemeral.is_none())
}

fn interest(kind: Kind, actions: Actions, when: &'static str) -> ClusterEvent {
    ClusterEvent::new(EventResource::Object(kind), actions, when)
}

fn unresolvable<'a>(reason: impl Into<String>) -> Prepared<'a> {
    Prepared::Reject(Code::Unresolvable, reason.into())
}

fn not_found(kind: Kind, name: &str) -> String {
    format!("{} {name:?} not found", kind.name.to_lowercase())
}

/// The answer to an event about a claim; `None` for any other event.
fn claim_hint(pod: &Pod, event: &Event, with_ephemeral: bool) -> Option<Hint> {
    event.objects::<PersistentVolumeClaim>().1?;
    let mut uses = storage::claim_uses(pod).filter(|used| with_ephemeral || !used.is_ephemeral);
    Some(Hint::queue_if(
        uses.any(|used| used.key == event.target()),
        "the pod does not name that claim",
    ))
}
