//! Which new pods fail as a pod of the input does.
//!
//! No container runs here, so the input is the only evidence. A new image is taken to work.

use jiff::SignedDuration;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::{Cluster, Key, Pod, PodId, REVISION_HASH, StartBlocker, Symbol};

/// The reasons for waiting that a container does not get over by itself.
const FAILURES: [&str; 8] = [
    "CrashLoopBackOff",
    "CreateContainerConfigError",
    "CreateContainerError",
    "ErrImageNeverPull",
    "ErrImagePull",
    "ImagePullBackOff",
    "InvalidImageName",
    "RunContainerError",
];

/// How long a pod may take to get ready: a Deployment's default progress deadline.
const WARM_UP: SignedDuration = SignedDuration::from_mins(10);

/// The input's pods that crash, cannot pull their image, or run without being ready.
#[derive(Default)]
pub struct FailingPods {
    by_pod: FxHashMap<Key, Failure>,
    /// For each workload, the failures that no ready pod of it contradicts.
    by_workload: FxHashMap<Key, Vec<(Scope, Failure)>>,
    /// Those that may be only warming up.
    starting: FxHashSet<Key>,
}

#[derive(Clone)]
pub struct Failure {
    pod: Key,
    /// `Pending` if a container never ran. A budget does not protect such a pod.
    pub phase: Option<Symbol>,
    reason: Option<Symbol>,
    images: Suspects,
    revision: Revision,
}

#[derive(Clone, PartialEq)]
enum Suspects {
    /// The status names the container that fails.
    One(Symbol),
    AnyOf(Vec<Symbol>),
}

/// A pod's ReplicaSet, or its StatefulSet's or DaemonSet's revision.
type Revision = (Option<Symbol>, Option<&'static str>);

/// Which of a workload's pods with the same image fail.
#[derive(Clone, Copy, PartialEq)]
enum Scope {
    EveryRevision,
    /// The image works in another revision, so the fault is elsewhere in the template.
    SameRevision,
    /// The pod may be only warming up. Replacing it is no cure, but other new pods start.
    Replacement,
}

impl FailingPods {
    pub fn of(cluster: &Cluster) -> Self {
        let mut failing = Self::default();
        for id in cluster.pods() {
            let Some(failure) = Failure::of(cluster, id) else {
                continue;
            };
            let mut scope = Scope::EveryRevision;
            if failure.reason.is_none() && may_be_starting(cluster, cluster.pod(id)) {
                scope = Scope::Replacement;
                failing.starting.insert(failure.pod);
            }
            if let Some(workload) = workload_key(cluster, cluster.pod(id)) {
                let known = failing.by_workload.entry(workload).or_default();
                if !known
                    .iter()
                    .any(|(its_scope, other)| *its_scope == scope && other.is_like(&failure))
                {
                    known.push((scope, failure.clone()));
                }
            }
            // A pod that is merely not ready may be alone in that, and its replacement fine.
            if failure.reason.is_some() {
                failing.by_pod.insert(failure.pod, failure);
            }
        }
        if !failing.by_workload.is_empty() {
            for pod in cluster.pods().map(|id| cluster.pod(id)) {
                if pod.is_ready() {
                    failing.narrow_by(cluster, pod);
                }
            }
        }
        failing
    }

    /// A ready pod shows that its revision works, and that its images can.
    fn narrow_by(&mut self, cluster: &Cluster, ready: &Pod) {
        let failures = workload_key(cluster, ready).and_then(|key| self.by_workload.get_mut(&key));
        let Some(failures) = failures else { return };
        failures.retain(|(_, failure)| failure.revision != revision_of(ready));
        for (scope, failure) in failures {
            if *scope == Scope::EveryRevision && failure.shares_image_with(ready) {
                *scope = Scope::SameRevision;
            }
        }
    }

    /// How the pod fails, if it does. `replaces` is the pod whose place it takes.
    pub fn failure_of(
        &self,
        cluster: &Cluster,
        pod: &Pod,
        replaces: Option<PodId>,
    ) -> Option<&Failure> {
        if self.is_empty() {
            return None;
        }
        let inherited = replaces.and_then(|old| self.own_failure(cluster.pod(old)));
        if let Some(failure) = inherited
            && failure.shares_image_with(pod)
            && failure.revision == revision_of(pod)
        {
            return Some(failure);
        }
        let failures = self.by_workload.get(&workload_key(cluster, pod)?)?;
        let (_, failure) = failures.iter().find(|(scope, failure)| {
            let is_in_scope = match scope {
                Scope::EveryRevision => true,
                Scope::SameRevision => failure.revision == revision_of(pod),
                Scope::Replacement => {
                    failure.revision == revision_of(pod)
                        && replaces.is_some_and(|old| self.is_starting(cluster.pod(old)))
                }
            };
            is_in_scope && failure.shares_image_with(pod)
        })?;
        Some(failure)
    }

    /// The pod of the input that may be only warming up, and so leaves this pod's start in doubt.
    pub fn doubt_about(&self, cluster: &Cluster, pod: &Pod) -> Option<Key> {
        if self.starting.is_empty() {
            return None;
        }
        let failures = self.by_workload.get(&workload_key(cluster, pod)?)?;
        let (_, failure) = failures.iter().find(|(scope, failure)| {
            *scope == Scope::Replacement && failure.shares_image_with(pod)
        })?;
        Some(failure.pod)
    }

    fn is_starting(&self, pod: &Pod) -> bool {
        match pod.start_blocker() {
            Some(StartBlocker::FailsLike { pod, .. }) => self.starting.contains(&pod),
            _ => self.starting.contains(&pod.key()),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.by_pod.is_empty() && self.by_workload.is_empty()
    }

    fn own_failure(&self, pod: &Pod) -> Option<&Failure> {
        match pod.start_blocker() {
            Some(StartBlocker::FailsLike { pod, .. }) => self.by_pod.get(&pod),
            _ => self.by_pod.get(&pod.key()),
        }
    }
}

impl Failure {
    fn of(cluster: &Cluster, id: PodId) -> Option<Self> {
        let pod = cluster.pod(id);
        if pod.is_ready() || pod.is_terminating() {
            return None;
        }
        // A node that is not ready makes its pods unready, whatever they run.
        if !cluster.node(cluster.node_of(id)?).is_ready() {
            return None;
        }
        let (reason, images) = match failing_container(pod) {
            Some((reason, image)) => (Some(reason), Suspects::One(image)),
            None if pod.is_running() && pod.status.condition("Ready").is_some() => {
                (None, Suspects::AnyOf(images_of(pod).collect()))
            }
            None => return None,
        };
        Some(Self {
            pod: pod.key(),
            phase: pod.status.phase,
            reason,
            images,
            revision: revision_of(pod),
        })
    }

    pub fn as_blocker(&self) -> StartBlocker {
        StartBlocker::FailsLike {
            pod: self.pod,
            reason: self.reason,
        }
    }

    fn is_like(&self, other: &Self) -> bool {
        self.revision == other.revision && self.images == other.images
    }

    fn shares_image_with(&self, pod: &Pod) -> bool {
        match &self.images {
            Suspects::One(suspect) => images_of(pod).any(|image| image == *suspect),
            Suspects::AnyOf(suspects) => images_of(pod).all(|image| suspects.contains(&image)),
        }
    }
}

/// Whether it has never restarted, and has been unready only for a short time.
fn may_be_starting(cluster: &Cluster, pod: &Pod) -> bool {
    let has_restarted = pod.status.all_containers().any(|it| it.restart_count > 0);
    let ready = pod.status.condition("Ready");
    let since = ready
        .and_then(|it| it.last_transition_time)
        .or(pod.status.start_time);
    !has_restarted && since.is_some_and(|since| cluster.now().duration_since(since) < WARM_UP)
}

/// The reason and the image of the first container that fails.
fn failing_container(pod: &Pod) -> Option<(Symbol, Symbol)> {
    pod.status.all_containers().find_map(|status| {
        let reason = status.state.waiting.as_ref()?.reason?;
        let mut containers = pod.spec().all_containers();
        let container = containers.find(|container| container.name == status.name)?;
        FAILURES
            .contains(&reason.as_str())
            .then_some((reason, container.image))
    })
}

fn images_of(pod: &Pod) -> impl Iterator<Item = Symbol> {
    pod.spec().all_containers().map(|container| container.image)
}

fn revision_of(pod: &Pod) -> Revision {
    let owner = pod.meta.controller().map(|owner| owner.name);
    (owner, pod.labels().get(REVISION_HASH))
}

fn workload_key(cluster: &Cluster, pod: &Pod) -> Option<Key> {
    match cluster.workload_of(pod) {
        Some(workload) => Some(workload.key()),
        None => pod.owner().map(|(_, owner)| owner),
    }
}
