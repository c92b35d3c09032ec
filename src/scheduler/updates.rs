//! Splits an update into the actions that the scheduler tells apart, in its order. See
//! `pkg/scheduler/framework/events.go`.

use crate::{
    framework::Actions,
    model::{Node, Pod},
};

/// Cordoning is not among them: only the taint that follows is seen.
pub fn of_node(old: &Node, new: &Node) -> Vec<Actions> {
    let mut actions = Vec::new();
    if old.spec.unschedulable && !new.spec.unschedulable {
        actions.push(Actions::TAINT);
    }
    if old.status.allocatable != new.status.allocatable {
        actions.push(Actions::ALLOCATABLE);
    }
    if old.labels() != new.labels() {
        actions.push(Actions::LABEL);
    }
    if old.spec.taints != new.spec.taints {
        actions.push(Actions::TAINT);
    }
    if old.status.conditions != new.status.conditions {
        actions.push(Actions::CONDITION);
    }
    if old.annotations() != new.annotations() {
        actions.push(Actions::ANNOTATION);
    }
    if old.status.declared_features != new.status.declared_features {
        actions.push(Actions::DECLARED_FEATURE);
    }
    actions
}

pub fn of_pod(old: &Pod, new: &Pod) -> Vec<Actions> {
    let mut actions = Vec::new();
    if old.labels() != new.labels() {
        actions.push(Actions::LABEL);
    }
    if is_scaled_down(old, new) {
        actions.push(Actions::SCALE_DOWN);
    }
    if !old.spec().scheduling_gates.is_empty() && new.spec().scheduling_gates.is_empty() {
        actions.push(Actions::GATES_REMOVED);
    }
    if old.spec().tolerations.len() != new.spec().tolerations.len() {
        actions.push(Actions::TOLERATION);
    }
    if old.status.resource_claim_statuses != new.status.resource_claim_statuses {
        actions.push(Actions::GENERATED_CLAIM);
    }
    if actions.is_empty() {
        actions.push(Actions::OTHER_UPDATE);
    }
    actions
}

fn is_scaled_down(old: &Pod, new: &Pod) -> bool {
    let before = &old.usage().requested;
    let after = &new.usage().requested;
    before
        .iter()
        .any(|(resource, amount)| after.get(resource) < amount)
}
