//! `run`, and `create deployment`, `job` and `namespace`: each writes a manifest and creates it.

use k8s_openapi::api::core::v1::Namespace;
use serde_json::{Value, json};

use super::{error::StepError, session::Kubectl};
use crate::{
    model::{Entry, Key, Kind, Resource, generated_name, kinds},
    simulation::step::{Create, Generated, Generator, RunPod},
};

impl Kubectl<'_> {
    pub fn generate(&mut self, Generator { name, object }: &Generator) -> Result<(), StepError> {
        let (kind, mut manifest) = match object {
            Generated::Pod(pod) => (Kind::POD, pod_manifest(name, pod)),
            Generated::Deployment { images, replicas } => {
                (kinds::DEPLOYMENT, deployment(name, images, *replicas))
            }
            Generated::Job { image } => (kinds::JOB, job(name, image)),
            Generated::JobFrom { cron_job } => (kinds::JOB, self.job_from(cron_job)?),
            Generated::Namespace => (Namespace::KIND, json!({})),
        };
        manifest["apiVersion"] = kind.api_version().into();
        manifest["kind"] = kind.name.into();
        manifest["metadata"]["name"] = name.as_str().into();
        if let Generated::Pod(pod) = object
            && let Some(overrides) = &pod.overrides
        {
            json_patch::merge(&mut manifest, overrides);
        }
        let item = kind.parse(&manifest.to_string()).map_err(|invalid| {
            StepError::Usage(format!("in the step `{}`: {invalid}", self.step.text))
        })?;
        let mut step = self.step.clone();
        step.manifests.entries = vec![Entry::new(item, None, None)];
        let mut kubectl = Kubectl {
            simulation: self.simulation,
            step: &step,
        };
        kubectl.create(&Create::default())
    }

    fn job_from(&self, cron_job: &str) -> Result<Value, StepError> {
        let key = Key::new(&self.step.namespace(), cron_job);
        let live = self.cluster().find(kinds::CRON_JOB, key)?.to_json();
        let template = &live["spec"]["jobTemplate"];
        let owner = json!({"apiVersion": "batch/v1", "kind": "CronJob", "name": cron_job,
            "uid": live["metadata"]["uid"].as_str().unwrap_or_default(), "controller": true});
        Ok(json!({
            "metadata": {"labels": template["metadata"]["labels"], "ownerReferences": [owner]},
            "spec": template["spec"],
        }))
    }
}

fn pod_manifest(name: &str, pod: &RunPod) -> Value {
    let mut labels = pod.labels.clone();
    if labels.is_empty() {
        labels = labels.with("run", name);
    }
    let mut container = json!({"name": name, "image": pod.image});
    if pod.privileged {
        container["securityContext"] = json!({"privileged": true});
    }
    json!({
        "metadata": {"labels": labels, "annotations": pod.annotations},
        "spec": {"containers": [container]},
    })
}

fn deployment(name: &str, images: &[String], replicas: u32) -> Value {
    let labels = json!({"app": name});
    let containers: Vec<_> = images
        .iter()
        .enumerate()
        .map(|(serial, image)| json!({"name": container_name(image, serial), "image": image}))
        .collect();
    json!({
        "metadata": {"labels": labels},
        "spec": {
            "replicas": replicas,
            "selector": {"matchLabels": labels},
            "template": {"metadata": {"labels": labels}, "spec": {"containers": containers}},
        },
    })
}

/// The last part of the image's name. If that needs mending, it also gets five random letters.
fn container_name(image: &str, serial: usize) -> String {
    let tagged = image.rsplit('/').next().unwrap_or_default();
    let name = tagged.split([':', '@']).next().unwrap_or_default();
    if !name.contains(['_', '.']) {
        return name.into();
    }
    generated_name(&format!("{}-", name.replace(['_', '.'], "-")), serial).to_string()
}

fn job(name: &str, image: &str) -> Value {
    let spec = json!({"restartPolicy": "Never", "containers": [{"name": name, "image": image}]});
    json!({"spec": {"template": {"spec": spec}}})
}
