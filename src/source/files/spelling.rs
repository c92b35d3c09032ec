//! Scheduling fields that are misspelt or misplaced, which would otherwise be ignored like any unknown field.

use std::fmt;

use k8s_openapi::api::policy::v1::PodDisruptionBudget;
use serde_json::Value;

use super::piece::join;
use crate::model::{Item, Workload};

const REQUIRED: &str = "requiredDuringSchedulingIgnoredDuringExecution";
const PREFERRED: &str = "preferredDuringSchedulingIgnoredDuringExecution";
/// Fields of a pod's spec that one wrong indent puts elsewhere.
const POD_RULES: [&str; 5] =
    ["affinity", "nodeSelector", "priorityClassName", "tolerations", "topologySpreadConstraints"];

/// The kinds of object that are checked.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Subject {
    Pod,
    Node,
    Workload,
    Budget,
}

impl Subject {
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

pub fn check(object: &Value, subject: Subject) -> Vec<Slip> {
    let root = match subject {
        Subject::Pod => "podObject",
        Subject::Node => "nodeObject",
        Subject::Workload => "workloadObject",
        Subject::Budget => "budgetObject",
    };
    let mut slips = Vec::new();
    walk(object, root, "", &mut slips);
    slips
}

/// A sentence for each slip in `edited`, which is `item` as JSON after a change.
pub fn misspelt_fields(item: &Item, edited: &Value) -> Vec<String> {
    Subject::of(item).into_iter().flat_map(|subject| check(edited, subject)).map(|slip| slip.to_string()).collect()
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
            slips.push(Slip { path: join(path, key), advice });
        }
    }
}

fn advice(key: &str, place: &str) -> Option<String> {
    let is_container = matches!(place, "containers" | "initContainers");
    if POD_RULES.contains(&key) && (is_container || matches!(place, "workload" | "template")) {
        return Some("it belongs in the pod's spec, beside `containers`".into());
    }
    if is_container && matches!(key, "requests" | "limits") {
        return Some("it belongs under `resources`".into());
    }
    if place == "pod" && fields_at("affinity").contains(&key) {
        return Some("it belongs under `affinity`".into());
    }
    let near = fields_at(place).iter().filter_map(|field| Some((distance(key, field)?, field))).min();
    let is_bare_label = matches!(place, "labelSelector" | "namespaceSelector");
    near.map(|(_, field)| format!("did you mean `{field}`?"))
        .or_else(|| is_bare_label.then(|| "it belongs under `matchLabels`".into()))
}

/// `None` if `key` is too unlike `field` to be a slip. A field from a newer release must not count as one.
pub fn distance(key: &str, field: &str) -> Option<usize> {
    let allowed = 1 + field.len() / 8;
    let is_comparable = key.chars().count().abs_diff(field.len()) <= allowed;
    is_comparable.then(|| strsim::osa_distance(&key.to_lowercase(), &field.to_lowercase())).filter(|&d| d <= allowed)
}
