//! What a pod's claims ask for, worked out once per cycle.

use std::{ops::Range, sync::Arc};

use k8s_openapi::api::resource::v1::{
    CapacityRequirements, DeviceClass, DeviceConstraint, DeviceRequest, DeviceSelector,
    DeviceToleration, ResourceClaim,
};

use super::{
    capacity::CapacityRequests,
    catalog::{Catalog, CelSelector},
    claims::{claims_of, full_name, is_being_allocated, requests_of},
    errors::ClaimError,
    features::Features,
};
use crate::model::{Cluster, Labels, NodeRule, Pod, Symbol, device_claim};

/// One way to meet a request: its `exactly`, or an entry of its `firstAvailable`.
#[derive(Clone)]
pub struct Choice<'a> {
    /// `request`, or `request/alternative`.
    pub name: String,
    /// An index into `Demand::unallocated`. The implied claim comes after the last of those.
    pub claim: usize,
    /// An index into `Demand::requests`.
    pub request: usize,
    /// The extended resource that implies it.
    pub resource: Option<Symbol>,
    /// Its position in `firstAvailable`.
    pub rank: Option<usize>,
    pub class: &'a str,
    /// `None` asks for all that match.
    pub count: Option<usize>,
    pub admin_access: Option<bool>,
    pub class_selectors: Vec<Arc<CelSelector>>,
    pub own_selectors: Vec<Arc<CelSelector>>,
    pub tolerations: &'a [DeviceToleration],
    pub capacity: Option<&'a CapacityRequests>,
    /// Indexes into `Demand::constraints`.
    pub constraints: Vec<usize>,
}

impl Choice<'_> {
    pub fn is_admin(&self) -> bool {
        self.admin_access == Some(true)
    }
}

/// A request for devices that stands for a container's extended resource.
#[derive(Clone)]
pub struct ImpliedRequest {
    pub name: String,
    pub resource: Symbol,
    pub class: Symbol,
    pub count: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    Match,
    Distinct,
}

/// How the devices of some requests must compare in one attribute.
#[derive(Clone, Copy)]
pub struct Constraint<'a> {
    pub attribute: &'a str,
    pub relation: Relation,
}

/// A claim that already has its devices.
#[derive(Clone)]
pub struct AllocatedClaim<'a> {
    pub claim: &'a ResourceClaim,
    /// The nodes that reach those devices.
    pub available_on: NodeRule,
}

#[derive(Clone, Default)]
pub struct Demand<'a> {
    pub allocated: Vec<AllocatedClaim<'a>>,
    pub unallocated: Vec<&'a ResourceClaim>,
    pub choices: Vec<Choice<'a>>,
    /// The choices of each request, over all unallocated claims.
    pub requests: Vec<Range<usize>>,
    pub constraints: Vec<Constraint<'a>>,
    /// The requests of the claim that the scheduler makes for the pod's extended resources.
    pub implied: Vec<ImpliedRequest>,
    /// A feature of DRAConsumableCapacity that a claim uses while that gate is off.
    pub ignored: Option<&'static str>,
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
                demand.add_request(features, cluster, request)?;
            }
            if let Some(devices) = &claim.spec.devices {
                for constraint in devices.constraints.iter().flatten() {
                    demand.add_constraint(features, constraint, first_choice);
                }
            }
            demand.unallocated.push(claim);
        }
        Ok(demand)
    }

    /// Whether some claim, the implied one included, is still to be allocated.
    pub fn needs_allocation(&self) -> bool {
        !self.unallocated.is_empty() || !self.implied.is_empty()
    }

    pub fn add_implied(&mut self, cluster: &Cluster, requests: Vec<ImpliedRequest>) {
        for request in &requests {
            // A request is implied only for a class that exists.
            if let Ok(mut choice) =
                self.choice(cluster, request.name.clone(), request.class.as_str())
            {
                choice.count = Some(request.count);
                choice.resource = Some(request.resource);
                self.requests
                    .push(self.choices.len()..self.choices.len() + 1);
                self.choices.push(choice);
            }
        }
        self.implied = requests;
    }

    fn capacity(
        &mut self,
        features: Features,
        asked: Option<&'a CapacityRequirements>,
    ) -> Option<&'a CapacityRequests> {
        let asked = asked?;
        if !features.consumable_capacity {
            self.ignored = Some("consumable capacity");
            return None;
        }
        asked.requests.as_ref()
    }

    fn add_request(
        &mut self,
        features: Features,
        cluster: &'a Cluster,
        request: &'a DeviceRequest,
    ) -> Result<(), ClaimError> {
        let first_choice = self.choices.len();
        if let Some(exact) = &request.exactly {
            let mut choice =
                self.choice(cluster, request.name.clone(), &exact.device_class_name)?;
            choice.count = exact.count.map(|count| count as usize);
            choice.own_selectors = compile(cluster, exact.selectors.as_deref());
            choice.admin_access = exact.admin_access;
            choice.tolerations = exact.tolerations.as_deref().unwrap_or_default();
            choice.capacity = self.capacity(features, exact.capacity.as_ref());
            self.choices.push(choice);
        }
        for (rank, subrequest) in request.first_available.iter().flatten().enumerate() {
            let name = format!("{}/{}", request.name, subrequest.name);
            let mut choice = self.choice(cluster, name, &subrequest.device_class_name)?;
            choice.count = subrequest.count.map(|count| count as usize);
            choice.own_selectors = compile(cluster, subrequest.selectors.as_deref());
            choice.rank = Some(rank);
            choice.tolerations = subrequest.tolerations.as_deref().unwrap_or_default();
            choice.capacity = self.capacity(features, subrequest.capacity.as_ref());
            self.choices.push(choice);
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
            request: self.requests.len(),
            resource: None,
            tolerations: &[],
            capacity: None,
            rank: None,
            class,
            count: None,
            admin_access: None,
            class_selectors: compile(cluster, definition.spec.selectors.as_deref()),
            own_selectors: Vec::new(),
            constraints: Vec::new(),
        })
    }

    fn add_constraint(
        &mut self,
        features: Features,
        constraint: &'a DeviceConstraint,
        first_choice: usize,
    ) {
        let (attribute, relation) =
            match (&constraint.match_attribute, &constraint.distinct_attribute) {
                (Some(attribute), _) => (attribute, Relation::Match),
                (None, Some(attribute)) if features.consumable_capacity => {
                    (attribute, Relation::Distinct)
                }
                (None, _) => {
                    self.ignored = Some("distinctAttribute");
                    return;
                }
            };
        let names = constraint.requests.as_deref().unwrap_or_default();
        for choice in &mut self.choices[first_choice..] {
            let is_named =
                |name: &String| *name == choice.name || choice.name.split('/').next() == Some(name);
            if names.is_empty() || names.iter().any(is_named) {
                choice.constraints.push(self.constraints.len());
            }
        }
        self.constraints.push(Constraint {
            attribute,
            relation,
        });
    }
}

pub fn compile(cluster: &Cluster, selectors: Option<&[DeviceSelector]>) -> Vec<Arc<CelSelector>> {
    let catalog = Catalog::of(cluster);
    selectors
        .unwrap_or_default()
        .iter()
        .filter_map(|selector| selector.cel.as_ref())
        .map(|cel| catalog.selector(&cel.expression))
        .collect()
}
