//! The objects that kubectl makes from flags alone.

use serde_json::Value;

use crate::model::Labels;

#[derive(Clone, Debug, PartialEq)]
pub struct Generator {
    pub name: String,
    pub object: Generated,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Generated {
    /// `run`
    Pod(RunPod),
    Deployment {
        /// A container for each.
        images: Vec<String>,
        replicas: u32,
    },
    Job {
        image: String,
    },
    /// `create job --from=cronjob/NAME`
    JobFrom {
        cron_job: String,
    },
    Namespace,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RunPod {
    pub image: String,
    /// If empty, the pod gets `run=NAME`.
    pub labels: Labels,
    pub annotations: Labels,
    pub privileged: bool,
    /// A JSON merge patch of the pod.
    pub overrides: Option<Value>,
}
