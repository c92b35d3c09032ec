//! Holds a pod's devices once its node is chosen, and records that in its claims.

use itertools::Itertools;
use k8s_openapi::api::{
    core::v1::{NodeSelector, NodeSelectorRequirement, NodeSelectorTerm},
    resource::v1::{
        AllocationResult, DeviceAllocationResult, DeviceRequestAllocationResult,
        ResourceClaimConsumerReference,
    },
};

use super::{
    allocator::{AllocationOutcome, Allocator},
    catalog::SliceDevice,
    claims::{BEING_ALLOCATED, MAX_CONSUMERS, claims_of, is_full},
    demand::Choice,
    plugin::DynamicResources,
};
use crate::{
    framework::{Effects, PreBind, Refusal, Reserve},
    model::{Cluster, NodeId, Object, Pod, device_claim},
};

/// A device, and the choice that got it.
struct Assignment<'a> {
    choice: &'a Choice<'a>,
    device: SliceDevice<'a>,
}

impl Reserve for DynamicResources {
    fn reserve(
        &self,
        cluster: &Cluster,
        pod: &Pod,
        node: NodeId,
        effects: &mut Effects,
    ) -> Result<(), Refusal> {
        if pod.spec().resource_claims.is_empty() {
            return Ok(());
        }
        let allocator = Allocator::new(self.features, cluster, pod)
            .map_err(|error| Refusal::Error(error.to_string()))?;
        let demand = &allocator.demand;
        if demand.unallocated.is_empty() {
            return Ok(());
        }
        let search = allocator.allocate(&allocator.catalog.slices_for(cluster.node(node)));
        let AllocationOutcome::Allocated(picks) = &search.outcome else {
            return Err(Refusal::Error("claim allocation not found for node".into()));
        };
        for (index, &claim) in demand.unallocated.iter().enumerate() {
            let mut assignments = Vec::new();
            for pick in picks {
                let choice = &demand.choices[pick.choice];
                if choice.claim == index {
                    assignments.push(Assignment {
                        choice,
                        device: search.inventory.devices[pick.device],
                    });
                }
            }
            let mut claim = claim.clone();
            let annotations = claim.metadata.annotations.get_or_insert_default();
            annotations.insert(BEING_ALLOCATED.into(), String::new());
            claim.status.get_or_insert_default().allocation = Some(allocation(&assignments));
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
        let claims = claims_of(cluster, pod).map_err(|error| Refusal::Error(error.to_string()))?;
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

fn allocation(assignments: &[Assignment<'_>]) -> AllocationResult {
    let results =
        assignments.iter().map(
            |Assignment { choice, device }| DeviceRequestAllocationResult {
                request: choice.name.clone(),
                driver: device.slice.driver.clone(),
                pool: device.slice.pool.name.clone(),
                device: device.device.name.clone(),
                admin_access: choice.is_admin().then_some(true),
                ..DeviceRequestAllocationResult::default()
            },
        );
    AllocationResult {
        devices: Some(DeviceAllocationResult {
            results: Some(results.collect()),
            config: None,
        }),
        node_selector: available_on(assignments).map(|term| NodeSelector {
            node_selector_terms: vec![term],
        }),
        allocation_timestamp: None,
    }
}

/// The nodes that reach all of these devices; `None` if every node does.
fn available_on(assignments: &[Assignment<'_>]) -> Option<NodeSelectorTerm> {
    let slices = || assignments.iter().map(|assignment| assignment.device.slice);
    if let Some(node) =
        slices().find_map(|slice| slice.node_name.clone().filter(|name| !name.is_empty()))
    {
        let is_named = NodeSelectorRequirement {
            key: "metadata.name".into(),
            operator: "In".into(),
            values: Some(vec![node]),
        };
        return Some(NodeSelectorTerm {
            match_fields: Some(vec![is_named]),
            match_expressions: None,
        });
    }
    let terms = slices()
        .filter_map(|slice| slice.node_selector.as_ref()?.node_selector_terms.first())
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
