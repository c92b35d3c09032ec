//! A new workload adopts what its selector matches and nothing controls, such as what
//! `delete --cascade=orphan` has left.
//!
//! Upstream: `pkg/controller/controller_ref_manager.go`.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::OwnerReference;

use super::controller::{Context, Controller, Write};
use crate::{
    api_server::{Author, WatchEvent},
    model::{Labels, Object, Pod, Selector, Workload, kinds},
};

#[derive(Clone)]
pub struct Orphans;

impl Controller for Orphans {
    fn on_event(&mut self, event: &WatchEvent, cx: &mut Context<'_>) {
        let WatchEvent::ObjectWritten {
            old: None,
            new: owner,
            by: Author::User,
        } = event
        else {
            return;
        };
        let Some(Ok(selector)) = owner.get().map(Workload::selector) else {
            return;
        };
        let pod_owners = [
            kinds::STATEFUL_SET,
            kinds::DAEMON_SET,
            kinds::REPLICA_SET,
            kinds::REPLICATION_CONTROLLER,
        ];
        if owner.kind() == kinds::DEPLOYMENT {
            adopt_replica_sets(owner, &selector, cx);
        } else if pod_owners.contains(&owner.kind()) {
            adopt_pods(owner, &selector, cx);
        }
        if kinds::has_rollouts(owner.kind()) && !cx.writes.is_empty() {
            let warning = "These new workloads adopt pods that exist. Whether they then roll them \
                           cannot be told for sure: add `rollout restart` to rehearse that";
            cx.warnings.about(owner.key(), warning);
        }
    }
}

fn adopt_replica_sets(deployment: &Object, selector: &Selector, cx: &mut Context<'_>) {
    let reference = OwnerReference {
        api_version: deployment.kind().api_version(),
        kind: deployment.kind().name.into(),
        name: deployment.key().name.to_string(),
        controller: Some(true),
        ..OwnerReference::default()
    };
    for set in cx
        .cluster
        .objects_in(kinds::REPLICA_SET, deployment.key().namespace)
    {
        if set.controller().is_none() && selector.matches(&labels_of(set)) {
            let mut adopted = set.clone();
            adopted.edit_meta(|meta| {
                meta.owner_references
                    .get_or_insert_default()
                    .push(reference.clone());
            });
            cx.writes.push(Write::Update(adopted));
        }
    }
}

/// A Deployment gives a ReplicaSet the labels of its template, and the simulation may not have.
fn labels_of(set: &Object) -> Labels {
    match (&set.meta().labels, set.get().and_then(Workload::template)) {
        (None, Some(template)) => template.metadata.labels.clone(),
        (labels, _) => Labels::from_map(labels.as_ref()),
    }
}

fn adopt_pods(owner: &Object, selector: &Selector, cx: &mut Context<'_>) {
    for id in cx.cluster.pods_matching(&owner.key().namespace, selector) {
        let pod = cx.cluster.pod(id);
        let is_eligible = owner.kind() != kinds::STATEFUL_SET || is_named_after(pod, owner);
        if is_eligible && pod.meta.controller().is_none() && !pod.is_terminating() {
            let mut adopted = pod.clone();
            adopted.meta.owner_references.push(owner.as_owner());
            cx.writes.push(Write::UpdatePodStatus(id, adopted.into()));
        }
    }
}

/// Whether the pod has the name of one of the StatefulSet's own.
fn is_named_after(pod: &Pod, set: &Object) -> bool {
    let parts = pod.name().rsplit_once('-');
    parts.is_some_and(|(stem, ordinal)| set.key().name == stem && ordinal.parse::<u32>().is_ok())
}
