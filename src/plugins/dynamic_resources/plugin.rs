//! The plugin itself, with its PreEnqueue, PreFilter and PostFilter phases.

use super::{
    allocator::Allocator,
    claims::claims_of,
    demand::{AllocatedClaim, Demand},
    features::Features,
    filter::{DeviceFilter, NOT_AVAILABLE_ON_NODE},
    hints,
};
use crate::{
    framework::{
        Attempt, ClusterEvent, DeviceProblem, Effects, Event, Hint, Plugin, PostFilter,
        PostFilterResult, PreBind, PreEnqueue, PreFilter, PreScore, Prepared, Release, Reserve,
    },
    model::{Cluster, Object, Pod, device_claim},
    plugins::names,
};

#[derive(Clone)]
pub struct DynamicResources {
    pub(super) features: Features,
}

impl DynamicResources {
    pub fn new(release: &Release) -> Self {
        Self {
            features: Features::of(release),
        }
    }
}

impl Plugin for DynamicResources {
    fn name(&self) -> &'static str {
        names::DYNAMIC_RESOURCES
    }

    fn interests(&self) -> Option<Vec<ClusterEvent>> {
        Some(hints::interests())
    }

    fn hint(&self, cluster: &Cluster, pod: &Pod, event: &Event) -> Hint {
        hints::hint(cluster, pod, event)
    }

    fn treats_replicas_alike(&self, pod: &Pod) -> bool {
        pod.spec().resource_claims.is_empty()
    }

    fn as_pre_enqueue(&self) -> Option<&dyn PreEnqueue> {
        Some(self)
    }

    fn as_pre_filter(&self) -> Option<&dyn PreFilter> {
        Some(self)
    }

    fn as_post_filter(&self) -> Option<&dyn PostFilter> {
        Some(self)
    }

    fn as_pre_score(&self) -> Option<&dyn PreScore> {
        if self.features.scoring {
            Some(self)
        } else {
            None
        }
    }

    fn as_reserve(&self) -> Option<&dyn Reserve> {
        Some(self)
    }

    fn as_pre_bind(&self) -> Option<&dyn PreBind> {
        Some(self)
    }
}

impl PreEnqueue for DynamicResources {
    fn gate(&self, cluster: &Cluster, pod: &Pod) -> Option<String> {
        claims_of(cluster, pod).err().map(|error| error.to_string())
    }
}

impl PreFilter for DynamicResources {
    fn pre_filter<'a>(&'a self, cluster: &'a Cluster, pod: &'a Pod) -> Prepared<'a> {
        if pod.spec().resource_claims.is_empty() {
            return Prepared::Skip;
        }
        match Allocator::new(self.features, cluster, pod) {
            Ok(allocator) => Prepared::Filter(Box::new(DeviceFilter::new(cluster, pod, allocator))),
            Err(error) => Prepared::Reject(DeviceProblem::UnusableClaim.code(), error.to_string()),
        }
    }
}

impl PostFilter for DynamicResources {
    /// Frees a claim that nobody else uses, if its devices kept the pod off a node.
    fn post_filter(&self, attempt: &Attempt<'_>, effects: &mut Effects) -> PostFilterResult {
        // The real plugin looks for state that its PreFilter never got to write, and reports that
        // as an error.
        if !attempt.ran_pre_filter(names::DYNAMIC_RESOURCES) {
            return PostFilterResult::Stop("not found".into());
        }
        let demand =
            Demand::of(self.features, attempt.cluster(), attempt.pod()).unwrap_or_default();
        if demand.allocated.is_empty() && demand.unallocated.is_empty() {
            return PostFilterResult::None("no new claims to deallocate".into());
        }
        for allocated in &demand.allocated {
            let consumers = device_claim::consumers(allocated.claim);
            let is_unshared = consumers
                .iter()
                .all(|consumer| device_claim::is_pod(consumer, attempt.pod()));
            if is_unshared && ruled_out_a_node(allocated, attempt) {
                effects.write(Object::new(device_claim::deallocated(allocated.claim)));
                return PostFilterResult::None("deallocation of ResourceClaim completed".into());
            }
        }
        PostFilterResult::None("still not schedulable".into())
    }
}

/// Whether some node passed the earlier filters, and then could not reach the claim's devices.
fn ruled_out_a_node(allocated: &AllocatedClaim<'_>, attempt: &Attempt<'_>) -> bool {
    let cluster = attempt.cluster();
    for &node in cluster.nodes() {
        if !allocated.available_on.matches(cluster.node(node))
            && let Err(reasons) = attempt.try_without(node, &[])
            && reasons.contains(&NOT_AVAILABLE_ON_NODE)
        {
            return true;
        }
    }
    false
}
