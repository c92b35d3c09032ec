//! `add node`.

use itertools::Itertools;
use k8s_openapi::api::{resource::v1::ResourceSlice, storage::v1::CSINode};

use super::{Step, StepError, edit::relabel};
use crate::{
    controllers::{device_claims, volumes, workloads},
    model::{Cluster, Condition, Item, Key, Kind, Labels, Meta, Node, NodeId, Pod, labels},
    simulation::{
        Simulation,
        step::{Action, AddNode, NodeModel},
    },
    source::defaults,
};

/// A node and what its drivers publish. It stands alone, so it outlives the node.
pub struct NodeTemplate {
    model: Node,
    csi_node: Option<CSINode>,
    slices: Vec<ResourceSlice>,
    /// Its static pods, and its DaemonSet pods whose DaemonSet is not in the input.
    residents: Vec<Pod>,
}

impl NodeTemplate {
    fn of(cluster: &Cluster, model: Node) -> Self {
        let pods = cluster
            .node_named(model.name())
            .into_iter()
            .flat_map(|node| cluster.pods_on(node));
        let is_unmanaged =
            |pod: &&Pod| pod.is_resident() && workloads::manager(cluster, pod).is_none();
        Self {
            residents: pods
                .map(|&id| cluster.pod(id))
                .filter(is_unmanaged)
                .filter(|pod| !pod.is_terminating())
                .cloned()
                .collect(),
            csi_node: cluster.get::<CSINode>("", model.name()).cloned(),
            slices: device_claims::slices_on(cluster, model.name())
                .cloned()
                .collect(),
            model,
        }
    }

    /// A copy's labels, with a stand-in for its name.
    pub fn labels(&self) -> Labels {
        twin(&self.model, &self.name_prefix()).meta.labels
    }

    /// A copy's name is this and a number.
    pub fn name_prefix(&self) -> String {
        format!("{}-new-", self.model.name())
    }
}

/// A healthy, empty node of the same pool.
fn twin(model: &Node, name: &str) -> Node {
    let mut node = model.clone();
    let is_own_name =
        |&(key, value): &(&str, &str)| key == labels::HOSTNAME || value == model.name();
    let labels = model
        .labels()
        .iter()
        .filter(is_own_name)
        .fold(model.labels().clone(), |labels, (key, _)| {
            labels.with(key, name)
        });
    node.meta = Meta {
        name: name.into(),
        labels,
        annotations: model.annotations().clone(),
        ..Meta::default()
    };
    node.spec.unschedulable = false;
    node.spec.taints.retain(|taint| !taint.is_passing());
    node.status.conditions = vec![Condition::holding("Ready")];
    node.status.images.clear();
    node
}

impl Simulation {
    pub(super) fn add_nodes(&mut self, step: &Step, options: &AddNode) -> Result<(), StepError> {
        let (_, template) = self.template_of(step)?;
        self.add_nodes_from(&[(&template, options.count as usize)]);
        Ok(())
    }

    /// What an `add node` step names with `--like`, and what it would copy.
    pub fn template_of(&self, step: &Step) -> Result<(String, NodeTemplate), StepError> {
        let Action::AddNode(options) = &step.action else {
            return Err(StepError::Usage(format!("`{}` adds no node", step.text)));
        };
        let not_one_node =
            || StepError::Usage(format!("{} must hold exactly one Node", options.like));
        let mut model = match &options.like {
            NodeModel::File(_) => {
                let nodes = step
                    .manifests
                    .entries
                    .iter()
                    .filter(|entry| entry.item.kind() == Kind::NODE);
                nodes
                    .exactly_one()
                    .map_err(|_| not_one_node())?
                    .item
                    .clone()
            }
            NodeModel::Node(name) => self
                .cluster()
                .find(Kind::NODE, Key::new("", name.trim_start_matches("node/")))?,
        };
        if model.is_typed() {
            defaults::complete(&mut model);
        }
        model.set_labels(
            options
                .labels
                .iter()
                .try_fold(model.labels(), |labels, change| {
                    relabel(&labels, change, true)
                })?,
        );
        let Item::Node(model) = model else {
            return Err(not_one_node());
        };
        Ok((
            options.like.to_string(),
            NodeTemplate::of(self.cluster(), model),
        ))
    }

    pub fn add_nodes_like(&mut self, model: &Node, count: usize) {
        self.add_nodes_from(&[(&NodeTemplate::of(self.cluster(), model.clone()), count)]);
    }

    /// So many copies of each template join together. Returns them by template.
    pub(in crate::simulation) fn add_nodes_from(
        &mut self,
        orders: &[(&NodeTemplate, usize)],
    ) -> Vec<Vec<NodeId>> {
        let (mut nodes, mut slices) = (Vec::new(), Vec::new());
        // Two templates may have models of one name.
        let mut taken = rustc_hash::FxHashSet::default();
        for &(template, count) in orders {
            let names = (1..).map(|number| format!("{}{number}", template.name_prefix()));
            let names = names.filter(|name| {
                self.cluster().node_named(name).is_none() && taken.insert(name.clone())
            });
            for name in names.take(count).collect_vec() {
                if let Some(csi_node) = &template.csi_node {
                    self.write_storage(volumes::csi_node_for_twin(csi_node, &name));
                }
                slices.extend(
                    template
                        .slices
                        .iter()
                        .map(|slice| device_claims::slice_for_twin(slice, &name)),
                );
                nodes.push((twin(&template.model, &name), &template.residents[..]));
            }
        }
        let mut ids = self.join_nodes(nodes).into_iter();
        self.publish_device_slices(slices);
        orders
            .iter()
            .map(|&(_, count)| ids.by_ref().take(count).collect())
            .collect()
    }
}
