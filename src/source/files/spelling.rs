//! Scheduling fields that are misspelt or misplaced, which would otherwise be ignored like any unknown field.

use std::fmt;

use k8s_openapi::api::policy::v1::PodDisruptionBudget;
use serde_json::Value;

use super::{normalise::is_resource_name, piece::join};
use crate::model::{Item, Workload};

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
pub enum Sort {
    Pod,
    Node,
    Workload,
    Budget,
}

impl Sort {
    pub fn of(item: &Item) -> Option<Self> {
        match item {
            Item::Pod(_) => Some(Self::Pod),
            Item::Node(_) => Some(Self::Node),
            Item::Object(object) if object.get::<Workload>().is_some() => Some(Self::Workload),
            Item::Object(object) => object.get::<PodDisruptionBudget>().map(|_| Self::Budget),
        }
    }
}

#[derive(Debug)]
pub struct Slip {
    pub path: String,
    pub advice: String,
}

impl fmt::Display for Slip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` is ignored: {}", self.path, self.advice)
    }
}

pub fn check(object: &Value, sort: Sort) -> Vec<Slip> {
    let root = match sort {
        Sort::Pod => "podObject",
        Sort::Node => "nodeObject",
        Sort::Workload => "workloadObject",
        Sort::Budget => "budgetObject",
    };
    let mut slips = Vec::new();
    walk(object, root, "", &mut slips);
    slips
}

/// A sentence for each slip in `edited`, which is `item` as JSON after a change.
pub fn misspelt_fields(item: &Item, edited: &Value) -> Vec<String> {
    Sort::of(item)
        .into_iter()
        .flat_map(|sort| check(edited, sort))
        .map(|slip| slip.to_string())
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

fn walk(value: &Value, place: &str, path: &str, slips: &mut Vec<Slip>) {
    let known = fields_at(place);
    if known.is_empty() {
        return;
    }
    for (index, entry) in value.as_array().into_iter().flatten().enumerate() {
        walk(entry, place, &format!("{path}[{index}]"), slips);
    }
    for (key, child) in value.as_object().into_iter().flatten() {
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
            walk(child, below, &join(path, key), slips);
        } else if let Some(advice) = advice(key, place) {
            slips.push(Slip {
                path: join(path, key),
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
    let home = PLACES_IN_AFFINITY
        .iter()
        .find(|home| fields_at(home).contains(&key));
    if let Some(home) =
        home.filter(|_| PLACES_IN_AFFINITY.contains(&place) || place == "topologySpreadConstraints")
    {
        return Some(format!(
            "it belongs at another depth, such as under `{home}`"
        ));
    }
    let closeness =
        |field: &str| distance(key, field).or(is_part_of(key, field).then_some(field.len()));
    let near = fields_at(place)
        .iter()
        .filter_map(|field| Some((closeness(field)?, field)))
        .min();
    let is_bare_label = matches!(place, "labelSelector" | "namespaceSelector");
    near.map(|(_, field)| format!("did you mean `{field}`?"))
        .or_else(|| is_bare_label.then(|| "it belongs under `matchLabels`".into()))
}

/// Whether `key` is the field with its start or its end left off.
fn is_part_of(key: &str, field: &str) -> bool {
    let (key, field) = (key.to_lowercase(), field.to_lowercase());
    key.len() >= SHORTEST_PART && (field.starts_with(&key) || field.ends_with(&key))
}

/// `None` if `key` is too unlike `field` to be a slip. A field from a newer release must not count as one.
pub fn distance(key: &str, field: &str) -> Option<usize> {
    let allowed = 1 + field.len() / 8;
    let is_comparable = key.chars().count().abs_diff(field.len()) <= allowed;
    is_comparable
        .then(|| strsim::osa_distance(&key.to_lowercase(), &field.to_lowercase()))
        .filter(|&d| d <= allowed)
}
