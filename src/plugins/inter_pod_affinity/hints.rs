//! The hints read only the waiting pod's own terms, which is why this plugin strands more pods than
//! any other.

use super::{terms, unresolved_targets};
use crate::{
    framework::{Event, Hint},
    model::{Node, Pod, PodTerm, Pull},
};

const OWN_TERMS_ONLY: &str =
    "it reads only the waiting pod's own terms, never another pod's anti-affinity to it";

pub fn for_node(pod: &Pod, old: Option<&Node>, new: &Node) -> Hint {
    let values = |term: &PodTerm| {
        (
            old.and_then(|node| node.labels().value(term.topology_key)),
            new.labels().value(term.topology_key),
        )
    };
    let joined = terms(pod, Pull::Required)
        .map(values)
        .any(|(before, after)| after.is_some() && before != after);
    let left = terms(pod, Pull::Forbidden)
        .map(values)
        .any(|(before, after)| old.is_none() || (before.is_some() && before != after));
    Hint::queue_if(joined || left, OWN_TERMS_ONLY)
}

pub fn for_pod(pod: &Pod, event: &Event) -> Hint {
    let (old, new) = event.pods();
    if event.is_about(pod) {
        return Hint::Skip("it ignores changes to the waiting pod itself");
    }
    if new.or(old).is_none_or(|other| other.node_name.is_none()) {
        return Hint::Skip("it ignores pods that are only nominated to a node");
    }
    let matches_all = |pull, other: Option<&Pod>| {
        let has_terms = terms(pod, pull).next().is_some();
        other.is_some_and(|other| {
            has_terms && terms(pod, pull).all(|term| unresolved_targets(pod, term).matches(other))
        })
    };
    let arrived = !matches_all(Pull::Required, old) && matches_all(Pull::Required, new);
    let departed = matches_all(Pull::Forbidden, old) && !matches_all(Pull::Forbidden, new);
    if arrived || departed {
        Hint::Queue
    } else {
        Hint::Skip(blind_spot(pod, old, new))
    }
}

/// The likeliest way in which a skipped event could still have helped.
fn blind_spot(pod: &Pod, old: Option<&Pod>, new: Option<&Pod>) -> &'static str {
    let was_selected = |pull| {
        old.is_some_and(|other| {
            terms(pod, pull).any(|term| unresolved_targets(pod, term).matches(other))
        })
    };
    let mut required = terms(pod, Pull::Required).chain(terms(pod, Pull::Forbidden));
    let has_labels = |term: &PodTerm| {
        old.into_iter()
            .chain(new)
            .any(|other| term.selector.matches(other.labels()))
    };
    if was_selected(Pull::Forbidden) {
        "it wants the other pod to have matched all anti-affinity terms, although one is enough to block"
    } else if was_selected(Pull::Required) {
        "it checks a pod that leaves only against anti-affinity, not for whether the waiting pod may now be the first of its group"
    } else if required.any(|term| term.namespace_selector.is_some() && has_labels(term)) {
        "it does not resolve namespaceSelector, so it overlooks pods in the selected namespaces"
    } else {
        OWN_TERMS_ONLY
    }
}
