//! Required affinity and anti-affinity, in both directions.

use std::{cell::OnceCell, sync::Arc};

use rustc_hash::FxHashMap;

use super::{targets, terms};
use crate::{
    framework::{Code, Fact, Filter, Findings, NodeView},
    model::{Cluster, Counted, DomainCounts, Key, Pod, PodTerm, Pull},
};

/// One term, and where the pods are that it is about.
struct Rule<'a> {
    cluster: &'a Cluster,
    term: &'a PodTerm,
    counted: Counted,
    counts: Arc<DomainCounts>,
    /// One counted pod per domain, to name in a report.
    examples: OnceCell<FxHashMap<usize, Key>>,
}

impl<'a> Rule<'a> {
    fn new(cluster: &'a Cluster, term: &'a PodTerm, counted: Counted) -> Self {
        Self {
            cluster,
            term,
            counts: cluster.count(counted.clone(), term.topology_key, None),
            counted,
            examples: OnceCell::new(),
        }
    }

    /// The count in the node's domain; `None` if the node lacks the key.
    #[inline(always)]
    fn count(&self, node: NodeView<'_>) -> Option<i64> {
        Some(
            self.counts.at(node.id())?
                + node.shift(|other| self.cluster.times_counted(&self.counted, other).into()),
        )
    }

    fn is_unmet_everywhere(&self, node: NodeView<'_>) -> bool {
        let is_occupied = |count: Option<i64>| usize::from(count.is_some_and(|count| count > 0));
        self.counts.occupied + is_occupied(self.count(node))
            == is_occupied(self.counts.at(node.id()))
    }

    fn conflict(&self, node: NodeView<'_>, own_rule: bool) -> Fact {
        let topology = &self.counts.topology;
        let examples = self.examples.get_or_init(|| {
            let placed = self.cluster.placed(&self.counted);
            placed
                .filter_map(|(id, node, _)| {
                    Some((topology.domain(node)?, self.cluster.pod(id).key()))
                })
                .collect()
        });
        let placed = topology
            .domain(node.id())
            .and_then(|domain| examples.get(&domain).copied());
        let nominated = || {
            node.added
                .iter()
                .find(|other| self.cluster.times_counted(&self.counted, other) > 0)
                .map(|other| other.key())
        };
        Fact::Conflict {
            other: placed.or_else(nominated).unwrap_or_default(),
            own_rule,
            selector: self.term.selector.clone(),
            key: self.term.topology_key,
            domain: topology.value(node.id()).unwrap_or_default(),
        }
    }
}

pub struct Neighbours<'a> {
    required: Vec<Rule<'a>>,
    /// The first pod of a group that requires its own kind has to start somewhere.
    requires_its_own_kind: bool,
    avoided: Vec<Rule<'a>>,
    avoided_by: Vec<Rule<'a>>,
}

impl<'a> Neighbours<'a> {
    /// `None` if there is nothing to check.
    pub fn new(cluster: &'a Cluster, pod: &'a Pod) -> Option<Self> {
        // A placed pod counts towards a required term only if it matches all of them.
        let companions = Counted::MatchingAll(
            terms(pod, Pull::Required)
                .map(|term| targets(cluster, pod, term))
                .collect(),
        );
        let required: Vec<_> = terms(pod, Pull::Required)
            .map(|term| Rule::new(cluster, term, companions.clone()))
            .collect();
        let avoid = |term| {
            Rule::new(
                cluster,
                term,
                Counted::MatchingAll(vec![targets(cluster, pod, term)]),
            )
        };
        let avoided: Vec<_> = terms(pod, Pull::Forbidden).map(avoid).collect();
        let forbidding = cluster
            .terms_selecting(pod)
            .into_iter()
            .filter(|(_, held)| held.term.pull == Pull::Forbidden);
        let avoided_by: Vec<_> = forbidding
            .map(|(id, held)| Rule::new(cluster, &held.term, Counted::Carrying(id)))
            .collect();
        let is_idle = required.is_empty()
            && avoided.is_empty()
            && avoided_by.iter().all(|rule| rule.counts.occupied == 0);
        (!is_idle).then(|| Self {
            required,
            requires_its_own_kind: cluster.times_counted(&companions, pod) > 0,
            avoided,
            avoided_by,
        })
    }
}

impl Filter for Neighbours<'_> {
    #[inline(always)]
    fn check(&self, node: NodeView<'_>, findings: &mut Findings) {
        const UNMET: &str = "node(s) didn't match pod affinity rules";
        for rule in &self.required {
            let key = rule.term.topology_key;
            match rule.count(node) {
                None => findings.reject(Code::Unresolvable, UNMET, || Fact::MissingLabel(key)),
                Some(1..) => {}
                Some(_)
                    if self.requires_its_own_kind
                        && self
                            .required
                            .iter()
                            .all(|rule| rule.is_unmet_everywhere(node)) => {}
                Some(_) => findings.reject(Code::Unresolvable, UNMET, || {
                    let domain = rule.counts.topology.value(node.id()).unwrap_or_default();
                    Fact::NoCompanion {
                        selector: rule.term.selector.clone(),
                        key,
                        domain,
                    }
                }),
            }
        }
        let is_broken = |rule: &&Rule<'_>| rule.count(node).is_some_and(|count| count > 0);
        for rule in self.avoided.iter().filter(is_broken) {
            findings.reject(
                Code::Unschedulable,
                "node(s) didn't match pod anti-affinity rules",
                || rule.conflict(node, true),
            );
        }
        for rule in self.avoided_by.iter().filter(is_broken) {
            findings.reject(
                Code::Unschedulable,
                "node(s) didn't satisfy existing pods anti-affinity rules",
                || rule.conflict(node, false),
            );
        }
    }
}
