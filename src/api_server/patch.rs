//! The three kinds of patch. Upstream: `k8s.io/apiserver/pkg/endpoints/handlers/patch.go`.

use serde_json::{Map, Value};

use super::{ApiServer, Invalidity, Refusal, TemplateChange, strategic_merge};
use crate::model::{Item, ignored_fields::misspelt_fields};

/// Fields that the model does not keep, so that a JSON patch of them cannot be checked.
const UNREAD_FIELDS: [&str; 10] = [
    "env",
    "envFrom",
    "args",
    "command",
    "volumeMounts",
    "livenessProbe",
    "readinessProbe",
    "startupProbe",
    "securityContext",
    "imagePullPolicy",
];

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
        let before = live.to_json();
        let mut after = before.clone();
        let mut template = TemplateChange::Unchanged;
        match patch_type {
            PatchType::Json => template = apply_json_patch(&mut after, patch)?,
            _ if !patch.is_object() => return Err(PatchError::NotAnObject),
            PatchType::Merge => json_patch::merge(&mut after, patch),
            PatchType::Strategic => strategic_merge::merge(&mut after, patch),
        }
        if after.pointer("/spec/template") != before.pointer("/spec/template") {
            template = TemplateChange::NewRevision;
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
        for slip in misspelt_fields(live, &after) {
            let kind = live.kind().name;
            self.warnings
                .add(format!("The patch of {kind} {}: {slip}", live.key()));
        }
        let item = live.kind().parse(&after.to_string());
        let item = item.map_err(|invalid| Refusal::Invalid(invalid.into()))?;
        if item.key() != live.key() {
            return Err(Refusal::Invalid(Invalidity::KeyFixed).into());
        }
        Ok(Patched { item, template })
    }
}

/// An operation on a field that is not kept is taken to change the pod template.
fn apply_json_patch(json: &mut Value, patch: &Value) -> Result<TemplateChange, PatchError> {
    let operations: json_patch::Patch =
        serde_json::from_value(patch.clone()).map_err(PatchError::NotAJsonPatch)?;
    let mut template = TemplateChange::Unchanged;
    for operation in operations.0 {
        let path = operation.path().as_str();
        if path.split('/').any(|part| UNREAD_FIELDS.contains(&part)) {
            template = TemplateChange::NewRevision;
            continue;
        }
        restore_empty_resources(json, path);
        json_patch::patch(json, std::slice::from_ref(&operation))?;
    }
    Ok(template)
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
