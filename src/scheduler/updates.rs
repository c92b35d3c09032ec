//! Splits an update into the actions that the scheduler tells apart, in its order.

use crate::{
    framework::Actions,
    model::{Node, Pod},
};

fn those_that_hold<const N: usize>(tests: [(Actions, bool); N]) -> Vec<Actions> {
    tests
        .into_iter()
        .filter(|&(_, holds)| holds)
        .map(|(action, _)| action)
        .collect()
}

/// Cordoning is not among them: only the taint that follows is seen.
pub fn of_node(old: &Node, new: &Node) -> Vec<Actions> {
    those_that_hold([
        (
            Actions::TAINT,
            old.spec.unschedulable && !new.spec.unschedulable,
        ),
        (
            Actions::ALLOCATABLE,
            old.status.allocatable != new.status.allocatable,
        ),
        (Actions::LABEL, old.labels() != new.labels()),
        (Actions::TAINT, old.spec.taints != new.spec.taints),
        (
            Actions::CONDITION,
            old.status.conditions != new.status.conditions,
        ),
        (Actions::ANNOTATION, old.annotations() != new.annotations()),
    ])
}

pub fn of_pod(old: &Pod, new: &Pod) -> Vec<Actions> {
    let (before, after) = (old.usage(), new.usage());
    let actions = those_that_hold([
        (Actions::LABEL, old.labels() != new.labels()),
        (
            Actions::SCALE_DOWN,
            before
                .requested
                .iter()
                .any(|(resource, amount)| after.requested.get(resource) < amount),
        ),
        (
            Actions::GATES_REMOVED,
            !old.spec().scheduling_gates.is_empty() && new.spec().scheduling_gates.is_empty(),
        ),
        (
            Actions::TOLERATION,
            old.spec().tolerations.len() != new.spec().tolerations.len(),
        ),
        (
            Actions::GENERATED_CLAIM,
            old.status.resource_claim_statuses != new.status.resource_claim_statuses,
        ),
    ]);
    if actions.is_empty() {
        vec![Actions::OTHER_UPDATE]
    } else {
        actions
    }
}
