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

use std::cmp::{Ordering, Reverse};

use jiff::Timestamp;
use k8s_openapi::api::policy::v1::PodDisruptionBudget;
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::Deserialize;
use smallvec::{SmallVec, smallvec};

use crate::{
    framework::{
        Actions, Attempt, ClusterEvent, Effects, Event, EventResource, Hint, Imagined, Plugin,
        PostFilter, PostFilterResult, Reads,
    },
    model::{
        Cluster, Draw, Invalid, Key, MatchingBudget, MatchingBudgets, NodeId, Object, Pod, PodTier,
        Resident, Resource,
    },
    plugins::args::{Args, in_range},
};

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

    fn reads(&self) -> Reads {
        Reads::NodeContents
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
        if let Some(reasons) = attempt.reasons_against_preemption() {
            let nodes = &cluster.nodes().len().to_string();
            let remark = [
                "preemption: 0/",
                nodes,
                " nodes are available: ",
                &reasons,
                ".",
            ];
            return PostFilterResult::NoCandidate(remark.concat());
        }
        let candidates = self.find_candidates(attempt, effects);
        match candidates.iter().flatten().min_by_key(|it| it.cost()) {
            Some(best) => {
                PostFilterResult::Preempt(best.node, best.victims.iter().map(|it| it.id).collect())
            }
            None => PostFilterResult::NoCandidate(String::new()),
        }
    }
}

impl DefaultPreemption {
    /// `None` stands for a candidate that is sure to lose, and whose victims were not worked out.
    /// It still counts towards the sample, and has its place in the shuffle.
    fn find_candidates<'a>(
        &self,
        attempt: &Attempt<'a>,
        effects: &mut Effects,
    ) -> Vec<Option<Candidate<'a>>> {
        let cluster = attempt.cluster();
        let nodes = attempt.resolvable_nodes();
        let wanted = (nodes.len() * self.min_candidate_percentage / 100).max(self.min_candidates);
        let mut candidates = Vec::new();
        let mut cheapest: Option<Cost> = None;
        let dice = cluster.dice(Draw::PreemptionCandidates, 1);
        let offset = dice.map_or(0, |mut dice| dice.usize(..nodes.len().max(1)));
        for &node in nodes[offset..].iter().chain(&nodes[..offset]) {
            if candidates.len() >= wanted && cheapest.is_some_and(|cost| cost.violations == 0) {
                effects.warn(SAMPLED);
                break;
            }
            let Some(lower) = removable_pods(node, attempt) else {
                continue;
            };
            let work_out = || Candidate::on(node, lower, attempt, self.charging);
            if let Some(cheapest) = cheapest
                && self.is_sure_to_lose(lower, cheapest, attempt)
            {
                debug_assert!(work_out().cost() >= cheapest);
                candidates.push(None);
                continue;
            }
            let candidate = work_out();
            cheapest = cheapest.into_iter().chain([candidate.cost()]).min();
            candidates.push(Some(candidate));
        }
        if candidates
            .iter()
            .flatten()
            .any(|it| it.depends_on_budget_order)
        {
            effects.warn(BUDGET_ORDER);
        }
        // The scheduler keeps them in a map, so any of those that cost the same may win.
        cluster.shuffle(Draw::PreemptionCandidates, &mut candidates);
        candidates
    }

    /// Whether no choice of victims among these pods beats an earlier node's, or needs a warning.
    fn is_sure_to_lose(&self, lower: PodTier<'_>, earlier: Cost, attempt: &Attempt<'_>) -> bool {
        // Where a PreFilter rejected the pod, a node may need no victim at all.
        if !attempt.is_surveyed() {
            return false;
        }
        let cluster = attempt.cluster();
        let least_important = lower.pods().last();
        let loses = match Cost::of(0, least_important.as_slice()).cmp(&earlier) {
            Ordering::Greater => true,
            // Without dice, the first of equals wins.
            Ordering::Equal => cluster.seed() == 0,
            Ordering::Less => false,
        };
        let has_no_overlap = |budgets: &[MatchingBudgets]| budgets.iter().all(|it| it.len() <= 1);
        loses && (self.charging == Charging::All || lower.with_budgets(cluster, has_no_overlap))
    }
}

/// The node's pods of lower priority, if the pod fits without them.
fn removable_pods<'a>(node: NodeId, attempt: &Attempt<'a>) -> Option<PodTier<'a>> {
    if !attempt.may_yield_to_preemption(node) {
        return None;
    }
    let lower = attempt
        .cluster()
        .pods_below(attempt.pod().priority(), node)?;
    attempt
        .fits_without(node, &Imagined::all(lower))
        .then_some(lower)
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
    if !attempt.is_resolvable(nominated) {
        return None;
    }
    // It waits for the victims of its last preemption to go.
    let lower = cluster.pods_below(pod.priority(), nominated)?.pods();
    let is_waiting = lower.iter().any(|it| it.pod.is_being_preempted());
    is_waiting.then_some("a terminating pod on the nominated node")
}

/// A node on which the pod would fit without `victims`.
struct Candidate<'a> {
    node: NodeId,
    victims: SmallVec<[&'a Resident; 4]>,
    /// How many of the victims break a PodDisruptionBudget.
    violations: usize,
    depends_on_budget_order: bool,
}

/// Few nodes have more pods.
const USUAL_PODS: usize = 64;

struct PotentialVictim {
    /// Among the node's pods of lower priority.
    place: usize,
    violates_budget: bool,
    has_several_budgets: bool,
}

/// What the scheduler compares candidates by, in this order. The lowest wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    violations: usize,
    highest_priority: Option<i32>,
    priority_sum: i64,
    victim_count: usize,
    /// The earliest start among the victims of the highest priority. Later is better.
    earliest_start: Reverse<Option<Timestamp>>,
}

impl Cost {
    fn of(violations: usize, victims: &[&Resident]) -> Self {
        let highest_priority = victims.iter().map(|it| it.priority).max();
        // The offset makes every victim add to the sum, even one of negative priority.
        let priorities = victims.iter().map(|it| i64::from(it.priority) + (1 << 31));
        let most_important = victims
            .iter()
            .filter(|it| Some(it.priority) == highest_priority);
        Self {
            violations,
            highest_priority,
            priority_sum: priorities.sum(),
            victim_count: victims.len(),
            earliest_start: Reverse(most_important.map(|it| it.start_time).min()),
        }
    }
}

/// The pods in the order in which they get the chance to stay: those that would break a budget
/// first, and otherwise the most important.
fn potential_victims(
    cluster: &Cluster,
    lower: PodTier<'_>,
    charging: Charging,
) -> SmallVec<[PotentialVictim; USUAL_PODS]> {
    let pods = lower.pods();
    let mut places: SmallVec<[usize; USUAL_PODS]> = (0..pods.len()).collect();
    if let Some(mut dice) = cluster.dice(Draw::EqualVictims, 0) {
        places.sort_by_key(|&place| pods[place].id);
        dice.shuffle(&mut places);
        places.sort_by_key(|&place| (Reverse(pods[place].priority), pods[place].start_time));
    }
    let mut potential = SmallVec::<[_; USUAL_PODS]>::new();
    let mut disruptions = FxHashMap::with_capacity_and_hasher(pods.len(), FxBuildHasher);
    lower.with_budgets(cluster, |budgets| {
        for place in places {
            let matching = &budgets[place];
            let pod = &pods[place].pod;
            potential.push(PotentialVictim {
                place,
                violates_budget: charge_budgets(cluster, pod, matching, charging, &mut disruptions),
                has_several_budgets: matching.len() > 1,
            });
        }
    });
    potential.sort_by_key(|victim| Reverse(victim.violates_budget));
    potential
}

impl<'a> Candidate<'a> {
    /// Takes the `lower` pods off the node, then puts back all that can stay, the most protected
    /// first.
    fn on(node: NodeId, lower: PodTier<'a>, attempt: &Attempt<'a>, charging: Charging) -> Self {
        let cluster = attempt.cluster();
        let potential = potential_victims(cluster, lower, charging);
        let mut candidate = Self {
            node,
            victims: SmallVec::new(),
            violations: 0,
            depends_on_budget_order: charging == Charging::UntilOverdrawn
                && potential
                    .iter()
                    .any(|it| it.violates_budget && it.has_several_budgets),
        };
        let among = lower.pods();
        let mut is_spared: SmallVec<[bool; USUAL_PODS]> = smallvec![false; among.len()];
        let mut requested = lower.requested().clone();
        for victim in &potential {
            let resident = &among[victim.place];
            is_spared[victim.place] = true;
            requested.charge(&resident.requested, -1);
            let leaving = Imagined {
                among,
                is_spared: &is_spared,
                requested: &requested,
            };
            if attempt.fits_without(node, &leaving) {
                continue;
            }
            is_spared[victim.place] = false;
            requested.charge(&resident.requested, 1);
            candidate.victims.push(resident);
            if victim.violates_budget {
                candidate.violations += 1;
            }
        }
        candidate
    }

    fn cost(&self) -> Cost {
        Cost::of(self.violations, &self.victims)
    }
}

/// Charges the pod to the budgets that cover it, by name, and says whether one is then overdrawn.
pub fn charge_budgets(
    cluster: &Cluster,
    pod: &Pod,
    budgets: &[MatchingBudget],
    charging: Charging,
    disruptions: &mut FxHashMap<Key, i32>,
) -> bool {
    // Unlike an eviction, preemption takes an empty selector, or a pod without labels, to match
    // nothing.
    if budgets.is_empty() || pod.labels().is_empty() {
        return false;
    }
    let mut is_overdrawn = false;
    for matching in budgets {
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
