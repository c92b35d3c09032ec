//! The edits that remedies make to a pod's spec.

use k8s_openapi::api::core::v1::{NodeSelectorTerm, WeightedPodAffinityTerm};

use super::remedy::tidy;
use crate::model::{Amounts, PodSpec, Resources, Symbol, requests};

/// Scales each container's request down so that the pod asks for no more than `total`.
pub fn shrink(spec: &mut PodSpec, admitted: &PodSpec, resource: Symbol, total: i64) {
    let amount = |list| Amounts::of(list).get(resource);
    let overhead = amount(&admitted.overhead);
    let room = (total - overhead).max(0);
    let summed =
        requests::container_total(admitted, |container| container.resources.requests.clone());
    let lasting: i64 = admitted
        .lasting_containers()
        .map(|container| amount(&container.resources.requests))
        .sum();
    let has_sidecars = admitted
        .init_containers
        .iter()
        .any(|container| container.is_sidecar());
    let set = |resources: &mut Resources, new: i64| {
        let quantity = requests::quantity_of(&resource, tidy(resource, new));
        resources.requests.insert(resource, quantity);
        if requests::is_scalar(&resource) {
            resources.limits.insert(resource, quantity);
        }
    };
    if admitted.resources.requests.contains_key(&resource) {
        set(&mut spec.resources, room);
    }
    for (container, is_init) in spec
        .init_containers
        .iter_mut()
        .map(|c| (c, true))
        .chain(spec.containers.iter_mut().map(|c| (c, false)))
    {
        let asked = admitted
            .all_containers()
            .find(|own| own.name == container.name)
            .map_or(0, |own| amount(&own.resources.requests));
        // A plain init container runs alone, so it shares the room with no one unless there are sidecars.
        let sharing = if has_sidecars {
            amount(&summed)
        } else if is_init {
            asked
        } else {
            lasting
        };
        if asked > 0 && sharing > room {
            set(
                &mut container.resources,
                (i128::from(asked) * i128::from(room) / i128::from(sharing)) as i64,
            );
        }
    }
}

fn required_terms(spec: &mut PodSpec) -> impl Iterator<Item = &mut NodeSelectorTerm> {
    let affinity = spec
        .affinity
        .as_mut()
        .and_then(|affinity| affinity.node_affinity.as_mut());
    affinity
        .and_then(|affinity| {
            affinity
                .required_during_scheduling_ignored_during_execution
                .as_mut()
        })
        .into_iter()
        .flat_map(|r| &mut r.node_selector_terms)
}

/// With `from` equal to `key`, it is the key that is misspelt.
pub fn respell(spec: &mut PodSpec, key: Symbol, from: Symbol, to: Symbol) {
    spec.node_selector = match spec.node_selector.value(key) {
        Some(value) if from == key => spec.node_selector.without(&key).with(&to, &value),
        Some(value) if value == from => spec.node_selector.with(&key, &to),
        _ => spec.node_selector.clone(),
    };
    for wanted in required_terms(spec)
        .flat_map(|term| term.match_expressions.iter_mut().flatten())
        .filter(|wanted| key == wanted.key)
    {
        let words = wanted.values.iter_mut().flatten().chain([&mut wanted.key]);
        words
            .filter(|word| from == **word)
            .for_each(|word| *word = to.to_string());
    }
}

pub fn drop_node_rule(spec: &mut PodSpec, keys: &[Symbol]) {
    spec.node_selector = spec
        .node_selector
        .filtered(|key| !keys.iter().any(|dropped| *dropped == key));
    let mut allows_all = false;
    for term in required_terms(spec) {
        for list in [&mut term.match_expressions, &mut term.match_fields] {
            *list = list
                .take()
                .map(|wanted| {
                    wanted
                        .into_iter()
                        .filter(|w| !keys.iter().any(|key| *key == w.key))
                        .collect()
                })
                .filter(|left: &Vec<_>| !left.is_empty());
        }
        allows_all |= *term == NodeSelectorTerm::default();
    }
    if let Some(affinity) = spec
        .affinity
        .as_mut()
        .and_then(|affinity| affinity.node_affinity.as_mut())
        .filter(|_| allows_all)
    {
        affinity.required_during_scheduling_ignored_during_execution = None;
    }
}

/// Turns required terms into preferences of the highest weight.
pub fn soften_affinity(spec: &mut PodSpec, is_attracting: bool) {
    let Some(affinity) = spec.affinity.as_deref_mut() else {
        return;
    };
    let lists = match is_attracting {
        true => (affinity.pod_affinity.as_mut()).map(|side| {
            (
                &mut side.required_during_scheduling_ignored_during_execution,
                &mut side.preferred_during_scheduling_ignored_during_execution,
            )
        }),
        false => (affinity.pod_anti_affinity.as_mut()).map(|side| {
            (
                &mut side.required_during_scheduling_ignored_during_execution,
                &mut side.preferred_during_scheduling_ignored_during_execution,
            )
        }),
    };
    if let Some((required, preferred)) = lists {
        let softened = required
            .take()
            .into_iter()
            .flatten()
            .map(|pod_affinity_term| WeightedPodAffinityTerm {
                pod_affinity_term,
                weight: 100,
            });
        preferred.get_or_insert_default().extend(softened);
    }
}
