//! Claims, volumes and classes: the rules that the scheduler's plugins and the volume controllers share.

mod claim;
mod class;
mod in_tree;
mod provisioner;
mod volume;
mod volume_index;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;

#[allow(deprecated, unused_imports)]
pub use super::deprecated::{Stock, Wanted};
pub use claim::{
    Claim, ClaimUse, SELECTED_NODE, claim_uses, has_claims, is_ephemeral_claim_of, mark_bound,
    named_claims,
};
pub use class::{DELAYED, allowed_topologies, class_of, default_class, is_delayed};
pub use in_tree::{InTree, MIGRATED_PLUGINS};
pub use provisioner::{Obstacle, Provisioner, Reach, size_limit};
pub use volume::{PersistentVolume, Placement};
pub use volume_index::{AttributesClass, VolumeIndex, VolumeRequest};

/// The older way to name a class, which wins over the field.
const CLASS_ANNOTATION: &str = "volume.beta.kubernetes.io/storage-class";

pub fn annotation<'a>(meta: &'a ObjectMeta, key: &str) -> Option<&'a str> {
    meta.annotations.as_ref()?.get(key).map(String::as_str)
}

pub fn annotate(meta: &mut ObjectMeta, key: &str, value: &str) {
    meta.annotations
        .get_or_insert_default()
        .insert(key.into(), value.into());
}

pub fn name_of(meta: &ObjectMeta) -> &str {
    meta.name.as_deref().unwrap_or_default()
}
