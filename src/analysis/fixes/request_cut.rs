//! A lower request for one resource, and how a pod's containers share it.

use crate::model::{
    Amounts, Container, PodSpec, Quantity, ResourceList, Resources, Symbol, requests,
};

const MEBIBYTE: i64 = 1 << 20;

/// A pod's total request of one resource, before and after.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RequestCut {
    pub resource: Symbol,
    pub from: i64,
    pub to: i64,
}

impl RequestCut {
    /// Whether less than half is left.
    pub fn is_deep(&self) -> bool {
        self.to < self.from / 2
    }

    /// How much of the request is given up, in parts per million.
    pub fn millionths_lost(&self) -> i64 {
        1_000_000 - share_of(1_000_000, self.to, self.from.max(1))
    }

    /// The same cut, down to `parts / whole` of its new request.
    pub fn scaled(&self, parts: usize, whole: usize) -> Self {
        let to = share_of(self.to, parts as i64, whole as i64);
        Self {
            to: round_down(self.resource, to).max(1),
            ..*self
        }
    }

    /// Scales each container's request down, so that the pod asks for no more than `to`.
    /// `admitted` is the pod's spec with its defaults filled in.
    pub fn apply(&self, spec: &mut PodSpec, admitted: &PodSpec) {
        let room = (self.to - self.amount_in(&admitted.overhead)).max(0);
        if admitted.resources.requests.contains_key(&self.resource) {
            self.set_request(&mut spec.resources, room);
        }

        // An injected sidecar takes its share, and the template cannot make it smaller.
        let is_own = |it: &Container| spec.all_containers().any(|own| own.name == it.name);
        let injected = admitted.lasting_containers().filter(|it| !is_own(it));
        let taken: i64 = injected
            .map(|it| self.amount_in(&it.resources.requests))
            .sum();
        let room = (room - taken).max(0);
        let mut admitted = admitted.clone();
        admitted.init_containers.retain(is_own);
        admitted.containers.retain(is_own);

        // An init container runs alone and the app containers run together, so each has all the
        // room. With sidecars they overlap, and all are scaled by the pod's total.
        let has_sidecars = admitted.init_containers.iter().any(|it| it.is_sidecar());
        let totals = requests::container_total(&admitted, |it| it.resources.requests.clone());
        let pod_total = self.amount_in(&totals);
        let app_total = admitted
            .lasting_containers()
            .map(|container| self.amount_in(&container.resources.requests))
            .sum();
        let request_of = |name| {
            let container = admitted.all_containers().find(|own| own.name == name);
            container.map_or(0, |own| self.amount_in(&own.resources.requests))
        };
        let scale_down = |resources: &mut Resources, request: i64, total: i64| {
            if request > 0 && total > room {
                self.set_request(resources, share_of(request, room, total));
            }
        };
        for container in &mut spec.init_containers {
            let request = request_of(container.name);
            let total = if has_sidecars { pod_total } else { request };
            scale_down(&mut container.resources, request, total);
        }
        for container in &mut spec.containers {
            let request = request_of(container.name);
            let total = if has_sidecars { pod_total } else { app_total };
            scale_down(&mut container.resources, request, total);
        }
    }

    fn amount_in(&self, list: &ResourceList) -> i64 {
        Amounts::of(list).get(self.resource)
    }

    fn set_request(&self, resources: &mut Resources, amount: i64) {
        let quantity = requests::quantity_of(&self.resource, round_down(self.resource, amount));
        resources.requests.insert(self.resource, quantity);
        // Extended resources and huge pages cannot be overcommitted: the limit must be the same.
        if requests::is_scalar(&self.resource) {
            resources.limits.insert(self.resource, quantity);
        }
    }
}

/// `amount * parts / whole`, without overflow on the way.
fn share_of(amount: i64, parts: i64, whole: i64) -> i64 {
    (i128::from(amount) * i128::from(parts) / i128::from(whole)) as i64
}

/// Rounds bytes down to whole mebibytes, and huge pages down to whole pages.
pub fn round_down(resource: Symbol, amount: i64) -> i64 {
    let unit = if let Some(page_size) = resource.strip_prefix("hugepages-")
        && let Ok(page_size) = page_size.parse::<Quantity>()
    {
        page_size.units().max(1)
    } else if resource == *requests::MEMORY || resource == *requests::EPHEMERAL_STORAGE {
        MEBIBYTE
    } else {
        1
    };
    amount / unit * unit
}
