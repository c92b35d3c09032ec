//! Detaches the volumes of pods that are gone. Upstream: `pkg/controller/volume/attachdetach`.

use k8s_openapi::api::storage::v1::VolumeAttachment;

use super::controller::{Context, Controller, Write};
use crate::{
    api_server::WatchEvent,
    model::{
        Cluster, Pod, kinds,
        storage::{self, Claim},
    },
};

#[derive(Clone)]
pub struct AttachDetach;

impl Controller for AttachDetach {
    fn on_event(&mut self, event: &WatchEvent, cx: &mut Context<'_>) {
        if let WatchEvent::PodGone(pod) = *event {
            detach_volumes_of(cx.cluster.pod(pod), cx);
        }
    }
}

fn detach_volumes_of(pod: &Pod, cx: &mut Context<'_>) {
    let cluster = cx.cluster;
    let Some(node) = pod.node_name() else { return };
    let mut unused = volumes_of(cluster, pod);
    if unused.is_empty() {
        return;
    }
    if let Some(node) = cluster.node_named(node) {
        for &other in cluster.pods_on(node) {
            let in_use = volumes_of(cluster, cluster.pod(other));
            unused.retain(|volume| !in_use.contains(volume));
        }
    }
    for object in cluster.objects(kinds::VOLUME_ATTACHMENT) {
        if let Some(attachment) = object.get::<VolumeAttachment>()
            && attachment.spec.node_name == node
            && let Some(volume) = &attachment.spec.source.persistent_volume_name
            && unused.contains(&volume.as_str())
        {
            cx.writes.push(Write::Delete(object.kind(), object.key()));
        }
    }
}

/// The names of the PersistentVolumes that the pod's claims are bound to.
fn volumes_of<'a>(cluster: &'a Cluster, pod: &'a Pod) -> Vec<&'a str> {
    let claims = storage::claim_uses(pod).filter_map(|used| used.find(cluster));
    claims.filter_map(|claim| claim.volume_name()).collect()
}
