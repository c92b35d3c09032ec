//! Allocates a pod's claims from the devices that one node reaches.
//!
//! It takes four steps. It sorts the node's pools into usable and broken. It describes each usable
//! device as a `Candidate`: whether it is allocated, which choices select it, and its values for
//! the claims' constraints. It checks for the errors that the real allocator raises before it
//! searches. Then it runs the `Search`, which sees only candidates, and words what came of it.
//!
//! Upstream: `structured/internal/stable/allocator_stable.go` in
//! k8s.io/dynamic-resource-allocation.

use std::sync::Arc;

use itertools::Itertools;
use k8s_openapi::api::resource::v1::Device;

use super::{
    catalog::{AllocatedDevices, Catalog, CelSelector, Pool, SliceDevice},
    cel::EvalError,
    claims::full_name,
    demand::{Choice, Demand},
    errors::{AllocationError, ClaimError, PoolDefect},
    features::{BrokenPools, Features},
    search::{
        Candidate, MAX_DEVICES_PER_CLAIM, MAX_STEPS, Numbering, Pick, Search, SearchError,
        SelectorMatch,
    },
};
use crate::model::{Cluster, Pod};

const FALLBACK_FLAW: &str = "For mode All in a fallback of firstAvailable, kube-scheduler 1.34 \
    takes one device and then goes on with the first alternative. That flaw is reproduced, in \
    other releases too, for";
const MAY_TIME_OUT: &str = "The real scheduler tries every order of devices, and may time out on \
    some nodes for these pods";
const POOL_ORDER_MATTERS: &str = "A node has an invalid pool, or a device on which a selector \
    fails. The real scheduler takes pools in random order, so it may or may not run into that \
    error for these pods";

pub enum AllocationOutcome {
    Allocated(Vec<Pick>),
    Unmet,
    /// Unmet, after skipping an invalid pool.
    InvalidPool,
    GaveUp,
    Error(AllocationError),
}

pub struct Allocator<'a> {
    features: Features,
    pod: &'a Pod,
    pub demand: Demand<'a>,
    pub catalog: Arc<Catalog>,
    allocated: Arc<AllocatedDevices>,
}

/// The devices of one node.
#[derive(Default)]
pub struct Inventory<'a> {
    /// The devices of the usable pools.
    pub devices: Vec<SliceDevice<'a>>,
    /// One for each of `devices`.
    pub candidates: Vec<Candidate>,
    /// Why the other pools are left out.
    pub skipped: Vec<PoolDefect>,
    /// The first invalid pool among those.
    invalid: Option<PoolDefect>,
    /// Something unmodelled about a device or a selector.
    caveat: Option<String>,
}

/// What came of searching one node's devices.
pub struct NodeSearch<'a> {
    pub inventory: Inventory<'a>,
    pub outcome: AllocationOutcome,
    /// Why the real scheduler might answer otherwise.
    pub caveat: Option<String>,
}

impl<'a> Allocator<'a> {
    pub fn new(features: Features, cluster: &'a Cluster, pod: &'a Pod) -> Result<Self, ClaimError> {
        Ok(Self {
            features,
            pod,
            demand: Demand::of(features, cluster, pod)?,
            catalog: Catalog::of(cluster),
            allocated: AllocatedDevices::of(cluster),
        })
    }

    /// `slices` are those that the node reaches.
    pub fn allocate(&self, slices: &[usize]) -> NodeSearch<'_> {
        let pools = self.catalog.pools(slices, self.features.broken_pools);
        let inventory = self.inventory(&pools);
        let fatal_pool = match self.features.broken_pools {
            BrokenPools::Fail => inventory.invalid,
            BrokenPools::Skip => None,
        };
        let mut search = Search::new(&self.demand, &inventory.candidates, fatal_pool);
        let outcome = match self.check_before_search(&pools, &inventory) {
            Ok(()) => self.run(&mut search, &inventory),
            Err(error) => AllocationOutcome::Error(error),
        };
        let caveat = if let AllocationOutcome::GaveUp = outcome {
            Some(format!(
                "The search for devices was given up after {MAX_STEPS} steps, so these pods may \
                 fit after all"
            ))
        } else if inventory.caveat.is_some() {
            inventory.caveat.clone()
        } else if search.met_fallback_flaw {
            Some(FALLBACK_FLAW.into())
        } else if search.may_time_out {
            Some(MAY_TIME_OUT.into())
        } else if search.may_run_into_error && pools.len() > 1 {
            Some(POOL_ORDER_MATTERS.into())
        } else {
            None
        };
        NodeSearch {
            inventory,
            outcome,
            caveat,
        }
    }

    fn inventory<'p>(&self, pools: &[Pool<'p>]) -> Inventory<'p> {
        let mut inventory = Inventory::default();
        for pool in pools {
            let is_left_out = pool.is_incomplete && self.features.broken_pools == BrokenPools::Skip;
            if let Some(device) = pool.duplicate {
                let defect = PoolDefect::DuplicateDevice {
                    pool: pool.id.name,
                    device,
                };
                inventory.skipped.push(defect);
                if !is_left_out {
                    inventory.invalid.get_or_insert(defect);
                }
            } else if is_left_out {
                inventory
                    .skipped
                    .push(PoolDefect::Incomplete { pool: pool.id.name });
            } else {
                inventory.devices.extend(&pool.devices);
            }
        }
        let mut numbering = Numbering::new();
        for device in &inventory.devices {
            let mut candidate = Candidate {
                is_allocated: self.allocated.contains(device),
                matches: Vec::new(),
                values: Vec::new(),
            };
            for choice in &self.demand.choices {
                candidate
                    .matches
                    .push(selector_match(choice, device, &mut inventory.caveat));
            }
            for name in &self.demand.constraints {
                let value = device
                    .attribute(name)
                    .map(|it| (it.bool, it.int, &it.string, &it.version));
                candidate
                    .values
                    .push(value.map(|value| numbering.number(value)));
            }
            inventory.candidates.push(candidate);
        }
        inventory
    }

    fn run(&self, search: &mut Search<'_>, inventory: &Inventory<'_>) -> AllocationOutcome {
        let error = match search.meet(0) {
            Ok(true) => return AllocationOutcome::Allocated(std::mem::take(&mut search.picks)),
            Ok(false)
                if self.features.broken_pools == BrokenPools::Skip
                    && inventory.invalid.is_some() =>
            {
                return AllocationOutcome::InvalidPool;
            }
            Ok(false) => return AllocationOutcome::Unmet,
            Err(SearchError::TooManySteps) => return AllocationOutcome::GaveUp,
            Err(SearchError::Selector(pick)) => self.selector_error(pick, inventory),
            Err(SearchError::InvalidPool(defect)) => AllocationError::Pool(defect),
            Err(SearchError::Constraint(pick)) => {
                let SliceDevice { slice, device, .. } = inventory.devices[pick.device];
                AllocationError::Constraint {
                    request: self.request_name(&self.demand.choices[pick.choice]),
                    device: format!("{}/{}/{}", slice.driver, slice.pool.name, device.name),
                }
            }
        };
        AllocationOutcome::Error(error)
    }

    fn claim_name(&self, claim: usize) -> String {
        full_name(self.demand.unallocated[claim], self.pod)
    }

    fn request_name(&self, choice: &Choice<'_>) -> String {
        let own_name = choice.name.rsplit('/').next().unwrap_or_default();
        format!(
            "claim {}, request {own_name}",
            self.claim_name(choice.claim)
        )
    }

    /// The error for a pick whose match is `SelectorMatch::Error`.
    fn selector_error(&self, pick: Pick, inventory: &Inventory<'_>) -> AllocationError {
        let choice = &self.demand.choices[pick.choice];
        let (position, cause) = match first_mismatch(choice, &inventory.devices[pick.device]) {
            Some(Mismatch {
                position,
                error: Some(EvalError::Runtime(cause)),
                ..
            }) => (position, cause.clone()),
            _ => (0, String::new()),
        };
        match position.checked_sub(choice.class_selectors.len()) {
            None => AllocationError::Selector {
                owner: format!("class {}", choice.class),
                index: position,
                cause,
            },
            Some(index) => AllocationError::Selector {
                owner: format!("claim {}", self.claim_name(choice.claim)),
                index,
                cause,
            },
        }
    }

    /// The errors that do not depend on which devices are free.
    fn check_before_search(
        &self,
        pools: &[Pool<'_>],
        inventory: &Inventory<'_>,
    ) -> Result<(), AllocationError> {
        let mut fewest_by_claim = vec![0usize; self.demand.unallocated.len()];
        for choices in &self.demand.requests {
            let counts = choices
                .clone()
                .map(|choice| self.device_count(choice, pools, inventory));
            let counts: Vec<usize> = counts.try_collect()?;
            if let Some(&fewest) = counts.iter().min() {
                let claim = self.demand.choices[choices.start].claim;
                fewest_by_claim[claim] = fewest_by_claim[claim].saturating_add(fewest);
            }
        }
        for (claim, &count) in fewest_by_claim.iter().enumerate() {
            if count > MAX_DEVICES_PER_CLAIM {
                return Err(AllocationError::TooManyDevices {
                    claim: self.claim_name(claim),
                    count,
                    limit: MAX_DEVICES_PER_CLAIM,
                });
            }
        }
        Ok(())
    }

    /// How many devices the choice takes.
    fn device_count(
        &self,
        choice: usize,
        pools: &[Pool<'_>],
        inventory: &Inventory<'_>,
    ) -> Result<usize, AllocationError> {
        let wanted = &self.demand.choices[choice];
        if wanted.admin_access.is_some() && !self.features.admin_access {
            return Err(AllocationError::AdminAccessDisabled {
                request: self.request_name(wanted),
            });
        }
        if let Some(count) = wanted.count {
            return Ok(count);
        }
        // Mode All must know every device.
        for pool in pools {
            if pool.is_incomplete || pool.duplicate.is_some() {
                return Err(AllocationError::PoolNotReady {
                    request: self.request_name(wanted),
                    pool: format!("{}/{}", pool.id.driver, pool.id.name),
                    state: if pool.is_incomplete {
                        "being updated"
                    } else {
                        "invalid"
                    },
                });
            }
        }
        let mut count = 0;
        for (device, candidate) in inventory.candidates.iter().enumerate() {
            match candidate.matches[choice] {
                SelectorMatch::Yes => count += 1,
                SelectorMatch::No => {}
                SelectorMatch::Error => {
                    return Err(self.selector_error(Pick { choice, device }, inventory));
                }
            }
        }
        Ok(count)
    }
}

/// A selector that does not select a device.
struct Mismatch<'a> {
    /// Among all of a choice's selectors. The class's come first.
    position: usize,
    selector: &'a CelSelector,
    error: Option<&'a EvalError>,
}

fn first_mismatch<'a>(choice: &'a Choice<'_>, device: &SliceDevice<'_>) -> Option<Mismatch<'a>> {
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

/// Whether the choice selects the device. It sets `caveat`, if that is unset, when it is not sure.
fn selector_match(
    choice: &Choice<'_>,
    device: &SliceDevice<'_>,
    caveat: &mut Option<String>,
) -> SelectorMatch {
    let Some(mismatch) = first_mismatch(choice, device) else {
        if caveat.is_none()
            && let Some(feature) = unmodelled_feature(device.device)
        {
            *caveat = Some(format!(
                "Devices that these pods could get use {feature}, which is not modelled"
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
                    "The device selector `{source:.80}` {why}. It is taken not to match, so these \
                     pods may get another answer"
                ));
            }
            SelectorMatch::No
        }
    }
}

fn unmodelled_feature(device: &Device) -> Option<&'static str> {
    fn has_any<T>(list: &Option<Vec<T>>) -> bool {
        list.as_ref().is_some_and(|list| !list.is_empty())
    }
    if has_any(&device.consumes_counters) {
        Some("partitioning")
    } else if has_any(&device.taints) {
        Some("device tainting")
    } else if device.allow_multiple_allocations == Some(true) {
        Some("consumable capacity")
    } else if has_any(&device.binding_conditions) || device.binds_to_node == Some(true) {
        Some("conditional binding")
    } else {
        None
    }
}
