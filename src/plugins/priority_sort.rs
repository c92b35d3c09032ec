//! PrioritySort: higher priority first, then whoever has waited longest since the last attempt.
//!
//! Upstream: `pkg/scheduler/framework/plugins/queuesort/priority_sort.go`.

use crate::{
    framework::{Plugin, QueueSort, QueueTimes, Rank},
    model::{Cluster, Pod},
};

#[derive(Clone)]
pub struct PrioritySort;

impl Plugin for PrioritySort {
    fn name(&self) -> &'static str {
        "PrioritySort"
    }

    fn treats_replicas_alike(&self, _pod: &Pod) -> bool {
        true
    }

    fn as_queue_sort(&self) -> Option<&dyn QueueSort> {
        Some(self)
    }
}

impl QueueSort for PrioritySort {
    fn rank(&self, _cluster: &Cluster, pod: &Pod, times: QueueTimes) -> Rank {
        Rank::new(-i64::from(pod.priority()), times.latest.as_millis() as i64)
    }
}
