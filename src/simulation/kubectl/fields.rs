//! Field selectors. Upstream: each kind's `GetAttrs` in `pkg/registry`.

use super::error::StepError;
use crate::{
    model::{Item, Kind, Symbol},
    simulation::step::FieldRequirement,
};

const OF_ANY_KIND: [&str; 2] = ["metadata.name", "metadata.namespace"];

/// Refuses a field that the API server does not select by, or that is not kept.
pub fn check(kind: Kind, selector: &[FieldRequirement]) -> Result<(), StepError> {
    let mut known = OF_ANY_KIND.to_vec();
    if kind == Kind::POD {
        known.extend(["spec.nodeName", "spec.schedulerName", "status.phase"]);
    } else if kind == Kind::NODE {
        known.push("spec.unschedulable");
    }
    match selector
        .iter()
        .find(|it| !known.contains(&it.field.as_str()))
    {
        None => Ok(()),
        Some(unknown) => Err(StepError::Usage(format!(
            "{} cannot be selected by {:?} here: use {}",
            kind.plural,
            unknown.field,
            known.join(", ")
        ))),
    }
}

pub fn matches(item: &Item, selector: &[FieldRequirement]) -> bool {
    selector
        .iter()
        .all(|it| (value(item, &it.field) == it.value.as_str()) != it.is_negated)
}

fn value(item: &Item, field: &str) -> Symbol {
    match (item, field) {
        (_, "metadata.name") => item.key().name,
        (_, "metadata.namespace") => item.key().namespace,
        (Item::Pod(pod), "spec.nodeName") => pod.node_name.unwrap_or_default(),
        (Item::Pod(pod), "spec.schedulerName") => pod.shape.scheduler_name,
        (Item::Pod(pod), "status.phase") => match pod.status.phase.as_deref() {
            Some(phase) => phase.into(),
            None if pod.node_name.is_some() => "Running".into(),
            None => "Pending".into(),
        },
        (Item::Node(node), "spec.unschedulable") => {
            node.spec.unschedulable.to_string().as_str().into()
        }
        _ => Symbol::default(),
    }
}
