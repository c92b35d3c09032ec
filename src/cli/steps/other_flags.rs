//! The flags of kubectl that a step does not read. People paste them along with a command.
//!
//! One that cannot change the answer is accepted. One that can is accepted only with the value that
//! it has by default. The help shows neither.

use clap::{Arg, ArgAction, ArgMatches, Command};

use super::error::ParseError;

/// How a flag is written: `NAME`, with `S,` before it if it has a short form, and `=` after it if
/// it needs a value.
type Spelling = &'static str;

/// kubectl's global flags, and those that nearly every verb has for its output and its records.
const INERT_EVERYWHERE: &[Spelling] = &[
    "allow-missing-template-keys",
    "cache-dir=",
    "disable-compression",
    "dry-run",
    "field-manager=",
    "log-flush-frequency=",
    "match-server-version",
    "o,output=",
    "profile=",
    "profile-output=",
    "record",
    "R,recursive",
    "request-timeout=",
    "show-managed-fields",
    "template=",
    "v,v=",
    "validate",
    "vmodule=",
];

fn inert(verb: &str) -> &'static [Spelling] {
    match verb {
        "apply" => &["openapi-patch", "save-config", "timeout=", "wait"],
        "replace" => &["timeout=", "wait"],
        "create" => &["force-conflicts", "server-side", "windows-line-endings"],
        "create deployment" => &["port=", "save-config"],
        "create job" | "create namespace" => &["save-config"],
        "delete" => &["i,interactive"],
        "drain" => &["chunk-size="],
        "run" => &[
            "attach",
            "cascade",
            "command",
            "env=",
            "force",
            "grace-period=",
            "image-pull-policy=",
            "leave-stdin-open",
            "pod-running-timeout=",
            "port=",
            "q,quiet",
            "restart=",
            "save-config",
            "i,stdin",
            "timeout=",
            "t,tty",
            "wait",
        ],
        _ => &[],
    }
}

/// A flag that would change the answer.
struct Unmodelled {
    spelling: Spelling,
    verbs: &'static [&'static str],
    default: &'static str,
    advice: &'static str,
}

const EDITS: &[&str] = &[
    "label",
    "annotate",
    "patch",
    "set image",
    "set resources",
    "set env",
];
const LEAVE_OUT: &str = "leave it out";
const NO_CHANGE: &str = "with it, kubectl changes nothing";
const DELETE_FIRST: &str = "give a `delete` step first";

const fn flag(
    spelling: Spelling,
    default: &'static str,
    verbs: &'static [&'static str],
    advice: &'static str,
) -> Unmodelled {
    Unmodelled {
        spelling,
        verbs,
        default,
        advice,
    }
}

const UNMODELLED: &[Unmodelled] = &[
    flag("cascade", "background", &["apply", "replace"], DELETE_FIRST),
    flag("edit", "false", &["create"], "edit the file first"),
    flag("expose", "false", &["run"], "apply the Service from a file"),
    flag("f,filename=", "", EDITS, "name the objects"),
    flag("f,filename=", "", &["scale", "rollout"], "name the objects"),
    flag(
        "from=",
        "",
        &["set env"],
        "give a NAME=VALUE, which rolls the pods alike",
    ),
    flag("grace-period=", "-1", &["apply", "replace"], DELETE_FIRST),
    flag(
        "keys=",
        "",
        &["set env"],
        "give a NAME=VALUE, which rolls the pods alike",
    ),
    flag(
        "list",
        "false",
        &["label", "annotate", "set env"],
        NO_CHANGE,
    ),
    flag("local", "false", EDITS, NO_CHANGE),
    flag(
        "override-type=",
        "merge",
        &["run"],
        "write --overrides as a merge patch",
    ),
    flag("overwrite", "true", &["apply", "set env"], LEAVE_OUT),
    flag(
        "raw=",
        "",
        &["create", "replace", "delete"],
        "name the objects or their file",
    ),
    flag("resolve", "false", &["set env"], NO_CHANGE),
    flag(
        "resource-version=",
        "",
        &["label", "annotate", "scale"],
        LEAVE_OUT,
    ),
    flag(
        "revision=",
        "0",
        &["rollout status"],
        "leave it out, to wait for the latest",
    ),
    flag(
        "rm",
        "false",
        &["run"],
        "no pod finishes here, so give a `delete pod` step",
    ),
    flag("l,selector=", "", &["create"], "use `apply -l`"),
    flag("subresource=", "", &["apply", "replace"], "use `patch`"),
];

fn long_name(spelling: Spelling) -> &'static str {
    let name = spelling.split_once(',').map_or(spelling, |(_, name)| name);
    name.trim_end_matches('=')
}

fn hidden_arg(spelling: Spelling) -> Arg {
    let name = long_name(spelling);
    let short = spelling
        .split_once(',')
        .and_then(|(short, _)| short.chars().next());
    let arg = Arg::new(name)
        .long(name)
        .short(short)
        .hide(true)
        .action(ArgAction::Append);
    if spelling.ends_with('=') {
        arg.allow_negative_numbers(true)
    } else {
        arg.num_args(0..=1)
            .require_equals(true)
            .default_missing_value("true")
    }
}

/// The flags of a verb such as `set env`. Those of `rollout` hold for all of its own verbs.
fn unmodelled(verb: &str) -> impl Iterator<Item = &'static Unmodelled> {
    let is_its =
        move |name: &&str| *name == verb || (*name == "rollout" && verb.starts_with("rollout "));
    UNMODELLED
        .iter()
        .filter(move |flag| flag.verbs.iter().any(is_its))
}

/// Adds the flags to a verb, such as `set`, and to the verbs below it.
pub fn add(mut command: Command, verb: &str) -> Command {
    let refused = unmodelled(verb).map(|flag| &flag.spelling);
    for spelling in INERT_EVERYWHERE.iter().chain(inert(verb)).chain(refused) {
        let name = long_name(spelling);
        if command
            .get_arguments()
            .all(|arg| arg.get_long() != Some(name))
        {
            command = command.arg(hidden_arg(spelling));
        }
    }
    command.mut_subcommands(|below| {
        let verb = format!("{verb} {}", below.get_name());
        add(below, verb.trim_start())
    })
}

pub fn refuse_unmodelled(mut matches: &ArgMatches) -> Result<(), ParseError> {
    let mut verb = Vec::new();
    while let Some((name, below)) = matches.subcommand() {
        verb.push(name);
        matches = below;
        for flag in unmodelled(&verb.join(" ")) {
            let name = long_name(flag.spelling);
            let mut values = matches.get_many::<String>(name).into_iter().flatten();
            if values.any(|value| value != flag.default) {
                return Err(ParseError::Unmodelled {
                    flag: name,
                    advice: flag.advice,
                });
            }
        }
    }
    Ok(())
}
