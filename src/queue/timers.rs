//! What the queue does as time passes: it ends backoffs, and flushes pods that have been parked for long.

use std::{collections::BTreeSet, time::Duration};

use itertools::Itertools;

use super::{Context, MoveReason, Place, Queue, QueuedPod};

const FLUSH_INTERVAL_SECONDS: u64 = 30;
const MAX_PARKED_SECONDS: u64 = 300;
const LONGEST_WAIT_SECONDS: u64 = MAX_PARKED_SECONDS + FLUSH_INTERVAL_SECONDS;

impl Queue {
    /// When the flush next requeues this parked pod; `None` if it already has and nothing has changed since.
    ///
    /// Those idle rounds would all fail alike, so they are skipped, and only their rhythm is kept.
    fn flush_time(&self, entry: &QueuedPod, now: Duration) -> Option<Duration> {
        let (failed_at, _) = self.scouts.times(entry);
        let first = failed_at.as_secs() / FLUSH_INTERVAL_SECONDS * FLUSH_INTERVAL_SECONDS
            + LONGEST_WAIT_SECONDS;
        let skipped = now
            .as_secs()
            .saturating_sub(first)
            .next_multiple_of(LONGEST_WAIT_SECONDS);
        (entry.flushed_in != Some(self.era)).then(|| Duration::from_secs(first + skipped))
    }

    /// When the next backoff ends or the flush has something to do.
    pub fn next_deadline(&self, now: Duration) -> Option<Duration> {
        let backoffs = [&self.backoff, &self.error_backoff]
            .into_iter()
            .filter_map(|queue| queue.first())
            .map(|&(over, _)| over);
        backoffs
            .chain(
                self.pool
                    .ungated()
                    .filter_map(|pod| self.flush_time(&self.entries[&pod], now)),
            )
            .min()
    }

    pub fn end_backoffs(&mut self, now: Duration) {
        let over = |queue| {
            Iterator::take_while(
                IntoIterator::into_iter(queue),
                |&&(over, _): &&(Duration, super::Turn)| over <= now,
            )
        };
        let pods = over(&self.backoff)
            .chain(over(&self.error_backoff))
            .map(|&(_, (.., pod))| pod)
            .collect_vec();
        pods.into_iter()
            .for_each(|pod| self.put(pod, Place::Active, MoveReason::BackoffOver));
    }

    /// Requeues the pods whose turn has come, asking no hint. Says whether there were any.
    pub fn flush(&mut self, cx: Context<'_>) -> bool {
        let now = cx.cluster.elapsed();
        let (mut requeued, mut is_any_due) = (Vec::new(), false);
        for pods in self.pool.ungated_classes() {
            let is_due = |pod: &_| {
                self.flush_time(&self.entries[pod], now)
                    .is_some_and(|due| due <= now)
            };
            let due: BTreeSet<_> = pods.iter().copied().filter(is_due).collect();
            for &pod in &due {
                self.entries
                    .entry(pod)
                    .and_modify(|entry| entry.flushed_in = Some(self.era));
            }
            is_any_due |= !due.is_empty();
            // A scout stands for its whole class.
            match due.len() == pods.len() {
                true => requeued.extend(self.scouts.choose(
                    &due,
                    &self.entries,
                    (MoveReason::Flush, true),
                )),
                false => requeued.extend(due),
            }
        }
        requeued
            .into_iter()
            .sorted_unstable()
            .for_each(|pod| self.enqueue(cx, pod, MoveReason::Flush, true));
        is_any_due
    }
}
