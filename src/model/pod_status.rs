//! A pod's status, and what it says of a resize that is under way.

use jiff::Timestamp;
use k8s_openapi::api::core::v1::{PodExtendedResourceClaimStatus, PodResourceClaimStatus};
use serde::{Deserialize, Serialize};

use super::{
    Condition, Container, PodSpec, ResourceList, Resources, StartBlocker, Symbol, Usage,
    meta::is_default,
    requests::{self, WithDefaults},
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct PodStatus {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub phase: Option<Symbol>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start_time: Option<Timestamp>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nominated_node_name: Option<Symbol>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<Condition>,
    /// Only those of containers that are waiting, unready after a restart, or in a pod that is being
    /// resized.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub container_statuses: Vec<ContainerStatus>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub init_container_statuses: Vec<ContainerStatus>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub resource_claim_statuses: Vec<PodResourceClaimStatus>,
    /// The claim that the scheduler made for extended resources that DRA serves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extended_resource_claim_status: Option<Box<PodExtendedResourceClaimStatus>>,
    /// The pod's totals, kept only while it is being resized.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resources: Option<Box<Resources>>,
    #[serde(skip_serializing_if = "ResourceList::is_empty")]
    pub allocated_resources: ResourceList,
    /// This and the fields below are the simulation's own, and in no file.
    #[serde(skip)]
    pub start_blocker: Option<Box<StartBlocker>>,
    /// When the grace period ends, for a pod that the simulation has deleted.
    #[serde(skip)]
    pub stops_by: Option<Timestamp>,
    /// Nothing but a finalizer is keeping the pod.
    #[serde(skip)]
    pub has_stopped: bool,
    #[serde(skip)]
    pub resize_maximum: ResizeMaximum,
}

/// Where the scheduler takes the most of what is asked for, allocated and in use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ResizeMaximum {
    #[default]
    PerContainer,
    PerPod,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ContainerStatus {
    pub name: Symbol,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resources: Option<Resources>,
    #[serde(skip_serializing_if = "ResourceList::is_empty")]
    pub allocated_resources: ResourceList,
    #[serde(skip_serializing_if = "is_default")]
    pub state: ContainerState,
    /// Kept only while the pod is not ready.
    #[serde(skip_serializing_if = "is_default")]
    pub restart_count: u32,
}

impl ContainerStatus {
    fn has_amounts(&self) -> bool {
        self.resources.is_some() || !self.allocated_resources.is_empty()
    }

    /// The requests that the container runs with, or else those that it is allocated.
    fn in_use(&self) -> &ResourceList {
        match &self.resources {
            Some(resources) if !resources.requests.is_empty() => &resources.requests,
            _ => &self.allocated_resources,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ContainerState {
    pub waiting: Option<Waiting>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Waiting {
    pub reason: Option<Symbol>,
}

impl PodStatus {
    pub fn condition(&self, kind: &str) -> Option<&Condition> {
        self.conditions
            .iter()
            .find(|condition| condition.kind == kind)
    }

    pub fn set_condition(&mut self, condition: Condition) {
        self.conditions.retain(|held| held.kind != condition.kind);
        // Most pods have just one, and pods are many.
        self.conditions.reserve_exact(1);
        self.conditions.push(condition);
    }

    pub fn all_containers(&self) -> impl Iterator<Item = &ContainerStatus> {
        self.init_container_statuses
            .iter()
            .chain(&self.container_statuses)
    }

    fn of_container(&self, container: &Container) -> Option<&ContainerStatus> {
        self.all_containers()
            .find(|status| status.name == container.name)
    }

    /// Whether it still holds any amounts, which `trim` leaves only to a pod under resize.
    pub fn is_resizing(&self) -> bool {
        self.resources.is_some() || self.all_containers().any(ContainerStatus::has_amounts)
    }

    fn is_resize_infeasible(&self) -> bool {
        let pending = self
            .condition("PodResizePending")
            .and_then(|condition| condition.reason);
        pending.is_some_and(|reason| reason == "Infeasible")
    }

    /// The most of each resource. What is asked for does not count if it can never be granted.
    fn most(&self, asked: &ResourceList, held: [&ResourceList; 2]) -> ResourceList {
        let mut most = if self.is_resize_infeasible() {
            ResourceList::new()
        } else {
            asked.clone()
        };
        for amounts in held {
            requests::raise(&mut most, amounts);
        }
        most
    }

    /// Upstream: `PodRequests` in `staging/src/k8s.io/component-helpers/resource/helpers.go`.
    pub fn usage_under_resize(&self, spec: &PodSpec) -> Usage {
        Usage::of_parts(
            spec,
            &self.pod_level_requests(spec),
            |with_defaults| match self.resize_maximum {
                ResizeMaximum::PerContainer => self.total_of_maxima(spec, with_defaults),
                ResizeMaximum::PerPod => self.maximum_of_totals(spec, with_defaults),
            },
        )
    }

    fn pod_level_requests(&self, spec: &PodSpec) -> ResourceList {
        let asked = &spec.resources.requests;
        let in_use = match &self.resources {
            Some(in_use) if !asked.is_empty() => in_use,
            _ => return asked.clone(),
        };
        let mut most = self.most(asked, [&in_use.requests, &self.allocated_resources]);
        if self.resize_maximum == ResizeMaximum::PerContainer {
            most.retain(|name, _| asked.contains_key(name));
        }
        most
    }

    fn total_of_maxima(&self, spec: &PodSpec, with_defaults: WithDefaults<'_>) -> ResourceList {
        requests::container_total(spec, |container| {
            let asked = &container.resources.requests;
            if spec
                .lasting_containers()
                .any(|lasting| lasting.name == container.name)
                && let Some(status) = self.of_container(container)
                && let Some(in_use) = &status.resources
            {
                with_defaults(self.most(asked, [&in_use.requests, &status.allocated_resources]))
            } else {
                with_defaults(asked.clone())
            }
        })
    }

    fn maximum_of_totals(&self, spec: &PodSpec, with_defaults: WithDefaults<'_>) -> ResourceList {
        let asked = requests::container_total(spec, |container| {
            with_defaults(container.resources.requests.clone())
        });
        if let Some(in_use) = &self.resources
            && !in_use.requests.is_empty()
            && !self.allocated_resources.is_empty()
        {
            return self.most(&asked, [&in_use.requests, &self.allocated_resources]);
        }
        let total = |held: fn(&ContainerStatus) -> &ResourceList| {
            requests::container_total(spec, |container| {
                // An older snapshot has no status for a container that holds what it asks for.
                let requests = match self.of_container(container).map(held) {
                    Some(amounts) if !amounts.is_empty() || self.is_resize_infeasible() => amounts,
                    _ => &container.resources.requests,
                };
                with_defaults(requests.clone())
            })
        };
        let allocated = total(|status| &status.allocated_resources);
        self.most(&asked, [&allocated, &total(ContainerStatus::in_use)])
    }

    /// Whether the pod or a container holds more of something than the spec asks for.
    fn holds_more_than(&self, spec: &PodSpec) -> bool {
        let exceeds = |held: &ResourceList, asked: &ResourceList| {
            held.iter()
                .any(|(name, amount)| asked.get(name) < Some(amount))
        };
        for container in spec.all_containers() {
            let asked = &container.resources.requests;
            if let Some(status) = self.of_container(container)
                && (exceeds(status.in_use(), asked) || exceeds(&status.allocated_resources, asked))
            {
                return true;
            }
        }
        let Some(in_use) = &self.resources else {
            return false;
        };
        let mut asked = requests::container_total(spec, |it| it.resources.requests.clone());
        asked.overlay(&spec.resources.requests);
        exceeds(&in_use.requests, &asked) || exceeds(&self.allocated_resources, &asked)
    }

    pub fn forget_pod_amounts(&mut self) {
        self.resources = None;
        self.allocated_resources = ResourceList::new();
    }

    pub fn forget_amounts(&mut self) {
        self.forget_pod_amounts();
        let containers = self.container_statuses.iter_mut();
        for status in containers.chain(&mut self.init_container_statuses) {
            status.resources = None;
            status.allocated_resources = ResourceList::new();
        }
    }

    /// Drops what nothing reads, which for a healthy pod is nearly all of it.
    pub(super) fn trim(&mut self, spec: &PodSpec) {
        self.nominated_node_name.take_if(|name| name.is_empty());
        self.trim_conditions();
        if !self.is_resize_infeasible() && !self.holds_more_than(spec) {
            self.forget_amounts();
        }
        if self.condition("Ready").is_none_or(Condition::holds) {
            let containers = self.container_statuses.iter_mut();
            for status in containers.chain(&mut self.init_container_statuses) {
                status.restart_count = 0;
            }
        }
        trim_container_statuses(&mut self.container_statuses);
        trim_container_statuses(&mut self.init_container_statuses);
    }

    /// Only a failed PodScheduled condition keeps its message.
    fn trim_conditions(&mut self) {
        self.conditions
            .retain(|condition| match condition.kind.as_str() {
                "PodScheduled" => !condition.holds(),
                "Ready" | "DisruptionTarget" | "PodResizePending" => true,
                _ => false,
            });
        for condition in &mut self.conditions {
            if condition.kind != "PodScheduled" {
                condition.message = None;
            }
        }
        self.conditions.shrink_to_fit();
    }
}

/// Keeps the statuses of the containers that wait, have restarted or still have amounts.
fn trim_container_statuses(statuses: &mut Vec<ContainerStatus>) {
    statuses.retain(|status| {
        status.has_amounts() || status.state.waiting.is_some() || status.restart_count > 0
    });
    statuses.shrink_to_fit();
}
