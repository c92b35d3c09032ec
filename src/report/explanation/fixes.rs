//! Words the fixes.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    analysis::fixes::{self, Remedy, RequestCut},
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

impl Usage {
    fn of(fix: &fixes::Fix) -> Self {
        let is_beyond_kubectl =
            |remedy: &Remedy| matches!(remedy, Remedy::AddNode { .. } | Remedy::Wait);
        if fix.is_for_manifests {
            Self::EditManifest
        } else if fix.recreates_pod {
            Self::RecreatePod
        } else if fix.remedies.iter().any(is_beyond_kubectl) {
            Self::Rehearse
        } else {
            Self::RunWithKubectl
        }
    }
}

impl Fix {
    pub fn new(fix: fixes::Fix) -> Self {
        let mut summary = fix.remedies.iter().map(instruction).join(", and ");
        if let Some(first_letter) = summary.get_mut(..1) {
            first_letter.make_ascii_uppercase();
        }
        Self {
            summary,
            cost: cost(&fix),
            usage: Usage::of(&fix),
            steps: fix.steps,
        }
    }
}

fn instruction(remedy: &Remedy) -> String {
    match remedy {
        Remedy::Wait => {
            "change nothing: it fits once the other pending pods have been placed".into()
        }
        Remedy::RemoveSchedulingGates => "remove its scheduling gates".into(),
        Remedy::RespellSelector { key, from, to } if key == from => {
            format!("select by {to}, since no node has the label {from}")
        }
        Remedy::RespellSelector { key, from, to } => {
            format!("select {key}={to}, since no node has {from}")
        }
        Remedy::RenameClaim { from, to } => format!("use the claim {to}, since there is no {from}"),
        Remedy::SetSchedulerName(name) => format!("set its schedulerName to {name}"),
        Remedy::Uncordon(node) => format!("uncordon {node}"),
        Remedy::Tolerate(taint) => format!("tolerate {taint}"),
        Remedy::LowerRequests(cuts) => {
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
            let mut text = match nodes {
                1 => format!("add a node like {like}"),
                _ => format!("add {nodes} nodes like {like}"),
            };
            for label in labels {
                text += &format!(", with {}={}", label.key, label.value);
            }
            text
        }
        Remedy::DropNodeRequirements(keys) => {
            format!("stop selecting nodes by {}", keys.iter().format(" and "))
        }
        Remedy::SetPriorityClass(class) => format!("give it the priority class {class}"),
        Remedy::UnblockRollout {
            max_unavailable, ..
        } => {
            format!("raise maxUnavailable to {max_unavailable}, or the rollout would hang")
        }
        Remedy::DropVolumeClaims(claims) => {
            let claims = claims.iter().format(" and ");
            format!("use an emptyDir in place of the claim {claims}")
        }
        Remedy::DropResourceClaims => "run without its device claims".into(),
        Remedy::DropResources(resources) => {
            format!("run without {}", resources.iter().format(" and "))
        }
    }
}

/// What the simulation showed, and then what each remedy is known to bring.
fn cost(fix: &fixes::Fix) -> String {
    let cost = &fix.cost;
    let mut parts = Vec::new();
    if !cost.victims.is_empty() {
        parts.push(format!("preempts {}", name_some(cost.victims.iter())));
    }
    if cost.disturbed > 0 {
        let verb = if fix.is_rollout {
            "replaces"
        } else {
            "removes"
        };
        parts.push(format!("{verb} {}", count(cost.disturbed, "running pod")));
    }
    if cost.left_pending > 0 {
        let pods = count(cost.left_pending, "other pod");
        parts.push(format!("leaves {pods} pending instead"));
    }
    if !cost.outages.is_empty() {
        let names = name_some(cost.outages.iter().map(|&id| workloads::name(id)));
        parts.push(format!("takes {names} down to no available pod"));
    }
    if cost.stranded > 0 {
        let pods = count(cost.stranded, "new pod");
        parts.push(format!("{pods} would wait up to 5m30s for a retry"));
    }
    if let Some(pods) = cost.partial_placement {
        parts.push(format!("places only {} of the {}", pods.placed, pods.total));
    }
    parts.extend(fix.remedies.iter().filter_map(side_effect));
    if parts.is_empty() {
        return "no other pod is disturbed".into();
    }
    parts.join("; ")
}

fn side_effect(remedy: &Remedy) -> Option<String> {
    let effect = match remedy {
        Remedy::Uncordon(_) => "opens the node to every pod".into(),
        Remedy::Tolerate(_) => "takes room that the taint keeps for others".into(),
        Remedy::LowerRequests(cuts) => side_effect_of_cuts(cuts),
        Remedy::DropVolumeClaims(_) => "a last resort: its data would not outlive the pod".into(),
        Remedy::DropResources(_) | Remedy::DropResourceClaims => {
            "a last resort: the pod may not work without".into()
        }
        Remedy::RemoveSchedulingGates => "overrides whatever set the gate".into(),
        Remedy::AddNode { count: 1, .. } => "one more node to pay for".into(),
        Remedy::AddNode { count, .. } => format!("{count} more nodes to pay for"),
        _ => return None,
    };
    Some(effect)
}

fn side_effect_of_cuts(cuts: &[RequestCut]) -> String {
    let is_deep_in_memory = |cut: &RequestCut| cut.is_deep() && cut.resource == *requests::MEMORY;
    let risk = if cuts.iter().any(is_deep_in_memory) {
        ", so it may run out of memory"
    } else if cuts.iter().any(RequestCut::is_deep) {
        ", which may starve it"
    } else {
        ""
    };
    let before = cuts.iter().map(|cut| amount(&cut.resource, cut.from));
    format!("down from {}{risk}", before.format(" and "))
}

/// `owner` is what the pod was made from, as `type/name`.
pub fn write(page: &mut Page, fixes: &[Fix], owner: Option<&str>, invocation: &Invocation) {
    page.gap();
    if fixes.is_empty() {
        page.text(
            "No fix was found: \
             no change of requests, rules, priority or nodes that was tried places it.",
        );
        return;
    }
    page.headline(
        Tone::Plain,
        "Each of these gets it scheduled in the simulation:",
    );
    for (number, fix) in (1..).zip(fixes) {
        page.text(format!("{number}. {} ({}).", fix.summary, fix.cost));
        match fix.usage {
            Usage::RunWithKubectl => {
                for step in &fix.steps {
                    page.verbatim(invocation.kubectl(step));
                }
            }
            Usage::EditManifest => page.verbatim(invocation.in_namespace().what_if(&fix.steps)),
            Usage::Rehearse | Usage::RecreatePod => page.verbatim(invocation.what_if(&fix.steps)),
        }
    }
    if fixes.iter().any(|fix| fix.usage == Usage::RecreatePod) {
        let place = match owner {
            Some(owner) => format!("in {owner}"),
            None => "where the pod is defined".into(),
        };
        page.aside(format!(
            "kubectl cannot change such fields of a pod: make the change {place}, and recreate it."
        ));
    }
}
