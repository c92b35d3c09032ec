//! The answer of `plan`.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Serialize;

use super::{
    Header, Page, Report, Source,
    page::{Cell, Tone},
    simulation::pods,
    words::{agree, count},
};
use crate::{
    analysis::Plan,
    model::{Key, PodId, name_some},
    simulation::{MOST_NEW_NODES, steps::Status},
};

const CAUSES_SHOWN: usize = 15;

/// How few new nodes leave nothing pending.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "Plan")]
pub struct PlanReport {
    #[serde(flatten)]
    header: Header,
    /// The node or file that is copied.
    like: String,
    /// The fewest nodes that do all the good that such nodes can.
    nodes_needed: usize,
    /// Whether with them every step finishes and no pod at all is pending.
    complete: bool,
    /// Whether the search ended at its limit, so that more nodes might still help.
    at_limit: bool,
    /// The pods that no number of such nodes would help.
    unhelped: Vec<LeftPending>,
    /// The new nodes' own DaemonSet pods that do not fit there.
    pending_daemon_pods: Vec<LeftPending>,
    /// The step that is blocked even so.
    blocked: Option<BlockedStep>,
    /// What goes wrong with one node fewer; null if none is needed.
    with_one_fewer: Option<OneFewer>,
    /// The what-if steps that show the answer.
    steps: Vec<String>,
    /// The command line that runs them.
    command: String,
}

#[derive(Serialize, JsonSchema)]
struct LeftPending {
    #[schemars(with = "String")]
    pod: Key,
    cause: Arc<str>,
}

#[derive(Serialize, JsonSchema)]
struct BlockedStep {
    command: String,
    reason: String,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct OneFewer {
    /// How many pods are pending, those that no node helps included.
    pending: usize,
    /// How many steps are blocked or skipped.
    unfinished_steps: usize,
}

impl PlanReport {
    pub fn of(plan: &Plan, like: &str, source: &Source) -> Self {
        let results = pods::results(&plan.what_if).into_iter();
        let causes: FxHashMap<_, _> = results
            .filter_map(|result| Some((result.pod, result.cause?)))
            .collect();
        let with_causes = |pods: &[PodId]| {
            let keys = pods
                .iter()
                .map(|&pod| plan.what_if.after.cluster().pod(pod).key());
            keys.map(|pod| LeftPending {
                pod,
                cause: causes.get(&pod).cloned().unwrap_or_default(),
            })
            .collect()
        };
        let blocked = plan
            .steps
            .iter()
            .zip(&plan.what_if.statuses)
            .find_map(|(step, status)| match status {
                Status::Blocked(reason) => Some(BlockedStep {
                    command: step.text.clone(),
                    reason: reason.clone(),
                }),
                _ => None,
            });
        let steps = plan
            .steps
            .iter()
            .map(|step| step.text.clone())
            .collect_vec();
        Self {
            header: Header::new("Plan", source, &plan.what_if.after, &plan.notes()),
            like: like.into(),
            nodes_needed: plan.nodes_needed,
            complete: blocked.is_none()
                && plan.unhelped.is_empty()
                && plan.pending_daemons.is_empty(),
            at_limit: plan.is_cut_short,
            unhelped: with_causes(&plan.unhelped),
            pending_daemon_pods: with_causes(&plan.pending_daemons),
            blocked,
            with_one_fewer: (plan.with_one_fewer).map(|shortage| OneFewer {
                pending: shortage.pending,
                unfinished_steps: shortage.unfinished_steps,
            }),
            command: source.invocation.in_namespace().what_if(&steps),
            steps,
        }
    }

    fn answer(&self) -> (Tone, String) {
        let (needed, like) = (self.nodes_needed, &self.like);
        let nodes = format!("{} like {like}", count(needed, "new node"));
        match (needed, self.complete) {
            (0, true) => (
                Tone::Good,
                "No new node is needed: nothing is left pending.".into(),
            ),
            (_, true) => (
                Tone::Good,
                format!(
                    "{nodes} {} nothing pending.",
                    agree(needed, "leaves", "leave")
                ),
            ),
            (0, false) => (Tone::Bad, format!("New nodes like {like} would not help.")),
            (_, false) => (
                Tone::Caution,
                format!(
                    "{nodes} {}, but not with everything.",
                    agree(needed, "helps", "help")
                ),
            ),
        }
    }

    fn one_fewer(&self) -> Option<String> {
        let fewer = self.with_one_fewer.as_ref()?;
        let step = (fewer.unfinished_steps > 0).then(|| "a step is blocked".to_string());
        let pods = (fewer.pending > 0).then(|| {
            format!(
                "{} {} pending",
                count(fewer.pending, "pod"),
                agree(fewer.pending, "stays", "stay")
            )
        });
        let nodes = if self.nodes_needed == 1 {
            "none".into()
        } else {
            (self.nodes_needed - 1).to_string()
        };
        Some(format!(
            "With {nodes}, {}.",
            step.into_iter().chain(pods).join(" and ")
        ))
    }
}

impl Report for PlanReport {
    fn header(&self) -> &Header {
        &self.header
    }

    fn write(&self, page: &mut Page, is_wide: bool) {
        let (tone, answer) = self.answer();
        page.headline(tone, answer);
        self.one_fewer()
            .into_iter()
            .for_each(|sentence| page.text(sentence));
        let however_many = if self.at_limit {
            format!("even with {MOST_NEW_NODES}, the most tried")
        } else {
            "however many are added".into()
        };
        if let Some(BlockedStep { command, reason }) = &self.blocked {
            page.headline(
                Tone::Bad,
                format!("`{command}` is blocked {however_many}: {reason}."),
            );
        }
        if let left @ 1.. = self.unhelped.len() {
            page.headline(
                Tone::Bad,
                format!(
                    "{} {} pending {however_many}.",
                    count(left, "pod"),
                    agree(left, "stays", "stay")
                ),
            );
        }
        if let left @ 1.. = self.pending_daemon_pods.len() {
            let pods = count(left, "DaemonSet pod");
            page.headline(
                Tone::Bad,
                format!(
                    "{pods} of the new nodes {} not fit there.",
                    agree(left, "does", "do")
                ),
            );
        }
        let pods = self.unhelped.iter().chain(&self.pending_daemon_pods);
        let groups = if is_wide {
            pods.map(|pod| vec![pod]).collect_vec()
        } else {
            let groups = pods.into_group_map_by(|pod| &pod.cause).into_values();
            groups
                .sorted_by_key(|group| (std::cmp::Reverse(group.len()), group[0].pod))
                .collect()
        };
        let rows = groups.iter().map(|group| {
            vec![
                name_some(group.iter().map(|pod| pod.pod)).into(),
                Cell::from(&*group[0].cause),
            ]
        });
        page.table(
            &["STILL PENDING", "CAUSE"],
            rows,
            (!is_wide).then_some(CAUSES_SHOWN),
        );
        page.gap();
        page.aside("To see where the pods go:");
        page.verbatim(&self.command);
    }
}
