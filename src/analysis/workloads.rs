//! How each workload stands at the end of a simulation.

use crate::{
    controllers::workloads::{self, WorkloadId},
    model::{Cluster, Object, PodId, Workload, kinds},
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
    pub running: usize,
    /// Those of the newest revision come first.
    pub pending: Vec<PodId>,
    pub available_before: usize,
    pub lowest_available: usize,
    pub rollout: Rollout,
    /// Why the pods that it lacks were not created.
    pub refusal: Option<String>,
    /// Whether a step changed it, or its availability changed.
    pub is_affected: bool,
}

/// The workloads that no other workload controls, followed by those of `before` that have since been deleted.
pub fn states(simulation: &Simulation, before: &Cluster) -> Vec<WorkloadState> {
    let present = top_workloads(simulation.cluster())
        .map(|(object, workload)| state(simulation, object, workload));
    let gone = top_workloads(before)
        .filter(|(it, _)| simulation.cluster().object(it.kind(), it.key()).is_none());
    present
        .chain(gone.map(|(object, _)| deleted_state(before, object)))
        .collect()
}

fn top_workloads(cluster: &Cluster) -> impl Iterator<Item = (&Object, &Workload)> {
    let is_top = |object: &&Object| {
        object
            .controller()
            .is_none_or(|owner| cluster.owner(object.key().namespace, &owner).is_none())
    };
    cluster
        .all_objects()
        .filter(is_top)
        .filter_map(|object| Some((object, object.get()?)))
}

fn deleted_state(before: &Cluster, object: &Object) -> WorkloadState {
    let pods = workloads::pods_of(before, object).into_iter();
    WorkloadState {
        id: workloads::id_of(object),
        desired: 0,
        running: 0,
        pending: Vec::new(),
        available_before: pods.filter(|&pod| before.pod(pod).is_available()).count(),
        lowest_available: 0,
        rollout: Rollout::None,
        refusal: None,
        is_affected: true,
    }
}

/// Whether the workload has all its pods, of its present template.
pub fn is_whole(simulation: &Simulation, object: &Object) -> bool {
    let state = object
        .get()
        .map(|workload| state(simulation, object, workload));
    state.is_some_and(|state| {
        state.pending.is_empty() && state.running >= state.desired && state.rollout != Rollout::Hung
    })
}

fn state(simulation: &Simulation, object: &Object, workload: &Workload) -> WorkloadState {
    let (cluster, id) = (simulation.cluster(), workloads::id_of(object));
    let (mut running, mut available, mut pending, mut outdated) = (0, 0, Vec::new(), Vec::new());
    for (id, pod) in workloads::pods_of(cluster, object)
        .into_iter()
        .map(|id| (id, cluster.pod(id)))
        .filter(|(_, pod)| !pod.is_terminating())
    {
        running += usize::from(pod.node_name.is_some());
        available += usize::from(pod.is_available());
        pending.extend(pod.node_name.is_none().then_some(id));
        outdated.extend(workload.is_outdated(pod).then_some(id));
    }
    pending.sort_by_key(|&pod| workload.is_outdated(cluster.pod(pod)));
    let desired = workloads::desired(cluster, object);
    let is_rolling = workloads::has_rollouts(object.kind())
        && workload
            .template()
            .is_some_and(|template| template.revision().is_some());
    let is_stuck = pending
        .first()
        .is_some_and(|&pod| !workload.is_outdated(cluster.pod(pod)));
    let strategy = workload.spec.update_strategy.as_ref();
    let holds_back = workload.spec.paused
        || strategy.is_some_and(|s| {
            s.kind.as_deref() == Some("OnDelete")
                || (object.kind() == kinds::STATEFUL_SET && s.rolling_update.partition > 0)
        });
    let rollout = match () {
        () if !is_rolling => Rollout::None,
        () if outdated.is_empty() && available >= desired => Rollout::Complete,
        () if holds_back && !is_stuck => Rollout::Held,
        () => Rollout::Hung,
    };
    let availability = simulation.ledger().availability.get(&id);
    WorkloadState {
        id,
        desired,
        running,
        available_before: availability.map_or(available, |counts| counts.before),
        lowest_available: availability.map_or(available, |counts| counts.lowest),
        rollout,
        refusal: simulation
            .ledger()
            .refusals
            .get(&id)
            .filter(|_| {
                running + pending.len() < desired || (rollout == Rollout::Hung && !is_stuck)
            })
            .cloned(),
        is_affected: simulation.is_changed(id)
            || availability.is_some()
            || pending.iter().any(|&pod| simulation.has_created(pod)),
        pending,
    }
}
