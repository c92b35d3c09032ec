//! The in-tree plugins, each with its filter, score and hints, and the default profile.

mod args;
mod coscheduling;
mod default_binder;
mod default_preemption;
mod dynamic_resources;
mod image_locality;
mod inter_pod_affinity;
mod node_affinity;
mod node_name;
mod node_ports;
mod node_resources;
mod node_unschedulable;
mod priority_sort;
mod registry;
mod scheduling_gates;
mod taint_toleration;
mod topology_spread;

pub use args::{Args, in_range};
pub use registry::{Extension, Registry};

use crate::{
    framework::{Gate, Plugin, Profile, Release},
    model::{DEFAULT_SCHEDULER, Invalid},
};

/// The default plugins in the scheduler's order, with their score weights.
fn in_tree() -> Vec<Extension> {
    vec![
        plain("SchedulingGates", |_| scheduling_gates::SchedulingGates),
        plain("PrioritySort", |_| priority_sort::PrioritySort),
        plain("NodeUnschedulable", |_| node_unschedulable::NodeUnschedulable),
        plain("NodeName", |_| node_name::NodeName),
        plain("TaintToleration", taint_toleration::TaintToleration::new).weight(3),
        plain("NodeAffinity", |_| node_affinity::NodeAffinity).weight(2),
        plain("NodePorts", node_ports::NodePorts::new),
        plain("NodeResourcesFit", node_resources::Fit::new),
        plain("PodTopologySpread", topology_spread::PodTopologySpread::new).weight(2),
        plain("InterPodAffinity", |_| inter_pod_affinity::InterPodAffinity::default()).weight(2),
        plain("DynamicResources", |_| dynamic_resources::DynamicResources)
            .weight(2)
            .behind(Gate::DynamicResourceAllocation),
        plain("DefaultPreemption", |_| default_preemption::DefaultPreemption::default()),
        plain("NodeResourcesBalancedAllocation", |_| node_resources::BalancedAllocation::default()),
        plain("ImageLocality", |_| image_locality::ImageLocality),
        plain("DefaultBinder", |_| default_binder::DefaultBinder),
        coscheduling::extension(),
    ]
}

/// A plugin that no args change.
fn plain<P: Plugin + 'static>(name: &'static str, build: fn(&Release) -> P) -> Extension {
    Extension::new(name, move |args| Ok(Box::new(build(args.release))))
}

pub fn default_profile(registry: &Registry, release: &Release) -> Result<Profile, Invalid> {
    let build = |extension: &Extension| Ok((extension.build(Args { value: None, release })?, extension.weight));
    Profile::new(DEFAULT_SCHEDULER, registry.defaults(release).map(build).collect::<Result<_, Invalid>>()?, release)
}
