//! Sorts rejections by what it would take to get round them.

use crate::{framework::Fact, model::taint::UNSCHEDULABLE, scheduler::Rejection};

pub fn is_cordon(rejection: &Rejection) -> bool {
    matches!(&rejection.fact, Some(Fact::Cordoned))
        || matches!(&rejection.fact, Some(Fact::Taint(taint)) if taint.key == UNSCHEDULABLE)
}

/// Whether it is down to the state that this one node is in: cordoned, unwell, or about to be deleted.
pub fn is_passing(rejection: &Rejection) -> bool {
    is_cordon(rejection)
        || matches!(&rejection.fact, Some(Fact::Taint(taint)) if taint.is_passing())
}

/// Whether it is down to the pods that are there, so that an empty node or preemption might get round it.
pub fn is_crowding(rejection: &Rejection) -> bool {
    match &rejection.fact {
        Some(Fact::Shortfall {
            needs, allocatable, ..
        }) => needs <= allocatable,
        Some(Fact::PortTaken { .. } | Fact::Skew { .. } | Fact::Conflict { .. }) => true,
        Some(Fact::Text(_)) => !is_misplaced_volume(rejection) && !is_about_no_node(rejection),
        _ => false,
    }
}

/// Whether a new node like this one would have it too.
pub fn is_inherited(rejection: &Rejection) -> bool {
    !is_crowding(rejection) && !is_passing(rejection)
}

/// Whether the pod is turned away before any node is looked at, as for a missing claim. `rejections` is by node.
pub fn is_beyond_any_node(rejections: &[Vec<Rejection>]) -> bool {
    rejections
        .first()
        .into_iter()
        .flatten()
        .any(is_about_no_node)
}

/// Each reason that depends on the node says so.
fn is_about_no_node(rejection: &Rejection) -> bool {
    is_about_volumes(rejection) && !rejection.reason.starts_with("node")
}

pub fn is_about_volumes(rejection: &Rejection) -> bool {
    is_misplaced_volume(rejection)
        || matches!(rejection.plugin, "VolumeRestrictions" | "NodeVolumeLimits")
}

fn is_misplaced_volume(rejection: &Rejection) -> bool {
    matches!(rejection.plugin, "VolumeBinding" | "VolumeZone")
}
