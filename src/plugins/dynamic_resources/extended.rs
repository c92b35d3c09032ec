//! Extended resources that a DeviceClass serves, on nodes that have none of their own.
//!
//! Upstream: `pkg/scheduler/framework/plugins/dynamicresources/extendeddynamicresources.go`.

use k8s_openapi::{
    api::resource::v1::{
        DeviceClaim, DeviceClass, DeviceRequest, ExactDeviceRequest, ResourceClaim,
        ResourceClaimSpec,
    },
    apimachinery::pkg::apis::meta::v1::ObjectMeta,
};

use super::{
    catalog::{AllocatedDevices, Catalog},
    demand::{ImpliedRequest, compile},
    features::Features,
};
use crate::{
    framework::Release,
    model::{
        Cluster, NodeId, Pod, Symbol,
        device_claim::{self, ServingClasses},
        generated_name,
    },
};

/// One of a pod's extended resources, and the class that serves it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Served {
    pub resource: Symbol,
    pub class: Symbol,
}

/// What NodeResourcesFit needs to know of devices.
#[derive(Clone, Copy)]
pub struct DeviceResources(pub(super) Features);

/// The devices of a class that one node reaches.
pub struct DeviceCount {
    pub total: i64,
    pub allocated: i64,
}

impl DeviceResources {
    pub fn of(release: &Release) -> Self {
        Self(Features::of(release))
    }

    pub fn is_enabled(&self) -> bool {
        self.0.extended_resources
    }

    /// The class that serves the resource on nodes that have none of it.
    pub fn class_of(&self, cluster: &Cluster, resource: Symbol) -> Option<Symbol> {
        if !self.is_enabled() || !resource.contains('/') {
            return None;
        }
        ServingClasses::of(cluster).class_of(resource)
    }

    /// Those of the pod's requests that some class serves, by name.
    pub(super) fn served(&self, cluster: &Cluster, pod: &Pod) -> Vec<Served> {
        let mut served = Vec::new();
        for (resource, _) in pod.shape.usage.requested.iter() {
            if let Some(class) = self.class_of(cluster, resource) {
                served.push(Served { resource, class });
            }
        }
        served.sort_by_key(|it| it.resource);
        served
    }

    /// Like the real score, it looks at neither taints nor the state of pools.
    pub fn count(&self, cluster: &Cluster, class: Symbol, node: NodeId) -> DeviceCount {
        let definition = cluster.get::<DeviceClass>("", &class);
        let selectors = compile(
            cluster,
            definition.and_then(|it| it.spec.selectors.as_deref()),
        );
        let catalog = Catalog::of(cluster);
        let allocated = AllocatedDevices::of(cluster);
        let mut count = DeviceCount {
            total: 0,
            allocated: 0,
        };
        for device in catalog.devices(&catalog.reach_of(self.0, cluster.node(node))) {
            if selectors.iter().all(|it| *it.selects(&device) == Ok(true)) {
                count.total += 1;
                count.allocated += i64::from(allocated.has_any_of(&device));
            }
        }
        count
    }
}

/// Those of the resources that the node has none of, so that devices must stand in.
pub fn served_on(cluster: &Cluster, served: &[Served], node: NodeId) -> Vec<Served> {
    let is_absent = |it: &Served| {
        let column = cluster.column(it.resource);
        column.is_none_or(|column| column.room(node).allocatable == 0)
    };
    served.iter().copied().filter(is_absent).collect()
}

/// One request for each lasting container and resource, by name. A plain init container reuses the
/// devices of the containers that start after it, so only the largest excess gets a request.
pub fn implied_requests(pod: &Pod, served: &[Served]) -> Vec<ImpliedRequest> {
    let containers: Vec<_> = pod.spec().all_containers().enumerate().collect();
    let mut requests = Vec::new();
    for &Served { resource, class } in served {
        let mut later = 0usize;
        let mut largest_excess: Option<ImpliedRequest> = None;
        for &(index, container) in containers.iter().rev() {
            let own = &container.resources.requests;
            let Some(amount) = own.get(&resource) else {
                continue;
            };
            let count = usize::try_from(amount.units()).unwrap_or_default();
            let position = own.keys().filter(|&&name| name < resource).count();
            let request = |count| ImpliedRequest {
                name: format!("container-{index}-request-{position}"),
                resource,
                class,
                count,
            };
            if index >= pod.spec().init_containers.len() || container.is_sidecar() {
                later = later.saturating_add(count);
                requests.push(request(count));
                continue;
            }
            let excess = count.saturating_sub(later);
            if largest_excess.as_ref().is_none_or(|it| excess >= it.count) {
                largest_excess = Some(request(excess));
            }
        }
        requests.extend(largest_excess);
    }
    requests.retain(|request| request.count > 0);
    requests.sort_by(|a, b| a.name.cmp(&b.name));
    requests
}

/// The claim that the scheduler creates for these requests.
pub fn new_claim(cluster: &Cluster, pod: &Pod, requests: &[ImpliedRequest]) -> ResourceClaim {
    let prefix = format!("{}-extended-resources-", pod.name());
    let name = (0..)
        .map(|serial| generated_name(&prefix, serial))
        .find(|name| {
            cluster
                .get::<ResourceClaim>(pod.namespace(), name)
                .is_none()
        });
    let requests = requests.iter().map(|request| DeviceRequest {
        name: request.name.clone(),
        exactly: Some(ExactDeviceRequest {
            device_class_name: request.class.to_string(),
            allocation_mode: Some("ExactCount".into()),
            count: Some(request.count as i64),
            ..ExactDeviceRequest::default()
        }),
        first_available: None,
    });
    ResourceClaim {
        metadata: ObjectMeta {
            name: name.map(|name| name.to_string()),
            namespace: Some(pod.namespace().into()),
            annotations: Some([(device_claim::IMPLIED.into(), "true".into())].into()),
            owner_references: Some(vec![pod.as_owner_reference()]),
            ..ObjectMeta::default()
        },
        spec: ResourceClaimSpec {
            devices: Some(DeviceClaim {
                requests: Some(requests.collect()),
                ..DeviceClaim::default()
            }),
        },
        status: None,
    }
}

/// A claim that an earlier attempt made for this pending pod, and that is not yet given up.
pub fn leftover_claim<'a>(cluster: &'a Cluster, pod: &Pod) -> Option<&'a ResourceClaim> {
    device_claim::implied_by(cluster, pod).filter(|claim| {
        claim.metadata.deletion_timestamp.is_none() || device_claim::allocation(claim).is_some()
    })
}
