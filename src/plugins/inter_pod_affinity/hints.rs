//! The hints read only the waiting pod's own terms, which is why this plugin strands more pods than
//! any other.

use super::terms::{terms, unresolved_targets};
use crate::{
    framework::{Event, Hint},
    model::{Node, Pod, PodTerm, TermKind},
};

const OWN_TERMS_ONLY: &str =
    "it reads only the waiting pod's own terms, never another pod's anti-affinity to it";

pub fn for_node(pod: &Pod, old: Option<&Node>, new: &Node) -> Hint {
    for term in &pod.shape.pod_terms {
        let before = old.and_then(|node| node.labels().value(term.topology_key));
        let after = new.labels().value(term.topology_key);
        let may_help = match term.kind {
            // The node joined a domain.
            TermKind::RequiredAffinity => after.is_some() && before != after,
            // The node is new, or left a domain.
            TermKind::RequiredAntiAffinity => {
                old.is_none() || (before.is_some() && before != after)
            }
            TermKind::Preferred(_) => false,
        };
        if may_help {
            return Hint::Queue;
        }
    }
    Hint::Skip(OWN_TERMS_ONLY)
}

pub fn for_pod(pod: &Pod, event: &Event) -> Hint {
    let (old, new) = event.pods();
    if event.is_about(pod) {
        return Hint::Skip("it ignores changes to the waiting pod itself");
    }
    if new.or(old).is_none_or(|other| other.node_name.is_none()) {
        return Hint::Skip("it ignores pods that are only nominated to a node");
    }
    let matches_all = |kind, other: Option<&Pod>| {
        let has_terms = terms(pod, kind).next().is_some();
        other.is_some_and(|other| {
            has_terms && terms(pod, kind).all(|term| unresolved_targets(pod, term).matches(other))
        })
    };
    let arrived = !matches_all(TermKind::RequiredAffinity, old)
        && matches_all(TermKind::RequiredAffinity, new);
    let departed = matches_all(TermKind::RequiredAntiAffinity, old)
        && !matches_all(TermKind::RequiredAntiAffinity, new);
    if arrived || departed {
        Hint::Queue
    } else {
        Hint::Skip(blind_spot(pod, old, new))
    }
}

/// The likeliest way in which a skipped event could still have helped.
fn blind_spot(pod: &Pod, old: Option<&Pod>, new: Option<&Pod>) -> &'static str {
    let was_selected = |kind| {
        old.is_some_and(|other| {
            terms(pod, kind).any(|term| unresolved_targets(pod, term).matches(other))
        })
    };
    let mut required =
        terms(pod, TermKind::RequiredAffinity).chain(terms(pod, TermKind::RequiredAntiAffinity));
    let has_labels = |term: &PodTerm| {
        let matches = |other: &Pod| term.selector.matches(other.labels());
        old.is_some_and(matches) || new.is_some_and(matches)
    };
    if was_selected(TermKind::RequiredAntiAffinity) {
        "it wants the other pod to have matched all anti-affinity terms, although one is \
         enough to block"
    } else if was_selected(TermKind::RequiredAffinity) {
        "it checks a pod that leaves only against anti-affinity, not for whether the waiting \
         pod may now be the first of its group"
    } else if required.any(|term| term.namespace_selector.is_some() && has_labels(term)) {
        "it does not resolve namespaceSelector, so it overlooks pods in the selected namespaces"
    } else {
        OWN_TERMS_ONLY
    }
}
