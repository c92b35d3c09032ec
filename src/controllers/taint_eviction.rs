//! Deletes pods from nodes whose NoExecute taints they do not tolerate, or no longer do.
//!
//! Upstream: `pkg/controller/tainteviction/taint_eviction.go`.

use std::time::Duration;

use super::{
    controller::{Context, Controller},
    timers::Timers,
};
use crate::{
    api_server::{Removal, WatchEvent},
    model::{
        Cluster, Effect, ForkMap, Key, Node, NodeId, Pod, PodId, Recurrence, Taint, format_duration,
    },
};

/// How often one taint may evict one workload's pods from one node before it counts as a loop.
const MAX_EVICTION_ROUNDS: u32 = 3;

/// An eviction that is overdue in the input waits this long, so that it happens only once time
/// passes.
const OVERDUE_DELAY: Duration = Duration::from_secs(1);

#[derive(Clone, Default)]
pub struct TaintEviction {
    timers: Timers<PodId>,
    /// By owner, node and taint.
    rounds: ForkMap<(Key, NodeId, Taint), Recurrence>,
}

/// The taint that evicts a pod soonest.
struct Eviction {
    taint: Taint,
    toleration_seconds: Duration,
}

impl Controller for TaintEviction {
    fn resume(&mut self, cluster: &Cluster) {
        for &node in cluster.nodes() {
            if cluster.node(node).is_ready() {
                continue;
            }
            for &pod in cluster.pods_on(node) {
                if let Some(left) = time_left(cluster, cluster.pod(pod), cluster.node(node)) {
                    self.timers.set(left.max(OVERDUE_DELAY), pod);
                }
            }
        }
    }

    fn on_event(&mut self, event: &WatchEvent, cx: &mut Context<'_>) {
        match event {
            WatchEvent::NodeUpdated { node, old } => self.node_updated(*node, old, cx),
            WatchEvent::PodUpdated { pod, old, new } if has_arrived(new) && !has_arrived(old) => {
                if let Some(node) = cx.cluster.node_of(*pod) {
                    self.schedule(*pod, &cx.cluster.node(node).spec.taints, cx);
                }
            }
            _ => {}
        }
    }

    fn next_timer(&self) -> Option<Duration> {
        self.timers.next()
    }

    fn on_timer(&mut self, cx: &mut Context<'_>) {
        let Some(id) = self.timers.pop() else { return };
        let Some(node) = cx.cluster.node_of(id) else {
            return;
        };
        let pod = cx.cluster.pod(id);
        if let Some(eviction) = next_eviction(pod, &cx.cluster.node(node).spec.taints)
            && !self.is_endless(pod, node, &eviction, cx)
        {
            cx.delete_pod(id, Removal::Tainted(eviction.taint));
        }
    }
}

impl TaintEviction {
    fn node_updated(&mut self, node: NodeId, old: &Node, cx: &Context<'_>) {
        let taints = &cx.cluster.node(node).spec.taints;
        if *taints == old.spec.taints {
            return;
        }
        let mut added = taints.clone();
        added.retain(|taint| !old.spec.taints.contains(taint));
        for &pod in cx.cluster.pods_on(node) {
            let was_due = next_eviction(cx.cluster.pod(pod), &old.spec.taints).is_some();
            if was_due && next_eviction(cx.cluster.pod(pod), taints).is_none() {
                self.timers.cancel(&pod);
            }
            self.schedule(pod, &added, cx);
        }
    }

    fn schedule(&mut self, pod: PodId, taints: &[Taint], cx: &Context<'_>) {
        if let Some(eviction) = next_eviction(cx.cluster.pod(pod), taints) {
            self.timers.set(cx.now() + eviction.toleration_seconds, pod);
        }
    }

    /// A toleration with a time limit lets the replacement onto the very node that evicts it.
    fn is_endless(
        &mut self,
        pod: &Pod,
        node: NodeId,
        eviction: &Eviction,
        cx: &mut Context<'_>,
    ) -> bool {
        let Eviction { taint, .. } = *eviction;
        let Some((_, owner)) = pod.owner() else {
            return false;
        };
        if pod.is_terminating() || !pod.shape.tolerations.tolerate(&taint) {
            return false;
        }
        let rounds = self.rounds.entry((owner, node, taint)).or_default();
        if rounds.count(cx.now()) <= MAX_EVICTION_ROUNDS {
            return false;
        }
        let every = format_duration(eviction.toleration_seconds);
        let warning = format!(
            "This never settles: the taint {taint} evicts these workloads' pods every {every}, \
             and their replacements return to it"
        );
        cx.warnings.about(owner, warning);
        true
    }
}

/// Whether the pod has reached its node, even if it does not start there.
fn has_arrived(pod: &Pod) -> bool {
    pod.status.start_time.is_some() || pod.start_blocker().is_some()
}

/// How much longer a pod of the input may stay. A taint with no `timeAdded` counts as new.
fn time_left(cluster: &Cluster, pod: &Pod, node: &Node) -> Option<Duration> {
    if pod.is_terminating() {
        return None;
    }
    let times_left = node.spec.taints.iter().filter_map(|&taint| {
        let tolerated = next_eviction(pod, &[taint])?.toleration_seconds;
        let added = node.spec.time_added(taint).unwrap_or(cluster.now());
        let since = added.max(pod.status.start_time.unwrap_or(added));
        let spent = Duration::try_from(cluster.now().duration_since(since)).unwrap_or_default();
        Some(tolerated.saturating_sub(spent))
    });
    times_left.min()
}

fn next_eviction(pod: &Pod, taints: &[Taint]) -> Option<Eviction> {
    // Deleting a mirror pod does not stop the static pod behind it.
    if pod.is_mirror() {
        return None;
    }
    let no_execute = taints.iter().filter(|it| it.effect == Effect::NoExecute);
    let evictions = no_execute.filter_map(|&taint| {
        Some(Eviction {
            taint,
            toleration_seconds: pod.shape.tolerations.toleration_time(&taint)?,
        })
    });
    evictions.min_by_key(|eviction| eviction.toleration_seconds)
}
