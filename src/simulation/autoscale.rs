//! `--autoscale`: adds nodes while they help a pending pod. Whether they help is tried out on forks.

use std::{convert::Infallible, time::Duration};

use itertools::Itertools;

use super::{
    kubectl::{self, StepError},
    node_group::{MOST_NEW_NODES, NodeGroup},
    node_search::bisect,
    state::Simulation,
    step::Step,
    stranding::StrandingWatch,
};
use crate::model::{NodeId, PodId};

/// A little more than the periodic flush can take. A pod that lands within this time anyway gets no
/// new node.
const HORIZON: Duration = Duration::from_secs(360);

/// A number of new nodes for each of the first few groups, and how the pending pods fare with them.
struct Batch {
    counts: Vec<usize>,
    left_pending: usize,
    /// Whether yet more nodes of these groups would make no difference.
    is_saturated: bool,
}

impl Simulation {
    /// From now on, adds up to `max` nodes such as this `add node` step would, whenever they help.
    pub fn autoscale_with(&mut self, step: &Step, max: Option<usize>) -> Result<(), StepError> {
        let (like, template) = kubectl::node_template(self.cluster(), step)?;
        self.node_groups.groups.push(NodeGroup {
            template: template.into(),
            like,
            max: max.unwrap_or(MOST_NEW_NODES),
            added: Vec::new(),
        });
        Ok(())
    }

    /// Gives up the groups whose nodes would have this label.
    pub fn stop_autoscaling_in(&mut self, label: (&str, &str)) {
        self.node_groups.groups.retain(|group| !group.is_in(label));
    }

    /// Empty without `--autoscale`.
    pub fn node_groups(&self) -> &[NodeGroup] {
        &self.node_groups.groups
    }

    /// The nodes that `--autoscale` has added, even if a step has since deleted them.
    pub fn autoscaled_nodes(&self) -> Vec<NodeId> {
        let groups = self.node_groups().iter();
        groups.flat_map(|group| &group.added).copied().collect()
    }

    /// Whether the pod is in the queue, and not tied to a node as a DaemonSet's is.
    pub fn could_use_new_node(&self, pod: PodId) -> bool {
        let entry = self.scheduler().queue_entry(pod);
        entry.is_some_and(|entry| entry.gating.is_none()) && !self.cluster().pod(pod).is_daemon()
    }

    /// Adds one batch of nodes if things are quiet up to `limit` and the nodes help, and says
    /// whether it did.
    pub(super) fn autoscale(&mut self, limit: Duration) -> bool {
        let version = Some(self.cluster().version());
        let has_room = self.node_groups().iter().any(|group| group.room() > 0);
        if !has_room || self.node_groups.gave_up_at == version {
            return false;
        }
        let quiet_until = limit.min(self.now() + HORIZON);
        if self.next_timer().is_some_and(|at| at <= quiet_until) {
            return false;
        }
        let Some(counts) = next_batch(self) else {
            self.node_groups.gave_up_at = version;
            return false;
        };
        let groups = self.node_groups().to_vec();
        let added = add_nodes(self, &groups, &counts);
        for (group, nodes) in self.node_groups.groups.iter_mut().zip(added) {
            group.added.extend(nodes);
        }
        true
    }
}

/// Returns the new nodes by group. A group whose nodes the API server refuses helps no pod.
fn add_nodes(
    simulation: &mut Simulation,
    groups: &[NodeGroup],
    counts: &[usize],
) -> Vec<Vec<NodeId>> {
    let templates = groups.iter().map(|group| &*group.template);
    let orders = templates.zip(counts.iter().copied()).collect_vec();
    simulation.join_copies(&orders).unwrap_or_default()
}

/// How many nodes to add to each of the first few groups. Later groups come in only where the
/// earlier ones do not help alone, and then grow together with them, as a spread over zones needs.
fn next_batch(simulation: &Simulation) -> Option<Vec<usize>> {
    let mut pending = simulation.cluster().pending_pods().collect_vec();
    pending.retain(|&pod| simulation.could_use_new_node(pod));
    if pending.is_empty() {
        return None;
    }
    let search = BatchSearch {
        simulation,
        pending,
    };
    let unaided = search.try_batch(Vec::new()).left_pending;
    if unaided == 0 {
        return None;
    }
    let groups = simulation.node_groups();
    for (last, group) in groups.iter().enumerate() {
        if group.room() > 0
            && let Some(batch) = search.helpful_batch(&groups[..=last], unaided)
        {
            return Some(search.trimmed(batch));
        }
    }
    None
}

struct BatchSearch<'a> {
    simulation: &'a Simulation,
    pending: Vec<PodId>,
}

impl BatchSearch<'_> {
    /// A batch that leaves fewer than `unaided` pods pending.
    ///
    /// It doubles while that helps, and then takes the size before the last. The scheduler spreads
    /// pods over all the empty nodes that it has, so only a batch that is too small for the backlog
    /// is packed tight.
    fn helpful_batch(&self, groups: &[NodeGroup], unaided: usize) -> Option<Batch> {
        let mut gains: Vec<Batch> = Vec::new();
        for size in std::iter::successors(Some(1usize), |size| size.checked_mul(2)) {
            let batch = self.try_batch(groups.iter().map(|it| it.room().min(size)).collect());
            let is_last = batch.left_pending == 0 || batch.is_saturated;
            if batch.left_pending < gains.last().map_or(unaided, |best| best.left_pending) {
                gains.push(batch);
            } else if !gains.is_empty() {
                break;
            }
            if is_last {
                break;
            }
        }
        let last = gains.pop();
        gains.pop().or(last)
    }

    /// The fewest nodes of each group that do as well as the batch, cutting the last group first.
    fn trimmed(&self, batch: Batch) -> Vec<usize> {
        let mut counts = batch.counts;
        for index in (0..counts.len()).rev() {
            let is_enough = |count| {
                let mut fewer = counts.clone();
                fewer[index] = count;
                self.try_batch(fewer).left_pending <= batch.left_pending
            };
            // Most often all of a group's nodes are needed, or none.
            let Ok(fewest) = match counts[index] {
                0 => Ok(0),
                all if !is_enough(all - 1) => Ok(all),
                all if all == 1 || is_enough(0) => Ok(0),
                all => bisect::<Infallible>(0, all - 1, |count| Ok(is_enough(count))),
            };
            counts[index] = fewest;
        }
        counts
    }

    fn try_batch(&self, counts: Vec<usize>) -> Batch {
        let mut fork = self.simulation.clone();
        fork.stranding = StrandingWatch::default();
        let groups = std::mem::take(&mut fork.node_groups).groups;
        let added = add_nodes(&mut fork, &groups, &counts);
        fork.wait(HORIZON);

        let mut left = self.pending.clone();
        left.retain(|&pod| fork.scheduler().queue_entry(pod).is_some());
        let proof = fork.idle_nodes_as_proof(&left);
        let is_saturated = groups.iter().zip(&added).all(|(group, nodes)| {
            let idle = nodes.iter().filter(|&&node| fork.is_idle(node));
            nodes.len() == group.room() || idle.count() >= proof
        });
        Batch {
            counts,
            left_pending: left.len(),
            is_saturated,
        }
    }
}
