//! The completion scripts.

use std::sync::LazyLock;

use clap::{Arg, ArgAction, Command, CommandFactory, ValueEnum, ValueHint};
use clap_complete::aot;

use super::{COMPLETER, REQUEST, values::takes_files};
use crate::{
    cli::steps,
    cli::{Arguments, step_words},
};

// Static, since an outline borrows their names for good.
static PROGRAM: LazyLock<Command> = LazyLock::new(Arguments::command);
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
    pub fn script(self) -> String {
        let name = PROGRAM.get_name();
        match self {
            // For a name with a hyphen, clap_complete writes `case` labels that never match. The name that counts is at
            // the end of the line that registers the function.
            Self::Bash => generated(aot::Shell::Bash, "schedsim")
                .replace(" schedsim\n", &format!(" {name}\n")),
            // With two colons, zsh would offer no flag after the first name.
            Self::Zsh => generated(aot::Shell::Zsh, name).replace("\n'*::", "\n'*:"),
            Self::Fish => generated(aot::Shell::Fish, name),
            Self::Powershell => generated(aot::Shell::PowerShell, name),
            Self::Kubectl => completer(),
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

fn completer() -> String {
    format!(
        "#!/bin/sh
# kubectl runs this to complete `kubectl schedsim`. It must be executable, and on the PATH.
# The redirections keep a credential plugin from prompting in the middle of the line.
exec {} {REQUEST} \"$@\" </dev/null 2>/dev/null
",
        PROGRAM.get_name()
    )
}

fn generated(shell: aot::Shell, name: &'static str) -> String {
    let mut script = Vec::new();
    aot::generate(
        shell,
        &mut outline(&PROGRAM, &[]).name(name),
        name,
        &mut script,
    );
    String::from_utf8_lossy(&script).into()
}

/// The command with its steps as subcommands, which is all that the generators understand. The program's global options
/// stop short of the steps: to repeat them under each would triple the scripts.
fn outline(command: &'static Command, inherited: &[&'static Arg]) -> Command {
    let own = command
        .get_arguments()
        .filter(|arg| !arg.is_hide_set() && arg.get_id() != step_words::STEPS);
    let args: Vec<&Arg> = own.chain(inherited.iter().copied()).collect();
    let (parent, global): (_, Vec<&Arg>) = match step_words::takes_steps(command) {
        true => (&*GRAMMAR, GRAMMAR.get_arguments().collect()),
        false => (
            command,
            args.iter()
                .copied()
                .filter(|arg| arg.is_global_set())
                .collect(),
        ),
    };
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
        // Without a hint, the scripts offer files. On a positional, this one stops zsh from completing flags.
        local.value_hint(ValueHint::Other)
    } else {
        local
    }
}
