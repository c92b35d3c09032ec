//! Turns events into workloads that need a look, and hands each to the controller of its kind.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::{
    cron_job, daemon_set, deployment,
    desired::desired,
    job,
    ownership::{WorkloadId, has_replica_sets, id_of, manager, manager_named, parent},
    replica_set, stateful_set,
    sync::WorkloadSync,
};
use crate::{
    api_server::{ApiServer, Author, Removal, WatchEvent},
    controllers::controller::{Context, Controller, Write},
    model::{
        Cluster, Key, NodeId, Object, Pod, PodId, PodTemplate, Workload,
        kinds::{self, is_foreign},
    },
};

/// What the workload controllers have left to do.
///
/// A workload gets a look only once something has happened to it, so an input that was caught in
/// the middle of a change stays as it is.
#[derive(Clone, Default)]
pub struct Workloads {
    due: BTreeSet<WorkloadId>,
    /// The workloads that a step has written.
    changed: BTreeSet<WorkloadId>,
    /// The replicas that a workload had before a step, until its controller has acted on that.
    replicas_before: BTreeMap<WorkloadId, usize>,
    /// Nodes whose DaemonSet pods need a look.
    nodes: BTreeSet<NodeId>,
    /// By manager, the pods that it will replace.
    lost: BTreeMap<WorkloadId, VecDeque<PodId>>,
    /// By Job, how many of its pods the simulation has deleted.
    job_failures: BTreeMap<Key, u32>,
    /// The managers whose pods the API server refused, to be retried when something gives.
    refused: BTreeSet<WorkloadId>,
}

impl Controller for Workloads {
    fn on_event(&mut self, event: &WatchEvent, cx: &mut Context<'_>) {
        match event {
            WatchEvent::PodCreated { pod, .. } => self.wake_manager_of(*pod, cx),
            WatchEvent::PodUpdated { pod, old, new } => {
                if cx.shared.input_ends_at.is_none_or(|end| *pod >= end) {
                    self.wake_manager_of(*pod, cx);
                }
                if old.labels() != new.labels() {
                    release_if_unselected(*pod, old, cx);
                }
            }
            WatchEvent::PodTerminating { pod, why, .. } => {
                self.wake_manager_of(*pod, cx);
                self.note_loss(*pod, why, cx);
            }
            WatchEvent::PodGone(pod) => {
                self.wake_manager_of(*pod, cx);
                self.due.append(&mut self.refused);
            }
            WatchEvent::PodRefused {
                namespace,
                owner,
                replaces,
                ..
            } => {
                if let Some(manager) = manager_named(cx.cluster, *namespace, owner) {
                    self.refused.insert(id_of(manager));
                    self.lost
                        .entry(id_of(manager))
                        .or_default()
                        .extend(replaces);
                }
            }
            WatchEvent::NodeUpdated { node, .. } => {
                self.nodes.insert(*node);
            }
            WatchEvent::ObjectWritten { old, new, by } => {
                self.object_written(old.as_deref(), new, *by, cx);
            }
            WatchEvent::ObjectDeleted(object) => {
                if let Some(parent) = parent(cx.cluster, object) {
                    self.wake(cx.cluster, parent);
                }
                self.due.append(&mut self.refused);
            }
            _ => {}
        }
    }

    fn sync(&mut self, cx: &mut Context<'_>) {
        self.sync_changed_nodes(cx);
        let due = std::mem::take(&mut self.due).into_iter();
        let (parents, others): (BTreeSet<_>, _) = due.partition(|id| has_replica_sets(id.0));
        for id in others {
            self.sync_workload(id, cx);
        }
        // A Deployment goes by its ReplicaSets' pods, so it waits until those have caught up with
        // their specs.
        if !cx.writes.is_empty() {
            self.due = parents;
            return;
        }
        for id in parents {
            self.sync_workload(id, cx);
        }
    }
}

impl Workloads {
    /// The workload and whatever controls it need a look.
    fn wake(&mut self, cluster: &Cluster, object: &Object) {
        self.due.insert(id_of(object));
        let Some(parent) = parent(cluster, object) else {
            return;
        };
        // A foreign controller that no step has touched has rules of its own, which are best left
        // unguessed.
        let is_touched = is_foreign(parent.kind()) && self.changed.contains(&id_of(parent));
        if parent.kind() == kinds::DEPLOYMENT || is_touched {
            self.due.insert(id_of(parent));
        }
    }

    fn wake_manager_of(&mut self, id: PodId, cx: &Context<'_>) {
        let pod = cx.cluster.pod(id);
        let Some(manager) = manager(cx.cluster, pod) else {
            return;
        };
        if cx.shared.disowned.contains(&id) {
            return;
        }
        if manager.kind() != kinds::DAEMON_SET || self.changed.contains(&id_of(manager)) {
            self.wake(cx.cluster, manager);
        } else if let Some(node) = daemon_set::home(cx.cluster, pod) {
            self.nodes.insert(node);
        }
    }

    fn note_loss(&mut self, id: PodId, why: &Removal, cx: &Context<'_>) {
        let Some(manager) = manager(cx.cluster, cx.cluster.pod(id)) else {
            return;
        };
        // A StatefulSet's pod comes back under its own name, so even one that is rolled has a
        // successor.
        let is_unwanted = *why == Removal::Retired && manager.kind() != kinds::STATEFUL_SET;
        if is_unwanted || cx.shared.disowned.contains(&id) {
            return;
        }
        self.lost.entry(id_of(manager)).or_default().push_back(id);
        if manager.kind() == kinds::JOB {
            *self.job_failures.entry(manager.key()).or_default() += 1;
        }
    }

    fn object_written(
        &mut self,
        old: Option<&Object>,
        new: &Object,
        by: Author,
        cx: &mut Context<'_>,
    ) {
        if ApiServer::admits_pods_by(new.kind()) {
            self.due.append(&mut self.refused);
        }
        let Some(workload) = new.get::<Workload>() else {
            return;
        };
        match by {
            Author::User => {
                let old = old.and_then(Object::get::<Workload>);
                match old {
                    Some(old) => self.replicas_before.insert(id_of(new), old.replicas()),
                    None => self.replicas_before.remove(&id_of(new)),
                };
                self.changed.insert(id_of(new));
                self.due.insert(id_of(new));
                warn_of_limits(new, old, workload, cx);
            }
            Author::Controller => self.wake(cx.cluster, new),
            Author::Input => {}
        }
    }

    /// DaemonSets that are not due anyway look only at the nodes that have changed.
    fn sync_changed_nodes(&mut self, cx: &mut Context<'_>) {
        let cluster = cx.cluster;
        let mut nodes = Vec::from_iter(std::mem::take(&mut self.nodes));
        nodes.retain(|&node| cluster.has_node(node));
        if nodes.is_empty() {
            return;
        }
        for object in cluster.objects(kinds::DAEMON_SET) {
            if self.due.contains(&id_of(object)) {
                continue;
            }
            let lost = self.lost.entry(id_of(object)).or_default();
            if let Some(mut sync) = WorkloadSync::new(object, lost, cx) {
                daemon_set::sync_nodes(&mut sync, &nodes);
            }
        }
    }

    fn sync_workload(&mut self, id: WorkloadId, cx: &mut Context<'_>) {
        let (kind, key) = id;
        let Some(object) = cx.cluster.object(kind, key) else {
            return;
        };
        let lost = self.lost.entry(id).or_default();
        let Some(sync) = &mut WorkloadSync::new(object, lost, cx) else {
            return;
        };
        // A foreign kind is taken to be like a Deployment, unless it owns pods itself.
        let is_like_deployment = is_foreign(kind) && sync.pods().next().is_none();
        if kind == kinds::DEPLOYMENT || is_like_deployment {
            deployment::sync(sync, self.replicas_before.remove(&id));
        } else if kind == kinds::STATEFUL_SET {
            stateful_set::sync(sync);
        } else if kind == kinds::DAEMON_SET {
            daemon_set::sync(sync);
        } else if kind == kinds::JOB {
            job::sync(sync, self.job_failures.get(&key).copied().unwrap_or(0));
        } else if kind == kinds::CRON_JOB {
            cron_job::start_next_run(sync);
        } else {
            replica_set::sync(sync);
        }
    }
}

/// A controller lets go of a pod whose labels it no longer selects, and replaces it.
fn release_if_unselected(id: PodId, old: &Pod, cx: &mut Context<'_>) {
    let pod = cx.cluster.pod(id);
    if let Some(manager) = manager(cx.cluster, pod)
        && let Some(workload) = manager.get::<Workload>()
        && let Ok(selector) = workload.selector()
        && selector.matches(old.labels())
        && !selector.matches(pod.labels())
    {
        let mut released = pod.clone();
        released
            .meta
            .owner_references
            .retain(|owner| !owner.controller);
        cx.writes.push(Write::UpdatePodStatus(id, released.into()));
    }
}

/// Warns where the kind is not modelled, or no pod will put a new template to the test.
fn warn_of_limits(object: &Object, old: Option<&Workload>, new: &Workload, cx: &mut Context<'_>) {
    let kind = object.kind();
    if is_foreign(kind) {
        let warning = format!(
            "The kind {} is not modelled, so these are simulated as `replicas` copies of their pod \
             template",
            kind.name
        );
        cx.warnings.about(object.key(), warning);
    }
    let revision = |workload: &Workload| workload.template().and_then(PodTemplate::revision);
    if old.is_some_and(|old| revision(old) == revision(new)) {
        return;
    }
    let warning = if new.spec.paused || new.spec.suspend {
        "These workloads are paused or suspended, so their new pod template is not tried"
    } else if kind == kinds::DAEMON_SET && desired(cx.cluster, object) == 0 {
        "No node is eligible for these DaemonSets, so they run nowhere"
    } else if old.is_some() && new.updates_on_delete() {
        "These workloads update OnDelete, so their new pod template is tried only where a pod is \
         deleted or added"
    } else {
        return;
    };
    cx.warnings.about(object.key(), warning);
}
