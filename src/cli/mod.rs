//! The command line: one module per command.

mod capacity;
mod completion;
mod diagnose;
mod explain;
#[cfg(test)]
mod help;
mod input;
mod json;
mod options;
mod output;
mod plan;
mod progress;
mod resilience;
mod schema;
mod snapshot;
mod step_words;
pub(crate) mod steps;
mod subjects;
mod validate;
mod what_if;

use std::{ffi::OsString, process::ExitCode, thread, time::Duration};

use clap::{Parser, Subcommand};

use options::Options;

use crate::{
    plugins::{Extension, Registry},
    report::Report,
};

/// The commands that `--autoscale` applies to.
const AUTOSCALED: [&str; 3] = ["what-if", "validate", "resilience"];

const CHECK_FAILED: u8 = 1;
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
    Validate(validate::Validate),
    Capacity(capacity::Capacity),
    Resilience(resilience::Resilience),
    Plan(plan::Plan),
    Diagnose(diagnose::Diagnose),
    Snapshot(snapshot::Snapshot),
    Schema(schema::Schema),
    Completion(completion::Completion),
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
        let arguments: Vec<OsString> = arguments.into_iter().map(Into::into).collect();
        if let Some(words) = completion::requested(&arguments) {
            return completion::answer(words, &self.registry.kinds());
        }
        let Arguments { command, options } = match parse(arguments) {
            Ok(arguments) => arguments,
            Err(error) => return output::usage(&error),
        };
        let status = self.execute(command, &options).and_then(|report| {
            let Some(report) = report else {
                return Ok(ExitCode::SUCCESS);
            };
            output::print(&*report, &options)?;
            let status = if report.has_passed() {
                ExitCode::SUCCESS
            } else {
                ExitCode::from(CHECK_FAILED)
            };
            discard(report);
            Ok(status)
        });
        status.unwrap_or_else(|error| {
            output::warn(&options.input_warnings.take(), options.color);
            output::failure(&error, options.color)
        })
    }

    /// Runs a command and returns the report that `-o json` would print; null for a command that makes no report.
    /// The arguments do not include the program's name.
    ///
    /// ```
    /// let line = "--snapshot testdata/examples/skew.yaml what-if delete node c";
    /// let report = kubectl_schedsim::App::new().report(line.split(' '))?;
    /// assert_eq!(report["pods"][0]["outcome"], "scheduled");
    /// # Ok::<(), kubectl_schedsim::Error>(())
    /// ```
    pub fn report(
        &self,
        arguments: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Result<serde_json::Value, Error> {
        let arguments = [OsString::from("kubectl-schedsim")]
            .into_iter()
            .chain(arguments.into_iter().map(Into::into));
        let Arguments { command, options } =
            parse(arguments).map_err(|error| Error(error.into()))?;
        let report = self
            .execute(command, &options)
            .map_err(|error| Error(error.into()))?;
        serde_json::to_value(report).map_err(|error| Error(error.into()))
    }

    fn execute(
        &self,
        command: Command,
        options: &Options,
    ) -> miette::Result<Option<Box<dyn Report>>> {
        let registry = &self.registry;
        if options.output.is_for_ci() && !matches!(command, Command::Validate(_)) {
            miette::bail!("-o junit, sarif and github are only for `validate`");
        }
        Ok(Some(match command {
            Command::Explain(command) => Box::new(command.run(options, registry)?),
            Command::WhatIf(command) => Box::new(command.run(options, registry)?),
            Command::Validate(command) => Box::new(command.run(options, registry)?),
            Command::Schema(command) => return command.run().map(|()| None),
            Command::Completion(command) => return command.run().map(|()| None),
            Command::Capacity(command) => Box::new(command.run(options, registry)?),
            Command::Resilience(command) => Box::new(command.run(options, registry)?),
            Command::Plan(command) => Box::new(command.run(options, registry)?),
            Command::Diagnose(command) => Box::new(command.run(options, registry)?),
            Command::Snapshot(command) => return command.run(options, registry).map(|()| None),
        }))
    }
}

/// Why there is no answer: bad usage, input or connection.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(Box<dyn std::error::Error + Send + Sync>);

fn parse(
    arguments: impl IntoIterator<Item = impl Into<OsString>>,
) -> Result<Arguments, clap::Error> {
    let words = step_words::hoist_options(arguments.into_iter().map(Into::into).collect());
    let mut arguments = Arguments::try_parse_from(&words)
        .map_err(|error| step_words::help(&words).unwrap_or_else(|| step_words::with_tip(error)))?;
    // Hoisting has put the command's name first.
    arguments.options.may_autoscale = words
        .get(1)
        .is_some_and(|name| AUTOSCALED.iter().any(|known| name == known));
    Ok(arguments)
}

/// Frees a large value a little later on another thread. Most often the process has ended by then.
fn discard(value: impl Send + 'static) {
    thread::spawn(move || {
        thread::sleep(Duration::from_millis(500));
        drop(value);
    });
}
