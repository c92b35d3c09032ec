//! The answer of `resilience`.

mod view;

use std::collections::BTreeMap;

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Detail, Header, Page, Report, Source, autoscaling::Autoscaling, causes};
use crate::{
    analysis::resilience::{
        AffectedWorkload, Brake, Change, Disruption, DomainLoss, DownReason, Harm, Health,
        Resilience, unlabelled,
    },
    model::{Cluster, Key, PodId},
    simulation::Simulation,
};

const DOMAINS_SHOWN: usize = 20;

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ResilienceReport {
    #[serde(flatten)]
    header: Header,
    /// Whether every domain is survived, and neither the change nor a dead node causes trouble.
    survives: bool,
    /// The label whose values are the domains; null if each node is one.
    by: Option<String>,
    /// Whether the nodes are drained.
    drain: bool,
    disruption: Disruption,
    /// What was done before any loss; null without `-f` or steps.
    change: Option<ChangeResult>,
    /// What the nodes that are dead in the input leave down; null if that is survived.
    outage: Option<OutageResult>,
    /// The nodes that lack that label, and so are never lost.
    unlabelled_nodes: Vec<&'static str>,
    /// What is added for the pods that are pending already, before any loss.
    #[serde(flatten)]
    autoscaling: Autoscaling,
    /// Worst first.
    domains: Vec<DomainResult>,
}

/// Pods are named as they ran before, not by their replacements.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct DomainResult {
    /// The node, or the label's value.
    name: &'static str,
    /// How many nodes it has.
    nodes: usize,
    /// The what-if step that was simulated.
    step: String,
    /// False if a pod is pending, not recreated, not started or not evicted, if a stuck pod leaves
    /// its workload down or below its budget, or if the drain hangs.
    survives: bool,
    /// The pods whose replacements get no node.
    #[schemars(with = "Vec<String>")]
    pending: Vec<Key>,
    /// The pods that their workloads want back but cannot create.
    #[schemars(with = "Vec<String>")]
    not_recreated: Vec<Key>,
    /// The pods whose replacements get a node, but do not start.
    #[schemars(with = "Vec<String>")]
    not_started: Vec<Key>,
    /// The pods that nothing evicts from a failed node, other than those of StatefulSets.
    #[schemars(with = "Vec<String>")]
    not_evicted: Vec<Key>,
    /// The StatefulSets' pods that stay on a failed node, and so are not replaced.
    #[schemars(with = "Vec<String>")]
    stuck: Vec<Key>,
    /// The pods that an operator makes for their own node only. They do not count.
    #[schemars(with = "Vec<String>")]
    per_node: Vec<Key>,
    /// The pods that have no controller to bring them back.
    #[schemars(with = "Vec<String>")]
    lost: Vec<Key>,
    /// The pods whose replacements get a node only at the periodic flush.
    #[schemars(with = "Vec<String>")]
    stranded: Vec<Key>,
    /// The pods that are preempted to make room.
    #[schemars(with = "Vec<String>")]
    preempted: Vec<Key>,
    /// How many pods are replaced on other nodes without such a wait.
    moved: usize,
    /// How many more nodes `--autoscale` adds because of this loss.
    nodes_added: usize,
    /// Whether a node group is then at its maximum.
    at_max: bool,
    /// The workloads that lose a pod, worst first.
    workloads: Vec<WorkloadResult>,
    /// Set if the node controller's brake keeps a pod from being evicted.
    brake: Option<Brake>,
    /// What is left once the failed nodes are deleted too. Null unless an outage leaves a pod down.
    after_delete: Option<AfterDelete>,
    /// Why the drain hangs.
    blocked: Option<String>,
    /// Why the first pod that is pending, or else not recreated, or else not started, is so. Given
    /// for the twenty worst domains.
    cause: Option<String>,
    /// The `--autoscale` flags of the groups that outlive it.
    #[serde(skip)]
    autoscale: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct WorkloadResult {
    /// Such as `shop/deployment/web`.
    workload: String,
    /// Once nothing more happens.
    state: Health,
    available_before: usize,
    available: usize,
    /// Whether every pod that was available is lost, so that it has none until one is replaced.
    loses_every_pod: bool,
    /// Its state once the failed nodes are deleted too, where the domain has `afterDelete`.
    state_after_delete: Option<Health>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct AfterDelete {
    /// The pods whose replacements get no node.
    #[schemars(with = "Vec<String>")]
    pending: Vec<Key>,
    /// The pods that their workloads want back but cannot create.
    #[schemars(with = "Vec<String>")]
    not_recreated: Vec<Key>,
    /// The pods whose replacements get a node, but do not start.
    #[schemars(with = "Vec<String>")]
    not_started: Vec<Key>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct ChangeResult {
    steps: Vec<String>,
    /// The step that is refused or hangs, and why. No domain is then tried.
    blocked: Option<String>,
    /// The pods that it leaves pending with no domain lost.
    #[schemars(with = "Vec<String>")]
    pending: Vec<Key>,
    /// Each workload whose pods it leaves refused, and why.
    refused: Vec<String>,
}

/// The lists are those of a domain.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct OutageResult {
    #[schemars(with = "Vec<String>")]
    pending: Vec<Key>,
    #[schemars(with = "Vec<String>")]
    not_recreated: Vec<Key>,
    #[schemars(with = "Vec<String>")]
    not_started: Vec<Key>,
    #[schemars(with = "Vec<String>")]
    not_evicted: Vec<Key>,
    #[schemars(with = "Vec<String>")]
    stuck: Vec<Key>,
}

impl OutageResult {
    fn new(cluster: &Cluster, harm: &Harm) -> Option<Self> {
        if harm.is_survived() {
            return None;
        }
        Some(Self {
            pending: keys_of(cluster, &harm.pending),
            not_recreated: keys_of(cluster, &harm.not_recreated),
            not_started: keys_of(cluster, &harm.not_started),
            not_evicted: keys_of(cluster, &harm.not_evicted),
            stuck: keys_of(cluster, &harm.stuck),
        })
    }
}

impl ResilienceReport {
    /// `by` is the label whose values are the domains.
    pub fn new(
        resilience: Resilience,
        change: Change,
        by: Option<String>,
        disruption: Disruption,
        source: &Source,
    ) -> Self {
        let Resilience {
            base,
            losses,
            notes,
            ..
        } = resilience;
        let domains = losses
            .into_iter()
            .map(|loss| DomainResult::new(&base, loss))
            .collect_vec();
        let unlabelled_nodes = match &by {
            Some(label) => unlabelled(base.cluster(), label),
            None => Vec::new(),
        };
        let outage = OutageResult::new(base.cluster(), &change.outage);
        let change = ChangeResult::new(base.cluster(), change);
        let is_change_sound = change.as_ref().is_none_or(ChangeResult::is_sound);
        Self {
            header: Header::new("Resilience", source, &base, &notes),
            survives: is_change_sound
                && outage.is_none()
                && domains.iter().all(|domain| domain.survives),
            by,
            drain: disruption == Disruption::Drain,
            disruption,
            change,
            outage,
            unlabelled_nodes,
            autoscaling: Autoscaling::of(&base),
            domains,
        }
    }

    /// How many of the worst domains need a cause. Finding one runs every filter on every node, so
    /// it is done only for the rows that are shown.
    pub fn causes_shown(detail: Detail) -> Option<usize> {
        detail.limit(DOMAINS_SHOWN)
    }

    /// Words a domain's cause.
    pub fn describe(reason: DownReason<'_>) -> String {
        match reason {
            DownReason::Refused(message) => message,
            DownReason::HeldBack => "its controller holds the replacement back".into(),
            DownReason::NotQueued(pod) => causes::unqueued(pod),
            DownReason::NotStarted(pod) => match pod.start_blocker() {
                Some(blocker) => blocker.to_string(),
                None => "its replacement does not become ready".into(),
            },
            DownReason::Gated(reason) => reason.into(),
            DownReason::Unschedulable {
                failure,
                rejections,
            } => causes::of_failure(failure, &rejections),
        }
    }
}

impl DomainResult {
    fn new(base: &Simulation, loss: DomainLoss) -> Self {
        let DomainLoss {
            domain,
            harm,
            after_delete,
            cause,
        } = loss;
        let keys = |pods| keys_of(base.cluster(), pods);
        let mut autoscale = Vec::new();
        for group in base.node_groups() {
            let is_out = domain.outage().is_some_and(|label| group.is_in(label));
            if !is_out {
                autoscale.extend(["--autoscale".into(), group.as_flag()]);
            }
        }
        Self {
            name: domain.name,
            nodes: domain.nodes.len(),
            step: domain.step(domain.disruption).text,
            survives: harm.is_survived(),
            pending: keys(&harm.pending),
            not_recreated: keys(&harm.not_recreated),
            not_started: keys(&harm.not_started),
            not_evicted: keys(&harm.not_evicted),
            stuck: keys(&harm.stuck),
            per_node: keys(&harm.per_node),
            lost: keys(&harm.lost),
            stranded: keys(&harm.stranded),
            preempted: keys(&harm.preempted),
            moved: harm.moved.len(),
            nodes_added: harm.nodes_added,
            at_max: harm.is_at_max,
            workloads: workload_results(&harm, after_delete.as_ref()),
            brake: harm.brake,
            after_delete: after_delete.as_ref().map(|harm| AfterDelete {
                pending: keys(&harm.pending),
                not_recreated: keys(&harm.not_recreated),
                not_started: keys(&harm.not_started),
            }),
            blocked: harm.blocked,
            cause,
            autoscale,
        }
    }
}

fn keys_of(cluster: &Cluster, pods: &[PodId]) -> Vec<Key> {
    pods.iter().map(|&id| cluster.pod(id).key()).collect()
}

fn workload_results(harm: &Harm, after_delete: Option<&Harm>) -> Vec<WorkloadResult> {
    let states_after_delete: BTreeMap<_, _> = after_delete
        .iter()
        .flat_map(|harm| &harm.workloads)
        .map(|it| (it.workload, it.health))
        .collect();
    let result = |affected: &AffectedWorkload| {
        let Key { namespace, name } = affected.workload.key;
        let kind = affected.workload.kind.to_lowercase();
        WorkloadResult {
            workload: format!("{namespace}/{kind}/{name}"),
            state: affected.health,
            available_before: affected.available_before,
            available: affected.available,
            loses_every_pod: affected.loses_every_pod,
            state_after_delete: states_after_delete.get(&affected.workload).copied(),
        }
    };
    harm.workloads.iter().map(result).collect()
}

impl ChangeResult {
    fn new(cluster: &Cluster, change: Change) -> Option<Self> {
        if change.steps.is_empty() {
            return None;
        }
        let refused = change.refused.iter();
        Some(Self {
            blocked: change.blocked.map(|(step, why)| format!("{step}: {why}")),
            pending: keys_of(cluster, &change.pending),
            refused: refused.map(|(key, why)| format!("{key}: {why}")).collect(),
            steps: change.steps,
        })
    }

    fn is_sound(&self) -> bool {
        self.blocked.is_none() && self.pending.is_empty() && self.refused.is_empty()
    }
}

impl Report for ResilienceReport {
    fn header(&self) -> &Header {
        &self.header
    }

    fn has_passed(&self) -> bool {
        self.survives
    }

    fn render(&self, page: &mut Page, detail: Detail) {
        self.write(page, detail);
    }
}
