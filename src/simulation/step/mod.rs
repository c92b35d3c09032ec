//! A step is the kubectl command that the user was about to run, as plain data.
//!
//! To add a verb, give [`Action`] a variant. The compiler then asks for its words, its execution
//! and each question that is asked of a step. Its grammar goes in `cli::steps`.

mod action;
mod changes;
mod definition;
mod generators;
mod manifests;
mod objects;
mod planned;
mod words;

pub use crate::api_server::{PatchType, Subresource};
pub use action::{
    Action, AddNode, Apply, Cascade, Create, Delete, DeleteTarget, Drain, DrainOptions, Files,
    Label, NodeModel, Patch, Prune, Replace, Rollout, Scale, SetEnv, SetImage, SetResources,
    TaintNodes, Upgrade,
};
pub use changes::{EnvChange, ImageChange, LabelChange, TaintChange};
pub use definition::Step;
pub use generators::{Generated, Generator, RunPod};
pub use objects::{FieldRequirement, Nodes, ObjectRef, Objects};
pub use words::{SEPARATOR, shell_line};
