//! PodTopologySpread: keeps a group of pods evenly spread over zones, nodes or any other label.

mod constraints;
mod defaults;
mod filter;
mod score;

use constraints::Constraints;

use super::Args;
use crate::{
    framework::{
        Actions, ClusterEvent, Event, EventResource, Gate, Hint, Plugin, PreFilter, PreScore,
        Prepared, Score,
    },
    model::{Cluster, Invalid, Node, NodeId, Pod, Spread},
};

#[derive(Clone)]
pub struct PodTopologySpread {
    /// For pods with no constraints of their own. Their selectors are worked out per pod.
    defaults: Vec<Spread>,
    /// Under the built-in defaults, a node that lacks a key is still scored.
    has_system_defaults: bool,
    honors_match_label_keys: bool,
}

impl PodTopologySpread {
    pub fn new(args: Args<'_>) -> Result<Self, Invalid> {
        let listed = args.parse::<defaults::SpreadArgs>()?.listed()?;
        Ok(Self {
            has_system_defaults: listed.is_none(),
            defaults: listed.unwrap_or_else(defaults::system),
            honors_match_label_keys: args.release.has(Gate::MatchLabelKeysInPodTopologySpread),
        })
    }
}

impl Plugin for PodTopologySpread {
    fn name(&self) -> &'static str {
        "PodTopologySpread"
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
        let (pods, nodes) = (
            Actions::ADD | Actions::DELETE | Actions::LABEL,
            Actions::ADD | Actions::DELETE | Actions::LABEL | Actions::TAINT,
        );
        Some(vec![
            ClusterEvent::new(
                EventResource::Pod,
                pods,
                "a pod that its constraints count is placed, deleted or relabelled",
            ),
            ClusterEvent::new(
                EventResource::Pod,
                Actions::TOLERATION,
                "it gains a toleration, if a constraint honours taints",
            ),
            ClusterEvent::new(
                EventResource::Node,
                nodes,
                "a node with its topology keys is added or deleted, or changes its taints or those keys",
            ),
        ])
    }

    fn hint(&self, cluster: &Cluster, pod: &Pod, event: &Event) -> Hint {
        let constraints = self.constraints(cluster, pod, true).list;
        if event.subject() == EventResource::Node {
            node_hint(&constraints, event)
        } else {
            pod_hint(&constraints, pod, event)
        }
    }
}

fn node_hint(constraints: &[Spread], event: &Event) -> Hint {
    let domains = |node: Option<&Node>| {
        let node = node?;
        constraints
            .iter()
            .map(|constraint| node.labels().value(constraint.topology_key))
            .collect::<Option<Vec<_>>>()
    };
    let (old, new) = event.nodes();
    let (before, after) = (domains(old), domains(new));
    let retainted =
        after.is_some() && old.map(|node| &node.spec.taints) != new.map(|node| &node.spec.taints);
    Hint::queue_if(
        before != after || retainted,
        "it watches only a node's topology keys and taints, not the labels that decide whether the node counts",
    )
}

fn pod_hint(constraints: &[Spread], pod: &Pod, event: &Event) -> Hint {
    let (old, new) = event.pods();
    if !event.is_about(pod) && new.or(old).is_none_or(|other| other.node_name.is_none()) {
        return Hint::Skip("it ignores pods that are only nominated to a node");
    }
    if event.action() == Actions::TOLERATION {
        let honors_taints = constraints
            .iter()
            .any(|constraint| constraint.honors_taints);
        return Hint::queue_if(
            event.is_about(pod) && honors_taints,
            "no constraint honours taints",
        );
    }
    let selects = |constraint: &Spread, other: Option<&Pod>| {
        other.is_some_and(|other| {
            other.meta.namespace == pod.meta.namespace
                && constraint.selector.matches(other.labels())
        })
    };
    let flipped = constraints
        .iter()
        .any(|constraint| selects(constraint, old) != selects(constraint, new));
    Hint::queue_if(
        flipped,
        "no pod started or stopped matching a constraint's selector",
    )
}

impl PreFilter for PodTopologySpread {
    fn pre_filter<'a>(&'a self, cluster: &'a Cluster, pod: &'a Pod) -> Prepared<'a> {
        let constraints = self.constraints(cluster, pod, true);
        if constraints.list.is_empty() {
            Prepared::Skip
        } else {
            Prepared::Filter(Box::new(filter::Skews::new(&constraints)))
        }
    }
}

impl PreScore for PodTopologySpread {
    fn pre_score<'a>(
        &'a self,
        cluster: &'a Cluster,
        pod: &'a Pod,
        nodes: &[NodeId],
    ) -> Option<Box<dyn Score + 'a>> {
        let constraints: Constraints<'_> = self.constraints(cluster, pod, false);
        (!constraints.list.is_empty())
            .then(|| Box::new(score::Crowding::new(&constraints, nodes)) as _)
    }
}
