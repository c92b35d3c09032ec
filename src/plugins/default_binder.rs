//! DefaultBinder: binds the pod to its node.
//!
//! Upstream: `pkg/scheduler/framework/plugins/defaultbinder/default_binder.go`.

use crate::{
    framework::{Bind, Effects, Plugin, Refusal},
    model::{Cluster, NodeId, Pod},
};

#[derive(Clone)]
pub struct DefaultBinder;

impl Plugin for DefaultBinder {
    fn name(&self) -> &'static str {
        "DefaultBinder"
    }

    fn treats_replicas_alike(&self, _pod: &Pod) -> bool {
        true
    }

    fn as_bind(&self) -> Option<&dyn Bind> {
        Some(self)
    }
}

impl Bind for DefaultBinder {
    fn bind(
        &self,
        cluster: &Cluster,
        _pod: &Pod,
        node: NodeId,
        _effects: &mut Effects,
    ) -> Result<bool, Refusal> {
        // A pod that waited at Permit can outlive its node.
        if cluster.has_node(node) {
            Ok(true)
        } else {
            Err(Refusal::Error(format!(
                "node {:?} not found",
                cluster.node(node).name()
            )))
        }
    }
}
