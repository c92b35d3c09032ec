//! A PodGroup and its pods.

use std::collections::BTreeMap;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use serde::{Deserialize, Serialize};

use crate::{
    framework::Effects,
    model::{Cluster, Content, Key, Kind, Pod, PodId, Quantity, Resource, Selector},
};

const GROUP_LABEL: &str = "scheduling.x-k8s.io/pod-group";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct PodGroup {
    pub metadata: ObjectMeta,
    pub spec: GroupSpec,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct GroupSpec {
    pub min_member: u32,
    pub min_resources: Option<BTreeMap<String, Quantity>>,
    pub schedule_timeout_seconds: Option<u32>,
}

impl Content for PodGroup {
    fn metadata(&self) -> &ObjectMeta {
        &self.metadata
    }

    fn metadata_mut(&mut self) -> &mut ObjectMeta {
        &mut self.metadata
    }
}

impl Resource for PodGroup {
    const KIND: Kind =
        Kind::namespaced::<Self>("scheduling.x-k8s.io", "v1alpha1", "PodGroup", "podgroups");
}

pub fn group_name(pod: &Pod) -> Option<&'static str> {
    pod.labels()
        .get(GROUP_LABEL)
        .filter(|name| !name.is_empty())
}

/// A pod's group and everyone in it.
pub struct Gang<'a> {
    pub cluster: &'a Cluster,
    pub key: Key,
    pub group: &'a PodGroup,
    pub members: Vec<PodId>,
}

impl<'a> Gang<'a> {
    pub fn of(cluster: &'a Cluster, pod: &Pod) -> Option<Self> {
        let name = group_name(pod)?;
        let group = cluster.get::<PodGroup>(pod.namespace(), name)?;
        let members = cluster.pods_matching(pod.namespace(), &Selector::equals(GROUP_LABEL, name));
        Some(Self {
            cluster,
            key: Key::new(pod.namespace(), name),
            group,
            members,
        })
    }

    pub fn min_member(&self) -> usize {
        self.group.spec.min_member as usize
    }

    pub fn count(&self, test: impl Fn(&Pod) -> bool) -> usize {
        self.members
            .iter()
            .filter(|&&id| test(self.cluster.pod(id)))
            .count()
    }

    /// The members that are bound, or hold a node while they wait.
    pub fn assigned(&self) -> usize {
        self.count(|member| member.node_name().is_some())
    }

    /// The members that wait at Permit.
    pub fn waiters(&self, effects: &Effects) -> Vec<PodId> {
        effects
            .waiting()
            .iter()
            .copied()
            .filter(|id| self.members.binary_search(id).is_ok())
            .collect()
    }

    /// What the whole cluster lacks of `minResources`, were the group's own pods gone.
    pub fn shortfall(&self) -> Vec<String> {
        let mut wanted = self.group.spec.min_resources.clone().unwrap_or_default();
        let slots = Quantity::from_units(self.group.spec.min_member.into());
        wanted.insert("pods".into(), slots);
        let mut gaps = Vec::new();
        for (resource, quantity) in wanted {
            let available = self.available(&resource);
            if quantity > available {
                gaps.push(format!("{resource}:{}", quantity - available));
            }
        }
        gaps.sort();
        gaps
    }

    /// What is free over all nodes, plus what the members hold.
    fn available(&self, resource: &str) -> Quantity {
        let cluster = self.cluster;
        let mut total = 0i64;
        for &node in cluster.nodes() {
            let allocatable = cluster.allocatable(node, resource);
            let free = allocatable.saturating_sub(cluster.requested(node, resource));
            total = total.saturating_add(free);
        }
        for &id in &self.members {
            if cluster.node_of(id).is_some() {
                total = total.saturating_add(cluster.pod(id).request(resource));
            }
        }
        if resource == "cpu" {
            Quantity::from_millis(total)
        } else {
            Quantity::from_units(total)
        }
    }
}
