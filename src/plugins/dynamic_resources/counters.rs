//! The shared counters on which the partitions of a device draw.
//!
//! Upstream: `checkAvailableCounters` in `structured/internal/incubating/allocator_incubating.go`
//! of k8s.io/dynamic-resource-allocation.

use rustc_hash::FxHashMap;

use super::{
    capacity::exact,
    catalog::{AllocatedDevices, Pool, SliceDevice},
    errors::PoolDefect,
};
use crate::model::Quantity;

/// What a device takes from one counter.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Draw {
    /// An index into the node's counters.
    pub counter: usize,
    pub amount: Quantity,
}

pub struct Counter<'a> {
    pub set: &'a str,
    pub name: &'a str,
    pub total: Quantity,
    /// After the allocated devices, on whichever node they are.
    pub left: Quantity,
}

/// One pool's counters.
#[derive(Default)]
pub struct PoolCounters<'a> {
    /// By set and then by name, an index into the node's counters.
    indexes: FxHashMap<&'a str, FxHashMap<&'a str, usize>>,
    /// A counter that is below zero already. That stops every partition of the pool.
    overdrawn: Option<usize>,
}

impl<'a> PoolCounters<'a> {
    /// Adds the pool's counters to those of the node.
    pub fn gather(
        pool: &Pool<'a>,
        allocated: &AllocatedDevices,
        counters: &mut Vec<Counter<'a>>,
    ) -> Result<Self, PoolDefect> {
        let mut gathered = Self::default();
        let first = counters.len();
        for set in &pool.counter_sets {
            let mut indexes = FxHashMap::default();
            for (name, counter) in &set.counters {
                indexes.insert(name.as_str(), counters.len());
                counters.push(Counter {
                    set: &set.name,
                    name,
                    total: exact(&counter.value),
                    left: exact(&counter.value),
                });
            }
            if gathered.indexes.insert(&set.name, indexes).is_some() {
                return Err(PoolDefect::DuplicateCounterSet {
                    pool: pool.id.name,
                    set: set.name.as_str().into(),
                });
            }
        }
        for device in pool.devices.iter().chain(&pool.devices_elsewhere) {
            let draws = gathered.draws(device).ok_or(PoolDefect::UnknownCounter {
                pool: pool.id.name,
                device: device.name(),
            })?;
            if allocated.has_any_of(device) {
                for Draw { counter, amount } in draws {
                    counters[counter].left = counters[counter].left - amount;
                }
            }
        }
        gathered.overdrawn = (first..counters.len()).find(|&it| counters[it].left.is_negative());
        Ok(gathered)
    }

    /// `None` if the device names a counter that the pool lacks.
    pub fn draws(&self, device: &SliceDevice<'_>) -> Option<Vec<Draw>> {
        let mut draws = Vec::new();
        for consumption in device.device.consumes_counters.iter().flatten() {
            let indexes = self.indexes.get(consumption.counter_set.as_str())?;
            for (name, counter) in &consumption.counters {
                draws.push(Draw {
                    counter: *indexes.get(name.as_str())?,
                    amount: exact(&counter.value),
                });
            }
        }
        if let Some(counter) = self.overdrawn
            && !draws.is_empty()
        {
            let amount = Quantity::default();
            draws.push(Draw { counter, amount });
        }
        Some(draws)
    }
}
