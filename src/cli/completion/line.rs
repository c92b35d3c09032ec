//! Reads an unfinished command line, which the real parser would refuse, to find what comes next.

use std::ffi::OsStr;

use clap::{Arg, Command};

use crate::{
    cli::step_words::{self, OptionWord},
    simulation::step::SEPARATOR,
};

/// An option that is on the line.
pub struct GivenOption<'a> {
    pub arg: &'a Arg,
    /// The flag, and its value if that is a word of its own.
    pub words: &'a [String],
}

/// The program, or one step, as far as it is typed.
pub struct Clause<'a> {
    /// The innermost command that is named.
    pub command: &'a Command,
    /// The names that led there, as in `set image`.
    pub path: Vec<&'a str>,
    pub positionals: Vec<&'a str>,
    pub options: Vec<GivenOption<'a>>,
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
        self.options.iter().any(|option| option.arg.get_id() == id)
    }

    fn add_word(&mut self, word: &'a str) {
        if self.positionals.is_empty()
            && let Some(command) = self.command.find_subcommand(word)
        {
            self.command = command;
            self.path.push(command.get_name());
        } else {
            self.positionals.push(word);
        }
    }

    /// The argument that the next word would be a value of.
    pub fn next_positional(&self) -> Option<&'a Arg> {
        if let Some(next) = self.command.get_positionals().nth(self.positionals.len()) {
            return Some(next);
        }
        let last = self.command.get_positionals().last()?;
        let repeats = last.get_num_args()?.max_values() > 1;
        repeats.then_some(last)
    }
}

pub struct Line<'a> {
    pub program: Clause<'a>,
    /// The last step, once the command is one that takes steps.
    pub step: Option<Clause<'a>>,
    /// The words of the last step, without the program's options among them.
    pub step_words: Vec<String>,
    /// The option whose value comes next.
    pub awaited: Option<&'a Arg>,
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
        while let [word, rest @ ..] = words {
            let Some(OptionWord { arg, takes_next }) = line.option(word) else {
                line.add_word(word, grammar);
                words = rest;
                continue;
            };
            if takes_next && rest.is_empty() {
                line.awaited = Some(arg);
                break;
            }
            let (taken, rest) = words.split_at(if takes_next { 2 } else { 1 });
            line.add_option(GivenOption { arg, words: taken });
            words = rest;
        }
        line
    }

    fn add_option(&mut self, option: GivenOption<'a>) {
        if self.step_option(&option.words[0]).is_some()
            && let Some(step) = &mut self.step
        {
            self.step_words.extend_from_slice(option.words);
            step.options.push(option);
        } else {
            self.program.options.push(option);
        }
    }

    /// Takes a word that is no known option.
    fn add_word(&mut self, word: &'a str, grammar: &'a Command) {
        if word.starts_with('-') {
            return;
        }
        let Some(step) = &mut self.step else {
            self.program.add_word(word);
            if step_words::takes_steps(self.program.command) {
                self.step = Some(Clause::of(grammar));
            }
            return;
        };
        if word == SEPARATOR || (word == "kubectl" && step.path.is_empty()) {
            *step = Clause::of(grammar);
            self.step_words.clear();
        } else {
            step.add_word(word);
            self.step_words.push(word.into());
        }
    }

    /// The last step, once its first word is typed.
    pub fn named_step(&self) -> Option<&Clause<'a>> {
        self.step.as_ref().filter(|step| !step.path.is_empty())
    }

    fn step_option(&self, word: &str) -> Option<OptionWord<'a>> {
        OptionWord::read(self.named_step()?.command, OsStr::new(word))
    }

    /// The step's option of that name, or else the program's.
    pub fn option(&self, word: &str) -> Option<OptionWord<'a>> {
        self.step_option(word)
            .or_else(|| OptionWord::read(self.program.command, OsStr::new(word)))
    }
}
