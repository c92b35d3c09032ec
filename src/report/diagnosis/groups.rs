//! Groups the backlog by root cause, and words each group.

use std::{cmp::Reverse, collections::BTreeMap};

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    analysis::diagnose::{Cause, Evidence, Opinion, State, Waiting},
    model::{Cluster, Pod, name_some},
};

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "BacklogGroup")]
pub struct Group {
    pub cause: Cause,
    pub summary: String,
    /// The plugins that reject or gate these pods.
    plugins: Vec<&'static str>,
    /// `namespace/name`.
    pub pods: Vec<String>,
    /// The age of the oldest pod; null if the input does not tell.
    pub oldest_seconds: Option<i64>,
    pub evidence: Vec<String>,
    /// Each way in which the cluster's last message differs from our verdict, with one pod that shows it.
    pub disagreements: Vec<Disagreement>,
    pub next: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Disagreement {
    pub pod: String,
    pub cluster: String,
    pub simulated: String,
}

pub fn gather(cluster: &Cluster, evidence: &Evidence, backlog: &[Waiting], state: State) -> Vec<Group> {
    let mut members = BTreeMap::<_, Vec<_>>::new();
    for entry in backlog {
        let plugins =
            if matches!(entry.cause, Cause::Rejected | Cause::Gated) { &entry.opinion.plugins[..] } else { &[] };
        members.entry((entry.cause, plugins, &entry.detail)).or_default().push((cluster.pod(entry.pod), entry));
    }
    let groups = members.into_iter().map(|((cause, plugins, detail), members)| {
        let disagreements = disagreements(&members, evidence);
        Group {
            cause,
            summary: summary(cause, plugins, detail),
            plugins: plugins.into(),
            pods: members.iter().map(|(pod, _)| pod.key().to_string()).collect(),
            oldest_seconds: members.iter().filter_map(|(pod, _)| evidence.age(pod)).max(),
            evidence: observations(cause, &members, evidence, disagreements.is_empty()),
            disagreements,
            next: next(cause, members[0], state),
        }
    });
    groups.sorted_by_key(|group| Reverse(group.pods.len())).collect()
}

type Member<'a> = (&'a Pod, &'a Waiting);

fn summary(cause: Cause, plugins: &[&str], detail: &str) -> String {
    match cause {
        Cause::Rejected if plugins.is_empty() => format!("rejected: {detail}"),
        Cause::Rejected => format!("rejected by {}: {detail}", plugins.join(", ")),
        Cause::NeverAttempted => "never attempted".into(),
        Cause::SchedulerError => "the last attempt ended in an error".into(),
        Cause::NotRequeued => "would be placed now, but still marked unschedulable".into(),
        Cause::WaitingForVictims => "waiting for preempted pods to terminate".into(),
        Cause::Gated => format!("gated: {detail}"),
        Cause::MissingScheduler => format!("waiting for the scheduler {detail:?}, of which there is no sign"),
        Cause::OtherScheduler => format!("left to the scheduler {detail:?}"),
        Cause::Queued => "would be placed, and not yet attempted".into(),
        Cause::NotStarted if detail.is_empty() => "bound but not started".into(),
        Cause::NotStarted => format!("bound but not started: {detail}"),
        Cause::Terminating => "being deleted".into(),
    }
}

fn observations(cause: Cause, members: &[Member<'_>], evidence: &Evidence, is_agreed: bool) -> Vec<String> {
    let attempts = members.iter().filter_map(|(pod, _)| Some((pod.key(), evidence.last_attempt(pod)?))).collect_vec();
    let last_word =
        attempts.first().map(|(pod, attempt)| format!("The cluster last said of {pod}: {}", attempt.message));
    match cause {
        Cause::Rejected if attempts.is_empty() => {
            vec!["This is the simulation's verdict: the cluster has recorded no attempt.".into()]
        }
        Cause::Rejected if is_agreed => vec!["The cluster's own last message agrees.".into()],
        Cause::NeverAttempted => {
            let unfit = members.iter().filter(|(_, entry)| entry.opinion.node.is_none()).collect_vec();
            let (fit, all) = (members.len() - unfit.len(), members.len());
            let record = format!(
                "No PodScheduled condition or FailedScheduling event shows an attempt. Each tried alone, {fit} of {all} \
                 would be placed."
            );
            let example = unfit.first().map(|(pod, entry)| format!("{} would not: {}.", pod.key(), entry.opinion.gist));
            [record].into_iter().chain(example).collect()
        }
        Cause::WaitingForVictims => {
            let victims = members.iter().flat_map(|(_, entry)| &entry.victims).sorted().dedup().collect_vec();
            vec![format!("Still terminating on the nominated nodes: {}.", name_some(victims.iter()))]
        }
        Cause::MissingScheduler => {
            vec!["No pod has been handled by it, and no live Lease or ready pod bears its name.".into()]
        }
        Cause::OtherScheduler => last_word.into_iter().collect(),
        Cause::SchedulerError if is_agreed => last_word.into_iter().collect(),
        Cause::NotStarted => {
            let nodes = members.iter().filter_map(|(pod, _)| pod.node_name()).sorted().dedup().collect_vec();
            vec![format!("On {}. The scheduler's part is done.", name_some(nodes.iter()))]
        }
        _ => Vec::new(),
    }
}

fn disagreements(members: &[Member<'_>], evidence: &Evidence) -> Vec<Disagreement> {
    let judged = members
        .iter()
        .filter(|(_, entry)| matches!(entry.cause, Cause::Rejected | Cause::NotRequeued | Cause::SchedulerError));
    let differing = judged.filter_map(|(pod, entry)| {
        let (theirs, ours) = (evidence.last_attempt(pod)?.message, &entry.opinion);
        let is_same = ours.node.is_none() && ours.message.as_deref().map(filters_part) == Some(filters_part(theirs));
        (!is_same).then(|| (pod, theirs, verdict(ours)))
    });
    (differing.unique_by(|(_, theirs, ours)| (*theirs, ours.clone())))
        .map(|(pod, theirs, simulated)| Disagreement { pod: pod.key().to_string(), cluster: theirs.into(), simulated })
        .collect()
}

/// What follows the first sentence is about preemption, and its wording varies with the release.
fn filters_part(message: &str) -> &str {
    message.split_once(". ").map_or(message, |(first, _)| first).trim_end_matches('.')
}

fn verdict(opinion: &Opinion) -> String {
    match (opinion.node, &opinion.message) {
        (Some(node), None) => format!("it fits on {node}"),
        (Some(node), Some(_)) => format!("it can preempt pods on {node}"),
        (None, message) => message.clone().unwrap_or_default(),
    }
}

fn next(cause: Cause, (pod, entry): Member<'_>, state: State) -> String {
    let target = format!("{} -n {}", pod.name(), pod.namespace());
    let needs_scheduler = matches!(cause, Cause::NeverAttempted | Cause::NotRequeued | Cause::Queued);
    match cause {
        _ if needs_scheduler && matches!(state, State::Down | State::NoLeader) => "bring the scheduler back.".into(),
        Cause::NeverAttempted if state == State::Healthy => {
            "the queue may be long: see whether the metric scheduler_pending_pods{queue=\"active\"} falls.".into()
        }
        Cause::NeverAttempted => "check the scheduler, as above.".into(),
        Cause::Rejected => format!("`kubectl schedsim explain {target}` shows what rules out each node."),
        Cause::SchedulerError => "the scheduler retries by itself; if the error lasts, read its log.".into(),
        Cause::NotRequeued => "a pod that no event requeues is retried within 5m30s. If it is refused again, the real \
                               scheduler has a rule that is not modelled: pass its --scheduler-config."
            .into(),
        Cause::WaitingForVictims => {
            "wait out their grace period; past that, check their finalizers and kubelet.".into()
        }
        Cause::Gated if pod.is_gated() => "ask the controller that owns the gate why it has not removed it.".into(),
        Cause::Gated => format!("`kubectl schedsim explain {target}` shows what would release it."),
        Cause::MissingScheduler => format!(
            "start that scheduler, or correct spec.schedulerName. `--treat-as-default {}` shows whether they would fit.",
            entry.detail
        ),
        Cause::OtherScheduler => "check that scheduler, which is not modelled here.".into(),
        Cause::Queued => "nothing, if the scheduler is at work.".into(),
        Cause::NotStarted => format!("`kubectl describe pod {target}` shows what the kubelet waits for."),
        Cause::Terminating => "if this lasts, check their finalizers and kubelet.".into(),
    }
}
