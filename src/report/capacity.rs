//! The answer of `capacity`.

use std::cmp::Reverse;

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;

use super::{
    Detail, Header, Page, Report, Source, causes,
    page::Tone,
    words::{agree, count},
};
use crate::{
    analysis::{
        Explained, PodVerdict,
        capacity::{Bottleneck, Capacity, Limit},
    },
    model::{Cluster, name_some},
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

impl Obstacle {
    fn of(cluster: &Cluster, limit: &Limit) -> Self {
        match limit {
            Limit::Max => Self::default(),
            Limit::Quota(why) => Self::of_refusal("ResourceQuota", &why.to_string()),
            Limit::Admission(why) => Self::of_refusal("Admission", &why.to_string()),
            Limit::Unscheduled(_, _, Some(bottleneck)) => Self::of_bottleneck(cluster, bottleneck),
            Limit::Unscheduled(_, explained, None) => Self::without_failed_attempt(explained),
        }
    }

    fn of_refusal(refused_by: &'static str, message: &str) -> Self {
        Self {
            limited_by: vec![refused_by],
            cause: Some(format!("it is refused: {message}")),
            ..Self::default()
        }
    }

    fn of_bottleneck(cluster: &Cluster, bottleneck: &Bottleneck) -> Self {
        let failure = &bottleneck.failure;
        let mut would_preempt = Vec::new();
        if let Some(preemption) = &failure.preemption {
            for &victim in &preemption.victims {
                would_preempt.push(cluster.pod(victim).key().to_string());
            }
        }
        Self {
            limited_by: bottleneck.limited_by.clone(),
            ineligible_nodes: bottleneck.ineligible_nodes,
            cause: Some(causes::of_failure(failure, &bottleneck.rejections)),
            message: Some(failure.message.clone()),
            would_preempt,
        }
    }

    fn without_failed_attempt(explained: &Explained) -> Self {
        let cause = match &explained.verdict {
            PodVerdict::Gated { reason } => Some(reason.clone()),
            _ => None,
        };
        Self {
            limited_by: explained.rejected_by.iter().map(|it| it.plugin).collect(),
            cause,
            ..Self::default()
        }
    }

    fn write_cause(&self, page: &mut Page) {
        let Some(cause) = &self.cause else {
            return;
        };
        if self.limited_by.is_empty() {
            page.text(format!("The next one stays pending: {cause}"));
        } else {
            let limits = self.limited_by.join(", ");
            let cause = cause.trim_end_matches('.');
            page.text(format!("Limited by {limits}: {cause}."));
        }
    }
}

impl CapacityReport {
    pub fn of(capacity: &Capacity, subject: String, source: &Source) -> Self {
        Self {
            header: Header::new("Capacity", source, &capacity.after, &capacity.notes),
            subject,
            replicas: capacity.replicas.len(),
            pending: capacity.pending,
            reached_max: matches!(capacity.limit, Limit::Max),
            obstacle: Obstacle::of(capacity.after.cluster(), &capacity.limit),
            nodes: node_shares(capacity),
        }
    }

    fn write_answer(&self, page: &mut Page) {
        let subject = &self.subject;
        let replicas = count(self.replicas, "more replica");
        let fit = agree(self.replicas, "fits", "fit");
        if self.reached_max {
            page.headline(
                Tone::Good,
                format!("At least {replicas} of {subject} {fit}."),
            );
            page.text("The count stopped at --max; raise it to find the limit.");
        } else if self.replicas == 0 {
            page.headline(Tone::Bad, format!("No more replicas of {subject} fit."));
        } else {
            page.headline(Tone::Good, format!("{replicas} of {subject} {fit}."));
        }
    }
}

fn node_shares(capacity: &Capacity) -> Vec<NodeShare> {
    let cluster = capacity.after.cluster();
    let replicas = capacity.replicas.iter();
    let by_node = replicas.counts_by(|replica| cluster.node(replica.node).name());
    let mut shares = by_node
        .into_iter()
        .map(|(name, replicas)| NodeShare { name, replicas })
        .collect_vec();
    shares.sort_by_key(|share| (Reverse(share.replicas), share.name));
    shares
}

impl Report for CapacityReport {
    fn header(&self) -> &Header {
        &self.header
    }

    fn render(&self, page: &mut Page, detail: Detail) {
        let obstacle = &self.obstacle;
        self.write_answer(page);
        obstacle.write_cause(page);
        if obstacle.ineligible_nodes > 0 {
            let nodes = count(obstacle.ineligible_nodes, "node");
            page.text(format!(
                "That leaves out {nodes} that it cannot use at all."
            ));
        }
        if self.pending > 0 {
            let pods = count(self.pending, "pod");
            let are = agree(self.pending, "is", "are");
            page.text(format!("{pods} of its own {are} pending already."));
        }
        if !obstacle.would_preempt.is_empty() {
            let victims = name_some(obstacle.would_preempt.iter());
            page.text(format!(
                "More would fit by preemption, which is not counted: \
                 the next would evict {victims}."
            ));
        }
        let rows = self
            .nodes
            .iter()
            .map(|node| vec![node.name.into(), node.replicas.to_string().into()]);
        page.table(&["NODE", "NEW REPLICAS"], rows, detail.limit(NODES_SHOWN));
    }
}
