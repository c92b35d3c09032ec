//! Finds the change that would have let a stranded pod in, and what each hint made of it.

use super::Simulation;
use crate::{
    framework::{Effects, Label},
    model::{Key, PodId},
    queue::{Answer, Place},
    scheduler::Decision,
};

/// A change after which a parked pod could have been scheduled, but was not requeued.
#[derive(Clone, Debug)]
pub struct Miss {
    /// `None` if the change makes no event at all.
    pub event: Option<(Label, Key)>,
    pub answers: Vec<(&'static str, Answer)>,
}

impl Simulation {
    /// From now on, tries these pods after every change. That is slow, so it is done on a rerun and for few pods.
    pub fn watch(&mut self, pods: impl IntoIterator<Item = PodId>) {
        self.watched = pods.into_iter().map(|pod| (pod, None)).collect();
        self.scheduler.overheard = Some(Vec::new());
    }

    pub fn miss(&self, pod: PodId) -> Option<&Miss> {
        self.watched.get(&pod)?.as_ref()
    }

    pub(super) fn check_watched(&mut self) {
        let Some(events) = self.scheduler.overheard.as_mut().map(std::mem::take) else {
            return;
        };
        let scheduler = &self.scheduler;
        for (&pod, miss) in &mut self.watched {
            if scheduler
                .queue_entry(pod)
                .is_none_or(|entry| entry.place != Place::Unschedulable)
            {
                continue;
            }
            if matches!(scheduler.dry_run(pod, &mut Effects::default()), Some(Decision::Fails(failure)) if failure.preemption.is_none())
            {
                *miss = None;
            } else if miss.is_none() {
                let heard = events.iter().map(|event| Miss {
                    event: Some((event.label(), event.target())),
                    answers: scheduler.hint_answers(pod, event),
                });
                let was_asked = |miss: &Miss| {
                    miss.answers
                        .iter()
                        .any(|(_, answer)| *answer != Answer::NotWatched)
                };
                *miss = heard.rev().max_by_key(was_asked).or(Some(Miss {
                    event: None,
                    answers: Vec::new(),
                }));
            }
        }
    }
}
