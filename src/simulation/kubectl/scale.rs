//! `scale`.

use serde_json::json;

use super::{error::StepError, session::Kubectl};
use crate::{
    api_server::PatchType,
    controllers::workloads::pods_of,
    model::{Cluster, Item, MAX_REPLICAS_IN_ALL, Workload, kinds},
    simulation::step::Scale,
};

impl Kubectl<'_> {
    /// Like kubectl, it stops at the first object that is refused.
    pub fn scale(&mut self, options: &Scale) -> Result<(), StepError> {
        let items = self.existing(&options.objects)?;
        let wanted = options.replicas as usize;
        if items.len().saturating_mul(wanted) > MAX_REPLICAS_IN_ALL {
            return Err(StepError::Usage(format!(
                "`{}` asks for more than the limit of {MAX_REPLICAS_IN_ALL} pods in all",
                self.step.text
            )));
        }
        for live in &items {
            let Some(replicas) = replicas_of(live) else {
                return Err(StepError::blocked(live, "this kind cannot be scaled"));
            };
            if let Some(expected) = options.current_replicas
                && expected != replicas
            {
                let why = format!("it has {replicas} replicas, not {expected}");
                return Err(StepError::blocked(live, why));
            }
            let patch = json!({"spec": {"replicas": wanted}});
            self.send_patch(live, &patch, PatchType::Merge)?;
            if options.timeout.is_some()
                && !self.wait_for(options.timeout, |cluster| {
                    pod_count(cluster, live) == wanted
                })
            {
                let count = pod_count(self.cluster(), live);
                let why = format!("at --timeout it has {count} pods, not {wanted}");
                return Err(StepError::blocked(live, why));
            }
        }
        Ok(())
    }
}

/// `None` for a kind without the scale subresource.
fn replicas_of(item: &Item) -> Option<usize> {
    let Item::Object(object) = item else {
        return None;
    };
    if [kinds::DAEMON_SET, kinds::JOB, kinds::CRON_JOB].contains(&object.kind()) {
        return None;
    }
    object.get().map(Workload::replicas)
}

/// The workload's `status.replicas`. Only a StatefulSet counts pods that are terminating.
fn pod_count(cluster: &Cluster, workload: &Item) -> usize {
    let Some(object) = cluster.object(workload.kind(), workload.key()) else {
        return 0;
    };
    let mut pods = pods_of(cluster, object);
    if object.kind() != kinds::STATEFUL_SET {
        pods.retain(|&pod| !cluster.pod(pod).is_terminating());
    }
    pods.len()
}
