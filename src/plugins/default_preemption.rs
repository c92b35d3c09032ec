//! DefaultPreemption: makes room by deleting pods of lower priority.

use std::cmp::Reverse;

use jiff::Timestamp;
use k8s_openapi::api::policy::v1::PodDisruptionBudget;
use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::{Args, in_range};
use crate::{
    framework::{
        Actions, Attempt, ClusterEvent, Effects, Event, EventResource, Hint, Histogram, Plugin,
        PostFilter, PostFilterResult,
    },
    model::{Cluster, Invalid, Key, NodeId, Object, Pod, PodId, Resource},
};

const NO_VICTIMS: &str = "No preemption victims found for incoming pod";

#[derive(Clone)]
pub struct DefaultPreemption {
    min_candidate_percentage: usize,
    min_candidates: usize,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct PreemptionArgs {
    min_candidate_nodes_percentage: Option<i32>,
    min_candidate_nodes_absolute: Option<i32>,
}

impl DefaultPreemption {
    pub fn new(args: Args<'_>) -> Result<Self, Invalid> {
        let given: PreemptionArgs = args.parse()?;
        let percentage = given.min_candidate_nodes_percentage.unwrap_or(10);
        let absolute = given.min_candidate_nodes_absolute.unwrap_or(100);
        in_range("minCandidateNodesPercentage", percentage, 0..=100)?;
        in_range("minCandidateNodesAbsolute", absolute, 0..=i32::MAX)?;
        if percentage == 0 && absolute == 0 {
            return Err(Invalid::at(
                "minCandidateNodesAbsolute",
                "cannot be 0 when minCandidateNodesPercentage is 0 too",
            ));
        }
        Ok(Self {
            min_candidate_percentage: percentage as usize,
            min_candidates: absolute as usize,
        })
    }
}

impl Plugin for DefaultPreemption {
    fn name(&self) -> &'static str {
        "DefaultPreemption"
    }

    fn treats_replicas_alike(&self, _pod: &Pod) -> bool {
        true
    }

    fn as_post_filter(&self) -> Option<&dyn PostFilter> {
        Some(self)
    }

    fn interests(&self) -> Option<Vec<ClusterEvent>> {
        Some(vec![ClusterEvent::new(
            EventResource::Pod,
            Actions::DELETE,
            "never: its hint skips every event",
        )])
    }

    fn hint(&self, _cluster: &Cluster, _pod: &Pod, _event: &Event) -> Hint {
        Hint::Skip("its hint skips every event")
    }
}

impl PostFilter for DefaultPreemption {
    fn post_filter(&self, attempt: &Attempt<'_>, effects: &mut Effects) -> PostFilterResult {
        if let Some(why) = ineligibility(attempt) {
            return PostFilterResult::None(format!("preemption: not eligible due to {why}."));
        }
        let (cluster, nodes) = (attempt.cluster(), attempt.resolvable_nodes());
        let mut reasons = Histogram::default();
        reasons.add(
            "Preemption is not helpful for scheduling",
            cluster.nodes().len() - nodes.len(),
        );
        if cluster
            .lowest_placed_priority()
            .is_none_or(|lowest| lowest >= attempt.pod().priority())
        {
            reasons.add(NO_VICTIMS, nodes.len());
        } else if let Some(best) = self
            .candidates(attempt, &mut reasons, effects)
            .into_iter()
            .min_by_key(|candidate| candidate.harm(cluster))
        {
            return PostFilterResult::Preempt(best.node, best.victims);
        }
        PostFilterResult::NoCandidate(format!(
            "preemption: 0/{} nodes are available: {reasons}.",
            cluster.nodes().len()
        ))
    }
}

impl DefaultPreemption {
    fn candidates(
        &self,
        attempt: &Attempt<'_>,
        reasons: &mut Histogram,
        effects: &mut Effects,
    ) -> Vec<Candidate> {
        let nodes = attempt.resolvable_nodes();
        let wanted = (nodes.len() * self.min_candidate_percentage / 100).max(self.min_candidates);
        let mut candidates: Vec<Candidate> = Vec::new();
        for &node in nodes {
            if candidates.len() >= wanted
                && candidates.iter().any(|candidate| candidate.violations == 0)
            {
                effects.warn("The real scheduler weighs a random sample of the nodes for preemption, so it may pick other victims");
                break;
            }
            match Candidate::on(node, attempt) {
                Ok(candidate) => candidates.push(candidate),
                Err(why) => why.into_iter().for_each(|reason| reasons.add(reason, 1)),
            }
        }
        candidates
    }
}

fn ineligibility(attempt: &Attempt<'_>) -> Option<&'static str> {
    let (cluster, pod) = (attempt.cluster(), attempt.pod());
    if pod
        .spec()
        .preemption_policy
        .is_some_and(|policy| policy == "Never")
    {
        return Some("preemptionPolicy=Never");
    }
    let nominated = cluster
        .node_named(&pod.status.nominated_node_name?)
        .filter(|node| attempt.resolvable_nodes().contains(node))?;
    let mut neighbours = cluster.pods_on(nominated).iter().map(|&id| cluster.pod(id));
    neighbours
        .any(|other| other.priority() < pod.priority() && other.is_being_preempted())
        .then_some("a terminating pod on the nominated node")
}

/// A pod that has not started counts as starting this instant.
fn start_of(pod: &Pod) -> Timestamp {
    pod.status.start_time.unwrap_or(Timestamp::MAX)
}

struct Candidate {
    node: NodeId,
    victims: Vec<PodId>,
    violations: usize,
}

impl Candidate {
    /// Takes every lower-priority pod off the node, then puts back all that can stay, the most
    /// protected first.
    fn on(node: NodeId, attempt: &Attempt<'_>) -> Result<Self, Vec<&'static str>> {
        let cluster = attempt.cluster();
        let neighbours = cluster
            .pods_on(node)
            .iter()
            .map(|&id| (id, cluster.pod(id)));
        let mut lower: Vec<_> = neighbours
            .filter(|(_, other)| other.priority() < attempt.pod().priority())
            .collect();
        if lower.is_empty() {
            return Err(vec![NO_VICTIMS]);
        }
        lower.sort_by_key(|&(id, pod)| (Reverse(pod.priority()), start_of(pod), id));
        let mut removed: Vec<&Pod> = lower.iter().map(|&(_, pod)| pod).collect();
        attempt.try_without(node, &removed)?;

        let mut charged = FxHashMap::default();
        let mut suspects: Vec<_> = lower
            .into_iter()
            .map(|(id, pod)| (breaks_a_budget(cluster, pod, &mut charged), id, pod))
            .collect();
        suspects.sort_by_key(|&(violates, ..)| !violates);
        let mut candidate = Self {
            node,
            victims: Vec::new(),
            violations: 0,
        };
        for (violates, id, pod) in suspects {
            removed.retain(|other| !std::ptr::eq(*other, pod));
            if attempt.try_without(node, &removed).is_err() {
                removed.push(pod);
                candidate.victims.push(id);
                candidate.violations += usize::from(violates);
            }
        }
        Ok(candidate)
    }

    /// The scheduler takes the candidate for which this is least.
    fn harm(&self, cluster: &Cluster) -> impl Ord + use<> {
        let victims = || self.victims.iter().map(|&id| cluster.pod(id));
        let top = victims().map(Pod::priority).max();
        // The offset makes every victim add to the sum, even one of negative priority.
        let sum: i64 = victims()
            .map(|pod| i64::from(pod.priority()) + (1 << 31))
            .sum();
        let earliest_top_start = victims()
            .filter(|pod| Some(pod.priority()) == top)
            .map(start_of)
            .min();
        (
            self.violations,
            top,
            sum,
            self.victims.len(),
            Reverse(earliest_top_start),
        )
    }
}

/// Charges the pod to every budget that covers it, and says whether one is then overdrawn.
fn breaks_a_budget(cluster: &Cluster, pod: &Pod, charged: &mut FxHashMap<Key, i32>) -> bool {
    let mut is_broken = false;
    // Unlike an eviction, preemption takes an empty selector, or a pod without labels, to match
    // nothing.
    for (key, _) in cluster
        .budgets_covering(pod)
        .into_iter()
        .filter(|&(_, all)| !all && !pod.labels().is_empty())
    {
        let budget = cluster
            .object(PodDisruptionBudget::KIND, key)
            .and_then(Object::get::<PodDisruptionBudget>);
        let status = budget.and_then(|budget| budget.status.as_ref());
        if !status
            .iter()
            .flat_map(|status| &status.disrupted_pods)
            .any(|pods| pods.contains_key(pod.name()))
        {
            let used = charged.entry(key).or_default();
            *used += 1;
            is_broken |= *used > status.map_or(0, |status| status.disruptions_allowed);
        }
    }
    is_broken
}
