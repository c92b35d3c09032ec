//! The controllers that bind, provision, release and detach volumes, and make the claims of ephemeral ones.

use itertools::Itertools;
use k8s_openapi::{
    api::{
        core::v1::PersistentVolumeClaim,
        storage::v1::{CSINode, StorageClass, VolumeAttachment},
    },
    apimachinery::pkg::apis::meta::v1::{ObjectMeta, OwnerReference},
};

use crate::model::{
    Cluster, Content, Invalid, Key, Object, Pod, kinds,
    storage::{self, Claim, ClaimUse, PersistentVolume, Provisioner, Reach, Stock, Wanted},
};

/// The unbound claims that this new or changed object may let the controller bind.
pub fn claims_affected_by(cluster: &Cluster, object: &Object) -> Vec<Key> {
    let unbound = || {
        cluster
            .list::<PersistentVolumeClaim>()
            .filter(|claim| !claim.is_bound())
    };
    if let Some(claim) = object.get::<PersistentVolumeClaim>() {
        (!claim.is_bound())
            .then(|| object.key())
            .into_iter()
            .collect()
    } else if let Some(volume) = object
        .get::<PersistentVolume>()
        .filter(|volume| volume.status.phase == "Available")
    {
        let could_get_it = |claim: &&PersistentVolumeClaim| {
            claim.volume_name().map_or_else(
                || Wanted::by(claim, false).can_use(volume),
                |name| name == volume.name(),
            )
        };
        unbound().filter(could_get_it).map(Claim::key).collect()
    } else if object.get::<StorageClass>().is_some() {
        let could_use_it = |claim: &&PersistentVolumeClaim| {
            claim
                .class_name()
                .is_none_or(|name| object.key().name == name)
        };
        unbound().filter(could_use_it).map(Claim::key).collect()
    } else {
        Vec::new()
    }
}

pub struct Binding {
    pub volume: PersistentVolume,
    /// Whether the volume is new, and might as well have been made somewhere else.
    pub is_guess: bool,
}

/// The volume that the claim gets without waiting for a pod, if any.
pub fn binding_for(cluster: &Cluster, wanted: &Wanted<'_>) -> Option<Binding> {
    let claim = wanted.claim;
    let existing = |volume: &PersistentVolume| Binding {
        volume: volume.clone(),
        is_guess: false,
    };
    if let Some(name) = claim.volume_name() {
        let volume: &PersistentVolume = cluster.get("", name)?;
        return (volume.is_promised_to(claim) || (volume.is_free() && wanted.can_use(volume)))
            .then(|| existing(volume));
    }
    let (stock, class) = (Stock::of(cluster), storage::class_of(cluster, claim));
    if let Some(volume) = stock.promised(cluster, wanted) {
        return Some(existing(volume));
    }
    if class.is_some_and(storage::is_delayed) {
        return None;
    }
    stock
        .smallest(wanted)
        .map(existing)
        .or_else(|| provision(cluster, class?, wanted))
}

fn provision(cluster: &Cluster, class: &StorageClass, wanted: &Wanted<'_>) -> Option<Binding> {
    let provisioner = Provisioner::of(cluster, class);
    let mut nodes = cluster.nodes().to_vec();
    if nodes.iter().any(|&node| provisioner.runs_on(node)) {
        nodes.retain(|&node| provisioner.runs_on(node));
    }
    nodes.retain(|&node| provisioner.obstacle(node, wanted.size).is_none());
    let places: Vec<Reach> = nodes
        .into_iter()
        .map(|node| provisioner.reach(node))
        .sorted()
        .dedup()
        .collect();
    // Provisioners deal a StatefulSet's claims round the zones by ordinal, from a start that cannot be known.
    let ordinal = wanted
        .claim
        .key()
        .name
        .rsplit('-')
        .next()
        .and_then(|last| last.parse::<usize>().ok());
    let reach = places.get(ordinal.unwrap_or(0).checked_rem(places.len())?)?;
    Some(Binding {
        volume: provisioner.provision(wanted.claim, reach),
        is_guess: places.len() > 1 || reach.is_assumed,
    })
}

/// The claim for one of the pod's ephemeral volumes.
pub fn ephemeral_claim(pod: &Pod, used: ClaimUse<'_>) -> Result<PersistentVolumeClaim, Invalid> {
    let template = used
        .template
        .ok_or_else(|| Invalid::at("volumeClaimTemplate", "it is required"))?;
    let owner = OwnerReference {
        api_version: "v1".into(),
        kind: "Pod".into(),
        name: pod.name().into(),
        controller: Some(true),
        ..OwnerReference::default()
    };
    let metadata = ObjectMeta {
        name: Some(used.key.name.to_string()),
        namespace: Some(pod.namespace().into()),
        owner_references: Some(vec![owner]),
        ..template.metadata.clone().unwrap_or_default()
    };
    let mut claim = PersistentVolumeClaim {
        metadata,
        spec: Some(template.spec.clone()),
        status: None,
    };
    claim.prepare().map(|()| claim)
}

/// The attachments that only this pod, which is gone, was keeping.
pub fn attachments_left_by(cluster: &Cluster, pod: &Pod) -> Vec<Key> {
    let Some(node) = pod.node_name() else {
        return Vec::new();
    };
    let volumes_of =
        |pod| storage::claim_uses(pod).filter_map(|used| used.find(cluster)?.volume_name());
    let neighbours = cluster
        .node_named(node)
        .map_or(&[][..], |id| cluster.pods_on(id));
    let is_in_use = |name: &&str| {
        neighbours
            .iter()
            .any(|&other| volumes_of(cluster.pod(other)).any(|used| used == *name))
    };
    let idle = volumes_of(pod)
        .filter(|name| !is_in_use(name))
        .collect_vec();
    let is_left = |attachment: &VolumeAttachment| {
        let volume = attachment.spec.source.persistent_volume_name.as_deref();
        attachment.spec.node_name == node && volume.is_some_and(|name| idle.contains(&name))
    };
    cluster
        .objects(kinds::VOLUME_ATTACHMENT)
        .filter(|object| object.get().is_some_and(is_left))
        .map(Object::key)
        .collect()
}

/// The volume once its claim is gone; `None` if it is deleted too.
pub fn released(volume: &PersistentVolume) -> Option<PersistentVolume> {
    let mut volume =
        (volume.spec.persistent_volume_reclaim_policy != "Delete").then(|| volume.clone())?;
    volume.status.phase = "Released".into();
    // The old claim's uid keeps a new claim of its name from taking the volume, and a typed claim has none.
    volume
        .spec
        .claim_ref
        .iter_mut()
        .filter(|claim| claim.uid.is_empty())
        .for_each(|claim| claim.uid = "gone".into());
    Some(volume)
}

/// The CSINode that a new node's drivers register, if its model has one.
pub fn csi_node_for_twin(model: &CSINode, twin: &str) -> Object {
    let mut copy = model.clone();
    (copy.metadata.name, copy.metadata.owner_references) = (Some(twin.into()), None);
    Object::new(copy)
}
