//! Which lists are merged item by item, and how their items are told apart.
//!
//! Upstream: the `patchMergeKey` tags in `k8s.io/api`.

use rustc_hash::FxHashMap;
use serde_json::Value;

/// What tells the items of a list apart.
#[derive(Clone, Copy)]
pub enum MergeKey {
    Field(&'static str),
    /// A container's `containerPort`, or a Service's `port`.
    Port,
    /// The item is a plain string.
    Itself,
}

impl MergeKey {
    /// `None` for a list that is replaced whole.
    pub fn of(list: &str) -> Option<Self> {
        let field = match list {
            "containers"
            | "initContainers"
            | "ephemeralContainers"
            | "volumes"
            | "env"
            | "schedulingGates"
            | "resourceClaims"
            | "imagePullSecrets" => "name",
            "volumeMounts" => "mountPath",
            "volumeDevices" => "devicePath",
            "hostAliases" => "ip",
            "ownerReferences" => "uid",
            "topologySpreadConstraints" => "topologyKey",
            "conditions" | "addresses" => "type",
            "ports" => return Some(Self::Port),
            "finalizers" => return Some(Self::Itself),
            _ => return None,
        };
        Some(Self::Field(field))
    }

    /// The item's key, if it has one.
    pub fn value(self, item: &Value) -> Option<String> {
        let value = match self {
            Self::Field(field) => item.get(field)?,
            Self::Port => item.get("containerPort").or(item.get("port"))?,
            Self::Itself => item,
        };
        Some(value.as_str().map_or_else(|| value.to_string(), Into::into))
    }

    /// A name for each item. Items may share a key, as a port does for TCP and UDP, so the later
    /// ones are numbered.
    pub fn names(self, items: &[Value]) -> Vec<String> {
        let mut counts = FxHashMap::default();
        let mut names = Vec::new();
        for item in items {
            let key = self.value(item).unwrap_or_default();
            let count = counts.entry(key.clone()).or_insert(0);
            *count += 1;
            names.push(match count {
                1 => key,
                _ => format!("{key}#{count}"),
            });
        }
        names
    }
}
