//! What a pod's claims ask for, worked out once per cycle.

use std::{ops::Range, sync::Arc};

use k8s_openapi::api::resource::v1::{
    DeviceClass, DeviceConstraint, DeviceRequest, DeviceSelector, ResourceClaim,
};

use super::{
    catalog::{Catalog, CelSelector},
    claims::{claims_of, full_name, is_being_allocated, requests_of},
    errors::ClaimError,
    features::Features,
};
use crate::model::{Cluster, Labels, NodeRule, Pod, device_claim};

/// One way to meet a request: its `exactly`, or an entry of its `firstAvailable`.
pub struct Choice<'a> {
    /// `request`, or `request/alternative`.
    pub name: String,
    /// An index into `Demand::unallocated`.
    pub claim: usize,
    /// Its position in `firstAvailable`.
    pub rank: Option<usize>,
    pub class: &'a str,
    /// `None` asks for all that match.
    pub count: Option<usize>,
    pub admin_access: Option<bool>,
    pub class_selectors: Vec<Arc<CelSelector>>,
    pub own_selectors: Vec<Arc<CelSelector>>,
    /// Indexes into `Demand::constraints`.
    pub constraints: Vec<usize>,
}

impl Choice<'_> {
    pub fn is_admin(&self) -> bool {
        self.admin_access == Some(true)
    }
}

/// A claim that already has its devices.
pub struct AllocatedClaim<'a> {
    pub claim: &'a ResourceClaim,
    /// The nodes that reach those devices.
    pub available_on: NodeRule,
}

#[derive(Default)]
pub struct Demand<'a> {
    pub allocated: Vec<AllocatedClaim<'a>>,
    pub unallocated: Vec<&'a ResourceClaim>,
    pub choices: Vec<Choice<'a>>,
    /// The choices of each request, over all unallocated claims.
    pub requests: Vec<Range<usize>>,
    /// For each constraint, the attribute on which its devices must agree.
    pub constraints: Vec<&'a str>,
    /// A feature that a claim uses and that is not modelled.
    pub unmodelled: Option<&'static str>,
}

impl<'a> Demand<'a> {
    pub fn of(features: Features, cluster: &'a Cluster, pod: &'a Pod) -> Result<Self, ClaimError> {
        let mut demand = Self::default();
        for claim in claims_of(cluster, pod)? {
            if is_being_allocated(claim) {
                return Err(ClaimError::BeingAllocated {
                    claim: full_name(claim, pod),
                });
            }
            if let Some(allocation) = device_claim::allocation(claim) {
                let available_on =
                    NodeRule::compile(&Labels::default(), allocation.node_selector.as_ref())
                        .map_err(|cause| ClaimError::InvalidNodeSelector {
                            cause: cause.to_string(),
                        })?;
                demand.allocated.push(AllocatedClaim {
                    claim,
                    available_on,
                });
                continue;
            }
            let first_choice = demand.choices.len();
            for request in requests_of(claim) {
                if request.exactly.is_none() && !features.prioritized_list {
                    return Err(ClaimError::PrioritizedListDisabled {
                        claim: full_name(claim, pod),
                        request: request.name.clone(),
                    });
                }
                demand.add_request(cluster, request)?;
            }
            if let Some(devices) = &claim.spec.devices {
                for constraint in devices.constraints.iter().flatten() {
                    demand.add_constraint(constraint, first_choice);
                }
            }
            demand.unallocated.push(claim);
        }
        Ok(demand)
    }

    fn add_request(
        &mut self,
        cluster: &'a Cluster,
        request: &'a DeviceRequest,
    ) -> Result<(), ClaimError> {
        let first_choice = self.choices.len();
        let mut asks_for_capacity = false;
        if let Some(exact) = &request.exactly {
            let mut choice =
                self.choice(cluster, request.name.clone(), &exact.device_class_name)?;
            choice.count = exact.count.map(|count| count as usize);
            choice.own_selectors = compile(cluster, exact.selectors.as_deref());
            choice.admin_access = exact.admin_access;
            self.choices.push(choice);
            asks_for_capacity = exact.capacity.is_some();
        }
        for (rank, subrequest) in request.first_available.iter().flatten().enumerate() {
            let name = format!("{}/{}", request.name, subrequest.name);
            let mut choice = self.choice(cluster, name, &subrequest.device_class_name)?;
            choice.count = subrequest.count.map(|count| count as usize);
            choice.own_selectors = compile(cluster, subrequest.selectors.as_deref());
            choice.rank = Some(rank);
            self.choices.push(choice);
            asks_for_capacity |= subrequest.capacity.is_some();
        }
        if asks_for_capacity {
            self.unmodelled = Some("consumable capacity");
        }
        self.requests.push(first_choice..self.choices.len());
        Ok(())
    }

    /// A choice of all devices of a class, for the claim that is being added.
    fn choice(
        &self,
        cluster: &Cluster,
        name: String,
        class: &'a str,
    ) -> Result<Choice<'a>, ClaimError> {
        let Some(definition) = cluster.get::<DeviceClass>("", class) else {
            return Err(ClaimError::NoDeviceClass {
                request: name,
                class: class.into(),
            });
        };
        Ok(Choice {
            name,
            claim: self.unallocated.len(),
            rank: None,
            class,
            count: None,
            admin_access: None,
            class_selectors: compile(cluster, definition.spec.selectors.as_deref()),
            own_selectors: Vec::new(),
            constraints: Vec::new(),
        })
    }

    fn add_constraint(&mut self, constraint: &'a DeviceConstraint, first_choice: usize) {
        let Some(attribute) = &constraint.match_attribute else {
            self.unmodelled = Some("distinctAttribute");
            return;
        };
        let names = constraint.requests.as_deref().unwrap_or_default();
        for choice in &mut self.choices[first_choice..] {
            let is_named =
                |name: &String| *name == choice.name || choice.name.split('/').next() == Some(name);
            if names.is_empty() || names.iter().any(is_named) {
                choice.constraints.push(self.constraints.len());
            }
        }
        self.constraints.push(attribute);
    }
}

fn compile(cluster: &Cluster, selectors: Option<&[DeviceSelector]>) -> Vec<Arc<CelSelector>> {
    let catalog = Catalog::of(cluster);
    selectors
        .unwrap_or_default()
        .iter()
        .filter_map(|selector| selector.cel.as_ref())
        .map(|cel| catalog.selector(&cel.expression))
        .collect()
}
