//! Coscheduling, from kubernetes-sigs/scheduler-plugins: the pods of a PodGroup are bound together
//! or not at all.
//!
//! The plugin itself is written against the public plugin API alone.
//!
//! Upstream: `pkg/coscheduling/coscheduling.go` in that project.

mod gang;

use std::{
    cell::{RefCell, RefMut},
    collections::BTreeMap,
    time::Duration,
};

use serde::Deserialize;

use super::extension::Extension;
use crate::{
    framework::{
        Actions, Attempt, ClusterEvent, Code, Effects, EventResource, Permission, Permit, Phase,
        Plugin, PostFilter, PostFilterResult, PreFilter, Prepared, Profile, QueueSort, QueueTimes,
        Rank, Refusal, Reserve,
    },
    model::{Cluster, Invalid, Key, NodeId, Pod, Resource},
};
use gang::{Gang, PodGroup, group_name};

const NAME: &str = "Coscheduling";
const REJECTED_IN_POST_FILTER: &str = "optimistic rejection in PostFilter";
const REJECTED_IN_UNRESERVE: &str = "rejection in Unreserve";
/// The labels and annotations that form a gang for older Coscheduling releases, Volcano,
/// Koordinator and YuniKorn.
const OTHER_GANG_MARKS: [&str; 5] = [
    "pod-group.scheduling.sigs.k8s.io",
    "pod-group.scheduling.sigs.k8s.io/name",
    "scheduling.k8s.io/group-name",
    "gang.scheduling.koordinator.sh/name",
    "yunikorn.apache.org/task-group-name",
];

#[derive(Clone, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
struct CoschedulingArgs {
    permit_waiting_time_seconds: u32,
    pod_group_backoff_seconds: u32,
    pod_group_reject_percentage: u32,
}

impl Default for CoschedulingArgs {
    fn default() -> Self {
        Self {
            permit_waiting_time_seconds: 60,
            pod_group_backoff_seconds: 0,
            pod_group_reject_percentage: 10,
        }
    }
}

/// What the plugin remembers about a group, in virtual time.
#[derive(Clone, Default)]
struct GroupState {
    has_resources_until: Duration,
    backs_off_until: Duration,
    last_failure: Option<Duration>,
}

#[derive(Clone)]
struct Coscheduling {
    args: CoschedulingArgs,
    groups: RefCell<BTreeMap<Key, GroupState>>,
}

pub fn extension() -> Extension {
    let mut extension = Extension::new(NAME, |args| {
        let args: CoschedulingArgs = args.parse()?;
        if args.pod_group_reject_percentage > 100 {
            return Err(Invalid::at(
                "podGroupRejectPercentage",
                "must be from 0 to 100",
            ));
        }
        Ok(Box::new(Coscheduling {
            args,
            groups: RefCell::default(),
        }))
    });
    for mark in OTHER_GANG_MARKS {
        extension = extension.reads_annotations(mark);
    }
    extension.reads(PodGroup::KIND).only_when_configured()
}

/// Whether a pod got this reason because the rest of its gang failed.
pub fn is_gang_rejection(reason: &str) -> bool {
    [REJECTED_IN_POST_FILTER, REJECTED_IN_UNRESERVE].contains(&reason)
}

/// A warning if the pod is marked as part of a gang that this plugin, enabled or not, will not hold
/// together.
pub fn gang_caveat(cluster: &Cluster, pod: &Pod, profile: &Profile) -> Option<String> {
    let Some(name) = group_name(pod) else {
        let is_set = |mark: &&str| {
            pod.labels()
                .get(mark)
                .or(pod.annotations().get(mark))
                .is_some()
        };
        let mark = OTHER_GANG_MARKS.into_iter().find(is_set)?;
        return Some(format!(
            "Gangs marked with {mark} are not modelled, so these pods are placed one by one"
        ));
    };
    if profile
        .in_phase(Phase::Permit)
        .all(|(_, plugin)| plugin.name() != NAME)
    {
        return Some(format!(
            "The profile {:?} does not run {NAME} at permit, so a gang may land in part. If your \
             scheduler does, pass its config with --scheduler-config. These pods name a PodGroup",
            profile.name
        ));
    }
    if cluster.get::<PodGroup>(pod.namespace(), name).is_none() {
        return Some(format!(
            "There is no PodGroup {name:?} of the API group {}, so {NAME} refuses to bind",
            PodGroup::KIND.group
        ));
    }
    None
}

/// The date of a moment in virtual time.
fn unix_millis(cluster: &Cluster, at: Duration) -> i64 {
    cluster.now().as_millisecond() - (cluster.elapsed() - at).as_millis() as i64
}

fn seconds(count: u32) -> Duration {
    Duration::from_secs(count.into())
}

impl Coscheduling {
    fn state(&self, group: Key) -> RefMut<'_, GroupState> {
        RefMut::map(self.groups.borrow_mut(), |groups| {
            groups.entry(group).or_default()
        })
    }

    /// Rejects the members that wait at Permit.
    fn give_up(&self, gang: &Gang<'_>, reason: &str, effects: &mut Effects) {
        for waiter in gang.waiters(effects) {
            effects.reject(waiter, reason);
        }
        let mut state = self.state(gang.key);
        state.has_resources_until = Duration::ZERO;
        state.last_failure = Some(gang.cluster.elapsed());
    }

    /// The time by which the queue orders a group's pods, in milliseconds; `None` for other pods.
    fn group_time(&self, cluster: &Cluster, pod: &Pod) -> Option<i64> {
        let name = group_name(pod)?;
        let group = cluster.get::<PodGroup>(pod.namespace(), name)?;
        if let Some(failed) = self.state(Key::new(pod.namespace(), name)).last_failure {
            // A failure at this very instant still comes after everything that was queued at it.
            return Some(unix_millis(cluster, failed) + 1);
        }
        let created = group.metadata.creation_timestamp.as_ref()?;
        Some(created.0.as_millisecond())
    }

    fn pre_filter_rejection(&self, gang: &Gang<'_>, pod: &Pod) -> Option<String> {
        let now = gang.cluster.elapsed();
        let name = pod.name();
        let mut state = self.state(gang.key);
        if now < state.backs_off_until {
            return Some(format!("podGroup {} failed recently", gang.key));
        }
        if gang.members.len() < gang.min_member() {
            let present = gang.members.len();
            let min_member = gang.min_member();
            return Some(format!(
                "pre-filter pod {name} cannot find enough sibling pods, current pods number: \
                 {present}, minMember of group: {min_member}"
            ));
        }
        if gang.count(|member| !member.is_gated()) < gang.min_member() {
            return Some(format!(
                "pre-filter pod {name} cannot proceed due to gated pods in the same PodGroup"
            ));
        }
        if gang.group.spec.min_resources.is_some() && now >= state.has_resources_until {
            let gaps = gang.shortfall();
            if !gaps.is_empty() {
                return Some(format!("resource gap: map[{}]", gaps.join(" ")));
            }
            state.has_resources_until = now + seconds(self.args.permit_waiting_time_seconds);
        }
        None
    }
}

impl Plugin for Coscheduling {
    fn name(&self) -> &'static str {
        NAME
    }

    fn interests(&self) -> Option<Vec<ClusterEvent>> {
        Some(vec![
            ClusterEvent::new(EventResource::Pod, Actions::ADD, "any pod is placed"),
            ClusterEvent::new(
                EventResource::Object(PodGroup::KIND),
                Actions::ADD | Actions::UPDATE,
                "a PodGroup is added or changed",
            ),
        ])
    }

    fn treats_replicas_alike(&self, pod: &Pod) -> bool {
        group_name(pod).is_none()
    }

    fn as_queue_sort(&self) -> Option<&dyn QueueSort> {
        Some(self)
    }

    fn as_pre_filter(&self) -> Option<&dyn PreFilter> {
        Some(self)
    }

    fn as_post_filter(&self) -> Option<&dyn PostFilter> {
        Some(self)
    }

    fn as_reserve(&self) -> Option<&dyn Reserve> {
        Some(self)
    }

    fn as_permit(&self) -> Option<&dyn Permit> {
        Some(self)
    }
}

impl QueueSort for Coscheduling {
    /// A group's pods share one time, which keeps them together in the queue.
    fn rank(&self, cluster: &Cluster, pod: &Pod, times: QueueTimes) -> Rank {
        let time = self
            .group_time(cluster, pod)
            .unwrap_or_else(|| unix_millis(cluster, times.first));
        Rank::new(-i64::from(pod.priority()), time).then_by(pod.key())
    }
}

impl PreFilter for Coscheduling {
    fn pre_filter<'a>(&'a self, cluster: &'a Cluster, pod: &'a Pod) -> Prepared<'a> {
        if let Some(gang) = Gang::of(cluster, pod)
            && let Some(reason) = self.pre_filter_rejection(&gang, pod)
        {
            return Prepared::Reject(Code::Unresolvable, reason);
        }
        Prepared::Skip
    }
}

impl PostFilter for Coscheduling {
    fn post_filter(&self, attempt: &Attempt<'_>, effects: &mut Effects) -> PostFilterResult {
        let cluster = attempt.cluster();
        let pod = attempt.pod();
        let Some(gang) = Gang::of(cluster, pod) else {
            return PostFilterResult::None("can not find pod group".into());
        };
        let missing = gang.min_member().saturating_sub(gang.assigned());
        if missing * 100 <= gang.min_member() * self.args.pod_group_reject_percentage as usize {
            return PostFilterResult::None(String::new());
        }
        self.give_up(&gang, REJECTED_IN_POST_FILTER, effects);
        let now = cluster.elapsed();
        let mut state = self.state(gang.key);
        if gang.members.len() >= gang.min_member() && now >= state.backs_off_until {
            state.backs_off_until = now + seconds(self.args.pod_group_backoff_seconds);
        }
        PostFilterResult::None(format!(
            "PodGroup {} gets rejected due to Pod {} is unschedulable even after PostFilter",
            gang.key,
            pod.name()
        ))
    }
}

impl Reserve for Coscheduling {
    fn reserve(
        &self,
        _cluster: &Cluster,
        _pod: &Pod,
        _node: NodeId,
        _effects: &mut Effects,
    ) -> Result<(), Refusal> {
        Ok(())
    }

    fn unreserve(&self, cluster: &Cluster, pod: &Pod, _node: NodeId, effects: &mut Effects) {
        if let Some(gang) = Gang::of(cluster, pod) {
            self.give_up(&gang, REJECTED_IN_UNRESERVE, effects);
        }
    }
}

impl Permit for Coscheduling {
    fn permit(
        &self,
        cluster: &Cluster,
        pod: &Pod,
        _node: NodeId,
        effects: &mut Effects,
    ) -> Permission {
        if group_name(pod).is_none() {
            return Permission::Allow;
        }
        let Some(gang) = Gang::of(cluster, pod) else {
            return Permission::Refuse(Refusal::Unschedulable("PodGroup not found".into()));
        };
        let assigned = gang.assigned();
        if assigned >= gang.min_member() {
            for waiter in gang.waiters(effects) {
                effects.allow(waiter);
            }
            return Permission::Allow;
        }
        // The first member to get a node brings the others to the active queue.
        if assigned == 1 {
            for &member in &gang.members {
                if cluster.pod(member).key() != pod.key() {
                    effects.activate(member);
                }
            }
        }
        let timeout = gang.group.spec.schedule_timeout_seconds;
        Permission::Wait(seconds(
            timeout.unwrap_or(self.args.permit_waiting_time_seconds),
        ))
    }
}
