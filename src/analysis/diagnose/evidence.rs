//! What the input says of the real scheduler, and the time at which it says so.

use std::collections::BTreeMap;

use jiff::Timestamp;
use rustc_hash::FxHashMap;

use super::{
    clock::{CLOCK_SKEW, Clock},
    lease::{LeaseStatus, scheduler_lease},
    log::Log,
};
use crate::{
    analysis::FailedCreates,
    model::{
        Inventory, Item, Key, Pod,
        kinds::evidence::{self, Event, FAILED_CREATE, FAILED_SCHEDULING, Lease, LeaseSpec},
    },
};

/// What the real scheduler last said of a pod that it did not bind.
pub struct RecordedAttempt<'a> {
    pub message: &'a str,
    /// It failed for an error, and not for want of a node.
    pub is_error: bool,
}

#[derive(Default)]
pub struct Evidence {
    pub clock: Clock,
    pub logs: Vec<Log>,
    pub failed_creates: FailedCreates,
    pub(super) leases: BTreeMap<Key, LeaseSpec>,
    pub(super) are_leases_unreadable: bool,
    /// The scheduling events of each pod, oldest first.
    pub(super) events: FxHashMap<Key, Vec<Event>>,
    /// As the input had them, since the simulation makes up a time for a pod that has none.
    created: FxHashMap<Key, Timestamp>,
}

/// The newest timestamps in an input, from which to tell when it was taken.
#[derive(Default)]
struct NewestTimestamps {
    of_anything: Option<Timestamp>,
    /// These go on advancing while the scheduler is down.
    of_other_components: Option<Timestamp>,
}

impl NewestTimestamps {
    fn add(&mut self, moment: Option<Timestamp>) {
        self.of_anything = self.of_anything.max(moment);
    }

    fn add_from_other_component(&mut self, moment: Option<Timestamp>) {
        self.add(moment);
        self.of_other_components = self.of_other_components.max(moment);
    }

    fn clock(&self) -> Clock {
        let Some(newest) = self.of_anything else {
            return Clock::Missing;
        };
        match self.of_other_components {
            Some(other) if newest.as_second() - other.as_second() <= CLOCK_SKEW => {
                Clock::Witnessed(newest)
            }
            _ => Clock::AtLeast(newest),
        }
    }
}

impl Evidence {
    /// Moves the Leases and Events out of the inventory.
    pub fn take_from(inventory: &mut Inventory) -> Self {
        let are_leases_unreadable = inventory
            .unreadable
            .iter()
            .any(|(kind, _)| *kind == evidence::LEASE);
        let mut this = Self {
            are_leases_unreadable,
            ..Self::default()
        };
        let mut newest = NewestTimestamps::default();
        for entry in &inventory.entries {
            this.record(&entry.item, &mut newest);
        }
        inventory
            .entries
            .retain(|entry| !evidence::IN_FILES.contains(&entry.item.kind()));
        for events in this.events.values_mut() {
            events.sort_by_key(|event| event.last_timestamp);
        }
        this.clock = match inventory.provenance.taken_at {
            Some(taken_at) => Clock::Read(taken_at),
            None => newest.clock(),
        };
        this
    }

    fn record(&mut self, item: &Item, newest: &mut NewestTimestamps) {
        match item {
            Item::Pod(pod) => {
                if let Some(created) = pod.meta.creation_timestamp {
                    self.created.insert(with_namespace(pod.key()), created);
                }
                newest.add(pod.meta.creation_timestamp);
            }
            Item::Object(object) if let Some(lease) = object.get::<Lease>() => {
                self.leases.insert(object.key(), lease.spec.clone());
                if object.key() == scheduler_lease() {
                    newest.add(lease.spec.renew_time);
                } else {
                    newest.add_from_other_component(lease.spec.renew_time);
                }
            }
            Item::Object(object) if let Some(event) = object.get::<Event>() => {
                if event.is_about_scheduling() {
                    self.record_scheduling_event(event, &object.key().namespace);
                    newest.add(event.last_timestamp);
                } else {
                    self.record_failed_create(event, &object.key().namespace);
                    newest.add_from_other_component(event.last_timestamp);
                }
            }
            _ => {}
        }
    }

    fn record_scheduling_event(&mut self, event: &Event, event_namespace: &str) {
        let involved = &event.involved_object;
        if let Some(name) = involved.name.as_deref() {
            let namespace = involved.namespace.as_deref().unwrap_or(event_namespace);
            let pod = with_namespace(Key::new(namespace, name));
            self.events.entry(pod).or_default().push(event.clone());
        }
    }

    fn record_failed_create(&mut self, event: &Event, event_namespace: &str) {
        let involved = &event.involved_object;
        if event.reason.as_deref() == Some(FAILED_CREATE)
            && let (Some(kind), Some(name)) = (&involved.kind, &involved.name)
        {
            let namespace = involved.namespace.as_deref().unwrap_or(event_namespace);
            let controller = (
                kind.as_str().into(),
                with_namespace(Key::new(namespace, name)),
            );
            let latest = self.failed_creates.entry(controller).or_default();
            if event.last_timestamp >= latest.last_timestamp {
                *latest = event.clone();
            }
        }
    }

    pub fn created(&self, pod: &Pod) -> Option<Timestamp> {
        self.created.get(&pod.key()).copied()
    }

    /// In seconds.
    pub fn age(&self, pod: &Pod) -> Option<i64> {
        let age = self.clock.since(self.created(pod)?)?;
        Some(age.max(0))
    }

    /// Leaves out those of an earlier pod of the same name.
    pub(super) fn events_of<'a>(
        &'a self,
        pod: &'a Pod,
    ) -> impl DoubleEndedIterator<Item = &'a Event> {
        let events = self.events.get(&pod.key()).map_or(&[][..], Vec::as_slice);
        events.iter().filter(|event| {
            match (
                event.involved_object.uid.as_deref(),
                pod.meta.uid.as_deref(),
            ) {
                (Some(involved), Some(own)) => involved == own,
                _ => true,
            }
        })
    }

    /// Karpenter reports FailedScheduling too, so only an event of the pod's own scheduler counts.
    fn last_failure<'a>(&'a self, pod: &'a Pod) -> Option<&'a Event> {
        self.events_of(pod).rfind(|event| {
            event.reason.as_deref() == Some(FAILED_SCHEDULING)
                && event
                    .reporter()
                    .is_none_or(|reporter| pod.shape.scheduler_name == reporter)
        })
    }

    /// How many seconds ago the scheduler last reported that the pod failed.
    pub fn since_last_failure(&self, pod: &Pod) -> Option<i64> {
        self.clock.since(self.last_failure(pod)?.last_timestamp?)
    }

    /// How many seconds ago the grace period of a terminating pod ran out.
    pub fn overdue(&self, pod: &Pod) -> Option<i64> {
        self.clock
            .since(pod.meta.deletion_timestamp?)
            .filter(|&seconds| seconds > CLOCK_SKEW)
    }

    /// The Leases whose names contain this scheduler's.
    pub fn leases_named_after<'a>(
        &'a self,
        scheduler: &'a str,
    ) -> impl Iterator<Item = (Key, LeaseStatus)> {
        self.leases
            .iter()
            .filter(move |(key, _)| key.name.contains(scheduler))
            .map(|(&key, lease)| (key, LeaseStatus::of(lease, self.clock)))
    }

    /// The condition comes first: an event expires, and one that repeats keeps its first message.
    pub fn last_attempt<'a>(&'a self, pod: &'a Pod) -> Option<RecordedAttempt<'a>> {
        if let Some(condition) = pod.status.condition("PodScheduled")
            && let Some(reason) = condition.reason
            && reason != "SchedulingGated"
        {
            return Some(RecordedAttempt {
                message: condition.message.as_deref().unwrap_or(reason.as_str()),
                is_error: reason == "SchedulerError",
            });
        }
        let event = self.last_failure(pod)?;
        Some(RecordedAttempt {
            message: event.message.as_deref().unwrap_or(FAILED_SCHEDULING),
            is_error: false,
        })
    }
}

/// A pod that names no namespace ends up in `default`.
fn with_namespace(key: Key) -> Key {
    if key.namespace.is_empty() {
        Key::new("default", &key.name)
    } else {
        key
    }
}
