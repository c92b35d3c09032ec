//! `resilience`.

use clap::Args;
use miette::{Result, miette};

use super::{
    context::Context,
    flags::Format,
    input::{Input, LoadedCluster},
};
use crate::{
    analysis::resilience::{self, Disruption, Domain},
    report::{Detail, ResilienceReport},
};

/// Which single node or zone can we not afford to lose?
///
/// Each node, or each group of nodes, is taken away in turn. The exit status is 1 if that leaves a
/// pod down that ran before, or if a drain hangs.
#[derive(Args)]
#[command(after_help = "Examples:
  kubectl schedsim resilience
  kubectl schedsim resilience --by topology.kubernetes.io/zone
  kubectl schedsim resilience --drain")]
pub struct Resilience {
    /// Lose together the nodes that share a value of this label
    #[arg(long, value_name = "LABEL")]
    by: Option<String>,
    /// Drain the nodes, within their pods' disruption budgets, instead of deleting them
    #[arg(long)]
    drain: bool,
}

impl Resilience {
    pub fn run(self, context: &Context<'_>) -> Result<ResilienceReport> {
        let input = Input::open(context)?;
        let LoadedCluster { simulation, source } = input.load()?;
        let disruption = if self.drain {
            Disruption::Drain
        } else {
            Disruption::Delete
        };
        let domains = Domain::all(simulation.cluster(), self.by.as_deref(), disruption)
            .map_err(|why| miette!("{why}"))?;
        let on_trial = input.progress.count_to(domains.len());
        let mut found = resilience::Resilience::run(simulation, domains, &on_trial)?;
        let detail = if context.options.format == Format::Wide {
            Detail::Wide
        } else {
            Detail::Brief
        };
        found.find_causes(
            ResilienceReport::causes_shown(detail),
            ResilienceReport::describe,
        )?;
        Ok(ResilienceReport::new(found, self.by, disruption, &source))
    }
}
