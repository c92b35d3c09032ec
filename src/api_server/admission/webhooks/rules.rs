//! Affinity and topology spread that a webhook adds.

use itertools::iproduct;
use k8s_openapi::{
    api::core::v1::{
        Affinity, NodeSelector, NodeSelectorTerm, PodAffinityTerm, TopologySpreadConstraint,
        WeightedPodAffinityTerm,
    },
    apimachinery::pkg::apis::meta::v1::LabelSelector,
};

use crate::model::{Pod, PodSpec};

#[derive(Default)]
pub struct AddedRules {
    /// Its required node terms hold only the added requirements.
    affinity: Affinity,
    spreads: Vec<TopologySpreadConstraint>,
}

impl AddedRules {
    pub fn learn(pod: &Pod, expected: &PodSpec) -> Self {
        let mut affinity = pod.spec().affinity.as_deref().cloned().unwrap_or_default();
        let mut stated = expected.affinity.as_deref().cloned().unwrap_or_default();
        unmerge_pod_terms(&mut affinity);
        unmerge_pod_terms(&mut stated);
        combine_lists(&mut affinity, &stated, Combination::Subtract);
        if let Some(nodes) = &mut affinity.node_affinity {
            let required = &mut nodes.required_during_scheduling_ignored_during_execution;
            *required = match required.take() {
                // Its controller has written this, to name the node.
                Some(_) if pod.is_daemon() => None,
                Some(live) => added_requirements(live, &stated),
                None => None,
            };
        }

        let mut spreads = pod.spec().topology_spread_constraints.clone();
        spreads.retain(|spread| !has_spread_like(expected, spread));
        for spread in &mut spreads {
            unmerge(&mut spread.label_selector, &spread.match_label_keys);
        }
        Self { affinity, spreads }
    }

    /// Says whether that changed anything.
    pub fn add_affinity(&self, spec: &mut PodSpec) -> bool {
        let before = spec.affinity.as_deref().cloned().unwrap_or_default();
        let mut affinity = before.clone();
        combine_lists(&mut affinity, &self.affinity, Combination::Add);
        if let Some(added) = required_nodes(&self.affinity) {
            let terms = match required_nodes(&before) {
                Some(own) => iproduct!(own, added)
                    .map(|(own, added)| both(own, added))
                    .collect(),
                None => added.to_vec(),
            };
            let nodes = affinity.node_affinity.get_or_insert_default();
            nodes.required_during_scheduling_ignored_during_execution = Some(NodeSelector {
                node_selector_terms: terms,
            });
        }
        if affinity == before {
            return false;
        }
        spec.affinity = Some(Box::new(affinity));
        true
    }

    /// Says whether that changed anything.
    pub fn add_spreads(&self, spec: &mut PodSpec) -> bool {
        let count = spec.topology_spread_constraints.len();
        for spread in &self.spreads {
            if !has_spread_like(spec, spread) {
                spec.topology_spread_constraints.push(spread.clone());
            }
        }
        spec.topology_spread_constraints.len() > count
    }
}

/// The API server allows one constraint for each such pair.
fn has_spread_like(spec: &PodSpec, spread: &TopologySpreadConstraint) -> bool {
    spec.topology_spread_constraints.iter().any(|it| {
        it.topology_key == spread.topology_key && it.when_unsatisfiable == spread.when_unsatisfiable
    })
}

fn required_nodes(affinity: &Affinity) -> Option<&[NodeSelectorTerm]> {
    let nodes = affinity.node_affinity.as_ref()?;
    let required = nodes
        .required_during_scheduling_ignored_during_execution
        .as_ref()?;
    Some(&required.node_selector_terms)
}

/// `None` if some term has nothing added, since terms are ORed.
fn added_requirements(mut live: NodeSelector, stated: &Affinity) -> Option<NodeSelector> {
    let mut terms = Vec::new();
    for mut term in live.node_selector_terms {
        for own in required_nodes(stated).unwrap_or_default() {
            Combination::Subtract.of(&mut term.match_expressions, &own.match_expressions);
            Combination::Subtract.of(&mut term.match_fields, &own.match_fields);
        }
        if term == NodeSelectorTerm::default() {
            return None;
        }
        if !terms.contains(&term) {
            terms.push(term);
        }
    }
    live.node_selector_terms = terms;
    Some(live)
}

fn both(own: &NodeSelectorTerm, added: &NodeSelectorTerm) -> NodeSelectorTerm {
    let mut term = own.clone();
    Combination::Add.of(&mut term.match_expressions, &added.match_expressions);
    Combination::Add.of(&mut term.match_fields, &added.match_fields);
    term
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Combination {
    Add,
    Subtract,
}

impl Combination {
    fn of<T: Clone + PartialEq>(self, list: &mut Option<Vec<T>>, other: &Option<Vec<T>>) {
        for item in other.iter().flatten() {
            let held = list.get_or_insert_default();
            held.retain(|it| it != item);
            if self == Self::Add {
                held.push(item.clone());
            }
        }
        if self == Self::Subtract {
            list.take_if(|held| held.is_empty());
        }
    }
}

/// Every list of an affinity whose items stand alone.
fn combine_lists(affinity: &mut Affinity, other: &Affinity, how: Combination) {
    if let Some(other) = &other.node_affinity {
        let mut own = affinity.node_affinity.clone().unwrap_or_default();
        how.of(
            &mut own.preferred_during_scheduling_ignored_during_execution,
            &other.preferred_during_scheduling_ignored_during_execution,
        );
        store(&mut affinity.node_affinity, own);
    }
    if let Some(other) = &other.pod_affinity {
        let mut own = affinity.pod_affinity.clone().unwrap_or_default();
        how.of(
            &mut own.required_during_scheduling_ignored_during_execution,
            &other.required_during_scheduling_ignored_during_execution,
        );
        how.of(
            &mut own.preferred_during_scheduling_ignored_during_execution,
            &other.preferred_during_scheduling_ignored_during_execution,
        );
        store(&mut affinity.pod_affinity, own);
    }
    if let Some(other) = &other.pod_anti_affinity {
        let mut own = affinity.pod_anti_affinity.clone().unwrap_or_default();
        how.of(
            &mut own.required_during_scheduling_ignored_during_execution,
            &other.required_during_scheduling_ignored_during_execution,
        );
        how.of(
            &mut own.preferred_during_scheduling_ignored_during_execution,
            &other.preferred_during_scheduling_ignored_during_execution,
        );
        store(&mut affinity.pod_anti_affinity, own);
    }
}

/// Leaves an absent field absent if the value is empty.
fn store<T: Default + PartialEq>(field: &mut Option<T>, value: T) {
    if field.is_some() || value != T::default() {
        *field = Some(value);
    }
}

fn unmerge_pod_terms(affinity: &mut Affinity) {
    if let Some(rules) = &mut affinity.pod_affinity {
        unmerge_terms(
            &mut rules.required_during_scheduling_ignored_during_execution,
            &mut rules.preferred_during_scheduling_ignored_during_execution,
        );
    }
    if let Some(rules) = &mut affinity.pod_anti_affinity {
        unmerge_terms(
            &mut rules.required_during_scheduling_ignored_during_execution,
            &mut rules.preferred_during_scheduling_ignored_during_execution,
        );
    }
}

fn unmerge_terms(
    required: &mut Option<Vec<PodAffinityTerm>>,
    preferred: &mut Option<Vec<WeightedPodAffinityTerm>>,
) {
    let preferred = preferred
        .iter_mut()
        .flatten()
        .map(|it| &mut it.pod_affinity_term);
    for term in required.iter_mut().flatten().chain(preferred) {
        unmerge(&mut term.label_selector, &term.match_label_keys);
        unmerge(&mut term.label_selector, &term.mismatch_label_keys);
    }
}

/// Takes out the pod's own label values, which the API server has merged into the selector.
fn unmerge(selector: &mut Option<LabelSelector>, keys: &Option<Vec<String>>) {
    if let (Some(selector), Some(keys)) = (selector, keys) {
        let mut kept = selector.match_expressions.take().unwrap_or_default();
        kept.retain(|it| !keys.contains(&it.key));
        selector.match_expressions = (!kept.is_empty()).then_some(kept);
    }
}
