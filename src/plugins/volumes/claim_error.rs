//! Why one of a pod's claims fits no node at all, in the scheduler's words.

use thiserror::Error;

use crate::{
    framework::{Prepared, VolumeProblem},
    model::Key,
};

#[derive(Debug, Error)]
pub enum ClaimError {
    #[error("persistentvolumeclaim {0:?} not found")]
    NotFound(String),
    #[error("waiting for ephemeral volume controller to create the persistentvolumeclaim {0:?}")]
    EphemeralNotCreated(String),
    #[error("persistentvolumeclaim {claim:?} bound to non-existent persistentvolume {volume:?}")]
    Lost { claim: String, volume: String },
    #[error("persistentvolumeclaim {0:?} is being deleted")]
    BeingDeleted(String),
    #[error("PVC {claim} was not created for pod {pod} (pod is not owner)")]
    NotOwned { claim: Key, pod: Key },
    #[error("pod has unbound immediate PersistentVolumeClaims")]
    UnboundImmediate,
    #[error("persistentvolume {0:?} not found")]
    VolumeNotFound(String),
    #[error("storageclass.storage.k8s.io {0:?} not found")]
    ClassNotFound(String),
    #[error("PersistentVolumeClaim had no pv name and storageClass name")]
    NoVolumeOrClass,
    /// VolumeZone's words for an unbound claim that does not wait for a pod.
    #[error("PersistentVolume had no name")]
    NoVolumeName,
}

impl ClaimError {
    /// PreFilter's answer.
    pub fn rejection<'a>(&self) -> Prepared<'a> {
        Prepared::Reject(VolumeProblem::UnusableClaim.code(), self.to_string())
    }
}
