//! One scheduling cycle: filter, then score or PostFilter. It decides, and changes nothing.

use super::{
    Ranking,
    preparation::{Preparation, Veto, outside_reason},
    search,
};
use crate::{
    framework::{
        Attempt, Code, Depth, Effects, Findings, Histogram, Phase, PluginSet, PostFilterResult,
        Profile,
    },
    model::{Cluster, NodeId, Pod, PodId},
};

#[derive(Clone, Debug)]
pub enum Decision {
    Fits(Ranking),
    Fails(Failure),
}

#[derive(Clone, Debug, Default)]
pub struct Failure {
    /// The text of the FailedScheduling event.
    pub message: String,
    /// Empty after an error.
    pub rejectors: PluginSet,
    pub pending: PluginSet,
    pub preempts: Option<Preemption>,
    #[deprecated(note = "use preempts")]
    pub preemption: Option<(NodeId, Vec<PodId>)>,
    /// The plugin that chose the victims.
    pub(super) preempted_by: usize,
    pub(super) clears_nomination: bool,
    pub(super) ran_post_filter: bool,
    pub(super) nodes_visited: usize,
}

/// A PostFilter plugin's way to make room for a pod.
#[derive(Clone, Debug)]
pub struct Preemption {
    /// The node to nominate.
    pub node: NodeId,
    pub victims: Vec<PodId>,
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

pub struct Cycle<'a> {
    pub cluster: &'a Cluster,
    pub profile: &'a Profile,
    pub pod: &'a Pod,
    /// Look at every node and itemise the scores, instead of stopping at a sample.
    pub is_exhaustive: bool,
}

impl Cycle<'_> {
    pub fn decide(&self, rotation: &mut usize, effects: &mut Effects) -> Decision {
        self.try_decide(rotation, effects)
            .unwrap_or_else(|message| {
                Decision::Fails(Failure::outright(message, PluginSet::default()))
            })
    }

    fn try_decide(&self, rotation: &mut usize, effects: &mut Effects) -> Result<Decision, String> {
        let all = self.cluster.nodes();
        if all.is_empty() {
            return Err("no nodes available to schedule pods".into());
        }
        let preparation = Preparation::run(self.cluster, self.profile, self.pod);
        match &preparation.veto {
            Some(Veto::Error(message)) => return Err(message.clone()),
            Some(Veto::Rejected { code, reason }) => {
                let resolvable = if *code == Code::Unschedulable {
                    all
                } else {
                    &[]
                };
                return Ok(Decision::Fails(self.post_filter(
                    &preparation,
                    reason,
                    preparation.rejectors,
                    resolvable,
                    effects,
                )));
            }
            None => {}
        }

        let mut findings = Findings::new(Depth::Verdict);
        let nominated = self
            .pod
            .status
            .nominated_node_name
            .and_then(|name| self.cluster.node_named(&name));
        let mut feasible = Vec::from_iter(nominated);
        preparation.filters.narrow(&mut feasible, &mut findings);
        let (candidates, mut visited) = (preparation.narrowed.as_deref().unwrap_or(all), 0);
        if feasible.is_empty() {
            let wanted = if self.is_exhaustive {
                candidates.len()
            } else {
                search::sample_size(self.profile, candidates.len())
            };
            (feasible, visited) = search::find_feasible(
                &preparation.filters,
                candidates,
                *rotation,
                wanted,
                &mut findings,
            );
            *rotation = (*rotation + visited) % all.len();
        }
        findings
            .caveat
            .into_iter()
            .for_each(|caveat| effects.warn(caveat));
        if let Some(message) = findings.error {
            return Err(message);
        }
        if feasible.is_empty() {
            return Ok(Decision::Fails(Failure {
                nodes_visited: visited,
                ..self.diagnose(&preparation, candidates, nominated, effects)
            }));
        }
        Ranking::of(
            self.cluster,
            self.profile,
            self.pod,
            feasible,
            self.is_exhaustive,
        )
        .map(Decision::Fits)
    }

    /// Goes over the nodes again, this time for the reasons.
    fn diagnose(
        &self,
        preparation: &Preparation<'_>,
        candidates: &[NodeId],
        nominated: Option<NodeId>,
        effects: &mut Effects,
    ) -> Failure {
        let (mut reasons, mut rejectors, mut resolvable) =
            (Histogram::default(), preparation.rejectors, Vec::new());
        let mut findings = Findings::new(Depth::Reasons);
        let mut unchecked = self.cluster.nodes().len();
        for node in candidates
            .iter()
            .copied()
            .chain(nominated.filter(|node| !candidates.contains(node)))
        {
            preparation
                .filters
                .first_objection(node, &[], &mut findings)
                .into_iter()
                .for_each(|plugin| rejectors.insert(plugin));
            findings
                .reasons
                .iter()
                .for_each(|reason| reasons.add(reason, 1));
            resolvable.extend((findings.code == Some(Code::Unschedulable)).then_some(node));
            unchecked -= 1;
        }
        if unchecked > 0 {
            reasons.add(
                outside_reason(self.profile, preparation.rejectors),
                unchecked,
            );
        }
        self.post_filter(
            preparation,
            &reasons.to_string(),
            rejectors,
            &resolvable,
            effects,
        )
    }

    fn post_filter(
        &self,
        preparation: &Preparation<'_>,
        body: &str,
        rejectors: PluginSet,
        resolvable: &[NodeId],
        effects: &mut Effects,
    ) -> Failure {
        let (filters, profile) = (&preparation.filters, self.profile);
        let attempt = Attempt {
            filters,
            resolvable,
            prepared: profile.names(preparation.ran),
        };
        let (mut failure, mut remarks) = (
            Failure {
                rejectors,
                ..Failure::default()
            },
            Vec::new(),
        );
        for (index, plugin) in profile.in_phase(Phase::PostFilter) {
            let Some(phase) = plugin.as_post_filter() else {
                continue;
            };
            failure.ran_post_filter = true;
            let remedy = phase.post_filter(&attempt, effects);
            effects.attribute_to(index);
            match remedy {
                PostFilterResult::None(remark) => remarks.push(remark),
                PostFilterResult::NoCandidate(remark) => {
                    failure.clears_nomination = true;
                    remarks.push(remark);
                }
                PostFilterResult::Stop(remark) => {
                    (remarks, failure.clears_nomination) = (vec![remark], false);
                    break;
                }
                PostFilterResult::Preempt(node, victims) => {
                    failure.preempts = Some(Preemption {
                        node,
                        victims: victims.clone(),
                    });
                    (remarks, failure.preemption) = (Vec::new(), Some((node, victims)));
                    failure.preempted_by = index;
                    break;
                }
            }
        }
        remarks.retain(|remark| !remark.is_empty());
        let space = if remarks.is_empty() { "" } else { " " };
        failure.message = format!(
            "0/{} nodes are available: {body}.{space}{}",
            self.cluster.nodes().len(),
            remarks.join(", ")
        );
        failure
    }
}
