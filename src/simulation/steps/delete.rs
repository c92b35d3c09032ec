//! `delete`.

use k8s_openapi::api::core::v1::Namespace;

use super::{Step, StepError};
use crate::{
    controllers::Removal,
    model::{Key, Kind, Object, PodId, Resource, Selector},
    simulation::{
        Simulation,
        step::{Delete, DeleteTarget},
    },
};

impl Simulation {
    pub(super) fn delete(&mut self, step: &Step, options: &Delete) -> Result<(), StepError> {
        let mut targets: Vec<(Kind, Key)> = match &options.target {
            DeleteTarget::Objects(objects) => self.resolve(step, objects)?,
            DeleteTarget::Files(_) => self
                .manifests(step)?
                .iter()
                .map(|entry| (entry.item.kind(), entry.item.key()))
                .collect(),
        };
        targets.retain(|&(kind, key)| {
            kind != Kind::POD
                || self.cluster().pod_named(key).is_some()
                || !self.cluster().has_finished(key)
        });
        if !options.ignore_not_found {
            targets
                .iter()
                .try_for_each(|&(kind, key)| self.cluster().find(kind, key).map(drop))?;
        }
        let (mut nodes, mut pods): (Vec<_>, Vec<PodId>) = Default::default();
        for (kind, key) in targets {
            if kind == Kind::NODE {
                nodes.extend(self.cluster().node_named(&key.name));
            } else if kind == Kind::POD {
                pods.extend(self.cluster().pod_named(key));
            } else {
                pods.extend(self.delete_object(kind, key));
            }
        }
        pods.iter()
            .for_each(|&pod| self.delete_pod(pod, Removal::Deleted, options.grace_period));
        if !nodes.is_empty() {
            self.delete_nodes(&nodes);
        }
        if options.wait {
            self.wait_until(|simulation| {
                !pods.iter().any(|&pod| simulation.cluster().has_pod(pod))
            });
        }
        Ok(())
    }

    /// Deletes the object and those that depend on it, and returns the pods that go with them.
    pub(super) fn delete_object(&mut self, kind: Kind, key: Key) -> Vec<PodId> {
        if self.delete_device_claim(kind, key) {
            return Vec::new();
        }
        let cluster = self.scheduler.cluster();
        let is_namespace = kind == Namespace::KIND;
        let depends = |object: &&Object| match is_namespace {
            true => object.key().namespace == key.name,
            false => {
                object.key().namespace == key.namespace
                    && object
                        .controller()
                        .is_some_and(|owner| owner.kind == kind.name && owner.name == key.name)
            }
        };
        let dependents: Vec<_> = cluster
            .all_objects()
            .filter(depends)
            .map(|object| (object.kind(), object.key()))
            .collect();
        let mut pods = if is_namespace {
            cluster.pods_matching(&key.name, &Selector::default())
        } else {
            cluster.pods_owned_by(kind.name, key).to_vec()
        };
        let parent = cluster
            .object(kind, key)
            .and_then(|object| cluster.owner(key.namespace, &object.controller()?));
        parent.into_iter().for_each(|parent| {
            self.controllers
                .workloads
                .wake(self.scheduler.cluster(), parent)
        });
        self.reclaim_volume(kind, key);
        self.scheduler.remove_object(kind, key);
        self.forget_admissions();
        self.observe();
        pods.extend(
            dependents
                .into_iter()
                .flat_map(|(kind, key)| self.delete_object(kind, key)),
        );
        self.controllers.disown(&pods);
        pods
    }
}
