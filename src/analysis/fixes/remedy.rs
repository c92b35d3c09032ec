//! One change, to a pod's spec or to the nodes.

use k8s_openapi::api::core::v1::{NodeSelectorTerm, Toleration, WeightedPodAffinityTerm};

use crate::model::{Cluster, NodeId, PodSpec, Quantity, Resources, Symbol, Taint, requests};

/// The least invasive comes first.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Remedy {
    /// No change: the other pending pods bring what it needs.
    Wait,
    Ungate,
    /// A selector's key or value is a near miss of one that nodes have.
    Respell {
        key: Symbol,
        from: Symbol,
        to: Symbol,
    },
    Uncordon(NodeId),
    Tolerate(Taint),
    /// New totals, by resource.
    Shrink(Vec<(Symbol, i64)>),
    /// ScheduleAnyway for the constraints with this topology key.
    SoftenSpread(Symbol),
    SoftenAntiAffinity,
    SoftenAffinity,
    AddNode {
        like: NodeId,
        labels: Vec<(Symbol, Symbol)>,
    },
    /// Removes the requirements on these node labels.
    DropNodeRule(Vec<Symbol>),
    Prioritise(Symbol),
    /// Stops asking for resources that no suitable node has.
    Forgo(Vec<Symbol>),
    /// Uses scratch space in place of these claims, which have no volume and so hold no data yet.
    ForgoClaims(Vec<Symbol>),
    ForgoDevices,
}

impl Remedy {
    /// Which sort of change it is, counting from the least invasive.
    pub fn sort(&self) -> u8 {
        match self {
            Self::Wait | Self::Ungate => 0,
            Self::Respell { .. } => 1,
            Self::Uncordon(_) => 2,
            Self::Tolerate(_) => 3,
            Self::Shrink(_) => 4,
            Self::SoftenSpread(_) => 5,
            Self::SoftenAntiAffinity => 6,
            Self::SoftenAffinity => 7,
            Self::AddNode { .. } => 8,
            Self::DropNodeRule(_) => 9,
            Self::Prioritise(_) => 10,
            Self::Forgo(_) => 11,
            Self::ForgoClaims(_) => 12,
            Self::ForgoDevices => 13,
        }
    }

    /// Whether the pod would run without something that it asked for. That is offered only if nothing else works.
    pub fn is_last_resort(&self) -> bool {
        matches!(self, Self::Forgo(_) | Self::ForgoClaims(_) | Self::ForgoDevices)
    }

    /// Gates are removed from the pod itself, by whatever put them there.
    pub fn edits_template(&self) -> bool {
        !matches!(self, Self::Wait | Self::Ungate | Self::Uncordon(_) | Self::AddNode { .. })
    }

    /// The same remedy with its new requests cut to a share of themselves.
    pub fn scaled(&self, parts: i64, of: i64) -> Self {
        let Self::Shrink(totals) = self else { return self.clone() };
        Self::Shrink(
            totals.iter().map(|&(resource, total)| (resource, tidy(resource, total * parts / of).max(1))).collect(),
        )
    }

    /// The words of its step, if it leaves the pod alone.
    pub fn node_step(&self, cluster: &Cluster) -> Option<Vec<String>> {
        match self {
            Self::Wait => Some(vec!["wait".into(), "1s".into()]),
            Self::Uncordon(node) => Some(vec!["uncordon".into(), cluster.node(*node).name().into()]),
            Self::AddNode { like, labels } => {
                let labels = labels.iter().flat_map(|(key, value)| ["--label".into(), format!("{key}={value}")]);
                Some(
                    ["add", "node", "--like", cluster.node(*like).name()]
                        .map(String::from)
                        .into_iter()
                        .chain(labels)
                        .collect(),
                )
            }
            _ => None,
        }
    }

    /// Makes the change to a pod's spec, or to its template. `admitted` is the pod's, with its defaults filled in.
    pub fn edit(&self, spec: &mut PodSpec, admitted: &PodSpec) {
        match self {
            Self::Ungate => spec.scheduling_gates.clear(),
            &Self::Respell { key, from, to } => respell(spec, key, from, to),
            Self::Tolerate(taint) => spec.tolerations.push(Toleration {
                key: Some(taint.key.to_string()),
                operator: Some(if taint.value.is_empty() { "Exists" } else { "Equal" }.into()),
                value: (!taint.value.is_empty()).then(|| taint.value.to_string()),
                effect: Some(format!("{:?}", taint.effect)),
                toleration_seconds: None,
            }),
            Self::Shrink(totals) => {
                totals.iter().for_each(|&(resource, total)| shrink(spec, admitted, resource, total))
            }
            Self::Forgo(resources) => {
                for Resources { requests, limits } in
                    spec.all_containers_mut().map(|container| &mut container.resources)
                {
                    [requests, limits].into_iter().for_each(|list| list.retain(|name, _| !resources.contains(name)));
                }
            }
            Self::SoftenSpread(key) => {
                // The API server refuses two constraints with one key and action, so a soft twin is all that stays.
                let constraints = &mut spec.topology_spread_constraints;
                let has_soft_twin = constraints.iter().filter(|constraint| *key == constraint.topology_key).count() > 1;
                constraints.retain(|constraint| {
                    *key != constraint.topology_key
                        || !has_soft_twin
                        || constraint.when_unsatisfiable == "ScheduleAnyway"
                });
                for constraint in constraints.iter_mut().filter(|constraint| *key == constraint.topology_key) {
                    (constraint.when_unsatisfiable, constraint.min_domains) = ("ScheduleAnyway".into(), None);
                }
            }
            Self::SoftenAffinity | Self::SoftenAntiAffinity => soften_affinity(spec, *self == Self::SoftenAffinity),
            Self::DropNodeRule(keys) => drop_node_rule(spec, keys),
            Self::Prioritise(class) => spec.priority_class_name = Some(*class),
            Self::ForgoClaims(claims) => {
                for volume in &mut spec.volumes {
                    if volume
                        .persistent_volume_claim
                        .take_if(|used| claims.iter().any(|claim| *claim == used.claim_name))
                        .is_some()
                    {
                        volume.empty_dir = Some(Default::default());
                    }
                }
            }
            Self::ForgoDevices => spec.resource_claims.clear(),
            Self::Wait | Self::Uncordon(_) | Self::AddNode { .. } => {}
        }
    }
}

/// Rounds bytes down to whole mebibytes, and huge pages down to whole pages.
pub fn tidy(resource: Symbol, amount: i64) -> i64 {
    let page = resource.strip_prefix("hugepages-").and_then(|size| size.parse::<Quantity>().ok()).map(Quantity::units);
    let is_bytes = resource == *requests::MEMORY || resource == *requests::EPHEMERAL_STORAGE;
    let unit = page.unwrap_or(if is_bytes { 1 << 20 } else { 1 }).max(1);
    amount / unit * unit
}

/// Scales each container's request down so that the pod asks for no more than `total`.
fn shrink(spec: &mut PodSpec, admitted: &PodSpec, resource: Symbol, total: i64) {
    let amount = |list| crate::model::Amounts::of(list).get(resource);
    let overhead = amount(&admitted.overhead);
    let room = (total - overhead).max(0);
    let summed = requests::container_total(admitted, |container| container.resources.requests.clone());
    let lasting: i64 = admitted.lasting_containers().map(|container| amount(&container.resources.requests)).sum();
    let has_sidecars = admitted.init_containers.iter().any(|container| container.is_sidecar());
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
    for (container, is_init) in
        spec.init_containers.iter_mut().map(|c| (c, true)).chain(spec.containers.iter_mut().map(|c| (c, false)))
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
            set(&mut container.resources, (i128::from(asked) * i128::from(room) / i128::from(sharing)) as i64);
        }
    }
}

fn required_terms(spec: &mut PodSpec) -> impl Iterator<Item = &mut NodeSelectorTerm> {
    let affinity = spec.affinity.as_mut().and_then(|affinity| affinity.node_affinity.as_mut());
    affinity
        .and_then(|affinity| affinity.required_during_scheduling_ignored_during_execution.as_mut())
        .into_iter()
        .flat_map(|r| &mut r.node_selector_terms)
}

/// With `from` equal to `key`, it is the key that is misspelt.
fn respell(spec: &mut PodSpec, key: Symbol, from: Symbol, to: Symbol) {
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
        words.filter(|word| from == **word).for_each(|word| *word = to.to_string());
    }
}

fn drop_node_rule(spec: &mut PodSpec, keys: &[Symbol]) {
    spec.node_selector = spec.node_selector.filtered(|key| !keys.iter().any(|dropped| *dropped == key));
    let mut allows_all = false;
    for term in required_terms(spec) {
        for list in [&mut term.match_expressions, &mut term.match_fields] {
            *list = list
                .take()
                .map(|wanted| wanted.into_iter().filter(|w| !keys.iter().any(|key| *key == w.key)).collect())
                .filter(|left: &Vec<_>| !left.is_empty());
        }
        allows_all |= *term == NodeSelectorTerm::default();
    }
    if let Some(affinity) =
        spec.affinity.as_mut().and_then(|affinity| affinity.node_affinity.as_mut()).filter(|_| allows_all)
    {
        affinity.required_during_scheduling_ignored_during_execution = None;
    }
}

/// Turns required terms into preferences of the highest weight.
fn soften_affinity(spec: &mut PodSpec, is_attracting: bool) {
    let Some(affinity) = spec.affinity.as_deref_mut() else { return };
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
            .map(|pod_affinity_term| WeightedPodAffinityTerm { pod_affinity_term, weight: 100 });
        preferred.get_or_insert_default().extend(softened);
    }
}
