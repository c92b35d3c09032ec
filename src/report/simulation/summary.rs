//! The sentences that sum up a `what-if` report, the most urgent first.

use itertools::Itertools;

use super::{
    SimulationReport, StepStatus, completion::Completion, pods::PodResult, stalls::StuckPod,
    workloads::WorkloadResult,
};
use crate::{
    analysis::{PodOutcome, Rollout, StallKind},
    model::name_some,
    report::{
        blockers, node_words,
        page::Tone,
        words::{agree, count, count_is},
    },
};

pub struct Headline {
    pub tone: Tone,
    pub text: String,
}

impl Headline {
    fn new(tone: Tone, text: impl Into<String>) -> Self {
        let text = text.into();
        Self { tone, text }
    }
}

impl SimulationReport {
    /// Whether the steps get to their end.
    pub(super) fn answer(&self) -> Vec<Headline> {
        let Some(Completion { sentence, .. }) = &self.completion else {
            return self.unfinished_steps();
        };
        let does_harm = self.effects().iter().any(|it| it.tone <= Tone::Caution);
        let headline = if does_harm || !self.goes_well() {
            Headline::new(Tone::Caution, format!("{sentence}, but:"))
        } else if self.runs.agreeing < self.runs.count {
            Headline::new(Tone::Caution, format!("{sentence}."))
        } else {
            Headline::new(Tone::Good, format!("{sentence}."))
        };
        vec![headline]
    }

    pub(super) fn effects(&self) -> Vec<Headline> {
        let effects = [
            self.hung_rollouts(),
            self.refused_workloads(),
            self.outages(),
            self.new_pods(),
            self.stranded_pods(),
            self.backlog(),
            self.disturbance(),
            self.preemptions(),
            self.lost_bare_pods(),
            self.retirements(),
        ];
        let mut effects: Vec<_> = effects.into_iter().flatten().collect();
        effects.extend(self.stuck_pods());
        effects.sort_by_key(|headline| headline.tone);
        effects
    }

    /// What the steps have no part in, as one paragraph.
    pub(super) fn background(&self) -> Option<String> {
        let sentences = [
            self.untouched_backlog(),
            self.before_any_step(),
            self.served_anyway(),
        ];
        let text = sentences.into_iter().flatten().join(" ");
        (!text.is_empty()).then_some(text)
    }

    /// Whether every step is done, and every pod that they make gets a node and starts.
    pub(super) fn goes_well(&self) -> bool {
        self.steps.iter().all(|it| it.status == StepStatus::Done)
            && self.count_affected(|pod| pod.is_new && pod.is_unplaced()) == 0
            && self.effects().iter().all(|it| it.tone != Tone::Bad)
    }

    /// Whether the steps make and remove no pod, so that they can only be meant for those that are
    /// pending.
    pub(super) fn is_about_backlog(&self) -> bool {
        self.only_waits
            || (self.completion.is_none()
                && self.blockers.is_empty()
                && self.count_affected(|pod| !pod.was_pending && !pod.is_daemon) == 0
                && self.count_affected(|pod| pod.is_retired) == 0)
    }

    pub(super) fn has_several_blockers(&self) -> bool {
        let pods = self.blockers.iter().flat_map(|group| &group.pods);
        pods.count() > 1
    }

    /// The pods whose fate is the steps' doing.
    pub(super) fn affected_pods(&self) -> impl Iterator<Item = &PodResult> {
        self.pods
            .iter()
            .filter(|pod| !self.is_apart_from_steps(pod) && !pod.comes_with_node)
    }

    fn count_affected(&self, test: impl Fn(&PodResult) -> bool) -> usize {
        self.affected_pods().filter(|pod| test(pod)).count()
    }

    /// `None` if there are none.
    fn workloads_where(&self, test: fn(&WorkloadResult) -> bool) -> Option<Vec<&WorkloadResult>> {
        let found: Vec<_> = self.workloads.iter().filter(|it| test(it)).collect();
        if found.is_empty() { None } else { Some(found) }
    }

    fn unfinished_steps(&self) -> Vec<Headline> {
        let mut headlines = Vec::new();
        let mut skipped = 0;
        for step in &self.steps {
            match step.status {
                StepStatus::Done => {}
                StepStatus::Blocked if self.has_several_blockers() => {
                    let when = match self.upgrade_progress {
                        Some((done, total)) => format!(" after {done} of {total} nodes"),
                        None => String::new(),
                    };
                    let pods = blockers::extent(&self.blockers);
                    let command = &step.command;
                    let text =
                        format!("`{command}` is blocked{when}. In all, {pods} would hold it up.");
                    headlines.push(Headline::new(Tone::Bad, text));
                }
                StepStatus::Blocked => {
                    let reason = step.reason.as_deref().unwrap_or_default();
                    let text = format!("`{}` is blocked: {reason}.", step.command);
                    headlines.push(Headline::new(Tone::Bad, text));
                }
                StepStatus::Skipped => skipped += 1,
            }
        }
        if skipped > 0 {
            let are = agree(skipped, "is", "are");
            let text = format!("{} after it {are} skipped.", count(skipped, "step"));
            headlines.push(Headline::new(Tone::Bad, text));
        }
        headlines
    }

    fn before_any_step(&self) -> Option<String> {
        let pods = || self.pods.iter().filter(|pod| self.is_apart_from_steps(pod));
        let fitting = pods()
            .filter(|pod| pod.was_pending && !pod.on_new_node)
            .count();
        let victims = pods()
            .filter(|pod| pod.outcome == PodOutcome::Removed)
            .count();
        let pods_fit = count(fitting, "pending pod") + agree(fitting, " fits", " fit");
        if victims > 0 {
            let victims_are = count_is(victims, "pod");
            Some(format!(
                "Before any step, {pods_fit} and {victims_are} preempted."
            ))
        } else if fitting > 0 {
            Some(format!("{pods_fit} already, before any step."))
        } else {
            None
        }
    }

    fn served_anyway(&self) -> Option<String> {
        let apart = self.pods.iter().filter(|pod| self.is_apart_from_steps(pod));
        let served = apart
            .filter(|pod| pod.was_pending && pod.on_new_node)
            .count();
        if served == 0 {
            return None;
        }
        let pods = count(served, "pending pod");
        Some(format!("{pods} would get a new node without any step."))
    }

    /// Whether the steps are about other pods, and get none of the backlog a node.
    fn leaves_backlog_be(&self) -> bool {
        let is_placed = |pod: &PodResult| pod.was_pending && pod.node.is_some();
        !self.is_about_backlog() && self.count_affected(is_placed) == 0
    }

    fn untouched_backlog(&self) -> Option<String> {
        let waiting = self.count_affected(|pod| pod.was_pending && pod.is_unplaced());
        if waiting == 0 || !self.leaves_backlog_be() {
            return None;
        }
        let were = agree(
            waiting,
            "was pending before, and still is",
            "were pending before, and still are",
        );
        Some(format!("{} {were}.", count(waiting, "pod")))
    }

    /// Whether the running pods that the steps remove are all made anew and start, and no others.
    fn only_moves_pods(&self) -> bool {
        let stays = |pod: &PodResult| pod.is_new && pod.outcome != PodOutcome::Removed;
        let has_moved = |pod: &PodResult| {
            pod.was_running && !pod.is_retired && pod.node.is_some() && !pod.never_starts
        };
        self.count_affected(stays) > 0
            && self.count_affected(|pod| stays(pod) && !has_moved(pod)) == 0
    }

    /// Whether new pods stay pending, and each only as far as the input shows.
    fn are_new_pending_pods_unknown(&self) -> bool {
        let stuck = self.count_affected(|pod| pod.is_new && pod.is_unplaced());
        stuck > 0 && stuck == self.count_affected(|pod| pod.is_new && pod.is_unknown())
    }

    fn hung_rollouts(&self) -> Option<Headline> {
        let hung = self.workloads_where(|it| it.rollout == Rollout::Hung)?;
        let hangs = if self.are_new_pending_pods_unknown() {
            "may hang"
        } else {
            "hangs"
        };
        let text = format!("The rollout of {} {hangs}{}.", names(&hung), why(&hung));
        Some(Headline::new(Tone::Bad, text))
    }

    fn refused_workloads(&self) -> Option<Headline> {
        let refused = self.workloads_where(|it| it.refused && it.rollout != Rollout::Hung)?;
        let fall = agree(refused.len(), "falls", "fall");
        let text = format!("{} {fall} short{}.", names(&refused), why(&refused));
        Some(Headline::new(Tone::Bad, text))
    }

    /// One sentence for each kind.
    fn stuck_pods(&self) -> Vec<Headline> {
        let mut headlines = Vec::new();
        for pods in self.stuck.chunk_by(|one, next| one.kind == next.kind) {
            let first = &pods[0];
            if pods.len() == 1 && self.is_told_with_rollout(first) {
                continue;
            }
            let tone = match first.kind {
                StallKind::NotStarting | StallKind::OnDeadNode | StallKind::EvictedAgain => {
                    Tone::Bad
                }
                StallKind::Terminating | StallKind::Returned => Tone::Caution,
            };
            let sentence = first.sentence(&first.pod.to_string(), pods.len());
            headlines.push(Headline::new(tone, sentence + "."));
        }
        headlines
    }

    fn is_told_with_rollout(&self, pod: &StuckPod) -> bool {
        let hung = self.workloads_where(|it| it.rollout == Rollout::Hung);
        hung.is_some_and(|hung| why(&hung).ends_with(&pod.sentence(&pod.pod.name, 1)))
    }

    fn outages(&self) -> Option<Headline> {
        let down = self.workloads_where(WorkloadResult::has_outage)?;
        let have = agree(down.len(), "has", "have");
        let text = format!("{} {have} no available pod at some point.", names(&down));
        Some(Headline::new(Tone::Caution, text))
    }

    fn preemptions(&self) -> Option<Headline> {
        let victims: Vec<_> = self.affected_pods().flat_map(|pod| &pod.victims).collect();
        if victims.is_empty() {
            return None;
        }
        let text = format!("Preempted: {}.", name_some(victims.iter()));
        Some(Headline::new(Tone::Caution, text))
    }

    /// One that was deleted on purpose is no loss.
    fn lost_bare_pods(&self) -> Option<Headline> {
        let is_lost = |pod: &&PodResult| {
            pod.was_running
                && pod.outcome == PodOutcome::Removed
                && pod.owner.is_none()
                && !pod.was_deleted
        };
        let lost: Vec<_> = self.affected_pods().filter(is_lost).collect();
        if lost.is_empty() {
            return None;
        }
        let names = name_some(lost.iter().map(|pod| pod.pod));
        let text = format!("Lost for good, having no controller: {names}.");
        Some(Headline::new(Tone::Caution, text))
    }

    fn retirements(&self) -> Option<Headline> {
        let retired = self.count_affected(|pod| pod.is_retired && pod.was_running);
        if retired == 0 {
            return None;
        }
        let text = format!("A rollout or scale-down retires {}.", count(retired, "pod"));
        Some(Headline::new(Tone::Plain, text))
    }

    fn new_pods(&self) -> Option<Headline> {
        let created = self.count_affected(|pod| pod.is_new && pod.outcome != PodOutcome::Removed);
        if created == 0 || self.only_moves_pods() {
            return None;
        }
        let additional = self.count_affected(|pod| pod.is_new && pod.replaces.is_none());
        let pods = if additional > 0 {
            count(created, "new pod")
        } else {
            count(created, "recreated pod")
        };
        let stuck = self.count_affected(|pod| pod.is_new && pod.is_unplaced());
        let unstarted = self.count_affected(|pod| pod.is_new && pod.never_starts);
        let headline = if stuck == 0 && unstarted > 0 {
            let text = if unstarted == created {
                format!("{pods} would be scheduled, but would not start.")
            } else {
                format!("{pods} would be scheduled, but {unstarted} would not start.")
            };
            Headline::new(Tone::Caution, text)
        } else if stuck == 0 {
            Headline::new(Tone::Good, format!("{pods} would be scheduled."))
        } else if self.are_new_pending_pods_unknown() {
            let text = format!("It is unknown whether {stuck} of {pods} would get a node.");
            Headline::new(Tone::Caution, text)
        } else if stuck == created {
            Headline::new(Tone::Bad, format!("{pods} would be left pending."))
        } else {
            let text = format!("{stuck} of {pods} would be left pending.");
            Headline::new(Tone::Bad, text)
        };
        Some(headline)
    }

    fn stranded_pods(&self) -> Option<Headline> {
        let stranded = self.count_affected(|pod| pod.outcome == PodOutcome::Stranded);
        if stranded == 0 {
            return None;
        }
        let pods = count(stranded, "pod");
        let are = agree(stranded, "is", "are");
        let they_wait = agree(stranded, "it waits", "they wait");
        let text = format!(
            "{pods} would fit but {are} not requeued: {they_wait} up to 5m30s for the scheduler's \
             periodic flush."
        );
        Some(Headline::new(Tone::Caution, text))
    }

    /// About the pods that were pending in the input.
    fn backlog(&self) -> Option<Headline> {
        if self.pods.iter().all(|pod| !pod.was_pending && !pod.is_new) {
            return Some(Headline::new(Tone::Good, "No pod is pending."));
        }
        let ending_as =
            |outcome| self.count_affected(|pod| pod.was_pending && pod.outcome == outcome);
        let scheduled = ending_as(PodOutcome::Scheduled);
        let all = scheduled + ending_as(PodOutcome::Pending) + ending_as(PodOutcome::Gated);
        if all == 0 || self.leaves_backlog_be() {
            return None;
        }
        // Stranded pods have a sentence of their own.
        let pods = if ending_as(PodOutcome::Stranded) > 0 {
            count(all, "other pending pod")
        } else {
            count(all, "pending pod")
        };
        let tone = if scheduled > 0 {
            Tone::Good
        } else {
            Tone::Plain
        };
        let mut text = format!("{scheduled} of {pods} would be scheduled.");
        let unknown = self.count_affected(|pod| pod.was_pending && pod.is_unknown());
        if unknown > 0 {
            text += &format!(" For {unknown} it is unknown.");
        }
        Some(Headline::new(tone, text))
    }

    /// About the pods that were running in the input.
    fn disturbance(&self) -> Option<Headline> {
        let is_displaced = |pod: &PodResult| {
            pod.was_running
                && pod.outcome == PodOutcome::Removed
                && !pod.is_new
                && !pod.is_incidental()
        };
        // A pod whose name is used again has no entry of its own, so its replacement counts.
        let replaces_namesake =
            |pod: &PodResult| pod.was_running && !pod.is_retired && pod.replaces == Some(pod.pod);
        let removed = self.count_affected(|pod| is_displaced(pod) || replaces_namesake(pod));
        if removed == 0 {
            if self.count_affected(|pod| pod.is_incidental() && pod.was_running) > 0 {
                return None;
            }
            return Some(Headline::new(Tone::Plain, "No running pod is disturbed."));
        }

        let lost = self.count_affected(|pod| is_displaced(pod) && pod.replaced_by.is_none());
        let pods_are = count_is(removed, "running pod");
        if lost == 0 && self.only_moves_pods() {
            let landed = self
                .affected_pods()
                .filter(|pod| pod.is_new && pod.node.is_some());
            let nodes = node_words::by_pool_and_zone(landed.filter_map(|pod| pod.site));
            let they_land = agree(removed, "It lands", "They land");
            let text = format!("{pods_are} removed and recreated. {they_land} on {nodes}.");
            return Some(Headline::new(Tone::Plain, text));
        }
        let text = if lost == 0 {
            format!("{pods_are} removed and recreated.")
        } else if lost == removed {
            format!("{pods_are} removed and not recreated.")
        } else {
            let are = agree(lost, "is", "are");
            format!("{pods_are} removed, and {lost} of them {are} not recreated.")
        };
        Some(Headline::new(Tone::Caution, text))
    }
}

fn names(workloads: &[&WorkloadResult]) -> String {
    name_some(workloads.iter().map(|workload| &workload.workload))
}

/// The end of a sentence that gives the reason, if it is about only one workload.
fn why(workloads: &[&WorkloadResult]) -> String {
    if let [only] = workloads
        && let Some(reason) = only.reason.as_deref()
    {
        return format!(": {reason}");
    }
    String::new()
}
