//! Takes each node, or each group of nodes, away in turn, and sees which running pods pay for it.
//!
//! Each domain's loss is played on its own fork of one settled simulation. Only a summary is kept
//! of each, so the few whose cause is asked for are played a second time.

use std::{cmp::Reverse, collections::BTreeMap};

use itertools::Itertools;
use rayon::iter::{IntoParallelRefIterator, ParallelIterator};

use super::{PodFate, PodOutcome, caveats, fates::fates};
use crate::{
    api_server::Removal,
    controllers::workloads,
    model::{Cluster, Node, Notes, Pod, PodId, Selector, Symbol, did_you_mean, name_some},
    scheduler::{Failure, Rejection},
    simulation::{
        Simulation,
        kubectl::{Status, StepError},
        step::{Action, Delete, Drain, DrainOptions, Nodes, Step},
    },
};

/// How nodes are taken away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Disruption {
    Delete,
    /// Evicts their pods, within the pods' disruption budgets.
    Drain,
}

/// Nodes that are lost together.
pub struct Domain {
    /// The node's name, or the label's value.
    pub name: &'static str,
    pub node_count: usize,
    /// The step that takes them away.
    pub step: Step,
    /// Set if a whole place is out, such as a zone: the key of the label whose value is `name`.
    outage_key: Option<Symbol>,
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum DomainError {
    #[error("the cluster has no nodes")]
    NoNodes,
    #[error("no node has the label {label:?}.{hint}")]
    UnknownLabel { label: String, hint: String },
}

/// What the loss of one domain does. The pods are those that ran before, not their replacements.
#[derive(Default)]
pub struct Harm {
    pub pending: Vec<PodId>,
    /// Their workloads want them back, but cannot create them.
    pub not_recreated: Vec<PodId>,
    /// They have no controller.
    pub lost: Vec<PodId>,
    pub stranded: Vec<PodId>,
    pub preempted: Vec<PodId>,
    pub moved: Vec<PodId>,
    /// Why the drain hangs.
    pub blocked: Option<String>,
    /// How many nodes `--autoscale` adds because of it.
    pub nodes_added: usize,
    /// Whether a node group is then at its maximum.
    pub is_at_max: bool,
}

/// Why a displaced pod does not come back.
pub enum DownReason<'a> {
    /// The API server refuses its replacement.
    Refused(String),
    /// Its controller creates no replacement, as when a StatefulSet waits for an earlier pod.
    HeldBack,
    /// The replacement is in no scheduling queue.
    NotQueued(&'a Pod),
    /// A PreEnqueue plugin holds the replacement, for this reason.
    Gated(&'a str),
    Unschedulable {
        failure: &'a Failure,
        /// By node.
        rejections: Vec<Vec<Rejection>>,
    },
}

pub struct DomainLoss {
    pub domain: Domain,
    pub harm: Harm,
    /// Why the first pod that is pending, or else not recreated, is so. Set by `find_causes`.
    pub cause: Option<String>,
}

pub struct Resilience {
    /// The settled cluster that every loss starts from.
    pub base: Simulation,
    /// Worst first.
    pub losses: Vec<DomainLoss>,
    pub notes: Notes,
}

impl Domain {
    /// One domain for each node or, with `label`, for each value of that label.
    pub fn all(
        cluster: &Cluster,
        label: Option<&str>,
        disruption: Disruption,
    ) -> Result<Vec<Self>, DomainError> {
        let mut node_counts = BTreeMap::<_, usize>::new();
        for node in nodes(cluster) {
            let name = match label {
                Some(label) => node.labels().get(label),
                None => Some(node.name()),
            };
            if let Some(name) = name {
                *node_counts.entry(name).or_default() += 1;
            }
        }
        if node_counts.is_empty() {
            return Err(match label {
                Some(label) => unknown_label(cluster, label),
                None => DomainError::NoNodes,
            });
        }
        let domains = node_counts
            .into_iter()
            .map(|(name, node_count)| Self::new(name, node_count, label, disruption));
        Ok(domains.collect())
    }

    fn new(
        name: &'static str,
        node_count: usize,
        label: Option<&str>,
        disruption: Disruption,
    ) -> Self {
        let nodes = match label {
            Some(label) => Nodes::Selected(Selector::equals(label, name)),
            None => Nodes::named(name),
        };
        let action = match disruption {
            Disruption::Delete => Action::Delete(Delete::of(nodes.to_objects())),
            Disruption::Drain => Action::Drain(Drain {
                nodes,
                options: DrainOptions::for_any_pod(),
            }),
        };
        let outage_key = match disruption {
            Disruption::Delete => label.map(Symbol::from),
            Disruption::Drain => None,
        };
        Self {
            name,
            node_count,
            step: Step::new(action),
            outage_key,
        }
    }

    /// The key and value of the label of the place that is out, where no new node can be had.
    pub fn outage(&self) -> Option<(&'static str, &'static str)> {
        Some((self.outage_key?.as_str(), self.name))
    }
}

fn nodes(cluster: &Cluster) -> impl Iterator<Item = &Node> {
    cluster.nodes().iter().map(|&id| cluster.node(id))
}

fn unknown_label(cluster: &Cluster, label: &str) -> DomainError {
    let labels = nodes(cluster).flat_map(|node| node.labels().iter());
    let keys = labels.map(|(key, _)| key).unique().sorted().collect_vec();
    // People say `zone` for `topology.kubernetes.io/zone`, which sorts after its beta name.
    let name = label.rsplit('/').next();
    let with_same_name = keys.iter().rfind(|key| key.rsplit('/').next() == name);
    let hint = match with_same_name {
        Some(key) => format!(" Did you mean {key:?}?"),
        None => did_you_mean(label, keys),
    };
    DomainError::UnknownLabel {
        label: label.into(),
        hint,
    }
}

/// The nodes that `label` puts in no domain.
pub fn unlabelled(cluster: &Cluster, label: &str) -> Vec<&'static str> {
    nodes(cluster)
        .filter(|node| node.labels().get(label).is_none())
        .map(|node| node.name())
        .sorted()
        .collect()
}

impl Harm {
    /// How many pods should be running again, and are not.
    fn pods_down(&self) -> usize {
        self.pending.len() + self.not_recreated.len()
    }

    pub fn is_survived(&self) -> bool {
        self.pods_down() == 0 && self.blocked.is_none()
    }

    /// A sort key, whose first part counts most.
    fn severity(&self) -> impl Ord + use<> {
        (
            self.pods_down(),
            self.blocked.is_some(),
            self.lost.len(),
            self.stranded.len(),
            self.preempted.len(),
            self.moved.len(),
        )
    }
}

impl Resilience {
    /// Calls `on_progress` as each domain is done, from any thread.
    pub fn run(
        mut base: Simulation,
        domains: Vec<Domain>,
        on_progress: &(dyn Fn() + Sync),
    ) -> Result<Self, StepError> {
        base.settle();
        base.finish();
        base.forget_history();
        let results: Vec<Result<_, StepError>> = domains
            .par_iter()
            .map_with(base.clone(), |base, domain| {
                let aftermath = Aftermath::of(base, domain)?;
                on_progress();
                Ok((aftermath.harm, aftermath.simulation.notes))
            })
            .collect();

        let mut notes = Notes::default();
        let mut losses = Vec::new();
        for (domain, result) in domains.into_iter().zip(results) {
            let (harm, own_notes) = result?;
            notes.absorb(own_notes);
            losses.push(DomainLoss {
                domain,
                harm,
                cause: None,
            });
        }
        losses.sort_by_key(|loss| Reverse(loss.harm.severity()));
        add_notes(&mut notes, &base, &losses);
        Ok(Self {
            base,
            losses,
            notes,
        })
    }

    /// Sets the cause of each loss among the `limit` worst that leaves a pod down.
    ///
    /// A reason holds every node's rejections, which is too much to keep for every domain, so
    /// `describe` turns each into words at once.
    pub fn find_causes(
        &mut self,
        limit: Option<usize>,
        describe: impl Fn(DownReason<'_>) -> String,
    ) -> Result<(), StepError> {
        let worst = self.losses.iter_mut().take(limit.unwrap_or(usize::MAX));
        for (rank, loss) in worst.enumerate() {
            if loss.harm.pods_down() == 0 {
                continue;
            }
            let aftermath = Aftermath::of(&self.base, &loss.domain)?;
            loss.cause = aftermath.first_down_reason().map(&describe);
            // The warnings that go with any pending verdict need saying only once.
            if rank == 0 {
                let pending = aftermath.pending_replacements.iter().map(|fate| fate.pod);
                self.notes.absorb(caveats(&aftermath.simulation, pending));
            }
        }
        Ok(())
    }
}

fn add_notes(notes: &mut Notes, base: &Simulation, losses: &[DomainLoss]) {
    let cluster = base.cluster();
    let mut displaced = Vec::new();
    for DomainLoss { harm, .. } in losses {
        displaced.extend(&harm.pending);
        displaced.extend(&harm.stranded);
        displaced.extend(&harm.moved);
    }
    notes.absorb(caveats(base, displaced));

    let backlog = cluster
        .pending_pods()
        .map(|id| cluster.pod(id).key())
        .collect_vec();
    if !backlog.is_empty() {
        let names = name_some(backlog.iter());
        notes.add(format!(
            "Pods that are pending already do not count: {names}."
        ));
    }

    for &id in losses.iter().flat_map(|loss| &loss.harm.pending) {
        let pod = cluster.pod(id);
        if base.scheduler().settings().profile_of(pod).is_none() {
            notes.about(
                pod.key(),
                "These pods count as pending only because their scheduler is not modelled",
            );
        }
    }
}

/// One domain's loss, played to the end.
struct Aftermath {
    simulation: Simulation,
    harm: Harm,
    pending_replacements: Vec<PodFate>,
}

impl Aftermath {
    /// Its cost depends on the pods that are displaced or pending, and little on how many run.
    fn of(base: &Simulation, domain: &Domain) -> Result<Self, StepError> {
        let mut simulation = base.clone();
        if let Some(label) = domain.outage() {
            simulation.stop_autoscaling_in(label);
        }
        let added_before = simulation.autoscaled_nodes().len();
        let mut statuses = simulation.run_steps(std::slice::from_ref(&domain.step))?;
        simulation.finish();

        let mut harm = Harm::default();
        if let Some(Status::Blocked(reason)) = statuses.pop() {
            harm.blocked = Some(reason);
        }
        harm.nodes_added = simulation.autoscaled_nodes().len() - added_before;
        harm.is_at_max = simulation.node_groups().iter().any(|it| it.room() == 0);

        let fates = fates(&simulation, &[]);
        let mut aftermath = Self {
            simulation,
            harm,
            pending_replacements: Vec::new(),
        };
        for fate in fates {
            aftermath.record(base.cluster(), fate);
        }
        Ok(aftermath)
    }

    /// Files a displaced pod under what became of its last replacement.
    fn record(&mut self, before: &Cluster, fate: PodFate) {
        let original = fate.replaces.unwrap_or(fate.pod);
        if fate.replaced_by.is_some() || !is_displaced(before, original, &fate) {
            return;
        }
        if matches!(fate.removal, Some(Removal::Preempted { .. })) {
            self.harm.preempted.push(original);
        }
        match fate.outcome {
            PodOutcome::Scheduled => self.harm.moved.push(original),
            PodOutcome::Stranded => self.harm.stranded.push(original),
            PodOutcome::Pending | PodOutcome::Gated => {
                self.harm.pending.push(original);
                self.pending_replacements.push(fate);
            }
            PodOutcome::Removed => {
                if before.pod(original).meta.controller().is_none() {
                    self.harm.lost.push(original);
                } else if is_missed(self.simulation.cluster(), original) {
                    self.harm.not_recreated.push(original);
                }
            }
        }
    }

    fn first_down_reason(&self) -> Option<DownReason<'_>> {
        if let Some(fate) = self.pending_replacements.first() {
            return self.why_pending(fate);
        }
        let &pod = self.harm.not_recreated.first()?;
        Some(self.why_not_recreated(pod))
    }

    fn why_pending<'a>(&'a self, fate: &'a PodFate) -> Option<DownReason<'a>> {
        let scheduler = self.simulation.scheduler();
        let Some(entry) = scheduler.queue_entry(fate.pod) else {
            let pod = self.simulation.cluster().pod(fate.pod);
            return Some(DownReason::NotQueued(pod));
        };
        if let Some(gating) = &entry.gating {
            return Some(DownReason::Gated(&gating.reason));
        }
        Some(DownReason::Unschedulable {
            failure: fate.last_failure.as_ref()?,
            rejections: scheduler.rejections(fate.pod),
        })
    }

    fn why_not_recreated(&self, pod: PodId) -> DownReason<'_> {
        let cluster = self.simulation.cluster();
        let refusals = &self.simulation.ledger().refusals;
        if let Some(workload) = cluster.workload_of(cluster.pod(pod))
            && let Some(refusal) = refusals.get(&workloads::id_of(workload))
        {
            DownReason::Refused(refusal.to_string())
        } else {
            DownReason::HeldBack
        }
    }
}

/// Whether the pod ran before and was put off its node. One that its own workload retired does not
/// count, nor does a DaemonSet or mirror pod of a deleted node.
fn is_displaced(before: &Cluster, original: PodId, fate: &PodFate) -> bool {
    if original >= before.next_pod_id() || before.node_of(original).is_none() {
        return false;
    }
    let pod = before.pod(original);
    match fate.removal {
        None | Some(Removal::Retired | Removal::AlreadyLeaving) => false,
        Some(Removal::NodeDeleted) if pod.is_daemon_or_mirror() => false,
        Some(_) => !pod.is_terminating(),
    }
}

/// Whether the workload of a pod that got no replacement is short of pods. One that had a surplus
/// is not.
fn is_missed(after: &Cluster, id: PodId) -> bool {
    let Some(workload) = workloads::manager(after, after.pod(id)) else {
        return true;
    };
    let live_pods = workloads::pods_of(after, workload)
        .into_iter()
        .filter(|&id| !after.pod(id).is_terminating())
        .count();
    live_pods < workloads::desired(after, workload)
}
