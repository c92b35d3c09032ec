//! What differs between releases in how devices are allocated.

use crate::framework::{Gate, Release};

/// What the allocator does about a pool that is invalid or lacks some of its slices.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BrokenPools {
    /// An incomplete pool is used, and a search that reaches an invalid one ends in an error.
    Fail,
    /// Both are left out. Slices that the node cannot reach count towards a pool being complete.
    Skip,
}

#[derive(Clone, Copy)]
pub struct Features {
    pub prioritized_list: bool,
    pub admin_access: bool,
    pub scoring: bool,
    pub broken_pools: BrokenPools,
}

impl Features {
    pub fn of(release: &Release) -> Self {
        Self {
            prioritized_list: release.has(Gate::DRAPrioritizedList),
            admin_access: release.has(Gate::DRAAdminAccess),
            scoring: release.behaviour.scores_devices,
            broken_pools: if release.behaviour.skips_broken_pools {
                BrokenPools::Skip
            } else {
                BrokenPools::Fail
            },
        }
    }
}
