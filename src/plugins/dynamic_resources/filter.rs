//! Whether a node can give a pod its devices.

use std::{cell::RefCell, rc::Rc};

use itertools::Itertools;
use k8s_openapi::api::resource::v1::ResourceClaim;
use rustc_hash::FxHashMap;

use super::{
    allocator::{AllocationOutcome, Allocator, NodeSearch},
    claims::is_full,
    shortfall,
};
use crate::{
    framework::{DeviceProblem, Filter, Findings, NodeView},
    model::{Cluster, Node, Pod, device_claim, name_some},
    plugins::names,
};

pub const NOT_AVAILABLE_ON_NODE: &str = "resourceclaim not available on the node";
const CLAIM_IS_FULL: &str =
    "A ResourceClaim has all the 256 users that it may have, so binding fails for these pods";
const PER_DEVICE_NODES: &str =
    "Slices with perDeviceNodeSelection are not modelled, so their devices are not offered to";

/// The part of a `NodeSearch` that is worth keeping for other nodes.
struct CachedSearch {
    outcome: AllocationOutcome,
    caveat: Option<String>,
}

pub struct DeviceFilter<'a> {
    cluster: &'a Cluster,
    allocator: Allocator<'a>,
    /// A caveat that holds on every node.
    caveat: Option<String>,
    /// By the slices that a node reaches, since all nodes without devices of their own get the same
    /// answer.
    cache: RefCell<FxHashMap<Vec<usize>, Rc<CachedSearch>>>,
}

impl<'a> DeviceFilter<'a> {
    pub fn new(cluster: &'a Cluster, pod: &Pod, allocator: Allocator<'a>) -> Self {
        let demand = &allocator.demand;
        let caveat = if demand
            .allocated
            .iter()
            .any(|allocated| is_full(allocated.claim, pod))
        {
            Some(CLAIM_IS_FULL.into())
        } else if let Some(feature) = demand.unmodelled {
            Some(format!(
                "The device claims of these pods use {feature}, which is not modelled"
            ))
        } else if allocator.catalog.has_per_device_nodes && !demand.unallocated.is_empty() {
            Some(PER_DEVICE_NODES.into())
        } else {
            None
        };
        Self {
            cluster,
            allocator,
            caveat,
            cache: RefCell::default(),
        }
    }

    fn search(&self, slices: &[usize]) -> Rc<CachedSearch> {
        if let Some(cached) = self.cache.borrow().get(slices) {
            return cached.clone();
        }
        let NodeSearch {
            outcome, caveat, ..
        } = self.allocator.allocate(slices);
        let search = Rc::new(CachedSearch { outcome, caveat });
        self.cache
            .borrow_mut()
            .insert(slices.to_vec(), search.clone());
        search
    }

    fn check_unallocated_claims(&self, node: &Node, findings: &mut Findings) {
        let slices = self.allocator.catalog.slices_for(node);
        let search = self.search(&slices);
        if let Some(caveat) = &search.caveat {
            findings.doubt(caveat.clone());
        }
        let reason = match &search.outcome {
            AllocationOutcome::Allocated(_) => return,
            AllocationOutcome::Unmet => "cannot allocate all claims",
            AllocationOutcome::InvalidPool => "invalid resource pools were encountered",
            AllocationOutcome::GaveUp => "timed out trying to allocate devices",
            AllocationOutcome::Error(error) => {
                let plugin = names::DYNAMIC_RESOURCES;
                findings.fail(format!("running {plugin:?} filter plugin: {error}"));
                "device allocation fails with an error"
            }
        };
        let detail = || match &search.outcome {
            AllocationOutcome::GaveUp => "there are too many combinations of devices to try".into(),
            AllocationOutcome::Error(error) => error.to_string(),
            _ => {
                let inventory = self.allocator.allocate(&slices).inventory;
                shortfall::describe(&self.allocator.demand, &inventory)
            }
        };
        findings.reject_devices(DeviceProblem::CannotAllocate, reason, detail);
    }
}

impl Filter for DeviceFilter<'_> {
    fn check(&self, node: NodeView<'_>, findings: &mut Findings) {
        let node = self.cluster.node(node.id());
        let demand = &self.allocator.demand;
        if let Some(caveat) = &self.caveat {
            findings.doubt(caveat.clone());
        }
        if !demand.unallocated.is_empty() {
            self.check_unallocated_claims(node, findings);
        }
        for allocated in &demand.allocated {
            if !allocated.available_on.matches(node) {
                findings.reject_devices(
                    DeviceProblem::AllocatedElsewhere,
                    NOT_AVAILABLE_ON_NODE,
                    || describe_unreachable(allocated.claim),
                );
            }
        }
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
