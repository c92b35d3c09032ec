//! Counts of placed pods per topology domain.
//!
//! A count is first made from the label index. After that it catches up, when next asked for, from
//! a log of the pods placed and removed since, so a placement costs the same however many counts
//! exist. A count that none of those pods can concern, by their labels and terms, skips even that.

use std::{
    cell::RefCell,
    hash::{BuildHasher, Hash, Hasher},
    sync::Arc,
};

use rustc_hash::FxBuildHasher;
use smallvec::{SmallVec, smallvec};

use super::{Cluster, TermId, Topology, change::Change, pod_index::Tag};
use crate::model::{CowVec, LayeredMap, NodeId, NodeSet, Pod, PodId, PodTerm, Selector, Symbol};

/// The namespaces in which to look.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Namespaces {
    Everywhere,
    Within(Vec<Symbol>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PodMatch {
    pub scope: Namespaces,
    pub selector: Selector,
}

impl PodMatch {
    fn namespaces(&self) -> Option<&[Symbol]> {
        match &self.scope {
            Namespaces::Everywhere => None,
            Namespaces::Within(names) => Some(names),
        }
    }

    pub fn matches(&self, pod: &Pod) -> bool {
        self.namespaces()
            .is_none_or(|names| names.contains(&pod.meta.namespace))
            && self.selector.matches(pod.labels())
    }
}

/// Which pods to count.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Counted {
    /// Those that match every one of these.
    MatchingAll(Vec<PodMatch>),
    /// Those that match and are not terminating.
    NotTerminating(PodMatch),
    /// Those that carry this affinity term, as often as they carry it.
    Carrying(TermId),
}

pub struct CountedPod {
    pub pod: PodId,
    pub node: NodeId,
    /// More than one for a pod that has the same affinity term several times.
    pub times: i32,
}

#[derive(Clone, Debug)]
pub struct DomainCounts {
    pub topology: Arc<Topology>,
    pub per_domain: Vec<i32>,
    /// How many domains have a count above zero.
    pub occupied: usize,
    /// Equal where the same values of the key have the same counts.
    pub digest: u64,
    /// How much of the log is reflected.
    seen: usize,
    /// Every pod that counts leaves one of these marks. `None` if there are no such marks.
    marks: Option<SmallVec<[Mark; 2]>>,
}

/// Stands for the pods that have a label, or for those with a term that has some selector. Many
/// share one.
#[derive(Clone, Copy, Debug)]
struct Mark(u16);

const MARKS: usize = 4096;

impl Mark {
    fn of(what: impl Hash) -> Self {
        Self((FxBuildHasher.hash_one(what) % MARKS as u64) as u16)
    }

    fn of_label(label: (Symbol, Symbol)) -> Self {
        Self::of(label)
    }

    fn of_term(term: &PodTerm) -> Self {
        Self::of(&term.selector)
    }
}

impl DomainCounts {
    /// The count of the node's domain; `None` if the node lacks the key.
    #[inline]
    pub fn at(&self, node: NodeId) -> Option<i64> {
        self.topology
            .domain(node)
            .map(|domain| self.per_domain[domain].into())
    }

    fn add(&mut self, node: NodeId, among: Option<&NodeSet>, amount: i32) {
        let Some(domain) = self.topology.domain(node) else {
            return;
        };
        if among.is_some_and(|nodes| !nodes.contains(node)) {
            return;
        }
        let before = self.per_domain[domain];
        let after = before + amount;
        self.per_domain[domain] = after;
        let of_domain = scramble(FxBuildHasher.hash_one(self.topology.values[domain]));
        let added = of_domain.wrapping_mul(i64::from(amount).cast_unsigned());
        self.digest = self.digest.wrapping_add(added);
        if before <= 0 && after > 0 {
            self.occupied += 1;
        } else if before > 0 && after <= 0 {
            self.occupied -= 1;
        }
    }
}

/// Interned strings hash by address, and sums of evenly spaced addresses would often be equal.
fn scramble(hash: u64) -> u64 {
    fastrand::Rng::with_seed(hash).u64(..)
}

/// The arguments of `Cluster::count`.
#[derive(Debug, PartialEq, Eq)]
struct Query {
    counted: Counted,
    key: Symbol,
    among: Option<Arc<NodeSet>>,
}

/// A set of nodes is slow to hash, and the same pods are seldom counted on several.
impl Hash for Query {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.counted, self.key).hash(state);
    }
}

/// A pod was put on a node, or taken off it.
#[derive(Clone, Debug)]
struct LogEntry {
    pod: Arc<Pod>,
    node: NodeId,
    change: Change,
}

#[derive(Clone, Debug, Default)]
pub struct CountCache {
    known: RefCell<LayeredMap<Arc<Query>, Arc<DomainCounts>>>,
    log: CowVec<LogEntry>,
    /// By mark, how long the log was once the last pod that leaves it had been entered.
    marked_at: Vec<u32>,
}

impl CountCache {
    pub fn clear(&mut self) {
        if !self.known.get_mut().is_unused() {
            *self = Self::default();
        }
    }

    pub fn record(&mut self, pod: &Arc<Pod>, node: NodeId, change: Change) {
        if !self.known.get_mut().is_unused() {
            self.log.push(LogEntry {
                pod: pod.clone(),
                node,
                change,
            });
            let labels = pod.labels().pairs().iter().copied().map(Mark::of_label);
            for Mark(mark) in labels.chain(pod.shape.pod_terms.iter().map(Mark::of_term)) {
                self.marked_at.resize(MARKS, 0);
                self.marked_at[usize::from(mark)] = self.log.len() as u32;
            }
        }
    }

    fn is_current(&self, counts: &DomainCounts) -> bool {
        let is_unseen = |&Mark(mark): &Mark| {
            let marked_at = self.marked_at.get(usize::from(mark));
            marked_at.is_some_and(|&at| at as usize > counts.seen)
        };
        counts.seen == self.log.len()
            || counts
                .marks
                .as_ref()
                .is_some_and(|marks| !marks.iter().any(is_unseen))
    }
}

/// Replaying this much of the log is cheaper than finding out whether a recount would be.
const SHORT_LOG: usize = 32;
/// A count of so few pods over so many domains is quickly made again, and is not worth its memory.
const FEW_PODS: usize = 64;
const MANY_DOMAINS: usize = 256;

impl Cluster {
    /// Counts pods by the value of `key` on their node, leaving out nodes that are not `among`
    /// those given.
    pub(crate) fn count(
        &self,
        counted: Counted,
        key: Symbol,
        among: Option<Arc<NodeSet>>,
    ) -> Arc<DomainCounts> {
        let query = Query {
            counted,
            key,
            among,
        };
        let mut known = self.counts.known.borrow_mut();
        if let Some(counts) = known.get(&query) {
            if self.counts.is_current(counts) {
                return counts.clone();
            }
            let query = Arc::new(query);
            let counts =
                known.get_or_insert_with(query.clone(), || self.count_afresh(&query).into());
            self.catch_up(&query, counts);
            return counts.clone();
        }
        let counts = Arc::new(self.count_afresh(&query));
        if counts.per_domain.len() < MANY_DOMAINS || self.recount_cost(&query.counted) > FEW_PODS {
            known.set(Arc::new(query), Some(counts.clone()));
        }
        counts
    }

    /// Brings the counts up to date, by replaying the log or by counting again, whichever is
    /// cheaper.
    fn catch_up(&self, query: &Query, counts: &mut Arc<DomainCounts>) {
        let log = &self.counts.log;
        let behind = log.len() - counts.seen;
        if behind > SHORT_LOG && behind > self.recount_cost(&query.counted) {
            *counts = Arc::new(self.count_afresh(query));
            return;
        }
        let counts = Arc::make_mut(counts);
        for index in counts.seen..log.len() {
            let entry = &log[index];
            let amount = entry.change.sign() * self.times_counted(&query.counted, &entry.pod);
            if amount != 0 {
                counts.add(entry.node, query.among.as_deref(), amount);
            }
        }
        counts.seen = log.len();
    }

    /// How many pods a fresh count would look at.
    fn recount_cost(&self, counted: &Counted) -> usize {
        match self.lists_for(counted) {
            Some(lists) => lists.iter().map(|pods| pods.len()).sum(),
            None => usize::MAX,
        }
    }

    fn count_afresh(&self, query: &Query) -> DomainCounts {
        let topology = self.topology(query.key);
        let mut counts = DomainCounts {
            per_domain: vec![0; topology.values.len()],
            topology,
            occupied: 0,
            digest: 0,
            seen: self.counts.log.len(),
            marks: self.marks_of(&query.counted),
        };
        for pod in self.counted_pods(&query.counted) {
            counts.add(pod.node, query.among.as_deref(), pod.times);
        }
        counts
    }

    fn marks_of(&self, counted: &Counted) -> Option<SmallVec<[Mark; 2]>> {
        let wanted = match counted {
            Counted::MatchingAll(all) => all.first()?,
            Counted::NotTerminating(wanted) => wanted,
            Counted::Carrying(id) => {
                return Some(smallvec![Mark::of_term(&self.pods.index.term(*id).term)]);
            }
        };
        let (key, values) = wanted.selector.required_labels().next()?;
        Some(
            values
                .iter()
                .map(|&value| Mark::of_label((key, value)))
                .collect(),
        )
    }

    /// The pods that are counted and are on a node that exists.
    pub(crate) fn counted_pods(&self, counted: &Counted) -> impl Iterator<Item = CountedPod> {
        // Replicas are listed together, and a look at a pod is slow.
        let mut latest = None;
        self.candidates(self.lists_for(counted))
            .filter_map(move |pod| {
                let node = self.node_of(pod)?;
                let times = match latest {
                    Some((other, times)) if self.are_surely_alike(pod, other) => times,
                    _ => self.times_counted(counted, self.pod(pod)),
                };
                latest = Some((pod, times));
                (times > 0).then_some(CountedPod { pod, node, times })
            })
    }

    pub(crate) fn times_counted(&self, counted: &Counted, pod: &Pod) -> i32 {
        match counted {
            Counted::MatchingAll(all) => all.iter().all(|wanted| wanted.matches(pod)).into(),
            Counted::NotTerminating(wanted) => {
                (!pod.is_terminating() && wanted.matches(pod)).into()
            }
            Counted::Carrying(id) => {
                let held = self.pods.index.term(*id);
                let carried = pod
                    .shape
                    .pod_terms
                    .iter()
                    .filter(|&term| held.namespace == pod.meta.namespace && *term == held.term);
                carried.count() as i32
            }
        }
    }

    /// The index's lists that hold every pod that can count; `None` if any pod can.
    fn lists_for(&self, counted: &Counted) -> Option<Vec<&[PodId]>> {
        let index = &self.pods.index;
        let wanted = match counted {
            Counted::MatchingAll(all) => all.first()?,
            Counted::NotTerminating(wanted) => wanted,
            Counted::Carrying(id) => return Some(vec![index.get(Tag::Term(*id))]),
        };
        index.narrowest(wanted.namespaces(), &wanted.selector)
    }
}
