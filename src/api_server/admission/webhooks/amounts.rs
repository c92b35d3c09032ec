//! Requests and limits that a webhook sets in a template's own containers.

use super::witness::Witness;
use crate::model::{Pod, PodSpec, Quantity, ResourceList, Resources, Symbol};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Requests,
    Limits,
}

impl Side {
    fn of(self, resources: &Resources) -> &ResourceList {
        match self {
            Self::Requests => &resources.requests,
            Self::Limits => &resources.limits,
        }
    }
}

/// One request or limit of one container.
#[derive(Clone, Copy)]
struct Place {
    container: Symbol,
    side: Side,
    resource: Symbol,
}

impl Place {
    fn read(self, spec: &PodSpec) -> Option<Quantity> {
        let container = spec.all_containers().find(|it| it.name == self.container)?;
        self.side
            .of(&container.resources)
            .get(&self.resource)
            .copied()
    }
}

pub struct SetAmount {
    place: Place,
    /// `None` where the webhook only fills a gap.
    stated: Option<Quantity>,
    live: Quantity,
}

/// A resize changes one pod after its admission, so an amount counts only if no pod of the template
/// has the expected one.
pub fn learn(witness: &Witness<'_>, expected: &PodSpec) -> Vec<SetAmount> {
    let Some(pod) = witness.siblings.iter().rfind(|pod| !may_be_resized(pod)) else {
        return Vec::new();
    };
    let mut amounts = Vec::new();
    for place in places(pod.spec(), expected) {
        let stated = place.read(expected);
        // What a LimitRange fills in may have been another amount when the pod was made.
        let limit = Place {
            side: Side::Limits,
            ..place
        };
        let is_written = place
            .read(witness.template)
            .or(limit.read(witness.template))
            .is_some();
        if stated.is_some() && !is_written {
            continue;
        }
        let mut siblings = witness.siblings.iter();
        if siblings.all(|sibling| place.read(sibling.spec()) != stated)
            && let Some(live) = place.read(pod.spec())
        {
            amounts.push(SetAmount {
                place,
                stated,
                live,
            });
        }
    }
    amounts
}

/// Every amount that the live pod has in a container of the template.
fn places(live: &PodSpec, expected: &PodSpec) -> Vec<Place> {
    let mut places = Vec::new();
    for container in live.all_containers() {
        if expected
            .all_containers()
            .all(|it| it.name != container.name)
        {
            continue;
        }
        for side in [Side::Requests, Side::Limits] {
            for &resource in side.of(&container.resources).keys() {
                places.push(Place {
                    container: container.name,
                    side,
                    resource,
                });
            }
        }
    }
    places
}

fn may_be_resized(pod: &Pod) -> bool {
    // Deletion raises the generation too.
    let untouched = if pod.is_terminating() { 2 } else { 1 };
    pod.meta
        .generation
        .is_some_and(|generation| generation > untouched)
        || pod.status.condition("PodResizePending").is_some()
        || pod.status.all_containers().any(|it| it.resources.is_some())
}

/// Says whether that changed anything.
pub fn carry(amounts: &[SetAmount], spec: &mut PodSpec) -> bool {
    let mut has_changed = false;
    for container in spec.all_containers_mut() {
        let before = container.resources.clone();
        let Resources { requests, limits } = &mut container.resources;
        for amount in amounts
            .iter()
            .filter(|it| it.place.container == container.name)
        {
            let list = match amount.place.side {
                Side::Requests => &mut *requests,
                Side::Limits => &mut *limits,
            };
            let held = list.entry(amount.place.resource).or_insert(amount.live);
            match amount.stated {
                Some(stated) if *held == stated => *held = amount.live,
                // One pod cannot show whether the webhook sets an amount or only bounds it.
                Some(_) => *held = amount.live.max(*held),
                None => {}
            }
        }
        if before == container.resources {
            continue;
        }
        has_changed = true;
        // A webhook that makes valid pods keeps the limit above the request. A template that is
        // invalid itself stays so.
        for (name, limit) in &mut container.resources.limits {
            let is_own_fault = before
                .limits
                .get(name)
                .is_some_and(|own| before.requests.get(name) > Some(own));
            if let Some(&request) = container.resources.requests.get(name)
                && !is_own_fault
            {
                *limit = request.max(*limit);
            }
        }
    }
    has_changed
}
