//! ResourceQuota admission, for pods and volume claims.

use itertools::Itertools;
use k8s_openapi::api::core::v1::{PersistentVolumeClaim, ResourceQuota, ResourceQuotaSpec};

use crate::model::{
    Cluster, ForkMap, Key, Object, Pod, Quantity, Requirement, Resource, ResourceList, Resources,
    Selector, Symbol, kinds::resource_list, requests,
};

/// The amounts that each pod must state, if a quota caps them.
const MUST_STATE: [&str; 6] = [
    "cpu",
    "limits.cpu",
    "limits.memory",
    "memory",
    "requests.cpu",
    "requests.memory",
];

/// What each quota's pods use, worked out when first needed and then kept up to date.
#[derive(Clone, Default)]
pub struct Quotas(ForkMap<Key, ResourceList>);

fn quotas_in(
    cluster: &Cluster,
    namespace: Symbol,
) -> impl Iterator<Item = (Key, &ResourceQuotaSpec)> {
    cluster
        .objects_in(ResourceQuota::KIND, namespace)
        .filter_map(|object| Some((object.key(), object.get::<ResourceQuota>()?.spec.as_ref()?)))
}

fn covers(quota: &ResourceQuotaSpec, pod: &Pod) -> bool {
    let spec = pod.spec();
    let mut stated = spec
        .all_containers()
        .map(|container| &container.resources)
        .chain([&spec.resources])
        .flat_map(|r| r.requests.iter().chain(&r.limits));
    let is_best_effort = !stated.any(|(name, quantity)| {
        (*name == "cpu" || *name == "memory") && *quantity > Quantity::default()
    });
    let is_in = |scope: &str, operator: &str, values: &[String]| match scope {
        "Terminating" => spec.active_deadline_seconds.is_some(),
        "NotTerminating" => spec.active_deadline_seconds.is_none(),
        "BestEffort" => is_best_effort,
        "NotBestEffort" => !is_best_effort,
        "PriorityClass" => Requirement::compile("class", operator, values)
            .is_ok_and(|wanted| wanted.accepts(spec.priority_class_name)),
        "CrossNamespacePodAffinity" => pod
            .shape
            .pod_terms
            .iter()
            .any(|term| !term.namespaces.is_empty() || term.namespace_selector.is_some()),
        _ => false,
    };
    let mut selected = quota
        .scope_selector
        .iter()
        .flat_map(|selector| selector.match_expressions.iter().flatten());
    quota
        .scopes
        .iter()
        .flatten()
        .all(|scope| is_in(scope, "Exists", &[]))
        && selected.all(|wanted| {
            is_in(
                &wanted.scope_name,
                &wanted.operator,
                wanted.values.as_deref().unwrap_or_default(),
            )
        })
}

/// Under every name that a quota may use for it.
fn charge_of_pod(pod: &Pod) -> ResourceList {
    let spec = pod.spec();
    let requests = requests::pod_total(spec, &spec.resources.requests, |container| {
        container.resources.requests.clone()
    });
    let limits = requests::pod_total(spec, &spec.resources.limits, |container| {
        container.resources.limits.clone()
    });
    let named = |prefix: &'static str| {
        move |(name, &quantity): (&Symbol, &Quantity)| {
            (Symbol::from(&format!("{prefix}{name}")), quantity)
        }
    };
    let counts = ["pods", "count/pods"].map(|name| (name.into(), Quantity::from_units(1)));
    let bare = requests
        .iter()
        .filter(|(name, _)| !requests::is_extended(name))
        .map(named(""));
    bare.chain(requests.iter().map(named("requests.")))
        .chain(limits.iter().map(named("limits.")))
        .chain(counts)
        .collect()
}

fn charge_of_object(object: &Object) -> ResourceList {
    let (kind, one) = (object.kind(), Quantity::from_units(1));
    let dot = if kind.group.is_empty() { "" } else { "." };
    let mut charge = vec![
        (format!("count/{}{dot}{}", kind.plural, kind.group), one),
        (kind.plural.into(), one),
    ];
    if let Some(spec) = object
        .get::<PersistentVolumeClaim>()
        .and_then(|claim| claim.spec.as_ref())
    {
        let size = resource_list(
            spec.resources
                .as_ref()
                .and_then(|resources| resources.requests.as_ref()),
        )
        .remove(&"storage".into())
        .unwrap_or_default();
        let class = format!(
            "{}.storageclass.storage.k8s.io",
            spec.storage_class_name.as_deref().unwrap_or_default()
        );
        charge.extend([
            ("requests.storage".into(), size),
            (format!("{class}/requests.storage"), size),
            (format!("{class}/persistentvolumeclaims"), one),
        ]);
    }
    charge
        .into_iter()
        .map(|(name, quantity)| (Symbol::from(&name), quantity))
        .collect()
}

fn total(charges: impl Iterator<Item = ResourceList>) -> ResourceList {
    charges.fold(ResourceList::new(), |mut total, charge| {
        requests::add(&mut total, &charge);
        total
    })
}

/// The API server's refusal, if `charge` on top of `used` is more than the quota allows.
fn check(
    key: Key,
    hard: &ResourceList,
    used: &ResourceList,
    charge: &ResourceList,
) -> Result<(), String> {
    let amount = |list: &ResourceList, name: &Symbol| list.get(name).copied().unwrap_or_default();
    let is_over = |name: &&Symbol| {
        amount(charge, name) > Quantity::default()
            && amount(used, name) + amount(charge, name) > hard[*name]
    };
    let over = hard.keys().filter(is_over).collect_vec();
    let list = |list: &ResourceList| {
        over.iter()
            .map(|&name| format!("{name}={}", amount(list, name)))
            .join(",")
    };
    if over.is_empty() {
        Ok(())
    } else {
        Err(format!(
            "exceeded quota: {}, requested: {}, used: {}, limited: {}",
            key.name,
            list(charge),
            list(used),
            list(hard)
        ))
    }
}

impl Quotas {
    /// Counts a new pod against its namespace's quotas, unless one of them refuses it.
    pub fn admit(&mut self, cluster: &Cluster, pod: &Pod) -> Result<(), String> {
        let quotas = quotas_in(cluster, pod.meta.namespace)
            .filter(|(_, quota)| covers(quota, pod))
            .collect_vec();
        let Some(charge) = quotas.first().map(|_| charge_of_pod(pod)) else {
            return Ok(());
        };
        for &(key, quota) in &quotas {
            let hard = resource_list(quota.hard.as_ref());
            let is_unstated = |name: &&str| {
                let (side, resource) = name.split_once('.').unwrap_or(("requests", name));
                let states = |r: &Resources| {
                    if side == "limits" {
                        &r.limits
                    } else {
                        &r.requests
                    }
                    .contains_key(&resource.into())
                };
                hard.contains_key(&Symbol::from(name))
                    && !states(&pod.spec().resources)
                    && !pod.spec().all_containers().all(|c| states(&c.resources))
            };
            let unstated = MUST_STATE.into_iter().filter(is_unstated).join(", ");
            if !unstated.is_empty() {
                return Err(format!(
                    "failed quota: {}: must specify {unstated}",
                    key.name
                ));
            }
            let used = self.0.entry(key).or_insert_with(|| {
                let pods = cluster
                    .pods_matching(&key.namespace, &Selector::default())
                    .into_iter()
                    .map(|id| cluster.pod(id));
                total(pods.filter(|pod| covers(quota, pod)).map(charge_of_pod))
            });
            check(key, &hard, used, &charge)?;
        }
        quotas.iter().for_each(|(key, _)| {
            self.0
                .get_mut(key)
                .into_iter()
                .for_each(|used| requests::add(used, &charge))
        });
        Ok(())
    }

    /// A pod counts until it is gone, so also while it terminates.
    pub fn release(&mut self, cluster: &Cluster, pod: &Pod) {
        for (key, _) in
            quotas_in(cluster, pod.meta.namespace).filter(|(_, quota)| covers(quota, pod))
        {
            let Some(used) = self.0.get_mut(&key) else {
                continue;
            };
            for (name, quantity) in charge_of_pod(pod) {
                used.entry(name).and_modify(|held| *held = *held - quantity);
            }
        }
    }
}

/// Whether the quotas have room for a new object other than a pod.
pub fn admit_object(cluster: &Cluster, object: &Object) -> Result<(), String> {
    let namespace = object.key().namespace;
    let unscoped = quotas_in(cluster, namespace)
        .filter(|(_, quota)| quota.scopes.is_none() && quota.scope_selector.is_none());
    unscoped.into_iter().try_for_each(|(key, quota)| {
        let used = total(
            cluster
                .objects_in(object.kind(), namespace)
                .map(charge_of_object),
        );
        check(
            key,
            &resource_list(quota.hard.as_ref()),
            &used,
            &charge_of_object(object),
        )
    })
}

/// Whether these words of the API server's are a quota's.
pub fn is_refusal(why: &str) -> bool {
    ["exceeded quota: ", "failed quota: "]
        .iter()
        .any(|words| why.contains(words))
}
