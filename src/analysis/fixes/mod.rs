//! The smallest changes that get a pod scheduled. Each is run through the simulation before it is offered.

mod candidates;
mod fixer;
mod remedy;
mod spec_edits;
mod spec_patch;
mod trial;
mod volume_labels;

use itertools::Itertools;
use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};
use rustc_hash::FxHashMap;

use fixer::Fixer;
pub use remedy::Remedy;
pub use trial::Fix;

use crate::{
    model::PodId,
    simulation::{Simulation, steps::Step},
};

const MOST_SEARCHES: usize = 25;
/// Each trial requeues the whole backlog, so past this size there are fewer searches.
const LARGE_BACKLOG: usize = 500;
const MOST_SEARCHES_IN_A_LARGE_BACKLOG: usize = 3;

#[derive(Default)]
pub struct Fixes {
    /// A pod is absent if no fix was looked for.
    pub by_pod: FxHashMap<PodId, Vec<Fix>>,
    /// How many groups were searched, if that is not all of them.
    pub stopped_after: Option<usize>,
}

/// Where the pods of `-f` came from: the cluster without them, and the step that would create them for real.
pub struct Manifests<'a> {
    pub before: &'a Simulation,
    pub apply: &'a Step,
}

impl Fixes {
    /// `groups` are stuck pods that are alike. A fix that serves only a group's first pod is looked for again for the
    /// others only with `for_each_replica`.
    pub fn find(
        simulation: &Simulation,
        manifests: Option<Manifests<'_>>,
        groups: &[Vec<PodId>],
        for_each_replica: bool,
    ) -> Self {
        if groups.is_empty() {
            return Self::default();
        }
        let is_large = simulation.cluster().pending_pods().count() > LARGE_BACKLOG;
        let limit = if is_large {
            MOST_SEARCHES_IN_A_LARGE_BACKLOG
        } else {
            MOST_SEARCHES
        };
        let mut this = Self {
            stopped_after: (groups.len() > limit).then_some(limit),
            ..Self::default()
        };
        let (imagined, real): (Vec<_>, Vec<_>) = groups
            .iter()
            .take(limit)
            .partition(|group| simulation.has_created(group[0]));

        if let Some(fixer) = manifests
            .filter(|_| !imagined.is_empty())
            .and_then(Fixer::after_applying)
        {
            for group in imagined {
                let pods = fixer.counterparts(simulation.cluster(), group[0]);
                this.by_pod
                    .extend((!pods.is_empty()).then(|| (group[0], fixer.fixes(&pods))));
            }
        }

        let fixer = Fixer::new(simulation);
        let search = |groups: &[&[PodId]]| -> Vec<_> {
            groups
                .par_iter()
                .map_with(fixer.clone(), |fixer, group| (group[0], fixer.fixes(group)))
                .collect()
        };
        this.by_pod
            .extend(search(&real.iter().map(|group| &group[..]).collect_vec()));
        let mut on_their_own = Vec::new();
        for group in real {
            let (shared, own): (Vec<_>, Vec<_>) = this.by_pod[&group[0]]
                .iter()
                .cloned()
                .partition(|fix| fix.is_shared);
            this.by_pod
                .extend(group[1..].iter().map(|&pod| (pod, shared.clone())));
            on_their_own.extend(
                group[1..]
                    .chunks(1)
                    .filter(|_| for_each_replica && !own.is_empty()),
            );
        }
        on_their_own.truncate(limit.saturating_sub(groups.len()));
        this.by_pod.extend(search(&on_their_own));
        this
    }
}
