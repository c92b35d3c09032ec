//! Looks for feasible nodes, stopping early on a large cluster as the scheduler does.

use crate::{
    framework::{Filters, Findings, Phase, Profile},
    model::NodeId,
};

/// On a cluster smaller than this, every node is looked at.
const MIN_SAMPLE: usize = 100;

/// How many feasible nodes the scheduler looks for among this many.
pub fn sample_size(profile: &Profile, nodes: usize) -> usize {
    if profile.order(Phase::Score).is_empty() {
        return 1;
    }
    let percentage = match profile.percentage_of_nodes_to_score {
        0 => 50usize.saturating_sub(nodes / 125).max(5),
        set => set,
    };
    (nodes * percentage / 100).max(MIN_SAMPLE).min(nodes)
}

/// Up to `wanted` feasible nodes from `start` on, and how many nodes were visited before the next feasible one.
pub fn find_feasible(
    filters: &Filters<'_>,
    nodes: &[NodeId],
    start: usize,
    wanted: usize,
    findings: &mut Findings,
) -> (Vec<NodeId>, usize) {
    let (mut feasible, mut batch, mut visited) = (Vec::new(), Vec::new(), 0);
    while visited < nodes.len() {
        // Take as many nodes as should fill the sample, going by the share that has passed so far.
        let missing = wanted + 1 - feasible.len();
        let guess = (missing * (visited + 1) / (feasible.len() + 1))
            .clamp(missing, missing.max(2 * visited));
        let from = (start + visited) % nodes.len();
        let window =
            &nodes[from..(from + guess.max(16).min(nodes.len() - visited)).min(nodes.len())];
        batch.clear();
        batch.extend_from_slice(window);
        filters.narrow(&mut batch, findings);
        feasible.extend_from_slice(&batch);
        if let Some(&surplus) = feasible.get(wanted) {
            feasible.truncate(wanted);
            return (
                feasible,
                visited
                    + window
                        .iter()
                        .rposition(|&node| node == surplus)
                        .unwrap_or(0),
            );
        }
        visited += window.len();
    }
    (feasible, visited)
}
