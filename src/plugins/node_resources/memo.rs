//! Remembers each node's score for a given request until that node's totals change.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use crate::{
    framework::Score,
    model::{Amounts, Cluster, NodeId},
};

/// Bounds the memory at about 20 MB on 5,000 nodes.
const MAX_REQUESTS: usize = 512;
const USUALLY_STALE: usize = 32;

/// By request and node id: the node's stamp at the time, and its score.
#[derive(Default)]
pub struct ScoreMemo(RefCell<FxHashMap<Amounts, Vec<(u32, i32)>>>);

/// Stamps mean nothing outside one line of changes, so a fork starts afresh.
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
        Box::new(Remembering {
            memo: self,
            stamps: cluster.column_stamps(),
            incoming: incoming.clone(),
            scorer,
        })
    }
}

struct Remembering<'a> {
    memo: &'a ScoreMemo,
    stamps: &'a [u32],
    incoming: Amounts,
    scorer: Box<dyn Score + 'a>,
}

impl Score for Remembering<'_> {
    fn score(&self, nodes: &[NodeId], scores: &mut [i64]) {
        if !self.add_to(nodes, 1, scores) {
            self.scorer.score(nodes, scores);
        }
    }

    fn add_to(&self, nodes: &[NodeId], weight: i64, totals: &mut [i64]) -> bool {
        let mut tables = self.memo.0.borrow_mut();
        let Some(table) = tables.get_mut(&self.incoming) else {
            // A request earns its table by coming a second time.
            if tables.len() < MAX_REQUESTS {
                tables.insert(self.incoming.clone(), Vec::new());
            }
            return false;
        };
        table.resize(self.stamps.len(), (0, 0));
        let (stamps, table) = (self.stamps, &mut table[..self.stamps.len()]);
        let mut stale = Vec::with_capacity(USUALLY_STALE);
        for (place, (node, total)) in nodes.iter().zip(&mut *totals).enumerate() {
            match table[node.index()] {
                (stamp, known) if stamp == stamps[node.index()] => {
                    *total += i64::from(known) * weight
                }
                _ => stale.push(place),
            }
        }
        let (changed, mut fresh): (Vec<_>, Vec<_>) =
            stale.iter().map(|&place| (nodes[place], 0)).unzip();
        self.scorer.score(&changed, &mut fresh);
        for ((place, node), score) in stale.into_iter().zip(changed).zip(fresh) {
            totals[place] += score * weight;
            table[node.index()] = (stamps[node.index()], score as i32);
        }
        true
    }
}
