//! From a chosen node to a bound pod, after `pkg/scheduler/schedule_one.go`.
//!
//! The pod is assumed on its node, so that later cycles count it, and passes Reserve and Permit.
//! Permit may make it wait until a plugin allows it, rejects it, or times out. Then comes the
//! binding cycle: PreBind, Bind and PostBind. A refusal anywhere runs Unreserve, undoes all that
//! was assumed, and sends the pod back to the queue.

use std::{sync::Arc, time::Duration};

use super::{
    cycle::Failure,
    journal::Happening,
    ranking::{Ranking, Ties},
    state::Scheduler,
    waiting::{Assignment, PendingPermit, PermitAnswer, WaitingPod},
};
use crate::{
    framework::{Effects, EventResource, Permission, Phase, Plugin, PluginSet, Refusal},
    model::{Cluster, Pod, PodId, format_duration},
};

/// The scheduler lets no pod wait at Permit for longer.
const MAX_WAIT: Duration = Duration::from_secs(15 * 60);

/// A refusal, and the plugin that gave it.
pub struct PluginRefusal {
    /// Empty where the scheduler itself failed the pod.
    by: PluginSet,
    refusal: Refusal,
}

impl PluginRefusal {
    fn new(plugin: usize, refusal: Refusal) -> Self {
        Self {
            by: PluginSet::of(plugin),
            refusal,
        }
    }

    pub fn unschedulable(plugin: usize, reason: String) -> Self {
        Self::new(plugin, Refusal::Unschedulable(reason))
    }

    pub fn error(message: &str) -> Self {
        Self {
            by: PluginSet::default(),
            refusal: Refusal::Error(message.into()),
        }
    }

    fn into_failure(self) -> Failure {
        // The scheduler words such a refusal as a failure on one node.
        let rejected = |reason: String| {
            let message = format!("0/1 nodes are available: 1 {reason}.");
            Failure {
                refused_on_node: Some(reason),
                ..Failure::outright(message, self.by)
            }
        };
        match self.refusal {
            Refusal::Unschedulable(reason) => rejected(reason),
            Refusal::Pending(reason) => Failure {
                pending: self.by,
                ..rejected(reason)
            },
            Refusal::Error(message) => Failure::outright(message, PluginSet::default()),
        }
    }
}

impl Scheduler {
    pub(super) fn start_binding(&mut self, id: PodId, profile: usize, ranking: &Ranking) {
        let (node, ties) = ranking.choice();
        let assignment = Assignment {
            pod: id,
            node,
            profile,
        };
        self.assume(assignment, ties);
        let permits = self
            .run_reserve(assignment)
            .and_then(|()| self.run_permit(assignment));
        match permits {
            Ok(pending) if pending.is_empty() => self.run_binding_cycle(id),
            Ok(pending) => self.wait_at_permit(assignment, pending),
            // No other cycle has seen the assumed pod yet, so other pods need no event.
            Err(refusal) => {
                self.unassume(id, refusal);
            }
        }
    }

    fn assume(&mut self, assignment: Assignment, ties: Ties) {
        let id = assignment.pod;
        let mut assumed = self.cluster.pod(id).clone();
        assumed.node_name = Some(self.cluster.node(assignment.node).meta.name);
        assumed.status.nominated_node_name = None;
        let unassumed = self.cluster.update_pod(id, Arc::new(assumed));
        self.cluster.set_nomination(id, None);
        let waiting = WaitingPod {
            assignment,
            ties,
            unassumed,
            assumed_objects: Vec::new(),
            pending_permits: Vec::new(),
            assumed_at: self.cluster.elapsed(),
            is_at_permit: false,
        };
        self.waiting.insert(id, waiting);
    }

    fn wait_at_permit(&mut self, assignment: Assignment, pending: Vec<PendingPermit>) {
        if let Some(waiting) = self.waiting.get_mut(&assignment.pod) {
            waiting.pending_permits = pending;
            waiting.is_at_permit = true;
            self.record(assignment.pod, Happening::WaitingAtPermit(assignment.node));
        }
    }

    /// `None` if the pod is no longer assumed.
    fn leave_permit(&mut self, id: PodId) -> Option<Assignment> {
        let waiting = self.waiting.get_mut(&id)?;
        waiting.is_at_permit = false;
        Some(waiting.assignment)
    }

    fn run_binding_cycle(&mut self, id: PodId) {
        let Some(assignment) = self.leave_permit(id) else {
            return;
        };
        match self
            .run_pre_bind(assignment)
            .and_then(|()| self.run_bind(assignment))
        {
            Ok(()) => self.finish_binding(assignment),
            Err(refusal) => self.fail_binding(id, refusal),
        }
    }

    fn finish_binding(&mut self, assignment: Assignment) {
        let id = assignment.pod;
        let Some(waiting) = self.waiting.remove(&id) else {
            return;
        };
        self.queue.remove(id);
        self.queue.start_epoch();
        self.record(id, Happening::Bound(assignment.node, waiting.ties));
        self.run_post_bind(assignment);
        self.emit_pod_add(EventResource::Pod, self.cluster.shared_pod(id));
        if self.settings.release.behaviour.binding_frees_nomination {
            self.emit_lost_nomination(&waiting.unassumed);
        }
        self.emit_pod_delete(EventResource::PendingPod, waiting.unassumed);
    }

    /// Fails a pod that waits at Permit or is being bound. Other pods may have been rejected for
    /// the room that it held, so they hear of it as of a deletion.
    pub(super) fn fail_binding(&mut self, id: PodId, refusal: PluginRefusal) {
        if let Some(assumed) = self.unassume(id, refusal) {
            self.emit_pod_delete(EventResource::Pod, assumed);
        }
    }

    /// Gives up the pod's node and sends it back to the queue. Returns the pod as it was assumed.
    fn unassume(&mut self, id: PodId, refusal: PluginRefusal) -> Option<Arc<Pod>> {
        let assignment = self.leave_permit(id)?;
        self.run_unreserve(assignment);
        let waiting = self.waiting.remove(&id)?;
        for assumed in waiting.assumed_objects.into_iter().rev() {
            match assumed.original {
                Some(object) => self.cluster.put_object(object),
                None => self.cluster.remove_object(assumed.kind, assumed.key),
            };
        }
        let mut pending = self.cluster.pod(id).clone();
        pending.node_name = None;
        let assumed = self.cluster.update_pod(id, Arc::new(pending));
        self.return_to_queue(id, &Arc::new(refusal.into_failure()));
        self.nominate(id, None);
        Some(assumed)
    }

    /// Fails the pods whose wait at Permit has timed out.
    pub(super) fn expire_waits(&mut self) {
        while let Some((assignment, permit)) = self.first_expired_wait() {
            let name = self.settings.profiles[assignment.profile].plugins[permit.plugin].name();
            let timeout = format_duration(permit.timeout);
            let reason =
                format!("rejected due to timeout after waiting {timeout} at plugin {name}");
            self.fail_binding(
                assignment.pod,
                PluginRefusal::unschedulable(permit.plugin, reason),
            );
        }
    }

    fn first_expired_wait(&self) -> Option<(Assignment, PendingPermit)> {
        let now = self.cluster.elapsed();
        self.waiting
            .values()
            .find_map(|waiting| Some((waiting.assignment, waiting.expired_permit(now)?)))
    }

    /// Binds or sends back the pods that plugins have allowed or rejected.
    pub(super) fn resume_finished_waits(&mut self) {
        while let Some(wait) = self.finished_waits.pop_front() {
            match wait.answer {
                PermitAnswer::Allow => self.run_binding_cycle(wait.pod),
                PermitAnswer::Reject(reason) => {
                    self.fail_binding(wait.pod, PluginRefusal::unschedulable(wait.plugin, reason));
                }
            }
        }
    }
}

/// Each phase calls its plugins in order, and stops at the first refusal.
impl Scheduler {
    fn run_reserve(&mut self, assignment: Assignment) -> Result<(), PluginRefusal> {
        for index in self.plugins_in(assignment, Phase::Reserve) {
            let result = self.call_plugin(assignment, index, |plugin, cluster, pod, effects| {
                Some(
                    plugin
                        .as_reserve()?
                        .reserve(cluster, pod, assignment.node, effects),
                )
            });
            if let Some(Err(refusal)) = result {
                return Err(PluginRefusal::new(index, refusal));
            }
        }
        Ok(())
    }

    fn run_unreserve(&mut self, assignment: Assignment) {
        for index in self
            .plugins_in(assignment, Phase::Reserve)
            .into_iter()
            .rev()
        {
            self.call_plugin(assignment, index, |plugin, cluster, pod, effects| {
                if let Some(phase) = plugin.as_reserve() {
                    phase.unreserve(cluster, pod, assignment.node, effects);
                }
            });
        }
    }

    /// Returns the plugins that the pod must wait for.
    fn run_permit(&mut self, assignment: Assignment) -> Result<Vec<PendingPermit>, PluginRefusal> {
        let mut pending = Vec::new();
        for index in self.plugins_in(assignment, Phase::Permit) {
            let permission =
                self.call_plugin(assignment, index, |plugin, cluster, pod, effects| {
                    Some(
                        plugin
                            .as_permit()?
                            .permit(cluster, pod, assignment.node, effects),
                    )
                });
            match permission {
                None | Some(Permission::Allow) => {}
                Some(Permission::Wait(timeout)) => pending.push(PendingPermit {
                    plugin: index,
                    timeout: timeout.min(MAX_WAIT),
                }),
                Some(Permission::Refuse(refusal)) => {
                    return Err(PluginRefusal::new(index, refusal));
                }
            }
        }
        Ok(pending)
    }

    fn run_pre_bind(&mut self, assignment: Assignment) -> Result<(), PluginRefusal> {
        for index in self.plugins_in(assignment, Phase::PreBind) {
            let result = self.call_plugin(assignment, index, |plugin, cluster, pod, effects| {
                Some(
                    plugin
                        .as_pre_bind()?
                        .pre_bind(cluster, pod, assignment.node, effects),
                )
            });
            if let Some(Err(refusal)) = result {
                return Err(PluginRefusal::new(index, refusal));
            }
        }
        Ok(())
    }

    /// Stops at the first plugin that binds the pod.
    fn run_bind(&mut self, assignment: Assignment) -> Result<(), PluginRefusal> {
        for index in self.plugins_in(assignment, Phase::Bind) {
            let is_bound = self.call_plugin(assignment, index, |plugin, cluster, pod, effects| {
                Some(
                    plugin
                        .as_bind()?
                        .bind(cluster, pod, assignment.node, effects),
                )
            });
            match is_bound {
                None | Some(Ok(false)) => {}
                Some(Ok(true)) => return Ok(()),
                Some(Err(refusal)) => return Err(PluginRefusal::new(index, refusal)),
            }
        }
        Err(PluginRefusal::error("no Bind plugin bound the pod"))
    }

    fn run_post_bind(&mut self, assignment: Assignment) {
        for index in self.plugins_in(assignment, Phase::PostBind) {
            self.call_plugin(assignment, index, |plugin, cluster, pod, effects| {
                if let Some(phase) = plugin.as_post_bind() {
                    phase.post_bind(cluster, pod, assignment.node, effects);
                }
            });
        }
    }

    /// A copy, since the scheduler changes between the calls.
    fn plugins_in(&self, assignment: Assignment, phase: Phase) -> Vec<usize> {
        self.settings.profiles[assignment.profile]
            .order(phase)
            .to_vec()
    }

    /// Calls one plugin, and carries out what it asks for before the next is called.
    fn call_plugin<T>(
        &mut self,
        assignment: Assignment,
        index: usize,
        call: impl FnOnce(&dyn Plugin, &Cluster, &Pod, &mut Effects) -> T,
    ) -> T {
        let plugin = &*self.settings.profiles[assignment.profile].plugins[index];
        let pod = self.cluster.pod(assignment.pod);
        let mut effects = self.new_effects();
        let result = call(plugin, &self.cluster, pod, &mut effects);
        effects.attribute_to(index);
        self.carry_out(assignment.pod, effects);
        result
    }
}
