//! Runs one set of remedies as `what-if` steps, and sees whether it works.

use rustc_hash::FxHashSet;

use super::{
    cost::{Cost, PartialPlacement},
    remedy::Remedy,
    steps::{self, PodTemplate},
};
use crate::{
    analysis::{PodFate, PodOutcome, WhatIf, workloads},
    controllers::workloads::{WorkloadId, has_rollouts, id_of, pods_of},
    model::{Cluster, Pod, PodId, Workload},
    simulation::{Simulation, kubectl::Status},
};

/// Remedies that got the pod scheduled in the simulation.
#[derive(Clone, Debug, Default)]
pub struct Fix {
    pub remedies: Vec<Remedy>,
    /// The `what-if` steps, as they would be typed.
    pub steps: Vec<String>,
    /// Whether its first step applies the manifests that the pod is from.
    pub is_for_manifests: bool,
    /// Whether it changes a workload's template.
    pub is_rollout: bool,
    /// Whether it serves the pod's whole group.
    pub is_shared: bool,
    /// Whether it changes a field that is immutable once a pod exists.
    pub recreates_pod: bool,
    pub cost: Cost,
}

impl Fix {
    /// For a pod that gets a node once the other pending pods have had their attempt.
    pub fn waiting() -> Self {
        Self {
            remedies: vec![Remedy::Wait],
            steps: vec![steps::wait().text],
            ..Self::default()
        }
    }
}

/// What came of running one set of remedies.
pub struct Rehearsal {
    /// `None` if it does not work.
    pub fix: Option<Fix>,
    /// How many pods get a node through it.
    pub landed: usize,
}

impl Rehearsal {
    pub fn serves_all(&self) -> bool {
        self.fix
            .as_ref()
            .is_some_and(|fix| fix.cost.partial_placement.is_none())
    }
}

/// Unschedulable pods that are alike, of which the first is the one to fix.
pub struct StuckPods<'a> {
    start: &'a Simulation,
    pods: &'a [PodId],
    template: Option<PodTemplate<'a>>,
}

impl<'a> StuckPods<'a> {
    pub fn new(start: &'a Simulation, pods: &'a [PodId]) -> Self {
        Self {
            start,
            pods,
            template: rolling_template(start.cluster(), pods[0]),
        }
    }

    fn first(&self) -> &'a Pod {
        self.start.cluster().pod(self.pods[0])
    }

    /// The template that these remedies change. `None` if they change only the pod or the nodes.
    pub fn template_edited_by(&self, remedies: &[Remedy]) -> Option<PodTemplate<'a>> {
        if remedies.iter().any(Remedy::edits_template) {
            self.template
        } else {
            None
        }
    }

    pub fn pending_pods_of(&self, (kind, key): WorkloadId) -> usize {
        let cluster = self.start.cluster();
        let Some(workload) = cluster.object(kind, key) else {
            return 0;
        };
        pods_of(cluster, workload)
            .into_iter()
            .filter(|&id| cluster.pod(id).node_name.is_none())
            .count()
    }

    /// `None` if the steps do not get through.
    pub fn rehearse(&self, remedies: Vec<Remedy>) -> Option<Rehearsal> {
        let template = self.template_edited_by(&remedies);
        let steps = steps::for_remedies(&remedies, self.first(), template);
        if steps.is_empty() {
            return None;
        }
        let what_if = WhatIf::untraced(self.start.clone(), &steps).ok()?;
        if what_if
            .statuses
            .iter()
            .any(|status| *status != Status::Done)
        {
            return None;
        }

        // The pod may have been recreated, so it is looked for by name.
        let after = what_if.after.cluster();
        let fate = what_if
            .fates
            .iter()
            .find(|fate| after.pod(fate.pod).key() == self.first().key())?;
        let works = match template {
            Some(template) => is_whole(&what_if.after, template.workload),
            None => fate.outcome == PodOutcome::Scheduled,
        };
        let landed = scheduled(&what_if)
            .filter(|fate| !fate.happens_anyway && !after.pod(fate.pod).is_daemon_or_mirror())
            .count();
        if !works {
            return Some(Rehearsal { fix: None, landed });
        }

        let mut fix = Fix {
            remedies,
            steps: steps.into_iter().map(|step| step.text).collect(),
            is_for_manifests: false,
            is_rollout: template.is_some(),
            is_shared: template.is_some(),
            recreates_pod: template.is_none() && fate.pod != self.pods[0],
            cost: Cost::of(self.start, &what_if),
        };
        if !fix.remedies.iter().any(Remedy::edits_pod_spec) {
            fix.cost.partial_placement = self.partial_placement(&what_if);
            fix.is_shared = fix.cost.partial_placement.is_none();
        }
        Some(Rehearsal {
            fix: Some(fix),
            landed,
        })
    }

    /// `None` if every pod of the group gets a node.
    fn partial_placement(&self, what_if: &WhatIf) -> Option<PartialPlacement> {
        let group: FxHashSet<_> = self.pods.iter().collect();
        let placed = scheduled(what_if)
            .filter(|fate| group.contains(&fate.pod))
            .count();
        let total = group.len();
        (placed < total).then_some(PartialPlacement { placed, total })
    }
}

fn scheduled(what_if: &WhatIf) -> impl Iterator<Item = &PodFate> {
    let fates = what_if.fates.iter();
    fates.filter(|fate| fate.outcome == PodOutcome::Scheduled)
}

fn is_whole(simulation: &Simulation, (kind, key): WorkloadId) -> bool {
    let workload = simulation.cluster().object(kind, key);
    workload.is_some_and(|workload| workloads::is_whole(simulation, workload))
}

/// The template of the pod's workload, if changing it would replace the pod.
fn rolling_template(cluster: &Cluster, id: PodId) -> Option<PodTemplate<'_>> {
    let pod = cluster.pod(id);
    let workload = cluster.workload_of(pod)?;
    if !has_rollouts(workload.kind()) || !pods_of(cluster, workload).contains(&id) {
        return None;
    }
    let spec = &workload.get::<Workload>()?.template()?.spec;
    let is_made_from_it = spec.containers.iter().all(|container| {
        let mut own_containers = pod.spec().containers.iter();
        own_containers.any(|own| own.name == container.name)
    });
    is_made_from_it.then(|| PodTemplate {
        workload: id_of(workload),
        spec,
    })
}
