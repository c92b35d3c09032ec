//! A node.

use serde::{Deserialize, Serialize};
use ustr::Ustr;

use super::{Amounts, Condition, Labels, Meta, ResourceList, Taint, meta::is_default};

/// A node, as far as scheduling reads it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Node {
    #[serde(rename = "metadata")]
    pub(crate) meta: Meta,
    pub(crate) spec: NodeSpec,
    pub(crate) status: NodeStatus,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct NodeSpec {
    #[serde(skip_serializing_if = "is_default")]
    pub unschedulable: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub taints: Vec<Taint>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct NodeStatus {
    #[serde(skip_serializing_if = "ResourceList::is_empty")]
    pub capacity: ResourceList,
    pub allocatable: ResourceList,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<Condition>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub images: Vec<Image>,
    #[serde(skip_serializing_if = "is_default")]
    pub node_info: NodeInfo,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Image {
    pub names: Vec<Ustr>,
    pub size_bytes: i64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct NodeInfo {
    pub kubelet_version: Ustr,
}

impl Node {
    /// `metadata.name`.
    pub fn name(&self) -> &'static str {
        self.meta.name.as_str()
    }

    /// `metadata.labels`.
    pub fn labels(&self) -> &Labels {
        &self.meta.labels
    }

    /// `metadata.annotations`.
    pub fn annotations(&self) -> &Labels {
        &self.meta.annotations
    }

    pub(crate) fn allocatable(&self) -> Amounts {
        Amounts::of(&self.status.allocatable)
    }

    /// Drops what nothing reads. Capacity matters only as the default of `allocatable`.
    pub(crate) fn trimmed(mut self) -> Self {
        let capacity = std::mem::take(&mut self.status.capacity);
        if self.status.allocatable.is_empty() {
            self.status.allocatable = capacity;
        }
        for condition in &mut self.status.conditions {
            *condition = Condition { kind: condition.kind, status: condition.status, ..Condition::default() };
        }
        self
    }
}
