//! `capacity`.

use clap::Args;
use miette::{Result, bail, miette};

use super::{
    Options,
    input::Input,
    subjects::{self, Subject},
};
use crate::{
    analysis::{
        Verdict,
        capacity::{self, Limit},
    },
    controllers::workloads,
    model::{Cluster, Kind, kinds, name_some},
    plugins::Registry,
    report::CapacityReport,
    simulation::SampleSource,
};

/// How many more of these fit, and what runs out first?
///
/// Pending pods get their turn first. Then replicas are added one by one, until one does not land without preemption.
#[derive(Args)]
#[command(after_help = "Examples:
  kubectl schedsim capacity deployment/web -n shop
  kubectl schedsim capacity -f job.yaml --max 500")]
pub struct Capacity {
    /// The workload to add replicas of, or the pod to copy
    #[arg(
        value_name = "POD|TYPE/NAME",
        required_unless_present = "filename",
        conflicts_with = "filename"
    )]
    #[arg(num_args = 1..=2)]
    target: Vec<String>,
    /// A file with one pod or workload. Its other objects join the cluster (repeatable)
    #[arg(short, long, value_name = "FILE")]
    filename: Vec<String>,
    /// Stop counting at this many
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = clap::value_parser!(u32).range(1..=300_000))]
    max: u32,
}

impl Capacity {
    pub fn run(self, options: &Options, registry: &Registry) -> Result<CapacityReport> {
        let input = Input::open(options, registry)?;
        let (mut simulation, source) = input.load()?;
        let mut samples = Vec::new();
        for target in &subjects::with_types(&simulation, &input, &self.target) {
            let subject = subjects::resolve(&simulation, &input, target, options.all_namespaces)?;
            samples.extend(samples_of(simulation.cluster(), subject));
        }
        if !self.filename.is_empty() {
            samples = subjects::from_files(&mut simulation, &input, &self.filename)?.1;
        }
        let [sample] = &samples[..] else {
            let names = name_some(samples.iter().map(name_of));
            bail!(
                "capacity counts one pod or workload at a time, but got {}: {names}",
                samples.len()
            );
        };
        let is_daemon = match sample {
            SampleSource::Workload((kind, _)) => *kind == kinds::DAEMON_SET,
            SampleSource::Pod(pod) => pod.is_daemon(),
        };
        if is_daemon {
            bail!(
                help = "`explain` shows the nodes that it fits.",
                "a DaemonSet has one pod per node, not replicas"
            );
        }
        let name = name_of(sample);
        let found = capacity::Capacity::run(simulation, sample, self.max as usize)
            .map_err(|why| miette!("{name}: {why}"))?;
        if matches!(&found.limit, Limit::Unscheduled(_, next, _) if matches!(next.verdict, Verdict::OtherScheduler))
        {
            bail!(
                help = "--treat-as-default NAME runs that scheduler's pods through the default profile.",
                "{name} uses a scheduler that is not modelled"
            );
        }
        Ok(CapacityReport::of(&found, name, &source))
    }
}

fn name_of(sample: &SampleSource) -> String {
    let (kind, key) = match sample {
        SampleSource::Workload(id) => *id,
        SampleSource::Pod(pod) => (Kind::POD, pod.key()),
    };
    format!(
        "{}/{}/{}",
        key.namespace,
        kind.name.to_lowercase(),
        key.name
    )
}

fn samples_of(cluster: &Cluster, subject: Subject) -> Vec<SampleSource> {
    let pods = match subject {
        Subject::Workload(id) => return vec![SampleSource::Workload(id)],
        Subject::Pods(pods) => pods,
        Subject::Orphans(pods) => Vec::from_iter(pods.last().copied()),
    };
    let samples = pods
        .into_iter()
        .map(|id| match workloads::manager(cluster, cluster.pod(id)) {
            // A copy would share the pod's claims, where a real replica gets its own.
            Some(set) if set.kind() == kinds::STATEFUL_SET => {
                SampleSource::Workload(workloads::id_of(set))
            }
            _ => {
                let mut copy = cluster.pod(id).clone();
                (copy.node_name, copy.meta.uid) = (None, None);
                SampleSource::Pod(Box::new(copy))
            }
        });
    samples.collect()
}
