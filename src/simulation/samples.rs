//! Pods that a question imagines: one more replica of a workload, or the pods of a file.

use super::{Simulation, steps::StepError};
use crate::{
    controllers::{Action, Removal, workloads::WorkloadId},
    model::{Item, Key, Pod, PodId, Symbol, Workload},
    source::{Inventory, defaults},
};

/// What more pods can be made from.
#[derive(Clone, Debug)]
pub enum SampleSource {
    Workload(WorkloadId),
    Pod(Box<Pod>),
}

impl Simulation {
    /// Adds a file's other objects to the cluster, and returns its pods and workloads. No controller acts on them.
    pub fn load_sample_sources(
        &mut self,
        manifests: Inventory,
        namespace: Symbol,
    ) -> Vec<SampleSource> {
        manifests
            .all_warnings()
            .into_iter()
            .for_each(|warning| self.notes.add(warning));
        let mut sources = Vec::new();
        for (serial, mut entry) in manifests
            .entries
            .into_iter()
            .enumerate()
            .filter(|(_, entry)| !super::steps::is_helm_test(&entry.item))
        {
            defaults::locate(&mut entry, namespace, serial);
            match entry.item {
                Item::Pod(pod) => sources.push(SampleSource::Pod(Box::new(pod))),
                Item::Node(node) => self.notes.about(
                    node.meta.key(),
                    "Nodes in the file are left out; `what-if apply` adds them",
                ),
                Item::Object(object) => {
                    sources.extend(
                        object
                            .get::<Workload>()
                            .map(|_| SampleSource::Workload((object.kind(), object.key()))),
                    );
                    self.put_object(object);
                }
            }
        }
        sources
    }

    /// Creates one more pod (for a DaemonSet, one per node), and queues it. Its owner neither counts nor replaces it.
    /// The error is the API server's refusal.
    pub fn add_sample(&mut self, source: &SampleSource) -> Result<Vec<PodId>, String> {
        let pods = match source {
            SampleSource::Pod(pod) => vec![Pod::clone(pod)],
            &SampleSource::Workload(id) => self.extra_replicas(id),
        };
        let mut created = Vec::new();
        for mut pod in pods {
            if self.cluster().pod_named(pod.key()).is_some() {
                let Key { namespace, name } = pod.key();
                pod.meta.name = self
                    .controllers
                    .fresh_key(self.scheduler.cluster(), namespace, &format!("{name}-"))
                    .name;
            }
            let id = self.cluster().next_pod_id();
            self.controllers.disown(&[id]);
            self.rounds_left = self
                .rounds_left
                .saturating_add(super::clock::ROUNDS_PER_POD);
            created.push(self.create_pod(pod, None)?);
            if !self.cluster().has_pod(id) {
                return Err(
                    "its nodeName bypasses the scheduler, and that node cannot run it".into(),
                );
            }
        }
        Ok(created)
    }

    /// Like `add_sample`, except that a pod takes the place of the one that has its name.
    pub fn add_sample_in_place(&mut self, source: &SampleSource) -> Result<Vec<PodId>, StepError> {
        let key = match source {
            SampleSource::Pod(pod) => pod.key(),
            SampleSource::Workload((_, key)) => *key,
        };
        if let Some(namesake) = self
            .cluster()
            .pod_named(key)
            .filter(|_| matches!(source, SampleSource::Pod(_)))
        {
            self.controllers.disown(&[namesake]);
            self.delete_pod(namesake, Removal::Deleted, Some(Default::default()));
            self.remove_pod(namesake);
        }
        self.add_sample(source)
            .map_err(|why| StepError::Usage(format!("the pod of {key} would be refused: {why}")))
    }

    fn extra_replicas(&mut self, id: WorkloadId) -> Vec<Pod> {
        let Some(maker) = self.controllers.pod_maker(self.scheduler.cluster(), id) else {
            return Vec::new();
        };
        if self.cluster().object(maker.kind(), maker.key()).is_none() {
            self.put_object(maker.clone());
        }
        let mut pods = Vec::new();
        for action in self
            .controllers
            .extra_replicas(self.scheduler.cluster(), &maker)
        {
            match action {
                Action::Create(new) => pods.push(new.pod),
                other => self.perform(other),
            }
        }
        pods
    }
}
