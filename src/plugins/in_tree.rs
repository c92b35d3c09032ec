//! The list of built-in plugins.
//!
//! Upstream: `pkg/scheduler/apis/config/v1/default_plugins.go`.

use super::{
    args::Args, coscheduling, default_binder, default_preemption, dynamic_resources,
    extension::Extension, gang_scheduling, image_locality, inter_pod_affinity, names,
    node_affinity, node_declared_features, node_name, node_ports, node_resources,
    node_unschedulable, priority_sort, scheduling_gates, taint_toleration, topology_spread,
    volumes,
};
use crate::{
    framework::{Gate, Plugin, Release},
    model::Invalid,
};

/// The default plugins in the scheduler's order, with their score weights.
pub fn extensions() -> Vec<Extension> {
    vec![
        plain("SchedulingGates", |_| scheduling_gates::SchedulingGates),
        plain("PrioritySort", |_| priority_sort::PrioritySort),
        plain("NodeUnschedulable", |_| {
            node_unschedulable::NodeUnschedulable
        }),
        // From 1.37 it comes one place earlier, which changes nothing: it rejects no queued pod.
        plain("NodeName", |_| node_name::NodeName),
        plain("TaintToleration", taint_toleration::TaintToleration::new).weight(3),
        configurable(names::NODE_AFFINITY, node_affinity::NodeAffinity::new).weight(2),
        plain("NodePorts", node_ports::NodePorts::new),
        configurable("NodeResourcesFit", node_resources::Fit::new),
        plain(names::VOLUME_RESTRICTIONS, |_| volumes::VolumeRestrictions),
        plain(names::NODE_VOLUME_LIMITS, volumes::NodeVolumeLimits::new),
        configurable(names::VOLUME_BINDING, volumes::VolumeBinding::new),
        plain(names::VOLUME_ZONE, |_| volumes::VolumeZone),
        configurable(
            names::POD_TOPOLOGY_SPREAD,
            topology_spread::PodTopologySpread::new,
        )
        .weight(2),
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
        plain("ImageLocality", image_locality::ImageLocality::new),
        plain("DefaultBinder", |_| default_binder::DefaultBinder),
        plain(
            "NodeDeclaredFeatures",
            node_declared_features::NodeDeclaredFeatures::new,
        )
        .behind(Gate::NodeDeclaredFeatures),
        coscheduling::extension(),
        gang_scheduling::extension(),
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
