//! One controller's look at one workload.

use std::{collections::VecDeque, sync::Arc};

use itertools::Itertools;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{ObjectMeta, OwnerReference};

use super::pods_of;
use crate::{
    controllers::{Action, Names, NewPod},
    model::{Cluster, Key, Meta, Object, Pod, PodId, PodStatus, PodTemplate, Shape, Workload},
};

pub struct Pass<'a> {
    pub cluster: &'a Cluster,
    pub object: &'a Object,
    pub workload: &'a Workload,
    pub template: &'a PodTemplate,
    pub names: &'a mut Names,
    pub lost: &'a mut VecDeque<PodId>,
    pub actions: &'a mut Vec<Action>,
}

impl<'a> Pass<'a> {
    /// `None` for a workload that has no template, or is being deleted.
    pub fn new(
        cluster: &'a Cluster,
        object: &'a Object,
        names: &'a mut Names,
        lost: &'a mut VecDeque<PodId>,
        actions: &'a mut Vec<Action>,
    ) -> Option<Self> {
        let workload = object
            .get::<Workload>()
            .filter(|workload| workload.metadata.deletion_timestamp.is_none())?;
        Some(Self {
            cluster,
            object,
            workload,
            template: workload.template()?,
            names,
            lost,
            actions,
        })
    }

    /// The pods that it owns directly, terminating ones too.
    pub fn pods(&self) -> impl Iterator<Item = (PodId, &'a Pod)> + use<'a> {
        let cluster = self.cluster;
        cluster
            .pods_owned_by(self.object.kind().name, self.object.key())
            .iter()
            .map(move |&id| (id, cluster.pod(id)))
    }

    pub fn fresh_key(&mut self) -> Key {
        self.names.next(
            self.cluster,
            self.object.key().namespace,
            &format!("{}-", self.object.key().name),
        )
    }

    /// The template's shape and, where a webhook has added containers to the workload's live pods, a warning.
    ///
    /// Webhooks are not run. A live pod of the same revision shows what they do, so its containers are borrowed.
    pub fn shape(&mut self) -> Option<Arc<Shape>> {
        let (cluster, template) = (self.cluster, self.template);
        let top = self
            .object
            .controller()
            .and_then(|owner| cluster.owner(self.object.key().namespace, &owner))
            .unwrap_or(self.object);
        let lost = self.lost.iter().copied();
        let served = lost
            .chain(pods_of(cluster, top))
            .map(|id| cluster.pod(id))
            .find(|pod| pod.meta.uid.is_some());
        let own_template = served.and_then(|pod| {
            cluster
                .owner(pod.meta.namespace, pod.meta.controller()?)?
                .get::<Workload>()?
                .template()
        });
        let is_injected = |name| {
            [Some(template), own_template]
                .into_iter()
                .flatten()
                .all(|t| t.spec.all_containers().all(|c| c.name != name))
        };
        let injected = served
            .into_iter()
            .flat_map(|pod| pod.spec().all_containers())
            .map(|c| c.name)
            .filter(|&name| is_injected(name))
            .collect_vec();
        let mut spec = template.spec.clone();
        spec.node_name = None;
        if let Some(pod) = served.filter(|_| !injected.is_empty()) {
            let is_borrowed = !self.workload.is_outdated(pod);
            if is_borrowed {
                (spec.containers, spec.init_containers) = (
                    pod.spec().containers.clone(),
                    pod.spec().init_containers.clone(),
                );
            }
            let effect = if is_borrowed {
                "are copied from a live pod"
            } else {
                "are left out of the new pods, which may be larger than they seem"
            };
            let warning = format!(
                "Webhooks are not run, so the containers that live pods have and their template lacks ({}) {effect}",
                injected.iter().format(", ")
            );
            self.actions.push(Action::Warn(top.key(), warning));
        }
        Shape::intern(spec).ok()
    }

    /// A pending pod of the template, owned by this workload.
    pub fn pod(&self, key: Key, shape: Arc<Shape>) -> Pod {
        let Meta {
            labels,
            annotations,
            ..
        } = self.template.metadata.clone();
        let meta = Meta {
            name: key.name,
            namespace: key.namespace,
            labels,
            annotations,
            owner_references: vec![self.object.as_owner()],
            ..Meta::default()
        };
        Pod {
            meta,
            shape,
            node_name: self.template.spec.node_name.filter(|name| !name.is_empty()),
            status: PodStatus::default(),
        }
    }

    /// Creates the pod, as the replacement of the first lost one that passes the test.
    pub fn create(&mut self, pod: Pod, is_predecessor: impl Fn(&Pod) -> bool) {
        let place = self
            .lost
            .iter()
            .position(|&id| is_predecessor(self.cluster.pod(id)));
        self.actions.push(Action::Create(Box::new(NewPod {
            pod,
            replaces: place.and_then(|place| self.lost.remove(place)),
            is_admitted: false,
        })));
    }

    pub fn retire(&mut self, id: PodId) {
        self.actions.push(Action::Retire(id));
    }
}

/// The metadata of an object that `parent` controls.
pub fn child_metadata(parent: &Object, name: String) -> ObjectMeta {
    let owner = OwnerReference {
        api_version: parent.kind().api_version(),
        kind: parent.kind().name.into(),
        name: parent.key().name.to_string(),
        controller: Some(true),
        ..OwnerReference::default()
    };
    ObjectMeta {
        name: Some(name),
        namespace: Some(parent.key().namespace.to_string()),
        owner_references: Some(vec![owner]),
        ..ObjectMeta::default()
    }
}
