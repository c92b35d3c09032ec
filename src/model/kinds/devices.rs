//! The kinds of dynamic resource allocation, with the defaults and checks that the allocator relies
//! on.
//!
//! Upstream: `pkg/apis/resource/validation/validation.go` and `pkg/apis/resource/v1/defaults.go`.

use std::collections::BTreeMap;

use k8s_openapi::{
    api::{
        core::v1::NodeSelector,
        resource::v1::{
            CapacityRequirements, Counter, Device, DeviceAttribute, DeviceCapacity, DeviceClaim,
            DeviceClass, DeviceRequest, DeviceSelector, ResourceClaim, ResourceClaimTemplate,
            ResourceSlice, ResourceSliceSpec,
        },
    },
    apimachinery::pkg::apis::meta::v1::ObjectMeta,
};

use super::{
    checks::{check_quantities, check_quantity},
    content_macro::content,
};
use crate::model::{Content, Invalid, Kind, Labels, NodeRule, Resource};

const GROUP: &str = "resource.k8s.io";
/// The API server's limits.
const MAX_REQUESTS: usize = 32;
pub const MAX_ALTERNATIVES: usize = 8;

content!(
    DeviceClass,
    Kind::cluster_wide::<Self>(GROUP, "v1", "DeviceClass", "deviceclasses")
        .without_them("a pod whose device claim is not yet allocated looks unschedulable"),
    |class| {
        class.spec.config = None;
        check_selectors(&class.spec.selectors).map_err(|invalid| invalid.under("spec"))
    }
);
content!(
    ResourceSlice,
    Kind::cluster_wide::<Self>(GROUP, "v1", "ResourceSlice", "resourceslices")
        .without_them("no node has a device to offer to a claim"),
    |slice| check_slice(&slice.spec).map_err(|invalid| invalid.under("spec"))
);
content!(
    ResourceClaim,
    Kind::namespaced::<Self>(GROUP, "v1", "ResourceClaim", "resourceclaims")
        .without_them("pods with device claims look gated, and devices in use look free"),
    |claim| {
        if let Some(status) = &mut claim.status {
            for device in status.devices.iter_mut().flatten() {
                device.data = None;
                device.network_data = None;
            }
            if let Some(allocation) = &mut status.allocation {
                if let Some(devices) = &mut allocation.devices {
                    devices.config = None;
                    for result in devices.results.iter().flatten() {
                        let path = "status.allocation.devices.results.consumedCapacity";
                        check_quantities(path, result.consumed_capacity.as_ref())?;
                    }
                }
                check_node_selector(
                    "status.allocation.nodeSelector",
                    allocation.node_selector.as_ref(),
                )?;
            }
        }
        prepare_claim(claim.spec.devices.get_or_insert_default())
            .map_err(|invalid| invalid.under("spec.devices"))
    }
);
content!(
    ResourceClaimTemplate,
    Kind::namespaced::<Self>(
        GROUP,
        "v1",
        "ResourceClaimTemplate",
        "resourceclaimtemplates"
    )
    .without_them("a new pod gets no device claim from its template, so it looks gated"),
    |template| prepare_claim(template.spec.spec.devices.get_or_insert_default())
        .map_err(|invalid| invalid.under("spec.spec.devices"))
);

fn count_set(fields: &[bool]) -> usize {
    fields.iter().filter(|&&is_set| is_set).count()
}

fn check_node_selector(path: &str, selector: Option<&NodeSelector>) -> Result<(), Invalid> {
    NodeRule::compile(&Labels::default(), selector).map_err(|cause| Invalid::at(path, cause))?;
    Ok(())
}

fn check_selectors(selectors: &Option<Vec<DeviceSelector>>) -> Result<(), Invalid> {
    for selector in selectors.iter().flatten() {
        if selector
            .cel
            .as_ref()
            .is_none_or(|cel| cel.expression.is_empty())
        {
            return Err(Invalid::at(
                "selectors",
                "each selector needs cel.expression",
            ));
        }
    }
    Ok(())
}

fn check_slice(spec: &ResourceSliceSpec) -> Result<(), Invalid> {
    if spec.driver.is_empty() {
        return Err(Invalid::at("driver", "it is required"));
    }
    if spec.pool.name.is_empty() {
        return Err(Invalid::at("pool.name", "it is required"));
    }
    if spec.pool.resource_slice_count < 1 {
        return Err(Invalid::at(
            "pool.resourceSliceCount",
            "it must be at least 1",
        ));
    }
    let node_selections = [
        spec.node_name.as_ref().is_some_and(|name| !name.is_empty()),
        spec.node_selector.is_some(),
        spec.all_nodes == Some(true),
        spec.per_device_node_selection == Some(true),
    ];
    if count_set(&node_selections) != 1 {
        return Err(Invalid::at(
            "nodeName",
            "exactly one of nodeName, nodeSelector, allNodes and perDeviceNodeSelection \
             must be set",
        ));
    }
    if let Some(selector) = &spec.node_selector
        && selector.node_selector_terms.len() != 1
    {
        return Err(Invalid::at("nodeSelector", "it must have exactly one term"));
    }
    check_node_selector("nodeSelector", spec.node_selector.as_ref())?;
    for set in spec.shared_counters.iter().flatten() {
        check_counters("sharedCounters", &set.counters)?;
    }
    for (index, device) in spec.devices.iter().flatten().enumerate() {
        check_device(device).map_err(|invalid| invalid.under(&format!("devices[{index}]")))?;
    }
    Ok(())
}

fn check_device(device: &Device) -> Result<(), Invalid> {
    if device.name.is_empty() {
        return Err(Invalid::at("name", "it is required"));
    }
    for (name, attribute) in device.attributes.iter().flatten() {
        check_attribute(attribute)
            .map_err(|invalid| invalid.under(&format!("attributes.{name}")))?;
    }
    for (name, capacity) in device.capacity.iter().flatten() {
        check_capacity(capacity).map_err(|invalid| invalid.under(&format!("capacity.{name}")))?;
    }
    for consumption in device.consumes_counters.iter().flatten() {
        check_counters("consumesCounters", &consumption.counters)?;
    }
    check_node_selector("nodeSelector", device.node_selector.as_ref())
}

fn check_counters(path: &str, counters: &BTreeMap<String, Counter>) -> Result<(), Invalid> {
    for (name, counter) in counters {
        check_quantity(&format!("{path}.counters.{name}"), &counter.value)?;
    }
    Ok(())
}

fn check_capacity(capacity: &DeviceCapacity) -> Result<(), Invalid> {
    check_quantity("", &capacity.value)?;
    let Some(policy) = &capacity.request_policy else {
        return Ok(());
    };
    let mut amounts: Vec<_> = policy.valid_values.iter().flatten().collect();
    amounts.extend(&policy.default);
    if let Some(range) = &policy.valid_range {
        amounts.extend(
            [&range.min]
                .into_iter()
                .chain(&range.max)
                .chain(&range.step),
        );
    }
    for amount in amounts {
        check_quantity("requestPolicy", amount)?;
    }
    Ok(())
}

fn check_attribute(attribute: &DeviceAttribute) -> Result<(), Invalid> {
    let values = [
        attribute.bool.is_some(),
        attribute.int.is_some(),
        attribute.string.is_some(),
        attribute.version.is_some(),
    ];
    if count_set(&values) != 1 {
        return Err(Invalid::at(
            "",
            "exactly one of bool, int, string and version must be set (lists are not modelled)",
        ));
    }
    if let Some(version) = &attribute.version
        && semver::Version::parse(version).is_err()
    {
        return Err(Invalid::at(
            "",
            "it must be a semantic version, such as 1.2.3",
        ));
    }
    Ok(())
}

fn prepare_claim(claim: &mut DeviceClaim) -> Result<(), Invalid> {
    claim.config = None;
    let requests = claim.requests.as_deref_mut().unwrap_or_default();
    if requests.len() > MAX_REQUESTS {
        return Err(Invalid::at(
            "requests",
            format!("there may be at most {MAX_REQUESTS}"),
        ));
    }
    for (index, request) in requests.iter_mut().enumerate() {
        prepare_request(request).map_err(|invalid| invalid.under(&format!("requests[{index}]")))?;
    }
    for constraint in claim.constraints.iter().flatten() {
        if constraint.match_attribute.is_some() == constraint.distinct_attribute.is_some() {
            return Err(Invalid::at(
                "constraints",
                "each needs exactly one of matchAttribute and distinctAttribute",
            ));
        }
    }
    Ok(())
}

fn prepare_request(request: &mut DeviceRequest) -> Result<(), Invalid> {
    let subrequests = request.first_available.as_deref_mut().unwrap_or_default();
    if count_set(&[request.exactly.is_some(), !subrequests.is_empty()]) != 1 {
        return Err(Invalid::at(
            "exactly",
            "exactly one of exactly and firstAvailable must be set",
        ));
    }
    if subrequests.len() > MAX_ALTERNATIVES {
        return Err(Invalid::at(
            "firstAvailable",
            format!("there may be at most {MAX_ALTERNATIVES}"),
        ));
    }
    for (index, subrequest) in subrequests.iter_mut().enumerate() {
        prepare_request_fields(
            &subrequest.device_class_name,
            &subrequest.selectors,
            subrequest.capacity.as_ref(),
            &mut subrequest.allocation_mode,
            &mut subrequest.count,
        )
        .map_err(|invalid| invalid.under(&format!("firstAvailable[{index}]")))?;
    }
    if let Some(exactly) = &mut request.exactly {
        prepare_request_fields(
            &exactly.device_class_name,
            &exactly.selectors,
            exactly.capacity.as_ref(),
            &mut exactly.allocation_mode,
            &mut exactly.count,
        )
        .map_err(|invalid| invalid.under("exactly"))?;
    }
    Ok(())
}

/// Checks the fields that an exact request and a subrequest share, and fills in their defaults.
/// After that, `count` is absent only in mode All.
fn prepare_request_fields(
    class: &str,
    selectors: &Option<Vec<DeviceSelector>>,
    capacity: Option<&CapacityRequirements>,
    mode: &mut Option<String>,
    count: &mut Option<i64>,
) -> Result<(), Invalid> {
    if class.is_empty() {
        return Err(Invalid::at("deviceClassName", "it is required"));
    }
    check_selectors(selectors)?;
    check_quantities(
        "capacity.requests",
        capacity.and_then(|it| it.requests.as_ref()),
    )?;
    if mode.as_deref().is_none_or(str::is_empty) {
        *mode = Some("ExactCount".into());
    }
    if *count == Some(0) {
        *count = None;
    }
    match mode.as_deref() {
        Some("ExactCount") => {
            let count = count.get_or_insert(1);
            if *count < 1 {
                return Err(Invalid::at("count", "it must be at least 1"));
            }
            Ok(())
        }
        Some("All") if count.is_some() => Err(Invalid::at("count", "it cannot be set in mode All")),
        Some("All") => Ok(()),
        _ => Err(Invalid::at(
            "allocationMode",
            "it must be ExactCount or All",
        )),
    }
}
