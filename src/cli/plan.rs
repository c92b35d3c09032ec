//! `plan`.

use clap::Args;
use miette::{Result, bail};

use super::{
    context::Context,
    input::{Input, LoadedCluster},
    step_words,
    what_if::steps_help,
};
use crate::{
    analysis::{self, PendingReasons},
    report::{FAILURE_WORDING, PlanReport},
};

/// How few new nodes leave nothing pending?
///
/// The nodes are added before the steps, and get their DaemonSet pods. It also names the pods that
/// no number of such nodes would help.
#[derive(Args)]
#[command(after_help = steps_help("Examples:
  kubectl schedsim plan --like worker-1
  kubectl schedsim plan --like big-node.yaml drain -l pool=old --ignore-daemonsets"))]
pub struct Plan {
    /// The node to copy, or a file that holds one
    #[arg(long, value_name = "NODE|FILE", required = true)]
    like: Vec<String>,
    /// STEP [then STEP]...
    #[arg(value_name = "STEP")]
    steps: Vec<String>,
}

impl Plan {
    pub fn run(self, context: &Context<'_>) -> Result<PlanReport> {
        let steps = step_words::parse_all(&self.steps)?;
        let [like] = &self.like[..] else {
            bail!(
                help = "`what-if --autoscale A --autoscale B` draws on several.",
                "plan takes one --like"
            );
        };
        let input = Input::open(context)?;
        let addition = input.add_node_step(like)?;
        let steps = input.complete_steps(steps)?;
        let LoadedCluster { simulation, source } = input.load()?;
        let plan = analysis::Plan::find(&simulation, &addition, &steps)?;
        let reasons = PendingReasons::find(&plan.best.what_if, FAILURE_WORDING);
        Ok(PlanReport::of(&plan, &reasons, like, &source))
    }
}
