//! `diagnose`.

use std::path::{Path, PathBuf};

use clap::Args;
use itertools::Itertools;
use miette::{IntoDiagnostic, Result, WrapErr};

use super::{
    context::Context,
    input::{Input, LoadedCluster},
};
use crate::{
    analysis::diagnose::{self, Diagnosed, Evidence, Log, SchedulerState},
    model::{Pod, Symbol},
    report::{Diagnosis, FAILURE_WORDING},
    simulation::Simulation,
    source,
};

/// The usual size of a control plane.
const MOST_LIVE_LOGS: usize = 3;

/// Why is there a backlog: is the scheduler down, without a leader, or rejecting pods?
///
/// It weighs the scheduler's Lease, pods, events and log, and groups the Pending pods of the
/// namespace by root cause; with -A, of all namespaces.
#[derive(Args)]
#[command(after_help = "Examples:
  kubectl schedsim diagnose -A
  kubectl schedsim diagnose -n shop --snapshot prod.json --scheduler-log scheduler.log")]
pub struct Diagnose {
    /// kube-scheduler's log, as klog text or JSON (repeatable) [default: read live, unless it is
    /// healthy]
    #[arg(long, value_name = "FILE")]
    scheduler_log: Vec<PathBuf>,
}

impl Diagnose {
    pub fn run(self, context: &Context<'_>) -> Result<Diagnosis> {
        let input = Input::open(context)?.with_evidence();
        let logs: Vec<_> = self
            .scheduler_log
            .iter()
            .map(|path| read_log(&input, path))
            .try_collect()?;
        let mut evidence = Evidence::default();
        let LoadedCluster {
            mut simulation,
            source,
        } = input.load_after(|inventory| evidence = Evidence::take_from(inventory))?;
        input.check_namespace(simulation.cluster())?;
        evidence.logs = logs;
        if evidence.logs.is_empty()
            && diagnose::health(&simulation, &evidence).state != SchedulerState::Healthy
        {
            evidence.logs = live_logs(&input, &mut simulation);
        }
        let namespace = if context.options.all_namespaces {
            None
        } else {
            Some(input.namespace())
        };
        let diagnosed = Diagnosed::run(&simulation, &evidence, namespace, FAILURE_WORDING);
        Ok(Diagnosis::new(&diagnosed, &simulation, &evidence, &source))
    }
}

fn read_log(input: &Input<'_>, path: &Path) -> Result<Log> {
    input.note_reader(path);
    let name = path.display().to_string();
    let text = source::read_log_end(path)
        .into_diagnostic()
        .wrap_err_with(|| format!("cannot read {name}"))?;
    Ok(Log::parse(name, &text))
}

/// A log that cannot be had is only a warning.
fn live_logs(input: &Input<'_>, simulation: &mut Simulation) -> Vec<Log> {
    let Some(connection) = input.connection() else {
        return Vec::new();
    };
    let mut logs = Vec::new();
    let mut failures = Vec::new();
    let pods = diagnose::scheduler_pods(simulation.cluster());
    for pod in pods.into_iter().take(MOST_LIVE_LOGS) {
        let Some(container) = scheduler_container(pod) else {
            continue;
        };
        let key = pod.key();
        match connection.read_log(key, &container) {
            Ok(text) => logs.push(Log::parse(key.to_string(), &text)),
            Err(error) => failures.push(format!("Could not read the log of {key} ({error}).")),
        }
    }
    for failure in failures {
        simulation.notes.add(failure);
    }
    logs
}

/// The container named kube-scheduler, or else the first.
fn scheduler_container(pod: &Pod) -> Option<Symbol> {
    let containers = &pod.spec().containers;
    let named = containers
        .iter()
        .find(|container| container.name == "kube-scheduler");
    Some(named.or(containers.first())?.name)
}
