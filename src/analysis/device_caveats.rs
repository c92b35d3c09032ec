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
    let pods = || {
        pods.iter()
            .filter(|&&id| cluster.has_pod(id))
            .map(|&id| cluster.pod(id))
    };
    for resource in cluster
        .list::<DeviceClass>()
        .filter_map(|class| class.spec.extended_resource_name.as_deref())
    {
        for pod in pods().filter(|pod| pod.usage().requested.get(resource.into()) > 0) {
            notes.about(
                pod.key(),
                format!("A DeviceClass can provide {resource}, which is not modelled for"),
            );
        }
    }
    let claimants = pods()
        .filter(|pod| !pod.spec().resource_claims.is_empty())
        .collect_vec();
    if !release.has(Gate::DynamicResourceAllocation) {
        let sentence =
            "DynamicResourceAllocation is off in this release, so device claims are ignored for";
        return claimants
            .iter()
            .for_each(|pod| notes.about(pod.key(), sentence));
    }
    for pod in &claimants {
        for template in missing_templates(cluster, pod) {
            notes.about(
                pod.key(),
                format!("There is no ResourceClaimTemplate {template:?} to make the claims of"),
            );
        }
    }
    if !claimants.is_empty() {
        let holds_nothing = |pod: &&Pod| {
            device_claim::of_pod(cluster, pod)
                .any(|it| it.and_then(device_claim::allocation).is_none())
        };
        for pod in cluster
            .pods()
            .map(|id| cluster.pod(id))
            .filter(|pod| pod.node_name.is_some())
            .filter(holds_nothing)
        {
            notes.about(
                pod.key(),
                "These pods run with missing or unallocated claims, so their devices count as free",
            );
        }
    }
}

fn missing_templates<'a>(cluster: &'a Cluster, pod: &'a Pod) -> impl Iterator<Item = &'a str> {
    pod.spec()
        .resource_claims
        .iter()
        .filter_map(|entry| match device_claim::link(pod, entry) {
            Link::Awaited(name)
                if cluster
                    .get::<ResourceClaimTemplate>(&pod.meta.namespace, name)
                    .is_none() =>
            {
                Some(name)
            }
            _ => None,
        })
}
