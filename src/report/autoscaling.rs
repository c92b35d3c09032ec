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
        if self.node_groups.is_empty() {
            return None;
        }
        let mut additions = Vec::new();
        for group in &self.node_groups {
            let nodes = format!("{} like {}", count(group.added, "node"), group.like);
            if group.at_max {
                additions.push(format!("{nodes} (its maximum)"));
            } else if group.added > 0 {
                additions.push(nodes);
            }
        }
        if additions.is_empty() {
            return Some("Autoscaling adds no node.".into());
        }
        Some(format!("Autoscaling adds {}.", additions.join(" and ")))
    }

    pub fn write(&self, page: &mut Page) {
        let Some(sentence) = self.sentence() else {
            return;
        };
        let tone = if self.node_groups.iter().any(|group| group.at_max) {
            Tone::Caution
        } else {
            Tone::Plain
        };
        page.headline(tone, sentence);
    }
}

/// The sentence that goes beside a pending verdict, in a cluster that has this autoscaler.
pub fn hope(autoscaler: &str, pods: usize) -> String {
    format!(
        "This may be no fault: {autoscaler} may add a node for {}.",
        agree(pods, "it", "them")
    )
}
