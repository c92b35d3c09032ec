//! The in-tree plugins, each with its filter, score and hints, and the registry that builds them.

mod args;
mod coscheduling;
mod default_binder;
mod default_preemption;
mod dynamic_resources;
mod image_locality;
mod inter_pod_affinity;
pub mod names;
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
mod volumes;

pub use args::{Args, in_range};
pub use coscheduling::gang_caveat;
pub use node_resources::{Curve, ShapePoint};
pub use registry::{Extension, Registry};

use crate::{
    framework::{Gate, Plugin, Release},
    model::Invalid,
};

/// The default plugins in the scheduler's order, with their score weights.
fn in_tree() -> Vec<Extension> {
    vec![
        plain("SchedulingGates", |_| scheduling_gates::SchedulingGates),
        plain("PrioritySort", |_| priority_sort::PrioritySort),
        plain("NodeUnschedulable", |_| {
            node_unschedulable::NodeUnschedulable
        }),
        plain("NodeName", |_| node_name::NodeName),
        plain("TaintToleration", taint_toleration::TaintToleration::new).weight(3),
        configurable("NodeAffinity", node_affinity::NodeAffinity::new).weight(2),
        plain("NodePorts", node_ports::NodePorts::new),
        configurable("NodeResourcesFit", node_resources::Fit::new),
        plain("VolumeRestrictions", |_| volumes::VolumeRestrictions),
        plain("NodeVolumeLimits", |_| volumes::NodeVolumeLimits),
        plain("VolumeBinding", volumes::VolumeBinding::new),
        plain("VolumeZone", |_| volumes::VolumeZone),
        configurable("PodTopologySpread", topology_spread::PodTopologySpread::new).weight(2),
        configurable(
            "InterPodAffinity",
            inter_pod_affinity::InterPodAffinity::new,
        )
        .weight(2),
        plain(
            names::DYNAMIC_RESOURCES,
            dynamic_resources::DynamicResources::new,
        )
        .weight(2)
        .behind(Gate::DynamicResourceAllocation),
        configurable(
            "DefaultPreemption",
            default_preemption::DefaultPreemption::new,
        ),
        configurable(
            "NodeResourcesBalancedAllocation",
            node_resources::BalancedAllocation::new,
        ),
        plain("ImageLocality", |_| image_locality::ImageLocality),
        plain("DefaultBinder", |_| default_binder::DefaultBinder),
        coscheduling::extension(),
    ]
}

/// A plugin that no args change.
fn plain<P: Plugin + 'static>(name: &'static str, build: fn(&Release) -> P) -> Extension {
    Extension::new(name, move |args| Ok(Box::new(build(args.release))))
}

fn configurable<P: Plugin + 'static>(
    name: &'static str,
    build: fn(Args<'_>) -> Result<P, Invalid>,
) -> Extension {
    Extension::new(name, move |args| Ok(Box::new(build(args)?)))
}
