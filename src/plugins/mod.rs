//! The in-tree plugins, each with its filter, score and hints, and the default profile.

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
mod scheduling_gates;
mod taint_toleration;
mod topology_spread;

use crate::{
    framework::{Gate, Plugin, Profile, Release},
    model::{DEFAULT_SCHEDULER, Invalid},
};

/// The default plugins in the scheduler's order, with their score weights.
fn default_plugins(release: &Release) -> Vec<(Box<dyn Plugin>, i64)> {
    let mut plugins: Vec<(Box<dyn Plugin>, i64)> = vec![
        (Box::new(scheduling_gates::SchedulingGates), 1),
        (Box::new(priority_sort::PrioritySort), 1),
        (Box::new(node_unschedulable::NodeUnschedulable), 1),
        (Box::new(node_name::NodeName), 1),
        (Box::new(taint_toleration::TaintToleration::new(release)), 3),
        (Box::new(node_affinity::NodeAffinity), 2),
        (Box::new(node_ports::NodePorts::new(release)), 1),
        (Box::new(node_resources::Fit::new(release)), 1),
        (Box::new(topology_spread::PodTopologySpread::new(release)), 2),
        (Box::new(inter_pod_affinity::InterPodAffinity::default()), 2),
        (Box::new(dynamic_resources::DynamicResources), 2),
        (Box::new(default_preemption::DefaultPreemption::default()), 1),
        (Box::new(node_resources::BalancedAllocation::default()), 1),
        (Box::new(image_locality::ImageLocality), 1),
        (Box::new(default_binder::DefaultBinder), 1),
    ];
    plugins
        .retain(|(plugin, _)| plugin.name() != dynamic_resources::NAME || release.has(Gate::DynamicResourceAllocation));
    plugins
}

pub fn default_profile(release: &Release) -> Result<Profile, Invalid> {
    Profile::new(DEFAULT_SCHEDULER, default_plugins(release), release)
}
