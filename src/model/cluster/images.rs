//! Which nodes hold which container images.
//!
//! Upstream: `pkg/scheduler/backend/cache/cache.go`.

use std::sync::Arc;

use super::{Cluster, change::Change};
use crate::model::{ForkMap, Node, NodeId, NodeSet, Symbol};

#[derive(Clone, Debug)]
struct Holders {
    /// As the first node to report the image gave it.
    size: i64,
    nodes: NodeSet,
    count: usize,
}

impl Holders {
    fn none(size: i64) -> Self {
        Self {
            size,
            nodes: NodeSet::default(),
            count: 0,
        }
    }

    fn record(&mut self, node: NodeId, change: Change) {
        let is_holder = self.nodes.contains(node);
        match change {
            Change::Add if !is_holder => self.count += 1,
            Change::Remove if is_holder => self.count -= 1,
            _ => return,
        }
        self.nodes.set(node, change == Change::Add);
    }
}

type Index = ForkMap<Symbol, Arc<Holders>>;

/// The scheduler copies an image's figures into a node's entry, and refreshes them only when that
/// node changes. So each node sees the index as it was at the first cycle after its own last
/// change.
#[derive(Clone, Debug, Default)]
pub struct Images {
    current: Index,
    /// Whether `current` differs from the latest snapshot.
    changed: bool,
    /// The index as it was at the start of each cycle that followed a change to it.
    snapshots: imbl::Vector<Index>,
    /// By node, the snapshot that it sees.
    snapshot_of: Vec<u32>,
    /// The nodes that have changed since the last cycle began.
    touched: NodeSet,
}

impl Images {
    pub fn add_row(&mut self) {
        self.snapshot_of.push(0);
    }

    pub fn touch(&mut self, node: NodeId) {
        self.touched.insert(node);
    }

    /// Adds the node to the holders of each of its images, or removes it.
    pub fn record(&mut self, id: NodeId, node: &Node, change: Change) {
        for image in &node.status.images {
            for &name in &image.names {
                let entry = self
                    .current
                    .entry(name)
                    .or_insert_with(|| Arc::new(Holders::none(image.size_bytes)));
                let holders = Arc::make_mut(entry);
                holders.record(id, change);
                if holders.count == 0 {
                    self.current.remove(&name);
                }
                self.changed = true;
            }
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct ImageState {
    /// In bytes.
    pub size: i64,
    /// How many nodes hold the image.
    pub node_count: usize,
}

/// One image, as each node sees it.
pub struct ImageView<'a> {
    images: &'a Images,
    name: Symbol,
    now: &'a Holders,
}

impl ImageView<'_> {
    /// What the scheduler knows of the image on this node; `None` if the node does not hold it.
    #[inline]
    pub fn state_on(&self, node: NodeId) -> Option<ImageState> {
        if !self.now.nodes.contains(node) {
            return None;
        }
        let snapshot = self.images.snapshot_of[node.index()] as usize;
        let is_outdated =
            snapshot + 1 < self.images.snapshots.len() && !self.images.touched.contains(node);
        let holders =
            if is_outdated && let Some(earlier) = self.images.snapshots[snapshot].get(&self.name) {
                earlier
            } else {
                self.now
            };
        Some(ImageState {
            size: holders.size,
            node_count: holders.count,
        })
    }
}

impl Cluster {
    /// `None` if no node holds the image.
    pub(crate) fn image(&self, name: Symbol) -> Option<ImageView<'_>> {
        Some(ImageView {
            images: &self.images,
            name,
            now: self.images.current.get(&name)?,
        })
    }

    /// Refreshes the image figures of the nodes that changed, as the start of a cycle does.
    pub(crate) fn begin_cycle(&mut self) {
        let images = &mut self.images;
        if images.changed {
            images.changed = false;
            images.snapshots.push_back(images.current.clone());
        }
        if let Some(latest) = images.snapshots.len().checked_sub(1) {
            let touched = std::mem::take(&mut images.touched);
            for node in touched.iter() {
                images.snapshot_of[node.index()] = latest as u32;
            }
        }
    }
}
