//! Whether a write changes a pod template, even where a snapshot has cut the template down.
//!
//! A snapshot holds one checksum for each template. It covers all that the last apply stated, so a
//! manifest with the same checksum changes nothing.

use serde_json::Value;

use super::defaults::canonical::{self, JOB_LABELS};
use crate::model::{Kind, Object, Ownership, Workload, kinds, template_digest};

/// The annotation that holds the checksum. It is empty once a step has changed the template.
pub const APPLIED_DIGEST: &str = "schedsim/applied-digest";

/// What an update does to a workload's pod template.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TemplateChange {
    Unchanged,
    /// It differs, if only in fields that the model does not keep. Its pods are out of date.
    NewRevision,
}

impl TemplateChange {
    /// Compares the templates of two workloads as the API server would store them.
    pub(super) fn between(kind: Kind, before: &Value, after: &Value) -> Self {
        if comparable_template(kind, before) == comparable_template(kind, after) {
            Self::Unchanged
        } else {
            Self::NewRevision
        }
    }
}

fn template_path(kind: Kind) -> &'static [&'static str] {
    if kind == kinds::CRON_JOB {
        &["spec", "jobTemplate", "spec", "template"]
    } else {
        &["spec", "template"]
    }
}

pub(super) fn comparable_template(kind: Kind, workload: &Value) -> Value {
    let path = template_path(kind).iter();
    let mut template = path.fold(workload, |value, name| &value[name]).clone();
    if kind == kinds::JOB
        && let Some(Value::Object(labels)) = template.pointer_mut("/metadata/labels")
    {
        labels.retain(|key, _| !JOB_LABELS.contains(&key.as_str()));
    }
    canonical::template(&template)
}

fn digest(kind: Kind, workload: &Value) -> String {
    template_digest::checksum(&comparable_template(kind, workload))
}

pub(super) fn owns_template(kind: Kind, ownership: &Ownership) -> bool {
    let owned = ownership.fields.at(template_path(kind));
    owned.is_some_and(|fields| !fields.is_empty())
}

/// The checksum for a snapshot of this object, unless it needs none or has one.
pub fn applied_digest(object: &Object, whole: &Value, last: Option<&Ownership>) -> Option<String> {
    if object.get::<Workload>().is_none() || is_cut_down(object) {
        return None;
    }
    let kind = object.kind();
    Some(match last {
        Some(last) if owns_template(kind, last) => digest(kind, &last.fields.pick("", whole)),
        _ => digest(kind, whole),
    })
}

pub(super) fn has_digest(object: &Object) -> bool {
    let names = [APPLIED_DIGEST, template_digest::DIGEST];
    names.iter().any(|name| object.annotation(name).is_some())
}

/// Whether the object may have fields that its JSON lacks.
pub(super) fn is_cut_down(object: &Object) -> bool {
    if !object.has_document() || has_digest(object) {
        return true;
    }
    // Older snapshots have no checksum for a Job, and lack this field, which it must have.
    let restart_policy = "/spec/template/spec/restartPolicy";
    object.kind() == kinds::JOB && object.whole_json().pointer(restart_policy).is_none()
}

/// Whether the live object's checksum shows that the manifest states the template that it has.
pub(super) fn matches_digest(live: &Object, manifest: &Value) -> bool {
    match live.annotation(APPLIED_DIGEST) {
        Some(applied) => applied == digest(live.kind(), manifest),
        None => live
            .annotation(template_digest::DIGEST)
            .is_some_and(|whole| whole == template_digest::digest(&manifest["spec"]["template"])),
    }
}

/// After a change to a cut-down template, no manifest can be shown to equal it.
pub(super) fn void_digest(object: &mut Object) {
    if has_digest(object) {
        object.annotate(APPLIED_DIGEST, String::new());
    }
}
