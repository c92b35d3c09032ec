//! Fills in what a typed volume or claim lacks, as the API server and the volume controller would.

use k8s_openapi::api::core::v1::PersistentVolumeClaim;

use crate::model::{
    Cluster, Key, Kind, Object,
    storage::{self, Claim, PersistentVolume},
};

/// Completes a snapshot's typed objects. A claim that names no volume stays unbound.
pub fn complete_all(cluster: &mut Cluster, typed: &[(Kind, Key)]) {
    for &(kind, key) in typed {
        let Some(object) = cluster.object(kind, key) else {
            continue;
        };
        let mut changed = Vec::new();
        if let Some(volume) = object
            .get::<PersistentVolume>()
            .filter(|volume| volume.status.phase.is_empty())
        {
            changed.push(Object::new(made_available(volume.clone())));
        } else if let Some(claim) = object.get::<PersistentVolumeClaim>() {
            changed = completed_claim(cluster, claim);
        }
        changed
            .into_iter()
            .for_each(|object| drop(cluster.put_object(object)));
    }
}

fn completed_claim(cluster: &Cluster, given: &PersistentVolumeClaim) -> Vec<Object> {
    let mut claim = with_default_class(cluster, given.clone());
    if let Some(name) = given.volume_name().filter(|_| !given.is_lost()) {
        match cluster.get::<PersistentVolume>("", name) {
            Some(volume) if volume.spec.claim_ref.is_none() => {
                return volume.bound_to(&claim).into();
            }
            _ => storage::mark_bound(&mut claim, name),
        }
    }
    vec![Object::new(claim)]
}

pub fn made_available(mut volume: PersistentVolume) -> PersistentVolume {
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
