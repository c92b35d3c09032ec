//! `what-if` for people.

use std::time::Duration;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{PossibleScaleUp, SimulationReport, load, pods::PodResult, timeline, workloads};
use crate::{
    analysis::PodOutcome,
    framework::Version,
    model::{Key, format_duration, name_some},
    report::{
        Detail, Header, Page, Report,
        page::{Cell, Tone},
        skipped,
        words::count,
    },
};

/// With more pods than this, replicas that fare alike share a row.
const PODS_ONE_BY_ONE: usize = 8;
const ROWS_SHOWN: usize = 25;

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

impl Report for SimulationReport {
    fn header(&self) -> &Header {
        &self.header
    }

    fn render(&self, page: &mut Page, detail: Detail) {
        for headline in self.summary() {
            page.headline(headline.tone, headline.text);
        }
        if let Some(PossibleScaleUp { autoscaler, pods }) = self.possible_scale_up {
            let pods = count(pods, "pending pod");
            page.text(format!(
                "{pods} may be no fault: {autoscaler} may add nodes."
            ));
        }
        self.autoscaling.write(page);
        workloads::write(page, &self.workloads, detail);
        self.write_pods(page, detail);
        self.write_stranded_pods(page);
        load::write(page, &self.nodes, detail);
        skipped::write(page, &self.skipped);
        timeline::write(page, &self.timeline);
    }
}

impl SimulationReport {
    fn write_pods(&self, page: &mut Page, detail: Detail) {
        // A replaced pod is told of in its replacement's row.
        let mut pods = Vec::from_iter(self.pods.iter().filter(|pod| pod.replaced_by.is_none()));
        if !detail.is_wide() {
            pods.retain(|pod| pod.outcome != PodOutcome::Removed || !pod.is_incidental());
        }
        pods.sort_by_key(|pod| (self.urgency(pod), pod.outcome));

        let groups = if detail.is_wide() || pods.len() <= PODS_ONE_BY_ONE {
            pods.into_iter().map(|pod| vec![pod]).collect()
        } else {
            let by_owner = self.grouped(&pods, Grouping::ByOwner);
            if by_owner.len() <= ROWS_SHOWN {
                by_owner
            } else {
                self.grouped(&pods, Grouping::AcrossOwners)
            }
        };
        let rows = groups.iter().map(|group| row(group));
        let header = ["POD", "REQUEUED BY", "RESULT"];
        page.table(&header, rows, detail.limit(ROWS_SHOWN));
    }

    fn write_stranded_pods(&self, page: &mut Page) {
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
                &pod.cause,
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

fn row(group: &[&PodResult]) -> Vec<Cell> {
    let first = group[0];
    let (name, trigger) = if group.len() == 1 {
        (first.pod.to_string(), trigger(first, first.replaces))
    } else {
        let name = format!("{} and {} more", first.pod, group.len() - 1);
        (name, trigger(first, None))
    };
    vec![name.into(), trigger.into(), result(group)]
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
    match pod.outcome {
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
        PodOutcome::Removed if pod.is_new => Cell(cause.into(), Tone::Bad),
        PodOutcome::Removed if !pod.was_running => cause.into(),
        PodOutcome::Removed => {
            let nodes = distinct_names(group.iter().filter_map(|pod| pod.from));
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
    let nodes = distinct_names(group.iter().filter_map(|pod| pod.node));
    let mut text = format!("scheduled on {nodes}");
    let last = group.iter().map(|pod| pod.at).max().unwrap_or(0);
    if last > 0 {
        text += &format!(" after {}", format_duration(Duration::from_secs(last)));
    }
    let victims = group.iter().flat_map(|pod| &pod.victims).collect_vec();
    if !victims.is_empty() {
        text += &format!(", having preempted {}", name_some(victims.iter()));
    } else if let [pod] = group
        && pod.ties > 0
    {
        let others = if pod.ties > pod.tied_with.len() {
            format!("{} others", pod.ties)
        } else {
            pod.tied_with.join(", ")
        };
        text += &format!(" (tied with {others})");
    }
    text
}

fn distinct_names(names: impl Iterator<Item = &'static str>) -> String {
    name_some(names.unique().collect_vec().iter())
}
