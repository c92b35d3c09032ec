//! Allocates a pod's claims from the devices that one node reaches.
//!
//! It takes stock of the node's devices, and checks for the errors that the real allocator raises
//! before it searches. Then it runs the `Search`, which sees only candidates, and words what came
//! of it.
//!
//! Upstream: `structured/internal/stable/allocator_stable.go` in
//! k8s.io/dynamic-resource-allocation.

use std::{borrow::Cow, sync::Arc};

use itertools::Itertools;

use super::{
    catalog::{AllocatedDevices, Catalog, Pool, Reach, SliceDevice},
    cel::EvalError,
    claims::full_name,
    demand::{Choice, Demand},
    errors::{AllocationError, ClaimError},
    extended::{self, DeviceResources, Served},
    features::{BrokenPools, Features},
    inventory::{Appraiser, Inventory, Mismatch, first_mismatch},
    search::{MAX_DEVICES_PER_CLAIM, MAX_STEPS, Pick, Search, SearchError, SelectorMatch},
};
use crate::model::{Cluster, NodeId, Pod, kinds::device_taints::DeviceTaintRule};

const FALLBACK_FLAW: &str = "For mode All in a fallback of firstAvailable, kube-scheduler 1.34 \
    takes one device and then goes on with the first alternative. That flaw is reproduced, in \
    all releases before 1.36, for";
const MAY_TIME_OUT: &str = "The real scheduler tries every order of devices, and may time out on \
    some nodes for these pods";
const MAY_TIME_OUT_ON_SETS: &str = "The real scheduler tries every set of devices, and may time out \
    on some nodes for these pods";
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

#[derive(Clone)]
pub struct Allocator<'a> {
    pub features: Features,
    cluster: &'a Cluster,
    pod: &'a Pod,
    pub demand: Demand<'a>,
    /// The pod's extended resources that some class serves.
    pub served: Vec<Served>,
    pub catalog: Arc<Catalog>,
    allocated: Arc<AllocatedDevices>,
    taint_rules: Vec<&'a DeviceTaintRule>,
}

/// All that the allocator sees of a node.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Site {
    pub reach: Reach,
    /// The pod's extended resources that devices must serve there.
    pub served: Vec<Served>,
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
        let mut taint_rules = Vec::new();
        if features.taint_rules {
            taint_rules.extend(cluster.list::<DeviceTaintRule>());
        }
        Ok(Self {
            features,
            cluster,
            pod,
            demand: Demand::of(features, cluster, pod)?,
            served: DeviceResources(features).served(cluster, pod),
            catalog: Catalog::of(cluster),
            allocated: AllocatedDevices::of(cluster),
            taint_rules,
        })
    }

    pub fn site(&self, node: NodeId) -> Site {
        Site {
            reach: self
                .catalog
                .reach_of(self.features, self.cluster.node(node)),
            served: extended::served_on(self.cluster, &self.served, node),
        }
    }

    /// With the requests that the pod's extended resources imply at the site.
    pub fn at(&self, site: &Site) -> Cow<'_, Self> {
        if site.served.is_empty() {
            return Cow::Borrowed(self);
        }
        let mut allocator = self.clone();
        let requests = extended::implied_requests(self.pod, &site.served);
        allocator.demand.add_implied(self.cluster, requests);
        Cow::Owned(allocator)
    }

    pub fn appraiser(&self) -> Appraiser<'_> {
        Appraiser {
            features: self.features,
            demand: &self.demand,
            allocated: &self.allocated,
            taint_rules: &self.taint_rules,
        }
    }

    pub fn allocate(&self, reach: &Reach) -> NodeSearch<'_> {
        let behaviour = self.features.behaviour;
        let pools = self.catalog.pools(self.features, reach);
        let inventory = self.appraiser().inventory(&pools);
        let fatal_pool = match self.features.broken_pools {
            BrokenPools::Fail => inventory.invalid,
            BrokenPools::Skip => None,
        };
        let mut search = Search::new(
            behaviour,
            &self.demand,
            &inventory.candidates,
            &inventory.counters,
            fatal_pool,
        );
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
        } else if search.may_time_out && behaviour.orders_devices {
            Some(MAY_TIME_OUT_ON_SETS.into())
        } else if search.may_time_out {
            Some(MAY_TIME_OUT.into())
        } else if search.may_run_into_error && pools.len() > 1 && !behaviour.orders_devices {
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
        match self.demand.unallocated.get(claim) {
            Some(claim) => full_name(claim, self.pod),
            None => format!("{}/<extended-resources>", self.pod.namespace()),
        }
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
        let mut fewest_by_claim = vec![0usize; self.demand.unallocated.len() + 1];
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
            let is_skipped = inventory.skipped.iter().any(|it| it.pool() == pool.id.name);
            if pool.is_incomplete || is_skipped {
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
            match candidate.terms[choice].matches {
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
