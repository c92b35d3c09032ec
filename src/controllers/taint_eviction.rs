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
    model::{Effect, ForkMap, Key, Node, NodeId, Pod, PodId, Recurrence, Taint, format_duration},
};

/// How often one taint may evict one workload's tolerating pods before it counts as a loop.
const MAX_EVICTION_ROUNDS: u32 = 3;

#[derive(Clone, Default)]
pub struct TaintEviction {
    timers: Timers<PodId>,
    /// By owner and taint.
    rounds: ForkMap<(Key, Taint), Recurrence>,
}

/// The taint that evicts a pod soonest.
struct Eviction {
    taint: Taint,
    toleration_seconds: Duration,
}

impl Controller for TaintEviction {
    fn on_event(&mut self, event: &WatchEvent, cx: &mut Context<'_>) {
        match event {
            WatchEvent::NodeUpdated { node, old } => self.node_updated(*node, old, cx),
            WatchEvent::PodUpdated { pod, old, new }
                if old.status.start_time != new.status.start_time =>
            {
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
            && !self.is_endless(pod, &eviction, cx)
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
            if next_eviction(cx.cluster.pod(pod), taints).is_none() {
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
    fn is_endless(&mut self, pod: &Pod, eviction: &Eviction, cx: &mut Context<'_>) -> bool {
        let Eviction { taint, .. } = *eviction;
        let Some((_, owner)) = pod.owner() else {
            return false;
        };
        if !pod.shape.tolerations.tolerate(&taint) {
            return false;
        }
        let rounds = self.rounds.entry((owner, taint)).or_default();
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
