//! VolumeBinding: a node must reach the pod's bound volumes, and find or provision one for each
//! delayed claim.
//!
//! Upstream: `pkg/scheduler/framework/plugins/volumebinding/volume_binding.go`.

use super::{
    binder::{DelayedClaim, PodClaims},
    binding_hints,
    events::shares_claims_with_replicas,
    unusable_claim,
};
use crate::{
    framework::{
        ClusterEvent, Effects, Event, Gate, Hint, Plugin, PreBind, PreFilter, PreScore, Prepared,
        Refusal, Release, Reserve, Score,
    },
    model::{
        Cluster, NodeId, Object, Pod,
        storage::{self, AttributesClass, PersistentVolume, SELECTED_NODE},
    },
    plugins::names,
};

#[derive(Clone)]
pub struct VolumeBinding {
    attributes_class: AttributesClass,
}

impl VolumeBinding {
    pub fn new(release: &Release) -> Self {
        let attributes_class = if release.has(Gate::VolumeAttributesClass) {
            AttributesClass::Compared
        } else {
            AttributesClass::Ignored
        };
        Self { attributes_class }
    }

    fn claims<'a>(&self, cluster: &'a Cluster, pod: &Pod) -> Result<PodClaims<'a>, Refusal> {
        PodClaims::of(cluster, pod, self.attributes_class)
            .map_err(|error| Refusal::Error(error.to_string()))
    }
}

impl Plugin for VolumeBinding {
    fn name(&self) -> &'static str {
        names::VOLUME_BINDING
    }

    fn treats_replicas_alike(&self, pod: &Pod) -> bool {
        shares_claims_with_replicas(pod)
    }

    fn as_pre_filter(&self) -> Option<&dyn PreFilter> {
        Some(self)
    }

    fn as_pre_score(&self) -> Option<&dyn PreScore> {
        Some(self)
    }

    fn as_reserve(&self) -> Option<&dyn Reserve> {
        Some(self)
    }

    fn as_pre_bind(&self) -> Option<&dyn PreBind> {
        Some(self)
    }

    fn interests(&self) -> Option<Vec<ClusterEvent>> {
        Some(binding_hints::interests())
    }

    fn hint(&self, _cluster: &Cluster, pod: &Pod, event: &Event) -> Hint {
        binding_hints::hint(pod, event)
    }
}

impl PreFilter for VolumeBinding {
    fn pre_filter<'a>(&'a self, cluster: &'a Cluster, pod: &'a Pod) -> Prepared<'a> {
        if !storage::has_claims(pod) {
            return Prepared::Skip;
        }
        match PodClaims::of(cluster, pod, self.attributes_class) {
            Ok(claims) => Prepared::Filter(Box::new(claims)),
            Err(error) => error.rejection(),
        }
    }

    fn rejection_detail(&self, cluster: &Cluster, pod: &Pod) -> Option<String> {
        unusable_claim::describe(cluster, pod)
    }
}

/// A config may enable it for scoring, but it scores only behind the alpha gate
/// StorageCapacityScoring.
impl PreScore for VolumeBinding {
    fn pre_score<'a>(
        &'a self,
        _cluster: &'a Cluster,
        _pod: &'a Pod,
        _nodes: &[NodeId],
    ) -> Option<Box<dyn Score + 'a>> {
        None
    }
}

impl Reserve for VolumeBinding {
    fn reserve(
        &self,
        cluster: &Cluster,
        pod: &Pod,
        node: NodeId,
        effects: &mut Effects,
    ) -> Result<(), Refusal> {
        if !storage::has_claims(pod) {
            return Ok(());
        }
        let claims = self.claims(cluster, pod)?;
        let bindings = claims
            .bindings_on(node)
            .map_err(|conflict| Refusal::Error(conflict.describe()))?;
        for binding in bindings {
            let claim = binding.claim.request.claim;
            if let Some(volume) = binding.volume {
                effects.assume(Object::new(volume.promised_to(claim)));
            } else {
                let mut claim = claim.clone();
                let node_name = cluster.node(node).name();
                storage::annotate(&mut claim.metadata, SELECTED_NODE, node_name);
                effects.assume(Object::new(claim));
            }
        }
        Ok(())
    }
}

/// What Reserve assumed leads to the same bindings again. The real plugin then waits for the volume
/// controller and the provisioner, whose work is done here.
impl PreBind for VolumeBinding {
    fn pre_bind(
        &self,
        cluster: &Cluster,
        pod: &Pod,
        node: NodeId,
        effects: &mut Effects,
    ) -> Result<(), Refusal> {
        if !storage::has_claims(pod) {
            return Ok(());
        }
        let claims = self.claims(cluster, pod)?;
        let bindings = claims
            .bindings_on(node)
            .map_err(|conflict| Refusal::Error(conflict.describe()))?;
        for binding in bindings {
            let claim = binding.claim.request.claim;
            let volume = match binding.volume {
                Some(volume) => volume.clone(),
                None => provision(binding.claim, node, effects),
            };
            for object in volume.bound_to(claim) {
                effects.write(object);
            }
        }
        Ok(())
    }
}

fn provision(delayed: &DelayedClaim<'_>, node: NodeId, effects: &mut Effects) -> PersistentVolume {
    let reach = delayed.provisioner.reach(node);
    if reach.is_assumed {
        effects.warn(format!(
            "No CSINode says where volumes of the class {} can be used, so new ones are tied to \
             the zone of these pods",
            delayed.request.class
        ));
    }
    delayed.provisioner.provision(delayed.request.claim, &reach)
}
