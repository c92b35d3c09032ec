//! Makes ResourceClaims from templates, frees them after their pods, and publishes a new node's devices.

use itertools::Itertools;
use k8s_openapi::{
    api::{
        core::v1::PodResourceClaimStatus,
        resource::v1::{ResourceClaim, ResourceClaimTemplate, ResourceSlice},
    },
    apimachinery::pkg::apis::meta::v1::{ObjectMeta, OwnerReference},
};

use crate::model::{
    Cluster, Key, Object, Pod, Resource,
    device_claim::{self, Link},
    generated_name,
};

/// The claims that the pod still needs and whose templates exist. Its status gets their names.
pub fn generate(cluster: &Cluster, pod: &mut Pod) -> Vec<Object> {
    let (namespace, shape, mut made) =
        (pod.meta.namespace, pod.shape.clone(), Vec::<Object>::new());
    for entry in &shape.spec.resource_claims {
        let Link::Awaited(template) = device_claim::link(pod, entry) else {
            continue;
        };
        let Some(template) = cluster.get::<ResourceClaimTemplate>(&namespace, template) else {
            continue;
        };
        let prefix = format!("{}-{}-", pod.meta.name, entry.name);
        let mut keys = (0..).map(|serial| Key {
            namespace,
            name: generated_name(&prefix, serial),
        });
        let is_unused = |key: &Key| {
            cluster.object(ResourceClaim::KIND, *key).is_none()
                && made.iter().all(|it| it.key() != *key)
        };
        let name = keys.find(is_unused).map(|key| key.name.to_string());
        let owner = OwnerReference {
            api_version: "v1".into(),
            kind: "Pod".into(),
            name: pod.meta.name.to_string(),
            controller: Some(true),
            ..OwnerReference::default()
        };
        let metadata = ObjectMeta {
            name: name.clone(),
            namespace: Some(namespace.to_string()),
            owner_references: Some(vec![owner]),
            ..template.spec.metadata.clone().unwrap_or_default()
        };
        made.push(Object::new(ResourceClaim {
            metadata,
            spec: template.spec.spec.clone(),
            status: None,
        }));
        let status = PodResourceClaimStatus {
            name: entry.name.clone(),
            resource_claim_name: name,
        };
        pod.status.resource_claim_statuses.push(status);
    }
    made
}

/// Gives the typed pending pods of a snapshot their claims, as a cluster would have by now.
pub fn generate_for_typed_pods(cluster: &mut Cluster) {
    let is_due = |pod: &Pod| {
        !pod.spec().resource_claims.is_empty() && pod.meta.uid.as_deref().is_none_or(str::is_empty)
    };
    for id in cluster
        .pending_pods()
        .filter(|&id| is_due(cluster.pod(id)))
        .collect_vec()
    {
        let mut pod = cluster.pod(id).clone();
        generate(cluster, &mut pod)
            .into_iter()
            .for_each(|claim| drop(cluster.put_object(claim)));
        cluster.update_pod(id, pod.into());
    }
}

/// What becomes of one claim.
pub struct Fate {
    pub key: Key,
    /// Its new state, which the scheduler hears of even if it is then deleted.
    pub update: Option<Object>,
    pub is_deleted: bool,
}

impl Fate {
    fn of(old: &ResourceClaim, new: ResourceClaim, is_deleted: bool) -> Self {
        let (is_changed, object) = (*old != new, Object::new(new));
        Self {
            key: object.key(),
            update: is_changed.then_some(object),
            is_deleted,
        }
    }
}

/// A claim is deleted only once nobody uses it, and gives up its devices first.
pub fn delete(cluster: &Cluster, claim: &ResourceClaim) -> Fate {
    if device_claim::consumers(claim).is_empty() {
        return Fate::of(claim, device_claim::deallocated(claim), true);
    }
    let mut leaving = claim.clone();
    leaving
        .metadata
        .deletion_timestamp
        .get_or_insert(cluster.now().into());
    Fate::of(claim, leaving, false)
}

/// What becomes of the claims of a pod that is gone.
pub fn release(cluster: &Cluster, pod: &Pod) -> Vec<Fate> {
    let claims = device_claim::of_pod(cluster, pod)
        .flatten()
        .unique_by(|claim| device_claim::name(claim));
    let fates = claims.map(|claim| {
        let others = device_claim::consumers(claim)
            .iter()
            .filter(|user| !device_claim::is_pod(user, pod));
        let others = others.cloned().collect_vec();
        if !others.is_empty() {
            let mut shared = claim.clone();
            shared.status.get_or_insert_default().reserved_for = Some(others);
            return Fate::of(claim, shared, false);
        }
        let is_deleted =
            device_claim::is_owned_by(claim, pod) || claim.metadata.deletion_timestamp.is_some();
        // A typed claim may leave out its reservations, and then the pods that run with it stand for them.
        let is_freed = is_deleted
            || device_claim::is_reserved_for(claim, pod)
            || (pod.node_name.is_some() && !runs_any_pod(cluster, claim));
        Fate::of(
            claim,
            if is_freed {
                device_claim::deallocated(claim)
            } else {
                claim.clone()
            },
            is_deleted,
        )
    });
    fates.collect()
}

fn runs_any_pod(cluster: &Cluster, claim: &ResourceClaim) -> bool {
    let placed = cluster
        .pods()
        .map(|id| cluster.pod(id))
        .filter(|pod| pod.node_name.is_some());
    placed
        .flat_map(|pod| device_claim::of_pod(cluster, pod))
        .flatten()
        .any(|used| std::ptr::eq(used, claim))
}

/// The object once a manifest is applied to it, or why that is refused. A claim keeps its devices and its owner.
pub fn reapplied(live: Object, applied: Object) -> Result<Object, String> {
    match live
        .get::<ResourceClaim>()
        .zip(applied.get::<ResourceClaim>())
        .map(|(old, new)| old.spec == new.spec)
    {
        None => Ok(applied),
        Some(true) => Ok(live),
        Some(false) => Err("the spec of a ResourceClaim cannot change. Delete it first".into()),
    }
}

pub fn slices_on<'a>(
    cluster: &'a Cluster,
    node: &'a str,
) -> impl Iterator<Item = &'a ResourceSlice> {
    cluster
        .list::<ResourceSlice>()
        .filter(move |slice| slice.spec.node_name.as_deref() == Some(node))
}

/// The slice as another node's driver would publish it. A pool of its own makes its devices new ones.
pub fn slice_for_twin(slice: &ResourceSlice, twin: &str) -> Object {
    let mut spec = slice.spec.clone();
    let is_named_after_node = spec.node_name.as_ref() == Some(&spec.pool.name);
    spec.pool.name = if is_named_after_node {
        twin.into()
    } else {
        format!("{twin}/{}", spec.pool.name)
    };
    spec.node_name = Some(twin.into());
    let name = format!(
        "{twin}-{}",
        slice.metadata.name.as_deref().unwrap_or_default()
    );
    Object::new(ResourceSlice {
        metadata: ObjectMeta {
            name: Some(name),
            ..ObjectMeta::default()
        },
        spec,
    })
}
