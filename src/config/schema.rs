//! The fields of a KubeSchedulerConfiguration, as written.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::{
    extenders::Extender,
    inert::{ClientConnection, LeaderElection},
};
use crate::framework::Phase;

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
    pub plugins: Points,
    pub plugin_config: Vec<PluginConfig>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct PluginConfig {
    pub name: String,
    pub args: Map<String, Value>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Points {
    pub multi_point: Edits,
    pre_enqueue: Edits,
    pub queue_sort: Edits,
    pre_filter: Edits,
    filter: Edits,
    post_filter: Edits,
    pre_score: Edits,
    pub score: Edits,
    reserve: Edits,
    permit: Edits,
    pre_bind: Edits,
    bind: Edits,
    post_bind: Edits,
}

impl Points {
    /// A phase's name in the file, and what the file says about it.
    pub fn at(&self, phase: Phase) -> (&'static str, &Edits) {
        match phase {
            Phase::PreEnqueue => ("preEnqueue", &self.pre_enqueue),
            Phase::QueueSort => ("queueSort", &self.queue_sort),
            Phase::PreFilter => ("preFilter", &self.pre_filter),
            Phase::Filter => ("filter", &self.filter),
            Phase::PostFilter => ("postFilter", &self.post_filter),
            Phase::PreScore => ("preScore", &self.pre_score),
            Phase::Score => ("score", &self.score),
            Phase::Reserve => ("reserve", &self.reserve),
            Phase::Permit => ("permit", &self.permit),
            Phase::PreBind => ("preBind", &self.pre_bind),
            Phase::Bind => ("bind", &self.bind),
            Phase::PostBind => ("postBind", &self.post_bind),
        }
    }

    /// `multiPoint`, then each phase.
    pub fn all(&self) -> impl Iterator<Item = (&'static str, &Edits)> {
        [("multiPoint", &self.multi_point)]
            .into_iter()
            .chain(Phase::ALL.map(|phase| self.at(phase)))
    }
}

/// Changes to the plugins that an extension point would otherwise have.
#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Edits {
    pub enabled: Vec<Mention>,
    pub disabled: Vec<Mention>,
}

impl Edits {
    pub fn enabling(&self, name: &str) -> Option<&Mention> {
        self.enabled.iter().find(|mention| mention.name == name)
    }

    pub fn disables(&self, name: &str) -> bool {
        self.disabled
            .iter()
            .any(|mention| mention.name == name || mention.name == "*")
    }
}

#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Mention {
    pub name: String,
    weight: i32,
}

impl Mention {
    /// Without one, the weight is 1, not the plugin's default.
    pub fn weight(&self) -> i64 {
        if self.weight == 0 {
            1
        } else {
            self.weight.into()
        }
    }
}
