//! One scheduling cycle, after `schedulePod` in `pkg/scheduler/schedule_one.go`. It decides, and
//! changes nothing.
//!
//! `preparation` runs PreFilter, which yields the filters, and may name the only nodes worth
//! checking or reject the pod outright. The pod's nominated node is tried first. If that does not
//! fit, `search` goes round the nodes until it has enough feasible ones, and `ranking` scores them.
//! So far the filters say only yes or no, which is quick. If no node is feasible, they run again
//! for their reasons. Those make the FailedScheduling message, and tell PostFilter on which nodes
//! preemption might help. They are kept in a `Survey`, which the next attempt only updates.

use std::sync::Arc;

use super::{
    preparation::{PreFilterFailure, Preparation, outside_reason},
    ranking::{InvalidScore, Ranking},
    search::{self, CycleMode, SearchResult},
};
use crate::{
    framework::{
        Attempt, Code, Depth, Effects, Findings, Histogram, NodeView, Phase, PluginSet,
        PostFilterResult, Profile, Resolvable, Survey,
    },
    model::{Cluster, NodeId, Pod, PodId},
};

#[derive(Clone, Debug)]
pub enum Decision {
    Fits(Ranking),
    Fails(Failure),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Failure {
    /// The text of the FailedScheduling event.
    pub message: String,
    /// Empty after an error.
    pub rejectors: PluginSet,
    /// The rejectors that said Pending.
    pub pending: PluginSet,
    pub preemption: Option<Preemption>,
    /// Why a Reserve, Permit or PreBind plugin refused the pod on the node that was chosen.
    pub refused_on_node: Option<String>,
    pub(super) clears_nomination: bool,
    pub(super) ran_post_filter: bool,
    /// How far the search moved the start of the next one.
    pub(super) nodes_visited: usize,
}

/// A PostFilter plugin's way to make room for a pod.
#[derive(Clone, Debug, PartialEq)]
pub struct Preemption {
    /// The node to nominate.
    pub node: NodeId,
    pub victims: Vec<PodId>,
    /// The plugin that chose the victims.
    pub(super) plugin: usize,
}

impl Failure {
    /// A failure outside filtering, which costs the pod its nomination.
    pub(super) fn outright(message: String, rejectors: PluginSet) -> Self {
        Self {
            message,
            rejectors,
            clears_nomination: true,
            ..Self::default()
        }
    }
}

/// What ends a cycle with no verdict on the pod, which is then retried after its backoff.
#[derive(Debug, thiserror::Error)]
enum CycleError {
    #[error("no nodes available to schedule pods")]
    NoNodes,
    /// A plugin's own words, from PreFilter or Filter.
    #[error("{0}")]
    Plugin(String),
    #[error(transparent)]
    Score(#[from] InvalidScore),
}

/// Why no node fits.
struct FitError {
    /// The middle of the FailedScheduling message.
    reasons: Arc<str>,
    rejectors: PluginSet,
    /// The nodes where removing pods might help.
    resolvable: Resolvable,
}

impl FitError {
    fn of(survey: Survey) -> Self {
        Self {
            reasons: survey.reasons(),
            rejectors: survey.rejectors(),
            resolvable: Resolvable::surveyed(survey),
        }
    }
}

pub struct Cycle<'a> {
    pub cluster: &'a Cluster,
    pub profile: &'a Profile,
    pub pod: &'a Pod,
    pub mode: CycleMode,
}

impl Cycle<'_> {
    /// The search starts at `start_node_index`, and moves it on for the next cycle.
    pub fn decide(&self, start_node_index: &mut usize, effects: &mut Effects) -> Decision {
        self.decide_with(&mut None, start_node_index, effects)
    }

    /// Like `decide`, with the survey that the last attempt of the pod's class left. It leaves one in
    /// turn if the filters reject every node, or if that one was brought up to date.
    pub fn decide_with(
        &self,
        survey: &mut Option<Survey>,
        start_node_index: &mut usize,
        effects: &mut Effects,
    ) -> Decision {
        match self.try_decide(survey, start_node_index, effects) {
            Ok(decision) => decision,
            Err(error) => {
                Decision::Fails(Failure::outright(error.to_string(), PluginSet::default()))
            }
        }
    }

    fn try_decide(
        &self,
        kept: &mut Option<Survey>,
        start_node_index: &mut usize,
        effects: &mut Effects,
    ) -> Result<Decision, CycleError> {
        let earlier = kept.take();
        if self.cluster.nodes().is_empty() {
            return Err(CycleError::NoNodes);
        }
        let unreached = |survey: &Survey| survey.unreached(self.profile.order(Phase::Filter));
        let unlikely = earlier.as_ref().map(unreached).unwrap_or_default();
        let preparation =
            Preparation::run_deferring(self.cluster, self.profile, self.pod, unlikely);
        if let Some(fit_error) = self.pre_filter_rejection(&preparation)? {
            return Ok(Decision::Fails(self.post_filter(
                &preparation,
                &fit_error,
                effects,
            )));
        }

        let is_surveyed = preparation.narrowed.is_none() && Survey::can_cover(self.cluster);
        let mut findings = Findings::new(Depth::Verdict);
        let mut survey = None;
        let found = self
            .try_nominated_node(&preparation, &mut findings)
            .unwrap_or_else(|| {
                survey = earlier
                    .filter(|_| is_surveyed)
                    .map(|it| self.updated(it, &preparation));
                if survey.as_ref().is_some_and(Survey::rules_out_every_node) {
                    return SearchResult {
                        feasible: Vec::new(),
                        visited: Some(self.cluster.nodes().len()),
                    };
                }
                self.find_feasible(&preparation, *start_node_index, &mut findings)
            });
        if let Some(visited) = found.visited {
            *start_node_index = (*start_node_index + visited) % self.cluster.nodes().len();
        }
        if let Some(caveat) = findings.caveat {
            effects.warn(caveat);
        }
        if let Some(message) = findings.error {
            return Err(CycleError::Plugin(message));
        }

        if found.feasible.is_empty() {
            let fit_error = if is_surveyed {
                FitError::of(
                    survey.unwrap_or_else(|| self.updated(Survey::default(), &preparation)),
                )
            } else {
                self.diagnose(&preparation)
            };
            let mut failure = self.post_filter(&preparation, &fit_error, effects);
            failure.nodes_visited = found.visited.unwrap_or(0);
            *kept = fit_error.resolvable.into_survey();
            return Ok(Decision::Fails(failure));
        }
        *kept = survey;
        let ranking = Ranking::of(
            self.cluster,
            self.profile,
            self.pod,
            found.feasible,
            self.mode,
        )?;
        Ok(Decision::Fits(ranking))
    }

    fn updated(&self, mut survey: Survey, preparation: &Preparation<'_>) -> Survey {
        survey.update(&preparation.filters, self.profile.order(Phase::Filter));
        survey
    }

    fn pre_filter_rejection(
        &self,
        preparation: &Preparation<'_>,
    ) -> Result<Option<FitError>, CycleError> {
        match &preparation.veto {
            None => Ok(None),
            Some(PreFilterFailure::Error(message)) => Err(CycleError::Plugin(message.clone())),
            Some(PreFilterFailure::Rejected { code, reason }) => {
                let resolvable = match code {
                    Code::Unschedulable => self.cluster.nodes().to_vec(),
                    Code::Unresolvable => Vec::new(),
                };
                Ok(Some(FitError {
                    reasons: reason.as_str().into(),
                    rejectors: preparation.rejectors,
                    resolvable: Resolvable::listed(resolvable),
                }))
            }
        }
    }

    fn nominated_node(&self) -> Option<NodeId> {
        let name = self.pod.status.nominated_node_name?;
        self.cluster.node_named(&name)
    }

    /// The nodes that PreFilter named, or else all.
    fn candidates<'a>(&'a self, preparation: &'a Preparation<'_>) -> &'a [NodeId] {
        preparation
            .narrowed
            .as_deref()
            .unwrap_or(self.cluster.nodes())
    }

    /// `None` unless the pod has a nominated node, and fits it.
    fn try_nominated_node(
        &self,
        preparation: &Preparation<'_>,
        findings: &mut Findings,
    ) -> Option<SearchResult> {
        let mut feasible = vec![self.nominated_node()?];
        preparation.filters.narrow(&mut feasible, findings);
        (!feasible.is_empty()).then_some(SearchResult {
            feasible,
            visited: None,
        })
    }

    fn find_feasible(
        &self,
        preparation: &Preparation<'_>,
        start: usize,
        findings: &mut Findings,
    ) -> SearchResult {
        let candidates = self.candidates(preparation);
        let wanted = match self.mode {
            CycleMode::Live => search::sample_size(self.profile, candidates.len()),
            CycleMode::DryRun => candidates.len(),
        };
        search::find_feasible(&preparation.filters, candidates, start, wanted, findings)
    }

    /// Goes over the nodes again, this time for the reasons, where no survey is made.
    fn diagnose(&self, preparation: &Preparation<'_>) -> FitError {
        let candidates = self.candidates(preparation);
        let nominated_elsewhere = self
            .nominated_node()
            .filter(|node| !candidates.contains(node));
        let mut reasons = Histogram::default();
        let mut rejectors = preparation.rejectors;
        let mut resolvable = Vec::new();
        let mut findings = Findings::new(Depth::Reasons);
        let mut unchecked = self.cluster.nodes().len();
        for node in candidates.iter().copied().chain(nominated_elsewhere) {
            if let Some(plugin) = preparation
                .filters
                .first_rejector(NodeView::plain(node), &mut findings)
            {
                rejectors.insert(plugin);
            }
            for reason in &findings.reasons {
                reasons.add(reason, 1);
            }
            if findings.code == Some(Code::Unschedulable) {
                resolvable.push(node);
            }
            unchecked -= 1;
        }
        if unchecked > 0 {
            let reason = outside_reason(self.profile, preparation.rejectors);
            reasons.add(reason, unchecked);
        }
        FitError {
            reasons: reasons.words(),
            rejectors,
            resolvable: Resolvable::listed(resolvable),
        }
    }

    /// Asks the PostFilter plugins in order until one preempts or stops, and words the failure.
    fn post_filter(
        &self,
        preparation: &Preparation<'_>,
        fit_error: &FitError,
        effects: &mut Effects,
    ) -> Failure {
        let attempt = Attempt {
            filters: &preparation.filters,
            resolvable: &fit_error.resolvable,
            profile: self.profile,
            prepared: preparation.ran,
        };
        let mut failure = Failure {
            rejectors: fit_error.rejectors,
            ..Failure::default()
        };
        let mut remarks = Vec::new();
        for (index, plugin) in self.profile.in_phase(Phase::PostFilter) {
            let Some(phase) = plugin.as_post_filter() else {
                continue;
            };
            failure.ran_post_filter = true;
            let result = phase.post_filter(&attempt, effects);
            effects.attribute_to(index);
            match result {
                PostFilterResult::None(remark) => remarks.push(remark),
                PostFilterResult::NoCandidate(remark) => {
                    failure.clears_nomination = true;
                    remarks.push(remark);
                }
                PostFilterResult::Stop(remark) => {
                    failure.clears_nomination = false;
                    remarks = vec![remark];
                    break;
                }
                PostFilterResult::Preempt(node, victims) => {
                    remarks.clear();
                    if self.profile.behaviour.reports_preemption {
                        remarks.push(format!(
                            "preemption: found a potential placement for pod on node {}, \
                             preempting {} victims",
                            self.cluster.node(node).name(),
                            victims.len()
                        ));
                    }
                    failure.preemption = Some(Preemption {
                        node,
                        victims,
                        plugin: index,
                    });
                    break;
                }
            }
        }
        let nodes = self.cluster.nodes().len().to_string();
        remarks.retain(|remark| !remark.is_empty());
        let mut parts = vec![
            "0/",
            &nodes,
            " nodes are available: ",
            &fit_error.reasons,
            ".",
        ];
        for (place, remark) in remarks.iter().enumerate() {
            parts.extend([if place == 0 { " " } else { ", " }, remark]);
        }
        failure.message = parts.concat();
        failure
    }
}
