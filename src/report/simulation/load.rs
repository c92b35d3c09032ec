//! How full each affected node is, before and after.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    model::{Cluster, NodeId, requests},
    report::{
        Page,
        page::{Cell, Tone},
    },
};

const BAR_CELLS: i64 = 10;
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
    let percent = |resource| {
        let column = cluster.column(resource)?;
        (i128::from(column.requested[node.index()]) * 100)
            .checked_div(column.allocatable[node.index()].into())?
            .try_into()
            .ok()
    };
    cluster.has_node(node).then(|| Load {
        cpu_percent: percent(*requests::CPU).unwrap_or(0),
        memory_percent: percent(*requests::MEMORY).unwrap_or(0),
        pods: cluster.pods_on(node).len(),
    })
}

/// `after` is a later state of `before`, so they share node ids.
pub fn changes(before: &Cluster, after: &Cluster) -> Vec<NodeLoad> {
    let nodes = before
        .all_nodes()
        .iter()
        .merge(after.all_nodes().iter())
        .dedup();
    let loads = nodes.map(|node| NodeLoad {
        name: after.node(node).name(),
        before: load(before, node),
        after: load(after, node),
    });
    loads.filter(|node| node.before != node.after).collect()
}

/// Solid for what stays, shaded for what comes or goes.
fn bar(before: i64, after: i64) -> Cell {
    let cells = |percent: i64| (percent.clamp(0, 100) * BAR_CELLS + 50) as usize / 100;
    let (kept, most) = (cells(before.min(after)), cells(before.max(after)));
    let change = if after > before { "▓" } else { "░" };
    let drawn = [
        "█".repeat(kept),
        change.repeat(most - kept),
        "·".repeat(BAR_CELLS as usize - most),
    ]
    .concat();
    Cell(
        format!("{drawn} {before}% -> {after}%"),
        if after >= 90 && after > before {
            Tone::Caution
        } else {
            Tone::Plain
        },
    )
}

pub fn write(page: &mut Page, nodes: &[NodeLoad], is_wide: bool) {
    let sides = |node: &NodeLoad| {
        (
            node.before.unwrap_or_default(),
            node.after.unwrap_or_default(),
        )
    };
    let shift = |(before, after): (Load, Load)| {
        before
            .cpu_percent
            .abs_diff(after.cpu_percent)
            .max(before.memory_percent.abs_diff(after.memory_percent))
    };
    let rows = nodes
        .iter()
        .sorted_by_key(|node| (node.after.is_none(), std::cmp::Reverse(shift(sides(node)))))
        .map(|node| {
            let (before, after) = sides(node);
            let note = match (node.before, node.after) {
                (None, _) => " (new)",
                (_, None) => " (deleted)",
                _ => "",
            };
            let pods = format!("{} -> {}", before.pods, after.pods);
            vec![
                format!("{}{note}", node.name).into(),
                bar(before.cpu_percent, after.cpu_percent),
                bar(before.memory_percent, after.memory_percent),
                pods.into(),
            ]
        });
    page.table(
        &["NODE", "CPU REQUESTED", "MEMORY REQUESTED", "PODS"],
        rows,
        (!is_wide).then_some(NODES_SHOWN),
    );
}
