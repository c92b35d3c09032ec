//! Resolves the pods and workloads that a command names, by argument or by file.

use std::path::Path;

use itertools::Itertools;
use miette::{Result, bail};

use super::{input::Input, step_words, steps};
use crate::{
    controllers::workloads::WorkloadId,
    model::{Cluster, Key, Kind, PodId, Workload},
    simulation::{
        SampleSource, Simulation,
        kubectl::{key_in, kind_named},
        step::Step,
    },
};

/// The pods that an argument stands for.
pub enum NamedPods {
    Pods(Vec<PodId>),
    Workload(WorkloadId),
    /// A workload that is not in the cluster, though pods name it as their owner.
    Orphans(Vec<PodId>),
}

/// Joins kubectl's `TYPE NAME...` into `TYPE/NAME` words, unless the first word names a pod.
pub fn with_types(cluster: &Cluster, input: &Input<'_>, words: &[String]) -> Vec<String> {
    let [first, names @ ..] = words else {
        return Vec::new();
    };
    let is_pod = cluster
        .pod_named(Key::new(&input.namespace(), first))
        .is_some();
    if names.is_empty() || is_pod || kind_named(first, &input.kinds).is_err() {
        return words.into();
    }
    names.iter().map(|name| format!("{first}/{name}")).collect()
}

/// With -A, a bare name is looked for in every namespace.
pub fn resolve(cluster: &Cluster, input: &Input<'_>, word: &str) -> Result<NamedPods> {
    let (kind, key) = identify(cluster, input, word)?;
    if input.options.all_namespaces {
        let namesakes = cluster
            .pods()
            .filter(|&id| cluster.pod(id).name() == word)
            .collect_vec();
        if !namesakes.is_empty() {
            return Ok(NamedPods::Pods(namesakes));
        }
    }
    let object = cluster.object(kind, key);
    let owned = cluster.pods_owned_by(kind.name, key);
    if object.is_none() && !owned.is_empty() {
        return Ok(NamedPods::Orphans(owned.into()));
    }
    // Its error suggests a name that does exist.
    cluster.find(kind, key)?;
    match object {
        None if kind == Kind::POD => Ok(NamedPods::Pods(Vec::from_iter(cluster.pod_named(key)))),
        Some(object) if object.get::<Workload>().is_some() => Ok(NamedPods::Workload((kind, key))),
        _ => bail!("a {} has no pods: name a pod or a workload", kind.name),
    }
}

/// Takes `NAME` and `TYPE/NAME`, and `NAMESPACE/NAME` and `NAMESPACE/TYPE/NAME` as reports print
/// them.
fn identify(cluster: &Cluster, input: &Input<'_>, word: &str) -> Result<(Kind, Key)> {
    let mut known = input.kinds.clone();
    known.extend(cluster.kinds());
    match word.split('/').collect_vec()[..] {
        [namespace, kind, name] => Ok((kind_named(kind, &known)?, Key::new(namespace, name))),
        [first, name] => {
            let pod = Key::new(first, name);
            if cluster.pod_named(pod).is_some() {
                return Ok((Kind::POD, pod));
            }
            match kind_named(first, &known) {
                Ok(kind) => Ok((kind, key_in(input.namespace(), kind, name))),
                Err(_) if cluster.require_namespace(first).is_ok() => Ok((Kind::POD, pod)),
                Err(error) => Err(error.into()),
            }
        }
        _ => Ok((Kind::POD, Key::new(&input.namespace(), word))),
    }
}

/// What `-f` gives.
pub struct GivenFiles {
    /// The step that would apply them.
    pub apply: Step,
    /// Their pods and workloads.
    pub samples: Vec<SampleSource>,
}

/// The step that would apply the files; `None` without any. It is read before the cluster is
/// loaded, since what the files hold may turn on a feature gate.
pub fn read_files(input: &Input<'_>, files: &[String]) -> Result<Option<Step>> {
    if files.is_empty() {
        return Ok(None);
    }
    let apply = steps::parse(&step_words::apply_words(files))?;
    Ok(Some(input.complete_step(apply, Path::new(""))?))
}

/// The files' objects that are not pods or workloads join the cluster.
pub fn from_files(
    simulation: &mut Simulation,
    input: &Input<'_>,
    apply: Step,
) -> Result<GivenFiles> {
    let samples = simulation.load_sample_sources(apply.manifests.clone(), input.namespace());
    input.check_stdin()?;
    if samples.is_empty() {
        bail!("the files given with -f hold no pod or workload");
    }
    Ok(GivenFiles { apply, samples })
}
