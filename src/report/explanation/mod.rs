//! The answer of `explain`.

mod fixes;
mod view;

use std::{collections::BTreeMap, sync::Arc};

use itertools::Itertools;
use rayon::prelude::{IndexedParallelIterator, IntoParallelRefIterator, ParallelIterator};
use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Header, Source, causes};
use crate::{
    analysis::{self, Explained, Fixes, obstacles},
    model::{Cluster, PodId},
    scheduler::Ranking,
    simulation::Simulation,
};

/// Past this many pod and node pairs, only the first of several replicas lists its nodes.
const MAX_REPEATED_NODES: usize = 100_000;

/// Past this many, which make about 400 MB of JSON, further pods list no nodes.
const MAX_LISTED_NODES: usize = 1_000_000;

/// Why pods are pending, where they would go, and what would wake them.
#[derive(Serialize, JsonSchema)]
pub struct Explanation {
    #[serde(flatten)]
    header: Header,
    pods: Vec<PodExplanation>,
    /// What to say when there are no pods.
    #[serde(skip)]
    pub when_empty: String,
    #[serde(skip)]
    autoscaler: Option<&'static str>,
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
    #[serde(skip)]
    were_fixes_sought: bool,
    #[serde(skip)]
    could_use_new_node: bool,
    /// What it was made from, as `type/name`.
    #[serde(skip)]
    owner: Option<String>,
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
    /// With `is_brief`, it holds only what the table has room for.
    pub fn of(simulation: &Simulation, pods: &[PodId], source: &Source, is_brief: bool) -> Self {
        let cluster = simulation.cluster();
        let groups = analysis::replica_groups(simulation, pods.iter().copied());
        let is_overview = is_brief && groups.len() > view::PODS_IN_FULL;
        let listed = if is_overview {
            0
        } else {
            MAX_LISTED_NODES / cluster.nodes().len().max(1)
        };
        let answers: Vec<_> = (groups.par_iter().enumerate())
            .map_with(simulation.clone(), |simulation, (rank, group)| {
                let mut explained = analysis::explain(simulation, group[0]);
                let caveats = std::mem::take(&mut explained.caveats);
                (
                    caveats,
                    PodExplanation::new(simulation.cluster(), group[0], explained, rank < listed),
                )
            })
            .collect();
        let is_large = pods.len() * cluster.nodes().len() > MAX_REPEATED_NODES;
        let (mut notes, mut explanations) = (
            analysis::caveats(simulation, pods.iter().copied()),
            Vec::new(),
        );
        if !is_overview && groups.len() > listed {
            notes.add(format!("Nodes are listed only for the first {listed} kinds of pod. Name a pod to get its own."));
        }
        for (group, (caveats, first)) in groups.iter().zip(answers) {
            let mut replica = PodExplanation {
                same_as: Some(first.pod.clone()),
                ..first.clone()
            };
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
            autoscaler: analysis::autoscaler(simulation),
        }
    }

    /// Replicas that have one answer; the first holds it in full.
    fn groups(&self) -> impl Iterator<Item = &[PodExplanation]> {
        self.pods.chunk_by(|_, next| next.same_as.is_some())
    }

    /// Whether the table gives each group more than one line.
    pub fn is_in_full(&self) -> bool {
        self.groups().count() <= view::PODS_IN_FULL
    }

    /// The groups that could use a fix.
    pub fn stuck_groups(&self) -> Vec<Vec<PodId>> {
        let is_stuck = |verdict| {
            matches!(
                verdict,
                Verdict::Unschedulable | Verdict::Gated | Verdict::OtherScheduler
            )
        };
        let stuck = self.groups().filter(|group| is_stuck(group[0].verdict));
        stuck
            .map(|group| group.iter().map(|pod| pod.id).collect())
            .collect()
    }

    pub fn add_fixes(&mut self, mut found: Fixes) {
        self.header.warnings.extend(found.stopped_after.map(|limit| {
            format!("Fixes were looked for only for the first {limit} kinds of pod. Name a pod to get its own.")
        }));
        for pod in &mut self.pods {
            let Some(found) = found.by_pod.remove(&pod.id) else {
                continue;
            };
            pod.were_fixes_sought = pod.verdict != Verdict::OtherScheduler || !found.is_empty();
            pod.fixes = found.into_iter().map(fixes::Fix::new).collect();
        }
    }
}

impl PodExplanation {
    fn new(cluster: &Cluster, id: PodId, explained: Explained, lists_nodes: bool) -> Self {
        let (pod, name) = (cluster.pod(id), |node| cluster.node(node).name());
        let wakes = explained.rejectors.iter().flat_map(|(plugin, interests)| {
            interests.iter().map(|interest| Wake {
                plugin,
                events: interest.labels().map(|label| label.to_string()).collect(),
                when: interest.when,
            })
        });
        let ranking = if let analysis::PodVerdict::Fits(ranking) = &explained.verdict {
            Some(ranking)
        } else {
            None
        };
        let mut this = Self {
            pod: pod.key().to_string(),
            verdict: Verdict::Unschedulable,
            node: pod.node_name(),
            tied_with: Arc::default(),
            victims: Vec::new(),
            message: None,
            cause: None,
            rejected_by: explained
                .rejectors
                .iter()
                .map(|&(plugin, _)| plugin)
                .collect(),
            same_as: None,
            id,
            nodes: if lists_nodes {
                node_verdicts(cluster, &explained, ranking).into()
            } else {
                Arc::default()
            },
            wakes_on: wakes.collect(),
            fixes: Vec::new(),
            were_fixes_sought: false,
            could_use_new_node: !pod.is_daemon()
                && !obstacles::is_beyond_any_node(&explained.rejections),
            owner: (cluster
                .workload_of(pod)
                .map(|workload| (workload.kind().name, workload.key()))
                .or(pod.owner()))
            .map(|(kind, key)| format!("{}/{}", kind.to_lowercase(), key.name)),
        };
        match &explained.verdict {
            analysis::PodVerdict::Fits(ranking) => {
                let mut best = ranking.best().map(name);
                (this.verdict, this.node, this.tied_with) =
                    (Verdict::Fits, best.next(), best.collect());
            }
            analysis::PodVerdict::Fails(failure) => {
                this.message = Some(failure.message.as_str().into());
                this.cause = Some(causes::of_failure(failure, &explained.rejections).into());
                if let Some((node, victims)) = &failure.preemption {
                    (this.verdict, this.node) = (Verdict::Preempts, Some(name(*node)));
                    this.victims = victims
                        .iter()
                        .map(|&victim| cluster.pod(victim).key().to_string())
                        .collect();
                }
            }
            analysis::PodVerdict::Gated { reason } => {
                (this.verdict, this.message, this.cause) = (
                    Verdict::Gated,
                    Some(reason.as_str().into()),
                    Some(reason.as_str().into()),
                );
            }
            analysis::PodVerdict::Terminating => {
                this.message = Some(format!("skip schedule deleting pod: {}", pod.key()).into());
                this.cause = Some(causes::unqueued(pod).into());
            }
            analysis::PodVerdict::Bound => this.verdict = Verdict::Bound,
            analysis::PodVerdict::OtherScheduler => {
                (this.verdict, this.cause) =
                    (Verdict::OtherScheduler, Some(causes::unqueued(pod).into()))
            }
        }
        this
    }
}

/// By name.
fn node_verdicts(
    cluster: &Cluster,
    explained: &Explained,
    ranking: Option<&Ranking>,
) -> Vec<NodeVerdict> {
    let ranks: FxHashMap<_, _> = ranking
        .iter()
        .flat_map(|ranking| ranking.feasible.iter().zip(0..))
        .collect();
    // Thousands of nodes share a handful of wordings.
    let mut worded = FxHashMap::default();
    let verdicts = cluster
        .nodes()
        .iter()
        .zip(&explained.rejections)
        .map(|(node, found)| {
            let scored = ranking
                .filter(|ranking| ranking.feasible.len() > 1)
                .zip(ranks.get(node).copied());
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
                        ranking
                            .by_plugin
                            .iter()
                            .map(move |(plugin, scores)| (*plugin, scores[rank]))
                    })
                    .collect(),
                rejections: rejections.collect(),
            }
        });
    verdicts.sorted_by_key(|verdict| verdict.name).collect()
}
