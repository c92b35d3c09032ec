//! The hints see less than the filter does, which is why this plugin strands more pods than any
//! other.

use super::terms::{terms, unresolved_targets};
use crate::{
    framework::{Actions, Event, Hint},
    model::{Node, Pod, TermKind},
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
    let behaviour = event.behaviour;
    if event.is_about(pod) {
        if !behaviour.own_labels_wake {
            return Hint::Skip("it ignores changes to the waiting pod itself");
        }
        if event.action() == Actions::LABEL {
            return Hint::Queue;
        }
    }
    if !event.is_of_placed_pod() {
        return Hint::Skip("it ignores pods that are only nominated to a node");
    }
    let avoids = |owner: &Pod, other: &Pod| {
        if behaviour.hints_match_any_term {
            matches_any(owner, TermKind::RequiredAntiAffinity, other)
        } else {
            matches_all(owner, TermKind::RequiredAntiAffinity, other)
        }
    };
    let is_wanted = |other: &Pod| matches_all(pod, TermKind::RequiredAffinity, other);
    let is_avoided = |other: &Pod| avoids(pod, other);
    let arrived = !old.is_some_and(is_wanted) && new.is_some_and(is_wanted);
    let departed = old.is_some_and(is_avoided) && !new.is_some_and(is_avoided);
    let stopped_repelling = deleted_pod(event).is_some_and(|deleted| avoids(deleted, pod));
    if arrived || departed || stopped_repelling {
        Hint::Queue
    } else {
        Hint::Skip(blind_spot(pod, event))
    }
}

/// The deleted pod, in the releases whose hint reads its anti-affinity.
fn deleted_pod(event: &Event) -> Option<&Pod> {
    match event.pods() {
        (old, None) if event.behaviour.hints_see_others_anti_affinity => old,
        _ => None,
    }
}

fn matches_any(owner: &Pod, kind: TermKind, other: &Pod) -> bool {
    terms(owner, kind).any(|term| unresolved_targets(owner, term).matches(other))
}

/// False if the owner has no such terms.
fn matches_all(owner: &Pod, kind: TermKind, other: &Pod) -> bool {
    terms(owner, kind).next().is_some()
        && terms(owner, kind).all(|term| unresolved_targets(owner, term).matches(other))
}

/// Whether a required term has the other pod's labels, and chooses namespaces by selector.
fn may_select_by_namespace(owner: &Pod, other: &Pod) -> bool {
    terms(owner, TermKind::RequiredAffinity)
        .chain(terms(owner, TermKind::RequiredAntiAffinity))
        .any(|term| term.namespace_selector.is_some() && term.selector.matches(other.labels()))
}

/// The likeliest way in which a skipped event could still have helped.
fn blind_spot(pod: &Pod, event: &Event) -> &'static str {
    let (old, new) = event.pods();
    let deleted = deleted_pod(event);
    let was_selected = |kind| old.is_some_and(|other| matches_any(pod, kind, other));
    let mut others = old.into_iter().chain(new);
    if was_selected(TermKind::RequiredAntiAffinity) {
        if event.behaviour.hints_match_any_term {
            "the other pod still matches one of the anti-affinity terms"
        } else {
            "it wants the other pod to have matched all anti-affinity terms, although one is \
             enough to block"
        }
    } else if deleted.is_some_and(|it| matches_any(it, TermKind::RequiredAntiAffinity, pod)) {
        "it wants the waiting pod to match all the deleted pod's anti-affinity terms, although \
         one is enough to block"
    } else if was_selected(TermKind::RequiredAffinity) {
        "it checks a pod that leaves only against anti-affinity, not for whether the waiting \
         pod may now be the first of its group"
    } else if others.any(|other| may_select_by_namespace(pod, other))
        || deleted.is_some_and(|it| may_select_by_namespace(it, pod))
    {
        "it does not resolve namespaceSelector, so it overlooks pods in the selected namespaces"
    } else if deleted.is_some() {
        "neither pod's anti-affinity selects the other"
    } else {
        OWN_TERMS_ONLY
    }
}
