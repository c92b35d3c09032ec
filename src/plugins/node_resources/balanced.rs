//! NodeResourcesBalancedAllocation: prefers nodes whose resources would be equally full.

use serde::Deserialize;

use super::{
    Scored,
    args::{ResourceSpec, weighted},
    memo::ScoreMemo,
    scored_resources,
};
use crate::{
    framework::{MAX_SCORE, Plugin, PreScore, Score},
    model::{Cluster, Invalid, NodeId, Pod, Symbol},
    plugins::Args,
};

#[derive(Clone)]
pub struct BalancedAllocation {
    memo: ScoreMemo,
    resources: Vec<(Symbol, i64)>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct BalancedArgs {
    resources: Vec<ResourceSpec>,
}

impl BalancedAllocation {
    pub fn new(args: Args<'_>) -> Result<Self, Invalid> {
        let resources = weighted(&args.parse::<BalancedArgs>()?.resources)?;
        for (index, &(name, weight)) in resources.iter().enumerate() {
            if weight != 1 {
                return Err(Invalid::at(
                    format!("resources[{index}].weight"),
                    "must be 1 for this plugin",
                ));
            }
            if resources[..index]
                .iter()
                .any(|&(earlier, _)| earlier == name)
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
        let asks_for_any = self
            .resources
            .iter()
            .any(|&(name, _)| incoming.get(name) > 0);
        asks_for_any.then(|| {
            let resources = scored_resources(cluster, &self.resources, incoming, |column| {
                &column.requested
            });
            self.memo
                .around(cluster, incoming, Box::new(Balance(resources)))
        })
    }
}

struct Balance<'a>(Vec<Scored<'a>>);

impl Score for Balance<'_> {
    fn score(&self, nodes: &[NodeId], scores: &mut [i64]) {
        let mut shares = vec![0.0; self.0.len()];
        for (&node, score) in nodes.iter().zip(scores) {
            let mut count = 0;
            for (used, room) in self.0.iter().filter_map(|resource| resource.on(node)) {
                shares[count] = used as f64 / room as f64;
                count += 1;
            }
            *score = ((1.0 - deviation(&shares[..count])) * MAX_SCORE as f64) as i64;
        }
    }
}

#[inline]
fn deviation(shares: &[f64]) -> f64 {
    match shares {
        [] | [_] => 0.0,
        [a, b] => ((a - b) / 2.0).abs(),
        _ => {
            let count = shares.len() as f64;
            let mean = shares.iter().sum::<f64>() / count;
            (shares
                .iter()
                .map(|share| (share - mean) * (share - mean))
                .sum::<f64>()
                / count)
                .sqrt()
        }
    }
}
