//! The resources that take part in a score.
//!
//! Upstream: `pkg/scheduler/framework/plugins/noderesources/resource_allocation.go`.

use crate::model::{Amounts, Cluster, Column, NodeId, Symbol, requests};

/// An entry of a plugin's `resources` list.
#[derive(Clone, Copy)]
pub struct ResourceWeight {
    pub name: Symbol,
    pub weight: i64,
}

/// One resource, as it counts for one pod. The slices are by node.
pub struct ScoredResource<'a> {
    allocatable: &'a [i64],
    used: &'a [i64],
    incoming: i64,
    pub weight: i64,
}

/// How full a node is.
pub struct Utilization {
    /// At most `allocatable`.
    pub used: i64,
    /// Above zero.
    pub allocatable: i64,
}

/// The resources that count for this pod: cpu, memory and storage always, any other only if the pod
/// asks for it.
pub fn scored_resources<'a>(
    cluster: &'a Cluster,
    weights: &[ResourceWeight],
    incoming: &Amounts,
    used: fn(&Column) -> &[i64],
) -> Vec<ScoredResource<'a>> {
    let mut resources = Vec::new();
    for &ResourceWeight { name, weight } in weights {
        let incoming = incoming.get(name);
        if name == *requests::PODS || (requests::is_scalar(&name) && incoming == 0) {
            continue;
        }
        if let Some(column) = cluster.column(name) {
            resources.push(ScoredResource {
                allocatable: &column.allocatable,
                used: used(column),
                incoming,
                weight,
            });
        }
    }
    resources
}

impl<'a> ScoredResource<'a> {
    pub fn new(allocatable: &'a [i64], used: &'a [i64], incoming: i64, weight: i64) -> Self {
        Self {
            allocatable,
            used,
            incoming,
            weight,
        }
    }

    /// `None` if the node has none of the resource.
    #[inline]
    pub fn on(&self, node: NodeId) -> Option<Utilization> {
        self.with_added(node, self.incoming)
    }

    /// How full the node is without the pod.
    #[inline]
    pub fn before_on(&self, node: NodeId) -> Option<Utilization> {
        self.with_added(node, 0)
    }

    #[inline]
    fn with_added(&self, node: NodeId, amount: i64) -> Option<Utilization> {
        let allocatable = self.allocatable[node.index()];
        if allocatable <= 0 {
            return None;
        }
        let used = self.used[node.index()].wrapping_add(amount);
        Some(Utilization {
            used: used.clamp(0, allocatable),
            allocatable,
        })
    }
}
