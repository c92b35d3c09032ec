//! The scenario file's format.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use crate::{
    analysis::PodOutcome,
    model::{Invalid, from_value_strictly},
};

/// Steps to simulate, and what should come of them.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Scenario {
    #[serde(rename = "apiVersion")]
    _version: Version,
    #[serde(rename = "kind")]
    _kind: FileKind,
    /// What reports call it. The default is the file's path.
    pub name: Option<String>,
    /// One step a line, as on the command line. Relative paths start at this file's folder.
    #[serde(default)]
    pub steps: Vec<String>,
    #[serde(default)]
    pub expect: Vec<Expectation>,
}

#[derive(Deserialize, JsonSchema)]
enum Version {
    #[serde(rename = "schedsim/v1")]
    V1,
}

#[derive(Deserialize, JsonSchema)]
enum FileKind {
    Scenario,
}

/// What should hold, once the steps have run, for one pod or one workload.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Expectation {
    /// `[NAMESPACE/]NAME`.
    pub pod: Option<String>,
    /// `[NAMESPACE/]TYPE/NAME`.
    pub workload: Option<String>,
    /// Whether an event requeues the pod, or every pod of the workload that was rejected. The flush does not count.
    pub requeued: Option<bool>,
    /// For a workload, `scheduled` and `removed` are about all of its pods, and the others about at least one.
    pub outcome: Option<PodOutcome>,
    /// Every pod runs on this node, or on one of these.
    pub node: Option<Names>,
    /// Every pod runs in this zone, or in one of these.
    pub zone: Option<Names>,
    /// The workload never has fewer available pods than this.
    pub min_available: Option<usize>,
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a name or a list of names")]
pub enum Names {
    One(String),
    Any(Vec<String>),
}

impl Names {
    pub fn all(&self) -> &[String] {
        match self {
            Self::One(name) => std::slice::from_ref(name),
            Self::Any(names) => names,
        }
    }
}

impl Scenario {
    pub fn parse(value: &Value) -> Result<Self, Invalid> {
        // Another kind or version has other fields, and a complaint about those would mislead.
        for (field, wanted) in [("kind", "Scenario"), ("apiVersion", "schedsim/v1")] {
            if value[field] != wanted {
                return Err(Invalid::at(
                    field,
                    format!("a scenario file has `{field}: {wanted}`"),
                ));
            }
        }
        let scenario: Self = from_value_strictly(value)?;
        for (index, expectation) in scenario.expect.iter().enumerate() {
            expectation
                .check()
                .map_err(|cause| Invalid::at(format!("expect[{index}]"), cause))?;
        }
        Ok(scenario)
    }
}

impl Expectation {
    fn check(&self) -> Result<(), &'static str> {
        let is_placed = self.node.is_some() || self.zone.is_some();
        if self.pod.is_some() == self.workload.is_some() {
            Err("give either `pod` or `workload`")
        } else if self.pod.is_some() && self.min_available.is_some() {
            Err("`minAvailable` is for a workload")
        } else if !is_placed
            && self.requeued.is_none()
            && self.outcome.is_none()
            && self.min_available.is_none()
        {
            Err("it expects nothing: add `outcome`, `requeued`, `node`, `zone` or `minAvailable`")
        } else {
            Ok(())
        }
    }
}
