//! The pods of a `what-if` report that are worth a row.

use std::time::Duration;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{SimulationReport, pods::PodResult};
use crate::{
    analysis::PodOutcome,
    framework::Version,
    model::{Key, format_duration, name_some},
    report::{
        Detail, Page, node_words, outlook,
        page::{Cell, Tone},
        words::count,
    },
};

/// So few pods are shown whatever becomes of them, each in a row of its own.
const FEW_PODS: usize = 4;
const ROWS_SHOWN: usize = 8;
/// Tied nodes whose names take more characters than this are only counted.
const LONGEST_TIES: usize = 24;

/// The order of the table: what the steps cause comes before what was so already.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    Disturbed,
    Scheduled,
    StillPending,
    ApartFromSteps,
}

/// Which pods that fare alike may share a row.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Grouping {
    ByOwner,
    AcrossOwners,
}

impl SimulationReport {
    pub(super) fn write_pods(&self, page: &mut Page, detail: Detail) {
        // A replaced pod is told of in its replacement's row.
        let mut pods = Vec::from_iter(self.pods.iter().filter(|pod| pod.replaced_by.is_none()));
        if !detail.is_wide() {
            pods = self.newsworthy(pods);
        }
        pods.sort_by_key(|pod| (self.urgency(pod), pod.outcome));
        let tells_of_requeues = detail.is_wide()
            || pods.iter().any(|pod| {
                pod.woken_by.is_some()
                    || pod.outcome == PodOutcome::Stranded
                    || (pod.was_pending && !self.steps.is_empty())
            });

        let groups = if detail.is_wide() || pods.len() <= FEW_PODS {
            pods.into_iter().map(|pod| vec![pod]).collect()
        } else {
            let by_owner = self.grouped(&pods, Grouping::ByOwner);
            if by_owner.len() <= ROWS_SHOWN {
                by_owner
            } else {
                self.grouped(&pods, Grouping::AcrossOwners)
            }
        };
        let limit = detail.limit(ROWS_SHOWN);
        if tells_of_requeues {
            let rows = groups
                .iter()
                .map(|it| vec![name(it), group_trigger(it), result(it)]);
            page.table(&["POD", "REQUEUED BY", "RESULT"], rows, limit);
        } else {
            let rows = groups.iter().map(|it| vec![name(it), result(it)]);
            page.table(&["POD", "RESULT"], rows, limit);
        }
    }

    /// Leaves out the pods that the summary, or their workload's row, says enough about.
    fn newsworthy<'a>(&self, mut pods: Vec<&'a PodResult>) -> Vec<&'a PodResult> {
        pods.retain(|pod| pod.outcome != PodOutcome::Removed || !pod.is_incidental());
        pods.retain(|pod| !pod.comes_with_node);
        if self.steps.is_empty() || pods.len() <= FEW_PODS {
            return pods;
        }
        pods.retain(|pod| !self.is_apart_from_steps(pod));
        let is_about_backlog = self.is_about_backlog();
        let moved = pods.iter().filter(|pod| !pod.was_pending).count();
        pods.retain(|pod| match pod.outcome {
            PodOutcome::Stranded => true,
            // A step that moves pods wakes most of the backlog in passing.
            PodOutcome::Pending | PodOutcome::Gated if pod.was_pending => {
                is_about_backlog && pod.woken_by.is_some()
            }
            _ if pod.was_pending || moved <= FEW_PODS => true,
            PodOutcome::Scheduled => !pod.victims.is_empty() || pod.replaces_pending_pod(),
            PodOutcome::Pending | PodOutcome::Gated | PodOutcome::Removed => !pod.has_workload,
        });
        pods
    }

    pub(super) fn write_stranded_pods(&self, page: &mut Page) {
        let by_cause = self
            .pods
            .iter()
            .filter(|pod| pod.outcome == PodOutcome::Stranded)
            .into_group_map_by(|pod| {
                (
                    pod.cause.as_deref().unwrap_or_default(),
                    pod.mended_in.as_deref(),
                )
            });
        for ((cause, mended_in), pods) in
            by_cause.into_iter().sorted_by_key(|(_, pods)| pods[0].pod)
        {
            let names = name_some(pods.iter().map(|pod| pod.pod));
            page.gap();
            page.text(format!("Why no hint wakes {names}: {cause}."));
            if let Some(release) = mended_in {
                page.text(mending_words(release));
            }
        }
    }

    fn urgency(&self, pod: &PodResult) -> Urgency {
        if self.is_apart_from_steps(pod) {
            return Urgency::ApartFromSteps;
        }
        match pod.outcome {
            PodOutcome::Pending | PodOutcome::Gated
                if pod.was_pending && !self.steps.is_empty() =>
            {
                Urgency::StillPending
            }
            PodOutcome::Scheduled => Urgency::Scheduled,
            _ => Urgency::Disturbed,
        }
    }

    /// Keeps the order of each group's first pod.
    fn grouped<'a>(&self, pods: &[&'a PodResult], grouping: Grouping) -> Vec<Vec<&'a PodResult>> {
        let mut groups: Vec<Vec<&PodResult>> = Vec::new();
        let mut indexes = FxHashMap::default();
        for &pod in pods {
            let owner = if grouping == Grouping::ByOwner && !self.is_apart_from_steps(pod) {
                pod.owner.map(|owner| (pod.pod.namespace, owner))
            } else {
                None
            };
            let preempts = !pod.victims.is_empty();
            let key = (
                owner,
                pod.outcome,
                pod.cause.as_deref(),
                &pod.autoscaler,
                trigger(pod, None),
                preempts,
                pod.never_starts,
            );
            let index = *indexes.entry(key).or_insert(groups.len());
            if index == groups.len() {
                groups.push(Vec::new());
            }
            groups[index].push(pod);
        }
        groups
    }
}

fn name(group: &[&PodResult]) -> Cell {
    match group.len() - 1 {
        0 => group[0].pod.to_string().into(),
        more => format!("{} and {more} more", group[0].pod).into(),
    }
}

fn group_trigger(group: &[&PodResult]) -> Cell {
    match group {
        [only] => trigger(only, only.replaces).into(),
        _ => trigger(group[0], None).into(),
    }
}

/// What got the pod its attempt. `replaced` is the pod that it replaces, if that is to be named.
fn trigger(pod: &PodResult, replaced: Option<Key>) -> String {
    if pod.outcome == PodOutcome::Removed {
        return "-".into();
    }
    if pod.before_steps {
        return "its first attempt".into();
    }
    if pod.outcome == PodOutcome::Stranded {
        return "the periodic flush".into();
    }
    if pod.is_retired {
        return "recreated: rollout".into();
    }
    if let Some(removal) = &pod.removal {
        return match replaced {
            Some(replaced) if replaced != pod.pod => {
                format!("new: {} was {removal}", replaced.name)
            }
            _ => format!("recreated: {removal}"),
        };
    }
    match &pod.woken_by {
        Some(requeue) => requeue.clone(),
        None if pod.is_new => "new".into(),
        None if pod.rejected_by.is_empty() => "not requeued".into(),
        None => format!("not requeued ({})", pod.rejected_by.join(", ")),
    }
}

fn result(group: &[&PodResult]) -> Cell {
    let pod = group[0];
    let cause = pod.cause.as_deref().unwrap_or_default();
    let cause = outlook::after_cause(cause, pod.autoscaler.as_ref());
    match pod.outcome {
        PodOutcome::Pending if pod.is_unknown() => Cell(format!("unknown: {cause}"), Tone::Caution),
        PodOutcome::Scheduled if pod.never_starts => Cell(
            format!("{}, but does not start", placement(group)),
            Tone::Bad,
        ),
        PodOutcome::Scheduled => Cell(placement(group), Tone::Good),
        PodOutcome::Stranded => Cell(
            format!("stranded, then {}", placement(group)),
            Tone::Caution,
        ),
        PodOutcome::Pending if pod.was_pending => format!("still pending: {cause}").into(),
        PodOutcome::Pending => Cell(format!("pending: {cause}"), Tone::Bad),
        PodOutcome::Gated => format!("gated: {cause}").into(),
        PodOutcome::Removed if pod.is_incidental() => cause.into(),
        PodOutcome::Removed if pod.is_new => Cell(cause, Tone::Bad),
        PodOutcome::Removed if !pod.was_running => cause.into(),
        PodOutcome::Removed => {
            let nodes = node_words::by_pool_and_zone(group.iter().filter_map(|pod| pod.site));
            Cell(format!("{cause} ({nodes}), not recreated"), Tone::Caution)
        }
    }
}

fn mending_words(release: &str) -> String {
    let is_from_source = release
        .parse()
        .is_ok_and(|it: Version| it > Version::NEWEST_VERIFIED);
    if is_from_source {
        format!("Kubernetes {release} mends this, going by its source.")
    } else {
        format!("Kubernetes {release} mends this.")
    }
}

/// Where, when and how these pods get a node.
fn placement(group: &[&PodResult]) -> String {
    let nodes = node_words::by_pool_and_zone(group.iter().filter_map(|pod| pod.site));
    let mut text = format!("scheduled on {nodes}");
    let last = group.iter().map(|pod| pod.at).max().unwrap_or(0);
    if last > 0 {
        text += &format!(" after {}", format_duration(Duration::from_secs(last)));
    }
    let victims = group.iter().flat_map(|pod| &pod.victims).collect_vec();
    if group.len() > 1 && victims.len() > 1 {
        text += &format!(", having preempted {}", count(victims.len(), "pod"));
    } else if !victims.is_empty() {
        text += &format!(", having preempted {}", name_some(victims.iter()));
    } else if let [pod] = group
        && pod.ties > 0
    {
        let names = pod.tied_with.join(", ");
        let others = if pod.ties > pod.tied_with.len() || names.len() > LONGEST_TIES {
            count(pod.ties, "other")
        } else {
            names
        };
        text += &format!(" (tied with {others})");
    }
    text
}
