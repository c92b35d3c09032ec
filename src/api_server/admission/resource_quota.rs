//! ResourceQuota. Upstream: `k8s.io/apiserver/pkg/admission/plugin/resourcequota/controller.go`,
//! and the evaluators in `pkg/quota/v1/evaluator/core`.

mod input_usage;

use std::sync::Arc;

use itertools::Itertools;
use k8s_openapi::api::core::v1::{PersistentVolumeClaim, ResourceQuota, ResourceQuotaSpec};

use self::input_usage::InputUsage;
use crate::{
    api_server::refusal::{Excess, QuotaRefusal},
    model::{
        Cluster, ForkMap, Key, Kind, Memo, Object, Pod, PodId, PodSpec, Quantity, Requirement,
        Resource, ResourceList, Resources, Selector, Symbol,
        kinds::{self, resource_list},
        requests,
    },
};

/// The amounts that each pod must state, if a quota caps them.
const MUST_SPECIFY: [&str; 6] = [
    "cpu",
    "limits.cpu",
    "limits.memory",
    "memory",
    "requests.cpu",
    "requests.memory",
];

/// Unlike `pods`, this counts the pods that have finished too.
const POD_OBJECTS: &str = "count/pods";

pub fn counts_finished_pods(cluster: &Cluster, namespace: Symbol) -> bool {
    let mut limits = quotas_in(cluster, namespace).filter_map(|(_, quota)| quota.hard.as_ref());
    limits.any(|hard| hard.contains_key(POD_OBJECTS))
}

/// What each quota's pods use, worked out when first needed and then kept up to date.
#[derive(Clone, Default)]
pub struct Quotas {
    used: ForkMap<Key, ResourceList>,
    /// The same for the objects of one other kind in one namespace.
    used_by_objects: ForkMap<(Kind, Symbol), ResourceList>,
    input: Option<Arc<InputUsage>>,
    /// What a pod uses, by the id of its shape.
    by_shape: Memo<usize, ResourceList>,
}

impl Quotas {
    /// Works out now what the pods of every quota use.
    pub fn count_pods(&mut self, cluster: &Cluster) {
        for object in cluster.objects(ResourceQuota::KIND) {
            let key = object.key();
            if let Some(quota) = object
                .get::<ResourceQuota>()
                .and_then(|it| it.spec.as_ref())
            {
                let used = self.used.entry(key);
                used.or_insert_with(|| used_by_pods(cluster, key.namespace, quota));
            }
        }
    }

    /// For this cluster and its forks.
    pub fn starting_from(input: &Cluster) -> Self {
        let has_quotas = input.objects(ResourceQuota::KIND).next().is_some();
        Self {
            input: has_quotas.then(|| Arc::new(InputUsage::of(input))),
            ..Self::default()
        }
    }

    pub fn forget_usage(&mut self) {
        self.used = ForkMap::default();
        self.used_by_objects = ForkMap::default();
    }

    fn usage_of(&self, pod: &Pod) -> Arc<ResourceList> {
        self.by_shape.get(&pod.shape.id(), || usage_of_pod(pod))
    }

    /// Counts a new pod against its namespace's quotas, unless one of them refuses it.
    pub fn admit_pod(&mut self, cluster: &Cluster, pod: &Pod) -> Result<(), QuotaRefusal> {
        let quotas = quotas_covering(cluster, pod);
        if quotas.is_empty() {
            return Ok(());
        }
        let usage = self.usage_of(pod);
        self.check(cluster, &quotas, pod, &usage)?;
        for (key, _) in quotas {
            if let Some(used) = self.used.get_mut(&key) {
                requests::add(used, &usage);
            }
        }
        Ok(())
    }

    /// Whether the quotas have room for so many pods like this one. It counts none.
    pub fn check_copies(
        &mut self,
        cluster: &Cluster,
        pod: &Pod,
        copies: usize,
    ) -> Result<(), QuotaRefusal> {
        let quotas = quotas_covering(cluster, pod);
        if quotas.is_empty() {
            return Ok(());
        }
        let each = usage_of_pod(pod);
        let mut usage = ResourceList::new();
        for _ in 0..copies {
            requests::add(&mut usage, &each);
        }
        self.check(cluster, &quotas, pod, &usage)
    }

    fn check(
        &mut self,
        cluster: &Cluster,
        quotas: &[(Key, &ResourceQuotaSpec)],
        pod: &Pod,
        usage: &ResourceList,
    ) -> Result<(), QuotaRefusal> {
        for &(key, quota) in quotas {
            let hard = resource_list(quota.hard.as_ref());
            check_specified(key, &hard, pod.spec())?;
            let used = self.used.entry(key);
            let used = used.or_insert_with(|| match &self.input {
                Some(input) => input.used_in(cluster, key, quota),
                None => used_by_pods(cluster, key.namespace, quota),
            });
            let mut used = used.clone();
            let finished = cluster.finished_pods_in(key.namespace);
            let count = finished.filter(|pod| covers(quota, pod)).count();
            let count = Quantity::from_units(count as i64);
            requests::add(
                &mut used,
                &ResourceList::from_iter([(POD_OBJECTS.into(), count)]),
            );
            check_room(key, &hard, &used, usage)?;
        }
        Ok(())
    }

    /// Whether the quotas have room for an object other than a pod, or for what an update adds to
    /// the live one.
    pub fn admit_object(&mut self, cluster: &Cluster, object: &Object) -> Result<(), QuotaRefusal> {
        let kind = object.kind();
        let namespace = object.key().namespace;
        let live = cluster.object(kind, object.key());
        // Only a claim can grow.
        if live.is_some() && kind != kinds::VOLUME_CLAIM {
            return Ok(());
        }
        for (key, quota) in quotas_in(cluster, namespace) {
            if quota.scopes.is_some() || quota.scope_selector.is_some() {
                continue;
            }
            let used = self.used_by_objects.entry((kind, namespace));
            let used = used.or_insert_with(|| used_by_objects(cluster, kind, namespace));
            let mut growth = usage_of_object(object);
            if let Some(live) = live {
                subtract(&mut growth, &usage_of_object(live));
            }
            check_room(key, &resource_list(quota.hard.as_ref()), used, &growth)?;
        }
        Ok(())
    }

    /// Counts an object that is stored.
    pub fn charge_object(&mut self, object: &Object) {
        let scope = (object.kind(), object.key().namespace);
        if let Some(used) = self.used_by_objects.get_mut(&scope) {
            requests::add(used, &usage_of_object(object));
        }
    }

    /// Stops counting an object that is deleted or replaced.
    pub fn release_object(&mut self, object: &Object) {
        let scope = (object.kind(), object.key().namespace);
        if let Some(used) = self.used_by_objects.get_mut(&scope) {
            subtract(used, &usage_of_object(object));
        }
    }

    /// A pod counts until it is gone, so also while it terminates.
    pub fn release_pod(&mut self, cluster: &Cluster, pod: &Pod) {
        for (key, _) in quotas_covering(cluster, pod) {
            let usage = self.usage_of(pod);
            if let Some(used) = self.used.get_mut(&key) {
                subtract(used, &usage);
            }
        }
    }
}

fn subtract(amounts: &mut ResourceList, usage: &ResourceList) {
    for (&name, &quantity) in usage {
        amounts
            .entry(name)
            .and_modify(|held| *held = *held - quantity);
    }
}

fn used_by_objects(cluster: &Cluster, kind: Kind, namespace: Symbol) -> ResourceList {
    let mut used = ResourceList::new();
    for object in cluster.objects_in(kind, namespace) {
        requests::add(&mut used, &usage_of_object(object));
    }
    used
}

fn quotas_in(
    cluster: &Cluster,
    namespace: Symbol,
) -> impl Iterator<Item = (Key, &ResourceQuotaSpec)> {
    let objects = cluster.objects_in(ResourceQuota::KIND, namespace);
    objects.filter_map(|object| Some((object.key(), object.get::<ResourceQuota>()?.spec.as_ref()?)))
}

fn quotas_covering<'a>(cluster: &'a Cluster, pod: &Pod) -> Vec<(Key, &'a ResourceQuotaSpec)> {
    let quotas = quotas_in(cluster, pod.meta.namespace);
    quotas.filter(|(_, quota)| covers(quota, pod)).collect()
}

fn covers(quota: &ResourceQuotaSpec, pod: &Pod) -> bool {
    for scope in quota.scopes.iter().flatten() {
        if !is_in_scope(pod, scope, "Exists", &[]) {
            return false;
        }
    }
    let Some(selector) = &quota.scope_selector else {
        return true;
    };
    selector.match_expressions.iter().flatten().all(|wanted| {
        let values = wanted.values.as_deref().unwrap_or_default();
        is_in_scope(pod, &wanted.scope_name, &wanted.operator, values)
    })
}

fn is_in_scope(pod: &Pod, scope: &str, operator: &str, values: &[String]) -> bool {
    let spec = pod.spec();
    match scope {
        "Terminating" => spec.active_deadline_seconds.is_some(),
        "NotTerminating" => spec.active_deadline_seconds.is_none(),
        "BestEffort" => is_best_effort(spec),
        "NotBestEffort" => !is_best_effort(spec),
        "PriorityClass" => Requirement::compile("class", operator, values)
            .is_ok_and(|wanted| wanted.accepts(spec.priority_class_name)),
        "CrossNamespacePodAffinity" => {
            let mut terms = pod.shape.pod_terms.iter();
            terms.any(|term| !term.namespaces.is_empty() || term.namespace_selector.is_some())
        }
        _ => false,
    }
}

fn is_best_effort(spec: &PodSpec) -> bool {
    let of_containers = spec.all_containers().map(|container| &container.resources);
    for resources in of_containers.chain([&spec.resources]) {
        for (name, &quantity) in resources.requests.iter().chain(&resources.limits) {
            if (*name == "cpu" || *name == "memory") && quantity > Quantity::default() {
                return false;
            }
        }
    }
    true
}

fn used_by_pods(cluster: &Cluster, namespace: Symbol, quota: &ResourceQuotaSpec) -> ResourceList {
    let mut used = ResourceList::new();
    let pods = cluster.pods_matching(&namespace, &Selector::default());
    let shape_of = |&id: &PodId| cluster.pod(id).shape.id();
    // A quota sees only a pod's spec, and replicas are listed together.
    for alike in pods.chunk_by(|a, b| shape_of(a) == shape_of(b)) {
        let pod = cluster.pod(alike[0]);
        if covers(quota, pod) {
            let usage = usage_of_pod(pod);
            for _ in alike {
                requests::add(&mut used, &usage);
            }
        }
    }
    used
}

/// What the pod uses, under every name that a quota may have for it.
fn usage_of_pod(pod: &Pod) -> ResourceList {
    let spec = pod.spec();
    let requests = requests::pod_total(spec, &spec.resources.requests, |container| {
        container.resources.requests.clone()
    });
    let limits = requests::pod_total(spec, &spec.resources.limits, |container| {
        container.resources.limits.clone()
    });
    let mut usage = ResourceList::new();
    for (name, quantity) in requests {
        usage.insert(Symbol::from(&format!("requests.{name}")), quantity);
        if !requests::is_extended(&name) {
            usage.insert(name, quantity);
        }
    }
    for (name, quantity) in limits {
        usage.insert(Symbol::from(&format!("limits.{name}")), quantity);
    }
    for name in ["pods", POD_OBJECTS] {
        usage.insert(name.into(), Quantity::from_units(1));
    }
    usage
}

fn usage_of_object(object: &Object) -> ResourceList {
    let kind = object.kind();
    let one = Quantity::from_units(1);
    let count = if kind.group.is_empty() {
        format!("count/{}", kind.plural)
    } else {
        format!("count/{}.{}", kind.plural, kind.group)
    };
    let mut usage =
        ResourceList::from_iter([(Symbol::from(&count), one), (kind.plural.into(), one)]);
    if let Some(claim) = object.get::<PersistentVolumeClaim>()
        && let Some(spec) = &claim.spec
    {
        let requests = spec.resources.as_ref().and_then(|it| it.requests.as_ref());
        let size = resource_list(requests)
            .remove(&"storage".into())
            .unwrap_or_default();
        let class = spec.storage_class_name.as_deref().unwrap_or_default();
        let of_class = |name| Symbol::from(&format!("{class}.storageclass.storage.k8s.io/{name}"));
        usage.insert("requests.storage".into(), size);
        usage.insert(of_class("requests.storage"), size);
        usage.insert(of_class("persistentvolumeclaims"), one);
    }
    usage
}

fn check_specified(quota: Key, hard: &ResourceList, spec: &PodSpec) -> Result<(), QuotaRefusal> {
    let mut missing = Vec::new();
    for name in MUST_SPECIFY {
        let is_specified = specifies(&spec.resources, name)
            || spec
                .all_containers()
                .all(|it| specifies(&it.resources, name));
        if hard.contains_key(&name.into()) && !is_specified {
            missing.push(name);
        }
    }
    if missing.is_empty() {
        return Ok(());
    }
    Err(QuotaRefusal::Unspecified {
        quota: quota.name,
        resources: missing,
    })
}

/// `name` is a quota's name for an amount, such as `limits.cpu`.
fn specifies(resources: &Resources, name: &str) -> bool {
    match name.split_once('.') {
        Some(("limits", resource)) => resources.limits.contains_key(&resource.into()),
        Some((_, resource)) => resources.requests.contains_key(&resource.into()),
        None => resources.requests.contains_key(&name.into()),
    }
}

fn check_room(
    quota: Key,
    hard: &ResourceList,
    used: &ResourceList,
    usage: &ResourceList,
) -> Result<(), QuotaRefusal> {
    let amounts = hard.iter().map(|(&resource, &limited)| Excess {
        resource,
        requested: usage.get(&resource).copied().unwrap_or_default(),
        used: used.get(&resource).copied().unwrap_or_default(),
        limited,
    });
    let excesses = amounts
        .filter(|it| it.requested > Quantity::default() && it.used + it.requested > it.limited)
        .collect_vec();
    if excesses.is_empty() {
        return Ok(());
    }
    Err(QuotaRefusal::Exceeded {
        quota: quota.name,
        excesses,
    })
}
