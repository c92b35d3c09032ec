//! Links a Deployment to its pods where the input leaves out the ReplicaSets between them.

use std::{collections::BTreeMap, sync::Arc};

use super::deployment::{TEMPLATE_HASH, replica_set};
use crate::model::{Cluster, Object, Pod, PodId, Workload, kinds};

/// The name of the missing ReplicaSet through which this Deployment has the pod.
fn missing_link(cluster: &Cluster, deployment: &Object, pod: &Pod) -> Option<String> {
    let (owner, name) = (pod.meta.controller()?, deployment.key().name);
    if owner.kind == kinds::DEPLOYMENT.name {
        return (owner.name == name).then(|| name.to_string());
    }
    let is_named_after_it = owner.name == name
        || owner
            .name
            .rsplit_once('-')
            .is_some_and(|(stem, _)| stem == name);
    (owner.kind == kinds::REPLICA_SET.name
        && is_named_after_it
        && cluster.owner(pod.meta.namespace, owner).is_none())
    .then(|| owner.name.to_string())
}

/// Makes up each missing ReplicaSet, with the Deployment's template and as many replicas as it has pods.
pub fn adopt_orphans(cluster: &mut Cluster) {
    for deployment in cluster
        .objects(kinds::DEPLOYMENT)
        .cloned()
        .collect::<Vec<_>>()
    {
        let Some(selector) = deployment
            .get::<Workload>()
            .and_then(|workload| workload.selector().ok())
        else {
            continue;
        };
        let mut orphans = BTreeMap::<_, Vec<PodId>>::new();
        for id in cluster.pods_matching(&deployment.key().namespace, &selector) {
            missing_link(cluster, &deployment, cluster.pod(id))
                .into_iter()
                .for_each(|name| orphans.entry(name).or_default().push(id));
        }
        let mut orphans = Vec::from_iter(orphans);
        orphans.sort_by_key(|(_, pods)| {
            pods.iter()
                .filter_map(|&id| cluster.pod(id).meta.creation_timestamp)
                .min()
        });
        for (revision, (name, pods)) in (1..).zip(orphans) {
            let living = pods
                .iter()
                .filter(|&&id| !cluster.pod(id).is_terminating())
                .count();
            let Some(set) = replica_set(
                &deployment,
                name,
                cluster.pod(pods[0]).labels().get(TEMPLATE_HASH),
                living,
                revision,
            ) else {
                continue;
            };
            for id in pods {
                let mut pod = cluster.pod(id).clone();
                pod.meta.owner_references = vec![set.as_owner()];
                cluster.update_pod(id, Arc::new(pod));
            }
            cluster.put_object(set);
        }
    }
}
