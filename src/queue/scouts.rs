//! Spares a long simulation from retrying every pod of a class that keeps failing.
//!
//! Such a class sends one pod ahead. The rest follow unless that scout fails just as before, which they would too.

use std::{collections::BTreeSet, time::Duration};

use rustc_hash::FxHashMap;

use super::{Context, MoveReason, Place, Queue, QueuedPod, Rejectors};
use crate::model::PodId;

/// By then backoff has long stopped growing, and a report has all the requeues that it lists.
const REJECTIONS_BEFORE_SCOUTING: u32 = 24;

#[derive(Clone, Copy)]
struct Scout {
    pod: PodId,
    rejectors: Rejectors,
    cause: MoveReason,
    backs_off: bool,
}

/// When a scout last failed, and when its backoff was over.
type Times = (Duration, Duration);

#[derive(Clone, Default)]
pub struct Scouts {
    /// By class.
    out: FxHashMap<u32, Scout>,
    /// The classes whose scout may have news.
    due: Vec<u32>,
    last_failures: FxHashMap<u32, (Rejectors, Times)>,
}

impl Scouts {
    /// The pod is being tried, leaves the queue or changes its class.
    pub fn note(&mut self, pod: PodId, entry: &QueuedPod) {
        self.due.extend(
            self.out
                .get(&entry.class)
                .filter(|scout| scout.pod == pod)
                .map(|_| entry.class),
        );
    }

    /// The times that a parked pod would have, had it been tried each time with its scout.
    pub fn times(&self, entry: &QueuedPod) -> Times {
        let own = (entry.timestamp, entry.backoff_over);
        let shared = self
            .last_failures
            .get(&entry.class)
            .filter(|(rejectors, _)| *rejectors == entry.rejectors);
        shared
            .filter(|_| entry.place == Place::Unschedulable)
            .map_or(own, |&(_, times)| times.max(own))
    }

    /// Which of a class's parked pods to requeue now: all, a scout, or none while a scout is out.
    pub fn choose(
        &mut self,
        pods: &BTreeSet<PodId>,
        entries: &FxHashMap<PodId, QueuedPod>,
        (cause, backs_off): (MoveReason, bool),
    ) -> Vec<PodId> {
        let Some((&pod, entry)) = pods.first().map(|pod| (pod, &entries[pod])) else {
            return Vec::new();
        };
        let is_weary = entry.rejections >= REJECTIONS_BEFORE_SCOUTING
            && entry.gate.is_none()
            && pods.len() > 1;
        match self.out.get(&entry.class) {
            Some(scout) if scout.rejectors == entry.rejectors && entry.gate.is_none() => Vec::new(),
            None if is_weary => {
                self.out.insert(
                    entry.class,
                    Scout {
                        pod,
                        rejectors: entry.rejectors,
                        cause,
                        backs_off,
                    },
                );
                vec![pod]
            }
            _ => pods.iter().copied().collect(),
        }
    }
}

impl Queue {
    /// Sends on the followers of each scout that has done anything but fail as before.
    pub(super) fn hear_scouts(&mut self, cx: Context<'_>) {
        for class in std::mem::take(&mut self.scouts.due) {
            let Some(&Scout {
                pod,
                rejectors,
                cause,
                backs_off,
            }) = self.scouts.out.get(&class)
            else {
                continue;
            };
            match self.entries.get(&pod).filter(|entry| entry.class == class) {
                Some(entry)
                    if entry.place == Place::Unschedulable && entry.rejectors == rejectors =>
                {
                    self.scouts
                        .last_failures
                        .insert(class, (rejectors, (entry.timestamp, entry.backoff_over)));
                }
                _ => {
                    let followers = self.pool.ungated_classes().filter(|pods| {
                        let entry = pods.first().map(|first| &self.entries[first]);
                        entry.is_some_and(|entry| {
                            entry.class == class && entry.rejectors == rejectors
                        })
                    });
                    let followers: Vec<_> = followers.flatten().copied().collect();
                    followers
                        .into_iter()
                        .for_each(|follower| self.enqueue(cx, follower, cause, backs_off));
                }
            }
            self.scouts.out.remove(&class);
        }
    }
}
