//! `diagnose`.

use std::path::PathBuf;

use clap::Args;
use itertools::Itertools;
use miette::{IntoDiagnostic, Result, WrapErr};

use super::{Options, input::Input};
use crate::{
    analysis::diagnose::{self, Evidence, Log, State},
    plugins::Registry,
    report::Diagnosis,
    simulation::Simulation,
    source,
};

/// The usual size of a control plane.
const MOST_LIVE_LOGS: usize = 3;

/// Why is there a backlog: is the scheduler down, without a leader, or rejecting pods?
///
/// It weighs the scheduler's Lease, pods, events and log, and groups the Pending pods of the namespace by root cause;
/// with -A, of all namespaces.
#[derive(Args)]
#[command(after_help = "Examples:
  kubectl schedsim diagnose -A
  kubectl schedsim diagnose -n shop --snapshot prod.json --scheduler-log scheduler.log")]
pub struct Diagnose {
    /// kube-scheduler's log, as klog text or JSON (repeatable) [default: read live, unless it is healthy]
    #[arg(long, value_name = "FILE")]
    scheduler_log: Vec<PathBuf>,
}

impl Diagnose {
    pub fn run(self, options: &Options, registry: &Registry) -> Result<Diagnosis> {
        let input = Input::open(options, registry)?.with_evidence();
        let logs: Vec<_> = self
            .scheduler_log
            .iter()
            .map(|path| read_log(&input, path))
            .try_collect()?;
        let mut evidence = Evidence::default();
        let (mut simulation, source) =
            input.load_after(|inventory| evidence = Evidence::take_from(inventory))?;
        input.check_namespace(simulation.cluster())?;
        evidence.logs = logs;
        if evidence.logs.is_empty()
            && diagnose::health(&simulation, &evidence).state != State::Healthy
        {
            evidence.logs = live_logs(&input, &mut simulation);
        }
        let namespace = (!options.all_namespaces).then(|| input.namespace());
        Ok(Diagnosis::of(&simulation, &evidence, namespace, &source))
    }
}

fn read_log(input: &Input<'_>, path: &std::path::Path) -> Result<Log> {
    input.note_reader(path);
    let text = source::read_log_end(path).into_diagnostic();
    Ok(Log::parse(
        path.display().to_string(),
        &text.wrap_err_with(|| format!("cannot read {}", path.display()))?,
    ))
}

/// A log that cannot be had is only a warning.
fn live_logs(input: &Input<'_>, simulation: &mut Simulation) -> Vec<Log> {
    let Some(connection) = input.connection() else {
        return Vec::new();
    };
    let pods = diagnose::scheduler_pods(simulation.cluster())
        .into_iter()
        .take(MOST_LIVE_LOGS);
    let containers = pods.filter_map(|pod| {
        let names = pod.spec().containers.iter().map(|container| container.name);
        Some((
            pod.key(),
            names.min_by_key(|name| *name != "kube-scheduler")?,
        ))
    });
    let mut logs = Vec::new();
    for (pod, container) in containers.collect_vec() {
        match connection.read_log(pod, &container) {
            Ok(text) => logs.push(Log::parse(pod.to_string(), &text)),
            Err(error) => simulation
                .notes
                .add(format!("Could not read the log of {pod} ({error}).")),
        }
    }
    logs
}
