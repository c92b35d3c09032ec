//! What became of each pod.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    analysis::{LazyText, PendingReason, PendingReasons, PodFate, PodOutcome, Requeue, WhatIf},
    api_server::Removal,
    framework::Hint,
    model::{Cluster, Key, Owner, PodId},
    queue::{HintAnswer, Place},
    report::{
        causes,
        node_words::{Site, Sites},
        outlook::Outlook,
        words::{agree, count},
    },
    simulation::{Miss, Stage},
};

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
    #[schemars(with = "Option<String>")]
    pub cause: Option<LazyText>,
    /// For a pod that stays pending, what the cluster's autoscaler makes of it. If the verdict is
    /// `unknown`, the pod may yet get a node.
    pub autoscaler: Option<Outlook>,
    /// Whether it lands on a node that an autoscaler adds.
    pub on_new_node: bool,
    /// Whether it is a DaemonSet's, and starts on a node that is added.
    #[serde(skip)]
    pub comes_with_node: bool,
    /// For a stranded pod, the first later release whose hints would wake it, such as `1.36`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mended_in: Option<String>,
    /// When it came to this outcome, in virtual seconds.
    pub at: u64,
    /// Whether it landed at time zero, before any step.
    pub before_steps: bool,
    #[doc = "Whether its outcome follows from the attempts at time zero, as a preemption's does, \
             and not from a step."]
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
    pub has_workload: bool,
    /// The node that it is on, or was removed from.
    #[serde(skip)]
    pub site: Option<Site>,
    /// An autoscaler that is not simulated, and may add a node for it.
    #[serde(skip)]
    pub hope: Option<&'static str>,
    #[serde(skip)]
    pub is_new: bool,
    /// Whether a scale-down or a rollout removed it, or the pod that it replaces.
    #[serde(skip)]
    pub is_retired: bool,
    /// Whether it, or the pod that it replaces, was deleted outright, as by `kubectl delete`.
    #[serde(skip)]
    pub was_deleted: bool,
    #[serde(skip)]
    pub is_daemon: bool,
    #[serde(skip)]
    pub never_starts: bool,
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

impl RequeueResult {
    fn new(requeue: &Requeue) -> Self {
        let queue = match requeue.to {
            Place::Active => QueueName::Active,
            _ => QueueName::Backoff,
        };
        Self {
            event: requeue.label.to_string(),
            plugin: requeue.plugin,
            queue,
            at: requeue.at.as_secs(),
        }
    }
}

impl PodResult {
    /// One for each fate, in the same order.
    pub fn all(what_if: &WhatIf, reasons: &PendingReasons) -> Vec<Self> {
        let pending_at_start: FxHashSet<PodId> = what_if
            .fates
            .iter()
            .filter(|fate| fate.was_pending)
            .map(|fate| fate.pod)
            // A pod whose name is used again has no fate of its own.
            .chain(what_if.before.pending_pods())
            .collect();
        let after = &what_if.after;
        let added = after.autoscaled_nodes().into_iter();
        let new_nodes: FxHashSet<_> = added.map(|id| after.cluster().node(id).name()).collect();
        let sites = Sites::of(after.cluster());
        let mut results = Vec::with_capacity(what_if.fates.len());
        for fate in &what_if.fates {
            let mut result = Self::new(what_if.after.cluster(), fate, &pending_at_start);
            result.set_cause(what_if, reasons, fate.pod);
            result.autoscaler = Outlook::of(&what_if.outlooks, fate.pod);
            result.on_new_node = result.node.is_some_and(|node| new_nodes.contains(node));
            result.hope = what_if.outlooks.hope(fate.pod);
            result.site = match after.cluster().node_of(fate.pod) {
                Some(node) => Some(*sites.get(node)),
                None => result.site_in(after.cluster(), &what_if.before),
            };
            let is_added = |node| what_if.before.node_named(node).is_none();
            result.comes_with_node =
                result.is_daemon && !result.never_starts && result.node.is_some_and(is_added);
            results.push(result);
        }
        results
    }

    /// Leaves `message` and `cause` to `set_cause`.
    fn new(cluster: &Cluster, fate: &PodFate, pending_at_start: &FxHashSet<PodId>) -> Self {
        let pod = cluster.pod(fate.pod);
        let key_of = |pod: PodId| cluster.pod(pod).key();
        let (node, from) = if fate.outcome == PodOutcome::Removed {
            (None, pod.node_name())
        } else {
            let replaced = fate.replaces.map(|replaced| cluster.pod(replaced));
            (pod.node_name(), replaced.and_then(|pod| pod.node_name()))
        };
        let was_in_input = !fate.is_new || fate.replaces.is_some();
        let was_running = was_in_input
            && !pending_at_start.contains(&fate.replaces.unwrap_or(fate.pod))
            && fate.removal != Some(Removal::AlreadyLeaving);
        let tied_nodes = fate.ties.first.iter().map(|&node| cluster.node(node));
        let removal = fate.removal.as_ref();
        Self {
            pod: pod.key(),
            outcome: fate.outcome,
            node,
            from,
            message: None,
            cause: None,
            autoscaler: None,
            on_new_node: false,
            comes_with_node: false,
            mended_in: None,
            at: fate.at.as_secs(),
            before_steps: fate.outcome == PodOutcome::Scheduled && fate.stage == Stage::Start,
            happens_anyway: fate.happens_anyway,
            was_pending: fate.was_pending,
            replaces: fate.replaces.map(key_of),
            replaced_by: fate.replaced_by.map(key_of),
            ties: fate.ties.count,
            tied_with: tied_nodes.map(|node| node.name()).collect(),
            victims: fate.victims.iter().copied().map(key_of).collect(),
            rejected_by: fate.first_rejectors.clone(),
            requeues: fate.requeues.iter().map(RequeueResult::new).collect(),
            requeue_count: fate.requeue_count,
            owner: pod.meta.controller().copied(),
            has_workload: cluster.workload_of(pod).is_some(),
            site: None,
            hope: None,
            is_new: fate.is_new,
            is_retired: removal == Some(&Removal::Retired),
            was_deleted: removal == Some(&Removal::Deleted),
            is_daemon: pod.is_daemon(),
            never_starts: node.is_some()
                && (pod.start_blocker().is_some() || cluster.is_on_dead_node(fate.pod)),
            was_running,
            woken_by: requeue_words(fate),
            removal: removal.map(|removal| removal_words(cluster, removal)),
        }
    }

    fn site_in(&self, after: &Cluster, before: &Cluster) -> Option<Site> {
        let name = self.node.or(self.from)?;
        let site = |cluster: &Cluster| Some(Site::of(cluster.node(cluster.node_named(name)?)));
        let unknown = Site {
            name,
            pool: None,
            zone: None,
        };
        site(after).or_else(|| site(before)).or(Some(unknown))
    }

    /// Whether it takes the place of a pod that was pending in the input.
    pub fn replaces_pending_pod(&self) -> bool {
        self.replaces.is_some() && !self.was_running
    }

    fn set_cause(&mut self, what_if: &WhatIf, reasons: &PendingReasons, pod: PodId) {
        let cluster = what_if.after.cluster();
        match self.outcome {
            PodOutcome::Scheduled => {}
            PodOutcome::Removed => self.cause = self.removal.as_deref().map(LazyText::from),
            PodOutcome::Stranded => {
                self.cause = Some(stranding_words(what_if.misses.get(&pod)).into());
                let release = what_if.mended_in.get(&pod);
                self.mended_in = release.map(|version| format!("1.{}", version.minor));
            }
            PodOutcome::Pending | PodOutcome::Gated => match reasons.of(what_if, pod) {
                None => self.cause = Some(causes::unqueued(cluster.pod(pod)).into()),
                Some(PendingReason::Untried) => self.cause = Some("it has not been tried".into()),
                Some(PendingReason::Gated { reason }) => {
                    self.message = Some(reason.clone());
                    self.cause = Some(reason.clone().into());
                }
                Some(PendingReason::Nominated { message, node }) => {
                    let node = cluster.node(*node).name();
                    self.message = Some(message.clone());
                    self.cause = Some(format!("it waits for its victims to leave {node}").into());
                }
                Some(PendingReason::Rejected { message, cause }) => {
                    self.message = Some(message.clone());
                    self.cause = Some(cause.clone());
                }
            },
        }
    }

    pub fn is_unplaced(&self) -> bool {
        matches!(self.outcome, PodOutcome::Pending | PodOutcome::Gated)
    }

    /// Whether it is pending only as far as the input shows.
    pub fn is_unknown(&self) -> bool {
        self.autoscaler.as_ref().is_some_and(Outlook::is_unknown)
    }

    /// Whether its removal is just what was asked for: it is rolled or scaled away, or is a lost
    /// node's DaemonSet pod.
    pub fn is_incidental(&self) -> bool {
        self.is_retired
            || (self.is_daemon && self.outcome == PodOutcome::Removed && self.replaced_by.is_none())
    }
}

pub fn causes_by_pod(pods: &[PodResult]) -> FxHashMap<Key, &LazyText> {
    pods.iter()
        .filter_map(|pod| Some((pod.pod, pod.cause.as_ref()?)))
        .collect()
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

fn requeue_words(fate: &PodFate) -> Option<String> {
    match fate.decisive_requeue {
        Some(requeue) => {
            let mut words = requeue.label.in_words();
            if let Some(plugin) = requeue.plugin {
                words += &format!(" -> {plugin}");
            }
            Some(words)
        }
        None if fate.was_activated => Some("a plugin's activation".into()),
        None => None,
    }
}

/// Why no queueing hint requeued a stranded pod.
fn stranding_words(miss: Option<&Miss>) -> String {
    let Some(miss) = miss else {
        return "no event that its rejectors watch came after room was made".into();
    };
    let Some((label, object)) = &miss.event else {
        return "the change that made room for it sends the queue no event".into();
    };
    let mut reasons = Vec::new();
    for (_, answer) in &miss.answers {
        let plugins = miss
            .answers
            .iter()
            .filter(|(_, other)| other == answer)
            .map(|(plugin, _)| *plugin)
            .collect_vec();
        let names = plugins.join(" and ");
        let reason = if let HintAnswer::Hint(Hint::Skip(why)) = answer {
            format!("{names} skipped it: {why}")
        } else {
            let verb = agree(plugins.len(), "does", "do");
            format!("{names} {verb} not watch for that")
        };
        if !reasons.contains(&reason) {
            reasons.push(reason);
        }
    }
    format!(
        "it fits after the {} of {object}, but {}",
        label.in_words(),
        reasons.join("; ")
    )
}

/// The usual `which_nodes` of [`split_by_nodes`].
pub const ADDED_NODES: &str = "that autoscaling adds";

/// Tells the pods that land on an autoscaler's new nodes, if any do, from the others.
pub fn split_by_nodes<'a>(
    scheduled: impl Iterator<Item = &'a PodResult>,
    which_nodes: &str,
) -> Option<String> {
    let (new, present): (Vec<_>, Vec<_>) = scheduled.partition(|pod| pod.on_new_node);
    if new.is_empty() {
        return None;
    }
    let pods = count(new.len(), "pod");
    let land = agree(new.len(), "lands", "land");
    let clause = format!("{pods} {land} on nodes {which_nodes}");
    Some(match present.len() {
        0 => format!("{clause}."),
        others => format!("{clause}, and {others} on other nodes."),
    })
}
