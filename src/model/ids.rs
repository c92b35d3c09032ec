//! Dense ids, and sets of nodes.

use fixedbitset::FixedBitSet;
use rustc_hash::FxBuildHasher;

/// A hash map that is cheap to fork. Its order varies between runs, so it is never iterated for an
/// answer.
pub type ForkMap<K, V> =
    imbl::GenericHashMap<K, V, FxBuildHasher, imbl::shared_ptr::DefaultSharedPtr>;

/// A node of one cluster. A name keeps its id when the node leaves and comes back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub(super) u32);

impl NodeId {
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// A pod of one cluster. Like a uid, it is never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PodId(pub(super) u32);

impl PodId {
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct NodeSet(FixedBitSet);

impl NodeSet {
    #[inline]
    pub fn contains(&self, node: NodeId) -> bool {
        self.0.contains(node.index())
    }

    pub fn insert(&mut self, node: NodeId) {
        self.0.grow_and_insert(node.index());
    }

    #[expect(clippy::fn_params_excessive_bools, reason = "the value of one bit")]
    pub fn set(&mut self, node: NodeId, present: bool) {
        self.0.grow(node.index() + 1);
        self.0.set(node.index(), present);
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_clear()
    }

    pub fn iter(&self) -> impl Iterator<Item = NodeId> {
        self.0.ones().map(|index| NodeId(index as u32))
    }

    pub fn intersect(&mut self, other: &Self) {
        self.0.intersect_with(&other.0);
    }

    pub fn subtract(&mut self, other: &Self) {
        self.0.difference_with(&other.0);
    }

    pub fn filtered(&self, mut keep: impl FnMut(NodeId) -> bool) -> Self {
        let mut kept = self.clone();
        for node in self.iter() {
            if !keep(node) {
                kept.0.remove(node.index());
            }
        }
        kept
    }
}

impl FromIterator<NodeId> for NodeSet {
    fn from_iter<I: IntoIterator<Item = NodeId>>(nodes: I) -> Self {
        Self(nodes.into_iter().map(NodeId::index).collect())
    }
}
