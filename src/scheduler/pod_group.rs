//! One cycle for all the queued pods of a PodGroup, after `pkg/scheduler/schedule_one_podgroup.go`.
//!
//! `pod_group_trial` places the pods on a fork. If enough of them fit, they are bound for real.
//! Otherwise none is, so a failed group holds no node. 1.36 lets each pod preempt during the
//! trial. 1.37 leaves that to `pod_group_preemption`, afterwards.

use std::{cmp::Reverse, sync::Arc};

use itertools::Itertools;

use super::{
    cycle::{Decision, Failure, Preemption},
    journal::Happening,
    pod_group_preemption::GroupPreemption,
    pod_group_trial::{GroupCycle, MemberResult, Trial},
    search::CycleMode,
    state::Scheduler,
};
use crate::{
    framework::{Effects, Phase, PluginSet, Profile},
    model::{
        Cluster, Key, NodeId, Pod, PodId,
        kinds::pod_groups::{self, PodGroup},
    },
    plugins::{POD_GROUP_UNSCHEDULABLE, enforces_gangs, names, schedules_pod_groups},
    queue::Rejectors,
};

const WAITING_FOR_GANG: &str = "waiting for minCount pods from a gang to be scheduled, one or more \
    plugins asked to wait and no plugin rejected pod";
const WAITING_FOR_PREEMPTION: &str = "pod group is waiting for preemption to complete";
const RETRIED_WITHOUT_END: &str = "A PodGroup is retried without end, whatever the events. \
    `what-if add node` shows whether more room lands these pods";
const PREEMPTS_IN_VAIN: &str = "Kubernetes 1.36 preempts for each pod of a gang before it knows \
    whether the gang fits. These pods evict others although too few of their gang can land";

/// What ends a group's cycle before any pod is tried.
#[derive(Debug, thiserror::Error)]
enum GroupError {
    #[error(
        "all pods in a single pod group should have the same .spec.schedulerName set, got: {0:?} and {1:?}"
    )]
    SchedulerName(&'static str, &'static str),
    #[error(
        "all pods in a single pod group should have the same priority as the pod group's priority, got {0} and {1}"
    )]
    Priority(i32, i32),
    #[error(
        "all pods in a single pod group should have the same preemption policy, got {0} and {1}"
    )]
    PreemptionPolicy(&'static str, &'static str),
    #[error("failed to get podGroup {0}")]
    Missing(Key),
}

/// What a group's cycle has decided.
struct GroupDecision {
    /// One for each queued member.
    results: Vec<MemberResult>,
    /// Preemptions that go ahead although the group fails even with them.
    in_vain: Vec<(PodId, Preemption)>,
    next_start_node_index: usize,
}

impl Scheduler {
    /// The group that the pod is scheduled with, if any.
    pub(super) fn group_of(&self, id: PodId) -> Option<Key> {
        if !schedules_pod_groups(&self.settings.release) {
            return None;
        }
        pod_groups::key_of(self.cluster.pod(id))
    }

    pub(super) fn schedule_group(&mut self, group: Key, popped: PodId, profile: usize) {
        let decision = self.decide_group(group, popped, profile, CycleMode::Live);
        self.next_start_node_index = decision.next_start_node_index;
        let mut fitting = Vec::new();
        let mut failures = Vec::new();
        for result in decision.results {
            self.carry_out(result.pod, result.effects);
            match result.decision {
                Decision::Fits(ranking) => fitting.push((result.pod, ranking)),
                Decision::Fails(failure) => failures.push((result.pod, failure)),
            }
        }
        // Failures come first, so that what is then bound or evicted earns them another try.
        let mut preemptions = Vec::new();
        for (pod, failure) in failures {
            preemptions.extend(self.fail_member(pod, failure).map(|it| (pod, it)));
        }
        for (pod, preemption) in preemptions {
            self.preempt(pod, &preemption);
        }
        for (pod, preemption) in decision.in_vain {
            let mut failure = Failure {
                preemption: Some(preemption),
                ..Failure::default()
            };
            self.limit_evictions(pod, &mut failure);
            if let Some(preemption) = &failure.preemption {
                self.preempt(pod, preemption);
                self.nominate(pod, None);
            }
        }
        for (pod, ranking) in fitting {
            self.with_queue(|queue, _| queue.pop_with_group(pod));
            self.start_binding(pod, profile, &ranking);
        }
    }

    /// What its group's cycle would decide for this pod.
    pub(super) fn dry_run_group(
        &self,
        group: Key,
        id: PodId,
        effects: &mut Effects,
    ) -> Option<Decision> {
        let profile = self.queue.entry(id)?.profile;
        let run = || {
            let decision = self.decide_group(group, id, profile, CycleMode::DryRun);
            let results = decision.results.into_iter();
            results
                .map(|it| (it.pod, (it.decision, it.effects.into_warnings())))
                .collect()
        };
        let answers = if self.is_ready_for_cycle(id) {
            self.group_dry_runs.get(self.cluster.version(), group, run)
        } else {
            Arc::new(run())
        };
        let (decision, warnings) = answers.get(&id)?;
        for warning in warnings {
            effects.warn(warning);
        }
        if matches!(decision, Decision::Fails(failure) if failure.preemption.is_none()) {
            effects.warn(RETRIED_WITHOUT_END);
        }
        Some(decision.clone())
    }

    /// Returns the preemption that is still to be carried out for the pod.
    fn fail_member(&mut self, pod: PodId, mut failure: Failure) -> Option<Preemption> {
        self.limit_evictions(pod, &mut failure);
        let failure = Arc::new(failure);
        self.record(pod, Happening::Failed(failure.clone()));
        let rejectors = Rejectors {
            all: failure.rejectors,
            pending: failure.pending,
        };
        self.with_queue(|queue, cx| queue.fail_with_group(cx, pod, rejectors));
        if failure.preemption.is_none() && failure.clears_nomination {
            self.nominate(pod, None);
        }
        failure.preemption.clone()
    }

    /// A group is retried on every change, so only a preemption with new victims counts towards
    /// the limit.
    fn limit_evictions(&mut self, pod: PodId, failure: &mut Failure) {
        let mut victims = failure.preemption.iter().flat_map(|it| &it.victims);
        if victims.any(|&victim| !self.cluster.pod(victim).is_terminating()) {
            self.drop_futile_preemption(pod, failure);
        }
    }

    /// `asked` is the pod that was popped, or that a dry run is about.
    fn decide_group(
        &self,
        group: Key,
        asked: PodId,
        profile_index: usize,
        mode: CycleMode,
    ) -> GroupDecision {
        let cluster = &self.cluster;
        let (assigned, mut members): (Vec<PodId>, Vec<PodId>) = cluster
            .pods_in_group(group)
            .iter()
            .partition(|&&id| cluster.pod(id).node_name.is_some());
        members.retain(|&id| id == asked || self.is_ready_for_cycle(id));
        members.sort_by_key(|&id| Reverse(cluster.pod(id).priority()));
        let start = match mode {
            CycleMode::Live => self.next_start_node_index,
            CycleMode::DryRun => 0,
        };
        let profile = &self.settings.profiles[profile_index];
        let checked = self.check_members(group, &members, &assigned);
        let min_count = match checked.and_then(|()| self.min_count(group, profile)) {
            Ok(min_count) => min_count,
            Err(error) => return GroupDecision::of_error(&members, &error, start),
        };
        let cycle = GroupCycle {
            settings: &self.settings,
            profile,
            profile_index,
            mode,
            members: &members,
            assigned: assigned.len(),
            min_count,
        };
        if self.settings.release.behaviour.queues_pod_groups {
            preempting_as_a_whole(&cycle, cluster, start)
        } else {
            preempting_by_member(&cycle, cycle.try_on(cluster, start))
        }
    }

    fn is_ready_for_cycle(&self, id: PodId) -> bool {
        let entry = self.queue.entry(id);
        entry.is_some_and(|entry| entry.gating.is_none()) && !self.cluster.pod(id).is_terminating()
    }

    /// How many pods must have a node. It is one, unless the group is a gang.
    fn min_count(&self, group: Key, profile: &Profile) -> Result<usize, GroupError> {
        if !enforces_gangs(&self.settings.release) || gang_plugin(profile).is_none() {
            return Ok(1);
        }
        let found = PodGroup::named(&self.cluster, group).ok_or(GroupError::Missing(group))?;
        Ok(found.min_count().unwrap_or(1))
    }

    /// 1.36 checks the queued pods' scheduler. 1.37 checks more, and of the assigned pods too.
    fn check_members(
        &self,
        group: Key,
        queued: &[PodId],
        assigned: &[PodId],
    ) -> Result<(), GroupError> {
        let cluster = &self.cluster;
        let is_strict = self.settings.release.behaviour.queues_pod_groups;
        let assigned = if is_strict { assigned } else { &[] };
        let priority = PodGroup::named(cluster, group).map(|group| group.priority(cluster));
        let policy = |pod: &Pod| {
            pod.spec()
                .preemption_policy
                .map_or("PreemptLowerPriority", |it| it.as_str())
        };
        let first = cluster.pod(queued[0]);
        for &id in queued.iter().chain(assigned) {
            let pod = cluster.pod(id);
            let scheduler = pod.shape.scheduler_name;
            if scheduler != first.shape.scheduler_name {
                return Err(GroupError::SchedulerName(
                    scheduler.as_str(),
                    first.shape.scheduler_name.as_str(),
                ));
            }
            if !is_strict {
                continue;
            }
            let priority = priority.ok_or(GroupError::Missing(group))?;
            if pod.priority() != priority {
                return Err(GroupError::Priority(pod.priority(), priority));
            }
            if policy(pod) != policy(first) {
                return Err(GroupError::PreemptionPolicy(policy(pod), policy(first)));
            }
        }
        Ok(())
    }
}

impl GroupDecision {
    fn of(trial: Trial) -> Self {
        Self {
            results: trial.results,
            in_vain: Vec::new(),
            next_start_node_index: trial.next_start_node_index,
        }
    }

    fn of_error(members: &[PodId], error: &GroupError, next_start_node_index: usize) -> Self {
        let failure = Failure::outright(error.to_string(), PluginSet::default());
        let results = members
            .iter()
            .map(|&pod| MemberResult::failed(pod, failure.clone()));
        Self {
            results: results.collect(),
            in_vain: Vec::new(),
            next_start_node_index,
        }
    }
}

/// The end of a cycle on 1.36, where each pod that did not fit has had its own PostFilter.
fn preempting_by_member(cycle: &GroupCycle<'_>, trial: Trial) -> GroupDecision {
    let succeeds = cycle.succeeds(&trial);
    let mut decision = GroupDecision::of(trial);
    let preemptor = decision
        .results
        .iter()
        .find_map(|result| match &result.decision {
            Decision::Fails(failure) => failure.preemption.as_ref().map(|it| it.plugin),
            Decision::Fits(_) => None,
        });
    for result in &mut decision.results {
        let node = result.node();
        if succeeds {
            // Those that fit are nominated, and wait for the others' victims to go.
            if let (Decision::Fits(_), Some(node), Some(plugin)) =
                (&result.decision, node, preemptor)
            {
                let message = format!("{POD_GROUP_UNSCHEDULABLE}, {WAITING_FOR_PREEMPTION}");
                result.decision = Decision::Fails(Failure {
                    preemption: Some(Preemption {
                        node,
                        victims: Vec::new(),
                        plugin,
                    }),
                    ..turned_away(cycle.profile, message)
                });
            }
            continue;
        }
        if let Decision::Fails(failure) = &mut result.decision {
            blame_group(failure);
            if let Some(preemption) = failure.preemption.take() {
                decision.in_vain.push((result.pod, preemption));
                result.effects.warn(PREEMPTS_IN_VAIN);
            }
        }
        if node.is_some() {
            let message = format!("{POD_GROUP_UNSCHEDULABLE}, {WAITING_FOR_GANG}");
            result.decision = Decision::Fails(turned_away(cycle.profile, message));
        }
    }
    decision
}

/// A cycle on 1.37, where no pod has a PostFilter of its own.
fn preempting_as_a_whole(cycle: &GroupCycle<'_>, cluster: &Cluster, start: usize) -> GroupDecision {
    let preemptor = plugin_in(cycle.profile, Phase::PostFilter, "DefaultPreemption");
    let profile = without_post_filter(cycle);
    let cycle = GroupCycle {
        profile: &profile,
        ..*cycle
    };
    let trial = cycle.try_on(cluster, start);
    if cycle.succeeds(&trial) {
        return GroupDecision::of(trial);
    }

    let shortfall = cycle
        .shortfall(&trial)
        .unwrap_or_else(|| POD_GROUP_UNSCHEDULABLE.into());
    let mut decision = GroupDecision::of(trial);
    let preemption =
        preemptor.map(|_| GroupPreemption::find(&cycle, cluster, decision.next_start_node_index));
    let is_waiting = matches!(
        preemption,
        Some(GroupPreemption::Found { .. } | GroupPreemption::Ongoing)
    );
    let mut reasons = Vec::new();
    if !is_waiting {
        reasons.push(POD_GROUP_UNSCHEDULABLE.to_owned());
    }
    reasons.push(shortfall.clone());
    reasons.extend(preemption.as_ref().map(GroupPreemption::remark));

    for &pod in &cycle.members[decision.results.len()..] {
        let failure = turned_away(&profile, shortfall.clone());
        decision.results.push(MemberResult::failed(pod, failure));
    }
    let mut nominations = match (&preemption, preemptor) {
        (
            Some(GroupPreemption::Found {
                placements,
                victims,
            }),
            Some(plugin),
        ) => share_out(cluster, placements, victims, plugin),
        _ => Vec::new(),
    }
    .into_iter()
    .peekable();
    for result in &mut decision.results {
        let mut failure = match &mut result.decision {
            Decision::Fits(_) => turned_away(&profile, reasons.join(", ")),
            Decision::Fails(failure) => std::mem::take(failure),
        };
        blame_group(&mut failure);
        failure.clears_nomination = !matches!(preemption, Some(GroupPreemption::Ongoing));
        failure.preemption = nominations
            .next_if(|(pod, _)| *pod == result.pod)
            .map(|(_, it)| it);
        result.decision = Decision::Fails(failure);
    }
    decision
}

fn without_post_filter(cycle: &GroupCycle<'_>) -> Profile {
    let whole = cycle.profile;
    let order = Phase::ALL.map(|phase| match phase {
        Phase::PostFilter => Vec::new(),
        _ => whole.order(phase).to_vec(),
    });
    let release = &cycle.settings.release;
    let mut profile = Profile::new(
        &whole.name,
        whole.plugins.clone(),
        whole.weights.clone(),
        order,
        release,
    )
    .expect("the same plugins have made a profile before");
    profile.percentage_of_nodes_to_score = whole.percentage_of_nodes_to_score;
    profile
}

/// One preemption for each member that has a node. A victim goes to the first member on its node,
/// or else to the first of all.
fn share_out(
    cluster: &Cluster,
    placements: &[(PodId, NodeId)],
    victims: &[PodId],
    plugin: usize,
) -> Vec<(PodId, Preemption)> {
    let mut shares = placements
        .iter()
        .map(|&(pod, node)| {
            (
                pod,
                Preemption {
                    node,
                    victims: Vec::new(),
                    plugin,
                },
            )
        })
        .collect_vec();
    for &victim in victims {
        let is_beside = |&(_, node): &(PodId, NodeId)| cluster.node_of(victim) == Some(node);
        let index = placements.iter().position(is_beside).unwrap_or(0);
        shares[index].1.victims.push(victim);
    }
    shares
}

/// The failure of a pod that no filter has rejected.
fn turned_away(profile: &Profile, message: String) -> Failure {
    let rejectors = gang_plugin(profile).map(PluginSet::of).unwrap_or_default();
    let mut failure = Failure::outright(message, rejectors);
    blame_group(&mut failure);
    failure
}

/// Lets a report tell why a pod is pending although a node has room for it alone.
fn blame_group(failure: &mut Failure) {
    if !failure.rejectors.is_empty() {
        failure
            .refused_on_node
            .get_or_insert_with(|| POD_GROUP_UNSCHEDULABLE.into());
    }
}

fn gang_plugin(profile: &Profile) -> Option<usize> {
    plugin_in(profile, Phase::PreEnqueue, names::GANG_SCHEDULING)
}

fn plugin_in(profile: &Profile, phase: Phase, name: &str) -> Option<usize> {
    let mut plugins = profile.in_phase(phase);
    plugins.find_map(|(index, plugin)| (plugin.name() == name).then_some(index))
}
