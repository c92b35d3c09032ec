//! Says what a node lacks, where the scheduler says only that it cannot allocate all claims.

use itertools::Itertools;

use super::{
    capacity::{self, shown},
    demand::{Choice, Relation},
    inventory::{Appraiser, Inventory},
    search::SelectorMatch,
};
use crate::{framework::DeviceProblem, model::Quantity};

pub struct Shortfall<'a> {
    pub appraiser: Appraiser<'a>,
    pub inventory: &'a Inventory<'a>,
}

/// How the node's devices stand towards one choice, with the node to itself.
#[derive(Default)]
struct Tally {
    matching: usize,
    /// Those of them that no claim holds whole.
    free: usize,
    /// Those of them that nothing hinders.
    usable: usize,
    /// The first device that is free and cannot be used, and why.
    hindrance: Option<String>,
}

impl Shortfall<'_> {
    pub fn describe(&self) -> String {
        let mut parts = vec![self.cause()];
        parts.extend(self.inventory.skipped.iter().map(ToString::to_string));
        parts.join("; ")
    }

    /// Tells a lack of devices for an extended resource from one for the pod's own claims.
    pub fn problem(&self) -> DeviceProblem {
        let demand = self.appraiser.demand;
        let mut first = None;
        for (index, choice) in demand.choices.iter().enumerate() {
            let Some(resource) = choice.resource else {
                continue;
            };
            let tally = self.tally(index);
            let needs = self.needs(choice).unwrap_or_default();
            let problem = DeviceProblem::TooFewForResource {
                resource,
                needs: needs as i64,
                usable: tally.usable as i64,
                matching: tally.matching as i64,
            };
            if tally.usable < needs {
                return problem;
            }
            first.get_or_insert(problem);
        }
        match first {
            Some(problem) if demand.unallocated.is_empty() => problem,
            _ => DeviceProblem::CannotAllocate,
        }
    }

    fn cause(&self) -> String {
        let demand = self.appraiser.demand;
        for choices in &demand.requests {
            // A request is unmet if every one of its choices lacks something.
            let lacks: Option<Vec<String>> = choices.clone().map(|it| self.lack(it)).collect();
            if let Some(lacks) = lacks {
                return lacks.join(". Failing that, ");
            }
        }
        let mut conditions = Vec::new();
        for (relation, verb) in [(Relation::Match, "agrees"), (Relation::Distinct, "differs")] {
            let constraints = demand.constraints.iter();
            let related = constraints.filter(|it| it.relation == relation);
            let attributes = related.map(|it| it.attribute).unique().join(" and ");
            if !attributes.is_empty() {
                conditions.push(format!("{verb} on {attributes}"));
            }
        }
        conditions.extend(self.contested_limits());
        if conditions.is_empty() {
            return "each request could be met alone, but not all of them together".into();
        }
        format!(
            "each request finds enough free devices, but no set of them meets all requests and {}",
            conditions.join(" and ")
        )
    }

    /// The counters and capacities that would run out if every choice took every device it can.
    fn contested_limits(&self) -> Option<String> {
        let Inventory {
            devices,
            candidates,
            counters,
            ..
        } = self.inventory;
        let mut left = counters.iter().map(|it| it.left).collect_vec();
        let mut limits = Vec::new();
        for (index, candidate) in candidates.iter().enumerate() {
            let can_take = |&choice: &usize| {
                candidate.terms[choice].matches == SelectorMatch::Yes
                    && !candidate.is_allocated
                    && self.hindrance(choice, index).is_none()
            };
            let takers = (0..candidate.terms.len()).filter(can_take).collect_vec();
            if !takers.is_empty() {
                for draw in &candidate.draws {
                    left[draw.counter] = left[draw.counter] - draw.amount;
                    if left[draw.counter].is_negative() {
                        limits.push(format!("counter {}", counters[draw.counter].name));
                    }
                }
            }
            if !candidate.is_shared {
                continue;
            }
            let capacities = devices[index].device.capacity.iter().flatten();
            for (position, (name, _)) in capacities.enumerate() {
                let uses = takers
                    .iter()
                    .filter_map(|&choice| candidate.terms[choice].uses.as_ref());
                let room = uses.fold(candidate.room[position], |room, it| room - it[position]);
                if room.is_negative() {
                    limits.push(format!("capacity {name}"));
                }
            }
        }
        let limits = limits.into_iter().unique().join(" and ");
        (!limits.is_empty()).then(|| format!("stays within {limits}"))
    }

    /// For an extended resource, it is the need of all containers.
    fn needs(&self, wanted: &Choice<'_>) -> Option<usize> {
        if wanted.resource.is_none() {
            return wanted.count;
        }
        let choices = self.appraiser.demand.choices.iter();
        let alike = choices.filter(|it| it.resource == wanted.resource);
        alike
            .filter_map(|it| it.count)
            .reduce(usize::saturating_add)
    }

    fn tally(&self, choice: usize) -> Tally {
        let is_admin = self.appraiser.demand.choices[choice].is_admin();
        let mut tally = Tally::default();
        for (device, candidate) in self.inventory.candidates.iter().enumerate() {
            if candidate.terms[choice].matches != SelectorMatch::Yes {
                continue;
            }
            tally.matching += 1;
            if candidate.is_allocated && !is_admin {
                continue;
            }
            tally.free += 1;
            let name = &self.inventory.devices[device].device.name;
            match self.hindrance(choice, device) {
                None => tally.usable += 1,
                Some(why) => {
                    tally.hindrance.get_or_insert(format!("{name}: {why}"));
                }
            }
        }
        tally
    }

    /// The taint, counter or capacity that keeps the choice from a free device.
    fn hindrance(&self, choice: usize, index: usize) -> Option<String> {
        let wanted = &self.appraiser.demand.choices[choice];
        let device = &self.inventory.devices[index];
        let candidate = &self.inventory.candidates[index];
        if let Some(taint) = self.appraiser.untolerated_taint(wanted, device) {
            let value = taint.value.iter().filter(|value| !value.is_empty());
            let label = [&taint.key].into_iter().chain(value).join("=");
            return Some(format!("taint {label}:{} is not tolerated", taint.effect));
        }
        for draw in &candidate.draws {
            let counter = &self.inventory.counters[draw.counter];
            if draw.amount > counter.left {
                let what = format!("counter {} of {}", counter.name, counter.set);
                return Some(runs_out(&what, draw.amount, counter.left, counter.total));
            }
        }
        if candidate.terms[choice].uses.is_some() {
            return None;
        }
        let uses = match capacity::uses(self.appraiser.features, wanted.capacity, device.device) {
            Ok(uses) => uses,
            Err(misfit) => return Some(misfit.to_string()),
        };
        let capacities = device.device.capacity.iter().flatten();
        let ((name, capacity), (&needs, &left)) = capacities
            .zip(uses.iter().zip(&candidate.room))
            .find(|(_, (needs, left))| needs > left)?;
        let total = capacity::exact(&capacity.value);
        Some(runs_out(&format!("capacity {name}"), needs, left, total))
    }

    /// What one choice lacks, even with the node to itself.
    fn lack(&self, choice: usize) -> Option<String> {
        let wanted = &self.appraiser.demand.choices[choice];
        let tally = self.tally(choice);
        let count = self.needs(wanted);
        if tally.usable >= count.unwrap_or(tally.matching.max(1)) {
            return None;
        }
        let needs = match count {
            None => "all devices".into(),
            Some(1) => "1 device".into(),
            Some(count) => format!("{count} devices"),
        };
        let has = match (tally.matching, tally.free, tally.hindrance) {
            (0, ..) if self.inventory.devices.is_empty() => "the node has no devices".into(),
            (0, ..) => "none match".into(),
            (1, _, Some(why)) => format!("1 matches and it cannot be used ({why})"),
            (matching, _, Some(why)) if tally.usable == 0 => {
                format!("{matching} match and none can be used ({why})")
            }
            (matching, _, Some(why)) => {
                format!("{matching} match and {} can be used ({why})", tally.usable)
            }
            (1, 0, None) => "1 matches and it is in use".into(),
            (1, _, None) => "only 1 matches".into(),
            (matching, 0, None) => format!("{matching} match and none is free"),
            (matching, 1, None) => format!("{matching} match and 1 is free"),
            (matching, free, None) => format!("{matching} match and {free} are free"),
        };
        let subject = match wanted.resource {
            Some(resource) => resource.to_string(),
            None => format!("request {}", wanted.name),
        };
        Some(format!(
            "{subject} needs {needs} of class {}; {has}",
            wanted.class
        ))
    }
}

fn runs_out(what: &str, needs: Quantity, left: Quantity, total: Quantity) -> String {
    if left.is_negative() {
        return format!("{what} is overdrawn");
    }
    format!(
        "{what} has {} of {} left, and it takes {}",
        shown(left),
        shown(total),
        shown(needs)
    )
}
