//! The devices that slices publish, which of them a node can reach, and which are allocated.
//!
//! Upstream: `structured/internal/stable/pools_stable.go` in k8s.io/dynamic-resource-allocation.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use itertools::Itertools;
use k8s_openapi::api::{
    core::v1::NodeSelector,
    resource::v1::{
        CounterSet, Device, DeviceAttribute, ResourceClaim, ResourceSlice, ResourceSliceSpec,
    },
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    capacity::exact,
    cel::{EvalError, Program},
    features::{BrokenPools, Features},
};
use crate::model::{
    Cluster, Labels, Node, NodeRule, Object, Quantity, Resource, Symbol, device_claim,
};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PoolId {
    pub driver: Symbol,
    pub name: Symbol,
}

impl PoolId {
    fn new(driver: &str, name: &str) -> Self {
        Self {
            driver: driver.into(),
            name: name.into(),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct DeviceId {
    pool: PoolId,
    name: Symbol,
}

/// The devices that claims hold. Admin access holds none.
#[derive(Default)]
pub struct AllocatedDevices {
    whole: FxHashSet<DeviceId>,
    /// For a shared device, how much of each capacity its shares consume.
    shared: FxHashMap<DeviceId, FxHashMap<Symbol, Quantity>>,
}

impl AllocatedDevices {
    pub fn of(cluster: &Cluster) -> Arc<Self> {
        cluster.derived(&[ResourceClaim::KIND], || {
            let mut held = Self::default();
            let claims = cluster.list::<ResourceClaim>();
            for result in claims.flat_map(device_claim::allocated_devices) {
                if result.admin_access == Some(true) {
                    continue;
                }
                let id = DeviceId {
                    pool: PoolId::new(&result.driver, &result.pool),
                    name: Symbol::from(&result.device),
                };
                if result.share_id.is_none() {
                    held.whole.insert(id);
                    continue;
                }
                let consumed = held.shared.entry(id).or_default();
                for (name, amount) in result.consumed_capacity.iter().flatten() {
                    let total = consumed.entry(Symbol::from(name)).or_default();
                    *total = *total + exact(amount);
                }
            }
            held
        })
    }

    pub fn has_all_of(&self, device: &SliceDevice<'_>) -> bool {
        self.whole.contains(&device.id)
    }

    pub fn has_any_of(&self, device: &SliceDevice<'_>) -> bool {
        self.has_all_of(device) || self.shared.contains_key(&device.id)
    }

    pub fn consumed(&self, device: &SliceDevice<'_>, capacity: &str) -> Quantity {
        let consumed = self.shared.get(&device.id);
        let amount = consumed.and_then(|consumed| consumed.get(&Symbol::from(capacity)));
        amount.copied().unwrap_or_default()
    }
}

/// The nodes that reach a slice or a device.
enum Nodes {
    Named(Symbol),
    Matching(NodeRule),
    None,
}

impl Nodes {
    /// Without a name or a selector, it is all nodes.
    fn of(name: Option<&str>, selector: Option<&NodeSelector>) -> Self {
        match name.filter(|name| !name.is_empty()) {
            Some(name) => Self::Named(name.into()),
            None => {
                NodeRule::compile(&Labels::default(), selector).map_or(Self::None, Self::Matching)
            }
        }
    }

    fn of_device(device: &Device) -> Self {
        match Self::of(device.node_name.as_deref(), device.node_selector.as_ref()) {
            Self::Matching(_)
                if device.node_selector.is_none() && device.all_nodes != Some(true) =>
            {
                Self::None
            }
            nodes => nodes,
        }
    }

    fn include(&self, node: &Node) -> bool {
        match self {
            Self::Named(name) => *name == node.meta.name,
            Self::Matching(rule) => rule.matches(node),
            Self::None => false,
        }
    }
}

/// What one node reaches. Nodes with the same reach get the same devices.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Reach {
    /// Their positions, in order.
    slices: Vec<usize>,
    /// The serials, in order, of those slices' devices that are only for other nodes.
    foreign_devices: Vec<usize>,
}

struct Slice {
    object: Object,
    pool: PoolId,
    generation: i64,
    pool_size: usize,
    device_names: Vec<Symbol>,
    /// By device, under `perDeviceNodeSelection`. Otherwise it is empty.
    device_nodes: Vec<Nodes>,
    has_counters: bool,
    /// How many devices the earlier slices have.
    first_serial: usize,
}

/// One device of one slice.
#[derive(Clone, Copy)]
pub struct SliceDevice<'a> {
    pub slice: &'a ResourceSliceSpec,
    pub device: &'a Device,
    /// False if the node reaches only other devices of its slice.
    pub is_in_reach: bool,
    id: DeviceId,
    /// Its position among the devices of all slices.
    serial: usize,
}

impl<'a> SliceDevice<'a> {
    pub fn name(&self) -> Symbol {
        self.id.name
    }

    /// The attribute with this qualified name. A device may leave out its own driver's domain.
    pub fn attribute(&self, name: &str) -> Option<&'a DeviceAttribute> {
        let attributes = self.device.attributes.as_ref()?;
        if let Some(attribute) = attributes.get(name) {
            return Some(attribute);
        }
        let unqualified = name.strip_prefix(&self.slice.driver)?.strip_prefix('/')?;
        attributes.get(unqualified)
    }
}

/// A pool's newest generation, as far as one node reaches it.
pub struct Pool<'a> {
    pub id: PoolId,
    pub devices: Vec<SliceDevice<'a>>,
    /// The devices of the slices that the node does not reach, if they may draw on its counters.
    pub devices_elsewhere: Vec<SliceDevice<'a>>,
    pub counter_sets: Vec<&'a CounterSet>,
    pub is_incomplete: bool,
    /// A device name that occurs twice, which makes the pool invalid.
    pub duplicate: Option<Symbol>,
}

/// A CEL selector that remembers its answer for each device.
pub struct CelSelector {
    pub source: String,
    program: Arc<Program>,
    answers: Vec<OnceLock<Result<bool, EvalError>>>,
}

impl CelSelector {
    pub fn selects(&self, device: &SliceDevice<'_>) -> &Result<bool, EvalError> {
        self.answers[device.serial]
            .get_or_init(|| self.program.selects(&device.slice.driver, device.device))
    }
}

/// A slice that is for all nodes, or for those that a selector matches.
struct SharedSlice {
    nodes: NodeRule,
    position: usize,
}

/// An index of the slices, which are known by their position in it.
#[derive(Default)]
pub struct Catalog {
    slices: Vec<Slice>,
    device_count: usize,
    /// By node name, the slices that name that node.
    local: FxHashMap<Symbol, Vec<usize>>,
    shared: Vec<SharedSlice>,
    /// The slices with counters that name no node. They count on every node.
    shared_counters: Vec<usize>,
    by_pool: FxHashMap<PoolId, Vec<usize>>,
    pub has_per_device_nodes: bool,
    selectors: Mutex<FxHashMap<String, Arc<CelSelector>>>,
}

impl Catalog {
    pub fn of(cluster: &Cluster) -> Arc<Self> {
        cluster.derived(&[ResourceSlice::KIND], || {
            let mut catalog = Self::default();
            for object in cluster.objects(ResourceSlice::KIND) {
                catalog.add(object);
            }
            catalog
        })
    }

    fn add(&mut self, object: &Object) {
        let Some(ResourceSlice { spec, .. }) = object.get() else {
            return;
        };
        let position = self.slices.len();
        let pool = PoolId::new(&spec.driver, &spec.pool.name);
        let mut device_nodes = Vec::new();
        if spec.per_device_node_selection == Some(true) {
            self.has_per_device_nodes = true;
            device_nodes.extend(spec.devices.iter().flatten().map(Nodes::of_device));
            for nodes in &device_nodes {
                self.index(position, nodes);
            }
        } else {
            let nodes = Nodes::of(spec.node_name.as_deref(), spec.node_selector.as_ref());
            self.index(position, &nodes);
        }
        let has_counters = spec.shared_counters.iter().any(|sets| !sets.is_empty());
        if has_counters && spec.node_name.as_deref().is_none_or(str::is_empty) {
            self.shared_counters.push(position);
        }
        self.by_pool.entry(pool).or_default().push(position);
        let device_names = spec
            .devices
            .iter()
            .flatten()
            .map(|device| Symbol::from(&device.name))
            .collect_vec();
        let first_serial = self.device_count;
        self.device_count += device_names.len();
        self.slices.push(Slice {
            object: object.clone(),
            pool,
            generation: spec.pool.generation,
            pool_size: spec.pool.resource_slice_count as usize,
            device_names,
            device_nodes,
            has_counters,
            first_serial,
        });
    }

    fn index(&mut self, position: usize, nodes: &Nodes) {
        match nodes {
            Nodes::Named(node) => self.local.entry(*node).or_default().push(position),
            Nodes::Matching(rule) => self.shared.push(SharedSlice {
                nodes: rule.clone(),
                position,
            }),
            Nodes::None => {}
        }
    }

    pub fn selector(&self, source: &str) -> Arc<CelSelector> {
        let fresh = || {
            let answers = vec![OnceLock::new(); self.device_count];
            Arc::new(CelSelector {
                source: source.into(),
                program: Program::of(source),
                answers,
            })
        };
        self.selectors
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(source.into())
            .or_insert_with(fresh)
            .clone()
    }

    pub fn reach_of(&self, features: Features, node: &Node) -> Reach {
        let mut slices = self.local.get(&node.meta.name).cloned().unwrap_or_default();
        for shared in &self.shared {
            if shared.nodes.matches(node) {
                slices.push(shared.position);
            }
        }
        if features.partitions {
            slices.extend(&self.shared_counters);
        } else {
            slices.retain(|&position| self.slices[position].device_nodes.is_empty());
        }
        slices.sort_unstable();
        slices.dedup();
        let mut foreign_devices = Vec::new();
        for &position in &slices {
            let slice = &self.slices[position];
            let foreign = slice.device_nodes.iter().positions(|it| !it.include(node));
            foreign_devices.extend(foreign.map(|index| slice.first_serial + index));
        }
        Reach {
            slices,
            foreign_devices,
        }
    }

    /// Every device in reach, whatever the state of its pool.
    pub fn devices(&self, reach: &Reach) -> Vec<SliceDevice<'_>> {
        let mut devices = Vec::new();
        for &position in &reach.slices {
            self.slices[position].add_devices_to(&mut devices, reach);
        }
        devices.retain(|device| device.is_in_reach);
        devices
    }

    /// The pools in reach, by name. Those with a device that has binding conditions come last.
    pub fn pools(&self, features: Features, reach: &Reach) -> Vec<Pool<'_>> {
        let mut positions = reach.slices.clone();
        if features.behaviour.orders_devices {
            positions.sort_by_key(|&position| self.slices[position].object.key().name);
        }
        positions.sort_by_key(|&position| self.slices[position].pool);
        let mut pools = positions
            .chunk_by(|&a, &b| self.slices[a].pool == self.slices[b].pool)
            .filter_map(|of_one_pool| self.pool(features, of_one_pool, reach))
            .collect_vec();
        if features.binding_conditions {
            let must_wait = |it: &SliceDevice<'_>| it.device.binding_conditions.is_some();
            pools.sort_by_cached_key(|pool| pool.devices.iter().any(must_wait));
        }
        pools
    }

    /// The pool of these slices; `None` if they are known to be outdated.
    fn pool(&self, features: Features, reachable: &[usize], reach: &Reach) -> Option<Pool<'_>> {
        let newest = self.newest(reachable);
        let first = newest.first()?;
        let mut slice_count = newest.len();
        let has_counters = features.partitions && newest.iter().any(|slice| slice.has_counters);
        let mut devices_elsewhere = Vec::new();
        if features.broken_pools == BrokenPools::Skip && slice_count != first.pool_size {
            let everywhere = self.newest(self.by_pool.get(&first.pool)?);
            if everywhere.first()?.generation != first.generation {
                return None;
            }
            slice_count = everywhere.len();
            for slice in everywhere {
                if has_counters && !newest.iter().any(|&near| std::ptr::eq(near, slice)) {
                    slice.add_devices_to(&mut devices_elsewhere, reach);
                }
            }
        }
        let mut devices = Vec::new();
        let mut counter_sets = Vec::new();
        for slice in &newest {
            slice.add_devices_to(&mut devices, reach);
            if has_counters && let Some(ResourceSlice { spec, .. }) = slice.object.get() {
                counter_sets.extend(spec.shared_counters.iter().flatten());
            }
        }
        Some(Pool {
            id: first.pool,
            is_incomplete: slice_count != first.pool_size,
            duplicate: devices.iter().map(SliceDevice::name).duplicates().next(),
            devices,
            devices_elsewhere,
            counter_sets,
        })
    }

    /// Of these slices, those of the highest generation.
    fn newest(&self, positions: &[usize]) -> Vec<&Slice> {
        let slices = positions.iter().map(|&position| &self.slices[position]);
        slices.max_set_by_key(|slice| slice.generation)
    }
}

impl Slice {
    fn add_devices_to<'a>(&'a self, devices: &mut Vec<SliceDevice<'a>>, reach: &Reach) {
        let Some(ResourceSlice { spec, .. }) = self.object.get() else {
            return;
        };
        for (index, device) in spec.devices.iter().flatten().enumerate() {
            let serial = self.first_serial + index;
            devices.push(SliceDevice {
                is_in_reach: reach.foreign_devices.binary_search(&serial).is_err(),
                slice: spec,
                device,
                id: DeviceId {
                    pool: self.pool,
                    name: self.device_names[index],
                },
                serial,
            });
        }
    }
}
