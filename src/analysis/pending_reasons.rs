//! Why the pods that a simulation leaves in the scheduling queue have no node.

use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::{IndexedParallelIterator, IntoParallelIterator, ParallelIterator};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{LazyText, explain::FailureWording, fates::PodFate, what_if::WhatIf};
use crate::{
    model::{NodeId, PodId},
    scheduler::Failure,
    simulation::Simulation,
};

/// Fewer classes than this are not worth a fork.
const CLASSES_PER_TASK: usize = 8;

/// Each `message` is the scheduler's last FailedScheduling text.
pub enum PendingReason {
    Gated { reason: Arc<str> },
    Nominated { message: Arc<str>, node: NodeId },
    Rejected { message: Arc<str>, cause: LazyText },
    Untried,
}

/// One reason for each class of pods, since finding one asks every filter about every node.
pub struct PendingReasons {
    by_class: FxHashMap<u32, PendingReason>,
}

impl PendingReasons {
    pub fn find(what_if: &WhatIf, wording: FailureWording) -> Self {
        let after = &what_if.after;
        let examples = examples(what_if);
        let by_class = if examples.len() <= CLASSES_PER_TASK {
            examples
                .into_iter()
                .map(|(class, fate)| (class, reason(after, fate, wording)))
                .collect()
        } else {
            // Each task takes a fork, which copies the queue.
            let share = examples.len() / (2 * rayon::current_num_threads());
            examples
                .into_par_iter()
                .with_min_len(share.max(CLASSES_PER_TASK))
                .map_with(after.clone(), |fork, (class, fate)| {
                    (class, reason(fork, fate, wording))
                })
                .collect()
        };
        Self { by_class }
    }

    /// Like `find`, for a page that shows few of the causes. Each is then found only if it is read.
    pub fn for_brief_page(what_if: &WhatIf, wording: FailureWording) -> Self {
        let cluster = what_if.after.cluster();
        let is_moved = |fate: &PodFate| {
            !fate.was_pending && !fate.happens_anyway && !cluster.pod(fate.pod).is_daemon()
        };
        // A page about the backlog groups it by cause, and `find` works in parallel.
        if !what_if.fates.iter().any(is_moved) {
            return Self::find(what_if, wording);
        }
        let fork = Arc::new(Mutex::new(what_if.after.clone()));
        let mut by_class = FxHashMap::default();
        for (class, fate) in examples(what_if) {
            let find_later = |failure: &Arc<Failure>| {
                let (fork, failure, pod) = (fork.clone(), failure.clone(), fate.pod);
                LazyText::deferred(move || {
                    let fork = fork.lock().unwrap_or_else(PoisonError::into_inner);
                    cause(&fork, pod, &failure, wording)
                })
            };
            by_class.insert(class, reason_with(&what_if.after, fate, find_later));
        }
        Self { by_class }
    }

    /// `None` for a pod that is not in the queue.
    pub fn of(&self, what_if: &WhatIf, pod: PodId) -> Option<&PendingReason> {
        let entry = what_if.after.scheduler().queue_entry(pod)?;
        self.by_class.get(&entry.class)
    }
}

impl PendingReason {
    /// What `PendingReasons` has for this pod, without the work for all the others.
    pub fn of_one(what_if: &WhatIf, pod: PodId, wording: FailureWording) -> Option<Self> {
        let class_of = |pod| Some(what_if.after.scheduler().queue_entry(pod)?.class);
        let class = class_of(pod)?;
        let mut fates = what_if.fates.iter();
        let example = fates.find(|fate| class_of(fate.pod) == Some(class))?;
        Some(reason(&what_if.after, example, wording))
    }
}

/// Each class that is in the queue, with its first pod.
fn examples(what_if: &WhatIf) -> Vec<(u32, &PodFate)> {
    let mut seen = FxHashSet::default();
    let mut examples = Vec::new();
    for fate in &what_if.fates {
        if let Some(entry) = what_if.after.scheduler().queue_entry(fate.pod)
            && seen.insert(entry.class)
        {
            examples.push((entry.class, fate));
        }
    }
    examples
}

fn cause(
    simulation: &Simulation,
    pod: PodId,
    failure: &Failure,
    wording: FailureWording,
) -> String {
    let rejections = simulation.scheduler().rejections(pod);
    wording.cause_for(simulation, pod, failure, &rejections)
}

fn reason(simulation: &Simulation, fate: &PodFate, wording: FailureWording) -> PendingReason {
    reason_with(simulation, fate, |failure| {
        cause(simulation, fate.pod, failure, wording).into()
    })
}

fn reason_with(
    simulation: &Simulation,
    fate: &PodFate,
    cause_of: impl FnOnce(&Arc<Failure>) -> LazyText,
) -> PendingReason {
    if let Some(entry) = simulation.scheduler().queue_entry(fate.pod)
        && let Some(gating) = &entry.gating
    {
        let reason = gating.reason.as_str().into();
        return PendingReason::Gated { reason };
    }
    let Some(failure) = &fate.last_failure else {
        return PendingReason::Untried;
    };
    let message = failure.message.as_str().into();
    if let Some(preemption) = &failure.preemption {
        return PendingReason::Nominated {
            message,
            node: preemption.node,
        };
    }
    let cause = cause_of(failure);
    PendingReason::Rejected { message, cause }
}
