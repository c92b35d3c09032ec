//! The order of a list after a merge.
//!
//! Upstream: `normalizeElementOrder` in `k8s.io/apimachinery/pkg/util/strategicpatch/patch.go`.

use rustc_hash::FxHashMap;
use serde_json::Value;

/// The items that a patch states take its order, and the rest keep the live one. One of the rest
/// comes before a stated item only if it did so in the live list, so a new item goes first.
pub fn ordered(items: Vec<(String, Value)>, stated: &[String], live: &[String]) -> Vec<Value> {
    let stated = places(stated);
    let live = places(live);
    let (mut named, rest): (Vec<_>, Vec<_>) = items
        .into_iter()
        .partition(|(name, _)| stated.contains_key(name));
    named.sort_by_key(|(name, _)| stated[name]);

    let mut rest = rest.into_iter().peekable();
    let mut list = Vec::new();
    for (name, item) in named {
        let was_before = |(other, _): &(String, Value)| match (live.get(other), live.get(&name)) {
            (Some(other), Some(own)) => other < own,
            _ => false,
        };
        while let Some((_, other)) = rest.next_if(was_before) {
            list.push(other);
        }
        list.push(item);
    }
    list.extend(rest.map(|(_, item)| item));
    list
}

fn places(names: &[String]) -> FxHashMap<&String, usize> {
    let mut places = FxHashMap::default();
    for (place, name) in names.iter().enumerate() {
        places.entry(name).or_insert(place);
    }
    places
}
