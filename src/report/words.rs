//! Small pieces of prose.

use crate::model::requests::quantity_of;

/// Such as `1 pod` or `3 pods`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The singular or the plural form, to go with `number`.
pub fn agree<'a>(number: usize, singular: &'a str, plural: &'a str) -> &'a str {
    if number == 1 { singular } else { plural }
}

/// An amount of a resource. Bytes that have no short exact form are rounded down to a tenth of a unit.
pub fn amount(resource: &str, amount: i64) -> String {
    let exact = quantity_of(resource, amount).to_string();
    let is_bytes =
        matches!(resource, "memory" | "ephemeral-storage") || resource.starts_with("hugepages-");
    match [(40, "Ti"), (30, "Gi"), (20, "Mi")]
        .into_iter()
        .find(|&(shift, _)| amount >> shift > 0)
    {
        Some((shift, unit)) if is_bytes && exact.len() > 6 => {
            format!(
                "{}{unit}",
                (amount as f64 / (1i64 << shift) as f64 * 10.0).floor() / 10.0
            )
        }
        _ if !is_bytes && resource != "cpu" => amount.to_string(),
        _ => exact,
    }
}

/// A topology key as people say it.
pub fn domain_kind(key: &str) -> &str {
    match key {
        "kubernetes.io/hostname" => "node",
        _ => key.strip_prefix("topology.kubernetes.io/").unwrap_or(key),
    }
}
