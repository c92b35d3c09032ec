//! Which fields of an object its last apply set. The next apply removes those that it leaves out.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{labels::LAST_APPLIED, merge_key::MergeKey};

/// The annotation that holds an `Ownership`, in a snapshot and after a simulated apply.
pub const APPLIED_FIELDS: &str = "schedsim/applied-fields";

/// The names in `managedFields` of the tools that deploy manifests.
const DEPLOYING_MANAGERS: [&str; 7] = [
    "kubectl",
    "kubectl-client-side-apply",
    "helm",
    "helm-controller",
    "kustomize-controller",
    "argocd-controller",
    "argocd-application-controller",
];

/// Maps that have one owner, so that `managedFields` does not list their keys.
const ATOMIC_MAPS: [&str; 10] = [
    "nodeSelector",
    "selector",
    "labelSelector",
    "requiredDuringSchedulingIgnoredDuringExecution",
    "fieldRef",
    "resourceFieldRef",
    "fileKeyRef",
    "configMapKeyRef",
    "secretKeyRef",
    "secretRef",
];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ownership {
    pub by: Applier,
    pub fields: FieldSet,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Applier {
    /// Client-side apply. A map that it drops goes whole, with what others put in it.
    Kubectl,
    /// A field manager. What others put in a map that it drops stays.
    Manager,
}

/// A tree of field names, without values. The items of a merged list go by their keys.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct FieldSet(BTreeMap<String, FieldSet>);

impl Ownership {
    /// What a served object says. `None` if it has neither the annotation nor `managedFields`.
    pub fn of_served(object: &Value) -> Option<Self> {
        let metadata = &object["metadata"];
        if let Some(text) = metadata["annotations"][LAST_APPLIED].as_str()
            && let Ok(manifest) = serde_json::from_str(text)
        {
            return Some(Self::of_manifest(&manifest));
        }
        let mut fields = FieldSet::default();
        for entry in metadata["managedFields"].as_array()? {
            let manager = entry["manager"].as_str().unwrap_or_default();
            // Plain `kubectl` is also the manager of `kubectl scale`, and once of every verb.
            let is_edit = manager == "kubectl" && entry["operation"] != "Apply";
            if DEPLOYING_MANAGERS.contains(&manager) && !is_edit && entry["subresource"].is_null() {
                fields.add_managed("", &entry["fieldsV1"], object);
            }
        }
        Some(Self {
            by: Applier::Manager,
            fields: fields.of_spec_and_labels(),
        })
    }

    /// The fields of each manager that a server-side apply by `own` must not change. `None` if the
    /// object has no `managedFields`.
    pub fn of_other_managers<'a>(object: &'a Value, own: &str) -> Option<Vec<(&'a str, FieldSet)>> {
        let mut others = Vec::new();
        for entry in object["metadata"]["managedFields"].as_array()? {
            let manager = entry["manager"].as_str().unwrap_or_default();
            let is_own = manager == own && entry["operation"] == "Apply";
            // kubectl takes over what it applied on the client's side.
            let is_inherited = own == "kubectl" && manager == "kubectl-client-side-apply";
            if !is_own && !is_inherited {
                let mut fields = FieldSet::default();
                fields.add_managed("", &entry["fieldsV1"], object);
                others.push((manager, fields));
            }
        }
        Some(others)
    }

    /// What `kubectl apply` of this manifest leaves.
    pub fn of_manifest(manifest: &Value) -> Self {
        Self {
            by: Applier::Kubectl,
            fields: FieldSet::of("", manifest).of_spec_and_labels(),
        }
    }

    /// Whether an object's text may name an applier. It is much quicker than parsing.
    pub fn may_be_in(json: &str) -> bool {
        json.contains(LAST_APPLIED)
            || (json.contains("\"managedFields\"")
                && DEPLOYING_MANAGERS
                    .iter()
                    .any(|manager| json.contains(&format!("\"{manager}\""))))
    }

    /// The value of the annotation, for those fields only that `object` has.
    pub fn annotation_within(&self, object: &Value) -> String {
        let within = Self {
            by: self.by,
            fields: FieldSet::of("", &self.fields.pick("", object)),
        };
        serde_json::to_string(&within).unwrap_or_default()
    }
}

impl FieldSet {
    /// Every field of a value, which is itself the field `name`.
    pub fn of(name: &str, value: &Value) -> Self {
        let mut set = BTreeMap::new();
        match (value, MergeKey::of(name)) {
            (Value::Object(fields), _) => {
                for (name, field) in fields {
                    set.insert(name.clone(), Self::of(name, field));
                }
            }
            (Value::Array(items), Some(key)) => {
                for (name, item) in key.names(items).into_iter().zip(items) {
                    set.insert(name, Self::of("", item));
                }
            }
            _ => {}
        }
        Self(set)
    }

    pub fn get(&self, name: &str) -> Option<&Self> {
        self.0.get(name)
    }

    pub fn at(&self, path: &[&str]) -> Option<&Self> {
        path.iter().try_fold(self, |set, name| set.get(name))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn remove(&mut self, path: &[&str]) {
        match path {
            [] => {}
            [name] => {
                self.0.remove(*name);
            }
            [name, rest @ ..] => {
                if let Some(child) = self.0.get_mut(*name) {
                    child.remove(rest);
                }
            }
        }
    }

    /// The part of a value, which is itself the field `name`, that is in this set.
    pub fn pick(&self, name: &str, value: &Value) -> Value {
        match (value, MergeKey::of(name)) {
            (Value::Object(fields), _) => {
                let mut picked = Map::new();
                for (name, field) in fields {
                    if let Some(set) = self.get(name) {
                        picked.insert(name.clone(), set.pick(name, field));
                    }
                }
                picked.into()
            }
            (Value::Array(items), Some(key)) => {
                let named = key.names(items).into_iter().zip(items);
                named
                    .filter_map(|(name, item)| Some(self.get(&name)?.pick("", item)))
                    .collect()
            }
            _ => value.clone(),
        }
    }

    /// Without the fields that only the server writes.
    pub fn of_spec_and_labels(mut self) -> Self {
        for name in ["apiVersion", "kind", "status"] {
            self.0.remove(name);
        }
        if let Some(Self(metadata)) = self.0.get_mut("metadata") {
            metadata.retain(|name, _| ["labels", "annotations", "finalizers"].contains(&&**name));
        }
        self
    }

    /// Adds the fields of `value` that a `fieldsV1` tree lists.
    fn add_managed(&mut self, name: &str, managed: &Value, value: &Value) {
        let Some(managed) = managed.as_object() else {
            return;
        };
        if managed.is_empty() && ATOMIC_MAPS.contains(&name) {
            *self = Self::of(name, value);
        }
        let items = value.as_array().map_or(&[][..], Vec::as_slice);
        let item_names = MergeKey::of(name).map(|key| key.names(items));
        for (step, below) in managed {
            if let Some(name) = step.strip_prefix("f:") {
                if let Some(field) = value.get(name) {
                    let set = self.0.entry(name.into()).or_default();
                    set.add_managed(name, below, field);
                }
                continue;
            }
            let wanted = step.strip_prefix("k:").or(step.strip_prefix("v:"));
            let Some(Ok(wanted)) = wanted.map(serde_json::from_str::<Value>) else {
                continue;
            };
            for (name, item) in item_names.iter().flatten().zip(items) {
                if !has_key(item, &wanted) {
                    continue;
                }
                let set = self.0.entry(name.clone()).or_default();
                // Items that share a key are listed as one, without their fields.
                if below.as_object().is_some_and(Map::is_empty) {
                    *set = Self::of("", item);
                }
                set.add_managed("", below, item);
            }
        }
    }
}

fn has_key(item: &Value, key: &Value) -> bool {
    match key {
        Value::Object(fields) => fields.iter().all(|(name, value)| item[name] == *value),
        _ => item == key,
    }
}
