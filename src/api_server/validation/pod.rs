//! Rules for a pod's spec. Upstream: `pkg/apis/core/validation/validation.go`.

use super::invalidity::Invalidity;
use crate::model::{Container, PodSpec, Quantity, Symbol, requests};

const STANDARD_RESOURCES: [&str; 3] = ["cpu", "memory", "ephemeral-storage"];

/// Everything that is wrong with a spec that has been defaulted and admitted.
pub fn check(spec: &PodSpec) -> Vec<Invalidity> {
    let mut found = Vec::new();
    if spec.containers.is_empty() {
        found.push(Invalidity::NoContainers);
    }
    for container in spec.all_containers() {
        for (&resource, &request) in &container.resources.requests {
            if let Err(invalidity) = check_request(container, resource, request) {
                found.push(invalidity);
            }
        }
    }
    found
}

fn check_request(
    container: &Container,
    resource: Symbol,
    request: Quantity,
) -> Result<(), Invalidity> {
    let limit = container.resources.limits.get(&resource).copied();
    let container = container.name;
    if let Some(limit) = limit
        && request > limit
    {
        return Err(Invalidity::RequestAboveLimit {
            container,
            resource,
            request,
            limit,
        });
    }
    if requests::is_extended(&resource) && limit != Some(request) {
        return Err(Invalidity::Overcommitted {
            container,
            resource,
        });
    }
    if !requests::is_scalar(&resource) && !STANDARD_RESOURCES.contains(&resource.as_str()) {
        return Err(Invalidity::UnknownResource {
            container,
            resource,
        });
    }
    Ok(())
}

/// Whether a pod's spec may change in this way.
pub fn is_allowed_update(old: &PodSpec, new: &PodSpec) -> bool {
    // Make every change that is allowed, and see whether any other is left.
    let mut allowed = old.clone();
    for (container, new) in allowed.all_containers_mut().zip(new.all_containers()) {
        container.image = new.image;
    }
    allowed.active_deadline_seconds = new.active_deadline_seconds;
    if is_subset(&old.tolerations, &new.tolerations) {
        allowed.tolerations = new.tolerations.clone();
    }
    if is_subset(&new.scheduling_gates, &old.scheduling_gates) {
        allowed.scheduling_gates = new.scheduling_gates.clone();
    }
    // While it is gated, a pod may still narrow its choice of nodes.
    let mut old_selector = old.node_selector.iter();
    let keeps_selector = old_selector.all(|(key, value)| new.node_selector.get(key) == Some(value));
    if !old.scheduling_gates.is_empty() && keeps_selector {
        allowed.node_selector = new.node_selector.clone();
        allowed.affinity = new.affinity.clone();
    }
    allowed.scheduling_part() == new.scheduling_part()
}

fn is_subset<T: PartialEq>(part: &[T], whole: &[T]) -> bool {
    part.iter().all(|item| whole.contains(item))
}
