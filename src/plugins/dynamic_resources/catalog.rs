//! The devices that slices publish, which of them a node can reach, and which are allocated.
//!
//! Upstream: `structured/internal/stable/pools_stable.go` in k8s.io/dynamic-resource-allocation.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use itertools::Itertools;
use k8s_openapi::api::resource::v1::{
    Device, DeviceAttribute, ResourceClaim, ResourceSlice, ResourceSliceSpec,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    cel::{EvalError, Program},
    features::BrokenPools,
};
use crate::model::{Cluster, Labels, Node, NodeRule, Object, Resource, Symbol, device_claim};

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
pub struct AllocatedDevices(FxHashSet<DeviceId>);

impl AllocatedDevices {
    pub fn of(cluster: &Cluster) -> Arc<Self> {
        cluster.derived(&[ResourceClaim::KIND], || {
            let mut held = FxHashSet::default();
            for claim in cluster.list::<ResourceClaim>() {
                for result in device_claim::allocated_devices(claim) {
                    if result.admin_access != Some(true) {
                        held.insert(DeviceId {
                            pool: PoolId::new(&result.driver, &result.pool),
                            name: Symbol::from(&result.device),
                        });
                    }
                }
            }
            Self(held)
        })
    }

    pub fn contains(&self, device: &SliceDevice<'_>) -> bool {
        self.0.contains(&device.id)
    }
}

struct Slice {
    object: Object,
    pool: PoolId,
    generation: i64,
    pool_size: usize,
    device_names: Vec<Symbol>,
    /// How many devices the earlier slices have.
    first_serial: usize,
}

/// One device of one slice.
#[derive(Clone, Copy)]
pub struct SliceDevice<'a> {
    pub slice: &'a ResourceSliceSpec,
    pub device: &'a Device,
    id: DeviceId,
    /// Its position among the devices of all slices.
    serial: usize,
}

impl<'a> SliceDevice<'a> {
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
        if spec.per_device_node_selection == Some(true) {
            self.has_per_device_nodes = true;
        } else if let Some(node) = spec.node_name.as_deref().filter(|name| !name.is_empty()) {
            self.local.entry(node.into()).or_default().push(position);
        } else if let Ok(rule) = NodeRule::compile(&Labels::default(), spec.node_selector.as_ref())
        {
            self.shared.push(SharedSlice {
                nodes: rule,
                position,
            });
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
            first_serial,
        });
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

    /// The slices that the node reaches.
    pub fn slices_for(&self, node: &Node) -> Vec<usize> {
        let mut slices = self.local.get(&node.meta.name).cloned().unwrap_or_default();
        for shared in &self.shared {
            if shared.nodes.matches(node) {
                slices.push(shared.position);
            }
        }
        slices
    }

    /// The pools of these slices, by name.
    pub fn pools(&self, reachable: &[usize], broken_pools: BrokenPools) -> Vec<Pool<'_>> {
        let mut positions = reachable.to_vec();
        positions.sort_by_key(|&position| (self.slices[position].pool, position));
        positions
            .chunk_by(|&a, &b| self.slices[a].pool == self.slices[b].pool)
            .filter_map(|of_one_pool| self.pool(of_one_pool, broken_pools))
            .collect()
    }

    /// The pool of these slices; `None` if they are known to be outdated.
    fn pool(&self, reachable: &[usize], broken_pools: BrokenPools) -> Option<Pool<'_>> {
        let newest = self.newest(reachable);
        let first = newest.first()?;
        let mut slice_count = newest.len();
        if broken_pools == BrokenPools::Skip && slice_count != first.pool_size {
            let everywhere = self.newest(self.by_pool.get(&first.pool)?);
            if everywhere.first()?.generation != first.generation {
                return None;
            }
            slice_count = everywhere.len();
        }
        let mut devices = Vec::new();
        for slice in &newest {
            slice.add_devices_to(&mut devices);
        }
        Some(Pool {
            id: first.pool,
            is_incomplete: slice_count != first.pool_size,
            duplicate: devices
                .iter()
                .map(|device| device.id.name)
                .duplicates()
                .next(),
            devices,
        })
    }

    /// Of these slices, those of the highest generation.
    fn newest(&self, positions: &[usize]) -> Vec<&Slice> {
        let slices = positions.iter().map(|&position| &self.slices[position]);
        slices.max_set_by_key(|slice| slice.generation)
    }
}

impl Slice {
    fn add_devices_to<'a>(&'a self, devices: &mut Vec<SliceDevice<'a>>) {
        let Some(ResourceSlice { spec, .. }) = self.object.get() else {
            return;
        };
        for (index, device) in spec.devices.iter().flatten().enumerate() {
            devices.push(SliceDevice {
                slice: spec,
                device,
                id: DeviceId {
                    pool: self.pool,
                    name: self.device_names[index],
                },
                serial: self.first_serial + index,
            });
        }
    }
}
