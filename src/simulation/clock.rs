//! Virtual time: it jumps from one deadline to the next.

use std::{collections::BTreeSet, time::Duration};

use super::{Simulation, Stage};
use crate::model::PodId;

const MAX_PREEMPTIONS_PER_POD: u32 = 20;
const SPARE_ROUNDS: usize = 1000;
pub(super) const ROUNDS_PER_POD: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Timer {
    /// The kubelet has started the pod.
    Started(PodId),
    /// Its grace period is over.
    Stopped(PodId),
    /// It has tolerated a NoExecute taint for as long as it can.
    PatienceOver(PodId),
}

#[derive(Clone, Default)]
pub struct Timers(BTreeSet<(Duration, Timer)>);

impl Timers {
    pub fn has_any_until(&self, limit: Duration) -> bool {
        self.0.first().is_some_and(|&(at, _)| at <= limit)
    }

    pub fn cancel(&mut self, timer: Timer) {
        self.0.retain(|&(_, held)| held != timer);
    }
}

impl Simulation {
    pub(super) fn set_timer(&mut self, delay: Duration, timer: Timer) {
        self.timers.0.insert((self.now() + delay, timer));
    }

    /// Fires the timers that are due, and says whether there were any.
    pub(super) fn fire_timers(&mut self) -> bool {
        let mut has_fired = false;
        while let Some(&(_, timer)) = self.timers.0.first().filter(|&&(at, _)| at <= self.now()) {
            self.timers.0.pop_first();
            has_fired = true;
            match timer {
                Timer::Started(pod) => self.start_pod(pod),
                Timer::Stopped(pod) => self.remove_pod(pod),
                Timer::PatienceOver(pod) => self.evict_if_still_tainted(pod),
            }
        }
        has_fired
    }

    /// Begins a stage, which gets far more rounds than rolling every pod of the cluster one by one would take.
    pub(super) fn enter(&mut self, stage: Stage) {
        (self.stage, self.rounds_left) = (
            stage,
            SPARE_ROUNDS
                + ROUNDS_PER_POD
                    * (self.cluster().next_pod_id().index() + self.cluster().node_slots()),
        );
    }

    /// A victim's replacement can take the room back, since affinity rules may overlook a nominated pod.
    pub(super) fn count_preemption(&mut self, pod: PodId) {
        let now = self.now();
        let (latest, times) = self.preemptions.entry(pod).or_insert((now, 1));
        *times += u32::from(std::mem::replace(latest, now) != now);
        if *times > MAX_PREEMPTIONS_PER_POD {
            let warning = "This never settles, so it was stopped: these pods preempt again and again, and other pods take the room each time";
            self.notes.about(self.cluster().pod(pod).key(), warning);
            self.rounds_left = 0;
        }
    }

    /// Uses up a round. False, with a warning that names a pod in the loop, once there are none left.
    pub(super) fn may_go_on(&mut self) -> bool {
        if self.rounds_left == 1 {
            let latest = (0..self.history.len())
                .rev()
                .find_map(|index| self.history[index].what.pod());
            let subject = latest
                .map(|pod| self.cluster().pod(pod).key())
                .unwrap_or_default();
            self.notes.about(
                subject,
                "This never settles, so it was stopped. `what-if --trace` shows the loop, which includes",
            );
        }
        self.rounds_left = self.rounds_left.saturating_sub(1);
        self.rounds_left > 0
    }

    /// Jumps to the next deadline and settles there, unless nodes are added first. False if neither is due up to `limit`.
    pub(super) fn tick(&mut self, limit: Duration) -> bool {
        if self.autoscale(limit) {
            return true;
        }
        let next = self
            .timers
            .0
            .first()
            .map(|&(at, _)| at)
            .into_iter()
            .chain(self.scheduler.next_deadline())
            .min();
        let Some(next) = next.filter(|&next| next <= limit && self.rounds_left > 0) else {
            return false;
        };
        self.scheduler.advance_to(next);
        self.settle();
        self.is_flushing = true;
        if self.scheduler.flush() {
            self.settle();
        }
        self.is_flushing = false;
        true
    }

    pub(super) fn wait(&mut self, duration: Duration) {
        let end = self.now() + duration;
        while self.tick(end) {}
        self.scheduler.advance_to(end);
    }

    /// Lets time pass until the condition holds. False if nothing is left that could make it so.
    pub(super) fn wait_until(&mut self, is_met: impl Fn(&Self) -> bool) -> bool {
        self.settle();
        while !is_met(self) {
            if !self.tick(Duration::MAX) {
                return false;
            }
        }
        true
    }

    /// Lets the clock run on until nothing more can happen, which takes it through the periodic flush.
    pub fn finish(&mut self) {
        self.enter(Stage::Aftermath);
        self.wait_until(|_| false);
    }
}
