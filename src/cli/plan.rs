//! `plan`.

use clap::Args;
use miette::Result;

use super::{Options, input::Input, what_if::steps_help};
use crate::{analysis, plugins::Registry, report::PlanReport, simulation::steps::shell_line};

/// How few new nodes leave nothing pending?
///
/// The nodes are added before the steps, and get their DaemonSet pods. It also names the pods that no number of such
/// nodes would help.
#[derive(Args)]
#[command(after_help = steps_help("Examples:
  kubectl schedsim plan --like worker-1
  kubectl schedsim plan --like big-node.yaml drain -l pool=old --ignore-daemonsets"))]
pub struct Plan {
    /// The node to copy, or a file that holds one
    #[arg(long, value_name = "NODE|FILE")]
    like: String,
    /// STEP [then STEP]...
    #[arg(value_name = "STEP")]
    steps: Vec<String>,
}

impl Plan {
    pub fn run(self, options: &Options, registry: &Registry) -> Result<PlanReport> {
        super::step_words::check(&self.steps)?;
        let input = Input::open(options, registry)?;
        let (addition, steps) = (input.parse_addition(&self.like)?, input.parse_steps(&self.steps)?);
        let (simulation, source) = input.load()?;
        let plan = analysis::Plan::find(&simulation, &addition, &steps)?;
        Ok(PlanReport::of(&plan, &self.like, &what_if_command(options), &source))
    }
}

/// `what-if` with the options that choose the cluster and the scheduler. Credentials are left out.
fn what_if_command(options: &Options) -> String {
    let mut words = vec!["kubectl".to_string(), "schedsim".into()];
    let mut add = |flag: &str, value: String| words.extend([flag.into(), value]);
    options.snapshot.iter().for_each(|path| add("--snapshot", path.display().to_string()));
    options.connection.kubeconfig.iter().for_each(|path| add("--kubeconfig", path.display().to_string()));
    options.connection.context.iter().for_each(|name| add("--context", name.clone()));
    options.connection.cluster.iter().for_each(|name| add("--cluster", name.clone()));
    options.namespace.iter().for_each(|name| add("-n", name.clone()));
    options.kube_version.iter().for_each(|version| add("--kube-version", version.to_string()));
    options.scheduler_config.iter().for_each(|path| add("--scheduler-config", path.display().to_string()));
    options.treat_as_default.iter().for_each(|name| add("--treat-as-default", name.clone()));
    options.feature_gates.iter().for_each(|(name, on)| add("--feature-gates", format!("{name}={on}")));
    shell_line(&words) + " what-if"
}
