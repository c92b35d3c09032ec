//! `apply` and `create`.

use k8s_openapi::api::core::v1::Namespace;
use rustc_hash::FxHashSet;

use super::{error::StepError, session::Kubectl};
use crate::{
    api_server::{Refusal, defaults},
    model::{Entry, Item, Resource, Workload, nearest},
    simulation::{
        ledger::Applied,
        step::{Apply, Create, Replace},
    },
};

/// What to do with a manifest whose object exists.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IfExists {
    Merge,
    Refuse,
}

impl Kubectl<'_> {
    /// The step's objects, each in its namespace.
    pub fn manifests(&self) -> Result<Vec<Entry>, StepError> {
        let step = self.step;
        if step.manifests.entries.is_empty() && step.manifests.skipped.is_empty() {
            let why = format!("the step `{}` was given no objects", step.text);
            return Err(StepError::Usage(why));
        }
        let mut entries = step.manifests.entries.clone();
        entries.retain(|entry| !entry.item.is_helm_test());
        for (serial, entry) in (self.simulation.history.len()..).zip(&mut entries) {
            defaults::locate(&mut entry.item, step.namespace(), serial);
            let key = entry.item.key();
            if let Some(namespace) = step.own_namespace
                && entry.item.kind().namespaced
                && key.namespace != namespace
            {
                let why =
                    format!("{key} is not in the namespace {namespace}, which the step names");
                return Err(StepError::Blocked(why));
            }
        }
        Ok(entries)
    }

    pub fn apply(&mut self, options: &Apply) -> Result<(), StepError> {
        if options.prune.is_some() || options.selector.is_some() || options.force {
            return Err(StepError::Usage(
                "--prune, -l and --force are not modelled".into(),
            ));
        }
        self.write_manifests(IfExists::Merge)
    }

    pub fn create(&mut self, _: &Create) -> Result<(), StepError> {
        self.write_manifests(IfExists::Refuse)
    }

    pub fn replace(&mut self, _: &Replace) -> Result<(), StepError> {
        Err(StepError::Usage(format!(
            "`{}` is not modelled",
            self.step.text
        )))
    }

    /// Like kubectl, it goes on to the other objects after one that is refused.
    fn write_manifests(&mut self, if_exists: IfExists) -> Result<(), StepError> {
        let manifests = self.manifests()?;
        self.warn_of_gaps(&manifests);
        let mut given = FxHashSet::default();
        let mut refusals = Vec::new();
        for entry in manifests {
            let kind = entry.item.kind();
            let key = entry.item.key();
            let origin = entry.origin.clone();
            let place = origin.as_ref().map(|origin| format!(" ({origin})"));
            let place = place.unwrap_or_default();
            if !given.insert((kind, key)) {
                let warning = format!(
                    "{} {key}{place} is given more than once in one step.",
                    kind.name
                );
                self.simulation.notes.add(warning);
            }
            let is_new = self.cluster().item(kind, key).is_none();
            let refusal = self.write_manifest(entry, if_exists).err();
            if let Some(why) = &refusal {
                let kind = kind.name.to_lowercase();
                refusals.push(format!("{kind} {key}{place} is refused: {why}"));
            }
            self.simulation.ledger.applied.push(Applied {
                id: (kind, key),
                origin,
                stage: self.simulation.history.stage,
                is_new,
                refusal,
            });
        }
        if refusals.is_empty() {
            Ok(())
        } else {
            Err(StepError::Blocked(refusals.join("; ")))
        }
    }

    fn write_manifest(&mut self, entry: Entry, if_exists: IfExists) -> Result<(), Refusal> {
        self.simulation
            .api
            .check_schema(entry.violation.as_deref().copied())?;
        match entry.item {
            Item::Node(node) if self.cluster().node_named(node.name()).is_none() => {
                self.simulation.join_node(node)
            }
            item if if_exists == IfExists::Refuse => {
                self.simulation.request(|api| api.create(item))
            }
            item => {
                // Helm deletes a hook's last run before it creates the next.
                if let Item::Object(object) = &item
                    && object.get::<Workload>().is_some()
                    && item.is_helm_hook()
                {
                    self.simulation
                        .request(|api| api.delete_object(item.kind(), item.key()));
                }
                let is_node = matches!(item, Item::Node(_));
                self.simulation.request(|api| api.apply(item))?;
                if is_node {
                    self.simulation.settle();
                }
                Ok(())
            }
        }
    }

    /// Warns of what the API server would refuse, unless the input lacks something or a later tool
    /// fills it in.
    fn warn_of_gaps(&mut self, manifests: &[Entry]) {
        let cluster = self.simulation.api.cluster();
        let notes = &mut self.simulation.notes;
        let are_listed = cluster
            .list::<Namespace>()
            .any(|it| it.metadata.uid.is_some());
        let existing = cluster.objects(Namespace::KIND);
        let existing: Vec<_> = existing.map(|it| it.key().name.as_str()).collect();
        let mut known: FxHashSet<_> = existing.iter().copied().chain(["default"]).collect();
        for Entry { item, .. } in manifests {
            if item.kind() == Namespace::KIND {
                known.insert(item.key().name.as_str());
            }
        }
        for Entry { item, .. } in manifests {
            let Some(spec) = item.pod_spec() else {
                continue;
            };
            let name = item.key().namespace.as_str();
            if !known.contains(name) {
                let meant = nearest(name, existing.iter().copied());
                if are_listed || meant.is_some() {
                    let hint = meant.map(|meant| format!(" (did you mean {meant:?}?)"));
                    let hint = hint.unwrap_or_default();
                    let warning =
                        format!("There is no namespace {name:?}{hint}, which kubectl needs for");
                    notes.about(item.key(), warning);
                }
            }
            if spec
                .all_containers()
                .any(|container| container.image.is_empty())
            {
                let warning = "A container has no image, as in a file that is cut short, so kubectl \
                               would refuse";
                notes.about(item.key(), warning);
            }
        }
    }
}
