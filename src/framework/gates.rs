//! The feature gates that the scheduler reads, and their defaults in each verified release.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    On,
    Off,
    /// On, and the scheduler refuses to turn it off.
    Locked,
}

pub struct Row {
    pub gate: Gate,
    pub name: &'static str,
    /// In 1.33, 1.34 and 1.35.
    pub defaults: [State; 3],
    /// Whether the model follows the gate when it is switched away from its default.
    pub modelled: bool,
}

macro_rules! gates {
    ($($name:ident: $($state:ident)+, $modelled:literal;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Gate {
            $($name,)+
        }

        pub const TABLE: &[Row] =
            &[$(Row { gate: Gate::$name, name: stringify!($name), defaults: [$(State::$state),+], modelled: $modelled },)+];
    };
}

impl Gate {
    pub fn names() -> impl Iterator<Item = &'static str> {
        TABLE.iter().map(|row| row.name)
    }
}

gates! {
    SchedulerQueueingHints: On Locked Locked, true;
    SchedulerPopFromBackoffQ: On On On, true;
    // These change when API calls are made, and those take no virtual time.
    SchedulerAsyncPreemption: On On On, true;
    SchedulerAsyncAPICalls: Off On Off, true;
    InPlacePodVerticalScaling: On On Locked, true;
    PodLevelResources: Off On On, true;
    MatchLabelKeysInPodTopologySpread: On On On, true;
    MatchLabelKeysInPodTopologySpreadSelectorMerge: Off On On, true;
    DynamicResourceAllocation: Off On Locked, true;
    DRAPrioritizedList: Off On On, true;
    DRAAdminAccess: Off On On, true;
    VolumeAttributesClass: Off On On, true;
    SidecarContainers: Locked Locked Locked, true;
    NodeInclusionPolicyInPodTopologySpread: Locked Locked Locked, true;
    MatchLabelKeysInPodAffinity: Locked Locked Locked, true;
    CSIMigrationPortworx: Locked Locked Locked, true;
    NominatedNodeNameForExpectation: Off Off On, false;
    ClearingNominatedNodeNameAfterBinding: Off Off On, false;
    OpportunisticBatching: Off Off On, false;
    StorageCapacityScoring: Off Off Off, false;
    MutableCSINodeAllocatableCount: Off Off On, false;
    VolumeLimitScaling: Off Off Off, false;
    DRAResourceClaimDeviceStatus: On On On, false;
    DRASchedulerFilterTimeout: Off On On, false;
    DRAExtendedResource: Off Off Off, false;
    DRAPartitionableDevices: Off Off Off, false;
    DRADeviceTaints: Off Off Off, false;
    DRAConsumableCapacity: Off Off Off, false;
    DRADeviceBindingConditions: Off Off Off, false;
    GangScheduling: Off Off Off, false;
    GenericWorkload: Off Off Off, false;
    NodeDeclaredFeatures: Off Off Off, false;
    TaintTolerationComparisonOperators: Off Off Off, false;
    InPlacePodLevelResourcesVerticalScaling: Off Off Off, false;
}
