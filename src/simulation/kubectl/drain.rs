//! `cordon`, `uncordon`, `drain` and `upgrade`. Upstream: `k8s.io/kubectl/pkg/drain`.

use std::time::Duration;

use itertools::Itertools;

use super::{error::StepError, session::Kubectl};
use crate::{
    api_server::{EvictionRefusal, Removal},
    model::{Item, Key, NodeId, Pod, PodId, StuckTerminating, name_some},
    simulation::{
        node_template::NodeTemplate,
        step::{Drain, DrainOptions, Nodes, Upgrade},
    },
};

/// A drain of many nodes names the failures of this many.
const FAILURES_SHOWN: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scheduling {
    Enabled,
    Disabled,
}

#[derive(Debug, thiserror::Error)]
enum DrainFailure {
    #[error("kubectl will not drain {node} of {}", .pods.iter().format(", or "))]
    Refused {
        node: &'static str,
        pods: Vec<Undeletable>,
    },
    #[error("the drain of {node} hangs: {pod} cannot be evicted, since {why}")]
    Budget {
        node: &'static str,
        pod: Key,
        why: EvictionRefusal,
    },
    #[error("the drain of {node} hangs: {pod} never finishes terminating, since {why}")]
    Stuck {
        node: &'static str,
        pod: Key,
        why: StuckTerminating,
    },
    #[error("the drain of {node} hangs: its pods take longer than --timeout to terminate")]
    Timeout { node: &'static str },
}

/// Pods of a kind that kubectl deletes, or leaves, only with a flag.
#[derive(Debug, thiserror::Error)]
#[error("{kind} without {flag} ({})", name_some(.pods.iter()))]
struct Undeletable {
    kind: &'static str,
    flag: &'static str,
    pods: Vec<Key>,
}

impl Kubectl<'_> {
    pub fn cordon(&mut self, nodes: &Nodes, scheduling: Scheduling) -> Result<(), StepError> {
        let nodes = self.named_nodes(nodes)?;
        self.set_scheduling(&nodes, scheduling)
    }

    fn set_scheduling(
        &mut self,
        nodes: &[NodeId],
        scheduling: Scheduling,
    ) -> Result<(), StepError> {
        let items = nodes
            .iter()
            .map(|&id| Item::Node(self.cluster().node(id).clone()));
        self.edit_each(items.collect(), |item| {
            if let Item::Node(node) = item {
                node.spec.unschedulable = scheduling == Scheduling::Disabled;
            }
            Ok(())
        })
    }

    pub fn drain(&mut self, drain: &Drain) -> Result<(), StepError> {
        let nodes = self.named_nodes(&drain.nodes)?;
        self.set_scheduling(&nodes, Scheduling::Disabled)?;
        // Like kubectl, it goes on to the other nodes after one that fails.
        let mut failures = Vec::new();
        for node in nodes {
            if let Err(failure) = self.empty_node(node, &drain.options) {
                failures.push(failure);
            }
        }
        if failures.is_empty() {
            return Ok(());
        }
        Err(StepError::Blocked(
            failures.iter().take(FAILURES_SHOWN).join("; "),
        ))
    }

    /// Replaces the nodes one by one, keeping `surge` replacements ahead.
    pub fn upgrade(&mut self, options: &Upgrade) -> Result<(), StepError> {
        let nodes = self.named_nodes(&options.nodes)?;
        let surge = options.surge;
        for &node in nodes.iter().take(surge) {
            self.add_replacement(node)?;
        }
        for (turn, &node) in nodes.iter().enumerate() {
            self.set_scheduling(&[node], Scheduling::Disabled)?;
            if let Err(why) = self.empty_node(node, &DrainOptions::for_any_pod()) {
                let count = nodes.len();
                return Err(StepError::Blocked(format!(
                    "after {turn} of {count} nodes, {why}"
                )));
            }
            // Without a surge the replacement is made from this node, so it has to join before this
            // one is forgotten.
            if surge == 0 {
                self.add_replacement(node)?;
            }
            self.delete_nodes(&[node]);
            if surge > 0
                && let Some(&next) = nodes.get(turn.saturating_add(surge))
            {
                self.add_replacement(next)?;
            }
        }
        Ok(())
    }

    fn add_replacement(&mut self, node: NodeId) -> Result<(), StepError> {
        let template = NodeTemplate::of(self.cluster(), self.cluster().node(node).clone());
        self.join_copies(&template, 1)
    }

    /// The pods that kubectl would evict, or why it refuses to start.
    fn pods_to_drain(
        &self,
        node: NodeId,
        options: &DrainOptions,
    ) -> Result<Vec<PodId>, DrainFailure> {
        let cluster = self.cluster();
        let mut selected = cluster.pods_on(node).to_vec();
        selected.retain(|&id| {
            let pod = cluster.pod(id);
            let is_chosen = options
                .pod_selector
                .as_ref()
                .is_none_or(|it| it.matches(pod.labels()));
            let is_bound = !self.simulation.scheduler().is_waiting(id);
            is_chosen && is_bound && !pod.is_mirror() && self.is_awaited(id, options)
        });

        let mut undeletable = Vec::new();
        let mut object_to = |kind, flag, is_of_kind: fn(&Pod) -> bool| {
            let pods = selected.iter().map(|&id| cluster.pod(id));
            let pods = pods
                .filter(|pod| is_of_kind(pod))
                .map(Pod::key)
                .collect_vec();
            if !pods.is_empty() {
                undeletable.push(Undeletable { kind, flag, pods });
            }
        };
        if !options.ignore_daemonsets {
            object_to("DaemonSet pods", "--ignore-daemonsets", Pod::is_daemon);
        }
        if !options.delete_emptydir_data {
            object_to("pods with local storage", "--delete-emptydir-data", |pod| {
                !pod.is_daemon() && pod.spec().volumes.iter().any(|it| it.empty_dir.is_some())
            });
        }
        if !options.force {
            object_to("pods that have no controller", "--force", |pod| {
                pod.owner().is_none()
            });
        }
        if !undeletable.is_empty() {
            return Err(DrainFailure::Refused {
                node: cluster.node(node).name(),
                pods: undeletable,
            });
        }
        selected.retain(|&id| !cluster.pod(id).is_daemon());
        Ok(selected)
    }

    /// Evicts the node's pods as fast as their budgets allow, and waits until they are gone.
    fn empty_node(&mut self, id: NodeId, options: &DrainOptions) -> Result<(), DrainFailure> {
        let mut pods = self.pods_to_drain(id, options)?;
        let mut unevicted = pods.clone();
        let node = self.cluster().node(id).name();
        let timeout = options.timeout.unwrap_or(Duration::MAX);
        let deadline = self.simulation.now().saturating_add(timeout);
        loop {
            let mut refusal = None;
            let count = unevicted.len();
            for id in std::mem::take(&mut unevicted) {
                if self.cluster().has_pod(id)
                    && let Err(why) = self.evict(id, options)
                {
                    let pod = self.cluster().pod(id).key();
                    refusal.get_or_insert(DrainFailure::Budget { node, pod, why });
                    unevicted.push(id);
                }
            }
            self.simulation.settle();
            pods.retain(|&pod| self.is_awaited(pod, options));
            if pods.is_empty() {
                return Ok(());
            }
            if unevicted.len() == count && !self.wait_a_while(&pods, options, deadline) {
                let failure = refusal.or_else(|| self.stuck_pod(node, &pods));
                return Err(failure.unwrap_or(DrainFailure::Timeout { node }));
            }
        }
    }

    /// Lets time pass until something happens, or kubectl gives up on a pod. False if neither comes
    /// before the deadline.
    fn wait_a_while(&mut self, pods: &[PodId], options: &DrainOptions, deadline: Duration) -> bool {
        let patience = pods
            .iter()
            .filter_map(|&pod| self.time_until_skipped(pod, options));
        let now = self.simulation.now();
        let skip_at = patience.min().map(|left| now.saturating_add(left));
        let Some(skip_at) = skip_at.filter(|&at| at <= deadline) else {
            return self.simulation.tick(deadline);
        };
        if !self.simulation.tick(skip_at) {
            self.simulation.request(|api| api.advance_to(skip_at));
        }
        true
    }

    fn is_awaited(&self, pod: PodId, options: &DrainOptions) -> bool {
        self.cluster().has_pod(pod) && self.time_until_skipped(pod, options) != Some(Duration::ZERO)
    }

    /// `--skip-wait-for-delete-timeout` counts from the end of a deleted pod's grace period.
    fn time_until_skipped(&self, id: PodId, options: &DrainOptions) -> Option<Duration> {
        let timeout = options.skip_wait_for_delete_timeout?;
        let pod = self.cluster().pod(id);
        let due = pod.status.stops_by.or(pod.meta.deletion_timestamp)?;
        // kubectl compares whole seconds, and skips a pod only once it is past the timeout.
        let skipped_at = due.checked_add(timeout + Duration::from_secs(1)).ok()?;
        let left = skipped_at.duration_since(self.cluster().now());
        Some(left.try_into().unwrap_or_default())
    }

    fn stuck_pod(&self, node: &'static str, pods: &[PodId]) -> Option<DrainFailure> {
        pods.iter().find_map(|&id| {
            let why = self.cluster().stuck_terminating(id)?;
            let pod = self.cluster().pod(id).key();
            Some(DrainFailure::Stuck { node, pod, why })
        })
    }

    fn evict(&mut self, pod: PodId, options: &DrainOptions) -> Result<(), EvictionRefusal> {
        let grace = options.grace_period;
        self.simulation.request(|api| {
            if options.disable_eviction {
                api.delete_pod(pod, Removal::Drained, grace);
                return Ok(());
            }
            api.evict(pod, grace)
        })
    }
}
