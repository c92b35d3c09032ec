//! Preferred affinity and anti-affinity, in both directions.

use std::sync::Arc;

use super::targets;
use crate::{
    framework::{MAX_SCORE, Score},
    model::{Cluster, Counted, DomainCounts, NodeId, Pod, Pull},
};

/// Each counted pod adds its weight to every node of its domain.
pub struct Pulls(Vec<(i64, Arc<DomainCounts>)>);

impl Pulls {
    /// `None` if no placed pod has any pull.
    pub fn new(cluster: &Cluster, pod: &Pod, hard_affinity_weight: i64) -> Option<Self> {
        let own = pod
            .shape
            .pod_terms
            .iter()
            .filter_map(|term| match term.pull {
                Pull::Preferred(weight) => Some((
                    weight,
                    Counted::MatchingAll(vec![targets(cluster, pod, term)]),
                    term.topology_key,
                )),
                _ => None,
            });
        let others = cluster
            .terms_selecting(pod)
            .into_iter()
            .filter_map(|(id, held)| match held.term.pull {
                Pull::Preferred(weight) => {
                    Some((weight, Counted::Carrying(id), held.term.topology_key))
                }
                Pull::Required if hard_affinity_weight > 0 => Some((
                    hard_affinity_weight,
                    Counted::Carrying(id),
                    held.term.topology_key,
                )),
                _ => None,
            });
        let pulls = own
            .chain(others)
            .map(|(weight, counted, key)| (weight, cluster.count(counted, key, None)));
        let pulls: Vec<_> = pulls.filter(|(_, counts)| counts.occupied > 0).collect();
        (!pulls.is_empty()).then_some(Self(pulls))
    }
}

impl Score for Pulls {
    fn score(&self, nodes: &[NodeId], scores: &mut [i64]) {
        for (weight, counts) in &self.0 {
            nodes
                .iter()
                .zip(&mut *scores)
                .for_each(|(&node, score)| *score += weight * counts.at(node).unwrap_or(0));
        }
    }

    fn normalize(&self, scores: &mut [i64]) {
        let (min, max) = scores
            .iter()
            .fold((i64::MAX, i64::MIN), |(min, max), &score| {
                (min.min(score), max.max(score))
            });
        for score in scores {
            *score = if *score > min {
                (MAX_SCORE as f64 * ((*score - min) as f64 / (max - min) as f64)) as i64
            } else {
                0
            };
        }
    }
}
