//! Finds the change that would have let a stranded pod in, and what each hint made of it.

use std::collections::BTreeMap;

use crate::{
    framework::{Effects, Event, EventLabel},
    model::{Key, PodId},
    queue::{HintAnswer, Place},
    scheduler::{Decision, Scheduler},
};

/// A change after which a parked pod could have been scheduled, but was not requeued.
#[derive(Clone, Debug, Default)]
pub struct Miss {
    /// `None` if the change makes no event at all.
    pub event: Option<(EventLabel, Key)>,
    pub answers: Vec<(&'static str, HintAnswer)>,
}

/// The pods under watch, each with the change since which it could have been scheduled.
#[derive(Clone, Default)]
pub struct StrandingWatch(BTreeMap<PodId, Option<Miss>>);

impl StrandingWatch {
    pub(super) fn over(pods: impl IntoIterator<Item = PodId>) -> Self {
        Self(pods.into_iter().map(|pod| (pod, None)).collect())
    }

    pub fn miss(&self, pod: PodId) -> Option<&Miss> {
        self.0.get(&pod)?.as_ref()
    }

    /// Tries the parked pods after a change, of which the queue heard these events.
    pub(super) fn check(&mut self, scheduler: &Scheduler, heard: &[Event]) {
        for (&pod, miss) in &mut self.0 {
            let entry = scheduler.queue_entry(pod);
            if entry.is_none_or(|entry| entry.place != Place::Unschedulable) {
                continue;
            }
            if !could_be_scheduled(scheduler, pod) {
                *miss = None;
            } else if miss.is_none() {
                *miss = Some(likeliest_miss(scheduler, pod, heard));
            }
        }
    }
}

fn could_be_scheduled(scheduler: &Scheduler, pod: PodId) -> bool {
    match scheduler.dry_run(pod, &mut Effects::default()) {
        Some(Decision::Fails(failure)) => failure.preemption.is_some(),
        _ => true,
    }
}

/// The first event that a hint was asked about, or else the first of all.
fn likeliest_miss(scheduler: &Scheduler, pod: PodId, heard: &[Event]) -> Miss {
    let mut misses = heard.iter().map(|event| Miss {
        event: Some((event.label(), event.target())),
        answers: scheduler.hint_answers(pod, event),
    });
    let was_asked = |miss: &Miss| {
        let mut answers = miss.answers.iter();
        answers.any(|(_, answer)| *answer != HintAnswer::NotWatched)
    };
    let asked = misses.clone().find(was_asked);
    asked.or_else(|| misses.next()).unwrap_or_default()
}
