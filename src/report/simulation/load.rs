//! How full each affected node is, before and after.

use std::cmp::Reverse;

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    model::{Cluster, NodeId, Symbol, requests},
    report::{
        Detail, Page,
        page::{Cell, Tone},
    },
};

const BAR_CELLS: usize = 10;
const NEARLY_FULL_PERCENT: i64 = 90;
const NODES_SHOWN: usize = 8;

#[derive(Serialize, JsonSchema)]
pub struct NodeLoad {
    name: &'static str,
    /// Null for a node that is added.
    before: Option<Load>,
    /// Null for a node that is deleted.
    after: Option<Load>,
}

/// What the node's pods request, as a share of what it can hold.
#[derive(Clone, Copy, Default, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Load {
    cpu_percent: i64,
    memory_percent: i64,
    pods: usize,
}

fn load(cluster: &Cluster, node: NodeId) -> Option<Load> {
    if !cluster.has_node(node) {
        return None;
    }
    Some(Load {
        cpu_percent: percent_requested(cluster, node, *requests::CPU).unwrap_or(0),
        memory_percent: percent_requested(cluster, node, *requests::MEMORY).unwrap_or(0),
        pods: cluster.pods_on(node).len(),
    })
}

fn percent_requested(cluster: &Cluster, node: NodeId, resource: Symbol) -> Option<i64> {
    let column = cluster.column(resource)?;
    let requested = i128::from(column.requested[node.index()]);
    let allocatable = i128::from(column.allocatable[node.index()]);
    let percent = (requested * 100).checked_div(allocatable)?;
    i64::try_from(percent).ok()
}

/// `after` is a later state of `before`, so they share node ids.
pub fn changes(before: &Cluster, after: &Cluster) -> Vec<NodeLoad> {
    let nodes = before.all_nodes().iter().merge(after.all_nodes().iter());
    let mut changes = Vec::new();
    for node in nodes.dedup() {
        let change = NodeLoad {
            name: after.node(node).name(),
            before: load(before, node),
            after: load(after, node),
        };
        if change.before != change.after {
            changes.push(change);
        }
    }
    changes
}

/// Rounded to the nearest.
fn bar_cells(percent: i64) -> usize {
    (percent.clamp(0, 100) as usize * BAR_CELLS + 50) / 100
}

/// Solid for what stays, shaded for what comes or goes.
fn bar(before: i64, after: i64) -> Cell {
    let kept = bar_cells(before.min(after));
    let most = bar_cells(before.max(after));
    let shade = if after > before { "▓" } else { "░" };
    let solid = "█".repeat(kept);
    let shaded = shade.repeat(most - kept);
    let empty = "·".repeat(BAR_CELLS - most);
    let tone = if after >= NEARLY_FULL_PERCENT && after > before {
        Tone::Caution
    } else {
        Tone::Plain
    };
    Cell(
        format!("{solid}{shaded}{empty} {before}% -> {after}%"),
        tone,
    )
}

impl NodeLoad {
    /// In percentage points, of CPU or memory.
    fn largest_change(&self) -> u64 {
        let before = self.before.unwrap_or_default();
        let after = self.after.unwrap_or_default();
        let cpu = before.cpu_percent.abs_diff(after.cpu_percent);
        let memory = before.memory_percent.abs_diff(after.memory_percent);
        cpu.max(memory)
    }

    fn row(&self) -> Vec<Cell> {
        let note = match (self.before, self.after) {
            (None, _) => " (new)",
            (_, None) => " (deleted)",
            _ => "",
        };
        let before = self.before.unwrap_or_default();
        let after = self.after.unwrap_or_default();
        vec![
            format!("{}{note}", self.name).into(),
            bar(before.cpu_percent, after.cpu_percent),
            bar(before.memory_percent, after.memory_percent),
            format!("{} -> {}", before.pods, after.pods).into(),
        ]
    }
}

/// The largest changes come first, and deleted nodes last.
pub fn write(page: &mut Page, nodes: &[NodeLoad], detail: Detail) {
    let rows = nodes
        .iter()
        .sorted_by_key(|node| (node.after.is_none(), Reverse(node.largest_change())))
        .map(NodeLoad::row);
    let header = ["NODE", "CPU REQUESTED", "MEMORY REQUESTED", "PODS"];
    page.table(&header, rows, detail.limit(NODES_SHOWN));
}
