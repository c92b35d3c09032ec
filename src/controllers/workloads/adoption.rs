//! Links a Deployment to its pods where the input leaves out the ReplicaSets between them, and
//! releases a pod that its workload no longer selects.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{
    deployment::{ReplicaSetIdentity, TEMPLATE_HASH, replica_set},
    ownership::manager,
};
use crate::{
    controllers::controller::{Context, Write},
    model::{Cluster, Object, Owner, Pod, PodId, Symbol, Workload, kinds},
};

/// A ReplicaSet that the input leaves out, and the pods that it takes over.
pub struct Adoption {
    pub replica_set: Object,
    pub pods: Vec<PodId>,
}

/// Outside these namespaces, `adopt_orphans` finds nothing.
pub fn namespaces_with_orphans(cluster: &Cluster) -> FxHashSet<Symbol> {
    let pods = cluster.pods().map(|id| &cluster.pod(id).meta);
    let owners = pods.filter_map(|meta| Some((meta.namespace, meta.controller()?)));
    let lacks_link = |&(namespace, owner): &(Symbol, &Owner)| {
        owner.kind == kinds::DEPLOYMENT.name
            || (owner.kind == kinds::REPLICA_SET.name && cluster.owner(namespace, owner).is_none())
    };
    let unlinked = owners.dedup().filter(lacks_link);
    unlinked.map(|(namespace, _)| namespace).collect()
}

/// Makes up each missing ReplicaSet, with the Deployment's template and as many replicas as it has
/// pods.
pub fn adopt_orphans(cluster: &Cluster, deployment: &Object) -> Vec<Adoption> {
    let Some(Ok(selector)) = deployment.get().map(Workload::selector) else {
        return Vec::new();
    };
    let mut orphans = BTreeMap::<Symbol, Vec<PodId>>::new();
    for id in cluster.pods_matching(&deployment.key().namespace, &selector) {
        if let Some(name) = missing_link(cluster, deployment, cluster.pod(id)) {
            orphans.entry(name).or_default().push(id);
        }
    }
    let oldest_first = orphans.into_iter().sorted_by_key(|(_, pods)| {
        let pods = pods.iter().map(|&id| cluster.pod(id));
        pods.filter_map(|pod| pod.meta.creation_timestamp).min()
    });
    let mut adoptions = Vec::new();
    for (revision, (name, pods)) in (1..).zip(oldest_first) {
        let identity = ReplicaSetIdentity {
            name: name.as_str(),
            template_hash: cluster.pod(pods[0]).labels().get(TEMPLATE_HASH),
            revision,
        };
        let active = pods.iter().filter(|&&id| !cluster.pod(id).is_terminating());
        if let Some(replica_set) = replica_set(deployment, &identity, active.count()) {
            adoptions.push(Adoption { replica_set, pods });
        }
    }
    adoptions
}

/// The name of the missing ReplicaSet through which this Deployment has the pod.
fn missing_link(cluster: &Cluster, deployment: &Object, pod: &Pod) -> Option<Symbol> {
    let owner = pod.meta.controller()?;
    let name = deployment.key().name;
    if owner.kind == kinds::DEPLOYMENT.name {
        return (owner.name == name).then_some(name);
    }
    let stem = owner.name.rsplit_once('-').map(|(stem, _)| stem);
    let is_named_after_it = owner.name == name || stem == Some(name.as_str());
    let is_missing = cluster.owner(pod.meta.namespace, owner).is_none();
    (owner.kind == kinds::REPLICA_SET.name && is_named_after_it && is_missing).then_some(owner.name)
}

/// A controller lets go of a pod whose labels it no longer selects, and replaces it.
pub fn release_if_unselected(id: PodId, old: &Pod, cx: &mut Context<'_>) {
    let pod = cx.cluster.pod(id);
    if let Some(manager) = manager(cx.cluster, pod)
        && let Some(selector) = manager.workload_selector()
        && selector.matches(old.labels())
        && !selector.matches(pod.labels())
    {
        let mut released = pod.clone();
        released
            .meta
            .owner_references
            .retain(|owner| !owner.controller);
        cx.writes.push(Write::UpdatePodStatus(id, released.into()));
    }
}
