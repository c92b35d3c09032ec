//! `explain`.

use clap::Args;
use itertools::Itertools;
use miette::Result;

use super::{
    Options,
    input::Input,
    options::Format,
    subjects::{self, Subject},
};
use crate::{
    analysis::{Fixes, Manifests},
    controllers::workloads,
    model::{PodId, kinds},
    plugins::Registry,
    report::Explanation,
    simulation::{SampleSource, Simulation},
};

/// Why is this pod pending, where would it go, and what would wake it?
///
/// Each pod gets one scheduling cycle, alone, on all nodes. With no argument, every pending pod of the namespace is
/// explained; with -A, of all namespaces. A workload stands for its pending pods or, if it has none, for one more.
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
    pub fn run(self, options: &Options, registry: &Registry) -> Result<Explanation> {
        let input = Input::open(options, registry)?;
        let (mut simulation, source) = input.load()?;
        let (namespace, before, mut pods) = (input.namespace(), simulation.clone(), Vec::new());
        if self.targets.is_empty() && self.filename.is_empty() {
            let cluster = simulation.cluster();
            input.check_namespace(cluster)?;
            pods.extend(
                cluster.pending_pods().filter(|&id| {
                    options.all_namespaces || cluster.pod(id).namespace() == namespace
                }),
            );
        }
        for target in &subjects::with_types(&simulation, &input, &self.targets) {
            let subject = subjects::resolve(&simulation, &input, target, options.all_namespaces)?;
            pods.extend(pods_to_explain(&mut simulation, subject)?);
        }
        let mut applied = None;
        if !self.filename.is_empty() {
            let (apply, sources) = subjects::from_files(&mut simulation, &input, &self.filename)?;
            for source in sources {
                pods.extend(simulation.add_sample_in_place(&source)?);
            }
            applied = Some(apply);
        }
        let pods = pods
            .into_iter()
            .filter(|&id| simulation.cluster().has_pod(id))
            .unique()
            .collect_vec();
        let is_brief = matches!(options.output, Format::Table | Format::Markdown);
        let mut explanation = Explanation::of(&simulation, &pods, &source, is_brief);
        if !self.no_fixes && (!is_brief || explanation.is_in_full()) {
            input.progress.say(|| "Trying fixes".into());
            let manifests = applied.as_ref().map(|apply| Manifests {
                before: &before,
                apply,
            });
            explanation.add_fixes(Fixes::find(
                &simulation,
                manifests,
                &explanation.stuck_groups(),
                !is_brief,
            ));
        }
        explanation.when_empty = match simulation.cluster().pending_pods().count() {
            _ if !self.targets.is_empty() || !self.filename.is_empty() => {
                "That makes no pod: no node is eligible for it.".into()
            }
            0 => "No pod is pending.".into(),
            elsewhere => {
                format!(
                    "No pod is pending in the namespace {namespace}. Other namespaces have {elsewhere}: add -A."
                )
            }
        };
        Ok(explanation)
    }
}

fn pods_to_explain(simulation: &mut Simulation, subject: Subject) -> Result<Vec<PodId>> {
    let cluster = simulation.cluster();
    let pending = |pods: &[PodId]| {
        pods.iter()
            .copied()
            .filter(|&id| cluster.pod(id).node_name.is_none())
            .collect_vec()
    };
    Ok(match subject {
        Subject::Pods(pods) => pods,
        Subject::Orphans(pods) => Some(pending(&pods))
            .filter(|pending| !pending.is_empty())
            .unwrap_or(pods),
        Subject::Workload((kind, key)) => {
            let pods = cluster
                .object(kind, key)
                .map(|workload| workloads::pods_of(cluster, workload))
                .unwrap_or_default();
            match pending(&pods) {
                none if none.is_empty() && kind == kinds::DAEMON_SET => pods,
                none if none.is_empty() => {
                    simulation.notes.about(
                        key,
                        "These workloads have no pending pod, so one more replica is explained",
                    );
                    simulation.add_sample_in_place(&SampleSource::Workload((kind, key)))?
                }
                pending => pending,
            }
        }
    })
}
