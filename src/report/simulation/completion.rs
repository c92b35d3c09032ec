//! The drains, upgrades and rollouts that get to their end, and how long they take.

use std::{collections::BTreeSet, time::Duration};

use itertools::Itertools;

use super::workloads;
use crate::{
    analysis::{Rollout, WhatIf},
    api_server::Removal,
    controllers::workloads::id_of,
    model::format_duration,
    report::node_words::{self, Site},
    simulation::{
        Occurrence, Stage,
        kubectl::Status,
        step::{Action, Step},
    },
};

/// Such as `The upgrade of 9 nodes of pool general in 3 zones completes in 4m30s`.
pub struct Completion {
    /// It has no full stop.
    pub sentence: String,
    pub took: Duration,
}

impl Completion {
    /// `None` unless every step is done.
    pub fn of(what_if: &WhatIf, steps: &[Step]) -> Option<Self> {
        if what_if.statuses.iter().any(|it| *it != Status::Done) {
            return None;
        }
        Self::of_drains(what_if, steps).or_else(|| Self::of_rollouts(what_if))
    }

    fn new(clause: String, took: Duration) -> Self {
        let sentence = if took.is_zero() {
            clause
        } else {
            format!("{clause} in {}", format_duration(took))
        };
        Self { sentence, took }
    }

    fn of_drains(what_if: &WhatIf, steps: &[Step]) -> Option<Self> {
        let mut nouns = Vec::new();
        let mut took = Duration::ZERO;
        let empty_selections = &what_if.after.ledger().empty_selections;
        for (index, step) in steps.iter().enumerate() {
            if empty_selections
                .iter()
                .any(|(stage, _)| *stage == Stage::Step(index))
            {
                continue;
            }
            if matches!(step.action, Action::Drain(_)) {
                nouns.push("drain");
            } else if matches!(step.action, Action::Upgrade(_)) {
                nouns.push("upgrade");
            } else {
                continue;
            }
            let history = what_if.after.history();
            let entries = history.filter(|entry| entry.stage == Stage::Step(index));
            took += span(entries.map(|entry| entry.at));
        }
        let clause = match nouns[..] {
            [] => return None,
            [noun] => format!("The {noun} completes"),
            _ => format!("The {}s complete", nouns.iter().unique().join("s and ")),
        };
        let mut completion = Self::new(clause, took);
        // With more steps, another may be what cordons or deletes a node.
        if steps.len() == 1
            && let Some(nodes) = emptied_nodes(what_if)
        {
            completion.sentence += &format!(", for {nodes}");
        }
        Some(completion)
    }

    /// From the first new pod until the last old one is gone. `None` if any rollout hangs.
    fn of_rollouts(what_if: &WhatIf) -> Option<Self> {
        let mut complete = BTreeSet::new();
        for state in &what_if.workloads {
            match state.rollout {
                Rollout::Hung => return None,
                Rollout::Complete => complete.extend([state.id]),
                Rollout::None | Rollout::Held => {}
            }
        }
        let clause = match complete.len() {
            0 => return None,
            1 => format!(
                "The rollout of {} completes",
                workloads::name(*complete.first()?)
            ),
            many => format!("The rollouts of {many} workloads complete"),
        };
        let cluster = what_if.after.cluster();
        let mut rolled = BTreeSet::new();
        let mut times = Vec::new();
        for entry in what_if.after.history() {
            if let Occurrence::Created { pod, .. } | Occurrence::Deleted(pod, Removal::Retired) =
                entry.what
                && let Some(workload) = cluster.workload_of(cluster.pod(pod))
                && complete.contains(&id_of(workload))
            {
                rolled.insert(pod);
            }
            if entry.what.pod().is_some_and(|pod| rolled.contains(&pod)) {
                times.push(entry.at);
            }
        }
        Some(Self::new(clause, span(times.into_iter())))
    }
}

fn span(times: impl Iterator<Item = Duration>) -> Duration {
    let ends = times.minmax().into_option();
    ends.map_or(Duration::ZERO, |(first, last)| last - first)
}

/// Those that are gone, or newly cordoned.
fn emptied_nodes(what_if: &WhatIf) -> Option<String> {
    let after = what_if.after.cluster();
    let mut sites = Vec::new();
    for &id in what_if.before.nodes() {
        let node = what_if.before.node(id);
        if !after.has_node(id) || (after.node(id).spec.unschedulable && !node.spec.unschedulable) {
            sites.push(Site::of(node));
        }
    }
    (!sites.is_empty()).then(|| node_words::by_pool_and_zone(sites))
}
