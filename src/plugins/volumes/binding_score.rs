//! VolumeBinding's score: how full the storage that a pod's delayed claims get on a node would be.
//!
//! Upstream: `pkg/scheduler/framework/plugins/volumebinding/scorer.go`.

use std::collections::BTreeMap;

use super::binder::{Binding, PodClaims};
use crate::{framework::Score, model::NodeId, plugins::node_resources::Curve};

pub struct StorageScore<'a> {
    pub claims: PodClaims<'a>,
    pub curve: &'a Curve,
}

/// The bytes of one storage class.
#[derive(Default)]
struct ClassUse {
    requested: i128,
    capacity: i128,
}

impl ClassUse {
    fn percent(&self) -> usize {
        if self.capacity <= 0 {
            return 100;
        }
        (self.requested * 100 / self.capacity).clamp(0, 100) as usize
    }
}

impl Score for StorageScore<'_> {
    fn score(&self, nodes: &[NodeId], scores: &mut [i64]) {
        for (&node, score) in nodes.iter().zip(scores) {
            let bindings = self.claims.bindings_on(node).unwrap_or_default();
            let classes = use_by_class(&bindings, node);
            let sum: i64 = classes
                .iter()
                .map(|class| self.curve.at(class.percent()))
                .sum();
            let count = classes.len() as i64;
            // The mean, rounded to the nearest.
            *score = (2 * sum + count).checked_div(2 * count).unwrap_or(0);
        }
    }
}

/// Where any claim finds an existing volume, the volumes that would be provisioned do not count.
fn use_by_class(bindings: &[Binding<'_>], node: NodeId) -> Vec<ClassUse> {
    let finds_existing = bindings.iter().any(|binding| binding.volume.is_some());
    let mut classes = BTreeMap::<_, ClassUse>::new();
    for Binding { claim, volume } in bindings {
        let requested = i128::from(claim.request.size.units());
        if let Some(volume) = volume {
            let class = classes.entry(claim.request.class).or_default();
            class.requested += requested;
            class.capacity += i128::from(volume.size().units());
        } else if !finds_existing && let Some(free) = claim.provisioner.free_storage(node) {
            let class = classes.entry(claim.request.class).or_default();
            class.requested += requested;
            class.capacity = free.units().into();
        }
    }
    classes.into_values().collect()
}
