//! Counts of placed pods per topology domain.
//!
//! A count is first made from the label index. After that it catches up, when next asked for, from
//! a log of the pods placed and removed since, so a placement costs the same however many counts
//! exist.

use std::{cell::RefCell, sync::Arc};

use super::{Cluster, TermId, Topology, change::Change, pod_index::Tag};
use crate::model::{CowVec, ForkMap, NodeId, NodeSet, Pod, PodId, Selector, Symbol};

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
    /// How much of the log is reflected.
    seen: usize,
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
        if before <= 0 && after > 0 {
            self.occupied += 1;
        } else if before > 0 && after <= 0 {
            self.occupied -= 1;
        }
    }
}

/// The arguments of `Cluster::count`.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Query {
    counted: Counted,
    key: Symbol,
    among: Option<Arc<NodeSet>>,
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
    known: RefCell<ForkMap<Arc<Query>, Arc<DomainCounts>>>,
    log: CowVec<LogEntry>,
}

impl CountCache {
    pub fn clear(&mut self) {
        if !self.known.get_mut().is_empty() {
            *self = Self::default();
        }
    }

    pub fn record(&mut self, pod: &Arc<Pod>, node: NodeId, change: Change) {
        if !self.known.get_mut().is_empty() {
            self.log.push(LogEntry {
                pod: pod.clone(),
                node,
                change,
            });
        }
    }
}

/// Replaying this much of the log is cheaper than finding out whether a recount would be.
const SHORT_LOG: usize = 32;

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
        if let Some(counts) = known.get_mut(&query) {
            self.catch_up(&query, counts);
            return counts.clone();
        }
        let counts = Arc::new(self.count_afresh(&query));
        known.insert(Arc::new(query), counts.clone());
        counts
    }

    /// Brings the counts up to date, by replaying the log or by counting again, whichever is
    /// cheaper.
    fn catch_up(&self, query: &Query, counts: &mut Arc<DomainCounts>) {
        let log = &self.counts.log;
        let behind = log.len() - counts.seen;
        if behind == 0 {
            return;
        }
        if behind > SHORT_LOG && behind > self.recount_cost(&query.counted) {
            *counts = Arc::new(self.count_afresh(query));
            return;
        }
        let counts = Arc::make_mut(counts);
        for index in counts.seen..log.len() {
            let entry = &log[index];
            let amount = entry.change.sign() * self.times_counted(&query.counted, &entry.pod);
            counts.add(entry.node, query.among.as_deref(), amount);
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
            seen: self.counts.log.len(),
        };
        for pod in self.counted_pods(&query.counted) {
            counts.add(pod.node, query.among.as_deref(), pod.times);
        }
        counts
    }

    /// The pods that are counted and are on a node that exists.
    pub(crate) fn counted_pods(&self, counted: &Counted) -> impl Iterator<Item = CountedPod> {
        self.candidates(self.lists_for(counted)).filter_map(|pod| {
            let node = self.node_of(pod)?;
            let times = self.times_counted(counted, self.pod(pod));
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
