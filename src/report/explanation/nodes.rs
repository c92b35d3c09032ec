//! What each node says to a pod: its scores, or its rejections.

use std::{collections::BTreeMap, sync::Arc};

use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    analysis::{Explained, PodVerdict},
    model::{Cluster, NodeId},
    report::causes,
    scheduler::Rejection,
};

#[derive(Clone, Serialize, JsonSchema)]
pub struct NodeVerdict {
    pub name: &'static str,
    pub feasible: bool,
    /// The sum of `scores`; null if the node was not scored.
    pub score: Option<i64>,
    /// Each plugin's weighted score.
    pub scores: BTreeMap<&'static str, i64>,
    /// Every reason, where the scheduler stops at the first plugin.
    pub rejections: Vec<WordedRejection>,
}

#[derive(Clone, Serialize, JsonSchema)]
#[schemars(rename = "Rejection")]
pub struct WordedRejection {
    pub plugin: &'static str,
    /// The scheduler's words.
    pub reason: &'static str,
    pub detail: Arc<str>,
    /// The kind of trouble, which many nodes may share.
    #[serde(skip)]
    pub label: Arc<str>,
}

impl WordedRejection {
    fn new(rejection: &Rejection) -> Self {
        Self {
            plugin: rejection.plugin,
            reason: rejection.reason,
            detail: causes::detail(rejection).into(),
            label: causes::label(rejection).into(),
        }
    }
}

/// Sorted by name.
pub fn verdicts(cluster: &Cluster, explained: &Explained) -> Vec<NodeVerdict> {
    if explained.rejections.is_empty() {
        return Vec::new();
    }
    // The scheduler does not score a lone feasible node.
    let ranking = match &explained.verdict {
        PodVerdict::Fits(ranking) if ranking.feasible.len() > 1 => Some(ranking),
        _ => None,
    };
    let positions: FxHashMap<NodeId, usize> = match ranking {
        Some(ranking) => ranking.feasible.iter().copied().zip(0..).collect(),
        None => FxHashMap::default(),
    };
    // Thousands of nodes share a handful of wordings.
    let mut wordings = FxHashMap::default();

    let mut verdicts = Vec::with_capacity(explained.rejections.len());
    for (node, rejections) in cluster.nodes().iter().zip(&explained.rejections) {
        let mut verdict = NodeVerdict {
            name: cluster.node(*node).name(),
            feasible: rejections.is_empty(),
            score: None,
            scores: BTreeMap::new(),
            rejections: Vec::with_capacity(rejections.len()),
        };
        if let Some(ranking) = ranking
            && let Some(&position) = positions.get(node)
        {
            verdict.score = Some(ranking.totals[position]);
            for (plugin, scores) in &ranking.by_plugin {
                verdict.scores.insert(plugin, scores[position]);
            }
        }
        for rejection in rejections {
            let worded = wordings
                .entry(rejection)
                .or_insert_with(|| WordedRejection::new(rejection));
            verdict.rejections.push(worded.clone());
        }
        verdicts.push(verdict);
    }
    verdicts.sort_by_key(|verdict| verdict.name);
    verdicts
}
