//! Finds devices for all of a pod's requests on one node.
//!
//! It finds what the real allocator does, the first answer in the order of requests and devices.
//! But it tries sets of devices, not their permutations, and only one of several devices that no
//! request can tell apart.
//!
//! `meet` tries each choice of a request. `take` picks that choice's devices, through `take_some`
//! for a count or `take_each` for mode All, and these call `meet` for the next request. A call that
//! returns false leaves `picks` as it found them.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::{
    counters::{Counter, Draw},
    demand::{Demand, Relation},
    errors::PoolDefect,
};
use crate::{framework::Behaviour, model::Quantity};

pub const MAX_DEVICES_PER_CLAIM: usize = 32;
pub const MAX_STEPS: usize = 200_000;
/// Keeps the recursion well within a thread's stack.
const MAX_DEPTH: usize = 512;
/// About as many ways to pick as the real allocator tries before its 10 s timeout.
const TRIES_BEFORE_TIMEOUT: usize = 5_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SelectorMatch {
    Yes,
    No,
    /// A selector fails on the device, which is an error once the search reaches it.
    Error,
}

/// How one device stands towards one choice.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Terms {
    pub matches: SelectorMatch,
    pub is_tainted: bool,
    /// What the choice would use of each capacity; `None` if the device has too little.
    pub uses: Option<Vec<Quantity>>,
}

/// All that the search knows of a device.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Candidate {
    /// Some claim holds all of it.
    pub is_allocated: bool,
    /// It allows multiple allocations.
    pub is_shared: bool,
    /// What is left of each capacity. It is empty where capacity does not count.
    pub room: Vec<Quantity>,
    pub draws: Vec<Draw>,
    /// By choice.
    pub terms: Vec<Terms>,
    /// By constraint, a number for the value of its attribute.
    pub values: Vec<Option<usize>>,
}

/// One device given to one choice, both as indexes.
#[derive(Clone, Copy, Debug)]
pub struct Pick {
    pub choice: usize,
    pub device: usize,
}

/// Why the search ends before it is complete.
pub enum SearchError {
    TooManySteps,
    /// A selector fails on a device that the search reached.
    Selector(Pick),
    /// Mode All needs a device that breaks a constraint.
    Constraint(Pick),
    InvalidPool(PoolDefect),
}

/// Gives equal things equal numbers.
pub struct Numbering<T>(FxHashMap<T, usize>);

impl<T: Hash + Eq> Numbering<T> {
    pub fn new() -> Self {
        Self(FxHashMap::default())
    }

    pub fn number(&mut self, thing: T) -> usize {
        let next = self.0.len();
        *self.0.entry(thing).or_insert(next)
    }
}

pub struct Search<'a> {
    behaviour: Behaviour,
    /// By counter, what the picks leave of it.
    counters_left: Vec<Quantity>,
    /// By constraint and request, the value that the real allocator remembers before 1.37: that of
    /// the request's latest pick, until any of its picks is taken back.
    latest_values: Vec<Vec<Option<usize>>>,
    demand: &'a Demand<'a>,
    devices: &'a [Candidate],
    /// By device, a number that interchangeable devices share.
    groups: Vec<usize>,
    /// An invalid pool that the real search would reach after the last device.
    fatal_pool: Option<PoolDefect>,
    /// A pool is invalid or a selector fails. Shortcuts could then miss an error of the real
    /// search.
    pub may_run_into_error: bool,
    steps: usize,
    pub picks: Vec<Pick>,
    /// The real allocator might not get through all ways to pick for something that failed.
    pub may_time_out: bool,
    /// It reached mode All in a fallback of `firstAvailable`, which the real allocator gets wrong.
    pub met_fallback_flaw: bool,
}

impl<'a> Search<'a> {
    pub fn new(
        behaviour: Behaviour,
        demand: &'a Demand<'a>,
        devices: &'a [Candidate],
        counters: &[Counter<'_>],
        fatal_pool: Option<PoolDefect>,
    ) -> Self {
        let mut numbering = Numbering::new();
        let has_selector_error = devices
            .iter()
            .flat_map(|device| &device.terms)
            .any(|terms| terms.matches == SelectorMatch::Error);
        Self {
            behaviour,
            counters_left: counters.iter().map(|counter| counter.left).collect(),
            latest_values: vec![vec![None; demand.requests.len()]; demand.constraints.len()],
            demand,
            devices,
            groups: devices
                .iter()
                .map(|device| numbering.number(device))
                .collect(),
            fatal_pool,
            may_run_into_error: fatal_pool.is_some() || has_selector_error,
            steps: 0,
            picks: Vec::new(),
            may_time_out: false,
            met_fallback_flaw: false,
        }
    }

    /// Whether this request and all later ones can be met. If so, `picks` says how.
    pub fn meet(&mut self, request: usize) -> Result<bool, SearchError> {
        let Some(choices) = self.demand.requests.get(request) else {
            return Ok(true);
        };
        for choice in choices.clone() {
            self.spend(1)?;
            if self.take(request, choice, 0)? {
                return Ok(true);
            }
            if let Some(count) = self.demand.choices[choice].count {
                self.may_time_out |= self.real_tries(choice, count) > TRIES_BEFORE_TIMEOUT;
            }
        }
        Ok(false)
    }

    /// In how many ways the real allocator can pick this many devices for the choice.
    fn real_tries(&self, choice: usize, count: usize) -> usize {
        let free = self.free_from(choice, 0);
        if !self.behaviour.orders_devices {
            return (1..=free).rev().take(count).fold(1, usize::saturating_mul);
        }
        let fewer = count.min(free.saturating_sub(count));
        (0..fewer).fold(1, |sets: usize, taken| {
            sets.saturating_mul(free - taken) / (taken + 1)
        })
    }

    /// Meets the request with this choice, of whose devices `done` count as found, and then the
    /// later requests.
    fn take(&mut self, request: usize, choice: usize, done: usize) -> Result<bool, SearchError> {
        let wanted = &self.demand.choices[choice];
        let matching = || {
            (0..self.devices.len())
                .filter(|&device| self.devices[device].terms[choice].matches == SelectorMatch::Yes)
        };
        let count = wanted.count.unwrap_or_else(|| matching().count());
        let held = self
            .picks
            .iter()
            .filter(|pick| self.demand.choices[pick.choice].claim == wanted.claim)
            .count();
        if count == 0 || count - done > MAX_DEVICES_PER_CLAIM - held {
            return Ok(false);
        }
        if wanted.count.is_some() {
            return self.take_some(request, choice, count - done, 0);
        }
        // The real allocator forgets which alternative it is on after the first device of mode All,
        // and goes on with the first alternative.
        if let Some(rank) = wanted.rank
            && rank > 0
            && !self.behaviour.allocates_all_in_fallback
        {
            self.met_fallback_flaw = true;
            let first_device = matching().take(1).collect();
            let first_alternative = choice - rank;
            return self.take_each(choice, first_device, |this| {
                this.take(request, first_alternative, 1)
            });
        }
        let remaining = matching().skip(done).collect();
        self.take_each(choice, remaining, |this| this.meet(request + 1))
    }

    fn spend(&mut self, steps: usize) -> Result<(), SearchError> {
        self.steps += steps;
        if self.steps > MAX_STEPS || self.picks.len() > MAX_DEPTH {
            Err(SearchError::TooManySteps)
        } else {
            Ok(())
        }
    }

    /// Admin access shares a device with anything but its own claim.
    fn is_free(&self, Pick { choice, device }: Pick) -> bool {
        let wanted = &self.demand.choices[choice];
        let mut holders = self.picks.iter().filter(|pick| pick.device == device);
        if self.devices[device].is_shared {
            wanted.is_admin() || !self.devices[device].is_allocated
        } else if wanted.is_admin() {
            holders.all(|pick| self.demand.choices[pick.choice].claim != wanted.claim)
        } else {
            !self.devices[device].is_allocated && holders.next().is_none()
        }
    }

    fn is_picked(&self, device: usize) -> bool {
        self.picks.iter().any(|pick| pick.device == device)
    }

    /// What one more pick of the device takes from counters. A shared device is charged once.
    fn draws(&self, device: usize) -> &'a [Draw] {
        let candidate = &self.devices[device];
        if candidate.is_shared && self.is_picked(device) {
            &[]
        } else {
            &candidate.draws
        }
    }

    /// Whether taints, counters and capacity allow the pick.
    fn is_allowed(&self, Pick { choice, device }: Pick) -> bool {
        let candidate = &self.devices[device];
        let terms = &candidate.terms[choice];
        let uses = match &terms.uses {
            Some(uses) if !terms.is_tainted => uses,
            _ => return false,
        };
        let is_covered = |draw: &Draw| draw.amount <= self.counters_left[draw.counter];
        if !self.draws(device).iter().all(is_covered) {
            return false;
        }
        if !candidate.is_shared {
            return true;
        }
        uses.iter().enumerate().all(|(capacity, &amount)| {
            let shares = self.picks.iter().filter(|pick| pick.device == device);
            let total = shares
                .filter_map(|pick| candidate.terms[pick.choice].uses.as_ref())
                .fold(amount, |total, uses| total + uses[capacity]);
            total <= candidate.room[capacity]
        })
    }

    fn push(&mut self, pick: Pick) {
        for &Draw { counter, amount } in self.draws(pick.device) {
            self.counters_left[counter] = self.counters_left[counter] - amount;
        }
        let wanted = &self.demand.choices[pick.choice];
        for &constraint in &wanted.constraints {
            self.latest_values[constraint][wanted.request] =
                self.devices[pick.device].values[constraint];
        }
        self.picks.push(pick);
    }

    fn pop(&mut self) {
        let Some(pick) = self.picks.pop() else {
            return;
        };
        for &Draw { counter, amount } in self.draws(pick.device) {
            self.counters_left[counter] = self.counters_left[counter] + amount;
        }
        let wanted = &self.demand.choices[pick.choice];
        for &constraint in &wanted.constraints {
            self.latest_values[constraint][wanted.request] = None;
        }
    }

    /// How many devices, from `first` on, the choice could still take.
    fn free_from(&self, choice: usize, first: usize) -> usize {
        let is_usable = |&device: &usize| {
            self.devices[device].terms[choice].matches == SelectorMatch::Yes
                && self.is_free(Pick { choice, device })
                && self.is_allowed(Pick { choice, device })
        };
        (first..self.devices.len()).filter(is_usable).count()
    }

    fn meets_constraints(&self, Pick { choice, device }: Pick) -> bool {
        let choices = &self.demand.choices;
        for &constraint in &choices[choice].constraints {
            let value = self.devices[device].values[constraint];
            if value.is_none() {
                return false;
            }
            let mut earlier = self
                .picks
                .iter()
                .filter(|pick| choices[pick.choice].constraints.contains(&constraint))
                .map(|pick| self.devices[pick.device].values[constraint]);
            let is_met = match self.demand.constraints[constraint].relation {
                // The earlier picks agree with each other, so one of them is enough.
                Relation::Match => earlier.next().is_none_or(|other| other == value),
                Relation::Distinct if self.behaviour.compares_all_distinct_devices => {
                    earlier.all(|other| other != value)
                }
                Relation::Distinct => !self.latest_values[constraint].contains(&value),
            };
            if !is_met {
                return false;
            }
        }
        true
    }

    /// Picks `missing` more devices, from `first` on, and then meets the later requests.
    fn take_some(
        &mut self,
        request: usize,
        choice: usize,
        missing: usize,
        first: usize,
    ) -> Result<bool, SearchError> {
        if missing == 0 {
            return self.meet(request + 1);
        }
        self.spend(1 + (self.devices.len() - first) / 16)?;
        if !self.may_run_into_error && self.free_from(choice, first) < missing {
            return Ok(false);
        }
        let mut tried = Vec::new();
        for device in first..self.devices.len() {
            let pick = Pick { choice, device };
            let matches = self.devices[device].terms[choice].matches;
            if matches == SelectorMatch::No || !self.is_free(pick) {
                continue;
            }
            if matches == SelectorMatch::Error {
                return Err(SearchError::Selector(pick));
            }
            // Sharing and admin access may pick a device again, which sets it apart from its group.
            let group = (
                self.groups[device],
                self.is_picked(device).then_some(device),
            );
            if tried.contains(&group) || !self.is_allowed(pick) || !self.meets_constraints(pick) {
                continue;
            }
            tried.push(group);
            self.push(pick);
            if self.take_some(request, choice, missing - 1, device + 1)? {
                return Ok(true);
            }
            self.pop();
        }
        match self.fatal_pool {
            Some(defect) => Err(SearchError::InvalidPool(defect)),
            None => Ok(false),
        }
    }

    /// Picks every one of these devices, and then goes on.
    fn take_each(
        &mut self,
        choice: usize,
        devices: Vec<usize>,
        go_on: impl FnOnce(&mut Self) -> Result<bool, SearchError>,
    ) -> Result<bool, SearchError> {
        let before = self.picks.len();
        for &device in &devices {
            let pick = Pick { choice, device };
            if !self.is_free(pick) || !self.is_allowed(pick) {
                break;
            }
            if !self.meets_constraints(pick) {
                return Err(SearchError::Constraint(pick));
            }
            self.push(pick);
        }
        if self.picks.len() == before + devices.len() && go_on(self)? {
            return Ok(true);
        }
        while self.picks.len() > before {
            self.pop();
        }
        Ok(false)
    }
}
