//! How each workload stands at the end of a simulation.

use super::stalls::{Stall, StalledPod};
use crate::{
    api_server::Refusal,
    controllers::workloads::{self, WorkloadId},
    model::{Cluster, Kind, Object, PodId, Workload, kinds},
    simulation::Simulation,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Rollout {
    /// No step changed its pod template.
    None,
    /// Every pod has the new template and is available.
    Complete,
    /// It stops part of the way by its own settings: paused, OnDelete or a partition.
    Held,
    /// It cannot go on.
    Hung,
}

#[derive(Clone, Debug)]
pub struct WorkloadState {
    pub id: WorkloadId,
    pub desired: usize,
    /// The pods on a live node that are not terminating, ready or not.
    pub running: usize,
    /// Those of the newest revision come first.
    pub pending: Vec<PodId>,
    /// Those on a dead node that are not terminating.
    pub unreachable: usize,
    pub available: usize,
    /// Its pods that never start or never go. Those of the newest revision come first.
    pub stalled: Vec<StalledPod>,
    pub available_before: usize,
    pub lowest_available: usize,
    pub rollout: Rollout,
    /// Why the pods that it lacks were not created.
    pub refusal: Option<Refusal>,
    /// Whether a step changed it, or its availability changed.
    pub is_affected: bool,
}

impl WorkloadState {
    /// Whether it has no available pod at some moment, though it had one and still wants one. A Job
    /// serves no one, and its pods are meant to end.
    pub fn has_outage(&self) -> bool {
        let is_job = self.id.0 == kinds::JOB || self.id.0 == kinds::CRON_JOB;
        !is_job && self.available_before > 0 && self.lowest_available == 0 && self.desired > 0
    }

    /// How many more available pods it wants.
    pub fn unavailable(&self) -> usize {
        self.desired.saturating_sub(self.available)
    }

    /// How many of the pods that it wants do not exist, or are terminating.
    pub fn missing(&self) -> usize {
        let pods = self.running + self.unreachable + self.pending.len();
        self.desired.saturating_sub(pods)
    }
}

/// The workloads that no other workload controls, followed by those of `before` that have since
/// been deleted.
pub fn states(simulation: &Simulation, before: &Cluster) -> Vec<WorkloadState> {
    let after = simulation.cluster();
    let mut states = Vec::new();
    for (object, workload) in top_level_workloads(after) {
        states.push(state(simulation, object, workload));
    }
    // A Job that a step made from a CronJob is asked about by its own name.
    for &(kind, key) in &simulation.ledger().changed {
        if kind == kinds::JOB
            && let Some(job) = after.object(kind, key)
            && workloads::parent(after, job).is_some()
            && let Some(workload) = job.get()
        {
            states.push(state(simulation, job, workload));
        }
    }
    let is_written = |&kind: &Kind| before.basis_of(&[kind]) != after.basis_of(&[kind]);
    for kind in workload_kinds(before).filter(is_written) {
        for object in before.objects(kind) {
            if after.object(kind, object.key()).is_none() && !is_controlled(before, object) {
                states.push(deleted_state(before, object));
            }
        }
    }
    states
}

/// What `states` has of one workload.
pub fn state_of(
    simulation: &Simulation,
    before: &Cluster,
    (kind, key): WorkloadId,
) -> Option<WorkloadState> {
    let after = simulation.cluster();
    let Some(object) = after.object(kind, key) else {
        let deleted = before.object(kind, key)?;
        let was_top = deleted.get::<Workload>().is_some() && !is_controlled(before, deleted);
        return was_top.then(|| deleted_state(before, deleted));
    };
    let workload = object.get()?;
    let is_listed = !is_controlled(after, object)
        || (kind == kinds::JOB
            && simulation.ledger().changed.contains(&(kind, key))
            && workloads::parent(after, object).is_some());
    is_listed.then(|| state(simulation, object, workload))
}

fn is_controlled(cluster: &Cluster, object: &Object) -> bool {
    object
        .controller()
        .is_some_and(|owner| cluster.owner(object.key().namespace, &owner).is_some())
}

/// Whether the workload has all its pods, of its present template.
pub fn is_whole(simulation: &Simulation, object: &Object) -> bool {
    let Some(workload) = object.get() else {
        return false;
    };
    let state = state(simulation, object, workload);
    state.pending.is_empty() && state.running >= state.desired && state.rollout != Rollout::Hung
}

/// All the objects of a kind have one type, so the first speaks for the rest.
fn workload_kinds(cluster: &Cluster) -> impl Iterator<Item = Kind> {
    cluster.kinds().filter(|&kind| {
        let first = cluster.objects(kind).next();
        first.and_then(Object::get::<Workload>).is_some()
    })
}

pub fn top_level_workloads(cluster: &Cluster) -> impl Iterator<Item = (&Object, &Workload)> {
    workload_kinds(cluster)
        .flat_map(|kind| cluster.objects(kind))
        .filter(move |object| !is_controlled(cluster, object))
        .filter_map(|object| Some((object, object.get()?)))
}

fn deleted_state(before: &Cluster, object: &Object) -> WorkloadState {
    let available_before = workloads::pods_of(before, object)
        .into_iter()
        .filter(|&pod| before.pod(pod).is_available())
        .count();
    WorkloadState {
        id: workloads::id_of(object),
        desired: 0,
        running: 0,
        pending: Vec::new(),
        unreachable: 0,
        available: 0,
        stalled: Vec::new(),
        available_before,
        lowest_available: 0,
        rollout: Rollout::None,
        refusal: None,
        is_affected: true,
    }
}

/// A workload's pods. Those that are terminating count only if they are stalled.
#[derive(Default)]
struct Replicas {
    running: usize,
    unreachable: usize,
    available: usize,
    pending: Vec<PodId>,
    stalled: Vec<StalledPod>,
    has_outdated: bool,
}

impl Replicas {
    fn count(cluster: &Cluster, object: &Object, workload: &Workload) -> Self {
        let mut replicas = Self::default();
        for id in workloads::pods_of(cluster, object) {
            let pod = cluster.pod(id);
            if let Some(stall) = Stall::of(cluster, id) {
                replicas.stalled.push(StalledPod { pod: id, stall });
            }
            if pod.is_terminating() {
                continue;
            }
            if pod.node_name.is_none() {
                replicas.pending.push(id);
            } else if cluster.is_on_dead_node(id) {
                replicas.unreachable += 1;
            } else {
                replicas.running += 1;
                replicas.available += usize::from(pod.is_ready());
            }
            replicas.has_outdated |= workload.is_outdated(pod);
        }
        replicas
            .pending
            .sort_by_key(|&pod| workload.is_outdated(cluster.pod(pod)));
        replicas
            .stalled
            .sort_by_key(|it| workload.is_outdated(cluster.pod(it.pod)));
        replicas
    }
}

/// Whether a step gave the workload a new pod template to roll out.
fn has_new_revision(object: &Object, workload: &Workload) -> bool {
    workloads::has_rollouts(object.kind())
        && workload
            .template()
            .is_some_and(|template| template.revision().is_some())
}

/// Whether its own settings stop a rollout part of the way.
fn holds_rollouts_back(object: &Object, workload: &Workload) -> bool {
    if workload.spec.paused {
        return true;
    }
    let Some(strategy) = &workload.spec.update_strategy else {
        return false;
    };
    let is_partitioned =
        object.kind() == kinds::STATEFUL_SET && strategy.rolling_update.partition > 0;
    strategy.kind.as_deref() == Some("OnDelete") || is_partitioned
}

pub fn state(simulation: &Simulation, object: &Object, workload: &Workload) -> WorkloadState {
    let cluster = simulation.cluster();
    let id = workloads::id_of(object);
    let desired = workloads::desired(cluster, object);
    let Replicas {
        running,
        unreachable,
        available,
        pending,
        stalled,
        has_outdated,
    } = Replicas::count(cluster, object, workload);

    let is_updated_pod_pending = pending
        .first()
        .is_some_and(|&pod| !workload.is_outdated(cluster.pod(pod)));
    let rollout = if !has_new_revision(object, workload) {
        Rollout::None
    } else if !has_outdated && available >= desired {
        Rollout::Complete
    } else if holds_rollouts_back(object, workload) && !is_updated_pod_pending {
        Rollout::Held
    } else {
        Rollout::Hung
    };

    // A refusal that the workload has since got over is not worth telling.
    let lacks_pods = running + unreachable + pending.len() < desired
        || (rollout == Rollout::Hung && !is_updated_pod_pending);
    let refusal = if lacks_pods {
        simulation.ledger().refusals.get(&id).cloned()
    } else {
        None
    };

    let availability = simulation.ledger().availability.get(&id);
    let is_affected = stalled.iter().any(|it| simulation.has_created(it.pod))
        || simulation.ledger().changed.contains(&id)
        || availability.is_some()
        || pending.iter().any(|&pod| simulation.has_created(pod));
    WorkloadState {
        id,
        desired,
        running,
        pending,
        unreachable,
        available,
        stalled,
        available_before: availability.map_or(available, |counts| counts.before),
        lowest_available: availability.map_or(available, |counts| counts.lowest),
        rollout,
        refusal,
        is_affected,
    }
}
