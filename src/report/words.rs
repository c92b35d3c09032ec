//! Small pieces of prose.

use crate::model::requests::quantity_of;

/// Such as `1 pod` or `3 pods`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", agree(number, "", "s"))
}

/// Such as `1 pod is` or `3 pods are`.
pub fn count_is(number: usize, noun: &str) -> String {
    format!("{} {}", count(number, noun), agree(number, "is", "are"))
}

/// The singular or the plural form, to go with `number`.
pub fn agree<'a>(number: usize, singular: &'a str, plural: &'a str) -> &'a str {
    if number == 1 { singular } else { plural }
}

/// As kubectl's AGE column, with one unit.
pub fn age(seconds: i64) -> String {
    const MINUTE: i64 = 60;
    const HOUR: i64 = 60 * MINUTE;
    const DAY: i64 = 24 * HOUR;
    if seconds < 2 * MINUTE {
        format!("{}s", seconds.max(0))
    } else if seconds < 2 * HOUR {
        format!("{}m", seconds / MINUTE)
    } else if seconds < 2 * DAY {
        format!("{}h", seconds / HOUR)
    } else {
        format!("{}d", seconds / DAY)
    }
}

/// An amount of a resource. Bytes that have no short exact form are rounded down to a tenth of a
/// unit.
pub fn amount(resource: &str, amount: i64) -> String {
    const LONGEST_EXACT_FORM: usize = 6;
    const UNITS: [(&str, i64); 3] = [("Ti", 1 << 40), ("Gi", 1 << 30), ("Mi", 1 << 20)];

    let is_bytes =
        matches!(resource, "memory" | "ephemeral-storage") || resource.starts_with("hugepages-");
    if !is_bytes && resource != "cpu" {
        return amount.to_string();
    }
    let exact = quantity_of(resource, amount).to_string();
    if is_bytes
        && exact.len() > LONGEST_EXACT_FORM
        && let Some((unit, size)) = UNITS.into_iter().find(|&(_, size)| amount >= size)
    {
        let tenths = (amount as f64 / size as f64 * 10.0).floor();
        return format!("{}{unit}", tenths / 10.0);
    }
    exact
}

/// A topology key as people say it.
pub fn domain_kind(key: &str) -> &str {
    match key {
        "kubernetes.io/hostname" => "node",
        _ => key.strip_prefix("topology.kubernetes.io/").unwrap_or(key),
    }
}
