//! Preferred affinity and anti-affinity, in both directions.
//!
//! Upstream: `pkg/scheduler/framework/plugins/interpodaffinity/scoring.go`.

use std::sync::Arc;

use super::terms::targets;
use crate::{
    framework::{MAX_SCORE, Score},
    model::{Cluster, Counted, DomainCounts, NodeId, Pod, PodTerm, TermKind},
};

/// Each counted pod adds its weight to every node of its domain.
struct WeightedCounts {
    weight: i64,
    counts: Arc<DomainCounts>,
}

pub struct AffinityScore(Vec<WeightedCounts>);

impl AffinityScore {
    /// `None` if no placed pod affects the score.
    pub fn new(cluster: &Cluster, pod: &Pod, hard_affinity_weight: i64) -> Option<Self> {
        let mut this = Self(Vec::new());
        for term in &pod.shape.pod_terms {
            if let TermKind::Preferred(weight) = term.kind {
                let counted = Counted::MatchingAll(vec![targets(cluster, pod, term)]);
                this.add(cluster, term, counted, weight);
            }
        }
        for (id, held) in cluster.terms_selecting(pod) {
            let weight = match held.term.kind {
                TermKind::Preferred(weight) => weight,
                TermKind::RequiredAffinity if hard_affinity_weight > 0 => hard_affinity_weight,
                _ => continue,
            };
            this.add(cluster, &held.term, Counted::Carrying(id), weight);
        }
        if this.0.is_empty() { None } else { Some(this) }
    }

    fn add(&mut self, cluster: &Cluster, term: &PodTerm, counted: Counted, weight: i64) {
        let counts = cluster.count(counted, term.topology_key, None);
        if counts.occupied > 0 {
            self.0.push(WeightedCounts { weight, counts });
        }
    }
}

impl Score for AffinityScore {
    fn score(&self, nodes: &[NodeId], scores: &mut [i64]) {
        for WeightedCounts { weight, counts } in &self.0 {
            for (&node, score) in nodes.iter().zip(&mut *scores) {
                *score += weight * counts.at(node).unwrap_or(0);
            }
        }
    }

    fn normalize(&self, scores: &mut [i64]) {
        let mut min = i64::MAX;
        let mut max = i64::MIN;
        for &score in &*scores {
            min = min.min(score);
            max = max.max(score);
        }
        for score in scores {
            *score = if *score > min {
                (MAX_SCORE as f64 * ((*score - min) as f64 / (max - min) as f64)) as i64
            } else {
                0
            };
        }
    }
}
