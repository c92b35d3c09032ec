//! One pod's filters, and what they found when no node fitted.

use std::fmt;

use itertools::Itertools;

use super::{Code, Depth, Filter, Findings, NodeView};
use crate::model::{Cluster, NodeId, Pod};

/// How many nodes gave each reason.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Histogram(Vec<(&'static str, usize)>);

impl Histogram {
    pub fn add(&mut self, reason: &'static str, nodes: usize) {
        // The same text nearly always has the same address.
        let place = self
            .0
            .iter()
            .position(|(known, _)| std::ptr::eq(*known, reason));
        match place
            .or_else(|| self.0.iter().position(|(known, _)| *known == reason))
            .map(|place| &mut self.0[place])
        {
            Some((_, count)) => *count += nodes,
            None if nodes > 0 => self.0.push((reason, nodes)),
            None => {}
        }
    }
}

/// The scheduler sorts the entries as text, count and all.
impl fmt::Display for Histogram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}",
            self.0
                .iter()
                .map(|(reason, count)| format!("{count} {reason}"))
                .sorted()
                .format(", ")
        )
    }
}

/// The filters of one cycle, in the profile's order, each with the index of its plugin.
pub struct Filters<'a> {
    pub cluster: &'a Cluster,
    pub pod: &'a Pod,
    pub filters: Vec<(usize, Box<dyn Filter + 'a>)>,
}

impl<'a> Filters<'a> {
    /// The other pods that are promised room on this node and that this pod must not crowd out.
    pub fn nominated_pods_on(&self, node: NodeId) -> Vec<&'a Pod> {
        if self.cluster.nominations().is_empty() {
            return Vec::new();
        }
        let nominated = self
            .cluster
            .nominations()
            .get(&node)
            .into_iter()
            .flatten()
            .map(|&id| self.cluster.pod(id));
        nominated
            .filter(|rival| {
                rival.priority() >= self.pod.priority() && rival.key() != self.pod.key()
            })
            .collect()
    }

    #[deprecated(note = "use nominated_pods_on")]
    pub fn rivals_on(&self, node: NodeId) -> Vec<&'a Pod> {
        self.nominated_pods_on(node)
    }

    /// The plugin that rejects the node first. The pod must fit both with its rivals there and without them.
    pub fn first_objection(
        &self,
        node: NodeId,
        removed: &[&Pod],
        findings: &mut Findings,
    ) -> Option<usize> {
        let mut objection = |added: &[&Pod]| {
            findings.reset();
            let objects = |filter: &dyn Filter| {
                filter.check(
                    NodeView {
                        id: node,
                        added,
                        removed,
                    },
                    findings,
                );
                findings.code.is_some()
            };
            let position = self
                .filters
                .iter()
                .map(|(_, filter)| &**filter as &dyn Filter)
                .position(objects)?;
            Some(self.filters[position].0)
        };
        let rivals = self.nominated_pods_on(node);
        objection(&rivals).or_else(|| {
            if rivals.is_empty() {
                None
            } else {
                objection(&[])
            }
        })
    }

    /// Keeps the nodes that fit.
    pub fn narrow(&self, nodes: &mut Vec<NodeId>, findings: &mut Findings) {
        self.filters
            .iter()
            .for_each(|(_, filter)| filter.narrow(nodes, findings));
        let nominations = self.cluster.nominations();
        if !nominations.is_empty() {
            nodes.retain(|node| {
                !nominations.contains_key(node)
                    || self.first_objection(*node, &[], findings).is_none()
            });
        }
    }
}

/// A cycle in which no node fitted, as PostFilter sees it.
pub struct Attempt<'a> {
    pub(crate) filters: &'a Filters<'a>,
    /// The nodes whose rejection was `Code::Unschedulable`.
    pub(crate) resolvable: &'a [NodeId],
    pub(crate) prepared: Vec<&'static str>,
}

impl<'a> Attempt<'a> {
    /// The cluster.
    pub fn cluster(&self) -> &'a Cluster {
        self.filters.cluster
    }

    /// The pod that fits nowhere.
    pub fn pod(&self) -> &'a Pod {
        self.filters.pod
    }

    /// The nodes where removing pods might help.
    pub fn resolvable_nodes(&self) -> &'a [NodeId] {
        self.resolvable
    }

    /// Whether this plugin's PreFilter ran, which it does not after an earlier one's unresolvable rejection.
    pub fn ran_pre_filter(&self, plugin: &str) -> bool {
        self.prepared.contains(&plugin)
    }

    /// Runs the filters on the node as if these pods were gone. The error holds the reasons.
    pub fn try_without(&self, node: NodeId, removed: &[&Pod]) -> Result<(), Vec<&'static str>> {
        let mut findings = Findings::new(Depth::Reasons);
        self.filters.first_objection(node, removed, &mut findings);
        findings
            .code
            .map_or(Ok(()), |_: Code| Err(findings.reasons))
    }
}
