//! Holds a scenario's expectations against what happened.

use std::collections::BTreeSet;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Case, Check, Finding, Subject, scenario::Expectation};
use crate::{
    analysis::{PodFate, PodOutcome, WhatIf, WorkloadState},
    controllers::workloads,
    model::{
        Cluster, Invalid, Key, Kind, Node, PodId, Symbol, Workload, did_you_mean, labels::ZONE,
        name_some,
    },
    simulation::{Stage, steps::Status},
};

/// Outcomes that the scenario asks for, and that are therefore no failure.
pub type Expected = BTreeSet<(PodId, PodOutcome)>;

/// What an expectation is about.
struct Target<'a> {
    id: (Kind, Key),
    /// A workload's pods at the end.
    pods: Vec<PodId>,
    /// `None` for a pod, and for a workload that is deleted.
    state: Option<&'a WorkloadState>,
}

struct Judge<'a> {
    what_if: &'a WhatIf,
    cluster: &'a Cluster,
    fates: FxHashMap<PodId, &'a PodFate>,
    namespace: Symbol,
}

/// A finding for each expectation that is not met.
pub fn check(case: &Case, what_if: &WhatIf) -> Result<(Vec<Finding>, Expected), Invalid> {
    let fates = what_if.fates.iter().map(|fate| (fate.pod, fate)).collect();
    let judge = Judge {
        what_if,
        cluster: what_if.after.cluster(),
        fates,
        namespace: case.namespace,
    };
    let blocked = what_if
        .statuses
        .iter()
        .position(|status| *status != Status::Done);
    let (mut unmet, mut expected) = (Vec::new(), Expected::new());
    for (index, (expectation, origin)) in case.expectations.iter().enumerate() {
        let (subject, misses) = match (judge.target(expectation), blocked) {
            (Ok(target), _) => {
                expected.extend(judge.expected(expectation, &target));
                (
                    Subject::Object(target.id),
                    judge.misses(expectation, &target),
                )
            }
            // The steps that did not run might have created it.
            (Err(invalid), Some(step)) => (
                Subject::Step(step),
                vec![format!("it is blocked, and {}", invalid.cause)],
            ),
            (Err(invalid), None) => return Err(invalid.under(&format!("expect[{index}]"))),
        };
        if !misses.is_empty() {
            let (reason, origin) = (Some(misses.join("; ")), Some(origin.clone()));
            unmet.push(Finding {
                reason,
                origin,
                ..Finding::new(Check::Expectation, subject, Stage::Aftermath)
            });
        }
    }
    Ok((unmet, expected))
}

fn word(outcome: PodOutcome) -> String {
    format!("{outcome:?}").to_lowercase()
}

/// The node's name or its zone, as `field` says.
fn place(node: &Node, field: &str) -> Option<&'static str> {
    if field == "node" {
        Some(node.name())
    } else {
        node.labels().get(ZONE)
    }
}

fn places(expectation: &Expectation) -> impl Iterator<Item = (&'static str, &[String])> {
    let fields = [("node", &expectation.node), ("zone", &expectation.zone)];
    fields
        .into_iter()
        .filter_map(|(field, names)| Some((field, names.as_ref()?.all())))
}

fn unknown(field: &str, typed: &str, known: &[String]) -> Invalid {
    // A forgotten namespace is the likeliest slip.
    let ending = format!("/{}", typed.split_once('/').map_or(typed, |(_, rest)| rest));
    let near = known
        .iter()
        .find(|name| name.ends_with(&ending))
        .map_or(typed, String::as_str);
    let hint = did_you_mean(near, known.iter().map(String::as_str));
    Invalid::at(field, format!("there is no {field} {typed:?}.{hint}"))
}

impl<'a> Judge<'a> {
    fn target(&self, expectation: &Expectation) -> Result<Target<'a>, Invalid> {
        for (field, names) in places(expectation) {
            let nodes = [&self.what_if.before, self.cluster]
                .into_iter()
                .flat_map(|cluster| cluster.all_nodes().iter().map(|id| cluster.node(id)));
            let known = nodes
                .filter_map(|node| place(node, field))
                .map(String::from)
                .collect_vec();
            if let Some(name) = names.iter().find(|name| !known.contains(name)) {
                return Err(unknown(field, name, &known));
            }
        }
        match &expectation.pod {
            Some(name) => self.pod(name),
            None => self.workload(expectation.workload.as_deref().unwrap_or_default()),
        }
    }

    fn pod(&self, typed: &str) -> Result<Target<'a>, Invalid> {
        let (namespace, name) = typed.split_once('/').unwrap_or((&self.namespace, typed));
        let (key, key_of) = (Key::new(namespace, name), |pod| self.cluster.pod(pod).key());
        let all = || {
            self.cluster
                .pods()
                .chain(self.what_if.fates.iter().map(|fate| fate.pod))
        };
        match self
            .cluster
            .pod_named(key)
            .or_else(|| all().find(|&pod| key_of(pod) == key))
        {
            Some(pod) => Ok(Target {
                id: (Kind::POD, key),
                pods: vec![pod],
                state: None,
            }),
            None => Err(unknown(
                "pod",
                &key.to_string(),
                &all().map(|pod| key_of(pod).to_string()).collect_vec(),
            )),
        }
    }

    fn workload(&self, typed: &str) -> Result<Target<'a>, Invalid> {
        let (namespace, kind, name) = match typed.split('/').collect_vec()[..] {
            [kind, name] => (self.namespace.as_str(), kind, name),
            [namespace, kind, name] => (namespace, kind, name),
            _ => {
                return Err(Invalid::at(
                    "workload",
                    "write [NAMESPACE/]TYPE/NAME, as in shop/deployment/web.",
                ));
            }
        };
        let earlier = self
            .what_if
            .before
            .all_objects()
            .filter(|object| object.get::<Workload>().is_some());
        let deleted = earlier
            .map(workloads::id_of)
            .filter(|&(kind, key)| self.cluster.object(kind, key).is_none());
        let states = self
            .what_if
            .workloads
            .iter()
            .map(|state| (state.id, Some(state)));
        let all = states.chain(deleted.map(|id| (id, None))).collect_vec();
        let key = Key::new(namespace, name);
        let Some(&(id, state)) = all
            .iter()
            .find(|(id, _)| id.1 == key && id.0.answers_to(kind))
        else {
            let kind = all
                .iter()
                .find(|(id, _)| id.0.answers_to(kind))
                .map_or(kind, |(id, _)| id.0.name);
            let spell = |kind: &str, key: Key| {
                format!("{}/{}/{}", key.namespace, kind.to_lowercase(), key.name)
            };
            let known = all
                .iter()
                .map(|(id, _)| spell(id.0.name, id.1))
                .collect_vec();
            return Err(unknown("workload", &spell(kind, key), &known));
        };
        let pods = self
            .cluster
            .object(id.0, id.1)
            .into_iter()
            .flat_map(|object| workloads::pods_of(self.cluster, object));
        Ok(Target {
            id,
            pods: pods
                .filter(|&pod| !self.cluster.pod(pod).is_terminating())
                .sorted()
                .collect(),
            state,
        })
    }

    /// A pod that nothing happened to is still running.
    fn outcome(&self, pod: PodId) -> PodOutcome {
        self.fates
            .get(&pod)
            .map_or(PodOutcome::Scheduled, |fate| fate.outcome)
    }

    fn expected(&self, expectation: &Expectation, target: &Target) -> Vec<(PodId, PodOutcome)> {
        let pods = target
            .pods
            .iter()
            .filter(|&&pod| Some(self.outcome(pod)) == expectation.outcome);
        pods.map(|&pod| (pod, self.outcome(pod))).collect()
    }

    fn names(&self, pods: &[PodId]) -> String {
        name_some(pods.iter().map(|&pod| self.cluster.pod(pod).meta.name))
    }

    fn misses(&self, expectation: &Expectation, target: &Target) -> Vec<String> {
        let lowest = target.state.map_or(0, |state| state.lowest_available);
        let availability = expectation.min_available.filter(|&least| lowest < least);
        let misses = [
            expectation
                .outcome
                .and_then(|wanted| self.missed_outcome(wanted, target)),
            expectation
                .requeued
                .and_then(|wanted| self.missed_requeue(wanted, target)),
            availability.map(|least| {
                format!("expected at least {least} available, but it falls to {lowest}")
            }),
        ];
        let misplaced =
            places(expectation).map(|(field, names)| self.missed_place(field, names, target));
        misses.into_iter().chain(misplaced).flatten().collect()
    }

    fn missed_outcome(&self, wanted: PodOutcome, target: &Target) -> Option<String> {
        let (matching, others): (Vec<_>, Vec<_>) = target
            .pods
            .iter()
            .partition(|&&pod| self.outcome(pod) == wanted);
        let short = target.state.filter(|state| state.running < state.desired);
        let is_met = match wanted {
            PodOutcome::Scheduled => !matching.is_empty() && others.is_empty() && short.is_none(),
            PodOutcome::Removed => others.is_empty(),
            _ => !matching.is_empty(),
        };
        let found = match (others.first(), short) {
            (Some(&pod), _) => format!("{} is {}", self.names(&[pod]), word(self.outcome(pod))),
            (None, Some(state)) => format!("{} of {} pods run", state.running, state.desired),
            (None, None) => "it has no pods".into(),
        };
        (!is_met).then(|| format!("expected {}, but {found}", word(wanted)))
    }

    fn missed_requeue(&self, wanted: bool, target: &Target) -> Option<String> {
        let has_steps = !self.what_if.statuses.is_empty();
        let is_requeued = |fate: &PodFate| {
            fate.telling_requeue
                .is_some_and(|(at, _)| at != Stage::Start || !has_steps)
        };
        let fates = target.pods.iter().filter_map(|pod| self.fates.get(pod));
        let parked = fates
            .filter(|fate| fate.last_failure.is_some() || fate.requeue_count > 0)
            .collect_vec();
        let contrary = parked
            .iter()
            .filter(|fate| is_requeued(fate) != wanted)
            .map(|fate| fate.pod)
            .collect_vec();
        match (wanted, &contrary[..]) {
            (true, _) if parked.is_empty() => {
                Some("expected a requeue, but no pod was waiting for one".into())
            }
            (_, []) => None,
            (true, pods) => Some(format!(
                "expected a requeue, but no event requeues {}",
                self.names(pods)
            )),
            (false, pods) => Some(format!(
                "expected no requeue, but an event requeues {}",
                self.names(pods)
            )),
        }
    }

    fn missed_place(&self, field: &str, wanted: &[String], target: &Target) -> Option<String> {
        let place_of = |pod| {
            let node = self
                .cluster
                .node_of(pod)
                .filter(|_| self.outcome(pod) != PodOutcome::Removed)?;
            place(self.cluster.node(node), field)
        };
        let is_astray = |&&pod: &&PodId| {
            place_of(pod).is_none_or(|place| wanted.iter().all(|name| name != place))
        };
        let found = match target.pods.iter().find(is_astray) {
            Some(&pod) => format!(
                "{} has {}",
                self.names(&[pod]),
                place_of(pod).unwrap_or("none")
            ),
            None if target.pods.is_empty() => "it has no pods".into(),
            None => return None,
        };
        Some(format!(
            "expected the {field} {}, but {found}",
            wanted.join(" or ")
        ))
    }
}
