//! What pods that fit nowhere keep from one attempt to the next.
//!
//! A survey is kept for the pod's silhouette if no node got past the leading filters, and otherwise
//! for its class.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{
    classes::{Kin, Kinship},
    cycle::Failure,
};
use crate::{
    framework::{
        FILTERED_KINDS, FilterStages, Filters, Phase, PluginSet, Prepared, Profile, Survey,
    },
    model::{Cluster, Kind, Pod},
};

/// A survey takes two bytes a node, and a class does not say when it has ended. So with this many,
/// all are forgotten.
const MAX_SURVEYS: usize = 20_000;
/// With room on no more nodes than this, one of the next pods of a size is likely to find none.
const NEARLY_FULL: usize = 32;

#[derive(Clone)]
struct Setback {
    survey: Survey,
    repeat: Option<Repeat>,
}

/// The last failure, and what it takes to know without a cycle that the next will be the same.
///
/// While no node and no object of `FILTERED_KINDS` changes, no PreFilter comes to reject the pod,
/// and PostFilter has only the survey to go by. So it is enough that the survey still holds.
#[derive(Clone)]
struct Repeat {
    failure: Arc<Failure>,
    basis: u64,
    stages: FilterStages,
    /// The plugins that read all pods and that some node got as far as.
    watched: PluginSet,
}

impl Repeat {
    fn of(
        survey: &Survey,
        cluster: &Cluster,
        profile: &Profile,
        failure: &Arc<Failure>,
    ) -> Option<Self> {
        if !survey.rules_out_every_node() {
            return None;
        }
        let mut this = Self {
            failure: failure.clone(),
            basis: Self::basis_in(cluster),
            stages: profile.stages?,
            watched: PluginSet::default(),
        };
        let mut rest = PluginSet::default();
        for &index in profile.order(Phase::Filter).iter().rev() {
            rest.insert(index);
            if this.stages.reading_all_pods.contains(index) && survey.reaches(rest) {
                survey.basis_of(index)?;
                this.watched.insert(index);
            }
        }
        Some(this)
    }

    fn basis_in(cluster: &Cluster) -> u64 {
        cluster.basis_of(&[Kind::NODE]) + cluster.basis_of(&FILTERED_KINDS)
    }

    fn holds(&self, survey: &mut Survey, cluster: &Cluster, profile: &Profile, pod: &Pod) -> bool {
        let filter_of = |index: usize| match profile.plugins[index]
            .as_pre_filter()?
            .pre_filter(cluster, pod)
        {
            Prepared::Filter(filter) => Some((index, filter)),
            _ => None,
        };
        let leading = || {
            let order = profile.order(Phase::Filter).iter().copied();
            let leading = order.take_while(|&index| self.stages.leading.contains(index));
            Filters {
                cluster,
                pod,
                filters: leading.filter_map(filter_of).collect(),
            }
        };
        let has_same_basis = |index| {
            let basis = filter_of(index).map_or(Some(0), |(_, filter)| filter.basis());
            basis == survey.basis_of(index)
        };
        // What preemption makes of a nominated pod also depends on which victims are terminating.
        pod.status.nominated_node_name.is_none()
            && self.basis == Self::basis_in(cluster)
            && self.watched.iter().all(has_same_basis)
            && survey.confirm(cluster, self.stages.settled, leading)
    }
}

#[derive(Clone, Default)]
pub struct Setbacks(FxHashMap<Kin, Arc<Setback>>);

impl Setbacks {
    /// Under what the pod's survey is kept, if it has one.
    fn holder(&self, kinship: Kinship) -> Kin {
        match kinship.silhouette {
            Some(silhouette) if !self.0.contains_key(&kinship.class) => silhouette,
            _ => kinship.class,
        }
    }

    pub fn take_survey(&mut self, kinship: Kinship) -> Option<Survey> {
        let setback = self.0.remove(&self.holder(kinship))?;
        Some(Arc::unwrap_or_clone(setback).survey)
    }

    /// Keeps the survey that an attempt has just left, and says for whom it holds. `failure` is how
    /// the attempt ended, if it changed nothing.
    pub fn keep(
        &mut self,
        kinship: Kinship,
        survey: Survey,
        failure: Option<&Arc<Failure>>,
        cluster: &Cluster,
        profile: &Profile,
    ) -> Kin {
        let kin = match (kinship.silhouette, profile.stages) {
            (Some(silhouette), Some(stages)) if !survey.reaches(stages.trailing) => silhouette,
            _ => kinship.class,
        };
        if kin == kinship.class {
            self.pass_on(kinship, &survey, profile);
        }
        let repeat = failure.and_then(|it| Repeat::of(&survey, cluster, profile, it));
        self.insert(kin, Setback { survey, repeat });
        kin
    }

    /// Leaves a class's survey to the other pods of its silhouette, if they lack one and are likely to
    /// need it. They then ask only about the nodes that got past the leading filters.
    pub fn pass_on(&mut self, kinship: Kinship, survey: &Survey, profile: &Profile) {
        if let (Some(silhouette), Some(stages)) = (kinship.silhouette, profile.stages)
            && !self.0.contains_key(&silhouette)
            && survey.nodes_passing(stages.leading) <= NEARLY_FULL
        {
            let mut survey = survey.clone();
            survey.doubt(stages.trailing);
            let repeat = None;
            self.insert(silhouette, Setback { survey, repeat });
        }
    }

    fn insert(&mut self, kin: Kin, setback: Setback) {
        if self.0.len() >= MAX_SURVEYS {
            self.0.clear();
        }
        self.0.insert(kin, Arc::new(setback));
    }

    /// Starts a class off with the survey of pods that differ from its own at most in their
    /// nomination. A nomination touches its node, so the survey catches up with that.
    pub fn inherit(&mut self, from: Kinship, class: u32) {
        if !self.0.contains_key(&Kin::Class(class))
            && let Some(setback) = self.0.get(&self.holder(from))
        {
            let survey = setback.survey.clone();
            let repeat = None;
            self.insert(Kin::Class(class), Setback { survey, repeat });
        }
    }

    pub fn forget(&mut self, class: u32) {
        self.0.remove(&Kin::Class(class));
    }

    /// The last failure of the pod's kin, if a cycle would surely end in it again.
    pub fn repeated(
        &mut self,
        kinship: Kinship,
        cluster: &Cluster,
        profile: &Profile,
        pod: &Pod,
    ) -> Option<(Kin, Arc<Failure>)> {
        let kin = self.holder(kinship);
        let Setback { survey, repeat } = Arc::make_mut(self.0.get_mut(&kin)?);
        let repeat = repeat.as_ref()?;
        let holds = repeat.holds(survey, cluster, profile, pod);
        holds.then(|| (kin, repeat.failure.clone()))
    }
}
