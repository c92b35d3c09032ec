//! NodeResourcesBalancedAllocation: prefers nodes whose resources would be equally full.

use ustr::Ustr;

use super::{Scored, cpu_and_memory, scored_resources};
use crate::{
    framework::{MAX_SCORE, Plugin, PreScore, Score},
    model::{Cluster, NodeId, Pod},
};

#[derive(Clone)]
pub struct BalancedAllocation {
    resources: Vec<(Ustr, i64)>,
}

impl Default for BalancedAllocation {
    fn default() -> Self {
        Self { resources: cpu_and_memory() }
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
    fn pre_score<'a>(&'a self, cluster: &'a Cluster, pod: &'a Pod, _nodes: &[NodeId]) -> Option<Box<dyn Score + 'a>> {
        let incoming = &pod.usage().requested;
        let asks_for_any = self.resources.iter().any(|&(name, _)| incoming.get(name) > 0);
        asks_for_any.then(|| {
            Box::new(Balance(scored_resources(cluster, &self.resources, incoming, |column| &column.requested))) as _
        })
    }
}

struct Balance<'a>(Vec<Scored<'a>>);

impl Score for Balance<'_> {
    fn score(&self, nodes: &[NodeId], scores: &mut [i64]) {
        let mut shares = Vec::with_capacity(self.0.len());
        for (&node, score) in nodes.iter().zip(scores) {
            shares.clear();
            shares.extend(
                self.0.iter().filter_map(|resource| resource.on(node)).map(|(used, room)| used as f64 / room as f64),
            );
            *score = ((1.0 - deviation(&shares)) * MAX_SCORE as f64) as i64;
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
            (shares.iter().map(|share| (share - mean) * (share - mean)).sum::<f64>() / count).sqrt()
        }
    }
}
