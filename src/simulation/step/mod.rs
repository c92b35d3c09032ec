//! A step is the kubectl command that the user was about to run, as plain data.
//!
//! To add a verb, give [`Action`] a variant. The compiler then asks for its words, its execution
//! and each question that is asked of a step. Its grammar goes in `cli::steps`.

mod action;
mod changes;
mod objects;
mod words;

pub use action::{
    Action, AddNode, Delete, DeleteTarget, Drain, DrainOptions, Files, Label, NodeModel, Patch,
    PatchType, Scale, SetImage, SetResources, Subresource, TaintNodes, Upgrade,
};
pub use changes::{ImageChange, LabelChange, TaintChange};
pub use objects::{Nodes, ObjectRef, Objects};
pub use words::{SEPARATOR, shell_line};

use crate::{
    model::{Kind, Symbol, kinds},
    source::Inventory,
};

#[derive(Clone, Debug)]
pub struct Step {
    /// As the user typed it, or as it would be typed in a shell.
    pub text: String,
    pub action: Action,
    /// The step's own `-n`.
    pub own_namespace: Option<Symbol>,
    /// The namespace of a step without `-n`.
    pub default_namespace: Symbol,
    /// The kinds that its types may name, besides those that the cluster holds.
    pub kinds: Vec<Kind>,
    /// What the files that it names hold.
    pub manifests: Inventory,
}

impl Step {
    /// A step without `-n`, such as one on nodes. Its text is rendered from the action.
    pub fn new(action: Action) -> Self {
        Self::rendered(action, None)
    }

    /// A step with `-n`. Its text is rendered from the action.
    pub fn in_namespace(action: Action, namespace: Symbol) -> Self {
        Self::rendered(action, Some(namespace))
    }

    fn rendered(action: Action, own_namespace: Option<Symbol>) -> Self {
        Self {
            text: shell_line(&action.words(own_namespace)),
            action,
            own_namespace,
            default_namespace: "default".into(),
            kinds: kinds::BUILT_IN.to_vec(),
            manifests: Inventory::default(),
        }
    }

    /// The namespace that it works in.
    pub fn namespace(&self) -> Symbol {
        self.own_namespace.unwrap_or(self.default_namespace)
    }
}
