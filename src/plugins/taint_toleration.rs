//! TaintToleration: keeps pods off nodes whose taints they do not tolerate, and away from
//! PreferNoSchedule ones.

use std::sync::Arc;

use crate::{
    framework::{
        Actions, ClusterEvent, Code, Event, EventResource, Fact, Filter, Findings, Hint, MAX_SCORE,
        NodeView, Plugin, PreFilter, PreScore, Prepared, Release, Score, scale_to_highest,
    },
    model::{Cluster, Effect, Node, NodeId, NodeSet, Pod, Symbol, Taint},
};

#[derive(Clone)]
pub struct TaintToleration {
    names_the_taint: bool,
}

impl TaintToleration {
    pub fn new(release: &Release) -> Self {
        Self {
            names_the_taint: release.behaviour.names_the_taint,
        }
    }
}

impl Plugin for TaintToleration {
    fn name(&self) -> &'static str {
        "TaintToleration"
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
                EventResource::Node,
                Actions::ADD | Actions::TAINT,
                "a node that it tolerates is added, or a node loses the taints that it does not tolerate",
            ),
            ClusterEvent::new(
                EventResource::Pod,
                Actions::TOLERATION,
                "it gains a toleration",
            ),
        ])
    }

    fn hint(&self, _cluster: &Cluster, pod: &Pod, event: &Event) -> Hint {
        let tolerates = |node: &Node| {
            pod.shape
                .tolerations
                .blockers(&node.spec.taints)
                .next()
                .is_none()
        };
        match event.nodes() {
            (old, Some(new)) => Hint::queue_if(
                tolerates(new) && !old.is_some_and(tolerates),
                "no node became one that the pod tolerates",
            ),
            _ => Hint::queue_if(event.is_about(pod), "it is another pod's toleration"),
        }
    }
}

impl PreFilter for TaintToleration {
    fn pre_filter<'a>(&'a self, cluster: &'a Cluster, pod: &'a Pod) -> Prepared<'a> {
        if cluster.tainted_nodes().is_empty() {
            return Prepared::Skip;
        }
        let repelling = cluster.nodes_repelling(&pod.shape.tolerations);
        Prepared::Filter(Box::new(HardTaints {
            cluster,
            pod,
            repelling,
            names_the_taint: self.names_the_taint,
        }))
    }
}

struct HardTaints<'a> {
    cluster: &'a Cluster,
    pod: &'a Pod,
    repelling: Arc<NodeSet>,
    names_the_taint: bool,
}

impl HardTaints<'_> {
    fn reject(&self, node: NodeId, findings: &mut Findings) {
        for taint in self
            .pod
            .shape
            .tolerations
            .blockers(&self.cluster.node(node).spec.taints)
        {
            let reason = if self.names_the_taint && findings.wants_reasons() {
                Symbol::from(&format!(
                    "node(s) had untolerated taint {{{}: {}}}",
                    taint.key, taint.value
                ))
                .as_str()
            } else {
                "node(s) had untolerated taint(s)"
            };
            findings.reject(Code::Unresolvable, reason, || Fact::Taint(*taint));
        }
    }
}

impl Filter for HardTaints<'_> {
    #[inline]
    fn check(&self, node: NodeView<'_>, findings: &mut Findings) {
        if self.repelling.contains(node.id()) {
            self.reject(node.id(), findings);
        }
    }
}

impl PreScore for TaintToleration {
    fn pre_score<'a>(
        &'a self,
        cluster: &'a Cluster,
        pod: &'a Pod,
        _nodes: &[NodeId],
    ) -> Option<Box<dyn Score + 'a>> {
        Some(Box::new(SoftTaints { cluster, pod }))
    }
}

struct SoftTaints<'a> {
    cluster: &'a Cluster,
    pod: &'a Pod,
}

impl Score for SoftTaints<'_> {
    fn score(&self, nodes: &[NodeId], scores: &mut [i64]) {
        let tainted = self.cluster.tainted_nodes();
        let is_unwelcome = |taint: &&Taint| {
            taint.effect == Effect::PreferNoSchedule && !self.pod.shape.tolerations.cover(taint)
        };
        for (&node, score) in nodes
            .iter()
            .zip(scores)
            .filter(|(node, _)| tainted.contains(**node))
        {
            *score = self
                .cluster
                .node(node)
                .spec
                .taints
                .iter()
                .filter(is_unwelcome)
                .count() as i64;
        }
    }

    fn is_uniform(&self) -> bool {
        self.cluster.tainted_nodes().is_empty()
    }

    fn normalize(&self, scores: &mut [i64]) {
        scale_to_highest(scores);
        scores
            .iter_mut()
            .for_each(|score| *score = MAX_SCORE - *score);
    }
}
