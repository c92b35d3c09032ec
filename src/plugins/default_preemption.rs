//! DefaultPreemption: makes room by deleting pods of lower priority.
//!
//! It runs when no node fits. `ineligibility` first asks whether the pod may preempt at all. Then
//! `find_candidates` goes through the nodes where removing pods might help. On each,
//! `Candidate::on` imagines every pod of lower priority gone, runs the cycle's own filters, and
//! puts back as many pods as can stay; the rest are the victims. Of the candidates, the one with
//! the lowest `Cost` wins. The plugin only names the node and the victims: the scheduler deletes
//! them and nominates the pod, which is placed in a later cycle.
//!
//! Upstream: `pkg/scheduler/framework/plugins/defaultpreemption/default_preemption.go` and
//! `pkg/scheduler/framework/preemption/preemption.go`.

use std::cmp::Reverse;

use jiff::Timestamp;
use k8s_openapi::api::policy::v1::PodDisruptionBudget;
use rustc_hash::FxHashMap;
use serde::Deserialize;

use crate::{
    framework::{
        Actions, Attempt, ClusterEvent, Effects, Event, EventResource, Hint, Histogram, Plugin,
        PostFilter, PostFilterResult,
    },
    model::{Cluster, Invalid, Key, NodeId, Object, Pod, PodId, Resource},
    plugins::args::{Args, in_range},
};

const NO_VICTIMS: &str = "No preemption victims found for incoming pod";
const SAMPLED: &str = "The real scheduler weighs a random sample of the nodes for preemption, so \
    it may pick other victims";
const BUDGET_ORDER: &str = "A possible victim is under several disruption budgets. The real \
    scheduler charges them in no fixed order, so it may pick other victims";

#[derive(Clone)]
pub struct DefaultPreemption {
    min_candidate_percentage: usize,
    min_candidates: usize,
    charging: Charging,
}

/// Which of a victim's disruption budgets it is charged to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Charging {
    All,
    UntilOverdrawn,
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
        let charging = if args.release.behaviour.stops_at_overdrawn_budget {
            Charging::UntilOverdrawn
        } else {
            Charging::All
        };
        Ok(Self {
            charging,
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
        let cluster = attempt.cluster();
        let nodes = attempt.resolvable_nodes();
        let mut reasons = Histogram::default();
        reasons.add(
            "Preemption is not helpful for scheduling",
            cluster.nodes().len() - nodes.len(),
        );
        let lowest_priority = cluster.lowest_placed_priority();
        if lowest_priority.is_some_and(|lowest| lowest < attempt.pod().priority()) {
            let candidates = self.find_candidates(attempt, &mut reasons, effects);
            if let Some(best) = candidates.into_iter().min_by_key(|it| it.cost(cluster)) {
                return PostFilterResult::Preempt(best.node, best.victims);
            }
        } else {
            reasons.add(NO_VICTIMS, nodes.len());
        }
        PostFilterResult::NoCandidate(format!(
            "preemption: 0/{} nodes are available: {reasons}.",
            cluster.nodes().len()
        ))
    }
}

impl DefaultPreemption {
    /// Adds to `reasons` why the other nodes are no candidates.
    fn find_candidates(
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
                effects.warn(SAMPLED);
                break;
            }
            match Candidate::on(node, attempt, self.charging) {
                Ok(candidate) => candidates.push(candidate),
                Err(rejected) => {
                    for reason in rejected {
                        reasons.add(reason, 1);
                    }
                }
            }
        }
        if candidates.iter().any(|it| it.depends_on_budget_order) {
            effects.warn(BUDGET_ORDER);
        }
        candidates
    }
}

/// Why the pod may not preempt now, if it may not.
fn ineligibility(attempt: &Attempt<'_>) -> Option<&'static str> {
    let cluster = attempt.cluster();
    let pod = attempt.pod();
    if pod
        .spec()
        .preemption_policy
        .is_some_and(|policy| policy == "Never")
    {
        return Some("preemptionPolicy=Never");
    }
    let nominated = cluster.node_named(&pod.status.nominated_node_name?)?;
    if !attempt.resolvable_nodes().contains(&nominated) {
        return None;
    }
    // It waits for the victims of its last preemption to go.
    for &id in cluster.pods_on(nominated) {
        let other = cluster.pod(id);
        if other.priority() < pod.priority() && other.is_being_preempted() {
            return Some("a terminating pod on the nominated node");
        }
    }
    None
}

/// A pod that has not started counts as starting this instant.
fn start_time(pod: &Pod) -> Timestamp {
    pod.status.start_time.unwrap_or(Timestamp::MAX)
}

/// A node on which the pod would fit without `victims`.
struct Candidate {
    node: NodeId,
    victims: Vec<PodId>,
    /// How many of the victims break a PodDisruptionBudget.
    violations: usize,
    depends_on_budget_order: bool,
}

struct PotentialVictim<'a> {
    id: PodId,
    pod: &'a Pod,
    violates_budget: bool,
}

/// What the scheduler compares candidates by, in this order. The lowest wins.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    violations: usize,
    highest_priority: Option<i32>,
    priority_sum: i64,
    victim_count: usize,
    /// The earliest start among the victims of the highest priority. Later is better.
    earliest_start: Reverse<Option<Timestamp>>,
}

impl Candidate {
    /// Takes every lower-priority pod off the node, then puts back all that can stay, the most
    /// protected first. The error holds the reasons why the pod does not fit even so.
    fn on(
        node: NodeId,
        attempt: &Attempt<'_>,
        charging: Charging,
    ) -> Result<Self, Vec<&'static str>> {
        let cluster = attempt.cluster();
        let mut potential = Vec::new();
        for &id in cluster.pods_on(node) {
            let pod = cluster.pod(id);
            if pod.priority() < attempt.pod().priority() {
                potential.push(PotentialVictim {
                    id,
                    pod,
                    violates_budget: false,
                });
            }
        }
        if potential.is_empty() {
            return Err(vec![NO_VICTIMS]);
        }
        potential.sort_by_key(|it| (Reverse(it.pod.priority()), start_time(it.pod), it.id));
        let mut removed: Vec<&Pod> = potential.iter().map(|victim| victim.pod).collect();
        attempt.try_without(node, &removed)?;

        let mut disruptions = FxHashMap::default();
        for victim in &mut potential {
            victim.violates_budget =
                charge_budgets(cluster, victim.pod, charging, &mut disruptions);
        }
        // The pods that would break a budget get the first chance to stay.
        potential.sort_by_key(|victim| Reverse(victim.violates_budget));

        let mut candidate = Self {
            node,
            victims: Vec::new(),
            violations: 0,
            depends_on_budget_order: charging == Charging::UntilOverdrawn
                && potential
                    .iter()
                    .any(|it| it.violates_budget && cluster.budgets_matching(it.pod).len() > 1),
        };
        for victim in potential {
            removed.retain(|other| !std::ptr::eq(*other, victim.pod));
            if attempt.try_without(node, &removed).is_ok() {
                continue;
            }
            removed.push(victim.pod);
            candidate.victims.push(victim.id);
            if victim.violates_budget {
                candidate.violations += 1;
            }
        }
        Ok(candidate)
    }

    fn cost(&self, cluster: &Cluster) -> Cost {
        let victims = || self.victims.iter().map(|&id| cluster.pod(id));
        let highest_priority = victims().map(Pod::priority).max();
        // The offset makes every victim add to the sum, even one of negative priority.
        let priorities = victims().map(|pod| i64::from(pod.priority()) + (1 << 31));
        let most_important = victims().filter(|pod| Some(pod.priority()) == highest_priority);
        Cost {
            violations: self.violations,
            highest_priority,
            priority_sum: priorities.sum(),
            victim_count: self.victims.len(),
            earliest_start: Reverse(most_important.map(start_time).min()),
        }
    }
}

/// Charges the pod to the budgets that cover it, by name, and says whether one is then overdrawn.
pub fn charge_budgets(
    cluster: &Cluster,
    pod: &Pod,
    charging: Charging,
    disruptions: &mut FxHashMap<Key, i32>,
) -> bool {
    // Unlike an eviction, preemption takes an empty selector, or a pod without labels, to match
    // nothing.
    if pod.labels().is_empty() {
        return false;
    }
    let mut is_overdrawn = false;
    for matching in cluster.budgets_matching(pod) {
        if matching.has_empty_selector {
            continue;
        }
        let budget = cluster
            .object(PodDisruptionBudget::KIND, matching.key)
            .and_then(Object::get::<PodDisruptionBudget>);
        let status = budget.and_then(|budget| budget.status.as_ref());
        // The budget's status has already counted a pod that it lists as disrupted.
        let disrupted = status.and_then(|status| status.disrupted_pods.as_ref());
        if disrupted.is_some_and(|pods| pods.contains_key(pod.name())) {
            continue;
        }
        let used = disruptions.entry(matching.key).or_default();
        *used += 1;
        is_overdrawn |= *used > status.map_or(0, |status| status.disruptions_allowed);
        if is_overdrawn && charging == Charging::UntilOverdrawn {
            break;
        }
    }
    is_overdrawn
}
