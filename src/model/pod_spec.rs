//! The part of a pod's spec that scheduling and admission read. Everything else is skipped while parsing.

use std::collections::BTreeMap;

use k8s_openapi::api::core::v1;
use serde::{Deserialize, Deserializer, Serialize};

use super::{
    Labels, Quantity, Symbol,
    meta::is_default,
    security::{Handler, Lifecycle, Named, SecurityContext},
};

pub type ResourceList = BTreeMap<Symbol, Quantity>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct PodSpec {
    pub containers: Vec<Container>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub init_containers: Vec<Container>,
    #[serde(skip_serializing_if = "is_default")]
    pub resources: Resources,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub overhead: ResourceList,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub node_name: Option<Symbol>,
    #[serde(skip_serializing_if = "Labels::is_empty")]
    pub node_selector: Labels,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub affinity: Option<Box<v1::Affinity>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tolerations: Vec<v1::Toleration>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub topology_spread_constraints: Vec<v1::TopologySpreadConstraint>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub priority: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub priority_class_name: Option<Symbol>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub preemption_policy: Option<Symbol>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub runtime_class_name: Option<Symbol>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scheduler_name: Option<Symbol>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub scheduling_gates: Vec<v1::PodSchedulingGate>,
    #[serde(skip_serializing_if = "is_default")]
    pub host_network: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub termination_grace_period_seconds: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub active_deadline_seconds: Option<i64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub volumes: Vec<Volume>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub resource_claims: Vec<v1::PodResourceClaim>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub workload_ref: Option<Present>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scheduling_group: Option<SchedulingGroup>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub host_users: Option<bool>,

    // Only admission reads the rest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub service_account_name: Option<Symbol>,
    /// The older name of the same.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub service_account: Option<Symbol>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub security_context: Option<Box<SecurityContext>>,
    #[serde(rename = "hostPID", skip_serializing_if = "is_default")]
    pub host_pid: bool,
    #[serde(rename = "hostIPC", skip_serializing_if = "is_default")]
    pub host_ipc: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub os: Option<Named>,
}

impl PodSpec {
    pub fn all_containers(&self) -> impl Iterator<Item = &Container> {
        self.init_containers.iter().chain(&self.containers)
    }

    pub fn all_containers_mut(&mut self) -> impl Iterator<Item = &mut Container> {
        self.init_containers.iter_mut().chain(&mut self.containers)
    }

    /// The containers that run for the pod's whole life: its sidecars and its regular containers.
    pub fn lasting_containers(&self) -> impl Iterator<Item = &Container> {
        self.init_containers
            .iter()
            .filter(|container| container.is_sidecar())
            .chain(&self.containers)
    }

    /// Without the fields that older snapshots lack: those that only admission reads, and those of
    /// Kubernetes 1.36 and later.
    pub fn scheduling_part(&self) -> Self {
        let mut spec = Self {
            service_account_name: None,
            service_account: None,
            security_context: None,
            host_pid: false,
            host_ipc: false,
            host_users: None,
            os: None,
            scheduling_group: None,
            ..self.clone()
        };
        spec.volumes.retain(Volume::affects_placement);
        for container in spec.all_containers_mut() {
            container.restart_policy_rules.clear();
            container.volume_mounts.clear();
            container.security_context = None;
            container.liveness_probe = Handler::default();
            container.readiness_probe = Handler::default();
            container.startup_probe = Handler::default();
            container.lifecycle = Lifecycle::default();
        }
        spec
    }

    /// The PodGroup that the pod joins, in its own namespace.
    pub fn pod_group_name(&self) -> Option<Symbol> {
        self.scheduling_group.as_ref()?.pod_group_name
    }

    pub fn node_affinity(&self) -> Option<&v1::NodeAffinity> {
        self.affinity.as_ref()?.node_affinity.as_ref()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct SchedulingGroup {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pod_group_name: Option<Symbol>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Container {
    pub name: Symbol,
    #[serde(skip_serializing_if = "is_default")]
    pub image: Symbol,
    #[serde(skip_serializing_if = "is_default")]
    pub resources: Resources,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ports: Vec<Port>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub restart_policy: Option<Symbol>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub restart_policy_rules: Vec<RestartRule>,
    /// Only those with `bindMountOptions`.
    #[serde(
        skip_serializing_if = "Vec::is_empty",
        deserialize_with = "mounts_with_options"
    )]
    pub volume_mounts: Vec<VolumeMount>,

    // Only admission reads the rest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub security_context: Option<Box<SecurityContext>>,
    #[serde(skip_serializing_if = "is_default")]
    pub liveness_probe: Handler,
    #[serde(skip_serializing_if = "is_default")]
    pub readiness_probe: Handler,
    #[serde(skip_serializing_if = "is_default")]
    pub startup_probe: Handler,
    #[serde(skip_serializing_if = "is_default")]
    pub lifecycle: Lifecycle,
}

impl Container {
    /// Meaningful for init containers only.
    pub fn is_sidecar(&self) -> bool {
        self.restart_policy.is_some_and(|policy| policy == "Always")
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RestartRule {
    pub action: Symbol,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct VolumeMount {
    pub mount_path: String,
    pub bind_mount_options: Vec<Symbol>,
}

fn mounts_with_options<'de, D: Deserializer<'de>>(list: D) -> Result<Vec<VolumeMount>, D::Error> {
    let mut mounts = Option::<Vec<VolumeMount>>::deserialize(list)?.unwrap_or_default();
    mounts.retain(|mount| !mount.bind_mount_options.is_empty());
    mounts.shrink_to_fit();
    Ok(mounts)
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Resources {
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub requests: ResourceList,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub limits: ResourceList,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Port {
    pub container_port: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub host_port: u16,
    #[serde(rename = "hostIP", skip_serializing_if = "Option::is_none")]
    pub host_ip: Option<Symbol>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub protocol: Option<Symbol>,
}

/// A volume, with only the sources that affect placement, a drain or Pod Security.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Volume {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub persistent_volume_claim: Option<v1::PersistentVolumeClaimVolumeSource>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ephemeral: Option<Box<v1::EphemeralVolumeSource>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub empty_dir: Option<Present>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub csi: Option<InlineCsi>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub aws_elastic_block_store: Option<Box<v1::AWSElasticBlockStoreVolumeSource>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub azure_disk: Option<Box<v1::AzureDiskVolumeSource>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cinder: Option<Box<v1::CinderVolumeSource>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gce_persistent_disk: Option<Box<v1::GCEPersistentDiskVolumeSource>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub iscsi: Option<Box<v1::ISCSIVolumeSource>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub portworx_volume: Option<Box<v1::PortworxVolumeSource>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rbd: Option<Box<v1::RBDVolumeSource>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub image: Option<ImageVolume>,

    // Only admission reads the rest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub host_path: Option<Present>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub azure_file: Option<Present>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cephfs: Option<Present>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fc: Option<Present>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flex_volume: Option<Present>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flocker: Option<Present>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub git_repo: Option<Present>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub glusterfs: Option<Present>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nfs: Option<Present>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub photon_persistent_disk: Option<Present>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quobyte: Option<Present>,
    #[serde(rename = "scaleIO", skip_serializing_if = "Option::is_none")]
    pub scale_io: Option<Present>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub storageos: Option<Present>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vsphere_volume: Option<Present>,
}

impl Volume {
    /// False for ConfigMaps, tokens and the like, whose generated names would split one shape into
    /// many.
    pub fn matters(&self) -> bool {
        self.affects_placement() || self.image.is_some() || self.restricted_source().is_some()
    }

    /// The name of its source, if Pod Security's `restricted` level forbids that.
    pub fn restricted_source(&self) -> Option<&'static str> {
        let sources = [
            (
                "awsElasticBlockStore",
                self.aws_elastic_block_store.is_some(),
            ),
            ("azureDisk", self.azure_disk.is_some()),
            ("azureFile", self.azure_file.is_some()),
            ("cephfs", self.cephfs.is_some()),
            ("cinder", self.cinder.is_some()),
            ("fc", self.fc.is_some()),
            ("flexVolume", self.flex_volume.is_some()),
            ("flocker", self.flocker.is_some()),
            ("gcePersistentDisk", self.gce_persistent_disk.is_some()),
            ("gitRepo", self.git_repo.is_some()),
            ("glusterfs", self.glusterfs.is_some()),
            ("hostPath", self.host_path.is_some()),
            ("iscsi", self.iscsi.is_some()),
            ("nfs", self.nfs.is_some()),
            (
                "photonPersistentDisk",
                self.photon_persistent_disk.is_some(),
            ),
            ("portworxVolume", self.portworx_volume.is_some()),
            ("quobyte", self.quobyte.is_some()),
            ("rbd", self.rbd.is_some()),
            ("scaleIO", self.scale_io.is_some()),
            ("storageos", self.storageos.is_some()),
            ("vsphereVolume", self.vsphere_volume.is_some()),
        ];
        let (name, _) = sources.into_iter().find(|(_, is_set)| *is_set)?;
        Some(name)
    }

    fn affects_placement(&self) -> bool {
        self.is_claim() || self.empty_dir.is_some() || self.csi.is_some() || self.is_inline_disk()
    }

    pub fn is_claim(&self) -> bool {
        self.persistent_volume_claim.is_some() || self.ephemeral.is_some()
    }

    pub fn is_inline_disk(&self) -> bool {
        self.aws_elastic_block_store.is_some()
            || self.azure_disk.is_some()
            || self.cinder.is_some()
            || self.gce_persistent_disk.is_some()
            || self.iscsi.is_some()
            || self.portworx_volume.is_some()
            || self.rbd.is_some()
    }
}

/// An object whose presence is all that is read.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Present {}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct InlineCsi {
    pub driver: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ImageVolume {
    pub reference: Symbol,
}
