//! What became of each pod.

use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::{IndexedParallelIterator, IntoParallelIterator, ParallelIterator};
use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    analysis::{PodFate, PodOutcome, WhatIf},
    controllers::Removal,
    framework::Hint,
    model::{Cluster, Key, Owner, PodId},
    queue::{Answer, Place},
    report::{causes, words::agree},
    simulation::{Miss, Simulation, Stage},
};

const CLASSES_PER_TASK: usize = 8;

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PodResult {
    /// `namespace/name`.
    #[schemars(with = "String")]
    pub pod: Key,
    pub outcome: PodOutcome,
    /// Where it lands.
    pub node: Option<&'static str>,
    /// The node that it, or the pod that it replaces, was on.
    pub from: Option<&'static str>,
    /// For a pod left without a node, the scheduler's last message.
    pub message: Option<Arc<str>>,
    /// Why it is pending, gated, stranded or removed, in one line.
    pub cause: Option<Arc<str>>,
    /// When it came to this outcome, in virtual seconds.
    pub at: u64,
    /// Whether it landed at time zero, before any step.
    pub before_steps: bool,
    /// Whether its outcome follows from the attempts at time zero, as a preemption's does, and not from a step.
    pub happens_anyway: bool,
    /// Whether it was pending in the input.
    pub was_pending: bool,
    /// The pod that it was created in place of.
    #[schemars(with = "Option<String>")]
    pub replaces: Option<Key>,
    /// For a removed pod, the pod that was created in its place.
    #[schemars(with = "Option<String>")]
    pub replaced_by: Option<Key>,
    /// How many other nodes scored as well. The real scheduler may pick any of them.
    pub ties: usize,
    /// Up to three of those nodes.
    pub tied_with: Vec<&'static str>,
    /// The pods that it preempts.
    #[schemars(with = "Vec<String>")]
    pub victims: Vec<Key>,
    /// The plugins that rejected its first attempt.
    pub rejected_by: Vec<&'static str>,
    /// The first twenty events that requeued it. The periodic flush is not one.
    pub requeues: Vec<RequeueResult>,
    /// How many there were in all.
    pub requeue_count: usize,
    #[serde(skip)]
    pub owner: Option<Owner>,
    #[serde(skip)]
    pub is_new: bool,
    /// Whether a scale-down or a rollout removed it, or the pod that it replaces.
    #[serde(skip)]
    pub is_retired: bool,
    #[serde(skip)]
    pub is_daemon: bool,
    /// Whether it, or the pod that it replaces, was running in the input.
    #[serde(skip)]
    pub was_running: bool,
    /// The requeue to show in a table, in plain words.
    #[serde(skip)]
    pub woken_by: Option<String>,
    /// Why it, or the pod that it replaces, was removed.
    #[serde(skip)]
    pub removal: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct RequeueResult {
    /// As the scheduler's metrics label it, such as `NodeUpdateNodeTaint`.
    pub event: String,
    /// The plugin whose hint said yes; null where the queue asks none.
    pub plugin: Option<&'static str>,
    pub queue: QueueName,
    pub at: u64,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum QueueName {
    Active,
    Backoff,
}

impl PodResult {
    /// Whether its removal is just what was asked for: it is rolled or scaled away, or is a lost node's DaemonSet pod.
    pub fn is_incidental(&self) -> bool {
        self.is_retired
            || (self.is_daemon && self.outcome == PodOutcome::Removed && self.replaced_by.is_none())
    }
}

pub fn removal_words(cluster: &Cluster, removal: &Removal) -> String {
    match removal {
        Removal::Deleted => "deleted".into(),
        Removal::Preempted { by } => format!("preempted by {}", cluster.pod(*by).key()),
        Removal::Tainted(taint) => format!("evicted by taint {taint}"),
        Removal::Refused(why) => format!("failed: {why}"),
        Removal::AlreadyLeaving => "already terminating".into(),
        Removal::Drained => "drained".into(),
        Removal::Retired => "retired by its workload".into(),
        Removal::NodeDeleted => "lost with its node".into(),
    }
}

/// Why no hint fired.
fn miss_words(miss: &Miss) -> String {
    let Some((label, target)) = &miss.event else {
        return "the change that made room for it sends the queue no event".into();
    };
    let reasons = miss
        .answers
        .iter()
        .map(|&(_, answer)| answer)
        .dedup()
        .map(|answer| {
            let plugins = miss
                .answers
                .iter()
                .filter(|(_, other)| *other == answer)
                .map(|(plugin, _)| plugin)
                .collect_vec();
            match answer {
                Answer::Hint(Hint::Skip(why)) => {
                    format!("{} skipped it: {why}", plugins.iter().format(" and "))
                }
                _ => {
                    format!(
                        "{} {} not watch for that",
                        plugins.iter().format(" and "),
                        agree(plugins.len(), "does", "do")
                    )
                }
            }
        });
    format!(
        "it fits after the {} of {target}, but {}",
        label.in_words(),
        reasons.unique().format("; ")
    )
}

/// The scheduler's message, and its gist.
type Cause = (Option<Arc<str>>, Arc<str>);

fn cause_of(simulation: &Simulation, fate: &PodFate) -> Cause {
    let scheduler = simulation.scheduler();
    let Some(entry) = scheduler.queue_entry(fate.pod) else {
        return (
            None,
            causes::unqueued(scheduler.cluster().pod(fate.pod)).into(),
        );
    };
    match (&entry.gate, &fate.last_failure) {
        (Some((_, reason)), _) => (Some(reason.as_str().into()), reason.as_str().into()),
        (None, Some(failure)) => {
            let cause = match &failure.preemption {
                Some((node, _)) => {
                    format!(
                        "it waits for its victims to leave {}",
                        scheduler.cluster().node(*node).name()
                    )
                }
                None => causes::of_failure(failure, &scheduler.rejections(fate.pod)),
            };
            (Some(failure.message.as_str().into()), cause.into())
        }
        (None, None) => (None, "it has not been tried".into()),
    }
}

/// For the pods that are left in the queue. Finding one asks every filter about every node.
fn causes_by_class(what_if: &WhatIf) -> FxHashMap<u32, Cause> {
    let class = |fate: &PodFate| {
        what_if
            .after
            .scheduler()
            .queue_entry(fate.pod)
            .map(|entry| entry.class)
    };
    let examples = what_if
        .fates
        .iter()
        .filter_map(|fate| Some((class(fate)?, fate)))
        .unique_by(|&(class, _)| class);
    let examples = examples.collect_vec();
    if examples.len() <= CLASSES_PER_TASK {
        return examples
            .into_iter()
            .map(|(class, fate)| (class, cause_of(&what_if.after, fate)))
            .collect();
    }
    let examples = examples.into_par_iter().with_min_len(CLASSES_PER_TASK);
    examples
        .map_with(what_if.after.clone(), |after, (class, fate)| {
            (class, cause_of(after, fate))
        })
        .collect()
}

pub fn results(what_if: &WhatIf) -> Vec<PodResult> {
    let cluster = what_if.after.cluster();
    let key = |pod: PodId| cluster.pod(pod).key();
    let pending: rustc_hash::FxHashSet<_> = what_if
        .fates
        .iter()
        .filter(|fate| fate.was_pending)
        .map(|fate| fate.pod)
        .collect();
    let was_pending = |pod| pending.contains(&pod);
    let causes = causes_by_class(what_if);
    let results = what_if.fates.iter().map(|fate| {
        let pod = cluster.pod(fate.pod);
        let removal = fate
            .removal
            .as_ref()
            .map(|removal| removal_words(cluster, removal));
        let (message, cause) = match fate.outcome {
            PodOutcome::Pending | PodOutcome::Gated => {
                let (message, cause) = what_if
                    .after
                    .scheduler()
                    .queue_entry(fate.pod)
                    .and_then(|entry| causes.get(&entry.class))
                    .cloned()
                    .unwrap_or_else(|| cause_of(&what_if.after, fate));
                (message, Some(cause))
            }
            PodOutcome::Stranded => (
                None,
                Some(
                    what_if
                        .misses
                        .get(&fate.pod)
                        .map_or(
                            "no event that its rejectors watch came after room was made".into(),
                            miss_words,
                        )
                        .into(),
                ),
            ),
            PodOutcome::Removed => (None, removal.as_deref().map(Arc::from)),
            PodOutcome::Scheduled => (None, None),
        };
        let is_removed = fate.outcome == PodOutcome::Removed;
        let requeues = fate.requeues.iter().map(|requeue| RequeueResult {
            event: requeue.label.to_string(),
            plugin: requeue.plugin,
            queue: if requeue.to == Place::Active {
                QueueName::Active
            } else {
                QueueName::Backoff
            },
            at: requeue.at.as_secs(),
        });
        PodResult {
            pod: pod.key(),
            outcome: fate.outcome,
            node: pod.node_name().filter(|_| !is_removed),
            from: if is_removed {
                pod.node_name()
            } else {
                fate.replaces.and_then(|lost| cluster.pod(lost).node_name())
            },
            message,
            cause,
            at: fate.at.as_secs(),
            before_steps: fate.outcome == PodOutcome::Scheduled && fate.stage == Stage::Start,
            was_pending: fate.was_pending,
            replaces: fate.replaces.map(key),
            replaced_by: fate.replaced_by.map(key),
            ties: fate.ties.count,
            tied_with: fate
                .ties
                .first
                .iter()
                .map(|&node| cluster.node(node).name())
                .collect(),
            victims: fate.victims.iter().copied().map(key).collect(),
            rejected_by: fate.first_rejectors.clone(),
            requeues: requeues.collect(),
            requeue_count: fate.requeue_count,
            owner: pod.meta.controller().copied(),
            is_new: fate.is_new,
            is_retired: fate.removal == Some(Removal::Retired),
            is_daemon: pod.is_daemon(),
            happens_anyway: fate.happens_anyway,
            was_running: !was_pending(fate.replaces.unwrap_or(fate.pod))
                && fate.removal != Some(Removal::AlreadyLeaving)
                && (!fate.is_new || fate.replaces.is_some()),
            removal,
            woken_by: fate
                .telling_requeue
                .map(|(_, requeue)| match requeue.plugin {
                    Some(plugin) => format!("{} -> {plugin}", requeue.label.in_words()),
                    None => requeue.label.in_words(),
                })
                .or_else(|| fate.was_activated.then(|| "a plugin's activation".into())),
        }
    });
    results.collect()
}
