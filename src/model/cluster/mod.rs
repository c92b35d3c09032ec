//! The whole cluster, with the indexes that keep a scheduling cycle short.
//!
//! `nodes`, `pods` and `objects` hold the state, and every change goes through one of them. They
//! keep the rest up to date: resource totals in `columns`, pods by label in `pod_index`, pods per
//! topology domain in `counts`, and so on. Each part adds its own methods to `Cluster`.
//!
//! Upstream: `pkg/scheduler/backend/cache/cache.go`, and the informers' listers.

mod budget_index;
mod chance;
mod change;
mod columns;
mod counts;
mod images;
mod input_record;
mod memo;
mod node_order;
mod nodes;
mod objects;
mod pod_index;
mod pod_list;
mod pods;
mod residents;
mod storage_index;
mod store;
#[cfg(test)]
mod tests;
mod touches;

use std::{sync::Arc, time::Duration};

use jiff::Timestamp;

pub use budget_index::{MatchingBudget, MatchingBudgets, budget_selector};
pub use chance::Draw;
pub use columns::Column;
pub use counts::{Counted, DomainCounts, Namespaces, PodMatch};
pub use images::ImageView;
pub use memo::Memo;
pub use nodes::Topology;
pub use objects::NotFound;
pub use pod_index::TermId;
pub use pods::PodMark;
pub use residents::{PodTier, Resident};
pub use touches::Moment;

/// Nodes, pods and other objects at one moment. A clone is a cheap fork.
#[derive(Clone, Debug, Default)]
pub struct Cluster {
    nodes: nodes::Nodes,
    pods: pods::Pods,
    columns: columns::Columns,
    images: images::Images,
    objects: objects::Objects,
    counts: counts::CountCache,
    storage: storage_index::StorageIndex,
    touches: touches::Touches,
    input_record: Arc<input_record::InputRecord>,
    /// Goes up with every change.
    version: u64,
    /// The moment that virtual time counts from.
    origin: Timestamp,
    elapsed: Duration,
    seed: u64,
}

impl Cluster {
    /// An empty cluster whose virtual time starts at `origin`.
    pub(crate) fn starting_at(origin: Timestamp) -> Self {
        Self {
            origin,
            ..Self::default()
        }
    }

    /// The virtual time since the simulation began.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// The virtual time as a date, to compare with the timestamps of objects.
    pub fn now(&self) -> Timestamp {
        self.origin
            .saturating_add(self.elapsed)
            .unwrap_or(Timestamp::MAX)
    }

    pub(crate) fn advance_to(&mut self, elapsed: Duration) {
        self.elapsed = self.elapsed.max(elapsed);
    }

    /// Makes the present moment time zero.
    pub(crate) fn restart_clock(&mut self) {
        self.origin = self.now();
        self.elapsed = Duration::ZERO;
    }

    pub(crate) fn version(&self) -> u64 {
        self.version
    }
}
