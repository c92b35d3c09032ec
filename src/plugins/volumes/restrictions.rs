//! VolumeRestrictions: an inline disk has one writer per node, and a ReadWriteOncePod claim has one
//! pod.

use itertools::Itertools;
use k8s_openapi::api::core::v1::{PersistentVolumeClaim, RBDVolumeSource};

use super::{claim_hint, interest, not_found, trouble, unresolvable};
use crate::{
    framework::{
        Actions, ClusterEvent, Event, EventResource, Filter, Findings, Hint, NodeView, Plugin,
        PreFilter, Prepared, VolumeProblem,
    },
    model::{
        Cluster, Key, Pod, Volume, kinds,
        storage::{self, Claim},
    },
    plugins::names,
};

const CLAIM_IN_USE: &str = "node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode already in-use by another pod";

#[derive(Clone)]
pub struct VolumeRestrictions;

/// The disk that both volumes name, if they cannot share it.
fn contested_disk<'a>(ours: &'a Volume, theirs: &Volume) -> Option<&'a str> {
    let has_writer = |a: Option<bool>, b: Option<bool>| a != Some(true) || b != Some(true);
    if let (Some(a), Some(b)) = (
        &ours.aws_elastic_block_store,
        &theirs.aws_elastic_block_store,
    ) {
        return (a.volume_id == b.volume_id).then_some(&a.volume_id);
    }
    if let (Some(a), Some(b)) = (&ours.gce_persistent_disk, &theirs.gce_persistent_disk) {
        return (a.pd_name == b.pd_name && has_writer(a.read_only, b.read_only))
            .then_some(&a.pd_name);
    }
    if let (Some(a), Some(b)) = (&ours.iscsi, &theirs.iscsi) {
        return (a.iqn == b.iqn && has_writer(a.read_only, b.read_only)).then_some(&a.iqn);
    }
    let (a, b) = (ours.rbd.as_ref()?, theirs.rbd.as_ref()?);
    let is_same = image(a) == image(b)
        && a.monitors
            .iter()
            .any(|monitor| b.monitors.contains(monitor));
    (is_same && has_writer(a.read_only, b.read_only)).then_some(&a.image)
}

fn image(source: &RBDVolumeSource) -> (&str, &str) {
    (source.pool.as_deref().unwrap_or("rbd"), &source.image)
}

fn can_clash(volume: &Volume) -> bool {
    volume.aws_elastic_block_store.is_some()
        || volume.gce_persistent_disk.is_some()
        || volume.iscsi.is_some()
        || volume.rbd.is_some()
}

fn contested_disks<'a>(pod: &'a Pod, other: &'a Pod) -> impl Iterator<Item = &'a str> {
    let pairs = pod
        .spec()
        .volumes
        .iter()
        .cartesian_product(&other.spec().volumes);
    pairs.filter_map(|(ours, theirs)| contested_disk(ours, theirs))
}

impl Plugin for VolumeRestrictions {
    fn name(&self) -> &'static str {
        names::VOLUME_RESTRICTIONS
    }

    /// It does not look at ephemeral volumes.
    fn treats_replicas_alike(&self, _pod: &Pod) -> bool {
        true
    }

    fn as_pre_filter(&self) -> Option<&dyn PreFilter> {
        Some(self)
    }

    fn interests(&self) -> Option<Vec<ClusterEvent>> {
        Some(vec![
            ClusterEvent::new(
                EventResource::Pod,
                Actions::DELETE,
                "a pod of its namespace that has its disk or claim is deleted",
            ),
            ClusterEvent::new(EventResource::Node, Actions::ADD, "a node is added"),
            interest(
                kinds::VOLUME_CLAIM,
                Actions::ADD,
                "one of its claims is created",
            ),
        ])
    }

    fn hint(&self, _cluster: &Cluster, pod: &Pod, event: &Event) -> Hint {
        let (Some(gone), _) = event.pods() else {
            return claim_hint(pod, event, false).unwrap_or(Hint::Queue);
        };
        // A flaw of the real hint: disks clash across namespaces too.
        if gone.namespace() != pod.namespace() {
            return Hint::Skip("it looks only at deleted pods of the pod's own namespace");
        }
        let shared_claim =
            storage::named_claims(pod).any(|claim| storage::named_claims(gone).contains(&claim));
        Hint::queue_if(
            shared_claim || contested_disks(pod, gone).next().is_some(),
            "the deleted pod held none of its disks or claims",
        )
    }
}

impl PreFilter for VolumeRestrictions {
    fn pre_filter<'a>(&'a self, cluster: &'a Cluster, pod: &'a Pod) -> Prepared<'a> {
        let mut exclusive: Vec<(&str, Option<Key>)> = Vec::new();
        for name in storage::named_claims(pod) {
            let Some(claim) = cluster.get::<PersistentVolumeClaim>(pod.namespace(), name) else {
                return unresolvable(not_found(kinds::VOLUME_CLAIM, name));
            };
            let is_new = exclusive.iter().all(|&(known, _)| known != name);
            if is_new
                && claim
                    .access_modes()
                    .iter()
                    .any(|mode| mode == "ReadWriteOncePod")
            {
                let holder = cluster
                    .pods_claiming(claim.key())
                    .iter()
                    .find(|&&id| cluster.node_of(id).is_some());
                exclusive.push((name, holder.map(|&id| cluster.pod(id).key())));
            }
        }
        let has_disks = pod.spec().volumes.iter().any(can_clash);
        if !has_disks && exclusive.iter().all(|(_, holder)| holder.is_none()) {
            return Prepared::Skip;
        }
        Prepared::Filter(Box::new(Unshared {
            cluster,
            pod,
            has_disks,
            exclusive,
        }))
    }

    fn rejection_detail(&self, cluster: &Cluster, pod: &Pod) -> Option<String> {
        trouble::with_claims(cluster, pod)
    }
}

struct Unshared<'a> {
    cluster: &'a Cluster,
    pod: &'a Pod,
    has_disks: bool,
    /// The pod's ReadWriteOncePod claims, each with a placed pod that uses it.
    exclusive: Vec<(&'a str, Option<Key>)>,
}

impl Filter for Unshared<'_> {
    fn check(&self, node: NodeView<'_>, findings: &mut Findings) {
        if self.has_disks {
            for other in node.pods(self.cluster) {
                for disk in contested_disks(self.pod, other) {
                    let detail = || format!("disk {disk} is in use by {}", other.key());
                    findings.reject_volume(
                        VolumeProblem::InUse,
                        "node(s) had no available disk",
                        detail,
                    );
                }
            }
        }
        let mut in_use = self
            .exclusive
            .iter()
            .filter_map(|&(claim, holder)| Some((claim, holder?)));
        // Like the real plugin, this goes by an imagined pod's claim names, whatever its namespace.
        let is_ours = |name: &&str| self.exclusive.iter().any(|(claim, _)| claim == name);
        let imagined =
            node.shift(|other| storage::named_claims(other).filter(is_ours).count() as i64);
        if in_use.clone().count() as i64 + imagined > 0 {
            findings.reject_volume(VolumeProblem::InUse, CLAIM_IN_USE, || match in_use.next() {
                Some((claim, holder)) => format!("claim {claim} is ReadWriteOncePod, and {holder} uses it"),
                None => {
                    let claims = self.exclusive.iter().map(|(claim, _)| claim).format(" or ");
                    format!("claim {claims} is ReadWriteOncePod, and a pod nominated to the node uses it")
                }
            });
        }
    }
}
