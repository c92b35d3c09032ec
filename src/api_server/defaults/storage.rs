//! Defaults of claims, volumes and classes, and what a user's write leaves as it is.
//!
//! Upstream: the `strategy.go` of each kind, and `plugin/pkg/admission/storage/storageclass`.

use k8s_openapi::{
    api::{core::v1::PersistentVolumeClaim, storage::v1::StorageClass},
    apimachinery::pkg::apis::meta::v1::{ObjectMeta, Time},
};

use crate::{
    api_server::watch::Author,
    model::{
        Cluster, Object,
        storage::{self, Claim, PersistentVolume},
    },
};

/// Starts the uid of a claim that was not in the input.
pub const CREATED_CLAIM: &str = "simulated-";

pub(in crate::api_server) fn of_new_object(
    cluster: &Cluster,
    object: Object,
    by: Author,
) -> Object {
    if let Some(claim) = object.get::<PersistentVolumeClaim>() {
        let mut claim = with_default_class(cluster, claim.clone());
        claim.metadata.uid = Some(format!("{CREATED_CLAIM}{}", cluster.version()));
        claim.status = None;
        return Object::new(claim);
    }
    if let Some(volume) = object.get::<PersistentVolume>()
        && by != Author::Controller
    {
        let mut volume = volume.clone();
        volume.status = Default::default();
        return Object::new(made_available(volume));
    }
    if let Some(class) = object.get::<StorageClass>() {
        // The newest default class wins.
        let mut class = class.clone();
        class.metadata.creation_timestamp = Some(Time(cluster.now()));
        return Object::new(class);
    }
    object
}

/// The object with what the server and the volume controller wrote into the live one. Applying a
/// claim or a volume again does not unbind it.
pub(in crate::api_server) fn keep_binding(live: &Object, object: Object) -> Object {
    if let (Some(live), Some(claim)) = (live.get::<PersistentVolumeClaim>(), object.get()) {
        let mut claim = PersistentVolumeClaim::clone(claim);
        keep_live_metadata(&mut claim.metadata, &live.metadata);
        let live_spec = live.spec.clone().unwrap_or_default();
        let spec = claim.spec.get_or_insert_default();
        spec.volume_name = live_spec.volume_name.or(spec.volume_name.take());
        spec.storage_class_name = live_spec
            .storage_class_name
            .or(spec.storage_class_name.take());
        claim.status = live.status.clone();
        return Object::new(claim);
    }
    if let (Some(live), Some(volume)) = (live.get::<PersistentVolume>(), object.get()) {
        let mut volume = PersistentVolume::clone(volume);
        keep_live_metadata(&mut volume.metadata, &live.metadata);
        volume.spec.claim_ref = live.spec.claim_ref.or(volume.spec.claim_ref);
        volume.status = live.status.clone();
        return Object::new(made_available(volume));
    }
    if let Some(class) = object.get::<StorageClass>() {
        let mut class = class.clone();
        class.metadata.creation_timestamp = live.meta().creation_timestamp.clone();
        return Object::new(class);
    }
    object
}

/// As `keep_binding`, but a user may take a volume's `claimRef` away, which frees it.
pub(in crate::api_server) fn of_updated_object(live: &Object, object: Object) -> Object {
    if let (Some(old), Some(new)) = (
        live.get::<PersistentVolume>(),
        object.get::<PersistentVolume>(),
    ) && old.spec.claim_ref.is_some()
        && new.spec.claim_ref.is_none()
    {
        let mut volume = new.clone();
        volume.status = Default::default();
        return Object::new(made_available(volume));
    }
    keep_binding(live, object)
}

fn keep_live_metadata(meta: &mut ObjectMeta, live: &ObjectMeta) {
    let mut annotations = live.annotations.clone().unwrap_or_default();
    annotations.extend(meta.annotations.take().unwrap_or_default());
    *meta = ObjectMeta {
        annotations: Some(annotations),
        labels: meta.labels.take(),
        ..live.clone()
    };
}

/// A typed claim or volume of the input as a cluster would have it by now, with the volume that
/// such a claim names. Empty if the object needs no change. A claim that names no volume stays
/// unbound.
pub(in crate::api_server) fn of_typed_object(cluster: &Cluster, object: &Object) -> Vec<Object> {
    if let Some(volume) = object.get::<PersistentVolume>()
        && volume.status.phase.is_empty()
    {
        return vec![Object::new(made_available(volume.clone()))];
    }
    let Some(given) = object.get::<PersistentVolumeClaim>() else {
        return Vec::new();
    };
    let mut claim = with_default_class(cluster, given.clone());
    if let Some(name) = given.volume_name()
        && !given.is_lost()
    {
        match cluster.get::<PersistentVolume>("", name) {
            Some(volume) if volume.spec.claim_ref.is_none() => {
                return volume.bound_to(&claim).into();
            }
            _ => storage::mark_bound(&mut claim, name),
        }
    }
    vec![Object::new(claim)]
}

fn made_available(mut volume: PersistentVolume) -> PersistentVolume {
    if volume.status.phase.is_empty() {
        volume.status.phase = "Available".into();
    }
    volume
}

pub fn with_default_class(
    cluster: &Cluster,
    mut claim: PersistentVolumeClaim,
) -> PersistentVolumeClaim {
    if claim.class_name().is_none()
        && let Some(class) = storage::default_class(cluster)
    {
        claim.spec.get_or_insert_default().storage_class_name = class.metadata.name.clone();
    }
    claim
}
