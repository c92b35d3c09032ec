//! Workloads that lack pods because the API server refuses them. Such pods are never Pending, so
//! no question about pods would find them.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::workloads::top_level_workloads;
use crate::{
    controllers::workloads::{self, WorkloadId},
    model::{Cluster, Key, Object, Symbol, Workload, kinds, kinds::evidence::Event},
    simulation::{SampleSource, Simulation},
};

/// The latest FailedCreate event of each controller, by its kind and key.
pub type FailedCreates = BTreeMap<(Symbol, Key), Event>;

/// How it is known that a workload's pods are refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum RefusalSource {
    /// Its ReplicaFailure condition, or that of one of its ReplicaSets.
    Condition,
    /// Its controller's latest FailedCreate event.
    Event,
    /// The simulated admission refuses one more pod.
    Simulation,
}

pub struct RefusedWorkload {
    pub id: WorkloadId,
    /// How many pods it wants and does not have.
    pub missing: usize,
    pub message: String,
    pub source: RefusalSource,
}

/// Those of the namespace, or of all.
pub fn refused_workloads(
    simulation: &Simulation,
    events: &FailedCreates,
    namespace: Option<Symbol>,
) -> Vec<RefusedWorkload> {
    top_level_workloads(simulation.cluster())
        .filter(|(object, _)| namespace.is_none_or(|name| object.key().namespace == name))
        .filter_map(|(object, _)| refused_workload(simulation, events, object))
        .collect()
}

/// The cluster's own word comes first, since it knows the webhooks. A condition or an event may
/// outlast the trouble, so neither counts once the workload has its pods.
pub fn refused_workload(
    simulation: &Simulation,
    events: &FailedCreates,
    object: &Object,
) -> Option<RefusedWorkload> {
    let cluster = simulation.cluster();
    let mut short = vec![object];
    short.extend(cluster.children(kinds::REPLICA_SET, object));
    short.extend(cluster.children(kinds::JOB, object));
    short.retain(|controller| missing_pods(cluster, controller) > 0);
    let missing = short.iter().map(|it| missing_pods(cluster, it)).max()?;

    let (message, source) = if let Some(message) = short.iter().find_map(|it| replica_failure(it)) {
        (message, RefusalSource::Condition)
    } else if waits_for_earlier_pod(cluster, object) {
        return None;
    } else if let Some(message) = short.iter().find_map(|it| failed_create(events, it)) {
        (message, RefusalSource::Event)
    } else {
        let message = simulated_refusal(simulation, object)?;
        (message, RefusalSource::Simulation)
    };
    Some(RefusedWorkload {
        id: workloads::id_of(object),
        missing,
        message,
        source,
    })
}

/// A ReplicaSet replaces a pod as soon as it is deleted. Other controllers wait until it is gone.
fn missing_pods(cluster: &Cluster, object: &Object) -> usize {
    let mut pods = workloads::pods_of(cluster, object);
    if [kinds::DEPLOYMENT, kinds::REPLICA_SET].contains(&object.kind()) {
        pods.retain(|&pod| !cluster.pod(pod).is_terminating());
    }
    workloads::desired(cluster, object).saturating_sub(pods.len())
}

/// Whether it is a StatefulSet that does not ask for its next pod yet.
fn waits_for_earlier_pod(cluster: &Cluster, object: &Object) -> bool {
    let is_parallel = object
        .get::<Workload>()
        .is_some_and(|set| set.spec.pod_management_policy.as_deref() == Some("Parallel"));
    object.kind() == kinds::STATEFUL_SET
        && !is_parallel
        && workloads::pods_of(cluster, object)
            .into_iter()
            .any(|pod| !cluster.pod(pod).is_available())
}

fn replica_failure(object: &Object) -> Option<String> {
    let condition = object.get::<Workload>()?.status.replica_failure()?;
    if !condition.holds() {
        return None;
    }
    let message = condition.message.as_deref();
    Some(message.unwrap_or("no reason is recorded").into())
}

fn failed_create(events: &FailedCreates, object: &Object) -> Option<String> {
    let event = events.get(&(object.kind().name.into(), object.key()))?;
    if let (Some(involved), Some(own)) = (&event.involved_object.uid, &object.meta().uid)
        && involved != own
    {
        return None;
    }
    event.message.clone()
}

fn simulated_refusal(simulation: &Simulation, object: &Object) -> Option<String> {
    let source = SampleSource::Workload(workloads::id_of(object));
    let mut fork = simulation.clone();
    let next_pod = fork.cluster().next_pod_id();
    let why = fork.add_sample(&source).err()?;
    // A DaemonSet's sample is a pod for every node, which is more than it lacks.
    let has_made_some = fork.cluster().next_pod_id() > next_pod;
    if object.kind() == kinds::DAEMON_SET && has_made_some {
        return None;
    }
    Some(why.to_string())
}
