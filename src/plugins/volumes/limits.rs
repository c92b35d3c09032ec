//! NodeVolumeLimits: a CSI driver can attach only so many volumes to a node.

use std::sync::Arc;

use itertools::Itertools;
use k8s_openapi::api::{
    core::v1::PersistentVolumeClaim,
    storage::v1::{CSINode, VolumeAttachment},
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{limits_hints, not_found, shares_claims_with_replicas, trouble};
use crate::plugins::names;
use crate::{
    framework::{
        ClusterEvent, Event, Filter, Findings, Hint, NodeView, Plugin, PreFilter, Prepared,
        VolumeProblem,
    },
    model::{
        Cluster, Key, Object, Pod, Symbol, Volume, kinds,
        storage::{self, Claim, InTree, PersistentVolume},
    },
};

#[derive(Clone)]
pub struct NodeVolumeLimits;

pub fn may_attach(volume: &Volume) -> bool {
    volume.is_claim() || InTree::of_inline(volume).is_some()
}

impl Plugin for NodeVolumeLimits {
    fn name(&self) -> &'static str {
        names::NODE_VOLUME_LIMITS
    }

    fn treats_replicas_alike(&self, pod: &Pod) -> bool {
        shares_claims_with_replicas(pod)
    }

    fn as_pre_filter(&self) -> Option<&dyn PreFilter> {
        Some(self)
    }

    fn interests(&self) -> Option<Vec<ClusterEvent>> {
        Some(limits_hints::interests())
    }

    fn hint(&self, _cluster: &Cluster, pod: &Pod, event: &Event) -> Hint {
        limits_hints::hint(pod, event)
    }
}

impl PreFilter for NodeVolumeLimits {
    fn pre_filter<'a>(&'a self, cluster: &'a Cluster, pod: &'a Pod) -> Prepared<'a> {
        if !pod.spec().volumes.iter().any(may_attach) {
            return Prepared::Skip;
        }
        let missing = storage::claim_uses(pod)
            .find(|used| used.find(cluster).is_none())
            .map(|used| {
                Symbol::from(&format!(
                    "looking up PVC {}: {}",
                    used.key,
                    not_found(kinds::VOLUME_CLAIM, &used.key.name)
                ))
            });
        let wanted = attachables(cluster, pod).collect();
        Prepared::Filter(Box::new(Slots {
            cluster,
            pod,
            missing,
            wanted,
            nodes: ByNode::of(cluster),
        }))
    }
}

/// What tells one attached volume from another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Identity<'a> {
    Handle(&'a str),
    /// The volume that this claim will get.
    Future(Key),
}

#[derive(Clone, Copy)]
struct Attachable<'a> {
    driver: &'a str,
    identity: Identity<'a>,
    in_tree: Option<InTree>,
}

impl<'a> Attachable<'a> {
    fn of_disk((plugin, disk): (InTree, &'a str)) -> Self {
        Self {
            driver: plugin.driver,
            identity: Identity::Handle(plugin.handle(disk)),
            in_tree: Some(plugin),
        }
    }

    fn of_claim(cluster: &'a Cluster, claim: &PersistentVolumeClaim) -> Option<Self> {
        let Some(volume) = claim
            .volume_name()
            .and_then(|name| cluster.get::<PersistentVolume>("", name))
        else {
            let provisioner = &storage::class_of(cluster, claim)?.provisioner;
            let in_tree = InTree::named(provisioner);
            let driver = in_tree.map_or(provisioner.as_str(), |plugin| plugin.driver);
            return Some(Self {
                driver,
                identity: Identity::Future(claim.key()),
                in_tree,
            });
        };
        let Some(csi) = volume.spec.csi else {
            return volume.in_tree().map(Self::of_disk);
        };
        Some(Self {
            driver: csi.driver.as_str(),
            identity: Identity::Handle(csi.volume_handle.as_str()),
            in_tree: None,
        })
    }

    /// Of the in-tree plugins, only Portworx must be listed as migrated before its volumes count.
    fn counts_for(&self, driver: &str, node: &CSINode) -> bool {
        self.driver == driver
            && self
                .in_tree
                .is_none_or(|plugin| plugin != InTree::PORTWORX || plugin.is_migrated_on(node))
    }
}

fn attachables<'a>(cluster: &'a Cluster, pod: &'a Pod) -> impl Iterator<Item = Attachable<'a>> {
    let claimed = storage::claim_uses(pod)
        .filter_map(|used| Attachable::of_claim(cluster, used.find(cluster)?));
    claimed.chain(
        pod.spec()
            .volumes
            .iter()
            .filter_map(InTree::of_inline)
            .map(Attachable::of_disk),
    )
}

/// By node name, its CSINode and its VolumeAttachments.
struct ByNode(FxHashMap<Symbol, (Object, Vec<Object>)>);

impl ByNode {
    fn of(cluster: &Cluster) -> Arc<Self> {
        cluster.derived(&[kinds::CSI_NODE, kinds::VOLUME_ATTACHMENT], || {
            let mut nodes: FxHashMap<_, _> = cluster
                .objects(kinds::CSI_NODE)
                .map(|node| (node.key().name, (node.clone(), Vec::new())))
                .collect();
            for object in cluster.objects(kinds::VOLUME_ATTACHMENT) {
                let node = object
                    .get::<VolumeAttachment>()
                    .map(|attachment| Symbol::from(&attachment.spec.node_name));
                if let Some((_, attachments)) = node.and_then(|node| nodes.get_mut(&node)) {
                    attachments.push(object.clone());
                }
            }
            Self(nodes)
        })
    }
}

struct Slots<'a> {
    cluster: &'a Cluster,
    pod: &'a Pod,
    /// The scheduler's reason, if one of the pod's claims does not exist.
    missing: Option<Symbol>,
    wanted: Vec<Attachable<'a>>,
    nodes: Arc<ByNode>,
}

impl<'a> Slots<'a> {
    fn attached(&self, attachment: &Object, driver: &str) -> Option<Identity<'a>> {
        let spec = &attachment
            .get::<VolumeAttachment>()
            .filter(|attachment| attachment.spec.attacher == driver)?
            .spec;
        let volume: &PersistentVolume = self
            .cluster
            .get("", spec.source.persistent_volume_name.as_ref()?)?;
        Some(Identity::Handle(volume.spec.csi?.volume_handle.as_str()))
    }
}

impl Filter for Slots<'_> {
    fn check(&self, node: NodeView<'_>, findings: &mut Findings) {
        let cluster = self.cluster;
        if let Some(reason) = self.missing {
            let detail = || trouble::with_claims(cluster, self.pod).unwrap_or_default();
            findings.reject_volume(VolumeProblem::UnusableClaim, reason.as_str(), detail);
            return;
        }
        let Some((registry, attachments)) = self.nodes.0.get(&cluster.node(node.id()).meta.name)
        else {
            return;
        };
        let Some(registry) = registry.get::<CSINode>() else {
            return;
        };
        for driver in &registry.spec.drivers {
            let Some(limit) = driver
                .allocatable
                .as_ref()
                .and_then(|allocatable| allocatable.count)
            else {
                continue;
            };
            let (limit, driver) = (usize::try_from(limit).unwrap_or(0), driver.name.as_str());
            let counts = |volume: &Attachable<'_>| volume.counts_for(driver, registry);
            if !self.wanted.iter().any(counts) {
                continue;
            }
            // Most nodes are far from their limit, which shows without looking up any claim.
            let mounted = node
                .pods(cluster)
                .flat_map(|pod| &pod.spec().volumes)
                .filter(|volume| may_attach(volume));
            if mounted.count() + attachments.len() + self.wanted.len() <= limit {
                continue;
            }
            let used = node.pods(cluster).flat_map(|pod| attachables(cluster, pod));
            let mut held: FxHashSet<_> =
                used.filter(counts).map(|volume| volume.identity).collect();
            // A volume that is attached but that no pod here uses counts twice, as it does in the
            // real plugin.
            let wanted = self
                .wanted
                .iter()
                .copied()
                .filter(counts)
                .map(|volume| volume.identity);
            let new = wanted
                .filter(|volume| !held.contains(volume))
                .unique()
                .count();
            held.extend(
                attachments
                    .iter()
                    .filter_map(|attachment| self.attached(attachment, driver)),
            );
            if new > 0 && held.len() + new > limit {
                findings.reject_volume(
                    VolumeProblem::AttachLimit,
                    "node(s) exceed max volume count",
                    || {
                        format!(
                            "needs {new} more of {driver}'s volume slots, {} of {limit} are taken",
                            held.len()
                        )
                    },
                );
            }
        }
    }
}
