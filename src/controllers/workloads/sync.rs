//! One controller's look at one workload, and the pods that it makes.

use std::{collections::VecDeque, sync::Arc};

use itertools::Itertools;

use super::ownership::{parent, pods_of};
use crate::{
    api_server::{Admitted, NewPod, Removal},
    controllers::controller::{Context, Write},
    model::{
        Cluster, Key, Meta, Object, Pod, PodId, PodSpec, PodStatus, PodTemplate, Shape, Symbol,
        Workload,
    },
};

pub struct WorkloadSync<'a, 'cx> {
    pub cluster: &'a Cluster,
    pub object: &'a Object,
    pub workload: &'a Workload,
    pub template: &'a PodTemplate,
    /// Its pods that were deleted and have no replacement yet.
    pub lost: &'a mut VecDeque<PodId>,
    pub cx: &'a mut Context<'cx>,
}

impl<'a, 'cx> WorkloadSync<'a, 'cx> {
    /// `None` for a workload that has no template, or is being deleted.
    pub fn new(
        object: &'a Object,
        lost: &'a mut VecDeque<PodId>,
        cx: &'a mut Context<'cx>,
    ) -> Option<Self> {
        let workload = object.get::<Workload>()?;
        if workload.metadata.deletion_timestamp.is_some() {
            return None;
        }
        Some(Self {
            cluster: cx.cluster,
            object,
            workload,
            template: workload.template()?,
            lost,
            cx,
        })
    }

    /// The pods that it owns directly, terminating ones too.
    pub fn pods(&self) -> impl Iterator<Item = (PodId, &'a Pod)> + use<'a> {
        let cluster = self.cluster;
        let ids = cluster.pods_owned_by(self.object.kind().name, self.object.key());
        ids.iter().map(move |&id| (id, cluster.pod(id)))
    }

    /// An unused name for one of its pods or ReplicaSets.
    pub fn generate_name(&mut self) -> Key {
        let Key { namespace, name } = self.object.key();
        self.cx.generate_name(namespace, &format!("{name}-"))
    }

    /// The shape of its new pods.
    pub fn shape(&mut self) -> Option<Arc<Shape>> {
        let mut spec = self.template.spec.clone();
        spec.node_name = None;
        self.borrow_injected_containers(&mut spec);
        Shape::intern(spec).ok()
    }

    /// Webhooks are not run. A live pod of the same revision shows what they do, so its containers
    /// are borrowed.
    fn borrow_injected_containers(&mut self, spec: &mut PodSpec) {
        let cluster = self.cluster;
        let top = parent(cluster, self.object).unwrap_or(self.object);
        let ids = self.lost.iter().copied().chain(pods_of(cluster, top));
        let Some(live) = ids
            .map(|id| cluster.pod(id))
            .find(|pod| pod.meta.uid.is_some())
        else {
            return;
        };
        let injected = self.injected_containers(live);
        if injected.is_empty() {
            return;
        }
        let effect = if self.workload.is_outdated(live) {
            "are left out of the new pods, which may be larger than they seem"
        } else {
            spec.containers = live.spec().containers.clone();
            spec.init_containers = live.spec().init_containers.clone();
            "are copied from a live pod"
        };
        let warning = format!(
            "Webhooks are not run, so the containers that live pods have and their template lacks \
             ({}) {effect}",
            injected.iter().format(", ")
        );
        self.cx.warnings.about(top.key(), warning);
    }

    /// The pod's containers that are neither in its own template nor in this workload's.
    fn injected_containers(&self, pod: &Pod) -> Vec<Symbol> {
        let mut templates = vec![self.template];
        if let Some(owner) = pod.meta.controller()
            && let Some(owner) = self.cluster.owner(pod.meta.namespace, owner)
            && let Some(template) = owner.get().and_then(Workload::template)
        {
            templates.push(template);
        }
        let stated = templates.iter().flat_map(|it| it.spec.all_containers());
        let stated = stated.map(|container| container.name).collect_vec();
        let names = pod.spec().all_containers().map(|container| container.name);
        names.filter(|name| !stated.contains(name)).collect()
    }

    /// A pending pod of the template, owned by this workload.
    pub fn pod(&self, key: Key, shape: Arc<Shape>) -> Pod {
        Pod {
            meta: Meta {
                name: key.name,
                namespace: key.namespace,
                labels: self.template.metadata.labels.clone(),
                annotations: self.template.metadata.annotations.clone(),
                owner_references: vec![self.object.as_owner()],
                ..Meta::default()
            },
            shape,
            node_name: self.template.spec.node_name.filter(|name| !name.is_empty()),
            status: PodStatus::default(),
        }
    }

    /// Creates the pod, as the replacement of the first lost one that passes the test.
    pub fn create(&mut self, pod: Pod, is_predecessor: impl Fn(&Pod) -> bool) {
        let mut lost = self.lost.iter();
        let place = lost.position(|&id| is_predecessor(self.cluster.pod(id)));
        let replaces = place.and_then(|place| self.lost.remove(place));
        self.cx.writes.push(Write::CreatePod(Box::new(NewPod {
            pod,
            replaces,
            admitted: Admitted::NotYet,
        })));
    }

    pub fn retire(&mut self, id: PodId) {
        self.cx.delete_pod(id, Removal::Retired);
    }
}
