//! What a pod asks of a node, in each of the forms that the scheduler uses.
//!
//! Upstream: `staging/src/k8s.io/component-helpers/resource/helpers.go`.

use std::sync::LazyLock;

use smallvec::SmallVec;

use super::{Container, PodSpec, Quantity, ResourceList, Symbol};

pub static CPU: LazyLock<Symbol> = LazyLock::new(|| "cpu".into());
pub static MEMORY: LazyLock<Symbol> = LazyLock::new(|| "memory".into());
pub static EPHEMERAL_STORAGE: LazyLock<Symbol> = LazyLock::new(|| "ephemeral-storage".into());
pub static PODS: LazyLock<Symbol> = LazyLock::new(|| "pods".into());

/// Keeps a hundred times any amount within `i64`, which the score formulas need.
const MAX_AMOUNT: i64 = 1 << 55;

/// Neither cpu, memory, ephemeral storage nor the pod count, yet tracked by the scheduler.
pub fn is_scalar(name: &str) -> bool {
    name.contains('/') || name.starts_with("hugepages-") || name.starts_with("attachable-volumes-")
}

pub fn is_extended(name: &str) -> bool {
    name.contains('/') && !name.contains("kubernetes.io/") && !name.starts_with("requests.")
}

pub fn is_pod_level(name: &str) -> bool {
    name == "cpu" || name == "memory" || name.starts_with("hugepages-")
}

/// Non-zero amounts by resource: millicores for cpu, whole units for the rest.
/// They are in the order in which the scheduler reports shortages.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Amounts(SmallVec<[(Symbol, i64); 4]>);

impl Amounts {
    pub fn of(list: &ResourceList) -> Self {
        let mut amounts = Self::default();
        for name in [*PODS, *CPU, *MEMORY, *EPHEMERAL_STORAGE] {
            if let Some(&quantity) = list.get(&name) {
                amounts.push(name, quantity);
            }
        }
        for (&name, &quantity) in list {
            if is_scalar(&name) {
                amounts.push(name, quantity);
            }
        }
        amounts
    }

    fn push(&mut self, name: Symbol, quantity: Quantity) {
        let amount = if name == *CPU {
            quantity.millis()
        } else {
            quantity.units()
        };
        if amount > 0 {
            self.0.push((name, amount.min(MAX_AMOUNT)));
        }
    }

    /// Adds the other's amounts, or with a `sign` of -1 takes them away. Sums wrap, as the
    /// scheduler's do, and may leave a zero.
    pub fn charge(&mut self, other: &Self, sign: i64) {
        for (name, amount) in other.iter() {
            match self.0.iter_mut().find(|(held, _)| *held == name) {
                Some((_, sum)) => *sum = sum.wrapping_add(sign * amount),
                None => self.0.push((name, sign * amount)),
            }
        }
    }

    #[inline]
    pub fn get(&self, resource: Symbol) -> i64 {
        self.0
            .iter()
            .find(|(name, _)| *name == resource)
            .map_or(0, |&(_, amount)| amount)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Symbol, i64)> {
        self.0.iter().copied()
    }
}

/// The quantity that an amount of this resource stands for.
pub fn quantity_of(resource: &str, amount: i64) -> Quantity {
    if resource == "cpu" {
        Quantity::from_millis(amount)
    } else {
        Quantity::from_units(amount)
    }
}

/// What a pod adds to its node's totals. Both forms count the pod itself as 1 under `pods`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    pub requested: Amounts,
    /// With defaults for missing cpu and memory requests, so that such pods still spread out.
    pub for_scoring: Amounts,
}

/// Gives a container's requests the defaults of one form of `Usage`.
pub type WithDefaults<'a> = &'a dyn Fn(ResourceList) -> ResourceList;

impl Usage {
    pub fn of(spec: &PodSpec) -> Self {
        Self::of_parts(spec, &spec.resources.requests, |with_defaults| {
            container_total(spec, |container| {
                with_defaults(container.resources.requests.clone())
            })
        })
    }

    /// From the pod-level requests and the containers' total, which a resize may have moved away
    /// from the spec.
    pub fn of_parts(
        spec: &PodSpec,
        pod_level: &ResourceList,
        containers: impl Fn(WithDefaults<'_>) -> ResourceList,
    ) -> Self {
        let real = with_pod_level(spec, pod_level, containers(&|requests| requests));
        let has_pod_level = pod_level.keys().any(|name| is_pod_level(name));
        let needs_default = |name: &Symbol| !has_pod_level || !real.contains_key(name);
        let non_zero = containers(&|requests| with_default_requests(requests, needs_default));
        Self {
            requested: with_pod_count(real),
            for_scoring: with_pod_count(with_pod_level(spec, pod_level, non_zero)),
        }
    }
}

/// Whether two specs agree in all that `Usage::of` and `incoming_for_scoring` read.
pub fn are_alike(one: &PodSpec, other: &PodSpec) -> bool {
    one.containers == other.containers
        && one.init_containers == other.init_containers
        && one.resources == other.resources
        && one.overhead == other.overhead
}

/// What NodeResourcesFit scores the incoming pod by. The real scorer overlooks pod-level requests.
pub fn incoming_for_scoring(spec: &PodSpec) -> Amounts {
    let non_zero = |container: &Container| {
        with_default_requests(container.resources.requests.clone(), |_| true)
    };
    Amounts::of(&pod_total(spec, &ResourceList::new(), non_zero))
}

fn with_pod_count(mut list: ResourceList) -> Amounts {
    list.insert(*PODS, Quantity::from_units(1));
    Amounts::of(&list)
}

/// Fills in the 100m of cpu and 200Mi of memory that scoring assumes of a container that asks for
/// none.
fn with_default_requests(
    mut requests: ResourceList,
    needs_default: impl Fn(&Symbol) -> bool,
) -> ResourceList {
    for (name, default) in [
        (*CPU, Quantity::from_millis(100)),
        (*MEMORY, Quantity::from_units(200 << 20)),
    ] {
        if needs_default(&name) {
            requests.entry(name).or_insert(default);
        }
    }
    requests
}

/// The containers' total, overridden by pod-level amounts, plus overhead.
pub fn pod_total(
    spec: &PodSpec,
    pod_level: &ResourceList,
    amounts_of: impl Fn(&Container) -> ResourceList,
) -> ResourceList {
    with_pod_level(spec, pod_level, container_total(spec, amounts_of))
}

fn with_pod_level(
    spec: &PodSpec,
    pod_level: &ResourceList,
    mut total: ResourceList,
) -> ResourceList {
    for (&name, &quantity) in pod_level {
        if is_pod_level(&name) {
            total.insert(name, quantity);
        }
    }
    add(&mut total, &spec.overhead);
    total
}

/// The most that the containers need at any one time, from start-up to steady state.
pub fn container_total(
    spec: &PodSpec,
    amounts_of: impl Fn(&Container) -> ResourceList,
) -> ResourceList {
    // An init container runs beside the sidecars that started before it.
    let mut running = ResourceList::new();
    let mut peak = ResourceList::new();
    for container in &spec.init_containers {
        let mut during = running.clone();
        add(&mut during, &amounts_of(container));
        raise(&mut peak, &during);
        if container.is_sidecar() {
            running = during;
        }
    }
    for container in &spec.containers {
        add(&mut running, &amounts_of(container));
    }
    raise(&mut running, &peak);
    running
}

pub fn add(total: &mut ResourceList, more: &ResourceList) {
    for (&name, &quantity) in more {
        total
            .entry(name)
            .and_modify(|held| *held = *held + quantity)
            .or_insert(quantity);
    }
}

/// Raises each entry of `peak` to at least that of `other`.
pub fn raise(peak: &mut ResourceList, other: &ResourceList) {
    for (&name, &quantity) in other {
        peak.entry(name)
            .and_modify(|held| *held = quantity.max(*held))
            .or_insert(quantity);
    }
}

/// Tells a map of quantities from a struct whose field has the same name.
pub fn is_resource_name(key: &str) -> bool {
    matches!(key, "cpu" | "memory" | "pods" | "storage") || key.contains(['/', '-'])
}
