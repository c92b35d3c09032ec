//! From a chosen node to a bound pod: Reserve, Permit, PreBind, Bind and PostBind, and the way back.

use std::{sync::Arc, time::Duration};

use super::{Failure, Happening, Ranking, Scheduler, journal::Ties};
use crate::{
    framework::{
        Actions, Change, Effects, EventResource, Permission, Phase, Plugin, PluginRequest,
        PluginSet, Refusal,
    },
    model::{Cluster, Key, Kind, NodeId, Object, Pod, PodId, format_duration},
};

/// The scheduler lets no pod wait at Permit for longer.
const MAX_WAIT: Duration = Duration::from_secs(15 * 60);

/// A pod that holds a node but is not yet bound.
#[derive(Clone)]
pub struct WaitingPod {
    profile: usize,
    node: NodeId,
    ties: Ties,
    /// The pod as it was while pending.
    unassumed: Arc<Pod>,
    /// The objects that plugins assumed, as they were before.
    originals: Vec<(Kind, Key, Option<Object>)>,
    /// The plugins that it waits for, each with its timeout.
    holds: Vec<(usize, Duration)>,
    since: Duration,
    /// Set once every Permit plugin has answered.
    is_waiting: bool,
}

impl WaitingPod {
    pub fn deadline(&self) -> Option<Duration> {
        self.holds
            .iter()
            .map(|&(_, timeout)| self.since + timeout)
            .min()
    }
}

impl Scheduler {
    pub(super) fn effects(&self) -> Effects {
        Effects::new(
            self.waiting
                .iter()
                .filter(|(_, flight)| flight.is_waiting)
                .map(|(&id, _)| id)
                .collect(),
        )
    }

    /// Calls each plugin of a phase, carrying out its requests, until one returns `Some`.
    fn run_phase<T>(
        &mut self,
        id: PodId,
        (profile, node): (usize, NodeId),
        plugins: impl Fn(&[usize], usize) -> Option<usize>,
        phase: Phase,
        mut call: impl FnMut(usize, &dyn Plugin, &Cluster, &Pod, NodeId, &mut Effects) -> Option<T>,
    ) -> Option<(usize, T)> {
        for turn in 0.. {
            let (profile, mut effects) = (&self.settings.profiles[profile], self.effects());
            let index = plugins(profile.order(phase), turn)?;
            let result = call(
                index,
                &*profile.plugins[index],
                &self.cluster,
                self.cluster.pod(id),
                node,
                &mut effects,
            );
            effects.attribute_to(index);
            self.carry_out(id, effects);
            if let Some(result) = result {
                return Some((index, result));
            }
        }
        None
    }

    pub(super) fn start_binding(&mut self, id: PodId, profile: usize, ranking: &Ranking) {
        let (node, ties) = ranking.choice();
        let mut assumed = self.cluster.pod(id).clone();
        (assumed.node_name, assumed.status.nominated_node_name) =
            (Some(self.cluster.node(node).meta.name), None);
        let unassumed = self.cluster.update_pod(id, Arc::new(assumed));
        self.cluster.set_nomination(id, None);
        let since = self.cluster.elapsed();
        self.waiting.insert(
            id,
            WaitingPod {
                profile,
                node,
                ties,
                unassumed,
                originals: Vec::new(),
                holds: Vec::new(),
                since,
                is_waiting: false,
            },
        );

        let (at, mut holds) = ((profile, node), Vec::new());
        let refusal = self.run_phase(
            id,
            at,
            forwards,
            Phase::Reserve,
            |_, plugin, cluster, pod, node, effects| {
                plugin
                    .as_reserve()?
                    .reserve(cluster, pod, node, effects)
                    .err()
            },
        );
        let refusal = refusal.or_else(|| {
            self.run_phase(
                id,
                at,
                forwards,
                Phase::Permit,
                |index, plugin, cluster, pod, node, effects| {
                    match plugin.as_permit()?.permit(cluster, pod, node, effects) {
                        Permission::Allow => {}
                        Permission::Wait(timeout) => holds.push((index, timeout.min(MAX_WAIT))),
                        Permission::Refuse(refusal) => return Some(refusal),
                    }
                    None
                },
            )
        });
        match (refusal, self.waiting.get_mut(&id)) {
            (Some((plugin, refusal)), _) => self.abort(id, plugin, refusal, false),
            (None, Some(flight)) if !holds.is_empty() => {
                (flight.holds, flight.is_waiting) = (holds, true);
                self.record(id, Happening::WaitingAtPermit(node));
            }
            (None, _) => self.finish_binding(id),
        }
    }

    fn finish_binding(&mut self, id: PodId) {
        let Some(flight) = self.waiting.get_mut(&id) else {
            return;
        };
        flight.is_waiting = false;
        let at = (flight.profile, flight.node);
        let refusal = self.run_phase(
            id,
            at,
            forwards,
            Phase::PreBind,
            |_, plugin, cluster, pod, node, effects| {
                plugin
                    .as_pre_bind()?
                    .pre_bind(cluster, pod, node, effects)
                    .err()
                    .map(Err)
            },
        );
        let outcome = refusal.or_else(|| {
            self.run_phase(
                id,
                at,
                forwards,
                Phase::Bind,
                |_, plugin, cluster, pod, node, effects| {
                    plugin
                        .as_bind()?
                        .bind(cluster, pod, node, effects)
                        .map(|is_bound| is_bound.then_some(()))
                        .transpose()
                },
            )
        });
        if let (plugin, Err(refusal)) = outcome.unwrap_or_else(|| {
            (
                0,
                Err(Refusal::Error("no Bind plugin bound the pod".into())),
            )
        }) {
            return self.abort(id, plugin, refusal, true);
        }
        let Some(flight) = self.waiting.remove(&id) else {
            return;
        };
        self.queue.remove(id);
        self.queue.note_progress();
        self.record(id, Happening::Bound(flight.node, flight.ties));
        self.run_phase(
            id,
            at,
            forwards,
            Phase::PostBind,
            |_, plugin, cluster, pod, node, effects| -> Option<()> {
                plugin
                    .as_post_bind()?
                    .post_bind(cluster, pod, node, effects);
                None
            },
        );
        self.emit(
            EventResource::Pod,
            Actions::ADD,
            Change::Pod(None, Some(self.cluster.shared_pod(id))),
            None,
        );
        if self.settings.release.behaviour.binding_frees_nomination {
            self.emit_lost_nomination(&flight.unassumed);
        }
        self.emit(
            EventResource::PendingPod,
            Actions::DELETE,
            Change::Pod(Some(flight.unassumed), None),
            None,
        );
    }

    /// Gives up the pod's node and sends it back to the queue. Only a late failure is announced to other pods.
    pub(super) fn abort(&mut self, id: PodId, plugin: usize, refusal: Refusal, is_late: bool) {
        let Some(flight) = self.waiting.get_mut(&id) else {
            return;
        };
        flight.is_waiting = false;
        let at = (flight.profile, flight.node);
        self.run_phase(
            id,
            at,
            backwards,
            Phase::Reserve,
            |_, plugin, cluster, pod, node, effects| -> Option<()> {
                plugin.as_reserve()?.unreserve(cluster, pod, node, effects);
                None
            },
        );
        let Some(flight) = self.waiting.remove(&id) else {
            return;
        };
        for (kind, key, original) in flight.originals.into_iter().rev() {
            match original {
                Some(object) => self.cluster.put_object(object),
                None => self.cluster.remove_object(kind, key),
            };
        }
        let mut pending = self.cluster.pod(id).clone();
        pending.node_name = None;
        let assumed = self.cluster.update_pod(id, Arc::new(pending));
        let rejected = |reason| {
            Failure::outright(
                format!("0/1 nodes are available: 1 {reason}."),
                PluginSet::of(plugin),
            )
        };
        let failure = match refusal {
            Refusal::Unschedulable(reason) => rejected(reason),
            Refusal::Pending(reason) => Failure {
                pending: PluginSet::of(plugin),
                ..rejected(reason)
            },
            Refusal::Error(message) => Failure::outright(message, PluginSet::default()),
        };
        self.fail(id, &Arc::new(failure));
        if is_late {
            self.emit(
                EventResource::Pod,
                Actions::DELETE,
                Change::Pod(Some(assumed), None),
                None,
            );
        }
    }

    pub(super) fn expire_waits(&mut self) {
        let now = self.cluster.elapsed();
        let overdue = |(&id, flight): (&PodId, &WaitingPod)| {
            let &(plugin, timeout) = flight
                .holds
                .iter()
                .find(|&&(_, timeout)| flight.since + timeout <= now)?;
            Some((id, plugin, timeout, flight.profile))
        };
        while let Some((id, plugin, timeout, profile)) = self.waiting.iter().find_map(overdue) {
            let name = self.settings.profiles[profile].plugins[plugin].name();
            let reason = format!(
                "rejected due to timeout after waiting {} at plugin {name}",
                format_duration(timeout)
            );
            self.abort(id, plugin, Refusal::Unschedulable(reason), true);
        }
    }

    /// Does what plugins asked for while they were handling the pod `id`.
    pub(super) fn carry_out(&mut self, id: PodId, effects: Effects) {
        for (plugin, effect) in effects.into_requests() {
            match effect {
                PluginRequest::Assume(object) => {
                    let (kind, key) = (object.kind(), object.key());
                    let original = self.cluster.put_object(object);
                    self.waiting
                        .get_mut(&id)
                        .into_iter()
                        .for_each(|flight| flight.originals.push((kind, key, original.clone())));
                }
                PluginRequest::Write(object) => {
                    let mut old = self.cluster.put_object(object.clone());
                    if let Some(flight) = self.waiting.get_mut(&id) {
                        let assumed = flight.originals.extract_if(.., |(kind, key, _)| {
                            (*kind, *key) == (object.kind(), object.key())
                        });
                        old = assumed
                            .reduce(|first, _| first)
                            .map_or(old, |(.., original)| original);
                    }
                    self.emit_object(old, Some(object));
                }
                PluginRequest::Activate(pod) => {
                    self.with_queue(|queue, cx| queue.activate(cx, pod))
                }
                PluginRequest::Allow(pod) => self.answer_waiter(pod, plugin, None),
                PluginRequest::Reject(pod, reason) => self.answer_waiter(pod, plugin, Some(reason)),
                PluginRequest::Warn(caveat) => self.record(id, Happening::Caveat(caveat)),
            }
        }
    }

    /// Notes that a wait is over. Acting on it here would recurse once for each member of a gang.
    fn answer_waiter(&mut self, id: PodId, plugin: usize, rejection: Option<String>) {
        let Some(flight) = self.waiting.get_mut(&id).filter(|flight| flight.is_waiting) else {
            return;
        };
        flight
            .holds
            .retain(|&(holder, _)| holder != plugin && rejection.is_none());
        if flight.holds.is_empty() {
            flight.is_waiting = false;
            self.answered.push_back((id, plugin, rejection));
        }
    }

    /// Binds or sends back the pods whose wait is over.
    pub(super) fn release_waiters(&mut self) {
        while let Some((id, plugin, rejection)) = self.answered.pop_front() {
            match rejection {
                None => self.finish_binding(id),
                Some(reason) => self.abort(id, plugin, Refusal::Unschedulable(reason), true),
            }
        }
    }
}

fn forwards(order: &[usize], turn: usize) -> Option<usize> {
    order.get(turn).copied()
}

fn backwards(order: &[usize], turn: usize) -> Option<usize> {
    order.iter().rev().nth(turn).copied()
}
