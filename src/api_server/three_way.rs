//! The merge of `apply`: what the manifest states is set, what only the last apply stated is
//! removed, and what others set stays.
//!
//! Upstream: `CreateThreeWayMergePatch` in `k8s.io/apimachinery/pkg/util/strategicpatch/patch.go`.

use rustc_hash::FxHashMap;
use serde_json::{Map, Value};

use super::list_order::ordered;
use crate::model::{Applier, FieldSet, Kind, MergeKey, Ownership};

/// Fields whose keys exclude each other, so that only the manifest's are retained.
const UNIONS: [&str; 3] = ["strategy", "volumes", "resourceClaims"];

pub fn merge(kind: Kind, live: &mut Value, manifest: &Value, last: &Ownership) {
    let merge = Merge { kind, by: last.by };
    merge.field("", live, manifest, &last.fields);
}

struct Merge {
    kind: Kind,
    by: Applier,
}

impl Merge {
    /// A custom resource gets a JSON merge patch, which replaces every list whole.
    fn is_strategic(&self) -> bool {
        !self.kind.group.contains('.') || self.kind.group.ends_with(".k8s.io")
    }

    fn field(&self, name: &str, live: &mut Value, manifest: &Value, owned: &FieldSet) {
        *live = match (manifest, MergeKey::of(name)) {
            (Value::Object(stated), _) => self.map(name, live.take(), stated, owned).into(),
            (Value::Array(stated), Some(key)) if self.is_strategic() => {
                self.list(name, key, live.take(), stated, owned).into()
            }
            _ => manifest.clone(),
        };
    }

    fn map(
        &self,
        name: &str,
        live: Value,
        stated: &Map<String, Value>,
        owned: &FieldSet,
    ) -> Map<String, Value> {
        let mut fields = match live {
            Value::Object(fields) => fields,
            _ => Map::new(),
        };
        let is_union = UNIONS.contains(&name) && self.is_strategic() && !stated.is_empty();
        fields.retain(|name, field| {
            stated.contains_key(name) || (!is_union && self.outlasts(name, field, owned))
        });
        let nothing = FieldSet::default();
        for (name, value) in stated {
            if value.is_null() {
                fields.remove(name);
            } else {
                let field = fields.entry(name).or_insert(Value::Null);
                self.field(name, field, value, owned.get(name).unwrap_or(&nothing));
            }
        }
        fields
    }

    fn list(
        &self,
        list: &str,
        key: MergeKey,
        live: Value,
        stated: &[Value],
        owned: &FieldSet,
    ) -> Vec<Value> {
        let live = match live {
            Value::Array(items) => items,
            _ => Vec::new(),
        };
        let live_names = key.names(&live);
        let stated_names = key.names(stated);
        let mut unstated: FxHashMap<_, _> = live_names.iter().zip(live).collect();
        let nothing = FieldSet::default();
        let mut items = Vec::new();
        for (name, value) in stated_names.iter().zip(stated) {
            let mut item = unstated.remove(name).unwrap_or_default();
            self.field(list, &mut item, value, owned.get(name).unwrap_or(&nothing));
            items.push((name.clone(), item));
        }
        for name in &live_names {
            if owned.get(name).is_none()
                && let Some(item) = unstated.remove(name)
            {
                items.push((name.clone(), item));
            }
        }
        ordered(items, &stated_names, &live_names)
    }

    /// Takes what was applied out of a field that the manifest lacks, and says whether any is left.
    fn outlasts(&self, name: &str, field: &mut Value, parent: &FieldSet) -> bool {
        let Some(owned) = parent.get(name) else {
            return true;
        };
        if self.by == Applier::Kubectl {
            return false;
        }
        match (&mut *field, MergeKey::of(name)) {
            (Value::Object(fields), _) => {
                fields.retain(|name, field| self.outlasts(name, field, owned));
                !fields.is_empty()
            }
            (Value::Array(_), Some(key)) => {
                let rest = self.list(name, key, field.take(), &[], owned);
                let has_rest = !rest.is_empty();
                *field = rest.into();
                has_rest
            }
            _ => false,
        }
    }
}
