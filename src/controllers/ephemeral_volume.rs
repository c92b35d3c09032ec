//! Makes the claims of pods' ephemeral volumes, and deletes them with their pods.
//!
//! Upstream: `pkg/controller/volume/ephemeral/controller.go`.

use std::collections::BTreeSet;

use k8s_openapi::{
    api::core::v1::{PersistentVolumeClaim, ResourceQuota},
    apimachinery::pkg::apis::meta::v1::ObjectMeta,
};

use super::controller::{Context, Controller, Write};
use crate::{
    api_server::WatchEvent,
    model::{
        Content, Invalid, Key, Object, Pod, PodId, Resource, Symbol, kinds,
        storage::{self, ClaimUse},
    },
};

#[derive(Clone, Default)]
pub struct EphemeralVolumes {
    /// Pods for which a claim was refused, to be retried when a quota may have room.
    refused: BTreeSet<PodId>,
}

impl Controller for EphemeralVolumes {
    fn on_event(&mut self, event: &WatchEvent, cx: &mut Context<'_>) {
        match event {
            WatchEvent::PodCreated { pod, .. } => create_claims(*pod, cx),
            WatchEvent::PodGone(pod) => {
                self.refused.remove(pod);
                delete_claims(cx.cluster.pod(*pod), cx);
            }
            WatchEvent::ObjectRefused(claim) if claim.kind() == kinds::VOLUME_CLAIM => {
                if let Some(owner) = claim.controller()
                    && let Some(pod) = cx.cluster.pod_named(Key {
                        name: owner.name,
                        ..claim.key()
                    })
                {
                    self.refused.insert(pod);
                }
            }
            WatchEvent::ObjectWritten { new, .. } if new.kind() == ResourceQuota::KIND => {
                self.retry_in(new.key().namespace, cx);
            }
            WatchEvent::ObjectDeleted(old)
                if [ResourceQuota::KIND, kinds::VOLUME_CLAIM].contains(&old.kind()) =>
            {
                self.retry_in(old.key().namespace, cx);
            }
            _ => {}
        }
    }
}

impl EphemeralVolumes {
    fn retry_in(&mut self, namespace: Symbol, cx: &mut Context<'_>) {
        for pod in std::mem::take(&mut self.refused) {
            if cx.cluster.pod(pod).meta.namespace == namespace {
                create_claims(pod, cx);
            } else {
                self.refused.insert(pod);
            }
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
