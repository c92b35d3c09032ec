//! What a new node is copied from.

use k8s_openapi::{
    api::{resource::v1::ResourceSlice, storage::v1::CSINode},
    apimachinery::pkg::apis::meta::v1::ObjectMeta,
};

use crate::{
    controllers::workloads,
    model::{Cluster, Condition, Labels, Meta, Node, Object, Pod, device_claim, labels},
};

/// A node and what its drivers publish. It stands alone, so it outlives the node.
pub struct NodeTemplate {
    model: Node,
    csi_node: Option<CSINode>,
    slices: Vec<ResourceSlice>,
    /// Its static pods, and its DaemonSet pods whose DaemonSet is not in the input.
    pub(super) residents: Vec<Pod>,
}

impl NodeTemplate {
    pub(super) fn of(cluster: &Cluster, model: Node) -> Self {
        let mut residents = Vec::new();
        if let Some(node) = cluster.node_named(model.name()) {
            for &id in cluster.pods_on(node) {
                let pod = cluster.pod(id);
                let is_unmanaged = workloads::manager(cluster, pod).is_none();
                if pod.is_daemon_or_mirror() && is_unmanaged && !pod.is_terminating() {
                    residents.push(pod.clone());
                }
            }
        }
        Self {
            residents,
            csi_node: cluster.get::<CSINode>("", model.name()).cloned(),
            slices: device_claim::slices_on(cluster, model.name())
                .cloned()
                .collect(),
            model,
        }
    }

    /// A copy's labels, with a stand-in for its name.
    pub fn labels(&self) -> Labels {
        self.node(&self.name_prefix()).meta.labels
    }

    /// A copy's name is this and a number.
    pub fn name_prefix(&self) -> String {
        format!("{}-new-", self.model.name())
    }

    /// A healthy, empty node of the same pool.
    pub(super) fn node(&self, name: &str) -> Node {
        let mut node = self.model.clone();
        node.meta = Meta {
            name: name.into(),
            labels: self.model.labels().clone(),
            annotations: self.model.annotations().clone(),
            ..Meta::default()
        };
        for (key, value) in self.model.labels().iter() {
            if key == labels::HOSTNAME || value == self.model.name() {
                node.meta.labels = node.labels().with(key, name);
            }
        }
        node.is_silent = false;
        node.spec.unschedulable = false;
        node.spec.taints.retain(|taint| !taint.is_transient());
        node.status.conditions = vec![Condition::holding("Ready")];
        node.status.images.clear();
        node
    }

    /// The CSINode that a copy's drivers register, if the model has one.
    pub(super) fn csi_node(&self, name: &str) -> Option<Object> {
        let mut csi_node = self.csi_node.clone()?;
        csi_node.metadata.name = Some(name.into());
        csi_node.metadata.owner_references = None;
        Some(Object::new(csi_node))
    }

    /// The slices that a copy's drivers publish. A pool of its own makes their devices new ones.
    pub(super) fn slices(&self, name: &str) -> Vec<Object> {
        let mut slices = Vec::new();
        for slice in &self.slices {
            let mut spec = slice.spec.clone();
            spec.pool.name = if spec.node_name.as_ref() == Some(&spec.pool.name) {
                name.into()
            } else {
                format!("{name}/{}", spec.pool.name)
            };
            spec.node_name = Some(name.into());
            let model_name = slice.metadata.name.as_deref().unwrap_or_default();
            let metadata = ObjectMeta {
                name: Some(format!("{name}-{model_name}")),
                ..ObjectMeta::default()
            };
            slices.push(Object::new(ResourceSlice { metadata, spec }));
        }
        slices
    }
}
