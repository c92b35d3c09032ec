//! `add node`.

use itertools::Itertools;

use super::{error::StepError, label::relabelled, session::Kubectl};
use crate::{
    api_server::defaults,
    model::{Cluster, Item, Key, Kind},
    simulation::{
        node_template::NodeTemplate,
        step::{Action, AddNode, NodeModel, Step},
    },
};

impl Kubectl<'_> {
    pub fn add_nodes(&mut self, options: &AddNode) -> Result<(), StepError> {
        let (_, template) = node_template(self.cluster(), self.step)?;
        self.join_copies(&template, options.count as usize)
    }

    pub fn join_copies(&mut self, template: &NodeTemplate, count: usize) -> Result<(), StepError> {
        match self.simulation.join_copies(&[(template, count)]) {
            Ok(_) => Ok(()),
            Err(why) => Err(StepError::Blocked(format!(
                "the new node is refused: {why}"
            ))),
        }
    }
}

/// What an `add node` step names with `--like`, and what it would copy.
pub fn node_template(cluster: &Cluster, step: &Step) -> Result<(String, NodeTemplate), StepError> {
    let Action::AddNode(options) = &step.action else {
        return Err(StepError::Usage(format!("`{}` adds no node", step.text)));
    };
    let model = match &options.like {
        NodeModel::File(_) => {
            let items = step.manifests.entries.iter().map(|entry| &entry.item);
            let nodes = items.filter(|item| item.kind() == Kind::NODE);
            nodes.exactly_one().ok().cloned()
        }
        NodeModel::Node(name) => {
            let key = Key::new("", name.trim_start_matches("node/"));
            Some(cluster.find(Kind::NODE, key)?)
        }
    };
    let Some(Item::Node(mut model)) = model else {
        let why = format!("{} must hold exactly one Node", options.like);
        return Err(StepError::Usage(why));
    };
    if model.meta.is_typed() {
        defaults::complete_node(&mut model);
    }
    for change in &options.labels {
        model.meta.labels = relabelled(model.labels(), change);
    }
    Ok((options.like.to_string(), NodeTemplate::of(cluster, model)))
}
