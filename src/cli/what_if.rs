//! `what-if`.

use clap::Args;
use miette::Result;

use super::{Options, input::Input, steps};
use crate::{analysis, plugins::Registry, report::SimulationReport};

/// What happens if I do this?
///
/// A step is the kubectl command that you were about to run; join several with `then`. With no step, it shows what
/// the queue does with the cluster as it stands. `what-if STEP --help` shows a step's flags.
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
    let grammar = steps::grammar();
    let rows = grammar.get_subcommands().map(|step| {
        format!(
            "  {:<10}{}\n",
            step.get_name(),
            step.get_about().unwrap_or_default()
        )
    });
    format!("Steps:\n{}\n{examples}", rows.collect::<String>())
}

impl WhatIf {
    pub fn run(self, options: &Options, registry: &Registry) -> Result<SimulationReport> {
        super::step_words::check(&self.steps)?;
        let input = Input::open(options, registry)?;
        let steps = input.parse_steps(&self.steps)?;
        let (simulation, source) = input.load()?;
        let what_if = analysis::WhatIf::run(simulation, &steps)?;
        let report = SimulationReport::of(&what_if, &steps, &source, self.trace);
        super::discard(what_if);
        Ok(report)
    }
}
