//! The answer of `plan`.

use std::{cmp::Reverse, sync::Arc};

use itertools::Itertools;
use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Serialize;

use super::{
    Detail, Header, Page, Report, Source,
    page::{Cell, Tone},
    simulation::pods::PodResult,
    words::{agree, count},
};
use crate::{
    analysis::{
        PendingReasons,
        plan::{Plan, ScaleUp},
    },
    model::{Key, PodId, name_some},
    simulation::{MOST_NEW_NODES, kubectl::Status},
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
    pub fn of(plan: &Plan, reasons: &PendingReasons, like: &str, source: &Source) -> Self {
        let best = &plan.best;
        let mut causes = FxHashMap::default();
        for result in PodResult::all(&best.what_if, reasons) {
            if let Some(cause) = result.cause {
                causes.insert(result.pod, cause);
            }
        }
        let left_pending = |&id: &PodId| {
            let pod = best.what_if.after.cluster().pod(id).key();
            let cause = causes.get(&pod).cloned().unwrap_or_default();
            LeftPending { pod, cause }
        };
        let blocked = blocked_step(best);
        let steps = best
            .steps
            .iter()
            .map(|step| step.text.clone())
            .collect_vec();
        Self {
            header: Header::new("Plan", source, &best.what_if.after, &plan.notes),
            like: like.into(),
            nodes_needed: best.node_count,
            complete: blocked.is_none()
                && best.unhelped.is_empty()
                && best.pending_daemons.is_empty(),
            at_limit: plan.is_cut_short,
            unhelped: best.unhelped.iter().map(left_pending).collect(),
            pending_daemon_pods: best.pending_daemons.iter().map(left_pending).collect(),
            blocked,
            with_one_fewer: plan.with_one_fewer.map(|shortage| OneFewer {
                pending: shortage.pending,
                unfinished_steps: shortage.unfinished_steps,
            }),
            command: source.invocation.in_namespace().what_if(&steps),
            steps,
        }
    }

    fn write_answer(&self, page: &mut Page) {
        let needed = self.nodes_needed;
        let like = &self.like;
        let nodes = format!("{} like {like}", count(needed, "new node"));
        if self.complete && needed == 0 {
            page.headline(
                Tone::Good,
                "No new node is needed: nothing is left pending.",
            );
        } else if self.complete {
            let leave = agree(needed, "leaves", "leave");
            page.headline(Tone::Good, format!("{nodes} {leave} nothing pending."));
        } else if needed == 0 {
            page.headline(Tone::Bad, format!("New nodes like {like} would not help."));
        } else {
            let help = agree(needed, "helps", "help");
            page.headline(
                Tone::Caution,
                format!("{nodes} {help}, but not with everything."),
            );
        }
    }

    fn write_one_fewer(&self, page: &mut Page) {
        let Some(fewer) = &self.with_one_fewer else {
            return;
        };
        let mut problems = Vec::new();
        if fewer.unfinished_steps > 0 {
            problems.push("a step is blocked".into());
        }
        if fewer.pending > 0 {
            problems.push(pods_stay_pending(fewer.pending));
        }
        let nodes = match self.nodes_needed - 1 {
            0 => "none".into(),
            nodes => nodes.to_string(),
        };
        page.text(format!("With {nodes}, {}.", problems.join(" and ")));
    }

    fn write_what_nodes_cannot_help(&self, page: &mut Page) {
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
        if !self.unhelped.is_empty() {
            let pending = pods_stay_pending(self.unhelped.len());
            page.headline(Tone::Bad, format!("{pending} {however_many}."));
        }
        let daemons = self.pending_daemon_pods.len();
        if daemons > 0 {
            let pods = count(daemons, "DaemonSet pod");
            let verb = agree(daemons, "does", "do");
            page.headline(
                Tone::Bad,
                format!("{pods} of the new nodes {verb} not fit there."),
            );
        }
    }

    /// A brief page has one row for each cause, the most common first.
    fn write_pending_pods(&self, page: &mut Page, detail: Detail) {
        let pods = self.unhelped.iter().chain(&self.pending_daemon_pods);
        let groups = match detail {
            Detail::Wide => pods.map(|pod| vec![pod]).collect_vec(),
            Detail::Brief => {
                let by_cause = pods.into_group_map_by(|pod| &pod.cause);
                let mut groups = by_cause.into_values().collect_vec();
                groups.sort_by_key(|group| (Reverse(group.len()), group[0].pod));
                groups
            }
        };
        let rows = groups.iter().map(|group| {
            let names = name_some(group.iter().map(|pod| pod.pod));
            vec![Cell::from(names), Cell::from(&*group[0].cause)]
        });
        page.table(
            &["STILL PENDING", "CAUSE"],
            rows,
            detail.limit(CAUSES_SHOWN),
        );
    }
}

fn blocked_step(scale_up: &ScaleUp) -> Option<BlockedStep> {
    for (step, status) in scale_up.steps.iter().zip(&scale_up.what_if.statuses) {
        if let Status::Blocked(reason) = status {
            return Some(BlockedStep {
                command: step.text.clone(),
                reason: reason.clone(),
            });
        }
    }
    None
}

fn pods_stay_pending(pods: usize) -> String {
    let stay = agree(pods, "stays", "stay");
    format!("{} {stay} pending", count(pods, "pod"))
}

impl Report for PlanReport {
    fn header(&self) -> &Header {
        &self.header
    }

    fn render(&self, page: &mut Page, detail: Detail) {
        self.write_answer(page);
        self.write_one_fewer(page);
        self.write_what_nodes_cannot_help(page);
        self.write_pending_pods(page, detail);
        page.gap();
        page.aside("To see where the pods go:");
        page.verbatim(&self.command);
    }
}
