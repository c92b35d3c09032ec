//! NodeVolumeLimits: a CSI driver can attach only so many volumes to a node.
//!
//! Upstream: `pkg/scheduler/framework/plugins/nodevolumelimits/csi.go`.

use itertools::Itertools;
use k8s_openapi::api::storage::v1::{CSINode, StorageClass, VolumeAttachment};
use rustc_hash::FxHashSet;

use super::{
    attachable::{Attachable, VolumeId, attachables},
    claim_error::ClaimError,
    events::shares_claims_with_replicas,
    limits_hints, unusable_claim,
};

use crate::{
    framework::{
        ClusterEvent, Code, Event, Filter, Findings, Gate, Hint, NodeView, Plugin, PreFilter,
        Prepared, Reads, Release, VolumeProblem,
    },
    model::{
        Cluster, Object, Pod, Resource, Symbol, kinds,
        storage::{self, CsiDriver, PersistentVolume, may_attach},
    },
    plugins::names,
};

#[derive(Clone)]
pub struct NodeVolumeLimits {
    checks_drivers: bool,
}

impl NodeVolumeLimits {
    pub fn new(release: &Release) -> Self {
        Self {
            checks_drivers: release.has(Gate::VolumeLimitScaling),
        }
    }
}

impl Plugin for NodeVolumeLimits {
    fn name(&self) -> &'static str {
        names::NODE_VOLUME_LIMITS
    }

    fn reads(&self) -> Reads {
        Reads::NodeContents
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
        let mut missing_claim = None;
        if let Some(used) = storage::claim_uses(pod).find(|used| used.find(cluster).is_none()) {
            let error = ClaimError::NotFound(used.key.name.to_string());
            let reason = format!("looking up PVC {}: {error}", used.key);
            missing_claim = Some(Symbol::from(&reason));
        }
        let wanted = attachables(cluster, pod).collect_vec();
        let mut needing_driver = Vec::new();
        for &volume in &wanted {
            if self.checks_drivers
                && let Some(driver) = cluster.get::<CsiDriver>("", volume.driver)
                && driver.must_be_installed
            {
                let reason = format!("{} CSI driver is not installed on the node", volume.driver);
                needing_driver.push((volume, Symbol::from(&reason)));
            }
        }
        Prepared::Filter(Box::new(LimitsFilter {
            cluster,
            pod,
            missing_claim,
            wanted,
            needing_driver,
        }))
    }
}

struct LimitsFilter<'a> {
    cluster: &'a Cluster,
    pod: &'a Pod,
    /// The scheduler's reason, if one of the pod's claims does not exist.
    missing_claim: Option<Symbol>,
    wanted: Vec<Attachable<'a>>,
    /// Those whose driver must be on the node, each with the scheduler's reason if it is not.
    needing_driver: Vec<(Attachable<'a>, Symbol)>,
}

/// How many volumes one driver can attach to one node.
struct DriverLimit<'a> {
    csi_node: &'a CSINode,
    driver: &'a str,
    limit: usize,
}

impl<'a> LimitsFilter<'a> {
    /// The volume of a VolumeAttachment, if it is this driver's.
    fn attached_volume(&self, attachment: &Object, driver: &str) -> Option<VolumeId<'a>> {
        let spec = &attachment.get::<VolumeAttachment>()?.spec;
        if spec.attacher != driver {
            return None;
        }
        let name = spec.source.persistent_volume_name.as_ref()?;
        let volume: &PersistentVolume = self.cluster.get("", name)?;
        Some(VolumeId::Handle(volume.spec.csi?.volume_handle.as_str()))
    }

    fn check_driver(
        &self,
        node: NodeView<'_>,
        limit: DriverLimit<'_>,
        attachments: &[Object],
        findings: &mut Findings,
    ) {
        let DriverLimit {
            csi_node,
            driver,
            limit,
        } = limit;
        let counts = |volume: &Attachable<'_>| volume.counts_for(driver, csi_node);
        if !self.wanted.iter().any(counts) {
            return;
        }
        // This too shows without looking up any claim.
        let mounted = node.pods(self.cluster).flat_map(|pod| &pod.spec().volumes);
        let mounted = mounted.filter(|volume| may_attach(volume)).count();
        if mounted + attachments.len() + self.wanted.len() <= limit {
            return;
        }
        let used = node
            .pods(self.cluster)
            .flat_map(|pod| attachables(self.cluster, pod));
        let mut held: FxHashSet<_> = used.filter(counts).map(|volume| volume.id).collect();
        // A volume that is attached but that no pod here uses counts twice, as it does in the real
        // plugin.
        let wanted = self
            .wanted
            .iter()
            .copied()
            .filter(counts)
            .map(|volume| volume.id);
        let new = wanted
            .filter(|volume| !held.contains(volume))
            .unique()
            .count();
        for attachment in attachments {
            if let Some(volume) = self.attached_volume(attachment, driver) {
                held.insert(volume);
            }
        }
        let taken = held.len();
        if new > 0 && taken + new > limit {
            let reason = "node(s) exceed max volume count";
            findings.reject_volume(VolumeProblem::AttachLimit, reason, || {
                format!("needs {new} more of {driver}'s volume slots, {taken} of {limit} are taken")
            });
        }
    }
}

impl Filter for LimitsFilter<'_> {
    fn check(&self, node: NodeView<'_>, findings: &mut Findings) {
        if let Some(reason) = self.missing_claim {
            let detail = || unusable_claim::describe(self.cluster, self.pod).unwrap_or_default();
            findings.reject_volume(VolumeProblem::UnusableClaim, reason.as_str(), detail);
            return;
        }
        // Most nodes are far from their limit, which shows without looking at their pods.
        let nominated = node.nominated_pods().flat_map(|pod| &pod.spec().volumes);
        let coming = self.wanted.len() + nominated.filter(|volume| may_attach(volume)).count();
        if coming as i64 <= self.cluster.sure_volume_slots(node.id())
            && self.needing_driver.is_empty()
        {
            return;
        }
        let on_node = self.cluster.storage_of(node.id());
        let csi_node = on_node.and_then(|on_node| on_node.csi_node.as_ref()?.get::<CSINode>());
        let mut needing_driver = self.needing_driver.iter();
        if let Some((volume, reason)) =
            needing_driver.find(|(volume, _)| volume.lacks_driver(csi_node))
        {
            findings.reject(Code::Unschedulable, reason.as_str(), || {
                format!("the CSI driver {} is not installed", volume.driver)
            });
            return;
        }
        let (Some(on_node), Some(csi_node)) = (on_node, csi_node) else {
            return;
        };
        for driver in &csi_node.spec.drivers {
            if let Some(allocatable) = &driver.allocatable
                && let Some(count) = allocatable.count
            {
                let limit = DriverLimit {
                    csi_node,
                    driver: &driver.name,
                    limit: usize::try_from(count).unwrap_or(0),
                };
                self.check_driver(node, limit, &on_node.attachments, findings);
            }
        }
    }

    fn basis(&self) -> Option<u64> {
        Some(self.cluster.basis_of(&[
            kinds::VOLUME_CLAIM,
            kinds::VOLUME,
            StorageClass::KIND,
            CsiDriver::KIND,
        ]))
    }
}
