//! The command line: one module per command.

mod explain;
mod input;
mod options;
mod output;
mod snapshot;
mod step_words;
mod what_if;

use std::{ffi::OsString, process::ExitCode};

use clap::{Parser, Subcommand};

use options::Options;

use crate::plugins::{Extension, Registry};

/// The exit status when there is no answer: bad usage, input or connection.
const NO_ANSWER: u8 = 2;

/// Simulates kube-scheduler: why a pod is pending, and what a change would do
///
/// It reads the live cluster, or the files given with --snapshot. It never writes to a cluster.
#[derive(Parser)]
#[command(
    name = "kubectl-schedsim",
    bin_name = "kubectl schedsim",
    version,
    max_term_width = 110,
    args_override_self = true
)]
#[command(after_help = "Examples:
  kubectl schedsim explain web-21 -n shop
  kubectl schedsim what-if taint node worker-c retired=true:NoSchedule
  kubectl schedsim --snapshot cluster.yaml what-if add node --like worker-a")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: Options,
}

#[derive(Subcommand)]
enum Command {
    Explain(explain::Explain),
    WhatIf(what_if::WhatIf),
    Snapshot(snapshot::Snapshot),
}

/// The whole command-line program.
#[derive(Default)]
pub struct App {
    registry: Registry,
}

impl App {
    /// The program as `kubectl schedsim` ships it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a plugin, or replaces the one of that name.
    #[must_use]
    pub fn with_plugin(mut self, extension: Extension) -> Self {
        self.registry.add(extension);
        self
    }

    /// Runs it with this process's arguments, and returns its exit status.
    pub fn run(self) -> ExitCode {
        self.run_with(std::env::args_os())
    }

    /// Runs it with these arguments, of which the first is the program's name.
    pub fn run_with(self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
        let arguments = step_words::hoist_options(arguments.into_iter().map(Into::into).collect());
        let Arguments { command, options } = match Arguments::try_parse_from(arguments) {
            Ok(arguments) => arguments,
            Err(error) => return output::usage(&error),
        };
        let result = match command {
            Command::Explain(command) => command.run(&options, &self.registry),
            Command::WhatIf(command) => command.run(&options, &self.registry),
            Command::Snapshot(command) => command.run(&options, &self.registry),
        };
        result.unwrap_or_else(|error| output::failure(&error, options.color))
    }
}
