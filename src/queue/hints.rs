//! Asks the plugins that rejected a pod whether an event should wake it.

use super::{Context, MoveReason, QueuedPod};
use crate::{
    framework::{
        Actions, Event, EventLabel, EventResource, Gate, Hint, PluginSet, Profile, without_hints,
    },
    model::PodId,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rejectors {
    pub all: PluginSet,
    /// Those that said Pending, whose hints skip the backoff.
    pub pending: PluginSet,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HintAnswer {
    /// The plugin has not registered for this sort of event.
    NotWatched,
    Hint(Hint),
}

pub fn watches(profile: &Profile, plugin: usize, event: &Event) -> bool {
    profile.interests[plugin]
        .iter()
        .any(|interest| interest.covers(event))
}

pub fn concerns_any_plugin(cx: Context<'_>, event: &Event) -> bool {
    cx.settings
        .profiles
        .iter()
        .any(|profile| (0..profile.plugins.len()).any(|plugin| watches(profile, plugin, event)))
}

pub fn cause(event: &Event, plugin: Option<&'static str>) -> MoveReason {
    MoveReason::Event {
        label: event.label(),
        target: event.target(),
        plugin,
    }
}

/// Each rejector's index, name and answer.
pub fn answers(
    cx: Context<'_>,
    id: PodId,
    entry: &QueuedPod,
    event: &Event,
) -> impl Iterator<Item = (usize, &'static str, HintAnswer)> {
    let (profile, pod) = (&cx.settings.profiles[entry.profile], cx.cluster.pod(id));
    // A pending pod's update is an event of one subject for itself, and of another for everyone else.
    let is_misaddressed = match event.subject {
        EventResource::PendingPod => event.is_about(pod),
        EventResource::Pod => {
            event.label().subject == EventResource::PendingPod && !event.is_about(pod)
        }
        _ => false,
    };
    let has_hints = cx.settings.release.has(Gate::SchedulerQueueingHints);
    let screened = if has_hints {
        None
    } else {
        without_hints::pre_check(
            cx.cluster,
            pod,
            || profile.names(entry.rejectors.all),
            event,
        )
    };
    entry.rejectors.all.iter().map(move |index| {
        let plugin = &profile.plugins[index];
        let answer = match (
            profile.interests[index]
                .iter()
                .find(|interest| !is_misaddressed && interest.covers(event)),
            screened,
        ) {
            (None, _) => HintAnswer::NotWatched,
            (Some(_), Some(why)) => HintAnswer::Hint(Hint::Skip(why)),
            (Some(interest), None) if interest.unconditional => HintAnswer::Hint(Hint::Queue),
            (Some(_), None) => HintAnswer::Hint(plugin.hint(cx.cluster, pod, event)),
        };
        (index, plugin.name(), answer)
    })
}

/// Why the event requeues the pod, and whether the pod must still sit out its backoff; `None` if it stays.
pub fn wake(
    cx: Context<'_>,
    id: PodId,
    entry: &QueuedPod,
    event: &Event,
) -> Option<(MoveReason, bool)> {
    if let (false, (Some(old), Some(new))) = (
        cx.settings.release.has(Gate::SchedulerQueueingHints),
        event.pods(),
    ) && event.is_about(cx.cluster.pod(id))
    {
        let label = EventLabel {
            subject: EventResource::PendingPod,
            action: Actions::OTHER_UPDATE,
        };
        return without_hints::is_own_update_relevant(old, new).then_some((
            MoveReason::Event {
                label,
                target: new.key(),
                plugin: None,
            },
            true,
        ));
    }
    let queueing = answers(cx, id, entry, event)
        .filter(|&(.., answer)| answer == HintAnswer::Hint(Hint::Queue));
    let (pending, interests) = (
        entry.rejectors.pending,
        &cx.settings.profiles[entry.profile].interests,
    );
    // Any yes will do, but one that a plugin thought about tells the reader more.
    let is_blanket = |plugin: usize| {
        interests[plugin]
            .iter()
            .any(|interest| interest.unconditional && interest.covers(event))
    };
    let (index, name, _) =
        queueing.min_by_key(|&(index, ..)| (!pending.contains(index), is_blanket(index)))?;
    Some((cause(event, Some(name)), !pending.contains(index)))
}
