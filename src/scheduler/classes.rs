//! Sorts pending pods into classes, whose members get the same rejections and hints. That work is
//! then done once for a class. Upstream does it for every pod.

use std::sync::Arc;

use k8s_openapi::api::core::v1::Service;
use rustc_hash::FxHashMap;

use super::cycle::Failure;
use crate::{
    framework::Profile,
    model::{
        Cluster, Labels, LayeredMap, Owner, Pod, Resource, Symbol, kinds, labels::is_job_identity,
    },
};

/// All that replicas have in common.
#[derive(Clone, PartialEq, Eq, Hash)]
struct ClassKey {
    shape: usize,
    namespace: Symbol,
    labels: Labels,
    owner: Option<Owner>,
}

#[derive(Clone, Default)]
pub struct Classes {
    by_key: LayeredMap<ClassKey, u32>,
    count: u32,
    /// Set from the moment that some rule selects pods by their Job.
    tells_jobs_apart: bool,
}

impl Classes {
    /// A pod that is nominated, or that some plugin treats on its own, gets a new class.
    pub fn class_of(&mut self, pod: &Pod, profile: &Profile) -> u32 {
        if pod.status.nominated_node_name.is_some() || !profile.treats_replicas_alike(pod) {
            return self.new_class();
        }
        let key = self.key_of(pod);
        if let Some(&class) = self.by_key.get(&key) {
            return class;
        }
        let class = self.new_class();
        self.by_key.set(key, Some(class));
        class
    }

    fn new_class(&mut self) -> u32 {
        self.count += 1;
        self.count
    }

    fn key_of(&self, pod: &Pod) -> ClassKey {
        let mut key = ClassKey {
            shape: pod.shape.id(),
            namespace: pod.meta.namespace,
            labels: pod.labels().clone(),
            owner: pod.meta.controller().copied(),
        };
        // A backlog is often thousands of Jobs from one template, so a Job's identity is left out
        // wherever no rule can see it.
        let selects_pods = !pod.shape.pod_terms.is_empty() || !pod.shape.spreads.is_empty();
        if let Some(owner) = &mut key.owner
            && owner.kind == kinds::JOB.name
            && !selects_pods
            && !self.tells_jobs_apart
        {
            owner.name = Symbol::default();
            key.labels = key.labels.filtered(|label| !is_job_identity(label));
        }
        key
    }

    /// Gives each Job's pods their own class from now on, if some rule has come to select pods by
    /// their Job. Says whether it did, in which case the classes given so far are out of date.
    pub fn start_telling_jobs_apart(&mut self, cluster: &Cluster) -> bool {
        if self.tells_jobs_apart {
            return false;
        }
        self.tells_jobs_apart = cluster.has_term_about_jobs() || has_service_about_jobs(cluster);
        self.tells_jobs_apart
    }
}

fn has_service_about_jobs(cluster: &Cluster) -> bool {
    /// `Cluster::derived` files its results by type.
    struct HasServiceAboutJobs(bool);

    let found = cluster.derived(&[Service::KIND], || {
        let selectors = cluster
            .list::<Service>()
            .filter_map(|service| service.spec.as_ref()?.selector.as_ref());
        HasServiceAboutJobs(selectors.flatten().any(|(key, _)| is_job_identity(key)))
    });
    found.0
}

/// Pods that share a failure.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kin {
    Class(u32),
    /// The pods of one `Shape::silhouette`. They fail alike where no node gets past the leading
    /// filters, as in a cluster that is full.
    Silhouette(usize),
}

/// Each `Kin` that a pod belongs to.
#[derive(Clone, Copy)]
pub struct Kinship {
    pub class: Kin,
    pub silhouette: Option<Kin>,
}

impl Kinship {
    pub fn of(class: u32, pod: &Pod, profile: &Profile) -> Self {
        // A nominated pod need leave no room for itself, and may be waiting for its victims.
        let is_ordinary = profile.stages.is_some() && pod.status.nominated_node_name.is_none();
        let silhouette = is_ordinary.then(|| pod.shape.silhouette()).flatten();
        Self {
            class: Kin::Class(class),
            silhouette: silhouette.map(Kin::Silhouette),
        }
    }
}

/// How pods have failed, for as long as the cluster does not change.
#[derive(Clone, Default)]
pub struct FailureCache {
    cluster_version: u64,
    by_kin: FxHashMap<Kin, Arc<Failure>>,
}

impl FailureCache {
    /// First forgets every failure, if the cluster has changed since the last call.
    pub fn look_up(&mut self, cluster: &Cluster, kinship: Kinship) -> Option<Arc<Failure>> {
        if self.cluster_version != cluster.version() {
            self.cluster_version = cluster.version();
            self.by_kin = FxHashMap::default();
        }
        let shared = kinship.silhouette.and_then(|kin| self.by_kin.get(&kin));
        shared.or_else(|| self.by_kin.get(&kinship.class)).cloned()
    }

    pub fn insert(&mut self, kin: Kin, failure: Arc<Failure>) {
        self.by_kin.insert(kin, failure);
    }
}
