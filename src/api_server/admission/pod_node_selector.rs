//! PodNodeSelector. Upstream: `plugin/pkg/admission/podnodeselector/admission.go`.
//!
//! The plugin is off by default, and nothing but its effect on pods shows whether it is on.

use k8s_openapi::api::core::v1::Namespace;

use super::review::{Assumption, Review};
use crate::{
    api_server::refusal::AdmissionRefusal,
    model::{Cluster, Pod, Selector, Symbol},
};

const ANNOTATION: &str = "scheduler.alpha.kubernetes.io/node-selector";

pub fn admit(review: &mut Review<'_>) {
    let wanted = selector_of(review.cluster, review.namespace);
    if wanted.is_empty() {
        return;
    }
    match review
        .input
        .and_then(|input| is_shown_by(input, review.namespace))
    {
        Some(true) => {}
        Some(false) => return,
        None => review.assumptions.push(Assumption::PodNodeSelectorIsOn),
    }
    let selector = &mut review.spec.node_selector;
    for (key, value) in wanted {
        if selector.get(key).is_some_and(|own| own != value) {
            let key = key.into();
            review
                .refusals
                .push(AdmissionRefusal::NamespaceSelectorConflict { key });
        } else {
            *selector = selector.with(key, value);
        }
    }
}

fn selector_of(cluster: &Cluster, namespace: Symbol) -> Vec<(&str, &str)> {
    let namespace = cluster.get::<Namespace>("", &namespace);
    let annotation = namespace.and_then(|it| it.metadata.annotations.as_ref()?.get(ANNOTATION));
    let terms = annotation.into_iter().flat_map(|text| text.split(','));
    let pairs = terms.filter_map(|term| term.split_once('='));
    pairs
        .map(|(key, value)| (key.trim(), value.trim()))
        .collect()
}

/// Whether the namespace's newest live pod has its selector; `None` if there is none to tell.
fn is_shown_by(input: &Cluster, namespace: Symbol) -> Option<bool> {
    let wanted = selector_of(input, namespace);
    if wanted.is_empty() {
        return None;
    }
    let has_selector = |pod: &Pod| {
        let own = &pod.spec().node_selector;
        wanted
            .iter()
            .all(|&(key, value)| own.get(key) == Some(value))
    };
    let ids = input.pods_matching(&namespace, &Selector::default());
    let served = ids
        .iter()
        .map(|&id| input.pod(id))
        .filter(|pod| !pod.meta.is_typed());
    let (_, is_shown) = served
        .map(|pod| (pod.meta.creation_timestamp, has_selector(pod)))
        .max()?;
    Some(is_shown)
}
