//! Deletes what belonged to an object, a namespace or a node that was deleted.
//!
//! Upstream: `pkg/controller/garbagecollector`, and `pkg/controller/namespace`.

use k8s_openapi::api::{core::v1::Namespace, resource::v1::ResourceSlice};

use rustc_hash::FxHashSet;

use super::controller::{Context, Controller, Write};
use crate::{
    api_server::{Removal, WatchEvent},
    model::{Cluster, Key, Object, PodId, Resource, Selector, device_claim, kinds},
};

#[derive(Clone)]
pub struct GarbageCollector;

impl Controller for GarbageCollector {
    fn on_event(&mut self, event: &WatchEvent, cx: &mut Context<'_>) {
        match event {
            WatchEvent::ObjectDeleted(owner) => {
                for object in dependent_objects(cx.cluster, owner) {
                    cx.writes.push(Write::Delete(object.kind(), object.key()));
                }
                for pod in own_pods(cx.cluster, owner) {
                    cx.shared.disowned.insert(pod);
                    cx.delete_pod(pod, Removal::Deleted);
                }
            }
            WatchEvent::NodeDeleted(node) => {
                let node = cx.cluster.node(*node);
                for slice in device_claim::slices_on(cx.cluster, node.name()) {
                    let name = slice.metadata.name.as_deref().unwrap_or_default();
                    cx.writes
                        .push(Write::Delete(ResourceSlice::KIND, Key::new("", name)));
                }
                cx.writes
                    .push(Write::Delete(kinds::CSI_NODE, node.meta.key()));
            }
            _ => {}
        }
    }
}

/// Takes the owner's name off its dependents, so that they outlive it. A namespace owns nothing in
/// this sense.
pub fn orphan_dependents(owner: &Object, cx: &mut Context<'_>) {
    if owner.kind() == Namespace::KIND {
        return;
    }
    for object in dependent_objects(cx.cluster, owner) {
        let mut orphan = object.clone();
        orphan.edit_meta(|meta| {
            if let Some(owners) = &mut meta.owner_references {
                owners.retain(|owner| owner.controller != Some(true));
            }
        });
        cx.writes.push(Write::Update(orphan));
    }
    for id in own_pods(cx.cluster, owner) {
        let mut orphan = cx.cluster.pod(id).clone();
        orphan
            .meta
            .owner_references
            .retain(|owner| !owner.controller);
        cx.writes.push(Write::UpdatePodStatus(id, orphan.into()));
    }
}

/// The pods that go if this object is deleted.
pub fn dependent_pods(cluster: &Cluster, owner: &Object) -> Vec<PodId> {
    let mut pods = Vec::new();
    // Owner references may run in a circle.
    let mut seen = FxHashSet::default();
    let mut owners = vec![owner];
    while let Some(owner) = owners.pop() {
        if seen.insert((owner.kind(), owner.key())) {
            pods.extend(own_pods(cluster, owner));
            owners.extend(dependent_objects(cluster, owner));
        }
    }
    pods.sort();
    pods.dedup();
    pods
}

fn dependent_objects<'a>(cluster: &'a Cluster, owner: &'a Object) -> Vec<&'a Object> {
    let mut dependents = Vec::new();
    for kind in cluster.kinds() {
        if owner.kind() == Namespace::KIND {
            dependents.extend(cluster.objects_in(kind, owner.key().name));
        } else {
            dependents.extend(cluster.children(kind, owner));
        }
    }
    dependents
}

fn own_pods(cluster: &Cluster, owner: &Object) -> Vec<PodId> {
    if owner.kind() == Namespace::KIND {
        cluster.pods_matching(&owner.key().name, &Selector::default())
    } else {
        cluster
            .pods_owned_by(owner.kind().name, owner.key())
            .to_vec()
    }
}
