//! Which constraints apply to a pod, and which nodes and pods they count.
//!
//! Upstream: `pkg/scheduler/framework/plugins/podtopologyspread/common.go`.

use std::{borrow::Cow, sync::Arc};

use itertools::Itertools;
use k8s_openapi::api::core::v1::Service;
use rustc_hash::FxHashMap;

use crate::model::{
    Cluster, Counted, DomainCounts, Key, Labels, Namespaces, NodeSet, Pod, PodMatch, Requirement,
    Resource, Selector, Spread, Symbol, kinds,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WhenUnsatisfiable {
    DoNotSchedule,
    ScheduleAnyway,
}

/// What the profile and the release add to a pod's own constraints.
#[derive(Clone)]
pub struct ConstraintSource {
    /// For pods with no constraints of their own. Their selectors are worked out per pod.
    pub defaults: Vec<Spread>,
    /// Under the built-in defaults, a node that lacks a key is still scored.
    pub has_system_defaults: bool,
    pub honors_match_label_keys: bool,
}

/// A pod's constraints with one value of `whenUnsatisfiable`.
pub struct Constraints<'a> {
    pub cluster: &'a Cluster,
    pub pod: &'a Pod,
    pub list: Vec<Spread>,
    requires_every_key: bool,
}

impl ConstraintSource {
    /// The `DoNotSchedule` constraints. A hint asks on every event, so it gets no copy of those that
    /// apply as they are written.
    pub fn hard<'a>(&self, cluster: &'a Cluster, pod: &'a Pod) -> Cow<'a, [Spread]> {
        let own = &pod.shape.spreads;
        if !own.is_empty()
            && own
                .iter()
                .all(|it| it.hard && it.match_label_keys.is_empty())
        {
            return Cow::Borrowed(own);
        }
        Cow::Owned(self.of(cluster, pod, WhenUnsatisfiable::DoNotSchedule).list)
    }

    pub fn of<'a>(
        &self,
        cluster: &'a Cluster,
        pod: &'a Pod,
        when: WhenUnsatisfiable,
    ) -> Constraints<'a> {
        let hard = when == WhenUnsatisfiable::DoNotSchedule;
        let own = &pod.shape.spreads;
        let source = if own.is_empty() { &self.defaults } else { own };
        let mut list: Vec<Spread> = source
            .iter()
            .filter(|constraint| constraint.hard == hard)
            .cloned()
            .collect();
        if own.is_empty() && !list.is_empty() {
            let siblings = sibling_selector(cluster, pod);
            if siblings.is_empty() {
                list.clear();
            }
            for constraint in &mut list {
                constraint.selector = siblings.clone();
            }
        } else if self.honors_match_label_keys {
            for constraint in &mut list {
                for &key in &constraint.match_label_keys {
                    if let Some(value) = pod.labels().value(key) {
                        constraint.selector.require(Requirement::equals(key, value));
                    }
                }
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
            for constraint in &self.list {
                nodes.intersect(&self.cluster.topology(constraint.topology_key).labelled);
            }
        }
        nodes
    }

    /// Of the labelled nodes, those whose pods this constraint counts.
    pub fn counted_nodes(&self, constraint: &Spread, labelled: &NodeSet) -> Arc<NodeSet> {
        let shape = &self.pod.shape;
        let mut nodes = labelled.clone();
        if constraint.honors_node_affinity && !shape.node_rule.allows_all() {
            nodes.intersect(&self.cluster.nodes_matching(&shape.node_rule));
        }
        if constraint.honors_taints {
            nodes.subtract(
                &self
                    .cluster
                    .nodes_with_untolerated_taints(&shape.tolerations),
            );
        }
        Arc::new(nodes)
    }

    /// The pods that the constraint selects, by value of `key`, on the nodes `among` or on all.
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
        let pods = PodMatch {
            scope: Namespaces::Within(vec![self.pod.meta.namespace]),
            selector,
        };
        self.cluster
            .count(Counted::NotTerminating(pods), key, among)
    }
}

/// By namespace and first label, each with its place in the order of names. A Service that has no
/// selector adds nothing, and is left out.
#[derive(Default)]
struct ServiceSelectors(FxHashMap<(Symbol, Label), Vec<(usize, Labels)>>);

type Label = (Symbol, Symbol);

impl ServiceSelectors {
    fn of(cluster: &Cluster) -> Arc<Self> {
        cluster.derived(&[Service::KIND], || {
            let mut index = Self::default();
            for (place, object) in cluster.objects(Service::KIND).enumerate() {
                let spec = object
                    .get::<Service>()
                    .and_then(|service| service.spec.as_ref());
                let labels = Labels::from_map(spec.and_then(|spec| spec.selector.as_ref()));
                if let Some(&first) = labels.pairs().first() {
                    let filed = index.0.entry((object.key().namespace, first)).or_default();
                    filed.push((place, labels));
                }
            }
            index
        })
    }

    /// The labels by which Services select the pod.
    fn selecting(&self, pod: &Pod) -> impl Iterator<Item = Label> {
        let own = pod.labels().pairs();
        own.iter()
            .filter_map(|&label| self.0.get(&(pod.meta.namespace, label)))
            .flatten()
            .filter(|(_, wanted)| wanted.pairs().iter().all(|label| own.contains(label)))
            .sorted_by_key(|(place, _)| place)
            .flat_map(|(_, wanted)| wanted.pairs().iter().copied())
    }
}

/// What default constraints spread: the pods that share this one's Services and controller.
///
/// Upstream: `DefaultSelector` in `pkg/scheduler/framework/plugins/helper/spread.go`.
fn sibling_selector(cluster: &Cluster, pod: &Pod) -> Selector {
    let mut siblings = controller_selector(cluster, pod).unwrap_or_default();
    for (key, value) in ServiceSelectors::of(cluster).selecting(pod) {
        siblings.require(Requirement::equals(key, value));
    }
    siblings
}

fn controller_selector(cluster: &Cluster, pod: &Pod) -> Option<Selector> {
    let owner = pod.meta.controller()?;
    let spreading = [
        kinds::REPLICA_SET,
        kinds::STATEFUL_SET,
        kinds::REPLICATION_CONTROLLER,
    ];
    let kind = spreading
        .into_iter()
        .find(|kind| owner.kind == kind.name && owner.group() == kind.group)?;
    let key = Key {
        namespace: pod.meta.namespace,
        name: owner.name,
    };
    cluster.object(kind, key)?.workload_selector().cloned()
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use serde_json::{Map, Value, json};

    use super::*;
    use crate::model::{Item, Kind};

    fn random_labels(dice: &mut Rng) -> Map<String, Value> {
        let mut labels = Map::new();
        for _ in 0..dice.u8(..4) {
            labels.insert(
                format!("k{}", dice.u8(..3)),
                dice.u8(..2).to_string().into(),
            );
        }
        labels
    }

    #[test]
    fn the_services_of_a_pod_are_those_that_a_plain_search_finds() {
        let mut dice = Rng::with_seed(1);
        let mut cluster = Cluster::default();
        let mut selected = 0;
        for _ in 0..200 {
            let metadata = json!({
                "name": format!("s{}", dice.u8(..8)),
                "namespace": format!("n{}", dice.u8(..2)),
                "labels": random_labels(&mut dice),
            });
            let spec = json!({"selector": random_labels(&mut dice)});
            let json = json!({"metadata": metadata, "spec": spec}).to_string();
            let (Ok(Item::Object(service)), Ok(Item::Pod(pod))) =
                (Service::KIND.parse(&json), Kind::POD.parse(&json))
            else {
                panic!("{json}")
            };
            cluster.put_object(service);
            let mut plain = Selector::default();
            for object in cluster.objects_in(Service::KIND, pod.meta.namespace) {
                let spec = object.get::<Service>().unwrap().spec.as_ref().unwrap();
                let selector = Selector::from_labels(&Labels::from_map(spec.selector.as_ref()));
                if selector.matches(pod.labels()) {
                    for requirement in selector.0 {
                        plain.require(requirement);
                    }
                }
            }
            selected += usize::from(!plain.is_empty());
            assert_eq!(sibling_selector(&cluster, &pod), plain);
        }
        assert!(selected > 50, "{selected}");
    }
}
