//! The sentences at the top of a `what-if` report, the most urgent first.

use super::{SimulationReport, StepStatus, pods::PodResult};
use crate::{
    analysis::Outcome,
    report::{
        page::Tone,
        words::{agree, count},
    },
};

impl SimulationReport {
    /// Counts among the pods whose fate is the steps' doing.
    fn tally(&self, test: impl Fn(&PodResult) -> bool) -> usize {
        self.pods.iter().filter(|pod| !self.is_unaided(pod) && test(pod)).count()
    }

    /// Whether the pod's fate is told apart from what the steps do.
    pub(super) fn is_unaided(&self, pod: &PodResult) -> bool {
        pod.happens_anyway && !self.steps.is_empty()
    }

    pub(super) fn summary(&self) -> Vec<(Tone, String)> {
        let blocked = self.steps.iter().filter(|step| step.status == StepStatus::Blocked);
        let mut lines: Vec<_> = blocked
            .map(|step| {
                (Tone::Bad, format!("`{}` is blocked: {}.", step.command, step.reason.as_deref().unwrap_or_default()))
            })
            .collect();
        if let skipped @ 1.. = self.steps.iter().filter(|step| step.status == StepStatus::Skipped).count() {
            lines.push((
                Tone::Bad,
                format!("{} after it {} skipped.", count(skipped, "step"), agree(skipped, "is", "are")),
            ));
        }
        let mut findings: Vec<_> =
            [self.new_pods(), self.stranded_pods(), self.backlog(), self.disturbance()].into_iter().flatten().collect();
        findings.sort_by_key(|&(tone, _)| tone);
        lines.extend(findings);
        lines.extend(self.unaided().map(|sentence| (Tone::Plain, sentence)));
        lines
    }

    fn unaided(&self) -> Option<String> {
        let unaided = || self.pods.iter().filter(|pod| self.is_unaided(pod));
        let (landing, victims) = (
            unaided().filter(|pod| pod.was_pending).count(),
            unaided().filter(|pod| pod.outcome == Outcome::Removed).count(),
        );
        let fits = count(landing, "pending pod") + agree(landing, " fits", " fit");
        match (landing, victims) {
            (0, 0) => None,
            (_, 0) => Some(format!("{fits} already, before any step.")),
            _ => Some(format!(
                "Before any step, {fits} and {} {} preempted.",
                count(victims, "pod"),
                agree(victims, "is", "are")
            )),
        }
    }

    fn new_pods(&self) -> Option<(Tone, String)> {
        let created = self.tally(|pod| pod.is_new && pod.outcome != Outcome::Removed);
        let noun =
            if self.tally(|pod| pod.is_new && pod.replaces.is_none()) == 0 { "recreated pod" } else { "new pod" };
        match self.tally(|pod| pod.is_new && matches!(pod.outcome, Outcome::Pending | Outcome::Gated)) {
            0 if created == 0 => None,
            0 => Some((Tone::Good, format!("{} would be scheduled.", count(created, noun)))),
            stuck => Some((Tone::Bad, format!("{stuck} of {} would be left pending.", count(created, noun)))),
        }
    }

    fn stranded_pods(&self) -> Option<(Tone, String)> {
        let stranded = self.tally(|pod| pod.outcome == Outcome::Stranded);
        let (is, waits) = (agree(stranded, "is", "are"), agree(stranded, "it waits", "they wait"));
        let sentence = format!(
            "{} would fit but {is} not requeued: {waits} up to 5m30s for the scheduler's periodic flush.",
            count(stranded, "pod")
        );
        (stranded > 0).then_some((Tone::Caution, sentence))
    }

    fn backlog(&self) -> Option<(Tone, String)> {
        let in_backlog =
            |pod: &PodResult| pod.was_pending && !matches!(pod.outcome, Outcome::Stranded | Outcome::Removed);
        let (waiting, landed) =
            (self.tally(in_backlog), self.tally(|pod| in_backlog(pod) && pod.outcome == Outcome::Scheduled));
        let other = if self.tally(|pod| pod.was_pending && pod.outcome == Outcome::Stranded) > 0 {
            "other pending pod"
        } else {
            "pending pod"
        };
        match waiting {
            0 => self
                .pods
                .iter()
                .all(|pod| !pod.was_pending && !pod.is_new)
                .then(|| (Tone::Good, "No pod is pending.".into())),
            _ => Some((
                if landed > 0 { Tone::Good } else { Tone::Plain },
                format!("{landed} of {} would be scheduled.", count(waiting, other)),
            )),
        }
    }

    fn disturbance(&self) -> Option<(Tone, String)> {
        // A pod whose name is used again has no entry of its own.
        let is_renewed = |pod: &PodResult| pod.was_running && pod.replaces == Some(pod.pod);
        let is_displaced = |pod: &PodResult| pod.was_running && pod.outcome == Outcome::Removed && !pod.is_new;
        let (removed, lost) = (
            self.tally(|pod| is_displaced(pod) || is_renewed(pod)),
            self.tally(|pod| is_displaced(pod) && pod.replaced_by.is_none()),
        );
        let sentence = format!("{} {} removed", count(removed, "running pod"), agree(removed, "is", "are"));
        Some(match (removed, lost) {
            (0, _) => (Tone::Plain, "No running pod is disturbed.".into()),
            (_, 0) => (Tone::Caution, format!("{sentence} and recreated.")),
            _ if lost == removed => (Tone::Caution, format!("{sentence} and not recreated.")),
            _ => (Tone::Caution, format!("{sentence}, and {lost} of them {} not recreated.", agree(lost, "is", "are"))),
        })
    }
}
