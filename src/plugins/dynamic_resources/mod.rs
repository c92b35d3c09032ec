//! DynamicResources: finds devices for a pod's ResourceClaims.

mod allocator;
mod binding;
mod catalog;
mod cel;
mod demand;
mod filter;
mod hints;
mod score;
mod search;

use crate::{
    framework::{
        Attempt, ClusterEvent, Code, Effects, Event, Gate, Hint, Plugin, PostFilter,
        PostFilterResult, PreBind, PreEnqueue, PreFilter, PreScore, Prepared, Release, Reserve,
    },
    model::{Cluster, NodeRule, Object, Pod, device_claim},
};
use allocator::Allocator;
use demand::Demand;
use filter::DeviceFilter;

pub const NAME: &str = "DynamicResources";

#[derive(Clone)]
pub struct DynamicResources {
    allows_alternatives: bool,
    allows_admin_access: bool,
    scores: bool,
    skips_broken_pools: bool,
}

impl DynamicResources {
    pub fn new(release: &Release) -> Self {
        Self {
            allows_alternatives: release.has(Gate::DRAPrioritizedList),
            allows_admin_access: release.has(Gate::DRAAdminAccess),
            scores: release.behaviour.scores_devices,
            skips_broken_pools: release.behaviour.skips_broken_pools,
        }
    }
}

impl Plugin for DynamicResources {
    fn name(&self) -> &'static str {
        NAME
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
        self.scores.then_some(self as _)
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
        demand::claims_of(cluster, pod).err()
    }
}

impl PreFilter for DynamicResources {
    fn pre_filter<'a>(&'a self, cluster: &'a Cluster, pod: &'a Pod) -> Prepared<'a> {
        if pod.spec().resource_claims.is_empty() {
            return Prepared::Skip;
        }
        match Allocator::new(self, cluster, pod) {
            Ok(allocator) => Prepared::Filter(Box::new(DeviceFilter::new(cluster, pod, allocator))),
            Err(reason) => Prepared::Reject(Code::Unresolvable, reason),
        }
    }
}

impl PostFilter for DynamicResources {
    /// Frees a claim that nobody else uses, if its devices kept the pod off a node.
    fn post_filter(&self, attempt: &Attempt<'_>, effects: &mut Effects) -> PostFilterResult {
        // The real plugin looks for state that its PreFilter never got to write, and reports that as an error.
        if !attempt.ran_pre_filter(NAME) {
            return PostFilterResult::Stop("not found".into());
        }
        let (cluster, pod) = (attempt.cluster(), attempt.pod());
        let has_claims =
            |demand: &Demand<'_>| !demand.allocated.is_empty() || !demand.unallocated.is_empty();
        let Some(demand) = Demand::of(self, cluster, pod).ok().filter(has_claims) else {
            return PostFilterResult::None("no new claims to deallocate".into());
        };
        let cost_a_node = |reach: &NodeRule| {
            let mut unreached = cluster
                .nodes()
                .iter()
                .filter(|&&node| !reach.matches(cluster.node(node)));
            unreached.any(|&node| {
                attempt
                    .try_without(node, &[])
                    .is_err_and(|why| why.contains(&filter::ELSEWHERE))
            })
        };
        let obstacle = demand.allocated.iter().find(|(claim, reach)| {
            device_claim::consumers(claim)
                .iter()
                .all(|user| device_claim::is_pod(user, pod))
                && cost_a_node(reach)
        });
        let Some((claim, _)) = obstacle else {
            return PostFilterResult::None("still not schedulable".into());
        };
        effects.write(Object::new(device_claim::deallocated(claim)));
        PostFilterResult::None("deallocation of ResourceClaim completed".into())
    }
}
