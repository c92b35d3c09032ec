//! What is not modelled, and which pods that may affect.

use crate::{
    model::{Notes, PodId, Volume, name_some},
    simulation::Simulation,
};

/// The simulation's own warnings, and those that apply to the answers for these pods.
pub fn caveats(simulation: &Simulation, pods: impl IntoIterator<Item = PodId>) -> Notes {
    let (cluster, settings) = (simulation.cluster(), simulation.scheduler().settings());
    let mut notes = simulation.notes.clone();
    settings.release.warnings.iter().for_each(|warning| notes.add(warning.clone()));
    let mut is_any_pending = false;
    for pod in pods.into_iter().filter(|&id| cluster.has_pod(id)).map(|id| cluster.pod(id)) {
        is_any_pending |= pod.node_name.is_none();
        let unmodelled = settings.profile_of(pod).into_iter().flat_map(|index| &settings.profiles[index].caveats);
        unmodelled.filter(|caveat| caveat.is_about(pod)).for_each(|caveat| notes.about(pod.key(), &caveat.sentence));
        if pod.node_name.is_none() && settings.profile_of(pod).is_none() {
            notes.about(
                pod.key(),
                format!(
                    "The scheduler {:?} is not modelled, so its pods are left pending; --treat-as-default runs them through the default profile",
                    pod.shape.scheduler_name.as_str()
                ),
            );
        }
        if pod.spec().volumes.iter().any(Volume::is_claim) || !pod.spec().resource_claims.is_empty() {
            notes.about(
                pod.key(),
                "Volume and device claims are not modelled, so these pods may not fit where they seem to",
            );
        }
    }
    if is_any_pending {
        let leaving =
            cluster.pods().map(|id| cluster.pod(id)).filter(|pod| pod.is_terminating() && pod.node_name.is_some());
        let leaving: Vec<_> = leaving.map(|pod| pod.key()).collect();
        if !leaving.is_empty() {
            let names = name_some(leaving.iter());
            notes.add(format!("Pods that are already terminating keep their room here; `what-if delete pod` shows what follows once they are gone: {names}."));
        }
    }
    notes
}
