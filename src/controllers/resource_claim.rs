//! Makes ResourceClaims from templates, and frees them after their pods.
//!
//! Upstream: `pkg/controller/resourceclaim/controller.go`.

use itertools::Itertools;
use k8s_openapi::{
    api::{
        core::v1::PodResourceClaimStatus,
        resource::v1::{ResourceClaim, ResourceClaimTemplate},
    },
    apimachinery::pkg::apis::meta::v1::ObjectMeta,
};

use super::controller::{Context, Controller, Write};
use crate::{
    api_server::WatchEvent,
    model::{
        Cluster, Key, Object, Pod, PodId, Resource,
        device_claim::{self, Link},
        generated_name,
    },
};

#[derive(Clone)]
pub struct ResourceClaims;

impl Controller for ResourceClaims {
    fn on_event(&mut self, event: &WatchEvent, cx: &mut Context<'_>) {
        match event {
            WatchEvent::PodCreated { pod, .. } => serve(*pod, cx),
            WatchEvent::ObjectWritten { new, .. } if new.kind() == ResourceClaimTemplate::KIND => {
                for pod in cx.cluster.pending_pods() {
                    serve(pod, cx);
                }
            }
            WatchEvent::PodGone(pod) => release(cx.cluster.pod(*pod), cx),
            _ => {}
        }
    }
}

/// Makes the claims that the pod still needs and whose templates exist, and names them in its
/// status.
pub fn serve(id: PodId, cx: &mut Context<'_>) {
    let pod = cx.cluster.pod(id);
    if pod.spec().resource_claims.is_empty() || !cx.cluster.has_pod(id) {
        return;
    }
    let mut served = pod.clone();
    let mut claims: Vec<Object> = Vec::new();
    for entry in &pod.spec().resource_claims {
        let Link::Awaited(template) = device_claim::link(&served, entry) else {
            continue;
        };
        let Some(template) = cx
            .cluster
            .get::<ResourceClaimTemplate>(pod.namespace(), template)
        else {
            continue;
        };
        let name = unused_name(cx.cluster, pod, &entry.name, &claims);
        claims.push(Object::new(ResourceClaim {
            metadata: ObjectMeta {
                name: Some(name.clone()),
                namespace: Some(pod.namespace().into()),
                owner_references: Some(vec![pod.as_owner_reference()]),
                ..template.spec.metadata.clone().unwrap_or_default()
            },
            spec: template.spec.spec.clone(),
            status: None,
        }));
        served
            .status
            .resource_claim_statuses
            .push(PodResourceClaimStatus {
                name: entry.name.clone(),
                resource_claim_name: Some(name),
            });
    }
    if !claims.is_empty() {
        cx.writes.extend(claims.into_iter().map(Write::Create));
        cx.writes.push(Write::UpdatePodStatus(id, served.into()));
    }
}

fn unused_name(cluster: &Cluster, pod: &Pod, entry: &str, planned: &[Object]) -> String {
    let prefix = format!("{}-{entry}-", pod.name());
    let mut serial = 0;
    loop {
        let name = generated_name(&prefix, serial);
        let key = Key { name, ..pod.key() };
        let is_planned = planned.iter().any(|claim| claim.key() == key);
        if !is_planned && cluster.object(ResourceClaim::KIND, key).is_none() {
            return name.to_string();
        }
        serial += 1;
    }
}

/// Takes a pod that is gone out of its claims, and frees or deletes those that nobody else uses.
fn release(pod: &Pod, cx: &mut Context<'_>) {
    let claims = device_claim::of_pod(cx.cluster, pod).flatten();
    let claims = claims.chain(device_claim::implied_by(cx.cluster, pod));
    for claim in claims.unique_by(|claim| device_claim::name(claim)) {
        let mut consumers = device_claim::consumers(claim).to_vec();
        consumers.retain(|consumer| !device_claim::is_pod(consumer, pod));
        if !consumers.is_empty() {
            let mut shared = claim.clone();
            shared.status.get_or_insert_default().reserved_for = Some(consumers);
            update_if_changed(claim, shared, cx);
            continue;
        }
        let is_deleted =
            device_claim::is_owned_by(claim, pod) || claim.metadata.deletion_timestamp.is_some();
        // A typed claim may leave out its reservations. Then the pods that run with it stand for
        // them.
        let is_freed = is_deleted
            || device_claim::is_reserved_for(claim, pod)
            || (pod.node_name.is_some() && !runs_any_pod(cx.cluster, claim));
        if is_freed {
            update_if_changed(claim, device_claim::deallocated(claim), cx);
        }
        if is_deleted {
            let name = claim.metadata.name.as_deref().unwrap_or_default();
            let key = Key::new(pod.namespace(), name);
            cx.writes.push(Write::Delete(ResourceClaim::KIND, key));
        }
    }
}

fn update_if_changed(old: &ResourceClaim, new: ResourceClaim, cx: &mut Context<'_>) {
    if *old != new {
        cx.writes.push(Write::Update(Object::new(new)));
    }
}

fn runs_any_pod(cluster: &Cluster, claim: &ResourceClaim) -> bool {
    let pods = cluster.pods().map(|id| cluster.pod(id));
    let placed = pods.filter(|pod| pod.node_name.is_some());
    let mut used = placed
        .flat_map(|pod| device_claim::of_pod(cluster, pod))
        .flatten();
    used.any(|used| std::ptr::eq(used, claim))
}
