//! Runs steps, and gathers what became of the pods.

use rustc_hash::FxHashMap;

use super::{
    caveats::caveats,
    fates::{PodFate, PodOutcome, fates},
    stalls::{StalledPod, stalled_pods},
    workloads::{self, WorkloadState},
};
use crate::{
    framework::Version,
    model::{Cluster, Key, Notes, PodId},
    queue::Place,
    simulation::{
        Miss, Simulation,
        kubectl::{Status, StepError},
        step::Step,
    },
};

/// Finding out why a pod was stranded tries it after every change, so it is done only for this
/// many kinds of pod.
const STRANDED_KINDS_TRACED: usize = 12;

pub struct WhatIf {
    /// The cluster just before the first step; with no steps, as it was given.
    pub before: Cluster,
    pub after: Simulation,
    pub statuses: Vec<Status>,
    pub fates: Vec<PodFate>,
    /// Left empty by `untraced`.
    pub workloads: Vec<WorkloadState>,
    /// Left empty by `untraced`.
    pub stalled: Vec<StalledPod>,
    /// For stranded pods, the change that should have requeued them.
    pub misses: FxHashMap<PodId, Miss>,
    /// For stranded pods, the first later release whose hints do wake them.
    pub mended_in: FxHashMap<PodId, Version>,
}

impl WhatIf {
    pub fn run(start: Simulation, steps: &[Step]) -> Result<Self, StepError> {
        let mut what_if = Self::untraced(start.clone(), steps)?;
        what_if.take_stock();
        what_if.mended_in = what_if.find_mending_releases(&start, steps);
        what_if.misses = what_if.trace_stranded_pods(start, steps)?;
        Ok(what_if)
    }

    /// Lets the clock run with no step. It does not find out why pods were stranded.
    pub fn idle(mut simulation: Simulation) -> Self {
        let pending: Vec<_> = simulation.cluster().pending_pods().collect();
        simulation.settle();
        let before = simulation.cluster().clone();
        let mut what_if = Self::finish(simulation, before, &pending, Vec::new());
        what_if.take_stock();
        what_if
    }

    /// Like `run`, but quicker: it does not find out why pods were stranded, nor how each workload
    /// stands.
    pub fn untraced(mut simulation: Simulation, steps: &[Step]) -> Result<Self, StepError> {
        let pending: Vec<_> = simulation.cluster().pending_pods().collect();
        if !steps.is_empty() {
            simulation.settle();
        }
        let before = simulation.cluster().clone();
        simulation.settle();
        let statuses = simulation.run_steps(steps)?;
        Ok(Self::finish(simulation, before, &pending, statuses))
    }

    fn finish(
        mut simulation: Simulation,
        before: Cluster,
        pending_at_start: &[PodId],
        statuses: Vec<Status>,
    ) -> Self {
        simulation.finish();
        Self {
            before,
            fates: fates(&simulation, pending_at_start),
            after: simulation,
            statuses,
            workloads: Vec::new(),
            stalled: Vec::new(),
            misses: FxHashMap::default(),
            mended_in: FxHashMap::default(),
        }
    }

    fn take_stock(&mut self) {
        self.workloads = workloads::states(&self.after, &self.before);
        self.stalled = stalled_pods(&self.after, &self.fates);
    }

    /// Runs the steps again from `start`, watching one stranded pod of each kind.
    fn trace_stranded_pods(
        &self,
        mut start: Simulation,
        steps: &[Step],
    ) -> Result<FxHashMap<PodId, Miss>, StepError> {
        let mut example_of_kind = FxHashMap::default();
        let mut examples = Vec::new();
        let mut stranded = Vec::new();
        for fate in &self.fates {
            if fate.outcome != PodOutcome::Stranded {
                continue;
            }
            let pod = self.after.cluster().pod(fate.pod);
            let kind = (pod.shape.id(), pod.meta.namespace, pod.labels().clone());
            if let Some(&example) = example_of_kind.get(&kind) {
                stranded.push((fate.pod, example));
            } else if examples.len() < STRANDED_KINDS_TRACED {
                example_of_kind.insert(kind, fate.pod);
                examples.push(fate.pod);
                stranded.push((fate.pod, fate.pod));
            }
        }

        let mut misses = FxHashMap::default();
        if examples.is_empty() {
            return Ok(misses);
        }
        start.watch_for_stranding(examples);
        let rerun = Self::untraced(start, steps)?.after;
        for (pod, example) in stranded {
            if let Some(miss) = rerun.stranding().miss(example) {
                misses.insert(pod, miss.clone());
            }
        }
        Ok(misses)
    }

    /// Runs the steps again from `start` with the hints of each later release, until no stranded
    /// pod is left.
    fn find_mending_releases(
        &self,
        start: &Simulation,
        steps: &[Step],
    ) -> FxHashMap<PodId, Version> {
        let mut stranded: FxHashMap<Key, PodId> = FxHashMap::default();
        for fate in &self.fates {
            if fate.outcome == PodOutcome::Stranded {
                stranded.insert(self.after.cluster().pod(fate.pod).key(), fate.pod);
            }
        }
        let mut mended_in = FxHashMap::default();
        for version in start
            .scheduler()
            .settings()
            .later_releases_with_other_hints()
        {
            if stranded.is_empty() {
                break;
            }
            let mut fork = start.clone();
            fork.adopt_hints_of(version);
            // A step may fail once pods land at other times. Such a run shows nothing.
            let Ok(rerun) = Self::untraced(fork, steps) else {
                continue;
            };
            for fate in &rerun.fates {
                if fate.outcome == PodOutcome::Scheduled
                    && let Some(pod) = stranded.remove(&rerun.after.cluster().pod(fate.pod).key())
                {
                    mended_in.insert(pod, version);
                }
            }
        }
        mended_in
    }

    pub fn notes(&self) -> Notes {
        let mut notes = caveats(&self.after, self.fates.iter().map(|fate| fate.pod));
        for fate in &self.fates {
            if let Some(entry) = self.after.scheduler().queue_entry(fate.pod)
                && entry.place == Place::Circling
            {
                notes.about(
                    self.after.cluster().pod(fate.pod).key(),
                    "The scheduler would retry these pods without end and never bind them",
                );
            }
        }
        notes
    }
}
