//! Finds the trouble in a simulation, and tells what the change causes from what was there already.

use std::collections::BTreeMap;

use super::{Check, Excuse, Finding, Subject, expectations::Expected};
use crate::{
    analysis::{PodFate, PodOutcome, Rollout, WhatIf, WorkloadState},
    controllers::{Removal, quota, workloads},
    model::{Kind, PodId, kinds},
    simulation::{Occurrence, Stage, steps::Status},
};

pub fn gather(what_if: &WhatIf, expected: &Expected) -> Vec<Finding> {
    let mut findings = of_pods(what_if, expected);
    let of_workloads: Vec<_> = what_if
        .workloads
        .iter()
        .flat_map(|state| of_workload(what_if, state, &findings))
        .collect();
    let copies = what_if
        .after
        .receipts
        .refused_copies
        .iter()
        .map(|(&owner, (stage, why))| Finding {
            reason: Some(why.clone()),
            excuse: (*stage == Stage::Start).then_some(Excuse::AlreadyThere),
            ..Finding::new(Check::Quota, Subject::MissingOwner(None, owner), *stage)
        });
    findings.extend(
        of_workloads
            .into_iter()
            .chain(copies)
            .chain(of_steps(what_if)),
    );
    findings
}

/// A blocked `apply` gives one finding for each object that is refused.
fn of_steps(what_if: &WhatIf) -> Vec<Finding> {
    let blocked = what_if
        .statuses
        .iter()
        .enumerate()
        .find_map(|(index, status)| match status {
            Status::Blocked(reason) => Some((index, reason)),
            _ => None,
        });
    let Some((index, reason)) = blocked else {
        return Vec::new();
    };
    let stage = Stage::Step(index);
    let refused = what_if
        .after
        .receipts
        .applied
        .iter()
        .filter(|object| object.refusal.is_some());
    let mut findings: Vec<_> = refused
        .map(|object| {
            let is_admission = (object.id.0 == Kind::POD && object.is_new)
                || object.refusal.as_deref().is_some_and(quota::is_refusal);
            let check = if is_admission {
                Check::Quota
            } else {
                Check::Blocked
            };
            let (reason, origin) = (object.refusal.clone(), object.origin.clone());
            Finding {
                reason,
                origin,
                ..Finding::new(check, Subject::Object(object.id), stage)
            }
        })
        .collect();
    if findings
        .iter()
        .all(|finding| finding.check != Check::Blocked)
    {
        let reason = if findings.is_empty() {
            reason
        } else {
            "some of its objects are refused"
        };
        let origin = findings.first().and_then(|finding| finding.origin.clone());
        let step = Finding::new(Check::Blocked, Subject::Step(index), stage);
        findings.push(Finding {
            reason: Some(reason.into()),
            origin,
            ..step
        });
    }
    findings
}

fn excuse_for_waiting(what_if: &WhatIf, fate: &PodFate) -> Option<Excuse> {
    let had_no_node =
        |pod: PodId| what_if.before.has_pod(pod) && what_if.before.pod(pod).node_name.is_none();
    let pod = what_if.after.cluster().pod(fate.pod);
    let settings = what_if.after.scheduler().settings();
    let is_foreign = settings.profile_of(pod).is_none()
        && settings
            .profile_meant_by(&pod.shape.scheduler_name)
            .is_none();
    if fate.was_pending
        || fate.happens_anyway
        || fate.stage == Stage::Start
        || fate.replaces.is_some_and(had_no_node)
    {
        Some(Excuse::AlreadyThere)
    } else {
        (is_foreign || !pod.spec().scheduling_gates.is_empty()).then_some(Excuse::NotModelled)
    }
}

/// One finding for each check, workload and excuse.
fn of_pods(what_if: &WhatIf, expected: &Expected) -> Vec<Finding> {
    let cluster = what_if.after.cluster();
    let mut groups = BTreeMap::new();
    let mut add = |finding: Finding, pod: PodId, outcome: PodOutcome| {
        let excuse = if expected.contains(&(pod, outcome)) {
            Some(Excuse::Expected)
        } else {
            finding.excuse
        };
        let group = groups.entry((finding.check, finding.subject, excuse));
        group
            .or_insert(Finding { excuse, ..finding })
            .pods
            .push(pod);
    };
    for fate in &what_if.fates {
        let subject = Subject::of_pod(cluster, fate.pod);
        let anyway = fate.happens_anyway.then_some(Excuse::AlreadyThere);
        let is_gone_for_good = fate.replaced_by.is_none() && !cluster.pod(fate.pod).is_resident();
        let (check, excuse, reason) = match (fate.outcome, &fate.removal) {
            (PodOutcome::Pending | PodOutcome::Gated, _) => {
                (Check::Pending, excuse_for_waiting(what_if, fate), None)
            }
            // Even for a pod that was pending: the change made room for it, and did not wake it.
            (PodOutcome::Stranded, _) => (Check::Stranded, anyway, None),
            // A workload's refusals are in its own state.
            (PodOutcome::Removed, Some(Removal::Refused(why)))
                if cluster.workload_of(cluster.pod(fate.pod)).is_none() =>
            {
                (Check::Quota, anyway, Some(why.clone()))
            }
            (
                PodOutcome::Removed,
                Some(Removal::Drained | Removal::NodeDeleted | Removal::Tainted(_)),
            ) if is_gone_for_good => (Check::Lost, anyway, None),
            _ => continue,
        };
        add(
            Finding {
                excuse,
                reason,
                ..Finding::new(check, subject, fate.stage)
            },
            fate.pod,
            fate.outcome,
        );
    }
    // From the history, since a victim whose name is used again has no fate of its own.
    for entry in what_if.after.history() {
        if let Occurrence::Deleted(victim, Removal::Preempted { by }) = entry.what {
            let excuse = (entry.stage == Stage::Start).then_some(Excuse::AlreadyThere);
            let finding =
                Finding::new(Check::Preemption, Subject::of_pod(cluster, by), entry.stage);
            add(Finding { excuse, ..finding }, victim, PodOutcome::Removed);
        }
    }
    groups.into_values().collect()
}

/// How many pods the workload lacked before the steps, pending ones aside.
fn shortfall_before(what_if: &WhatIf, state: &WorkloadState) -> usize {
    let (before, (kind, key)) = (&what_if.before, state.id);
    before.object(kind, key).map_or(0, |object| {
        let pods = workloads::pods_of(before, object)
            .into_iter()
            .filter(|&pod| !before.pod(pod).is_terminating());
        workloads::desired(before, object).saturating_sub(pods.count())
    })
}

fn of_workload(what_if: &WhatIf, state: &WorkloadState, of_pods: &[Finding]) -> Vec<Finding> {
    let subject = Subject::Object(state.id);
    let mut findings = Vec::new();
    let shortfall = state
        .desired
        .saturating_sub(state.running + state.pending.len());
    if state.id.0 == kinds::STATEFUL_SET
        && state.refusal.is_none()
        && state.rollout != Rollout::Hung
    {
        // Pods that wait their turn behind an old problem are never created, so they have no fate to tell of it.
        let is_told = |f: &Finding| {
            f.subject == subject
                && f.check == Check::Pending
                && f.excuse != Some(Excuse::AlreadyThere)
        };
        let more = shortfall.saturating_sub(shortfall_before(what_if, state));
        if more > 0 && !of_pods.iter().any(is_told) {
            let reason = Some(format!(
                "{more} more of its pods cannot be created until an earlier one is ready"
            ));
            let pods = state.pending.clone();
            findings.push(Finding {
                reason,
                pods,
                ..Finding::new(Check::Pending, subject, Stage::Aftermath)
            });
        }
    }
    if state.refusal.is_some() {
        let is_no_worse =
            state.rollout != Rollout::Hung && shortfall <= shortfall_before(what_if, state);
        let (reason, excuse) = (
            state.refusal.clone(),
            is_no_worse.then_some(Excuse::AlreadyThere),
        );
        findings.push(Finding {
            reason,
            excuse,
            ..Finding::new(Check::Quota, subject, Stage::Aftermath)
        });
    }
    if state.rollout == Rollout::Hung {
        // A rollout that waits for a new pod is no more at fault than that pod.
        let awaited = state
            .pending
            .first()
            .filter(|&&pod| what_if.after.has_created(pod) && state.refusal.is_none());
        let awaited = awaited.and_then(|pod| {
            of_pods
                .iter()
                .find(|f| f.subject == subject && f.pods.contains(pod))
        });
        let excuse = awaited
            .and_then(|finding| finding.excuse)
            .filter(|&excuse| excuse != Excuse::AlreadyThere);
        let stage = awaited.map_or(Stage::Aftermath, |finding| finding.stage);
        findings.push(Finding {
            excuse,
            ..Finding::new(Check::Rollout, subject, stage)
        });
    }
    findings
}
