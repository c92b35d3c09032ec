//! Groups the backlog by root cause, and words each group.

use std::{cmp::Reverse, collections::BTreeMap};

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;

use super::advice::{Context, Member};
use crate::{
    analysis::{
        autoscaler,
        diagnose::{Cause, Evidence, Opinion, State, Waiting},
    },
    report::{Invocation, autoscaling},
    simulation::Simulation,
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

pub fn gather(
    simulation: &Simulation,
    evidence: &Evidence,
    backlog: &[Waiting],
    state: State,
    invocation: &Invocation,
) -> Vec<Group> {
    let (cluster, autoscaler) = (simulation.cluster(), autoscaler(simulation));
    let context = Context {
        simulation,
        evidence,
        state,
        invocation,
    };
    let mut members = BTreeMap::<_, Vec<_>>::new();
    for entry in backlog {
        let plugins = if matches!(entry.cause, Cause::Rejected | Cause::Gated) {
            &entry.opinion.plugins[..]
        } else {
            &[]
        };
        members
            .entry((entry.cause, plugins, &entry.detail))
            .or_default()
            .push((cluster.pod(entry.pod), entry));
    }
    let groups = members
        .into_iter()
        .map(|((cause, plugins, detail), members)| {
            let disagreements = disagreements(&members, evidence);
            let gists = members.iter().map(|(_, entry)| &entry.opinion.gist);
            let detail = gists
                .filter(|_| cause == Cause::Rejected)
                .all_equal_value()
                .unwrap_or(detail);
            let is_hopeful =
                |(pod, entry): &Member<'_>| entry.opinion.could_use_new_node && !pod.is_daemon();
            let hope =
                autoscaler.filter(|_| cause == Cause::Rejected && members.iter().any(is_hopeful));
            let mut evidence_lines =
                context.observations(cause, &members, disagreements.is_empty());
            evidence_lines
                .extend(hope.map(|autoscaler| autoscaling::hope(autoscaler, members.len())));
            Group {
                cause,
                summary: summary(cause, plugins, detail),
                plugins: plugins.into(),
                pods: members
                    .iter()
                    .map(|(pod, _)| pod.key().to_string())
                    .collect(),
                oldest_seconds: members
                    .iter()
                    .filter_map(|(pod, _)| evidence.age(pod))
                    .max(),
                evidence: evidence_lines,
                disagreements,
                next: context.next(cause, &members),
            }
        });
    groups
        .sorted_by_key(|group| Reverse(group.pods.len()))
        .collect()
}

fn summary(cause: Cause, plugins: &[&str], detail: &str) -> String {
    match cause {
        Cause::Rejected if plugins.is_empty() => format!("rejected: {detail}"),
        Cause::Rejected => format!("rejected by {}: {detail}", plugins.join(", ")),
        Cause::NeverAttempted => "never attempted".into(),
        Cause::SchedulerError => "the last attempt ended in an error".into(),
        Cause::NotRequeued => "would be placed now, but still marked unschedulable".into(),
        Cause::WaitingForVictims => "waiting for preempted pods to terminate".into(),
        Cause::Gated => format!("gated: {detail}"),
        Cause::MissingScheduler => {
            format!("waiting for the scheduler {detail:?}, of which there is no sign")
        }
        Cause::OtherScheduler => format!("left to the scheduler {detail:?}"),
        Cause::Queued => "would be placed, and not yet attempted".into(),
        Cause::NotStarted if detail.is_empty() => "bound but not started".into(),
        Cause::NotStarted => format!("bound but not started: {detail}"),
        Cause::Terminating => "being deleted".into(),
    }
}

fn disagreements(members: &[Member<'_>], evidence: &Evidence) -> Vec<Disagreement> {
    let judged = members.iter().filter(|(_, entry)| {
        matches!(
            entry.cause,
            Cause::Rejected | Cause::NotRequeued | Cause::SchedulerError
        )
    });
    let differing = judged.filter_map(|(pod, entry)| {
        let (theirs, ours) = (evidence.last_attempt(pod)?.message, &entry.opinion);
        let is_same = ours.node.is_none()
            && ours.message.as_deref().map(filters_part) == Some(filters_part(theirs));
        (!is_same).then(|| (pod, theirs, verdict(ours)))
    });
    (differing.unique_by(|(_, theirs, ours)| (*theirs, ours.clone())))
        .map(|(pod, theirs, simulated)| Disagreement {
            pod: pod.key().to_string(),
            cluster: theirs.into(),
            simulated,
        })
        .collect()
}

/// What follows the first sentence is about preemption, and its wording varies with the release.
fn filters_part(message: &str) -> &str {
    message
        .split_once(". ")
        .map_or(message, |(first, _)| first)
        .trim_end_matches('.')
}

fn verdict(opinion: &Opinion) -> String {
    match (opinion.node, &opinion.message) {
        (Some(node), None) => format!("it fits on {node}"),
        (Some(node), Some(_)) => format!("it can preempt pods on {node}"),
        (None, message) => message.clone().unwrap_or_default(),
    }
}
