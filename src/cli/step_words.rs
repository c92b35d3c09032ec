//! Tells the program's options from a step's own, since both may come after the command's name.

use std::ffi::{OsStr, OsString};

use clap::{
    Arg, Command, CommandFactory,
    error::{ContextKind, ContextValue},
};

use super::Arguments;
use super::steps::{self, ParseError};
use crate::simulation::step::SEPARATOR;

/// The id of the argument that holds the steps.
pub const STEPS: &str = "steps";
/// Inside a step, these belong to the step.
const SHARED_WITH_STEPS: [&str; 5] = ["namespace", "all_namespaces", "filename", "like", "help"];

pub fn takes_steps(command: &Command) -> bool {
    command.get_arguments().any(|arg| arg.get_id() == STEPS)
}

/// The option that this word sets, and whether the next word is its value.
pub fn option<'a>(command: &'a Command, word: &OsStr) -> Option<(&'a Arg, bool)> {
    let word = word.to_string_lossy();
    let (arg, has_value) = match word.strip_prefix("--") {
        Some(long) => (
            command
                .get_arguments()
                .find(|arg| arg.get_long() == long.split('=').next())?,
            long.contains('='),
        ),
        None => {
            let mut letters = word.strip_prefix('-')?.chars();
            let first = letters.next()?;
            (
                command
                    .get_arguments()
                    .find(|arg| arg.get_short() == Some(first))?,
                letters.next().is_some(),
            )
        }
    };
    Some((
        arg,
        !has_value && arg.get_action().takes_values() && !arg.is_require_equals_set(),
    ))
}

/// Rewrites the command line so that the program's options all follow the command's name, then `--`, then any steps.
/// Unlike clap's own handling, that also adds up a repeatable option given on both sides of the name.
pub fn hoist_options(arguments: Vec<OsString>) -> Vec<OsString> {
    let mut root = Arguments::command();
    root.build();
    let mut words = arguments.iter().cloned();
    let (mut head, mut options, mut steps) = (
        Vec::from_iter(words.next()),
        Vec::new(),
        Vec::<OsString>::new(),
    );
    let mut command = &root;
    while let Some(word) = words.next() {
        let has_steps = takes_steps(command);
        // Only `add node` has a `--like` of its own.
        let is_adding = || {
            steps
                .rsplit(|word| word == SEPARATOR)
                .next()
                .is_some_and(|step| step.contains(&"add".into()))
        };
        let is_shared = |id: &str| SHARED_WITH_STEPS.contains(&id) && (id != "like" || is_adding());
        match option(command, &word)
            .filter(|(arg, _)| steps.is_empty() || !is_shared(arg.get_id().as_str()))
        {
            Some((_, takes_value)) => options.extend(
                [word]
                    .into_iter()
                    .chain(words.by_ref().take(takes_value.into())),
            ),
            None if head.len() == 1 => {
                let Some(subcommand) = root.find_subcommand(&word) else {
                    return arguments;
                };
                command = subcommand;
                head.push(word);
            }
            None if has_steps && word == "--" => steps.extend(words.by_ref()),
            None if has_steps && !(steps.is_empty() && word.to_string_lossy().starts_with('-')) => {
                steps.push(word)
            }
            None => options.push(word),
        }
    }
    let separator = (!steps.is_empty()).then(|| "--".into());
    head.into_iter()
        .chain(options)
        .chain(separator)
        .chain(steps)
        .collect()
}

/// The words of all the steps on a line that `hoist_options` has rewritten.
pub fn hoisted_steps(words: &[OsString]) -> Vec<String> {
    words
        .iter()
        .skip_while(|word| *word != "--")
        .skip(1)
        .map(|word| word.to_string_lossy().into())
        .collect()
}

/// The help that a step on a rewritten line asks for. It is due even if the command lacks a required option.
pub fn help(words: &[OsString]) -> Option<clap::Error> {
    match check(&hoisted_steps(words)) {
        Err(ParseError::Syntax(error)) if !error.use_stderr() => Some(error),
        _ => None,
    }
}

/// Adds a tip to the error for a step that is given as a command.
pub fn with_tip(mut error: clap::Error) -> clap::Error {
    if let Some(ContextValue::String(word)) = error.get(ContextKind::InvalidSubcommand).cloned()
        && steps::grammar().find_subcommand(&word).is_some()
    {
        error.remove(ContextKind::SuggestedSubcommand);
        let tip = format!("'{word}' is a step, as in 'kubectl schedsim what-if {word} ...'");
        error.insert(
            ContextKind::Suggested,
            ContextValue::StyledStrs(vec![tip.into()]),
        );
    }
    error
}

/// The words of each step.
pub fn split(words: &[String]) -> impl Iterator<Item = &[String]> {
    words
        .split(|word| word == SEPARATOR)
        .filter(|_| !words.is_empty())
}

/// Checks the steps' syntax, so that help and usage errors need no cluster.
pub fn check(words: &[String]) -> Result<(), ParseError> {
    split(words).try_for_each(steps::check)
}
