//! NodeAffinity: node selectors, and required and preferred node affinity.

use std::sync::Arc;

use k8s_openapi::api::core::v1;
use serde::Deserialize;

use super::Args;
use crate::{
    framework::{
        Actions, ClusterEvent, Code, Event, EventResource, Fact, Filter, Findings, Hint, NodeView,
        Plugin, PreFilter, PreScore, Prepared, Score, scale_to_highest,
    },
    model::{
        Cluster, Invalid, Labels, Node, NodeId, NodePreferences, NodeRule, NodeSet, Pod,
        Requirement, Test,
    },
};

#[derive(Clone)]
pub struct NodeAffinity {
    /// What the profile requires and prefers for all its pods.
    added_rule: NodeRule,
    added_preferences: NodePreferences,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct NodeAffinityArgs {
    added_affinity: v1::NodeAffinity,
}

impl NodeAffinity {
    pub fn new(args: Args<'_>) -> Result<Self, Invalid> {
        Self::adding(args.parse::<NodeAffinityArgs>()?.added_affinity)
            .map_err(|cause| Invalid::at("addedAffinity", cause))
    }

    fn adding(mut affinity: v1::NodeAffinity) -> Result<Self, String> {
        let required = affinity
            .required_during_scheduling_ignored_during_execution
            .as_ref();
        let added_rule = NodeRule::compile(&Labels::default(), required)?;
        // Unlike a pod's weights, a profile's have no range, so they are kept out of the check.
        let preferred = affinity
            .preferred_during_scheduling_ignored_during_execution
            .iter_mut()
            .flatten();
        let weights: Vec<i32> = preferred
            .map(|term| std::mem::replace(&mut term.weight, 1))
            .collect();
        let mut added_preferences = NodePreferences::compile(Some(&affinity))?;
        added_preferences
            .0
            .iter_mut()
            .zip(weights)
            .for_each(|((weight, _), given)| *weight = given.into());

        let terms = added_rule
            .terms
            .iter()
            .flatten()
            .chain(added_preferences.0.iter().map(|(_, term)| term));
        if let Some(broken) = terms
            .flat_map(|term| &term.labels.0)
            .find(|wanted| wanted.test == Test::Never)
        {
            return Err(format!(
                "a value for {} is not valid with its operator",
                broken.key
            ));
        }
        Ok(Self {
            added_rule,
            added_preferences,
        })
    }
}

impl Plugin for NodeAffinity {
    fn name(&self) -> &'static str {
        "NodeAffinity"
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
        Some(vec![ClusterEvent::new(
            EventResource::Node,
            Actions::ADD | Actions::LABEL,
            "a node that matches its selector is added, or a node is labelled to match",
        )])
    }

    fn hint(&self, _cluster: &Cluster, pod: &Pod, event: &Event) -> Hint {
        let matches = |node: &Node| pod.shape.node_rule.matches(node);
        match event.nodes() {
            (_, new) if !new.is_some_and(matches) => {
                Hint::Skip("the node does not match the pod's selector")
            }
            (_, Some(new)) if !self.added_rule.matches(new) => {
                Hint::Skip("the node does not match the profile's addedAffinity")
            }
            (Some(old), _) if matches(old) && !self.added_rule.matches(old) => Hint::Skip(
                "the node matched the pod's own selector before, and the hint overlooks that it only now matches the profile's addedAffinity",
            ),
            (old, _) => Hint::queue_if(
                !old.is_some_and(matches),
                "the node matched the pod's own selector before",
            ),
        }
    }
}

impl PreFilter for NodeAffinity {
    fn pre_filter<'a>(&'a self, cluster: &'a Cluster, pod: &'a Pod) -> Prepared<'a> {
        let rule = &pod.shape.node_rule;
        let own = Required::of(
            cluster,
            rule,
            "node(s) didn't match Pod's node affinity/selector",
        );
        let added = Required::of(
            cluster,
            &self.added_rule,
            "node(s) didn't match scheduler-enforced node affinity",
        );
        let filter: Box<dyn Filter> = match (added, own) {
            (None, None) => return Prepared::Skip,
            (Some(only), None) | (None, Some(only)) => Box::new(only),
            (Some(added), Some(own)) => Box::new(Both([added, own])),
        };
        match rule.named_nodes() {
            None => Prepared::Filter(filter),
            Some(names) if names.is_empty() => {
                Prepared::Reject(Code::Unresolvable, "pod affinity terms conflict".into())
            }
            Some(names) => {
                Prepared::Narrowed(names.iter().map(|name| name.as_str()).collect(), filter)
            }
        }
    }
}

struct Required<'a> {
    cluster: &'a Cluster,
    rule: &'a NodeRule,
    matching: Arc<NodeSet>,
    reason: &'static str,
}

impl<'a> Required<'a> {
    fn of(cluster: &'a Cluster, rule: &'a NodeRule, reason: &'static str) -> Option<Self> {
        (!rule.allows_all()).then(|| Self {
            cluster,
            rule,
            matching: cluster.nodes_matching(rule),
            reason,
        })
    }

    fn unmet(&self, node: NodeId) -> Fact {
        let node = self.cluster.node(node);
        let with_actual = |wanted: Requirement| {
            let actual = node.labels().value(wanted.key);
            (wanted, actual)
        };
        Fact::Unmet(self.rule.unmet(node).into_iter().map(with_actual).collect())
    }
}

impl Filter for Required<'_> {
    #[inline(always)]
    fn check(&self, node: NodeView<'_>, findings: &mut Findings) {
        if !self.matching.contains(node.id()) {
            findings.reject(Code::Unresolvable, self.reason, || self.unmet(node.id()));
        }
    }
}

struct Both<'a>([Required<'a>; 2]);

impl Filter for Both<'_> {
    #[inline(always)]
    fn check(&self, node: NodeView<'_>, findings: &mut Findings) {
        self.0
            .iter()
            .for_each(|required| required.check(node, findings));
    }
}

impl PreScore for NodeAffinity {
    fn pre_score<'a>(
        &'a self,
        cluster: &'a Cluster,
        pod: &'a Pod,
        _nodes: &[NodeId],
    ) -> Option<Box<dyn Score + 'a>> {
        let stated = [&pod.shape.node_preferences, &self.added_preferences]
            .into_iter()
            .filter(|terms| !terms.0.is_empty());
        let weights: Vec<_> = stated
            .map(|terms| cluster.preference_weights(terms))
            .collect();
        (!weights.is_empty()).then(|| Box::new(Preferred(weights)) as _)
    }
}

/// The pod's weights and the profile's, each by node.
struct Preferred(Vec<Arc<Vec<i32>>>);

impl Score for Preferred {
    fn score(&self, nodes: &[NodeId], scores: &mut [i64]) {
        for weights in &self.0 {
            nodes
                .iter()
                .zip(&mut *scores)
                .for_each(|(node, score)| *score += i64::from(weights[node.index()]));
        }
    }

    fn normalize(&self, scores: &mut [i64]) {
        scale_to_highest(scores);
    }
}
