//! `add node`.

use super::{
    Step, StepError,
    edit::relabel,
    grammar::{AddNode, names_a_file},
};
use crate::{
    model::{Cluster, Condition, Item, Key, Kind, Meta, Node, labels},
    simulation::Simulation,
    source::defaults,
};

/// Taints that describe one node's state, not its pool.
const PASSING_TAINTS: [&str; 5] = [
    "node.kubernetes.io/",
    "node.cloudprovider.kubernetes.io/",
    "ToBeDeletedByClusterAutoscaler",
    "DeletionCandidateOfClusterAutoscaler",
    "karpenter.sh/disrupt",
];

/// Unused names for copies of this node.
fn fresh_names(cluster: &Cluster, model: &Node) -> impl Iterator<Item = String> {
    (1..).map(|number| format!("{}-new-{number}", model.name())).filter(|name| cluster.node_named(name).is_none())
}

/// A healthy, empty node of the same pool.
fn twin(model: &Node, name: &str) -> Node {
    let mut node = model.clone();
    let is_own_name = |&(key, value): &(&str, &str)| key == labels::HOSTNAME || value == model.name();
    let labels = model
        .labels()
        .iter()
        .filter(is_own_name)
        .fold(model.labels().clone(), |labels, (key, _)| labels.with(key, name));
    node.meta = Meta { name: name.into(), labels, annotations: model.annotations().clone(), ..Meta::default() };
    node.spec.unschedulable = false;
    node.spec.taints.retain(|taint| !PASSING_TAINTS.iter().any(|prefix| taint.key.starts_with(prefix)));
    node.status.conditions = vec![Condition::holding("Ready")];
    node.status.images.clear();
    node
}

impl Simulation {
    pub(super) fn add_nodes(&mut self, step: &Step, options: &AddNode) -> Result<(), StepError> {
        let mut model = if names_a_file(&options.like) {
            let mut nodes = step.manifests.entries.iter().filter(|entry| entry.item.kind() == Kind::NODE);
            match (nodes.next(), nodes.count()) {
                (Some(entry), 0) => entry.item.clone(),
                _ => return Err(StepError::Usage(format!("{} must hold exactly one Node", options.like))),
            }
        } else {
            self.cluster().find(Kind::NODE, Key::new("", options.like.trim_start_matches("node/")))?
        };
        if model.is_typed() {
            defaults::complete(&mut model);
        }
        model.set_labels(
            options.label.iter().try_fold(model.labels(), |labels, change| relabel(&labels, change, true))?,
        );
        if let Item::Node(model) = model {
            self.add_nodes_like(&model, options.count as usize);
        }
        Ok(())
    }

    pub fn add_nodes_like(&mut self, model: &Node, count: usize) {
        let names: Vec<_> = fresh_names(self.cluster(), model).take(count).collect();
        let nodes: Vec<_> = names.iter().map(|name| twin(model, name)).collect();
        self.copy_csi_node(model, &nodes);
        self.join_nodes(nodes);
        self.copy_device_slices(model.name(), &names);
    }
}
