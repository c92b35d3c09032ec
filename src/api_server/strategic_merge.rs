//! Strategic merge patches.
//!
//! Upstream: `k8s.io/apimachinery/pkg/util/strategicpatch/patch.go`.

use serde_json::{Map, Value};

use super::list_order::ordered;
use crate::model::MergeKey;

#[derive(Debug, thiserror::Error)]
#[error("an item of `{0}` in the patch lacks the field by which that list is merged")]
pub struct NoMergeKey(String);

fn directive(patch: &Value) -> Option<&str> {
    patch.get("$patch")?.as_str()
}

pub fn merge(target: &mut Value, patch: &Value) -> Result<(), NoMergeKey> {
    let Some(changes) = patch.as_object() else {
        *target = patch.clone();
        return Ok(());
    };
    let mut fields = match target.take() {
        Value::Object(fields) if directive(patch) != Some("replace") => fields,
        _ => Map::new(),
    };
    if let Some(Value::Array(kept)) = changes.get("$retainKeys") {
        fields.retain(|name, _| kept.iter().any(|kept| kept == name));
    }
    for (name, change) in changes {
        if name.starts_with('$') {
            continue;
        }
        if change.is_null() || directive(change) == Some("delete") {
            fields.remove(name);
            continue;
        }
        let field = fields.entry(name).or_insert(Value::Null);
        match (change, MergeKey::of(name)) {
            (Value::Array(changes), Some(key)) => merge_list(name, field, changes, key)?,
            _ => merge(field, change)?,
        }
    }
    for (name, argument) in changes {
        if let (Some((directive, list)), Value::Array(argument)) = (name.split_once('/'), argument)
            && let (Some(Value::Array(items)), Some(key)) =
                (fields.get_mut(list), MergeKey::of(list))
        {
            follow_list_directive(directive, argument, items, key);
        }
    }
    *target = Value::Object(fields);
    Ok(())
}

fn follow_list_directive(
    directive: &str,
    argument: &[Value],
    items: &mut Vec<Value>,
    key: MergeKey,
) {
    match directive {
        "$deleteFromPrimitiveList" => items.retain(|item| !argument.contains(item)),
        "$setElementOrder" => {
            let live = key.names(items);
            let named = live.iter().cloned().zip(items.drain(..)).collect();
            *items = ordered(named, &key.names(argument), &live);
        }
        _ => {}
    }
}

fn merge_list(
    list: &str,
    target: &mut Value,
    changes: &[Value],
    key: MergeKey,
) -> Result<(), NoMergeKey> {
    let replaces_list = |change: &Value| directive(change) == Some("replace");
    let mut items = Vec::new();
    if let Value::Array(live) = target.take()
        && !changes.iter().any(replaces_list)
    {
        for item in live {
            items.push((key.value(&item).unwrap_or_default(), item));
        }
    }
    let live: Vec<_> = items.iter().map(|(name, _)| name.clone()).collect();
    let mut stated = Vec::new();
    for change in changes.iter().filter(|change| !replaces_list(change)) {
        let name = key.value(change).ok_or_else(|| NoMergeKey(list.into()))?;
        if directive(change) == Some("delete") {
            items.retain(|(known, _)| *known != name);
            continue;
        }
        // A list that is new is taken as it is, even if some of its items share a key.
        let place = match items.iter().position(|(known, _)| *known == name) {
            Some(place) if !live.is_empty() => place,
            _ => items.len(),
        };
        if place == items.len() {
            items.push((name.clone(), Value::Null));
        }
        merge(&mut items[place].1, change)?;
        stated.push(name);
    }
    *target = ordered(items, &stated, &live).into();
    Ok(())
}
