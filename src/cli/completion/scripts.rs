//! The completion scripts.

use std::sync::LazyLock;

use clap::{Arg, ArgAction, Command, ValueEnum, ValueHint};
use clap_complete::aot;

use super::values::takes_files;
use crate::cli::{step_words, steps};

/// The program that kubectl runs to complete a `kubectl schedsim` line.
pub const COMPLETER: &str = "kubectl_complete-schedsim";
/// The first argument with which that program hands the line on to this one.
pub const REQUEST: &str = "__complete";

/// It is static because an outline borrows its names for good.
static GRAMMAR: LazyLock<Command> = LazyLock::new(steps::grammar);

#[derive(Clone, Copy, ValueEnum)]
pub enum Shell {
    Bash,
    Zsh,
    Fish,
    Powershell,
    #[value(alias = COMPLETER)]
    Kubectl,
}

impl Shell {
    pub fn script(self, program: &'static Command) -> String {
        let name = program.get_name();
        match self {
            // For a name with a hyphen, clap_complete writes `case` labels that never match. The
            // name that counts is at the end of the line that registers the function.
            Self::Bash => generated(program, aot::Shell::Bash, "schedsim")
                .replace(" schedsim\n", &format!(" {name}\n")),
            // With two colons, zsh would offer no flag after the first name.
            Self::Zsh => generated(program, aot::Shell::Zsh, name).replace("\n'*::", "\n'*:"),
            Self::Fish => generated(program, aot::Shell::Fish, name),
            Self::Powershell => generated(program, aot::Shell::PowerShell, name),
            Self::Kubectl => completer(name),
        }
    }

    /// The name under which the shell looks for it.
    #[cfg(test)]
    pub fn file_name(self) -> &'static str {
        match self {
            Self::Bash => "kubectl-schedsim.bash",
            Self::Zsh => "_kubectl-schedsim",
            Self::Fish => "kubectl-schedsim.fish",
            Self::Powershell => "kubectl-schedsim.ps1",
            Self::Kubectl => COMPLETER,
        }
    }
}

fn completer(name: &str) -> String {
    format!(
        "#!/bin/sh
# kubectl runs this to complete `kubectl schedsim`. It must be executable, and on the PATH.
# The redirections keep a credential plugin from prompting in the middle of the line.
exec {name} {REQUEST} \"$@\" </dev/null 2>/dev/null
"
    )
}

fn generated(program: &'static Command, shell: aot::Shell, name: &'static str) -> String {
    let mut script = Vec::new();
    aot::generate(
        shell,
        &mut outline(program, &[]).name(name),
        name,
        &mut script,
    );
    String::from_utf8_lossy(&script).into()
}

/// The command with its steps as subcommands, which is all that the generators understand. The
/// program's global options stop short of the steps: to repeat them under each would triple the
/// scripts.
fn outline(command: &'static Command, inherited: &[&'static Arg]) -> Command {
    let own = command
        .get_arguments()
        .filter(|arg| !arg.is_hide_set() && arg.get_id() != step_words::STEPS);
    let args: Vec<&Arg> = own.chain(inherited.iter().copied()).collect();
    let parent: &'static Command;
    let global: Vec<&Arg>;
    if step_words::takes_steps(command) {
        parent = &GRAMMAR;
        global = GRAMMAR
            .get_arguments()
            .filter(|arg| !arg.is_hide_set())
            .collect();
    } else {
        parent = command;
        global = args
            .iter()
            .copied()
            .filter(|arg| arg.is_global_set())
            .collect();
    }
    Command::new(command.get_name())
        .about(command.get_about().cloned().unwrap_or_default())
        .version(command.get_version())
        .disable_help_subcommand(true)
        .args(args.into_iter().map(outline_of_arg))
        .subcommands(
            parent
                .get_subcommands()
                .map(|child| outline(child, &global)),
        )
}

fn outline_of_arg(arg: &'static Arg) -> Arg {
    let local = arg.clone().global(false);
    if arg.is_require_equals_set() {
        // The scripts would take the next word for the value of `--flag[=BOOL]`.
        let switch = Arg::new(arg.get_id())
            .action(ArgAction::SetTrue)
            .short(arg.get_short())
            .long(arg.get_long());
        switch.help(arg.get_help().cloned().unwrap_or_default())
    } else if takes_files(arg) {
        local.value_hint(ValueHint::AnyPath)
    } else if !arg.is_positional()
        && arg.get_action().takes_values()
        && arg.get_possible_values().is_empty()
    {
        // Without a hint, the scripts offer files. On a positional, this one stops zsh from
        // completing flags.
        local.value_hint(ValueHint::Other)
    } else {
        local
    }
}
