//! Deployments: one ReplicaSet per revision, scaled against each other.

use std::cmp::Reverse;

use itertools::Itertools;

use super::{Pass, children, pass::child_metadata};
use crate::{
    controllers::Action,
    model::{
        Cluster, Object, PodTemplate, Workload, WorkloadSelector, WorkloadSpec, kinds, scaled,
    },
};

pub const TEMPLATE_HASH: &str = "pod-template-hash";
const REVISION: &str = "deployment.kubernetes.io/revision";

/// One ReplicaSet, and the size that this pass has decided on so far.
struct Revision<'a> {
    set: &'a Workload,
    size: usize,
    available: usize,
    has_pods: bool,
}

fn number(set: &Workload) -> u64 {
    set.metadata
        .annotations
        .as_ref()
        .and_then(|annotations| annotations.get(REVISION)?.parse().ok())
        .unwrap_or(0)
}

fn is_made_from(set: &Workload, template: &PodTemplate) -> bool {
    set.template().is_some_and(|own| {
        own.spec == template.spec
            && own.metadata.annotations == template.metadata.annotations
            && own.metadata.labels.without(TEMPLATE_HASH)
                == template.metadata.labels.without(TEMPLATE_HASH)
    })
}

pub fn current_set<'a>(cluster: &'a Cluster, parent: &'a Object) -> Option<&'a Object> {
    let template = parent.get::<Workload>()?.template()?;
    let sets =
        children(cluster, parent).filter_map(|object| Some((object, object.get::<Workload>()?)));
    sets.filter(|(_, set)| is_made_from(set, template))
        .max_by_key(|(_, set)| number(set))
        .map(|(object, _)| object)
}

/// A ReplicaSet for the Deployment's present template.
pub fn replica_set(
    parent: &Object,
    name: String,
    hash: Option<&str>,
    replicas: usize,
    revision: u64,
) -> Option<Object> {
    let mut template = parent.get::<Workload>()?.template()?.clone();
    template.metadata.labels = hash.map_or(template.metadata.labels.clone(), |hash| {
        template.metadata.labels.with(TEMPLATE_HASH, hash)
    });
    let mut metadata = child_metadata(parent, name);
    metadata.annotations = Some([(REVISION.into(), revision.to_string())].into());
    let selector = Some(WorkloadSelector::Labels(template.metadata.labels.clone()));
    let spec = WorkloadSpec {
        replicas: Some(replicas as u32),
        selector,
        template: Some(template),
        ..WorkloadSpec::default()
    };
    Some(Object::with_kind(
        kinds::REPLICA_SET,
        Workload {
            metadata,
            spec,
            ..Workload::default()
        },
    ))
}

/// How far above and below `replicas` a rolling update may go.
fn leeway(workload: &Workload, replicas: usize) -> (usize, usize) {
    let limits = workload
        .spec
        .strategy
        .as_ref()
        .map(|strategy| &strategy.rolling_update);
    let quarter = k8s_openapi::apimachinery::pkg::util::intstr::IntOrString::String("25%".into());
    let surge = scaled(
        limits
            .and_then(|limits| limits.max_surge.as_ref())
            .unwrap_or(&quarter),
        replicas,
        true,
    );
    let unavailable = scaled(
        limits
            .and_then(|limits| limits.max_unavailable.as_ref())
            .unwrap_or(&quarter),
        replicas,
        false,
    );
    (
        surge,
        if surge == 0 {
            unavailable.max(1)
        } else {
            unavailable
        }
        .min(replicas),
    )
}

/// `rescaled_from` is the replica count before a step's change, on the first pass after it.
pub fn reconcile(pass: &mut Pass<'_>, rescaled_from: Option<usize>) {
    let (cluster, workload, wanted) = (pass.cluster, pass.workload, pass.workload.replicas());
    let sets = children(cluster, pass.object).filter_map(|object| {
        let (set, pods) = (
            object.get::<Workload>()?,
            cluster.pods_owned_by(kinds::REPLICA_SET.name, object.key()),
        );
        let available = pods
            .iter()
            .filter(|&&id| cluster.pod(id).is_available())
            .count()
            .min(set.replicas());
        Some(Revision {
            set,
            size: set.replicas(),
            available,
            has_pods: !pods.is_empty(),
        })
    });
    let mut revisions = sets
        .sorted_by_key(|revision| number(revision.set))
        .collect_vec();
    let current = revisions
        .iter()
        .rposition(|revision| is_made_from(revision.set, pass.template));
    let is_recreate = workload
        .spec
        .strategy
        .as_ref()
        .is_some_and(|strategy| strategy.kind.as_deref() == Some("Recreate"));

    if let Some(before) = rescaled_from.filter(|&before| before != wanted || workload.spec.paused) {
        rescale(&mut revisions, workload, before, is_recreate);
    }
    let is_rescaling = revisions
        .iter()
        .any(|revision| revision.size != revision.set.replicas());
    if !is_rescaling && !workload.spec.paused {
        let mut old = revisions.iter_mut().collect_vec();
        let new = current.map(|place| old.remove(place));
        let (size, available) = new.as_ref().map_or((0, 0), |new| (new.size, new.available));
        let size = if is_recreate {
            recreate(&mut old, size, wanted)
        } else {
            roll(&mut old, (size, available), workload)
        };
        match new {
            Some(new) => new.size = size,
            None => {
                let next = old
                    .last()
                    .map_or(0, |latest| number(latest.set))
                    .saturating_add(1);
                let name = pass.fresh_key().name;
                let set = replica_set(
                    pass.object,
                    name.to_string(),
                    name.rsplit('-').next(),
                    size,
                    next,
                );
                pass.actions.extend(set.map(Action::Put));
            }
        }
    }
    for revision in revisions
        .iter()
        .filter(|revision| revision.size != revision.set.replicas())
    {
        let mut set = revision.set.clone();
        set.spec.replicas = Some(revision.size as u32);
        pass.actions
            .push(Action::Put(Object::with_kind(kinds::REPLICA_SET, set)));
    }
}

/// Empties the old revisions, and returns the size of the new one.
fn recreate(old: &mut [&mut Revision<'_>], size: usize, wanted: usize) -> usize {
    let is_clear = old
        .iter()
        .all(|revision| revision.size == 0 && !revision.has_pods);
    old.iter_mut().for_each(|revision| revision.size = 0);
    if is_clear { wanted } else { size }
}

/// One move of a rolling update: grows the new revision if it may, else shrinks the old ones. Returns the new one's size.
fn roll(
    old: &mut [&mut Revision<'_>],
    (size, available): (usize, usize),
    workload: &Workload,
) -> usize {
    let wanted = workload.replicas();
    let (surge, unavailable) = leeway(workload, wanted);
    let total = size + old.iter().map(|revision| revision.size).sum::<usize>();
    let grown = (size + (wanted + surge).saturating_sub(total)).min(wanted);
    if grown != size {
        return grown;
    }
    let least_available = wanted - unavailable;
    let mut removable = total.saturating_sub(least_available + size - available);
    if removable == 0 {
        return size;
    }
    let mut spare = (available + old.iter().map(|revision| revision.available).sum::<usize>())
        .saturating_sub(least_available);
    // Pods that are not available go first, since losing them costs nothing.
    for revision in old.iter_mut() {
        let cut = (revision.size - revision.available).min(removable);
        (revision.size, removable) = (revision.size - cut, removable - cut);
    }
    for revision in old {
        let cut = revision.size.min(spare);
        (revision.size, spare) = (revision.size - cut, spare - cut);
    }
    size
}

/// Shares a change of replicas among the revisions that have any, in proportion to their size.
fn rescale(revisions: &mut [Revision<'_>], workload: &Workload, before: usize, is_recreate: bool) {
    let wanted = workload.replicas();
    let ceiling = |replicas: usize| {
        if replicas == 0 {
            0
        } else {
            replicas + leeway(workload, replicas).0
        }
    };
    if revisions
        .iter()
        .filter(|revision| revision.size > 0)
        .count()
        <= 1
    {
        let sole = revisions.iter_mut().max_by_key(|revision| revision.size);
        return sole
            .filter(|revision| revision.size > 0 || workload.spec.paused)
            .into_iter()
            .for_each(|revision| revision.size = wanted);
    }
    if is_recreate || before == wanted {
        return;
    }
    let mut active = revisions
        .iter_mut()
        .filter(|revision| revision.size > 0)
        .collect_vec();
    let mut left = ceiling(wanted) as i64
        - active
            .iter()
            .map(|revision| revision.size as i64)
            .sum::<i64>();
    let is_growing = left > 0;
    if is_growing {
        active.reverse();
    }
    active.sort_by_key(|revision| Reverse(revision.size));
    for revision in &mut active {
        let share = (revision.size as f64 * ceiling(wanted) as f64 / ceiling(before).max(1) as f64)
            .round() as i64
            - revision.size as i64;
        let share = if is_growing {
            share.min(left)
        } else {
            share.max(left)
        };
        (revision.size, left) = (
            revision.size.saturating_add_signed(share as isize),
            left - share,
        );
    }
    active[0].size = active[0].size.saturating_add_signed(left as isize);
}
