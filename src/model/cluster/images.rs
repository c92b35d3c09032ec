//! Which nodes hold which container images.

use std::sync::Arc;

use super::Cluster;
use crate::model::{ForkMap, Node, NodeId, NodeSet, Symbol};

#[derive(Clone, Debug)]
struct Holders {
    /// As the first node to report the image gave it.
    size: i64,
    nodes: NodeSet,
    count: usize,
}

type Index = ForkMap<Symbol, Arc<Holders>>;

/// The scheduler copies an image's figures into a node's entry, and refreshes them only when that node
/// changes. So each node sees the index as it was at the first cycle after its own last change.
#[derive(Clone, Debug, Default)]
pub struct Images {
    current: Index,
    changed: bool,
    eras: imbl::Vector<Index>,
    era_of: Vec<u32>,
    touched: NodeSet,
}

impl Images {
    pub fn add_row(&mut self) {
        self.era_of.push(0);
    }

    pub fn touch(&mut self, node: NodeId) {
        self.touched.set(node, true);
    }

    pub fn record(&mut self, id: NodeId, node: &Node, present: bool) {
        for image in &node.status.images {
            for &name in &image.names {
                let fresh = || {
                    Arc::new(Holders {
                        size: image.size_bytes,
                        nodes: NodeSet::default(),
                        count: 0,
                    })
                };
                let holders = Arc::make_mut(self.current.entry(name).or_insert_with(fresh));
                if holders.nodes.contains(id) != present {
                    holders.nodes.set(id, present);
                    holders.count = if present {
                        holders.count + 1
                    } else {
                        holders.count - 1
                    };
                }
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
        let era = self.images.era_of[node.index()] as usize;
        let is_outdated = era + 1 < self.images.eras.len() && !self.images.touched.contains(node);
        let holders = if is_outdated && let Some(earlier) = self.images.eras[era].get(&self.name) {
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
        if std::mem::take(&mut images.changed) {
            images.eras.push_back(images.current.clone());
        }
        if let Some(latest) = images.eras.len().checked_sub(1) {
            std::mem::take(&mut images.touched)
                .iter()
                .for_each(|node| images.era_of[node.index()] = latest as u32);
        }
    }
}
