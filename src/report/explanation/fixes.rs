//! Words the fixes.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    analysis::{self, Remedy},
    model::{Cluster, name_some},
    report::{
        Page,
        page::Tone,
        words::{amount, count, domain_kind},
    },
};

#[derive(Clone, Serialize, JsonSchema)]
pub struct Fix {
    summary: String,
    /// `what-if` steps that were simulated, and get the pod scheduled.
    steps: Vec<String>,
    /// What it costs others.
    cost: String,
    /// Whether it changes a workload, and so serves the pod's replicas too.
    #[serde(skip)]
    pub is_shared: bool,
    #[serde(skip)]
    recreates_pod: bool,
}

fn words(cluster: &Cluster, remedy: &Remedy) -> String {
    match remedy {
        Remedy::Wait => "change nothing: it fits once the other pending pods have been placed".into(),
        Remedy::Ungate => "remove its scheduling gates".into(),
        Remedy::Respell { key, from, to } if key == from => {
            format!("select by {to}, since no node has the label {from}")
        }
        Remedy::Respell { key, from, to } => format!("select {key}={to}, since no node has {from}"),
        Remedy::Uncordon(node) => format!("uncordon {}", cluster.node(*node).name()),
        Remedy::Tolerate(taint) => format!("tolerate {taint}"),
        Remedy::Shrink(totals) => format!(
            "request {}",
            totals.iter().map(|(resource, total)| format!("{} {resource}", amount(resource, *total))).format(" and ")
        ),
        Remedy::SoftenSpread(key) => format!("make its spread by {} a preference", domain_kind(key)),
        Remedy::SoftenAntiAffinity => "make its anti-affinity a preference".into(),
        Remedy::SoftenAffinity => "make its pod affinity a preference".into(),
        Remedy::AddNode { like, labels } => {
            let place = labels.iter().map(|(key, value)| format!(", with {key}={value}")).join("");
            format!("add a node like {}{place}", cluster.node(*like).name())
        }
        Remedy::DropNodeRule(keys) => format!("stop selecting nodes by {}", keys.iter().format(" and ")),
        Remedy::Prioritise(class) => format!("give it the priority class {class}"),
        Remedy::ForgoClaims(claims) => {
            format!("use an emptyDir in place of the claim {}", claims.iter().format(" and "))
        }
        Remedy::ForgoDevices => "run without its device claims".into(),
        Remedy::Forgo(resources) => format!("run without {}", resources.iter().format(" and ")),
    }
}

fn side_effect(remedy: &Remedy) -> Option<&'static str> {
    match remedy {
        Remedy::Uncordon(_) => Some("opens the node to every pod"),
        Remedy::Tolerate(_) => Some("takes room that the taint keeps for others"),
        Remedy::ForgoClaims(_) => Some("a last resort: its data would not outlive the pod"),
        Remedy::Forgo(_) | Remedy::ForgoDevices => Some("a last resort: the pod may not work without"),
        Remedy::Ungate => Some("overrides whatever set the gate"),
        Remedy::AddNode { .. } => Some("one more node to pay for"),
        _ => None,
    }
}

impl Fix {
    pub fn new(cluster: &Cluster, fix: analysis::Fix) -> Self {
        let mut summary = fix.remedies.iter().map(|remedy| words(cluster, remedy)).join(", and ");
        summary.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
        let preempted = (!fix.victims.is_empty()).then(|| format!("preempts {}", name_some(fix.victims.iter())));
        let verb = if fix.workload.is_some() { "replaces" } else { "removes" };
        let disturbed = (fix.disturbed > 0).then(|| format!("{verb} {}", count(fix.disturbed, "running pod")));
        let cost = preempted
            .into_iter()
            .chain(disturbed)
            .chain(fix.remedies.iter().filter_map(side_effect).map(String::from))
            .join("; ");
        let cost = if cost.is_empty() { "no other pod is disturbed".into() } else { cost };
        Self { summary, steps: fix.steps, cost, is_shared: fix.workload.is_some(), recreates_pod: fix.recreates_pod }
    }
}

pub fn write(page: &mut Page, fixes: &[Fix]) {
    if !fixes.is_empty() {
        page.gap();
        page.headline(Tone::Plain, "Each of these gets it scheduled in the simulation:");
    }
    for (number, fix) in (1..).zip(fixes) {
        page.text(format!("{number}. {} ({}).", fix.summary, fix.cost));
        if fix.recreates_pod || fix.steps.iter().any(|step| step.starts_with("add ") || step.starts_with("wait ")) {
            page.verbatim(format!("kubectl schedsim what-if {}", fix.steps.join(" then ")));
        } else {
            fix.steps.iter().for_each(|step| page.verbatim(format!("kubectl {step}")));
        }
    }
    if fixes.iter().any(|fix| fix.recreates_pod) {
        page.aside("kubectl cannot change such fields of an existing pod: make the change where the pod is defined, and recreate it.");
    }
}
