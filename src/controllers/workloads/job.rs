//! Jobs. No pod ever finishes here, so a Job keeps its first wave of pods.
//!
//! Upstream: `pkg/controller/job/job_controller.go`.

use super::{replica_set, sync::WorkloadSync};
use crate::model::Workload;

const DEFAULT_BACKOFF_LIMIT: u32 = 6;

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
        let warning = "An evicted pod counts as a failure unless a podFailurePolicy ignores it. \
                       These Jobs would go past their backoffLimit and may fail outright, though \
                       their pods are recreated here";
        sync.cx.warnings.about(sync.object.key(), warning);
    }
    // Once one pod of a work queue has succeeded, the rest are left to finish and none is added.
    let is_winding_down = spec.completions.is_none() && status.succeeded > 0 && !spec.suspend;
    if !is_winding_down {
        replica_set::manage_replicas(sync, wanted_active(sync.workload));
    }
}
