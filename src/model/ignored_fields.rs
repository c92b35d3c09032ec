//! Scheduling fields that are misspelt or misplaced, which would otherwise be ignored like any
//! unknown field.

use std::fmt;

use k8s_openapi::api::policy::v1::PodDisruptionBudget;
use serde_json::Value;

use super::{Item, Workload, json::join_field_paths, requests::is_resource_name};

const REQUIRED: &str = "requiredDuringSchedulingIgnoredDuringExecution";
const PREFERRED: &str = "preferredDuringSchedulingIgnoredDuringExecution";
/// Fields of a pod's spec that one wrong indent puts elsewhere.
const POD_RULES: [&str; 5] = [
    "affinity",
    "nodeSelector",
    "priorityClassName",
    "tolerations",
    "topologySpreadConstraints",
];

const PLACES_IN_AFFINITY: [&str; 10] = [
    "affinity",
    "nodeAffinity",
    "podAffinity",
    "podAntiAffinity",
    "labelSelector",
    REQUIRED,
    PREFERRED,
    "podAffinityTerm",
    "nodeSelectorTerms",
    "preference",
];
/// Real fields, such as `name`, are short parts of others.
const SHORTEST_PART: usize = 8;

/// The kinds of object that are checked.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum CheckedKind {
    Pod,
    Node,
    Workload,
    Budget,
}

impl CheckedKind {
    pub fn of(item: &Item) -> Option<Self> {
        match item {
            Item::Pod(_) => Some(Self::Pod),
            Item::Node(_) => Some(Self::Node),
            Item::Object(object) if object.get::<Workload>().is_some() => Some(Self::Workload),
            Item::Object(object) => object.get::<PodDisruptionBudget>().map(|_| Self::Budget),
        }
    }
}

/// A field that has no effect where it stands.
#[derive(Debug)]
pub struct IgnoredField {
    pub path: String,
    pub advice: String,
}

impl fmt::Display for IgnoredField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` is ignored: {}", self.path, self.advice)
    }
}

pub fn check(object: &Value, kind: CheckedKind) -> Vec<IgnoredField> {
    let root = match kind {
        CheckedKind::Pod => "podObject",
        CheckedKind::Node => "nodeObject",
        CheckedKind::Workload => "workloadObject",
        CheckedKind::Budget => "budgetObject",
    };
    let mut ignored = Vec::new();
    walk(object, root, "", &mut ignored);
    ignored
}

/// A sentence for each ignored field in `edited`, which is `item` as JSON after a change.
pub fn misspelt_fields(item: &Item, edited: &Value) -> Vec<String> {
    let Some(kind) = CheckedKind::of(item) else {
        return Vec::new();
    };
    check(edited, kind)
        .iter()
        .map(ToString::to_string)
        .collect()
}

/// The fields that matter at each place, which is named after the field that leads there.
#[rustfmt::skip]
fn fields_at(place: &str) -> &'static [&'static str] {
    match place {
        "podObject" | "nodeObject" | "workloadObject" | "budgetObject" => &["metadata", "spec", "status"],
        "node" => &["taints", "unschedulable"],
        "nodeStatus" => &["allocatable", "capacity"],
        "taints" => &["effect", "key", "value"],
        "budget" => &["maxUnavailable", "minAvailable", "selector"],
        "workload" => &[
            "completions", "jobTemplate", "parallelism", "podManagementPolicy", "replicas", "selector", "strategy",
            "template", "updateStrategy", "volumeClaimTemplates",
        ],
        "strategy" | "updateStrategy" => &["rollingUpdate", "type"],
        "rollingUpdate" => &["maxSurge", "maxUnavailable", "partition"],
        "template" | "jobTemplate" => &["metadata", "spec"],
        "metadata" => &["labels", "namespace"],
        "pod" => &[
            "affinity", "containers", "hostNetwork", "initContainers", "nodeName", "nodeSelector", "overhead",
            "preemptionPolicy", "priority", "priorityClassName", "resourceClaims", "resources", "runtimeClassName",
            "schedulerName", "schedulingGates", "tolerations", "topologySpreadConstraints", "volumes",
        ],
        "containers" | "initContainers" => &["ports", "resources", "restartPolicy"],
        "resources" => &["claims", "limits", "requests"],
        "ports" => &["containerPort", "hostIP", "hostPort", "protocol"],
        "volumes" => &["ephemeral", "persistentVolumeClaim"],
        "persistentVolumeClaim" => &["claimName"],
        "tolerations" => &["effect", "key", "operator", "tolerationSeconds", "value"],
        "affinity" => &["nodeAffinity", "podAffinity", "podAntiAffinity"],
        "nodeAffinity" | "podAffinity" | "podAntiAffinity" => &[REQUIRED, PREFERRED],
        PREFERRED => &["podAffinityTerm", "preference", "weight"],
        REQUIRED | "podAffinityTerm" => &[
            "labelSelector", "matchLabelKeys", "mismatchLabelKeys", "namespaceSelector", "namespaces",
            "nodeSelectorTerms", "topologyKey",
        ],
        "nodeSelectorTerms" | "preference" => &["matchExpressions", "matchFields"],
        "labelSelector" | "namespaceSelector" | "selector" => &["matchExpressions", "matchLabels"],
        "matchExpressions" | "matchFields" => &["key", "operator", "values"],
        "topologySpreadConstraints" => &[
            "labelSelector", "matchLabelKeys", "maxSkew", "minDomains", "nodeAffinityPolicy", "nodeTaintsPolicy",
            "topologyKey", "whenUnsatisfiable",
        ],
        _ => &[],
    }
}

fn walk(value: &Value, place: &str, path: &str, ignored: &mut Vec<IgnoredField>) {
    let known = fields_at(place);
    if known.is_empty() {
        return;
    }
    if let Value::Array(entries) = value {
        for (index, entry) in entries.iter().enumerate() {
            walk(entry, place, &format!("{path}[{index}]"), ignored);
        }
    }
    let Value::Object(fields) = value else { return };
    for (key, child) in fields {
        if known.contains(&key.as_str()) {
            let below = match (place, key.as_str()) {
                ("podObject" | "template", "spec") => "pod",
                ("workloadObject" | "jobTemplate", "spec") => "workload",
                ("nodeObject", "spec") => "node",
                ("nodeObject", "status") => "nodeStatus",
                ("budgetObject", "spec") => "budget",
                ("budget", "selector") => "labelSelector",
                (_, key) => key,
            };
            walk(child, below, &join_field_paths(path, key), ignored);
        } else if let Some(advice) = advice(key, place) {
            ignored.push(IgnoredField {
                path: join_field_paths(path, key),
                advice,
            });
        }
    }
}

fn advice(key: &str, place: &str) -> Option<String> {
    let is_container = matches!(place, "containers" | "initContainers");
    if POD_RULES.contains(&key)
        && (is_container || matches!(place, "workload" | "template" | "metadata"))
    {
        return Some("it belongs in the pod's spec, beside `containers`".into());
    }
    if is_container && matches!(key, "requests" | "limits") {
        return Some("it belongs under `resources`".into());
    }
    if place == "pod" && fields_at("affinity").contains(&key) {
        return Some("it belongs under `affinity`".into());
    }
    if place == "resources" && is_resource_name(key) {
        return Some("it belongs under `requests` or `limits`".into());
    }
    let is_in_affinity =
        PLACES_IN_AFFINITY.contains(&place) || place == "topologySpreadConstraints";
    if is_in_affinity
        && let Some(home) = PLACES_IN_AFFINITY
            .iter()
            .find(|home| fields_at(home).contains(&key))
    {
        return Some(format!(
            "it belongs at another depth, such as under `{home}`"
        ));
    }
    if let Some(field) = closest_field(key, place) {
        return Some(format!("did you mean `{field}`?"));
    }
    if matches!(place, "labelSelector" | "namespaceSelector") {
        return Some("it belongs under `matchLabels`".into());
    }
    None
}

/// The field at `place` that `key` is most likely a misspelling of.
fn closest_field(key: &str, place: &str) -> Option<&'static str> {
    let mut candidates = Vec::new();
    for &field in fields_at(place) {
        if let Some(edits) = distance(key, field) {
            candidates.push((edits, field));
        } else if is_part_of(key, field) {
            candidates.push((field.len(), field));
        }
    }
    candidates.into_iter().min().map(|(_, field)| field)
}

/// Whether `key` is the field with its start or its end left off.
fn is_part_of(key: &str, field: &str) -> bool {
    let key = key.to_lowercase();
    let field = field.to_lowercase();
    key.len() >= SHORTEST_PART && (field.starts_with(&key) || field.ends_with(&key))
}

/// `None` if `key` is too unlike `field` to be a misspelling of it. A field from a newer release
/// must not count as one.
pub fn distance(key: &str, field: &str) -> Option<usize> {
    let allowed = 1 + field.len() / 8;
    if key.chars().count().abs_diff(field.len()) > allowed {
        return None;
    }
    let edits = strsim::osa_distance(&key.to_lowercase(), &field.to_lowercase());
    (edits <= allowed).then_some(edits)
}
