//! `completion`, and the answers to kubectl's completion requests.

mod line;
mod names;
mod offer;
mod scripts;
mod values;

use std::{ffi::OsString, io::Write, path::Path, process::ExitCode};

use clap::{Args, CommandFactory};
use miette::Result;

use super::{Arguments, NO_ANSWER, output};
use crate::{cli::steps, model::Kind};
use line::Line;
pub use scripts::Shell;

/// The program that kubectl runs to complete a `kubectl schedsim` line.
const COMPLETER: &str = "kubectl_complete-schedsim";
/// The first argument with which that program hands the line on to this one.
const REQUEST: &str = "__complete";

/// Print a script that completes this program's command lines
///
/// Save the script for `kubectl` on your PATH as kubectl_complete-schedsim, and make it executable. Then kubectl's own
/// completion covers `kubectl schedsim` in every shell, with the names of pods, nodes and namespaces. The other scripts
/// complete the commands and flags of `kubectl-schedsim`, for use without kubectl.
#[derive(Args)]
#[command(after_help = "Examples:
  kubectl schedsim completion kubectl > ~/.local/bin/kubectl_complete-schedsim
  kubectl schedsim completion fish > ~/.config/fish/completions/kubectl-schedsim.fish")]
pub struct Completion {
    /// The shell to complete in, or kubectl
    shell: Shell,
}

impl Completion {
    pub fn run(self) -> Result<()> {
        output::to_stdout(|out| out.write_all(self.shell.script().as_bytes()))
    }
}

/// The words to complete, if that is what this run is for. Windows cannot run the script, so a copy of the program
/// under the script's name does as well.
pub fn requested(arguments: &[OsString]) -> Option<&[OsString]> {
    match arguments {
        [program, words @ ..]
            if Path::new(program)
                .file_stem()
                .is_some_and(|name| name == COMPLETER) =>
        {
            Some(words)
        }
        [_, request, words @ ..] if request == REQUEST => Some(words),
        _ => None,
    }
}

/// Prints what could stand in place of the last word.
pub fn answer(words: &[OsString], kinds: &[Kind]) -> ExitCode {
    let mut words: Vec<String> = words
        .iter()
        .map(|word| word.to_string_lossy().into())
        .collect();
    let partial = words.pop().unwrap_or_default();
    let (mut program, mut grammar) = (Arguments::command(), steps::grammar());
    program.build();
    grammar.build();
    let offer = Line::read(&program, &grammar, &words).complete(&partial, kinds);
    output::to_stdout(|out| write!(out, "{offer}"))
        .map_or(ExitCode::from(NO_ANSWER), |()| ExitCode::SUCCESS)
}
