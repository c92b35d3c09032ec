//! StatefulSets: numbered pods, each with claims of its own.

use std::collections::BTreeMap;

use k8s_openapi::api::core::v1::{PersistentVolumeClaim, PersistentVolumeClaimVolumeSource};

use super::Pass;
use crate::{
    controllers::Action,
    model::{Key, Object, Pod, PodId, REVISION_HASH, Volume},
};

fn ordinal(pod: &Pod) -> Option<usize> {
    pod.name()
        .strip_prefix(pod.meta.controller()?.name.as_str())?
        .strip_prefix('-')?
        .parse()
        .ok()
}

pub fn reconcile(pass: &mut Pass<'_>) {
    let spec = &pass.workload.spec;
    let first = spec
        .ordinals
        .as_ref()
        .map_or(0, |ordinals| ordinals.start as usize);
    let wanted = first..first + pass.workload.replicas();
    let is_ordered = spec.pod_management_policy.as_deref() != Some("Parallel");
    let partition = first
        + spec
            .update_strategy
            .as_ref()
            .map_or(0, |strategy| strategy.rolling_update.partition as usize);
    let pods: BTreeMap<usize, (PodId, &Pod)> = pass
        .pods()
        .filter_map(|(id, pod)| Some((ordinal(pod)?, (id, pod))))
        .collect();

    let mut is_whole = true;
    for number in wanted.clone() {
        match pods.get(&number) {
            Some((_, pod)) if pod.is_available() => continue,
            Some(_) => {}
            None => {
                create(pass, number, number < partition);
                is_whole = false;
            }
        }
        if is_ordered {
            return;
        }
    }
    for (_, &(id, pod)) in pods
        .iter()
        .rev()
        .filter(|(number, _)| !wanted.contains(number))
    {
        if !pod.is_terminating() {
            pass.retire(id);
        }
        if is_ordered {
            return;
        }
    }
    if !is_whole
        || spec
            .update_strategy
            .as_ref()
            .is_some_and(|strategy| strategy.kind.as_deref() == Some("OnDelete"))
    {
        return;
    }
    for (_, &(id, pod)) in pods.range(partition.min(wanted.end)..wanted.end).rev() {
        if pass.workload.is_outdated(pod) && !pod.is_terminating() {
            return pass.retire(id);
        }
        if !pod.is_available() {
            return;
        }
    }
}

/// Creates the pod after the highest that exists.
pub fn create_next(pass: &mut Pass<'_>) {
    let first = pass
        .workload
        .spec
        .ordinals
        .as_ref()
        .map_or(0, |ordinals| ordinals.start as usize);
    let next = pass
        .pods()
        .filter_map(|(_, pod)| ordinal(pod))
        .max()
        .map_or(first, |highest| highest.saturating_add(1));
    create(pass, next, false);
}

/// A pod below the partition keeps its revision, so it is made from the one that it replaces.
fn create(pass: &mut Pass<'_>, number: usize, keeps_revision: bool) {
    let (cluster, set) = (pass.cluster, pass.object.key());
    let key = Key::new(&set.namespace, &format!("{}-{number}", set.name));
    if cluster.pod_named(key).is_some() {
        return pass.actions.push(Action::Warn(
            key,
            "A StatefulSet cannot create these pods, since a pod of another owner has the name"
                .into(),
        ));
    }
    let mut claims = Vec::new();
    for template in &pass.workload.spec.volume_claim_templates {
        let name = template.metadata.name.clone().unwrap_or_default();
        let claim_name = format!("{name}-{}", key.name);
        if cluster
            .get::<PersistentVolumeClaim>(&key.namespace, &claim_name)
            .is_none()
        {
            let mut claim = PersistentVolumeClaim {
                status: None,
                ..template.clone()
            };
            (claim.metadata.name, claim.metadata.namespace) =
                (Some(claim_name.clone()), Some(key.namespace.to_string()));
            pass.actions.push(Action::Put(Object::new(claim)));
        }
        claims.push(Volume {
            name,
            persistent_volume_claim: Some(PersistentVolumeClaimVolumeSource {
                claim_name,
                read_only: None,
            }),
            ..Volume::default()
        });
    }
    let shape = pass.shape().and_then(|shape| {
        let edited = shape.edited(|spec| {
            spec.volumes
                .retain(|volume| claims.iter().all(|claim| claim.name != volume.name));
            spec.volumes.splice(0..0, claims);
        });
        edited.ok()
    });
    let Some(mut pod) = shape.map(|shape| pass.pod(key, shape)) else {
        return;
    };
    let revision = pass
        .template
        .revision()
        .map(|revision| format!("{}-{revision}", set.name))
        .or(pass.workload.status.update_revision.clone());
    let labels = pod
        .labels()
        .with("statefulset.kubernetes.io/pod-name", &key.name)
        .with("apps.kubernetes.io/pod-index", &number.to_string());
    pod.meta.labels = revision.map_or(labels.clone(), |revision| {
        labels.with(REVISION_HASH, &revision)
    });
    if let Some(lost) = pass
        .lost
        .iter()
        .map(|&id| cluster.pod(id))
        .find(|lost| keeps_revision && lost.key() == key)
    {
        (pod.shape, pod.meta.labels, pod.meta.annotations) = (
            lost.shape.clone(),
            lost.labels().clone(),
            lost.annotations().clone(),
        );
    }
    pass.create(pod, |lost| lost.key() == key);
}
