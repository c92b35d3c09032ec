//! Counts of placed pods per topology domain.
//!
//! A count is first made from the label index. After that it catches up, when next asked for, from a log of the
//! pods placed and removed since, so a placement costs the same however many counts exist.

use std::{cell::RefCell, sync::Arc};

use super::{Cluster, TermId, Topology, pod_index::Tag};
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
        if let Some(domain) = self
            .topology
            .domain(node)
            .filter(|_| among.is_none_or(|nodes| nodes.contains(node)))
        {
            let count = &mut self.per_domain[domain];
            self.occupied -= usize::from(*count > 0);
            *count += amount;
            self.occupied += usize::from(*count > 0);
        }
    }
}

type Question = (Counted, Symbol, Option<Arc<NodeSet>>);

#[derive(Clone, Debug, Default)]
pub struct Tallies {
    counts: RefCell<ForkMap<Arc<Question>, Arc<DomainCounts>>>,
    log: CowVec<(Arc<Pod>, NodeId, i32)>,
}

impl Tallies {
    pub fn clear(&mut self) {
        if !self.counts.get_mut().is_empty() {
            *self = Self::default();
        }
    }

    pub fn note(&mut self, pod: &Arc<Pod>, node: NodeId, sign: i32) {
        if !self.counts.get_mut().is_empty() {
            self.log.push((pod.clone(), node, sign));
        }
    }
}

/// Replaying this much of the log is cheaper than finding out whether a recount would be.
const SHORT_LOG: usize = 32;

impl Cluster {
    /// Counts pods by the value of `key` on their node, leaving out nodes that are not `among` those given.
    pub(crate) fn count(
        &self,
        counted: Counted,
        key: Symbol,
        among: Option<Arc<NodeSet>>,
    ) -> Arc<DomainCounts> {
        let question = (counted, key, among);
        let (counted, among, log) = (&question.0, question.2.as_deref(), &self.tallies.log);
        let mut known = self.tallies.counts.borrow_mut();
        if let Some(counts) = known.get_mut(&question) {
            let behind = log.len() - counts.seen;
            let recount_cost = || {
                self.lists_for(counted).map_or(usize::MAX, |lists| {
                    lists.iter().map(|pods| pods.len()).sum()
                })
            };
            if behind > SHORT_LOG && behind > recount_cost() {
                *counts = Arc::new(self.count_afresh(counted, key, among));
            } else if behind > 0 {
                let counts = Arc::make_mut(counts);
                for (pod, node, sign) in (counts.seen..log.len()).map(|index| &log[index]) {
                    counts.add(*node, among, sign * self.times_counted(counted, pod));
                }
                counts.seen = log.len();
            }
            return counts.clone();
        }
        let counts = Arc::new(self.count_afresh(counted, key, among));
        known.insert(Arc::new(question), counts.clone());
        counts
    }

    fn count_afresh(
        &self,
        counted: &Counted,
        key: Symbol,
        among: Option<&NodeSet>,
    ) -> DomainCounts {
        let topology = self.topology(key);
        let mut counts = DomainCounts {
            per_domain: vec![0; topology.values.len()],
            topology,
            occupied: 0,
            seen: self.tallies.log.len(),
        };
        for pod in self.counted_pods(counted) {
            counts.add(pod.node, among, pod.times);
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
