//! Coscheduling, from kubernetes-sigs/scheduler-plugins: the pods of a PodGroup are bound together
//! or not at all.
//!
//! The plugin itself is written against the public plugin API alone.

use std::{cell::RefCell, collections::BTreeMap, time::Duration};

use itertools::Itertools;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use serde::{Deserialize, Serialize};

use super::Extension;
use crate::{
    framework::{
        Actions, Attempt, ClusterEvent, Code, Effects, EventResource, Permission, Permit, Phase,
        Plugin, PostFilter, PostFilterResult, PreFilter, Prepared, Profile, QueueSort, QueueTimes,
        Rank, Refusal, Reserve,
    },
    model::{
        Cluster, Content, Invalid, Key, Kind, NodeId, Pod, PodId, Quantity, Resource, Selector,
    },
};

const NAME: &str = "Coscheduling";
const GROUP_LABEL: &str = "scheduling.x-k8s.io/pod-group";
/// The labels and annotations that form a gang for older Coscheduling releases, Volcano,
/// Koordinator and YuniKorn.
const OTHER_GANG_MARKS: [&str; 5] = [
    "pod-group.scheduling.sigs.k8s.io",
    "pod-group.scheduling.sigs.k8s.io/name",
    "scheduling.k8s.io/group-name",
    "gang.scheduling.koordinator.sh/name",
    "yunikorn.apache.org/task-group-name",
];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct PodGroup {
    metadata: ObjectMeta,
    spec: GroupSpec,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct GroupSpec {
    min_member: u32,
    min_resources: Option<BTreeMap<String, Quantity>>,
    schedule_timeout_seconds: Option<u32>,
}

impl Content for PodGroup {
    fn metadata(&self) -> &ObjectMeta {
        &self.metadata
    }

    fn metadata_mut(&mut self) -> &mut ObjectMeta {
        &mut self.metadata
    }
}

impl Resource for PodGroup {
    const KIND: Kind =
        Kind::namespaced::<Self>("scheduling.x-k8s.io", "v1alpha1", "PodGroup", "podgroups");
}

#[derive(Clone, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
struct Settings {
    permit_waiting_time_seconds: u32,
    pod_group_backoff_seconds: u32,
    pod_group_reject_percentage: u32,
}

impl Default for Settings {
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
struct Memory {
    has_resources_until: Duration,
    backs_off_until: Duration,
    last_failure: Option<Duration>,
}

#[derive(Clone)]
struct Coscheduling {
    settings: Settings,
    groups: RefCell<BTreeMap<Key, Memory>>,
}

pub fn extension() -> Extension {
    let extension = Extension::new(NAME, |args| {
        let settings: Settings = args.parse()?;
        if settings.pod_group_reject_percentage > 100 {
            return Err(Invalid::at(
                "podGroupRejectPercentage",
                "must be from 0 to 100",
            ));
        }
        Ok(Box::new(Coscheduling {
            settings,
            groups: RefCell::default(),
        }))
    });
    OTHER_GANG_MARKS
        .into_iter()
        .fold(extension, Extension::reads_annotations)
        .reads(PodGroup::KIND)
        .only_when_configured()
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
            "The profile {:?} does not run {NAME} at permit, so a gang may land in part. If your scheduler does, pass \
             its config with --scheduler-config. These pods name a PodGroup",
            profile.name
        ));
    }
    cluster
        .get::<PodGroup>(pod.namespace(), name)
        .is_none()
        .then(|| {
            format!(
                "There is no PodGroup {name:?} of the API group {}, so {NAME} refuses to bind",
                PodGroup::KIND.group
            )
        })
}

fn seconds(count: u32) -> Duration {
    Duration::from_secs(count.into())
}

fn group_name(pod: &Pod) -> Option<&'static str> {
    pod.labels()
        .get(GROUP_LABEL)
        .filter(|name| !name.is_empty())
}

/// A pod's group and everyone in it.
struct Gang<'a> {
    cluster: &'a Cluster,
    key: Key,
    group: &'a PodGroup,
    members: Vec<PodId>,
}

impl<'a> Gang<'a> {
    fn of(cluster: &'a Cluster, pod: &Pod) -> Option<Self> {
        let name = group_name(pod)?;
        let group = cluster.get::<PodGroup>(pod.namespace(), name)?;
        let members = cluster.pods_matching(pod.namespace(), &Selector::equals(GROUP_LABEL, name));
        Some(Self {
            cluster,
            key: Key::new(pod.namespace(), name),
            group,
            members,
        })
    }

    fn quorum(&self) -> usize {
        self.group.spec.min_member as usize
    }

    fn count(&self, test: impl Fn(&Pod) -> bool) -> usize {
        self.members
            .iter()
            .filter(|&&id| test(self.cluster.pod(id)))
            .count()
    }

    /// The members that are bound, or hold a node while they wait.
    fn assigned(&self) -> usize {
        self.count(|member| member.node_name().is_some())
    }

    fn waiters(&self, effects: &Effects) -> Vec<PodId> {
        effects
            .waiting()
            .iter()
            .copied()
            .filter(|id| self.members.binary_search(id).is_ok())
            .collect()
    }

    /// What the whole cluster lacks of `minResources`, were the group's own pods gone.
    fn shortfall(&self) -> Vec<String> {
        let slots = (
            "pods",
            Quantity::from_units(self.group.spec.min_member.into()),
        );
        let wanted = self
            .group
            .spec
            .min_resources
            .iter()
            .flatten()
            .map(|(name, &quantity)| (name.as_str(), quantity));
        let gaps = wanted
            .filter(|&(name, _)| name != slots.0)
            .chain([slots])
            .filter_map(|(name, quantity)| {
                let cluster = self.cluster;
                let free = cluster.nodes().iter().map(|&node| {
                    cluster
                        .allocatable(node, name)
                        .saturating_sub(cluster.requested(node, name))
                });
                let own = self
                    .members
                    .iter()
                    .filter(|&&id| cluster.node_of(id).is_some())
                    .map(|&id| cluster.pod(id).request(name));
                let room = free.chain(own).fold(0, i64::saturating_add);
                let room = if name == "cpu" {
                    Quantity::from_millis(room)
                } else {
                    Quantity::from_units(room)
                };
                (quantity > room).then(|| format!("{name}:{}", quantity - room))
            });
        gaps.sorted().collect()
    }
}

impl Coscheduling {
    fn remember<T>(&self, group: Key, use_memory: impl FnOnce(&mut Memory) -> T) -> T {
        use_memory(self.groups.borrow_mut().entry(group).or_default())
    }

    fn give_up(&self, gang: &Gang<'_>, reason: &str, effects: &mut Effects) {
        gang.waiters(effects)
            .into_iter()
            .for_each(|waiter| effects.reject(waiter, reason));
        self.remember(gang.key, |memory| {
            (memory.has_resources_until, memory.last_failure) =
                (Duration::ZERO, Some(gang.cluster.elapsed()))
        });
    }

    fn objection(&self, gang: &Gang<'_>, pod: &Pod) -> Option<String> {
        let (now, name, memory) = (
            gang.cluster.elapsed(),
            pod.name(),
            self.remember(gang.key, |memory| memory.clone()),
        );
        if now < memory.backs_off_until {
            return Some(format!("podGroup {} failed recently", gang.key));
        }
        if gang.members.len() < gang.quorum() {
            let (present, quorum) = (gang.members.len(), gang.quorum());
            return Some(format!(
                "pre-filter pod {name} cannot find enough sibling pods, current pods number: {present}, minMember of group: {quorum}"
            ));
        }
        if gang.count(|member| !member.is_gated()) < gang.quorum() {
            return Some(format!(
                "pre-filter pod {name} cannot proceed due to gated pods in the same PodGroup"
            ));
        }
        if gang.group.spec.min_resources.is_some() && now >= memory.has_resources_until {
            let gaps = gang.shortfall();
            if !gaps.is_empty() {
                return Some(format!("resource gap: map[{}]", gaps.join(" ")));
            }
            self.remember(gang.key, |memory| {
                memory.has_resources_until =
                    now + seconds(self.settings.permit_waiting_time_seconds)
            });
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
        let date = |at: Duration| {
            cluster.now().as_millisecond() - (cluster.elapsed() - at).as_millis() as i64
        };
        let group = group_name(pod).and_then(|name| {
            Some((
                Key::new(pod.namespace(), name),
                cluster.get::<PodGroup>(pod.namespace(), name)?,
            ))
        });
        let time = group.and_then(|(key, group)| {
            // A failure at this very instant still comes after everything that was queued at it.
            let failed = self
                .remember(key, |memory| memory.last_failure)
                .map(|at| date(at) + 1);
            failed.or(group
                .metadata
                .creation_timestamp
                .as_ref()
                .map(|created| created.0.as_millisecond()))
        });
        Rank::new(
            -i64::from(pod.priority()),
            time.unwrap_or_else(|| date(times.first)),
        )
        .then_by(pod.key())
    }
}

impl PreFilter for Coscheduling {
    fn pre_filter<'a>(&'a self, cluster: &'a Cluster, pod: &'a Pod) -> Prepared<'a> {
        let objection = Gang::of(cluster, pod).and_then(|gang| self.objection(&gang, pod));
        objection.map_or(Prepared::Skip, |reason| {
            Prepared::Reject(Code::Unresolvable, reason)
        })
    }
}

impl PostFilter for Coscheduling {
    fn post_filter(&self, attempt: &Attempt<'_>, effects: &mut Effects) -> PostFilterResult {
        let (cluster, pod) = (attempt.cluster(), attempt.pod());
        let Some(gang) = Gang::of(cluster, pod) else {
            return PostFilterResult::None("can not find pod group".into());
        };
        let missing = gang.quorum().saturating_sub(gang.assigned());
        if missing * 100 <= gang.quorum() * self.settings.pod_group_reject_percentage as usize {
            return PostFilterResult::None(String::new());
        }
        self.give_up(&gang, "optimistic rejection in PostFilter", effects);
        if gang.members.len() >= gang.quorum() {
            self.remember(gang.key, |memory| {
                if cluster.elapsed() >= memory.backs_off_until {
                    memory.backs_off_until =
                        cluster.elapsed() + seconds(self.settings.pod_group_backoff_seconds);
                }
            });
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
            self.give_up(&gang, "rejection in Unreserve", effects);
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
        let Some(gang) = Gang::of(cluster, pod) else {
            return group_name(pod).map_or(Permission::Allow, |_| {
                Permission::Refuse(Refusal::Unschedulable("PodGroup not found".into()))
            });
        };
        let assigned = gang.assigned();
        if assigned >= gang.quorum() {
            gang.waiters(effects)
                .into_iter()
                .for_each(|waiter| effects.allow(waiter));
            return Permission::Allow;
        }
        if assigned == 1 {
            gang.members
                .iter()
                .filter(|&&id| cluster.pod(id).key() != pod.key())
                .for_each(|&sibling| effects.activate(sibling));
        }
        Permission::Wait(seconds(
            gang.group
                .spec
                .schedule_timeout_seconds
                .unwrap_or(self.settings.permit_waiting_time_seconds),
        ))
    }
}
