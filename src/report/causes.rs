//! Words rejections: the detail of one, and the gist of a whole cluster's.

use std::{cmp::Reverse, collections::BTreeMap};

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::words::{amount, count, domain_kind};
use crate::{
    analysis::obstacles::is_crowding,
    framework::Fact,
    model::{Pod, name_some, taint::UNSCHEDULABLE},
    scheduler::{Failure, Rejection},
};

const CAUSES_IN_A_GIST: usize = 3;

/// What the scheduler's reason leaves out.
pub fn detail(rejection: &Rejection) -> String {
    let Some(fact) = &rejection.fact else {
        return rejection.reason.into();
    };
    match fact {
        Fact::Text(text) | Fact::Volume(_, text) | Fact::Devices(_, text) => text.clone(),
        Fact::Cordoned => "the node is cordoned".into(),
        Fact::Taint(taint) => format!("taint {taint} is not tolerated"),
        Fact::Unmet(unmet) if unmet.is_empty() => {
            "its node affinity has only empty terms, which match no node".into()
        }
        Fact::Unmet(unmet) => {
            let each = unmet.iter().map(|(wanted, actual)| match actual {
                Some(actual) => format!("needs {wanted}, has {actual}"),
                None if wanted.key == "metadata.name" => format!("needs {wanted}"),
                None => format!("needs {wanted}, has no such label"),
            });
            each.format("; ").to_string()
        }
        Fact::PortTaken { port, by } => format!("host port {port} is held by {by}"),
        Fact::Shortfall {
            resource,
            allocatable,
            ..
        } if *resource == "pods" => {
            format!("all {allocatable} pod slots are taken")
        }
        Fact::Shortfall {
            resource,
            needs,
            allocatable: 0,
            ..
        } => {
            format!(
                "needs {} {resource}, the node has none",
                amount(resource, *needs)
            )
        }
        Fact::Shortfall {
            resource,
            needs,
            free,
            allocatable,
        } => {
            let [needs, free, allocatable] =
                [*needs, (*free).max(0), *allocatable].map(|value| amount(resource, value));
            format!("needs {needs} {resource}, {free} free of {allocatable}")
        }
        Fact::MissingLabel(key) => format!("the node has no label {key}"),
        Fact::Skew {
            key,
            domain,
            count: held,
            lowest,
            min,
            max_skew,
        } => {
            let floor = lowest.map_or("too few domains for minDomains".into(), |lowest| {
                format!("{lowest} has {min}")
            });
            format!(
                "{} {domain} has {} and {floor}; maxSkew is {max_skew}",
                domain_kind(key),
                count((*held).max(0) as usize, "matching pod")
            )
        }
        Fact::NoCompanion {
            selector,
            key,
            domain,
        } => {
            format!(
                "needs a pod with {selector} in its {}, and {domain} has none",
                domain_kind(key)
            )
        }
        Fact::Conflict {
            other,
            own_rule,
            selector,
            key,
            domain,
        } => {
            let place = if domain_kind(key) == "node" {
                "on this node".into()
            } else {
                format!("in {} {domain}", domain_kind(key))
            };
            if *own_rule {
                format!("it avoids {selector}, and {other} is {place}")
            } else {
                format!("{other}, {place}, avoids {selector}")
            }
        }
    }
}

/// A few words that are the same on every node with this trouble.
pub fn label(rejection: &Rejection) -> String {
    match &rejection.fact {
        Some(Fact::Cordoned) => "cordoned".into(),
        Some(Fact::Taint(taint)) if taint.key == UNSCHEDULABLE => "cordoned".into(),
        Some(Fact::Taint(taint)) => format!("taint {taint}"),
        Some(Fact::Unmet(unmet)) if !unmet.is_empty() => {
            format!("not {}", unmet.iter().map(|(wanted, _)| wanted).format(","))
        }
        Some(Fact::PortTaken { port, .. }) => format!("host port {port} taken"),
        Some(Fact::Shortfall { resource, .. }) if *resource == "pods" => "no pod slot".into(),
        Some(Fact::Shortfall { resource, .. }) => format!("too little {resource}"),
        Some(Fact::MissingLabel(key)) => format!("no label {key}"),
        Some(Fact::Skew { key, .. }) => format!("uneven spread by {}", domain_kind(key)),
        Some(Fact::NoCompanion { selector, .. }) => format!("no {selector} pod nearby"),
        Some(Fact::Conflict {
            own_rule: true,
            selector,
            ..
        }) => format!("anti-affinity to {selector}"),
        Some(Fact::Conflict { .. }) => "another pod's anti-affinity".into(),
        Some(Fact::Text(_) | Fact::Volume(..) | Fact::Devices(..) | Fact::Unmet(_)) | None => {
            rejection.reason.trim_start_matches("node(s) ").into()
        }
    }
}

/// Why the pod fits nowhere, in one line. `rejections` is by node.
pub fn gist(rejections: &[Vec<Rejection>]) -> String {
    let Some(first) = rejections.first() else {
        return "the cluster has no nodes".into();
    };
    let alike = |rejection: &Rejection| {
        let is_same = |other: &&Rejection| {
            other.reason == rejection.reason && is_same_trouble(other, rejection)
        };
        rejections
            .iter()
            .map(|found| found.iter().find(is_same))
            .collect::<Option<Vec<_>>>()
    };
    // Where two pods avoid each other, one side says it all.
    let has_own_conflict = first
        .iter()
        .any(|found| matches!(found.fact, Some(Fact::Conflict { own_rule: true, .. })));
    let is_echo = |found: &&Rejection| {
        has_own_conflict
            && matches!(
                found.fact,
                Some(Fact::Conflict {
                    own_rule: false,
                    ..
                })
            )
    };
    let everywhere = first
        .iter()
        .filter(|found| !is_echo(found))
        .filter_map(alike)
        .map(|each| on_every_node(&each))
        .unique()
        .collect_vec();
    if !everywhere.is_empty() {
        return everywhere.into_iter().take(CAUSES_IN_A_GIST).join("; ");
    }
    // Room can be made, so on a node with several troubles the other one says more.
    let is_shortfall = |found: &&Rejection| matches!(found.fact, Some(Fact::Shortfall { .. }));
    let mut counts = FxHashMap::<String, usize>::default();
    let telling = rejections
        .iter()
        .filter_map(|found| found.iter().min_by_key(is_shortfall));
    for (nodes, found) in telling.dedup_by_with_count(|a, b| is_plainly_same_trouble(a, b)) {
        *counts.entry(label(found)).or_default() += nodes;
    }
    let ranked = counts
        .into_iter()
        .sorted_by(|a, b| (Reverse(a.1), &a.0).cmp(&(Reverse(b.1), &b.0)));
    name_some(ranked.map(|(label, nodes)| format!("{label} ({})", count(nodes, "node"))))
}

/// Like `gist`, without the amounts and counts, so that pods of any size share it.
pub fn root(rejections: &[Vec<Rejection>]) -> String {
    let telling = rejections
        .iter()
        .filter_map(|found| found.iter().min_by_key(|found| is_crowding(found)));
    // By resource, whether some node would be large enough if it were empty.
    let (mut shortages, mut others) = (BTreeMap::<_, bool>::new(), FxHashSet::default());
    for found in telling {
        match found.fact {
            Some(Fact::Shortfall { resource, .. }) => {
                *shortages.entry(resource).or_default() |= is_crowding(found)
            }
            _ => drop(others.insert(found)),
        }
    }
    let shortages = shortages
        .into_iter()
        .map(|(resource, is_crowded)| match is_crowded {
            _ if resource == "pods" => "no pod slot".into(),
            true => format!("too little free {resource}"),
            false => format!("no node is large enough in {resource}"),
        });
    shortages
        .chain(others.into_iter().map(label).sorted().dedup())
        .join(", ")
}

fn is_same_trouble(a: &Rejection, b: &Rejection) -> bool {
    is_plainly_same_trouble(a, b) || label(a) == label(b)
}

/// Whether they have the same `label`, where that shows without wording them.
fn is_plainly_same_trouble(a: &Rejection, b: &Rejection) -> bool {
    match (&a.fact, &b.fact) {
        (
            Some(Fact::Shortfall { resource, .. }),
            Some(Fact::Shortfall {
                resource: other, ..
            }),
        ) => resource == other,
        (Some(Fact::Unmet(own)), Some(Fact::Unmet(other))) if !own.is_empty() => own
            .iter()
            .map(|(wanted, _)| wanted)
            .eq(other.iter().map(|(wanted, _)| wanted)),
        _ => a == b,
    }
}

/// `each` holds one rejection per node, all for the same trouble.
fn on_every_node(each: &[&Rejection]) -> String {
    let rooms = each.iter().filter_map(|rejection| match rejection.fact {
        Some(Fact::Shortfall {
            free, allocatable, ..
        }) => Some((free, allocatable)),
        _ => None,
    });
    let (most_free, largest) = rooms.fold((0, 0), |(free, size), room| {
        (room.0.max(free), room.1.max(size))
    });
    match &each[0].fact {
        Some(Fact::Shortfall { resource, .. }) if *resource == "pods" => {
            "no node has a free pod slot".into()
        }
        Some(Fact::Shortfall {
            resource, needs, ..
        }) => {
            let room = match largest {
                0 => "no node has any".into(),
                _ if *needs > largest => {
                    format!("the largest node has {}", amount(resource, largest))
                }
                _ => format!("the most free on a node is {}", amount(resource, most_free)),
            };
            format!("needs {} {resource}, {room}", amount(resource, *needs))
        }
        Some(Fact::Unmet(unmet)) if !unmet.is_empty() => {
            format!(
                "no node has {}",
                unmet.iter().map(|(wanted, _)| wanted).format(",")
            )
        }
        Some(Fact::Conflict {
            own_rule: true,
            selector,
            key,
            ..
        }) => {
            format!(
                "it avoids {selector} pods, and every {} has one",
                domain_kind(key)
            )
        }
        Some(Fact::NoCompanion { selector, .. }) => {
            format!("needs a pod with {selector} nearby, and there is none")
        }
        None => each[0].reason.into(),
        Some(Fact::Text(text) | Fact::Volume(_, text) | Fact::Devices(_, text)) => {
            if each.iter().map(|rejection| &rejection.fact).all_equal() {
                text.clone()
            } else {
                format!("{} (every node; on the first, {text})", label(each[0]))
            }
        }
        _ => format!("{} (every node)", label(each[0])),
    }
}

/// Like `gist`, for a failure that may not have come from a filter at all.
pub fn of_failure(failure: &Failure, rejections: &[Vec<Rejection>]) -> String {
    let is_from_filters = rejections.is_empty()
        || (!failure.rejectors.is_empty() && !rejections.iter().any(Vec::is_empty));
    let refusal = failure
        .message
        .strip_prefix("0/1 nodes are available: 1 ")
        .map(|reason| reason.trim_end_matches('.'));
    match refusal {
        _ if is_from_filters => gist(rejections),
        Some("optimistic rejection in PostFilter" | "rejection in Unreserve") => {
            "it fits, but not enough of its gang does".into()
        }
        Some(reason) => format!("it gets a node, but is sent back before binding: {reason}"),
        None => failure.message.clone(),
    }
}

/// Why a pending pod is in no queue.
pub fn unqueued(pod: &Pod) -> String {
    match pod.is_terminating() {
        true => "it is being deleted".into(),
        false => format!(
            "it waits for the scheduler {:?}, which is not modelled",
            pod.shape.scheduler_name.as_str()
        ),
    }
}
