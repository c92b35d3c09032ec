//! `rollout status`. Upstream: `pkg/polymorphichelpers/rollout_status.go`.

use std::time::Duration;

use super::{
    error::StepError,
    session::{Kubectl, MAX_WAIT},
};
use crate::{
    controllers::workloads::{deployment, desired, pods_of},
    model::{Cluster, Item, Object, Workload, kinds},
};

const DEFAULT_PROGRESS_DEADLINE_SECONDS: u32 = 600;

/// What a rollout waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
enum Awaited {
    #[error("{updated} of {wanted} pods are updated and {available} available")]
    NewPods {
        updated: usize,
        available: usize,
        wanted: usize,
    },
    #[error("{old} of its pods are old, and {available} of {wanted} new ones are available")]
    OldPods {
        old: usize,
        available: usize,
        wanted: usize,
    },
    #[error("{available} of {wanted} pods are available")]
    Availability { available: usize, wanted: usize },
}

impl Kubectl<'_> {
    pub fn await_rollout(
        &mut self,
        live: &Item,
        timeout: Option<Duration>,
    ) -> Result<(), StepError> {
        let awaited_in =
            |cluster: &Cluster| awaited(cluster, cluster.object(live.kind(), live.key())?);
        let deadline = progress_deadline(live);
        let end = timeout.map(|timeout| self.simulation.now() + timeout.min(MAX_WAIT));
        self.simulation.settle();
        while let Some(state) = awaited_in(self.cluster()) {
            // Each bit of progress starts the deadline anew.
            let left = end.map(|end| end.saturating_sub(self.simulation.now()));
            let limit = left.into_iter().chain(deadline).min();
            if self.wait_for(limit, |cluster| awaited_in(cluster) != Some(state)) {
                continue;
            }
            let how = match limit {
                None => "never finishes",
                _ if limit == left => "is not finished at --timeout",
                _ => "exceeds its progress deadline",
            };
            return Err(StepError::blocked(
                live,
                format!("its rollout {how}: {state}"),
            ));
        }
        Ok(())
    }
}

/// How long a Deployment may go without progress. The time does not run while it is paused.
fn progress_deadline(live: &Item) -> Option<Duration> {
    let Item::Object(object) = live else {
        return None;
    };
    let spec = &object.get::<Workload>()?.spec;
    let seconds = spec
        .progress_deadline_seconds
        .unwrap_or(DEFAULT_PROGRESS_DEADLINE_SECONDS);
    let has_deadline = object.kind() == kinds::DEPLOYMENT && !spec.paused;
    has_deadline.then(|| Duration::from_secs(seconds.into()))
}

/// `None` once the rollout is complete.
fn awaited(cluster: &Cluster, object: &Object) -> Option<Awaited> {
    let workload = object.get::<Workload>()?;
    let wanted = desired(cluster, object);
    let is_deployment = object.kind() == kinds::DEPLOYMENT;
    let new_set = deployment::new_replica_set(cluster, object).map(|set| set.key().name);
    let mut updated = 0;
    let mut old = 0;
    let mut available = 0;
    let mut old_available = 0;
    for id in pods_of(cluster, object) {
        let pod = cluster.pod(id);
        if pod.is_terminating() {
            continue;
        }
        let is_updated = if is_deployment {
            pod.meta.controller().map(|owner| owner.name) == new_set
        } else {
            !workload.is_outdated(pod)
        };
        if is_updated {
            updated += 1;
            available += usize::from(pod.is_available());
        } else {
            old += 1;
            old_available += usize::from(pod.is_available());
        }
    }
    // A StatefulSet's pods below its partition stay as they are.
    let strategy = workload.spec.update_strategy.as_ref();
    let partition = strategy.map_or(0, |it| it.rolling_update.partition as usize);
    if updated < wanted.saturating_sub(partition) {
        return Some(Awaited::NewPods {
            updated,
            available,
            wanted,
        });
    }
    if is_deployment && old > 0 {
        return Some(Awaited::OldPods {
            old,
            available,
            wanted,
        });
    }
    available += old_available;
    (available < wanted).then_some(Awaited::Availability { available, wanted })
}
