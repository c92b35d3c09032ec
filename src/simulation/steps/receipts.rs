//! What the steps were given and what came of it, so that a finding can be traced to its manifest.

use std::collections::BTreeMap;

use super::{Step, is_helm_test};
use crate::{
    model::{Key, Kind},
    simulation::{
        Stage,
        step::{Action, AddNode, Delete, DeleteTarget, NodeModel},
    },
    source::Origin,
};

#[derive(Clone, Debug, Default)]
pub struct Receipts {
    pub applied: Vec<Applied>,
    /// The steps whose selector matched nothing.
    pub empty_selections: Vec<Stage>,
    /// By an owner that the input lacks, when and why a copy of its pod was refused.
    pub refused_copies: BTreeMap<Key, (Stage, String)>,
}

/// An object that `apply` or `create` was given.
#[derive(Clone, Debug)]
pub struct Applied {
    pub id: (Kind, Key),
    pub origin: Option<Origin>,
    pub stage: Stage,
    pub is_new: bool,
    pub refusal: Option<String>,
}

impl Step {
    /// The kind and name of each object in its files that the simulation passes over.
    pub fn skipped(&self) -> impl Iterator<Item = (&str, Key)> {
        let tests = self
            .manifests
            .entries
            .iter()
            .map(|entry| &entry.item)
            .filter(|item| is_helm_test(item));
        let unread = self
            .manifests
            .skipped
            .iter()
            .map(|object| (object.kind.as_str(), object.key));
        unread.chain(tests.map(|item| ("Helm test", item.key())))
    }

    /// Whether it could keep a pod from a node, or give it one. A Service only sways the scores.
    pub fn bears_on_scheduling(&self) -> bool {
        let mut items = self.manifests.entries.iter().map(|entry| &entry.item);
        match &self.action {
            Action::Wait(_) => false,
            Action::Apply(_)
            | Action::Create(_)
            | Action::Delete(Delete {
                target: DeleteTarget::Files(_),
                ..
            })
            | Action::AddNode(AddNode {
                like: NodeModel::File(_),
                ..
            }) => items.any(|item| !is_helm_test(item) && item.kind().name != "Service"),
            Action::Delete(_)
            | Action::AddNode(_)
            | Action::Taint(_)
            | Action::Label(_)
            | Action::Cordon(_)
            | Action::Uncordon(_)
            | Action::Drain(_)
            | Action::Scale(_)
            | Action::Patch(_)
            | Action::SetImage(_)
            | Action::SetResources(_)
            | Action::RolloutRestart(_)
            | Action::Upgrade(_) => true,
        }
    }
}
