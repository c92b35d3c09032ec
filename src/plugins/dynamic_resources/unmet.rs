//! Where a set of claims is known to find no devices. A backlog has many pods with like claims, and
//! each is retried whenever any device is freed.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use k8s_openapi::api::resource::v1::{DeviceClass, ResourceClaim, ResourceSlice};
use rustc_hash::FxHashSet;

use super::{allocator::Allocator, catalog::Reach, features::Features};
use crate::model::{Cluster, Kind, Memo, Resource, kinds::device_taints::DeviceTaintRule};

/// All that the allocator reads of the cluster's objects.
pub const DEVICE_KINDS: [Kind; 4] = [
    ResourceClaim::KIND,
    ResourceSlice::KIND,
    DeviceClass::KIND,
    DeviceTaintRule::KIND,
];

/// The reaches in which the claims are plainly unmet: with no error and no caveat.
#[derive(Default)]
pub struct Unmet(Mutex<FxHashSet<Reach>>);

/// By the claims' specs, as JSON.
type UnmetByClaims = Memo<(Features, String), Unmet>;

impl Unmet {
    /// For the allocator's unallocated claims. It is shared until one of `DEVICE_KINDS` changes.
    pub fn of(cluster: &Cluster, allocator: &Allocator<'_>) -> Arc<Self> {
        let claims = allocator.demand.unallocated.iter();
        let specs = Vec::from_iter(claims.map(|claim| &claim.spec));
        let Ok(specs) = serde_json::to_string(&specs) else {
            return Arc::default();
        };
        let all = cluster.derived(&DEVICE_KINDS, UnmetByClaims::default);
        all.get(&(allocator.features, specs), Self::default)
    }

    pub fn contains(&self, reach: &Reach) -> bool {
        self.lock().contains(reach)
    }

    pub fn insert(&self, reach: Reach) {
        self.lock().insert(reach);
    }

    fn lock(&self) -> MutexGuard<'_, FxHashSet<Reach>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
