//! Prefers the nodes that can meet an earlier `firstAvailable` choice.

use itertools::Itertools;
use k8s_openapi::api::resource::v1::ResourceClaim;

use super::{
    DynamicResources,
    allocator::{Allocator, Outcome},
    demand::requests_of,
};
use crate::{
    framework::{PreScore, Score, scale_to_highest},
    model::{Cluster, NodeId, Pod, device_claim, kinds::devices::MAX_ALTERNATIVES},
};

struct Preference<'a> {
    cluster: &'a Cluster,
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
        let allocator = Allocator::new(self, cluster, pod).ok()?;
        (!allocator.demand.unallocated.is_empty())
            .then(|| Box::new(Preference { cluster, allocator }) as _)
    }
}

fn points(rank: usize) -> i64 {
    MAX_ALTERNATIVES as i64 - rank as i64
}

fn points_of_allocated(claim: &ResourceClaim) -> i64 {
    let is_used = |name: String| {
        device_claim::allocated_devices(claim)
            .iter()
            .any(|result| result.request == name)
    };
    let ranks = requests_of(claim).iter().filter_map(|request| {
        request
            .first_available
            .iter()
            .flatten()
            .position(|it| is_used(format!("{}/{}", request.name, it.name)))
    });
    ranks.map(points).sum()
}

impl Score for Preference<'_> {
    fn score(&self, nodes: &[NodeId], scores: &mut [i64]) {
        let Allocator {
            demand, catalog, ..
        } = &self.allocator;
        scores.fill(
            demand
                .allocated
                .iter()
                .map(|(claim, _)| points_of_allocated(claim))
                .sum(),
        );
        if demand.choices.iter().all(|choice| choice.rank.is_none()) {
            return;
        }
        for (&node, score) in nodes.iter().zip(scores) {
            let slices = catalog.slices_for(self.cluster.node(node));
            if let Outcome::Allocated(picks) = self.allocator.try_slices(&slices).outcome {
                let chosen = picks.iter().map(|pick| pick.choice).dedup();
                *score += chosen
                    .filter_map(|choice| demand.choices[choice].rank)
                    .map(points)
                    .sum::<i64>();
            }
        }
    }

    fn normalize(&self, scores: &mut [i64]) {
        scale_to_highest(scores);
    }
}
