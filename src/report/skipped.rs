//! The objects in the steps' files that the simulation passes over.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;

use super::Page;
use crate::simulation::steps::Step;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
pub struct SkippedObject {
    /// Its kind, or `Helm test` for a test hook.
    kind: String,
    /// With its namespace, if the manifest has one.
    name: String,
}

pub fn of<'a>(steps: impl IntoIterator<Item = &'a Step>) -> Vec<SkippedObject> {
    let objects = steps.into_iter().flat_map(Step::skipped);
    objects
        .map(|(kind, key)| SkippedObject {
            kind: kind.into(),
            name: key.to_string(),
        })
        .sorted()
        .dedup()
        .collect()
}

pub fn write(page: &mut Page, skipped: &[SkippedObject]) {
    if !skipped.is_empty() {
        let kinds = skipped.iter().map(|object| &object.kind).dedup_with_count();
        page.gap();
        page.aside(format!(
            "Not simulated: {}.",
            kinds
                .map(|(count, kind)| format!("{kind} ({count})"))
                .join(", ")
        ));
    }
}
