//! `explain` for people: the verdict, then the evidence, grouped so that 5,000 nodes fit one
//! screen.

use std::{cmp::Reverse, collections::BTreeMap};

use itertools::Itertools;

use super::{
    Explanation, fixes,
    nodes::NodeVerdict,
    pod::{PodExplanation, Verdict, Wake},
};
use crate::{
    model::name_some,
    report::{
        Detail, Header, Page, Report, autoscaling,
        page::{Cell, Tone},
        refused,
        words::{agree, count},
    },
};

const OVERVIEW_ROWS: usize = 30;
/// With more rejected nodes than this, those with the same troubles share a row.
const NODES_ONE_BY_ONE: usize = 8;
const BEST_NODES: usize = 5;

/// Pods that are shown as one.
#[derive(Clone, Copy)]
struct LikePods<'a> {
    first: &'a PodExplanation,
    count: usize,
}

impl LikePods<'_> {
    fn name(self) -> String {
        match self.count {
            1 => self.first.pod.clone(),
            count => format!("{} (and {} like it)", self.first.pod, count - 1),
        }
    }
}

impl Report for Explanation {
    fn header(&self) -> &Header {
        &self.header
    }

    fn render(&self, page: &mut Page, detail: Detail) {
        let mut groups = Vec::new();
        for replicas in self.groups() {
            groups.push(LikePods {
                first: &replicas[0],
                count: replicas.len(),
            });
        }
        groups.sort_by_key(|group| (group.first.verdict, Reverse(group.count)));

        refused::write(page, &self.refused, detail);
        let Some(worst) = groups.first() else {
            if self.refused.is_empty() {
                page.headline(Tone::Good, &self.when_empty);
            }
            return;
        };
        page.gap();
        let has_several_groups = groups.len() > 1;
        if has_several_groups {
            page.headline(worst.first.verdict.tone(), self.tally());
        }
        if !self.is_in_full() && !detail.is_wide() {
            self.write_overview(page, groups);
            return;
        }
        for group in groups {
            if has_several_groups {
                page.gap();
            }
            self.write_group(page, group, detail);
        }
    }
}

impl Explanation {
    fn tally(&self) -> String {
        let mut counts: BTreeMap<Verdict, usize> = BTreeMap::new();
        for pod in &self.pods {
            *counts.entry(pod.verdict).or_default() += 1;
        }
        let parts = counts
            .into_iter()
            .map(|(verdict, pods)| format!("{pods} {}", verdict.predicate(pods)))
            .join(", ");
        format!("Of {}, {parts}.", count(self.pods.len(), "pod"))
    }

    fn write_overview(&self, page: &mut Page, mut groups: Vec<LikePods<'_>>) {
        let helped = self.pods.iter().filter(|pod| pod.may_cause_scale_up());
        let helped = helped.count();
        if let Some(autoscaler) = self.autoscaler
            && helped > 0
        {
            page.text(format!(
                "For {helped} that may be no fault: {autoscaler} may add nodes."
            ));
        }
        if groups.len() > OVERVIEW_ROWS {
            groups = merge_by_outlook(groups);
        }
        let rows = groups.into_iter().map(|group| {
            let outlook = Cell(group.first.outlook(), group.first.verdict.tone());
            vec![group.name().into(), outlook]
        });
        page.table(&["POD", "VERDICT"], rows, Some(OVERVIEW_ROWS));
        page.gap();
        page.aside("Name a pod, or use -o wide, for fixes and the reasons on each node.");
    }

    fn write_group(&self, page: &mut Page, group: LikePods<'_>, detail: Detail) {
        let pod = group.first;
        let outlook = pod.outlook();
        let headline = format!("{} {}.", group.name(), outlook.trim_end_matches('.'));
        page.headline(pod.verdict.tone(), headline);
        if let Some(autoscaler) = self.autoscaler
            && pod.may_cause_scale_up()
        {
            page.text(autoscaling::hope(autoscaler, group.count));
        }
        if group.count > 1 && matches!(pod.verdict, Verdict::Fits | Verdict::Preempts) {
            page.aside("Each pod is tried alone. `what-if` shows whether they all fit together.");
        }
        if let Some(message) = pod.message.as_deref()
            && pod.verdict != Verdict::Gated
        {
            page.gap();
            page.text("The scheduler says:");
            page.verbatim(message);
        }
        write_scores(page, &pod.nodes, detail);
        write_rejections(page, &pod.nodes, detail);
        if pod.were_fixes_sought {
            let invocation = self.header.invocation();
            fixes::write(page, &pod.fixes, pod.owner.as_deref(), invocation);
        }
        write_wakes(page, &pod.wakes_on);
        if pod.verdict == Verdict::Unschedulable && !pod.wakes_on.is_empty() {
            page.aside("Otherwise it is retried by the periodic flush, every 5m30s.");
        }
    }
}

impl Verdict {
    fn tone(self) -> Tone {
        match self {
            Self::Unschedulable => Tone::Bad,
            Self::Preempts | Self::Gated | Self::OtherScheduler => Tone::Caution,
            Self::Fits | Self::Bound => Tone::Good,
        }
    }

    /// What to say of this many pods that have the verdict.
    fn predicate(self, pods: usize) -> &'static str {
        match self {
            Self::Unschedulable => agree(pods, "fits nowhere", "fit nowhere"),
            Self::Preempts => "would preempt",
            Self::Gated => agree(pods, "is gated", "are gated"),
            Self::OtherScheduler => agree(
                pods,
                "waits for another scheduler",
                "wait for another scheduler",
            ),
            Self::Fits => agree(pods, "fits", "fit"),
            Self::Bound => agree(pods, "has a node", "have a node"),
        }
    }
}

impl PodExplanation {
    /// Whether an autoscaler would try to help it.
    fn may_cause_scale_up(&self) -> bool {
        self.verdict == Verdict::Unschedulable && self.could_use_new_node
    }

    fn outlook(&self) -> String {
        let node = self.node.unwrap_or_default();
        let cause = self.cause.as_deref().unwrap_or_default();
        match self.verdict {
            Verdict::Unschedulable => format!("fits nowhere: {cause}"),
            Verdict::Preempts => {
                let victims = name_some(self.victims.iter());
                format!("fits on {node} by preempting {victims}")
            }
            Verdict::Gated => format!("is gated: {cause}"),
            Verdict::OtherScheduler => format!("is not ours to schedule: {cause}"),
            Verdict::Fits if self.tied_with.is_empty() => format!("fits on {node}"),
            Verdict::Fits => {
                let others = name_some(self.tied_with.iter());
                format!("fits on {node} (tied with {others})")
            }
            Verdict::Bound => format!("is already on {node}"),
        }
    }
}

fn merge_by_outlook(groups: Vec<LikePods<'_>>) -> Vec<LikePods<'_>> {
    let mut merged: BTreeMap<String, LikePods<'_>> = BTreeMap::new();
    for group in groups {
        merged
            .entry(group.first.outlook())
            .and_modify(|earlier| earlier.count += group.count)
            .or_insert(group);
    }
    merged
        .into_values()
        .sorted_by_key(|group| (group.first.verdict, Reverse(group.count), group.first.id))
        .collect()
}

/// One row for each condition, with the plugins that watch for it.
fn write_wakes(page: &mut Page, wakes: &[Wake]) {
    let mut rows = Vec::new();
    for when in wakes.iter().map(|wake| wake.when).unique() {
        let watchers = wakes.iter().filter(|wake| wake.when == when);
        let plugins = watchers.map(|wake| wake.plugin).join(", ");
        rows.push(vec![plugins.into(), when.into()]);
    }
    page.table(&["PLUGIN", "REQUEUES THE POD WHEN"], rows, None);
}

fn write_scores(page: &mut Page, nodes: &[NodeVerdict], detail: Detail) {
    let rows = nodes
        .iter()
        .filter(|node| node.feasible && node.score.is_some())
        .sorted_by_key(|node| Reverse(node.score))
        .map(score_row);
    let header = ["FITS ON", "SCORE", "BY PLUGIN"];
    page.table(&header, rows, detail.limit(BEST_NODES));
}

fn score_row(node: &NodeVerdict) -> Vec<Cell> {
    let by_plugin = node
        .scores
        .iter()
        .filter(|&(_, &score)| score > 0)
        .sorted_by_key(|&(_, &score)| Reverse(score))
        .map(|(plugin, score)| format!("{plugin} {score}"))
        .join(", ");
    let total = node.score.unwrap_or(0).to_string();
    vec![node.name.into(), total.into(), by_plugin.into()]
}

fn write_rejections(page: &mut Page, nodes: &[NodeVerdict], detail: Detail) {
    let rejected = nodes.iter().filter(|node| !node.feasible).collect_vec();
    let groups = if detail.is_wide() || rejected.len() <= NODES_ONE_BY_ONE {
        rejected.into_iter().map(|node| vec![node]).collect()
    } else {
        group_by_trouble(rejected)
    };
    let (shown, rest) = detail.split(&groups, NODES_ONE_BY_ONE);
    let rows = shown.iter().flat_map(|nodes| rejection_rows(nodes));
    page.table(&["RULED OUT", "BY", "WHY"], rows, None);
    if !rest.is_empty() {
        let more = count(rest.iter().map(Vec::len).sum(), "more node");
        page.aside(format!(
            "... and {more} with other reasons; -o wide shows all."
        ));
    }
}

/// Largest first.
fn group_by_trouble(nodes: Vec<&NodeVerdict>) -> Vec<Vec<&NodeVerdict>> {
    let by_trouble = nodes.into_iter().into_group_map_by(|node| {
        let rejections = node.rejections.iter();
        rejections.map(|rejection| &rejection.label).collect_vec()
    });
    by_trouble
        .into_values()
        .sorted_by_key(|nodes| (Reverse(nodes.len()), nodes[0].name))
        .collect()
}

/// One row for each trouble that these nodes share. Only the first row names the nodes.
fn rejection_rows(nodes: &[&NodeVerdict]) -> Vec<Vec<Cell>> {
    let first = nodes[0];
    let mut rows = Vec::new();
    for (index, rejection) in first.rejections.iter().enumerate() {
        let title = if index > 0 {
            String::new()
        } else if nodes.len() == 1 {
            first.name.into()
        } else {
            format!("{} and {} more", first.name, nodes.len() - 1)
        };
        let detail = &rejection.detail;
        let is_same_on_all = nodes
            .iter()
            .all(|node| node.rejections[index].detail == *detail);
        let why = if is_same_on_all {
            detail.to_string()
        } else {
            format!("{} (on {}: {detail})", rejection.label, first.name)
        };
        rows.push(vec![title.into(), rejection.plugin.into(), why.into()]);
    }
    rows
}
