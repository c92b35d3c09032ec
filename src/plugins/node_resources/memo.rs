//! Remembers each node's score for a given request until that node's totals change.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use crate::{
    framework::Score,
    model::{Amounts, Cluster, NodeId},
};

/// Bounds the memory at about 20 MB on 5,000 nodes.
const MAX_REQUESTS: usize = 512;
/// About how many nodes change between two cycles with the same request.
const USUALLY_STALE: usize = 32;

#[derive(Clone, Copy, Default)]
struct Entry {
    /// The node's stamp when it was scored. No node has the default, zero.
    stamp: u32,
    score: i32,
}

/// By request, and then by node id.
#[derive(Default)]
pub struct ScoreMemo(RefCell<FxHashMap<Amounts, Vec<Entry>>>);

/// Two forks can give one stamp to different totals, so a fork starts with an empty memo.
impl Clone for ScoreMemo {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl ScoreMemo {
    /// `scorer` must depend on nothing but `incoming` and the node's resource columns, and need no
    /// normalising.
    pub fn around<'a>(
        &'a self,
        cluster: &'a Cluster,
        incoming: &Amounts,
        scorer: Box<dyn Score + 'a>,
    ) -> Box<dyn Score + 'a> {
        Box::new(MemoizedScore {
            memo: self,
            stamps: cluster.column_stamps(),
            incoming: incoming.clone(),
            scorer,
        })
    }
}

struct MemoizedScore<'a> {
    memo: &'a ScoreMemo,
    stamps: &'a [u32],
    incoming: Amounts,
    scorer: Box<dyn Score + 'a>,
}

impl Score for MemoizedScore<'_> {
    fn score(&self, nodes: &[NodeId], scores: &mut [i64]) {
        if !self.add_to(nodes, 1, scores) {
            self.scorer.score(nodes, scores);
        }
    }

    fn add_to(&self, nodes: &[NodeId], weight: i64, totals: &mut [i64]) -> bool {
        let mut tables = self.memo.0.borrow_mut();
        let Some(table) = tables.get_mut(&self.incoming) else {
            // A table pays off only for a request that recurs, so it is filled from the second
            // time.
            if tables.len() < MAX_REQUESTS {
                tables.insert(self.incoming.clone(), Vec::new());
            }
            return false;
        };
        let stamps = self.stamps;
        table.resize(stamps.len(), Entry::default());
        // With equal lengths, the loop needs one bounds check for both.
        let table = &mut table[..stamps.len()];
        let mut stale = Vec::with_capacity(USUALLY_STALE);
        for (place, (node, total)) in nodes.iter().zip(&mut *totals).enumerate() {
            let entry = table[node.index()];
            if entry.stamp == stamps[node.index()] {
                *total += i64::from(entry.score) * weight;
            } else {
                std::hint::cold_path();
                stale.push(place);
            }
        }
        let stale_nodes: Vec<NodeId> = stale.iter().map(|&place| nodes[place]).collect();
        let mut fresh = vec![0; stale.len()];
        self.scorer.score(&stale_nodes, &mut fresh);
        for (place, score) in stale.into_iter().zip(fresh) {
            let row = nodes[place].index();
            totals[place] += score * weight;
            table[row] = Entry {
                stamp: stamps[row],
                score: score as i32,
            };
        }
        true
    }
}
