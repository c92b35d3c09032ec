//! Scheduling fields that are misspelt or misplaced, which would otherwise be ignored like any unknown field.

use serde_json::Value;

use super::piece::join;

const REQUIRED: &str = "requiredDuringSchedulingIgnoredDuringExecution";
const PREFERRED: &str = "preferredDuringSchedulingIgnoredDuringExecution";
/// Fields of a pod's spec that one wrong indent puts elsewhere.
const POD_RULES: [&str; 5] =
    ["affinity", "nodeSelector", "priorityClassName", "tolerations", "topologySpreadConstraints"];

#[derive(Debug)]
pub struct Slip {
    pub path: String,
    pub advice: String,
}

/// Checks a pod, or a workload and its pod template.
pub fn check(object: &Value, is_pod: bool) -> Vec<Slip> {
    let mut slips = Vec::new();
    walk(&object["spec"], if is_pod { "pod" } else { "workload" }, "spec", &mut slips);
    slips
}

/// The fields that matter at each place, which is named after the field that leads there.
#[rustfmt::skip]
fn fields_at(place: &str) -> &'static [&'static str] {
    match place {
        "workload" => &["jobTemplate", "parallelism", "replicas", "template", "volumeClaimTemplates"],
        "template" | "jobTemplate" => &["metadata", "spec"],
        "metadata" => &["labels"],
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
        "labelSelector" | "namespaceSelector" => &["matchExpressions", "matchLabels"],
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
                ("template", "spec") => "pod",
                ("jobTemplate", "spec") => "workload",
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
    near.map(|(_, field)| format!("did you mean `{field}`?"))
}

/// `None` if `key` is too unlike `field` to be a slip. A field from a newer release must not count as one.
fn distance(key: &str, field: &str) -> Option<usize> {
    let allowed = 1 + field.len() / 8;
    let is_comparable = key.len().abs_diff(field.len()) <= allowed;
    is_comparable.then(|| strsim::osa_distance(&key.to_lowercase(), &field.to_lowercase())).filter(|&d| d <= allowed)
}
