//! The Filter phase: one plugin's filter, and all of a cycle's filters together.
//!
//! `Filters` does the job of `RunFilterPluginsWithNominatedPods` in
//! `pkg/scheduler/framework/runtime/framework.go`.

use super::findings::{Findings, NodeView};
use crate::model::{Cluster, NodeId, Pod};

/// Checks nodes for one pod.
pub trait Filter {
    /// Reports to `findings` whatever keeps the pod off this node.
    fn check(&self, node: NodeView<'_>, findings: &mut Findings);

    /// Keeps the nodes that pass, so that a cycle makes one dynamic call per plugin. Not part of
    /// the public API.
    #[doc(hidden)]
    fn narrow(&self, nodes: &mut Vec<NodeId>, findings: &mut Findings) {
        keep_nodes(nodes, |node| {
            findings.code = None;
            self.check(NodeView::plain(node), findings);
            findings.code.is_none()
        });
    }
}

/// Like `Vec::retain`, with no branch on the answer for the processor to guess wrong.
#[inline(always)]
pub fn keep_nodes(nodes: &mut Vec<NodeId>, mut passes: impl FnMut(NodeId) -> bool) {
    let slots = nodes.as_mut_slice();
    let mut kept = 0;
    for index in 0..slots.len() {
        // Every node is copied to the next free slot, and one that fails is overwritten later.
        let node = slots[index];
        slots[kept] = node;
        kept += usize::from(passes(node));
    }
    nodes.truncate(kept);
}

/// The filters of one cycle, in the profile's order, each with the index of its plugin.
pub struct Filters<'a> {
    pub cluster: &'a Cluster,
    pub pod: &'a Pod,
    pub filters: Vec<(usize, Box<dyn Filter + 'a>)>,
}

impl<'a> Filters<'a> {
    /// The other pods nominated to this node that the pod must leave room for: those of its own
    /// priority or higher.
    pub fn nominated_pods_on(&self, node: NodeId) -> Vec<&'a Pod> {
        let Some(nominated) = self.cluster.nominations().get(&node) else {
            return Vec::new();
        };
        nominated
            .iter()
            .map(|&id| self.cluster.pod(id))
            .filter(|other| {
                other.priority() >= self.pod.priority() && other.key() != self.pod.key()
            })
            .collect()
    }

    /// The first plugin that rejects the node, once the `removed` pods are gone.
    ///
    /// Nominated pods may never arrive, so the pod must fit both with them and without them.
    pub fn first_rejector(
        &self,
        node: NodeId,
        removed: &[&Pod],
        findings: &mut Findings,
    ) -> Option<usize> {
        let nominated = self.nominated_pods_on(node);
        let with_nominated = NodeView {
            id: node,
            added: &nominated,
            removed,
        };
        let rejector = self.run_until_rejected(with_nominated, findings);
        if rejector.is_some() || nominated.is_empty() {
            return rejector;
        }
        let without_nominated = NodeView {
            id: node,
            added: &[],
            removed,
        };
        self.run_until_rejected(without_nominated, findings)
    }

    fn run_until_rejected(&self, node: NodeView<'_>, findings: &mut Findings) -> Option<usize> {
        findings.reset();
        for (plugin, filter) in &self.filters {
            filter.check(node, findings);
            if findings.code.is_some() {
                return Some(*plugin);
            }
        }
        None
    }

    /// Keeps the nodes that fit.
    pub fn narrow(&self, nodes: &mut Vec<NodeId>, findings: &mut Findings) {
        for (_, filter) in &self.filters {
            filter.narrow(nodes, findings);
        }
        let nominations = self.cluster.nominations();
        if !nominations.is_empty() {
            nodes.retain(|node| {
                !nominations.contains_key(node)
                    || self.first_rejector(*node, &[], findings).is_none()
            });
        }
    }
}
