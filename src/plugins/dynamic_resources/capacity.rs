//! How much of a device's capacity a request uses.
//!
//! Upstream: `structured/internal/incubating/consumable_capacity.go` in
//! k8s.io/dynamic-resource-allocation.

use std::collections::BTreeMap;

use k8s_openapi::{
    api::resource::v1::{CapacityRequestPolicyRange, Device, DeviceCapacity},
    apimachinery::pkg::api::resource::Quantity as RawQuantity,
};
use thiserror::Error;

use super::features::Features;
use crate::model::Quantity;

pub type CapacityRequests = BTreeMap<String, RawQuantity>;

/// Why a device cannot serve a request, however little of it is in use.
#[derive(Debug, Error)]
pub enum Misfit<'a> {
    #[error("it has no capacity {0}")]
    Missing(&'a str),
    #[error("its requestPolicy does not allow that much {0}")]
    AbovePolicy(&'a str),
}

/// The value of a quantity that was checked when its object was read.
pub fn exact(raw: &RawQuantity) -> Quantity {
    raw.0.parse().unwrap_or_default()
}

/// With a binary suffix, where the amount is a whole number of mebibytes.
pub fn shown(amount: Quantity) -> String {
    let units = amount.units();
    for (suffix, size) in [("Gi", 1 << 30), ("Mi", 1 << 20)] {
        if units > 0 && units % size == 0 {
            return format!("{}{suffix}", units / size);
        }
    }
    amount.to_string()
}

/// What the request uses of each of the device's capacities, in the order of their names.
pub fn uses<'a>(
    features: Features,
    requests: Option<&'a CapacityRequests>,
    device: &'a Device,
) -> Result<Vec<Quantity>, Misfit<'a>> {
    let has = |name: &str| device.capacity.iter().any(|all| all.contains_key(name));
    if let Some((name, _)) = requests.into_iter().flatten().find(|(name, _)| !has(name)) {
        return Err(Misfit::Missing(name));
    }
    let mut amounts = Vec::new();
    for (name, capacity) in device.capacity.iter().flatten() {
        let policy = capacity.request_policy.as_ref();
        amounts.push(match requests.and_then(|requests| requests.get(name)) {
            Some(asked) => {
                rounded_up(features, exact(asked), capacity).ok_or(Misfit::AbovePolicy(name))?
            }
            None => exact(
                policy
                    .and_then(|policy| policy.default.as_ref())
                    .unwrap_or(&capacity.value),
            ),
        });
    }
    Ok(amounts)
}

/// The next amount that the capacity's policy allows, if there is one.
fn rounded_up(features: Features, asked: Quantity, capacity: &DeviceCapacity) -> Option<Quantity> {
    let Some(policy) = &capacity.request_policy else {
        return Some(asked);
    };
    if let Some(range) = &policy.valid_range {
        let amount = next_in_range(features, asked, range);
        let is_allowed = range.max.as_ref().is_none_or(|max| amount <= exact(max));
        return is_allowed.then_some(amount);
    }
    match policy.valid_values.as_deref() {
        None | Some([]) => Some(asked),
        Some(values) => values.iter().map(exact).find(|&value| value >= asked),
    }
}

fn next_in_range(
    features: Features,
    asked: Quantity,
    range: &CapacityRequestPolicyRange,
) -> Quantity {
    let min = exact(&range.min);
    let step = match &range.step {
        Some(step) if asked >= min => exact(step),
        _ => return asked.max(min),
    };
    let on_grid = |number: fn(Quantity) -> i64| {
        let above = number(asked).abs_diff(number(min));
        let step = number(step).unsigned_abs().max(1);
        number(min).saturating_add_unsigned(above.div_ceil(step).saturating_mul(step))
    };
    if features.behaviour.rounds_capacity_to_fractions {
        Quantity::from_millis(on_grid(Quantity::millis))
    } else {
        Quantity::from_units(on_grid(Quantity::units))
    }
}
