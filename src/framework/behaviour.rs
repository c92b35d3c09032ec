//! Where releases differ other than by a feature gate. Code asks for a behaviour by name, and
//! never compares versions itself.

use super::version::Version;

/// Makes `Behaviour`, with one field for each row. The field is true within the row's range.
macro_rules! behaviours {
    ($($(#[$doc:meta])+ $name:ident: $releases:expr;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct Behaviour {
            $($(#[$doc])+ pub $name: bool,)+
        }

        impl Behaviour {
            pub fn of(version: Version) -> Self {
                Self { $($name: ($releases).contains(&version),)+ }
            }
        }
    };
}

// A range starts at the first release that has the behaviour, and ends at the first that has lost
// it. Either end may be open.
behaviours! {
    /// The taint rejection gives the taint's key and value.
    names_the_taint: ..Version::new(34, 2);
    /// A request above a node's allocatable amount rules out preemption there.
    oversize_is_unresolvable: Version::new(34, 0)..;
    /// A sidecar's host ports count, not only those of app containers.
    sidecars_hold_ports: Version::new(34, 0)..;
    /// DynamicResources has args of its own, so the scheduler checks them.
    checks_dynamic_resources_args: Version::new(34, 0)..;
    /// Binding a nominated pod also counts as deleting it.
    binding_frees_nomination: ..Version::new(35, 0);
    /// A failure clears the nomination even when the profile has no PostFilter plugin.
    clears_nomination_without_post_filter: Version::new(35, 0)..;
    /// DynamicResources prefers nodes that offer an earlier `firstAvailable` choice.
    scores_devices: Version::new(35, 0)..;
    /// The device allocator passes over incomplete and invalid pools.
    skips_broken_pools: Version::new(35, 0)..;

    // Scores, requests and configuration
    /// BalancedAllocation scores how the pod changes a node's balance, not the balance itself.
    scores_change_in_balance: Version::new(36, 0)..;
    /// ImageLocality counts the images of image volumes.
    scores_image_volumes: Version::new(36, 0)..;
    /// Image volumes also raise the size at which ImageLocality gives its top score.
    image_volumes_raise_clamp: Version::new(37, 0)..;
    /// A mount with `bindMountOptions` needs a node that declares the feature.
    knows_bind_mount_options: Version::new(37, 0)..;
    /// A pod under resize takes the most of its totals, not the total of each container's most.
    takes_resize_maximum_per_pod: Version::new(37, 0)..;
    /// NodeResourcesFit refuses a shape that its strategy does not use.
    refuses_unused_shape: Version::new(36, 0)..;
    /// A profile has the extension points `placementGenerate` and `placementScore`.
    has_placement_points: Version::new(36, 0)..;
    /// A profile has the extension point `podGroupPostFilter`.
    has_pod_group_post_filter: Version::new(37, 0)..;
    /// NodeName and NodeUnschedulable extend PreFilter.
    node_checks_pre_filter: Version::new(37, 0)..;

    // Hints, events and the queue
    /// Any change to a node's taints wakes a pod that a plugin with a hint for new nodes rejected.
    any_taint_change_wakes: ..Version::new(37, 0);
    /// InterPodAffinity requeues a pod whose own labels change.
    own_labels_wake: Version::new(36, 0)..;
    /// The hints of InterPodAffinity and PodTopologySpread take a nominated pod as assigned.
    hints_see_nominated_pods: Version::new(36, 0)..;
    /// InterPodAffinity requeues a pod when one whose anti-affinity kept it out is deleted.
    hints_see_others_anti_affinity: Version::new(36, 0)..;
    /// For InterPodAffinity's hints one anti-affinity term is a match; before, it took all.
    hints_match_any_term: Version::new(37, 0)..;
    /// Pod events are named for `UnscheduledPod` and `TargetPod`, not for `UnschedulablePod`.
    names_target_pod: Version::new(37, 0)..;
    /// The periodic flush runs PreEnqueue again for gated pods.
    flushes_gated_pods: Version::new(37, 0)..;
    /// A pod that enters the queue gated holds room on its nominated node.
    nominates_gated_pods: Version::new(37, 0)..;
    /// A victim in Permit or PreBind fails with an error and is retried.
    preempts_in_memory: Version::new(36, 0)..;
    /// A preemptor is activated if its last victim was preempted in memory.
    activates_preemptor: Version::new(37, 0)..;
    /// The message of a pod that preempts names the node and counts the victims.
    reports_preemption: Version::new(37, 0)..;
    /// A victim is charged to no further budget once it has overdrawn one.
    stops_at_overdrawn_budget: Version::new(37, 0)..;

    // Devices
    /// Mode All works in a `firstAvailable` fallback.
    allocates_all_in_fallback: Version::new(36, 0)..;
    /// The allocator takes pools and slices by name, and tries sets of devices, not their orders.
    orders_devices: Version::new(36, 0)..;
    /// A search for devices that times out ends the cycle with an error.
    device_timeout_is_error: Version::new(36, 0)..;
    /// DynamicResources' PostFilter has a remark even when it frees no claim.
    remarks_on_unfreed_claims: ..Version::new(37, 0);
    /// Deleting a ResourceClaim that still has devices wakes pods.
    claim_deletion_wakes: Version::new(37, 0)..;
    /// `distinctAttribute` holds between all devices of a request, not only against the latest.
    compares_all_distinct_devices: Version::new(37, 0)..;
    /// Mode All fails on a matching device that lacks capacity, and does not leave it out.
    all_devices_need_capacity: Version::new(37, 0)..;
    /// The allocator mixes up the counters of two drivers' pools that have the same name.
    mixes_counters_of_drivers: ..Version::new(37, 0);
    /// A capacity's `validRange` rounds to fractions, not only to whole numbers.
    rounds_capacity_to_fractions: Version::new(37, 0)..;
    /// A DeviceTaintRule without a selector taints every device.
    bare_taint_rule_selects_all: ..Version::new(37, 1);

    // Pod groups
    /// A pod can name a PodGroup in `spec.schedulingGroup`.
    has_pod_groups: Version::new(36, 0)..;
    /// A pod group is one entry in the queue, and preempts as a whole.
    queues_pod_groups: Version::new(37, 0)..;
}
