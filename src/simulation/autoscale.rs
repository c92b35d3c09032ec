//! `--autoscale`: adds nodes while they help a pending pod. Whether they help is tried out on forks.

use std::{convert::Infallible, sync::Arc, time::Duration};

use itertools::Itertools;

use super::{
    Simulation,
    node_search::{MOST_NEW_NODES, bisect},
    steps::{NodeTemplate, Step, StepError},
};
use crate::model::{NodeId, PodId};

/// A little more than the periodic flush can take. A pod that lands within this time anyway gets no new node.
const HORIZON: Duration = Duration::from_secs(360);

/// Nodes of one kind that may be added.
#[derive(Clone)]
pub struct NodeGroup {
    template: Arc<NodeTemplate>,
    /// The node or file, as the user named it.
    pub like: String,
    pub max: usize,
    pub added: Vec<NodeId>,
}

impl NodeGroup {
    /// The value of the `--autoscale` that makes it.
    pub fn as_flag(&self) -> String {
        if self.max == MOST_NEW_NODES {
            self.like.clone()
        } else {
            format!("{}:{}", self.like, self.max)
        }
    }

    /// Whether its nodes would have this label.
    pub fn is_in(&self, (key, value): (&str, &str)) -> bool {
        self.template.labels().get(key) == Some(value)
    }

    pub fn room(&self) -> usize {
        self.max.saturating_sub(self.added.len())
    }
}

#[derive(Clone, Default)]
pub struct Autoscaler {
    /// In order of preference.
    groups: Vec<NodeGroup>,
    /// The version of the cluster in which no node was found to help.
    gave_up_at: Option<u64>,
}

/// How the pending pods fare with some more nodes.
#[derive(Clone, Copy)]
struct Trial {
    left: usize,
    /// Whether yet more nodes of these groups would make no difference.
    is_saturated: bool,
}

impl Simulation {
    /// From now on, adds up to `max` nodes such as this `add node` step would, whenever they help.
    pub fn autoscale_with(&mut self, step: &Step, max: Option<usize>) -> Result<(), StepError> {
        let (like, template) = self.template_of(step)?;
        let max = max.unwrap_or(MOST_NEW_NODES);
        self.autoscaler.groups.push(NodeGroup {
            template: template.into(),
            like,
            max,
            added: Vec::new(),
        });
        Ok(())
    }

    /// Gives up the groups whose nodes would have this label.
    pub fn stop_autoscaling_in(&mut self, label: (&str, &str)) {
        self.autoscaler.groups.retain(|group| !group.is_in(label));
    }

    /// Empty without `--autoscale`.
    pub fn node_groups(&self) -> &[NodeGroup] {
        &self.autoscaler.groups
    }

    /// The nodes that `--autoscale` has added, even if a step has since deleted them.
    pub fn autoscaled_nodes(&self) -> Vec<NodeId> {
        self.node_groups()
            .iter()
            .flat_map(|group| &group.added)
            .copied()
            .collect()
    }

    /// Adds one batch of nodes if things are quiet up to `limit` and the nodes help, and says whether it did.
    pub(super) fn autoscale(&mut self, limit: Duration) -> bool {
        let version = Some(self.cluster().version());
        if self.node_groups().iter().all(|group| group.room() == 0)
            || self.autoscaler.gave_up_at == version
            || self.timers.has_any_until(limit.min(self.now() + HORIZON))
        {
            return false;
        }
        let Some(counts) = self.next_batch() else {
            self.autoscaler.gave_up_at = version;
            return false;
        };
        let groups = self.node_groups().to_vec();
        let batches = self.add_batch(&groups, &counts);
        self.autoscaler
            .groups
            .iter_mut()
            .zip(batches)
            .for_each(|(group, nodes)| group.added.extend(nodes));
        true
    }

    /// Whether the pod is in the queue, and not tied to a node as a DaemonSet's is.
    pub fn could_use_new_node(&self, pod: PodId) -> bool {
        self.scheduler
            .queue_entry(pod)
            .is_some_and(|entry| entry.gate.is_none())
            && !self.cluster().pod(pod).is_daemon()
    }

    fn add_batch(&mut self, groups: &[NodeGroup], counts: &[usize]) -> Vec<Vec<NodeId>> {
        self.add_nodes_from(
            &groups
                .iter()
                .map(|group| &*group.template)
                .zip(counts.iter().copied())
                .collect_vec(),
        )
    }

    /// How many nodes to add to each of the first few groups. Later groups come in only where the earlier ones do
    /// not help alone, and then grow together with them, as a spread over zones needs.
    fn next_batch(&self) -> Option<Vec<usize>> {
        let pending = self
            .cluster()
            .pending_pods()
            .filter(|&pod| self.could_use_new_node(pod))
            .collect_vec();
        let unaided = (!pending.is_empty())
            .then(|| self.try_batch(&pending, &[]).left)
            .filter(|&left| left > 0)?;
        let groups = self.node_groups();
        let (mut counts, left) = (1..=groups.len())
            .filter(|&used| groups[used - 1].room() > 0)
            .find_map(|used| self.helpful_batch(&pending, unaided, &groups[..used]))?;
        for index in (0..counts.len()).rev() {
            let is_enough = |count| {
                let mut fewer = counts.clone();
                fewer[index] = count;
                self.try_batch(&pending, &fewer).left <= left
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
        Some(counts)
    }

    /// A batch that leaves fewer than `unaided` pods pending, and how many it leaves.
    ///
    /// It doubles while that helps, and then takes the size before the last. The scheduler spreads pods over all the
    /// empty nodes that it has, so only a batch that is too small for the backlog is packed tight.
    fn helpful_batch(
        &self,
        pending: &[PodId],
        unaided: usize,
        groups: &[NodeGroup],
    ) -> Option<(Vec<usize>, usize)> {
        let mut gains: Vec<(Vec<usize>, usize)> = Vec::new();
        for size in std::iter::successors(Some(1usize), |size| size.checked_mul(2)) {
            let counts = groups
                .iter()
                .map(|group| group.room().min(size))
                .collect_vec();
            let trial = self.try_batch(pending, &counts);
            if trial.left < gains.last().map_or(unaided, |&(_, left)| left) {
                gains.push((counts, trial.left));
            } else if !gains.is_empty() {
                break;
            }
            if trial.left == 0 || trial.is_saturated {
                break;
            }
        }
        let last = gains.pop();
        gains.pop().or(last)
    }

    fn try_batch(&self, pending: &[PodId], counts: &[usize]) -> Trial {
        let mut fork = self.clone();
        fork.watched.clear();
        let groups = std::mem::take(&mut fork.autoscaler).groups;
        let batches = fork.add_batch(&groups, counts);
        fork.wait(HORIZON);
        let left = pending
            .iter()
            .copied()
            .filter(|&pod| fork.scheduler.queue_entry(pod).is_some())
            .collect_vec();
        let proof = fork.idle_nodes_as_proof(&left);
        let is_saturated = groups.iter().zip(&batches).all(|(group, nodes)| {
            nodes.len() == group.room()
                || nodes.iter().filter(|&&node| fork.is_idle(node)).count() >= proof
        });
        Trial {
            left: left.len(),
            is_saturated,
        }
    }
}
