//! What every report starts with: what answered, and what to be wary of.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;

use super::Invocation;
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
        let kube_version = simulation
            .scheduler()
            .settings()
            .release
            .version
            .to_string();
        Self {
            api_version: "schedsim/v1",
            kind,
            kube_version,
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
        let context = source.context.as_deref();
        let mut parts = vec![match &source.files[..] {
            [] => format!("Live cluster {}", context.unwrap_or("(no context)")),
            files => {
                let of = context
                    .map(|context| format!(" of {context}"))
                    .unwrap_or_default();
                let age = source
                    .taken_at
                    .map(|taken| format!(", {} old", age(now.duration_since(taken).as_secs())))
                    .unwrap_or_default();
                format!("Snapshot {}{of}{age}", name_some(files.iter()))
            }
        }];
        parts.push(format!(
            "Kubernetes {}{}",
            self.kube_version,
            if source.version_assumed {
                " (assumed)"
            } else {
                ""
            }
        ));
        parts.push(
            source
                .scheduler_config
                .as_ref()
                .map_or("default scheduler config (assumed)".into(), |path| {
                    format!("scheduler config {path}")
                }),
        );
        parts.extend(source.feature_gates.iter().cloned());
        parts.join(" | ")
    }
}

/// As kubectl's AGE column, with one unit.
pub fn age(seconds: i64) -> String {
    match seconds.max(0) {
        seconds @ ..120 => format!("{seconds}s"),
        seconds @ ..7200 => format!("{}m", seconds / 60),
        seconds @ ..172_800 => format!("{}h", seconds / 3600),
        seconds => format!("{}d", seconds / 86_400),
    }
}
