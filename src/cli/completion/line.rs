//! Reads an unfinished command line, which the real parser would refuse, to find what comes next.

use std::ffi::OsStr;

use clap::{Arg, Command};
use itertools::Itertools;

use super::{
    offer::{Candidate, Offer},
    values,
};
use crate::{cli::step_words, cli::steps, model::Kind, simulation::step::SEPARATOR};

/// The program, or one step, as far as it is typed.
pub struct Clause<'a> {
    /// The innermost command that is named.
    pub command: &'a Command,
    /// The names that led there, as in `set image`.
    pub path: Vec<&'a str>,
    pub positionals: Vec<&'a str>,
    /// Each option, and the words that give it.
    pub options: Vec<(&'a Arg, &'a [String])>,
}

impl<'a> Clause<'a> {
    fn of(command: &'a Command) -> Self {
        Self {
            command,
            path: Vec::new(),
            positionals: Vec::new(),
            options: Vec::new(),
        }
    }

    pub fn has(&self, id: &str) -> bool {
        self.options.iter().any(|(arg, _)| arg.get_id() == id)
    }

    fn add_word(&mut self, word: &'a str) {
        match self
            .command
            .find_subcommand(word)
            .filter(|_| self.positionals.is_empty())
        {
            Some(command) => {
                self.command = command;
                self.path.push(command.get_name());
            }
            None => self.positionals.push(word),
        }
    }

    fn next_positional(&self) -> Option<&'a Arg> {
        let repeats = |arg: &&Arg| {
            arg.get_num_args()
                .is_some_and(|range| range.max_values() > 1)
        };
        let positionals = || self.command.get_positionals();
        positionals()
            .nth(self.positionals.len())
            .or_else(|| positionals().last().filter(repeats))
    }
}

pub struct Line<'a> {
    pub program: Clause<'a>,
    /// The last step, once the command is one that takes steps.
    pub step: Option<Clause<'a>>,
    step_words: Vec<String>,
    /// The option whose value comes next.
    awaited: Option<&'a Arg>,
}

impl<'a> Line<'a> {
    /// `program` and `grammar` are built, so that each command has its global options.
    pub fn read(program: &'a Command, grammar: &'a Command, mut words: &'a [String]) -> Self {
        let mut line = Self {
            program: Clause::of(program),
            step: None,
            step_words: Vec::new(),
            awaited: None,
        };
        while let [word, ..] = words {
            let option = line.option(word);
            let wanted = 1 + usize::from(option.is_some_and(|(_, takes_next)| takes_next));
            let Some((taken, rest)) = words.split_at_checked(wanted) else {
                line.awaited = option.map(|(arg, _)| arg);
                break;
            };
            words = rest;
            let is_for_step = line.step_option(word).is_some();
            match (option, &mut line.step) {
                (Some((arg, _)), Some(step)) if is_for_step => {
                    step.options.push((arg, taken));
                    line.step_words.extend_from_slice(taken);
                }
                (Some((arg, _)), _) => line.program.options.push((arg, taken)),
                (None, _) if word.starts_with('-') => {}
                (None, Some(step))
                    if word == SEPARATOR || (word == "kubectl" && step.path.is_empty()) =>
                {
                    *step = Clause::of(grammar);
                    line.step_words.clear();
                }
                (None, Some(step)) => {
                    step.add_word(word);
                    line.step_words.push(word.clone());
                }
                (None, None) => {
                    line.program.add_word(word);
                    line.step =
                        step_words::takes_steps(line.program.command).then(|| Clause::of(grammar));
                }
            }
        }
        line
    }

    /// The last step, once its first word is typed.
    pub fn named_step(&self) -> Option<&Clause<'a>> {
        self.step.as_ref().filter(|step| !step.path.is_empty())
    }

    fn step_option(&self, word: &str) -> Option<(&'a Arg, bool)> {
        step_words::option(self.named_step()?.command, OsStr::new(word))
    }

    fn option(&self, word: &str) -> Option<(&'a Arg, bool)> {
        self.step_option(word)
            .or_else(|| step_words::option(self.program.command, OsStr::new(word)))
    }

    pub fn complete(&self, partial: &str, kinds: &[Kind]) -> Offer {
        let value_of = |arg, partial| values::offer(self, arg, partial, kinds).matching(partial);
        if let Some(arg) = self.awaited {
            return value_of(arg, partial);
        }
        if partial.starts_with('-') {
            // The shell keeps `--flag=` on the line, so only values are offered.
            return match partial.split_once('=') {
                Some((flag, value)) => self
                    .option(flag)
                    .map(|(arg, _)| value_of(arg, value))
                    .unwrap_or_default(),
                None => self.flags().matching(partial),
            };
        }
        let clause = self.step.as_ref().unwrap_or(&self.program);
        let commands = clause
            .command
            .get_subcommands()
            .filter(|_| clause.positionals.is_empty());
        let commands =
            commands.map(|command| Candidate::described(command.get_name(), command.get_about()));
        let values = clause
            .next_positional()
            .map(|arg| value_of(arg, partial))
            .unwrap_or_default();
        Offer::of(commands)
            .and(values)
            .and(Offer::words(self.is_step_whole().then_some(SEPARATOR)))
            .matching(partial)
    }

    fn flags(&self) -> Offer {
        let args = self
            .named_step()
            .into_iter()
            .chain([&self.program])
            .flat_map(|it| it.command.get_arguments());
        let longs = args
            .filter(|arg| !arg.is_hide_set())
            .filter_map(|arg| Some((arg.get_long()?, arg.get_help())));
        Offer::of(
            longs
                .unique_by(|&(long, _)| long)
                .map(|(long, help)| Candidate::described(format!("--{long}"), help)),
        )
    }

    fn is_step_whole(&self) -> bool {
        self.named_step()
            .is_some_and(|step| !values::lacks_objects(step))
            && steps::check(&self.step_words).is_ok()
    }
}
