//! The answer of `diagnose`.

mod advice;
mod dead_nodes;
mod groups;
mod scheduler;

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;

use self::{dead_nodes::DeadNodeResult, groups::BacklogGroup, scheduler::SchedulerHealth};
use super::{
    Detail, Header, Page, Report, Source,
    page::Tone,
    refused::{self, Refused},
    words::{age, agree, count, count_is},
};
use crate::{
    analysis::diagnose::{BacklogCause, Diagnosed, Evidence},
    model::name_some,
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
    /// The nodes whose kubelet has stopped reporting.
    dead_nodes: Vec<DeadNodeResult>,
    scheduler: SchedulerHealth,
    /// The workloads that lack pods because the API server refuses them.
    refused: Vec<Refused>,
    /// Largest first.
    groups: Vec<BacklogGroup>,
    /// The namespace that was looked at; null for all.
    namespace: Option<&'static str>,
    /// How many pods of other namespaces have no node.
    pending_elsewhere: usize,
}

impl Diagnosis {
    pub fn new(
        diagnosed: &Diagnosed,
        simulation: &Simulation,
        evidence: &Evidence,
        source: &Source,
    ) -> Self {
        let dead_nodes = diagnosed.dead_nodes.iter();
        Self {
            header: Header::new("Diagnosis", source, simulation, &diagnosed.notes),
            as_of: evidence.clock.now(),
            dead_nodes: dead_nodes
                .map(|dead| DeadNodeResult::new(simulation.cluster(), dead))
                .collect(),
            refused: diagnosed.refused.iter().map(Refused::new).collect(),
            scheduler: SchedulerHealth::new(&diagnosed.health, &source.invocation),
            groups: groups::gather(diagnosed, simulation, evidence, &source.invocation),
            namespace: diagnosed.namespace.map(|name| name.as_str()),
            pending_elsewhere: diagnosed.pending_elsewhere,
        }
    }

    fn backlog_line(&self) -> String {
        let place = match self.namespace {
            Some(name) => format!(" in the namespace {name}"),
            None => String::new(),
        };
        let mut line = if self.groups.is_empty() {
            format!("No pod is Pending{place}.")
        } else {
            let pods_are = count_is(pod_count(&self.groups), "pod");
            let reasons = count(self.groups.len(), "reason");
            format!("{pods_are} Pending{place}, for {reasons}.")
        };
        let elsewhere = self.pending_elsewhere;
        if elsewhere > 0 {
            line += &format!(" Other namespaces have {elsewhere} with no node: add -A.");
        }
        line
    }
}

impl Report for Diagnosis {
    fn header(&self) -> &Header {
        &self.header
    }

    fn render(&self, page: &mut Page, detail: Detail) {
        dead_nodes::write(page, &self.dead_nodes, self.header.invocation());
        self.scheduler.write(page);
        refused::write(page, &self.refused, detail);
        page.gap();
        page.headline(Tone::Plain, self.backlog_line());
        let (shown, rest) = detail.split(&self.groups, GROUPS_SHOWN);
        for group in shown {
            write_group(page, group, detail);
        }
        if !rest.is_empty() {
            let pods = count(pod_count(rest), "pod");
            let groups = count(rest.len(), "more group");
            page.gap();
            page.aside(format!("... and {pods} in {groups}; -o wide shows all."));
        }
    }
}

fn pod_count(groups: &[BacklogGroup]) -> usize {
    groups.iter().map(|group| group.pods.len()).sum()
}

fn write_group(page: &mut Page, group: &BacklogGroup, detail: Detail) {
    let tone = match group.cause {
        BacklogCause::Rejected
        | BacklogCause::NeverAttempted
        | BacklogCause::SchedulerError
        | BacklogCause::MissingScheduler => Tone::Bad,
        _ => Tone::Caution,
    };
    let pods = count(group.pods.len(), "pod");
    page.gap();
    page.headline(tone, format!("{pods}: {}", group.summary));

    let mut names = match detail {
        Detail::Brief => name_some(group.pods.iter()),
        Detail::Wide => group.pods.join(", "),
    };
    if let Some(seconds) = group.oldest_seconds {
        let which = agree(group.pods.len(), "", "the oldest ");
        names += &format!(" ({which}{} old)", age(seconds));
    }
    page.text(names);

    for line in &group.evidence {
        page.text(line);
    }
    let (disagreements, _) = detail.split(&group.disagreements, 1);
    for disagreement in disagreements {
        page.text(format!("The cluster last said of {}:", disagreement.pod));
        page.verbatim(&disagreement.cluster);
        page.text("The simulation says:");
        page.verbatim(&disagreement.simulated);
    }
    page.text(format!("Next: {}", group.next));
}
