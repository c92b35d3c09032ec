//! What is not modelled, and which pods that may affect.

use itertools::Itertools;
use k8s_openapi::api::{core::v1::PersistentVolumeClaim, storage::v1::CSIDriver};

use super::{autoscalers, device_caveats, pod_group_caveats};
use crate::{
    api_server::defaults::storage::CREATED_CLAIM,
    framework::{Gate, Phase, Profile, Settings},
    model::{
        Cluster, Kind, Notes, Pod, PodId, kinds, name_some,
        storage::{self, Claim, PersistentVolume},
    },
    plugins::gang_caveat,
    simulation::Simulation,
};

/// The simulation's own warnings, and those that apply to the answers for these pods.
pub fn caveats(simulation: &Simulation, pods: impl IntoIterator<Item = PodId>) -> Notes {
    let cluster = simulation.cluster();
    let settings = simulation.scheduler().settings();
    let pods = Vec::from_iter(pods);

    let mut notes = simulation.notes.clone();
    for warning in &settings.release.warnings {
        notes.add(warning.clone());
    }
    for ((kind, key), why) in &simulation.ledger().refused_objects {
        notes.about(
            *key,
            format!("The API server refuses these {} ({why})", kind.plural),
        );
    }
    device_caveats::add(&mut notes, cluster, &settings.release, &pods);
    autoscalers::add(&mut notes, simulation, &pods);

    let mut is_any_pending = false;
    for id in pods {
        if cluster.has_pod(id) {
            let pod = cluster.pod(id);
            is_any_pending |= pod.node_name.is_none();
            add_pod_caveats(&mut notes, cluster, settings, pod);
        }
    }
    if is_any_pending {
        add_terminating_pods(&mut notes, cluster);
    }
    notes
}

fn add_pod_caveats(notes: &mut Notes, cluster: &Cluster, settings: &Settings, pod: &Pod) {
    let key = pod.key();
    let profile = settings
        .profile_of(pod)
        .map(|index| &settings.profiles[index]);
    if let Some(profile) = profile {
        for caveat in &profile.caveats {
            if caveat.is_about(pod) {
                notes.about(key, &caveat.sentence);
            }
        }
    } else if pod.node_name.is_none() {
        let warning = format!(
            "The scheduler {:?} is not modelled, so its pods are left pending; \
             --treat-as-default runs them through the default profile",
            pod.shape.scheduler_name.as_str()
        );
        notes.about(key, warning);
    }

    if let Some(kind) = missing_storage_kind(cluster, pod) {
        let warning = format!(
            "The input has no {}, so pods that need one look unschedulable. If the cluster has \
             some, add `kubectl get pvc,pv,storageclasses,csinodes,csidrivers,\
             csistoragecapacities,volumeattachments -A -o yaml` to the input, or use `kubectl \
             schedsim snapshot`. This affects",
            kind.plural
        );
        notes.about(key, warning);
    }
    if risks_multi_attach(cluster, pod) {
        notes.about(
            key,
            "A ReadWriteOnce disk attaches to one node at a time, which the scheduler does not \
             check. These pods share one with another pod, and may not start on a different node \
             from it (Multi-Attach error)",
        );
    }
    let mut tolerations = pod.spec().tolerations.iter();
    if tolerations.any(|toleration| matches!(toleration.operator.as_deref(), Some("Gt" | "Lt"))) {
        notes.about(
            key,
            "The toleration operators Gt and Lt are not modelled, so such a toleration matches no \
             taint for these pods",
        );
    }
    if pod.spec().workload_ref.is_some() {
        notes.about(
            key,
            "Native gang scheduling (spec.workloadRef) is not modelled, so these pods are placed \
             one by one",
        );
    }

    let Some(profile) = profile else {
        return;
    };
    pod_group_caveats::add(notes, cluster, &settings.release, pod);
    if let Some(warning) = gang_caveat(cluster, pod, profile) {
        notes.about(key, warning);
    }
    if storage::has_claims(pod)
        && let Some(warning) = partly_disabled(profile, "VolumeBinding", "volumes")
    {
        notes.about(key, warning);
    }
    if !pod.spec().resource_claims.is_empty()
        && settings.release.has(Gate::DynamicResourceAllocation)
        && let Some(warning) = partly_disabled(profile, "DynamicResources", "devices")
    {
        notes.about(key, warning);
    }
}

fn add_terminating_pods(notes: &mut Notes, cluster: &Cluster) {
    let terminating: Vec<_> = cluster
        .pods()
        .filter(|&id| cluster.stuck_terminating(id).is_none())
        .map(|id| cluster.pod(id))
        .filter(|pod| pod.is_terminating() && pod.node_name.is_some())
        .map(Pod::key)
        .collect();
    if !terminating.is_empty() {
        notes.add(format!(
            "Pods that are already terminating keep their room here; `what-if delete pod` shows \
             what follows once they are gone: {}.",
            name_some(terminating.iter())
        ));
    }
}

/// A kind that this pod's claims need, and that the input seems to leave out altogether.
fn missing_storage_kind(cluster: &Cluster, pod: &Pod) -> Option<Kind> {
    let is_absent = |kind| cluster.kinds().all(|known| known != kind);
    for claim_use in storage::claim_uses(pod) {
        let Some(claim) = claim_use.find(cluster) else {
            if is_absent(kinds::VOLUME_CLAIM) || has_only_simulated_claims(cluster) {
                return Some(kinds::VOLUME_CLAIM);
            }
            continue;
        };
        if claim.is_bound() {
            if is_absent(kinds::VOLUME) {
                return Some(kinds::VOLUME);
            }
        } else if claim.class_name() != Some("") && is_absent(kinds::STORAGE_CLASS) {
            return Some(kinds::STORAGE_CLASS);
        }
    }
    None
}

/// Whether there are PersistentVolumeClaims, and the simulation created every one.
fn has_only_simulated_claims(cluster: &Cluster) -> bool {
    let is_simulated = |claim: &PersistentVolumeClaim| {
        let uid = claim.metadata.uid.as_ref();
        uid.is_some_and(|uid| uid.starts_with(CREATED_CLAIM))
    };
    let mut claims = cluster.list::<PersistentVolumeClaim>().peekable();
    claims.peek().is_some() && claims.all(is_simulated)
}

/// Whether a pending pod could land on another node than the one that has its `ReadWriteOnce`
/// volume attached. Once it has a node, the simulation knows.
fn risks_multi_attach(cluster: &Cluster, pod: &Pod) -> bool {
    pod.node_name.is_none()
        && !pod.is_terminating()
        && storage::claim_uses(pod)
            .filter_map(|claim_use| claim_use.find(cluster))
            .any(|claim| may_be_attached_elsewhere(cluster, claim))
}

fn may_be_attached_elsewhere(cluster: &Cluster, claim: &PersistentVolumeClaim) -> bool {
    let volume = claim
        .volume_name()
        .and_then(|name| cluster.get::<PersistentVolume>("", name));
    let Some(volume) = volume else {
        return false;
    };
    if volume.spec.access_modes != ["ReadWriteOnce"] || !is_attachable(cluster, volume) {
        return false;
    }
    let mut nodes_of_users = cluster
        .pods_claiming(claim.key())
        .iter()
        .map(|&id| cluster.pod(id))
        .filter(|user| !user.is_terminating())
        .filter_map(Pod::node_name);
    let Some(attached_to) = nodes_of_users.next() else {
        return false;
    };
    cluster
        .nodes()
        .iter()
        .map(|&id| cluster.node(id))
        .any(|node| node.name() != attached_to && volume.placement.allows(node.labels()))
}

/// A CSI driver attaches its volumes unless its CSIDriver object says otherwise.
fn is_attachable(cluster: &Cluster, volume: &PersistentVolume) -> bool {
    if let Some(csi) = &volume.spec.csi {
        let driver = cluster.get::<CSIDriver>("", &csi.driver);
        if driver.is_none_or(|driver| driver.spec.attach_required != Some(false)) {
            return true;
        }
    }
    volume.in_tree().is_some()
}

/// A warning if the profile leaves out a part of the plugin that gets pods their volumes or
/// devices, which `provides` names.
fn partly_disabled(profile: &Profile, plugin: &str, provides: &str) -> Option<String> {
    let extension_points = [
        (Phase::Filter, "filter"),
        (Phase::Reserve, "reserve"),
        (Phase::PreBind, "preBind"),
    ];
    let is_enabled = |phase| {
        let mut plugins = profile.in_phase(phase);
        plugins.any(|(_, enabled)| enabled.name() == plugin)
    };
    let disabled_at = extension_points
        .into_iter()
        .filter(|&(phase, _)| !is_enabled(phase))
        .map(|(_, name)| name)
        .join(", ");
    if disabled_at.is_empty() {
        return None;
    }
    Some(format!(
        "The profile {:?} does not run {plugin} at {disabled_at}, so these pods may fail to bind, \
         or be bound without their {provides} and never start",
        profile.name
    ))
}
