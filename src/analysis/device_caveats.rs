//! What the input or the release hides about devices.

use itertools::Itertools;
use k8s_openapi::api::resource::v1::{DeviceClass, ResourceClaimTemplate};

use crate::{
    framework::{Gate, Release},
    model::{
        Cluster, Notes, Pod, PodId,
        device_claim::{self, Link},
    },
};

/// Adds the warnings that apply to the answers for these pods.
pub fn add(notes: &mut Notes, cluster: &Cluster, release: &Release, pods: &[PodId]) {
    let mut pods = pods
        .iter()
        .filter(|&&id| cluster.has_pod(id))
        .map(|&id| cluster.pod(id))
        .collect_vec();
    note_extended_resources(notes, cluster, &pods);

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

fn note_extended_resources(notes: &mut Notes, cluster: &Cluster, pods: &[&Pod]) {
    for class in cluster.list::<DeviceClass>() {
        let Some(resource) = &class.spec.extended_resource_name else {
            continue;
        };
        let sentence = format!("A DeviceClass can provide {resource}, which is not modelled for");
        for pod in pods {
            if pod.request(resource) > 0 {
                notes.about(pod.key(), sentence.clone());
            }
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
    let sentence =
        "These pods run with missing or unallocated claims, so their devices count as free";
    for id in cluster.pods() {
        let pod = cluster.pod(id);
        if pod.node_name.is_none() {
            continue;
        }
        let mut claims = device_claim::of_pod(cluster, pod);
        if claims.any(|claim| claim.and_then(device_claim::allocation).is_none()) {
            notes.about(pod.key(), sentence);
        }
    }
}
