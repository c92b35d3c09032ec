//! Finds devices for all of a pod's requests on one node.
//!
//! It finds what the real allocator does, the first answer in the order of requests and devices. But it tries sets
//! of devices, not their permutations, and only one of several devices that no request can tell apart.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::demand::Demand;

pub const MAX_DEVICES_PER_CLAIM: usize = 32;
pub const MAX_STEPS: usize = 200_000;
/// Keeps the recursion well within a thread's stack.
const MAX_DEPTH: usize = 512;
/// About as many permutations as the real allocator tries before its 10 s timeout.
const REAL_PATIENCE: usize = 5_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fit {
    Yes,
    No,
    /// A selector fails on the device, which is an error once the search reaches it.
    Broken,
}

/// All that the search knows of a device.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Traits {
    pub is_taken: bool,
    /// By choice.
    pub fits: Vec<Fit>,
    /// By constraint, a number for the value of its attribute.
    pub values: Vec<Option<usize>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Pick {
    pub choice: usize,
    pub device: usize,
}

/// Why the search ends before it is complete.
pub enum Halt {
    Bound,
    Selector(Pick),
    /// Mode All needs a device that breaks a constraint.
    Constraint(Pick),
    InvalidPool,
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
    demand: &'a Demand<'a>,
    devices: &'a [Traits],
    /// By device; equal for interchangeable ones.
    sorts: Vec<usize>,
    /// An invalid pool follows the last device.
    ends_in_invalid_pool: bool,
    /// Shortcuts could pass over an error that the real search runs into.
    may_cut_short: bool,
    steps: usize,
    pub picks: Vec<Pick>,
    /// The real allocator might not get through the permutations of something that failed.
    pub may_time_out: bool,
    /// It reached mode All in a fallback of `firstAvailable`, which the real allocator gets wrong.
    pub met_fallback_flaw: bool,
}

impl<'a> Search<'a> {
    pub fn new(demand: &'a Demand<'a>, devices: &'a [Traits], ends_in_invalid_pool: bool) -> Self {
        let mut numbering = Numbering::new();
        Self {
            demand,
            devices,
            sorts: devices
                .iter()
                .map(|traits| numbering.number(traits))
                .collect(),
            ends_in_invalid_pool,
            may_cut_short: !ends_in_invalid_pool
                && !devices
                    .iter()
                    .any(|traits| traits.fits.contains(&Fit::Broken)),
            steps: 0,
            picks: Vec::new(),
            may_time_out: false,
            met_fallback_flaw: false,
        }
    }

    /// Whether this request and all later ones can be met. If so, `picks` says how.
    pub fn meet(&mut self, request: usize) -> Result<bool, Halt> {
        let Some(choices) = self.demand.requests.get(request) else {
            return Ok(true);
        };
        for choice in choices.clone() {
            self.spend(1)?;
            if self.take(request, choice, 0)? {
                return Ok(true);
            }
            if let Some(count) = self.demand.choices[choice].count {
                let permutations = (1..=self.free_from(choice, 0))
                    .rev()
                    .take(count)
                    .fold(1, usize::saturating_mul);
                self.may_time_out |= permutations > REAL_PATIENCE;
            }
        }
        Ok(false)
    }

    /// Meets the request with this choice, of whose devices `done` count as found, and then the later requests.
    fn take(&mut self, request: usize, choice: usize, done: usize) -> Result<bool, Halt> {
        let wanted = &self.demand.choices[choice];
        let matching = || {
            (0..self.devices.len()).filter(|&device| self.devices[device].fits[choice] == Fit::Yes)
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
        match (wanted.count, wanted.rank) {
            (Some(_), _) => self.take_some(request, choice, count - done, 0),
            // The real allocator forgets which alternative it is on after the first device of mode All, and goes on
            // with the first alternative.
            (None, Some(rank @ 1..)) => {
                self.met_fallback_flaw = true;
                self.take_each(choice, matching().take(1).collect(), |this| {
                    this.take(request, choice - rank, 1)
                })
            }
            (None, _) => self.take_each(choice, matching().skip(done).collect(), |this| {
                this.meet(request + 1)
            }),
        }
    }

    fn spend(&mut self, steps: usize) -> Result<(), Halt> {
        self.steps += steps;
        if self.steps > MAX_STEPS || self.picks.len() > MAX_DEPTH {
            Err(Halt::Bound)
        } else {
            Ok(())
        }
    }

    /// Admin access shares a device with anything but its own claim.
    fn is_free(&self, Pick { choice, device }: Pick) -> bool {
        let wanted = &self.demand.choices[choice];
        let mut holders = self.picks.iter().filter(|pick| pick.device == device);
        if wanted.is_admin() {
            holders.all(|pick| self.demand.choices[pick.choice].claim != wanted.claim)
        } else {
            !self.devices[device].is_taken && holders.next().is_none()
        }
    }

    fn free_from(&self, choice: usize, first: usize) -> usize {
        let is_usable = |&device: &usize| {
            self.devices[device].fits[choice] == Fit::Yes && self.is_free(Pick { choice, device })
        };
        (first..self.devices.len()).filter(is_usable).count()
    }

    fn meets_constraints(&self, Pick { choice, device }: Pick) -> bool {
        self.demand.choices[choice]
            .constraints
            .iter()
            .all(|constraint| {
                let value_of = |device: usize| self.devices[device].values[*constraint];
                let earlier = self.picks.iter().find(|pick| {
                    self.demand.choices[pick.choice]
                        .constraints
                        .contains(constraint)
                });
                value_of(device).is_some()
                    && earlier.is_none_or(|pick| value_of(pick.device) == value_of(device))
            })
    }

    fn take_some(
        &mut self,
        request: usize,
        choice: usize,
        missing: usize,
        first: usize,
    ) -> Result<bool, Halt> {
        if missing == 0 {
            return self.meet(request + 1);
        }
        self.spend(1 + (self.devices.len() - first) / 16)?;
        if self.may_cut_short && self.free_from(choice, first) < missing {
            return Ok(false);
        }
        let mut tried = Vec::new();
        for device in first..self.devices.len() {
            let (pick, fit) = (Pick { choice, device }, self.devices[device].fits[choice]);
            if fit == Fit::No || !self.is_free(pick) {
                continue;
            }
            if fit == Fit::Broken {
                return Err(Halt::Selector(pick));
            }
            let sort = (
                self.sorts[device],
                self.picks.iter().any(|pick| pick.device == device),
            );
            if tried.contains(&sort) || !self.meets_constraints(pick) {
                continue;
            }
            tried.push(sort);
            self.picks.push(pick);
            if self.take_some(request, choice, missing - 1, device + 1)? {
                return Ok(true);
            }
            self.picks.pop();
        }
        if self.ends_in_invalid_pool {
            Err(Halt::InvalidPool)
        } else {
            Ok(false)
        }
    }

    fn take_each(
        &mut self,
        choice: usize,
        devices: Vec<usize>,
        go_on: impl FnOnce(&mut Self) -> Result<bool, Halt>,
    ) -> Result<bool, Halt> {
        let before = self.picks.len();
        for pick in devices.iter().map(|&device| Pick { choice, device }) {
            if !self.is_free(pick) {
                break;
            }
            if !self.meets_constraints(pick) {
                return Err(Halt::Constraint(pick));
            }
            self.picks.push(pick);
        }
        if self.picks.len() == before + devices.len() && go_on(self)? {
            return Ok(true);
        }
        self.picks.truncate(before);
        Ok(false)
    }
}
