//! Resolves the pods and workloads that a command names, by argument or by file.

use std::path::Path;

use miette::{Result, bail};

use super::input::Input;
use crate::{
    controllers::workloads,
    model::{Key, Kind, PodId, Workload},
    simulation::{
        SampleSource, Simulation,
        steps::{self, Step},
    },
};

pub enum Subject {
    Pods(Vec<PodId>),
    Workload(workloads::WorkloadId),
    /// A workload that is not in the cluster, though pods name it as their owner.
    Orphans(Vec<PodId>),
}

/// Joins kubectl's `TYPE NAME...` into `TYPE/NAME` words, unless the first word names a pod.
pub fn with_types(simulation: &Simulation, input: &Input<'_>, words: &[String]) -> Vec<String> {
    let is_pod = |name: &str| {
        simulation
            .cluster()
            .pod_named(Key::new(&input.namespace(), name))
            .is_some()
    };
    match words {
        [first, names @ ..]
            if !names.is_empty()
                && !is_pod(first)
                && steps::kind_named(first, &input.kinds).is_ok() =>
        {
            names.iter().map(|name| format!("{first}/{name}")).collect()
        }
        _ => words.into(),
    }
}

/// Takes `NAME`, `TYPE/NAME`, and `NAMESPACE/NAME` as reports print a pod. With `anywhere`, a bare name is looked for
/// in every namespace.
pub fn resolve(
    simulation: &Simulation,
    input: &Input<'_>,
    word: &str,
    anywhere: bool,
) -> Result<Subject> {
    let (cluster, namespace) = (simulation.cluster(), input.namespace());
    let known: Vec<Kind> = input.kinds.iter().copied().chain(cluster.kinds()).collect();
    let (kind, key) = match word.split('/').collect::<Vec<_>>()[..] {
        [namespace, kind, name] => (steps::kind_named(kind, &known)?, Key::new(namespace, name)),
        [first, name] if cluster.pod_named(Key::new(first, name)).is_some() => {
            (Kind::POD, Key::new(first, name))
        }
        [first, name] => match steps::kind_named(first, &known) {
            Ok(kind) => (kind, steps::key_in(namespace, kind, name)),
            Err(_) if cluster.require_namespace(first).is_ok() => {
                (Kind::POD, Key::new(first, name))
            }
            Err(error) => return Err(error.into()),
        },
        _ => (Kind::POD, Key::new(&namespace, word)),
    };
    let namesakes: Vec<_> = if anywhere {
        cluster
            .pods()
            .filter(|&id| cluster.pod(id).name() == word)
            .collect()
    } else {
        Vec::new()
    };
    let owned = cluster.pods_owned_by(kind.name, key);
    if !namesakes.is_empty() {
        return Ok(Subject::Pods(namesakes));
    }
    if cluster.object(kind, key).is_none() && !owned.is_empty() {
        return Ok(Subject::Orphans(owned.into()));
    }
    cluster.find(kind, key)?;
    match cluster.object(kind, key) {
        None if kind == Kind::POD => {
            Ok(Subject::Pods(cluster.pod_named(key).into_iter().collect()))
        }
        Some(object) if object.get::<Workload>().is_some() => Ok(Subject::Workload((kind, key))),
        _ => bail!("a {} has no pods: name a pod or a workload", kind.name),
    }
}

/// The step that would apply these files, and their pods and workloads. Their other objects join the cluster.
pub fn from_files(
    simulation: &mut Simulation,
    input: &Input<'_>,
    files: &[String],
) -> Result<(Step, Vec<SampleSource>)> {
    let words = ["apply"]
        .into_iter()
        .chain(files.iter().flat_map(|path| ["-f", path]));
    let apply = super::steps::parse(&words.map(String::from).collect::<Vec<_>>())?;
    let apply = input.complete_step(apply, Path::new(""))?;
    let sources = simulation.load_sample_sources(apply.manifests.clone(), input.namespace());
    input.check_stdin()?;
    if sources.is_empty() {
        bail!("the files given with -f hold no pod or workload");
    }
    Ok((apply, sources))
}
