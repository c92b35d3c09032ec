//! The feature gates that the scheduler reads, and the releases in which their defaults change.
//!
//! Upstream keeps them in `pkg/features/kube_features.go`.

/// A gate's setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GateState {
    /// Also the state of a gate that does not exist yet, or that was removed with its feature.
    Off,
    On,
    /// On, and the scheduler refuses to turn it off. A gate stays so once it is removed.
    Locked,
}

/// Whether the model follows a gate that is switched away from its default.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Support {
    Modelled,
    NotModelled,
}

pub struct GateSpec {
    pub gate: Gate,
    pub name: &'static str,
    pub support: Support,
    /// The default before the first change.
    initial: GateState,
    /// Each minor version that changes the default, oldest first, with the new default.
    changes: &'static [(u32, GateState)],
}

impl GateSpec {
    pub fn named(name: &str) -> Option<&'static Self> {
        GATES.iter().find(|spec| spec.name == name)
    }

    pub fn default_in(&self, minor: u32) -> GateState {
        let latest_change = self.changes.iter().rfind(|&&(since, _)| since <= minor);
        latest_change.map_or(self.initial, |&(_, state)| state)
    }
}

impl Gate {
    pub fn names() -> impl Iterator<Item = &'static str> {
        GATES.iter().map(|spec| spec.name)
    }
}

/// Makes the enum `Gate`, and `GATES` in the same order.
macro_rules! gates {
    ($($name:ident: $support:ident, $initial:ident $(, $minor:literal => $state:ident)*;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Gate {
            $($name,)+
        }

        pub const GATES: &[GateSpec] = &[$(GateSpec {
            gate: Gate::$name,
            name: stringify!($name),
            support: Support::$support,
            initial: GateState::$initial,
            changes: &[$(($minor, GateState::$state)),*],
        },)+];
    };
}

// `Off, 34 => On` is off before 1.34, and on from then. A release that leaves a gate alone needs no
// entry for it. Changes before 1.33 are listed only for the two gates of the queue.
gates! {
    SchedulerQueueingHints: Modelled, Off, 32 => On, 34 => Locked;
    SchedulerPopFromBackoffQ: Modelled, Off, 33 => On;
    // These change when API calls are made, and those take no virtual time.
    SchedulerAsyncPreemption: Modelled, On;
    SchedulerAsyncAPICalls: Modelled, Off, 34 => On, 35 => Off;
    InPlacePodVerticalScaling: Modelled, On, 35 => Locked;
    PodLevelResources: Modelled, Off, 34 => On;
    MatchLabelKeysInPodTopologySpread: Modelled, On;
    MatchLabelKeysInPodTopologySpreadSelectorMerge: Modelled, Off, 34 => On;
    DynamicResourceAllocation: Modelled, Off, 34 => On, 35 => Locked;
    DRAPrioritizedList: Modelled, Off, 34 => On, 37 => Locked;
    DRAAdminAccess: Modelled, Off, 34 => On, 36 => Locked;
    VolumeAttributesClass: Modelled, Off, 34 => On, 36 => Locked;
    StorageCapacityScoring: Modelled, Off, 37 => On;
    VolumeLimitScaling: Modelled, Off, 37 => On;
    DRAExtendedResource: Modelled, Off, 36 => On, 37 => Locked;
    DRAPartitionableDevices: Modelled, Off, 36 => On;
    DRADeviceTaints: Modelled, Off, 36 => On;
    DRADeviceTaintRules: Modelled, Off, 37 => On;
    DRAConsumableCapacity: Modelled, Off, 36 => On;
    DRADeviceBindingConditions: Modelled, Off, 36 => On;
    GangScheduling: Modelled, Off;
    GenericWorkload: Modelled, Off;
    NodeDeclaredFeatures: Modelled, Off, 36 => On, 37 => Locked;
    RestartAllContainersOnContainerExits: Modelled, Off, 36 => On;
    InPlacePodLevelResourcesVerticalScaling: Modelled, Off, 36 => On;
    PodLevelResourcesFixDefaulting: Modelled, Off, 37 => On;
    SidecarContainers: Modelled, Locked;
    NodeInclusionPolicyInPodTopologySpread: Modelled, Locked;
    MatchLabelKeysInPodAffinity: Modelled, Locked;
    CSIMigrationPortworx: Modelled, Locked;
    NominatedNodeNameForExpectation: NotModelled, Off, 35 => On;
    ClearingNominatedNodeNameAfterBinding: NotModelled, Off, 35 => On;
    OpportunisticBatching: NotModelled, Off, 35 => On;
    MutableCSINodeAllocatableCount: NotModelled, Off, 35 => On;
    DRAResourceClaimDeviceStatus: NotModelled, On, 37 => Locked;
    DRASchedulerFilterTimeout: NotModelled, Off, 34 => On;
    TaintTolerationComparisonOperators: NotModelled, Off;
    WorkloadAwarePreemption: NotModelled, Off;
    TopologyAwareWorkloadScheduling: NotModelled, Off;
    CompositePodGroup: NotModelled, Off;
    PodGroupPreemptionPolicy: NotModelled, Off;
    SchedulerPreQueueingHints: NotModelled, Off;
    InterPodAffinityHostnameFastPath: NotModelled, Off;
    InPlacePodVerticalScalingSchedulerPreemption: NotModelled, Off;
    DRAWorkloadResourceClaims: NotModelled, Off;
    DRAListTypeAttributes: NotModelled, Off;
    DRANodeAllocatableResources: NotModelled, Off;
    DRADerivedAttributes: NotModelled, Off;
    DRADeviceCompatibilityGroups: NotModelled, Off;
    DRAOptionalNodeOperations: NotModelled, Off;
    DRAPartitionableDevicesType: NotModelled, Off;
}

#[test]
fn each_change_is_later_than_the_last_and_to_another_state() {
    for spec in GATES {
        for &(minor, state) in spec.changes {
            assert_eq!(spec.default_in(minor), state, "{}", spec.name);
            assert_ne!(spec.default_in(minor - 1), state, "{}", spec.name);
        }
    }
}
