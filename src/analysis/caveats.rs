//! What is not modelled, and which pods that may affect.

use itertools::Itertools;
use k8s_openapi::api::core::v1::PersistentVolumeClaim;

use crate::{
    framework::{Gate, Phase, Profile, Release},
    model::{
        Cluster, Notes, Pod, PodId, kinds, name_some,
        storage::{self, Claim, PersistentVolume},
    },
    plugins::gang_caveat,
    simulation::{CREATED_CLAIM, Simulation},
};

/// The simulation's own warnings, and those that apply to the answers for these pods.
pub fn caveats(simulation: &Simulation, pods: impl IntoIterator<Item = PodId>) -> Notes {
    let (cluster, settings) = (simulation.cluster(), simulation.scheduler().settings());
    let mut notes = simulation.notes.clone();
    settings
        .release
        .warnings
        .iter()
        .for_each(|warning| notes.add(warning.clone()));
    let pods = Vec::from_iter(pods);
    super::device_caveats::add(&mut notes, cluster, &settings.release, &pods);
    super::autoscalers::add(&mut notes, simulation, &pods);
    let mut is_any_pending = false;
    for pod in pods
        .into_iter()
        .filter(|&id| cluster.has_pod(id))
        .map(|id| cluster.pod(id))
    {
        is_any_pending |= pod.node_name.is_none();
        let unmodelled = settings
            .profile_of(pod)
            .into_iter()
            .flat_map(|index| &settings.profiles[index].caveats);
        unmodelled
            .filter(|caveat| caveat.is_about(pod))
            .for_each(|caveat| notes.about(pod.key(), &caveat.sentence));
        if pod.node_name.is_none() && settings.profile_of(pod).is_none() {
            notes.about(
                pod.key(),
                format!(
                    "The scheduler {:?} is not modelled, so its pods are left pending; --treat-as-default runs them through the default profile",
                    pod.shape.scheduler_name.as_str()
                ),
            );
        }
        let profile = settings
            .profile_of(pod)
            .map(|index| &settings.profiles[index]);
        let gaps = [
            missing_storage(cluster, pod),
            contested_disk(cluster, pod),
            pod.spec().workload_ref.as_ref().map(|_| {
                "Native gang scheduling (spec.workloadRef) is not modelled, so these pods are placed one by one".into()
            }),
            profile.and_then(|profile| gang_caveat(cluster, pod, profile)),
        ];
        let unserved = profile
            .into_iter()
            .flat_map(|profile| unserved_claims(pod, profile, &settings.release));
        gaps.into_iter()
            .flatten()
            .chain(unserved)
            .for_each(|gap| notes.about(pod.key(), gap));
    }
    if is_any_pending {
        let leaving = cluster
            .pods()
            .map(|id| cluster.pod(id))
            .filter(|pod| pod.is_terminating() && pod.node_name.is_some());
        let leaving: Vec<_> = leaving.map(|pod| pod.key()).collect();
        if !leaving.is_empty() {
            let names = name_some(leaving.iter());
            notes.add(format!("Pods that are already terminating keep their room here; `what-if delete pod` shows what follows once they are gone: {names}."));
        }
    }
    notes
}

/// A warning if the input seems to leave out a whole kind that this pod's claims need.
fn missing_storage(cluster: &Cluster, pod: &Pod) -> Option<String> {
    let never_had = |kind| cluster.kinds().all(|known| known != kind);
    let is_created = |claim: &PersistentVolumeClaim| {
        claim
            .metadata
            .uid
            .as_ref()
            .is_some_and(|uid| uid.starts_with(CREATED_CLAIM))
    };
    let has_only_created_claims = || {
        let mut claims = cluster.list::<PersistentVolumeClaim>().peekable();
        claims.peek().is_some() && claims.all(is_created)
    };
    let kind = storage::claim_uses(pod).find_map(|used| match used.find(cluster) {
        None => (never_had(kinds::VOLUME_CLAIM) || has_only_created_claims())
            .then_some(kinds::VOLUME_CLAIM),
        Some(claim) if claim.is_bound() => never_had(kinds::VOLUME).then_some(kinds::VOLUME),
        Some(claim) => (claim.class_name() != Some("") && never_had(kinds::STORAGE_CLASS))
            .then_some(kinds::STORAGE_CLASS),
    })?;
    Some(format!(
        "The input has no {}, so pods that need one look unschedulable. If the cluster has some, add \
         `kubectl get pvc,pv,storageclasses,csinodes,csidrivers,csistoragecapacities,volumeattachments -A -o yaml` \
         to the input, or use `kubectl schedsim snapshot`. This affects",
        kind.plural
    ))
}

/// A warning if the pod is, or could be, on another node than the one that has its `ReadWriteOnce` volume attached.
fn contested_disk(cluster: &Cluster, pod: &Pod) -> Option<String> {
    let attaches = |driver: &str| {
        cluster
            .get::<k8s_openapi::api::storage::v1::CSIDriver>("", driver)
            .is_none_or(|driver| driver.spec.attach_required != Some(false))
    };
    let is_contested = |claim: &PersistentVolumeClaim| {
        let Some(volume) = claim
            .volume_name()
            .and_then(|name| cluster.get::<PersistentVolume>("", name))
        else {
            return false;
        };
        let may_be_disk = volume
            .spec
            .csi
            .as_ref()
            .is_some_and(|csi| attaches(&csi.driver))
            || volume.in_tree().is_some();
        if volume.spec.access_modes != ["ReadWriteOnce"] || !may_be_disk {
            return false;
        }
        let users = cluster
            .pods_claiming(claim.key())
            .iter()
            .map(|&id| cluster.pod(id));
        let mut held_on = users
            .filter(|user| !user.is_terminating())
            .filter_map(Pod::node_name);
        match pod.node_name() {
            Some(own) => held_on.any(|node| node != own),
            None => held_on.next().is_some_and(|held| {
                let mut nodes = cluster.nodes().iter().map(|&id| cluster.node(id));
                nodes.any(|node| node.name() != held && volume.placement.allows(node.labels()))
            }),
        }
    };
    let mut claims = storage::claim_uses(pod).filter_map(|used| used.find(cluster));
    (!pod.is_terminating() && claims.any(is_contested)).then(|| {
        "A ReadWriteOnce disk attaches to one node at a time, which the scheduler does not check. These pods share \
         one with another pod, and may not start on a different node from it (Multi-Attach error)"
            .into()
    })
}

/// Warnings where the profile leaves out a part of the plugin that gets the pod its volumes or devices.
fn unserved_claims(
    pod: &Pod,
    profile: &Profile,
    release: &Release,
) -> impl Iterator<Item = String> {
    let has_devices =
        !pod.spec().resource_claims.is_empty() && release.has(Gate::DynamicResourceAllocation);
    let needs = [
        (storage::has_claims(pod), "VolumeBinding", "volumes"),
        (has_devices, "DynamicResources", "devices"),
    ];
    needs.into_iter().filter(|&(is_needed, ..)| is_needed).filter_map(|(_, plugin, what)| {
        let points = [(Phase::Filter, "filter"), (Phase::Reserve, "reserve"), (Phase::PreBind, "preBind")];
        let is_off = |phase| profile.in_phase(phase).all(|(_, running)| running.name() != plugin);
        let off = points.into_iter().filter(|&(phase, _)| is_off(phase)).map(|(_, point)| point).join(", ");
        (!off.is_empty()).then(|| {
            format!(
                "The profile {:?} does not run {plugin} at {off}, so these pods may fail to bind, or be bound without \
                 their {what} and never start",
                profile.name
            )
        })
    })
}
