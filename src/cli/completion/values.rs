//! What an argument can take. That goes by the name of its value in the help, such as NODE or FILE.

use clap::Arg;
use itertools::Itertools;
use k8s_openapi::api::core::v1::Namespace;

use super::{
    line::{Clause, Line},
    names::Names,
    offer::{Candidate, Offer},
};
use crate::{
    framework::{Gate, Version},
    model::{Kind, Resource, kinds},
    simulation::steps::kind_named,
};

const SCALABLE: [Kind; 4] = [
    kinds::DEPLOYMENT,
    kinds::STATEFUL_SET,
    kinds::REPLICA_SET,
    kinds::REPLICATION_CONTROLLER,
];
const RESTARTABLE: [Kind; 3] = [kinds::DEPLOYMENT, kinds::STATEFUL_SET, kinds::DAEMON_SET];
const WITH_PODS: [Kind; 8] = [
    Kind::POD,
    kinds::DEPLOYMENT,
    kinds::STATEFUL_SET,
    kinds::DAEMON_SET,
    kinds::REPLICA_SET,
    kinds::REPLICATION_CONTROLLER,
    kinds::JOB,
    kinds::CRON_JOB,
];
const TAINT_EFFECTS: [&str; 3] = ["NoExecute", "NoSchedule", "PreferNoSchedule"];

fn value_name(arg: &Arg) -> &str {
    arg.get_value_names()
        .and_then(<[_]>::first)
        .map_or("", |name| name.as_str())
}

pub fn takes_files(arg: &Arg) -> bool {
    ["FILE", "PATH"]
        .iter()
        .any(|name| value_name(arg).contains(name))
}

fn takes_objects(step: &Clause<'_>) -> bool {
    step.command
        .get_positionals()
        .any(|arg| value_name(arg).starts_with("OBJECT"))
}

/// Whether the step has yet to say what it acts on, which its grammar alone does not tell.
pub fn lacks_objects(step: &Clause<'_>) -> bool {
    let is_named =
        step.positionals.len() > 1 || step.positionals.iter().any(|word| word.contains('/'));
    takes_objects(step)
        && !is_named
        && !["selector", "all", "filename"]
            .iter()
            .any(|id| step.has(id))
}

pub fn offer(line: &Line<'_>, arg: &Arg, partial: &str, kinds: &[Kind]) -> Offer {
    let is_list = arg.get_value_delimiter().is_some() || value_name(arg) == "SELECTOR";
    let (earlier, partial) = partial.split_at(
        partial
            .rfind(',')
            .filter(|_| is_list)
            .map_or(0, |comma| comma + 1),
    );
    let names = Names::of(line, kinds);
    let offer = match (arg.get_id().as_str(), value_name(arg)) {
        (id @ ("context" | "cluster" | "user"), _) => Offer::words(names.in_kubeconfig(id)),
        ("pod_selector", _) => labels(&names, Kind::POD, partial),
        (_, "SELECTOR") => selected_kind(line, kinds)
            .map(|kind| labels(&names, kind, partial))
            .unwrap_or_default(),
        (_, "NAMESPACE") => Offer::words(names.of_kind(Namespace::KIND)),
        (_, "NODE" | "NODE|FILE" | "NODE|FILE[:MAX]") => Offer::words(names.of_kind(Kind::NODE)),
        (_, "LABEL") => Offer::words(
            names
                .labels(Kind::NODE)
                .into_iter()
                .map(|(key, _)| key)
                .dedup(),
        ),
        (_, "POD|TYPE/NAME") => typed_names(&names, partial, kinds).unwrap_or_else(|| {
            let pods = Offer::words(names.of_kind(Kind::POD));
            pods.and(Offer::words(
                WITH_PODS.iter().skip(1).map(|&kind| singular(kind) + "/"),
            ))
        }),
        (_, "OBJECT" | "OBJECT|CHANGE") => line
            .named_step()
            .map(|step| objects(&names, step, partial, kinds))
            .unwrap_or_default(),
        (_, "X.Y[.Z]") => Offer::words(
            Version::VERIFIED
                .iter()
                .map(|version| format!("1.{}", version.minor)),
        ),
        (_, "GATE=BOOL") => match partial.split_once('=') {
            Some((gate, _)) => Offer::words(["true", "false"]).after(&format!("{gate}=")),
            None => Offer::words(Gate::names().map(|name| format!("{name}="))),
        },
        _ => {
            let values = arg
                .get_possible_values()
                .into_iter()
                .filter(|value| !value.is_hide_set());
            Offer::of(values.map(|value| Candidate::described(value.get_name(), value.get_help())))
        }
    };
    Offer {
        or_files: takes_files(arg),
        ..offer.after(earlier)
    }
}

fn singular(kind: Kind) -> String {
    kind.name.to_lowercase()
}

/// The next word of `TYPE NAME...` or `TYPE/NAME...`, or the end of a taint.
fn objects(names: &Names<'_>, step: &Clause<'_>, partial: &str, kinds: &[Kind]) -> Offer {
    let verb = step.path.first().copied().unwrap_or_default();
    if let Some((taint, _)) = partial.split_once(':').filter(|_| verb == "taint") {
        return Offer::words(TAINT_EFFECTS).after(&format!("{taint}:"));
    }
    if step
        .positionals
        .iter()
        .any(|word| word.contains(['=', ':']))
    {
        return Offer::default();
    }
    let types = match verb {
        "taint" => &[Kind::NODE][..],
        "scale" => &SCALABLE,
        "rollout" => &RESTARTABLE,
        "set" => &WITH_PODS,
        _ => kinds,
    };
    let types = |end| Offer::words(types.iter().map(|&kind| singular(kind) + end));
    match step.positionals.first() {
        None => typed_names(names, partial, kinds).unwrap_or_else(|| types("")),
        Some(first) if first.contains('/') && partial.is_empty() => Offer::default(),
        Some(first) if first.contains('/') => {
            typed_names(names, partial, kinds).unwrap_or_else(|| types("/"))
        }
        Some(_) if step.has("selector") || step.has("all") => Offer::default(),
        Some(first) => Offer::words(
            kind_named(first, kinds)
                .into_iter()
                .flat_map(|kind| names.of_kind(kind)),
        ),
    }
}

/// The names that follow `TYPE/`, once that is typed.
fn typed_names(names: &Names<'_>, partial: &str, kinds: &[Kind]) -> Option<Offer> {
    let (word, _) = partial.split_once('/')?;
    Some(Offer::words(names.of_kind(kind_named(word, kinds).ok()?)).after(&format!("{word}/")))
}

fn selected_kind(line: &Line<'_>, kinds: &[Kind]) -> Option<Kind> {
    let step = line.named_step()?;
    if takes_objects(step) {
        kind_named(step.positionals.first()?, kinds).ok()
    } else {
        Some(Kind::NODE)
    }
}

/// First the keys, then the values of one.
fn labels(names: &Names<'_>, kind: Kind, partial: &str) -> Offer {
    let value_if_due = |value| if partial.contains('=') { value } else { "" };
    Offer::words(
        names
            .labels(kind)
            .into_iter()
            .map(|(key, value)| format!("{key}={}", value_if_due(value)))
            .dedup(),
    )
}
