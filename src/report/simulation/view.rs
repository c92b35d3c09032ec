//! `what-if` for people.

use std::time::Duration;

use itertools::Itertools;

use super::{SimulationReport, load, pods::PodResult};
use crate::{
    analysis::PodOutcome,
    model::{format_duration, name_some},
    report::{
        Header, Page, Report,
        page::{Cell, Tone},
        skipped,
        words::count,
    },
};

/// With more pods than this, replicas that fare alike share a row.
const PODS_ONE_BY_ONE: usize = 8;
const ROWS_SHOWN: usize = 25;

fn time(seconds: u64) -> String {
    format_duration(Duration::from_secs(seconds))
}

impl Report for SimulationReport {
    fn header(&self) -> &Header {
        &self.header
    }

    fn write(&self, page: &mut Page, is_wide: bool) {
        self.summary()
            .into_iter()
            .for_each(|(tone, sentence)| page.headline(tone, sentence));
        if let Some((autoscaler, pods)) = self.hope {
            page.text(format!(
                "{} may be no fault: {autoscaler} may add nodes.",
                count(pods, "pending pod")
            ));
        }
        self.autoscaling.write(page);
        super::workloads::write(page, &self.workloads, is_wide);

        // A replaced pod is told of in its replacement's row.
        let pods = self.pods.iter().filter(|pod| pod.replaced_by.is_none());
        let pods = pods
            .filter(|pod| is_wide || pod.outcome != PodOutcome::Removed || !pod.is_incidental());
        let pods = pods
            .sorted_by_key(|pod| (self.urgency(pod), pod.outcome))
            .collect_vec();
        let groups = if is_wide || pods.len() <= PODS_ONE_BY_ONE {
            pods.into_iter().map(|pod| vec![pod]).collect()
        } else {
            Some(self.grouped(&pods, true))
                .filter(|groups| groups.len() <= ROWS_SHOWN)
                .unwrap_or_else(|| self.grouped(&pods, false))
        };
        page.table(
            &["POD", "REQUEUED BY", "RESULT"],
            groups.iter().map(|group| self.row(group)),
            (!is_wide).then_some(ROWS_SHOWN),
        );
        let stranded = self
            .pods
            .iter()
            .filter(|pod| pod.outcome == PodOutcome::Stranded)
            .into_group_map_by(|pod| pod.cause.clone());
        for (cause, pods) in stranded.into_iter().sorted_by_key(|(_, pods)| pods[0].pod) {
            page.gap();
            page.text(format!(
                "Why no hint wakes {}: {}.",
                name_some(pods.iter().map(|pod| pod.pod)),
                cause.unwrap_or_default()
            ));
        }
        load::write(page, &self.nodes, is_wide);
        skipped::write(page, &self.skipped);

        let moments = self.timeline.iter().map(|moment| match moment.pod {
            Some(pod) => vec![
                time(moment.at).into(),
                pod.to_string().into(),
                moment.what.as_str().into(),
            ],
            None => vec![
                time(moment.at).into(),
                Cell("(step)".into(), Tone::Caution),
                Cell(moment.what.clone(), Tone::Caution),
            ],
        });
        page.table(&["TIME", "POD", "WHAT HAPPENS"], moments, None);
    }
}

impl SimulationReport {
    /// What the steps cause comes before what was so already.
    fn urgency(&self, pod: &PodResult) -> u8 {
        match pod.outcome {
            _ if self.is_unaided(pod) => 3,
            PodOutcome::Pending | PodOutcome::Gated
                if pod.was_pending && !self.steps.is_empty() =>
            {
                2
            }
            PodOutcome::Scheduled => 1,
            _ => 0,
        }
    }

    fn grouped<'a>(&self, pods: &[&'a PodResult], by_owner: bool) -> Vec<Vec<&'a PodResult>> {
        let (mut groups, mut places) = (
            Vec::<Vec<&PodResult>>::new(),
            rustc_hash::FxHashMap::default(),
        );
        for &pod in pods {
            let owner = pod
                .owner
                .filter(|_| by_owner && !self.is_unaided(pod))
                .map(|owner| (pod.pod.namespace, owner));
            let key = (
                owner,
                pod.outcome,
                &pod.cause,
                self.trigger(pod, true),
                pod.victims.is_empty(),
            );
            let place = *places.entry(key).or_insert(groups.len());
            groups.resize_with(groups.len().max(place + 1), Vec::new);
            groups[place].push(pod);
        }
        groups
    }

    /// What got the pod its attempt.
    fn trigger(&self, pod: &PodResult, is_shared: bool) -> String {
        match (&pod.woken_by, &pod.removal) {
            _ if pod.outcome == PodOutcome::Removed => "-".into(),
            _ if pod.before_steps => "its first attempt".into(),
            _ if pod.outcome == PodOutcome::Stranded => "the periodic flush".into(),
            _ if pod.is_retired => "recreated: rollout".into(),
            (_, Some(removal)) => {
                match pod.replaces.filter(|lost| !is_shared && *lost != pod.pod) {
                    Some(lost) => format!("new: {} was {removal}", lost.name),
                    None => format!("recreated: {removal}"),
                }
            }
            (None, _) if pod.is_new => "new".into(),
            (Some(words), _) => words.clone(),
            (None, _) if pod.rejected_by.is_empty() => "not requeued".into(),
            (None, _) => format!("not requeued ({})", pod.rejected_by.join(", ")),
        }
    }

    fn row(&self, group: &[&PodResult]) -> Vec<Cell> {
        let pod = group[0];
        let name = if group.len() == 1 {
            pod.pod.to_string()
        } else {
            format!("{} and {} more", pod.pod, group.len() - 1)
        };
        let nodes = |side: fn(&PodResult) -> Option<&'static str>| {
            name_some(
                group
                    .iter()
                    .filter_map(|pod| side(pod))
                    .unique()
                    .collect_vec()
                    .iter(),
            )
        };
        let cause = pod.cause.as_deref().unwrap_or_default();
        let result = match pod.outcome {
            PodOutcome::Scheduled | PodOutcome::Stranded => {
                let mut text = format!("scheduled on {}", nodes(|pod| pod.node));
                if let Some(last @ 1..) = group.iter().map(|pod| pod.at).max() {
                    text += &format!(" after {}", time(last));
                }
                let victims = group.iter().flat_map(|pod| &pod.victims).collect_vec();
                if !victims.is_empty() {
                    text += &format!(", having preempted {}", name_some(victims.iter()));
                } else if group.len() == 1 && pod.ties > 0 {
                    let others = if pod.ties > pod.tied_with.len() {
                        format!("{} others", pod.ties)
                    } else {
                        pod.tied_with.join(", ")
                    };
                    text += &format!(" (tied with {others})");
                }
                if pod.outcome == PodOutcome::Stranded {
                    Cell(format!("stranded, then {text}"), Tone::Caution)
                } else {
                    Cell(text, Tone::Good)
                }
            }
            PodOutcome::Pending if pod.was_pending => {
                Cell(format!("still pending: {cause}"), Tone::Plain)
            }
            PodOutcome::Pending => Cell(format!("pending: {cause}"), Tone::Bad),
            PodOutcome::Gated => Cell(format!("gated: {cause}"), Tone::Plain),
            PodOutcome::Removed if pod.is_incidental() => Cell(cause.into(), Tone::Plain),
            PodOutcome::Removed if pod.is_new => Cell(cause.into(), Tone::Bad),
            PodOutcome::Removed if !pod.was_running => Cell(cause.into(), Tone::Plain),
            PodOutcome::Removed => Cell(
                format!("{cause} ({}), not recreated", nodes(|pod| pod.from)),
                Tone::Caution,
            ),
        };
        vec![
            name.into(),
            self.trigger(pod, group.len() > 1).into(),
            result,
        ]
    }
}
