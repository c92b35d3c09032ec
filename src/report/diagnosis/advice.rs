//! The evidence for each group of the backlog, and what to do about it.

use itertools::Itertools;

use crate::{
    analysis::diagnose::{Cause, Evidence, NODE_MISSING, NODE_UNREADY, State, Waiting},
    model::{Pod, name_some},
    report::{Invocation, header::age},
    simulation::{Simulation, steps::shell_line},
};

/// A repeating event is written out again every half hour, so an older one shows that the repeats have stopped.
const STALE_EVENT: i64 = 40 * 60;

pub type Member<'a> = (&'a Pod, &'a Waiting);

pub struct Context<'a> {
    pub simulation: &'a Simulation,
    pub evidence: &'a Evidence,
    pub state: State,
    pub invocation: &'a Invocation,
}

impl Context<'_> {
    pub fn observations(
        &self,
        cause: Cause,
        members: &[Member<'_>],
        is_agreed: bool,
    ) -> Vec<String> {
        let evidence = self.evidence;
        let attempts = members
            .iter()
            .filter_map(|(pod, _)| Some((pod.key(), evidence.last_attempt(pod)?)))
            .collect_vec();
        let last_word = attempts
            .first()
            .map(|(pod, attempt)| format!("The cluster last said of {pod}: {}", attempt.message));
        match cause {
            Cause::Rejected if attempts.is_empty() => {
                vec![
                    "This is the simulation's verdict: the cluster has recorded no attempt.".into(),
                ]
            }
            Cause::Rejected if is_agreed => vec!["The cluster's own last message agrees.".into()],
            Cause::NeverAttempted => {
                let unfit = members
                    .iter()
                    .filter(|(_, entry)| entry.opinion.node.is_none())
                    .collect_vec();
                let (fit, all) = (members.len() - unfit.len(), members.len());
                let record = format!(
                    "No PodScheduled condition or FailedScheduling event shows an attempt. Each tried alone, {fit} of {all} \
                 would be placed."
                );
                let example = unfit.first().map(|(pod, entry)| {
                    format!("{} would not: {}.", pod.key(), entry.opinion.gist)
                });
                [record].into_iter().chain(example).collect()
            }
            Cause::WaitingForVictims => {
                let victims = members
                    .iter()
                    .flat_map(|(_, entry)| &entry.victims)
                    .sorted()
                    .dedup()
                    .collect_vec();
                let late = self
                    .overdue(members)
                    .map(|late| format!(", up to {} past the grace period", age(late)));
                let names = name_some(victims.iter());
                vec![format!(
                    "Still terminating on the nominated nodes{}: {names}.",
                    late.unwrap_or_default()
                )]
            }
            Cause::MissingScheduler => {
                let silence = match self.meant_by(members[0].1) {
                    Some(_) => "No pod has been handled by it.",
                    None => {
                        "No pod has been handled by it, and no live Lease or ready pod bears its name."
                    }
                };
                [silence.into()]
                    .into_iter()
                    .chain(self.lapsed_leases(members[0].1))
                    .collect()
            }
            Cause::OtherScheduler => last_word
                .into_iter()
                .chain(self.lapsed_leases(members[0].1))
                .collect(),
            Cause::NotRequeued => {
                let silence = self.silence(members).map(age);
                silence
                    .map(|age| {
                        format!(
                            "No retry has been reported for {age}, though one is due every 5m30s."
                        )
                    })
                    .into_iter()
                    .collect()
            }
            Cause::SchedulerError if is_agreed => last_word.into_iter().collect(),
            Cause::NotStarted => {
                let nodes = members
                    .iter()
                    .filter_map(|(pod, _)| pod.node_name())
                    .sorted()
                    .dedup()
                    .collect_vec();
                vec![format!(
                    "On {}. The scheduler's part is done.",
                    name_some(nodes.iter())
                )]
            }
            _ => Vec::new(),
        }
    }

    pub fn next(&self, cause: Cause, members: &[Member<'_>]) -> String {
        let ((pod, entry), state) = (members[0], self.state);
        let target = shell_line(&[pod.name(), "-n", pod.namespace()]);
        let explain = || self.invocation.schedsim(&format!("explain {target}"));
        let needs_scheduler = matches!(
            cause,
            Cause::NeverAttempted | Cause::NotRequeued | Cause::Queued
        );
        match cause {
            _ if needs_scheduler && matches!(state, State::Down | State::NoLeader) => {
                "bring the scheduler back.".into()
            }
            Cause::NeverAttempted if state == State::Healthy => {
                "the queue may be long: see whether the metric scheduler_pending_pods{queue=\"active\"} falls.".into()
            }
            Cause::NeverAttempted => "check the scheduler, as above.".into(),
            Cause::Rejected => format!("`{}` shows what rules out each node.", explain()),
            Cause::SchedulerError => "the scheduler retries by itself; if the error lasts, read its log.".into(),
            Cause::NotRequeued if self.silence(members).is_some() => {
                "the scheduler may hang: read its log, and see whether a new pod gets a node.".into()
            }
            Cause::NotRequeued => {
                "a pod that no event requeues is retried within 5m30s. If it is refused again, the real \
                               scheduler has a rule that is not modelled: pass its --scheduler-config."
                    .into()
            }
            Cause::WaitingForVictims if self.overdue(members).is_some() => "check their finalizers and kubelet.".into(),
            Cause::WaitingForVictims => "wait out their grace period.".into(),
            Cause::Gated if pod.is_gated() => "ask the controller that owns the gate why it has not removed it.".into(),
            Cause::Gated => format!("`{}` shows what would release it.", explain()),
            Cause::MissingScheduler if let Some(meant) = self.meant_by(entry) => {
                format!("correct spec.schedulerName. Did you mean {meant:?}?")
            }
            Cause::MissingScheduler => format!(
                "start that scheduler, or correct spec.schedulerName. `{}` shows whether they would fit.",
                shell_line(&["--treat-as-default", &entry.detail])
            ),
            Cause::OtherScheduler => "check that scheduler, which is not modelled here.".into(),
            Cause::Queued => "nothing, if the scheduler is at work.".into(),
            Cause::NotStarted if entry.detail == NODE_MISSING => {
                "nothing: the pod garbage collector deletes the pods of a node that is gone.".into()
            }
            Cause::NotStarted if entry.detail == NODE_UNREADY => "check the node and its kubelet.".into(),
            Cause::NotStarted => {
                format!(
                    "`{}` shows what the kubelet waits for.",
                    self.invocation.kubectl(&format!("describe pod {target}"))
                )
            }
            Cause::Terminating => "if this lasts, check their finalizers and kubelet.".into(),
        }
    }

    fn meant_by(&self, entry: &Waiting) -> Option<&str> {
        self.simulation
            .scheduler()
            .settings()
            .profile_meant_by(&entry.detail)
    }

    fn lapsed_leases(&self, entry: &Waiting) -> Vec<String> {
        let leases = self
            .evidence
            .lapsed_leases(&entry.detail)
            .filter(|_| self.meant_by(entry).is_none());
        leases
            .map(|lease| format!("The Lease {lease} has expired."))
            .collect()
    }

    /// How long it is since any of these pods was reported to fail, if that is too long.
    fn silence(&self, members: &[Member<'_>]) -> Option<i64> {
        let ages = members
            .iter()
            .filter_map(|(pod, _)| self.evidence.since_last_failure(pod));
        ages.min().filter(|&seconds| seconds > STALE_EVENT)
    }

    /// The longest that a victim has outstayed its grace period.
    fn overdue(&self, members: &[Member<'_>]) -> Option<i64> {
        let cluster = self.simulation.cluster();
        let victims = members
            .iter()
            .flat_map(|(_, entry)| &entry.victims)
            .filter_map(|&key| cluster.pod_named(key));
        victims
            .filter_map(|id| self.evidence.overdue(cluster.pod(id)))
            .max()
    }
}
