//! The fields of a KubeSchedulerConfiguration, as written. Upstream's types are in
//! `staging/src/k8s.io/kube-scheduler/config/v1/types.go`.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::{
    extenders::Extender,
    inert::{ClientConnection, LeaderElection},
};
use crate::framework::Phase;

pub const API_VERSION: &str = "kubescheduler.config.k8s.io/v1";
pub const KIND: &str = "KubeSchedulerConfiguration";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Configuration {
    api_version: String,
    kind: String,
    pub profiles: Vec<ProfileSpec>,
    pub extenders: Vec<Extender>,
    pub percentage_of_nodes_to_score: Option<i32>,
    pub pod_initial_backoff_seconds: Option<i64>,
    pub pod_max_backoff_seconds: Option<i64>,
    pub parallelism: Option<i32>,
    pub leader_election: LeaderElection,
    pub client_connection: ClientConnection,
    enable_profiling: bool,
    enable_contention_profiling: bool,
    delay_cache_until_active: bool,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ProfileSpec {
    pub scheduler_name: Option<String>,
    pub percentage_of_nodes_to_score: Option<i32>,
    pub plugins: Plugins,
    pub plugin_config: Vec<PluginConfig>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct PluginConfig {
    pub name: String,
    pub args: Map<String, Value>,
}

impl PluginConfig {
    /// The args without their `apiVersion` and `kind`.
    pub fn fields(&self) -> Map<String, Value> {
        let mut fields = self.args.clone();
        fields.retain(|name, _| name != "apiVersion" && name != "kind");
        fields
    }
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Plugins {
    pub multi_point: PluginLists,
    pre_enqueue: PluginLists,
    pub queue_sort: PluginLists,
    pre_filter: PluginLists,
    filter: PluginLists,
    post_filter: PluginLists,
    pre_score: PluginLists,
    pub score: PluginLists,
    reserve: PluginLists,
    permit: PluginLists,
    pre_bind: PluginLists,
    bind: PluginLists,
    post_bind: PluginLists,
    // These are for pod groups, and only later releases have them.
    pub placement_generate: Option<PluginLists>,
    pub placement_score: Option<PluginLists>,
    pub pod_group_post_filter: Option<PluginLists>,
}

/// One field of a profile's `plugins`.
#[derive(Clone, Copy)]
pub struct ExtensionPoint<'a> {
    /// As it is written in the file.
    pub name: &'static str,
    /// `None` for `multiPoint`.
    pub phase: Option<Phase>,
    pub lists: &'a PluginLists,
}

impl Plugins {
    pub fn at(&self, phase: Phase) -> ExtensionPoint<'_> {
        let point = |name, lists| ExtensionPoint {
            name,
            phase: Some(phase),
            lists,
        };
        match phase {
            Phase::PreEnqueue => point("preEnqueue", &self.pre_enqueue),
            Phase::QueueSort => point("queueSort", &self.queue_sort),
            Phase::PreFilter => point("preFilter", &self.pre_filter),
            Phase::Filter => point("filter", &self.filter),
            Phase::PostFilter => point("postFilter", &self.post_filter),
            Phase::PreScore => point("preScore", &self.pre_score),
            Phase::Score => point("score", &self.score),
            Phase::Reserve => point("reserve", &self.reserve),
            Phase::Permit => point("permit", &self.permit),
            Phase::PreBind => point("preBind", &self.pre_bind),
            Phase::Bind => point("bind", &self.bind),
            Phase::PostBind => point("postBind", &self.post_bind),
        }
    }

    /// `multiPoint`, then each phase.
    pub fn all(&self) -> impl Iterator<Item = ExtensionPoint<'_>> {
        let multi_point = ExtensionPoint {
            name: "multiPoint",
            phase: None,
            lists: &self.multi_point,
        };
        std::iter::once(multi_point).chain(Phase::ALL.map(|phase| self.at(phase)))
    }
}

/// Changes to the plugins that an extension point would otherwise have.
#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct PluginLists {
    pub enabled: Vec<PluginEntry>,
    pub disabled: Vec<PluginEntry>,
}

impl PluginLists {
    pub fn enabling(&self, name: &str) -> Option<&PluginEntry> {
        self.enabled.iter().find(|entry| entry.name == name)
    }

    pub fn disables(&self, name: &str) -> bool {
        self.disabled
            .iter()
            .any(|entry| entry.name == name || entry.name == "*")
    }
}

#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct PluginEntry {
    pub name: String,
    weight: i32,
}

impl PluginEntry {
    /// Without one, the weight is 1, not the plugin's default.
    pub fn weight(&self) -> i64 {
        if self.weight == 0 {
            1
        } else {
            self.weight.into()
        }
    }
}
