//! Where an Argo Rollout differs from a Deployment. Its steps, pauses and analyses are not run.
//!
//! Upstream: `rollout/bluegreen.go`, `canary.go` and `templateref.go` in argoproj/argo-rollouts.

use crate::model::{Cluster, Key, Object, Workload, kinds};

pub const TEMPLATE_HASH: &str = "rollouts-pod-template-hash";
pub const REVISION: &str = "rollout.argoproj.io/revision";

/// Whether the old pods all stay until the new ones are all available. A canary does that too if a
/// router shifts its traffic.
pub fn keeps_stable_set(rollout: &Workload) -> bool {
    let Some(strategy) = &rollout.spec.strategy else {
        return false;
    };
    match &strategy.canary {
        Some(canary) => canary.traffic_routing.is_some() && !canary.dynamic_stable_scale,
        None => strategy.blue_green.is_some(),
    }
}

/// Whether the input's status names this ReplicaSet as the newest. Its template may differ from the
/// Rollout's, since Argo adds labels and affinity of its own.
pub fn is_current(set: &Workload, rollout: &Workload) -> bool {
    let (Some(own), Some(wanted)) = (set.template(), rollout.template()) else {
        return false;
    };
    let hash = rollout.status.current_pod_hash.as_deref();
    wanted.revision().is_none() && hash.is_some() && own.metadata.labels.get(TEMPLATE_HASH) == hash
}

fn referenced<'a>(cluster: &'a Cluster, rollout: &Object) -> Option<&'a Object> {
    let reference = rollout.get::<Workload>()?.spec.workload_ref.as_ref()?;
    let mut allowed = [kinds::DEPLOYMENT, kinds::REPLICA_SET].into_iter();
    let kind = allowed.find(|kind| kind.name == reference.kind)?;
    cluster.object(kind, Key::new(&rollout.key().namespace, &reference.name))
}

/// The Rollout with the template of the workload that its `workloadRef` names.
pub fn with_referenced_template(cluster: &Cluster, object: &Object) -> Option<Object> {
    let source = referenced(cluster, object)?.get::<Workload>()?;
    let mut rollout = object.get::<Workload>()?.clone();
    rollout.spec.template = Some(source.template()?.clone());
    if rollout.spec.selector.is_none() {
        rollout.spec.selector.clone_from(&source.spec.selector);
    }
    Some(Object::with_kind(object.kind(), rollout))
}

/// The Rollouts that take their template from this workload, each with that template.
pub fn followers_of(cluster: &Cluster, source: &Object) -> Vec<Object> {
    let is_source = |it: &Object| it.kind() == source.kind() && it.key() == source.key();
    cluster
        .objects_in(kinds::ROLLOUT, source.key().namespace)
        .filter(|rollout| referenced(cluster, rollout).is_some_and(is_source))
        .filter_map(|rollout| with_referenced_template(cluster, rollout))
        .collect()
}
