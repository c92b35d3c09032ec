//! The storage kinds, and what the simulation loses without each.

use k8s_openapi::{
    api::{
        core::v1::{PersistentVolumeClaim, PersistentVolumeClaimStatus},
        storage::v1::{CSIDriver, CSINode, CSIStorageCapacity, StorageClass, VolumeAttachment},
    },
    apimachinery::pkg::apis::meta::v1::ObjectMeta,
};

use super::{
    checks::{check_quantities, check_quantity, check_selector},
    content_macro::content,
};
use crate::model::{
    Content, Invalid, Kind, Resource,
    storage::{self, CsiDriver, PersistentVolume},
};

const GROUP: &str = "storage.k8s.io";

pub const VOLUME: Kind =
    Kind::cluster_wide::<PersistentVolume>("", "v1", "PersistentVolume", "persistentvolumes")
        .short("pv")
        .without_them(
            "pods with a bound claim look unschedulable, and no claim finds an existing volume",
        );
pub const VOLUME_CLAIM: Kind = Kind::namespaced::<PersistentVolumeClaim>(
    "",
    "v1",
    "PersistentVolumeClaim",
    "persistentvolumeclaims",
)
.short("pvc")
.without_them("pods that name a claim look unschedulable");
pub const STORAGE_CLASS: Kind =
    Kind::cluster_wide::<StorageClass>(GROUP, "v1", "StorageClass", "storageclasses")
        .short("sc")
        .without_them("no volume is provisioned, so pods with an unbound claim look unschedulable");
pub const CSI_NODE: Kind = Kind::cluster_wide::<CSINode>(GROUP, "v1", "CSINode", "csinodes")
    .without_them(
        "no node has a limit on attached volumes, and a new volume's topology is a guess",
    );
pub const CSI_DRIVER: Kind =
    Kind::cluster_wide::<CsiDriver>(GROUP, "v1", "CSIDriver", "csidrivers")
        .without_them("free storage is not checked before a volume is provisioned");
pub const STORAGE_CAPACITY: Kind = Kind::namespaced::<CSIStorageCapacity>(
    GROUP,
    "v1",
    "CSIStorageCapacity",
    "csistoragecapacities",
)
.without_them("a driver that reports its free storage seems to have none");
pub const VOLUME_ATTACHMENT: Kind =
    Kind::cluster_wide::<VolumeAttachment>(GROUP, "v1", "VolumeAttachment", "volumeattachments")
        .without_them(
            "a volume that is attached but unused does not count towards its node's limit",
        );

content!(PersistentVolume, VOLUME, PersistentVolume::compile);
content!(PersistentVolumeClaim, VOLUME_CLAIM, |claim| {
    let phase = claim.status.take().and_then(|status| status.phase);
    claim.status = phase.map(|phase| PersistentVolumeClaimStatus {
        phase: Some(phase),
        ..Default::default()
    });
    let Some(spec) = &mut claim.spec else {
        return Ok(());
    };
    spec.data_source = None;
    spec.data_source_ref = None;
    if let Some(resources) = &spec.resources {
        check_quantities("spec.resources.requests", resources.requests.as_ref())?;
    }
    check_selector("spec.selector", spec.selector.as_ref())
});
content!(StorageClass, STORAGE_CLASS, |class| {
    class.parameters = None;
    class.mount_options = None;
    if let Some(mode) = class.volume_binding_mode.as_deref()
        && !["Immediate", storage::DELAYED].contains(&mode)
    {
        return Err(Invalid::at(
            "volumeBindingMode",
            format!("{mode:?} is not Immediate or {}", storage::DELAYED),
        ));
    }
    storage::allowed_topologies(class).map_err(|cause| Invalid::at("allowedTopologies", cause))?;
    Ok(())
});
content!(CSINode, CSI_NODE, |node| {
    for driver in &mut node.spec.drivers {
        driver.node_id.clear();
    }
    Ok(())
});
content!(CSIDriver, CSI_DRIVER, |_| Ok(()));
impl Resource for CsiDriver {
    const KIND: Kind = CSI_DRIVER;
}
content!(CSIStorageCapacity, STORAGE_CAPACITY, |report| {
    if let Some(size) = &report.capacity {
        check_quantity("capacity", size)?;
    }
    if let Some(size) = &report.maximum_volume_size {
        check_quantity("maximumVolumeSize", size)?;
    }
    check_selector("nodeTopology", report.node_topology.as_ref())
});
content!(VolumeAttachment, VOLUME_ATTACHMENT, |attachment| {
    attachment.spec.source.inline_volume_spec = None;
    attachment.status = None;
    Ok(())
});
