//! GangScheduling: keeps a gang's pods out of the queue until enough of them exist. The group's
//! cycle, in `scheduler::pod_group`, sees to it that they land together.
//!
//! Upstream: `pkg/scheduler/framework/plugins/gangscheduling/gangscheduling.go`.

use super::{extension::Extension, names};
use crate::{
    framework::{
        Actions, ClusterEvent, Event, EventResource, Gate, Hint, Plugin, PreEnqueue, Release,
    },
    model::{
        Cluster, Pod, Resource,
        kinds::pod_groups::{self, PodGroup},
    },
};

/// How the message starts for a pod that is turned away with its group.
pub const POD_GROUP_UNSCHEDULABLE: &str = "pod group is unschedulable";

/// Whether the pods of a group are tried in one cycle.
pub fn schedules_pod_groups(release: &Release) -> bool {
    release.behaviour.has_pod_groups && release.has(Gate::GenericWorkload)
}

/// Whether a group's `minCount` counts. In 1.36 that takes a second gate.
pub fn enforces_gangs(release: &Release) -> bool {
    schedules_pod_groups(release)
        && (release.behaviour.queues_pod_groups || release.has(Gate::GangScheduling))
}

pub fn extension() -> Extension {
    Extension::new(names::GANG_SCHEDULING, |args| {
        let is_on = enforces_gangs(args.release);
        Ok(Box::new(GangScheduling { is_on }))
    })
    .reads(PodGroup::KIND)
    .behind(Gate::GenericWorkload)
}

#[derive(Clone)]
struct GangScheduling {
    is_on: bool,
}

impl Plugin for GangScheduling {
    fn name(&self) -> &'static str {
        names::GANG_SCHEDULING
    }

    fn treats_replicas_alike(&self, pod: &Pod) -> bool {
        pod_groups::key_of(pod).is_none()
    }

    fn as_pre_enqueue(&self) -> Option<&dyn PreEnqueue> {
        Some(self)
    }

    fn interests(&self) -> Option<Vec<ClusterEvent>> {
        Some(vec![
            ClusterEvent::new(
                EventResource::PendingPod,
                Actions::ADD,
                "a pending pod completes its gang",
            ),
            ClusterEvent::new(
                EventResource::Pod,
                Actions::ADD,
                "a placed pod completes its gang",
            ),
            ClusterEvent::new(
                EventResource::Object(PodGroup::KIND),
                Actions::ADD | Actions::UPDATE,
                "its PodGroup is added or changed",
            ),
        ])
    }

    /// Upstream requeues for every new member, and PreEnqueue then turns the pod back. Skipping
    /// those rounds keeps the work for a large gang small.
    fn hint(&self, cluster: &Cluster, pod: &Pod, event: &Event) -> Hint {
        if let (_, Some(added)) = event.pods() {
            return Hint::queue_if(
                pod_groups::key_of(added) == pod_groups::key_of(pod)
                    && self.gate(cluster, pod).is_none(),
                "that pod does not complete its gang",
            );
        }
        Hint::queue_if(
            pod_groups::key_of(pod) == Some(event.target()),
            "it is another group",
        )
    }
}

impl PreEnqueue for GangScheduling {
    fn gate(&self, cluster: &Cluster, pod: &Pod) -> Option<String> {
        if !self.is_on {
            return None;
        }
        let key = pod_groups::key_of(pod)?;
        let Some(group) = PodGroup::named(cluster, key) else {
            let name = key.name.as_str();
            return Some(format!(
                "waiting for pods's pod group {name:?} to appear in scheduling queue"
            ));
        };
        (cluster.pods_in_group(key).len() < group.min_count()?)
            .then(|| "waiting for minCount pods from a gang to appear in scheduling queue".into())
    }
}
