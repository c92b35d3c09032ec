//! Runs one set of remedies as `what-if` steps, and sees whether it works and what it costs others.

use itertools::Itertools;

use super::{Remedy, spec_patch};
use crate::{
    analysis::{Fate, Outcome, WhatIf, workloads},
    controllers::{
        Removal,
        workloads::{WorkloadId, has_rollouts, id_of, pods_of},
    },
    model::{Cluster, Key, Kind, PodId, PodSpec, Workload, kinds},
    simulation::{
        Simulation,
        steps::{Status, Step, Surroundings, shell_line},
    },
};

#[derive(Clone, Debug, Default)]
pub struct Fix {
    pub remedies: Vec<Remedy>,
    /// Lines for `what-if`.
    pub steps: Vec<String>,
    /// Whether its first step applies the manifests that the pod is from.
    pub is_for_manifests: bool,
    /// Whether it changes a workload's template.
    pub is_rollout: bool,
    /// Whether it serves the pod's whole group.
    pub is_shared: bool,
    /// Whether it changes a field that is fixed once a pod exists.
    pub recreates_pod: bool,
    pub cost: Cost,
}

#[derive(Clone, Debug, Default)]
pub struct Cost {
    pub victims: Vec<Key>,
    /// How many other running pods it replaces or removes.
    pub disturbed: usize,
    /// How many pods ran before, and now have a replacement with no node.
    pub left_pending: usize,
    /// How many new pods get their node only at the periodic flush.
    pub stranded: usize,
    /// The workloads that have no available pod at some moment.
    pub outages: Vec<WorkloadId>,
    /// How many of the group it places, and of how many, where it changes only nodes and does not place them all.
    pub share: Option<(usize, usize)>,
}

impl Fix {
    pub fn waiting() -> Self {
        let steps = Remedy::Wait
            .own_step()
            .iter()
            .map(|words| shell_line(words))
            .collect();
        Self {
            remedies: vec![Remedy::Wait],
            steps,
            ..Self::default()
        }
    }
}

pub struct Trial {
    /// `None` if it does not work.
    pub fix: Option<Fix>,
    /// How many pods get a node through it.
    pub landed: usize,
}

impl Trial {
    pub fn serves_all(&self) -> bool {
        self.fix
            .as_ref()
            .is_some_and(|fix| fix.cost.share.is_none())
    }
}

/// Like pods, of which the first is the one to fix.
pub struct Target<'a> {
    start: &'a Simulation,
    pods: &'a [PodId],
    workload: Option<(WorkloadId, &'a PodSpec)>,
}

impl<'a> Target<'a> {
    pub fn new(start: &'a Simulation, pods: &'a [PodId]) -> Self {
        Self {
            start,
            pods,
            workload: rolling_workload(start.cluster(), pods[0]),
        }
    }

    /// The workload that these remedies are aimed at, and its template.
    pub fn workload_for(&self, remedies: &[Remedy]) -> Option<(WorkloadId, &'a PodSpec)> {
        self.workload
            .filter(|_| remedies.iter().any(Remedy::edits_template))
    }

    pub fn pending_of(&self, (kind, key): WorkloadId) -> usize {
        let cluster = self.start.cluster();
        let pods = cluster
            .object(kind, key)
            .into_iter()
            .flat_map(|object| pods_of(cluster, object));
        pods.filter(|&id| cluster.pod(id).node_name.is_none())
            .count()
    }

    fn lines(&self, remedies: &[Remedy]) -> Vec<Vec<String>> {
        let (pod, workload) = (
            self.start.cluster().pod(self.pods[0]),
            self.workload_for(remedies),
        );
        let mut lines = remedies.iter().filter_map(Remedy::own_step).collect_vec();
        let before = workload.map_or(pod.spec(), |(_, template)| template);
        let mut after = before.clone();
        remedies
            .iter()
            .for_each(|remedy| remedy.edit(&mut after, pod.spec()));
        let (kind, key) = workload.map_or((Kind::POD, pod.key()), |(id, _)| id);
        lines.extend(spec_patch::step(kind, key, before, &after));
        if kind == kinds::STATEFUL_SET {
            // A StatefulSet waits for a stuck pod for ever, even after its template is put right.
            let words = [
                "delete",
                "pod",
                pod.name(),
                "-n",
                pod.namespace(),
                "--ignore-not-found",
            ];
            lines.push(words.map(String::from).into());
        }
        lines
    }

    /// `None` if the steps do not get through.
    pub fn run(&self, remedies: Vec<Remedy>) -> Option<Trial> {
        let (pod, lines) = (
            self.start.cluster().pod(self.pods[0]),
            self.lines(&remedies),
        );
        let surroundings = Surroundings {
            namespace: pod.meta.namespace,
            kinds: kinds::BUILT_IN,
            read: &|_| Ok(Default::default()),
        };
        let steps: Vec<Step> = lines
            .iter()
            .map(|words| Step::parse(words, &surroundings))
            .try_collect()
            .ok()?;
        let trial = WhatIf::untraced(self.start.clone(), &steps).ok()?;
        if steps.is_empty() || trial.statuses.iter().any(|status| *status != Status::Done) {
            return None;
        }
        let (end, workload) = (trial.after.cluster(), self.workload_for(&remedies));
        let own = trial
            .fates
            .iter()
            .find(|fate| end.pod(fate.pod).key() == pod.key())?;
        let works = match workload {
            Some(((kind, key), _)) => end
                .object(kind, key)
                .is_some_and(|it| workloads::is_whole(&trial.after, it)),
            None => own.outcome == Outcome::Scheduled,
        };
        let scheduled = || {
            trial
                .fates
                .iter()
                .filter(|fate| fate.outcome == Outcome::Scheduled)
        };
        let landed = scheduled()
            .filter(|fate| !fate.happens_anyway && !end.pod(fate.pod).is_resident())
            .count();
        let fix = works.then(|| {
            let group: rustc_hash::FxHashSet<_> = self.pods.iter().collect();
            let share = (
                scheduled().filter(|fate| group.contains(&fate.pod)).count(),
                group.len(),
            );
            let leaves_pods_alone = remedies.iter().all(|remedy| remedy.own_step().is_some());
            Fix {
                steps: lines.iter().map(|words| shell_line(words)).collect(),
                is_for_manifests: false,
                is_rollout: workload.is_some(),
                is_shared: workload.is_some() || (leaves_pods_alone && share.0 == share.1),
                recreates_pod: workload.is_none() && own.pod != self.pods[0],
                cost: Cost {
                    share: (leaves_pods_alone && share.0 < share.1).then_some(share),
                    ..self.cost(&trial)
                },
                remedies,
            }
        });
        Some(Trial { fix, landed })
    }

    fn cost(&self, trial: &WhatIf) -> Cost {
        let (cluster, end) = (self.start.cluster(), trial.after.cluster());
        let was_running =
            |pod: PodId| pod < cluster.next_pod_id() && cluster.node_of(pod).is_some();
        let caused = || trial.fates.iter().filter(|fate| !fate.happens_anyway);
        let victims = caused()
            .flat_map(|fate| &fate.victims)
            .map(|&victim| end.pod(victim).key())
            .collect_vec();
        let lost = |fate: &Fate| match fate.outcome {
            _ if matches!(fate.removal, Some(Removal::Tainted(_))) => None,
            Outcome::Removed => Some(fate.pod),
            _ => fate
                .replaces
                .filter(|&lost| end.pod(lost).key() == end.pod(fate.pod).key()),
        };
        let is_down = |fate: &&Fate| {
            fate.outcome == Outcome::Pending && fate.replaces.is_some_and(was_running)
        };
        let was_dark = |id| {
            self.start
                .ledger()
                .availability
                .get(id)
                .is_some_and(|counts| counts.lowest == 0)
        };
        let dark = trial
            .after
            .ledger()
            .availability
            .iter()
            .filter(|(_, it)| it.before > 0 && it.lowest == 0);
        Cost {
            disturbed: caused()
                .filter_map(lost)
                .filter(|&pod| was_running(pod))
                .count()
                .saturating_sub(victims.len()),
            left_pending: caused().filter(is_down).count(),
            stranded: caused()
                .filter(|fate| fate.is_new && fate.outcome == Outcome::Stranded)
                .count(),
            outages: dark
                .map(|(id, _)| id)
                .filter(|id| !was_dark(id))
                .copied()
                .collect(),
            victims,
            share: None,
        }
    }
}

/// The pod's workload and its template, if changing that template would replace the pod.
fn rolling_workload(cluster: &Cluster, id: PodId) -> Option<(WorkloadId, &PodSpec)> {
    let pod = cluster.pod(id);
    let object = cluster
        .workload_of(pod)
        .filter(|object| has_rollouts(object.kind()) && pods_of(cluster, object).contains(&id))?;
    let template = &object.get::<Workload>()?.template()?.spec;
    let is_its_template = template.containers.iter().all(|container| {
        pod.spec()
            .containers
            .iter()
            .any(|own| own.name == container.name)
    });
    is_its_template.then(|| (id_of(object), template))
}
