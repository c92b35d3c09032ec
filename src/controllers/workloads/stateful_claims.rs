//! The claims that a StatefulSet makes from its templates, and how long they last.
//!
//! Upstream: `pkg/controller/statefulset/stateful_pod_control.go`.

use k8s_openapi::api::core::v1::{PersistentVolumeClaim, PersistentVolumeClaimVolumeSource};

use super::ownership::child_metadata;
use crate::{
    controllers::controller::{Context, Write},
    model::{Cluster, Key, Object, Volume, Workload, WorkloadSelector, kinds, storage},
};

fn key_of(template: &PersistentVolumeClaim, pod: Key) -> Key {
    let name = storage::name_of(&template.metadata);
    Key::new(&pod.namespace, &format!("{name}-{}", pod.name))
}

/// The pod's volumes for its claims.
pub fn volumes(set: &Workload, pod: Key) -> Vec<Volume> {
    let volume = |template: &PersistentVolumeClaim| Volume {
        name: storage::name_of(&template.metadata).into(),
        persistent_volume_claim: Some(PersistentVolumeClaimVolumeSource {
            claim_name: key_of(template, pod).name.to_string(),
            read_only: None,
        }),
        ..Volume::default()
    };
    set.spec.volume_claim_templates.iter().map(volume).collect()
}

/// Asks for the claims that the pod lacks. Returns those, and the ones that are being deleted.
pub fn create_missing(object: &Object, pod: Key, cx: &mut Context<'_>) -> Vec<Key> {
    let Some(set) = object.get::<Workload>() else {
        return Vec::new();
    };
    let mut unusable = Vec::new();
    for template in &set.spec.volume_claim_templates {
        let key = key_of(template, pod);
        match cx.cluster.object(kinds::VOLUME_CLAIM, key) {
            Some(claim) if claim.meta().deletion_timestamp.is_none() => continue,
            Some(_) => {}
            None => {
                let mut claim = template.clone();
                claim.metadata.name = Some(key.name.to_string());
                claim.metadata.namespace = Some(key.namespace.to_string());
                let selector = set.spec.selector.as_ref();
                if let Some(selected) = selector.and_then(WorkloadSelector::match_labels) {
                    let labels = claim.metadata.labels.get_or_insert_default();
                    labels.extend(
                        selected
                            .iter()
                            .map(|(key, value)| (key.into(), value.into())),
                    );
                }
                let claim = with_retention(object, set, &Object::new(claim));
                cx.writes.push(Write::Create(claim));
            }
        }
        unusable.push(key);
    }
    unusable
}

/// The StatefulSets of which this is the name of a claim.
pub fn sets_that_make(cluster: &Cluster, claim: Key) -> Vec<&Object> {
    let sets = cluster.objects_in(kinds::STATEFUL_SET, claim.namespace);
    sets.filter(|set| makes(set, claim)).collect()
}

fn makes(object: &Object, claim: Key) -> bool {
    let Some((stem, ordinal)) = claim.name.as_str().rsplit_once('-') else {
        return false;
    };
    let template_name = stem
        .strip_suffix(object.key().name.as_str())
        .and_then(|rest| rest.strip_suffix('-'));
    let Some((set, name)) = object.get::<Workload>().zip(template_name) else {
        return false;
    };
    let mut templates = set.spec.volume_claim_templates.iter();
    ordinal.parse::<u32>().is_ok() && templates.any(|it| storage::name_of(&it.metadata) == name)
}

/// With `whenDeleted: Delete` the StatefulSet owns its claims, so that they go with it.
fn with_retention(object: &Object, set: &Workload, claim: &Object) -> Object {
    let policy = set.spec.persistent_volume_claim_retention_policy.as_ref();
    let owns = policy.is_some_and(|it| it.when_deleted.as_deref() == Some("Delete"));
    let mut claim = claim.clone();
    let owner = claim.controller();
    if owns && owner.is_none() {
        let owners = child_metadata(object, String::new()).owner_references;
        claim.edit_meta(|meta| meta.owner_references = owners);
    } else if !owns && owner == Some(object.as_owner()) {
        claim.edit_meta(|meta| meta.owner_references = None);
    }
    claim
}

/// Brings the owners of the claims in line with the retention policy.
pub fn follow_retention_policy(object: &Object, set: &Workload, cx: &mut Context<'_>) {
    let cluster = cx.cluster;
    for claim in cluster.objects_in(kinds::VOLUME_CLAIM, object.key().namespace) {
        if makes(object, claim.key()) {
            let updated = with_retention(object, set, claim);
            if updated.controller() != claim.controller() {
                cx.writes.push(Write::Update(updated));
            }
        }
    }
}

/// With `whenScaled: Delete`, the claims go with a pod that was scaled away.
pub fn release_scaled_down(set: &Workload, pod: Key, cx: &mut Context<'_>) {
    let policy = set.spec.persistent_volume_claim_retention_policy.as_ref();
    if policy.is_some_and(|it| it.when_scaled.as_deref() == Some("Delete")) {
        for template in &set.spec.volume_claim_templates {
            let key = key_of(template, pod);
            cx.writes.push(Write::Delete(kinds::VOLUME_CLAIM, key));
        }
    }
}
