//! One lean type for every kind that makes pods from a template.

use k8s_openapi::{
    api::{
        apps::v1::StatefulSetPersistentVolumeClaimRetentionPolicy, core::v1::PersistentVolumeClaim,
    },
    apimachinery::pkg::{
        apis::meta::v1::{LabelSelector, ObjectMeta},
        util::intstr::IntOrString,
    },
};
use serde::{Deserialize, Serialize};

use super::{
    Condition, Invalid, InvalidRule, Labels, Meta, Pod, PodSpec, Selector, Shape, Volume,
    meta::is_default,
};

/// The label in which a StatefulSet's pod has its revision.
pub const REVISION_HASH: &str = "controller-revision-hash";
const REVISION: &str = "schedsim/revision";
const DAEMON_SET_GENERATION: &str = "deprecated.daemonset.template.generation";
const POD_GENERATION: &str = "pod-template-generation";
/// The conditions with which a Job starts no more pods.
const JOB_ENDINGS: [&str; 4] = ["Complete", "Failed", "FailureTarget", "SuccessCriteriaMet"];
const REPLICA_FAILURE: &str = "ReplicaFailure";
/// Kubernetes supports 150,000 pods in a whole cluster.
pub const MAX_REPLICAS: u32 = 150_000;
/// For all the workloads of one input or step together.
pub const MAX_REPLICAS_IN_ALL: usize = 2 * MAX_REPLICAS as usize;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Workload {
    pub metadata: ObjectMeta,
    pub spec: WorkloadSpec,
    #[serde(skip_serializing_if = "is_default")]
    pub status: WorkloadStatus,
}

/// The union of the specs of Deployment, ReplicaSet, StatefulSet, DaemonSet, Job, CronJob and Argo
/// Rollout.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct WorkloadSpec {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replicas: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub selector: Option<WorkloadSelector>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub template: Option<PodTemplate>,
    #[serde(skip_serializing_if = "is_default")]
    pub paused: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub min_ready_seconds: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub progress_deadline_seconds: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub strategy: Option<Box<Strategy>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub update_strategy: Option<Box<Strategy>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pod_management_policy: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ordinals: Option<Ordinals>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub volume_claim_templates: Vec<PersistentVolumeClaim>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub persistent_volume_claim_retention_policy:
        Option<StatefulSetPersistentVolumeClaimRetentionPolicy>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parallelism: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub completions: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub backoff_limit: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub completion_mode: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub manual_selector: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pod_failure_policy: Option<Present>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pod_replacement_policy: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub suspend: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub job_template: Option<Box<JobTemplate>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub workload_ref: Option<WorkloadRef>,
}

/// A field of which it matters only whether it is set.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Present {}

/// The workload whose pod template an Argo Rollout uses.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct WorkloadRef {
    pub kind: String,
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum WorkloadSelector {
    /// A ReplicationController's. It comes first, since a `LabelSelector` would read any map as
    /// empty.
    Labels(Labels),
    Selector(Box<LabelSelector>),
    /// What `Workload::prepare` makes of the usual selector. It takes a tenth of the memory.
    #[serde(skip_deserializing, rename_all = "camelCase")]
    MatchLabels {
        match_labels: Labels,
    },
}

impl WorkloadSelector {
    /// The `matchLabels` of a label selector. `None` for a ReplicationController's selector.
    pub fn match_labels(&self) -> Option<Labels> {
        match self {
            Self::Labels(_) => None,
            Self::Selector(selector) => Some(Labels::from_map(selector.match_labels.as_ref())),
            Self::MatchLabels { match_labels } => Some(match_labels.clone()),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PodTemplate {
    pub metadata: Meta,
    pub spec: PodSpec,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Strategy {
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub rolling_update: RollingUpdate,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub canary: Option<Canary>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blue_green: Option<Present>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Canary {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_surge: Option<IntOrString>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_unavailable: Option<IntOrString>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub traffic_routing: Option<Present>,
    #[serde(skip_serializing_if = "is_default")]
    pub dynamic_stable_scale: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct RollingUpdate {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_surge: Option<IntOrString>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_unavailable: Option<IntOrString>,
    #[serde(skip_serializing_if = "is_default")]
    pub partition: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Ordinals {
    pub start: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct JobTemplate {
    pub spec: WorkloadSpec,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct WorkloadStatus {
    #[serde(skip_serializing_if = "is_default")]
    pub succeeded: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub failed: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub update_revision: Option<String>,
    /// Of an Indexed Job, such as `1,3-5`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub completed_indexes: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failed_indexes: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub current_number_scheduled: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub updated_number_scheduled: u32,
    /// The hash of an Argo Rollout's newest ReplicaSet.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub current_pod_hash: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<Condition>,
}

/// The conditions are the input's: the simulation does not update them.
impl WorkloadStatus {
    fn condition(&self, kind: &str) -> Option<&Condition> {
        self.conditions.iter().find(|it| it.kind == kind)
    }

    /// Why the controller cannot create or delete pods, if it says so.
    pub fn replica_failure(&self) -> Option<&Condition> {
        self.condition(REPLICA_FAILURE).filter(|it| it.holds())
    }

    /// Whether a Job has ended, or is stopping its pods in order to.
    pub fn is_finished(&self) -> bool {
        let mut endings = JOB_ENDINGS.iter().filter_map(|kind| self.condition(kind));
        endings.any(Condition::holds)
    }
}

impl WorkloadSpec {
    /// How many pods of a Job run at once, if it sets `parallelism`.
    fn parallel_pods(&self) -> Option<u32> {
        let completions = self.completions.unwrap_or(u32::MAX);
        Some(self.parallelism?.min(completions))
    }
}

impl PodTemplate {
    /// Set once a step has changed the template. Its pods carry it too.
    pub fn revision(&self) -> Option<&'static str> {
        self.metadata.annotations.get(REVISION)
    }

    pub fn set_revision(&mut self, revision: usize) {
        self.metadata.annotations = self
            .metadata
            .annotations
            .with(REVISION, &revision.to_string());
    }
}

/// Which way a percentage of pods is rounded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    Up,
    Down,
}

/// A number, or a percentage of `total`.
pub fn scaled_value(amount: &IntOrString, total: usize, rounding: Rounding) -> usize {
    let percent: u16 = match amount {
        IntOrString::Int(number) => return usize::try_from(*number).unwrap_or(0),
        IntOrString::String(text) => text.trim_end_matches('%').parse().unwrap_or(0),
    };
    let hundredths = total.saturating_mul(percent.into());
    match rounding {
        Rounding::Up => hundredths.div_ceil(100),
        Rounding::Down => hundredths / 100,
    }
}

impl Workload {
    pub fn replicas(&self) -> usize {
        self.spec.replicas.unwrap_or(1) as usize
    }

    /// Whether a new template reaches only the pods that someone deletes.
    pub fn updates_on_delete(&self) -> bool {
        let strategy = self.spec.update_strategy.as_ref();
        strategy.is_some_and(|strategy| strategy.kind.as_deref() == Some("OnDelete"))
    }

    /// Whether the pod was made from an earlier template.
    pub fn is_outdated(&self, pod: &Pod) -> bool {
        if let Some(revision) = self.template().and_then(PodTemplate::revision) {
            return pod.annotations().get(REVISION) != Some(revision);
        }
        // An undo has brought back the input's template.
        if pod.annotations().get(REVISION).is_some() {
            return true;
        }
        // No step has changed the template, but a StatefulSet or a DaemonSet may be part of the way
        // through a rollout.
        let differs = |label, latest| pod.labels().get(label).is_some_and(|own| own != latest);
        if let Some(latest) = self.status.update_revision.as_deref() {
            return differs(REVISION_HASH, latest);
        }
        self.generation_rolling_out()
            .is_some_and(|latest| differs(POD_GENERATION, latest))
    }

    /// A DaemonSet's template generation, if its status says that some pods lack that template. The
    /// generation alone does not tell, since a rollback raises it too.
    fn generation_rolling_out(&self) -> Option<&str> {
        if self.status.updated_number_scheduled >= self.status.current_number_scheduled {
            return None;
        }
        let annotations = self.metadata.annotations.as_ref()?;
        annotations.get(DAEMON_SET_GENERATION).map(String::as_str)
    }

    pub fn template(&self) -> Option<&PodTemplate> {
        match &self.spec.job_template {
            Some(job) => job.spec.template.as_ref(),
            None => self.spec.template.as_ref(),
        }
    }

    pub fn template_mut(&mut self) -> Option<&mut PodTemplate> {
        match &mut self.spec.job_template {
            Some(job) => job.spec.template.as_mut(),
            None => self.spec.template.as_mut(),
        }
    }

    pub fn selector(&self) -> Result<Selector, InvalidRule> {
        match &self.spec.selector {
            Some(
                WorkloadSelector::Labels(labels)
                | WorkloadSelector::MatchLabels {
                    match_labels: labels,
                },
            ) => Ok(Selector::from_labels(labels)),
            Some(WorkloadSelector::Selector(selector)) => Selector::from_api(Some(selector)),
            None => match self.template() {
                Some(template) => Ok(Selector::from_labels(&template.metadata.labels)),
                None => Ok(Selector::nothing()),
            },
        }
    }

    /// Each field that says how many pods run at once, with that number.
    pub fn stated_counts(&self) -> impl Iterator<Item = (&'static str, u32)> + use<> {
        let (path, job) = match &self.spec.job_template {
            Some(job) => ("spec.jobTemplate.spec.parallelism", &job.spec),
            None => ("spec.parallelism", &self.spec),
        };
        let counts = [
            ("spec.replicas", self.spec.replicas),
            (path, job.parallel_pods()),
            ("spec.parallelism", self.spec.parallel_pods()),
        ];
        counts
            .into_iter()
            .filter_map(|(path, count)| Some((path, count?)))
    }

    /// Drops what nothing reads, and refuses what the API server would.
    pub(super) fn prepare(&mut self) -> Result<(), Invalid> {
        self.selector()
            .map_err(|cause| Invalid::at("spec.selector", cause))?;
        if let Some(WorkloadSelector::Selector(selector)) = &self.spec.selector
            && let (Some(labels), None) = (&selector.match_labels, &selector.match_expressions)
        {
            let match_labels = Labels::from_map(Some(labels));
            self.spec.selector = Some(WorkloadSelector::MatchLabels { match_labels });
        }
        for (path, count) in self.stated_counts() {
            if count > MAX_REPLICAS {
                let cause = format!("more than {MAX_REPLICAS} pods cannot be simulated");
                return Err(Invalid::at(path, cause));
            }
        }
        self.status.conditions.retain(|condition| {
            let kind = condition.kind.as_str();
            JOB_ENDINGS.contains(&kind) || kind == REPLICA_FAILURE
        });
        self.status.conditions.shrink_to_fit();
        self.spec.volume_claim_templates.shrink_to_fit();
        let path = if self.spec.job_template.is_some() {
            "spec.jobTemplate.spec.template"
        } else {
            "spec.template"
        };
        if let Some(template) = self.template_mut() {
            template.spec.volumes.retain(Volume::matters);
            template.spec.shrink_to_fit();
            Shape::check(&template.spec).map_err(|invalid| invalid.under(path))?;
        }
        Ok(())
    }
}
