//! Carries out what happens to claims and slices as pods and nodes come and go.

use itertools::Itertools;
use k8s_openapi::api::resource::v1::{ResourceClaim, ResourceSlice};

use super::Simulation;
use crate::{
    controllers::device_claims::{self, Fate},
    model::{Key, Kind, NodeId, Object, Pod, PodId, Resource},
};

impl Simulation {
    pub(super) fn generate_device_claims(&mut self, pod: &mut Pod) {
        device_claims::generate(self.cluster(), pod)
            .into_iter()
            .for_each(|claim| self.scheduler.put_object(claim));
    }

    /// Serves the pods that were waiting for a template.
    pub(super) fn generate_awaited_device_claims(&mut self) {
        let cluster = self.cluster();
        for id in cluster
            .pending_pods()
            .filter(|&id| !cluster.pod(id).spec().resource_claims.is_empty())
            .collect_vec()
        {
            let mut pod = self.cluster().pod(id).clone();
            self.generate_device_claims(&mut pod);
            if pod.status != self.cluster().pod(id).status {
                self.update_pod(id, pod);
            }
        }
    }

    pub(super) fn release_device_claims(&mut self, gone: PodId) {
        device_claims::release(self.cluster(), self.cluster().pod(gone))
            .into_iter()
            .for_each(|fate| self.seal(fate));
    }

    /// Deletes the object if it is a ResourceClaim, and says whether it was.
    pub(super) fn delete_device_claim(&mut self, kind: Kind, key: Key) -> bool {
        let claim = self
            .cluster()
            .object(kind, key)
            .and_then(|object| object.get::<ResourceClaim>());
        let Some(fate) = claim.map(|claim| device_claims::delete(self.cluster(), claim)) else {
            return false;
        };
        self.seal(fate);
        self.observe();
        true
    }

    fn seal(&mut self, fate: Fate) {
        fate.update
            .into_iter()
            .for_each(|claim| self.scheduler.put_object(claim));
        if fate.is_deleted {
            self.scheduler.remove_object(ResourceClaim::KIND, fate.key);
        }
    }

    /// New nodes' drivers start, and publish these.
    pub(super) fn publish_device_slices(&mut self, slices: Vec<Object>) {
        if !slices.is_empty() {
            slices
                .into_iter()
                .for_each(|slice| self.scheduler.put_object(slice));
            self.observe();
            self.settle();
        }
    }

    pub(super) fn delete_device_slices(&mut self, node: NodeId) {
        let slices = device_claims::slices_on(self.cluster(), self.cluster().node(node).name());
        for name in slices
            .filter_map(|slice| slice.metadata.name.clone())
            .collect_vec()
        {
            self.scheduler
                .remove_object(ResourceSlice::KIND, Key::new("", &name));
        }
    }
}
