//! StatefulSets: numbered pods, each with claims of its own.
//!
//! Upstream: `pkg/controller/statefulset/stateful_set_control.go`.

use std::{collections::BTreeMap, ops::Range};

use k8s_openapi::api::core::v1::{PersistentVolumeClaim, PersistentVolumeClaimVolumeSource};

use super::sync::WorkloadSync;
use crate::{
    controllers::controller::Write,
    model::{Key, Object, Pod, PodId, REVISION_HASH, Volume, Workload},
};

const POD_NAME: &str = "statefulset.kubernetes.io/pod-name";
const POD_INDEX: &str = "apps.kubernetes.io/pod-index";

fn ordinal_of(pod: &Pod) -> Option<usize> {
    let (_, owner) = pod.owner()?;
    let suffix = pod.name().strip_prefix(owner.name.as_str())?;
    suffix.strip_prefix('-')?.parse().ok()
}

fn wanted_ordinals(set: &Workload) -> Range<usize> {
    let first = set.spec.ordinals.as_ref().map_or(0, |it| it.start as usize);
    first..first + set.replicas()
}

/// The lowest ordinal that a rolling update reaches.
fn partition(set: &Workload) -> usize {
    let strategy = set.spec.update_strategy.as_ref();
    wanted_ordinals(set).start + strategy.map_or(0, |it| it.rolling_update.partition as usize)
}

pub fn sync(sync: &mut WorkloadSync<'_, '_>) {
    let set = sync.workload;
    let wanted = wanted_ordinals(set);
    let is_ordered = set.spec.pod_management_policy.as_deref() != Some("Parallel");
    let mut pods = BTreeMap::new();
    for (id, pod) in sync.pods() {
        if let Some(ordinal) = ordinal_of(pod) {
            pods.insert(ordinal, id);
        }
    }

    // Create the missing pods. In order, each waits until the one before is available.
    let mut has_all_pods = true;
    for ordinal in wanted.clone() {
        match pods.get(&ordinal) {
            Some(&id) if sync.cluster.pod(id).is_available() => continue,
            Some(_) => {}
            None => {
                create(sync, ordinal);
                has_all_pods = false;
            }
        }
        if is_ordered {
            return;
        }
    }
    // Delete the surplus, from the highest down. In order, each waits until the one after is gone.
    for (ordinal, &id) in pods.iter().rev() {
        if wanted.contains(ordinal) {
            continue;
        }
        if !sync.cluster.pod(id).is_terminating() {
            sync.retire(id);
        }
        if is_ordered {
            return;
        }
    }
    if has_all_pods && !set.updates_on_delete() {
        let updated = partition(set).min(wanted.end)..wanted.end;
        roll(sync, pods.range(updated).rev().map(|(_, &id)| id));
    }
}

/// Deletes the first outdated pod, unless one before it is not available yet.
fn roll(sync: &mut WorkloadSync<'_, '_>, highest_first: impl Iterator<Item = PodId>) {
    for id in highest_first {
        let pod = sync.cluster.pod(id);
        if sync.workload.is_outdated(pod) && !pod.is_terminating() {
            sync.retire(id);
            return;
        }
        if !pod.is_available() {
            return;
        }
    }
}

/// Creates the pod after the highest that exists.
pub fn create_next(sync: &mut WorkloadSync<'_, '_>) {
    let next = match sync.pods().filter_map(|(_, pod)| ordinal_of(pod)).max() {
        Some(highest) => highest.saturating_add(1),
        None => wanted_ordinals(sync.workload).start,
    };
    create(sync, next);
}

fn create(sync: &mut WorkloadSync<'_, '_>, ordinal: usize) {
    let cluster = sync.cluster;
    let set = sync.object.key();
    let key = Key::new(&set.namespace, &format!("{}-{ordinal}", set.name));
    if cluster.pod_named(key).is_some() {
        let warning =
            "A StatefulSet cannot create these pods, since a pod of another owner has the name";
        sync.cx.warnings.about(key, warning);
        return;
    }
    let claims = create_claims(sync, key);
    let Some(shape) = sync.shape() else { return };
    let Ok(shape) = shape.edited(|spec| {
        spec.volumes
            .retain(|volume| claims.iter().all(|claim| claim.name != volume.name));
        spec.volumes.splice(0..0, claims);
    }) else {
        return;
    };
    let mut pod = sync.pod(key, shape);
    let labels = pod.labels().with(POD_NAME, &key.name);
    pod.meta.labels = labels.with(POD_INDEX, &ordinal.to_string());
    let revision = match sync.template.revision() {
        Some(revision) => Some(format!("{}-{revision}", set.name)),
        None => sync.workload.status.update_revision.clone(),
    };
    if let Some(revision) = revision {
        pod.meta.labels = pod.labels().with(REVISION_HASH, &revision);
    }
    // A pod below the partition keeps its revision, so it is made from the one that it replaces.
    let mut lost = sync.lost.iter().map(|&id| cluster.pod(id));
    if ordinal < partition(sync.workload)
        && let Some(lost) = lost.find(|lost| lost.key() == key)
    {
        pod.shape = lost.shape.clone();
        pod.meta.labels = lost.labels().clone();
        pod.meta.annotations = lost.annotations().clone();
    }
    sync.create(pod, |lost| lost.key() == key);
}

/// Creates the claims that the pod lacks, and returns the volumes for all of them.
fn create_claims(sync: &mut WorkloadSync<'_, '_>, pod: Key) -> Vec<Volume> {
    let mut volumes = Vec::new();
    for template in &sync.workload.spec.volume_claim_templates {
        let name = template.metadata.name.clone().unwrap_or_default();
        let claim_name = format!("{name}-{}", pod.name);
        if sync
            .cluster
            .get::<PersistentVolumeClaim>(&pod.namespace, &claim_name)
            .is_none()
        {
            let mut claim = template.clone();
            claim.metadata.name = Some(claim_name.clone());
            claim.metadata.namespace = Some(pod.namespace.to_string());
            sync.cx.writes.push(Write::Create(Object::new(claim)));
        }
        volumes.push(Volume {
            name,
            persistent_volume_claim: Some(PersistentVolumeClaimVolumeSource {
                claim_name,
                read_only: None,
            }),
            ..Volume::default()
        });
    }
    volumes
}
