//! Whether a node can give a pod its devices.

use std::{
    cell::{OnceCell, RefCell},
    rc::Rc,
    sync::Arc,
};

use itertools::Itertools;
use k8s_openapi::api::resource::v1::ResourceClaim;
use rustc_hash::FxHashMap;

use super::{
    allocator::{AllocationOutcome, Allocator, NodeSearch, Site},
    claims::{awaits_conditions, binding_failure, is_full, lacks_timestamp},
    extended::leftover_claim,
    search::Pick,
    shortfall::Shortfall,
    unmet::{DEVICE_KINDS, Unmet},
};
use crate::{
    framework::{Code, DeviceProblem, Fact, Filter, Findings, NodeView},
    model::{Cluster, NodeId, Pod, Symbol, device_claim, name_some, requests},
    plugins::names,
};

pub const NOT_AVAILABLE_ON_NODE: &str = "resourceclaim not available on the node";
const CLAIM_IS_FULL: &str =
    "A ResourceClaim has all the 256 users that it may have, so binding fails for these pods";
const LACKS_TIMESTAMP: &str = "A ResourceClaim was allocated without an allocationTimestamp, as \
    before 1.36. The scheduler cannot add a user to such a claim, so binding fails for these pods";
const PER_DEVICE_NODES: &str = "DRAPartitionableDevices is off, so the devices of slices with \
    perDeviceNodeSelection are not offered to";
const CONDITIONS_ASSUMED: &str = "Binding waits for the binding conditions of devices. They are \
    taken to come true at once for these pods";

/// The part of a `NodeSearch` that is worth keeping for other nodes.
struct CachedSearch {
    outcome: AllocationOutcome,
    caveat: Option<String>,
    fact: OnceCell<Fact>,
}

impl CachedSearch {
    fn is_plainly_unmet(&self) -> bool {
        matches!(self.outcome, AllocationOutcome::Unmet) && self.caveat.is_none()
    }
}

pub struct DeviceFilter<'a> {
    cluster: &'a Cluster,
    allocator: Allocator<'a>,
    /// A caveat that holds on every node.
    caveat: Option<String>,
    leftover: Option<&'a ResourceClaim>,
    /// The extended resources that no class serves, if the pod also has some that one does.
    unserved: Vec<Symbol>,
    /// All nodes without devices of their own get the same answer.
    cache: RefCell<FxHashMap<Site, Rc<CachedSearch>>>,
    unmet: OnceCell<Arc<Unmet>>,
}

fn caveat_on_every_node(pod: &Pod, allocator: &Allocator<'_>) -> Option<String> {
    let Allocator {
        features,
        demand,
        catalog,
        ..
    } = allocator;
    let claims = || demand.allocated.iter().map(|allocated| allocated.claim);
    let is_awaited =
        |claim| awaits_conditions(claim) && binding_failure(*features, claim).is_none();
    if claims().any(|claim| is_full(claim, pod)) {
        Some(CLAIM_IS_FULL.into())
    } else if claims().any(|claim| lacks_timestamp(*features, claim, pod)) {
        Some(LACKS_TIMESTAMP.into())
    } else if let Some(feature) = demand.ignored {
        Some(format!(
            "The device claims of these pods use {feature}, which is ignored because \
             DRAConsumableCapacity is off"
        ))
    } else if catalog.has_per_device_nodes && !features.partitions && demand.needs_allocation() {
        Some(PER_DEVICE_NODES.into())
    } else if features.binding_conditions && claims().any(is_awaited) {
        Some(CONDITIONS_ASSUMED.into())
    } else {
        None
    }
}

impl<'a> DeviceFilter<'a> {
    pub fn new(cluster: &'a Cluster, pod: &Pod, allocator: Allocator<'a>) -> Self {
        let mut leftover = None;
        let mut unserved = Vec::new();
        if !allocator.served.is_empty() {
            leftover = leftover_claim(cluster, pod);
            for (resource, _) in pod.shape.usage.requested.iter() {
                let is_served = allocator.served.iter().any(|it| it.resource == resource);
                if requests::is_extended(&resource) && !is_served {
                    unserved.push(resource);
                }
            }
        }
        Self {
            cluster,
            caveat: caveat_on_every_node(pod, &allocator),
            allocator,
            leftover,
            unserved,
            cache: RefCell::default(),
            unmet: OnceCell::new(),
        }
    }

    fn search(&self, site: &Site) -> Rc<CachedSearch> {
        if let Some(cached) = self.cache.borrow().get(site) {
            return cached.clone();
        }
        let search = Rc::new(self.search_unless_unmet(site));
        self.cache.borrow_mut().insert(site.clone(), search.clone());
        search
    }

    fn search_unless_unmet(&self, site: &Site) -> CachedSearch {
        // Extended resources add requests that the claims do not show.
        if !site.served.is_empty() {
            return self.search_afresh(site);
        }
        let unmet = self
            .unmet
            .get_or_init(|| Unmet::of(self.cluster, &self.allocator));
        if unmet.contains(&site.reach) {
            debug_assert!(self.search_afresh(site).is_plainly_unmet());
            return CachedSearch {
                outcome: AllocationOutcome::Unmet,
                caveat: None,
                fact: OnceCell::new(),
            };
        }
        let search = self.search_afresh(site);
        if search.is_plainly_unmet() {
            unmet.insert(site.reach.clone());
        }
        search
    }

    fn search_afresh(&self, site: &Site) -> CachedSearch {
        let allocator = self.allocator.at(site);
        let NodeSearch {
            outcome,
            mut caveat,
            inventory,
        } = allocator.allocate(&site.reach);
        let must_wait = |pick: &Pick| {
            let conditions = &inventory.devices[pick.device].device.binding_conditions;
            conditions.iter().any(|names| !names.is_empty())
        };
        if allocator.features.binding_conditions
            && matches!(&outcome, AllocationOutcome::Allocated(picks) if picks.iter().any(must_wait))
        {
            caveat.get_or_insert(CONDITIONS_ASSUMED.into());
        }
        CachedSearch {
            outcome,
            caveat,
            fact: OnceCell::new(),
        }
    }

    fn check_extended_resources(&self, node: NodeId, findings: &mut Findings) {
        if let Some(claim) = self.leftover {
            let reason = "cannot schedule extended resource claim";
            findings.reject_devices(DeviceProblem::UnusableClaim, reason, || {
                let name = device_claim::name(claim);
                format!("claim {name} is left from an earlier attempt, and must be deleted first")
            });
        }
        let allocatable = &self.cluster.node(node).status.allocatable;
        if let Some(resource) = self
            .unserved
            .iter()
            .find(|it| !allocatable.contains_key(*it))
        {
            findings.reject_devices(DeviceProblem::CannotAllocate, "cannot fit resource", || {
                format!("the node has no {resource}, and no DeviceClass serves it")
            });
        }
    }

    fn check_unallocated_claims(&self, node: NodeId, findings: &mut Findings) {
        let site = self.allocator.site(node);
        if site.served.is_empty() && !self.allocator.demand.needs_allocation() {
            return;
        }
        let search = self.search(&site);
        if let Some(caveat) = &search.caveat {
            findings.doubt(caveat.clone());
        }
        let plugin = names::DYNAMIC_RESOURCES;
        let reason = match &search.outcome {
            AllocationOutcome::Allocated(_) => return,
            AllocationOutcome::Unmet => "cannot allocate all claims",
            AllocationOutcome::InvalidPool => "invalid resource pools were encountered",
            AllocationOutcome::GaveUp => {
                let reason = "timed out trying to allocate devices";
                if self.allocator.features.behaviour.device_timeout_is_error {
                    let node = self.cluster.node(node).name();
                    findings.fail(format!(
                        "running {plugin:?} filter plugin: node {node}: {reason}"
                    ));
                }
                reason
            }
            AllocationOutcome::Error(error) => {
                findings.fail(format!("running {plugin:?} filter plugin: {error}"));
                "device allocation fails with an error"
            }
        };
        findings.reject(Code::Unresolvable, reason, || {
            let fact = || self.fact(&site, &search.outcome);
            search.fact.get_or_init(fact).clone()
        });
    }

    fn fact(&self, site: &Site, outcome: &AllocationOutcome) -> Fact {
        let text = match outcome {
            AllocationOutcome::GaveUp => "there are too many combinations of devices to try".into(),
            AllocationOutcome::Error(error) => error.to_string(),
            _ => {
                let allocator = self.allocator.at(site);
                let shortfall = Shortfall {
                    appraiser: allocator.appraiser(),
                    inventory: &allocator.allocate(&site.reach).inventory,
                };
                return Fact::Devices(shortfall.problem(), shortfall.describe());
            }
        };
        Fact::Devices(DeviceProblem::CannotAllocate, text)
    }
}

impl Filter for DeviceFilter<'_> {
    fn check(&self, node: NodeView<'_>, findings: &mut Findings) {
        if let Some(caveat) = &self.caveat {
            findings.doubt(caveat.clone());
        }
        self.check_extended_resources(node.id(), findings);
        if self.leftover.is_none() {
            self.check_unallocated_claims(node.id(), findings);
        }
        for allocated in &self.allocator.demand.allocated {
            if let Some(failure) = binding_failure(self.allocator.features, allocated.claim) {
                findings.reject_devices(
                    DeviceProblem::UnusableClaim,
                    NOT_AVAILABLE_ON_NODE,
                    || failure,
                );
            } else if !allocated.available_on.matches(self.cluster.node(node.id())) {
                findings.reject_devices(
                    DeviceProblem::AllocatedElsewhere,
                    NOT_AVAILABLE_ON_NODE,
                    || describe_unreachable(allocated.claim),
                );
            }
        }
    }

    fn may_remark(&self) -> bool {
        true
    }

    fn basis(&self) -> Option<u64> {
        Some(self.cluster.basis_of(&DEVICE_KINDS))
    }
}

fn describe_unreachable(claim: &ResourceClaim) -> String {
    let results = device_claim::allocated_devices(claim);
    let pools = results
        .iter()
        .map(|result| &result.pool)
        .unique()
        .collect_vec();
    format!(
        "claim {} already has devices that this node cannot reach, from pool {}",
        device_claim::name(claim),
        name_some(pools.into_iter())
    )
}
