//! Explains many pods at once: one scheduling cycle for each group of replicas, in parallel.

use rayon::prelude::{IndexedParallelIterator, IntoParallelIterator, ParallelIterator};

use super::{
    autoscalers::autoscaler,
    caveats::caveats,
    explain::{Explained, FailureWording, PodVerdict, explain, replica_groups},
    obstacles::is_beyond_any_node,
};
use crate::{
    model::{Notes, PodId},
    simulation::Simulation,
};

/// With more groups than this, a table gives each only one line.
pub const GROUPS_IN_FULL: usize = 3;

/// Past this many pod and node pairs, which make about 400 MB of JSON, further pods list no nodes.
const MAX_LISTED_NODES: usize = 1_000_000;

/// For which groups the answer of each node is kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NodeListing {
    /// For none if there are more than [`GROUPS_IN_FULL`], since a table would not show them.
    ForTable,
    /// For as many as memory allows.
    Complete,
}

/// Replicas that get one answer.
pub struct ExplainedGroup {
    pub pods: Vec<PodId>,
    /// It has no rejections and no scores by plugin if the group's nodes are not listed.
    pub explained: Explained,
    /// If the cycle fails, why, in one line.
    pub cause: Option<String>,
    pub could_use_new_node: bool,
}

pub struct ExplainedPods {
    pub groups: Vec<ExplainedGroup>,
    pub notes: Notes,
    /// The autoscaler that runs in the cluster.
    pub autoscaler: Option<&'static str>,
}

impl ExplainedPods {
    pub fn run(
        simulation: &Simulation,
        pods: &[PodId],
        listing: NodeListing,
        wording: FailureWording,
    ) -> Self {
        let cluster = simulation.cluster();
        let replicas = replica_groups(simulation, pods.iter().copied());
        let is_overview = listing == NodeListing::ForTable && replicas.len() > GROUPS_IN_FULL;
        let listed = if is_overview {
            0
        } else {
            MAX_LISTED_NODES / cluster.nodes().len().max(1)
        };
        let groups: Vec<_> = replicas
            .into_par_iter()
            .enumerate()
            .map_with(simulation.clone(), |fork, (index, pods)| {
                let mut group = ExplainedGroup::run(fork, pods, wording);
                if index >= listed {
                    group.forget_nodes();
                }
                group
            })
            .collect();

        let mut notes = caveats(simulation, pods.iter().copied());
        if !is_overview && groups.len() > listed {
            notes.add(format!(
                "Nodes are listed only for the first {listed} kinds of pod. Name a pod to get its \
                 own."
            ));
        }
        for group in &groups {
            for caveat in &group.explained.caveats {
                for &pod in &group.pods {
                    notes.about(cluster.pod(pod).key(), caveat);
                }
            }
        }
        Self {
            groups,
            notes,
            autoscaler: autoscaler(simulation),
        }
    }
}

impl ExplainedGroup {
    fn run(simulation: &Simulation, pods: Vec<PodId>, wording: FailureWording) -> Self {
        let explained = explain(simulation, pods[0]);
        let cause = match &explained.verdict {
            PodVerdict::Fails(failure) => {
                Some(wording.cause_for(simulation, pods[0], failure, &explained.rejections))
            }
            _ => None,
        };
        let is_daemon = simulation.cluster().pod(pods[0]).is_daemon();
        let could_use_new_node = !is_daemon && !is_beyond_any_node(&explained.rejections);
        Self {
            pods,
            explained,
            cause,
            could_use_new_node,
        }
    }

    fn forget_nodes(&mut self) {
        self.explained.rejections = Vec::new();
        if let PodVerdict::Fits(ranking) = &mut self.explained.verdict {
            ranking.by_plugin = Vec::new();
        }
    }
}
