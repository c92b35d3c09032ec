//! NodeAffinity: node selectors, and required and preferred node affinity.

use std::sync::Arc;

use crate::{
    framework::{
        Actions, Code, Event, Fact, Filter, Findings, Hint, Interest, NodeView, Plugin, PreFilter, PreScore, Prepared,
        Score, Subject, scale_to_highest,
    },
    model::{Cluster, Node, NodeId, NodeRule, NodeSet, Pod, Requirement},
};

#[derive(Clone)]
pub struct NodeAffinity;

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

    fn interests(&self) -> Option<Vec<Interest>> {
        Some(vec![Interest::new(
            Subject::Node,
            Actions::ADD | Actions::LABEL,
            "a node that matches its selector is added, or a node is labelled to match",
        )])
    }

    fn hint(&self, _cluster: &Cluster, pod: &Pod, event: &Event) -> Hint {
        let matches = |node: &Node| pod.shape.node_rule.matches(node);
        match event.nodes() {
            (_, new) if !new.is_some_and(matches) => Hint::Skip("the node does not match the pod's selector"),
            (old, _) => Hint::queue_if(!old.is_some_and(matches), "the node matched the pod's own selector before"),
        }
    }
}

impl PreFilter for NodeAffinity {
    fn pre_filter<'a>(&'a self, cluster: &'a Cluster, pod: &'a Pod) -> Prepared<'a> {
        let rule = &pod.shape.node_rule;
        if rule.allows_all() {
            return Prepared::Skip;
        }
        let filter = Box::new(Required { cluster, rule, matching: cluster.nodes_matching(rule) });
        match rule.named_nodes() {
            None => Prepared::Filter(filter),
            Some(names) if names.is_empty() => {
                Prepared::Reject(Code::Unresolvable, "pod affinity terms conflict".into())
            }
            Some(names) => Prepared::Narrowed(names.iter().map(|name| name.as_str()).collect(), filter),
        }
    }
}

struct Required<'a> {
    cluster: &'a Cluster,
    rule: &'a NodeRule,
    matching: Arc<NodeSet>,
}

impl Required<'_> {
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
    #[inline]
    fn check(&self, node: NodeView<'_>, findings: &mut Findings) {
        if !self.matching.contains(node.id()) {
            findings.reject(Code::Unresolvable, "node(s) didn't match Pod's node affinity/selector", || {
                self.unmet(node.id())
            });
        }
    }
}

impl PreScore for NodeAffinity {
    fn pre_score<'a>(&'a self, cluster: &'a Cluster, pod: &'a Pod, _nodes: &[NodeId]) -> Option<Box<dyn Score + 'a>> {
        let preferences = &pod.shape.node_preferences;
        (!preferences.0.is_empty()).then(|| Box::new(Preferred(cluster.preference_weights(preferences))) as _)
    }
}

struct Preferred(Arc<Vec<i32>>);

impl Score for Preferred {
    fn score(&self, nodes: &[NodeId], scores: &mut [i64]) {
        nodes.iter().zip(scores).for_each(|(node, score)| *score = self.0[node.index()].into());
    }

    fn normalize(&self, scores: &mut [i64]) {
        scale_to_highest(scores);
    }
}
