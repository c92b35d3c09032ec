//! Sorts rejections by what it would take to get round them.

use crate::{
    framework::{Code, DeviceProblem, Fact, VolumeProblem},
    model::{Symbol, taint::UNSCHEDULABLE},
    plugins::names,
    scheduler::Rejection,
};

pub fn is_cordon(rejection: &Rejection) -> bool {
    match &rejection.fact {
        Some(Fact::Cordoned) => true,
        Some(Fact::Taint(taint)) => taint.key == UNSCHEDULABLE,
        _ => false,
    }
}

/// Whether it is due to a temporary state of this one node: cordoned, unhealthy, or about to be
/// deleted.
pub fn is_passing(rejection: &Rejection) -> bool {
    is_cordon(rejection)
        || matches!(&rejection.fact, Some(Fact::Taint(taint)) if taint.is_transient())
}

/// Whether it is due to the pods that are there, so that an empty node or preemption might help.
pub fn is_crowding(rejection: &Rejection) -> bool {
    let Some(fact) = &rejection.fact else {
        return false;
    };
    match fact {
        Fact::Shortfall {
            needs, allocatable, ..
        } => needs <= allocatable,
        Fact::PortTaken { .. } | Fact::Skew { .. } | Fact::Conflict { .. } => true,
        Fact::Volume(problem, _) => problem.code() == Code::Unschedulable,
        // Preemption frees no devices, but those of an empty node are all free.
        Fact::Devices(
            DeviceProblem::TooFewForResource {
                needs, matching, ..
            },
            _,
        ) => needs <= matching,
        Fact::Devices(problem, _) => *problem != DeviceProblem::UnusableClaim,
        // Nothing is known of another crate's plugin, so an empty node is worth trying.
        Fact::Text(_) => true,
        Fact::Cordoned
        | Fact::Taint(_)
        | Fact::Unmet(_)
        | Fact::MissingLabel(_)
        | Fact::NoCompanion { .. } => false,
    }
}

/// Whether a new node like this one would have it too.
pub fn is_inherited(rejection: &Rejection) -> bool {
    !is_crowding(rejection) && !is_passing(rejection)
}

/// Whether one of the pod's volume claims rules out every node, as a missing claim does.
/// `rejections` is by node.
pub fn is_beyond_any_node(rejections: &[Vec<Rejection>]) -> bool {
    let Some(on_first_node) = rejections.first() else {
        return false;
    };
    on_first_node.iter().any(|rejection| {
        matches!(
            rejection.fact,
            Some(Fact::Volume(VolumeProblem::UnusableClaim, _))
        )
    })
}

pub fn is_about_volumes(rejection: &Rejection) -> bool {
    matches!(rejection.fact, Some(Fact::Volume(..)))
}

/// Whether it is about devices, other than those for an extended resource.
pub fn is_about_devices(rejection: &Rejection) -> bool {
    match rejection.fact {
        Some(Fact::Devices(problem, _)) => {
            !matches!(problem, DeviceProblem::TooFewForResource { .. })
        }
        _ => false,
    }
}

/// Whether the pod's node affinity rules out the node in PreFilter, where it goes by node names.
pub fn is_about_node_names(rejection: &Rejection) -> bool {
    rejection.fact.is_none() && rejection.plugin == names::NODE_AFFINITY
}

/// The topology key of the spread constraint that rules out the node, if one does.
pub fn spread_key(rejection: &Rejection) -> Option<Symbol> {
    match rejection.fact {
        Some(Fact::Skew { key, .. }) => Some(key),
        Some(Fact::MissingLabel(key)) if rejection.plugin == names::POD_TOPOLOGY_SPREAD => {
            Some(key)
        }
        _ => None,
    }
}
