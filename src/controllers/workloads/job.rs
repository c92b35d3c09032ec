//! Jobs and CronJobs. No pod ever finishes here, so a Job keeps its first wave of pods.

use super::{Pass, pass::child_metadata, replica_set};
use crate::{
    controllers::Action,
    model::{Key, Object, Workload, kinds},
};

const DEFAULT_BACKOFF_LIMIT: u32 = 6;

pub fn wanted(job: &Workload) -> usize {
    let (spec, succeeded) = (&job.spec, job.status.succeeded);
    let parallelism = spec.parallelism.unwrap_or(1);
    let is_over = job
        .status
        .conditions
        .iter()
        .any(|condition| condition.holds());
    let wanted = match spec.completions {
        _ if spec.suspend || is_over => 0,
        Some(completions) => completions.saturating_sub(succeeded).min(parallelism),
        None if succeeded > 0 => 0,
        None => parallelism,
    };
    wanted as usize
}

/// `losses` counts the pods that the simulation has taken from it.
pub fn reconcile(pass: &mut Pass<'_>, losses: u32) {
    let (spec, failed) = (&pass.workload.spec, pass.workload.status.failed);
    if losses > 0
        && failed.saturating_add(losses) > spec.backoff_limit.unwrap_or(DEFAULT_BACKOFF_LIMIT)
    {
        let warning = "An evicted pod counts as a failure unless a podFailurePolicy ignores it. These Jobs would go past \
                       their backoffLimit and may fail outright, though their pods are recreated here";
        pass.actions
            .push(Action::Warn(pass.object.key(), warning.into()));
    }
    // Once one pod of a work queue has succeeded, the rest are left to finish and none is added.
    let is_winding_down = pass.workload.spec.completions.is_none()
        && pass.workload.status.succeeded > 0
        && !pass.workload.spec.suspend;
    if !is_winding_down {
        replica_set::keep(pass, wanted(pass.workload));
    }
}

/// Rehearses a CronJob's next run now, since it would otherwise pass unseen.
pub fn start_next_run(pass: &mut Pass<'_>) {
    let Some(template) = pass
        .workload
        .spec
        .job_template
        .as_ref()
        .filter(|_| !pass.workload.spec.suspend)
    else {
        return;
    };
    let revision = pass
        .template
        .revision()
        .map(|revision| format!("-{revision}"))
        .unwrap_or_default();
    let name = format!("{}-next{revision}", pass.object.key().name);
    if pass
        .cluster
        .object(kinds::JOB, Key::new(&pass.object.key().namespace, &name))
        .is_none()
    {
        let job = Workload {
            metadata: child_metadata(pass.object, name),
            spec: template.spec.clone(),
            ..Workload::default()
        };
        pass.actions
            .push(Action::Put(Object::with_kind(kinds::JOB, job)));
    }
}
