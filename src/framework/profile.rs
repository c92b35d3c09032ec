//! A profile: which plugins run in each phase, and in what order.
//!
//! Upstream's counterpart is `frameworkImpl` in `pkg/scheduler/framework/runtime/framework.go`.

use std::time::Duration;

use super::{
    behaviour::Behaviour,
    event::{Actions, ClusterEvent, EventResource},
    gates::Gate,
    phases::Plugin,
    reads::{FilterStages, Reads},
    release::Release,
    version::Version,
    without_hints,
};
use crate::model::{DEFAULT_SCHEDULER, Invalid, Kind, Pod, Symbol, kinds, nearest};

/// An extension point of the scheduling framework.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    PreEnqueue,
    QueueSort,
    PreFilter,
    Filter,
    PostFilter,
    PreScore,
    Score,
    Reserve,
    Permit,
    PreBind,
    Bind,
    PostBind,
}

impl Phase {
    pub const ALL: [Self; 12] = [
        Self::PreEnqueue,
        Self::QueueSort,
        Self::PreFilter,
        Self::Filter,
        Self::PostFilter,
        Self::PreScore,
        Self::Score,
        Self::Reserve,
        Self::Permit,
        Self::PreBind,
        Self::Bind,
        Self::PostBind,
    ];

    pub fn is_implemented_by(self, plugin: &dyn Plugin) -> bool {
        match self {
            Self::PreEnqueue => plugin.as_pre_enqueue().is_some(),
            Self::QueueSort => plugin.as_queue_sort().is_some(),
            Self::PreFilter | Self::Filter => plugin.as_pre_filter().is_some(),
            Self::PostFilter => plugin.as_post_filter().is_some(),
            Self::PreScore | Self::Score => plugin.as_pre_score().is_some(),
            Self::Reserve => plugin.as_reserve().is_some(),
            Self::Permit => plugin.as_permit().is_some(),
            Self::PreBind => plugin.as_pre_bind().is_some(),
            Self::Bind => plugin.as_bind().is_some(),
            Self::PostBind => plugin.as_post_bind().is_some(),
        }
    }
}

/// Some of a profile's plugins, by index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PluginSet(u64);

impl PluginSet {
    pub fn of(plugin: usize) -> Self {
        Self(1 << plugin)
    }

    pub fn of_all(plugins: &[usize]) -> Self {
        Self(plugins.iter().fold(0, |bits, plugin| bits | 1 << plugin))
    }

    pub fn insert(&mut self, plugin: usize) {
        self.0 |= 1 << plugin;
    }

    pub fn extend(&mut self, other: Self) {
        self.0 |= other.0;
    }

    pub fn contains(self, plugin: usize) -> bool {
        self.0 & (1 << plugin) != 0
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        let end = (u64::BITS - self.0.leading_zeros()) as usize;
        (0..end).filter(move |&plugin| self.contains(plugin))
    }
}

/// Something in a profile that is not modelled.
#[derive(Clone)]
pub struct Caveat {
    /// Without a full stop, since the pods' names follow it.
    pub sentence: String,
    /// It is about the pods that request one of these; with none, about all the profile's pods.
    pub resources: Vec<Symbol>,
}

impl Caveat {
    pub fn for_all(sentence: String) -> Self {
        Self {
            sentence,
            resources: Vec::new(),
        }
    }

    pub fn is_about(&self, pod: &Pod) -> bool {
        self.resources.is_empty()
            || self
                .resources
                .iter()
                .any(|&resource| pod.usage().requested.get(resource) > 0)
    }
}

#[derive(Clone)]
pub struct Profile {
    /// The `schedulerName` that it answers to.
    pub name: String,
    pub plugins: Vec<Box<dyn Plugin>>,
    /// Each plugin's score weight, in the order of `plugins`.
    pub weights: Vec<i64>,
    /// The events that each plugin is registered for, in the order of `plugins`.
    pub interests: Vec<Vec<ClusterEvent>>,
    /// For each `Phase`, the plugins that run in it, as indexes into `plugins`.
    order: [Vec<usize>; Phase::ALL.len()],
    /// `None` if some plugin that has a say in a failure may read anything.
    pub stages: Option<FilterStages>,
    /// 0 picks a share that falls as the cluster grows.
    pub percentage_of_nodes_to_score: usize,
    pub caveats: Vec<Caveat>,
    /// That of the release it was built for.
    pub behaviour: Behaviour,
}

impl Profile {
    pub fn new(
        name: &str,
        plugins: Vec<Box<dyn Plugin>>,
        weights: Vec<i64>,
        order: [Vec<usize>; Phase::ALL.len()],
        release: &Release,
    ) -> Result<Self, Invalid> {
        if plugins.len() > u64::BITS as usize {
            return Err(Invalid::at(
                "plugins",
                "a profile can have at most 64 plugins",
            ));
        }
        let interests = plugins
            .iter()
            .map(|plugin| registered_events(&**plugin, release))
            .collect();
        let deciding = [Phase::PreFilter, Phase::Filter, Phase::PostFilter];
        let mut deciders = deciding.iter().flat_map(|&phase| &order[phase as usize]);
        let stages = deciders
            .all(|&index| plugins[index].reads() != Reads::Anything)
            .then(|| FilterStages::of(&plugins, &order[Phase::Filter as usize]));
        Ok(Self {
            name: name.into(),
            stages,
            plugins,
            weights,
            interests,
            order,
            percentage_of_nodes_to_score: 0,
            caveats: Vec::new(),
            behaviour: release.behaviour,
        })
    }

    pub fn order(&self, phase: Phase) -> &[usize] {
        &self.order[phase as usize]
    }

    /// The plugins of a phase, in order, each with its index.
    pub fn in_phase(&self, phase: Phase) -> impl Iterator<Item = (usize, &dyn Plugin)> {
        self.order(phase)
            .iter()
            .map(|&index| (index, &*self.plugins[index]))
    }

    pub fn names(&self, plugins: PluginSet) -> Vec<&'static str> {
        plugins
            .iter()
            .map(|index| self.plugins[index].name())
            .collect()
    }

    pub fn treats_replicas_alike(&self, pod: &Pod) -> bool {
        self.plugins
            .iter()
            .all(|plugin| plugin.treats_replicas_alike(pod))
    }
}

/// The events that a plugin asks for, and those that the scheduler adds to them, as
/// `buildQueueingHintMap` does in `pkg/scheduler/scheduler.go`.
fn registered_events(plugin: &dyn Plugin, release: &Release) -> Vec<ClusterEvent> {
    let mut events = match plugin.interests() {
        Some(events) => with_implied_events(events, release),
        None => default_events(),
    };
    for event in &mut events {
        event.behaviour = release.behaviour;
    }
    events
}

fn with_implied_events(mut events: Vec<ClusterEvent>, release: &Release) -> Vec<ClusterEvent> {
    let mut node_actions = Actions::empty();
    for event in &events {
        if event.subject == EventResource::Node {
            node_actions |= event.actions;
        }
    }
    // A new node is not ready at first, so the scheduler also watches for that taint being lifted.
    if release.behaviour.any_taint_change_wakes
        && node_actions.contains(Actions::ADD)
        && !node_actions.contains(Actions::TAINT)
    {
        let when = "any node's taints change, or it is uncordoned";
        events.push(ClusterEvent::unconditional(
            EventResource::Node,
            Actions::TAINT,
            when,
        ));
    }
    if !release.has(Gate::SchedulerQueueingHints) {
        without_hints::widen(&mut events);
    }
    events
}

/// What a plugin that asks for no particular events is registered for.
fn default_events() -> Vec<ClusterEvent> {
    let mut resources = vec![EventResource::Node, EventResource::Pod];
    for &kind in kinds::BUILT_IN.iter() {
        if is_volume_or_device(kind) {
            resources.push(EventResource::Object(kind));
        }
    }
    let when = "any node, placed pod, volume or device changes";
    resources
        .into_iter()
        .map(|resource| ClusterEvent::unconditional(resource, Actions::all(), when))
        .collect()
}

fn is_volume_or_device(kind: Kind) -> bool {
    kind.group.starts_with("storage.")
        || kind.group.starts_with("resource.")
        || kind.name.starts_with("PersistentVolume")
}

/// Everything that configures the scheduler.
#[derive(Clone)]
pub struct Settings {
    pub release: Release,
    pub profiles: Vec<Profile>,
    pub initial_backoff: Duration,
    pub max_backoff: Duration,
}

/// The rules that decide what wakes a parked pod.
fn wake_rules(behaviour: &mut Behaviour) -> [&mut bool; 8] {
    [
        &mut behaviour.binding_frees_nomination,
        &mut behaviour.any_taint_change_wakes,
        &mut behaviour.own_labels_wake,
        &mut behaviour.hints_see_nominated_pods,
        &mut behaviour.hints_see_others_anti_affinity,
        &mut behaviour.hints_match_any_term,
        &mut behaviour.preempts_in_memory,
        &mut behaviour.activates_preemptor,
    ]
}

impl Settings {
    /// The later releases that change what wakes a parked pod, oldest first. There are none for a
    /// scheduler that asks no hints.
    pub fn later_releases_with_other_hints(&self) -> Vec<Version> {
        let mut versions = Vec::new();
        if !self.release.has(Gate::SchedulerQueueingHints) {
            return versions;
        }
        let mut previous = self.release.behaviour;
        for version in Version::modelled().filter(|it| it.minor > self.release.version.minor) {
            let mut behaviour = Behaviour::of(version);
            if wake_rules(&mut behaviour) != wake_rules(&mut previous) {
                versions.push(version);
            }
            previous = behaviour;
        }
        versions
    }

    /// Wakes pods as that release does. Filters, scores and gates stay as they are.
    pub fn adopt_hints_of(&mut self, version: Version) {
        let mut other = Behaviour::of(version);
        let own_rules = wake_rules(&mut self.release.behaviour);
        for (own, adopted) in own_rules.into_iter().zip(wake_rules(&mut other)) {
            *own = *adopted;
        }
        for profile in &mut self.profiles {
            for (plugin, events) in profile.plugins.iter().zip(&mut profile.interests) {
                *events = registered_events(&**plugin, &self.release);
            }
        }
    }

    /// The index of the profile that schedules this pod; `None` if it is another scheduler's.
    pub fn profile_of(&self, pod: &Pod) -> Option<usize> {
        self.profiles
            .iter()
            .position(|profile| pod.shape.scheduler_name == profile.name)
    }

    /// The profile that a `schedulerName` which is none of ours was most likely meant to name.
    pub fn profile_meant_by(&self, name: &str) -> Option<&str> {
        let name = if ["kube-scheduler", "scheduler"].contains(&name) {
            DEFAULT_SCHEDULER
        } else {
            name
        };
        nearest(
            name,
            self.profiles.iter().map(|profile| profile.name.as_str()),
        )
    }
}
