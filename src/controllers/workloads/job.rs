//! Jobs. No pod ever finishes here, so a Job keeps its first wave of pods.
//!
//! Upstream: `pkg/controller/job/job_controller.go`.

use std::{collections::BTreeSet, hash::BuildHasher, ops::RangeInclusive};

use rustc_hash::FxBuildHasher;

use super::{replica_set, sync::WorkloadSync};
use crate::model::{Pod, Workload};

const DEFAULT_BACKOFF_LIMIT: u32 = 6;
const NAME_LABELS: [&str; 2] = ["job-name", "batch.kubernetes.io/job-name"];
const UID_LABELS: [&str; 2] = ["controller-uid", "batch.kubernetes.io/controller-uid"];
const COMPLETION_INDEX: &str = "batch.kubernetes.io/job-completion-index";

pub fn wanted_active(job: &Workload) -> usize {
    if job.spec.suspend || job.status.is_finished() {
        return 0;
    }
    let parallelism = job.spec.parallelism.unwrap_or(1);
    let wanted = match job.spec.completions {
        Some(completions) => completions
            .saturating_sub(job.status.succeeded)
            .min(parallelism),
        None if job.status.succeeded > 0 => 0,
        None => parallelism,
    };
    wanted as usize
}

/// `new_failures` counts the pods that the simulation has taken from it.
pub fn sync(sync: &mut WorkloadSync<'_, '_>, new_failures: u32) {
    let Workload { spec, status, .. } = sync.workload;
    let backoff_limit = spec.backoff_limit.unwrap_or(DEFAULT_BACKOFF_LIMIT);
    if new_failures > 0 && status.failed.saturating_add(new_failures) > backoff_limit {
        if spec.pod_failure_policy.is_none() {
            let warning = "An evicted pod counts as a failure, so these Jobs go past their \
                           backoffLimit and fail";
            sync.cx.warnings.about(sync.object.key(), warning);
            replica_set::retire_surplus(sync, 0);
            return;
        }
        let warning = "An evicted pod counts as a failure unless a podFailurePolicy ignores it. \
                       These Jobs would go past their backoffLimit and may fail outright, though \
                       their pods are recreated here";
        sync.cx.warnings.about(sync.object.key(), warning);
    }
    // Once one pod of a work queue has succeeded, the rest are left to finish and none is added.
    let is_winding_down = spec.completions.is_none() && status.succeeded > 0 && !spec.suspend;
    if is_winding_down {
        return;
    }
    let mut missing = replica_set::retire_surplus(sync, wanted_active(sync.workload));
    if waits_for_terminating_pods(sync.workload) {
        let terminating = sync.pods().filter(|(_, pod)| pod.is_terminating());
        missing = missing.saturating_sub(terminating.count());
    }
    create(sync, missing);
}

fn waits_for_terminating_pods(job: &Workload) -> bool {
    match &job.spec.pod_replacement_policy {
        Some(policy) => policy == "Failed",
        None => job.spec.pod_failure_policy.is_some(),
    }
}

fn create(sync: &mut WorkloadSync<'_, '_>, count: usize) {
    if count == 0 {
        return;
    }
    let Some(shape) = sync.shape() else { return };
    let job = sync.object.key();
    if sync.workload.spec.completion_mode.as_deref() != Some("Indexed") {
        for _ in 0..count {
            let key = sync.generate_name();
            let pod = with_identity(sync, sync.pod(key, shape.clone()));
            sync.create(pod, |_| true);
        }
        return;
    }
    for index in free_indexes(sync, count) {
        let prefix = format!("{}-{index}-", job.name);
        let key = sync.cx.generate_name(job.namespace, &prefix);
        let mut pod = with_identity(sync, sync.pod(key, shape.clone()));
        let text = index.to_string();
        pod.meta.labels = pod.labels().with(COMPLETION_INDEX, &text);
        pod.meta.annotations = pod.annotations().with(COMPLETION_INDEX, &text);
        sync.create(pod, |lost| index_of(lost).is_none_or(|own| own == index));
    }
}

/// Adds the labels that the API server puts into a Job's template, unless they are there.
pub fn with_identity(sync: &WorkloadSync<'_, '_>, mut pod: Pod) -> Pod {
    if sync.workload.spec.manual_selector {
        return pod;
    }
    let job = sync.object.key();
    // A made-up uid need only differ from that of every other Job.
    let made_up = || format!("{:016x}", FxBuildHasher.hash_one(job.to_string()));
    let uid = sync.workload.metadata.uid.clone().unwrap_or_else(made_up);
    for (labels, value) in [(NAME_LABELS, job.name.as_str()), (UID_LABELS, &uid)] {
        for label in labels {
            if pod.labels().get(label).is_none() {
                pod.meta.labels = pod.labels().with(label, value);
            }
        }
    }
    pod
}

fn index_of(pod: &Pod) -> Option<u32> {
    let label = pod.labels().get(COMPLETION_INDEX);
    label
        .or(pod.annotations().get(COMPLETION_INDEX))?
        .parse()
        .ok()
}

/// The lowest indexes that have not ended, and that no pod works on.
fn free_indexes(sync: &WorkloadSync<'_, '_>, count: usize) -> Vec<u32> {
    let Workload { spec, status, .. } = sync.workload;
    let waits = waits_for_terminating_pods(sync.workload);
    let holders = sync
        .pods()
        .filter(|(_, pod)| waits || !pod.is_terminating());
    let held: BTreeSet<u32> = holders.filter_map(|(_, pod)| index_of(pod)).collect();
    let lists = status
        .completed_indexes
        .iter()
        .chain(&status.failed_indexes);
    let mut ended: Vec<_> = lists
        .flat_map(|list| list.split(','))
        .filter_map(parse_range)
        .collect();
    ended.sort_by_key(|range| *range.start());

    let mut ended = ended.into_iter().peekable();
    let mut free = Vec::new();
    let mut index = 0;
    while free.len() < count && index < spec.completions.unwrap_or(1) {
        if let Some(range) = ended.next_if(|range| *range.start() <= index) {
            index = index.max(range.end().saturating_add(1));
            continue;
        }
        if !held.contains(&index) {
            free.push(index);
        }
        index += 1;
    }
    free
}

/// Reads `3` or `3-5`.
fn parse_range(text: &str) -> Option<RangeInclusive<u32>> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    Some(first.parse().ok()?..=last.parse().ok()?)
}
