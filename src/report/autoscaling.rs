//! What `--autoscale` added, for the reports that run with it.

use schemars::JsonSchema;
use serde::Serialize;

use super::{
    Page,
    page::Tone,
    words::{agree, count},
};
use crate::simulation::Simulation;

#[derive(Clone, Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Autoscaling {
    /// How many nodes `--autoscale` added.
    pub nodes_added: usize,
    /// One entry for each `--autoscale`.
    node_groups: Vec<NodeGroup>,
}

#[derive(Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct NodeGroup {
    /// The node or file that is copied.
    like: String,
    added: usize,
    /// Whether no more may be added.
    at_max: bool,
}

impl Autoscaling {
    pub fn of(simulation: &Simulation) -> Self {
        let groups = simulation.node_groups().iter().map(|group| NodeGroup {
            like: group.like.clone(),
            added: group.added.len(),
            at_max: group.room() == 0,
        });
        Self {
            nodes_added: simulation.autoscaled_nodes().len(),
            node_groups: groups.collect(),
        }
    }

    /// `None` without `--autoscale`.
    pub fn sentence(&self) -> Option<String> {
        let shown = self
            .node_groups
            .iter()
            .filter(|group| group.added > 0 || group.at_max);
        let parts: Vec<_> = shown
            .map(|group| {
                let limit = if group.at_max { " (its maximum)" } else { "" };
                format!("{} like {}{limit}", count(group.added, "node"), group.like)
            })
            .collect();
        let what = if parts.is_empty() {
            "no node".into()
        } else {
            parts.join(" and ")
        };
        (!self.node_groups.is_empty()).then(|| format!("Autoscaling adds {what}."))
    }

    pub fn write(&self, page: &mut Page) {
        let tone = if self.node_groups.iter().any(|group| group.at_max) {
            Tone::Caution
        } else {
            Tone::Plain
        };
        self.sentence()
            .into_iter()
            .for_each(|sentence| page.headline(tone, sentence));
    }
}

/// What goes beside a pending verdict in a cluster that has this autoscaler.
pub fn hope(autoscaler: &str, pods: usize) -> String {
    format!(
        "This may be no fault: {autoscaler} may add a node for {}.",
        agree(pods, "it", "them")
    )
}
