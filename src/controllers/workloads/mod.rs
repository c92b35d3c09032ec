//! The controllers that keep workloads' pods running. Each looks at one workload and takes one step towards its spec.

mod adoption;
pub mod daemon_set;
mod deployment;
mod extra;
mod job;
mod pass;
mod replica_set;
mod stateful_set;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

pub use adoption::adopt_orphans;

use super::{Action, Names};
use crate::model::{Cluster, Key, Kind, Labels, NodeId, Object, Pod, PodId, Workload, kinds};
use pass::Pass;

pub type WorkloadId = (Kind, Key);

pub fn id_of(object: &Object) -> WorkloadId {
    (object.kind(), object.key())
}

/// The workloads that this one controls: a Deployment's ReplicaSets, a CronJob's Jobs.
fn children<'a>(cluster: &'a Cluster, parent: &'a Object) -> impl Iterator<Item = &'a Object> {
    let kind = if parent.kind() == kinds::CRON_JOB {
        kinds::JOB
    } else {
        kinds::REPLICA_SET
    };
    let can_have_any = parent.kind() == kinds::CRON_JOB
        || parent.kind() == kinds::DEPLOYMENT
        || is_foreign(parent.kind());
    can_have_any
        .then(|| cluster.children(kind, parent))
        .into_iter()
        .flatten()
}

/// The workload's pods, over all revisions.
pub fn pods_of(cluster: &Cluster, workload: &Object) -> Vec<PodId> {
    let owners = [workload].into_iter().chain(children(cluster, workload));
    owners
        .flat_map(|owner| cluster.pods_owned_by(owner.kind().name, owner.key()))
        .copied()
        .collect()
}

/// Whether the kind is one that we know only by its pod template.
pub fn is_foreign(kind: Kind) -> bool {
    !kinds::BUILT_IN.contains(&kind)
}

/// The workload whose controller, as modelled here, replaces this pod.
pub fn manager<'a>(cluster: &'a Cluster, pod: &Pod) -> Option<&'a Object> {
    let owner = cluster.owner(pod.meta.namespace, pod.meta.controller()?)?;
    let makes_pods = !is_foreign(owner.kind())
        && owner.kind() != kinds::CRON_JOB
        && owner.kind() != kinds::DEPLOYMENT;
    (makes_pods && owner.get::<Workload>()?.template().is_some()).then_some(owner)
}

/// Whether the pod's controller would let go of it, and replace it, if it had these labels.
pub fn is_released(cluster: &Cluster, pod: &Pod, labels: &Labels) -> bool {
    let selector = manager(cluster, pod).and_then(|owner| owner.get::<Workload>()?.selector().ok());
    selector.is_some_and(|selector| selector.matches(pod.labels()) && !selector.matches(labels))
}

/// How many pods the workload wants.
pub fn desired(cluster: &Cluster, object: &Object) -> usize {
    let Some(workload) = object.get::<Workload>() else {
        return 0;
    };
    match object.kind() {
        kind if kind == kinds::DAEMON_SET => daemon_set::eligible_nodes(cluster, workload),
        kind if kind == kinds::JOB => job::wanted(workload),
        kind if kind == kinds::CRON_JOB => children(cluster, object)
            .map(|job| desired(cluster, job))
            .sum(),
        _ => workload.replicas(),
    }
}

/// Whether a change of template replaces the pods of this kind.
pub fn has_rollouts(kind: Kind) -> bool {
    [kinds::DEPLOYMENT, kinds::STATEFUL_SET, kinds::DAEMON_SET].contains(&kind) || is_foreign(kind)
}

/// What the workload controllers have left to do.
#[derive(Clone, Default)]
pub struct Workloads {
    due: BTreeSet<WorkloadId>,
    /// The workloads that a step changed, each with the replicas that it had before, until its controller has acted on that.
    changed: BTreeMap<WorkloadId, Option<usize>>,
    /// Nodes whose DaemonSet pods need a look.
    nodes: BTreeSet<NodeId>,
    /// By manager, the pods that it will replace.
    lost: BTreeMap<WorkloadId, VecDeque<PodId>>,
    job_losses: BTreeMap<Key, u32>,
    /// The managers whose pods the API server refused, to be retried when something gives.
    starved: BTreeSet<WorkloadId>,
}

impl Workloads {
    pub fn is_changed(&self, id: WorkloadId) -> bool {
        self.changed.contains_key(&id)
    }

    /// A step has created or changed the workload.
    pub fn note_change(&mut self, old: Option<&Object>, new: &Object) {
        self.changed.insert(
            id_of(new),
            old.and_then(Object::get).map(Workload::replicas),
        );
        self.due.insert(id_of(new));
    }

    /// The workload and whatever controls it need a look.
    pub fn wake(&mut self, cluster: &Cluster, object: &Object) {
        self.due.insert(id_of(object));
        let parent = object
            .controller()
            .and_then(|owner| cluster.owner(object.key().namespace, &owner));
        // A foreign controller that no step has touched has rules of its own, which are best left unguessed.
        self.due.extend(parent.map(id_of).filter(|&id| {
            id.0 == kinds::DEPLOYMENT || (is_foreign(id.0) && self.changed.contains_key(&id))
        }));
    }

    pub fn pod_changed(&mut self, cluster: &Cluster, pod: &Pod) {
        match manager(cluster, pod) {
            Some(owner) if owner.kind() == kinds::DAEMON_SET && !self.is_changed(id_of(owner)) => {
                self.nodes.extend(daemon_set::home(cluster, pod));
            }
            Some(owner) => self.wake(cluster, owner),
            None => {}
        }
    }

    pub fn pod_lost(&mut self, owner: &Object, id: PodId) {
        self.lost.entry(id_of(owner)).or_default().push_back(id);
        if owner.kind() == kinds::JOB {
            *self.job_losses.entry(owner.key()).or_default() += 1;
        }
    }

    pub fn node_changed(&mut self, id: NodeId) {
        self.nodes.insert(id);
    }

    pub fn starve(&mut self, id: WorkloadId, lost: Option<PodId>) {
        self.starved.insert(id);
        self.lost.entry(id).or_default().extend(lost);
    }

    pub fn retry_starved(&mut self) {
        self.due.append(&mut self.starved);
    }

    pub(super) fn respond(
        &mut self,
        cluster: &Cluster,
        names: &mut Names,
        actions: &mut Vec<Action>,
    ) {
        let already = actions.len();
        let nodes: Vec<_> = std::mem::take(&mut self.nodes)
            .into_iter()
            .filter(|&node| cluster.has_node(node))
            .collect();
        for object in cluster
            .objects(kinds::DAEMON_SET)
            .filter(|object| !nodes.is_empty() && !self.due.contains(&id_of(object)))
        {
            let lost = self.lost.entry(id_of(object)).or_default();
            Pass::new(cluster, object, names, lost, actions)
                .into_iter()
                .for_each(|mut pass| daemon_set::cover(&mut pass, &nodes));
        }
        // A Deployment goes by its ReplicaSets' pods, so it waits until those have caught up with their specs.
        let has_children = |&(kind, _): &WorkloadId| kind == kinds::DEPLOYMENT || is_foreign(kind);
        let (parents, others): (BTreeSet<_>, _) = std::mem::take(&mut self.due)
            .into_iter()
            .partition(has_children);
        others
            .into_iter()
            .for_each(|id| self.reconcile(cluster, id, names, actions));
        if actions.len() > already {
            self.due = parents;
        } else {
            parents
                .into_iter()
                .for_each(|id| self.reconcile(cluster, id, names, actions));
        }
    }

    fn reconcile(
        &mut self,
        cluster: &Cluster,
        id: WorkloadId,
        names: &mut Names,
        actions: &mut Vec<Action>,
    ) {
        let lost = self.lost.entry(id).or_default();
        let Some(mut pass) = cluster
            .object(id.0, id.1)
            .and_then(|object| Pass::new(cluster, object, names, lost, actions))
        else {
            return;
        };
        match id.0 {
            kind if kind == kinds::STATEFUL_SET => stateful_set::reconcile(&mut pass),
            kind if kind == kinds::DAEMON_SET => daemon_set::reconcile(&mut pass),
            kind if kind == kinds::JOB => {
                job::reconcile(&mut pass, self.job_losses.get(&id.1).copied().unwrap_or(0))
            }
            kind if kind == kinds::CRON_JOB => job::start_next_run(&mut pass),
            kind if kind == kinds::DEPLOYMENT
                || (is_foreign(kind) && pass.pods().next().is_none()) =>
            {
                deployment::reconcile(&mut pass, self.changed.get_mut(&id).and_then(Option::take));
            }
            _ => replica_set::reconcile(&mut pass),
        }
    }
}
