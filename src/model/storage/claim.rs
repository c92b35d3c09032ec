//! PersistentVolumeClaims, and the ones that a pod uses.

use k8s_openapi::api::core::v1::{PersistentVolumeClaim, PersistentVolumeClaimTemplate};

use super::metadata::{CLASS_ANNOTATION, annotate, annotation, name_of};
use crate::model::{Cluster, Key, Pod, Quantity, Resource, Selector, Volume};

pub const SELECTED_NODE: &str = "volume.kubernetes.io/selected-node";
const BIND_COMPLETED: &str = "pv.kubernetes.io/bind-completed";

/// A claim's fields, without the layers of `Option`.
pub trait Claim {
    fn key(&self) -> Key;
    /// `None` leaves the choice to the default class, while `""` asks for no class.
    fn class_name(&self) -> Option<&str>;
    fn volume_name(&self) -> Option<&str>;
    fn size(&self) -> Option<Quantity>;
    fn access_modes(&self) -> &[String];
    fn is_lost(&self) -> bool;
    /// Naming a volume is not enough: the controller must have finished.
    fn is_bound(&self) -> bool;
}

impl Claim for PersistentVolumeClaim {
    fn key(&self) -> Key {
        Key::new(
            self.metadata.namespace.as_deref().unwrap_or_default(),
            name_of(&self.metadata),
        )
    }

    fn class_name(&self) -> Option<&str> {
        annotation(&self.metadata, CLASS_ANNOTATION)
            .or_else(|| self.spec.as_ref()?.storage_class_name.as_deref())
    }

    fn volume_name(&self) -> Option<&str> {
        self.spec
            .as_ref()?
            .volume_name
            .as_deref()
            .filter(|name| !name.is_empty())
    }

    fn size(&self) -> Option<Quantity> {
        let resources = self.spec.as_ref()?.resources.as_ref()?;
        let storage = resources.requests.as_ref()?.get("storage")?;
        storage.0.parse().ok()
    }

    fn access_modes(&self) -> &[String] {
        self.spec
            .as_ref()
            .and_then(|spec| spec.access_modes.as_deref())
            .unwrap_or_default()
    }

    fn is_lost(&self) -> bool {
        self.status
            .as_ref()
            .is_some_and(|status| status.phase.as_deref() == Some("Lost"))
    }

    fn is_bound(&self) -> bool {
        self.volume_name().is_some() && annotation(&self.metadata, BIND_COMPLETED).is_some()
    }
}

pub fn mark_bound(claim: &mut PersistentVolumeClaim, volume: &str) {
    claim.spec.get_or_insert_default().volume_name = Some(volume.into());
    claim.status.get_or_insert_default().phase = Some("Bound".into());
    annotate(&mut claim.metadata, BIND_COMPLETED, "yes");
}

/// One of a pod's volumes that stands for a claim.
#[derive(Clone, Copy)]
pub struct ClaimUse<'a> {
    pub key: Key,
    pub is_ephemeral: bool,
    pub template: Option<&'a PersistentVolumeClaimTemplate>,
}

impl ClaimUse<'_> {
    pub fn find<'c>(&self, cluster: &'c Cluster) -> Option<&'c PersistentVolumeClaim> {
        cluster.object(PersistentVolumeClaim::KIND, self.key)?.get()
    }
}

pub fn has_claims(pod: &Pod) -> bool {
    pod.spec().volumes.iter().any(Volume::is_claim)
}

pub fn claim_uses(pod: &Pod) -> impl Iterator<Item = ClaimUse<'_>> {
    pod.spec().volumes.iter().filter_map(|volume| {
        let key = |name: &str| Key {
            name: name.into(),
            ..pod.key()
        };
        if let Some(named) = &volume.persistent_volume_claim {
            return Some(ClaimUse {
                key: key(&named.claim_name),
                is_ephemeral: false,
                template: None,
            });
        }
        let template = volume.ephemeral.as_ref()?.volume_claim_template.as_ref();
        Some(ClaimUse {
            key: key(&format!("{}-{}", pod.name(), volume.name)),
            is_ephemeral: true,
            template,
        })
    })
}

/// The names of the pod's claims, without those of its ephemeral volumes.
pub fn named_claims(pod: &Pod) -> impl Iterator<Item = &str> {
    pod.spec()
        .volumes
        .iter()
        .filter_map(|volume| Some(volume.persistent_volume_claim.as_ref()?.claim_name.as_str()))
}

pub fn is_ephemeral_claim_of(claim: &PersistentVolumeClaim, pod: &Pod) -> bool {
    let mut owners = claim.metadata.owner_references.iter().flatten();
    owners.any(|owner| {
        owner.controller == Some(true) && owner.kind == "Pod" && owner.name == pod.name()
    })
}

/// Whether the `pvc-protection` finalizer holds the claim. A pod that has no node does not count.
pub fn is_claim_in_use(cluster: &Cluster, claim: Key) -> bool {
    let neighbours = cluster.pods_matching(&claim.namespace, &Selector::default());
    neighbours.into_iter().any(|id| {
        let pod = cluster.pod(id);
        pod.node_name.is_some() && claim_uses(pod).any(|used| used.key == claim)
    })
}
