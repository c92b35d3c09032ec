//! Says what a node lacks, where the scheduler says only that it cannot allocate all claims.

use itertools::Itertools;

use super::{allocator::Inventory, demand::Demand, search::SelectorMatch};

pub fn describe(demand: &Demand<'_>, inventory: &Inventory<'_>) -> String {
    let mut parts = vec![cause(demand, inventory)];
    parts.extend(inventory.skipped.iter().map(ToString::to_string));
    parts.join("; ")
}

fn cause(demand: &Demand<'_>, inventory: &Inventory<'_>) -> String {
    for choices in &demand.requests {
        // A request is unmet if every one of its choices lacks something.
        let lacks: Option<Vec<String>> = choices
            .clone()
            .map(|choice| lack(demand, choice, inventory))
            .collect();
        if let Some(lacks) = lacks {
            return lacks.join(". Failing that, ");
        }
    }
    if demand.constraints.is_empty() {
        return "each request could be met alone, but not all of them together".into();
    }
    format!(
        "each request finds enough free devices, but no set of them meets all requests and agrees \
         on {}",
        demand.constraints.iter().unique().format(" and ")
    )
}

/// What one choice lacks, even with the node to itself.
fn lack(demand: &Demand<'_>, choice: usize, inventory: &Inventory<'_>) -> Option<String> {
    let wanted = &demand.choices[choice];
    let mut matching = 0;
    let mut free = 0;
    for candidate in &inventory.candidates {
        if candidate.matches[choice] == SelectorMatch::Yes {
            matching += 1;
            if wanted.is_admin() || !candidate.is_allocated {
                free += 1;
            }
        }
    }
    if free >= wanted.count.unwrap_or(matching.max(1)) {
        return None;
    }
    let needs = match wanted.count {
        None => "all devices".into(),
        Some(1) => "1 device".into(),
        Some(count) => format!("{count} devices"),
    };
    let has = match (matching, free) {
        (0, _) if inventory.devices.is_empty() => "the node has no devices".into(),
        (0, _) => "none match".into(),
        (1, 0) => "1 matches and it is in use".into(),
        (1, _) => "only 1 matches".into(),
        (_, 0) => format!("{matching} match and none is free"),
        (_, 1) => format!("{matching} match and 1 is free"),
        _ => format!("{matching} match and {free} are free"),
    };
    Some(format!(
        "request {} needs {needs} of class {}; {has}",
        wanted.name, wanted.class
    ))
}
