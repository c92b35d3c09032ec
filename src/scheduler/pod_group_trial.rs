//! Places a group's pods one after another on a fork, with no going back. This is
//! `podGroupSchedulingDefaultAlgorithm` in `pkg/scheduler/schedule_one_podgroup.go`.

use std::sync::Arc;

use super::{
    cycle::{Cycle, Decision, Failure},
    journal::Happening,
    search::CycleMode,
    state::Scheduler,
};
use crate::{
    framework::{Effects, Profile, Settings},
    model::{Cluster, NodeId, PodId},
};

/// What one cycle of a group is about.
pub struct GroupCycle<'a> {
    pub settings: &'a Settings,
    /// The plugins that decide for each pod.
    pub profile: &'a Profile,
    /// The index of the profile that binds them.
    pub profile_index: usize,
    pub mode: CycleMode,
    /// The queued pods, in the order in which they are tried.
    pub members: &'a [PodId],
    /// How many other pods of the group have a node.
    pub assigned: usize,
    pub min_count: usize,
}

pub struct MemberResult {
    pub pod: PodId,
    pub decision: Decision,
    pub effects: Effects,
}

impl MemberResult {
    pub fn failed(pod: PodId, failure: Failure) -> Self {
        Self {
            pod,
            decision: Decision::Fails(failure),
            effects: Effects::default(),
        }
    }

    /// The node that it fits on, if need be after preemption.
    pub fn node(&self) -> Option<NodeId> {
        match &self.decision {
            Decision::Fits(ranking) => Some(ranking.choice().0),
            Decision::Fails(failure) => failure.preemption.as_ref().map(|it| it.node),
        }
    }
}

pub struct Trial {
    /// For the members that were tried, which may not be all.
    pub results: Vec<MemberResult>,
    /// How many of them found a node.
    pub placed: usize,
    pub next_start_node_index: usize,
}

impl GroupCycle<'_> {
    pub fn try_on(&self, cluster: &Cluster, start_node_index: usize) -> Trial {
        let mut fork = Scheduler::with_empty_queue(cluster.clone(), self.settings.clone());
        let mut trial = Trial {
            results: Vec::new(),
            placed: 0,
            next_start_node_index: start_node_index,
        };
        let stops_early = self.settings.release.behaviour.queues_pod_groups;
        for &pod in self.members {
            if stops_early && self.is_out_of_reach(&trial) {
                break;
            }
            let result = self.try_member(&mut fork, pod, &mut trial.next_start_node_index);
            trial.placed += usize::from(result.node().is_some());
            trial.results.push(result);
        }
        trial
    }

    fn try_member(&self, fork: &mut Scheduler, pod: PodId, start: &mut usize) -> MemberResult {
        fork.cluster.begin_cycle();
        let mut effects = Effects::default();
        let cycle = Cycle {
            cluster: &fork.cluster,
            profile: self.profile,
            pod: fork.cluster.pod(pod),
            mode: self.mode,
        };
        let mut decision = cycle.decide(start, &mut effects);
        match &decision {
            // Binding takes the volumes and devices too, so that the next pod cannot count on them.
            Decision::Fits(ranking) => {
                fork.start_binding(pod, self.profile_index, ranking);
                for record in fork.take_journal() {
                    if let Happening::Failed(failure) = record.what {
                        decision = Decision::Fails(Arc::unwrap_or_clone(failure));
                    }
                }
            }
            Decision::Fails(failure) => {
                if let Some(preemption) = &failure.preemption {
                    set_node(&mut fork.cluster, pod, Some(preemption.node));
                }
            }
        }
        MemberResult {
            pod,
            decision,
            effects,
        }
    }

    pub fn succeeds(&self, trial: &Trial) -> bool {
        trial.placed > 0 && self.assigned + trial.placed >= self.min_count
    }

    fn remaining(&self, trial: &Trial) -> usize {
        self.members.len() - trial.results.len()
    }

    fn is_out_of_reach(&self, trial: &Trial) -> bool {
        self.assigned + trial.placed + self.remaining(trial) < self.min_count
    }

    /// Why the trial failed, in the words of 1.37; `None` if `minCount` was not the cause.
    pub fn shortfall(&self, trial: &Trial) -> Option<String> {
        self.is_out_of_reach(trial).then(|| {
            format!(
                "minCount ({}) cannot be satisfied: {} scheduled, {} remaining",
                self.min_count,
                self.assigned + trial.placed,
                self.remaining(trial)
            )
        })
    }
}

/// Puts a pod on a node of a forked cluster, or takes it off.
pub fn set_node(cluster: &mut Cluster, id: PodId, node: Option<NodeId>) {
    let mut pod = cluster.pod(id).clone();
    pod.node_name = node.map(|node| cluster.node(node).meta.name);
    cluster.update_pod(id, Arc::new(pod));
    cluster.set_nomination(id, None);
}
