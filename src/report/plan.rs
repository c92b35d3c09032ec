//! The answer of `plan`.

use std::{cmp::Reverse, sync::Arc};

use itertools::Itertools;
use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Serialize;

use super::{
    Detail, Header, Page, Report, Source,
    page::{Cell, Part, Tone},
    pictures::{Course, Picture},
    simulation::pods::PodResult,
    words::{agree, amount, count},
};
use crate::{
    analysis::{
        PendingReasons,
        plan::{Plan, ScaleUp},
    },
    autoscalers::MOST_NEW_NODES,
    model::{Key, Notes, PodId, Quantity, Symbol, name_some, requests},
    simulation::kubectl::Status,
};

const CAUSES_SHOWN: usize = 8;

/// How few new nodes leave nothing pending.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "Plan")]
pub struct PlanReport {
    #[serde(flatten)]
    header: Header,
    /// The answer for the first `--like` and machine type.
    #[serde(flatten)]
    first: Sizing,
    /// The answer for each `--like` and machine type, in the order given. Empty if there is only one.
    alternatives: Vec<Sizing>,
}

#[derive(Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Sizing {
    /// The node, file or pool that is copied.
    like: String,
    /// The `--instance-type`, if one was given.
    instance_type: Option<String>,
    /// `like`, and how the new nodes differ from it.
    #[serde(skip)]
    title: String,
    /// How the new nodes are spread. Empty if they have no zone.
    zones: Vec<ZoneCount>,
    /// The new nodes' allocatable CPU in all, in thousandths.
    cpu_millis: i64,
    /// The new nodes' allocatable memory in all.
    memory_bytes: i64,
    /// What the new nodes cost for an hour; null unless their prices were given.
    price: Option<f64>,
    /// The fewest nodes that do all the good that such nodes can.
    nodes_needed: usize,
    /// Whether with them every step finishes and no pod at all is pending.
    complete: bool,
    /// Whether the search ended at its limit, so that more nodes might still help.
    at_limit: bool,
    /// The pods that no number of such nodes would help.
    unhelped: Vec<LeftPending>,
    /// The new nodes' own DaemonSet pods that do not fit there.
    pending_daemon_pods: Vec<LeftPending>,
    /// The step that is blocked even so.
    blocked: Option<BlockedStep>,
    /// What goes wrong with one node fewer; null if none is needed.
    with_one_fewer: Option<OneFewer>,
    /// The what-if steps that show the answer.
    steps: Vec<String>,
    /// The command line that runs them.
    command: String,
    #[serde(skip)]
    course: Course,
}

#[derive(Clone, Serialize, JsonSchema)]
struct ZoneCount {
    zone: String,
    nodes: usize,
}

#[derive(Clone, Serialize, JsonSchema)]
struct LeftPending {
    #[schemars(with = "String")]
    pod: Key,
    cause: Arc<str>,
}

#[derive(Clone, Serialize, JsonSchema)]
struct BlockedStep {
    command: String,
    reason: String,
}

#[derive(Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct OneFewer {
    /// How many pods are pending, those that no node helps included.
    pending: usize,
    /// How many steps are blocked or skipped.
    unfinished_steps: usize,
}

impl PlanReport {
    /// There is at least one plan.
    pub fn of(plans: &[(Plan, PendingReasons)], source: &Source) -> Self {
        let mut notes = Notes::default();
        let mut alternatives = Vec::new();
        for (plan, reasons) in plans {
            notes.absorb(plan.notes.clone());
            alternatives.push(Sizing::of(plan, reasons, source));
        }
        let first = alternatives[0].clone();
        if alternatives.len() == 1 {
            alternatives.clear();
        }
        Self {
            header: Header::new("Plan", source, &plans[0].0.best.what_if.after, &notes),
            first,
            alternatives,
        }
    }

    fn write_verdict(&self, page: &mut Page) {
        let all = &self.alternatives;
        // Most clusters have a pod that no node helps, so the best choices need not be complete.
        let best = all.iter().min_set_by_key(|it| it.trouble());
        let choices = format!("{} of {} choices", best.len(), all.len());
        if all.iter().all(|it| it.nodes_needed == 0 && !it.complete) {
            let Cell(result, _) = best[0].result();
            page.headline(Tone::Bad, format!("No choice helps: {result}."));
            return;
        }
        if best.iter().all(|it| it.complete) {
            let leave = agree(best.len(), "leaves", "leave");
            page.headline(Tone::Good, format!("{choices} {leave} nothing pending."));
        } else {
            let does = agree(best.len(), "does", "do");
            let text = format!("{choices} {does} best, but none helps with everything.");
            page.headline(Tone::Caution, text);
        }
        // A choice without a price might be cheaper than any other.
        let priced = best.iter().map(|&it| Some((it.price?, it)));
        let priced: Vec<_> = priced.collect::<Option<_>>().unwrap_or_default();
        let cheapest = priced.into_iter().min_set_by(|a, b| a.0.total_cmp(&b.0));
        let nodes = cheapest.iter().map(|(_, it)| it.new_nodes()).join(" and ");
        match cheapest[..] {
            [] => {}
            [(price, _)] => page.text(format!(
                "The cheapest is {nodes}, at a price of {price:.3} an hour."
            )),
            [(price, _), ..] => page.text(format!(
                "{nodes} tie as the cheapest, at a price of {price:.3} an hour."
            )),
        }
    }

    fn write_comparison(&self, page: &mut Page, detail: Detail) {
        self.write_verdict(page);
        let has_prices = self.alternatives.iter().any(|it| it.price.is_some());
        let mut header = vec!["LIKE", "NODES", "CPU", "MEMORY"];
        if has_prices {
            header.push("PRICE/HOUR");
        }
        header.push("RESULT");
        let rows = self.alternatives.iter().map(|sizing| {
            let mut row = vec![
                Cell::from(&sizing.title),
                Cell::from(sizing.nodes_needed.to_string()),
                Cell::from(format!("{:.1}", sizing.cpu_millis as f64 / 1000.0)),
                Cell::from(amount("memory", sizing.memory_bytes)),
            ];
            if has_prices {
                let price = sizing.price.map(|price| format!("{price:.3}"));
                row.push(Cell::from(price.unwrap_or("-".into())));
            }
            row.push(sizing.result());
            row
        });
        page.enter(Part::Details);
        page.table(&header, rows, None);
        for sizing in self
            .choices_shown(detail)
            .into_iter()
            .filter(|it| !it.complete)
        {
            page.gap();
            page.text(format!("With nodes like {}:", sizing.title));
            sizing.write_what_nodes_cannot_help(page);
            sizing.write_pending_pods(page, detail);
        }
    }

    /// A brief page follows up only the best choice: the cheapest of those, or else the smallest.
    fn choices_shown(&self, detail: Detail) -> Vec<&Sizing> {
        let all = self.alternatives.iter();
        if detail.is_wide() {
            return all.collect();
        }
        let best = all.min_set_by_key(|it| it.trouble());
        let has_prices = best.iter().all(|it| it.price.is_some());
        let cost = |sizing: &Sizing| match sizing.price {
            Some(price) if has_prices => price,
            _ => sizing.cpu_millis as f64,
        };
        Vec::from_iter(best.into_iter().min_by(|a, b| cost(a).total_cmp(&cost(b))))
    }
}

/// Such as `pool/main (m6i.xlarge, pods 50)`.
fn title(plan: &Plan) -> String {
    let sizes = plan.machine.sizes();
    let sizes = sizes.map(|(resource, amount)| format!("{resource} {amount}"));
    let changes = plan.machine.instance_type.iter().cloned().chain(sizes);
    match changes.collect_vec()[..] {
        [] => plan.like.clone(),
        ref changes => format!("{} ({})", plan.like, changes.join(", ")),
    }
}

/// The new nodes' allocatable amount of a resource, in all.
fn total(plan: &Plan, resource: Symbol, in_units: fn(Quantity) -> i64) -> i64 {
    let mut total = 0i64;
    for share in &plan.shares {
        let each = share.model.status.allocatable.get(&resource).copied();
        total = total.saturating_add(each.map_or(0, in_units).saturating_mul(share.count as i64));
    }
    total
}

fn total_price(plan: &Plan) -> Option<f64> {
    let shares = plan.shares.iter();
    let prices = shares.map(|share| Some(share.price? * share.count as f64));
    // Rounding hides the noise of binary fractions.
    Some((prices.sum::<Option<f64>>()? * 1e6).round() / 1e6)
}

impl Sizing {
    fn of(plan: &Plan, reasons: &PendingReasons, source: &Source) -> Self {
        let best = &plan.best;
        let mut causes = FxHashMap::default();
        for result in PodResult::all(&best.what_if, reasons) {
            if let Some(cause) = result.cause {
                causes.insert(result.pod, Arc::<str>::from(&*cause));
            }
        }
        let left_pending = |&id: &PodId| {
            let pod = best.what_if.after.cluster().pod(id).key();
            let cause = causes.get(&pod).cloned().unwrap_or_default();
            LeftPending { pod, cause }
        };
        let blocked = blocked_step(best);
        let zones = plan.shares.iter().filter_map(|share| {
            Some(ZoneCount {
                zone: share.model.zone()?.into(),
                nodes: share.count,
            })
        });
        let steps = best
            .steps
            .iter()
            .map(|step| step.text.clone())
            .collect_vec();
        Self {
            like: plan.like.clone(),
            instance_type: plan.machine.instance_type.clone(),
            title: title(plan),
            course: Course::of(&best.what_if),
            zones: zones.collect(),
            cpu_millis: total(plan, *requests::CPU, Quantity::millis),
            memory_bytes: total(plan, *requests::MEMORY, Quantity::units),
            price: total_price(plan),
            nodes_needed: best.node_count,
            complete: blocked.is_none()
                && best.unhelped.is_empty()
                && best.pending_daemons.is_empty(),
            at_limit: plan.is_cut_short,
            unhelped: best.unhelped.iter().map(left_pending).collect(),
            pending_daemon_pods: best.pending_daemons.iter().map(left_pending).collect(),
            blocked,
            with_one_fewer: plan.with_one_fewer.map(|shortage| OneFewer {
                pending: shortage.pending,
                unfinished_steps: shortage.unfinished_steps,
            }),
            command: source.invocation.in_namespace().what_if(&steps),
            steps,
        }
    }

    fn new_nodes(&self) -> String {
        format!(
            "{} like {}",
            count(self.nodes_needed, "new node"),
            self.title
        )
    }

    /// Whether a step is blocked, and how many pods are left pending. Less is better.
    fn trouble(&self) -> (bool, usize) {
        let pending = self.unhelped.len() + self.pending_daemon_pods.len();
        (self.blocked.is_some(), pending)
    }

    fn result(&self) -> Cell {
        if self.complete {
            Cell("nothing pending".into(), Tone::Good)
        } else if self.blocked.is_some() {
            Cell("a step is blocked".into(), Tone::Bad)
        } else {
            let (_, pods) = self.trouble();
            Cell(pods_stay_pending(pods), Tone::Bad)
        }
    }

    fn write_zones_and_price(&self, page: &mut Page) {
        if self.nodes_needed == 0 {
            return;
        }
        if self.zones.len() > 1 {
            let zones = self.zones.iter();
            let mut zones = zones.map(|it| format!("{} in {}", it.nodes, it.zone));
            page.text(format!("That is {}.", zones.join(", ")));
        }
        if let Some(price) = self.price {
            page.text(format!("The price is {price:.3} an hour."));
        }
    }

    fn write_answer(&self, page: &mut Page) {
        let needed = self.nodes_needed;
        let like = &self.title;
        let nodes = self.new_nodes();
        if self.complete && needed == 0 {
            page.headline(
                Tone::Good,
                "No new node is needed: nothing is left pending.",
            );
        } else if self.complete {
            let leave = agree(needed, "leaves", "leave");
            page.headline(Tone::Good, format!("{nodes} {leave} nothing pending."));
        } else if needed == 0 {
            page.headline(Tone::Bad, format!("New nodes like {like} would not help."));
        } else {
            let help = agree(needed, "helps", "help");
            page.headline(
                Tone::Caution,
                format!("{nodes} {help}, but not with everything."),
            );
        }
    }

    fn write_one_fewer(&self, page: &mut Page) {
        let Some(fewer) = &self.with_one_fewer else {
            return;
        };
        let mut problems = Vec::new();
        if fewer.unfinished_steps > 0 {
            problems.push("a step is blocked".into());
        }
        if fewer.pending > 0 {
            problems.push(pods_stay_pending(fewer.pending));
        }
        let nodes = match self.nodes_needed - 1 {
            0 => "none".into(),
            nodes => nodes.to_string(),
        };
        page.text(format!("With {nodes}, {}.", problems.join(" and ")));
    }

    fn write_what_nodes_cannot_help(&self, page: &mut Page) {
        let however_many = if self.at_limit {
            format!("even with {MOST_NEW_NODES}, the most tried")
        } else {
            "however many are added".into()
        };
        if let Some(BlockedStep { command, reason }) = &self.blocked {
            page.headline(
                Tone::Bad,
                format!("`{command}` is blocked {however_many}: {reason}."),
            );
        }
        if !self.unhelped.is_empty() {
            let pending = pods_stay_pending(self.unhelped.len());
            page.headline(Tone::Bad, format!("{pending} {however_many}."));
        }
        let daemons = self.pending_daemon_pods.len();
        if daemons > 0 {
            let pods = count(daemons, "DaemonSet pod");
            let verb = agree(daemons, "does", "do");
            page.headline(
                Tone::Bad,
                format!("{pods} of the new nodes {verb} not fit there."),
            );
        }
    }

    /// A brief page has one row for each cause, the most common first.
    fn write_pending_pods(&self, page: &mut Page, detail: Detail) {
        let pods = self.unhelped.iter().chain(&self.pending_daemon_pods);
        let groups = match detail {
            Detail::Wide => pods.map(|pod| vec![pod]).collect_vec(),
            Detail::Brief => {
                let by_cause = pods.into_group_map_by(|pod| &pod.cause);
                let mut groups = by_cause.into_values().collect_vec();
                groups.sort_by_key(|group| (Reverse(group.len()), group[0].pod));
                groups
            }
        };
        let rows = groups.iter().map(|group| {
            let names = name_some(group.iter().map(|pod| pod.pod));
            vec![Cell::from(names), Cell::from(&*group[0].cause)]
        });
        page.table(
            &["STILL PENDING", "CAUSE"],
            rows,
            detail.limit(CAUSES_SHOWN),
        );
    }
}

fn blocked_step(scale_up: &ScaleUp) -> Option<BlockedStep> {
    for (step, status) in scale_up.steps.iter().zip(&scale_up.what_if.statuses) {
        if let Status::Blocked(reason) = status {
            return Some(BlockedStep {
                command: step.text.clone(),
                reason: reason.clone(),
            });
        }
    }
    None
}

fn pods_stay_pending(pods: usize) -> String {
    let stay = agree(pods, "stays", "stay");
    format!("{} {stay} pending", count(pods, "pod"))
}

impl Report for PlanReport {
    fn header(&self) -> &Header {
        &self.header
    }

    fn pictures(&self) -> Vec<Picture> {
        match self.choices_shown(Detail::Brief).first() {
            Some(best) => best
                .course
                .pictures_of_one(&format!("With nodes like {}.", best.title)),
            None => self.first.course.pictures(),
        }
    }

    fn render(&self, page: &mut Page, detail: Detail) {
        let first = &self.first;
        // Whether nodes are needed at all does not depend on their sort.
        let needs_none = first.complete && first.nodes_needed == 0;
        let shown = if self.alternatives.is_empty() || needs_none {
            first.write_answer(page);
            first.write_zones_and_price(page);
            first.write_one_fewer(page);
            first.write_what_nodes_cannot_help(page);
            page.enter(Part::Details);
            first.write_pending_pods(page, detail);
            vec![first]
        } else {
            self.write_comparison(page, detail);
            self.choices_shown(detail)
        };
        page.enter(Part::Verdict);
        page.gap();
        if shown.len() < self.alternatives.len() && !needs_none {
            let nodes = shown[0].new_nodes();
            page.aside(format!(
                "To see where the pods go with {nodes} (-o wide has the others):"
            ));
        } else {
            page.aside("To see where the pods go:");
        }
        for sizing in shown {
            page.verbatim(&sizing.command);
        }
    }
}
