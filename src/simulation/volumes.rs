//! The life of claims and volumes outside the scheduler. These controllers act at once.

use k8s_openapi::{
    api::{core::v1::PersistentVolumeClaim, storage::v1::StorageClass},
    apimachinery::pkg::apis::meta::v1::{ObjectMeta, Time},
};

use super::Simulation;
use crate::{
    controllers::volumes,
    framework::Gate,
    model::{
        Key, Kind, Object, Pod, PodId, kinds,
        storage::{self, Claim, PersistentVolume, Wanted},
    },
    source::defaults_storage,
};

/// Starts the uid of a claim that was not in the input.
pub const CREATED_CLAIM: &str = "simulated-";

/// Keeps what the API server and controllers wrote into the live metadata, as applying a manifest does.
fn keep_live_metadata(meta: &mut ObjectMeta, live: &ObjectMeta) {
    let mut annotations = live.annotations.clone().unwrap_or_default();
    annotations.extend(meta.annotations.take().into_iter().flatten());
    *meta = ObjectMeta {
        annotations: Some(annotations),
        labels: meta.labels.take(),
        ..live.clone()
    };
}

impl Simulation {
    /// The object as the API server stores it. Applying a claim or volume again does not unbind it.
    pub(super) fn with_storage_defaults(&self, object: Object) -> Object {
        let cluster = self.cluster();
        let live = cluster.object(object.kind(), object.key());
        if let Some(mut claim) = object.get::<PersistentVolumeClaim>().cloned() {
            let Some(live) = live.and_then(Object::get::<PersistentVolumeClaim>) else {
                claim.metadata.uid = Some(format!("{CREATED_CLAIM}{}", cluster.version()));
                claim.status = None;
                return Object::new(defaults_storage::with_default_class(cluster, claim));
            };
            keep_live_metadata(&mut claim.metadata, &live.metadata);
            let (spec, held) = (
                claim.spec.get_or_insert_default(),
                live.spec.clone().unwrap_or_default(),
            );
            spec.volume_name = held.volume_name.or(spec.volume_name.take());
            spec.storage_class_name = held.storage_class_name.or(spec.storage_class_name.take());
            claim.status = live.status.clone();
            Object::new(claim)
        } else if let Some(mut volume) = object.get::<PersistentVolume>().cloned() {
            volume.status = Default::default();
            if let Some(live) = live.and_then(Object::get::<PersistentVolume>) {
                keep_live_metadata(&mut volume.metadata, &live.metadata);
                volume.spec.claim_ref = live.spec.claim_ref.or(volume.spec.claim_ref);
                volume.status = live.status.clone();
            }
            Object::new(defaults_storage::made_available(volume))
        } else if let Some(mut class) = object.get::<StorageClass>().cloned() {
            // The newest default class wins.
            class.metadata.creation_timestamp = live.map_or(Some(Time(cluster.now())), |live| {
                live.meta().creation_timestamp.clone()
            });
            Object::new(class)
        } else {
            object
        }
    }

    /// Binds the claims that this new or changed object lets the controller bind.
    pub(super) fn bind_claims_after(&mut self, object: &Object) {
        volumes::claims_affected_by(self.cluster(), object)
            .into_iter()
            .for_each(|key| self.bind_claim(key));
    }

    fn bind_claim(&mut self, key: Key) {
        let cluster = self.scheduler.cluster();
        let Some(held) = cluster.get::<PersistentVolumeClaim>(&key.namespace, &key.name) else {
            return;
        };
        // A claim without a class gets a default class that appears later.
        let claim = defaults_storage::with_default_class(cluster, held.clone());
        let wanted = Wanted::by(
            &claim,
            self.scheduler
                .settings()
                .release
                .has(Gate::VolumeAttributesClass),
        );
        let changed = match volumes::binding_for(cluster, &wanted) {
            Some(binding) => {
                if binding.is_guess {
                    let why = "A class that binds immediately provisions without regard to pods, so the zone of these \
                               claims' new volumes is a guess";
                    self.notes.about(key, why);
                }
                binding.volume.bound_to(&claim).into()
            }
            None if claim != *held => vec![Object::new(claim)],
            None => Vec::new(),
        };
        changed
            .into_iter()
            .for_each(|object| self.write_storage(object));
    }

    pub(super) fn write_storage(&mut self, object: Object) {
        self.scheduler.put_object(object);
        self.observe();
    }

    fn remove_storage(&mut self, kind: Kind, key: Key) {
        if self.cluster().object(kind, key).is_some() {
            self.scheduler.remove_object(kind, key);
            self.observe();
        }
    }

    pub(super) fn create_ephemeral_claims(&mut self, pod: &Pod) {
        for used in storage::claim_uses(pod).filter(|used| used.is_ephemeral) {
            match volumes::ephemeral_claim(pod, used) {
                Ok(claim) if used.find(self.cluster()).is_none() => {
                    self.put_object(Object::new(claim))
                }
                Ok(_) => {}
                Err(why) => self.notes.about(
                    pod.key(),
                    format!("An ephemeral volume of these pods is invalid ({why})"),
                ),
            }
        }
    }

    /// Detaches the volumes of a pod that is gone, and deletes its ephemeral ones.
    pub(super) fn release_volumes_of(&mut self, id: PodId) {
        let pod = self.cluster().shared_pod(id);
        if !storage::has_claims(&pod) {
            return;
        }
        for attachment in volumes::attachments_left_by(self.cluster(), &pod) {
            self.remove_storage(kinds::VOLUME_ATTACHMENT, attachment);
        }
        for used in storage::claim_uses(&pod).filter(|used| used.is_ephemeral) {
            if used
                .find(self.cluster())
                .is_some_and(|claim| storage::is_ephemeral_claim_of(claim, &pod))
            {
                self.reclaim_volume(kinds::VOLUME_CLAIM, used.key);
                self.remove_storage(kinds::VOLUME_CLAIM, used.key);
            }
        }
    }

    /// If the object that is about to be deleted is a claim, its volume is deleted or released.
    pub(super) fn reclaim_volume(&mut self, kind: Kind, key: Key) {
        let cluster = self.cluster();
        let Some(claim) = cluster
            .object(kind, key)
            .and_then(Object::get::<PersistentVolumeClaim>)
        else {
            return;
        };
        let volume = claim
            .volume_name()
            .and_then(|name| cluster.get::<PersistentVolume>("", name));
        let Some(volume) = volume.filter(|volume| volume.is_promised_to(claim)) else {
            return;
        };
        match volumes::released(volume) {
            Some(kept) => self.write_storage(Object::new(kept)),
            None => self.remove_storage(kinds::VOLUME, Key::new("", volume.name())),
        }
    }

    /// This comes before the nodes join, so that their volume limits hold from the first pod.
    pub(super) fn remove_csi_node(&mut self, node: &str) {
        self.remove_storage(kinds::CSI_NODE, Key::new("", node));
    }
}
