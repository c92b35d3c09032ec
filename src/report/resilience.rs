//! The answer of `resilience`.

use std::{cmp::Reverse, fmt::Display};

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;

use super::{
    Detail, Header, Page, Report, Source,
    autoscaling::Autoscaling,
    causes,
    page::{Cell, Tone},
    words::{agree, count, domain_kind},
};
use crate::{
    analysis::resilience::{Disruption, DomainLoss, DownReason, Resilience, unlabelled},
    model::{Key, PodId, name_some},
    simulation::Simulation,
};

const DOMAINS_SHOWN: usize = 20;

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ResilienceReport {
    #[serde(flatten)]
    header: Header,
    /// Whether every domain is survived.
    survives: bool,
    /// The label whose values are the domains; null if each node is one.
    by: Option<String>,
    /// Whether the nodes are drained, and not deleted.
    drain: bool,
    /// The nodes that lack that label, and so are never lost.
    unlabelled_nodes: Vec<&'static str>,
    /// What is added for the pods that are pending already, before any loss.
    #[serde(flatten)]
    autoscaling: Autoscaling,
    /// Worst first.
    domains: Vec<DomainResult>,
}

/// Pods are named as they ran before, not by their replacements.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct DomainResult {
    /// The node, or the label's value.
    name: &'static str,
    /// How many nodes it has.
    nodes: usize,
    /// The what-if step that was simulated.
    step: String,
    /// False if a pod is pending or not recreated, or the drain hangs.
    survives: bool,
    /// The pods whose replacements get no node.
    #[schemars(with = "Vec<String>")]
    pending: Vec<Key>,
    /// The pods that their workloads want back but cannot create.
    #[schemars(with = "Vec<String>")]
    not_recreated: Vec<Key>,
    /// The pods that have no controller to bring them back.
    #[schemars(with = "Vec<String>")]
    lost: Vec<Key>,
    /// The pods whose replacements get a node only at the periodic flush.
    #[schemars(with = "Vec<String>")]
    stranded: Vec<Key>,
    /// The pods that are preempted to make room.
    #[schemars(with = "Vec<String>")]
    preempted: Vec<Key>,
    /// How many pods are replaced on other nodes without such a wait.
    moved: usize,
    /// How many more nodes `--autoscale` adds because of this loss.
    nodes_added: usize,
    /// Whether a node group is then at its maximum.
    at_max: bool,
    /// Why the drain hangs.
    blocked: Option<String>,
    /// Why the first pod that is pending, or else not recreated, is so. Given for the twenty worst domains.
    cause: Option<String>,
    /// The `--autoscale` flags of the groups that outlive it.
    #[serde(skip)]
    autoscale: Vec<String>,
}

impl ResilienceReport {
    /// `by` is the label whose values are the domains.
    pub fn new(
        resilience: Resilience,
        by: Option<String>,
        disruption: Disruption,
        source: &Source,
    ) -> Self {
        let Resilience {
            base,
            losses,
            notes,
        } = resilience;
        let domains = losses
            .into_iter()
            .map(|loss| DomainResult::new(&base, loss))
            .collect_vec();
        let unlabelled_nodes = match &by {
            Some(label) => unlabelled(base.cluster(), label),
            None => Vec::new(),
        };
        Self {
            header: Header::new("Resilience", source, &base, &notes),
            survives: domains.iter().all(|domain| domain.survives),
            by,
            drain: disruption == Disruption::Drain,
            unlabelled_nodes,
            autoscaling: Autoscaling::of(&base),
            domains,
        }
    }

    /// How many of the worst domains need a cause. Finding one runs every filter on every node, so
    /// it is done only for the rows that are shown.
    pub fn causes_shown(detail: Detail) -> Option<usize> {
        detail.limit(DOMAINS_SHOWN)
    }

    /// Words a domain's cause.
    pub fn describe(reason: DownReason<'_>) -> String {
        match reason {
            DownReason::Refused(message) => message,
            DownReason::HeldBack => "its controller holds the replacement back".into(),
            DownReason::NotQueued(pod) => causes::unqueued(pod),
            DownReason::Gated(reason) => reason.into(),
            DownReason::Unschedulable {
                failure,
                rejections,
            } => causes::of_failure(failure, &rejections),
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
        let verb = if self.drain { "drained" } else { "lost" };
        let all = count(self.domains.len(), &noun);
        let fatal = self.domains.iter().filter(|it| !it.survives).count();
        if fatal > 0 {
            page.headline(
                Tone::Bad,
                format!("{fatal} of {all} cannot be {verb} safely."),
            );
            return;
        }
        let subject = if self.domains.len() == 1 {
            format!("The one {noun}")
        } else {
            format!("Any one of {all}")
        };
        page.headline(
            Tone::Good,
            format!("{subject} can be {verb} with no pod left pending."),
        );
    }

    fn write_lost_pods(&self, page: &mut Page) {
        let lost = self.domains.iter().flat_map(|domain| &domain.lost);
        let lost = lost.unique().count();
        if lost == 0 {
            return;
        }
        let pods = count(lost, "pod");
        let have = agree(lost, "has", "have");
        page.headline(
            Tone::Caution,
            format!("{pods} {have} no controller, and would not come back."),
        );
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
        let rows = self.domains[..shown]
            .iter()
            .flat_map(|domain| domain.rows(detail));
        page.table(&[title, "SURVIVES", "MOVED", "HARM", "PODS"], rows, None);
        let hidden = self.domains.len() - shown;
        if shown > 0 && hidden > 0 {
            let with_harm = harmful - shown;
            page.aside(format!(
                "... and {hidden} more, {with_harm} with harm; -o wide shows all."
            ));
        }
    }

    fn write_command_for_worst(&self, page: &mut Page) {
        if let Some(worst) = self.domains.first()
            && !worst.is_unharmed()
        {
            let invocation = self.header.invocation().with(worst.autoscale.clone());
            page.gap();
            page.text("To see the worst in full:");
            page.verbatim(invocation.what_if(std::slice::from_ref(&worst.step)));
        }
    }
}

/// All the names on a wide page, and the first few on a brief one.
fn list(names: &[impl Display], detail: Detail) -> String {
    match detail {
        Detail::Wide => names.iter().join(", "),
        Detail::Brief => name_some(names.iter()),
    }
}

impl DomainResult {
    fn new(base: &Simulation, loss: DomainLoss) -> Self {
        let DomainLoss {
            domain,
            harm,
            cause,
        } = loss;
        let keys = |pods: &[PodId]| {
            pods.iter()
                .map(|&id| base.cluster().pod(id).key())
                .collect()
        };
        let mut autoscale = Vec::new();
        for group in base.node_groups() {
            let is_out = domain.outage().is_some_and(|label| group.is_in(label));
            if !is_out {
                autoscale.extend(["--autoscale".into(), group.as_flag()]);
            }
        }
        Self {
            name: domain.name,
            nodes: domain.node_count,
            step: domain.step.text,
            survives: harm.is_survived(),
            pending: keys(&harm.pending),
            not_recreated: keys(&harm.not_recreated),
            lost: keys(&harm.lost),
            stranded: keys(&harm.stranded),
            preempted: keys(&harm.preempted),
            moved: harm.moved.len(),
            nodes_added: harm.nodes_added,
            at_max: harm.is_at_max,
            blocked: harm.blocked,
            cause,
            autoscale,
        }
    }

    /// The pods by what happens to them, worst first.
    fn pods_by_harm(&self) -> [(&'static str, &[Key]); 5] {
        [
            ("pending", &self.pending),
            ("not recreated", &self.not_recreated),
            ("lost for good", &self.lost),
            ("stranded", &self.stranded),
            ("preempted", &self.preempted),
        ]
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

    /// The HARM and PODS cells, for each kind of harm.
    fn harm_cells(&self, detail: Detail) -> Vec<[Cell; 2]> {
        let mut cells = Vec::new();
        if let Some(reason) = &self.blocked {
            cells.push(["drain hangs".into(), reason.into()]);
        }
        // The cause is that of the first pod of the first list.
        let mut cause = self.cause.as_ref();
        for (harm, pods) in self.pods_by_harm() {
            let Some(first) = pods.first() else {
                continue;
            };
            let names = list(pods, detail);
            let text = match cause.take() {
                Some(cause) if pods.len() == 1 => format!("{names}: {cause}"),
                Some(cause) => format!("{names} ({}: {cause})", first.name),
                None => names,
            };
            cells.push([format!("{} {harm}", pods.len()).into(), text.into()]);
        }
        if cells.is_empty() {
            cells.push(["none".into(), Cell::default()]);
        }
        cells
    }

    /// One row for each kind of harm. Only the first names the domain.
    fn rows(&self, detail: Detail) -> Vec<Vec<Cell>> {
        let mut rows = Vec::new();
        for harm_cells in self.harm_cells(detail) {
            let mut row = if rows.is_empty() {
                vec![
                    self.name.into(),
                    self.verdict(),
                    self.moved.to_string().into(),
                ]
            } else {
                vec![Cell::default(); 3]
            };
            row.extend(harm_cells);
            rows.push(row);
        }
        rows
    }
}

impl Report for ResilienceReport {
    fn header(&self) -> &Header {
        &self.header
    }

    fn has_passed(&self) -> bool {
        self.survives
    }

    fn render(&self, page: &mut Page, detail: Detail) {
        self.write_verdict(page);
        self.write_lost_pods(page);
        self.write_autoscaling(page);
        self.write_unlabelled_nodes(page, detail);
        self.write_table(page, detail);
        self.write_command_for_worst(page);
    }
}
