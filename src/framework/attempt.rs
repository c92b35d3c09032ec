//! What a PostFilter plugin is told about a cycle in which no node fitted.

use super::{
    filter::Filters,
    findings::{Depth, Findings},
};
use crate::model::{Cluster, NodeId, Pod};

/// A cycle in which no node fitted, as PostFilter sees it.
pub struct Attempt<'a> {
    pub(crate) filters: &'a Filters<'a>,
    /// The nodes whose rejection was `Code::Unschedulable`.
    pub(crate) resolvable: &'a [NodeId],
    /// The plugins whose PreFilter ran.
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

    /// Whether this plugin's PreFilter ran, which it does not after an earlier one's unresolvable
    /// rejection.
    pub fn ran_pre_filter(&self, plugin: &str) -> bool {
        self.prepared.contains(&plugin)
    }

    /// Runs the filters on the node as if these pods were gone. The error holds the reasons.
    pub fn try_without(&self, node: NodeId, removed: &[&Pod]) -> Result<(), Vec<&'static str>> {
        let mut findings = Findings::new(Depth::Reasons);
        match self.filters.first_rejector(node, removed, &mut findings) {
            Some(_) => Err(findings.reasons),
            None => Ok(()),
        }
    }
}
