//! Where a set of claims is known to find no devices. A backlog has many pods with like claims, and
//! each is retried whenever any device is freed.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use k8s_openapi::api::resource::v1::{DeviceClass, ResourceClaim, ResourceSlice};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{allocator::Allocator, catalog::Reach, features::Features};
use crate::model::{Cluster, Kind, Resource, kinds::device_taints::DeviceTaintRule};

/// All that the allocator reads of the cluster's objects.
pub const DEVICE_KINDS: [Kind; 4] = [
    ResourceClaim::KIND,
    ResourceSlice::KIND,
    DeviceClass::KIND,
    DeviceTaintRule::KIND,
];

/// The reaches in which the claims are plainly unmet: with no error and no caveat.
#[derive(Clone, Default)]
pub struct Unmet(Arc<Mutex<FxHashSet<Reach>>>);

/// By the claims' specs, as JSON.
#[derive(Default)]
struct UnmetByClaims(Mutex<FxHashMap<(Features, String), Unmet>>);

impl Unmet {
    /// For the allocator's unallocated claims. It is shared until one of `DEVICE_KINDS` changes.
    pub fn of(cluster: &Cluster, allocator: &Allocator<'_>) -> Self {
        let claims = allocator.demand.unallocated.iter();
        let specs = Vec::from_iter(claims.map(|claim| &claim.spec));
        let Ok(specs) = serde_json::to_string(&specs) else {
            return Self::default();
        };
        let all = cluster.derived(&DEVICE_KINDS, UnmetByClaims::default);
        let mut all = all.0.lock().unwrap_or_else(PoisonError::into_inner);
        all.entry((allocator.features, specs)).or_default().clone()
    }

    pub fn reaches(&self) -> MutexGuard<'_, FxHashSet<Reach>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
