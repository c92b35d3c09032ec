//! The parked pods, grouped so that an event costs one question per class and none for pods that it cannot concern.

use std::collections::{BTreeMap, BTreeSet};

use super::{Context, QueuedPod, Rejectors, hints};
use crate::{framework::Event, model::PodId};

/// A profile, the rejectors, and the gating plugin.
type Audience = (usize, Rejectors, Option<usize>);

fn audience(entry: &QueuedPod) -> Audience {
    (
        entry.profile,
        entry.rejectors,
        entry.gate.as_ref().map(|&(plugin, _)| plugin),
    )
}

#[derive(Clone, Default)]
pub struct Pool(BTreeMap<Audience, BTreeMap<u32, BTreeSet<PodId>>>);

impl Pool {
    pub fn insert(&mut self, pod: PodId, entry: &QueuedPod) {
        self.0
            .entry(audience(entry))
            .or_default()
            .entry(entry.class)
            .or_default()
            .insert(pod);
    }

    /// Whether the pod was there.
    pub fn remove(&mut self, pod: PodId, entry: &QueuedPod) -> bool {
        let Some(classes) = self.0.get_mut(&audience(entry)) else {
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
            self.0.remove(&audience(entry));
        }
        was_there
    }

    pub fn ungated_classes(&self) -> impl Iterator<Item = &BTreeSet<PodId>> {
        self.0
            .iter()
            .filter(|((.., gate), _)| gate.is_none())
            .flat_map(|(_, classes)| classes.values())
    }

    pub fn ungated(&self) -> impl Iterator<Item = PodId> {
        self.ungated_classes().flatten().copied()
    }

    /// The classes with a rejector that watches this event. A gated pod hears only what its gating plugin watches.
    pub fn classes_listening_to(
        &self,
        cx: Context<'_>,
        event: &Event,
    ) -> impl Iterator<Item = &BTreeSet<PodId>> {
        let listens = move |&(profile, rejectors, gate): &Audience| {
            let watches = |plugin| hints::watches(&cx.settings.profiles[profile], plugin, event);
            gate.map_or_else(|| rejectors.all.iter().any(watches), watches)
        };
        self.0
            .iter()
            .filter(move |(audience, _)| listens(audience))
            .flat_map(|(_, classes)| classes.values())
    }
}
