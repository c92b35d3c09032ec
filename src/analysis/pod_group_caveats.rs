//! What is not modelled of native gang scheduling, and which pods that may affect.

use crate::{
    framework::Release,
    model::{
        Cluster, Notes, Pod, PodId, Resource,
        kinds::pod_groups::{self, FIRST_VERSION, PodGroup},
    },
    plugins::{enforces_gangs, schedules_pod_groups},
};

pub fn add(notes: &mut Notes, cluster: &Cluster, release: &Release, pod: &Pod) {
    let Some(key) = pod_groups::key_of(pod) else {
        return;
    };
    let mut warn = |sentence: String| notes.about(pod.key(), sentence);
    if !release.behaviour.has_pod_groups {
        warn(
            "spec.schedulingGroup is new in Kubernetes 1.36, so these pods are placed one by one"
                .into(),
        );
        return;
    }
    let object = cluster.object(PodGroup::KIND, key);
    if !enforces_gangs(release) {
        let gate = if schedules_pod_groups(release) {
            "GangScheduling"
        } else {
            "GenericWorkload"
        };
        let advice = match object {
            Some(_) => format!("If your cluster has it on, pass --feature-gates {gate}=true"),
            None => "If your cluster has their PodGroup, add it to the input".into(),
        };
        warn(format!(
            "The feature gate {gate} is off, so a gang may land in part. {advice}. These pods name a group"
        ));
        return;
    }
    let (Some(object), Some(group)) = (object, PodGroup::named(cluster, key)) else {
        return;
    };
    let version = object.kind().version;
    if (version == FIRST_VERSION) == release.behaviour.queues_pod_groups {
        warn(format!(
            "Kubernetes {} does not serve PodGroups of {version}, and would refuse one. It is read all the same for",
            release.version
        ));
    }
    for field in group.unmodelled_fields() {
        warn(format!(
            "A PodGroup's spec.{field} is not modelled, so these pods are placed without it"
        ));
    }
    if group.is_disrupted_whole() {
        warn("A PodGroup's spec.disruptionMode is not modelled. Preemption here takes single pods, where the real scheduler may take the whole group of".into());
    }
}

/// Why these victims of one pod may not be all that the real scheduler evicts.
pub fn of_preemption(cluster: &Cluster, preemptor: &Pod, victims: &[PodId]) -> Vec<&'static str> {
    let mut warnings = Vec::new();
    if pod_groups::key_of(preemptor).is_some() {
        warnings.push(
            "The rest of their group may preempt too. `what-if` lists every victim of these pods",
        );
    }
    let keys = victims
        .iter()
        .filter_map(|&id| pod_groups::key_of(cluster.pod(id)));
    let mut groups = keys.filter_map(|key| PodGroup::named(cluster, key));
    if groups.any(|group| group.is_disrupted_whole()) {
        warnings.push(
            "A PodGroup's spec.disruptionMode is not modelled. The real scheduler may evict a \
             victim's whole group, or choose another node, for",
        );
    }
    warnings
}
