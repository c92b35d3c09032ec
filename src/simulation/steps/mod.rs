//! A step is the kubectl command that the user was about to run. There is one grammar, and one parser.

mod add_node;
mod apply;
mod apply_workload;
mod delete;
mod drain;
mod edit;
mod grammar;
mod merge;
mod patch;
mod planned;
mod receipts;
mod targets;
mod workload_rules;

use std::{path::PathBuf, time::Duration};

use clap::{CommandFactory, FromArgMatches};

use super::{Occurrence, Simulation, Stage};
use crate::{
    model::{Kind, NotFound, Symbol},
    source::{Inventory, ReadError},
};
pub use add_node::NodeTemplate;
pub use apply::is_helm_test;
use grammar::{Command, Line};
pub use receipts::Receipts;
pub use targets::{key_in, kind_named};

/// The word that separates steps on a command line.
pub const SEPARATOR: &str = "then";

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum StepError {
    #[error("{0}")]
    Syntax(#[from] clap::Error),
    #[error("{0}")]
    Usage(String),
    #[error(transparent)]
    #[diagnostic(transparent)]
    NotFound(#[from] NotFound),
    #[error(transparent)]
    #[diagnostic(transparent)]
    Read(#[from] ReadError),
    /// kubectl would refuse or hang. That is an answer, so it never reaches the user as an error.
    #[error("{0}")]
    Blocked(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    Done,
    Blocked(String),
    /// An earlier step was blocked.
    Skipped,
}

/// What parsing a step needs from outside.
pub struct Surroundings<'a> {
    pub namespace: Symbol,
    pub kinds: &'a [Kind],
    pub read: &'a dyn Fn(&[PathBuf]) -> Result<Inventory, ReadError>,
}

#[derive(Clone, Debug)]
pub struct Step {
    /// As it would be typed in a shell.
    pub text: String,
    command: Command,
    namespace: Symbol,
    /// Whether the step itself has `-n`.
    has_own_namespace: bool,
    kinds: Vec<Kind>,
    /// What the files that it names hold.
    pub manifests: Inventory,
}

/// The words as a line that a shell splits back into them.
pub fn shell_line<S: AsRef<str>>(words: &[S]) -> String {
    let is_plain = |word: &str| {
        !word.is_empty()
            && word
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || "-_./=:,@%+".contains(c))
    };
    let quoted = words.iter().map(AsRef::as_ref).map(|word| {
        if is_plain(word) {
            word.into()
        } else {
            format!("'{}'", word.replace('\'', r"'\''"))
        }
    });
    quoted.collect::<Vec<String>>().join(" ")
}

/// The grammar, for help and completion.
pub fn grammar() -> clap::Command {
    grammar::with_switch_values(Line::command())
}

/// Takes the step's words, or the whole step as one string. A leading `kubectl` is allowed.
fn read_line(words: &[String]) -> Result<(String, Line), StepError> {
    let words = match words {
        [line] => shlex::split(line)
            .ok_or_else(|| StepError::Usage(format!("the step {line:?} has an unclosed quote")))?,
        _ => words.to_vec(),
    };
    let words = words
        .strip_prefix(&["kubectl".to_string()])
        .unwrap_or(&words);
    if words.is_empty() {
        return Err(StepError::Usage(format!(
            "a step is empty: `{SEPARATOR}` goes between two steps"
        )));
    }
    if let Some(advice) = words
        .iter()
        .enumerate()
        .find_map(|(place, word)| misuse(word, place == 0))
    {
        return Err(StepError::Usage(advice));
    }
    Ok((
        shell_line(words),
        Line::from_arg_matches(&grammar().try_get_matches_from(words)?)?,
    ))
}

/// Habits for which the parser's own complaint would mislead.
fn misuse(word: &str, is_first: bool) -> Option<String> {
    Some(match word.split('=').next()? {
        "-k" | "--kustomize" => "-k is not supported: pipe `kustomize build` into `-f -`".into(),
        "--dry-run" => "leave out --dry-run: a step never changes the cluster".into(),
        _ if is_first && grammar::names_a_file(word) => {
            format!(
                "{word:?} is not a step: repeat -f or --scenario for each file, or give their folder"
            )
        }
        _ => return None,
    })
}

impl Step {
    /// Checks the syntax, and reads no file.
    pub fn check(words: &[String]) -> Result<(), StepError> {
        read_line(words).map(drop)
    }

    pub fn parse(words: &[String], surroundings: &Surroundings<'_>) -> Result<Self, StepError> {
        let (text, Line { command, namespace }) = read_line(words)?;
        let files = command.files();
        Ok(Self {
            text,
            manifests: if files.is_empty() {
                Inventory::default()
            } else {
                (surroundings.read)(&files)?
            },
            command,
            has_own_namespace: namespace.is_some(),
            namespace: namespace
                .as_deref()
                .map_or(surroundings.namespace, Symbol::from),
            kinds: surroundings.kinds.into(),
        })
    }
}

impl Simulation {
    /// Runs the steps in order, up to the first that is blocked.
    pub fn run_steps(&mut self, steps: &[Step]) -> Result<Vec<Status>, StepError> {
        let mut statuses = Vec::new();
        for (index, step) in steps.iter().enumerate() {
            if statuses
                .last()
                .is_some_and(|status| *status != Status::Done)
            {
                statuses.push(Status::Skipped);
                continue;
            }
            self.enter(Stage::Step(index));
            self.record(Occurrence::Step(step.text.clone()));
            statuses.push(match self.run_step(step) {
                Ok(()) => Status::Done,
                Err(StepError::Blocked(reason)) => Status::Blocked(reason),
                Err(error) => return Err(error),
            });
            self.settle();
        }
        Ok(statuses)
    }

    fn run_step(&mut self, step: &Step) -> Result<(), StepError> {
        step.manifests
            .warnings
            .iter()
            .for_each(|warning| self.notes.add(warning.clone()));
        match &step.command {
            Command::Apply(_) => self.apply(step, true),
            Command::Create(_) => self.apply(step, false),
            Command::Delete(options) => self.delete(step, options),
            Command::Taint(options) => self.taint(step, options),
            Command::Label(options) => self.label(step, options),
            Command::Cordon(nodes) => self.cordon(step, nodes, true),
            Command::Uncordon(nodes) => self.cordon(step, nodes, false),
            Command::Add(grammar::Addition::Node(options)) => self.add_nodes(step, options),
            Command::Drain(options) => self.drain(step, options),
            Command::Upgrade(options) => self.upgrade(step, options),
            Command::Scale(options) => self.scale(step, options),
            Command::Patch(options) => self.patch(step, options),
            Command::Set(grammar::Set::Image(options)) => self.set_image(step, options),
            Command::Set(grammar::Set::Resources(options)) => self.set_resources(step, options),
            Command::Rollout(grammar::Rollout::Restart(targets)) => self.restart(step, targets),
            Command::Wait { duration } => {
                self.wait(Duration::min(*duration, MAX_WAIT));
                Ok(())
            }
        }
    }
}

/// A century: longer than any timer that a manifest can set, and far from overflowing the clock.
const MAX_WAIT: Duration = Duration::from_secs(100 * 365 * 24 * 3600);
