//! `completion`, and the answers to kubectl's completion requests.

mod line;
mod names;
mod next_word;
mod offer;
mod scripts;
mod values;

use std::{ffi::OsString, path::Path, process::ExitCode};

use clap::{Args, Command};
use miette::Result;

use super::{output, steps};
use crate::model::Kind;
use line::Line;
pub use scripts::Shell;
use scripts::{COMPLETER, REQUEST};

/// Print a script that completes this program's command lines
///
/// Save the script for `kubectl` on your PATH as kubectl_complete-schedsim, and make it executable.
/// Then kubectl's own completion covers `kubectl schedsim` in every shell, with the names of pods,
/// nodes and namespaces. The other scripts complete the commands and flags of `kubectl-schedsim`,
/// for use without kubectl.
#[derive(Args)]
#[command(after_help = "Examples:
  kubectl schedsim completion kubectl > ~/.local/bin/kubectl_complete-schedsim
  kubectl schedsim completion fish > ~/.config/fish/completions/kubectl-schedsim.fish")]
pub struct Completion {
    /// The shell to complete in, or kubectl
    shell: Shell,
}

impl Completion {
    pub fn run(self, program: &'static Command) -> Result<()> {
        output::print_text(&self.shell.script(program))
    }
}

/// The words to complete, if that is what this run is for. Windows cannot run the script, so a copy
/// of the program under the script's name does as well.
pub fn requested(arguments: &[OsString]) -> Option<&[OsString]> {
    let (program, words) = arguments.split_first()?;
    if Path::new(program)
        .file_stem()
        .is_some_and(|name| name == COMPLETER)
    {
        return Some(words);
    }
    match words {
        [request, words @ ..] if request == REQUEST => Some(words),
        _ => None,
    }
}

/// Prints what could stand in place of the last word.
pub fn answer(program: &Command, words: &[OsString], kinds: &[Kind]) -> ExitCode {
    let mut words: Vec<String> = words
        .iter()
        .map(|word| word.to_string_lossy().into())
        .collect();
    let partial = words.pop().unwrap_or_default();
    let mut program = program.clone();
    program.build();
    let mut grammar = steps::grammar();
    grammar.build();
    let line = Line::read(&program, &grammar, &words);
    let offer = next_word::offer(&line, &partial, kinds);
    match output::print_text(&offer.to_string()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(_) => ExitCode::from(output::NO_ANSWER),
    }
}
