//! Holds a pod's devices once its node is chosen, and records that in its claims.

use itertools::Itertools;
use k8s_openapi::{
    api::{
        core::v1::{NodeSelector, NodeSelectorRequirement, NodeSelectorTerm},
        resource::v1::{
            AllocationResult, DeviceAllocationResult, DeviceRequestAllocationResult,
            ResourceClaimConsumerReference,
        },
    },
    apimachinery::pkg::api::resource::Quantity as RawQuantity,
};

use super::{
    allocator::{AllocationOutcome, Allocator},
    catalog::SliceDevice,
    claims::{
        BEING_ALLOCATED, MAX_CONSUMERS, claims_of, full_name, is_being_allocated, is_full,
        lacks_timestamp,
    },
    demand::Choice,
    extended,
    features::Features,
    plugin::DynamicResources,
};
use crate::{
    framework::{Effects, PreBind, Refusal, Reserve},
    model::{Cluster, Node, NodeId, Object, Pod, Quantity, device_claim},
};

/// A device, and the choice that got it.
struct Assignment<'a> {
    choice: &'a Choice<'a>,
    device: SliceDevice<'a>,
    /// Of a shared device, what the choice uses of each capacity.
    share: Option<&'a [Quantity]>,
}

impl Reserve for DynamicResources {
    fn reserve(
        &self,
        cluster: &Cluster,
        pod: &Pod,
        node: NodeId,
        effects: &mut Effects,
    ) -> Result<(), Refusal> {
        if !self.may_need_devices(cluster, pod) {
            return Ok(());
        }
        let allocator = Allocator::new(self.features, cluster, pod)
            .map_err(|error| Refusal::Error(error.to_string()))?;
        let site = allocator.site(node);
        let allocator = allocator.at(&site);
        let demand = &allocator.demand;
        if !demand.needs_allocation() {
            return Ok(());
        }
        let search = allocator.allocate(&site.reach);
        let AllocationOutcome::Allocated(picks) = &search.outcome else {
            return Err(Refusal::Error("claim allocation not found for node".into()));
        };
        let mut claims = demand.unallocated.iter().copied().cloned().collect_vec();
        if !demand.implied.is_empty() {
            claims.push(extended::new_claim(cluster, pod, &demand.implied));
        }
        for (index, mut claim) in claims.into_iter().enumerate() {
            let mut assignments = Vec::new();
            for pick in picks {
                let choice = &demand.choices[pick.choice];
                if choice.claim == index {
                    let candidate = &search.inventory.candidates[pick.device];
                    let uses = candidate.terms[pick.choice].uses.as_deref();
                    assignments.push(Assignment {
                        share: if candidate.is_shared { uses } else { None },
                        choice,
                        device: search.inventory.devices[pick.device],
                    });
                }
            }
            let results = assignments
                .iter()
                .map(|it| result(self.features, it, &full_name(&claim, pod)));
            let term = available_on(self.features, cluster.node(node), &assignments);
            let allocation = AllocationResult {
                devices: Some(DeviceAllocationResult {
                    results: Some(results.collect()),
                    config: None,
                }),
                node_selector: term.map(|term| NodeSelector {
                    node_selector_terms: vec![term],
                }),
                allocation_timestamp: self
                    .features
                    .binding_conditions
                    .then(|| cluster.now().into()),
            };
            let annotations = claim.metadata.annotations.get_or_insert_default();
            annotations.insert(BEING_ALLOCATED.into(), String::new());
            claim.status.get_or_insert_default().allocation = Some(allocation);
            effects.assume(Object::new(claim));
        }
        Ok(())
    }
}

impl PreBind for DynamicResources {
    fn pre_bind(
        &self,
        cluster: &Cluster,
        pod: &Pod,
        _node: NodeId,
        effects: &mut Effects,
    ) -> Result<(), Refusal> {
        if !self.may_need_devices(cluster, pod) {
            return Ok(());
        }
        let mut claims =
            claims_of(cluster, pod).map_err(|error| Refusal::Error(error.to_string()))?;
        claims.extend(device_claim::implied_by(cluster, pod).filter(|it| is_being_allocated(it)));
        if let Some(old) = claims
            .iter()
            .find(|claim| lacks_timestamp(self.features, claim, pod))
        {
            return Err(Refusal::Error(format!(
                "add reservation to claim {}: status.allocation: field is immutable",
                full_name(old, pod)
            )));
        }
        if let Some(full) = claims.iter().find(|claim| is_full(claim, pod)) {
            let name = device_claim::name(full);
            return Err(Refusal::Error(format!(
                "claim {name} is already reserved for {MAX_CONSUMERS} users"
            )));
        }
        for claim in claims {
            let mut bound = claim.clone();
            if let Some(annotations) = &mut bound.metadata.annotations {
                annotations.remove(BEING_ALLOCATED);
            }
            if !device_claim::is_reserved_for(claim, pod) {
                let consumer = ResourceClaimConsumerReference {
                    api_group: None,
                    resource: "pods".into(),
                    name: pod.meta.name.to_string(),
                    uid: pod.meta.uid.as_deref().unwrap_or_default().into(),
                };
                let status = bound.status.get_or_insert_default();
                status.reserved_for.get_or_insert_default().push(consumer);
            }
            if bound != *claim {
                effects.write(Object::new(bound));
            }
        }
        Ok(())
    }
}

fn result(
    features: Features,
    assignment: &Assignment<'_>,
    claim: &str,
) -> DeviceRequestAllocationResult {
    let SliceDevice { slice, device, .. } = assignment.device;
    let choice = assignment.choice;
    let mut result = DeviceRequestAllocationResult {
        request: choice.name.clone(),
        driver: slice.driver.clone(),
        pool: slice.pool.name.clone(),
        device: device.name.clone(),
        admin_access: choice.is_admin().then_some(true),
        tolerations: (!choice.tolerations.is_empty()).then(|| choice.tolerations.to_vec()),
        ..DeviceRequestAllocationResult::default()
    };
    if let Some(uses) = assignment.share {
        let consumed = device.capacity.iter().flatten().zip(uses);
        let consumed =
            consumed.map(|((name, _), amount)| (name.clone(), RawQuantity(amount.to_string())));
        result.consumed_capacity = Some(consumed.collect());
        // The real one is random.
        result.share_id = Some(format!("{claim}/{}", choice.name));
    }
    if features.binding_conditions {
        result.binding_conditions = device.binding_conditions.clone();
        result.binding_failure_conditions = device.binding_failure_conditions.clone();
    }
    result
}

/// The nodes that reach all of these devices, which were found for `node`; `None` if every node
/// does.
fn available_on(
    features: Features,
    node: &Node,
    assignments: &[Assignment<'_>],
) -> Option<NodeSelectorTerm> {
    let mut is_local = false;
    let mut selectors = Vec::new();
    for assignment in assignments {
        let SliceDevice { slice, device, .. } = assignment.device;
        let (name, selector) = if slice.per_device_node_selection == Some(true) {
            (&device.node_name, &device.node_selector)
        } else {
            (&slice.node_name, &slice.node_selector)
        };
        is_local |= name.as_ref().is_some_and(|name| !name.is_empty());
        is_local |= features.binding_conditions && device.binds_to_node == Some(true);
        selectors.extend(selector);
    }
    if is_local {
        let is_named = NodeSelectorRequirement {
            key: "metadata.name".into(),
            operator: "In".into(),
            values: Some(vec![node.name().into()]),
        };
        return Some(NodeSelectorTerm {
            match_fields: Some(vec![is_named]),
            match_expressions: None,
        });
    }
    let terms = selectors
        .iter()
        .filter_map(|selector| selector.node_selector_terms.first())
        .dedup();
    terms.cloned().reduce(|mut all, term| {
        all.match_expressions
            .get_or_insert_default()
            .extend(term.match_expressions.into_iter().flatten());
        all.match_fields
            .get_or_insert_default()
            .extend(term.match_fields.into_iter().flatten());
        all
    })
}
