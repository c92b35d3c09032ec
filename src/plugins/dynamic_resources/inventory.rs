//! Describes each device of a node as a `Candidate` for the search.

use itertools::Itertools;
use k8s_openapi::api::resource::v1::{Device, DeviceTaint};

use super::{
    capacity::{self, exact},
    catalog::{AllocatedDevices, CelSelector, Pool, SliceDevice},
    cel::EvalError,
    counters::{Counter, Draw, PoolCounters},
    demand::{Choice, Demand},
    errors::PoolDefect,
    features::{BrokenPools, Features},
    search::{Candidate, Numbering, SelectorMatch, Terms},
};
use crate::model::{
    Quantity,
    kinds::device_taints::{DeviceTaintRule, is_tolerated},
};

const MIXED_COUNTERS: &str = "Two drivers have counters in pools of the same name. Before 1.37 the \
    real scheduler mixes them up, so it may give another answer for these pods";

/// The devices of one node.
#[derive(Default)]
pub struct Inventory<'a> {
    /// The devices of the usable pools.
    pub devices: Vec<SliceDevice<'a>>,
    /// One for each of `devices`.
    pub candidates: Vec<Candidate>,
    pub counters: Vec<Counter<'a>>,
    /// Why the other pools are left out.
    pub skipped: Vec<PoolDefect>,
    /// The first invalid pool among those.
    pub invalid: Option<PoolDefect>,
    /// Something unmodelled about a device or a selector.
    pub caveat: Option<String>,
}

/// All that decides whether a request can have a device, other than the node.
#[derive(Clone, Copy)]
pub struct Appraiser<'a> {
    pub features: Features,
    pub demand: &'a Demand<'a>,
    pub allocated: &'a AllocatedDevices,
    pub taint_rules: &'a [&'a DeviceTaintRule],
}

impl<'a> Appraiser<'a> {
    pub fn inventory(&self, pools: &[Pool<'a>]) -> Inventory<'a> {
        let mut inventory = Inventory::default();
        let mut numbering = Numbering::new();
        for pool in pools {
            let Some(counters) = self.admit(pool, &mut inventory) else {
                continue;
            };
            for device in pool.devices.iter().filter(|device| device.is_in_reach) {
                let draws = counters.draws(device).unwrap_or_default();
                let mut candidate = self.candidate(device, draws, &mut inventory.caveat);
                for constraint in &self.demand.constraints {
                    let value = device
                        .attribute(constraint.attribute)
                        .map(|it| (it.bool, it.int, &it.string, &it.version));
                    candidate
                        .values
                        .push(value.map(|value| numbering.number(value)));
                }
                inventory.devices.push(*device);
                inventory.candidates.push(candidate);
            }
        }
        let with_counters = pools.iter().filter(|pool| !pool.counter_sets.is_empty());
        if self.features.behaviour.mixes_counters_of_drivers
            && !with_counters.map(|pool| pool.id.name).all_unique()
        {
            inventory.caveat.get_or_insert(MIXED_COUNTERS.into());
        }
        inventory
    }

    /// The counters of a usable pool. For any other, it notes why it is left out.
    fn admit(&self, pool: &Pool<'a>, inventory: &mut Inventory<'a>) -> Option<PoolCounters<'a>> {
        let is_left_out = pool.is_incomplete && self.features.broken_pools == BrokenPools::Skip;
        let checked = match pool.duplicate {
            Some(device) => Err(PoolDefect::DuplicateDevice {
                pool: pool.id.name,
                device,
            }),
            None if is_left_out => Err(PoolDefect::Incomplete { pool: pool.id.name }),
            None if self.features.partitions => {
                PoolCounters::gather(pool, self.allocated, &mut inventory.counters)
            }
            None => Ok(PoolCounters::default()),
        };
        if let Err(defect) = checked {
            inventory.skipped.push(defect);
            if !is_left_out {
                inventory.invalid.get_or_insert(defect);
            }
        }
        checked.ok()
    }

    fn candidate(
        &self,
        device: &SliceDevice<'_>,
        mut draws: Vec<Draw>,
        caveat: &mut Option<String>,
    ) -> Candidate {
        let has_shares = self.features.consumable_capacity;
        let is_shared = has_shares && device.device.allow_multiple_allocations == Some(true);
        if is_shared && self.allocated.has_any_of(device) {
            draws.clear();
        }
        let asks_for_capacity = self.demand.choices.iter().any(|it| it.capacity.is_some());
        let counts_capacity = is_shared || asks_for_capacity;
        let mut candidate = Candidate {
            is_allocated: if has_shares {
                self.allocated.has_all_of(device)
            } else {
                self.allocated.has_any_of(device)
            },
            is_shared,
            draws,
            ..Candidate::default()
        };
        if counts_capacity {
            for (name, capacity) in device.device.capacity.iter().flatten() {
                let consumed = self.allocated.consumed(device, name);
                candidate.room.push(exact(&capacity.value) - consumed);
            }
        }
        for choice in &self.demand.choices {
            let mut matches = self.selector_match(choice, device, caveat);
            let uses = if counts_capacity {
                capacity::uses(self.features, choice.capacity, device.device).ok()
            } else {
                Some(Vec::new())
            };
            let fits = |uses: &Vec<Quantity>| uses.iter().zip(&candidate.room).all(|(a, b)| a <= b);
            let uses = uses.filter(fits);
            if matches == SelectorMatch::Yes
                && uses.is_none()
                && choice.count.is_none()
                && !self.features.behaviour.all_devices_need_capacity
            {
                matches = SelectorMatch::No;
            }
            candidate.terms.push(Terms {
                matches,
                is_tainted: self.untolerated_taint(choice, device).is_some(),
                uses,
            });
        }
        candidate
    }

    /// The first taint, of the device's own or from a rule, that keeps the choice off it.
    pub fn untolerated_taint<'d>(
        &self,
        choice: &Choice<'_>,
        device: &SliceDevice<'d>,
    ) -> Option<&'d DeviceTaint>
    where
        'a: 'd,
    {
        if !self.features.taints {
            return None;
        }
        let SliceDevice { slice, device, .. } = *device;
        let applies = |rule: &&&DeviceTaintRule| match &rule.spec.device_selector {
            Some(selector) => selector.selects(&slice.driver, &slice.pool.name, &device.name),
            None => self.features.behaviour.bare_taint_rule_selects_all,
        };
        let from_rules = self.taint_rules.iter().filter(applies);
        let own = device.taints.iter().flatten();
        own.chain(from_rules.map(|rule| &rule.spec.taint))
            .find(|taint| {
                matches!(taint.effect.as_str(), "NoSchedule" | "NoExecute")
                    && !is_tolerated(taint, choice.tolerations)
            })
    }

    /// Whether the choice selects the device. It sets `caveat`, if that is unset, when it is not
    /// sure.
    fn selector_match(
        &self,
        choice: &Choice<'_>,
        device: &SliceDevice<'_>,
        caveat: &mut Option<String>,
    ) -> SelectorMatch {
        let Some(mismatch) = first_mismatch(choice, device) else {
            if caveat.is_none()
                && let Some((feature, gate)) = self.ignored_feature(device.device)
            {
                *caveat = Some(format!(
                    "Devices that these pods could get use {feature}, which is ignored because \
                     {gate} is off"
                ));
            }
            return SelectorMatch::Yes;
        };
        match mismatch.error {
            None => SelectorMatch::No,
            Some(EvalError::Runtime(_)) => SelectorMatch::Error,
            Some(EvalError::Unknown(why)) => {
                if caveat.is_none() {
                    let source = mismatch.selector.source.split_whitespace().join(" ");
                    *caveat = Some(format!(
                        "The device selector `{source:.80}` {why}. It is taken not to match, so \
                         these pods may get another answer"
                    ));
                }
                SelectorMatch::No
            }
        }
    }

    /// A feature that the device uses, and its gate, if that is off.
    fn ignored_feature(&self, device: &Device) -> Option<(&'static str, &'static str)> {
        fn has_any<T>(list: &Option<Vec<T>>) -> bool {
            list.as_ref().is_some_and(|list| !list.is_empty())
        }
        let features = self.features;
        let binds = has_any(&device.binding_conditions) || device.binds_to_node == Some(true);
        if !features.partitions && has_any(&device.consumes_counters) {
            Some(("partitioning", "DRAPartitionableDevices"))
        } else if !features.taints && has_any(&device.taints) {
            Some(("device tainting", "DRADeviceTaints"))
        } else if !features.consumable_capacity && device.allow_multiple_allocations == Some(true) {
            Some(("consumable capacity", "DRAConsumableCapacity"))
        } else if !features.binding_conditions && binds {
            Some(("conditional binding", "DRADeviceBindingConditions"))
        } else {
            None
        }
    }
}

/// A selector that does not select a device.
pub struct Mismatch<'a> {
    /// Among all of a choice's selectors. The class's come first.
    pub position: usize,
    selector: &'a CelSelector,
    pub error: Option<&'a EvalError>,
}

pub fn first_mismatch<'a>(
    choice: &'a Choice<'_>,
    device: &SliceDevice<'_>,
) -> Option<Mismatch<'a>> {
    let selectors = choice.class_selectors.iter().chain(&choice.own_selectors);
    for (position, selector) in selectors.enumerate() {
        let answer = selector.selects(device);
        if *answer != Ok(true) {
            return Some(Mismatch {
                position,
                selector,
                error: answer.as_ref().err(),
            });
        }
    }
    None
}
