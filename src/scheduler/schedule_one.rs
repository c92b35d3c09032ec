//! The scheduler's loop, after `ScheduleOne` in `pkg/scheduler/schedule_one.go`: pop a pod, decide,
//! and act on the decision.

use std::{sync::Arc, time::Duration};

use super::{
    classes::Kinship,
    cycle::{Cycle, Decision, Failure},
    preparation::{self, Rejection},
    search::CycleMode,
    state::Scheduler,
};
use crate::{framework::Effects, model::PodId, queue::QueuedPod};

impl Scheduler {
    /// Runs cycles until no pod is ready for one.
    pub fn settle(&mut self) {
        loop {
            self.resume_finished_waits();
            self.check_on_sleepers();
            let Some(id) = self.with_queue(|queue, cx| queue.pop(cx)) else {
                return;
            };
            self.schedule_one(id);
        }
    }

    /// Runs this pod's cycle ahead of the rest of the queue.
    pub fn attempt_first(&mut self, id: PodId) {
        if self.queue.pop_out_of_turn(id).is_some() {
            self.schedule_one(id);
        }
    }

    /// Moves the clock on, and ends the backoffs and Permit waits that are then over.
    pub fn advance_to(&mut self, now: Duration) {
        self.cluster.advance_to(now);
        self.with_queue(|queue, _| queue.end_backoffs(now));
        self.expire_waits();
    }

    /// Runs the periodic flush if it is due, and says whether it requeued any pod.
    pub fn flush(&mut self) -> bool {
        self.with_queue(|queue, cx| queue.flush(cx))
    }

    /// Runs one cycle for a queued pod on all nodes, and changes nothing.
    pub fn dry_run(&self, id: PodId, effects: &mut Effects) -> Option<Decision> {
        if let Some(group) = self.group_of(id) {
            return self.dry_run_group(group, id, effects);
        }
        let cycle = Cycle {
            cluster: &self.cluster,
            profile: self.profile_of(id)?,
            pod: self.cluster.pod(id),
            mode: CycleMode::DryRun,
        };
        let mut start_node_index = 0;
        Some(cycle.decide(&mut start_node_index, effects))
    }

    /// All that each filter holds against each node, in the order of `Cluster::nodes`.
    pub fn rejections(&self, id: PodId) -> Vec<Vec<Rejection>> {
        let Some(profile) = self.profile_of(id) else {
            return Vec::new();
        };
        preparation::every_rejection(&self.cluster, profile, self.cluster.pod(id))
    }

    pub(super) fn schedule_one(&mut self, id: PodId) {
        let Some(&QueuedPod { profile, class, .. }) = self.queue.entry(id) else {
            return;
        };
        if let Some(group) = self.group_of(id) {
            self.schedule_group(group, id, profile);
            return;
        }
        let pod = self.cluster.pod(id);
        let kinship = Kinship::of(class, pod, &self.settings.profiles[profile]);
        match self.known_failure(id, profile, kinship) {
            Some(failure) => self.repeat_failure(id, &failure),
            None => self.run_cycle(id, profile, kinship),
        }
    }

    /// How a cycle would fail, if that is known without one.
    fn known_failure(
        &mut self,
        id: PodId,
        profile: usize,
        kinship: Kinship,
    ) -> Option<Arc<Failure>> {
        if let Some(failure) = self.failures.look_up(&self.cluster, kinship) {
            return Some(failure);
        }
        self.cluster.begin_cycle();
        let profile = &self.settings.profiles[profile];
        let pod = self.cluster.pod(id);
        let (kin, failure) = self
            .setbacks
            .repeated(kinship, &self.cluster, profile, pod)?;
        self.failures.insert(kin, failure.clone());
        Some(failure)
    }

    fn run_cycle(&mut self, id: PodId, profile: usize, kinship: Kinship) {
        let mut effects = self.new_effects();
        let cycle = Cycle {
            cluster: &self.cluster,
            profile: &self.settings.profiles[profile],
            pod: self.cluster.pod(id),
            mode: CycleMode::Live,
        };
        let mut survey = self.setbacks.take_survey(kinship);
        let decision =
            cycle.decide_with(&mut survey, &mut self.next_start_node_index, &mut effects);
        let had_effects = !effects.is_empty();
        self.carry_out(id, effects);
        let mut failure = match decision {
            Decision::Fits(ranking) => {
                if let Some(survey) = survey {
                    self.setbacks
                        .pass_on(kinship, &survey, &self.settings.profiles[profile]);
                }
                return self.start_binding(id, profile, &ranking);
            }
            Decision::Fails(failure) => failure,
        };
        let changes_nothing = !had_effects && failure.preemption.is_none();
        self.drop_futile_preemption(id, &mut failure);
        let failure = Arc::new(failure);
        let repeatable = changes_nothing.then_some(&failure);
        let profile = &self.settings.profiles[profile];
        let kin = survey.map_or(kinship.class, |survey| {
            self.setbacks
                .keep(kinship, survey, repeatable, &self.cluster, profile)
        });
        if changes_nothing {
            self.failures.insert(kin, failure.clone());
        }
        self.handle_failure(id, &failure);
    }

    /// Fails a pod as its kin last did, and moves the start of the next search as
    /// its own cycle would have.
    fn repeat_failure(&mut self, id: PodId, failure: &Arc<Failure>) {
        let next = self.next_start_node_index + failure.nodes_visited;
        self.next_start_node_index = next.checked_rem(self.cluster.nodes().len()).unwrap_or(0);
        self.handle_failure(id, failure);
    }

    fn handle_failure(&mut self, id: PodId, failure: &Arc<Failure>) {
        self.return_to_queue(id, failure);
        if let Some(preemption) = &failure.preemption {
            self.preempt(id, preemption);
            return;
        }
        let behaviour = self.settings.release.behaviour;
        let clears_by_default =
            behaviour.clears_nomination_without_post_filter && !failure.ran_post_filter;
        if failure.clears_nomination || clears_by_default {
            self.nominate(id, None);
        }
    }
}
