//! Guesses at fixes from what each node holds against the pod. Whether one works is for the simulation to say.

use itertools::Itertools;
use k8s_openapi::api::{core::v1::PersistentVolumeClaim, scheduling::v1::PriorityClass};

use super::{
    Remedy,
    remedy::{Cut, tidy},
    volume_labels,
};
use crate::{
    analysis::obstacles::{is_about_volumes, is_cordon, is_crowding, is_passing},
    framework::Fact,
    model::{
        Cluster, NodeId, Pod, PodId, Requirement, Symbol, Test, kinds, labels::HOSTNAME, nearest,
        requests, storage,
    },
    scheduler::Rejection,
    simulation::Simulation,
};

const MAX_CHANGES: usize = 5;
/// Of the guesses that differ only in the node that they name, this many are kept.
const ALIKE_KEPT: usize = 3;

/// Sets of remedies: the smallest first, then the least invasive.
pub fn for_pod(simulation: &Simulation, id: PodId) -> Vec<Vec<Remedy>> {
    let (cluster, pod) = (simulation.cluster(), simulation.cluster().pod(id));
    let settings = simulation.scheduler().settings();
    if settings.profile_of(pod).is_none() {
        let meant = settings.profile_meant_by(&pod.shape.scheduler_name);
        return meant
            .map(|name| vec![Remedy::UseScheduler(name.into())])
            .into_iter()
            .collect();
    }
    let guesser = Guesser::new(cluster, pod);
    let rejections = simulation.scheduler().rejections(id);
    let per_node = cluster
        .nodes()
        .iter()
        .zip(&rejections)
        .unique_by(|&(&node, found)| (found, found.iter().any(is_cordon).then_some(node)));
    let mut guesses = per_node
        .flat_map(|(&node, found)| guesser.guesses(node, found))
        .collect_vec();
    for remedies in &mut guesses {
        remedies.extend(pod.is_gated().then_some(Remedy::Ungate));
        remedies.sort_by_key(Remedy::sort);
    }
    guesses.retain(|remedies| (1..=MAX_CHANGES).contains(&remedies.len()));
    guesses.sort_by_cached_key(|remedies| {
        (
            tier(remedies),
            weight(remedies),
            guesser.sacrifice(remedies),
        )
    });
    let mut seen = rustc_hash::FxHashMap::default();
    let is_fresh = |remedies: &Vec<Remedy>| {
        let times = seen
            .entry(remedies.iter().map(Remedy::sort).collect_vec())
            .or_insert(0);
        *times += 1;
        *times <= ALIKE_KEPT
    };
    guesses.into_iter().unique().filter(is_fresh).collect()
}

/// Guesses of a later tier are tried only if none of an earlier one works.
pub fn tier(remedies: &[Remedy]) -> (usize, usize) {
    (
        remedies
            .iter()
            .filter(|remedy| remedy.is_last_resort())
            .count(),
        remedies.len(),
    )
}

pub fn weight(remedies: &[Remedy]) -> u32 {
    remedies.iter().map(|remedy| u32::from(remedy.rank())).sum()
}

struct Guesser<'a> {
    cluster: &'a Cluster,
    pod: &'a Pod,
    /// The classes that outrank the pod and may preempt, lowest first.
    classes: Vec<(i32, Symbol)>,
    /// The labels that the pod's volumes need of a node.
    volume_labels: Vec<(Symbol, Symbol)>,
    respellings: Vec<Remedy>,
}

impl<'a> Guesser<'a> {
    fn new(cluster: &'a Cluster, pod: &'a Pod) -> Self {
        let classes = cluster.list::<PriorityClass>().filter(|class| {
            class.value > pod.priority() && class.preemption_policy.as_deref() != Some("Never")
        });
        let classes = classes
            .filter_map(|class| Some((class.value, Symbol::from(class.metadata.name.as_deref()?))))
            .filter(|(_, name)| !name.starts_with("system-"));
        let rule = &pod.shape.node_rule;
        let wanted = rule
            .labels
            .0
            .iter()
            .chain(rule.terms.iter().flatten().flat_map(|term| &term.labels.0));
        let respellings = wanted
            .filter_map(|wanted| respelling(cluster, wanted))
            .collect();
        Self {
            cluster,
            pod,
            classes: classes.sorted().collect(),
            volume_labels: volume_labels::of(cluster, pod),
            respellings,
        }
    }

    /// Ways to get onto this node, or onto a new one like it.
    fn guesses(&self, node: NodeId, found: &[Rejection]) -> Vec<Vec<Remedy>> {
        let all = found.iter().collect_vec();
        let (crowding, lasting): (Vec<_>, Vec<_>) =
            found.iter().partition(|rejection| is_crowding(rejection));
        let mut guesses = Vec::from_iter(self.direct(node, &all));

        // A new node can be put in the zone that the volumes need, whichever zone its model is in.
        let is_misplaced =
            |rejection: &Rejection| is_about_volumes(rejection) && !self.volume_labels.is_empty();
        let labels = if lasting.iter().any(|rejection| is_misplaced(rejection)) {
            self.volume_labels.clone()
        } else {
            Vec::new()
        };
        let inherited = lasting
            .iter()
            .copied()
            .filter(|rejection| !is_passing(rejection) && !is_misplaced(rejection))
            .collect_vec();
        if let Some(remedies) = self
            .direct(node, &inherited)
            .filter(|_| inherited.len() < all.len())
        {
            let remedies = with(remedies, self.addition(node, labels));
            let stands_in = found.iter().filter(|rejection| {
                is_about_volumes(rejection) || rejection.plugin == "DynamicResources"
            });
            let last_resorts = stands_in
                .filter_map(|rejection| self.last_resort(rejection))
                .unique();
            guesses.push(
                last_resorts
                    .fold(remedies.clone(), with)
                    .into_iter()
                    .unique()
                    .collect(),
            );
            guesses.push(remedies);
        }

        // Or it can carry the labels that the pod asks for.
        let (unmet, rest): (Vec<&Rejection>, Vec<_>) = inherited
            .iter()
            .partition(|rejection| matches!(rejection.fact, Some(Fact::Unmet(_))));
        let wanted = unmet.iter().flat_map(|rejection| {
            if let Some(Fact::Unmet(unmet)) = &rejection.fact {
                &unmet[..]
            } else {
                &[]
            }
        });
        let labels = wanted.map(|(wanted, _)| match &wanted.test {
            Test::In(values) if wanted.key != "metadata.name" && wanted.key != HOSTNAME => {
                Some((wanted.key, *values.first()?))
            }
            _ => None,
        });
        if let Some(labels) = labels
            .collect::<Option<Vec<_>>>()
            .filter(|labels| !labels.is_empty() && self.respellings.is_empty())
        {
            guesses.extend(
                self.direct(node, &rest)
                    .map(|remedies| with(remedies, self.addition(node, labels))),
            );
        }

        let lowest = self
            .cluster
            .pods_on(node)
            .iter()
            .map(|&id| self.cluster.pod(id).priority())
            .min()
            .filter(|_| !crowding.is_empty());
        let able = self
            .classes
            .iter()
            .filter(|&&(value, _)| lowest.is_some_and(|lowest| value > lowest));
        for &(_, class) in able {
            guesses.extend(
                self.direct(node, &lasting)
                    .map(|remedies| with(remedies, Remedy::Prioritise(class))),
            );
        }
        guesses
    }

    fn addition(&self, like: NodeId, labels: Vec<(Symbol, Symbol)>) -> Remedy {
        Remedy::AddNode {
            like: self.cluster.node(like).meta.name,
            count: 1,
            labels,
        }
    }

    /// The near miss of a claim that does not exist.
    fn renamed_claim(&self) -> Option<Remedy> {
        let claims = self
            .cluster
            .objects_in(kinds::VOLUME_CLAIM, self.pod.meta.namespace);
        let names = claims.map(|claim| claim.key().name.as_str()).collect_vec();
        let mut uses = storage::claim_uses(self.pod).filter(|used| !used.is_ephemeral);
        let from = uses
            .find(|used| used.find(self.cluster).is_none())?
            .key
            .name;
        nearest(&from, names).map(|to| Remedy::RenameClaim {
            from,
            to: to.into(),
        })
    }

    /// One remedy for each of these rejections; `None` if some has none.
    fn direct(&self, node: NodeId, found: &[&Rejection]) -> Option<Vec<Remedy>> {
        let (mut remedies, mut shrunk, mut forgone, mut dropped) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let avoids_others = found
            .iter()
            .any(|rejection| matches!(rejection.fact, Some(Fact::Conflict { own_rule: true, .. })));
        for rejection in found {
            match &rejection.fact {
                _ if is_cordon(rejection) => {
                    remedies.push(Remedy::Uncordon(self.cluster.node(node).meta.name))
                }
                // The node is unwell or about to go, and a toleration would only hide that.
                _ if is_passing(rejection) => return None,
                Some(Fact::Taint(taint)) => remedies.push(Remedy::Tolerate(*taint)),
                Some(Fact::Unmet(unmet)) => {
                    for (wanted, _) in unmet {
                        match self
                            .respellings
                            .iter()
                            .find(|remedy| matches!(remedy, Remedy::Respell { key, .. } if *key == wanted.key))
                        {
                            Some(remedy) => remedies.push(remedy.clone()),
                            None => dropped.push(wanted.key),
                        }
                    }
                }
                None if rejection.plugin == "NodeAffinity" => dropped.push("metadata.name".into()),
                &Some(Fact::Shortfall {
                    resource,
                    free,
                    allocatable,
                    ..
                }) if resource != "pods" => match tidy(resource, free) {
                    room @ 1.. => shrunk.push(Cut {
                        resource,
                        from: self.pod.request(&resource),
                        to: room,
                    }),
                    _ if allocatable == 0 && requests::is_scalar(&resource) => {
                        forgone.push(resource)
                    }
                    _ => return None,
                },
                Some(Fact::Skew { key, .. } | Fact::MissingLabel(key))
                    if rejection.plugin == "PodTopologySpread" =>
                {
                    remedies.push(Remedy::SoftenSpread(*key))
                }
                Some(Fact::NoCompanion { .. } | Fact::MissingLabel(_)) => {
                    remedies.push(Remedy::SoftenAffinity)
                }
                Some(Fact::Conflict { .. }) if avoids_others => {
                    remedies.push(Remedy::SoftenAntiAffinity)
                }
                _ => remedies.push(self.last_resort(rejection)?),
            }
        }
        remedies.extend((!shrunk.is_empty()).then_some(Remedy::Shrink(shrunk)));
        remedies.extend((!forgone.is_empty()).then_some(Remedy::Forgo(forgone)));
        remedies.extend(
            (!dropped.is_empty())
                .then(|| Remedy::DropNodeRule(dropped.into_iter().unique().collect())),
        );
        Some(remedies.into_iter().unique().collect())
    }

    fn last_resort(&self, rejection: &Rejection) -> Option<Remedy> {
        if rejection.plugin == "DynamicResources" {
            return Some(Remedy::ForgoDevices);
        }
        if let Some(renamed) = is_about_volumes(rejection)
            .then(|| self.renamed_claim())
            .flatten()
        {
            return Some(renamed);
        }
        let claims = storage::claim_uses(self.pod)
            .filter(|used| !used.is_ephemeral && is_about_volumes(rejection));
        let has_no_volume = |claim: &PersistentVolumeClaim| {
            claim
                .spec
                .as_ref()
                .is_none_or(|spec| spec.volume_name.is_none())
        };
        let empty = claims
            .filter(|used| used.find(self.cluster).is_none_or(has_no_volume))
            .map(|used| used.key.name)
            .collect_vec();
        (!empty.is_empty()).then_some(Remedy::ForgoClaims(empty))
    }

    /// Tells apart guesses of the same sorts: less is better.
    fn sacrifice(&self, remedies: &[Remedy]) -> i64 {
        let each = remedies.iter().map(|remedy| match remedy {
            Remedy::Shrink(cuts) => {
                let kept = |cut: &Cut| {
                    (i128::from(cut.to) * 1_000_000 / i128::from(cut.from.max(1))) as i64
                };
                cuts.iter().map(|cut| 1_000_000 - kept(cut)).sum()
            }
            Remedy::Prioritise(class) => self
                .classes
                .iter()
                .position(|(_, name)| name == class)
                .unwrap_or(0) as i64,
            Remedy::AddNode { labels, .. } => labels.len() as i64,
            Remedy::DropNodeRule(keys) => keys.len() as i64,
            _ => 0,
        });
        each.sum()
    }
}

fn with(mut remedies: Vec<Remedy>, another: Remedy) -> Vec<Remedy> {
    remedies.push(another);
    remedies
}

/// The near miss, where no node has the key or any of the values that the pod asks for.
fn respelling(cluster: &Cluster, wanted: &Requirement) -> Option<Remedy> {
    let (Test::In(values), key) = (&wanted.test, wanted.key) else {
        return None;
    };
    let held = &cluster.topology(key).values;
    if held.is_empty() {
        let keys = cluster
            .nodes()
            .iter()
            .flat_map(|&node| cluster.node(node).labels().iter())
            .map(|(key, _)| key)
            .unique();
        return nearest(&key, keys).map(|to| Remedy::Respell {
            key,
            from: key,
            to: to.into(),
        });
    }
    let near = |&from: &Symbol| {
        nearest(&from, held.iter().map(Symbol::as_str)).map(|to| Remedy::Respell {
            key,
            from,
            to: to.into(),
        })
    };
    values
        .iter()
        .find_map(near)
        .filter(|_| !values.iter().any(|value| held.contains(value)))
}
