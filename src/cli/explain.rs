//! `explain`.

use clap::Args;
use itertools::Itertools;
use miette::Result;

use super::{Options, input::Input};
use crate::{
    model::{Cluster, Key, Kind, PodId},
    plugins::Registry,
    report::Explanation,
};

/// Why is this pod pending, where would it go, and what would wake it?
///
/// Each pod gets one scheduling cycle, alone, on all nodes. With no argument, every pending pod of the namespace is
/// explained; with -A, of all namespaces.
#[derive(Args)]
#[command(after_help = "Examples:\n  kubectl schedsim explain web-21 -n shop\n  kubectl schedsim explain -A")]
pub struct Explain {
    /// The pods to explain
    #[arg(value_name = "POD")]
    targets: Vec<String>,
}

impl Explain {
    pub fn run(self, options: &Options, registry: &Registry) -> Result<Explanation> {
        let input = Input::open(options, registry)?;
        let (simulation, source) = input.load()?;
        let (cluster, namespace) = (simulation.cluster(), input.namespace());
        let pods: Vec<PodId> = if self.targets.is_empty() {
            input.check_namespace(cluster)?;
            cluster
                .pending_pods()
                .filter(|&id| options.all_namespaces || cluster.pod(id).namespace() == namespace)
                .collect()
        } else {
            let named =
                self.targets.iter().map(|target| named_pods(cluster, target, &namespace, options.all_namespaces));
            named.flatten_ok().collect::<Result<Vec<_>>>()?.into_iter().unique().collect()
        };
        let mut explanation = Explanation::of(&simulation, &pods, &source);
        explanation.when_empty = match cluster.pending_pods().count() {
            0 => "No pod is pending.".into(),
            elsewhere => {
                format!("No pod is pending in the namespace {namespace}. Other namespaces have {elsewhere}: add -A.")
            }
        };
        Ok(explanation)
    }
}

/// Takes `NAME`, `pod/NAME`, and `NAMESPACE/NAME` as reports print it.
fn named_pods(cluster: &Cluster, target: &str, namespace: &str, anywhere: bool) -> Result<Vec<PodId>> {
    let key = match target.split_once('/') {
        Some((kind, name)) if Kind::POD.answers_to(kind) => Key::new(namespace, name),
        Some((namespace, name)) => Key::new(namespace, name),
        None => Key::new(namespace, target),
    };
    let namesakes = cluster.pods().filter(|&id| anywhere && cluster.pod(id).name() == target).collect_vec();
    if !namesakes.is_empty() {
        return Ok(namesakes);
    }
    cluster.find(Kind::POD, key)?;
    Ok(cluster.pod_named(key).into_iter().collect())
}
