//! What the API server refuses to store. Upstream: `pkg/apis/*/validation/validation.go`.
//!
//! An update is held only to what it changes. A snapshot that a person typed may have been lax
//! already, which is not the update's fault.

pub mod fixed_fields;
mod invalidity;
mod metadata;
pub mod pod;
pub mod workload;

use k8s_openapi::api::resource::v1::ResourceClaim;
use serde_json::json;

pub use invalidity::Invalidity;
pub use metadata::{changed_labels, labels, name};

use super::defaults::canonical;
use crate::model::{Object, Workload};

/// The rules of the object's own kind.
pub fn update(live: &Object, new: &Object) -> Result<(), Invalidity> {
    if let (Some(old), Some(new)) = (live.get::<Workload>(), new.get::<Workload>()) {
        return workload::check_update(live.kind(), old, new);
    }
    if let (Some(old), Some(new)) = (live.get::<ResourceClaim>(), new.get::<ResourceClaim>())
        && canonical::field("spec", &json!(old.spec)) != canonical::field("spec", &json!(new.spec))
    {
        return Err(Invalidity::ResourceClaimSpecFixed);
    }
    Ok(())
}
