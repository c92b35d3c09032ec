//! Whether the real scheduler is at work. Where the signs are missing or disagree, that is unknown.

use itertools::Itertools;
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;

use super::{
    Evidence, Log, Turn,
    evidence::{CLOCK_SKEW, scheduler_lease},
};
use crate::{
    model::{
        Cluster, Key, Pod,
        kinds::evidence::{Event, LeaseSpec, SYSTEM_NAMESPACE},
    },
    simulation::Simulation,
};

/// kube-scheduler's, in seconds.
const DEFAULT_LEASE: i32 = 15;
/// A scheduler that has acted within this many seconds is at work, and a pod untried for longer is neglected.
const LATELY: i64 = 120;
/// A Lease is read after the clock is, so a slow read finds it renewed this many seconds "from now".
const LONGEST_READ: i64 = 600;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "SchedulerState")]
pub enum State {
    Healthy,
    Down,
    NoLeader,
    Unknown,
}

/// How the scheduler's Lease stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tenure {
    Held,
    /// So lately that a handover or a slow clock could explain it.
    JustLapsed,
    Lapsed,
    /// There is no time to hold it against.
    Undated,
    FromTheFuture,
}

/// One piece of evidence. Times are seconds ago.
#[derive(Clone, Debug)]
pub enum Sign {
    Lease {
        tenure: Tenure,
        holder: Option<String>,
        renewed: Option<i64>,
        lasts: i64,
    },
    NoLease {
        is_unreadable: bool,
    },
    /// `trouble` is `None` if it is ready.
    Pod {
        pod: Key,
        trouble: Option<&'static str>,
    },
    NoPods,
    Acted {
        ago: i64,
        is_after_lease: bool,
    },
    Neglected {
        pods: usize,
        longest: i64,
    },
    Log(Log),
}

pub struct Health {
    pub state: State,
    pub signs: Vec<Sign>,
}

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
    let (clock, mut signs) = (evidence.clock, Vec::new());
    let lease = evidence.leases.get(&scheduler_lease());
    let tenure = lease.map(|lease| tenure(lease, evidence));
    signs.push(match lease.zip(tenure) {
        Some((lease, tenure)) => Sign::Lease {
            tenure,
            holder: holder(lease).map(Into::into),
            renewed: lease.renew_time.and_then(|renewed| clock.since(renewed)),
            lasts: duration(lease),
        },
        None => Sign::NoLease {
            is_unreadable: evidence.are_leases_unreadable,
        },
    });

    let pods = scheduler_pods(simulation.cluster());
    signs.extend(pods.iter().map(|pod| Sign::Pod {
        pod: pod.key(),
        trouble: trouble(pod),
    }));
    signs.extend(pods.is_empty().then_some(Sign::NoPods));

    let acted = last_action(simulation, evidence);
    let is_after_lease = lease.zip(acted).is_some_and(|(lease, acted)| {
        lease.renew_time.is_some_and(|renewed| {
            acted.as_second() - renewed.as_second() > duration(lease) + CLOCK_SKEW
        })
    });
    let acted = acted.and_then(|acted| clock.since(acted));
    signs.extend(acted.map(|ago| Sign::Acted {
        ago,
        is_after_lease,
    }));
    let has_acted_lately = acted.is_some_and(|ago| (-LONGEST_READ..=LATELY).contains(&ago));

    let neglected = neglected_ages(simulation, evidence);
    signs.extend(neglected.iter().max().map(|&longest| Sign::Neglected {
        pods: neglected.len(),
        longest,
    }));
    let is_stalled = !neglected.is_empty() && !has_acted_lately;
    signs.extend(evidence.logs.iter().cloned().map(Sign::Log));

    let are_pods_down = !pods.is_empty() && pods.iter().all(|pod| trouble(pod).is_some());
    let logs_end_in = |turn| {
        !evidence.logs.is_empty()
            && evidence.logs.iter().all(|log| {
                log.last_turn
                    .as_ref()
                    .is_some_and(|(last, _)| *last == turn)
            })
    };
    let state = match tenure {
        // The Lease is renewed apart from the scheduling loop, which may hang.
        Some(Tenure::Held) if is_stalled => State::Unknown,
        Some(Tenure::Held) => State::Healthy,
        Some(Tenure::Lapsed) if is_after_lease && !is_stalled => State::Unknown,
        Some(Tenure::Lapsed) if are_pods_down || (pods.is_empty() && logs_end_in(Turn::Exited)) => {
            State::Down
        }
        Some(Tenure::Lapsed) if !is_after_lease => State::NoLeader,
        Some(Tenure::Lapsed | Tenure::JustLapsed | Tenure::FromTheFuture) => State::Unknown,
        // A pod's status needs no clock.
        _ if are_pods_down && !has_acted_lately => State::Down,
        _ if has_acted_lately && clock.is_trusted() && !are_pods_down => State::Healthy,
        // A log may be old, or a standby's, so it counts only where the backlog bears it out.
        _ if is_stalled && pods.is_empty() && logs_end_in(Turn::Exited) => State::Down,
        _ if is_stalled && logs_end_in(Turn::LostLease) => State::NoLeader,
        _ => State::Unknown,
    };
    Health { state, signs }
}

fn holder(lease: &LeaseSpec) -> Option<&str> {
    lease
        .holder_identity
        .as_deref()
        .filter(|holder| !holder.is_empty())
}

fn duration(lease: &LeaseSpec) -> i64 {
    lease
        .lease_duration_seconds
        .filter(|&seconds| seconds > 0)
        .unwrap_or(DEFAULT_LEASE)
        .into()
}

pub(super) fn tenure(lease: &LeaseSpec, evidence: &Evidence) -> Tenure {
    match lease
        .renew_time
        .filter(|_| evidence.clock.is_trusted())
        .and_then(|renewed| evidence.clock.since(renewed))
    {
        None => Tenure::Undated,
        Some(ago) if ago < -LONGEST_READ => Tenure::FromTheFuture,
        Some(ago) if ago <= duration(lease) && holder(lease).is_some() => Tenure::Held,
        Some(ago) if ago <= duration(lease) + CLOCK_SKEW => Tenure::JustLapsed,
        Some(_) => Tenure::Lapsed,
    }
}

fn trouble(pod: &Pod) -> Option<&'static str> {
    let not_ready = pod
        .status
        .condition("Ready")
        .is_some_and(|ready| !ready.holds())
        .then_some("not ready");
    let waiting = super::backlog::waiting_reason(pod).filter(|_| !pod.is_ready());
    waiting
        .or(not_ready)
        .or(pod.node_name.is_none().then_some("on no node"))
}

/// The latest moment at which one of our profiles is known to have acted.
fn last_action(simulation: &Simulation, evidence: &Evidence) -> Option<Timestamp> {
    let (cluster, settings) = (simulation.cluster(), simulation.scheduler().settings());
    let is_ours = |event: &&Event| {
        event.reporter().is_none_or(|reporter| {
            settings
                .profiles
                .iter()
                .any(|profile| profile.name == reporter)
        })
    };
    let events = evidence
        .events
        .values()
        .flatten()
        .filter(is_ours)
        .filter_map(|event| event.last_timestamp);
    // It cannot have tried a pod before that was created, which the API server's clock dates.
    let tried = cluster.pods().map(|id| cluster.pod(id)).filter(|pod| {
        (evidence.last_attempt(pod).is_some()
            || evidence.events_of(pod).any(|event| is_ours(&event)))
            && settings.profile_of(pod).is_some()
    });
    events
        .chain(tried.filter_map(|pod| evidence.created(pod)))
        .max()
}

/// Of the pods, in any namespace, that the scheduler should have tried by now.
fn neglected_ages(simulation: &Simulation, evidence: &Evidence) -> Vec<i64> {
    let cluster = simulation.cluster();
    let is_queued = |&id: &_| {
        simulation
            .scheduler()
            .queue_entry(id)
            .is_some_and(|entry| entry.gate.is_none())
    };
    let queued = cluster
        .pending_pods()
        .filter(is_queued)
        .map(|id| cluster.pod(id));
    let untried =
        queued.filter(|pod| !pod.is_terminating() && evidence.last_attempt(pod).is_none());
    untried
        .filter_map(|pod| evidence.age(pod))
        .filter(|&age| age > LATELY)
        .collect()
}
