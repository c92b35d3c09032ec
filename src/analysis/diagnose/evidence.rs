//! What the input says of the real scheduler, and the time at which it says so.

use std::collections::BTreeMap;

use jiff::Timestamp;
use rustc_hash::FxHashMap;

use super::{Log, Tenure, health::tenure};
use crate::{
    model::{
        Item, Key, Pod,
        kinds::evidence::{self, Event, FAILED_SCHEDULING, Lease, LeaseSpec, SYSTEM_NAMESPACE},
    },
    source::Inventory,
};

/// How far the clocks of two machines in one cluster may differ, in seconds.
pub const CLOCK_SKEW: i64 = 30;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Clock {
    /// When the cluster was read.
    Read(Timestamp),
    /// The newest timestamp of a dump, which another Lease or another component's Event bears out.
    Witnessed(Timestamp),
    /// The newest timestamp of a dump that may have been made much later.
    AtLeast(Timestamp),
    #[default]
    Missing,
}

impl Clock {
    pub fn now(self) -> Option<Timestamp> {
        match self {
            Self::Read(now) | Self::Witnessed(now) | Self::AtLeast(now) => Some(now),
            Self::Missing => None,
        }
    }

    pub fn is_trusted(self) -> bool {
        matches!(self, Self::Read(_) | Self::Witnessed(_))
    }

    /// In seconds; negative for a moment that is still to come.
    pub fn since(self, moment: Timestamp) -> Option<i64> {
        self.now().map(|now| now.as_second() - moment.as_second())
    }
}

/// The real scheduler's last word on a pod that it did not bind.
pub struct Attempt<'a> {
    pub message: &'a str,
    /// It failed for an error, and not for want of a node.
    pub is_error: bool,
}

#[derive(Default)]
pub struct Evidence {
    pub clock: Clock,
    pub logs: Vec<Log>,
    pub(super) leases: BTreeMap<Key, LeaseSpec>,
    pub(super) are_leases_unreadable: bool,
    /// The scheduling events of each pod, oldest first.
    pub(super) events: FxHashMap<Key, Vec<Event>>,
    /// As the input had them, since the simulation makes up a time for a pod that has none.
    created: FxHashMap<Key, Timestamp>,
}

pub fn scheduler_lease() -> Key {
    Key::new(SYSTEM_NAMESPACE, "kube-scheduler")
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
        let (mut newest, mut witness) = (None, None);
        for entry in &inventory.entries {
            let (moment, is_witness) = this.record(&entry.item);
            newest = newest.max(moment);
            witness = witness.max(moment.filter(|_| is_witness));
        }
        inventory
            .entries
            .retain(|entry| !evidence::IN_FILES.contains(&entry.item.kind()));
        this.events
            .values_mut()
            .for_each(|events| events.sort_by_key(|event| event.last_timestamp));
        let is_near = |a: Timestamp, b: Timestamp| a.as_second() - b.as_second() <= CLOCK_SKEW;
        this.clock = match (inventory.provenance.taken_at, newest, witness) {
            (Some(taken), ..) => Clock::Read(taken),
            (None, Some(newest), Some(witness)) if is_near(newest, witness) => {
                Clock::Witnessed(newest)
            }
            (None, Some(newest), _) => Clock::AtLeast(newest),
            (None, None, _) => Clock::Missing,
        };
        this
    }

    /// Returns the item's latest time, and whether that shows time passing apart from the scheduler.
    fn record(&mut self, item: &Item) -> (Option<Timestamp>, bool) {
        match item {
            Item::Pod(pod) => {
                let key = in_namespace(pod.key());
                self.created
                    .extend(pod.meta.creation_timestamp.map(|created| (key, created)));
                (pod.meta.creation_timestamp, false)
            }
            Item::Object(object) if let Some(lease) = object.get::<Lease>() => {
                self.leases.insert(object.key(), lease.spec.clone());
                (lease.spec.renew_time, object.key() != scheduler_lease())
            }
            Item::Object(object) if let Some(event) = object.get::<Event>() => {
                let subject = &event.involved_object;
                if let Some(name) = subject
                    .name
                    .as_deref()
                    .filter(|_| event.is_about_scheduling())
                {
                    let key = Key::new(
                        subject
                            .namespace
                            .as_deref()
                            .unwrap_or(&object.key().namespace),
                        name,
                    );
                    self.events
                        .entry(in_namespace(key))
                        .or_default()
                        .push(event.clone());
                }
                (event.last_timestamp, !event.is_about_scheduling())
            }
            _ => (None, false),
        }
    }

    pub fn created(&self, pod: &Pod) -> Option<Timestamp> {
        self.created.get(&pod.key()).copied()
    }

    pub fn age(&self, pod: &Pod) -> Option<i64> {
        self.clock.since(self.created(pod)?).map(|age| age.max(0))
    }

    /// Leaves out those of an earlier pod of the same name.
    pub(super) fn events_of<'a>(
        &'a self,
        pod: &'a Pod,
    ) -> impl DoubleEndedIterator<Item = &'a Event> {
        self.events
            .get(&pod.key())
            .into_iter()
            .flatten()
            .filter(|event| {
                event
                    .involved_object
                    .uid
                    .as_deref()
                    .zip(pod.meta.uid.as_deref())
                    .is_none_or(|(its, own)| its == own)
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

    /// The Leases that bear this name and have expired.
    pub fn lapsed_leases<'a>(&'a self, name: &'a str) -> impl Iterator<Item = Key> {
        let namesakes = self
            .leases
            .iter()
            .filter(move |(key, _)| key.name.contains(name));
        namesakes
            .filter(|(_, lease)| tenure(lease, self) == Tenure::Lapsed)
            .map(|(&key, _)| key)
    }

    /// The condition comes first: an event expires, and one that repeats keeps its first message.
    pub fn last_attempt<'a>(&'a self, pod: &'a Pod) -> Option<Attempt<'a>> {
        let condition = pod.status.condition("PodScheduled").and_then(|condition| {
            let reason = condition
                .reason
                .filter(|reason| *reason != "SchedulingGated")?;
            let message = condition.message.as_deref().unwrap_or(reason.as_str());
            Some(Attempt {
                message,
                is_error: reason == "SchedulerError",
            })
        });
        condition.or_else(|| {
            let event = self.last_failure(pod)?;
            Some(Attempt {
                message: event.message.as_deref().unwrap_or(FAILED_SCHEDULING),
                is_error: false,
            })
        })
    }
}

/// Where a pod that names no namespace ends up.
fn in_namespace(key: Key) -> Key {
    if key.namespace.is_empty() {
        Key::new("default", &key.name)
    } else {
        key
    }
}
