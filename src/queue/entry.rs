//! What the queue remembers about one pod.

use std::time::Duration;

use super::{Context, Rejectors};
use crate::framework::Rank;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Active,
    Backoff,
    /// After an error. Unlike `Backoff`, it is always served in full.
    ErrorBackoff,
    Unschedulable,
    Gated,
    /// Being scheduled, or waiting at Permit.
    InFlight,
    /// The real queue would retry it without end. Here it rests until something changes.
    Circling,
    /// Between two places.
    Nowhere,
}

/// Why a pod is kept out of the active queue.
#[derive(Clone, Debug)]
pub struct Gating {
    /// The index of the PreEnqueue plugin in its profile.
    pub plugin: usize,
    pub reason: String,
}

#[derive(Clone, Debug)]
pub struct QueuedPod {
    pub profile: usize,
    pub class: u32,
    pub place: Place,
    pub rejectors: Rejectors,
    pub gating: Option<Gating>,
    #[deprecated(note = "use gating")]
    pub gate: Option<(usize, String)>,
    pub(super) first_seen: Duration,
    /// When it was first seen, or last failed.
    pub(super) timestamp: Duration,
    pub(super) arrival: u64,
    pub(super) rank: Rank,
    pub(super) backoff_over: Duration,
    pub(super) rejections: u32,
    errors_in_a_row: u32,
    pub(super) popped_at_event: usize,
    pub(super) activated_in_flight: bool,
    /// An era, and the attempts that failed in it.
    pub(super) fruitless: (u64, u32),
    /// The era in which the flush last requeued it.
    pub(super) flushed_in: Option<u64>,
}

impl QueuedPod {
    pub(super) fn new(profile: usize, class: u32, now: Duration, arrival: u64) -> Self {
        Self {
            profile,
            class,
            place: Place::Nowhere,
            rejectors: Rejectors::default(),
            gating: None,
            gate: None,
            first_seen: now,
            timestamp: now,
            arrival,
            rank: Rank::default(),
            backoff_over: Duration::ZERO,
            rejections: 0,
            errors_in_a_row: 0,
            popped_at_event: 0,
            activated_in_flight: false,
            fruitless: (0, 0),
            flushed_in: None,
        }
    }

    /// Whether only an event, or the flush, can move it.
    pub fn is_parked(&self) -> bool {
        matches!(self.place, Place::Unschedulable | Place::Gated)
    }

    pub(super) fn record_failure(
        &mut self,
        cx: Context<'_>,
        rejectors: Rejectors,
        arrival: u64,
        era: u64,
    ) {
        let failures = if rejectors.all.is_empty() {
            self.errors_in_a_row += 1;
            self.errors_in_a_row
        } else {
            (self.rejections, self.errors_in_a_row) = (self.rejections + 1, 0);
            self.rejections
        };
        (self.rejectors, self.timestamp, self.arrival) = (rejectors, cx.cluster.elapsed(), arrival);
        self.fruitless = (
            era,
            if self.fruitless.0 == era {
                self.fruitless.1 + 1
            } else {
                1
            },
        );
        let backoff = cx
            .settings
            .initial_backoff
            .saturating_mul(2u32.saturating_pow(failures - 1))
            .min(cx.settings.max_backoff);
        // The queue looks once a second, and a pod still backs off during the second in which its time expires.
        self.backoff_over = Duration::from_secs(
            self.timestamp
                .saturating_add(backoff)
                .as_secs()
                .saturating_add(1),
        );
    }
}
