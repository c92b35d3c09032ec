//! How few new nodes leave nothing pending. Each count is tried as `what-if add node ... then STEPS`.

use std::{cmp::Reverse, collections::BTreeMap};

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{Outcome, WhatIf};
use crate::{
    controllers::Removal,
    model::{Notes, PodId},
    simulation::{
        MOST_NEW_NODES, Simulation, bisect,
        steps::{Status, Step, StepError},
    },
};

/// More nodes can pack worse than fewer, which bisection may miss. Up to this answer, every lower count is tried.
const TRIED_ONE_BY_ONE: usize = 16;

/// What is still wrong with some number of new nodes. Less is better, and the first field counts most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shortage {
    pub unfinished_steps: usize,
    pub pending: usize,
    /// Set only while pods are pending. A StatefulSet has one pending pod however far it has got.
    running: Reverse<usize>,
}

pub struct Plan {
    pub nodes_needed: usize,
    /// The steps that show it, the first of which adds the nodes if any are needed.
    pub steps: Vec<Step>,
    pub what_if: WhatIf,
    /// The pods that are pending or gated even so, apart from `pending_daemons`.
    pub unhelped: Vec<PodId>,
    /// The new nodes' own DaemonSet pods that do not fit there.
    pub pending_daemons: Vec<PodId>,
    pub with_one_fewer: Option<Shortage>,
    /// Whether the search ended at its limit, so that more nodes might still help.
    pub is_cut_short: bool,
}

struct Search<'a> {
    start: &'a Simulation,
    addition: &'a Step,
    steps: &'a [Step],
    /// The start of the name of every copy of the model.
    prefix: String,
    tried: BTreeMap<usize, Shortage>,
}

impl Plan {
    /// `addition` is the `add node` step whose count is sought.
    pub fn find(start: &Simulation, addition: &Step, steps: &[Step]) -> Result<Self, StepError> {
        let template = start.template_of(addition)?.1;
        let (prefix, (addition, steps)) = (
            template.name_prefix(),
            &addition.spared_by(steps, &template.labels()),
        );
        let mut search = Search {
            start,
            addition,
            steps,
            prefix,
            tried: BTreeMap::new(),
        };
        let is_cut_short = !search.double()?;
        let mut plan = search.narrow().and_then(|count| search.plan_with(count))?;
        plan.with_one_fewer = plan
            .nodes_needed
            .checked_sub(1)
            .map(|count| search.shortage(count))
            .transpose()?;
        Ok(Self {
            is_cut_short,
            ..plan
        })
    }

    pub fn notes(&self) -> Notes {
        let mut notes = self.what_if.notes();
        for fate in &self.what_if.fates {
            let key = self.what_if.after.cluster().pod(fate.pod).key();
            match (fate.outcome, &fate.removal) {
                (Outcome::Removed, Some(Removal::Preempted { .. }))
                    if fate.replaced_by.is_none() =>
                {
                    notes.about(key, "These pods are preempted and not recreated, so the plan has no room for them");
                }
                (
                    Outcome::Removed,
                    Some(Removal::Drained | Removal::NodeDeleted | Removal::Tainted(_)),
                ) if fate.replaced_by.is_none()
                    && !self.what_if.after.cluster().pod(fate.pod).is_resident() =>
                {
                    notes.about(
                        key,
                        "These pods are lost and not recreated, so the plan has no room for them",
                    );
                }
                (Outcome::Stranded, _) => {
                    notes.about(key, "These pods get a node only at the periodic flush")
                }
                _ => {}
            }
        }
        for ((_, key), why) in &self.what_if.after.ledger().refusals {
            notes.about(
                *key,
                format!(
                    "The plan has no room for the pods that these workloads are refused ({why})"
                ),
            );
        }
        notes
    }

    fn shortage(&self) -> Shortage {
        let cluster = self.what_if.after.cluster();
        let running = || {
            cluster
                .pods()
                .map(|id| cluster.pod(id))
                .filter(|pod| pod.node_name.is_some() && !pod.is_resident())
        };
        Shortage {
            unfinished_steps: self
                .what_if
                .statuses
                .iter()
                .filter(|status| **status != Status::Done)
                .count(),
            pending: self.unhelped.len(),
            running: Reverse(if self.unhelped.is_empty() {
                0
            } else {
                running().count()
            }),
        }
    }
}

impl Search<'_> {
    fn plan_with(&mut self, count: usize) -> Result<Plan, StepError> {
        let addition = (count > 0).then(|| self.addition.with_count(count));
        let steps = addition
            .into_iter()
            .chain(self.steps.iter().cloned())
            .collect_vec();
        let what_if = WhatIf::untraced(self.start.clone(), &steps)?;
        let cluster = what_if.after.cluster();
        let is_on_copy = |&id: &PodId| {
            let home = cluster
                .pod(id)
                .shape
                .node_rule
                .named_nodes()
                .and_then(|names| names.first().copied());
            cluster.pod(id).is_daemon() && home.is_some_and(|name| self.is_copy(&name))
        };
        let left = what_if
            .fates
            .iter()
            .filter(|fate| matches!(fate.outcome, Outcome::Pending | Outcome::Gated));
        let (pending_daemons, unhelped) = left.map(|fate| fate.pod).partition(is_on_copy);
        let plan = Plan {
            nodes_needed: count,
            steps,
            what_if,
            unhelped,
            pending_daemons,
            with_one_fewer: None,
            is_cut_short: false,
        };
        self.tried.insert(count, plan.shortage());
        Ok(plan)
    }

    fn is_copy(&self, name: &str) -> bool {
        name.starts_with(&self.prefix) && self.start.cluster().node_named(name).is_none()
    }

    fn shortage(&mut self, count: usize) -> Result<Shortage, StepError> {
        match self.tried.get(&count) {
            Some(&known) => Ok(known),
            None => Ok(self.plan_with(count)?.shortage()),
        }
    }

    /// Doubles the count until nothing is wrong or more nodes cannot help. False if it comes to the limit first.
    fn double(&mut self) -> Result<bool, StepError> {
        let mut count = 0;
        loop {
            let plan = self.plan_with(count)?;
            if self.tried[&count] == Shortage::default() || self.is_saturated(&plan) {
                return Ok(true);
            }
            if count == MOST_NEW_NODES {
                return Ok(false);
            }
            count = (count * 2).clamp(1, MOST_NEW_NODES);
        }
    }

    /// Whether enough of the plan's own nodes stand idle to show that more would change nothing.
    fn is_saturated(&self, plan: &Plan) -> bool {
        let (after, cluster) = (&plan.what_if.after, plan.what_if.after.cluster());
        let proof = after.idle_nodes_as_proof(&plan.unhelped);
        let names = (1..)
            .map(|number| format!("{}{number}", self.prefix))
            .filter(|name| self.is_copy(name));
        let own: FxHashSet<_> = names.take(plan.nodes_needed).collect();
        let idle = own
            .iter()
            .filter_map(|name| cluster.node_named(name))
            .filter(|&node| after.is_idle(node));
        // The steps may delete or replace the new nodes too. Then a node for every pod in play is the bound.
        let in_play = plan
            .what_if
            .fates
            .iter()
            .filter(|fate| !cluster.pod(fate.pod).is_resident());
        idle.count() >= proof
            || plan.nodes_needed
                >= in_play
                    .filter(|fate| fate.outcome != Outcome::Removed)
                    .count()
                    + proof
    }

    /// The lowest count that does as well as any that was tried, once the count below it is known to do worse.
    fn narrow(&mut self) -> Result<usize, StepError> {
        loop {
            let Some((best, enough)) = self
                .tried
                .iter()
                .map(|(&count, &shortage)| (shortage, count))
                .min()
            else {
                return Ok(0);
            };
            let trials = self.tried.len();
            let too_few = self
                .tried
                .range(..enough)
                .next_back()
                .map_or(0, |(&count, _)| count);
            let fewest = bisect(too_few, enough, |count| {
                self.shortage(count).map(|shortage| shortage <= best)
            })?;
            if fewest <= TRIED_ONE_BY_ONE {
                (0..fewest).try_for_each(|count| self.shortage(count).map(drop))?;
            }
            if self.tried.len() == trials {
                return Ok(enough);
            }
        }
    }
}
