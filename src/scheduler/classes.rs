//! Sorts pending pods into classes, whose members get the same rejections and hints.

use k8s_openapi::api::core::v1::Service;

use super::Scheduler;
use crate::model::{Labels, Owner, Pod, Resource, Symbol, kinds, labels::is_job_identity};

/// A pod's shape, namespace, labels and owner: all that replicas have in common.
pub type ClassKey = (usize, Symbol, Labels, Option<Owner>);

struct ServicesNameJobs(bool);

impl Scheduler {
    pub(super) fn class_of(&mut self, pod: &Pod, profile: usize) -> u32 {
        let mut fresh = || {
            self.class_count += 1;
            self.class_count
        };
        if pod.status.nominated_node_name.is_some()
            || !self.settings.profiles[profile].treats_replicas_alike(pod)
        {
            return fresh();
        }
        let (mut labels, mut owner) = (pod.labels().clone(), pod.meta.controller().copied());
        // A backlog is often thousands of Jobs from one template.
        let has_rules = !pod.shape.pod_terms.is_empty() || !pod.shape.spreads.is_empty();
        if let Some(job) = owner
            .as_mut()
            .filter(|it| it.kind == kinds::JOB.name && !has_rules && !self.tells_jobs_apart)
        {
            (labels, job.name) = (
                labels.filtered(|key| !is_job_identity(key)),
                Symbol::default(),
            );
        }
        *self
            .classes
            .entry((pod.shape.id(), pod.meta.namespace, labels, owner))
            .or_insert_with(fresh)
    }

    /// Gives each Job's pods a class of their own from the moment that some rule selects pods by their Job.
    pub(super) fn review_classes(&mut self) {
        if self.tells_jobs_apart
            || !(self.cluster.has_term_about_jobs() || self.has_service_about_jobs())
        {
            return;
        }
        self.tells_jobs_apart = true;
        for id in self.cluster.pending_pods().collect::<Vec<_>>() {
            if let Some(profile) = self.queue.entry(id).map(|entry| entry.profile) {
                let class = self.class_of(&self.cluster.shared_pod(id), profile);
                self.queue.set_class(id, class);
            }
        }
    }

    fn has_service_about_jobs(&self) -> bool {
        let found = self.cluster.derived(&[Service::KIND], || {
            let selectors = self
                .cluster
                .list::<Service>()
                .filter_map(|it| it.spec.as_ref()?.selector.as_ref());
            ServicesNameJobs(selectors.flatten().any(|(key, _)| is_job_identity(key)))
        });
        found.0
    }
}
