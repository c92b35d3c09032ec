//! Lays the answer out: the verdict, a short entry for each domain, and the worst one in detail.

use std::{cmp::Reverse, fmt::Display};

use itertools::Itertools;

use super::{
    ChangeResult, DOMAINS_SHOWN, DomainResult, OutageResult, ResilienceReport, WorkloadResult,
};
use crate::{
    analysis::resilience::{Brake, Disruption, Health},
    model::{Key, name_some},
    report::{
        Detail, Page,
        page::{Cell, Tone},
        words::{agree, count, domain_kind},
    },
};

const WORKLOADS_SHOWN: usize = 8;
/// A trial starts once the change has come to rest, but `then` goes on at once.
const LET_CHANGE_SETTLE: &str = "wait 1h";

impl ResilienceReport {
    pub(super) fn write(&self, page: &mut Page, detail: Detail) {
        if let Some(outage) = &self.outage {
            outage.write(page, detail);
        }
        if let Some(change) = &self.change {
            change.write_trouble(page, detail);
            if change.blocked.is_some() {
                self.write_command(page, "To see the change in full:", None);
                return;
            }
        }
        self.write_verdict(page);
        self.write_cautions(page, detail);
        self.write_autoscaling(page);
        self.write_unlabelled_nodes(page, detail);
        self.write_table(page, detail);
        self.write_details(page, detail);
        if let Some(worst) = self.domains.first()
            && !worst.is_unharmed()
        {
            let has_more = self.domains[1..].iter().any(|it| !it.is_unharmed());
            let title = if has_more && !detail.is_wide() {
                "-o wide gives these details for the others. To see the worst in full:"
            } else {
                "To see the worst in full:"
            };
            self.write_command(page, title, Some(worst));
        }
    }

    /// What one domain is called.
    fn noun(&self) -> String {
        match self.by.as_deref().map(domain_kind) {
            None => "node".into(),
            Some(kind @ ("node" | "zone" | "region")) => kind.into(),
            Some(label) => format!("{label} group"),
        }
    }

    fn write_verdict(&self, page: &mut Page) {
        let noun = self.noun();
        let verb = match self.disruption {
            Disruption::Fail => "fail",
            Disruption::Delete => "be deleted",
            Disruption::Drain => "be drained",
        };
        let when = if self.change.is_some() {
            " after the change"
        } else {
            ""
        };
        let all = count(self.domains.len(), &noun);
        let fatal = self.domains.iter().filter(|it| !it.survives).count();
        if fatal > 0 {
            page.headline(
                Tone::Bad,
                format!("{fatal} of {all} cannot {verb} safely{when}."),
            );
            return;
        }
        if self.outage.is_some() {
            page.text(format!("No {noun} adds to that harm in its own trial."));
            return;
        }
        let subject = if self.domains.len() == 1 {
            format!("The one {noun}")
        } else {
            format!("Any one of {all}")
        };
        page.headline(Tone::Good, format!("{subject} can {verb} safely{when}."));
    }

    /// What does not fail the check, but is worth knowing.
    fn write_cautions(&self, page: &mut Page, detail: Detail) {
        let lost = self.domains.iter().flat_map(|domain| &domain.lost);
        let lost = lost.unique().collect_vec();
        if !lost.is_empty() {
            let pods = count(lost.len(), "pod");
            let have = agree(lost.len(), "has", "have");
            let names = list(&lost, detail);
            page.headline(
                Tone::Caution,
                format!("{pods} {have} no controller, and would not come back: {names}."),
            );
        }
        let workloads = self.domains.iter().flat_map(|domain| &domain.workloads);
        let interrupted = workloads
            .filter(|it| it.loses_every_pod && it.state != Health::Down)
            .unique_by(|it| &it.workload)
            .map(WorkloadResult::short_name)
            .collect_vec();
        if self.disruption == Disruption::Fail && !interrupted.is_empty() {
            let workloads = count(interrupted.len(), "workload");
            let names = list(&interrupted, detail);
            page.text(format!(
                "{workloads} would have no pod until eviction replaces one: {names}."
            ));
        }
    }

    fn write_autoscaling(&self, page: &mut Page) {
        if self.autoscaling.nodes_added > 0 {
            let nodes = count(self.autoscaling.nodes_added, "node");
            page.text(format!(
                "Autoscaling first adds {nodes} for pods that are pending already."
            ));
        }
        // Of domains that need as many nodes, this names the worst, which is the first.
        let costliest = self.domains.iter().min_by_key(|it| Reverse(it.nodes_added));
        if let Some(domain) = costliest
            && domain.nodes_added > 0
        {
            let nodes = count(domain.nodes_added, "node");
            let name = domain.name;
            page.text(format!(
                "Autoscaling adds at most {nodes}, to make up for {name}."
            ));
        }
        let at_max = self.domains.iter().filter(|domain| domain.at_max);
        let at_max = at_max.map(|domain| domain.name).collect_vec();
        if !at_max.is_empty() {
            let names = name_some(at_max.iter());
            page.headline(
                Tone::Caution,
                format!("Autoscaling reaches a maximum in making up for {names}."),
            );
        }
    }

    fn write_unlabelled_nodes(&self, page: &mut Page, detail: Detail) {
        let lacking = self.unlabelled_nodes.len();
        if let Some(label) = &self.by
            && lacking > 0
        {
            let nodes = count(lacking, "node");
            let lack = agree(lacking, "lacks", "lack");
            let are = agree(lacking, "is", "are");
            let names = list(&self.unlabelled_nodes, detail);
            page.text(format!(
                "{nodes} {lack} {label} and {are} not tried: {names}."
            ));
        }
    }

    fn write_table(&self, page: &mut Page, detail: Detail) {
        let harmful = self.domains.iter().filter(|it| !it.is_unharmed()).count();
        let shown = if detail.is_wide() || self.domains.len() <= DOMAINS_SHOWN {
            self.domains.len()
        } else {
            harmful.min(DOMAINS_SHOWN)
        };
        let title = if self.by.is_some() { "DOMAIN" } else { "NODE" };
        let rows = self.domains[..shown].iter().flat_map(DomainResult::rows);
        page.table(&[title, "SURVIVES", "HARM"], rows, None);
        let hidden = self.domains.len() - shown;
        if shown > 0 && hidden > 0 {
            let with_harm = harmful - shown;
            page.aside(format!(
                "... and {hidden} more, {with_harm} with harm; -o wide shows all."
            ));
        }
    }

    /// A brief page has only the worst domain's.
    fn write_details(&self, page: &mut Page, detail: Detail) {
        let harmful = self.domains.iter().filter(|it| !it.is_unharmed());
        for domain in harmful.take(detail.limit(1).unwrap_or(usize::MAX)) {
            let name = domain.name;
            let title = match self.disruption {
                Disruption::Fail => format!("If {name} fails:"),
                Disruption::Delete => format!("If {name} is deleted:"),
                Disruption::Drain => format!("If {name} is drained:"),
            };
            page.gap();
            page.headline(Tone::Plain, title);
            domain.write_pods(page, detail);
            domain.write_effect_of_deleting(page);
            domain.write_workloads(page, detail);
        }
    }

    /// The `what-if` that makes the change, and then loses the domain.
    fn write_command(&self, page: &mut Page, title: &str, domain: Option<&DomainResult>) {
        let mut invocation = self.header.invocation().clone();
        let mut steps = Vec::new();
        if let Some(change) = &self.change {
            invocation = invocation.in_namespace();
            steps.clone_from(&change.steps);
        }
        if let Some(domain) = domain {
            invocation = invocation.with(domain.autoscale.clone());
            if !steps.is_empty() {
                steps.push(LET_CHANGE_SETTLE.into());
            }
            steps.push(domain.step.clone());
        }
        page.gap();
        page.text(title);
        page.verbatim(invocation.what_if(&steps));
    }
}

/// All the names on a wide page, and the first few on a brief one.
fn list(names: &[impl Display], detail: Detail) -> String {
    match detail {
        Detail::Wide => names.iter().join(", "),
        Detail::Brief => name_some(names.iter()),
    }
}

impl OutageResult {
    fn write(&self, page: &mut Page, detail: Detail) {
        let pods_by_harm = [
            ("pending", &self.pending),
            ("not recreated", &self.not_recreated),
            ("not started", &self.not_started),
            ("not evicted", &self.not_evicted),
            ("stuck", &self.stuck),
        ];
        for (harm, pods) in pods_by_harm {
            if pods.is_empty() {
                continue;
            }
            let names = list(pods, detail);
            let pods = count(pods.len(), "pod");
            page.headline(
                Tone::Bad,
                format!("Nodes that are down already leave {pods} {harm}: {names}."),
            );
        }
    }
}

impl ChangeResult {
    fn write_trouble(&self, page: &mut Page, detail: Detail) {
        if let Some(reason) = &self.blocked {
            page.headline(Tone::Bad, "The change is blocked, so no loss is tried.");
            page.text(reason);
            return;
        }
        if !self.pending.is_empty() {
            let pods = count(self.pending.len(), "pod");
            let names = list(&self.pending, detail);
            page.headline(
                Tone::Bad,
                format!("The change itself leaves {pods} pending: {names}."),
            );
        }
        if !self.refused.is_empty() {
            let workloads = count(self.refused.len(), "workload");
            page.headline(
                Tone::Bad,
                format!("The change itself leaves the pods of {workloads} refused."),
            );
            page.text(list(&self.refused, detail));
        }
    }
}

impl DomainResult {
    /// The pods by what happens to them, worst first.
    fn pods_by_harm(&self) -> [(&'static str, &[Key]); 8] {
        [
            ("pending", &self.pending),
            ("not recreated", &self.not_recreated),
            ("not started", &self.not_started),
            ("not evicted", &self.not_evicted),
            ("stuck", &self.stuck),
            ("lost for good", &self.lost),
            ("stranded", &self.stranded),
            ("preempted", &self.preempted),
        ]
    }

    fn hurt_workloads(&self) -> impl Iterator<Item = &WorkloadResult> {
        let workloads = self.workloads.iter();
        workloads.filter(|it| it.available < it.available_before)
    }

    fn is_unharmed(&self) -> bool {
        self.survives && self.pods_by_harm().iter().all(|(_, pods)| pods.is_empty())
    }

    fn verdict(&self) -> Cell {
        if !self.survives {
            Cell("no".into(), Tone::Bad)
        } else if self.is_unharmed() {
            Cell("yes".into(), Tone::Good)
        } else {
            Cell("yes".into(), Tone::Caution)
        }
    }

    /// One row for each of its worst workloads, and one that counts its pods. Only the first names
    /// the domain.
    fn rows(&self) -> Vec<Vec<Cell>> {
        let mut harms: Vec<Cell> = Vec::new();
        if self.blocked.is_some() {
            harms.push("drain hangs".into());
        }
        if let Some(worst) = self.hurt_workloads().next() {
            let Cell(state, tone) = state_cell(worst.state);
            let mut text = format!("{state}: {}", worst.short_name());
            let alike = self.hurt_workloads().filter(|it| it.state == worst.state);
            let others = alike.count() - 1;
            if others > 0 {
                text += &format!(" and {others} more");
            }
            harms.push(Cell(text, tone));
        }
        harms.push(self.pod_counts().into());

        let mut rows = Vec::new();
        for harm in harms {
            if rows.is_empty() {
                rows.push(vec![self.name.into(), self.verdict(), harm]);
            } else {
                rows.push(vec![Cell::default(), Cell::default(), harm]);
            }
        }
        rows
    }

    /// Such as `2 pods pending, 1 stuck, 5 moved`.
    fn pod_counts(&self) -> String {
        let counts = self.pods_by_harm().map(|(harm, pods)| (harm, pods.len()));
        let mut parts = Vec::new();
        for (harm, pods) in counts.into_iter().chain([("moved", self.moved)]) {
            if pods == 0 {
                continue;
            }
            if parts.is_empty() {
                parts.push(format!("{} {harm}", count(pods, "pod")));
            } else {
                parts.push(format!("{pods} {harm}"));
            }
        }
        if parts.is_empty() {
            return "no pod moved".into();
        }
        parts.join(", ")
    }

    fn write_pods(&self, page: &mut Page, detail: Detail) {
        if let Some(reason) = &self.blocked {
            page.text(format!("The drain hangs: {reason}"));
        }
        match self.brake {
            Some(Brake::EveryNode) => {
                page.text("Every node is down, so the node controller evicts nothing.");
            }
            Some(Brake::MostOfZone) => {
                page.text("Most of a zone is down, so the node controller stops evicting there.");
            }
            None if !self.not_evicted.is_empty() => {
                page.text("A pod that tolerates an unreachable node for ever is never replaced.");
            }
            None => {}
        }
        // The cause is that of the first pod of the first list.
        let mut cause = self.cause.as_ref();
        for (harm, pods) in self.pods_by_harm() {
            let Some(first) = pods.first() else {
                continue;
            };
            page.text(format!("{} {harm}: {}", pods.len(), list(pods, detail)));
            if let Some(cause) = cause.take() {
                page.text(format!("Why, for {}: {cause}", first.name));
            }
        }
    }

    fn write_effect_of_deleting(&self, page: &mut Page) {
        let Some(after) = &self.after_delete else {
            return;
        };
        let lists = [
            ("pending pod", &self.pending),
            ("missing pod", &self.not_recreated),
            ("unstarted pod", &self.not_started),
            ("unevicted pod", &self.not_evicted),
            ("stuck pod", &self.stuck),
        ];
        let mut down = 0;
        // Named by kind, since a pod that is lost for good does not come back with them.
        let mut kinds = Vec::new();
        for (kind, pods) in lists {
            down += pods.len();
            if !pods.is_empty() {
                kinds.push(format!("the {kind}{}", agree(pods.len(), "", "s")));
            }
        }
        let still_down = after.pending.len() + after.not_recreated.len() + after.not_started.len();
        let effect = if still_down == 0 {
            format!("brings {} back", kinds.join(" and "))
        } else if still_down < down {
            format!("leaves {still_down} of {down} pods down")
        } else {
            "does not help".into()
        };
        let nodes = agree(self.nodes, "Node", "Nodes");
        page.text(format!("Deleting the {nodes} {effect}."));
    }

    fn write_workloads(&self, page: &mut Page, detail: Detail) {
        let mut header = vec!["WORKLOAD", "STATE", "AVAILABLE"];
        if self.after_delete.is_some() {
            header.push("IF DELETED");
        }
        let workloads = match detail {
            Detail::Wide => self.workloads.iter().collect_vec(),
            Detail::Brief => self.hurt_workloads().collect_vec(),
        };
        let rows = workloads.into_iter().map(|workload| {
            let name = match detail {
                Detail::Wide => workload.workload.clone(),
                Detail::Brief => workload.short_name(),
            };
            let mut row = vec![
                name.into(),
                state_cell(workload.state),
                format!("{} of {}", workload.available, workload.available_before).into(),
            ];
            row.extend(workload.state_after_delete.map(state_cell));
            row
        });
        page.table(&header, rows, detail.limit(WORKLOADS_SHOWN));
    }
}

impl WorkloadResult {
    /// Without its kind.
    fn short_name(&self) -> String {
        self.workload.split('/').step_by(2).join("/")
    }
}

fn state_cell(state: Health) -> Cell {
    match state {
        Health::Down => Cell("down".into(), Tone::Bad),
        Health::BelowBudget => Cell("below budget".into(), Tone::Bad),
        Health::Degraded => Cell("degraded".into(), Tone::Caution),
        Health::Up => Cell("up".into(), Tone::Good),
    }
}
