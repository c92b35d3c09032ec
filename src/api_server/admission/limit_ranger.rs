//! LimitRanger. Upstream: `plugin/pkg/admission/limitranger/admission.go`.

use k8s_openapi::api::core::v1::{LimitRange, LimitRangeItem};

use super::review::Review;
use crate::{
    api_server::{
        defaults::pod_spec::fill,
        refusal::{AdmissionRefusal, Bound},
    },
    model::{PodSpec, Quantity, Resource, Resources, Symbol, kinds::resource_list, requests},
};

pub fn admit(review: &mut Review<'_>) {
    let ranges = review
        .cluster
        .objects_in(LimitRange::KIND, review.namespace);
    let specs = ranges.filter_map(|object| object.get::<LimitRange>()?.spec.as_ref());
    let items: Vec<&LimitRangeItem> = specs.flat_map(|spec| &spec.limits).collect();
    for item in &items {
        if item.type_ == "Container" {
            set_defaults(&mut review.spec, item);
        }
    }
    for item in items {
        for resources in bounded_by(item, &review.spec) {
            if let Err(refusal) = check(item, &resources) {
                review.refusals.push(refusal);
            }
        }
    }
}

fn set_defaults(spec: &mut PodSpec, item: &LimitRangeItem) {
    let mut limits = resource_list(item.default.as_ref());
    fill(&mut limits, &resource_list(item.max.as_ref()));
    let mut requests = resource_list(item.default_request.as_ref());
    fill(&mut requests, &limits);
    fill(&mut requests, &resource_list(item.min.as_ref()));
    for container in spec.all_containers_mut() {
        fill(&mut container.resources.limits, &limits);
        fill(&mut container.resources.requests, &requests);
    }
}

/// The resources of each container, or of the whole pod, as the item's type says.
fn bounded_by(item: &LimitRangeItem, spec: &PodSpec) -> Vec<Resources> {
    match item.type_.as_str() {
        "Container" => spec
            .all_containers()
            .map(|it| it.resources.clone())
            .collect(),
        "Pod" => {
            let mut whole = Resources {
                requests: requests::container_total(spec, |it| it.resources.requests.clone()),
                limits: requests::container_total(spec, |it| it.resources.limits.clone()),
            };
            whole.requests.overlay(&spec.resources.requests);
            whole.limits.overlay(&spec.resources.limits);
            vec![whole]
        }
        _ => Vec::new(),
    }
}

fn check(item: &LimitRangeItem, resources: &Resources) -> Result<(), AdmissionRefusal> {
    let Resources { requests, limits } = resources;
    let breach = |bound, resource: Symbol, quantity: Quantity| AdmissionRefusal::LimitRange {
        bound,
        resource,
        per: item.type_.as_str().into(),
        quantity,
    };
    for (resource, min) in resource_list(item.min.as_ref()) {
        if requests.get(&resource).is_none_or(|&request| request < min) {
            return Err(breach(Bound::Min, resource, min));
        }
    }
    for (resource, max) in resource_list(item.max.as_ref()) {
        if limits.get(&resource).is_none_or(|&limit| limit > max) {
            return Err(breach(Bound::Max, resource, max));
        }
    }
    for (resource, ratio) in resource_list(item.max_limit_request_ratio.as_ref()) {
        let request = millis(requests.get(&resource));
        let limit = millis(limits.get(&resource));
        if request == 0 || limit == 0 || limit * 1000 > request * millis(Some(&ratio)) {
            return Err(breach(Bound::MaxLimitRequestRatio, resource, ratio));
        }
    }
    Ok(())
}

fn millis(quantity: Option<&Quantity>) -> i128 {
    quantity.map_or(0, |quantity| quantity.millis().into())
}
