//! What the input or the release hides about devices.

use itertools::Itertools;
use k8s_openapi::api::resource::v1::{ResourceClaim, ResourceClaimTemplate, ResourceSlice};
use rustc_hash::FxHashMap;

use crate::{
    framework::{Gate, Release},
    model::{
        Cluster, Key, Notes, Pod, PodId, Symbol,
        device_claim::{self, Link, ServingClasses},
        kinds::device_taints::{DeviceTaintRule, is_tolerated},
    },
};

const RUN_WITHOUT_DEVICES: &str =
    "These pods run with missing or unallocated claims, so their devices count as free";

/// Adds the warnings that apply to the answers for these pods.
pub fn add(notes: &mut Notes, cluster: &Cluster, release: &Release, pods: &[PodId]) {
    let mut pods = pods
        .iter()
        .filter(|&&id| cluster.has_pod(id))
        .map(|&id| cluster.pod(id))
        .collect_vec();
    note_extended_resources(notes, cluster, release, &pods);
    if release.has(Gate::DRADeviceTaints) {
        note_evictions(notes, cluster, release);
    }
    if !(release.has(Gate::DRADeviceTaints) && release.has(Gate::DRADeviceTaintRules))
        && cluster.list::<DeviceTaintRule>().next().is_some()
    {
        notes.add(
            "DeviceTaintRules are ignored, because they need the gates DRADeviceTaints and \
             DRADeviceTaintRules."
                .into(),
        );
    }

    pods.retain(|pod| !pod.spec().resource_claims.is_empty());
    if pods.is_empty() {
        return;
    }
    if release.has(Gate::DynamicResourceAllocation) {
        note_missing_templates(notes, cluster, &pods);
        note_running_pods_without_devices(notes, cluster);
    } else {
        let sentence =
            "DynamicResourceAllocation is off in this release, so device claims are ignored for";
        for pod in pods {
            notes.about(pod.key(), sentence);
        }
    }
}

/// The pod's extended resources that a DeviceClass can serve.
fn served<'a>(classes: &'a ServingClasses, pod: &'a Pod) -> impl Iterator<Item = Symbol> {
    let resources = pod
        .shape
        .usage
        .requested
        .iter()
        .map(|(resource, _)| resource);
    resources.filter(|&resource| classes.class_of(resource).is_some())
}

fn note_extended_resources(notes: &mut Notes, cluster: &Cluster, release: &Release, pods: &[&Pod]) {
    let classes = ServingClasses::of(cluster);
    if !release.has(Gate::DRAExtendedResource) {
        for pod in pods {
            for resource in served(&classes, pod) {
                let sentence = format!(
                    "A DeviceClass can provide {resource}, but DRAExtendedResource is off, so it \
                     does not for"
                );
                notes.about(pod.key(), sentence);
            }
        }
        return;
    }
    if pods
        .iter()
        .all(|pod| served(&classes, pod).next().is_none())
    {
        return;
    }
    for id in cluster.pods() {
        let Some(node) = cluster.node_of(id) else {
            continue;
        };
        let pod = cluster.pod(id);
        let needs_devices = served(&classes, pod)
            .any(|resource| cluster.node(node).allocatable().get(resource) == 0);
        if needs_devices && device_claim::implied_by(cluster, pod).is_none() {
            notes.about(pod.key(), RUN_WITHOUT_DEVICES);
        }
    }
}

/// Names the users of devices that have a NoExecute taint which their claim does not tolerate.
fn note_evictions(notes: &mut Notes, cluster: &Cluster, release: &Release) {
    let sentence = "A device's NoExecute taint evicts these pods, which is not modelled, so they \
                    keep running";
    let mut taints = FxHashMap::<_, Vec<_>>::default();
    for ResourceSlice { spec, .. } in cluster.list() {
        for device in spec.devices.iter().flatten() {
            if let Some(own) = &device.taints {
                let id = (&spec.driver, &spec.pool.name, &device.name);
                taints.entry(id).or_default().extend(own);
            }
        }
    }
    let mut rules = Vec::new();
    if release.has(Gate::DRADeviceTaintRules) {
        rules.extend(cluster.list::<DeviceTaintRule>());
    }
    for claim in cluster.list::<ResourceClaim>() {
        let is_evicted = device_claim::allocated_devices(claim).iter().any(|result| {
            let from_rules = rules.iter().filter(|rule| {
                let mut selector = rule.spec.device_selector.iter();
                selector.any(|it| it.selects(&result.driver, &result.pool, &result.device))
            });
            let own = taints.get(&(&result.driver, &result.pool, &result.device));
            let tolerations = result.tolerations.as_deref().unwrap_or_default();
            from_rules
                .map(|rule| &rule.spec.taint)
                .chain(own.into_iter().flatten().copied())
                .any(|taint| taint.effect == "NoExecute" && !is_tolerated(taint, tolerations))
        });
        if !is_evicted {
            continue;
        }
        let namespace = claim.metadata.namespace.as_deref().unwrap_or_default();
        for consumer in device_claim::consumers(claim) {
            notes.about(Key::new(namespace, &consumer.name), sentence);
        }
    }
}

fn note_missing_templates(notes: &mut Notes, cluster: &Cluster, pods: &[&Pod]) {
    for pod in pods {
        for entry in &pod.spec().resource_claims {
            let Link::Awaited(name) = device_claim::link(pod, entry) else {
                continue;
            };
            let template = cluster.get::<ResourceClaimTemplate>(pod.namespace(), name);
            if template.is_none() {
                notes.about(
                    pod.key(),
                    format!("There is no ResourceClaimTemplate {name:?} to make the claims of"),
                );
            }
        }
    }
}

fn note_running_pods_without_devices(notes: &mut Notes, cluster: &Cluster) {
    for id in cluster.pods() {
        let pod = cluster.pod(id);
        if pod.node_name.is_none() {
            continue;
        }
        let mut claims = device_claim::of_pod(cluster, pod);
        if claims.any(|claim| claim.and_then(device_claim::allocation).is_none()) {
            notes.about(pod.key(), RUN_WITHOUT_DEVICES);
        }
    }
}
