//! Takes each node, or each group of nodes, away in turn, and sees which running pods pay for it.

use std::{cmp::Reverse, collections::BTreeMap};

use itertools::Itertools;
use rayon::iter::{IntoParallelRefIterator, ParallelIterator};

use super::{Fate, Outcome, caveats, fates::fates};
use crate::{
    controllers::{Removal, workloads},
    model::{Cluster, Kind, Notes, PodId, Symbol, did_you_mean, name_some},
    simulation::{
        Simulation,
        steps::{Status, Step, StepError, Surroundings},
    },
    source::Inventory,
};

/// Nodes that are lost together.
pub struct Domain {
    pub name: &'static str,
    pub nodes: usize,
    /// The words of the step that takes them away.
    pub step: Vec<String>,
    /// The label of the place that is lost, where no new node can then be had.
    pub outage: Option<(&'static str, &'static str)>,
}

/// What the loss of one domain does. The pods are those that ran before, not their replacements.
#[derive(Default)]
pub struct Harm {
    pub pending: Vec<PodId>,
    /// Their workloads want them back, but cannot create them.
    pub not_recreated: Vec<PodId>,
    /// They have no controller.
    pub lost: Vec<PodId>,
    pub stranded: Vec<PodId>,
    pub preempted: Vec<PodId>,
    pub moved: Vec<PodId>,
    /// Why the drain hangs.
    pub blocked: Option<String>,
    /// How many nodes `--autoscale` adds because of it.
    pub nodes_added: usize,
    /// Whether a node group is then at its maximum.
    pub is_at_max: bool,
}

impl Harm {
    pub fn is_survived(&self) -> bool {
        self.pending.is_empty() && self.not_recreated.is_empty() && self.blocked.is_none()
    }

    fn severity(&self) -> impl Ord + use<> {
        let down = self.pending.len() + self.not_recreated.len();
        (
            down,
            self.blocked.is_some(),
            self.lost.len(),
            self.stranded.len(),
            self.preempted.len(),
            self.moved.len(),
        )
    }
}

/// One domain's loss, played to the end.
pub struct Trial {
    pub after: Simulation,
    /// The replacements that are left without a node.
    pub pending: Vec<Fate>,
    pub harm: Harm,
}

pub struct Resilience {
    /// The settled cluster that every trial starts from.
    pub base: Simulation,
    /// Worst first.
    pub domains: Vec<(Domain, Harm)>,
    pub notes: Notes,
}

/// One domain per node or, with `label`, per value of that label.
pub fn domains(
    cluster: &Cluster,
    label: Option<&str>,
    is_drain: bool,
) -> Result<Vec<Domain>, String> {
    let nodes = || cluster.nodes().iter().map(|&id| cluster.node(id));
    let mut sizes = BTreeMap::<_, usize>::new();
    for name in
        nodes().filter_map(|node| label.map_or(Some(node.name()), |label| node.labels().get(label)))
    {
        *sizes.entry(name).or_default() += 1;
    }
    if sizes.is_empty() {
        let Some(label) = label else {
            return Err("the cluster has no nodes".into());
        };
        let keys = nodes()
            .flat_map(|node| node.labels().iter())
            .map(|(key, _)| key)
            .unique()
            .sorted()
            .collect_vec();
        // People say `zone` for `topology.kubernetes.io/zone`. The reversal puts that before its beta name.
        let hint = match keys
            .iter()
            .rev()
            .find(|key| key.rsplit('/').next() == label.rsplit('/').next())
        {
            Some(key) => format!(" Did you mean {key:?}?"),
            None => did_you_mean(label, keys),
        };
        return Err(format!("no node has the label {label:?}.{hint}"));
    }
    let (verb, flags): (&[&str], &[&str]) = match is_drain {
        true => (
            &["drain"],
            &["--ignore-daemonsets", "--delete-emptydir-data", "--force"],
        ),
        false => (&["delete", "node"], &[]),
    };
    let domains = sizes.into_iter().map(|(name, nodes)| {
        let target = label.map_or_else(
            || vec![name.into()],
            |label| vec!["-l".into(), format!("{label}={name}")],
        );
        let words = |words: &[&str]| words.iter().map(ToString::to_string).collect_vec();
        let outage = label
            .filter(|_| !is_drain)
            .map(|label| (Symbol::from(label).as_str(), name));
        Domain {
            name,
            nodes,
            outage,
            step: [words(verb), target, words(flags)].concat(),
        }
    });
    Ok(domains.collect())
}

/// The nodes that `label` puts in no domain.
pub fn unlabelled(cluster: &Cluster, label: &str) -> Vec<&'static str> {
    let nodes = cluster.nodes().iter().map(|&id| cluster.node(id));
    nodes
        .filter(|node| node.labels().get(label).is_none())
        .map(|node| node.name())
        .sorted()
        .collect()
}

impl Resilience {
    /// Calls `on_trial` as each trial ends, from any thread.
    pub fn run(
        mut base: Simulation,
        domains: Vec<Domain>,
        on_trial: &(dyn Fn() + Sync),
    ) -> Result<Self, StepError> {
        base.settle();
        base.finish();
        base.forget_history();
        let trials: Vec<Result<_, StepError>> = domains
            .par_iter()
            .map_with(base.clone(), |base, domain| {
                let Trial { after, harm, .. } = Trial::run(base, domain)?;
                on_trial();
                Ok((harm, after.notes))
            })
            .collect();
        let (mut notes, mut ranked) = (Notes::default(), Vec::new());
        for (domain, trial) in domains.into_iter().zip(trials) {
            let (harm, trial_notes) = trial?;
            notes.absorb(trial_notes);
            ranked.push((domain, harm));
        }
        ranked.sort_by_key(|(_, harm)| Reverse(harm.severity()));
        let displaced = ranked
            .iter()
            .flat_map(|(_, harm)| [&harm.pending, &harm.stranded, &harm.moved])
            .flatten();
        notes.absorb(caveats(&base, displaced.copied()));
        let backlog = base
            .cluster()
            .pending_pods()
            .map(|id| base.cluster().pod(id).key())
            .collect_vec();
        if !backlog.is_empty() {
            notes.add(format!(
                "Pods that are pending already do not count: {}.",
                name_some(backlog.iter())
            ));
        }
        Ok(Self {
            base,
            domains: ranked,
            notes,
        })
    }
}

impl Trial {
    /// Its cost depends on the pods that are displaced or pending, and little on how many run.
    pub fn run(base: &Simulation, domain: &Domain) -> Result<Self, StepError> {
        let surroundings = Surroundings {
            namespace: "default".into(),
            kinds: &[Kind::NODE],
            read: &|_| Ok(Inventory::default()),
        };
        let (mut after, mut harm, mut pending) = (base.clone(), Harm::default(), Vec::new());
        domain
            .outage
            .into_iter()
            .for_each(|label| after.stop_autoscaling_in(label));
        let added_before = after.autoscaled_nodes().len();
        if let Some(Status::Blocked(why)) = after
            .run_steps(&[Step::parse(&domain.step, &surroundings)?])?
            .pop()
        {
            harm.blocked = Some(why);
        }
        after.finish();
        harm.nodes_added = after.autoscaled_nodes().len() - added_before;
        harm.is_at_max = after.node_groups().iter().any(|group| group.room() == 0);
        for fate in fates(&after, &[]) {
            let original = fate.replaces.unwrap_or(fate.pod);
            if fate.replaced_by.is_some() || !is_displaced(base.cluster(), original, &fate) {
                continue;
            }
            harm.preempted.extend(
                matches!(fate.removal, Some(Removal::Preempted { .. })).then_some(original),
            );
            match fate.outcome {
                Outcome::Scheduled => harm.moved.push(original),
                Outcome::Stranded => harm.stranded.push(original),
                Outcome::Pending | Outcome::Gated => {
                    harm.pending.push(original);
                    pending.push(fate);
                }
                Outcome::Removed if base.cluster().pod(original).meta.controller().is_none() => {
                    harm.lost.push(original)
                }
                Outcome::Removed => harm
                    .not_recreated
                    .extend(is_missed(after.cluster(), original).then_some(original)),
            }
        }
        Ok(Self {
            after,
            pending,
            harm,
        })
    }
}

/// Whether the pod ran before and was put off its node, other than by its own workload or as part of a lost node.
fn is_displaced(before: &Cluster, original: PodId, fate: &Fate) -> bool {
    if original >= before.next_pod_id() || before.node_of(original).is_none() {
        return false;
    }
    let pod = before.pod(original);
    match fate.removal {
        None | Some(Removal::Retired | Removal::AlreadyLeaving) => false,
        Some(Removal::NodeDeleted) if pod.is_resident() => false,
        Some(_) => !pod.is_terminating(),
    }
}

/// Whether the workload of a pod that got no replacement is short of pods. One that had a surplus is not.
fn is_missed(after: &Cluster, id: PodId) -> bool {
    workloads::manager(after, after.pod(id)).is_none_or(|manager| {
        let live = workloads::pods_of(after, manager)
            .into_iter()
            .filter(|&id| !after.pod(id).is_terminating());
        live.count() < workloads::desired(after, manager)
    })
}
