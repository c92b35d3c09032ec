//! Carries out the preemption that a PostFilter plugin chose, as `prepareCandidate` does in
//! `pkg/scheduler/framework/preemption/preemption.go`.

use super::{
    binding::PluginRefusal,
    cycle::{Failure, Preemption},
    journal::Happening,
    state::Scheduler,
};
use crate::{
    framework::Gate,
    model::{NodeId, PodId},
};

const MAX_PREEMPTIONS_PER_POD: u32 = 20;
const MAY_MISS_WAKING: &str = "These pods preempt a pod that waits at Permit. In a race, the real \
    scheduler may then not retry them until a later event";

impl Scheduler {
    /// The real scheduler may preempt for one pod without end, since affinity and spread rules can
    /// overlook a nominated pod and let others take its room. Here that pod stops preempting, so
    /// that the rest of the cluster can settle.
    pub(super) fn drop_futile_preemption(&mut self, id: PodId, failure: &mut Failure) {
        if failure.preemption.is_none() {
            return;
        }
        let preemptions = self.preemptions.entry(id).or_default();
        if preemptions.count(self.cluster.elapsed()) <= MAX_PREEMPTIONS_PER_POD {
            return;
        }
        failure.preemption = None;
        failure.clears_nomination = true;
        let warning = format!(
            "This never settles: these pods preempt again and again, and other pods take the room \
             each time. Here each stops after {MAX_PREEMPTIONS_PER_POD} preemptions"
        );
        self.record(id, Happening::Caveat(warning));
    }

    /// Nominates the pod, and starts the termination of the victims that are not yet terminating.
    pub(super) fn preempt(&mut self, preemptor: PodId, preemption: &Preemption) {
        self.nominate(preemptor, Some(preemption.node));
        let mut victims = preemption.victims.clone();
        victims.retain(|&victim| !self.cluster.pod(victim).is_terminating());
        if !victims.is_empty() {
            self.clear_lower_nominations(preemption.node, self.cluster.pod(preemptor).priority());
        }
        let is_last_waiting = victims.last().is_some_and(|&last| self.is_waiting(last));
        for victim in victims {
            if self.is_waiting(victim) {
                let refusal = if self.settings.release.behaviour.preempts_in_memory {
                    PluginRefusal::error("waiting on permit for pod: preempted")
                } else {
                    PluginRefusal::unschedulable(preemption.plugin, "preempted".into())
                };
                self.fail_binding(victim, refusal);
            } else if self.cluster.node_of(victim).is_some() {
                self.terminate_victim(victim, preemptor);
            }
        }
        if is_last_waiting {
            self.wake_preemptor(preemptor);
        }
    }

    /// An asynchronous preemption gates the preemptor until its last victim is deleted, which a
    /// victim that only waited never is.
    fn wake_preemptor(&mut self, preemptor: PodId) {
        let release = &self.settings.release;
        if !release.has(Gate::SchedulerAsyncPreemption) {
            return;
        }
        if release.behaviour.activates_preemptor {
            self.with_queue(|queue, cx| queue.activate(cx, preemptor));
        } else if release.behaviour.preempts_in_memory {
            self.record(preemptor, Happening::Caveat(MAY_MISS_WAKING.into()));
        }
    }

    /// Pods of lower priority that were nominated to the node may no longer fit there.
    fn clear_lower_nominations(&mut self, node: NodeId, priority: i32) {
        let nominated = self.cluster.nominations().get(&node).cloned();
        for pod in nominated.unwrap_or_default() {
            if self.cluster.pod(pod).priority() < priority {
                self.nominate(pod, None);
            }
        }
    }

    fn terminate_victim(&mut self, victim: PodId, preemptor: PodId) {
        let mut pod = self.cluster.pod(victim).clone();
        pod.meta.deletion_timestamp = Some(self.cluster.now());
        pod.mark_preempted();
        self.record(victim, Happening::Preempted { by: preemptor });
        self.update_pod(victim, pod);
    }
}
