//! Holds a scenario's expectations against what happened.

use std::collections::BTreeSet;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{
    case::Case,
    finding::{Check, Finding, FindingSubject},
    scenario::Expectation,
};
use crate::{
    analysis::{PodFate, PodOutcome, WhatIf, WorkloadState},
    controllers::workloads,
    model::{
        Cluster, Invalid, Key, Kind, Node, PodId, Symbol, Workload, did_you_mean, labels::ZONE,
        name_some,
    },
    simulation::{Stage, kubectl::Status},
};

/// Outcomes that the scenario asks for, and that are therefore no failure.
pub type ExpectedOutcomes = BTreeSet<(PodId, PodOutcome)>;

#[derive(Default)]
pub struct CheckedExpectations {
    /// A finding for each expectation that is not met.
    pub unmet: Vec<Finding>,
    pub expected: ExpectedOutcomes,
}

pub fn check(case: &Case, what_if: &WhatIf) -> Result<CheckedExpectations, Invalid> {
    let end = EndState {
        what_if,
        cluster: what_if.after.cluster(),
        fates: what_if.fates.iter().map(|fate| (fate.pod, fate)).collect(),
        namespace: case.namespace,
    };
    let blocked_step = what_if
        .statuses
        .iter()
        .position(|status| *status != Status::Done);

    let mut checked = CheckedExpectations::default();
    for (index, (expectation, origin)) in case.expectations.iter().enumerate() {
        let unmet = |subject, reason| Finding {
            reason: Some(reason),
            origin: Some(origin.clone()),
            ..Finding::new(Check::Expectation, subject, Stage::Aftermath)
        };
        let object = match end.resolve(expectation) {
            Ok(object) => object,
            Err(invalid) => {
                let Some(step) = blocked_step else {
                    return Err(invalid.under(&format!("expect[{index}]")));
                };
                // The steps that did not run might have created it.
                let reason = format!("it is blocked, and {}", invalid.cause);
                checked
                    .unmet
                    .push(unmet(FindingSubject::Step(step), reason));
                continue;
            }
        };
        for &pod in &object.pods {
            let outcome = end.outcome(pod);
            if expectation.outcome == Some(outcome) {
                checked.expected.insert((pod, outcome));
            }
        }
        let misses = end.misses(expectation, &object);
        if !misses.is_empty() {
            checked.unmet.push(unmet(object.subject, misses.join("; ")));
        }
    }
    Ok(checked)
}

/// The pod or workload that an expectation names.
struct NamedObject<'a> {
    subject: FindingSubject,
    /// The pod itself, or the workload's pods at the end.
    pods: Vec<PodId>,
    /// `None` for a pod, and for a workload that is deleted.
    state: Option<&'a WorkloadState>,
}

/// A workload that an expectation may name.
struct KnownWorkload<'a> {
    kind: Kind,
    key: Key,
    state: Option<&'a WorkloadState>,
}

/// A field of an expectation that says where pods run.
#[derive(Clone, Copy)]
enum PlacementField {
    Node,
    Zone,
}

impl PlacementField {
    const ALL: [Self; 2] = [Self::Node, Self::Zone];

    fn name(self) -> &'static str {
        match self {
            Self::Node => "node",
            Self::Zone => "zone",
        }
    }

    fn wanted_by(self, expectation: &Expectation) -> Option<&[String]> {
        let names = match self {
            Self::Node => &expectation.node,
            Self::Zone => &expectation.zone,
        };
        Some(names.as_ref()?.all())
    }

    fn value_on(self, node: &Node) -> Option<&'static str> {
        match self {
            Self::Node => Some(node.name()),
            Self::Zone => node.labels().get(ZONE),
        }
    }
}

/// As a scenario file spells it.
fn outcome_name(outcome: PodOutcome) -> String {
    format!("{outcome:?}").to_lowercase()
}

fn workload_name(kind: &str, key: Key) -> String {
    format!("{}/{}/{}", key.namespace, kind.to_lowercase(), key.name)
}

fn not_found(field: &str, typed: &str, known: &[String]) -> Invalid {
    // A forgotten namespace is the likeliest slip.
    let without_namespace = typed.split_once('/').map_or(typed, |(_, rest)| rest);
    let ending = format!("/{without_namespace}");
    let in_other_namespace = known.iter().find(|name| name.ends_with(&ending));
    let near = in_other_namespace.map_or(typed, String::as_str);
    let hint = did_you_mean(near, known.iter().map(String::as_str));
    Invalid::at(field, format!("there is no {field} {typed:?}.{hint}"))
}

/// The cluster once the steps have run.
struct EndState<'a> {
    what_if: &'a WhatIf,
    cluster: &'a Cluster,
    fates: FxHashMap<PodId, &'a PodFate>,
    /// For names that have none.
    namespace: Symbol,
}

impl<'a> EndState<'a> {
    /// Fails if any name in the expectation names nothing.
    fn resolve(&self, expectation: &Expectation) -> Result<NamedObject<'a>, Invalid> {
        for field in PlacementField::ALL {
            if let Some(names) = field.wanted_by(expectation) {
                self.require_known_places(field, names)?;
            }
        }
        match &expectation.pod {
            Some(name) => self.find_pod(name),
            None => self.find_workload(expectation.workload.as_deref().unwrap_or_default()),
        }
    }

    fn require_known_places(&self, field: PlacementField, names: &[String]) -> Result<(), Invalid> {
        let mut known = Vec::new();
        for cluster in [&self.what_if.before, self.cluster] {
            for node in cluster.all_nodes().iter() {
                if let Some(value) = field.value_on(cluster.node(node)) {
                    known.push(value.to_string());
                }
            }
        }
        match names.iter().find(|name| !known.contains(name)) {
            Some(name) => Err(not_found(field.name(), name, &known)),
            None => Ok(()),
        }
    }

    fn find_pod(&self, typed: &str) -> Result<NamedObject<'a>, Invalid> {
        let (namespace, name) = typed.split_once('/').unwrap_or((&self.namespace, typed));
        let key = Key::new(namespace, name);
        let key_of = |pod| self.cluster.pod(pod).key();
        // A pod that was removed has only its fate left.
        let with_fate = || self.what_if.fates.iter().map(|fate| fate.pod);
        let found = self
            .cluster
            .pod_named(key)
            .or_else(|| with_fate().find(|&pod| key_of(pod) == key));
        let Some(pod) = found else {
            let pods = self.cluster.pods().chain(with_fate());
            let known = pods.map(|pod| key_of(pod).to_string()).collect_vec();
            return Err(not_found("pod", &key.to_string(), &known));
        };
        Ok(NamedObject {
            subject: FindingSubject::Object {
                kind: Kind::POD,
                key,
            },
            pods: vec![pod],
            state: None,
        })
    }

    fn known_workloads(&self) -> Vec<KnownWorkload<'a>> {
        let mut known = Vec::new();
        for state in &self.what_if.workloads {
            let (kind, key) = state.id;
            let state = Some(state);
            known.push(KnownWorkload { kind, key, state });
        }
        for object in self.what_if.before.all_objects() {
            let (kind, key) = workloads::id_of(object);
            if object.get::<Workload>().is_some() && self.cluster.object(kind, key).is_none() {
                let state = None;
                known.push(KnownWorkload { kind, key, state });
            }
        }
        known
    }

    fn find_workload(&self, typed: &str) -> Result<NamedObject<'a>, Invalid> {
        let (typed_kind, key) = match typed.split('/').collect_vec()[..] {
            [kind, name] => (kind, Key::new(self.namespace.as_str(), name)),
            [namespace, kind, name] => (kind, Key::new(namespace, name)),
            _ => {
                let cause = "write [NAMESPACE/]TYPE/NAME, as in shop/deployment/web.";
                return Err(Invalid::at("workload", cause));
            }
        };
        let known = self.known_workloads();
        let is_of_kind = |workload: &&KnownWorkload<'_>| workload.kind.answers_to(typed_kind);
        let found = known.iter().filter(is_of_kind).find(|it| it.key == key);
        let Some(&KnownWorkload { kind, state, .. }) = found else {
            let of_kind = known.iter().find(is_of_kind);
            let kind = of_kind.map_or(typed_kind, |workload| workload.kind.name);
            let names = known
                .iter()
                .map(|workload| workload_name(workload.kind.name, workload.key))
                .collect_vec();
            return Err(not_found("workload", &workload_name(kind, key), &names));
        };

        let mut pods = match self.cluster.object(kind, key) {
            Some(object) => workloads::pods_of(self.cluster, object),
            None => Vec::new(),
        };
        pods.retain(|&pod| !self.cluster.pod(pod).is_terminating());
        pods.sort();
        Ok(NamedObject {
            subject: FindingSubject::Object { kind, key },
            pods,
            state,
        })
    }

    /// A pod that nothing happened to is still running.
    fn outcome(&self, pod: PodId) -> PodOutcome {
        self.fates
            .get(&pod)
            .map_or(PodOutcome::Scheduled, |fate| fate.outcome)
    }

    fn pod_name(&self, pod: PodId) -> Symbol {
        self.cluster.pod(pod).meta.name
    }

    /// Each way in which the expectation is not met.
    fn misses(&self, expectation: &Expectation, object: &NamedObject<'_>) -> Vec<String> {
        let mut misses = Vec::new();
        if let Some(wanted) = expectation.outcome {
            misses.extend(self.missed_outcome(wanted, object));
        }
        match expectation.requeued {
            Some(true) => misses.extend(self.missing_requeue(object)),
            Some(false) => misses.extend(self.unwanted_requeue(object)),
            None => {}
        }
        let lowest = object.state.map_or(0, |state| state.lowest_available);
        if let Some(least) = expectation.min_available
            && lowest < least
        {
            misses.push(format!(
                "expected at least {least} available, but it falls to {lowest}"
            ));
        }
        for field in PlacementField::ALL {
            if let Some(wanted) = field.wanted_by(expectation) {
                misses.extend(self.missed_placement(field, wanted, object));
            }
        }
        misses
    }

    fn missed_outcome(&self, wanted: PodOutcome, object: &NamedObject<'_>) -> Option<String> {
        let is_as_wanted = |pod: PodId| self.outcome(pod) == wanted;
        let is_any_as_wanted = object.pods.iter().any(|&pod| is_as_wanted(pod));
        let exception = object.pods.iter().find(|&&pod| !is_as_wanted(pod));
        let short_workload = object.state.filter(|state| state.running < state.desired);
        let is_met = match wanted {
            PodOutcome::Scheduled => {
                is_any_as_wanted && exception.is_none() && short_workload.is_none()
            }
            PodOutcome::Removed => exception.is_none(),
            PodOutcome::Pending | PodOutcome::Stranded | PodOutcome::Gated => is_any_as_wanted,
        };
        if is_met {
            return None;
        }
        let found = if let Some(&pod) = exception {
            let outcome = outcome_name(self.outcome(pod));
            format!("{} is {outcome}", self.pod_name(pod))
        } else if let Some(state) = short_workload {
            format!("{} of {} pods run", state.running, state.desired)
        } else {
            "it has no pods".into()
        };
        Some(format!("expected {}, but {found}", outcome_name(wanted)))
    }

    /// The fates of the object's pods that waited in the queue for an event.
    fn parked_pods(&self, object: &NamedObject<'_>) -> Vec<&'a PodFate> {
        let fates = object.pods.iter().filter_map(|pod| self.fates.get(pod));
        fates
            .copied()
            .filter(|fate| fate.last_failure.is_some() || fate.requeue_count > 0)
            .collect()
    }

    /// Where there are steps, a requeue before the first of them does not count.
    fn is_requeued(&self, fate: &PodFate) -> bool {
        let has_steps = !self.what_if.statuses.is_empty();
        fate.decisive_requeue
            .is_some_and(|requeue| requeue.stage != Stage::Start || !has_steps)
    }

    fn missing_requeue(&self, object: &NamedObject<'_>) -> Option<String> {
        let mut fates = self.parked_pods(object);
        if fates.is_empty() {
            return Some("expected a requeue, but no pod was waiting for one".into());
        }
        fates.retain(|fate| !self.is_requeued(fate));
        if fates.is_empty() {
            return None;
        }
        let names = name_some(fates.iter().map(|fate| self.pod_name(fate.pod)));
        Some(format!("expected a requeue, but no event requeues {names}"))
    }

    fn unwanted_requeue(&self, object: &NamedObject<'_>) -> Option<String> {
        let mut fates = self.parked_pods(object);
        fates.retain(|fate| self.is_requeued(fate));
        if fates.is_empty() {
            return None;
        }
        let names = name_some(fates.iter().map(|fate| self.pod_name(fate.pod)));
        Some(format!(
            "expected no requeue, but an event requeues {names}"
        ))
    }

    /// The name or zone of the pod's node.
    fn placement(&self, field: PlacementField, pod: PodId) -> Option<&'static str> {
        if self.outcome(pod) == PodOutcome::Removed {
            return None;
        }
        field.value_on(self.cluster.node(self.cluster.node_of(pod)?))
    }

    fn missed_placement(
        &self,
        field: PlacementField,
        wanted: &[String],
        object: &NamedObject<'_>,
    ) -> Option<String> {
        let is_placed = |pod| {
            self.placement(field, pod)
                .is_some_and(|value| wanted.iter().any(|name| name == value))
        };
        let found = if object.pods.is_empty() {
            "it has no pods".into()
        } else {
            let pod = *object.pods.iter().find(|&&pod| !is_placed(pod))?;
            let value = self.placement(field, pod).unwrap_or("none");
            format!("{} has {value}", self.pod_name(pod))
        };
        let wanted = wanted.join(" or ");
        Some(format!(
            "expected the {} {wanted}, but {found}",
            field.name()
        ))
    }
}
