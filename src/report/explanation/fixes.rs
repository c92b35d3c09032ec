//! Words the fixes.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    analysis::{self, Remedy},
    model::{name_some, requests},
    report::{
        Invocation, Page,
        page::Tone,
        simulation::workloads,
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
    #[serde(skip)]
    usage: Usage,
}

/// What a person can do with a fix's steps.
#[derive(Clone, Copy, PartialEq)]
enum Usage {
    RunWithKubectl,
    /// Some step is not a kubectl command.
    Rehearse,
    RecreatePod,
    EditManifest,
}

fn words(remedy: &Remedy) -> String {
    match remedy {
        Remedy::Wait => {
            "change nothing: it fits once the other pending pods have been placed".into()
        }
        Remedy::Ungate => "remove its scheduling gates".into(),
        Remedy::Respell { key, from, to } if key == from => {
            format!("select by {to}, since no node has the label {from}")
        }
        Remedy::Respell { key, from, to } => format!("select {key}={to}, since no node has {from}"),
        Remedy::RenameClaim { from, to } => format!("use the claim {to}, since there is no {from}"),
        Remedy::UseScheduler(name) => format!("set its schedulerName to {name}"),
        Remedy::Uncordon(node) => format!("uncordon {node}"),
        Remedy::Tolerate(taint) => format!("tolerate {taint}"),
        Remedy::Shrink(cuts) => {
            let amounts = cuts
                .iter()
                .map(|cut| format!("{} {}", amount(&cut.resource, cut.to), cut.resource));
            format!("request {}", amounts.format(" and "))
        }
        Remedy::SoftenSpread(key) => {
            format!("make its spread by {} a preference", domain_kind(key))
        }
        Remedy::SoftenAntiAffinity => "make its anti-affinity a preference".into(),
        Remedy::SoftenAffinity => "make its pod affinity a preference".into(),
        Remedy::AddNode {
            like,
            count: nodes,
            labels,
        } => {
            let place = labels
                .iter()
                .map(|(key, value)| format!(", with {key}={value}"))
                .join("");
            format!(
                "add {} like {like}{place}",
                if *nodes == 1 {
                    "a node".into()
                } else {
                    count(*nodes, "node")
                }
            )
        }
        Remedy::DropNodeRule(keys) => {
            format!("stop selecting nodes by {}", keys.iter().format(" and "))
        }
        Remedy::Prioritise(class) => format!("give it the priority class {class}"),
        Remedy::UnblockRollout { unavailable, .. } => {
            format!("raise maxUnavailable to {unavailable}, or the rollout would hang")
        }
        Remedy::ForgoClaims(claims) => {
            format!(
                "use an emptyDir in place of the claim {}",
                claims.iter().format(" and ")
            )
        }
        Remedy::ForgoDevices => "run without its device claims".into(),
        Remedy::Forgo(resources) => format!("run without {}", resources.iter().format(" and ")),
    }
}

fn side_effect(remedy: &Remedy) -> Option<String> {
    Some(match remedy {
        Remedy::Uncordon(_) => "opens the node to every pod".into(),
        Remedy::Tolerate(_) => "takes room that the taint keeps for others".into(),
        Remedy::Shrink(cuts) => {
            let before = cuts
                .iter()
                .map(|cut| amount(&cut.resource, cut.from))
                .format(" and ");
            let deep = cuts.iter().filter(|cut| cut.is_deep()).collect_vec();
            let risk = match deep[..] {
                [] => "",
                _ if deep.iter().any(|cut| cut.resource == *requests::MEMORY) => {
                    ", so it may run out of memory"
                }
                _ => ", which may starve it",
            };
            format!("down from {before}{risk}")
        }
        Remedy::ForgoClaims(_) => "a last resort: its data would not outlive the pod".into(),
        Remedy::Forgo(_) | Remedy::ForgoDevices => {
            "a last resort: the pod may not work without".into()
        }
        Remedy::Ungate => "overrides whatever set the gate".into(),
        Remedy::AddNode { count: 1, .. } => "one more node to pay for".into(),
        Remedy::AddNode { count, .. } => format!("{count} more nodes to pay for"),
        _ => return None,
    })
}

fn cost(fix: &analysis::Fix) -> String {
    let (cost, verb) = (
        &fix.cost,
        if fix.is_rollout {
            "replaces"
        } else {
            "removes"
        },
    );
    let dark = name_some(cost.outages.iter().map(|&id| workloads::name(id)));
    let parts = [
        (!cost.victims.is_empty()).then(|| format!("preempts {}", name_some(cost.victims.iter()))),
        (cost.disturbed > 0).then(|| format!("{verb} {}", count(cost.disturbed, "running pod"))),
        (cost.left_pending > 0).then(|| {
            format!(
                "leaves {} pending instead",
                count(cost.left_pending, "other pod")
            )
        }),
        (!dark.is_empty()).then(|| format!("takes {dark} down to no available pod")),
        (cost.stranded > 0).then(|| {
            format!(
                "{} would wait up to 5m30s for a retry",
                count(cost.stranded, "new pod")
            )
        }),
        cost.share
            .map(|(placed, all)| format!("places only {placed} of the {all}")),
    ];
    let all = parts
        .into_iter()
        .flatten()
        .chain(fix.remedies.iter().filter_map(side_effect))
        .join("; ");
    if all.is_empty() {
        "no other pod is disturbed".into()
    } else {
        all
    }
}

impl Fix {
    pub fn new(fix: analysis::Fix) -> Self {
        let mut summary = fix.remedies.iter().map(words).join(", and ");
        summary
            .get_mut(..1)
            .into_iter()
            .for_each(str::make_ascii_uppercase);
        let is_ours = |remedy: &Remedy| matches!(remedy, Remedy::AddNode { .. } | Remedy::Wait);
        let usage = match () {
            () if fix.is_for_manifests => Usage::EditManifest,
            () if fix.recreates_pod => Usage::RecreatePod,
            () if fix.remedies.iter().any(is_ours) => Usage::Rehearse,
            () => Usage::RunWithKubectl,
        };
        Self {
            summary,
            cost: cost(&fix),
            steps: fix.steps,
            usage,
        }
    }
}

/// `owner` is what the pod was made from, as `type/name`.
pub fn write(page: &mut Page, fixes: &[Fix], owner: Option<&str>, invocation: &Invocation) {
    page.gap();
    if fixes.is_empty() {
        return page
            .text("No fix was found: no change of requests, rules, priority or nodes that was tried places it.");
    }
    page.headline(
        Tone::Plain,
        "Each of these gets it scheduled in the simulation:",
    );
    for (number, fix) in (1..).zip(fixes) {
        page.text(format!("{number}. {} ({}).", fix.summary, fix.cost));
        match fix.usage {
            Usage::RunWithKubectl => fix
                .steps
                .iter()
                .for_each(|step| page.verbatim(invocation.kubectl(step))),
            Usage::EditManifest => page.verbatim(invocation.in_namespace().what_if(&fix.steps)),
            Usage::Rehearse | Usage::RecreatePod => page.verbatim(invocation.what_if(&fix.steps)),
        }
    }
    if fixes.iter().any(|fix| fix.usage == Usage::RecreatePod) {
        let place = owner.map_or("where the pod is defined".into(), |owner| {
            format!("in {owner}")
        });
        page.aside(format!(
            "kubectl cannot change such fields of a pod: make the change {place}, and recreate it."
        ));
    }
}
