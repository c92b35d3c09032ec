//! The answer of `capacity`.

use std::cmp::Reverse;

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;

use super::{
    Header, Page, Report, Source, causes,
    page::Tone,
    words::{agree, count},
};
use crate::{
    analysis::{
        Explained, Verdict,
        capacity::{Capacity, Limit},
        caveats,
        obstacles::is_crowding,
    },
    controllers::quota,
    framework::Fact,
    model::{PodId, name_some},
    scheduler::{Failure, Rejection},
    simulation::Simulation,
};

const NODES_SHOWN: usize = 15;

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct CapacityReport {
    #[serde(flatten)]
    header: Header,
    /// The pod or workload, as `namespace/type/name`.
    subject: String,
    /// How many more fit, without preemption.
    replicas: usize,
    /// How many of the workload's present pods have no node.
    pending: usize,
    /// Whether the count stopped at `--max`, so that more may fit.
    reached_max: bool,
    #[serde(flatten)]
    obstacle: Obstacle,
    /// Where they go, most first.
    nodes: Vec<NodeShare>,
}

/// What stops the next replica.
#[derive(Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Obstacle {
    /// The resources and plugins that stop the next replica, most nodes first; or `ResourceQuota`, or `Admission`.
    limited_by: Vec<&'static str>,
    /// How many nodes are left out of that, since they would take no replica even if they were empty.
    ineligible_nodes: usize,
    /// What stops it, in plain words.
    cause: Option<String>,
    /// The scheduler's message for the next replica.
    message: Option<String>,
    /// The pods that the next replica could preempt. That room is not counted.
    would_preempt: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
struct NodeShare {
    name: &'static str,
    /// How many of the new replicas it takes.
    replicas: usize,
}

/// The resource that is short, or else the plugin.
fn limit_name(rejection: &Rejection) -> &'static str {
    match rejection.fact {
        Some(Fact::Shortfall { resource, .. }) => resource.as_str(),
        _ => rejection.plugin,
    }
}

impl Obstacle {
    fn refusal(why: &str) -> Self {
        let limit = if quota::is_refusal(why) {
            "ResourceQuota"
        } else {
            "Admission"
        };
        Self {
            limited_by: vec![limit],
            cause: Some(format!("it is refused: {why}")),
            ..Self::default()
        }
    }

    fn of(
        after: &Simulation,
        pod: PodId,
        explained: &Explained,
        attempt: Option<&Failure>,
    ) -> Self {
        let failure = match (&explained.verdict, attempt) {
            (Verdict::Fails(failure), _) | (_, Some(failure)) => failure,
            (verdict, None) => {
                let cause = if let Verdict::Gated { reason } = verdict {
                    Some(reason.clone())
                } else {
                    None
                };
                let limited_by = explained
                    .rejectors
                    .iter()
                    .map(|&(plugin, _)| plugin)
                    .collect();
                return Self {
                    limited_by,
                    cause,
                    ..Self::default()
                };
            }
        };
        // What keeps it off a node that it could never have used does not run out.
        let (eligible, others): (Vec<_>, Vec<_>) = explained
            .rejections
            .iter()
            .cloned()
            .partition(|found| found.iter().all(is_crowding));
        let (rejections, ineligible) = if eligible.is_empty() {
            (&others, 0)
        } else {
            (&eligible, others.len())
        };
        let limited_by = if rejections.iter().any(Vec::is_empty) {
            // Some node passes every filter, so the filters are not what stops it.
            after
                .scheduler()
                .profile_of(pod)
                .map(|profile| profile.names(failure.rejectors))
                .unwrap_or_default()
        } else {
            let nodes_by_limit = rejections
                .iter()
                .flat_map(|found| found.iter().map(limit_name).unique())
                .counts();
            let ranked = nodes_by_limit
                .into_iter()
                .sorted_by_key(|&(name, nodes)| (Reverse(nodes), name));
            ranked.map(|(name, _)| name).collect()
        };
        let victims = failure.preemption.iter().flat_map(|(_, victims)| victims);
        Self {
            limited_by,
            ineligible_nodes: ineligible,
            cause: Some(causes::of_failure(failure, rejections)),
            message: Some(failure.message.clone()),
            would_preempt: victims
                .map(|&id| after.cluster().pod(id).key().to_string())
                .collect(),
        }
    }
}

impl CapacityReport {
    pub fn of(
        Capacity {
            after,
            replicas,
            pending,
            limit,
        }: &Capacity,
        subject: String,
        source: &Source,
    ) -> Self {
        let (obstacle, next) = match limit {
            Limit::Max => (Obstacle::default(), None),
            Limit::Refused(why) => (Obstacle::refusal(why), None),
            Limit::Unscheduled(pod, explained, attempt) => (
                Obstacle::of(after, *pod, explained, attempt.as_ref()),
                Some(*pod),
            ),
        };
        // Replicas are alike, so the two ends stand for all.
        let ends = replicas
            .first()
            .into_iter()
            .chain(replicas.last())
            .map(|&(pod, _)| pod);
        let shares = replicas
            .iter()
            .map(|&(_, node)| after.cluster().node(node).name())
            .counts();
        let shares = shares
            .into_iter()
            .sorted_by_key(|&(name, replicas)| (Reverse(replicas), name));
        Self {
            header: Header::new("Capacity", source, after, &caveats(after, ends.chain(next))),
            subject,
            replicas: replicas.len(),
            pending: *pending,
            reached_max: matches!(limit, Limit::Max),
            obstacle,
            nodes: shares
                .map(|(name, replicas)| NodeShare { name, replicas })
                .collect(),
        }
    }
}

impl Report for CapacityReport {
    fn header(&self) -> &Header {
        &self.header
    }

    fn write(&self, page: &mut Page, is_wide: bool) {
        let (
            Self {
                subject,
                replicas,
                obstacle,
                ..
            },
            fit,
        ) = (self, agree(self.replicas, "fits", "fit"));
        let more = format!("{} of {subject} {fit}", count(*replicas, "more replica"));
        match replicas {
            _ if self.reached_max => {
                page.headline(Tone::Good, format!("At least {more}."));
                page.text("The count stopped at --max; raise it to find the limit.");
            }
            0 => page.headline(Tone::Bad, format!("No more replicas of {subject} fit.")),
            _ => page.headline(Tone::Good, format!("{more}.")),
        }
        match (&obstacle.cause, obstacle.limited_by.join(", ")) {
            (None, _) => {}
            (Some(cause), limits) if limits.is_empty() => {
                page.text(format!("The next one stays pending: {cause}"))
            }
            (Some(cause), limits) => page.text(format!(
                "Limited by {limits}: {}.",
                cause.trim_end_matches('.')
            )),
        }
        if let others @ 1.. = obstacle.ineligible_nodes {
            page.text(format!(
                "That leaves out {} that it cannot use at all.",
                count(others, "node")
            ));
        }
        if self.pending > 0 {
            page.text(format!(
                "{} of its own {} pending already.",
                count(self.pending, "pod"),
                agree(self.pending, "is", "are")
            ));
        }
        if !obstacle.would_preempt.is_empty() {
            let victims = name_some(obstacle.would_preempt.iter());
            page.text(format!("More would fit by preemption, which is not counted: the next would evict {victims}."));
        }
        let rows = self
            .nodes
            .iter()
            .map(|node| vec![node.name.into(), node.replicas.to_string().into()]);
        page.table(
            &["NODE", "NEW REPLICAS"],
            rows,
            (!is_wide).then_some(NODES_SHOWN),
        );
    }
}
