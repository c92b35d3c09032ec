//! How many pods a workload of any kind wants.

use super::{daemon_set, job, ownership::children};
use crate::model::{Cluster, Object, Workload, kinds};

pub fn desired(cluster: &Cluster, object: &Object) -> usize {
    let Some(workload) = object.get::<Workload>() else {
        return 0;
    };
    let kind = object.kind();
    if kind == kinds::DAEMON_SET {
        daemon_set::desired_number_scheduled(cluster, workload)
    } else if kind == kinds::JOB {
        job::wanted_active(workload)
    } else if kind == kinds::CRON_JOB {
        let jobs = children(cluster, object).into_iter();
        jobs.map(|job| desired(cluster, job)).sum()
    } else {
        workload.replicas()
    }
}
