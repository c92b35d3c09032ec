//! The part of a pod's spec that scheduling and admission read. Everything else is skipped while parsing.

use k8s_openapi::api::core::v1;
use serde::{Deserialize, Deserializer, Serialize};

use super::{
    Labels, ResourceList, Symbol,
    meta::is_default,
    pod_volume::{Present, Volume},
    security::{Handler, Lifecycle, Named, SecurityContext},
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct PodSpec {
    pub containers: Vec<Container>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub init_containers: Vec<Container>,
    #[serde(skip_serializing_if = "is_default")]
    pub resources: Resources,
    #[serde(skip_serializing_if = "ResourceList::is_empty")]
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

    /// Without the fields that older snapshots lack: those that only admission and the cluster
    /// autoscaler read, and those of Kubernetes 1.36 and later.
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
        for volume in &mut spec.volumes {
            if let Some(empty_dir) = &mut volume.empty_dir {
                empty_dir.medium = Symbol::default();
            }
        }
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

    /// Drops what commonly tells apart workloads of one size, and has no part in whether a node that
    /// they select has room for them.
    pub(super) fn strip_to_silhouette(&mut self) {
        self.topology_spread_constraints.clear();
        let node_affinity = self.affinity.take().and_then(|it| it.node_affinity);
        self.affinity = node_affinity.map(|node_affinity| {
            Box::new(v1::Affinity {
                node_affinity: Some(node_affinity),
                ..v1::Affinity::default()
            })
        });
        self.termination_grace_period_seconds = None;
        self.active_deadline_seconds = None;
        self.service_account_name = None;
        self.service_account = None;
        self.security_context = None;
        for container in self.all_containers_mut() {
            container.name = Symbol::default();
            container.image = Symbol::default();
            container.ports.retain(|port| port.host_port != 0);
            container.security_context = None;
            container.liveness_probe = Handler::default();
            container.readiness_probe = Handler::default();
            container.startup_probe = Handler::default();
            container.lifecycle = Lifecycle::default();
        }
    }

    /// Frees the room that parsing leaves in each list, which is several times what one item takes.
    pub(super) fn shrink_to_fit(&mut self) {
        self.containers.shrink_to_fit();
        self.init_containers.shrink_to_fit();
        self.tolerations.shrink_to_fit();
        self.volumes.shrink_to_fit();
        self.topology_spread_constraints.shrink_to_fit();
        // A copy has no room to spare at any depth.
        self.affinity = self.affinity.as_deref().cloned().map(Box::new);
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

#[derive(Clone, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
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

#[derive(Clone, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct RestartRule {
    pub action: Symbol,
}

#[derive(Clone, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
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

#[derive(Clone, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Resources {
    #[serde(skip_serializing_if = "ResourceList::is_empty")]
    pub requests: ResourceList,
    #[serde(skip_serializing_if = "ResourceList::is_empty")]
    pub limits: ResourceList,
}

#[derive(Clone, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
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
