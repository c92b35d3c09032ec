//! InterPodAffinity: places a pod with, or away from, other pods.

mod filter;
mod hints;
mod score;

use k8s_openapi::api::core::v1::Namespace;
use serde::Deserialize;

use super::{Args, in_range};
use crate::{
    framework::{
        Actions, ClusterEvent, Event, EventResource, Hint, Plugin, PreFilter, PreScore, Prepared,
        Score,
    },
    model::{Cluster, Invalid, Labels, NodeId, Pod, PodMatch, PodTerm, Pull, Resource, Scope},
};

#[derive(Clone)]
pub struct InterPodAffinity {
    /// What a placed pod's required affinity to the incoming pod adds to the score.
    hard_affinity_weight: i64,
    /// Only pods with preferred terms of their own are scored.
    needs_own_preferences: bool,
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
        Ok(Self {
            hard_affinity_weight: in_range(
                "hardPodAffinityWeight",
                given.hard_pod_affinity_weight.unwrap_or(1),
                0..=100,
            )?,
            needs_own_preferences: given.ignore_preferred_terms_of_existing_pods,
        })
    }
}

fn terms(pod: &Pod, pull: Pull) -> impl Iterator<Item = &PodTerm> {
    pod.shape
        .pod_terms
        .iter()
        .filter(move |term| term.pull == pull)
}

/// What one of the incoming pod's own terms selects, before its namespace selector is resolved.
///
/// The real plugin also tries that selector on no labels at all, so a purely negative one matches
/// every namespace.
fn unresolved_targets(pod: &Pod, term: &PodTerm) -> PodMatch {
    let is_everywhere = term
        .namespace_selector
        .as_ref()
        .is_some_and(|selector| selector.matches(&Labels::default()));
    let scope = if is_everywhere {
        Scope::Everywhere
    } else {
        Scope::Within(term.listed_namespaces(&pod.meta.namespace).into())
    };
    PodMatch {
        scope,
        selector: term.selector.clone(),
    }
}

/// What one of the incoming pod's own terms selects.
fn targets(cluster: &Cluster, pod: &Pod, term: &PodTerm) -> PodMatch {
    let mut targets = unresolved_targets(pod, term);
    if let (Scope::Within(names), Some(selector)) = (&mut targets.scope, &term.namespace_selector) {
        let all = cluster
            .objects(Namespace::KIND)
            .map(|namespace| namespace.key().name);
        names.extend(all.filter(|&name| selector.matches(&cluster.namespace_labels(name))));
    }
    targets
}

impl Plugin for InterPodAffinity {
    fn name(&self) -> &'static str {
        "InterPodAffinity"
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
                "a pod that it requires is placed, or one that it avoids is deleted or relabelled",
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
    fn pre_filter<'a>(&'a self, cluster: &'a Cluster, pod: &'a Pod) -> Prepared<'a> {
        filter::Neighbours::new(cluster, pod)
            .map_or(Prepared::Skip, |filter| Prepared::Filter(Box::new(filter)))
    }
}

impl PreScore for InterPodAffinity {
    fn pre_score<'a>(
        &'a self,
        cluster: &'a Cluster,
        pod: &'a Pod,
        _nodes: &[NodeId],
    ) -> Option<Box<dyn Score + 'a>> {
        if self.needs_own_preferences
            && !pod
                .shape
                .pod_terms
                .iter()
                .any(|term| matches!(term.pull, Pull::Preferred(_)))
        {
            return None;
        }
        score::Pulls::new(cluster, pod, self.hard_affinity_weight).map(|pulls| Box::new(pulls) as _)
    }
}
