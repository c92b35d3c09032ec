//! The incoming pod's own terms, and the pods that they select.

use k8s_openapi::api::core::v1::Namespace;

use crate::model::{Cluster, Labels, Namespaces, Pod, PodMatch, PodTerm, Resource, TermKind};

pub fn terms(pod: &Pod, kind: TermKind) -> impl Iterator<Item = &PodTerm> {
    pod.shape
        .pod_terms
        .iter()
        .filter(move |term| term.kind == kind)
}

/// What one of the incoming pod's own terms selects, before its namespace selector is resolved.
///
/// The real plugin also tries that selector on no labels at all, so a purely negative one matches
/// every namespace.
pub fn unresolved_targets(pod: &Pod, term: &PodTerm) -> PodMatch {
    let is_everywhere = term
        .namespace_selector
        .as_ref()
        .is_some_and(|selector| selector.matches(&Labels::default()));
    let scope = if is_everywhere {
        Namespaces::Everywhere
    } else {
        Namespaces::Within(term.listed_namespaces(&pod.meta.namespace).into())
    };
    PodMatch {
        scope,
        selector: term.selector.clone(),
    }
}

/// What one of the incoming pod's own terms selects.
pub fn targets(cluster: &Cluster, pod: &Pod, term: &PodTerm) -> PodMatch {
    let mut targets = unresolved_targets(pod, term);
    if let (Namespaces::Within(names), Some(selector)) =
        (&mut targets.scope, &term.namespace_selector)
    {
        let all = cluster
            .objects(Namespace::KIND)
            .map(|namespace| namespace.key().name);
        names.extend(all.filter(|&name| selector.matches(&cluster.namespace_labels(name))));
    }
    targets
}
