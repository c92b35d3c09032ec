//! The in-tree plugins, each with its filter, score and hints, and the registry that builds them.

mod args;
mod coscheduling;
mod default_binder;
mod default_preemption;
mod dynamic_resources;
mod extension;
mod gang_scheduling;
mod image_locality;
mod in_tree;
mod inter_pod_affinity;
pub mod names;
mod node_affinity;
mod node_declared_features;
mod node_name;
mod node_ports;
mod node_resources;
mod node_unschedulable;
mod priority_sort;
mod registry;
mod scheduling_gates;
mod taint_toleration;
mod topology_spread;
mod volumes;

pub use args::{Args, in_range};
pub use coscheduling::{gang_caveat, is_gang_rejection};
pub use default_preemption::{Charging, charge_budgets};
pub use extension::Extension;
pub use gang_scheduling::{POD_GROUP_UNSCHEDULABLE, enforces_gangs, schedules_pod_groups};
pub use registry::Registry;
