//! The kinds of dynamic resource allocation.

use k8s_openapi::{
    api::{
        core::v1::NodeSelector,
        resource::v1::{
            Device, DeviceClaim, DeviceClass, DeviceRequest, DeviceSelector, ResourceClaim,
            ResourceClaimTemplate, ResourceSlice, ResourceSliceSpec,
        },
    },
    apimachinery::pkg::apis::meta::v1::ObjectMeta,
};

use crate::model::{Content, Invalid, Kind, Labels, NodeRule, Quantity, Resource};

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
            status.devices = None;
            if let Some(allocation) = &mut status.allocation {
                allocation
                    .devices
                    .iter_mut()
                    .for_each(|devices| devices.config = None);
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

fn require(holds: bool, path: &str, cause: &str) -> Result<(), Invalid> {
    if holds {
        Ok(())
    } else {
        Err(Invalid::at(path, cause))
    }
}

fn check_node_selector(path: &str, selector: Option<&NodeSelector>) -> Result<(), Invalid> {
    NodeRule::compile(&Labels::default(), selector)
        .map(drop)
        .map_err(|cause| Invalid::at(path, cause))
}

fn check_selectors(selectors: &Option<Vec<DeviceSelector>>) -> Result<(), Invalid> {
    let has_expression = |selector: &DeviceSelector| {
        selector
            .cel
            .as_ref()
            .is_some_and(|cel| !cel.expression.is_empty())
    };
    require(
        selectors.iter().flatten().all(has_expression),
        "selectors",
        "each selector needs cel.expression",
    )
}

fn check_slice(spec: &ResourceSliceSpec) -> Result<(), Invalid> {
    require(!spec.driver.is_empty(), "driver", "it is required")?;
    require(!spec.pool.name.is_empty(), "pool.name", "it is required")?;
    require(
        spec.pool.resource_slice_count > 0,
        "pool.resourceSliceCount",
        "it must be at least 1",
    )?;
    let reaches = [
        spec.node_name.as_ref().is_some_and(|name| !name.is_empty()),
        spec.node_selector.is_some(),
        spec.all_nodes == Some(true),
        spec.per_device_node_selection == Some(true),
    ];
    require(
        reaches.iter().filter(|&&is_set| is_set).count() == 1,
        "nodeName",
        "exactly one of nodeName, nodeSelector, allNodes and perDeviceNodeSelection must be set",
    )?;
    let has_one_term = spec
        .node_selector
        .as_ref()
        .is_none_or(|selector| selector.node_selector_terms.len() == 1);
    require(
        has_one_term,
        "nodeSelector",
        "it must have exactly one term",
    )?;
    check_node_selector("nodeSelector", spec.node_selector.as_ref())?;
    let mut devices = spec.devices.iter().flatten().enumerate();
    devices.try_for_each(|(at, device)| {
        check_device(device).map_err(|invalid| invalid.under(&format!("devices[{at}]")))
    })
}

fn check_device(device: &Device) -> Result<(), Invalid> {
    require(!device.name.is_empty(), "name", "it is required")?;
    for (name, value) in device.attributes.iter().flatten() {
        let forms = [
            value.bool.is_some(),
            value.int.is_some(),
            value.string.is_some(),
            value.version.is_some(),
        ];
        let problem = if forms.iter().filter(|&&is_set| is_set).count() != 1 {
            "exactly one of bool, int, string and version must be set"
        } else if value
            .version
            .as_ref()
            .is_some_and(|version| semver::Version::parse(version).is_err())
        {
            "it must be a semantic version, such as 1.2.3"
        } else {
            continue;
        };
        return Err(Invalid::at(format!("attributes.{name}"), problem));
    }
    device
        .capacity
        .iter()
        .flatten()
        .try_for_each(|(name, capacity)| {
            capacity
                .value
                .0
                .parse::<Quantity>()
                .map(drop)
                .map_err(|cause| Invalid::at(format!("capacity.{name}"), cause))
        })
}

fn prepare_claim(claim: &mut DeviceClaim) -> Result<(), Invalid> {
    claim.config = None;
    require(
        claim.requests.iter().flatten().count() <= MAX_REQUESTS,
        "requests",
        "there may be at most 32",
    )?;
    for (at, request) in claim.requests.iter_mut().flatten().enumerate() {
        prepare_request(request).map_err(|invalid| invalid.under(&format!("requests[{at}]")))?;
    }
    let mut constraints = claim.constraints.iter().flatten();
    require(
        constraints.all(|rule| rule.match_attribute.is_some() != rule.distinct_attribute.is_some()),
        "constraints",
        "each needs exactly one of matchAttribute and distinctAttribute",
    )
}

fn prepare_request(request: &mut DeviceRequest) -> Result<(), Invalid> {
    let alternatives = request.first_available.as_deref_mut().unwrap_or_default();
    require(
        request.exactly.is_some() == alternatives.is_empty(),
        "exactly",
        "exactly one of exactly and firstAvailable must be set",
    )?;
    require(
        alternatives.len() <= MAX_ALTERNATIVES,
        "firstAvailable",
        "there may be at most 8",
    )?;
    for (at, it) in alternatives.iter_mut().enumerate() {
        prepare_choice(
            &it.device_class_name,
            &it.selectors,
            &mut it.allocation_mode,
            &mut it.count,
        )
        .map_err(|invalid| invalid.under(&format!("firstAvailable[{at}]")))?;
    }
    request.exactly.iter_mut().try_for_each(|it| {
        prepare_choice(
            &it.device_class_name,
            &it.selectors,
            &mut it.allocation_mode,
            &mut it.count,
        )
        .map_err(|invalid| invalid.under("exactly"))
    })
}

/// Fills in the defaults, after which `count` is absent only in mode All.
fn prepare_choice(
    class: &str,
    selectors: &Option<Vec<DeviceSelector>>,
    mode: &mut Option<String>,
    count: &mut Option<i64>,
) -> Result<(), Invalid> {
    require(!class.is_empty(), "deviceClassName", "it is required")?;
    check_selectors(selectors)?;
    mode.take_if(|mode| mode.is_empty());
    count.take_if(|count| *count == 0);
    match mode.get_or_insert_with(|| "ExactCount".into()).as_str() {
        "ExactCount" => require(
            *count.get_or_insert(1) > 0,
            "count",
            "it must be at least 1",
        ),
        "All" => require(count.is_none(), "count", "it cannot be set in mode All"),
        _ => Err(Invalid::at(
            "allocationMode",
            "it must be ExactCount or All",
        )),
    }
}
