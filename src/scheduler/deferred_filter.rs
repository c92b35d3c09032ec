//! A filter whose PreFilter runs only once a node gets as far as it. Upstream has nothing like it.

use std::cell::OnceCell;

use crate::{
    framework::{Filter, Findings, NodeView, PreFilter, Prepared},
    model::{Cluster, NodeId, Pod},
};

/// It gives no `Filter::basis`, so a survey that comes to reach it asks again next time.
pub struct DeferredFilter<'a> {
    phase: &'a dyn PreFilter,
    cluster: &'a Cluster,
    pod: &'a Pod,
    /// `None` if the plugin has nothing to check.
    built: OnceCell<Option<Box<dyn Filter + 'a>>>,
}

impl<'a> DeferredFilter<'a> {
    /// `phase` is one that `can_be_deferred`.
    pub fn new(phase: &'a dyn PreFilter, cluster: &'a Cluster, pod: &'a Pod) -> Self {
        Self {
            phase,
            cluster,
            pod,
            built: OnceCell::new(),
        }
    }

    fn filter(&self) -> Option<&(dyn Filter + 'a)> {
        let build = || match self.phase.pre_filter(self.cluster, self.pod) {
            Prepared::Filter(filter) => Some(filter),
            other => {
                debug_assert!(matches!(other, Prepared::Skip), "it cannot be deferred");
                None
            }
        };
        self.built.get_or_init(build).as_deref()
    }
}

impl Filter for DeferredFilter<'_> {
    fn check(&self, node: NodeView<'_>, findings: &mut Findings) {
        if let Some(filter) = self.filter() {
            filter.check(node, findings);
        }
    }

    fn narrow(&self, nodes: &mut Vec<NodeId>, findings: &mut Findings) {
        if !nodes.is_empty()
            && let Some(filter) = self.filter()
        {
            filter.narrow(nodes, findings);
        }
    }

    fn may_remark(&self) -> bool {
        false
    }
}
