//! Who owns what: workloads, their ReplicaSets or Jobs, and their pods.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::{ObjectMeta, OwnerReference};

use crate::model::{
    Cluster, Key, Kind, Object, Owner, Pod, PodId, Symbol, Workload,
    kinds::{self, is_foreign},
};

pub type WorkloadId = (Kind, Key);

pub fn id_of(object: &Object) -> WorkloadId {
    (object.kind(), object.key())
}

/// Whether the kind makes its pods through ReplicaSets.
pub fn has_replica_sets(kind: Kind) -> bool {
    kind == kinds::DEPLOYMENT || is_foreign(kind)
}

/// The workloads that this one controls: a Deployment's ReplicaSets, a CronJob's Jobs.
pub fn children<'a>(cluster: &'a Cluster, parent: &'a Object) -> Vec<&'a Object> {
    if parent.kind() == kinds::CRON_JOB {
        cluster.children(kinds::JOB, parent).collect()
    } else if has_replica_sets(parent.kind()) {
        cluster.children(kinds::REPLICA_SET, parent).collect()
    } else {
        Vec::new()
    }
}

/// The object that controls this one, if the input has it.
pub fn parent<'a>(cluster: &'a Cluster, object: &Object) -> Option<&'a Object> {
    cluster.owner(object.key().namespace, &object.controller()?)
}

/// The workload's pods, over all revisions.
pub fn pods_of(cluster: &Cluster, workload: &Object) -> Vec<PodId> {
    let own = cluster.pods_owned_by(workload.kind().name, workload.key());
    let mut pods = own.to_vec();
    for child in children(cluster, workload) {
        pods.extend(cluster.pods_owned_by(child.kind().name, child.key()));
    }
    pods
}

/// The workload whose controller, as modelled here, replaces this pod.
pub fn manager<'a>(cluster: &'a Cluster, pod: &Pod) -> Option<&'a Object> {
    manager_named(cluster, pod.meta.namespace, pod.meta.controller()?)
}

pub fn manager_named<'a>(
    cluster: &'a Cluster,
    namespace: Symbol,
    owner: &Owner,
) -> Option<&'a Object> {
    let owner = cluster.owner(namespace, owner)?;
    let makes_pods = !has_replica_sets(owner.kind()) && owner.kind() != kinds::CRON_JOB;
    let has_template = owner.get::<Workload>()?.template().is_some();
    (makes_pods && has_template).then_some(owner)
}

/// The metadata of an object that `parent` controls.
pub fn child_metadata(parent: &Object, name: String) -> ObjectMeta {
    let owner = OwnerReference {
        api_version: parent.kind().api_version(),
        kind: parent.kind().name.into(),
        name: parent.key().name.to_string(),
        controller: Some(true),
        ..OwnerReference::default()
    };
    ObjectMeta {
        name: Some(name),
        namespace: Some(parent.key().namespace.to_string()),
        owner_references: Some(vec![owner]),
        ..ObjectMeta::default()
    }
}
