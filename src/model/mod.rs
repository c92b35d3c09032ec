//! The cluster as the scheduler sees it: interned strings, exact quantities, compiled selectors,
//! dense ids and indexes.

mod cluster;
mod content;
mod cow_vec;
pub mod device_claim;
mod document;
mod duration;
mod hindrance;
mod ids;
pub mod ignored_fields;
mod invalid;
mod inventory;
mod item;
mod json;
mod kind;
pub mod kinds;
pub mod labels;
mod layered_map;
mod merge_key;
mod meta;
mod node;
mod node_pool;
mod node_rule;
mod notes;
mod object;
pub mod omissions;
mod ownership;
mod pod;
mod pod_spec;
mod pod_status;
mod pod_term;
mod pod_volume;
mod printable;
mod quantity;
mod recurrence;
pub mod requests;
mod resource_list;
mod schema_violation;
pub mod security;
mod selector;
mod shape;
mod spelling;
pub mod storage;
mod strict;
mod symbol;
pub mod taint;
pub mod template_digest;
mod workload;

pub use cluster::{
    Cluster, Column, Counted, DomainCounts, Draw, ImageView, MatchingBudget, MatchingBudgets, Memo,
    Moment, Namespaces, NotFound, PodMark, PodMatch, PodTier, Resident, Topology, budget_selector,
};
pub use content::Content;
pub use cow_vec::CowVec;
pub use duration::{format_duration, parse_duration};
pub use hindrance::{StartBlocker, StuckTerminating};
pub use ids::{ForkMap, NodeId, NodeSet, PodId};
pub use invalid::{Invalid, InvalidRule};
pub use inventory::{Entry, Inventory, Origin, Provenance, Skipped};
pub use item::Item;
pub use json::{from_json, join_field_paths};
pub use kind::{Kind, Resource};
pub use labels::Labels;
pub use layered_map::LayeredMap;
pub use merge_key::MergeKey;
pub use meta::{Condition, Key, Meta, Owner, generated_name};
pub use node::Node;
pub use node_rule::{NodePreferences, NodeRule};
pub use notes::{Notes, name_some};
pub use object::Object;
pub use ownership::{APPLIED_FIELDS, Applier, FieldSet, Ownership};
pub use pod::Pod;
pub use pod_spec::{Container, PodSpec, Resources};
pub use pod_status::{PodStatus, ResizeMaximum};
pub use pod_term::{PodTerm, Spread, TermKind};
pub use pod_volume::{DiskUri, InlineDisk, Volume};
pub use printable::printable;
pub use quantity::Quantity;
pub use recurrence::Recurrence;
pub use requests::{Amounts, Usage};
pub use resource_list::ResourceList;
pub use schema_violation::SchemaViolation;
pub use selector::{Requirement, Selector, Test};
pub use shape::{DEFAULT_SCHEDULER, HostPort, Shape, Sidecars};
pub use spelling::{did_you_mean, nearest};
pub use strict::from_value_strictly;
pub use symbol::Symbol;
pub use taint::{Effect, Taint, Tolerations};
pub use workload::{
    MAX_REPLICAS, MAX_REPLICAS_IN_ALL, PodTemplate, REVISION_HASH, Rounding, Workload,
    WorkloadSelector, WorkloadSpec, scaled_value,
};
