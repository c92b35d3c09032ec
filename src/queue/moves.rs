//! How and why pods move between the parts of the queue.

use super::entry::Place;
use crate::{
    framework::{Event, EventLabel},
    model::{Key, PodId},
};

/// Why a pod changed place.
#[derive(Clone, Copy, Debug)]
pub enum MoveReason {
    Added,
    /// `plugin` is `None` where the queue asks no plugin.
    Event {
        label: EventLabel,
        target: Key,
        plugin: Option<&'static str>,
    },
    Failed,
    BackoffOver,
    Flush,
    Activated,
}

impl MoveReason {
    pub(super) fn of_event(event: &Event, plugin: Option<&'static str>) -> Self {
        Self::Event {
            label: event.label(),
            target: event.target(),
            plugin,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub pod: PodId,
    pub reason: MoveReason,
    pub to: Place,
}

/// Upstream's `queueingStrategy`. The sooner one sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum QueueingStrategy {
    Immediately,
    AfterBackoff,
}

/// A decision to send a pod towards the active queue.
#[derive(Clone, Copy, Debug)]
pub struct Requeue {
    pub reason: MoveReason,
    pub strategy: QueueingStrategy,
}

impl Requeue {
    pub fn immediately(reason: MoveReason) -> Self {
        Self {
            reason,
            strategy: QueueingStrategy::Immediately,
        }
    }

    pub fn after_backoff(reason: MoveReason) -> Self {
        Self {
            reason,
            strategy: QueueingStrategy::AfterBackoff,
        }
    }
}
