//! What every report starts with: what answered, and what to be wary of.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Invocation, words::age};
use crate::{
    model::{Notes, name_some},
    simulation::Simulation,
};

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Header {
    api_version: &'static str,
    kind: &'static str,
    /// The release that was modelled, such as `1.34.3`.
    kube_version: String,
    source: Source,
    /// What is not modelled or could not be read, and which pods that may affect.
    pub warnings: Vec<String>,
}

/// Where the cluster came from, and what was assumed about it.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Source {
    /// The kubeconfig context that the cluster, or its snapshot, was read from.
    pub context: Option<String>,
    /// The `--snapshot` paths; empty for a live cluster.
    pub files: Vec<String>,
    /// When the snapshot was taken.
    #[schemars(with = "Option<String>")]
    pub taken_at: Option<Timestamp>,
    /// Whether neither the input nor `--kube-version` said which release this is.
    pub version_assumed: bool,
    /// The `--scheduler-config` path; null if the default config is assumed.
    pub scheduler_config: Option<String>,
    /// The `--feature-gates` settings.
    pub feature_gates: Vec<String>,
    #[serde(skip)]
    pub invocation: Invocation,
}

impl Header {
    pub fn new(
        kind: &'static str,
        source: &Source,
        simulation: &Simulation,
        notes: &Notes,
    ) -> Self {
        let release = &simulation.scheduler().settings().release;
        Self {
            api_version: "schedsim/v1",
            kind,
            kube_version: release.version.to_string(),
            source: source.clone(),
            warnings: notes.sentences(),
        }
    }

    pub fn invocation(&self) -> &Invocation {
        &self.source.invocation
    }

    /// One line that says what answered.
    pub fn line(&self, now: Timestamp) -> String {
        let source = &self.source;
        let mut release = format!("Kubernetes {}", self.kube_version);
        if source.version_assumed {
            release += " (assumed)";
        }
        let config = match &source.scheduler_config {
            Some(path) => format!("scheduler config {path}"),
            None => "default scheduler config (assumed)".into(),
        };
        let mut parts = vec![source.description(now), release, config];
        parts.extend(source.feature_gates.iter().cloned());
        parts.join(" | ")
    }
}

impl Source {
    fn description(&self, now: Timestamp) -> String {
        if self.files.is_empty() {
            let context = self.context.as_deref().unwrap_or("(no context)");
            return format!("Live cluster {context}");
        }
        let mut text = format!("Snapshot {}", name_some(self.files.iter()));
        if let Some(context) = &self.context {
            text += &format!(" of {context}");
        }
        if let Some(taken_at) = self.taken_at {
            text += &format!(", {} old", age(now.duration_since(taken_at).as_secs()));
        }
        text
    }
}
