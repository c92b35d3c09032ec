//! `apply` and `create`.

use k8s_openapi::api::core::v1::Namespace;
use rustc_hash::FxHashSet;

use super::{Step, StepError, receipts::Applied};
use crate::{
    controllers::{budgets, device_claims, quota, workloads},
    model::{Item, Labels, Node, Pod, PodSpec, Resource, Workload, labels, nearest},
    simulation::Simulation,
    source::{Entry, defaults},
};

fn overlaid(base: &Labels, over: &Labels) -> Labels {
    base.pairs().iter().chain(over.pairs()).copied().collect()
}

pub fn is_helm_test(item: &Item) -> bool {
    item.annotation("helm.sh/hook")
        .is_some_and(|hooks| hooks.split(',').all(|hook| hook.trim().starts_with("test")))
}

impl Simulation {
    /// The step's objects, each in its namespace.
    pub(super) fn manifests(&mut self, step: &Step) -> Result<Vec<Entry>, StepError> {
        if step.manifests.entries.is_empty() && step.manifests.skipped.is_empty() {
            return Err(StepError::Usage(format!(
                "the step `{}` was given no objects",
                step.text
            )));
        }
        let mut entries: Vec<Entry> = step
            .manifests
            .entries
            .iter()
            .filter(|entry| !is_helm_test(&entry.item))
            .cloned()
            .collect();
        for (serial, entry) in entries.iter_mut().enumerate() {
            defaults::locate(entry, step.namespace(), self.history.len() + serial);
            let key = entry.item.key();
            if step.own_namespace.is_some()
                && entry.item.kind().namespaced
                && key.namespace != step.namespace()
            {
                return Err(StepError::Blocked(format!(
                    "{key} is not in the namespace {}, which the step names",
                    step.namespace()
                )));
            }
        }
        Ok(entries)
    }

    /// Like kubectl, it goes on to the other objects after one that is refused.
    pub(super) fn apply(&mut self, step: &Step, may_update: bool) -> Result<(), StepError> {
        let mut refusals = Vec::new();
        let (mut given, minor) = (
            FxHashSet::default(),
            self.scheduler().settings().release.version.minor,
        );
        let manifests = self.manifests(step)?;
        self.note_gaps(&manifests);
        for Entry {
            item,
            origin,
            refusal,
        } in manifests
        {
            let (kind, key) = (item.kind(), item.key());
            let place = origin
                .as_ref()
                .map(|origin| format!(" ({origin})"))
                .unwrap_or_default();
            if !given.insert((kind, key)) {
                self.notes.add(format!(
                    "{} {key}{place} is given more than once in one step.",
                    kind.name
                ));
            }
            let live = self.cluster().item(kind, key);
            let is_new = live.is_none();
            let result = match (live, item) {
                _ if let Some(refusal) = refusal
                    .as_ref()
                    .filter(|refusal| minor >= refusal.since_minor) =>
                {
                    Err(refusal.why.clone())
                }
                (Some(_), _) if !may_update => Err("it already exists".into()),
                (None, item) => self.create(item),
                (Some(_), Item::Object(ref object)) if let Some(workload) = object.get() => {
                    self.apply_workload(object, workload)
                }
                (Some(live), item) => self.merged(live, item).map(|item| self.update(item)),
            };
            let refusal = result.clone().err();
            self.receipts.applied.push(Applied {
                id: (kind, key),
                origin,
                stage: self.stage,
                is_new,
                refusal,
            });
            refusals.extend(result.err().map(|why| {
                format!(
                    "{} {key}{place} is refused: {why}",
                    kind.name.to_lowercase()
                )
            }));
        }
        if refusals.is_empty() {
            Ok(())
        } else {
            Err(StepError::Blocked(refusals.join("; ")))
        }
    }

    /// Warns of what the API server would refuse, unless the input lacks something or a later tool fills it in.
    fn note_gaps(&mut self, manifests: &[Entry]) {
        let cluster = self.scheduler.cluster();
        let namespaces = || {
            cluster
                .objects(Namespace::KIND)
                .map(|object| object.key().name.as_str())
        };
        let are_listed = cluster
            .list::<Namespace>()
            .any(|namespace| namespace.metadata.uid.is_some());
        let created = manifests
            .iter()
            .map(|entry| &entry.item)
            .filter(|item| item.kind() == Namespace::KIND);
        let known: FxHashSet<_> = namespaces()
            .chain(created.map(|item| item.key().name.as_str()))
            .collect();
        for (key, spec) in manifests
            .iter()
            .filter_map(|entry| Some((entry.item.key(), entry.item.pod_spec()?)))
        {
            let name = key.namespace.as_str();
            if !known.contains(name) && name != "default" {
                let hint =
                    nearest(name, namespaces()).map(|meant| format!(" (did you mean {meant:?}?)"));
                if are_listed || hint.is_some() {
                    let hint = hint.unwrap_or_default();
                    self.notes.about(
                        key,
                        format!("There is no namespace {name:?}{hint}, which kubectl needs for"),
                    );
                }
            }
            if spec
                .all_containers()
                .any(|container| container.image.is_empty())
            {
                self.notes
                    .about(key, "A container has no image, as in a file that is cut short, so kubectl would refuse");
            }
        }
    }

    fn create(&mut self, mut item: Item) -> Result<(), String> {
        if item.key().to_string().contains("${") {
            return Err("its name or namespace holds a variable that is not filled in".into());
        }
        if let Some((key, value)) = item
            .labels()
            .iter()
            .find(|(key, value)| !labels::is_valid_key(key) || !labels::is_valid_value(value))
        {
            return Err(format!("{key}={value} is not a valid label"));
        }
        defaults::complete(&mut item);
        match item {
            Item::Pod(pod) => return self.create_pod(pod, None).map(drop),
            Item::Node(node) => drop(self.join_nodes(vec![(node, &[])])),
            Item::Object(object) => {
                quota::admit_object(self.cluster(), &object)?;
                match object.get::<Workload>() {
                    Some(workload) => self.apply_workload(&object, workload)?,
                    None => self.update(Item::Object(object)),
                }
            }
        }
        Ok(())
    }

    /// Stores the new state of an object.
    pub(super) fn update(&mut self, item: Item) {
        match item {
            Item::Pod(mut pod) => {
                let Some(id) = self.cluster().pod_named(pod.key()) else {
                    return;
                };
                if workloads::is_released(self.cluster(), self.cluster().pod(id), pod.labels()) {
                    self.controllers
                        .pod_changed(self.scheduler.cluster(), id, true);
                    pod.meta.owner_references.retain(|owner| !owner.controller);
                }
                self.update_pod(id, pod);
            }
            Item::Node(node) => self.update_nodes(vec![node]),
            Item::Object(object) => {
                let key = object.key();
                self.put_object(object);
                budgets::recount(self.cluster(), key)
                    .into_iter()
                    .for_each(|counted| self.put_object(counted));
            }
        }
    }

    /// The live object as it is once the manifest has been applied to it.
    fn merged(&mut self, live: Item, applied: Item) -> Result<Item, String> {
        let labels = overlaid(&live.labels(), &applied.labels());
        let mut merged = match (live, applied) {
            (Item::Pod(live), Item::Pod(applied)) => Item::Pod(self.merged_pod(live, applied)?),
            (Item::Node(live), Item::Node(applied)) => Item::Node(self.merged_node(live, applied)),
            (Item::Object(live), Item::Object(applied)) => {
                Item::Object(device_claims::reapplied(live, applied)?)
            }
            (_, applied) => applied,
        };
        merged.set_labels(labels);
        Ok(merged)
    }

    fn merged_node(&mut self, mut live: Node, applied: Node) -> Node {
        if applied
            .status
            .allocatable
            .iter()
            .any(|(name, quantity)| live.status.allocatable.get(name) != Some(quantity))
        {
            self.notes.about(
                live.meta.key(),
                "Like kubectl, apply leaves the status of an existing node as it is, so these keep their size",
            );
        }
        live.meta.annotations = overlaid(live.annotations(), applied.annotations());
        if applied.spec.states_unschedulable {
            live.spec.unschedulable = applied.spec.unschedulable;
        }
        if applied.spec.states_taints {
            live.spec.taints = applied.spec.taints;
        }
        live
    }

    fn merged_pod(&mut self, mut live: Pod, mut applied: Pod) -> Result<Pod, String> {
        self.admit(&mut applied)?;
        if !is_allowed_update(live.spec(), applied.spec())
            || applied
                .node_name
                .is_some_and(|node| Some(node) != live.node_name)
        {
            return Err("of an existing pod's spec, only images, added tolerations and removed scheduling gates can change. Delete it first".into());
        }
        live.meta.annotations = overlaid(live.annotations(), applied.annotations());
        live.shape = applied.shape;
        Ok(live)
    }
}

/// Whether the API server lets a pod's spec change in this way.
pub fn is_allowed_update(old: &PodSpec, new: &PodSpec) -> bool {
    let mut allowed = old.clone();
    allowed
        .all_containers_mut()
        .zip(new.all_containers())
        .for_each(|(container, new)| container.image = new.image);
    allowed.active_deadline_seconds = new.active_deadline_seconds;
    if old
        .tolerations
        .iter()
        .all(|toleration| new.tolerations.contains(toleration))
    {
        allowed.tolerations = new.tolerations.clone();
    }
    if new
        .scheduling_gates
        .iter()
        .all(|gate| old.scheduling_gates.contains(gate))
    {
        allowed.scheduling_gates = new.scheduling_gates.clone();
    }
    // While it is gated, a pod may still narrow its choice of nodes.
    if !old.scheduling_gates.is_empty()
        && old
            .node_selector
            .iter()
            .all(|(key, value)| new.node_selector.get(key) == Some(value))
    {
        (allowed.node_selector, allowed.affinity) =
            (new.node_selector.clone(), new.affinity.clone());
    }
    allowed == *new
}
