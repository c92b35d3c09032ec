//! Makes the claims of pods' ephemeral volumes, and deletes them with their pods.
//!
//! Upstream: `pkg/controller/volume/ephemeral/controller.go`.

use k8s_openapi::{
    api::core::v1::{PersistentVolumeClaim, ResourceQuota},
    apimachinery::pkg::apis::meta::v1::ObjectMeta,
};

use super::controller::{Context, Controller, Write};
use crate::{
    api_server::WatchEvent,
    model::{
        Content, Invalid, Object, Pod, PodId, Resource, Symbol, kinds,
        storage::{self, ClaimUse},
    },
};

#[derive(Clone)]
pub struct EphemeralVolumes;

impl Controller for EphemeralVolumes {
    fn on_event(&mut self, event: &WatchEvent, cx: &mut Context<'_>) {
        match event {
            WatchEvent::PodCreated { pod, .. } => create_claims(*pod, cx),
            WatchEvent::PodGone(pod) => delete_claims(cx.cluster.pod(*pod), cx),
            WatchEvent::ObjectWritten { new: object, .. } | WatchEvent::ObjectDeleted(object)
                if object.kind() == ResourceQuota::KIND =>
            {
                retry_in(object.key().namespace, cx);
            }
            WatchEvent::ObjectDeleted(claim) if claim.kind() == kinds::VOLUME_CLAIM => {
                let namespace = claim.key().namespace;
                if cx
                    .cluster
                    .objects_in(ResourceQuota::KIND, namespace)
                    .next()
                    .is_some()
                {
                    retry_in(namespace, cx);
                }
            }
            _ => {}
        }
    }
}

/// A quota may now have room for the claims that it refused.
fn retry_in(namespace: Symbol, cx: &mut Context<'_>) {
    for pod in cx.cluster.pending_pods() {
        if cx.cluster.pod(pod).meta.namespace == namespace {
            create_claims(pod, cx);
        }
    }
}

fn create_claims(id: PodId, cx: &mut Context<'_>) {
    let pod = cx.cluster.pod(id);
    if !cx.cluster.has_pod(id) {
        return;
    }
    for used in storage::claim_uses(pod) {
        if !used.is_ephemeral || used.find(cx.cluster).is_some() {
            continue;
        }
        match claim_for(pod, used) {
            Ok(claim) => cx.writes.push(Write::Create(Object::new(claim))),
            Err(why) => {
                let warning = format!("An ephemeral volume of these pods is invalid ({why})");
                cx.warnings.about(pod.key(), warning);
            }
        }
    }
}

fn claim_for(pod: &Pod, used: ClaimUse<'_>) -> Result<PersistentVolumeClaim, Invalid> {
    let Some(template) = used.template else {
        return Err(Invalid::at("volumeClaimTemplate", "it is required"));
    };
    let mut claim = PersistentVolumeClaim {
        metadata: ObjectMeta {
            name: Some(used.key.name.to_string()),
            namespace: Some(pod.namespace().into()),
            owner_references: Some(vec![pod.as_owner_reference()]),
            ..template.metadata.clone().unwrap_or_default()
        },
        spec: Some(template.spec.clone()),
        status: None,
    };
    claim.prepare()?;
    Ok(claim)
}

fn delete_claims(pod: &Pod, cx: &mut Context<'_>) {
    for used in storage::claim_uses(pod) {
        if used.is_ephemeral
            && let Some(claim) = used.find(cx.cluster)
            && storage::is_ephemeral_claim_of(claim, pod)
        {
            cx.writes.push(Write::Delete(kinds::VOLUME_CLAIM, used.key));
        }
    }
}
