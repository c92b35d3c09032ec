//! Checks that several kinds share. Each names the field at `path` when it fails.

use std::collections::BTreeMap;

use k8s_openapi::apimachinery::pkg::{api::resource, apis::meta::v1::LabelSelector};

use crate::model::{Invalid, Quantity, ResourceList, Selector, Symbol};

type RawQuantities = BTreeMap<String, resource::Quantity>;

pub fn check_quantity(path: &str, raw: &resource::Quantity) -> Result<(), Invalid> {
    raw.0
        .parse::<Quantity>()
        .map_err(|cause| Invalid::at(path, cause))?;
    Ok(())
}

pub fn check_quantities(path: &str, list: Option<&RawQuantities>) -> Result<(), Invalid> {
    let Some(list) = list else {
        return Ok(());
    };
    for raw in list.values() {
        check_quantity(path, raw)?;
    }
    Ok(())
}

pub fn check_selector(path: &str, selector: Option<&LabelSelector>) -> Result<(), Invalid> {
    Selector::from_api(selector).map_err(|cause| Invalid::at(path, cause))?;
    Ok(())
}

/// The exact values of quantities that were checked when their object was read.
pub fn resource_list(list: Option<&RawQuantities>) -> ResourceList {
    let Some(list) = list else {
        return ResourceList::new();
    };
    list.iter()
        .map(|(name, raw)| (Symbol::from(name), raw.0.parse().unwrap_or_default()))
        .collect()
}
