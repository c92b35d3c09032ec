//! Adds replicas one by one, until one does not land.

use super::{Explained, explain};
use crate::{
    controllers::{Removal, workloads},
    model::{NodeId, PodId},
    scheduler::{Failure, Happening},
    simulation::{Occurrence, SampleSource, Simulation},
};

/// What stops the next replica.
pub enum Limit {
    /// Nothing yet: as many as were asked for fit.
    Max,
    /// The API server, or a kubelet, refuses it.
    Refused(String),
    /// It gets no node. The failure is that of its last attempt, which may have gone further than a dry run does.
    Unscheduled(PodId, Box<Explained>, Option<Failure>),
}

pub struct Capacity {
    /// With the replicas in place, and no pod preempted for them.
    pub after: Simulation,
    pub replicas: Vec<(PodId, NodeId)>,
    /// How many of the workload's own pods were pending before them.
    pub pending: usize,
    pub limit: Limit,
}

/// Why the filling stopped.
enum Stop {
    Max,
    Refused(String),
    Unscheduled(PodId),
    Preempted,
}

impl Capacity {
    /// The error says why the source makes no pod.
    pub fn run(mut start: Simulation, source: &SampleSource, max: usize) -> Result<Self, String> {
        start.settle();
        start.finish();
        let cluster = start.cluster();
        let workload = if let &SampleSource::Workload((kind, key)) = source {
            cluster.object(kind, key)
        } else {
            None
        };
        let pods = workload
            .into_iter()
            .flat_map(|workload| workloads::pods_of(cluster, workload));
        let pending = pods.filter(|&pod| cluster.node_of(pod).is_none()).count();
        let mut after = start.clone();
        let (mut added, stop) = fill(&mut after, source, max)?;
        let limit = match stop {
            Stop::Max => Limit::Max,
            Stop::Refused(why) => Limit::Refused(why),
            Stop::Unscheduled(pod) => {
                Limit::Unscheduled(pod, explain(&after, pod).into(), last_failure(&after, pod))
            }
            // Playing it again, up to the preemptor's attempt, costs less than a fork before every replica.
            Stop::Preempted => {
                after = start;
                (added, _) = fill(&mut after, source, added.len())?;
                let pod = only(after.add_sample(source)?)?;
                Limit::Unscheduled(pod, explain(&after, pod).into(), None)
            }
        };
        let bound = added
            .into_iter()
            .filter(|&pod| !after.scheduler().is_waiting(pod));
        let replicas = bound
            .filter_map(|pod| Some((pod, after.cluster().node_of(pod)?)))
            .collect();
        Ok(Self {
            after,
            replicas,
            pending,
            limit,
        })
    }
}

fn only(pods: Vec<PodId>) -> Result<PodId, String> {
    match pods[..] {
        [pod] => Ok(pod),
        _ => Err(
            "no further replica can be made of it: it has no pod template, or is being deleted"
                .into(),
        ),
    }
}

/// Returns the replicas that got a node. One that waits there at Permit is among them, since the next may free it.
fn fill(
    simulation: &mut Simulation,
    source: &SampleSource,
    max: usize,
) -> Result<(Vec<PodId>, Stop), String> {
    let mut added = Vec::new();
    while added.len() < max {
        simulation.forget_history();
        let pod = match simulation.add_sample(source) {
            Ok(pods) => only(pods)?,
            Err(why) => return Ok((added, Stop::Refused(why))),
        };
        simulation.settle();
        if removals(simulation).any(|removal| *removal == Removal::Preempted { by: pod }) {
            return Ok((added, Stop::Preempted));
        }
        if simulation.cluster().node_of(pod).is_none() {
            // It may only need a retry, as when its claims are still being bound.
            let mut later = simulation.clone();
            later.finish();
            if later.cluster().node_of(pod).is_none() || removals(&later).next().is_some() {
                return Ok((added, Stop::Unscheduled(pod)));
            }
            *simulation = later;
        }
        added.push(pod);
    }
    Ok((added, Stop::Max))
}

fn removals(simulation: &Simulation) -> impl Iterator<Item = &Removal> {
    simulation.history().filter_map(|entry| match &entry.what {
        Occurrence::Deleted(_, removal) => Some(removal),
        _ => None,
    })
}

fn last_failure(simulation: &Simulation, pod: PodId) -> Option<Failure> {
    let failures = simulation.history().filter_map(|entry| match &entry.what {
        Occurrence::Scheduler(failed, Happening::Failed(failure)) if *failed == pod => {
            Some(failure)
        }
        _ => None,
    });
    failures.last().map(|failure| Failure::clone(failure))
}
