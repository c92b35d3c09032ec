//! The cluster as the scheduler sees it: interned strings, exact quantities, compiled selectors, dense ids and indexes.

mod kind;
pub mod kinds;
pub mod labels;
mod meta;
mod node;
mod node_rule;
mod object;
mod pod;
mod pod_spec;
mod pod_term;
mod quantity;
pub mod requests;
mod selector;
mod shape;
pub mod taint;
mod workload;

pub use kind::{Content, Invalid, Kind, Resource, from_json};
pub use labels::Labels;
pub use meta::{Condition, Key, Meta, Owner};
pub use node::Node;
pub use node_rule::{NodePreferences, NodeRule};
pub use object::{Item, Object};
pub use pod::{Pod, PodManifest, PodStatus};
pub use pod_spec::{Container, PodSpec, ResourceList, Resources, Volume};
pub use pod_term::{PodTerm, Pull, Spread};
pub use quantity::Quantity;
pub use requests::{Amounts, Usage};
pub use selector::{Requirement, Selector, Test};
pub use shape::{DEFAULT_SCHEDULER, HostPort, Shape};
pub use taint::{Effect, Taint, Tolerations};
pub use workload::{PodTemplate, Workload};
