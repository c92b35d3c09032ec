//! The in-tree volume plugins that CSI drivers have taken over.

use k8s_openapi::api::storage::v1::CSINode;

use super::{PersistentVolume, Placement, annotation};
use crate::model::{Requirement, Selector, Volume, labels};

pub const MIGRATED_PLUGINS: &str = "storage.alpha.kubernetes.io/migrated-plugins";

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct InTree {
    plugin: &'static str,
    pub driver: &'static str,
    /// The driver's own zone label, if migration rewrites a volume's affinity to use it.
    zone_key: Option<&'static str>,
}

impl InTree {
    pub const EBS: Self = Self::new(
        "kubernetes.io/aws-ebs",
        "ebs.csi.aws.com",
        Some("topology.ebs.csi.aws.com/zone"),
    );
    pub const AZURE_DISK: Self = Self::new("kubernetes.io/azure-disk", "disk.csi.azure.com", None);
    pub const CINDER: Self = Self::new(
        "kubernetes.io/cinder",
        "cinder.csi.openstack.org",
        Some("topology.cinder.csi.openstack.org/zone"),
    );
    pub const GCE_PD: Self = Self::new(
        "kubernetes.io/gce-pd",
        "pd.csi.storage.gke.io",
        Some("topology.gke.io/zone"),
    );
    pub const PORTWORX: Self = Self::new("kubernetes.io/portworx-volume", "pxd.portworx.com", None);

    const fn new(
        plugin: &'static str,
        driver: &'static str,
        zone_key: Option<&'static str>,
    ) -> Self {
        Self {
            plugin,
            driver,
            zone_key,
        }
    }

    pub fn named(provisioner: &str) -> Option<Self> {
        let all = [
            Self::EBS,
            Self::AZURE_DISK,
            Self::CINDER,
            Self::GCE_PD,
            Self::PORTWORX,
        ];
        all.into_iter().find(|known| known.plugin == provisioner)
    }

    /// The plugin and disk of a volume that is written out in a pod.
    pub fn of_inline(volume: &Volume) -> Option<(Self, &str)> {
        None.or_else(|| {
            Some((
                Self::EBS,
                &*volume.aws_elastic_block_store.as_ref()?.volume_id,
            ))
        })
        .or_else(|| Some((Self::AZURE_DISK, &*volume.azure_disk.as_ref()?.disk_uri)))
        .or_else(|| Some((Self::CINDER, &*volume.cinder.as_ref()?.volume_id)))
        .or_else(|| Some((Self::GCE_PD, &*volume.gce_persistent_disk.as_ref()?.pd_name)))
        .or_else(|| Some((Self::PORTWORX, &*volume.portworx_volume.as_ref()?.volume_id)))
    }

    /// The driver's name for the disk. An EBS id may be written as `aws://zone/id`.
    pub fn handle(self, disk: &str) -> &str {
        if self == Self::EBS {
            disk.rsplit('/').next().unwrap_or(disk)
        } else {
            disk
        }
    }

    pub fn is_migrated_on(self, node: &CSINode) -> bool {
        annotation(&node.metadata, MIGRATED_PLUGINS)
            .is_some_and(|list| list.split(',').any(|name| name == self.plugin))
    }

    /// Where the volume can be used on nodes that have migrated, if that differs from its own affinity.
    pub fn migrated_placement(self, volume: &PersistentVolume) -> Option<Placement> {
        let zone_key = self.zone_key?;
        let mut terms = volume
            .placement
            .0
            .clone()
            .unwrap_or_else(|| vec![Selector::default()]);
        let is_required = |key: &&str| {
            terms
                .iter()
                .flat_map(|term| &term.0)
                .any(|wanted| wanted.key == *key)
        };
        let zone_labels = [labels::ZONE, labels::LEGACY_ZONE];
        let required_zone = zone_labels.into_iter().find(is_required);
        for wanted in terms.iter_mut().flat_map(|term| &mut term.0) {
            if Some(wanted.key.as_str()) == required_zone {
                wanted.key = zone_key.into();
            } else if wanted.key == labels::LEGACY_REGION && required_zone != Some(labels::ZONE) {
                wanted.key = labels::REGION.into();
            }
        }
        if let (None, Some(zones)) = (
            required_zone,
            zone_labels.into_iter().find_map(|key| volume.label(key)),
        ) {
            let zones: Vec<String> = zones.split("__").map(String::from).collect();
            let wanted = Requirement::compile(zone_key, "In", &zones).ok()?;
            terms
                .iter_mut()
                .for_each(|term| term.require(wanted.clone()));
        }
        Some(Placement(Some(terms)))
    }
}
