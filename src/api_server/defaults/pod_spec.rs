//! Defaults of a pod's spec. Upstream: `pkg/apis/core/v1/defaults.go`, and
//! `pkg/registry/core/pod/strategy.go` for `matchLabelKeys`.

use k8s_openapi::{
    api::core::v1::{PodAffinityTerm, WeightedPodAffinityTerm},
    apimachinery::pkg::apis::meta::v1::{LabelSelector, LabelSelectorRequirement},
};

use crate::{
    framework::{Gate, Release},
    model::{DEFAULT_SCHEDULER, Labels, PodSpec, ResourceList, Resources, requests},
};

/// Adds the amounts that the list does not state.
pub fn fill(list: &mut ResourceList, defaults: &ResourceList) {
    for (&name, &quantity) in defaults {
        list.entry(name).or_insert(quantity);
    }
}

pub fn set_defaults(spec: &mut PodSpec, release: &Release) {
    let host_network = spec.host_network;
    for container in spec.all_containers_mut() {
        let Resources { requests, limits } = &mut container.resources;
        fill(requests, limits);
        for (_, quantity) in requests.iter_mut().chain(limits) {
            *quantity = quantity.rounded_to_millis();
        }
        for port in &mut container.ports {
            port.protocol.get_or_insert_with(|| "TCP".into());
            if host_network && port.host_port == 0 {
                port.host_port = port.container_port;
            }
        }
    }
    spec.scheduler_name
        .get_or_insert_with(|| DEFAULT_SCHEDULER.into());
    spec.termination_grace_period_seconds.get_or_insert(30);
    if !release.has(Gate::PodLevelResources) {
        spec.resources = Resources::default();
    } else if spec.resources != Resources::default()
        && !release.has(Gate::PodLevelResourcesFixDefaulting)
    {
        default_huge_page_limits(spec);
        if !spec.resources.limits.is_empty() {
            default_pod_level_requests(spec);
        }
    }
}

/// The pod-level defaults that wait until admission has added its containers and amounts.
pub fn set_defaults_after_admission(spec: &mut PodSpec, release: &Release) {
    if spec.resources != Resources::default() && release.has(Gate::PodLevelResourcesFixDefaulting) {
        default_huge_page_limits(spec);
        default_pod_level_requests(spec);
        default_pod_level_limits(spec);
    }
}

/// A pod-level request gets a limit if every container has one.
fn default_pod_level_limits(spec: &mut PodSpec) {
    let mut limits = requests::container_total(spec, |it| it.resources.limits.clone());
    requests::raise(&mut limits, &spec.resources.requests);
    limits.retain(|name, _| {
        spec.resources.requests.contains_key(name)
            && spec
                .all_containers()
                .all(|it| it.resources.limits.contains_key(name))
    });
    fill(&mut spec.resources.limits, &limits);
}

fn default_huge_page_limits(spec: &mut PodSpec) {
    let mut huge_pages = requests::container_total(spec, |it| it.resources.limits.clone());
    huge_pages.retain(|name, _| {
        name.starts_with("hugepages-") && !spec.resources.requests.contains_key(name)
    });
    fill(&mut spec.resources.limits, &huge_pages);
}

fn default_pod_level_requests(spec: &mut PodSpec) {
    let mut summed = requests::container_total(spec, |it| it.resources.requests.clone());
    summed.retain(|name, _| *name == "cpu" || *name == "memory");
    fill(&mut spec.resources.requests, &summed);
    fill(&mut spec.resources.requests, &spec.resources.limits);
}

/// Writes the pod's own values of `matchLabelKeys` and `mismatchLabelKeys` into its selectors.
pub fn merge_label_keys(spec: &mut PodSpec, labels: &Labels, release: &Release) {
    if release.has(Gate::MatchLabelKeysInPodTopologySpreadSelectorMerge) {
        for spread in &mut spec.topology_spread_constraints {
            let keys = spread.match_label_keys.as_deref();
            require(&mut spread.label_selector, keys, "In", labels);
        }
    }
    let Some(affinity) = spec.affinity.as_deref_mut() else {
        return;
    };
    if let Some(rules) = &mut affinity.pod_affinity {
        merge_into_terms(
            &mut rules.required_during_scheduling_ignored_during_execution,
            &mut rules.preferred_during_scheduling_ignored_during_execution,
            labels,
        );
    }
    if let Some(rules) = &mut affinity.pod_anti_affinity {
        merge_into_terms(
            &mut rules.required_during_scheduling_ignored_during_execution,
            &mut rules.preferred_during_scheduling_ignored_during_execution,
            labels,
        );
    }
}

fn merge_into_terms(
    required: &mut Option<Vec<PodAffinityTerm>>,
    preferred: &mut Option<Vec<WeightedPodAffinityTerm>>,
    labels: &Labels,
) {
    let preferred = preferred.iter_mut().flatten();
    let preferred = preferred.map(|weighted| &mut weighted.pod_affinity_term);
    for term in required.iter_mut().flatten().chain(preferred) {
        let selector = &mut term.label_selector;
        require(selector, term.match_label_keys.as_deref(), "In", labels);
        require(
            selector,
            term.mismatch_label_keys.as_deref(),
            "NotIn",
            labels,
        );
    }
}

/// Adds a requirement for each of the keys that the pod has a label for.
fn require(
    selector: &mut Option<LabelSelector>,
    keys: Option<&[String]>,
    operator: &str,
    labels: &Labels,
) {
    let Some(selector) = selector else { return };
    for key in keys.unwrap_or_default() {
        let Some(value) = labels.get(key) else {
            continue;
        };
        let requirement = LabelSelectorRequirement {
            key: key.clone(),
            operator: operator.into(),
            values: Some(vec![value.into()]),
        };
        let expressions = selector.match_expressions.get_or_insert_default();
        if !expressions.contains(&requirement) {
            expressions.push(requirement);
        }
    }
}
