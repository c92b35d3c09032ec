//! NodeResourcesBalancedAllocation: prefers nodes whose resources would be equally full.
//!
//! Upstream: `pkg/scheduler/framework/plugins/noderesources/balanced_allocation.go`.

use serde::Deserialize;

use super::{
    args::{ResourceSpec, weighted},
    memo::ScoreMemo,
    scored::{ResourceWeight, ScoredResource, Utilization, scored_resources},
};
use crate::{
    framework::{MAX_SCORE, Plugin, PreScore, Score},
    model::{Cluster, Invalid, NodeId, Pod},
    plugins::args::Args,
};

#[derive(Clone)]
pub struct BalancedAllocation {
    memo: ScoreMemo,
    resources: Vec<ResourceWeight>,
    scores_change: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct BalancedArgs {
    resources: Vec<ResourceSpec>,
}

impl BalancedAllocation {
    pub fn new(args: Args<'_>) -> Result<Self, Invalid> {
        let resources = weighted(&args.parse::<BalancedArgs>()?.resources)?;
        for (index, &ResourceWeight { name, weight }) in resources.iter().enumerate() {
            if weight != 1 {
                return Err(Invalid::at(
                    format!("resources[{index}].weight"),
                    "must be 1 for this plugin",
                ));
            }
            if resources[..index]
                .iter()
                .any(|earlier| earlier.name == name)
            {
                return Err(Invalid::at(
                    format!("resources[{index}].name"),
                    format!("{name} is listed twice"),
                ));
            }
        }
        Ok(Self {
            memo: ScoreMemo::default(),
            resources,
            scores_change: args.release.behaviour.scores_change_in_balance,
        })
    }
}

impl Plugin for BalancedAllocation {
    fn name(&self) -> &'static str {
        "NodeResourcesBalancedAllocation"
    }

    fn treats_replicas_alike(&self, _pod: &Pod) -> bool {
        true
    }

    fn as_pre_score(&self) -> Option<&dyn PreScore> {
        Some(self)
    }
}

impl PreScore for BalancedAllocation {
    fn pre_score<'a>(
        &'a self,
        cluster: &'a Cluster,
        pod: &'a Pod,
        _nodes: &[NodeId],
    ) -> Option<Box<dyn Score + 'a>> {
        let incoming = &pod.usage().requested;
        let is_requested = |resource: &ResourceWeight| incoming.get(resource.name) > 0;
        if !self.resources.iter().any(is_requested) {
            return None;
        }
        let resources = scored_resources(cluster, &self.resources, incoming, |column| {
            &column.requested
        });
        let scorer = Box::new(BalanceScore {
            resources,
            scores_change: self.scores_change,
        });
        Some(self.memo.around(cluster, incoming, scorer))
    }
}

struct BalanceScore<'a> {
    resources: Vec<ScoredResource<'a>>,
    scores_change: bool,
}

impl Score for BalanceScore<'_> {
    fn score(&self, nodes: &[NodeId], scores: &mut [i64]) {
        const HALF: i64 = MAX_SCORE / 2;
        let mut shares = vec![0.0; self.resources.len()];
        for (&node, score) in nodes.iter().zip(scores) {
            let with_pod = self
                .resources
                .iter()
                .filter_map(|resource| resource.on(node));
            *score = balance(with_pod, &mut shares);
            if self.scores_change {
                let without_pod = self
                    .resources
                    .iter()
                    .filter_map(|resource| resource.before_on(node));
                let gain = *score - balance(without_pod, &mut shares);
                *score = HALF + (HALF + gain) / 2;
            }
        }
    }
}

/// From 50 to 100, for resources that are equally full. `shares` is room to work in.
#[inline]
fn balance(resources: impl Iterator<Item = Utilization>, shares: &mut [f64]) -> i64 {
    let mut count = 0;
    for utilization in resources {
        shares[count] = utilization.used as f64 / utilization.allocatable as f64;
        count += 1;
    }
    ((1.0 - deviation(&shares[..count])) * MAX_SCORE as f64) as i64
}

#[inline]
fn deviation(shares: &[f64]) -> f64 {
    match shares {
        [] | [_] => 0.0,
        [a, b] => ((a - b) / 2.0).abs(),
        _ => {
            let count = shares.len() as f64;
            let mean = shares.iter().sum::<f64>() / count;
            let squares = shares.iter().map(|share| (share - mean) * (share - mean));
            (squares.sum::<f64>() / count).sqrt()
        }
    }
}
