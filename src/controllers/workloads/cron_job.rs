//! CronJobs. Upstream: `pkg/controller/cronjob/cronjob_controllerv2.go`.

use super::{ownership::child_metadata, sync::WorkloadSync};
use crate::{
    controllers::controller::Write,
    model::{Key, Object, Workload, kinds},
};

/// Rehearses the next run now, since it would otherwise pass unseen.
pub fn start_next_run(sync: &mut WorkloadSync<'_, '_>) {
    let spec = &sync.workload.spec;
    let Some(template) = &spec.job_template else {
        return;
    };
    let cron_job = sync.object.key();
    let name = match sync.template.revision() {
        Some(revision) => format!("{}-next-{revision}", cron_job.name),
        None => format!("{}-next", cron_job.name),
    };
    let key = Key::new(&cron_job.namespace, &name);
    if spec.suspend || sync.cluster.object(kinds::JOB, key).is_some() {
        return;
    }
    let job = Workload {
        metadata: child_metadata(sync.object, name),
        spec: template.spec.clone(),
        ..Workload::default()
    };
    sync.cx
        .writes
        .push(Write::Create(Object::with_kind(kinds::JOB, job)));
}
