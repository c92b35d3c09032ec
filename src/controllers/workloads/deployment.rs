//! Deployments: one ReplicaSet per revision, scaled against each other.
//!
//! Upstream: `rolling.go`, `recreate.go` and `sync.go` in `pkg/controller/deployment`.

use std::cmp::Reverse;

use itertools::Itertools;
use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;

use super::{
    argo_rollout,
    min_ready::MinReady,
    ownership::{child_metadata, children},
    sync::WorkloadSync,
};
use crate::{
    controllers::controller::Write,
    model::{
        Cluster, Key, Kind, Labels, Object, Rounding, Symbol, Workload, WorkloadSelector,
        WorkloadSpec, kinds, scaled_value,
    },
};

pub const TEMPLATE_HASH: &str = "pod-template-hash";
pub const REVISION: &str = "deployment.kubernetes.io/revision";

/// One of the Deployment's ReplicaSets.
struct ReplicaSet<'a> {
    stored: &'a Workload,
    /// What this sync has decided on so far.
    replicas: usize,
    available: usize,
    has_pods: bool,
}

impl ReplicaSet<'_> {
    fn is_rescaled(&self) -> bool {
        self.replicas != self.stored.replicas()
    }
}

pub fn revision(set: &Workload) -> u64 {
    let annotations = set.metadata.annotations.as_ref();
    let text = annotations.and_then(|it| it.get(REVISION).or(it.get(argo_rollout::REVISION)));
    text.and_then(|text| text.parse().ok()).unwrap_or(0)
}

/// The label that tells the pods of one revision from those of another.
pub fn hash_label(kind: Kind) -> &'static str {
    if kind == kinds::ROLLOUT {
        argo_rollout::TEMPLATE_HASH
    } else {
        TEMPLATE_HASH
    }
}

fn unhashed(labels: &Labels) -> impl Iterator<Item = &(Symbol, Symbol)> {
    let pairs = labels.pairs().iter();
    pairs.filter(|(key, _)| *key != TEMPLATE_HASH && *key != argo_rollout::TEMPLATE_HASH)
}

/// Whether the ReplicaSet has the Deployment's present template.
fn is_made_from(set: &Workload, deployment: &Workload) -> bool {
    let (Some(own), Some(template)) = (set.template(), deployment.template()) else {
        return false;
    };
    let is_same = own.spec == template.spec
        && own.metadata.annotations == template.metadata.annotations
        && unhashed(&own.metadata.labels).eq(unhashed(&template.metadata.labels));
    is_same || argo_rollout::is_current(set, deployment)
}

/// Whether the input shows the Deployment between two of its ReplicaSets.
pub fn is_rolling_out(cluster: &Cluster, deployment: &Object) -> bool {
    let is_active = |set: &Object| {
        let set = set.get::<Workload>();
        set.is_some_and(|set| set.replicas() > 0 && set.metadata.uid.is_some())
    };
    let sets = children(cluster, deployment);
    if sets.len() < 2 {
        return false;
    }
    let Some(new) = new_replica_set(cluster, deployment) else {
        return false;
    };
    sets.iter()
        .any(|set| set.key() != new.key() && is_active(set))
}

/// The ReplicaSet of the Deployment's present template, if it exists.
pub fn new_replica_set<'a>(cluster: &'a Cluster, parent: &'a Object) -> Option<&'a Object> {
    let deployment = parent.get::<Workload>()?;
    let mut sets = children(cluster, parent);
    sets.retain(|set| set.get().is_some_and(|set| is_made_from(set, deployment)));
    sets.into_iter().max_by_key(|set| set.get().map(revision))
}

/// What sets one ReplicaSet of a Deployment apart from the others.
pub struct ReplicaSetIdentity<'a> {
    pub name: &'a str,
    pub template_hash: Option<&'a str>,
    pub revision: u64,
}

impl ReplicaSetIdentity<'static> {
    /// The random letters of the name serve as the hash.
    pub fn generated(key: Key, revision: u64) -> Self {
        let name = key.name.as_str();
        Self {
            name,
            template_hash: name.rsplit('-').next(),
            revision,
        }
    }
}

/// A ReplicaSet for the Deployment's present template.
pub fn replica_set(
    parent: &Object,
    identity: &ReplicaSetIdentity<'_>,
    replicas: usize,
) -> Option<Object> {
    let mut template = parent.get::<Workload>()?.template()?.clone();
    if let Some(hash) = identity.template_hash {
        let label = hash_label(parent.kind());
        template.metadata.labels = template.metadata.labels.with(label, hash);
    }
    let mut metadata = child_metadata(parent, identity.name.into());
    metadata.annotations = Some([(REVISION.into(), identity.revision.to_string())].into());
    let set = Workload {
        metadata,
        spec: WorkloadSpec {
            replicas: Some(replicas as u32),
            selector: Some(WorkloadSelector::Labels(template.metadata.labels.clone())),
            template: Some(template),
            ..WorkloadSpec::default()
        },
        ..Workload::default()
    };
    Some(Object::with_kind(kinds::REPLICA_SET, set))
}

/// How far above and below `replicas` a rolling update may go.
struct Fenceposts {
    max_surge: usize,
    max_unavailable: usize,
}

fn fenceposts(deployment: &Workload, replicas: usize) -> Fenceposts {
    let strategy = deployment.spec.strategy.clone().unwrap_or_default();
    let mut limits = strategy.rolling_update;
    if let Some(canary) = strategy.canary {
        limits.max_surge = canary.max_surge;
        limits.max_unavailable = canary.max_unavailable;
    }
    let scaled = |amount: Option<IntOrString>, rounding| {
        let amount = amount.unwrap_or_else(|| IntOrString::String("25%".into()));
        scaled_value(&amount, replicas, rounding)
    };
    let max_surge = scaled(limits.max_surge, Rounding::Up);
    let mut max_unavailable = scaled(limits.max_unavailable, Rounding::Down);
    if max_surge == 0 && max_unavailable == 0 {
        max_unavailable = 1;
    }
    Fenceposts {
        max_surge,
        max_unavailable: max_unavailable.min(replicas),
    }
}

pub fn is_recreate(deployment: &Workload) -> bool {
    let strategy = deployment.spec.strategy.as_ref();
    strategy.is_some_and(|strategy| strategy.kind.as_deref() == Some("Recreate"))
}

/// `replicas_before` is the count before a step's change, on the first sync after it.
pub fn sync(sync: &mut WorkloadSync<'_, '_>, min_ready: &MinReady, replicas_before: Option<usize>) {
    let deployment = sync.workload;
    let mut sets = replica_sets(sync.cluster, sync.object, min_ready);
    if let Some(before) = replicas_before
        && (before != deployment.replicas() || deployment.spec.paused)
    {
        scale(&mut sets, deployment, before);
    }
    if !deployment.spec.paused && !sets.iter().any(ReplicaSet::is_rescaled) {
        roll_out(sync, &mut sets);
    }
    for set in sets.iter().filter(|set| set.is_rescaled()) {
        let mut scaled = set.stored.clone();
        scaled.spec.replicas = Some(set.replicas as u32);
        let scaled = Object::with_kind(kinds::REPLICA_SET, scaled);
        sync.cx.writes.push(Write::Update(scaled));
    }
}

/// Oldest first.
fn replica_sets<'a>(
    cluster: &'a Cluster,
    deployment: &'a Object,
    min_ready: &MinReady,
) -> Vec<ReplicaSet<'a>> {
    let mut sets = Vec::new();
    for object in children(cluster, deployment) {
        let Some(stored) = object.get::<Workload>() else {
            continue;
        };
        let pods = cluster.pods_owned_by(kinds::REPLICA_SET.name, object.key());
        let available = pods
            .iter()
            .filter(|&&id| min_ready.is_available(cluster, id));
        sets.push(ReplicaSet {
            stored,
            replicas: stored.replicas(),
            available: available.count().min(stored.replicas()),
            has_pods: !pods.is_empty(),
        });
    }
    sets.sort_by_key(|set| revision(set.stored));
    sets
}

/// One move towards the present template, which makes its ReplicaSet if there is none.
fn roll_out(sync: &mut WorkloadSync<'_, '_>, sets: &mut [ReplicaSet<'_>]) {
    let place = sets
        .iter()
        .rposition(|set| is_made_from(set.stored, sync.workload));
    let mut old = sets.iter_mut().collect_vec();
    let new = place.map(|place| old.remove(place));
    let replicas = if is_recreate(sync.workload) {
        recreate(&mut old, new.as_deref(), sync.workload)
    } else if argo_rollout::keeps_stable_set(sync.workload) {
        switch_over(&mut old, new.as_deref(), sync.workload)
    } else {
        roll(&mut old, new.as_deref(), sync.workload)
    };
    if let Some(new) = new {
        new.replicas = replicas;
        return;
    }
    let latest = old.last().map_or(0, |set| revision(set.stored));
    let identity = ReplicaSetIdentity::generated(sync.generate_name(), latest.saturating_add(1));
    if let Some(set) = replica_set(sync.object, &identity, replicas) {
        sync.cx.writes.push(Write::Create(set));
    }
}

/// Empties the old ReplicaSets, and returns the replicas of the new one.
fn recreate(
    old: &mut [&mut ReplicaSet<'_>],
    new: Option<&ReplicaSet<'_>>,
    deployment: &Workload,
) -> usize {
    if old.iter().all(|set| set.replicas == 0 && !set.has_pods) {
        return deployment.replicas();
    }
    for set in old {
        set.replicas = 0;
    }
    new.map_or(0, |new| new.replicas)
}

/// Keeps the stable ReplicaSet whole until the new one is, and returns the replicas of the new one.
fn switch_over(
    old: &mut [&mut ReplicaSet<'_>],
    new: Option<&ReplicaSet<'_>>,
    rollout: &Workload,
) -> usize {
    let wanted = rollout.replicas();
    let is_promoted = new.is_some_and(|new| new.available >= wanted);
    // Any later one that has replicas is an update that never got promoted.
    let stable = old.iter().position(|set| set.replicas > 0);
    for (place, set) in old.iter_mut().enumerate() {
        let stays = Some(place) == stable && !is_promoted;
        set.replicas = if stays { wanted } else { 0 };
    }
    wanted
}

/// Grows the new ReplicaSet if it may, or else shrinks the old ones. Returns the new one's replicas.
fn roll(
    old: &mut [&mut ReplicaSet<'_>],
    new: Option<&ReplicaSet<'_>>,
    deployment: &Workload,
) -> usize {
    let wanted = deployment.replicas();
    let limits = fenceposts(deployment, wanted);
    let new_replicas = new.map_or(0, |new| new.replicas);
    let new_available = new.map_or(0, |new| new.available);
    let total = new_replicas + old.iter().map(|set| set.replicas).sum::<usize>();

    let room = (wanted + limits.max_surge).saturating_sub(total);
    let grown = (new_replicas + room).min(wanted);
    if grown != new_replicas {
        return grown;
    }

    let min_available = wanted - limits.max_unavailable;
    let mut removable = total.saturating_sub(min_available + new_replicas - new_available);
    if removable == 0 {
        return new_replicas;
    }
    // Pods that are not available go first, since losing them costs nothing.
    for set in old.iter_mut() {
        let cut = (set.replicas - set.available).min(removable);
        set.replicas -= cut;
        removable -= cut;
    }
    let available = new_available + old.iter().map(|set| set.available).sum::<usize>();
    let mut spare = available.saturating_sub(min_available);
    for set in old {
        let cut = set.replicas.min(spare);
        set.replicas -= cut;
        spare -= cut;
    }
    new_replicas
}

/// Follows a change of replicas from `before`, without moving a rollout on.
fn scale(sets: &mut [ReplicaSet<'_>], deployment: &Workload, before: usize) {
    let wanted = deployment.replicas();
    if sets.iter().filter(|set| set.replicas > 0).count() > 1 {
        let rolls = !is_recreate(deployment) && !argo_rollout::keeps_stable_set(deployment);
        if rolls && before != wanted {
            scale_proportionally(sets, deployment, before);
        }
    } else if let Some(active_or_latest) = sets.iter_mut().max_by_key(|set| set.replicas)
        && (active_or_latest.replicas > 0 || deployment.spec.paused)
    {
        active_or_latest.replicas = wanted;
    }
}

/// Shares the change among the ReplicaSets that have any replicas, in proportion to their size.
fn scale_proportionally(sets: &mut [ReplicaSet<'_>], deployment: &Workload, before: usize) {
    let ceiling = |replicas: usize| match replicas {
        0 => 0,
        _ => replicas + fenceposts(deployment, replicas).max_surge,
    };
    let new_ceiling = ceiling(deployment.replicas());
    let old_ceiling = ceiling(before).max(1);
    let mut active = sets.iter_mut().filter(|set| set.replicas > 0).collect_vec();
    let total: usize = active.iter().map(|set| set.replicas).sum();
    let mut to_add = new_ceiling as isize - total as isize;
    let is_growing = to_add > 0;
    // The largest goes first. Of equals, the newest grows first and the oldest shrinks first.
    if is_growing {
        active.reverse();
    }
    active.sort_by_key(|set| Reverse(set.replicas));
    for set in &mut active {
        let fair = (set.replicas as f64 * new_ceiling as f64 / old_ceiling as f64).round();
        let change = fair as isize - set.replicas as isize;
        let change = if is_growing {
            change.min(to_add)
        } else {
            change.max(to_add)
        };
        set.replicas = set.replicas.saturating_add_signed(change);
        to_add -= change;
    }
    active[0].replicas = active[0].replicas.saturating_add_signed(to_add);
}
