//! The four volume plugins.

mod attachable;
mod binder;
mod binding;
mod binding_hints;
mod binding_score;
mod claim_error;
mod events;
mod limits;
mod limits_hints;
mod restrictions;
mod unusable_claim;
mod zone;

pub use binding::VolumeBinding;
pub use limits::NodeVolumeLimits;
pub use restrictions::VolumeRestrictions;
pub use zone::VolumeZone;
