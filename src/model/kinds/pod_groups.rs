//! Kubernetes' own PodGroup. One type reads every version, since the fields that matter agree.

use k8s_openapi::{
    api::scheduling::v1::PriorityClass, apimachinery::pkg::apis::meta::v1::ObjectMeta,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::content_macro::content;
use crate::model::{Cluster, Content, Invalid, Key, Kind, Pod, Resource, Symbol};

/// The version that only Kubernetes 1.36 serves.
pub const FIRST_VERSION: &str = "v1alpha2";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct PodGroup {
    pub metadata: ObjectMeta,
    pub spec: PodGroupSpec,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct PodGroupSpec {
    scheduling_policy: SchedulingPolicy,
    #[serde(skip_serializing_if = "Option::is_none")]
    priority_class_name: Option<Symbol>,
    #[serde(skip_serializing_if = "Option::is_none")]
    priority: Option<i32>,
    /// A word in `v1alpha2`, and an object with one key since.
    #[serde(skip_serializing_if = "Value::is_null")]
    disruption_mode: Value,

    // The rest is kept only to warn of it.
    #[serde(skip_serializing_if = "Value::is_null")]
    scheduling_constraints: Value,
    #[serde(skip_serializing_if = "Value::is_null")]
    resource_claims: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    preemption_policy: Option<Symbol>,
    #[serde(skip_serializing_if = "Option::is_none")]
    parent_composite_pod_group_name: Option<Symbol>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct SchedulingPolicy {
    #[serde(skip_serializing_if = "Value::is_null")]
    basic: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    gang: Option<GangPolicy>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct GangPolicy {
    min_count: u32,
}

content!(
    PodGroup,
    Kind::namespaced::<Self>("scheduling.k8s.io", "v1beta1", "PodGroup", "podgroups")
        .without_them("a native gang may land in part"),
    |group| {
        let policy = &group.spec.scheduling_policy;
        if policy.basic.is_null() == policy.gang.is_none() {
            return Err(Invalid::at(
                "spec.schedulingPolicy",
                "give either basic or gang",
            ));
        }
        if group.min_count() == Some(0) {
            return Err(Invalid::at(
                "spec.schedulingPolicy.gang.minCount",
                "must be at least 1",
            ));
        }
        Ok(())
    }
);

/// The kind at each other version that is read the same way, newest first.
pub fn other_versions(kind: Kind) -> Vec<Kind> {
    if kind != PodGroup::KIND {
        return Vec::new();
    }
    let at = |version| {
        let mut other = kind;
        other.version = version;
        other
    };
    vec![at("v1alpha3"), at(FIRST_VERSION)]
}

/// The group that the pod names, whether or not it exists.
pub fn key_of(pod: &Pod) -> Option<Key> {
    let name = pod.spec().pod_group_name()?;
    Some(Key {
        namespace: pod.meta.namespace,
        name,
    })
}

impl PodGroup {
    pub fn named(cluster: &Cluster, key: Key) -> Option<&Self> {
        cluster.object(Self::KIND, key)?.get()
    }

    /// `None` under the basic policy.
    pub fn min_count(&self) -> Option<usize> {
        let gang = self.spec.scheduling_policy.gang?;
        Some(gang.min_count as usize)
    }

    /// The priority that admission has given it, or would.
    pub fn priority(&self, cluster: &Cluster) -> i32 {
        if let Some(priority) = self.spec.priority {
            return priority;
        }
        let Some(name) = self
            .spec
            .priority_class_name
            .filter(|name| !name.is_empty())
        else {
            let classes = cluster.list::<PriorityClass>();
            let defaults = classes.filter(|class| class.global_default == Some(true));
            return defaults.map(|class| class.value).min().unwrap_or(0);
        };
        if let Some(class) = cluster.get::<PriorityClass>("", &name) {
            return class.value;
        }
        // The input leaves out the class, but a pod of it shows what it gives.
        let mut pods = cluster.pods().map(|id| cluster.pod(id));
        let peer = pods.find(|pod| pod.spec().priority_class_name == Some(name));
        peer.map_or(0, Pod::priority)
    }

    /// Whether preemption takes all its pods or none.
    pub fn is_disrupted_whole(&self) -> bool {
        let mode = &self.spec.disruption_mode;
        mode == "PodGroup" || !mode["all"].is_null()
    }

    /// The fields that it sets, and that the model does not follow.
    pub fn unmodelled_fields(&self) -> Vec<&'static str> {
        let spec = &self.spec;
        let fields = [
            (
                "schedulingConstraints.topology",
                !spec.scheduling_constraints["topology"][0].is_null(),
            ),
            ("resourceClaims", !spec.resource_claims[0].is_null()),
            (
                "preemptionPolicy",
                spec.preemption_policy
                    .is_some_and(|policy| policy == "Never"),
            ),
            (
                "parentCompositePodGroupName",
                spec.parent_composite_pod_group_name.is_some(),
            ),
        ];
        fields
            .into_iter()
            .filter_map(|(name, is_set)| is_set.then_some(name))
            .collect()
    }
}
