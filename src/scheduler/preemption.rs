//! Carries out the preemption that a PostFilter plugin chose, as `prepareCandidate` does in
//! `pkg/scheduler/framework/preemption/preemption.go`.

use super::{binding::PluginRefusal, cycle::Preemption, journal::Happening, state::Scheduler};
use crate::model::{NodeId, PodId};

impl Scheduler {
    /// Nominates the pod, and starts the termination of the victims that are not yet terminating.
    pub(super) fn preempt(&mut self, preemptor: PodId, preemption: &Preemption) {
        self.nominate(preemptor, Some(preemption.node));
        let mut victims = preemption.victims.clone();
        victims.retain(|&victim| !self.cluster.pod(victim).is_terminating());
        if !victims.is_empty() {
            self.clear_lower_nominations(preemption.node, self.cluster.pod(preemptor).priority());
        }
        for victim in victims {
            if self.is_waiting(victim) {
                let refusal = PluginRefusal::unschedulable(preemption.plugin, "preempted".into());
                self.fail_binding(victim, refusal);
            } else if self.cluster.node_of(victim).is_some() {
                self.terminate_victim(victim, preemptor);
            }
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
