//! Every node's kubelet: it admits, starts and stops pods. A pod starts in no time, and takes its
//! whole grace period to stop.
//!
//! Upstream: `pkg/kubelet/kubelet.go`, and `pkg/kubelet/lifecycle/predicate.go` for admission.

use std::time::Duration;

use super::{
    controller::{Context, Controller, Write},
    timers::Timers,
};
use crate::{
    api_server::{KubeletRefusal, Removal, WatchEvent},
    model::{Cluster, PodId, Sidecars},
    scheduler::Happening,
};

#[derive(Clone, Default)]
pub struct Kubelet {
    timers: Timers<Transition>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Transition {
    Start(PodId),
    Stop(PodId),
}

impl Controller for Kubelet {
    fn on_event(&mut self, event: &WatchEvent, cx: &mut Context<'_>) {
        match *event {
            WatchEvent::Scheduler(ref record) if matches!(record.what, Happening::Bound(..)) => {
                self.timers.set(cx.now(), Transition::Start(record.pod));
            }
            WatchEvent::PodCreated { pod, .. } if cx.cluster.pod(pod).node_name.is_some() => {
                match admit(cx.cluster, pod) {
                    Ok(()) => self.timers.set(cx.now(), Transition::Start(pod)),
                    Err(why) => {
                        // Its owner would make the same pod again without end.
                        cx.shared.disowned.insert(pod);
                        cx.force_delete_pod(pod, Removal::Refused(Box::new(why.into())));
                    }
                }
            }
            WatchEvent::PodTerminating { pod, grace, .. }
            | WatchEvent::PodDeletedAgain { pod, grace } => {
                self.timers.set(cx.now() + grace, Transition::Stop(pod));
            }
            _ => {}
        }
    }

    fn next_timer(&self) -> Option<Duration> {
        self.timers.next()
    }

    fn on_timer(&mut self, cx: &mut Context<'_>) {
        match self.timers.pop() {
            Some(Transition::Start(pod)) => start(pod, cx),
            Some(Transition::Stop(pod)) => cx.writes.push(Write::RemovePod(pod)),
            None => {}
        }
    }
}

fn start(id: PodId, cx: &mut Context<'_>) {
    if cx.cluster.node_of(id).is_none() || cx.cluster.pod(id).is_terminating() {
        return;
    }
    let mut pod = cx.cluster.pod(id).clone();
    pod.mark_ready();
    pod.status.start_time = Some(cx.cluster.now());
    cx.writes.push(Write::UpdatePodStatus(id, pod.into()));
}

/// Checks a pod that names its node, and so has bypassed the scheduler.
fn admit(cluster: &Cluster, id: PodId) -> Result<(), KubeletRefusal> {
    let pod = cluster.pod(id);
    let Some(node) = cluster.node_of(id) else {
        return Err(KubeletRefusal::NoSuchNode(
            pod.node_name.unwrap_or_default(),
        ));
    };
    if let Some(resource) = cluster.insufficient_resource(node, pod) {
        return Err(KubeletRefusal::OutOf(resource));
    }
    if !pod.selects(cluster.node(node)) {
        return Err(KubeletRefusal::NodeAffinity);
    }
    if cluster.has_port_conflict(node, pod, Sidecars::Included) {
        return Err(KubeletRefusal::NodePorts);
    }
    Ok(())
}
