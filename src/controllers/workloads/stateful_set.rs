//! StatefulSets: numbered pods, each with claims of its own.
//!
//! Upstream: `pkg/controller/statefulset/stateful_set_control.go`.

use std::{collections::BTreeMap, ops::Range};

use itertools::Itertools;

use super::{min_ready::MinReady, stateful_claims, sync::WorkloadSync};
use crate::model::{
    Cluster, Key, Object, Pod, PodId, REVISION_HASH, Rounding, Workload, scaled_value,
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

/// Whether the StatefulSet has no place for this pod of its own.
pub fn is_condemned(set: &Workload, pod: &Pod) -> bool {
    ordinal_of(pod).is_some_and(|ordinal| !wanted_ordinals(set).contains(&ordinal))
}

/// Whether a rolling update has pods left to replace.
pub fn is_rolling_out(cluster: &Cluster, object: &Object, set: &Workload) -> bool {
    let ids = cluster.pods_owned_by(object.kind().name, object.key());
    ids.iter().map(|&id| cluster.pod(id)).any(|pod| {
        set.is_outdated(pod) && ordinal_of(pod).is_some_and(|ordinal| ordinal >= partition(set))
    })
}

pub fn max_unavailable(set: &Workload) -> Option<usize> {
    let strategy = set.spec.update_strategy.as_ref()?;
    let amount = strategy.rolling_update.max_unavailable.as_ref()?;
    Some(scaled_value(amount, set.replicas(), Rounding::Down).max(1))
}

/// `max_unavailable` is `None` where the feature gate for it is off. Returns the claims that pods
/// wait for.
pub fn sync(
    sync: &mut WorkloadSync<'_, '_>,
    min_ready: &MinReady,
    max_unavailable: Option<usize>,
) -> Vec<Key> {
    let cluster = sync.cluster;
    let set = sync.workload;
    let wanted = wanted_ordinals(set);
    let is_ordered = set.spec.pod_management_policy.as_deref() != Some("Parallel");
    let mut pods = BTreeMap::new();
    for (id, pod) in sync.pods() {
        if let Some(ordinal) = ordinal_of(pod) {
            pods.insert(ordinal, id);
        }
    }
    // A pod that was scaled away has no successor, so its revision goes with it.
    sync.lost.retain(|&id| !is_condemned(set, cluster.pod(id)));

    // Create the missing claims and pods. In order, each waits until the one before is available.
    let mut has_all_pods = true;
    let mut awaited = Vec::new();
    for ordinal in wanted.clone() {
        match pods.get(&ordinal) {
            Some(&id) if min_ready.is_available(cluster, id) => continue,
            Some(&id) => {
                let pod = cluster.pod(id);
                if pod.node_name.is_none() && !pod.is_terminating() {
                    awaited.extend(stateful_claims::create_missing(
                        sync.object,
                        pod.key(),
                        sync.cx,
                    ));
                }
            }
            None => {
                has_all_pods = false;
                awaited.extend(create_after_claims(sync, ordinal));
            }
        }
        if is_ordered {
            return awaited;
        }
    }

    let condemned = pods.iter().filter(|(ordinal, _)| !wanted.contains(ordinal));
    let condemned = condemned.map(|(_, &id)| id).collect_vec();
    if is_ordered && !condemned.is_empty() {
        retire_highest(sync, min_ready, &condemned);
        return awaited;
    }
    for &id in condemned.iter().rev() {
        if !cluster.pod(id).is_terminating() {
            sync.retire(id);
        }
    }

    if has_all_pods && !set.updates_on_delete() {
        let updated = partition(set).min(wanted.end)..wanted.end;
        let highest_first = pods.range(updated).rev().map(|(_, &id)| id);
        match max_unavailable {
            None => roll_one(sync, min_ready, highest_first),
            Some(limit) => {
                let replicas = pods.range(wanted);
                let unavailable = replicas.filter(|&(_, &id)| !min_ready.is_available(cluster, id));
                roll_some(
                    sync,
                    limit.saturating_sub(unavailable.count()),
                    highest_first,
                );
            }
        }
    }
    awaited
}

/// An ordered scale-down deletes an unavailable pod only if it is the lowest such, so two of them
/// stop it.
fn retire_highest(sync: &mut WorkloadSync<'_, '_>, min_ready: &MinReady, lowest_first: &[PodId]) {
    let Some((&highest, lower)) = lowest_first.split_last() else {
        return;
    };
    let is_available = |&id: &PodId| min_ready.is_available(sync.cluster, id);
    let may_go = is_available(&highest) || lower.iter().all(is_available);
    if may_go && !sync.cluster.pod(highest).is_terminating() {
        sync.retire(highest);
    }
}

/// Deletes the first outdated pod, unless one before it is not available yet.
fn roll_one(
    sync: &mut WorkloadSync<'_, '_>,
    min_ready: &MinReady,
    highest_first: impl Iterator<Item = PodId>,
) {
    for id in highest_first {
        let pod = sync.cluster.pod(id);
        if sync.workload.is_outdated(pod) && !pod.is_terminating() {
            sync.retire(id);
            return;
        }
        if !min_ready.is_available(sync.cluster, id) {
            return;
        }
    }
}

/// Deletes this many of the outdated pods.
fn roll_some(
    sync: &mut WorkloadSync<'_, '_>,
    count: usize,
    highest_first: impl Iterator<Item = PodId>,
) {
    let cluster = sync.cluster;
    let set = sync.workload;
    let outdated = highest_first.filter(|&id| {
        let pod = cluster.pod(id);
        set.is_outdated(pod) && !pod.is_terminating()
    });
    for id in outdated.take(count) {
        sync.retire(id);
    }
}

/// Creates the pod if it has its claims. Returns those that it must wait for.
fn create_after_claims(sync: &mut WorkloadSync<'_, '_>, ordinal: usize) -> Vec<Key> {
    let Some(key) = free_name(sync, ordinal) else {
        return Vec::new();
    };
    let lacking = stateful_claims::create_missing(sync.object, key, sync.cx);
    if lacking.is_empty() {
        create(sync, key, ordinal);
    }
    lacking
}

/// Creates the pod after the highest that exists, with its claims.
pub fn create_next(sync: &mut WorkloadSync<'_, '_>) {
    let next = match sync.pods().filter_map(|(_, pod)| ordinal_of(pod)).max() {
        Some(highest) => highest.saturating_add(1),
        None => wanted_ordinals(sync.workload).start,
    };
    if let Some(key) = free_name(sync, next) {
        stateful_claims::create_missing(sync.object, key, sync.cx);
        create(sync, key, next);
    }
}

/// The name of the pod with this ordinal. `None`, with a warning, if it is taken.
fn free_name(sync: &mut WorkloadSync<'_, '_>, ordinal: usize) -> Option<Key> {
    let set = sync.object.key();
    let key = Key::new(&set.namespace, &format!("{}-{ordinal}", set.name));
    if sync.cluster.pod_named(key).is_some() {
        let warning =
            "A StatefulSet cannot create these pods, since a pod of another owner has the name";
        sync.cx.warnings.about(key, warning);
        return None;
    }
    Some(key)
}

fn create(sync: &mut WorkloadSync<'_, '_>, key: Key, ordinal: usize) {
    let Some(shape) = sync.shape() else { return };
    let mut pod = sync.pod(key, shape);
    let revision = match sync.template.revision() {
        Some(revision) => Some(format!("{}-{revision}", sync.object.key().name)),
        None => sync.workload.status.update_revision.clone(),
    };
    if let Some(revision) = revision {
        pod.meta.labels = pod.labels().with(REVISION_HASH, &revision);
    }
    if ordinal < partition(sync.workload)
        && let Some(model) = pod_of_current_revision(sync, key)
    {
        pod.shape = model.shape.clone();
        pod.meta.labels = model.labels().clone();
        pod.meta.annotations = model.annotations().clone();
    }
    let claims = stateful_claims::volumes(sync.workload, key);
    let Ok(shape) = pod.shape.edited(|spec| {
        spec.volumes
            .retain(|volume| claims.iter().all(|claim| claim.name != volume.name));
        spec.volumes.splice(0..0, claims);
    }) else {
        return;
    };
    pod.shape = shape;
    let labels = pod.labels().with(POD_NAME, &key.name);
    pod.meta.labels = labels.with(POD_INDEX, &ordinal.to_string());
    sync.create(pod, |lost| lost.key() == key);
}

/// A pod below the partition gets the old template, which only pods show: the one that it replaces,
/// or else an outdated sibling.
fn pod_of_current_revision<'a>(sync: &WorkloadSync<'a, '_>, key: Key) -> Option<&'a Pod> {
    let cluster = sync.cluster;
    let mut lost = sync.lost.iter().map(|&id| cluster.pod(id));
    let mut siblings = sync.pods().map(|(_, pod)| pod);
    lost.find(|lost| lost.key() == key)
        .or_else(|| siblings.find(|pod| sync.workload.is_outdated(pod)))
}
