//! `explain` for people: the verdict, then the evidence, grouped so that 5,000 nodes fit one screen.

use std::cmp::Reverse;

use itertools::Itertools;

use super::{Explanation, NodeVerdict, PodExplanation, Verdict};
use crate::{
    model::name_some,
    report::{
        Header, Page, Report, autoscaling,
        page::{Cell, Tone},
        words::{agree, count},
    },
};

/// With more kinds of pod than this, each gets one line.
pub const PODS_IN_FULL: usize = 3;
const OVERVIEW_ROWS: usize = 30;
/// With more rejected nodes than this, those with the same troubles share a row.
const NODES_ONE_BY_ONE: usize = 8;
const BEST_NODES: usize = 5;

/// Pods with one answer; the first holds it in full.
type Replicas<'a> = &'a [PodExplanation];

impl Report for Explanation {
    fn header(&self) -> &Header {
        &self.header
    }

    fn write(&self, page: &mut Page, is_wide: bool) {
        let groups = self
            .groups()
            .sorted_by_key(|group| (group[0].verdict, Reverse(group.len())))
            .collect_vec();
        match groups[..] {
            [] => return page.headline(Tone::Good, &self.when_empty),
            [_] => {}
            _ => page.headline(groups[0][0].verdict.tone(), self.tally()),
        }
        if !self.is_in_full() && !is_wide {
            let hopeful = self.pods.iter().filter(|pod| pod.is_hopeful()).count();
            if let Some(autoscaler) = self.autoscaler.filter(|_| hopeful > 0) {
                page.text(format!(
                    "For {hopeful} that may be no fault: {autoscaler} may add nodes."
                ));
            }
            let rows = overview(groups).into_iter().map(|(pod, all)| {
                vec![
                    names(pod, all).into(),
                    Cell(pod.outlook(), pod.verdict.tone()),
                ]
            });
            page.table(&["POD", "VERDICT"], rows, Some(OVERVIEW_ROWS));
            page.gap();
            return page
                .aside("Name a pod, or use -o wide, for fixes and the reasons on each node.");
        }
        for group in groups {
            if self.pods.len() > group.len() {
                page.gap();
            }
            write_pod(page, self, group, is_wide);
        }
    }
}

impl Explanation {
    fn tally(&self) -> String {
        let counts = self
            .pods
            .iter()
            .map(|pod| pod.verdict)
            .counts()
            .into_iter()
            .sorted();
        let parts = counts.map(|(verdict, pods)| {
            let (one, many) = match verdict {
                Verdict::Unschedulable => ("fits nowhere", "fit nowhere"),
                Verdict::Preempts => ("would preempt", "would preempt"),
                Verdict::Gated => ("is gated", "are gated"),
                Verdict::OtherScheduler => {
                    ("waits for another scheduler", "wait for another scheduler")
                }
                Verdict::Fits => ("fits", "fit"),
                Verdict::Bound => ("has a node", "have a node"),
            };
            format!("{pods} {}", agree(pods, one, many))
        });
        format!(
            "Of {}, {}.",
            count(self.pods.len(), "pod"),
            parts.format(", ")
        )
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
}

/// One pod for each row, and how many it stands for. Where there are many groups, those with one outlook share a row.
fn overview<'a>(groups: Vec<Replicas<'a>>) -> Vec<(&'a PodExplanation, usize)> {
    let rows = groups.iter().map(|group| (&group[0], group.len()));
    if groups.len() <= OVERVIEW_ROWS {
        return rows.collect();
    }
    let alike = rows
        .into_group_map_by(|(pod, _)| pod.outlook())
        .into_values();
    let rows = alike.map(|rows| (rows[0].0, rows.iter().map(|&(_, pods)| pods).sum::<usize>()));
    rows.sorted_by_key(|&(pod, all)| (pod.verdict, Reverse(all), pod.id))
        .collect()
}

fn names(first: &PodExplanation, all: usize) -> String {
    if all == 1 {
        first.pod.clone()
    } else {
        format!("{} (and {} like it)", first.pod, all - 1)
    }
}

impl PodExplanation {
    /// Whether an autoscaler would try to help it.
    fn is_hopeful(&self) -> bool {
        self.verdict == Verdict::Unschedulable && self.could_use_new_node
    }

    fn outlook(&self) -> String {
        let (node, cause) = (
            self.node.unwrap_or_default(),
            self.cause.as_deref().unwrap_or_default(),
        );
        match self.verdict {
            Verdict::Unschedulable => format!("fits nowhere: {cause}"),
            Verdict::Preempts => format!(
                "fits on {node} by preempting {}",
                name_some(self.victims.iter())
            ),
            Verdict::Gated => format!("is gated: {cause}"),
            Verdict::OtherScheduler => format!("is not ours to schedule: {cause}"),
            Verdict::Fits if self.tied_with.is_empty() => format!("fits on {node}"),
            Verdict::Fits => format!(
                "fits on {node} (tied with {})",
                name_some(self.tied_with.iter())
            ),
            Verdict::Bound => format!("is already on {node}"),
        }
    }
}

fn write_pod(page: &mut Page, report: &Explanation, group: Replicas<'_>, is_wide: bool) {
    let pod = &group[0];
    page.headline(
        pod.verdict.tone(),
        format!(
            "{} {}.",
            names(pod, group.len()),
            pod.outlook().trim_end_matches('.')
        ),
    );
    if let Some(autoscaler) = report.autoscaler.filter(|_| pod.is_hopeful()) {
        page.text(autoscaling::hope(autoscaler, group.len()));
    }
    if group.len() > 1 && matches!(pod.verdict, Verdict::Fits | Verdict::Preempts) {
        page.aside("Each pod is tried alone. `what-if` shows whether they all fit together.");
    }
    if let Some(message) = pod
        .message
        .as_deref()
        .filter(|_| pod.verdict != Verdict::Gated)
    {
        page.gap();
        page.text("The scheduler says:");
        page.verbatim(message);
    }
    let (feasible, rejected): (Vec<_>, Vec<_>) = pod.nodes.iter().partition(|node| node.feasible);
    write_scores(page, feasible, is_wide);
    write_rejections(page, rejected, is_wide);
    if pod.were_fixes_sought {
        super::fixes::write(
            page,
            &pod.fixes,
            pod.owner.as_deref(),
            report.header.invocation(),
        );
    }
    let wakes = pod
        .wakes_on
        .iter()
        .map(|wake| (wake.when, wake.plugin))
        .into_group_map();
    let rows = pod
        .wakes_on
        .iter()
        .map(|wake| wake.when)
        .unique()
        .map(|when| vec![wakes[when].join(", ").into(), when.into()]);
    page.table(&["PLUGIN", "REQUEUES THE POD WHEN"], rows, None);
    if pod.verdict == Verdict::Unschedulable && !pod.wakes_on.is_empty() {
        page.aside("Otherwise it is retried by the periodic flush, every 5m30s.");
    }
}

fn write_scores(page: &mut Page, mut feasible: Vec<&NodeVerdict>, is_wide: bool) {
    feasible.retain(|node| node.score.is_some());
    feasible.sort_by_key(|node| Reverse(node.score));
    let rows = feasible.iter().map(|node| {
        let parts = node
            .scores
            .iter()
            .filter(|(_, score)| **score > 0)
            .sorted_by_key(|(_, score)| Reverse(**score));
        let parts = parts
            .map(|(plugin, score)| format!("{plugin} {score}"))
            .join(", ");
        vec![
            node.name.into(),
            node.score.unwrap_or(0).to_string().into(),
            parts.into(),
        ]
    });
    page.table(
        &["FITS ON", "SCORE", "BY PLUGIN"],
        rows,
        (!is_wide).then_some(BEST_NODES),
    );
}

fn write_rejections(page: &mut Page, rejected: Vec<&NodeVerdict>, is_wide: bool) {
    let groups: Vec<Vec<&NodeVerdict>> = if is_wide || rejected.len() <= NODES_ONE_BY_ONE {
        rejected.into_iter().map(|node| vec![node]).collect()
    } else {
        let by_trouble = rejected.into_iter().into_group_map_by(|node| {
            node.rejections
                .iter()
                .map(|found| &found.label)
                .collect_vec()
        });
        by_trouble
            .into_values()
            .sorted_by_key(|nodes| (Reverse(nodes.len()), nodes[0].name))
            .collect()
    };
    let shown = if is_wide {
        groups.len()
    } else {
        groups.len().min(NODES_ONE_BY_ONE)
    };
    let rows = groups[..shown].iter().flat_map(|nodes| {
        let title = if nodes.len() == 1 {
            nodes[0].name.into()
        } else {
            format!("{} and {} more", nodes[0].name, nodes.len() - 1)
        };
        nodes[0]
            .rejections
            .iter()
            .enumerate()
            .map(move |(index, found)| {
                let is_uniform = nodes
                    .iter()
                    .all(|node| node.rejections[index].detail == found.detail);
                let why = if is_uniform {
                    found.detail.to_string()
                } else {
                    format!("{} (on {}: {})", found.label, nodes[0].name, found.detail)
                };
                vec![
                    if index == 0 {
                        title.clone().into()
                    } else {
                        Cell::default()
                    },
                    found.plugin.into(),
                    why.into(),
                ]
            })
    });
    page.table(&["RULED OUT", "BY", "WHY"], rows, None);
    if let more @ 1.. = groups[shown..].iter().map(Vec::len).sum() {
        page.aside(format!(
            "... and {} with other reasons; -o wide shows all.",
            count(more, "more node")
        ));
    }
}
