//! `drain` and `upgrade`.

use std::time::Duration;

use itertools::Itertools;

use super::{Step, StepError};
use crate::{
    controllers::{Removal, budgets},
    model::{NodeId, Pod, PodId, name_some},
    simulation::{
        Simulation,
        step::{Drain, DrainOptions, Upgrade},
    },
};

impl Simulation {
    pub(super) fn drain(&mut self, step: &Step, options: &Drain) -> Result<(), StepError> {
        let nodes = self.named_nodes(step, &options.nodes)?;
        self.set_unschedulable(&nodes, true);
        // Like kubectl, it goes on to the other nodes after one that fails.
        let failures = nodes
            .into_iter()
            .filter_map(|node| self.empty_node(node, &options.options).err())
            .collect_vec();
        if failures.is_empty() {
            Ok(())
        } else {
            Err(StepError::Blocked(failures.iter().take(3).join("; ")))
        }
    }

    /// Replaces the nodes one by one, keeping `surge` replacements ahead.
    pub(super) fn upgrade(&mut self, step: &Step, options: &Upgrade) -> Result<(), StepError> {
        let nodes = self.named_nodes(step, &options.nodes)?;
        let drain = DrainOptions::for_any_pod();
        let replace = |simulation: &mut Self, node: NodeId| {
            simulation.add_nodes_like(&simulation.cluster().shared_node(node), 1)
        };
        nodes
            .iter()
            .take(options.surge)
            .for_each(|&node| replace(self, node));
        for (turn, &node) in nodes.iter().enumerate() {
            self.set_unschedulable(&[node], true);
            self.empty_node(node, &drain).map_err(|why| {
                StepError::Blocked(format!("after {turn} of {} nodes, {why}", nodes.len()))
            })?;
            // Without a surge the replacement is made from this node, so it has to join before this one is forgotten.
            if options.surge == 0 {
                replace(self, node);
            }
            self.delete_nodes(&[node]);
            nodes
                .get(turn.saturating_add(options.surge))
                .filter(|_| options.surge > 0)
                .into_iter()
                .for_each(|&next| replace(self, next));
        }
        Ok(())
    }

    /// The pods that kubectl would evict, or why it refuses to start.
    fn pods_to_drain(&self, node: NodeId, options: &DrainOptions) -> Result<Vec<PodId>, String> {
        let cluster = self.cluster();
        let is_selected = |pod: &Pod| {
            !pod.is_mirror()
                && options
                    .pod_selector
                    .as_ref()
                    .is_none_or(|selector| selector.matches(pod.labels()))
        };
        let pods = cluster
            .pods_on(node)
            .iter()
            .copied()
            .filter(|&id| is_selected(cluster.pod(id)) && !self.scheduler.is_waiting(id));
        let (daemons, others): (Vec<_>, Vec<_>) = pods.partition(|&id| cluster.pod(id).is_daemon());
        let those = |test: fn(&Pod) -> bool| {
            others
                .iter()
                .copied()
                .filter(|&id| test(cluster.pod(id)))
                .collect_vec()
        };
        let objections = [
            (
                options.ignore_daemonsets,
                daemons,
                "DaemonSet pods without --ignore-daemonsets",
            ),
            (
                options.delete_emptydir_data,
                those(|pod| pod.spec().volumes.iter().any(|v| v.empty_dir.is_some())),
                "pods with local storage without --delete-emptydir-data",
            ),
            (
                options.force,
                those(|pod| pod.meta.controller().is_none()),
                "pods that have no controller without --force",
            ),
        ];
        let standing = objections
            .iter()
            .filter(|(is_allowed, pods, _)| !is_allowed && !pods.is_empty());
        let refusal = standing
            .map(|(_, pods, what)| {
                format!(
                    "{what} ({})",
                    name_some(pods.iter().map(|&id| cluster.pod(id).key()))
                )
            })
            .join(", or ");
        if refusal.is_empty() {
            Ok(others)
        } else {
            Err(format!(
                "kubectl will not drain {} of {refusal}",
                cluster.node(node).name()
            ))
        }
    }

    /// Evicts the node's pods as fast as their budgets allow, and waits until they are gone.
    fn empty_node(&mut self, node: NodeId, options: &DrainOptions) -> Result<(), String> {
        let (pods, name) = (
            self.pods_to_drain(node, options)?,
            self.cluster().node(node).name(),
        );
        let deadline = options
            .timeout
            .map_or(Duration::MAX, |timeout| self.now().saturating_add(timeout));
        let grace = options.grace_period;
        loop {
            let (mut refusal, mut has_evicted) = (None, false);
            for &id in &pods {
                let pod = self.cluster().pod(id);
                if !self.cluster().has_pod(id) || pod.is_terminating() {
                    // A pod that was terminating in the input has no timer yet.
                    self.delete_pod(id, Removal::Drained, grace);
                    continue;
                }
                match if options.disable_eviction {
                    Ok(())
                } else {
                    budgets::permit_eviction(self.cluster(), pod)
                } {
                    Ok(()) => {
                        self.delete_pod(id, Removal::Drained, grace);
                        budgets::recount_for(self.cluster(), &[id])
                            .into_iter()
                            .for_each(|budget| self.put_object(budget));
                        has_evicted = true;
                    }
                    Err(why) => {
                        refusal = refusal.or(Some(format!(
                            "{} cannot be evicted, since {why}",
                            pod.key()
                        )))
                    }
                }
            }
            self.settle();
            if !pods.iter().any(|&id| self.cluster().has_pod(id)) {
                return Ok(());
            }
            if !has_evicted && !self.tick(deadline) {
                return Err(format!(
                    "the drain of {name} hangs: {}",
                    refusal.unwrap_or_else(
                        || "its pods take longer than --timeout to terminate".into()
                    )
                ));
            }
        }
    }
}
