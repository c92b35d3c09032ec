//! Tries the guesses for one group of pods, and tunes those that nearly work.

use std::convert::Infallible;

use itertools::Itertools;

use super::{
    Fix, Manifests, Remedy, candidates,
    trial::{Target, Trial},
};
use crate::{
    controllers::workloads::id_of,
    model::{Cluster, PodId, kinds},
    simulation::{MOST_NEW_NODES, Simulation, bisect, steps::Status},
};

const FIXES_OFFERED: usize = 4;
const MAX_TRIALS_PER_TIER: usize = 10;
/// The search for a request at which all of a workload's pods fit goes by this many parts of the first guess.
const SHARES: usize = 64;

/// Looks for fixes in a cluster whose pending pods have had their first attempt, as they have in `what-if`.
#[derive(Clone)]
pub struct Fixer {
    start: Simulation,
    /// The step that every fix starts with.
    prelude: Option<String>,
}

impl Fixer {
    pub fn new(simulation: &Simulation) -> Self {
        let mut start = simulation.clone();
        start.settle();
        Self {
            start,
            prelude: None,
        }
    }

    /// `None` if the manifests cannot be applied.
    pub fn after_applying(Manifests { before, apply }: Manifests<'_>) -> Option<Self> {
        let mut start = Self::new(before).start;
        let statuses = start.run_steps(std::slice::from_ref(apply)).ok()?;
        start.forget_history();
        (statuses == [Status::Done]).then(|| Self {
            start,
            prelude: Some(apply.text.clone()),
        })
    }

    /// The pods that the prelude leaves pending, for which this pod of another cluster stands.
    pub fn counterparts(&self, other: &Cluster, sample: PodId) -> Vec<PodId> {
        let origin = |cluster: &Cluster, id| {
            let pod = cluster.pod(id);
            cluster.workload_of(pod).map(id_of).ok_or(pod.key())
        };
        let cluster = self.start.cluster();
        let created = cluster
            .pending_pods()
            .filter(|&id| self.start.has_created(id));
        created
            .filter(|&id| origin(cluster, id) == origin(other, sample))
            .collect()
    }

    /// Fixes for the first of these like pods, the least invasive first. Pairs are tried only if no one change is
    /// enough, and so on.
    pub fn fixes(&self, pods: &[PodId]) -> Vec<Fix> {
        let target = Target::new(&self.start, pods);
        let guesses = match self.start.cluster().pod(pods[0]).node_name {
            Some(_) => return vec![Fix::waiting()],
            None => candidates::for_pod(&self.start, pods[0]),
        };
        let tiers = guesses
            .into_iter()
            .chunk_by(|remedies| candidates::tier(remedies));
        let mut found = tiers
            .into_iter()
            .map(|(_, tier)| try_tier(&target, tier))
            .find(|found| !found.is_empty());
        for fix in found.iter_mut().flatten() {
            fix.steps.splice(0..0, self.prelude.clone());
            fix.is_for_manifests = self.prelude.is_some();
        }
        found.unwrap_or_default()
    }
}

/// At most one fix of each sort.
fn try_tier(target: &Target<'_>, guesses: impl Iterator<Item = Vec<Remedy>>) -> Vec<Fix> {
    let (mut found, mut sorts) = (Vec::new(), Vec::new());
    for remedies in guesses.take(MAX_TRIALS_PER_TIER) {
        let sort = remedies.iter().map(Remedy::sort).collect_vec();
        if let Some(fix) = (!sorts.contains(&sort) && found.len() < FIXES_OFFERED)
            .then(|| tune(target, remedies))
            .flatten()
        {
            found.push(fix);
            sorts.push(sort);
        }
    }
    found.sort_by_key(|fix| (fix.cost.stranded > 0, candidates::weight(&fix.remedies)));
    found
}

fn tune(target: &Target<'_>, remedies: Vec<Remedy>) -> Option<Fix> {
    let first = target.run(remedies.clone())?;
    if first.serves_all() {
        return first.fix;
    }
    with_more_nodes(target, &remedies, &first)
        .or(first.fix)
        .or_else(|| with_rollout_unblocked(target, &remedies))
        .or_else(|| with_smaller_requests(target, &remedies))
}

/// One node may be taken by other pending pods, or hold only some of the group.
fn with_more_nodes(target: &Target<'_>, remedies: &[Remedy], first: &Trial) -> Option<Fix> {
    remedies
        .iter()
        .find(|remedy| matches!(remedy, Remedy::AddNode { .. }) && first.landed > 0)?;
    let run = |count| {
        target.run(
            remedies
                .iter()
                .map(|remedy| remedy.with_node_count(count))
                .collect(),
        )
    };
    let (mut too_few, mut landed) = (1, first.landed);
    let enough = loop {
        let count = (too_few * 2).min(MOST_NEW_NODES);
        match run(count)? {
            trial if trial.serves_all() => break count,
            trial if trial.landed <= landed => return None,
            trial => (too_few, landed) = (count, trial.landed),
        }
    };
    let Ok(fewest) = bisect::<Infallible>(too_few, enough, |count| {
        Ok(run(count).is_some_and(|t| t.serves_all()))
    });
    run(fewest)?.fix
}

/// A Deployment's pending pods use up its `maxUnavailable`, so its old pods may never make way for the new.
fn with_rollout_unblocked(target: &Target<'_>, remedies: &[Remedy]) -> Option<Fix> {
    let ((kind, key), _) = target
        .workload_for(remedies)
        .filter(|((kind, _), _)| *kind == kinds::DEPLOYMENT)?;
    let unblock = Remedy::UnblockRollout {
        deployment: key,
        unavailable: target.pending_of((kind, key)) + 1,
    };
    target
        .run(remedies.iter().cloned().chain([unblock]).collect())?
        .fix
}

/// A size that suits one pod may not suit all its replicas, so this looks for the largest that does.
fn with_smaller_requests(target: &Target<'_>, remedies: &[Remedy]) -> Option<Fix> {
    target.workload_for(remedies).filter(|_| {
        remedies
            .iter()
            .any(|remedy| matches!(remedy, Remedy::Shrink(_)))
    })?;
    let mut best = None;
    let Ok(_) = bisect::<Infallible>(0, SHARES, |cut| {
        let scaled = remedies
            .iter()
            .map(|remedy| remedy.scaled(SHARES - cut, SHARES))
            .collect();
        let fix = target.run(scaled).and_then(|trial| trial.fix);
        Ok(fix.map(|fix| best = Some(fix)).is_some())
    });
    best
}
