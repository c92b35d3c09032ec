//! `delete`.

use super::{error::StepError, session::Kubectl};
use crate::{
    api_server::Removal,
    controllers::garbage_collector,
    model::{Key, Kind, NodeId},
    simulation::step::{Delete, DeleteTarget},
};

impl Kubectl<'_> {
    pub fn delete(&mut self, options: &Delete) -> Result<(), StepError> {
        let mut nodes = Vec::new();
        let mut pods = Vec::new();
        for (kind, key) in self.targets_to_delete(options)? {
            let cluster = self.cluster();
            if kind == Kind::NODE {
                nodes.extend(cluster.node_named(&key.name));
            } else if kind == Kind::POD {
                pods.extend(cluster.pod_named(key));
            } else if let Some(object) = cluster.object(kind, key) {
                pods.extend(garbage_collector::dependent_pods(cluster, object));
                self.simulation.request(|api| api.delete_object(kind, key));
            }
        }
        for &pod in &pods {
            let grace = options.grace_period;
            self.simulation
                .request(|api| api.delete_pod(pod, Removal::Deleted, grace));
        }
        if !nodes.is_empty() {
            self.delete_nodes(&nodes);
        }
        if options.wait {
            self.simulation
                .wait_until(|it| !pods.iter().any(|&pod| it.cluster().has_pod(pod)));
        }
        Ok(())
    }

    fn targets_to_delete(&mut self, options: &Delete) -> Result<Vec<(Kind, Key)>, StepError> {
        let mut targets = match &options.target {
            DeleteTarget::Objects(objects) => self.resolve(objects)?,
            DeleteTarget::Files(_) => {
                let items = self.manifests()?.into_iter().map(|entry| entry.item);
                items.map(|item| (item.kind(), item.key())).collect()
            }
        };
        // A pod that has finished exists, but deleting it changes nothing.
        let cluster = self.cluster();
        let is_finished = |key| cluster.pod_named(key).is_none() && cluster.has_finished(key);
        targets.retain(|&(kind, key)| kind != Kind::POD || !is_finished(key));
        if !options.ignore_not_found {
            for &(kind, key) in &targets {
                cluster.find(kind, key)?;
            }
        }
        Ok(targets)
    }

    pub fn delete_nodes(&mut self, nodes: &[NodeId]) {
        for &node in nodes {
            self.simulation.request(|api| api.delete_node(node));
        }
        self.simulation.settle();
    }
}
