//! Finds how few new nodes are enough, in a logarithmic number of trials.

use super::Simulation;
use crate::{
    framework::Phase,
    model::{NodeId, PodId},
};

/// The largest cluster that Kubernetes supports.
pub const MOST_NEW_NODES: usize = 5000;

/// Narrows down a count that is `enough` and a lower one that is `too_few`, until they are neighbours.
pub fn bisect<E>(
    mut too_few: usize,
    mut enough: usize,
    mut is_enough: impl FnMut(usize) -> Result<bool, E>,
) -> Result<usize, E> {
    while too_few + 1 < enough {
        let middle = too_few.midpoint(enough);
        *(if is_enough(middle)? {
            &mut enough
        } else {
            &mut too_few
        }) = middle;
    }
    Ok(enough)
}

impl Simulation {
    /// Whether the node runs nothing but DaemonSet and static pods.
    pub fn is_idle(&self, node: NodeId) -> bool {
        self.cluster()
            .pods_on(node)
            .iter()
            .all(|&pod| self.cluster().pod(pod).is_resident())
    }

    /// How many new nodes must stand idle to show that more would not help these pods. One is enough, except for
    /// pods that may wait for each other at Permit, and those that count domains.
    pub fn idle_nodes_as_proof(&self, pending: &[PodId]) -> usize {
        let may_wait = |pod: &&PodId| {
            self.scheduler
                .profile_of(**pod)
                .is_some_and(|profile| profile.in_phase(Phase::Permit).next().is_some())
        };
        let spreads = pending
            .iter()
            .flat_map(|&pod| &self.cluster().pod(pod).spec().topology_spread_constraints);
        let domains = spreads
            .filter_map(|spread| usize::try_from(spread.min_domains?).ok())
            .max();
        pending
            .iter()
            .filter(may_wait)
            .count()
            .max(domains.unwrap_or(0))
            .max(1)
    }
}
