//! The root cause of each Pending pod.

use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};
use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Evidence, Tenure, evidence::CLOCK_SKEW, health::tenure};
use crate::{
    analysis::{Explained, PodVerdict, explain, obstacles::is_beyond_any_node, replica_groups},
    framework::Settings,
    model::{Cluster, Key, Pod, PodId, Symbol},
    scheduler::{Failure, Rejection},
    simulation::Simulation,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "BacklogCause")]
pub enum Cause {
    NeverAttempted,
    Rejected,
    SchedulerError,
    NotRequeued,
    WaitingForVictims,
    Gated,
    MissingScheduler,
    OtherScheduler,
    Queued,
    NotStarted,
    Terminating,
}

/// Our own verdict on a class of pods, without the bulk of an answer for each node.
#[derive(Default)]
pub struct Opinion {
    /// The FailedScheduling text, if they fit nowhere as things stand.
    pub message: Option<String>,
    /// Why they fit nowhere, or are gated.
    pub gist: String,
    /// The same without what is peculiar to these pods.
    pub root: String,
    pub could_use_new_node: bool,
    pub plugins: Vec<&'static str>,
    /// Where they go, if need be by preemption.
    pub node: Option<&'static str>,
    pub caveats: Vec<String>,
    is_gated: bool,
    is_foreign: bool,
}

pub struct Waiting {
    pub pod: PodId,
    pub cause: Cause,
    /// What tells this from others of the same cause: a gist, a scheduler's name, a waiting reason.
    pub detail: String,
    pub opinion: Arc<Opinion>,
    /// The terminating pods that it waits for.
    pub victims: Vec<Key>,
}

/// Words a failure's gist and its root, given the rejections by node.
type Gist = fn(&Failure, &[Vec<Rejection>]) -> (String, String);

/// Every Pending pod of the namespace, or of all, by name.
pub fn backlog(
    simulation: &Simulation,
    evidence: &Evidence,
    namespace: Option<Symbol>,
    gist: Gist,
) -> Vec<Waiting> {
    let cluster = simulation.cluster();
    let is_wanted =
        |&id: &PodId| namespace.is_none_or(|namespace| cluster.pod(id).namespace() == namespace);
    let classes = replica_groups(simulation, cluster.pending_pods().filter(is_wanted));
    let opinions: Vec<_> = (classes.par_iter())
        .map_with(simulation.clone(), |simulation, class| {
            Arc::new(Opinion::new(
                simulation.cluster(),
                explain(simulation, class[0]),
                gist,
            ))
        })
        .collect();
    let mut judge = Judge {
        cluster,
        evidence,
        settings: simulation.scheduler().settings(),
        known_schedulers: FxHashMap::default(),
    };
    let mut waiting = Vec::new();
    for (class, opinion) in classes.iter().zip(&opinions) {
        waiting.extend(class.iter().map(|&id| judge.unbound(id, opinion)));
    }
    for id in cluster.pods().filter(is_wanted) {
        let pod = cluster.pod(id);
        if pod.node_name.is_some() && pod.status.phase.is_some_and(|phase| phase == "Pending") {
            let (cause, detail) = match pod.is_terminating() {
                true => (Cause::Terminating, String::new()),
                false => (
                    Cause::NotStarted,
                    node_trouble(cluster, id)
                        .or(waiting_reason(pod))
                        .unwrap_or_default()
                        .into(),
                ),
            };
            waiting.push(Waiting {
                pod: id,
                cause,
                detail,
                opinion: Arc::default(),
                victims: Vec::new(),
            });
        }
    }
    waiting.sort_by_key(|entry| cluster.pod(entry.pod).key());
    waiting
}

pub const NODE_MISSING: &str = "its node is not in the cluster";
pub const NODE_UNREADY: &str = "its node is not ready";

fn node_trouble(cluster: &Cluster, pod: PodId) -> Option<&'static str> {
    let Some(node) = cluster.node_of(pod) else {
        return Some(NODE_MISSING);
    };
    let mut conditions = cluster.node(node).status.conditions.iter();
    conditions
        .any(|condition| condition.kind == "Ready" && !condition.holds())
        .then_some(NODE_UNREADY)
}

/// Containers that wait for an init container say only `PodInitializing`, so any other reason comes first.
pub(super) fn waiting_reason(pod: &Pod) -> Option<&'static str> {
    let reasons = pod
        .status
        .all_containers()
        .filter_map(|status| status.state.waiting.as_ref()?.reason);
    reasons
        .min_by_key(|reason| *reason == "PodInitializing")
        .map(|reason| reason.as_str())
}

impl Opinion {
    fn new(cluster: &Cluster, explained: Explained, gist: Gist) -> Self {
        let plugins = explained
            .rejectors
            .iter()
            .map(|&(plugin, _)| plugin)
            .collect();
        let mut this = Self {
            plugins,
            caveats: explained.caveats,
            ..Self::default()
        };
        match explained.verdict {
            PodVerdict::Fits(ranking) => {
                this.node = ranking.best().next().map(|node| cluster.node(node).name())
            }
            PodVerdict::Fails(failure) => {
                (this.gist, this.root) = gist(&failure, &explained.rejections);
                this.could_use_new_node = !is_beyond_any_node(&explained.rejections);
                this.node = failure
                    .preemption
                    .map(|(node, _)| cluster.node(node).name());
                this.message = Some(failure.message);
            }
            PodVerdict::Gated { reason } => (this.is_gated, this.gist) = (true, reason),
            PodVerdict::OtherScheduler => this.is_foreign = true,
            PodVerdict::Terminating | PodVerdict::Bound => {}
        }
        this
    }
}

struct Judge<'a> {
    cluster: &'a Cluster,
    evidence: &'a Evidence,
    settings: &'a Settings,
    /// Whether there is a sign of the scheduler of each name.
    known_schedulers: FxHashMap<Symbol, bool>,
}

impl Judge<'_> {
    fn unbound(&mut self, id: PodId, opinion: &Arc<Opinion>) -> Waiting {
        let pod = self.cluster.pod(id);
        let (attempt, victims) = (self.evidence.last_attempt(pod), self.victims(pod));
        let is_overdue = self.evidence.age(pod).is_some_and(|age| age > CLOCK_SKEW);
        let scheduler = pod.shape.scheduler_name;
        let (cause, detail) = match attempt {
            _ if pod.is_terminating() => (Cause::Terminating, String::new()),
            _ if opinion.is_gated => (Cause::Gated, opinion.gist.clone()),
            _ if opinion.is_foreign && pod.is_gated() => {
                let gates = pod
                    .spec()
                    .scheduling_gates
                    .iter()
                    .map(|gate| &gate.name)
                    .join(" ");
                (
                    Cause::Gated,
                    format!("waiting for scheduling gates: [{gates}]"),
                )
            }
            _ if opinion.is_foreign && self.exists(scheduler) => {
                (Cause::OtherScheduler, scheduler.to_string())
            }
            _ if opinion.is_foreign => (Cause::MissingScheduler, scheduler.to_string()),
            _ if !victims.is_empty() => (Cause::WaitingForVictims, String::new()),
            None if is_overdue => (Cause::NeverAttempted, String::new()),
            Some(attempt) if attempt.is_error => (Cause::SchedulerError, String::new()),
            _ if opinion.node.is_none() => (Cause::Rejected, opinion.root.clone()),
            Some(_) => (Cause::NotRequeued, String::new()),
            None => (Cause::Queued, String::new()),
        };
        Waiting {
            pod: id,
            cause,
            detail,
            opinion: opinion.clone(),
            victims,
        }
    }

    fn victims(&self, pod: &Pod) -> Vec<Key> {
        let node = pod
            .status
            .nominated_node_name
            .and_then(|name| self.cluster.node_named(&name));
        let neighbours = node
            .into_iter()
            .flat_map(|node| self.cluster.pods_on(node))
            .map(|&id| self.cluster.pod(id));
        neighbours
            .filter(|other| other.is_terminating() && other.priority() < pod.priority())
            .map(Pod::key)
            .collect()
    }

    /// No API lists schedulers, so any sign counts: a Lease or a pod named after it, or a pod that it has handled.
    fn exists(&mut self, scheduler: Symbol) -> bool {
        let (cluster, evidence) = (self.cluster, self.evidence);
        // The default scheduler's own Lease and pods bear a name that is a near miss of its profile's.
        let may_be_named = self.settings.profile_meant_by(&scheduler).is_none();
        *self.known_schedulers.entry(scheduler).or_insert_with(|| {
            let mut namesakes = evidence
                .leases
                .iter()
                .filter(|(key, _)| key.name.contains(scheduler.as_str()));
            (may_be_named && namesakes.any(|(_, lease)| tenure(lease, evidence) != Tenure::Lapsed))
                || cluster.pods().map(|id| cluster.pod(id)).any(|pod| {
                    match pod.shape.scheduler_name == scheduler {
                        true => pod.node_name.is_some() || evidence.last_attempt(pod).is_some(),
                        false => {
                            may_be_named
                                && pod.is_ready()
                                && pod.name().starts_with(scheduler.as_str())
                        }
                    }
                })
        })
    }
}
