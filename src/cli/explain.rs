//! `explain`.

use clap::Args;
use itertools::Itertools;
use miette::Result;

use super::{
    context::Context,
    input::{Input, LoadedCluster},
    subjects::{self, NamedPods},
};
use crate::{
    analysis::{
        ExplainedPods, FixScope, Fixes, Manifests, NodeListing, diagnose::Evidence,
        refused_workload, refused_workloads,
    },
    controllers::workloads,
    model::{Cluster, PodId, Symbol, kinds},
    report::{Explanation, FAILURE_WORDING},
    simulation::{SampleSource, Simulation},
};

/// Why is this pod pending, where would it go, and what would wake it?
///
/// Each pod gets one scheduling cycle, alone, on all nodes. With no argument, every pending pod of
/// the namespace is explained; with -A, of all namespaces. A workload stands for its pending pods
/// or, if it has none, for one more.
#[derive(Args)]
#[command(after_help = "Examples:
  kubectl schedsim explain web-21 -n shop
  kubectl schedsim explain deployment/web -f job.yaml
  kubectl schedsim explain -A")]
pub struct Explain {
    /// The pods and workloads to explain
    #[arg(value_name = "POD|TYPE/NAME")]
    targets: Vec<String>,
    /// Explain a pod of each pod or workload in this file (repeatable)
    #[arg(short, long, value_name = "FILE")]
    filename: Vec<String>,
    /// Do not look for fixes
    #[arg(long)]
    no_fixes: bool,
}

impl Explain {
    pub fn run(self, context: &Context<'_>) -> Result<Explanation> {
        let mut input = Input::open(context)?;
        // A file has its events at hand. Live, they are left to `diagnose`.
        if input.connection().is_none() {
            input = input.with_evidence();
        }
        let given = subjects::read_files(&input, &self.filename)?;
        let mut evidence = Evidence::default();
        let LoadedCluster {
            mut simulation,
            source,
        } = input.load_after(|inventory| evidence = Evidence::take_from(inventory))?;
        let events = &evidence.failed_creates;
        let before = simulation.clone();
        let mut pods = Vec::new();
        let mut refused = Vec::new();
        if self.is_about_all_pending() {
            pods = pending_in_scope(simulation.cluster(), &input)?;
            let namespace = (!input.options.all_namespaces).then(|| input.namespace());
            refused = refused_workloads(&simulation, events, namespace);
        }
        for target in &subjects::with_types(simulation.cluster(), &input, &self.targets) {
            let named = subjects::resolve(simulation.cluster(), &input, target)?;
            if let NamedPods::Workload((kind, key)) = named
                && let Some(object) = before.cluster().object(kind, key)
                && let Some(found) = refused_workload(&before, events, object)
            {
                // One more replica would be refused too, wherever it might fit.
                let cluster = before.cluster();
                pods.extend(unbound(cluster, &workloads::pods_of(cluster, object)));
                refused.push(found);
            } else {
                pods.extend(pods_to_explain(&mut simulation, named)?);
            }
        }
        let mut applied = None;
        if let Some(apply) = given {
            let files = subjects::from_files(&mut simulation, &input, apply)?;
            for sample in &files.samples {
                pods.extend(simulation.add_sample_in_place(sample)?);
            }
            applied = Some(files.apply);
        }
        pods.retain(|&id| simulation.cluster().has_pod(id));
        let pods = pods.into_iter().unique().collect_vec();

        let is_brief = context.options.format.is_brief();
        let listing = if is_brief {
            NodeListing::ForTable
        } else {
            NodeListing::Complete
        };
        let explained = ExplainedPods::run(&simulation, &pods, listing, FAILURE_WORDING);
        let mut explanation = Explanation::new(explained, &refused, &simulation, &source);
        if !self.no_fixes && (!is_brief || explanation.is_in_full()) {
            input.progress.say(|| "Trying fixes".into());
            let manifests = applied.as_ref().map(|apply| Manifests {
                before: &before,
                apply,
            });
            let scope = if is_brief {
                FixScope::FirstReplica
            } else {
                FixScope::EachReplica
            };
            explanation.add_fixes(Fixes::search(
                &simulation,
                manifests,
                &explanation.stuck_groups(),
                scope,
            ));
        }
        explanation.when_empty = self.why_empty(simulation.cluster(), input.namespace());
        Ok(explanation)
    }

    fn is_about_all_pending(&self) -> bool {
        self.targets.is_empty() && self.filename.is_empty()
    }

    /// What to say if there is no pod to explain.
    fn why_empty(&self, cluster: &Cluster, namespace: Symbol) -> String {
        if !self.is_about_all_pending() {
            return "That makes no pod: no node is eligible for it.".into();
        }
        match cluster.pending_pods().count() {
            0 => "No pod is pending.".into(),
            elsewhere => format!(
                "No pod is pending in the namespace {namespace}. \
                 Other namespaces have {elsewhere}: add -A."
            ),
        }
    }
}

/// The pending pods of the namespace or, with -A, of all.
fn pending_in_scope(cluster: &Cluster, input: &Input<'_>) -> Result<Vec<PodId>> {
    input.check_namespace(cluster)?;
    let mut pods = cluster.pending_pods().collect_vec();
    if !input.options.all_namespaces {
        let namespace = input.namespace();
        pods.retain(|&id| cluster.pod(id).namespace() == namespace);
    }
    Ok(pods)
}

fn unbound(cluster: &Cluster, pods: &[PodId]) -> Vec<PodId> {
    pods.iter()
        .copied()
        .filter(|&id| cluster.pod(id).node_name.is_none())
        .collect()
}

fn pods_to_explain(simulation: &mut Simulation, named: NamedPods) -> Result<Vec<PodId>> {
    match named {
        NamedPods::Pods(pods) => Ok(pods),
        NamedPods::Orphans(pods) => {
            let pending = unbound(simulation.cluster(), &pods);
            Ok(if pending.is_empty() { pods } else { pending })
        }
        NamedPods::Workload(id) => pods_of_workload(simulation, id),
    }
}

/// Its pending pods or, if it has none, one more replica.
fn pods_of_workload(
    simulation: &mut Simulation,
    (kind, key): workloads::WorkloadId,
) -> Result<Vec<PodId>> {
    let cluster = simulation.cluster();
    let pods = match cluster.object(kind, key) {
        Some(workload) => workloads::pods_of(cluster, workload),
        None => Vec::new(),
    };
    let pending = unbound(cluster, &pods);
    if !pending.is_empty() {
        return Ok(pending);
    }
    if kind == kinds::DAEMON_SET {
        return Ok(pods);
    }
    simulation.notes.about(
        key,
        "These workloads have no pending pod, so one more replica is explained",
    );
    Ok(simulation.add_sample_in_place(&SampleSource::Workload((kind, key)))?)
}
