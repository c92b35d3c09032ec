//! One change, to a pod's spec or to the nodes.

use k8s_openapi::api::core::v1::Toleration;
use serde_json::json;

use super::spec_edits::{drop_node_rule, respell, shrink, soften_affinity};
use crate::model::{Key, PodSpec, Quantity, Resources, Symbol, Taint, requests};

/// A pod's total request of one resource, before and after.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cut {
    pub resource: Symbol,
    pub from: i64,
    pub to: i64,
}

impl Cut {
    pub fn is_deep(&self) -> bool {
        self.to < self.from / 2
    }
}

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
    RenameClaim {
        from: Symbol,
        to: Symbol,
    },
    UseScheduler(Symbol),
    Uncordon(Symbol),
    Tolerate(Taint),
    Shrink(Vec<Cut>),
    /// ScheduleAnyway for the constraints with this topology key.
    SoftenSpread(Symbol),
    SoftenAntiAffinity,
    SoftenAffinity,
    AddNode {
        like: Symbol,
        count: usize,
        labels: Vec<(Symbol, Symbol)>,
    },
    /// Removes the requirements on these node labels.
    DropNodeRule(Vec<Symbol>),
    Prioritise(Symbol),
    /// Only ever goes with a change to the template.
    UnblockRollout {
        deployment: Key,
        unavailable: usize,
    },
    /// Stops asking for resources that no suitable node has.
    Forgo(Vec<Symbol>),
    /// Uses scratch space in place of these claims, which have no volume and so hold no data yet.
    ForgoClaims(Vec<Symbol>),
    ForgoDevices,
}

/// The sort of `AddNode`.
const ADD_NODE: u8 = 8;

impl Remedy {
    /// Which sort of change it is, counting from the least invasive.
    pub fn sort(&self) -> u8 {
        match self {
            Self::Wait | Self::Ungate | Self::UnblockRollout { .. } => 0,
            Self::Respell { .. } | Self::RenameClaim { .. } | Self::UseScheduler(_) => 1,
            Self::Uncordon(_) => 2,
            Self::Tolerate(_) => 3,
            Self::Shrink(_) => 4,
            Self::SoftenSpread(_) => 5,
            Self::SoftenAntiAffinity => 6,
            Self::SoftenAffinity => 7,
            Self::AddNode { .. } => ADD_NODE,
            Self::DropNodeRule(_) => 9,
            Self::Prioritise(_) => 10,
            Self::Forgo(_) => 11,
            Self::ForgoClaims(_) => 12,
            Self::ForgoDevices => 13,
        }
    }

    /// Like `sort`, except that a deep cut, or a place on the control plane, is worse than one more node.
    pub fn rank(&self) -> u8 {
        match self {
            Self::Shrink(cuts) if cuts.iter().any(Cut::is_deep) => ADD_NODE + 1,
            Self::Tolerate(taint) if taint.key.starts_with("node-role.kubernetes.io/") => {
                ADD_NODE + 1
            }
            _ => self.sort(),
        }
    }

    /// Whether the pod would run without something that it asked for. That is offered only if nothing else works.
    pub fn is_last_resort(&self) -> bool {
        matches!(
            self,
            Self::Forgo(_) | Self::ForgoClaims(_) | Self::ForgoDevices
        )
    }

    /// Gates are removed from the pod itself, by whatever put them there.
    pub fn edits_template(&self) -> bool {
        *self != Self::Ungate && self.own_step().is_none()
    }

    /// The same remedy with its new requests cut to a share of themselves.
    pub fn scaled(&self, parts: usize, of: usize) -> Self {
        let Self::Shrink(cuts) = self else {
            return self.clone();
        };
        let share = |cut: &Cut| (i128::from(cut.to) * parts as i128 / of as i128) as i64;
        Self::Shrink(
            cuts.iter()
                .map(|cut| Cut {
                    to: tidy(cut.resource, share(cut)).max(1),
                    ..*cut
                })
                .collect(),
        )
    }

    pub fn with_node_count(&self, count: usize) -> Self {
        let Self::AddNode { like, labels, .. } = self.clone() else {
            return self.clone();
        };
        Self::AddNode {
            like,
            count,
            labels,
        }
    }

    /// The words of its step, if it leaves the pod's spec alone.
    pub fn own_step(&self) -> Option<Vec<String>> {
        let words = |words: &[&str]| words.iter().map(ToString::to_string).collect::<Vec<_>>();
        Some(match self {
            Self::Wait => words(&["wait", "1s"]),
            Self::Uncordon(node) => words(&["uncordon", node]),
            Self::AddNode {
                like,
                count,
                labels,
            } => {
                let mut step = words(&["add", "node", "--like", like]);
                step.extend(
                    (*count > 1)
                        .then(|| words(&["--count", &count.to_string()]))
                        .into_iter()
                        .flatten(),
                );
                step.extend(
                    labels
                        .iter()
                        .flat_map(|(key, value)| words(&["--label", &format!("{key}={value}")])),
                );
                step
            }
            Self::UnblockRollout {
                deployment: Key { namespace, name },
                unavailable,
            } => {
                let patch = json!({"spec": {"strategy": {"rollingUpdate": {"maxUnavailable": unavailable}}}});
                words(&[
                    "patch",
                    &format!("deployment/{name}"),
                    "-n",
                    namespace,
                    "-p",
                    &patch.to_string(),
                ])
            }
            _ => return None,
        })
    }

    /// Makes the change to a pod's spec, or to its template. `admitted` is the pod's, with its defaults filled in.
    pub fn edit(&self, spec: &mut PodSpec, admitted: &PodSpec) {
        match self {
            Self::Ungate => spec.scheduling_gates.clear(),
            &Self::Respell { key, from, to } => respell(spec, key, from, to),
            Self::Tolerate(taint) => spec.tolerations.push(Toleration {
                key: Some(taint.key.to_string()),
                operator: Some(
                    if taint.value.is_empty() {
                        "Exists"
                    } else {
                        "Equal"
                    }
                    .into(),
                ),
                value: (!taint.value.is_empty()).then(|| taint.value.to_string()),
                effect: Some(format!("{:?}", taint.effect)),
                toleration_seconds: None,
            }),
            Self::RenameClaim { from, to } => {
                let uses = spec
                    .volumes
                    .iter_mut()
                    .filter_map(|volume| volume.persistent_volume_claim.as_mut());
                uses.filter(|used| *from == used.claim_name)
                    .for_each(|used| used.claim_name = to.to_string());
            }
            Self::UseScheduler(name) => spec.scheduler_name = Some(*name),
            Self::Shrink(cuts) => cuts
                .iter()
                .for_each(|cut| shrink(spec, admitted, cut.resource, cut.to)),
            Self::Forgo(resources) => {
                for Resources { requests, limits } in spec
                    .all_containers_mut()
                    .map(|container| &mut container.resources)
                {
                    [requests, limits]
                        .into_iter()
                        .for_each(|list| list.retain(|name, _| !resources.contains(name)));
                }
            }
            Self::SoftenSpread(key) => {
                // The API server refuses two constraints with one key and action, so a soft twin is all that stays.
                let constraints = &mut spec.topology_spread_constraints;
                let has_soft_twin = constraints
                    .iter()
                    .filter(|constraint| *key == constraint.topology_key)
                    .count()
                    > 1;
                constraints.retain(|constraint| {
                    *key != constraint.topology_key
                        || !has_soft_twin
                        || constraint.when_unsatisfiable == "ScheduleAnyway"
                });
                for constraint in constraints
                    .iter_mut()
                    .filter(|constraint| *key == constraint.topology_key)
                {
                    (constraint.when_unsatisfiable, constraint.min_domains) =
                        ("ScheduleAnyway".into(), None);
                }
            }
            Self::SoftenAffinity | Self::SoftenAntiAffinity => {
                soften_affinity(spec, *self == Self::SoftenAffinity)
            }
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
            Self::Wait | Self::Uncordon(_) | Self::AddNode { .. } | Self::UnblockRollout { .. } => {
            }
        }
    }
}

/// Rounds bytes down to whole mebibytes, and huge pages down to whole pages.
pub fn tidy(resource: Symbol, amount: i64) -> i64 {
    let page = resource
        .strip_prefix("hugepages-")
        .and_then(|size| size.parse::<Quantity>().ok())
        .map(Quantity::units);
    let is_bytes = resource == *requests::MEMORY || resource == *requests::EPHEMERAL_STORAGE;
    let unit = page.unwrap_or(if is_bytes { 1 << 20 } else { 1 }).max(1);
    amount / unit * unit
}
