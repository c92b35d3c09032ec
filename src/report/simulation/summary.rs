//! The sentences at the top of a `what-if` report, the most urgent first.

use super::{SimulationReport, StepStatus, pods::PodResult, workloads::WorkloadResult};
use crate::{
    analysis::{PodOutcome, Rollout},
    model::name_some,
    report::{
        page::Tone,
        words::{agree, count},
    },
};

impl SimulationReport {
    /// Counts among the pods whose fate is the steps' doing.
    fn tally(&self, test: impl Fn(&PodResult) -> bool) -> usize {
        self.pods
            .iter()
            .filter(|pod| !self.is_unaided(pod) && test(pod))
            .count()
    }

    /// Whether the pod's fate is told apart from what the steps do.
    pub(super) fn is_unaided(&self, pod: &PodResult) -> bool {
        pod.happens_anyway && !self.steps.is_empty()
    }

    pub(super) fn summary(&self) -> Vec<(Tone, String)> {
        let blocked = self
            .steps
            .iter()
            .filter(|step| step.status == StepStatus::Blocked);
        let mut lines: Vec<_> = blocked
            .map(|step| {
                (
                    Tone::Bad,
                    format!(
                        "`{}` is blocked: {}.",
                        step.command,
                        step.reason.as_deref().unwrap_or_default()
                    ),
                )
            })
            .collect();
        if let skipped @ 1.. = self
            .steps
            .iter()
            .filter(|step| step.status == StepStatus::Skipped)
            .count()
        {
            lines.push((
                Tone::Bad,
                format!(
                    "{} after it {} skipped.",
                    count(skipped, "step"),
                    agree(skipped, "is", "are")
                ),
            ));
        }
        let mut findings: Vec<_> = [
            self.new_pods(),
            self.stranded_pods(),
            self.backlog(),
            self.disturbance(),
        ]
        .into_iter()
        .flatten()
        .collect();
        findings.splice(0..0, self.workload_troubles());
        findings.extend(
            self.preemptions()
                .into_iter()
                .chain(self.bare_losses())
                .chain(self.retirements()),
        );
        findings.sort_by_key(|&(tone, _)| tone);
        lines.extend(findings);
        lines.extend(self.unaided().map(|sentence| (Tone::Plain, sentence)));
        lines
    }

    fn unaided(&self) -> Option<String> {
        let unaided = || self.pods.iter().filter(|pod| self.is_unaided(pod));
        let (landing, victims) = (
            unaided().filter(|pod| pod.was_pending).count(),
            unaided()
                .filter(|pod| pod.outcome == PodOutcome::Removed)
                .count(),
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

    fn workload_troubles(&self) -> Vec<(Tone, String)> {
        let those = |test: fn(&WorkloadResult) -> bool| {
            self.workloads
                .iter()
                .filter(|workload| test(workload))
                .collect::<Vec<_>>()
        };
        let names = |workloads: &[&WorkloadResult]| {
            name_some(workloads.iter().map(|workload| &workload.workload))
        };
        let why = |workloads: &[&WorkloadResult]| match workloads {
            [only] => only
                .reason
                .as_ref()
                .map(|reason| format!(": {reason}"))
                .unwrap_or_default(),
            _ => String::new(),
        };
        let (hung, dark) = (
            those(|workload| workload.rollout == Rollout::Hung),
            those(WorkloadResult::has_outage),
        );
        let refused = those(|workload| workload.refused && workload.rollout != Rollout::Hung);
        let sentences = [
            (
                &hung,
                Tone::Bad,
                format!("The rollout of {} hangs{}.", names(&hung), why(&hung)),
            ),
            (
                &refused,
                Tone::Bad,
                format!(
                    "{} {} short{}.",
                    names(&refused),
                    agree(refused.len(), "falls", "fall"),
                    why(&refused)
                ),
            ),
            (
                &dark,
                Tone::Caution,
                format!(
                    "{} {} no available pod at some point.",
                    names(&dark),
                    agree(dark.len(), "has", "have")
                ),
            ),
        ];
        sentences
            .into_iter()
            .filter(|(workloads, ..)| !workloads.is_empty())
            .map(|(_, tone, sentence)| (tone, sentence))
            .collect()
    }

    fn preemptions(&self) -> Option<(Tone, String)> {
        let victims: Vec<_> = self
            .pods
            .iter()
            .filter(|pod| !self.is_unaided(pod))
            .flat_map(|pod| &pod.victims)
            .collect();
        (!victims.is_empty()).then(|| {
            (
                Tone::Caution,
                format!("Preempted: {}.", name_some(victims.iter())),
            )
        })
    }

    fn bare_losses(&self) -> Option<(Tone, String)> {
        let is_lost = |pod: &&PodResult| {
            pod.was_running
                && pod.outcome == PodOutcome::Removed
                && pod.owner.is_none()
                && pod.cause.as_deref() != Some("deleted")
        };
        let lost: Vec<_> = self
            .pods
            .iter()
            .filter(|pod| !self.is_unaided(pod))
            .filter(is_lost)
            .map(|pod| pod.pod)
            .collect();
        (!lost.is_empty()).then(|| {
            (
                Tone::Caution,
                format!(
                    "Lost for good, having no controller: {}.",
                    name_some(lost.iter())
                ),
            )
        })
    }

    fn retirements(&self) -> Option<(Tone, String)> {
        let retired = self.tally(|pod| pod.is_retired && pod.was_running);
        (retired > 0).then(|| {
            (
                Tone::Plain,
                format!("A rollout or scale-down retires {}.", count(retired, "pod")),
            )
        })
    }

    fn new_pods(&self) -> Option<(Tone, String)> {
        let created = self.tally(|pod| pod.is_new && pod.outcome != PodOutcome::Removed);
        let noun = if self.tally(|pod| pod.is_new && pod.replaces.is_none()) == 0 {
            "recreated pod"
        } else {
            "new pod"
        };
        match self.tally(|pod| {
            pod.is_new && matches!(pod.outcome, PodOutcome::Pending | PodOutcome::Gated)
        }) {
            0 if created == 0 => None,
            0 => Some((
                Tone::Good,
                format!("{} would be scheduled.", count(created, noun)),
            )),
            stuck if stuck == created => Some((
                Tone::Bad,
                format!("{} would be left pending.", count(stuck, noun)),
            )),
            stuck => Some((
                Tone::Bad,
                format!("{stuck} of {} would be left pending.", count(created, noun)),
            )),
        }
    }

    fn stranded_pods(&self) -> Option<(Tone, String)> {
        let stranded = self.tally(|pod| pod.outcome == PodOutcome::Stranded);
        let (is, waits) = (
            agree(stranded, "is", "are"),
            agree(stranded, "it waits", "they wait"),
        );
        let sentence = format!(
            "{} would fit but {is} not requeued: {waits} up to 5m30s for the scheduler's periodic flush.",
            count(stranded, "pod")
        );
        (stranded > 0).then_some((Tone::Caution, sentence))
    }

    fn backlog(&self) -> Option<(Tone, String)> {
        let in_backlog = |pod: &PodResult| {
            pod.was_pending && !matches!(pod.outcome, PodOutcome::Stranded | PodOutcome::Removed)
        };
        let (waiting, landed) = (
            self.tally(in_backlog),
            self.tally(|pod| in_backlog(pod) && pod.outcome == PodOutcome::Scheduled),
        );
        let other = if self.tally(|pod| pod.was_pending && pod.outcome == PodOutcome::Stranded) > 0
        {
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
        let is_renewed =
            |pod: &PodResult| pod.was_running && !pod.is_retired && pod.replaces == Some(pod.pod);
        let is_displaced = |pod: &PodResult| {
            pod.was_running
                && pod.outcome == PodOutcome::Removed
                && !pod.is_new
                && !pod.is_incidental()
        };
        let (removed, lost) = (
            self.tally(|pod| is_displaced(pod) || is_renewed(pod)),
            self.tally(|pod| is_displaced(pod) && pod.replaced_by.is_none()),
        );
        let sentence = format!(
            "{} {} removed",
            count(removed, "running pod"),
            agree(removed, "is", "are")
        );
        Some(match (removed, lost) {
            (0, _) if self.tally(|pod| pod.is_incidental() && pod.was_running) > 0 => return None,
            (0, _) => (Tone::Plain, "No running pod is disturbed.".into()),
            (_, 0) => (Tone::Caution, format!("{sentence} and recreated.")),
            _ if lost == removed => (Tone::Caution, format!("{sentence} and not recreated.")),
            _ => (
                Tone::Caution,
                format!(
                    "{sentence}, and {lost} of them {} not recreated.",
                    agree(lost, "is", "are")
                ),
            ),
        })
    }
}
