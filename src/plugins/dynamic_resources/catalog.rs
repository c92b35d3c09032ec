//! The devices that slices publish, which of them a node can reach, and which are taken.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use itertools::Itertools;
use k8s_openapi::api::resource::v1::{Device, ResourceClaim, ResourceSlice, ResourceSliceSpec};
use rustc_hash::{FxHashMap, FxHashSet};

use super::cel::{Fault, Program};
use crate::model::{Cluster, Labels, Node, NodeRule, Object, Resource, Symbol, device_claim};

/// A driver, and the name of one of its pools.
type PoolId = (Symbol, Symbol);
type DeviceId = (PoolId, Symbol);

/// The devices that claims hold. Admin access holds none.
pub struct Taken(FxHashSet<DeviceId>);

impl Taken {
    pub fn of(cluster: &Cluster) -> Arc<Self> {
        cluster.derived(&[ResourceClaim::KIND], || {
            let results = cluster
                .list::<ResourceClaim>()
                .flat_map(device_claim::allocated_devices);
            let held = results.filter(|result| result.admin_access != Some(true));
            Self(
                held.map(|it| {
                    (
                        (Symbol::from(&it.driver), Symbol::from(&it.pool)),
                        Symbol::from(&it.device),
                    )
                })
                .collect(),
            )
        })
    }

    pub fn contains(&self, offer: &Offer<'_>) -> bool {
        self.0.contains(&offer.id)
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
pub struct Offer<'a> {
    pub slice: &'a ResourceSliceSpec,
    pub device: &'a Device,
    id: DeviceId,
    serial: usize,
}

/// A pool's newest generation, as far as one node reaches it.
pub struct Pool<'a> {
    pub id: PoolId,
    pub offers: Vec<Offer<'a>>,
    pub is_incomplete: bool,
    /// A device name that occurs twice, which makes the pool invalid.
    pub duplicate: Option<Symbol>,
}

/// A CEL selector that remembers its answer for each device.
pub struct Selector {
    pub source: String,
    program: Arc<Program>,
    answers: Vec<OnceLock<Result<bool, Fault>>>,
}

impl Selector {
    pub fn selects(&self, offer: &Offer<'_>) -> &Result<bool, Fault> {
        self.answers[offer.serial]
            .get_or_init(|| self.program.selects(&offer.slice.driver, offer.device))
    }
}

/// An index of the slices, which are known by their position in it.
#[derive(Default)]
pub struct Catalog {
    slices: Vec<Slice>,
    device_count: usize,
    local: FxHashMap<Symbol, Vec<usize>>,
    shared: Vec<(NodeRule, usize)>,
    by_pool: FxHashMap<PoolId, Vec<usize>>,
    pub has_per_device_nodes: bool,
    selectors: Mutex<FxHashMap<String, Arc<Selector>>>,
}

impl Catalog {
    pub fn of(cluster: &Cluster) -> Arc<Self> {
        cluster.derived(&[ResourceSlice::KIND], || {
            let mut catalog = Self::default();
            cluster
                .objects(ResourceSlice::KIND)
                .for_each(|object| catalog.add(object));
            catalog
        })
    }

    fn add(&mut self, object: &Object) {
        let Some(ResourceSlice { spec, .. }) = object.get() else {
            return;
        };
        let (at, pool) = (
            self.slices.len(),
            (Symbol::from(&spec.driver), Symbol::from(&spec.pool.name)),
        );
        if spec.per_device_node_selection == Some(true) {
            self.has_per_device_nodes = true;
        } else if let Some(node) = spec.node_name.as_deref().filter(|name| !name.is_empty()) {
            self.local.entry(node.into()).or_default().push(at);
        } else if let Ok(rule) = NodeRule::compile(&Labels::default(), spec.node_selector.as_ref())
        {
            self.shared.push((rule, at));
        }
        self.by_pool.entry(pool).or_default().push(at);
        let device_names = spec
            .devices
            .iter()
            .flatten()
            .map(|device| Symbol::from(&device.name))
            .collect_vec();
        let first_serial = self.device_count;
        self.device_count += device_names.len();
        let (generation, pool_size) = (
            spec.pool.generation,
            spec.pool.resource_slice_count as usize,
        );
        self.slices.push(Slice {
            object: object.clone(),
            pool,
            generation,
            pool_size,
            device_names,
            first_serial,
        });
    }

    pub fn selector(&self, source: &str) -> Arc<Selector> {
        let fresh = || {
            let answers = vec![OnceLock::new(); self.device_count];
            Arc::new(Selector {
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

    pub fn slices_for(&self, node: &Node) -> Vec<usize> {
        let shared = self
            .shared
            .iter()
            .filter(|(rule, _)| rule.matches(node))
            .map(|&(_, at)| at);
        self.local
            .get(&node.meta.name)
            .into_iter()
            .flatten()
            .copied()
            .chain(shared)
            .collect()
    }

    /// The pools of these slices, by name. With `looks_beyond`, the slices that the node cannot reach also count
    /// towards a pool being complete or outdated.
    pub fn pools(&self, reachable: &[usize], looks_beyond: bool) -> Vec<Pool<'_>> {
        let sorted = reachable
            .iter()
            .sorted_by_key(|&&at| (self.slices[at].pool, at))
            .map(|&at| &self.slices[at]);
        let groups = sorted.chunk_by(|slice| slice.pool);
        let pools = groups.into_iter().filter_map(|(id, slices)| {
            let newest = slices.max_set_by_key(|slice| slice.generation);
            let (first, mut known) = (newest.first()?, newest.len());
            if looks_beyond && known != first.pool_size {
                let everywhere = self
                    .by_pool
                    .get(&id)?
                    .iter()
                    .map(|&at| self.slices[at].generation)
                    .max_set();
                known =
                    (everywhere.first() == Some(&first.generation)).then_some(everywhere.len())?;
            }
            let offers = newest.iter().flat_map(|slice| slice.offers()).collect_vec();
            let duplicate = offers.iter().map(|offer| offer.id.1).duplicates().next();
            Some(Pool {
                id,
                offers,
                is_incomplete: known != first.pool_size,
                duplicate,
            })
        });
        pools.collect()
    }
}

impl Slice {
    fn offers(&self) -> impl Iterator<Item = Offer<'_>> {
        self.object.get::<ResourceSlice>().into_iter().flat_map(
            move |ResourceSlice { spec: slice, .. }| {
                let devices = slice
                    .devices
                    .iter()
                    .flatten()
                    .zip(&self.device_names)
                    .zip(self.first_serial..);
                devices.map(move |((device, &name), serial)| Offer {
                    slice,
                    device,
                    id: (self.pool, name),
                    serial,
                })
            },
        )
    }
}
