//! Takes each node, or each group of nodes, away in turn, and sees which running pods pay for it.
//!
//! The user's `change`, if any, is made first. Each `domain` then has a `trial` on its own fork of
//! that settled simulation. Only the `harm` is kept of each, so the few whose cause is asked for
//! are played a second time.

mod availability;
mod change;
mod domain;
mod harm;
mod trial;

use std::{cmp::Reverse, collections::BTreeSet};

use rayon::iter::{IntoParallelRefIterator, ParallelIterator};

use availability::Baseline;
pub use availability::{AffectedWorkload, Health};
pub use change::Change;
pub use domain::{Disruption, Domain, unlabelled};
pub use harm::{Brake, Harm};
pub use trial::DownReason;
use trial::Trial;

use super::{caveats, fates::fates};
use crate::{
    model::{Notes, PodId, name_some},
    simulation::{Simulation, kubectl::StepError},
};

pub struct DomainLoss {
    pub domain: Domain,
    pub harm: Harm,
    /// The harm that is left once the failed nodes are deleted too. Set only if the outage leaves a
    /// pod down.
    pub after_delete: Option<Harm>,
    /// Why the first pod that is pending, or else not recreated, or else not started, is so. Set by
    /// `find_causes`.
    pub cause: Option<String>,
}

pub struct Resilience {
    /// The settled cluster that every loss starts from.
    pub base: Simulation,
    baseline: Baseline,
    /// Worst first.
    pub losses: Vec<DomainLoss>,
    pub notes: Notes,
}

impl Resilience {
    /// Calls `on_progress` as each domain is done, from any thread.
    pub fn run(
        mut base: Simulation,
        domains: Vec<Domain>,
        on_progress: &(dyn Fn() + Sync),
    ) -> Result<Self, StepError> {
        base.settle();
        base.finish();
        let backlog = backlog(&base);
        base.forget_history();
        let baseline = Baseline::of(base.cluster());
        let results: Vec<Result<_, StepError>> = domains
            .par_iter()
            .map_with(base.clone(), |base, domain| {
                let mut trial = Trial::new(base, &baseline, domain);
                let harm = trial.play(domain, domain.disruption)?;
                let mut after_delete = None;
                if domain.disruption == Disruption::Fail && harm.pods_down() > 0 {
                    after_delete = Some(trial.play(domain, Disruption::Delete)?);
                }
                // A trial that displaces no pod has nothing to warn of, not even the brake.
                let mut notes = Notes::default();
                if harm.displaced().next().is_some() {
                    notes = std::mem::take(&mut trial.simulation.notes);
                }
                on_progress();
                Ok((harm, after_delete, notes))
            })
            .collect();

        let mut notes = Notes::default();
        let mut losses = Vec::new();
        for (domain, result) in domains.into_iter().zip(results) {
            let (harm, after_delete, own_notes) = result?;
            notes.absorb(own_notes);
            losses.push(DomainLoss {
                domain,
                harm,
                after_delete,
                cause: None,
            });
        }
        losses.sort_by_cached_key(|loss| Reverse(loss.harm.severity()));
        add_notes(&mut notes, &base, &losses, &backlog);
        Ok(Self {
            base,
            baseline,
            losses,
            notes,
        })
    }

    /// Sets the cause of each loss among the `limit` worst that leaves a pod pending, not
    /// recreated or not started.
    ///
    /// A reason holds every node's rejections, which is too much to keep for every domain, so
    /// `describe` turns each into words at once.
    pub fn find_causes(
        &mut self,
        limit: Option<usize>,
        describe: impl Fn(DownReason<'_>) -> String,
    ) -> Result<(), StepError> {
        let mut has_warned = false;
        for loss in self.losses.iter_mut().take(limit.unwrap_or(usize::MAX)) {
            let Harm {
                pending,
                not_recreated,
                not_started,
                ..
            } = &loss.harm;
            if pending.is_empty() && not_recreated.is_empty() && not_started.is_empty() {
                continue;
            }
            let mut trial = Trial::new(&self.base, &self.baseline, &loss.domain);
            let harm = trial.play(&loss.domain, loss.domain.disruption)?;
            loss.cause = trial.first_down_reason(&harm).map(&describe);
            // The warnings that go with any pending verdict need saying only once.
            if !has_warned && !harm.pending.is_empty() {
                let pending = trial.pending_replacements.iter().map(|fate| fate.pod);
                self.notes.absorb(caveats(&trial.simulation, pending));
                has_warned = true;
            }
        }
        Ok(())
    }
}

/// The pending pods, other than the replacements that the simulation has made for pods that ran.
fn backlog(base: &Simulation) -> Vec<PodId> {
    let replacements: BTreeSet<_> = fates(base, &[])
        .into_iter()
        .filter(|fate| fate.replaces.is_some())
        .map(|fate| fate.pod)
        .collect();
    let pending = base.cluster().pending_pods();
    pending.filter(|id| !replacements.contains(id)).collect()
}

fn add_notes(notes: &mut Notes, base: &Simulation, losses: &[DomainLoss], backlog: &[PodId]) {
    let cluster = base.cluster();
    let mut displaced = Vec::new();
    for DomainLoss { harm, .. } in losses {
        displaced.extend(&harm.pending);
        displaced.extend(&harm.stranded);
        displaced.extend(&harm.moved);
    }
    notes.absorb(caveats(base, displaced));

    for &id in losses.iter().flat_map(|loss| &loss.harm.per_node) {
        notes.about(
            cluster.pod(id).key(),
            "An operator seems to make these pods for their own nodes only, so they do not count",
        );
    }

    for &id in cluster.nodes() {
        let node = cluster.node(id);
        if node.is_dead() {
            notes.about(
                node.meta.key(),
                "These nodes are down already, in every trial",
            );
        }
    }

    if !backlog.is_empty() {
        let names = name_some(backlog.iter().map(|&id| cluster.pod(id).key()));
        notes.add(format!(
            "Pods that are pending already do not count: {names}."
        ));
    }

    for &id in losses.iter().flat_map(|loss| &loss.harm.pending) {
        let pod = cluster.pod(id);
        if base.scheduler().settings().profile_of(pod).is_none() {
            notes.about(
                pod.key(),
                "These pods count as pending only because their scheduler is not modelled",
            );
        }
    }
}
