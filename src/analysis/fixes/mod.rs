//! The smallest changes that get a pod scheduled. Each is run through the simulation before it is offered.

mod candidates;
mod remedy;
mod spec_patch;

use itertools::Itertools;

pub use remedy::Remedy;

use super::{Outcome, WhatIf, workloads};
use crate::{
    controllers::workloads::{WorkloadId, has_rollouts, id_of, pods_of},
    model::{Cluster, Key, PodId, PodSpec, Workload, kinds},
    simulation::{
        Simulation,
        steps::{Status, Step, Surroundings, shell_line},
    },
};

const FIXES_OFFERED: usize = 4;
const MAX_TRIALS_PER_SIZE: usize = 10;
/// How often the gap is halved in the search for a request at which all of a workload's pods fit.
const BISECTIONS: usize = 6;

#[derive(Clone, Debug)]
pub struct Fix {
    pub remedies: Vec<Remedy>,
    /// Lines for `what-if`.
    pub steps: Vec<String>,
    /// The workload whose template it changes.
    pub workload: Option<WorkloadId>,
    /// Whether it changes a field that is fixed once a pod exists.
    pub recreates_pod: bool,
    pub victims: Vec<Key>,
    /// How many other running pods it replaces or removes.
    pub disturbed: usize,
}

/// Looks for fixes in a cluster whose pending pods have had their first attempt, as they have in `what-if`.
#[derive(Clone)]
pub struct Fixer(Simulation);

/// What a change to the pod is aimed at.
struct Target<'a> {
    pod: PodId,
    workload: Option<(WorkloadId, &'a PodSpec)>,
}

impl Fixer {
    pub fn new(simulation: &Simulation) -> Self {
        let mut settled = simulation.clone();
        settled.settle();
        Self(settled)
    }

    /// The least invasive first. Pairs are tried only if no one change is enough, and so on.
    pub fn fixes(&self, pod: PodId) -> Vec<Fix> {
        let cluster = self.0.cluster();
        if self.0.has_created(pod) {
            return Vec::new();
        }
        if cluster.pod(pod).node_name.is_some() {
            let steps = Remedy::Wait.node_step(cluster).iter().map(|words| shell_line(words)).collect();
            return vec![Fix {
                remedies: vec![Remedy::Wait],
                steps,
                workload: None,
                recreates_pod: false,
                victims: Vec::new(),
                disturbed: 0,
            }];
        }
        let target = Target { pod, workload: rolling_workload(cluster, pod) };
        for (_, same_size) in
            &candidates::for_pod(&self.0, pod).into_iter().chunk_by(|remedies| candidates::tier(remedies))
        {
            let mut found: Vec<Fix> = Vec::new();
            for remedies in same_size.take(MAX_TRIALS_PER_SIZE) {
                let is_new = found
                    .iter()
                    .all(|fix| !fix.remedies.iter().map(Remedy::sort).eq(remedies.iter().map(Remedy::sort)));
                if is_new && found.len() < FIXES_OFFERED {
                    found.extend(
                        self.try_remedies(&target, remedies.clone()).or_else(|| self.try_smaller(&target, &remedies)),
                    );
                }
            }
            if !found.is_empty() {
                return found;
            }
        }
        Vec::new()
    }

    /// A size that suits one pod may not suit all its replicas, so this looks for the largest that does.
    fn try_smaller(&self, target: &Target<'_>, remedies: &[Remedy]) -> Option<Fix> {
        target.workload.filter(|_| remedies.iter().any(|remedy| matches!(remedy, Remedy::Shrink(_))))?;
        let (mut fits, mut fails, mut best) = (0, 1 << BISECTIONS, None);
        while fails - fits > 1 {
            let share = (fits + fails) / 2;
            match self
                .try_remedies(target, remedies.iter().map(|remedy| remedy.scaled(share, 1 << BISECTIONS)).collect())
            {
                Some(fix) => (fits, best) = (share, Some(fix)),
                None => fails = share,
            }
        }
        best
    }

    fn try_remedies(&self, target: &Target<'_>, remedies: Vec<Remedy>) -> Option<Fix> {
        let cluster = self.0.cluster();
        let pod = cluster.pod(target.pod);
        let mut lines = remedies.iter().filter_map(|remedy| remedy.node_step(cluster)).collect_vec();
        let workload = target.workload.filter(|_| remedies.iter().any(Remedy::edits_template));
        let before = workload.map_or(pod.spec(), |(_, template)| template);
        let mut after = before.clone();
        remedies.iter().for_each(|remedy| remedy.edit(&mut after, pod.spec()));
        let (kind, key) = workload.map_or((crate::model::Kind::POD, pod.key()), |(id, _)| id);
        lines.extend(spec_patch::step(kind, key, before, &after));
        if kind == kinds::STATEFUL_SET {
            // A StatefulSet waits for a stuck pod for ever, even after its template is put right.
            lines.push(
                ["delete", "pod", pod.name(), "-n", pod.namespace(), "--ignore-not-found"].map(String::from).into(),
            );
        }

        let surroundings =
            Surroundings { namespace: pod.meta.namespace, kinds: kinds::BUILT_IN, read: &|_| Ok(Default::default()) };
        let steps: Vec<Step> =
            lines.iter().map(|words| Step::parse(words, &surroundings).ok()).collect::<Option<_>>()?;
        let trial = WhatIf::untraced(self.0.clone(), &steps).ok()?;
        let end = trial.after.cluster();
        let own = trial.fates.iter().find(|fate| end.pod(fate.pod).key() == pod.key())?;
        let works = match workload {
            Some(((kind, key), _)) => {
                end.object(kind, key).is_some_and(|object| workloads::is_whole(&trial.after, object))
            }
            None => own.outcome == Outcome::Scheduled,
        };
        let is_done = !steps.is_empty() && trial.statuses.iter().all(|status| *status == Status::Done);
        let is_stranding = trial.fates.iter().any(|fate| fate.is_new && fate.outcome == Outcome::Stranded);
        let caused = || trial.fates.iter().filter(|fate| !fate.happens_anyway);
        let victims = caused().flat_map(|fate| &fate.victims).map(|&victim| end.pod(victim).key()).collect_vec();
        let is_own_doing = |fate: &&super::Fate| !matches!(fate.removal, Some(crate::controllers::Removal::Tainted(_)));
        let removed = caused().filter(is_own_doing).filter(|fate| {
            let lost = if fate.outcome == Outcome::Removed {
                Some(fate.pod)
            } else {
                fate.replaces.filter(|&lost| end.pod(lost).key() == end.pod(fate.pod).key())
            };
            lost.is_some_and(|lost| lost < cluster.next_pod_id() && cluster.node_of(lost).is_some())
        });
        (works && is_done && !is_stranding).then(|| Fix {
            steps: lines.iter().map(|words| shell_line(words)).collect(),
            workload: workload.map(|(id, _)| id),
            recreates_pod: workload.is_none() && own.pod != target.pod,
            disturbed: removed.count().saturating_sub(victims.len()),
            victims,
            remedies,
        })
    }
}

/// The pod's workload and its template, if changing that template would replace the pod.
fn rolling_workload(cluster: &Cluster, id: PodId) -> Option<(WorkloadId, &PodSpec)> {
    let pod = cluster.pod(id);
    let object = cluster
        .workload_of(pod)
        .filter(|object| has_rollouts(object.kind()) && pods_of(cluster, object).contains(&id))?;
    let template = &object.get::<Workload>()?.template()?.spec;
    let is_its_template =
        template.containers.iter().all(|container| pod.spec().containers.iter().any(|own| own.name == container.name));
    is_its_template.then(|| (id_of(object), template))
}
