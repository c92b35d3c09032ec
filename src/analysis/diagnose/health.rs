//! Whether the real scheduler is at work. Where the signals are missing or disagree, that is
//! unknown.

use itertools::Itertools;
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;

use super::{
    clock::LONGEST_READ,
    evidence::Evidence,
    lease::{self, LeaseState, LeaseStatus, scheduler_lease},
    log::{Log, Milestone},
    pod_status::waiting_reason,
};
use crate::{
    model::{
        Cluster, Key, Pod,
        kinds::evidence::{Event, SYSTEM_NAMESPACE},
    },
    simulation::Simulation,
};

/// A scheduler that has acted within this many seconds is at work, and a pod that is untried for
/// longer is neglected.
const LATELY: i64 = 120;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum SchedulerState {
    Healthy,
    Down,
    NoLeader,
    Unknown,
}

/// One piece of evidence. Times are in seconds.
#[derive(Clone, Debug)]
pub enum HealthSignal {
    Lease(LeaseStatus),
    LeaseUnreadable,
    LeaseMissing,
    /// One of the scheduler's own pods. `trouble` is `None` if it is ready.
    Pod {
        pod: Key,
        trouble: Option<&'static str>,
    },
    NoPods,
    /// When it last handled a pod.
    Acted {
        ago: i64,
        is_after_lease: bool,
    },
    /// Pods that it should have tried by now, and the age of the oldest.
    Neglected {
        pods: usize,
        longest: i64,
    },
    Log(Log),
}

pub struct Health {
    pub state: SchedulerState,
    pub signals: Vec<HealthSignal>,
}

/// kube-scheduler's own pods, by name.
pub fn scheduler_pods(cluster: &Cluster) -> Vec<&Pod> {
    let is_scheduler = |pod: &&Pod| {
        pod.namespace() == SYSTEM_NAMESPACE
            && ["component", "k8s-app"]
                .iter()
                .any(|key| pod.labels().get(key) == Some("kube-scheduler"))
    };
    cluster
        .pods()
        .map(|id| cluster.pod(id))
        .filter(is_scheduler)
        .sorted_by_key(|pod| pod.key())
        .collect()
}

pub fn health(simulation: &Simulation, evidence: &Evidence) -> Health {
    let observed = Observed::gather(simulation, evidence);
    Health {
        state: observed.state(),
        signals: observed.into_signals(),
    }
}

/// What is known of the scheduler.
struct Observed<'a> {
    evidence: &'a Evidence,
    lease: Option<LeaseStatus>,
    pods: Vec<&'a Pod>,
    /// How many seconds ago it last handled a pod.
    acted_ago: Option<i64>,
    /// Whether its Lease had run out by then.
    acted_after_lease: bool,
    neglected_ages: Vec<i64>,
}

impl<'a> Observed<'a> {
    fn gather(simulation: &'a Simulation, evidence: &'a Evidence) -> Self {
        let lease = evidence.leases.get(&scheduler_lease());
        let acted_at = last_action(simulation, evidence);
        let acted_after_lease = match (lease, acted_at) {
            (Some(lease), Some(moment)) => lease::had_expired_by(lease, moment),
            _ => false,
        };
        Self {
            evidence,
            lease: lease.map(|lease| LeaseStatus::of(lease, evidence.clock)),
            pods: scheduler_pods(simulation.cluster()),
            acted_ago: acted_at.and_then(|moment| evidence.clock.since(moment)),
            acted_after_lease,
            neglected_ages: neglected_ages(simulation, evidence),
        }
    }

    fn has_acted_lately(&self) -> bool {
        self.acted_ago
            .is_some_and(|ago| (-LONGEST_READ..=LATELY).contains(&ago))
    }

    fn is_stalled(&self) -> bool {
        !self.neglected_ages.is_empty() && !self.has_acted_lately()
    }

    fn are_pods_down(&self) -> bool {
        !self.pods.is_empty() && self.pods.iter().all(|pod| trouble(pod).is_some())
    }

    fn logs_end_with(&self, milestone: Milestone) -> bool {
        let logs = &self.evidence.logs;
        !logs.is_empty() && logs.iter().all(|log| log.ends_with(milestone))
    }

    /// Where its pods are visible, their status is better evidence than a log.
    fn has_exited_by_logs(&self) -> bool {
        self.pods.is_empty() && self.logs_end_with(Milestone::Exited)
    }

    fn state(&self) -> SchedulerState {
        match self.lease.as_ref().map(|lease| lease.state) {
            // The Lease is renewed apart from the scheduling loop, which may hang.
            Some(LeaseState::Held) if self.is_stalled() => SchedulerState::Unknown,
            Some(LeaseState::Held) => SchedulerState::Healthy,
            Some(LeaseState::Expired) => self.state_with_expired_lease(),
            Some(LeaseState::JustExpired | LeaseState::FromTheFuture) => SchedulerState::Unknown,
            Some(LeaseState::Undated) | None => self.state_without_lease(),
        }
    }

    fn state_with_expired_lease(&self) -> SchedulerState {
        // It may run without leader election, or with another Lease.
        if self.acted_after_lease && !self.is_stalled() {
            return SchedulerState::Unknown;
        }
        if self.are_pods_down() || self.has_exited_by_logs() {
            return SchedulerState::Down;
        }
        if self.acted_after_lease {
            SchedulerState::Unknown
        } else {
            SchedulerState::NoLeader
        }
    }

    fn state_without_lease(&self) -> SchedulerState {
        if self.has_acted_lately() {
            if self.evidence.clock.is_trusted() && !self.are_pods_down() {
                return SchedulerState::Healthy;
            }
            return SchedulerState::Unknown;
        }
        // A pod's status needs no clock.
        if self.are_pods_down() {
            return SchedulerState::Down;
        }
        // A log may be old, or a standby's, so it counts only where the backlog confirms it.
        if self.is_stalled() && self.has_exited_by_logs() {
            return SchedulerState::Down;
        }
        if self.is_stalled() && self.logs_end_with(Milestone::LostLease) {
            return SchedulerState::NoLeader;
        }
        SchedulerState::Unknown
    }

    fn into_signals(self) -> Vec<HealthSignal> {
        let mut signals = vec![match self.lease {
            Some(lease) => HealthSignal::Lease(lease),
            None if self.evidence.are_leases_unreadable => HealthSignal::LeaseUnreadable,
            None => HealthSignal::LeaseMissing,
        }];
        for pod in &self.pods {
            signals.push(HealthSignal::Pod {
                pod: pod.key(),
                trouble: trouble(pod),
            });
        }
        if self.pods.is_empty() {
            signals.push(HealthSignal::NoPods);
        }
        if let Some(ago) = self.acted_ago {
            signals.push(HealthSignal::Acted {
                ago,
                is_after_lease: self.acted_after_lease,
            });
        }
        if let Some(&longest) = self.neglected_ages.iter().max() {
            signals.push(HealthSignal::Neglected {
                pods: self.neglected_ages.len(),
                longest,
            });
        }
        for log in &self.evidence.logs {
            signals.push(HealthSignal::Log(log.clone()));
        }
        signals
    }
}

fn trouble(pod: &Pod) -> Option<&'static str> {
    if !pod.is_ready()
        && let Some(reason) = waiting_reason(pod)
    {
        return Some(reason);
    }
    if let Some(ready) = pod.status.condition("Ready")
        && !ready.holds()
    {
        return Some("not ready");
    }
    if pod.node_name.is_none() {
        return Some("on no node");
    }
    None
}

/// The latest moment at which one of our profiles is known to have acted.
fn last_action(simulation: &Simulation, evidence: &Evidence) -> Option<Timestamp> {
    let cluster = simulation.cluster();
    let settings = simulation.scheduler().settings();
    let is_ours = |event: &Event| {
        event.reporter().is_none_or(|reporter| {
            let mut profiles = settings.profiles.iter();
            profiles.any(|profile| profile.name == reporter)
        })
    };

    let mut latest = None;
    for event in evidence.events.values().flatten() {
        if is_ours(event) {
            latest = latest.max(event.last_timestamp);
        }
    }
    // It cannot have tried a pod before that was created, which the API server's clock dates.
    for id in cluster.pods() {
        let pod = cluster.pod(id);
        let was_tried =
            evidence.last_attempt(pod).is_some() || evidence.events_of(pod).any(is_ours);
        if was_tried && settings.profile_of(pod).is_some() {
            latest = latest.max(evidence.created(pod));
        }
    }
    latest
}

/// Of the pods, in any namespace, that the scheduler should have tried by now.
fn neglected_ages(simulation: &Simulation, evidence: &Evidence) -> Vec<i64> {
    let cluster = simulation.cluster();
    let mut ages = Vec::new();
    for id in cluster.pending_pods() {
        let pod = cluster.pod(id);
        if let Some(entry) = simulation.scheduler().queue_entry(id)
            && entry.gating.is_none()
            && !pod.is_terminating()
            && evidence.last_attempt(pod).is_none()
            && let Some(age) = evidence.age(pod)
            && age > LATELY
        {
            ages.push(age);
        }
    }
    ages
}
