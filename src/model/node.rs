//! A node.

use serde::{Deserialize, Serialize};

use super::{Amounts, Condition, Labels, Meta, ResourceList, Symbol, Taint, meta::is_default};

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
#[serde(from = "StatedSpec")]
pub struct NodeSpec {
    #[serde(skip_serializing_if = "is_default")]
    pub unschedulable: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub taints: Vec<Taint>,
    /// `apply` leaves alone what a manifest does not state, which is not the same as stating that
    /// it is empty.
    #[serde(skip)]
    pub states_unschedulable: bool,
    #[serde(skip)]
    pub states_taints: bool,
}

#[derive(Deserialize)]
struct StatedSpec {
    unschedulable: Option<bool>,
    taints: Option<Vec<Taint>>,
}

impl From<StatedSpec> for NodeSpec {
    fn from(stated: StatedSpec) -> Self {
        Self {
            states_unschedulable: stated.unschedulable.is_some(),
            states_taints: stated.taints.is_some(),
            unschedulable: stated.unschedulable.unwrap_or(false),
            taints: stated.taints.unwrap_or_default(),
        }
    }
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
    pub names: Vec<Symbol>,
    pub size_bytes: i64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct NodeInfo {
    pub kubelet_version: Symbol,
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

    /// Every field that is loaded, in the API's form. This is slow; `Cluster::derived` can keep
    /// what you need of it.
    pub fn to_json(&self) -> serde_json::Value {
        serde_json::to_value(self).unwrap_or_default()
    }

    /// Adds the taint, unless the node has it.
    pub(crate) fn set_taint(&mut self, taint: Taint) {
        if !self.spec.taints.contains(&taint) {
            self.spec.taints.push(taint);
        }
    }

    pub(crate) fn remove_taint(&mut self, taint: Taint) {
        self.spec.taints.retain(|held| *held != taint);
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
            *condition = Condition {
                kind: condition.kind,
                status: condition.status,
                ..Condition::default()
            };
        }
        self
    }
}
