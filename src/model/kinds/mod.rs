//! The built-in kinds, and what the simulation loses without each.

use crate::model::Symbol;
use k8s_openapi::{
    api::{
        core::v1::{LimitRange, Namespace, ResourceQuota, Service, ServiceSpec},
        node::v1::RuntimeClass,
        policy::v1::PodDisruptionBudget,
        resource::v1::{DeviceClass, ResourceClaim, ResourceClaimTemplate, ResourceSlice},
        scheduling::v1::PriorityClass,
    },
    apimachinery::pkg::{api::resource, apis::meta::v1::ObjectMeta},
};

use super::{Content, Invalid, Kind, Quantity, Resource, ResourceList, Selector, Workload};

/// Implements `Content` for a type with a `metadata` field, and `Resource` if a kind is given.
macro_rules! content {
    ($type:ty, $prepare:expr) => {
        impl Content for $type {
            fn metadata(&self) -> &ObjectMeta {
                &self.metadata
            }

            fn metadata_mut(&mut self) -> &mut ObjectMeta {
                &mut self.metadata
            }

            fn prepare(&mut self) -> Result<(), Invalid> {
                let prepare: fn(&mut Self) -> Result<(), Invalid> = $prepare;
                prepare(self)
            }
        }
    };
    ($type:ty, $kind:expr, $prepare:expr) => {
        content!($type, $prepare);

        impl Resource for $type {
            const KIND: Kind = $kind;
        }
    };
}

pub mod devices;
pub mod evidence;
mod storage;

pub use storage::{
    CSI_DRIVER, CSI_NODE, STORAGE_CAPACITY, STORAGE_CLASS, VOLUME, VOLUME_ATTACHMENT, VOLUME_CLAIM,
};

content!(Workload, Workload::prepare);

const fn workload(group: &'static str, name: &'static str, plural: &'static str) -> Kind {
    Kind::namespaced::<Workload>(group, "v1", name, plural)
        .without_them("their pods are replaced by plain copies, and steps cannot name them")
}

const NO_DEFAULT_SPREADING: &str =
    "default spreading is left out of their pods' scores, and steps cannot name them";

pub const DEPLOYMENT: Kind = workload("apps", "Deployment", "deployments")
    .short("deploy")
    .with_template_digest();
pub const REPLICA_SET: Kind = workload("apps", "ReplicaSet", "replicasets")
    .short("rs")
    .without_them(NO_DEFAULT_SPREADING);
pub const STATEFUL_SET: Kind = workload("apps", "StatefulSet", "statefulsets")
    .short("sts")
    .with_template_digest()
    .without_them(NO_DEFAULT_SPREADING);
pub const REPLICATION_CONTROLLER: Kind =
    workload("", "ReplicationController", "replicationcontrollers")
        .short("rc")
        .without_them(NO_DEFAULT_SPREADING);
pub const DAEMON_SET: Kind = workload("apps", "DaemonSet", "daemonsets")
    .short("ds")
    .with_template_digest()
    .without_them("a new node gets no DaemonSet pods, so it looks emptier than it will be");
pub const JOB: Kind = workload("batch", "Job", "jobs");
pub const CRON_JOB: Kind = workload("batch", "CronJob", "cronjobs").short("cj");

content!(
    Namespace,
    Kind::cluster_wide::<Self>("", "v1", "Namespace", "namespaces")
        .short("ns")
        .without_them("a namespaceSelector can match only on a namespace's name"),
    |namespace| {
        (namespace.spec, namespace.status) = (None, None);
        Ok(())
    }
);
content!(
    Service,
    Kind::namespaced::<Self>("", "v1", "Service", "services")
        .short("svc")
        .without_them("default spreading by Service is left out of the scores"),
    |service| {
        service.spec = service.spec.take().map(|spec| ServiceSpec {
            selector: spec.selector,
            ..ServiceSpec::default()
        });
        service.status = None;
        Ok(())
    }
);
content!(
    PodDisruptionBudget,
    Kind::namespaced::<Self>(
        "policy",
        "v1",
        "PodDisruptionBudget",
        "poddisruptionbudgets"
    )
    .short("pdb")
    .without_them("preemption may pick other victims, and no budget holds back a drain"),
    |budget| {
        let selector = budget.spec.as_ref().and_then(|spec| spec.selector.as_ref());
        Selector::compile(selector)
            .map(drop)
            .map_err(|cause| Invalid::at("spec.selector", cause))
    }
);
content!(
    PriorityClass,
    Kind::cluster_wide::<Self>(
        "scheduling.k8s.io",
        "v1",
        "PriorityClass",
        "priorityclasses"
    )
    .short("pc")
    .without_them("a new pod's priority is known only if an existing pod has the same class"),
    |class| {
        class.description = None;
        Ok(())
    }
);
content!(
    RuntimeClass,
    Kind::cluster_wide::<Self>("node.k8s.io", "v1", "RuntimeClass", "runtimeclasses")
        .without_them("a new pod gets no overhead, node selector or tolerations from its class"),
    |class| check_quantities(
        "overhead.podFixed",
        class
            .overhead
            .as_ref()
            .and_then(|overhead| overhead.pod_fixed.as_ref())
    )
);
content!(
    LimitRange,
    Kind::namespaced::<Self>("", "v1", "LimitRange", "limitranges")
        .short("limits")
        .without_them("a new pod gets no default requests, so it may look smaller than it will be"),
    |range| {
        let items = range.spec.iter().flat_map(|spec| &spec.limits);
        let mut lists = items.flat_map(|item| {
            [
                &item.default,
                &item.default_request,
                &item.max,
                &item.min,
                &item.max_limit_request_ratio,
            ]
        });
        lists.try_for_each(|list| check_quantities("spec.limits", list.as_ref()))
    }
);

content!(
    ResourceQuota,
    Kind::namespaced::<Self>("", "v1", "ResourceQuota", "resourcequotas")
        .short("quota")
        .without_them("no quota refuses a new pod"),
    |quota| {
        quota.status = None;
        check_quantities(
            "spec.hard",
            quota.spec.as_ref().and_then(|spec| spec.hard.as_ref()),
        )
    }
);

/// Every kind that is read without a plugin asking for it. Nodes and pods come first.
pub const BUILT_IN: &[Kind] = &[
    Kind::NODE,
    Kind::POD,
    Namespace::KIND,
    Service::KIND,
    DEPLOYMENT,
    REPLICA_SET,
    STATEFUL_SET,
    DAEMON_SET,
    REPLICATION_CONTROLLER,
    JOB,
    CRON_JOB,
    PodDisruptionBudget::KIND,
    PriorityClass::KIND,
    RuntimeClass::KIND,
    LimitRange::KIND,
    ResourceQuota::KIND,
    VOLUME,
    VOLUME_CLAIM,
    STORAGE_CLASS,
    CSI_NODE,
    CSI_DRIVER,
    STORAGE_CAPACITY,
    VOLUME_ATTACHMENT,
    DeviceClass::KIND,
    ResourceSlice::KIND,
    ResourceClaim::KIND,
    ResourceClaimTemplate::KIND,
];

type RawQuantities = std::collections::BTreeMap<String, resource::Quantity>;

fn check_quantities(path: &str, list: Option<&RawQuantities>) -> Result<(), Invalid> {
    list.into_iter().flatten().try_for_each(|(_, raw)| {
        raw.0
            .parse::<Quantity>()
            .map(drop)
            .map_err(|cause| Invalid::at(path, cause))
    })
}

/// The exact values of quantities that were checked when their object was read.
pub fn resource_list(list: Option<&RawQuantities>) -> ResourceList {
    list.into_iter()
        .flatten()
        .map(|(name, raw)| (Symbol::from(name), raw.0.parse().unwrap_or_default()))
        .collect()
}
