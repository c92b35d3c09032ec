//! A pod's life outside the scheduler: creation, start, termination.

use std::time::Duration;

use super::{Occurrence, Simulation, Stage, clock::Timer};
use crate::{
    controllers::Removal,
    model::{Pod, PodId, PodStatus},
    source::Objection,
};

impl Simulation {
    /// Puts a typed pod through admission. The error says why the API server refuses it.
    pub(super) fn admit(&mut self, pod: &mut Pod) -> Result<(), String> {
        for objection in self.admission.admit(
            pod,
            self.scheduler.cluster(),
            &self.scheduler.settings().release,
        ) {
            match objection {
                Objection::Refused(why) => return Err(why),
                Objection::Unknown(why) => {
                    self.notes.about(pod.key(), format!("For these pods {why}"))
                }
            }
        }
        Ok(())
    }

    pub(super) fn create_pod(
        &mut self,
        mut pod: Pod,
        replaces: Option<PodId>,
    ) -> Result<PodId, String> {
        self.admit(&mut pod)?;
        (pod.status, pod.meta.deletion_timestamp) = (PodStatus::default(), None);
        self.add_pod(pod, replaces)
    }

    /// The error is a quota's refusal.
    pub(super) fn add_pod(
        &mut self,
        mut pod: Pod,
        replaces: Option<PodId>,
    ) -> Result<PodId, String> {
        self.quotas.admit(self.scheduler.cluster(), &pod)?;
        pod.meta.creation_timestamp = Some(self.cluster().now());
        self.create_ephemeral_claims(&pod);
        self.generate_device_claims(&mut pod);
        let id = self.scheduler.add_pod(pod);
        self.record(Occurrence::Created { pod: id, replaces });
        self.observe();
        match self.kubelet_refusal(id) {
            Some(why) => {
                self.note_refusal(id, &why);
                self.controllers.disown(&[id]);
                self.delete_pod(id, Removal::Refused(why), Some(Duration::ZERO));
            }
            None if self.cluster().node_of(id).is_some() => self.start_soon(id),
            None => {}
        }
        self.controllers
            .pod_changed(self.scheduler.cluster(), id, true);
        Ok(id)
    }

    /// Why a pod that names its node, and so bypasses the scheduler, does not run there.
    fn kubelet_refusal(&self, id: PodId) -> Option<String> {
        let (cluster, pod) = (self.cluster(), self.cluster().pod(id));
        let name = pod.node_name?;
        let Some(node) = cluster.node_of(id) else {
            return Some(format!("its nodeName, {name}, is not a node"));
        };
        let is_short = |&(resource, _): &(_, i64)| {
            cluster.column(resource).is_some_and(|column| {
                column.requested[node.index()] > column.allocatable[node.index()]
            })
        };
        let mut taken = cluster
            .pods_on(node)
            .iter()
            .filter(|&&other| other != id)
            .flat_map(|&other| cluster.pod(other).shape.host_ports(true));
        let reason = match pod.shape.usage.requested.iter().find(is_short) {
            Some((resource, _)) => format!("OutOf{resource}"),
            None if !pod.shape.node_rule.matches(cluster.node(node)) => "NodeAffinity".into(),
            None if taken.any(|held| {
                pod.shape
                    .host_ports(true)
                    .any(|wanted| wanted.clashes_with(held))
            }) =>
            {
                "NodePorts".into()
            }
            None => return None,
        };
        Some(format!(
            "its nodeName bypasses the scheduler, and the kubelet refuses it with {reason}"
        ))
    }

    pub(super) fn update_pod(&mut self, id: PodId, pod: Pod) {
        self.scheduler.update_pod(id, pod);
        // A pod that lands at time zero gives its controller no cause to act.
        let stirs_owner = self.stage != Stage::Start || self.has_created(id);
        self.controllers
            .pod_changed(self.scheduler.cluster(), id, stirs_owner);
        self.observe();
    }

    pub(super) fn start_soon(&mut self, id: PodId) {
        self.set_timer(Duration::ZERO, Timer::Started(id));
    }

    pub(super) fn start_pod(&mut self, id: PodId) {
        let Some(node) = self
            .cluster()
            .node_of(id)
            .filter(|_| !self.cluster().pod(id).is_terminating())
        else {
            return;
        };
        let mut pod = self.cluster().pod(id).clone();
        self.note_availability(id, 1);
        pod.mark_ready();
        pod.status.start_time = Some(self.cluster().now());
        self.update_pod(id, pod);
        self.arm_eviction(id, &self.cluster().node(node).spec.taints.clone());
    }

    /// A pod with a node terminates for `grace`, or else its own grace period. Any other goes at once.
    pub(super) fn delete_pod(&mut self, id: PodId, why: Removal, grace: Option<Duration>) {
        let mut pod = self.cluster().pod(id).clone();
        let is_running = self.cluster().node_of(id).is_some() && !self.scheduler.is_waiting(id);
        let grace = if is_running {
            grace.unwrap_or(pod.grace_period())
        } else {
            Duration::ZERO
        };
        if !self.cluster().has_pod(id) {
            return;
        }
        if pod.is_terminating() {
            self.set_timer(grace, Timer::Stopped(id));
            return;
        }
        self.begin_termination(id, why, grace);
        if grace.is_zero() {
            return self.remove_pod(id);
        }
        pod.meta.deletion_timestamp = Some(self.cluster().now());
        self.update_pod(id, pod);
    }

    pub(super) fn begin_termination(&mut self, id: PodId, why: Removal, grace: Duration) {
        if self.cluster().pod(id).is_ready() {
            self.note_availability(id, -1);
        }
        self.controllers
            .pod_leaving(self.scheduler.cluster(), id, &why);
        self.record(Occurrence::Deleted(id, why));
        self.set_timer(grace, Timer::Stopped(id));
    }

    pub(super) fn remove_pod(&mut self, id: PodId) {
        if self.cluster().has_pod(id) {
            self.record(Occurrence::Gone(id));
            self.scheduler.remove_pod(id);
            self.release_device_claims(id);
            let cluster = self.scheduler.cluster();
            self.quotas.release(cluster, cluster.pod(id));
            self.controllers.pod_gone(cluster, id);
            self.controllers.workloads.retry_starved();
            self.observe();
            self.release_volumes_of(id);
        }
    }
}
