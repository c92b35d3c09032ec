//! The parked pods: upstream's `unschedulablePods`.
//!
//! They are grouped by the plugins that they wait on, and then by class. An event thus costs one
//! question for each class, and none for the pods that it cannot concern.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    context::QueueContext,
    entry::{QueuedPod, Rejectors},
    hints,
};
use crate::{framework::Event, model::PodId};

/// What decides which events a parked pod hears.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Subscription {
    profile: usize,
    rejectors: Rejectors,
    gating_plugin: Option<usize>,
}

impl Subscription {
    fn of(entry: &QueuedPod) -> Self {
        Self {
            profile: entry.profile,
            rejectors: entry.rejectors,
            gating_plugin: entry.gating.as_ref().map(|gating| gating.plugin),
        }
    }

    /// A gated pod hears only what its gating plugin watches.
    fn includes(&self, cx: QueueContext<'_>, event: &Event) -> bool {
        let watches = |plugin| hints::watches(&cx.settings.profiles[self.profile], plugin, event);
        match self.gating_plugin {
            Some(plugin) => watches(plugin),
            None => self.rejectors.all.iter().any(watches),
        }
    }
}

type PodsByClass = BTreeMap<u32, BTreeSet<PodId>>;

#[derive(Clone, Default)]
pub struct Pool(BTreeMap<Subscription, PodsByClass>);

impl Pool {
    pub fn insert(&mut self, pod: PodId, entry: &QueuedPod) {
        let classes = self.0.entry(Subscription::of(entry)).or_default();
        classes.entry(entry.class).or_default().insert(pod);
    }

    /// Whether the pod was there.
    pub fn remove(&mut self, pod: PodId, entry: &QueuedPod) -> bool {
        let subscription = Subscription::of(entry);
        let Some(classes) = self.0.get_mut(&subscription) else {
            return false;
        };
        let Some(pods) = classes.get_mut(&entry.class) else {
            return false;
        };
        let was_there = pods.remove(&pod);
        if pods.is_empty() {
            classes.remove(&entry.class);
        }
        if classes.is_empty() {
            self.0.remove(&subscription);
        }
        was_there
    }

    pub fn ungated_classes(&self) -> impl Iterator<Item = &BTreeSet<PodId>> {
        self.0
            .iter()
            .filter(|(subscription, _)| subscription.gating_plugin.is_none())
            .flat_map(|(_, classes)| classes.values())
    }

    pub fn gated(&self) -> impl Iterator<Item = PodId> {
        self.0
            .iter()
            .filter(|(subscription, _)| subscription.gating_plugin.is_some())
            .flat_map(|(_, classes)| classes.values().flatten().copied())
    }

    pub fn ungated(&self) -> impl Iterator<Item = PodId> {
        self.ungated_classes().flatten().copied()
    }

    /// The pods of a class that are not gated, and that these plugins rejected.
    pub fn rejected_by(&self, class: u32, rejectors: Rejectors) -> Vec<PodId> {
        let mut rejected = Vec::new();
        for (subscription, classes) in &self.0 {
            if subscription.gating_plugin.is_none()
                && subscription.rejectors == rejectors
                && let Some(pods) = classes.get(&class)
            {
                rejected.extend(pods);
            }
        }
        rejected
    }

    /// The classes that wait on a plugin that watches this event.
    pub fn classes_listening_to(
        &self,
        cx: QueueContext<'_>,
        event: &Event,
    ) -> impl Iterator<Item = &BTreeSet<PodId>> {
        self.0
            .iter()
            .filter(move |(subscription, _)| subscription.includes(cx, event))
            .flat_map(|(_, classes)| classes.values())
    }
}
