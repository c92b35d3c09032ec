//! The cluster's pods, and where each is placed or nominated.

use std::{collections::BTreeMap, sync::Arc};

use fixedbitset::FixedBitSet;
use itertools::{Either, Itertools};

use super::{
    Cluster,
    change::Change,
    pod_index::{PodIndex, Tag},
    residents::Residents,
};
use crate::model::{
    CowVec, ForkMap, Key, LayeredMap, NodeId, NodeSet, Pod, PodId, Selector, Sidecars, Symbol,
};

#[derive(Clone, Debug)]
struct Slot {
    /// A removed pod keeps its last state, for reports.
    pod: Arc<Pod>,
    node: Option<NodeId>,
    exists: bool,
    /// The first of the adjacent pods that have its namespace, labels, shape and controller. `None`
    /// once any of those has changed.
    first_alike: Option<PodId>,
}

impl Slot {
    fn of(pod: Arc<Pod>, node: Option<NodeId>, first_alike: Option<PodId>) -> Self {
        Self {
            pod,
            node,
            exists: true,
            first_alike,
        }
    }
}

fn are_alike(one: &Pod, other: &Pod) -> bool {
    Arc::ptr_eq(&one.shape, &other.shape)
        && one.meta.namespace == other.meta.namespace
        && one.labels() == other.labels()
        && one.meta.controller() == other.meta.controller()
}

#[derive(Clone, Debug, Default)]
pub struct Pods {
    slots: CowVec<Slot>,
    /// By pod. Controllers ask these of every replica at each turn, and the pods are far apart in
    /// memory.
    is_terminating: FixedBitSet,
    is_available: FixedBitSet,
    by_key: LayeredMap<Key, PodId>,
    on_node: CowVec<Arc<Residents>>,
    unplaced: imbl::OrdSet<PodId>,
    unplaced_daemons: imbl::OrdSet<PodId>,
    /// The pod of each update and removal, in order.
    rewritten: CowVec<PodId>,
    terminating: imbl::OrdSet<PodId>,
    nominated: BTreeMap<NodeId, Vec<PodId>>,
    /// The keys of `nominated`.
    nominated_nodes: NodeSet,
    nominated_to: BTreeMap<PodId, NodeId>,
    /// How many placed pods have each priority.
    priorities: BTreeMap<i32, i64>,
    lowest_priority: Option<i32>,
    finished: ForkMap<Key, ()>,
    pub index: PodIndex,
}

/// A moment in the life of a cluster's pods. It holds in that cluster, and in its later forks.
#[derive(Clone, Copy, Debug)]
pub struct PodMark {
    added: u32,
    rewritten: usize,
}

impl Pods {
    pub fn add_row(&mut self) {
        self.on_node.push(Arc::default());
    }

    /// That of the latest pod, if this one is like it.
    fn first_alike(&self, pod: &Pod) -> Option<PodId> {
        let latest = &self.slots[self.slots.len().checked_sub(1)?];
        if are_alike(&latest.pod, pod) {
            latest.first_alike
        } else {
            None
        }
    }

    fn note_state(&mut self, id: PodId, pod: &Pod) {
        for (bits, holds) in [
            (&mut self.is_terminating, pod.is_terminating()),
            (&mut self.is_available, pod.is_available()),
        ] {
            bits.grow(id.index() + 1);
            bits.set(id.index(), holds);
        }
    }

    fn count_priority(&mut self, priority: i32, change: Change) {
        let count = self.priorities.entry(priority).or_default();
        *count += i64::from(change.sign());
        if *count == 0 {
            self.priorities.remove(&priority);
        }
        self.lowest_priority = self.priorities.keys().next().copied();
    }

    fn residents_mut(&mut self, node: NodeId) -> &mut Residents {
        Arc::make_mut(self.on_node.get_mut(node.index()))
    }
}

impl Cluster {
    /// The pod with this id.
    #[inline]
    pub fn pod(&self, id: PodId) -> &Pod {
        &self.pods.slots[id.index()].pod
    }

    #[inline]
    pub(crate) fn is_terminating(&self, id: PodId) -> bool {
        self.pods.is_terminating[id.index()]
    }

    /// Whether the pod is ready and not terminating.
    #[inline]
    pub(crate) fn is_available(&self, id: PodId) -> bool {
        self.pods.is_available[id.index()]
    }

    /// Whether the pods are known, without a look at them, to have one namespace and the same
    /// labels, shape and controller, and to be both terminating or both not.
    #[inline]
    pub(crate) fn are_surely_alike(&self, one: PodId, other: PodId) -> bool {
        let [first, others_first] = [one, other].map(|id| self.pods.slots[id.index()].first_alike);
        first.is_some()
            && first == others_first
            && self.is_terminating(one) == self.is_terminating(other)
    }

    /// The pod with this namespace and name, if there is one.
    pub fn pod_named(&self, key: Key) -> Option<PodId> {
        self.pods.by_key.get(&key).copied()
    }

    /// Every pod that has not finished, pending ones too, in the order in which they appeared.
    pub fn pods(&self) -> impl Iterator<Item = PodId> {
        (0..)
            .zip(self.pods.slots.iter())
            .filter(|(_, slot)| slot.exists)
            .map(|(index, _)| PodId(index))
    }

    /// The pods that take room on this node.
    pub fn pods_on(&self, node: NodeId) -> &[PodId] {
        &self.residents(node).ids
    }

    #[inline]
    pub(super) fn residents(&self, node: NodeId) -> &Residents {
        &self.pods.on_node[node.index()]
    }

    /// The pods of this namespace that the selector matches, pending ones too.
    pub fn pods_matching(&self, namespace: &str, selector: &Selector) -> Vec<PodId> {
        let namespace = Symbol::from(namespace);
        let matches = |pod: &Pod| pod.meta.namespace == namespace && selector.matches(pod.labels());
        let mut pods = Vec::new();
        for id in self.candidates(self.pods.index.narrowest(Some(&[namespace]), selector)) {
            // Replicas are listed together, and a look at a pod is slow.
            let is_replica = pods
                .last()
                .is_some_and(|&last| self.are_surely_alike(id, last));
            if is_replica || matches(self.pod(id)) {
                pods.push(id);
            }
        }
        pods
    }

    /// The node that the pod takes room on, if that node exists.
    pub fn node_of(&self, id: PodId) -> Option<NodeId> {
        let slot = &self.pods.slots[id.index()];
        slot.node.filter(|&node| slot.exists && self.has_node(node))
    }

    /// The pods in any of the index's sorted lists, each once. With `None`, all pods.
    pub(super) fn candidates(&self, lists: Option<Vec<&[PodId]>>) -> impl Iterator<Item = PodId> {
        match lists {
            Some(lists) => Either::Left(lists.into_iter().kmerge().dedup().copied()),
            None => Either::Right(self.pods()),
        }
    }

    /// Whether another pod on the node holds a host port that this one wants.
    pub(crate) fn has_port_conflict(&self, node: NodeId, pod: &Pod, sidecars: Sidecars) -> bool {
        let pods = self.pods_on(node).iter().map(|&id| self.pod(id));
        let others = pods.filter(|other| other.key() != pod.key());
        let mut taken = others.flat_map(|other| other.shape.used_host_ports(sidecars));
        taken.any(|held| {
            pod.shape
                .used_host_ports(sidecars)
                .any(|it| it.clashes_with(held))
        })
    }

    /// False too for a pod that only a later fork has.
    pub(crate) fn has_pod(&self, id: PodId) -> bool {
        id < self.next_pod_id() && self.pods.slots[id.index()].exists
    }

    /// A pod that has finished is remembered by name only.
    pub(crate) fn note_finished(&mut self, key: Key) {
        self.pods.finished.insert(key, ());
    }

    pub(crate) fn has_finished(&self, key: Key) -> bool {
        self.pods.finished.contains_key(&key)
    }

    /// The id that the next new pod will get.
    pub(crate) fn next_pod_id(&self) -> PodId {
        PodId(self.pods.slots.len() as u32)
    }

    pub(crate) fn shared_pod(&self, id: PodId) -> Arc<Pod> {
        self.pods.slots[id.index()].pod.clone()
    }

    pub(crate) fn pending_pods(&self) -> impl Iterator<Item = PodId> {
        self.pods.unplaced.iter().copied()
    }

    pub(crate) fn pending_daemon_pods(&self) -> impl Iterator<Item = PodId> {
        self.pods.unplaced_daemons.iter().copied()
    }

    pub(crate) fn pod_mark(&self) -> PodMark {
        PodMark {
            added: self.next_pod_id().0,
            rewritten: self.pods.rewritten.len(),
        }
    }

    /// The pods that were added, updated or removed since the mark, some more than once. Unlike a
    /// watch, this never lags behind the cluster.
    pub(crate) fn pods_changed_since(&self, mark: PodMark) -> impl Iterator<Item = PodId> {
        let log = &self.pods.rewritten;
        let added = (mark.added..self.next_pod_id().0).map(PodId);
        added.chain((mark.rewritten..log.len()).map(|place| log[place]))
    }

    /// How many pods `pods_changed_since` gives.
    pub(crate) fn pod_changes_since(&self, mark: PodMark) -> usize {
        let now = self.pod_mark();
        (now.added - mark.added) as usize + (now.rewritten - mark.rewritten)
    }

    pub(crate) fn terminating_pods(&self) -> impl Iterator<Item = PodId> {
        self.pods.terminating.iter().copied()
    }

    /// The pods whose controller has this kind and key.
    pub fn pods_owned_by(&self, kind: &str, key: Key) -> &[PodId] {
        self.pods.index.get(Tag::Owner {
            kind: kind.into(),
            key,
        })
    }

    /// The pods that name this PersistentVolumeClaim.
    pub fn pods_claiming(&self, claim: Key) -> &[PodId] {
        self.pods.index.get(Tag::Claim(claim))
    }

    /// The pods whose `spec.schedulingGroup` names this PodGroup.
    pub(crate) fn pods_in_group(&self, group: Key) -> &[PodId] {
        self.pods.index.get(Tag::Group(group))
    }

    #[inline]
    pub(crate) fn lowest_placed_priority(&self) -> Option<i32> {
        self.pods.lowest_priority
    }

    /// The pending pods that are promised room, by node.
    pub(crate) fn nominations(&self) -> &BTreeMap<NodeId, Vec<PodId>> {
        &self.pods.nominated
    }

    #[inline]
    pub(crate) fn has_nominated_pods(&self, node: NodeId) -> bool {
        self.pods.nominated_nodes.contains(node)
    }

    fn nomination_of(&self, id: PodId) -> Option<NodeId> {
        self.pods.nominated_to.get(&id).copied()
    }

    pub(crate) fn set_nomination(&mut self, id: PodId, node: Option<Symbol>) {
        let node = node.map(|name| self.node_slot(name));
        let held = self.nomination_of(id);
        if held == node {
            return;
        }
        if let Some(held) = held {
            let others = self.pods.nominated.entry(held).or_default();
            others.retain(|&pod| pod != id);
            if others.is_empty() {
                self.pods.nominated.remove(&held);
                self.pods.nominated_nodes.set(held, false);
            }
            self.pods.nominated_to.remove(&id);
            self.touch_nominees(held);
        }
        if let Some(node) = node {
            self.pods.nominated.entry(node).or_default().push(id);
            self.pods.nominated_nodes.insert(node);
            self.pods.nominated_to.insert(id, node);
            self.touch_nominees(node);
        }
        self.version += 1;
    }

    fn touch_nominees(&mut self, node: NodeId) {
        self.pods.residents_mut(node).forget_nominees();
        self.touches.touch(node);
    }

    /// The caller sees to it that no pod has this name yet.
    pub(crate) fn add_pod(&mut self, pod: Arc<Pod>) -> PodId {
        let id = self.next_pod_id();
        let node = pod.node_name.map(|name| self.node_slot(name));
        self.pods.by_key.set(pod.key(), Some(id));
        self.pods.index.record(id, &pod, Change::Add);
        self.place(id, &pod, node, Change::Add);
        let first_alike = self.pods.first_alike(&pod).unwrap_or(id);
        self.pods.note_state(id, &pod);
        self.pods.slots.push(Slot::of(pod, node, Some(first_alike)));
        self.version += 1;
        id
    }

    /// Replaces the pod with a later state of itself, and returns the earlier one.
    pub(crate) fn update_pod(&mut self, id: PodId, new: Arc<Pod>) -> Arc<Pod> {
        let Slot {
            pod: old,
            node: old_node,
            first_alike,
            ..
        } = self.pods.slots[id.index()].clone();
        let node = if new.node_name == old.node_name {
            old_node
        } else {
            new.node_name.map(|name| self.node_slot(name))
        };
        let same_tags = are_alike(&old, &new);
        if !same_tags {
            self.pods.index.record(id, &old, Change::Remove);
            self.pods.index.record(id, &new, Change::Add);
        }
        let counts_the_same = same_tags
            && node == old_node
            && old.is_terminating() == new.is_terminating()
            && old.usage() == new.usage();
        if !counts_the_same {
            self.place(id, &old, old_node, Change::Remove);
            self.place(id, &new, node, Change::Add);
        } else if let Some(node) = node {
            self.pods.residents_mut(node).forget_lineup();
        }
        if let Some(nominated) = self.nomination_of(id) {
            self.touch_nominees(nominated);
        }
        let first_alike = if same_tags { first_alike } else { None };
        self.pods.note_state(id, &new);
        *self.pods.slots.get_mut(id.index()) = Slot::of(new, node, first_alike);
        self.pods.rewritten.push(id);
        self.version += 1;
        old
    }

    pub(crate) fn remove_pod(&mut self, id: PodId) -> Arc<Pod> {
        let slot = self.pods.slots.get_mut(id.index());
        let pod = slot.pod.clone();
        let node = slot.node;
        if slot.exists {
            slot.exists = false;
            self.pods.rewritten.push(id);
            self.pods.by_key.set(pod.key(), None);
            self.pods.index.record(id, &pod, Change::Remove);
            self.place(id, &pod, node, Change::Remove);
            self.set_nomination(id, None);
            self.version += 1;
        }
        pod
    }

    /// Puts the pod on its node or takes it off, in every total.
    fn place(&mut self, id: PodId, pod: &Arc<Pod>, node: Option<NodeId>, change: Change) {
        if pod.is_terminating() {
            match change {
                Change::Add => self.pods.terminating.insert(id),
                Change::Remove => self.pods.terminating.remove(&id),
            };
        }
        let Some(node) = node else {
            match change {
                Change::Add => self.pods.unplaced.insert(id),
                Change::Remove => self.pods.unplaced.remove(&id),
            };
            if pod.is_daemon() {
                match change {
                    Change::Add => self.pods.unplaced_daemons.insert(id),
                    Change::Remove => self.pods.unplaced_daemons.remove(&id),
                };
            }
            return;
        };
        self.pods
            .residents_mut(node)
            .record(id, pod.priority(), change);
        match change {
            Change::Add => self.touches.touch_without_easing(node),
            Change::Remove => self.touches.touch(node),
        }
        self.pods.count_priority(pod.priority(), change);
        self.columns
            .charge(node, &pod.usage(), change.sign().into());
        self.images.touch(node);
        self.storage.record_pod(pod, node, change);
        self.counts.record(pod, node, change);
    }
}
