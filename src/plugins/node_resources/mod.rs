//! The plugins that weigh a pod's requests against a node's resources.

mod args;
mod balanced;
mod fit;
mod memo;
mod strategy;

pub use balanced::BalancedAllocation;
pub use fit::Fit;
pub use strategy::{Curve, ShapePoint};

use crate::model::{Amounts, Cluster, Column, NodeId, Symbol, requests};

/// One resource that takes part in a score.
struct Scored<'a> {
    allocatable: &'a [i64],
    used: &'a [i64],
    incoming: i64,
    weight: i64,
}

/// The resources that count for this pod: cpu, memory and storage always, any other only if the pod
/// asks for it.
fn scored_resources<'a>(
    cluster: &'a Cluster,
    weights: &[(Symbol, i64)],
    incoming: &Amounts,
    used: fn(&Column) -> &[i64],
) -> Vec<Scored<'a>> {
    let counted = weights.iter().filter(|&&(name, _)| {
        name != *requests::PODS && (!requests::is_scalar(&name) || incoming.get(name) > 0)
    });
    counted
        .filter_map(|&(name, weight)| {
            let column = cluster.column(name)?;
            Some(Scored {
                allocatable: &column.allocatable,
                used: used(column),
                incoming: incoming.get(name),
                weight,
            })
        })
        .collect()
}

impl Scored<'_> {
    /// What the node would have in use with the pod, and what it can hold; `None` if it has none of
    /// the resource.
    #[inline]
    fn on(&self, node: NodeId) -> Option<(i64, i64)> {
        let allocatable = self.allocatable[node.index()];
        (allocatable > 0).then(|| {
            (
                self.used[node.index()]
                    .wrapping_add(self.incoming)
                    .clamp(0, allocatable),
                allocatable,
            )
        })
    }
}
