//! The answer of `explain`.

mod fixes;
mod view;

use std::{collections::BTreeMap, sync::Arc};

use itertools::Itertools;
use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};
use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Header, Source, causes};
use crate::{
    analysis::{self, Explained, Fixer},
    model::{Cluster, PodId},
    scheduler::Ranking,
    simulation::Simulation,
};

/// Past this many pod and node pairs, only the first of several replicas lists its nodes.
const MAX_REPEATED_NODES: usize = 100_000;

const MAX_PODS_FIXED: usize = 25;
/// Each trial requeues the whole backlog, so past this size fewer pods get fixes.
const LARGE_BACKLOG: usize = 500;

/// Why pods are pending, where they would go, and what would wake them.
#[derive(Serialize, JsonSchema)]
pub struct Explanation {
    #[serde(flatten)]
    header: Header,
    pods: Vec<PodExplanation>,
    /// What to say when there are no pods.
    #[serde(skip)]
    pub when_empty: String,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Verdict {
    Unschedulable,
    Preempts,
    Gated,
    OtherScheduler,
    Fits,
    Bound,
}

#[derive(Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct PodExplanation {
    /// `namespace/name`.
    pod: String,
    verdict: Verdict,
    /// Where it goes, or already is.
    node: Option<&'static str>,
    /// The other nodes that the real scheduler may just as well pick.
    tied_with: Arc<[&'static str]>,
    /// The pods that preemption removes.
    victims: Vec<String>,
    /// The FailedScheduling text, exactly; for a gated pod, the gating plugin's reason.
    message: Option<Arc<str>>,
    /// Why it has no node, in one line.
    cause: Option<Arc<str>>,
    /// The plugins whose hints will be asked.
    rejected_by: Vec<&'static str>,
    #[serde(skip)]
    id: PodId,
    /// An earlier pod with the same answer. In a very large report, only that pod lists `nodes` and `tiedWith`.
    same_as: Option<String>,
    nodes: Arc<[NodeVerdict]>,
    wakes_on: Arc<[Wake]>,
    /// The smallest changes that get it scheduled, least invasive first.
    fixes: Vec<fixes::Fix>,
}

#[derive(Clone, Serialize, JsonSchema)]
struct NodeVerdict {
    name: &'static str,
    feasible: bool,
    /// The sum of `scores`; null if the node was not scored.
    score: Option<i64>,
    /// Each plugin's weighted score.
    scores: BTreeMap<&'static str, i64>,
    /// Every reason, where the scheduler stops at the first plugin.
    rejections: Vec<Rejection>,
}

#[derive(Clone, Serialize, JsonSchema)]
struct Rejection {
    plugin: &'static str,
    /// The scheduler's words.
    reason: &'static str,
    detail: Arc<str>,
    #[serde(skip)]
    label: Arc<str>,
}

#[derive(Clone, Serialize, JsonSchema)]
struct Wake {
    plugin: &'static str,
    /// As the scheduler's metrics label them.
    events: Vec<String>,
    when: &'static str,
}

impl Explanation {
    pub fn of(simulation: &Simulation, pods: &[PodId], source: &Source) -> Self {
        let cluster = simulation.cluster();
        let groups = analysis::replica_groups(simulation, pods.iter().copied());
        let answers: Vec<_> = (groups.par_iter())
            .map_with(simulation.clone(), |simulation, group| {
                let mut explained = analysis::explain(simulation, group[0]);
                (std::mem::take(&mut explained.caveats), PodExplanation::new(simulation.cluster(), group[0], explained))
            })
            .collect();
        let is_large = pods.len() * cluster.nodes().len() > MAX_REPEATED_NODES;
        let (mut notes, mut explanations) = (analysis::caveats(simulation, pods.iter().copied()), Vec::new());
        for (group, (caveats, first)) in groups.iter().zip(answers) {
            let mut replica = PodExplanation { same_as: Some(first.pod.clone()), ..first.clone() };
            if is_large {
                (replica.nodes, replica.tied_with) = Default::default();
            }
            explanations.push(first);
            explanations.extend(group[1..].iter().map(|&id| PodExplanation {
                id,
                pod: cluster.pod(id).key().to_string(),
                ..replica.clone()
            }));
            caveats
                .iter()
                .cartesian_product(group)
                .for_each(|(caveat, &id)| notes.about(cluster.pod(id).key(), caveat));
        }
        Self {
            header: Header::new("Explanation", source, simulation, &notes),
            pods: explanations,
            when_empty: String::new(),
        }
    }
}

impl Explanation {
    /// Looks for fixes for the pods that are stuck, as many as a large backlog leaves time for.
    /// With `only_if_shown`, it does nothing unless the table would have room for them.
    pub fn add_fixes(&mut self, simulation: &Simulation, only_if_shown: bool) {
        let kinds = self.pods.iter().filter(|pod| pod.same_as.is_none()).count();
        let is_stuck = |pod: &PodExplanation| matches!(pod.verdict, Verdict::Unschedulable | Verdict::Gated);
        if !self.pods.iter().any(is_stuck) || (only_if_shown && kinds > view::PODS_IN_FULL) {
            return;
        }
        let limit = if simulation.cluster().pending_pods().count() > LARGE_BACKLOG {
            view::PODS_IN_FULL
        } else {
            MAX_PODS_FIXED
        };
        let stuck = self
            .pods
            .iter_mut()
            .filter(|pod| is_stuck(pod) && (pod.same_as.is_none() || (!only_if_shown && limit == MAX_PODS_FIXED)));
        let mut stuck = stuck.sorted_by_key(|pod| pod.same_as.is_some()).collect_vec();
        if stuck.get(limit).is_some_and(|pod| pod.same_as.is_none()) {
            self.header.warnings.push(format!(
                "Fixes were looked for only for the first {limit} kinds of pod. Name a pod to get its own."
            ));
        }
        stuck.truncate(limit);
        let cluster = simulation.cluster();
        let found: Vec<_> =
            stuck.par_iter().map_with(Fixer::new(simulation), |fixer, pod| fixer.fixes(pod.id)).collect();
        for (pod, found) in stuck.into_iter().zip(found) {
            pod.fixes = found.into_iter().map(|fix| fixes::Fix::new(cluster, fix)).collect();
        }
        for group in self.pods.chunk_by_mut(|_, next| next.same_as.is_some()) {
            let shared = group[0].fixes.iter().filter(|fix| fix.is_shared).cloned().collect_vec();
            group.iter_mut().filter(|pod| pod.fixes.is_empty()).for_each(|pod| pod.fixes = shared.clone());
        }
    }
}

impl PodExplanation {
    fn new(cluster: &Cluster, id: PodId, explained: Explained) -> Self {
        let (pod, name) = (cluster.pod(id), |node| cluster.node(node).name());
        let wakes = explained.rejectors.iter().flat_map(|(plugin, interests)| {
            interests.iter().map(|interest| Wake {
                plugin,
                events: interest.labels().map(|label| label.to_string()).collect(),
                when: interest.when,
            })
        });
        let ranking = if let analysis::Verdict::Fits(ranking) = &explained.verdict { Some(ranking) } else { None };
        let mut this = Self {
            pod: pod.key().to_string(),
            verdict: Verdict::Unschedulable,
            node: pod.node_name(),
            tied_with: Arc::default(),
            victims: Vec::new(),
            message: None,
            cause: None,
            rejected_by: explained.rejectors.iter().map(|&(plugin, _)| plugin).collect(),
            same_as: None,
            id,
            nodes: node_verdicts(cluster, &explained, ranking).into(),
            wakes_on: wakes.collect(),
            fixes: Vec::new(),
        };
        match &explained.verdict {
            analysis::Verdict::Fits(ranking) => {
                let mut best = ranking.best().map(name);
                (this.verdict, this.node, this.tied_with) = (Verdict::Fits, best.next(), best.collect());
            }
            analysis::Verdict::Fails(failure) => {
                this.message = Some(failure.message.as_str().into());
                this.cause = Some(causes::of_failure(failure, &explained.rejections).into());
                if let Some((node, victims)) = &failure.preemption {
                    (this.verdict, this.node) = (Verdict::Preempts, Some(name(*node)));
                    this.victims = victims.iter().map(|&victim| cluster.pod(victim).key().to_string()).collect();
                }
            }
            analysis::Verdict::Gated { reason } => {
                (this.verdict, this.message, this.cause) =
                    (Verdict::Gated, Some(reason.as_str().into()), Some(reason.as_str().into()));
            }
            analysis::Verdict::Terminating => {
                this.message = Some(format!("skip schedule deleting pod: {}", pod.key()).into());
                this.cause = Some(causes::unqueued(pod).into());
            }
            analysis::Verdict::Bound => this.verdict = Verdict::Bound,
            analysis::Verdict::OtherScheduler => {
                (this.verdict, this.cause) = (Verdict::OtherScheduler, Some(causes::unqueued(pod).into()))
            }
        }
        this
    }
}

/// By name.
fn node_verdicts(cluster: &Cluster, explained: &Explained, ranking: Option<&Ranking>) -> Vec<NodeVerdict> {
    let ranks: FxHashMap<_, _> = ranking.iter().flat_map(|ranking| ranking.feasible.iter().zip(0..)).collect();
    // Thousands of nodes share a handful of wordings.
    let mut worded = FxHashMap::default();
    let verdicts = cluster.nodes().iter().zip(&explained.rejections).map(|(node, found)| {
        let scored = ranking.filter(|ranking| ranking.feasible.len() > 1).zip(ranks.get(node).copied());
        let rejections = found.iter().map(|rejection| {
            let word = || Rejection {
                plugin: rejection.plugin,
                reason: rejection.reason,
                detail: causes::detail(rejection).into(),
                label: causes::label(rejection).into(),
            };
            worded.entry(rejection).or_insert_with(word).clone()
        });
        NodeVerdict {
            name: cluster.node(*node).name(),
            feasible: found.is_empty(),
            score: scored.map(|(ranking, rank): (_, usize)| ranking.totals[rank]),
            scores: scored
                .iter()
                .flat_map(|&(ranking, rank)| {
                    ranking.by_plugin.iter().map(move |(plugin, scores)| (*plugin, scores[rank]))
                })
                .collect(),
            rejections: rejections.collect(),
        }
    });
    verdicts.sorted_by_key(|verdict| verdict.name).collect()
}
