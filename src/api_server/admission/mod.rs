//! What the API server does to a new pod before the scheduler sees it: defaulting, the admission
//! plugins in upstream's order (`pkg/kubeapiserver/options/plugins.go`), and validation.

mod default_toleration_seconds;
mod limit_ranger;
mod priority;
mod resource_quota;
mod review;
mod runtime_class;

use std::sync::Arc;

use k8s_openapi::api::{
    core::v1::LimitRange, node::v1::RuntimeClass, scheduling::v1::PriorityClass,
};

pub use resource_quota::Quotas;

use super::{defaults::pod_spec, refusal::Refusal, validation};
use crate::{
    framework::Release,
    model::{Cluster, Kind, Labels, LayeredMap, Pod, Resource, Shape, Symbol},
};
use review::{Assumption, Review};

/// What the result of admission depends on, other than the cluster.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Template {
    shape: usize,
    namespace: Symbol,
    /// Only where the spec has rules that read them.
    labels: Option<Labels>,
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
}

impl Admission {
    /// The kinds whose changes make earlier results stale.
    pub const READS: [Kind; 3] = [LimitRange::KIND, PriorityClass::KIND, RuntimeClass::KIND];

    /// Changes the pod as admission does, even if it is then refused.
    pub fn admit(
        &mut self,
        pod: &mut Pod,
        cluster: &Cluster,
        release: &Release,
    ) -> Arc<AdmissionResult> {
        let reads_labels = !pod.shape.pod_terms.is_empty() || !pod.shape.spreads.is_empty();
        let template = Template {
            shape: pod.shape.id(),
            namespace: pod.meta.namespace,
            labels: reads_labels.then(|| pod.labels().clone()),
        };
        let admit = || Arc::new(run_plugins(pod, cluster, release));
        let admitted = self.done.get_or_insert_with(template, admit).clone();
        pod.shape = admitted.shape.clone();
        admitted
    }
}

fn run_plugins(pod: &Pod, cluster: &Cluster, release: &Release) -> AdmissionResult {
    let mut review = Review::new(pod, cluster);
    pod_spec::set_defaults(&mut review.spec, release);
    limit_ranger::admit(&mut review);
    priority::admit(&mut review);
    default_toleration_seconds::admit(&mut review);
    runtime_class::admit(&mut review);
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
