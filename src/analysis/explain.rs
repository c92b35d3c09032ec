//! Why one pod is pending, or where it would go.

use itertools::Itertools;

use crate::{
    framework::{ClusterEvent, Effects, Phase, PluginSet},
    model::PodId,
    scheduler::{Decision, Failure, Ranking, Rejection},
    simulation::Simulation,
};

#[derive(Clone, Debug)]
pub enum PodVerdict {
    Fits(Ranking),
    /// It fits nowhere as things stand, though the failure may name victims.
    Fails(Failure),
    Gated {
        reason: String,
    },
    Terminating,
    Bound,
    OtherScheduler,
}

#[derive(Clone, Debug)]
pub struct Explained {
    pub verdict: PodVerdict,
    /// By node, in the order of `Cluster::nodes`. Empty if no cycle runs for the pod.
    pub rejections: Vec<Vec<Rejection>>,
    /// The plugins whose hints will be asked, each with what it watches.
    pub rejectors: Vec<(&'static str, Vec<ClusterEvent>)>,
    pub caveats: Vec<String>,
}

/// Runs one cycle for the pod, alone, on all nodes.
pub fn explain(simulation: &Simulation, id: PodId) -> Explained {
    let (scheduler, pod) = (simulation.scheduler(), simulation.cluster().pod(id));
    let mut effects = Effects::default();
    let (verdict, rejectors) = match scheduler
        .queue_entry(id)
        .and_then(|entry| entry.gate.clone())
    {
        _ if pod.node_name.is_some() => (PodVerdict::Bound, PluginSet::default()),
        _ if pod.is_terminating() => (PodVerdict::Terminating, PluginSet::default()),
        Some((plugin, reason)) => (PodVerdict::Gated { reason }, PluginSet::of(plugin)),
        None => match scheduler.dry_run(id, &mut effects) {
            Some(Decision::Fits(ranking)) => (PodVerdict::Fits(ranking), PluginSet::default()),
            Some(Decision::Fails(failure)) => {
                (PodVerdict::Fails(failure.clone()), failure.rejectors)
            }
            None => (PodVerdict::OtherScheduler, PluginSet::default()),
        },
    };
    let profile = scheduler.profile_of(id);
    let permits = profile
        .into_iter()
        .flat_map(|profile| profile.in_phase(Phase::Permit))
        .filter(|_| matches!(verdict, PodVerdict::Fits(_)));
    for (_, plugin) in permits.filter(|(_, plugin)| !plugin.treats_replicas_alike(pod)) {
        effects.warn(format!(
            "`explain` stops before Permit, where {} may still hold these pods back, as `what-if` shows",
            plugin.name()
        ));
    }
    let rejectors = rejectors.iter().filter_map(|index| {
        profile.map(|profile| {
            (
                profile.plugins[index].name(),
                profile.interests[index].clone(),
            )
        })
    });
    Explained {
        rejections: if matches!(verdict, PodVerdict::Fits(_) | PodVerdict::Fails(_)) {
            scheduler.rejections(id)
        } else {
            Vec::new()
        },
        verdict,
        rejectors: rejectors.sorted_by_key(|&(name, _)| name).collect(),
        caveats: effects.into_warnings(),
    }
}

/// Groups pods that get the same answer, keeping the order of each group's first pod.
pub fn replica_groups(
    simulation: &Simulation,
    pods: impl IntoIterator<Item = PodId>,
) -> Vec<Vec<PodId>> {
    let (mut groups, mut group_of) = (Vec::<Vec<PodId>>::new(), rustc_hash::FxHashMap::default());
    for pod in pods {
        let class = simulation
            .scheduler()
            .queue_entry(pod)
            .map(|entry| entry.class);
        let group = class.map_or(groups.len(), |class| {
            *group_of.entry(class).or_insert(groups.len())
        });
        groups.resize_with(groups.len().max(group + 1), Vec::new);
        groups[group].push(pod);
    }
    groups
}
