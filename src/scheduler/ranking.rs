//! Scores the feasible nodes and picks one.

use super::journal::Ties;
use crate::{
    framework::{MAX_SCORE, Phase, Profile},
    model::{Cluster, NodeId, Pod},
};

const TIES_KEPT: usize = 3;

#[derive(Clone, Debug)]
pub struct Ranking {
    /// In the order in which they were found.
    pub feasible: Vec<NodeId>,
    /// By feasible node.
    pub totals: Vec<i64>,
    /// Each plugin's weighted scores, by feasible node. Kept only on request.
    pub by_plugin: Vec<(&'static str, Vec<i64>)>,
}

impl Ranking {
    /// A lone feasible node is not scored. `feasible` is not empty.
    pub fn of(
        cluster: &Cluster,
        profile: &Profile,
        pod: &Pod,
        feasible: Vec<NodeId>,
        itemised: bool,
    ) -> Result<Self, String> {
        let (mut totals, mut scores, mut by_plugin) =
            (vec![0; feasible.len()], Vec::new(), Vec::new());
        for (index, plugin) in profile
            .in_phase(Phase::Score)
            .filter(|_| feasible.len() > 1)
        {
            let Some(scorer) = plugin
                .as_pre_score()
                .and_then(|phase| phase.pre_score(cluster, pod, &feasible))
            else {
                continue;
            };
            let weight = profile.weights[index];
            if !itemised && (scorer.is_uniform() || scorer.add_to(&feasible, weight, &mut totals)) {
                continue;
            }
            scores.clear();
            scores.resize(feasible.len(), 0);
            scorer.score(&feasible, &mut scores);
            scorer.normalize(&mut scores);
            // Negative exactly when some score is out of range; unlike a search, this vectorises.
            if scores.iter().fold(0, |signs, &score| {
                signs | score | MAX_SCORE.wrapping_sub(score)
            }) < 0
            {
                return Err(format!(
                    "plugin {:?} returns an invalid score, it should in the range of [0, {MAX_SCORE}] after normalizing",
                    plugin.name()
                ));
            }
            totals
                .iter_mut()
                .zip(&scores)
                .for_each(|(total, score)| *total += score * weight);
            if itemised {
                by_plugin.push((
                    plugin.name(),
                    scores.iter().map(|score| score * weight).collect(),
                ));
            }
        }
        Ok(Self {
            feasible,
            totals,
            by_plugin,
        })
    }

    /// The nodes with the top total. The real scheduler may take any of them; the model takes the first.
    pub fn best(&self) -> impl Iterator<Item = NodeId> {
        let top = self.totals.iter().copied().max().unwrap_or(0);
        self.feasible
            .iter()
            .zip(&self.totals)
            .filter(move |&(_, &total)| total == top)
            .map(|(&node, _)| node)
    }

    pub fn choice(&self) -> (NodeId, Ties) {
        // One pass, since every pod that lands comes this way.
        let (mut top, mut place, mut count) = (i64::MIN, 0, 0);
        for (index, &total) in self.totals.iter().enumerate() {
            if total >= top {
                if total > top {
                    (top, place, count) = (total, index, 0);
                }
                count += 1;
            }
        }
        let later = self.feasible.iter().zip(&self.totals).skip(place + 1);
        let ties = later
            .filter(|&(_, &total)| total == top)
            .take(TIES_KEPT.min(count - 1));
        (
            self.feasible[place],
            Ties {
                count: count - 1,
                first: ties.map(|(&node, _)| node).collect(),
            },
        )
    }
}
