//! InterPodAffinity: places a pod with, or away from, other pods.
//!
//! Upstream: `pkg/scheduler/framework/plugins/interpodaffinity/plugin.go`.

mod filter;
mod hints;
mod score;
mod terms;

use serde::Deserialize;

use crate::{
    framework::{
        Actions, ClusterEvent, Event, EventResource, Hint, Plugin, PreFilter, PreScore, Prepared,
        Reads, Score,
    },
    model::{Cluster, Invalid, NodeId, Pod, PodTerm, TermKind},
    plugins::args::{Args, in_range},
};

#[derive(Clone)]
pub struct InterPodAffinity {
    /// What a placed pod's required affinity to the incoming pod adds to the score.
    hard_affinity_weight: i64,
    /// Only pods with preferred terms of their own are scored.
    needs_own_preferences: bool,
    /// Which pod events wake a pod, in words.
    pod_events: &'static str,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct AffinityArgs {
    hard_pod_affinity_weight: Option<i64>,
    ignore_preferred_terms_of_existing_pods: bool,
}

impl InterPodAffinity {
    pub fn new(args: Args<'_>) -> Result<Self, Invalid> {
        let given: AffinityArgs = args.parse()?;
        let pod_events = if args.release.behaviour.hints_see_others_anti_affinity {
            "a pod that it requires is placed, one that it avoids is deleted or relabelled, one \
             that avoids it is deleted, or its own labels change"
        } else {
            "a pod that it requires is placed, or one that it avoids is deleted or relabelled"
        };
        Ok(Self {
            pod_events,
            hard_affinity_weight: in_range(
                "hardPodAffinityWeight",
                given.hard_pod_affinity_weight.unwrap_or(1),
                0..=100,
            )?,
            needs_own_preferences: given.ignore_preferred_terms_of_existing_pods,
        })
    }
}

impl Plugin for InterPodAffinity {
    fn name(&self) -> &'static str {
        "InterPodAffinity"
    }

    fn reads(&self) -> Reads {
        Reads::AllPods
    }

    fn treats_replicas_alike(&self, _pod: &Pod) -> bool {
        true
    }

    fn as_pre_filter(&self) -> Option<&dyn PreFilter> {
        Some(self)
    }

    fn as_pre_score(&self) -> Option<&dyn PreScore> {
        Some(self)
    }

    fn interests(&self) -> Option<Vec<ClusterEvent>> {
        Some(vec![
            ClusterEvent::new(
                EventResource::Pod,
                Actions::ADD | Actions::DELETE | Actions::LABEL,
                self.pod_events,
            ),
            ClusterEvent::new(
                EventResource::Node,
                Actions::ADD | Actions::LABEL,
                "a node is added, or changes a topology key of its own terms",
            ),
        ])
    }

    fn hint(&self, _cluster: &Cluster, pod: &Pod, event: &Event) -> Hint {
        match event.nodes() {
            (old, Some(new)) => hints::for_node(pod, old, new),
            _ => hints::for_pod(pod, event),
        }
    }
}

impl PreFilter for InterPodAffinity {
    fn can_be_deferred(&self) -> bool {
        true
    }

    fn pre_filter<'a>(&'a self, cluster: &'a Cluster, pod: &'a Pod) -> Prepared<'a> {
        match filter::AffinityFilter::new(cluster, pod) {
            Some(filter) => Prepared::Filter(Box::new(filter)),
            None => Prepared::Skip,
        }
    }
}

impl PreScore for InterPodAffinity {
    fn pre_score<'a>(
        &'a self,
        cluster: &'a Cluster,
        pod: &'a Pod,
        _nodes: &[NodeId],
    ) -> Option<Box<dyn Score + 'a>> {
        let is_preferred = |term: &PodTerm| matches!(term.kind, TermKind::Preferred(_));
        if self.needs_own_preferences && !pod.shape.pod_terms.iter().any(is_preferred) {
            return None;
        }
        let score = score::AffinityScore::new(cluster, pod, self.hard_affinity_weight)?;
        Some(Box::new(score))
    }
}
