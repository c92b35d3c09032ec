//! Holds a pod's devices once its node is chosen, and records that in its claims.

use itertools::Itertools;
use k8s_openapi::api::{
    core::v1::{NodeSelector, NodeSelectorRequirement, NodeSelectorTerm},
    resource::v1::{
        AllocationResult, DeviceAllocationResult, DeviceRequestAllocationResult, ResourceClaim,
        ResourceClaimConsumerReference,
    },
};

use super::{
    DynamicResources,
    allocator::{Allocator, Outcome},
    catalog::Offer,
    demand::{BEING_ALLOCATED, Choice, claims_of},
};
use crate::{
    framework::{Effects, PreBind, Refusal, Reserve},
    model::{Cluster, NodeId, Object, Pod, device_claim},
};

const MAX_CONSUMERS: usize = 256;

/// Whether the API server would refuse to reserve the claim for this pod too.
pub fn is_full(claim: &ResourceClaim, pod: &Pod) -> bool {
    device_claim::consumers(claim).len() >= MAX_CONSUMERS
        && !device_claim::is_reserved_for(claim, pod)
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
        let allocator = Allocator::new(self, cluster, pod).map_err(Refusal::Error)?;
        let demand = &allocator.demand;
        let trial = allocator.try_slices(&allocator.catalog.slices_for(cluster.node(node)));
        for (at, &claim) in demand.unallocated.iter().enumerate() {
            let Outcome::Allocated(picks) = &trial.outcome else {
                return Err(Refusal::Error("claim allocation not found for node".into()));
            };
            let picks = picks
                .iter()
                .map(|pick| (&demand.choices[pick.choice], trial.offers[pick.device]));
            let own = picks.filter(|(choice, _)| choice.claim == at).collect_vec();
            let mut claim = claim.clone();
            claim
                .metadata
                .annotations
                .get_or_insert_default()
                .insert(BEING_ALLOCATED.into(), String::new());
            claim.status.get_or_insert_default().allocation = Some(allocation(&own));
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
        let claims = claims_of(cluster, pod).map_err(Refusal::Error)?;
        if let Some(name) = claims
            .iter()
            .find(|claim| is_full(claim, pod))
            .map(|claim| device_claim::name(claim))
        {
            return Err(Refusal::Error(format!(
                "claim {name} is already reserved for {MAX_CONSUMERS} users"
            )));
        }
        for claim in claims {
            let mut bound = claim.clone();
            bound
                .metadata
                .annotations
                .iter_mut()
                .for_each(|notes| drop(notes.remove(BEING_ALLOCATED)));
            if !device_claim::is_reserved_for(claim, pod) {
                let (name, uid) = (
                    pod.meta.name.to_string(),
                    pod.meta.uid.as_deref().unwrap_or_default().into(),
                );
                let consumer = ResourceClaimConsumerReference {
                    api_group: None,
                    resource: "pods".into(),
                    name,
                    uid,
                };
                bound
                    .status
                    .get_or_insert_default()
                    .reserved_for
                    .get_or_insert_default()
                    .push(consumer);
            }
            if bound != *claim {
                effects.write(Object::new(bound));
            }
        }
        Ok(())
    }
}

fn allocation(picks: &[(&Choice<'_>, Offer<'_>)]) -> AllocationResult {
    let results = picks
        .iter()
        .map(|(choice, offer)| DeviceRequestAllocationResult {
            request: choice.name.clone(),
            driver: offer.slice.driver.clone(),
            pool: offer.slice.pool.name.clone(),
            device: offer.device.name.clone(),
            admin_access: choice.is_admin().then_some(true),
            ..DeviceRequestAllocationResult::default()
        });
    AllocationResult {
        devices: Some(DeviceAllocationResult {
            results: Some(results.collect()),
            config: None,
        }),
        node_selector: reach(picks).map(|term| NodeSelector {
            node_selector_terms: vec![term],
        }),
        allocation_timestamp: None,
    }
}

/// The nodes that reach all of these devices; `None` if every node does.
fn reach(picks: &[(&Choice<'_>, Offer<'_>)]) -> Option<NodeSelectorTerm> {
    let slices = || picks.iter().map(|(_, offer)| offer.slice);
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
