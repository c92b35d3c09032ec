//! Prefers the nodes that can meet an earlier `firstAvailable` choice.

use itertools::Itertools;
use k8s_openapi::api::resource::v1::ResourceClaim;

use super::{
    allocator::{AllocationOutcome, Allocator},
    claims::requests_of,
    plugin::DynamicResources,
};
use crate::{
    framework::{PreScore, Score, scale_to_highest},
    model::{Cluster, NodeId, Pod, device_claim, kinds::devices::MAX_ALTERNATIVES},
};

struct DeviceScore<'a> {
    allocator: Allocator<'a>,
}

impl PreScore for DynamicResources {
    fn pre_score<'a>(
        &'a self,
        cluster: &'a Cluster,
        pod: &'a Pod,
        _nodes: &[NodeId],
    ) -> Option<Box<dyn Score + 'a>> {
        if pod.spec().resource_claims.is_empty() {
            return None;
        }
        let allocator = Allocator::new(self.features, cluster, pod).ok()?;
        if !allocator.demand.needs_allocation() && allocator.served.is_empty() {
            return None;
        }
        Some(Box::new(DeviceScore { allocator }))
    }
}

fn points(rank: usize) -> i64 {
    MAX_ALTERNATIVES as i64 - rank as i64
}

fn points_of_allocated(claim: &ResourceClaim) -> i64 {
    let results = device_claim::allocated_devices(claim);
    let mut total = 0;
    for request in requests_of(claim) {
        for (rank, subrequest) in request.first_available.iter().flatten().enumerate() {
            let name = format!("{}/{}", request.name, subrequest.name);
            if results.iter().any(|result| result.request == name) {
                total += points(rank);
                break;
            }
        }
    }
    total
}

impl Score for DeviceScore<'_> {
    fn score(&self, nodes: &[NodeId], scores: &mut [i64]) {
        let demand = &self.allocator.demand;
        let allocated = demand.allocated.iter();
        scores.fill(allocated.map(|it| points_of_allocated(it.claim)).sum());
        if demand.choices.iter().all(|choice| choice.rank.is_none()) {
            return;
        }
        for (&node, score) in nodes.iter().zip(scores) {
            let site = self.allocator.site(node);
            let allocator = self.allocator.at(&site);
            if let AllocationOutcome::Allocated(picks) = allocator.allocate(&site.reach).outcome {
                for choice in picks.iter().map(|pick| pick.choice).dedup() {
                    if let Some(rank) = allocator.demand.choices[choice].rank {
                        *score += points(rank);
                    }
                }
            }
        }
    }

    fn normalize(&self, scores: &mut [i64]) {
        scale_to_highest(scores);
    }
}
