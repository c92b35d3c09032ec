//! Which constraints apply to a pod, and which nodes and pods they count.

use std::sync::Arc;

use k8s_openapi::api::core::v1::Service;
use rustc_hash::FxHashMap;

use super::PodTopologySpread;
use crate::model::{
    Cluster, Counted, DomainCounts, Key, Labels, NodeSet, Pod, PodMatch, Requirement, Resource,
    Scope, Selector, Spread, Symbol, Workload, kinds,
};

/// A pod's hard constraints, or its soft ones.
pub struct Constraints<'a> {
    pub cluster: &'a Cluster,
    pub pod: &'a Pod,
    pub list: Vec<Spread>,
    requires_every_key: bool,
}

impl PodTopologySpread {
    pub(super) fn constraints<'a>(
        &self,
        cluster: &'a Cluster,
        pod: &'a Pod,
        hard: bool,
    ) -> Constraints<'a> {
        let own = &pod.shape.spreads;
        let source = if own.is_empty() { &self.defaults } else { own };
        let mut list: Vec<Spread> = source
            .iter()
            .filter(|constraint| constraint.hard == hard)
            .cloned()
            .collect();
        if own.is_empty() && !list.is_empty() {
            let siblings = sibling_selector(cluster, pod);
            list.retain(|_| !siblings.is_empty());
            list.iter_mut()
                .for_each(|constraint| constraint.selector = siblings.clone());
        } else if self.honors_match_label_keys {
            for Spread {
                selector,
                match_label_keys,
                ..
            } in &mut list
            {
                let own_values = match_label_keys
                    .iter()
                    .filter_map(|&key| Some(Requirement::equals(key, pod.labels().value(key)?)));
                own_values.for_each(|requirement| selector.require(requirement));
            }
        }
        Constraints {
            cluster,
            pod,
            list,
            requires_every_key: !own.is_empty() || !self.has_system_defaults,
        }
    }
}

impl Constraints<'_> {
    /// The nodes that have the keys that they need to take part.
    pub fn labelled_nodes(&self) -> NodeSet {
        let mut nodes = self.cluster.all_nodes().clone();
        if self.requires_every_key {
            self.list.iter().for_each(|constraint| {
                nodes.intersect(&self.cluster.topology(constraint.topology_key).labelled)
            });
        }
        nodes
    }

    /// Of the labelled nodes, those whose pods this constraint counts.
    pub fn counted_nodes(&self, constraint: &Spread, labelled: &NodeSet) -> Arc<NodeSet> {
        let (mut nodes, shape) = (labelled.clone(), &self.pod.shape);
        if constraint.honors_node_affinity && !shape.node_rule.allows_all() {
            nodes.intersect(&self.cluster.nodes_matching(&shape.node_rule));
        }
        if constraint.honors_taints {
            nodes.subtract(&self.cluster.nodes_repelling(&shape.tolerations));
        }
        Arc::new(nodes)
    }

    pub fn count(
        &self,
        constraint: &Spread,
        key: Symbol,
        among: Option<Arc<NodeSet>>,
    ) -> Arc<DomainCounts> {
        // An empty selector counts no pod, although it matches them all.
        let selector = if constraint.selector.is_empty() {
            Selector::nothing()
        } else {
            constraint.selector.clone()
        };
        self.cluster.count(
            Counted::Staying(PodMatch {
                scope: Scope::Within(vec![self.pod.meta.namespace]),
                selector,
            }),
            key,
            among,
        )
    }
}

/// By namespace.
struct ServiceSelectors(FxHashMap<Symbol, Vec<Selector>>);

/// What default constraints spread: the pods that share this one's Services and controller.
fn sibling_selector(cluster: &Cluster, pod: &Pod) -> Selector {
    let services = cluster.derived(&[Service::KIND], || {
        let mut selectors = FxHashMap::<_, Vec<_>>::default();
        for object in cluster.objects(Service::KIND) {
            let labels = Labels::from_map(
                object
                    .get::<Service>()
                    .and_then(|service| service.spec.as_ref()?.selector.as_ref()),
            );
            selectors
                .entry(object.key().namespace)
                .or_default()
                .push(Selector::from_labels(&labels));
        }
        ServiceSelectors(selectors)
    });
    let controller = pod.meta.controller().and_then(|owner| {
        let spreading = [
            kinds::REPLICA_SET,
            kinds::STATEFUL_SET,
            kinds::REPLICATION_CONTROLLER,
        ];
        let kind = spreading
            .into_iter()
            .find(|kind| owner.kind == kind.name && owner.group() == kind.group)?;
        cluster
            .object(
                kind,
                Key {
                    namespace: pod.meta.namespace,
                    name: owner.name,
                },
            )?
            .get::<Workload>()?
            .selector()
            .ok()
    });
    let mut siblings = controller.unwrap_or_default();
    let selecting = services
        .0
        .get(&pod.meta.namespace)
        .into_iter()
        .flatten()
        .filter(|selector| selector.matches(pod.labels()));
    selecting
        .flat_map(|selector| &selector.0)
        .for_each(|requirement| siblings.require(requirement.clone()));
    siblings
}
