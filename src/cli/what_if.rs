//! `what-if`.

use std::sync::LazyLock;

use clap::Args;
use miette::Result;

use super::{
    context::Context,
    discard::discard,
    flags::Format,
    input::{Input, LoadedCluster},
    step_words, steps,
};
use crate::{
    analysis::runs::Tally,
    report::{SimulationReport, Timeline},
};

/// What happens if I do this?
///
/// A step is the kubectl command that you were about to run; join several with `then`. With no
/// step, it shows what the queue does with the cluster as it stands. `what-if STEP --help` shows a
/// step's flags.
#[derive(Args)]
#[command(after_help = steps_help("Examples:
  kubectl schedsim what-if delete node worker-3
  kubectl schedsim what-if add node --like worker-1 --count 2 then cordon worker-3"))]
pub struct WhatIf {
    /// STEP [then STEP]...
    #[arg(value_name = "STEP")]
    steps: Vec<String>,
    /// Also print the queue's timeline
    #[arg(long)]
    trace: bool,
}

/// The list of steps, followed by these examples.
pub fn steps_help(examples: &str) -> String {
    // Several commands ask for it on every start, and the grammar is slow to build.
    static ROWS: LazyLock<String> = LazyLock::new(|| {
        let mut rows = String::new();
        for step in steps::grammar().get_subcommands() {
            let about = step.get_about().unwrap_or_default();
            rows += &format!("  {:<10}{about}\n", step.get_name());
        }
        rows
    });
    format!("Steps:\n{}\n{examples}", *ROWS)
}

impl WhatIf {
    pub fn run(self, context: &Context<'_>) -> Result<SimulationReport> {
        let steps = step_words::parse_all(&self.steps)?;
        let input = Input::open(context)?;
        let steps = input.complete_steps(steps)?;
        let LoadedCluster {
            mut simulation,
            source,
        } = input.load()?;
        let timeline = if self.trace {
            simulation.trace();
            Timeline::Included
        } else {
            Timeline::Omitted
        };
        let (what_if, tally) = Tally::of_steps(simulation, &steps, context.options.tries)?;
        let reasons = context.pending_reasons(&what_if);
        let mut report =
            SimulationReport::new(&what_if, &tally, &reasons, &steps, &source, timeline);
        if context.options.format == Format::Html {
            report.add_pictures(&what_if);
        }
        discard(what_if);
        Ok(report)
    }
}
