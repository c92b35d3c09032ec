//! The three kinds of patch. Upstream: `k8s.io/apiserver/pkg/endpoints/handlers/patch.go`.

use serde_json::{Map, Value};

use super::{
    ApiServer, Invalidity, Refusal, TemplateChange,
    objects::{rewritten, stored_json},
    strategic_merge::{self, NoMergeKey},
    template_change::is_cut_down,
};
use crate::model::{Item, ignored_fields::misspelt_fields};

/// Fields that a cut-down object may lack in whole or in part.
const UNREAD_FIELDS: [&str; 19] = [
    "annotations",
    "args",
    "command",
    "dnsConfig",
    "dnsPolicy",
    "env",
    "envFrom",
    "hostAliases",
    "imagePullPolicy",
    "imagePullSecrets",
    "lifecycle",
    "livenessProbe",
    "readinessProbe",
    "securityContext",
    "startupProbe",
    "volumeDevices",
    "volumeMounts",
    "volumes",
    "workingDir",
];

/// How much of the live object a patch finds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Extent {
    Whole,
    CutDown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PatchType {
    Strategic,
    Merge,
    Json,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subresource {
    Status,
    Resize,
    Scale,
}

#[derive(Debug, thiserror::Error)]
pub enum PatchError {
    #[error("the patch must be an object; for a list of operations add --type json")]
    NotAnObject,
    #[error("the JSON patch is invalid: {0}")]
    NotAJsonPatch(serde_json::Error),
    #[error(transparent)]
    Operation(#[from] json_patch::PatchError),
    #[error(transparent)]
    NoMergeKey(#[from] NoMergeKey),
    #[error(transparent)]
    Refused(#[from] Refusal),
}

/// An object as a patch leaves it, ready for an update.
pub struct Patched {
    pub item: Item,
    pub template: TemplateChange,
}

impl ApiServer {
    pub fn patched(
        &mut self,
        live: &Item,
        patch: &Value,
        patch_type: PatchType,
        subresource: Option<Subresource>,
    ) -> Result<Patched, PatchError> {
        let (before, extent) = match live {
            Item::Object(object) if is_cut_down(object) => (stored_json(object), Extent::CutDown),
            Item::Object(object) => (stored_json(object), Extent::Whole),
            Item::Pod(_) | Item::Node(_) => (live.to_json(), Extent::CutDown),
        };
        let mut after = before.clone();
        let mut template = TemplateChange::Unchanged;
        match patch_type {
            PatchType::Json => template = apply_json_patch(&mut after, patch, extent)?,
            _ if !patch.is_object() => return Err(PatchError::NotAnObject),
            PatchType::Merge => json_patch::merge(&mut after, patch),
            PatchType::Strategic => strategic_merge::merge(&mut after, patch)?,
        }
        if extent == Extent::CutDown && removes_unread_field(&patch["spec"], Unread::No) {
            template = TemplateChange::NewRevision;
        }
        if template == TemplateChange::Unchanged {
            template = TemplateChange::between(live.kind(), &before, &after);
        }
        if subresource != Some(Subresource::Status) && after.get("status") != before.get("status") {
            let warning = "Like kubectl, patch changes a status only with --subresource status, \
                           so it is left as it is for";
            self.warnings.about(live.key(), warning);
            if let Some(fields) = after.as_object_mut() {
                let status = before.get("status").cloned();
                fields.insert("status".into(), status.unwrap_or(Map::new().into()));
            }
        }
        let old_slips = misspelt_fields(live, &before);
        let mut slips = misspelt_fields(live, &after);
        slips.retain(|slip| !old_slips.contains(slip));
        for slip in slips {
            let kind = live.kind().name;
            self.warnings
                .add(format!("The patch of {kind} {}: {slip}", live.key()));
        }
        if let Item::Object(live) = live {
            let object = rewritten(live, &after, template).map_err(Refusal::Invalid)?;
            let item = Item::Object(object);
            return Ok(Patched { item, template });
        }
        let item = live.kind().parse(&after.to_string());
        let item = item.map_err(|invalid| Refusal::Invalid(invalid.into()))?;
        if item.key() != live.key() {
            return Err(Refusal::Invalid(Invalidity::KeyFixed).into());
        }
        Ok(Patched { item, template })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Unread {
    Yes,
    No,
}

/// Whether a merge patch removes something that a cut-down object may have, but does not show.
fn removes_unread_field(patch: &Value, unread: Unread) -> bool {
    match patch {
        Value::Null => unread == Unread::Yes,
        Value::Array(items) => items.iter().any(|item| removes_unread_field(item, unread)),
        Value::Object(_) if patch["$patch"] == "delete" => unread == Unread::Yes,
        Value::Object(fields) => fields.iter().any(|(name, field)| {
            let is_unread = UNREAD_FIELDS.contains(&name.as_str());
            removes_unread_field(field, if is_unread { Unread::Yes } else { unread })
        }),
        _ => false,
    }
}

/// An operation that misses a field which may have been cut is taken to work, and so to change a
/// pod template that it is in.
fn apply_json_patch(
    json: &mut Value,
    patch: &Value,
    extent: Extent,
) -> Result<TemplateChange, PatchError> {
    let operations: Vec<Value> =
        serde_json::from_value(patch.clone()).map_err(PatchError::NotAJsonPatch)?;
    let mut template = TemplateChange::Unchanged;
    for mut operation in operations {
        let path = operation["path"].as_str().unwrap_or_default().to_string();
        restore_empty_resources(json, &path);
        if extent == Extent::CutDown
            && let Some(spec) = path.strip_suffix("/volumes/-")
            && let Some(Value::Object(spec)) = json.pointer_mut(spec)
        {
            spec.entry("volumes").or_insert(Value::Array(Vec::new()));
        }
        let is_test = operation["op"] == "test";
        if is_test && operation["value"].is_null() && json.pointer(&path).is_none() {
            continue;
        }
        adapt_to_server(json, &mut operation, &path);
        let operation = serde_json::from_value(operation).map_err(PatchError::NotAJsonPatch)?;
        let Err(error) = json_patch::patch(json, &[operation]) else {
            continue;
        };
        if extent == Extent::Whole || !path.split('/').any(|part| UNREAD_FIELDS.contains(&part)) {
            return Err(error.into());
        }
        if !is_test && path.contains("/template/") {
            template = TemplateChange::NewRevision;
        }
    }
    Ok(template)
}

/// The server's library is laxer than RFC 6902: `replace` sets a key that is missing, and a
/// negative index counts from the end.
fn adapt_to_server(json: &Value, operation: &mut Value, path: &str) {
    let Some((parent, last)) = path.rsplit_once('/') else {
        return;
    };
    match json.pointer(parent) {
        Some(Value::Object(_)) if operation["op"] == "replace" => operation["op"] = "add".into(),
        Some(Value::Array(items)) => {
            let end = items.len() + usize::from(operation["op"] == "add");
            if let Some(Ok(back)) = last.strip_prefix('-').map(str::parse)
                && let Some(index) = end.checked_sub(back)
            {
                operation["path"] = format!("{parent}/{index}").into();
            }
        }
        _ => {}
    }
}

/// The model leaves out a container's empty `resources`, which the live object has.
fn restore_empty_resources(json: &mut Value, path: &str) {
    if let Some((parent, _)) = path.rsplit_once('/')
        && let Some(container) = parent.strip_suffix("/resources")
        && let Some(Value::Object(fields)) = json.pointer_mut(container)
    {
        fields.entry("resources").or_insert(Map::new().into());
    }
}
