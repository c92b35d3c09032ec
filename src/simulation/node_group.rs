//! The groups of nodes that `--autoscale` may grow.

use std::sync::Arc;

use super::node_template::NodeTemplate;
use crate::model::NodeId;

/// The largest cluster that Kubernetes supports.
pub const MOST_NEW_NODES: usize = 5000;

/// Nodes of one kind that may be added.
#[derive(Clone)]
pub struct NodeGroup {
    pub(super) template: Arc<NodeTemplate>,
    /// The node or file, as the user named it.
    pub like: String,
    pub max: usize,
    pub added: Vec<NodeId>,
}

impl NodeGroup {
    /// The value of the `--autoscale` that makes it.
    pub fn as_flag(&self) -> String {
        if self.max == MOST_NEW_NODES {
            self.like.clone()
        } else {
            format!("{}:{}", self.like, self.max)
        }
    }

    /// Whether its nodes would have this label.
    pub fn is_in(&self, (key, value): (&str, &str)) -> bool {
        self.template.labels().get(key) == Some(value)
    }

    pub fn room(&self) -> usize {
        self.max.saturating_sub(self.added.len())
    }
}

#[derive(Clone, Default)]
pub struct NodeGroups {
    /// In order of preference.
    pub groups: Vec<NodeGroup>,
    /// The version of the cluster in which no node was found to help.
    pub gave_up_at: Option<u64>,
}
