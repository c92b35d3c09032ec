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
#[cfg(test)]
mod tests;
mod webhooks;

use std::sync::{Arc, Mutex, PoisonError};

use k8s_openapi::api::{
    core::v1::{LimitRange, Namespace},
    node::v1::RuntimeClass,
    scheduling::v1::PriorityClass,
};
use rustc_hash::FxHashMap;

pub use priority::is_bare as has_bare_priority;
pub use resource_quota::{Quotas, counts_finished_pods};

use super::{defaults::pod_spec, refusal::Refusal, validation};
use crate::{
    framework::Release,
    model::{
        Cluster, Kind, Labels, LayeredMap, Object, Owner, Pod, Resource, Shape, Symbol, kinds,
    },
};
use review::{Assumption, Review};
use webhooks::Evidence;

/// What the result of admission depends on, other than the cluster.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Template {
    shape: usize,
    namespace: Symbol,
    /// Only where the spec has, or gets, rules that may read them.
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
    learned: Option<Arc<Mutex<Learned>>>,
}

/// What follows from the input alone.
struct Learned {
    evidence: Evidence,
    /// For the pods of which `is_as_in_input` holds.
    results: FxHashMap<Template, Arc<AdmissionResult>>,
}

impl Learned {
    fn admit(
        &mut self,
        template: &Template,
        pod: &Pod,
        cluster: &Cluster,
        release: &Release,
    ) -> Arc<AdmissionResult> {
        let admit = || Arc::new(run_plugins(pod, cluster, Some(&self.evidence), release));
        if !is_as_in_input(pod, cluster, self.evidence.input()) {
            return admit();
        }
        self.results
            .entry(template.clone())
            .or_insert_with(admit)
            .clone()
    }
}

/// Whether the objects that admission reads for this pod are as the input had them. A plugin that
/// reads others must be provided for here. The release needs no check: forks differ only in what
/// wakes a pod.
fn is_as_in_input(pod: &Pod, cluster: &Cluster, input: &Cluster) -> bool {
    let Some(owner) = pod.meta.controller() else {
        return false;
    };
    let is_same = |now: Option<&Object>, then: Option<&Object>| {
        now.zip(then)
            .is_some_and(|(now, then)| now.is_same_state(then))
    };
    let namespace = pod.meta.namespace;
    // The value of a class that the input omits is taken from the pods of the moment.
    let reads_pods =
        pod.spec().priority_class_name.is_some() && cluster.omits_classes(PriorityClass::KIND);
    !reads_pods
        && cluster.basis_of(&Admission::READS) == input.basis_of(&Admission::READS)
        && is_same(
            cluster.owner(namespace, owner),
            input.owner(namespace, owner),
        )
        && is_same(cluster.workload_of(pod), input.workload_of(pod))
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
        let learned = Evidence::of(input).map(|evidence| Learned {
            evidence,
            results: FxHashMap::default(),
        });
        Self {
            done: LayeredMap::default(),
            learned: learned.map(Mutex::new).map(Arc::new),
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
        let mut template = self.template_of(pod, cluster);
        let mut admitted = self.result_of(&template, pod, cluster, release);
        // A rule that a webhook adds reads the labels too.
        if template.labels.is_none() && may_read_labels(&admitted.shape) {
            template.labels = Some(pod.labels().clone());
            admitted = self.result_of(&template, pod, cluster, release);
        }
        pod.shape = admitted.shape.clone();
        admitted
    }

    fn result_of(
        &mut self,
        template: &Template,
        pod: &Pod,
        cluster: &Cluster,
        release: &Release,
    ) -> Arc<AdmissionResult> {
        let admit = || match &self.learned {
            Some(learned) => {
                let mut learned = learned.lock().unwrap_or_else(PoisonError::into_inner);
                learned.admit(template, pod, cluster, release)
            }
            None => Arc::new(run_plugins(pod, cluster, None, release)),
        };
        self.done
            .get_or_insert_with(template.clone(), admit)
            .clone()
    }

    fn template_of(&self, pod: &Pod, cluster: &Cluster) -> Template {
        let learns = self.learned.is_some();
        let mut annotations = pod.annotations().iter();
        let reads_annotations =
            annotations.any(|(key, _)| key.starts_with(pod_security::APP_ARMOR_PREFIX));
        Template {
            shape: pod.shape.id(),
            namespace: pod.meta.namespace,
            labels: may_read_labels(&pod.shape).then(|| pod.labels().clone()),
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

/// A rule about other pods may have `matchLabelKeys`.
fn may_read_labels(shape: &Shape) -> bool {
    !shape.pod_terms.is_empty() || !shape.spreads.is_empty()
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
