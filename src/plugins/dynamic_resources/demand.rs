//! What a pod's claims ask for, worked out once per cycle.

use std::{ops::Range, sync::Arc};

use itertools::Itertools;
use k8s_openapi::api::resource::v1::{
    DeviceClass, DeviceConstraint, DeviceRequest, DeviceSelector, ResourceClaim,
};

use super::{
    DynamicResources,
    catalog::{Catalog, Selector},
};
use crate::model::{
    Cluster, Labels, NodeRule, Pod,
    device_claim::{self, Link},
};

/// Marks a claim whose allocation is assumed but not yet written.
pub const BEING_ALLOCATED: &str = "schedsim/being-allocated";

/// The pod's claims, or why it must wait for them.
pub fn claims_of<'a>(cluster: &'a Cluster, pod: &'a Pod) -> Result<Vec<&'a ResourceClaim>, String> {
    let (namespace, key) = (pod.meta.namespace, pod.key());
    let mut claims: Vec<&ResourceClaim> = Vec::new();
    for entry in &pod.spec().resource_claims {
        let (name, is_generated) = match device_claim::link(pod, entry) {
            Link::Named(name) => (name, false),
            Link::Generated(name) => (name, true),
            Link::Unneeded => continue,
            Link::Awaited(_) => {
                return Err(format!("pod \"{key}\": ResourceClaim not created yet"));
            }
            Link::Malformed => {
                let entry = &entry.name;
                return Err(format!(
                    "pod \"{key}\", spec.resourceClaim {entry:?}: none of the supported fields are set"
                ));
            }
        };
        let Some(claim) = cluster.get::<ResourceClaim>(&namespace, name) else {
            return Err(format!(
                "could not find ResourceClaim \"{namespace}/{name}\""
            ));
        };
        if claim.metadata.deletion_timestamp.is_some() {
            return Err(format!("resourceclaim {name:?} is being deleted"));
        }
        if is_generated && !device_claim::is_owned_by(claim, pod) {
            return Err(format!(
                "ResourceClaim {namespace}/{name} was not created for pod {key} (pod is not owner)"
            ));
        }
        claims.extend(
            claims
                .iter()
                .all(|known| !std::ptr::eq(*known, claim))
                .then_some(claim),
        );
    }
    Ok(claims)
}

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
    pub class_selectors: Vec<Arc<Selector>>,
    pub own_selectors: Vec<Arc<Selector>>,
    /// Indexes into `Demand::constraints`.
    pub constraints: Vec<usize>,
}

impl Choice<'_> {
    pub fn is_admin(&self) -> bool {
        self.admin_access == Some(true)
    }
}

pub struct Demand<'a> {
    /// The claims that have their devices, each with the nodes that reach those.
    pub allocated: Vec<(&'a ResourceClaim, NodeRule)>,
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
    /// The error is why no node can fit.
    pub fn of(
        plugin: &DynamicResources,
        cluster: &'a Cluster,
        pod: &'a Pod,
    ) -> Result<Self, String> {
        let mut demand = Self {
            allocated: Vec::new(),
            unallocated: Vec::new(),
            choices: Vec::new(),
            requests: Vec::new(),
            constraints: Vec::new(),
            unmodelled: None,
        };
        for claim in claims_of(cluster, pod)? {
            let key = || format!("{}/{}", pod.meta.namespace, device_claim::name(claim));
            if claim
                .metadata
                .annotations
                .as_ref()
                .is_some_and(|notes| notes.contains_key(BEING_ALLOCATED))
            {
                return Err(format!(
                    "resource claim {} is in the process of being allocated",
                    key()
                ));
            }
            if let Some(allocation) = device_claim::allocation(claim) {
                let rule =
                    NodeRule::compile(&Labels::default(), allocation.node_selector.as_ref())?;
                demand.allocated.push((claim, rule));
                continue;
            }
            let devices = claim.spec.devices.as_ref();
            let constraints = devices
                .and_then(|devices| devices.constraints.as_deref())
                .unwrap_or_default();
            let first_choice = demand.choices.len();
            for request in requests_of(claim) {
                if request.exactly.is_none() && !plugin.allows_alternatives {
                    return Err(format!(
                        "resource claim {}, request {}: has subrequests, but the DRAPrioritizedList feature is disabled",
                        key(),
                        request.name
                    ));
                }
                demand.add_request(cluster, request)?;
            }
            constraints
                .iter()
                .for_each(|constraint| demand.add_constraint(constraint, first_choice));
            demand.unallocated.push(claim);
        }
        Ok(demand)
    }

    fn add_request(
        &mut self,
        cluster: &'a Cluster,
        request: &'a DeviceRequest,
    ) -> Result<(), String> {
        let (catalog, claim, first) = (
            Catalog::of(cluster),
            self.unallocated.len(),
            self.choices.len(),
        );
        let compile = |selectors: &Option<Vec<DeviceSelector>>| {
            let expressions = selectors
                .iter()
                .flatten()
                .filter_map(|selector| selector.cel.as_ref());
            expressions
                .map(|cel| catalog.selector(&cel.expression))
                .collect_vec()
        };
        let choice = |name: String, class: &'a str, count: Option<i64>, selectors| {
            let Some(definition) = cluster.get::<DeviceClass>("", class) else {
                return Err(format!(
                    "request {name}: device class {class} does not exist"
                ));
            };
            Ok(Choice {
                name,
                claim,
                rank: None,
                class,
                count: count.map(|count| count as usize),
                admin_access: None,
                class_selectors: compile(&definition.spec.selectors),
                own_selectors: compile(selectors),
                constraints: Vec::new(),
            })
        };
        let mut asks_for_capacity = false;
        if let Some(it) = &request.exactly {
            let only = choice(
                request.name.clone(),
                &it.device_class_name,
                it.count,
                &it.selectors,
            )?;
            self.choices.push(Choice {
                admin_access: it.admin_access,
                ..only
            });
            asks_for_capacity = it.capacity.is_some();
        }
        for (rank, it) in request.first_available.iter().flatten().enumerate() {
            let name = format!("{}/{}", request.name, it.name);
            let alternative = choice(name, &it.device_class_name, it.count, &it.selectors)?;
            self.choices.push(Choice {
                rank: Some(rank),
                ..alternative
            });
            asks_for_capacity |= it.capacity.is_some();
        }
        if asks_for_capacity {
            self.unmodelled = Some("consumable capacity");
        }
        self.requests.push(first..self.choices.len());
        Ok(())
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

pub fn requests_of(claim: &ResourceClaim) -> &[DeviceRequest] {
    claim
        .spec
        .devices
        .as_ref()
        .and_then(|devices| devices.requests.as_deref())
        .unwrap_or_default()
}
