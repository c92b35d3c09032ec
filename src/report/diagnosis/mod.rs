//! The answer of `diagnose`.

mod advice;
mod groups;
mod scheduler;

use itertools::Itertools;
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;

use self::{groups::Group, scheduler::SchedulerHealth};
use super::{
    Header, Page, Report, Source, causes,
    header::age,
    page::Tone,
    words::{agree, count},
};
use crate::{
    analysis::{
        self,
        diagnose::{self, Cause, Clock, Evidence},
    },
    model::{Symbol, name_some},
    simulation::Simulation,
};

const GROUPS_SHOWN: usize = 8;

/// Whether the scheduler is at work, and the Pending pods by root cause.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Diagnosis {
    #[serde(flatten)]
    header: Header,
    /// The moment that ages count up to; null if the input has no time in it.
    #[schemars(with = "Option<String>")]
    as_of: Option<Timestamp>,
    scheduler: SchedulerHealth,
    /// Largest first.
    groups: Vec<Group>,
    /// The namespace that was looked at; null for all.
    namespace: Option<&'static str>,
    /// How many pods of other namespaces have no node.
    pending_elsewhere: usize,
}

impl Diagnosis {
    pub fn of(
        simulation: &Simulation,
        evidence: &Evidence,
        namespace: Option<Symbol>,
        source: &Source,
    ) -> Self {
        let cluster = simulation.cluster();
        let health = diagnose::health(simulation, evidence);
        let backlog = diagnose::backlog(simulation, evidence, namespace, |failure, rejections| {
            let (gist, root) = (
                causes::of_failure(failure, rejections),
                causes::root(rejections),
            );
            (
                gist.clone(),
                if rejections.is_empty() || rejections.iter().any(Vec::is_empty) {
                    gist
                } else {
                    root
                },
            )
        });
        let judged = backlog
            .iter()
            .filter(|entry| !matches!(entry.cause, Cause::NotStarted | Cause::MissingScheduler));
        let mut notes = analysis::caveats(simulation, judged.map(|entry| entry.pod));
        for entry in &backlog {
            entry
                .opinion
                .caveats
                .iter()
                .for_each(|caveat| notes.about(cluster.pod(entry.pod).key(), caveat));
        }
        if let Clock::Witnessed(newest) | Clock::AtLeast(newest) = evidence.clock {
            notes.add(format!(
                "The input does not say when it was taken, so its newest timestamp, {newest:.0}, stands for now."
            ));
        }
        let is_elsewhere =
            |&id: &_| namespace.is_some_and(|namespace| cluster.pod(id).namespace() != namespace);
        Self {
            header: Header::new("Diagnosis", source, simulation, &notes),
            as_of: evidence.clock.now(),
            groups: groups::gather(
                simulation,
                evidence,
                &backlog,
                health.state,
                &source.invocation,
            ),
            scheduler: SchedulerHealth::new(&health, &source.invocation),
            namespace: namespace.map(|name| name.as_str()),
            pending_elsewhere: cluster.pending_pods().filter(is_elsewhere).count(),
        }
    }

    fn backlog_line(&self) -> String {
        let place = self
            .namespace
            .map(|name| format!(" in the namespace {name}"))
            .unwrap_or_default();
        let own = match self.groups.iter().map(|group| group.pods.len()).sum() {
            0 => format!("No pod is Pending{place}."),
            pods => {
                let (verb, causes) = (agree(pods, "is", "are"), count(self.groups.len(), "reason"));
                format!(
                    "{} {verb} Pending{place}, for {causes}.",
                    count(pods, "pod")
                )
            }
        };
        match self.pending_elsewhere {
            0 => own,
            elsewhere => format!("{own} Other namespaces have {elsewhere} with no node: add -A."),
        }
    }
}

impl Report for Diagnosis {
    fn header(&self) -> &Header {
        &self.header
    }

    fn write(&self, page: &mut Page, is_wide: bool) {
        self.scheduler.write(page);
        page.gap();
        page.headline(Tone::Plain, self.backlog_line());
        let shown = if is_wide {
            self.groups.len()
        } else {
            self.groups.len().min(GROUPS_SHOWN)
        };
        self.groups[..shown]
            .iter()
            .for_each(|group| write_group(page, group, is_wide));
        if let rest @ [_, ..] = &self.groups[shown..] {
            let pods = count(rest.iter().map(|group| group.pods.len()).sum(), "pod");
            page.gap();
            page.aside(format!(
                "... and {pods} in {}; -o wide shows all.",
                count(rest.len(), "more group")
            ));
        }
    }
}

fn write_group(page: &mut Page, group: &Group, is_wide: bool) {
    let tone = match group.cause {
        Cause::Rejected
        | Cause::NeverAttempted
        | Cause::SchedulerError
        | Cause::MissingScheduler => Tone::Bad,
        _ => Tone::Caution,
    };
    page.gap();
    page.headline(
        tone,
        format!("{}: {}", count(group.pods.len(), "pod"), group.summary),
    );
    let names = if is_wide {
        group.pods.iter().join(", ")
    } else {
        name_some(group.pods.iter())
    };
    let which = agree(group.pods.len(), "", "the oldest ");
    let oldest = group
        .oldest_seconds
        .map(|seconds| format!(" ({which}{} old)", age(seconds)))
        .unwrap_or_default();
    page.text(format!("{names}{oldest}"));
    group.evidence.iter().for_each(|line| page.text(line));
    for difference in group
        .disagreements
        .iter()
        .take(if is_wide { usize::MAX } else { 1 })
    {
        page.text(format!("The cluster last said of {}:", difference.pod));
        page.verbatim(&difference.cluster);
        page.text("The simulation says:");
        page.verbatim(&difference.simulated);
    }
    page.text(format!("Next: {}", group.next));
}
