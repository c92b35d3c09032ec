//! SchedulingGates: keeps a pod out of the queue until its gates are removed.
//!
//! Upstream: `pkg/scheduler/framework/plugins/schedulinggates/scheduling_gates.go`.

use itertools::Itertools;

use crate::{
    framework::{Actions, ClusterEvent, Event, EventResource, Hint, Plugin, PreEnqueue},
    model::{Cluster, Pod},
};

#[derive(Clone)]
pub struct SchedulingGates;

impl Plugin for SchedulingGates {
    fn name(&self) -> &'static str {
        "SchedulingGates"
    }

    fn treats_replicas_alike(&self, _pod: &Pod) -> bool {
        true
    }

    fn as_pre_enqueue(&self) -> Option<&dyn PreEnqueue> {
        Some(self)
    }

    fn interests(&self) -> Option<Vec<ClusterEvent>> {
        Some(vec![ClusterEvent::new(
            EventResource::Pod,
            Actions::GATES_REMOVED,
            "its last scheduling gate is removed",
        )])
    }

    fn hint(&self, _cluster: &Cluster, pod: &Pod, event: &Event) -> Hint {
        Hint::queue_if(event.is_about(pod), "it is another pod's gate")
    }
}

impl PreEnqueue for SchedulingGates {
    fn gate(&self, _cluster: &Cluster, pod: &Pod) -> Option<String> {
        let gates = &pod.spec().scheduling_gates;
        if gates.is_empty() {
            return None;
        }
        let names = gates.iter().map(|gate| &gate.name).join(" ");
        Some(format!("waiting for scheduling gates: [{names}]"))
    }
}
