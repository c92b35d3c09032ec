//! What differs between releases in how devices are allocated.

use crate::framework::{Behaviour, Gate, Release};

/// What the allocator does about a pool that is invalid or lacks some of its slices.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum BrokenPools {
    /// An incomplete pool is used, and a search that reaches an invalid one ends in an error.
    Fail,
    /// Both are left out. Slices that the node cannot reach count towards a pool being complete.
    Skip,
}

/// The fields of a feature that is off are ignored, since the API server would drop them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Features {
    pub prioritized_list: bool,
    pub admin_access: bool,
    pub extended_resources: bool,
    pub partitions: bool,
    pub taints: bool,
    pub taint_rules: bool,
    pub consumable_capacity: bool,
    pub binding_conditions: bool,
    pub broken_pools: BrokenPools,
    pub behaviour: Behaviour,
}

impl Features {
    pub fn of(release: &Release) -> Self {
        Self {
            prioritized_list: release.has(Gate::DRAPrioritizedList),
            admin_access: release.has(Gate::DRAAdminAccess),
            extended_resources: release.has(Gate::DynamicResourceAllocation)
                && release.has(Gate::DRAExtendedResource),
            partitions: release.has(Gate::DRAPartitionableDevices),
            taints: release.has(Gate::DRADeviceTaints),
            taint_rules: release.has(Gate::DRADeviceTaints)
                && release.has(Gate::DRADeviceTaintRules),
            consumable_capacity: release.has(Gate::DRAConsumableCapacity),
            binding_conditions: release.has(Gate::DRADeviceBindingConditions)
                && release.has(Gate::DRAResourceClaimDeviceStatus),
            broken_pools: if release.behaviour.skips_broken_pools {
                BrokenPools::Skip
            } else {
                BrokenPools::Fail
            },
            behaviour: release.behaviour,
        }
    }
}
