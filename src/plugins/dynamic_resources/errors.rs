//! What can be wrong with a pod's claims, in the scheduler's words.

use thiserror::Error;

use crate::model::{Key, Symbol};

/// Why the pod's claims fit no node at all.
#[derive(Debug, Error)]
pub enum ClaimError {
    #[error("pod \"{pod}\": ResourceClaim not created yet")]
    NotCreated { pod: Key },
    #[error("pod \"{pod}\", spec.resourceClaim {entry:?}: none of the supported fields are set")]
    NoSource { pod: Key, entry: String },
    #[error("could not find ResourceClaim \"{namespace}/{name}\"")]
    NotFound { namespace: Symbol, name: String },
    #[error("resourceclaim {name:?} is being deleted")]
    BeingDeleted { name: String },
    #[error("ResourceClaim {claim} was not created for pod {pod} (pod is not owner)")]
    NotOwned { claim: String, pod: Key },
    #[error("resource claim {claim} is in the process of being allocated")]
    BeingAllocated { claim: String },
    #[error("{cause}")]
    InvalidNodeSelector { cause: String },
    #[error(
        "resource claim {claim}, request {request}: has subrequests, but the DRAPrioritizedList \
         feature is disabled"
    )]
    PrioritizedListDisabled { claim: String, request: String },
    #[error("request {request}: device class {class} does not exist")]
    NoDeviceClass { request: String, class: String },
}

/// Why allocation on a node ends the whole cycle. Each `request` names its claim too.
#[derive(Debug, Error)]
pub enum AllocationError {
    #[error("{request}: admin access is requested, but the feature is disabled")]
    AdminAccessDisabled { request: String },
    #[error("{request}: asks for all devices, but resource pool {pool} is currently {state}")]
    PoolNotReady {
        request: String,
        pool: String,
        state: &'static str,
    },
    #[error(
        "claim {claim}: number of requested devices {count} exceeds the claim limit of {limit}"
    )]
    TooManyDevices {
        claim: String,
        count: usize,
        limit: usize,
    },
    /// `owner` is the class or the claim that has the selector.
    #[error("{owner}: selector #{index}: CEL runtime error: {cause}")]
    Selector {
        owner: String,
        index: usize,
        cause: String,
    },
    #[error(
        "{request}: cannot add device {device} because a claim constraint would not be satisfied"
    )]
    Constraint { request: String, device: String },
    #[error(transparent)]
    Pool(PoolDefect),
}

/// Why a pool's devices may not be used.
#[derive(Clone, Copy, Debug, Error)]
pub enum PoolDefect {
    #[error("pool {pool} is invalid: duplicate device name {device}")]
    DuplicateDevice { pool: Symbol, device: Symbol },
    #[error("pool {pool} is invalid: duplicate counter set name {set}")]
    DuplicateCounterSet { pool: Symbol, set: Symbol },
    #[error("pool {pool} is invalid: device {device} consumes a counter that the pool lacks")]
    UnknownCounter { pool: Symbol, device: Symbol },
    #[error("pool {pool} lacks some of its slices")]
    Incomplete { pool: Symbol },
}

impl PoolDefect {
    pub fn pool(self) -> Symbol {
        match self {
            Self::DuplicateDevice { pool, .. }
            | Self::DuplicateCounterSet { pool, .. }
            | Self::UnknownCounter { pool, .. }
            | Self::Incomplete { pool } => pool,
        }
    }
}
