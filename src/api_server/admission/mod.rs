//! What the API server does to a new pod before the scheduler sees it: defaulting, what webhooks
//! are seen to add, the admission plugins (`pkg/kubeapiserver/options/plugins.go`), and validation.

mod built_in;
mod default_toleration_seconds;
mod extended_resource_toleration;
mod limit_ranger;
mod pod_node_selector;
mod pod_security;
mod priority;
mod resource_quota;
mod review;
mod runtime_class;
mod service_account;
mod webhooks;

use std::sync::{Arc, Mutex, PoisonError};

use k8s_openapi::api::{
    core::v1::{LimitRange, Namespace},
    node::v1::RuntimeClass,
    scheduling::v1::PriorityClass,
};

pub use priority::is_bare as has_bare_priority;
pub use resource_quota::{Quotas, counts_finished_pods};

use super::{defaults::pod_spec, refusal::Refusal, validation};
use crate::{
    framework::Release,
    model::{Cluster, Kind, Labels, LayeredMap, Owner, Pod, Resource, Shape, Symbol, kinds},
};
use review::{Assumption, Review};
use webhooks::Evidence;

/// What the result of admission depends on, other than the cluster.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Template {
    shape: usize,
    namespace: Symbol,
    /// Only where the spec has rules that read them.
    labels: Option<Labels>,
    /// Only where Pod Security reads them.
    annotations: Option<Labels>,
    /// Only where there are live pods to learn from.
    owner: Option<Owner>,
    is_typed: bool,
    declines_sidecars: bool,
    keeps_bare_priority: bool,
}

/// What admission makes of a pod template.
pub struct AdmissionResult {
    shape: Arc<Shape>,
    /// Empty if the pod may be created.
    pub refusals: Vec<Refusal>,
    pub assumptions: Vec<Assumption>,
}

/// Admits pods, doing the work once per template.
#[derive(Clone, Default)]
pub struct Admission {
    done: LayeredMap<Template, Arc<AdmissionResult>>,
    /// Shared by all forks.
    evidence: Option<Arc<Mutex<Evidence>>>,
}

impl Admission {
    /// The kinds whose changes make earlier results stale.
    pub const READS: [Kind; 5] = [
        LimitRange::KIND,
        Namespace::KIND,
        PriorityClass::KIND,
        RuntimeClass::KIND,
        kinds::SERVICE_ACCOUNT,
    ];

    /// Admission that also does what the input's live pods show.
    pub fn learning_from(input: &Cluster) -> Self {
        Self {
            done: LayeredMap::default(),
            evidence: Evidence::of(input).map(Mutex::new).map(Arc::new),
        }
    }

    pub fn forget_results(&mut self) {
        self.done = LayeredMap::default();
    }

    /// Changes the pod as admission does, even if it is then refused.
    pub fn admit(
        &mut self,
        pod: &mut Pod,
        cluster: &Cluster,
        release: &Release,
    ) -> Arc<AdmissionResult> {
        let template = self.template_of(pod, cluster);
        let admit = || {
            let evidence = self.evidence.as_deref();
            let evidence = evidence.map(|it| it.lock().unwrap_or_else(PoisonError::into_inner));
            Arc::new(run_plugins(pod, cluster, evidence.as_deref(), release))
        };
        let admitted = self.done.get_or_insert_with(template, admit).clone();
        pod.shape = admitted.shape.clone();
        admitted
    }

    fn template_of(&self, pod: &Pod, cluster: &Cluster) -> Template {
        let learns = self.evidence.is_some();
        let reads_labels = !pod.shape.pod_terms.is_empty() || !pod.shape.spreads.is_empty();
        let mut annotations = pod.annotations().iter();
        let reads_annotations =
            annotations.any(|(key, _)| key.starts_with(pod_security::APP_ARMOR_PREFIX));
        Template {
            shape: pod.shape.id(),
            namespace: pod.meta.namespace,
            labels: reads_labels.then(|| pod.labels().clone()),
            annotations: reads_annotations.then(|| pod.annotations().clone()),
            owner: if learns {
                pod.meta.controller().copied()
            } else {
                None
            },
            is_typed: pod.meta.is_typed(),
            declines_sidecars: learns && webhooks::declines_sidecars(pod),
            keeps_bare_priority: priority::keeps_bare(cluster, pod),
        }
    }
}

fn run_plugins(
    pod: &Pod,
    cluster: &Cluster,
    evidence: Option<&Evidence>,
    release: &Release,
) -> AdmissionResult {
    let mut review = Review::new(pod, cluster, evidence.map(Evidence::input), release);
    pod_spec::set_defaults(&mut review.spec, release);
    // Upstream runs the built-in plugins again after a webhook, so they see what it adds.
    if let Some(evidence) = evidence {
        evidence.carry(&mut review);
    }
    built_in::mutate(&mut review, || {
        evidence.is_some_and(Evidence::tolerates_extended_resources)
    });
    pod_spec::set_defaults_after_admission(&mut review.spec, release);
    service_account::admit(&mut review);
    pod_security::admit(&mut review);
    pod_spec::merge_label_keys(&mut review.spec, pod.labels(), release);

    let mut refusals: Vec<_> = review.refusals.into_iter().map(Refusal::from).collect();
    refusals.extend(
        validation::pod::check(&review.spec)
            .into_iter()
            .map(Refusal::from),
    );
    match Shape::intern(review.spec) {
        Ok(shape) => AdmissionResult {
            shape,
            refusals,
            assumptions: review.assumptions,
        },
        Err(invalid) => AdmissionResult {
            shape: pod.shape.clone(),
            refusals: vec![Refusal::Invalid(invalid.into())],
            assumptions: Vec::new(),
        },
    }
}
