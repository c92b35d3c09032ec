//! ScheduleAnyway constraints.
//!
//! Upstream: `pkg/scheduler/framework/plugins/podtopologyspread/scoring.go`.

use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::constraints::Constraints;
use crate::{
    framework::{MAX_SCORE, Score},
    model::{DomainCounts, NodeId, NodeSet, Spread, Symbol, Topology, labels},
};

/// The raw score of a node that lacks a key, and so ends at zero.
const IGNORED: i64 = -1;

struct ScoredConstraint {
    topology: Arc<Topology>,
    counts: Arc<DomainCounts>,
    /// What each pod in the node's domain adds. It grows with the number of domains.
    weight: f64,
    /// `maxSkew` less one. Adding it to every node narrows the gap between their final scores.
    allowance: f64,
}

impl ScoredConstraint {
    fn new(
        constraints: &Constraints<'_>,
        constraint: &Spread,
        labelled: &NodeSet,
        feasible: &[NodeId],
    ) -> Self {
        let key = constraint.topology_key;
        let topology = constraints.cluster.topology(key);
        let scored = feasible.iter().filter(|&&node| labelled.contains(node));
        let counts;
        let domain_count;
        if key == labels::HOSTNAME {
            // The empty key counts by node, even where nodes share a hostname.
            counts = constraints.count(constraint, Symbol::default(), None);
            domain_count = scored.count();
        } else {
            let counted_nodes = constraints.counted_nodes(constraint, labelled);
            counts = constraints.count(constraint, key, Some(counted_nodes));
            // The nodes without the key make one more domain.
            let unlabelled = topology.values.len();
            let mut seen = FixedBitSet::with_capacity(unlabelled + 1);
            for &node in scored {
                seen.insert(topology.domain(node).unwrap_or(unlabelled));
            }
            domain_count = seen.count_ones(..);
        }
        Self {
            topology,
            counts,
            weight: ((domain_count + 2) as f64).ln(),
            allowance: (constraint.max_skew - 1) as f64,
        }
    }
}

/// The raw score is higher where the pod's group is denser. Normalizing reverses that.
pub struct SpreadScore {
    labelled: NodeSet,
    constraints: Vec<ScoredConstraint>,
}

impl SpreadScore {
    pub fn new(constraints: &Constraints<'_>, feasible: &[NodeId]) -> Self {
        let labelled = constraints.labelled_nodes();
        let constraints = constraints
            .list
            .iter()
            .map(|constraint| ScoredConstraint::new(constraints, constraint, &labelled, feasible))
            .collect();
        Self {
            labelled,
            constraints,
        }
    }
}

impl Score for SpreadScore {
    fn score(&self, nodes: &[NodeId], scores: &mut [i64]) {
        for (&node, score) in nodes.iter().zip(scores) {
            if !self.labelled.contains(node) {
                *score = IGNORED;
                continue;
            }
            let mut total = 0.0;
            for constraint in &self.constraints {
                if constraint.topology.labelled.contains(node) {
                    let count = constraint.counts.at(node).unwrap_or(0);
                    total += count as f64 * constraint.weight + constraint.allowance;
                }
            }
            *score = round(total);
        }
    }

    fn normalize(&self, scores: &mut [i64]) {
        let counted = || scores.iter().copied().filter(|&score| score != IGNORED);
        let min = counted().min().unwrap_or(0);
        let max = counted().max().unwrap_or(0);
        for score in scores {
            *score = match *score {
                IGNORED => 0,
                raw if raw == min => MAX_SCORE,
                raw => MAX_SCORE * (max + min - raw) / max,
            };
        }
    }
}

/// `f64::round` for a number that is not negative, without the library call.
#[inline]
fn round(number: f64) -> i64 {
    let whole = number as i64;
    if number - whole as f64 >= 0.5 {
        whole + 1
    } else {
        whole
    }
}
