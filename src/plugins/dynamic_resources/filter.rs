//! Whether a node can give a pod its devices, and why not.

use std::{cell::RefCell, rc::Rc};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{
    NAME,
    allocator::{Allocator, Outcome, Trial},
    binding::is_full,
    demand::Demand,
    search::Fit,
};
use crate::{
    framework::{DeviceProblem, Filter, Findings, NodeView},
    model::{Cluster, Pod, device_claim, name_some},
};

pub const ELSEWHERE: &str = "resourceclaim not available on the node";
const CANNOT_ALLOCATE: &str = "cannot allocate all claims";

/// What a search came to, and any doubt about it.
type Answer = (Outcome, Option<String>);

pub struct DeviceFilter<'a> {
    cluster: &'a Cluster,
    allocator: Allocator<'a>,
    /// What is in doubt on every node.
    doubt: Option<String>,
    /// By the slices that a node reaches, since all nodes without devices of their own get the same answer.
    known: RefCell<FxHashMap<Vec<usize>, Rc<Answer>>>,
}

impl<'a> DeviceFilter<'a> {
    pub fn new(cluster: &'a Cluster, pod: &Pod, allocator: Allocator<'a>) -> Self {
        let demand = &allocator.demand;
        let doubt = if demand
            .allocated
            .iter()
            .any(|(claim, _)| is_full(claim, pod))
        {
            Some("A ResourceClaim has all the 256 users that it may have, so binding fails for these pods".into())
        } else if let Some(feature) = demand.unmodelled {
            Some(format!(
                "The device claims of these pods use {feature}, which is not modelled"
            ))
        } else {
            (allocator.catalog.has_per_device_nodes && !demand.unallocated.is_empty()).then(|| {
                "Slices with perDeviceNodeSelection are not modelled, so their devices are not offered to".into()
            })
        };
        Self {
            cluster,
            allocator,
            doubt,
            known: RefCell::default(),
        }
    }
}

impl Filter for DeviceFilter<'_> {
    fn check(&self, node: NodeView<'_>, findings: &mut Findings) {
        let (node, demand) = (self.cluster.node(node.id()), &self.allocator.demand);
        self.doubt
            .iter()
            .for_each(|doubt| findings.doubt(doubt.clone()));
        if !demand.unallocated.is_empty() {
            let slices = self.allocator.catalog.slices_for(node);
            let search = |slices: &Vec<usize>| {
                let Trial { outcome, doubt, .. } = self.allocator.try_slices(slices);
                Rc::new((outcome, doubt))
            };
            let known = self
                .known
                .borrow_mut()
                .entry(slices.clone())
                .or_insert_with_key(search)
                .clone();
            let (outcome, doubt) = &*known;
            doubt.iter().for_each(|doubt| findings.doubt(doubt.clone()));
            let shortfall = || shortfall(demand, &self.allocator.try_slices(&slices));
            match outcome {
                Outcome::Allocated(_) => {}
                Outcome::Unmet => findings.reject_devices(
                    DeviceProblem::CannotAllocate,
                    CANNOT_ALLOCATE,
                    shortfall,
                ),
                Outcome::InvalidPool => findings.reject_devices(
                    DeviceProblem::CannotAllocate,
                    "invalid resource pools were encountered",
                    shortfall,
                ),
                Outcome::GaveUp => findings.reject_devices(
                    DeviceProblem::CannotAllocate,
                    "timed out trying to allocate devices",
                    || "there are too many combinations of devices to try".to_string(),
                ),
                Outcome::Error(cause) => {
                    findings.fail(format!("running {NAME:?} filter plugin: {cause}"));
                    findings.reject_devices(
                        DeviceProblem::CannotAllocate,
                        "device allocation fails with an error",
                        || cause.clone(),
                    );
                }
            }
        }
        for (claim, _) in demand
            .allocated
            .iter()
            .filter(|(_, reach)| !reach.matches(node))
        {
            findings.reject_devices(DeviceProblem::AllocatedElsewhere, ELSEWHERE, || {
                let pools = device_claim::allocated_devices(claim).iter().map(|result| &result.pool).unique();
                let (claim, pools) = (device_claim::name(claim), name_some(pools.collect_vec().into_iter()));
                format!("claim {claim} already has devices that this node cannot reach, from pool {pools}")
            });
        }
    }
}

fn shortfall(demand: &Demand<'_>, trial: &Trial<'_>) -> String {
    // What one choice lacks, even with the node to itself.
    let lack = |choice: usize| {
        let wanted = &demand.choices[choice];
        let matching = trial
            .traits
            .iter()
            .filter(|it| it.fits[choice] == Fit::Yes)
            .collect_vec();
        let (matching, free) = (
            matching.len(),
            matching
                .iter()
                .filter(|it| wanted.is_admin() || !it.is_taken)
                .count(),
        );
        let needs = match wanted.count {
            None => "all devices".into(),
            Some(1) => "1 device".into(),
            Some(count) => format!("{count} devices"),
        };
        let has = match (matching, free) {
            (0, _) if trial.offers.is_empty() => "the node has no devices".into(),
            (0, _) => "none match".into(),
            (1, 0) => "1 matches and it is in use".into(),
            (1, _) => "only 1 matches".into(),
            (_, 0) => format!("{matching} match and none is free"),
            (_, 1) => format!("{matching} match and 1 is free"),
            _ => format!("{matching} match and {free} are free"),
        };
        let is_short = free < wanted.count.unwrap_or(matching.max(1));
        is_short.then(|| {
            format!(
                "request {} needs {needs} of class {}; {has}",
                wanted.name, wanted.class
            )
        })
    };
    let unmet = demand
        .requests
        .iter()
        .find_map(|choices| choices.clone().map(lack).collect::<Option<Vec<_>>>());
    let cause = match unmet {
        Some(lacks) => lacks.join(". Failing that, "),
        None if demand.constraints.is_empty() => {
            "each request could be met alone, but not all of them together".into()
        }
        None => format!(
            "each request finds enough free devices, but no set of them meets all requests and agrees on {}",
            demand.constraints.iter().unique().format(" and ")
        ),
    };
    [&cause].into_iter().chain(&trial.passed_over).join("; ")
}
