//! ScheduleAnyway constraints.

use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::Constraints;
use crate::{
    framework::{MAX_SCORE, Score},
    model::{DomainCounts, NodeId, NodeSet, Symbol, Topology, labels},
};

/// The raw score of a node that lacks a key, and so ends at zero.
const IGNORED: i64 = -1;

struct Term {
    topology: Arc<Topology>,
    counts: Arc<DomainCounts>,
    /// With more domains, each pod in one says more.
    weight: f64,
    allowance: f64,
}

pub struct Crowding {
    labelled: NodeSet,
    terms: Vec<Term>,
}

impl Crowding {
    pub fn new(constraints: &Constraints<'_>, feasible: &[NodeId]) -> Self {
        let labelled = constraints.labelled_nodes();
        let scored = || {
            feasible
                .iter()
                .copied()
                .filter(|&node| labelled.contains(node))
        };
        let terms = constraints.list.iter().map(|constraint| {
            let key = constraint.topology_key;
            let topology = constraints.cluster.topology(key);
            let (counts, size) = if key == labels::HOSTNAME {
                (
                    constraints.count(constraint, Symbol::default(), None),
                    scored().count(),
                )
            } else {
                // The nodes without the key make one more domain.
                let mut seen = FixedBitSet::with_capacity(topology.values.len() + 1);
                scored().for_each(|node| {
                    seen.insert(topology.domain(node).unwrap_or(topology.values.len()))
                });
                (
                    constraints.count(
                        constraint,
                        key,
                        Some(constraints.counted_nodes(constraint, &labelled)),
                    ),
                    seen.count_ones(..),
                )
            };
            Term {
                topology,
                counts,
                weight: ((size + 2) as f64).ln(),
                allowance: (constraint.max_skew - 1) as f64,
            }
        });
        Self {
            terms: terms.collect(),
            labelled,
        }
    }
}

impl Score for Crowding {
    fn score(&self, nodes: &[NodeId], scores: &mut [i64]) {
        for (&node, score) in nodes.iter().zip(scores) {
            let terms = self
                .terms
                .iter()
                .filter(|term| term.topology.labelled.contains(node));
            let crowding: f64 = terms
                .map(|term| term.counts.at(node).unwrap_or(0) as f64 * term.weight + term.allowance)
                .sum();
            *score = if self.labelled.contains(node) {
                round(crowding)
            } else {
                IGNORED
            };
        }
    }

    fn normalize(&self, scores: &mut [i64]) {
        let counted = || scores.iter().copied().filter(|&score| score != IGNORED);
        let (min, max) = (counted().min().unwrap_or(0), counted().max().unwrap_or(0));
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
    whole + i64::from(number - whole as f64 >= 0.5)
}
