//! The cluster's nodes, and what can be worked out from them alone.

use std::{any::Any, sync::Arc};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{
    Cluster,
    change::Change,
    memo::{Memo, MemoByType, NodeMemo, Outdated},
    node_order::NodeOrder,
};
use crate::model::{
    Amounts, CowVec, Effect, Kind, LayeredMap, Node, NodeId, NodePreferences, NodeRule, NodeSet,
    Symbol, Tolerations,
};

#[derive(Clone, Debug, Default)]
pub struct Nodes {
    /// Blank for a node that is not present.
    slots: CowVec<Arc<Node>>,
    by_name: LayeredMap<Symbol, NodeId>,
    present: NodeSet,
    tainted: NodeSet,
    /// Those with a PreferNoSchedule taint.
    shunned: NodeSet,
    cordoned: NodeSet,
    unready: NodeSet,
    dead: NodeSet,
    order: NodeOrder,
    derived: Derived,
}

/// Cached results, each mended or dropped when a change to a node could alter it.
#[derive(Clone, Debug, Default)]
struct Derived {
    topologies: NodeMemo<Symbol, Topology>,
    matching: NodeMemo<NodeRule, NodeSet>,
    untolerated: NodeMemo<Tolerations, NodeSet>,
    preferences: Memo<NodePreferences, Vec<i32>>,
    domains: Memo<(Symbol, Arc<NodeSet>), Vec<u32>>,
    from_metadata: MemoByType,
}

impl Derived {
    /// The node has come or gone, or has other labels.
    fn note_relabelling(&mut self, node: NodeId) {
        self.topologies.note_change(node);
        self.matching.note_change(node);
        self.preferences = Memo::default();
        self.domains = Memo::default();
        self.from_metadata = MemoByType::default();
    }
}

/// The domains of one label key, numbered densely.
#[derive(Debug)]
pub struct Topology {
    domain_of: Vec<u32>,
    pub values: Vec<Symbol>,
    pub labelled: NodeSet,
}

impl Topology {
    const NONE: u32 = u32::MAX;

    #[inline]
    pub fn domain(&self, node: NodeId) -> Option<usize> {
        self.domain_of
            .get(node.index())
            .filter(|&&domain| domain != Self::NONE)
            .map(|&domain| domain as usize)
    }

    pub fn value(&self, node: NodeId) -> Option<Symbol> {
        self.domain(node).map(|domain| self.values[domain])
    }
}

impl Cluster {
    /// Every node, in the order in which the scheduler visits them.
    pub fn nodes(&self) -> &[NodeId] {
        self.nodes.order.list()
    }

    /// The node with this id.
    #[inline]
    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes.slots[id.index()]
    }

    /// The node with this name, if there is one.
    pub fn node_named(&self, name: &str) -> Option<NodeId> {
        self.nodes
            .by_name
            .get(&Symbol::from(name))
            .copied()
            .filter(|&id| self.has_node(id))
    }

    #[inline]
    pub(crate) fn has_node(&self, id: NodeId) -> bool {
        self.nodes.present.contains(id)
    }

    pub(crate) fn all_nodes(&self) -> &NodeSet {
        &self.nodes.present
    }

    pub(crate) fn tainted_nodes(&self) -> &NodeSet {
        &self.nodes.tainted
    }

    pub(crate) fn shunned_nodes(&self) -> &NodeSet {
        &self.nodes.shunned
    }

    pub(crate) fn cordoned_nodes(&self) -> &NodeSet {
        &self.nodes.cordoned
    }

    pub(crate) fn unready_nodes(&self) -> &NodeSet {
        &self.nodes.unready
    }

    pub(crate) fn dead_nodes(&self) -> &NodeSet {
        &self.nodes.dead
    }

    /// Builds a `T` from the nodes' names, labels and annotations, and keeps it until one of those
    /// changes. The type is the key.
    pub(crate) fn derived_from_node_metadata<T: Any + Send + Sync>(
        &self,
        build: impl FnOnce() -> T,
    ) -> Arc<T> {
        self.nodes.derived.from_metadata.of_type(build)
    }

    /// Present or not. A deleted node keeps its last state, and a name that only pods know is blank.
    pub(crate) fn nodes_ever_known(&self) -> impl Iterator<Item = NodeId> {
        (0..self.node_slots() as u32).map(NodeId)
    }

    /// One more than the highest node id.
    pub(crate) fn node_slots(&self) -> usize {
        self.nodes.slots.len()
    }

    pub(crate) fn shared_node(&self, id: NodeId) -> Arc<Node> {
        self.nodes.slots[id.index()].clone()
    }

    /// The id of this name, whether or not such a node exists: pods can be bound to one that does
    /// not.
    pub(super) fn node_slot(&mut self, name: Symbol) -> NodeId {
        if let Some(&id) = self.nodes.by_name.get(&name) {
            return id;
        }
        let id = NodeId(self.nodes.slots.len() as u32);
        let mut blank = Node::default();
        blank.meta.name = name;
        self.nodes.slots.push(Arc::new(blank));
        self.nodes.by_name.set(name, Some(id));
        self.columns.add_row();
        self.images.add_row();
        self.pods.add_row();
        self.touches.add_row();
        self.storage.add_row();
        id
    }

    /// Adds the node, or replaces the one of its name, which is returned.
    pub(crate) fn put_node(&mut self, node: Arc<Node>) -> (NodeId, Option<Arc<Node>>) {
        let id = self.node_slot(node.meta.name);
        (id, self.replace_node(id, Some(node)))
    }

    /// Its pods stay bound to it, but no longer count.
    pub(crate) fn remove_node(&mut self, id: NodeId) -> Option<Arc<Node>> {
        self.replace_node(id, None)
    }

    fn replace_node(&mut self, id: NodeId, new: Option<Arc<Node>>) -> Option<Arc<Node>> {
        let old = self.has_node(id).then(|| self.shared_node(id));
        if let Some(node) = &old {
            self.images.record(id, node, Change::Remove);
        }
        if let Some(node) = &new {
            self.images.record(id, node, Change::Add);
        }
        self.images.touch(id);
        match (&old, &new) {
            (Some(old), Some(new)) if new.is_as_strict_as(old) => {
                self.touches.touch_without_easing(id);
            }
            _ => self.touches.touch(id),
        }

        let allocatable = match &new {
            Some(node) => node.allocatable(),
            None => Amounts::default(),
        };
        self.columns.set_allocatable(id, &allocatable);

        let taints = new.as_ref().map_or(&[][..], |node| &node.spec.taints);
        let is_shunned = taints
            .iter()
            .any(|it| it.effect == Effect::PreferNoSchedule);
        let is_cordoned = new.as_ref().is_some_and(|node| node.spec.unschedulable);
        let nodes = &mut self.nodes;
        nodes.order.update(id, old.as_deref(), new.as_deref());
        nodes.present.set(id, new.is_some());
        nodes.tainted.set(id, !taints.is_empty());
        nodes.shunned.set(id, is_shunned);
        nodes.cordoned.set(id, is_cordoned);
        let is_unready = new.as_ref().is_some_and(|node| !node.is_ready());
        nodes.unready.set(id, is_unready);
        let is_dead = new.as_ref().is_some_and(|node| node.is_dead());
        nodes.dead.set(id, is_dead);

        if old.as_deref().map(Node::annotations) != new.as_deref().map(Node::annotations) {
            nodes.derived.from_metadata = MemoByType::default();
        }
        nodes.derived.untolerated.note_change(id);
        // All else that is derived from the nodes depends only on their names and labels.
        if old.as_deref().map(Node::labels) != new.as_deref().map(Node::labels) {
            nodes.derived.note_relabelling(id);
            self.counts.clear();
        }
        if let Some(node) = new {
            *nodes.slots.get_mut(id.index()) = node;
        }
        self.note_change(Kind::NODE);
        old
    }

    /// The domains of a label. Under the empty key, each node is a domain of its own.
    pub(crate) fn topology(&self, key: Symbol) -> Arc<Topology> {
        self.nodes
            .derived
            .topologies
            .get(&key, |outdated| self.build_topology(key, outdated))
    }

    fn build_topology(&self, key: Symbol, outdated: Option<Outdated<'_, Topology>>) -> Topology {
        let mut domain_of = vec![Topology::NONE; self.node_slots()];
        let mut values = Vec::new();
        let mut domain_of_value = FxHashMap::default();
        for id in self.all_nodes().iter() {
            // Nodes are far apart in memory, so a look at each is slow.
            let value = match &outdated {
                Some(outdated) if !outdated.changed.contains(id) => outdated.result.value(id),
                _ if key.is_empty() => Some(self.node(id).meta.name),
                _ => self.node(id).labels().value(key),
            };
            let Some(value) = value else {
                continue;
            };
            let next_domain = values.len() as u32;
            let domain = *domain_of_value.entry(value).or_insert(next_domain);
            if domain == next_domain {
                values.push(value);
            }
            domain_of[id.index()] = domain;
        }
        let labelled = self
            .all_nodes()
            .filtered(|id| domain_of[id.index()] != Topology::NONE);
        Topology {
            domain_of,
            values,
            labelled,
        }
    }

    /// The domains of `key` that hold at least one of these nodes.
    pub(crate) fn domains_among(&self, key: Symbol, nodes: &Arc<NodeSet>) -> Arc<Vec<u32>> {
        self.nodes.derived.domains.get(&(key, nodes.clone()), || {
            let topology = self.topology(key);
            nodes
                .iter()
                .filter_map(|node| topology.domain(node))
                .map(|domain| domain as u32)
                .sorted_unstable()
                .dedup()
                .collect()
        })
    }

    pub(crate) fn nodes_matching(&self, rule: &NodeRule) -> Arc<NodeSet> {
        self.nodes.derived.matching.get(rule, |outdated| {
            let matches = |id| rule.matches(self.node(id));
            if let Some(outdated) = outdated {
                return outdated.mended(|id| self.has_node(id) && matches(id));
            }
            let Some(names) = rule.named_nodes() else {
                return self.all_nodes().filtered(matches);
            };
            let named = names.iter().filter_map(|name| self.node_named(name));
            named.filter(|&id| matches(id)).collect()
        })
    }

    /// The nodes with a taint that keeps out a pod with these tolerations.
    pub(crate) fn nodes_with_untolerated_taints(&self, tolerations: &Tolerations) -> Arc<NodeSet> {
        let has_untolerated_taint = |id| {
            tolerations
                .untolerated(&self.node(id).spec.taints)
                .next()
                .is_some()
        };
        let tainted = &self.nodes.tainted;
        self.nodes
            .derived
            .untolerated
            .get(tolerations, |outdated| match outdated {
                Some(outdated) => {
                    outdated.mended(|id| tainted.contains(id) && has_untolerated_taint(id))
                }
                None => tainted.filtered(has_untolerated_taint),
            })
    }

    /// By node id, the summed weight of the preferences that the node meets.
    pub(crate) fn preference_weights(&self, preferences: &NodePreferences) -> Arc<Vec<i32>> {
        let weights = || {
            self.nodes
                .slots
                .iter()
                .map(|node| preferences.weight_of(node) as i32)
                .collect()
        };
        self.nodes.derived.preferences.get(preferences, weights)
    }
}
