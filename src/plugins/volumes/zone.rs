//! VolumeZone: a volume with a zone or region label can be used only there.

use itertools::Itertools;
use k8s_openapi::api::{core::v1::PersistentVolumeClaim, storage::v1::StorageClass};

use super::{ADD_OR_UPDATE, claim_hint, interest, not_found, trouble, unresolvable};
use crate::{
    framework::{
        Actions, ClusterEvent, Event, EventResource, Filter, Findings, Hint, NodeView, Plugin,
        PreFilter, Prepared, VolumeProblem,
    },
    model::{
        Cluster, Pod, kinds,
        labels::{LEGACY_REGION, LEGACY_ZONE, REGION, ZONE},
        storage::{self, Claim, PersistentVolume},
    },
    plugins::names,
};

/// A volume's label, and the node label that stands in for it where a node lacks it.
const KEYS: [(&str, &str); 4] = [
    (LEGACY_ZONE, ZONE),
    (LEGACY_REGION, REGION),
    (ZONE, ZONE),
    (REGION, REGION),
];

#[derive(Clone)]
pub struct VolumeZone;

#[derive(PartialEq)]
struct Restriction<'a> {
    volume: &'a str,
    key: &'static str,
    fallback: &'static str,
    values: Vec<&'a str>,
}

fn restrictions(volume: &PersistentVolume) -> impl Iterator<Item = Restriction<'_>> {
    KEYS.into_iter().filter_map(|(key, fallback)| {
        let values = volume
            .label(key)?
            .split("__")
            .map(str::trim)
            .sorted()
            .dedup()
            .collect_vec();
        // The scheduler passes over a list that it cannot read.
        (!values.contains(&"")).then(|| Restriction {
            volume: volume.name(),
            key,
            fallback,
            values,
        })
    })
}

/// The claim's volume, or `None` while it waits for a pod. The error is the scheduler's.
fn volume_of<'a>(
    cluster: &'a Cluster,
    namespace: &str,
    name: &str,
) -> Result<Option<&'a PersistentVolume>, String> {
    let claim: &PersistentVolumeClaim = cluster
        .get(namespace, name)
        .ok_or_else(|| not_found(kinds::VOLUME_CLAIM, name))?;
    if let Some(volume) = claim.volume_name() {
        return cluster
            .get("", volume)
            .map(Some)
            .ok_or_else(|| not_found(kinds::VOLUME, volume));
    }
    match (
        claim.class_name().unwrap_or_default(),
        storage::class_of(cluster, claim),
    ) {
        ("", _) => Err("PersistentVolumeClaim had no pv name and storageClass name".into()),
        (class, None) => Err(format!("storageclass.storage.k8s.io {class:?} not found")),
        (_, Some(class)) if storage::is_delayed(class) => Ok(None),
        _ => Err("PersistentVolume had no name".into()),
    }
}

impl Plugin for VolumeZone {
    fn name(&self) -> &'static str {
        names::VOLUME_ZONE
    }

    /// It does not look at ephemeral volumes.
    fn treats_replicas_alike(&self, _pod: &Pod) -> bool {
        true
    }

    fn as_pre_filter(&self) -> Option<&dyn PreFilter> {
        Some(self)
    }

    fn interests(&self) -> Option<Vec<ClusterEvent>> {
        Some(vec![
            ClusterEvent::new(
                EventResource::Node,
                Actions::ADD | Actions::LABEL,
                "a node is added or relabelled",
            ),
            interest(
                kinds::VOLUME_CLAIM,
                ADD_OR_UPDATE,
                "one of its claims is created or changes",
            ),
            interest(
                kinds::VOLUME,
                ADD_OR_UPDATE,
                "a volume is created, or its zone or region label changes",
            ),
            interest(
                kinds::STORAGE_CLASS,
                Actions::ADD,
                "a WaitForFirstConsumer storage class is created",
            ),
        ])
    }

    fn hint(&self, _cluster: &Cluster, pod: &Pod, event: &Event) -> Hint {
        if let (Some(old), Some(new)) = event.objects::<PersistentVolume>() {
            let has_moved = restrictions(old).ne(restrictions(new));
            return Hint::queue_if(
                has_moved,
                "the volume's zone and region labels did not change",
            );
        }
        if let (_, Some(class)) = event.objects::<StorageClass>() {
            return Hint::queue_if(
                storage::is_delayed(class),
                "the new class is not WaitForFirstConsumer",
            );
        }
        claim_hint(pod, event, false).unwrap_or(Hint::Queue)
    }
}

impl PreFilter for VolumeZone {
    fn pre_filter<'a>(&'a self, cluster: &'a Cluster, pod: &'a Pod) -> Prepared<'a> {
        let mut found = Vec::new();
        for claim in storage::named_claims(pod) {
            match volume_of(cluster, pod.namespace(), claim) {
                Ok(volume) => found.extend(
                    volume
                        .into_iter()
                        .flat_map(restrictions)
                        .map(|each| (claim, each)),
                ),
                Err(reason) => return unresolvable(reason),
            }
        }
        if found.is_empty() {
            Prepared::Skip
        } else {
            Prepared::Filter(Box::new(Zones {
                cluster,
                by_claim: found,
            }))
        }
    }

    fn rejection_detail(&self, cluster: &Cluster, pod: &Pod) -> Option<String> {
        trouble::with_claims(cluster, pod)
    }
}

struct Zones<'a> {
    cluster: &'a Cluster,
    by_claim: Vec<(&'a str, Restriction<'a>)>,
}

impl Filter for Zones<'_> {
    fn check(&self, node: NodeView<'_>, findings: &mut Findings) {
        let labels = self.cluster.node(node.id()).labels();
        if KEYS.iter().all(|(key, _)| labels.get(key).is_none()) {
            return;
        }
        for (
            claim,
            Restriction {
                volume,
                key,
                fallback,
                values,
            },
        ) in &self.by_claim
        {
            if labels
                .get(key)
                .or_else(|| labels.get(fallback))
                .is_none_or(|value| !values.contains(&value))
            {
                findings.reject_volume(
                    VolumeProblem::Unreachable,
                    "node(s) had no available volume zone",
                    || {
                        format!(
                            "claim {claim} is bound to the volume {volume}, which needs {key}={}",
                            values.join(" or ")
                        )
                    },
                );
            }
        }
    }
}
