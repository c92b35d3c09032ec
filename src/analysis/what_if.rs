//! Runs steps, and gathers what became of the pods.

use rustc_hash::FxHashMap;

use super::{PodFate, PodOutcome, WorkloadState, caveats, fates::fates, workloads};
use crate::{
    model::{Cluster, Notes, Pod, PodId},
    queue::Place,
    simulation::{
        Miss, Simulation,
        steps::{Status, Step, StepError},
    },
};

/// Finding out why a pod was stranded tries it after every change, so it is done for this many kinds of pod.
const STRANDED_KINDS_TRACED: usize = 12;

pub struct WhatIf {
    /// The cluster just before the first step; with no steps, as it was given.
    pub before: Cluster,
    pub after: Simulation,
    pub statuses: Vec<Status>,
    pub fates: Vec<PodFate>,
    /// Left empty by `untraced`.
    pub workloads: Vec<WorkloadState>,
    /// For stranded pods, the change that should have woken them.
    pub misses: FxHashMap<PodId, Miss>,
}

impl WhatIf {
    pub fn run(start: Simulation, steps: &[Step]) -> Result<Self, StepError> {
        let mut this = Self::untraced(start.clone(), steps)?;
        this.workloads = workloads::states(&this.after, &this.before);
        let cluster = this.after.cluster();
        let kind_of = |pod: &Pod| (pod.shape.id(), pod.meta.namespace, pod.labels().clone());
        let stranded = || {
            this.fates
                .iter()
                .filter(|fate| fate.outcome == PodOutcome::Stranded)
                .map(|fate| fate.pod)
        };
        let mut examples = FxHashMap::default();
        for pod in stranded() {
            if examples.len() < STRANDED_KINDS_TRACED {
                examples.entry(kind_of(cluster.pod(pod))).or_insert(pod);
            }
        }
        if !examples.is_empty() {
            let mut rerun = start;
            rerun.watch(examples.values().copied());
            let rerun = Self::untraced(rerun, steps)?.after;
            this.misses = stranded()
                .filter_map(|pod| {
                    Some((
                        pod,
                        rerun
                            .miss(*examples.get(&kind_of(cluster.pod(pod)))?)?
                            .clone(),
                    ))
                })
                .collect();
        }
        Ok(this)
    }

    /// Like `run`, for trials: it does not find out why pods were stranded, nor how each workload stands.
    pub fn untraced(mut simulation: Simulation, steps: &[Step]) -> Result<Self, StepError> {
        let pending: Vec<_> = simulation.cluster().pending_pods().collect();
        if !steps.is_empty() {
            simulation.settle();
        }
        let before = simulation.cluster().clone();
        simulation.settle();
        let statuses = simulation.run_steps(steps)?;
        simulation.finish();
        Ok(Self {
            before,
            fates: fates(&simulation, &pending),
            after: simulation,
            statuses,
            workloads: Vec::new(),
            misses: FxHashMap::default(),
        })
    }

    pub fn notes(&self) -> Notes {
        let mut notes = caveats(&self.after, self.fates.iter().map(|fate| fate.pod));
        let is_circling = |fate: &&PodFate| {
            self.after
                .scheduler()
                .queue_entry(fate.pod)
                .is_some_and(|entry| entry.place == Place::Circling)
        };
        for fate in self.fates.iter().filter(is_circling) {
            notes.about(
                self.after.cluster().pod(fate.pod).key(),
                "The scheduler would retry these pods without end and never bind them",
            );
        }
        notes
    }
}
