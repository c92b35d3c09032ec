//! `apply`: creates an object, or merges a manifest into the live one.

use k8s_openapi::api::resource::v1::ResourceClaim;

use super::{
    ApiServer, Author, Invalidity, Refusal, TemplateChange,
    pods::Resize,
    validation::{
        self,
        workload::{adds_placement, has_same_containers},
    },
};
use crate::model::{
    Item, Kind, Labels, Node, Object, Pod, SchemaViolation, Workload, kinds,
    template_digest::DIGEST,
};

fn overlaid(base: &Labels, over: &Labels) -> Labels {
    base.pairs().iter().chain(over.pairs()).copied().collect()
}

impl ApiServer {
    /// Refuses a manifest for a fault that only its text showed, if this release would.
    pub fn check_schema(&self, violation: Option<SchemaViolation>) -> Result<(), Refusal> {
        match violation {
            Some(violation) if self.release().version.minor >= violation.since_minor() => {
                Err(Invalidity::Schema(violation.into()).into())
            }
            _ => Ok(()),
        }
    }

    pub fn apply(&mut self, manifest: Item) -> Result<(), Refusal> {
        let Some(live) = self.cluster().item(manifest.kind(), manifest.key()) else {
            return self.create(manifest);
        };
        match (live, manifest) {
            (Item::Pod(live), Item::Pod(manifest)) => self.apply_pod(live, manifest),
            (Item::Node(live), Item::Node(manifest)) => self.apply_node(live, manifest),
            (Item::Object(live), Item::Object(manifest)) => self.apply_object(live, manifest),
            _ => Err(Refusal::AlreadyExists),
        }
    }

    fn apply_pod(&mut self, mut pod: Pod, mut manifest: Pod) -> Result<(), Refusal> {
        self.admit(&mut manifest)?;
        pod.meta.labels = overlaid(pod.labels(), manifest.labels());
        pod.meta.annotations = overlaid(pod.annotations(), manifest.annotations());
        pod.node_name = manifest.node_name.or(pod.node_name);
        pod.shape = manifest.shape;
        self.update_pod(pod, Resize::Refused)
    }

    fn apply_node(&mut self, mut node: Node, manifest: Node) -> Result<(), Refusal> {
        let mut stated = manifest.status.allocatable.iter();
        if stated.any(|(name, quantity)| node.status.allocatable.get(name) != Some(quantity)) {
            let warning = "Like kubectl, apply leaves the status of an existing node as it is, so \
                           these keep their size";
            self.warnings.about(node.meta.key(), warning);
        }
        node.meta.labels = overlaid(node.labels(), manifest.labels());
        node.meta.annotations = overlaid(node.annotations(), manifest.annotations());
        if manifest.spec.states_unschedulable {
            node.spec.unschedulable = manifest.spec.unschedulable;
        }
        if manifest.spec.states_taints {
            node.spec.taints = manifest.spec.taints;
        }
        self.update_node(node)
    }

    fn apply_object(&mut self, live: Object, manifest: Object) -> Result<(), Refusal> {
        if let (Some(old), Some(new)) = (live.get::<Workload>(), manifest.get::<Workload>()) {
            return self.apply_workload(live.kind(), old, new);
        }
        let mut labels = live.meta().labels.clone().unwrap_or_default();
        labels.extend(manifest.meta().labels.clone().unwrap_or_default());
        // A ResourceClaim keeps its devices and its owner.
        let mut merged = if live.get::<ResourceClaim>().is_some() {
            validation::update(&live, &manifest)?;
            live
        } else {
            manifest
        };
        merged.edit_meta(|meta| meta.labels = Some(labels));
        self.update_object(merged, Author::User)
    }

    fn apply_workload(
        &mut self,
        kind: Kind,
        live: &Workload,
        manifest: &Workload,
    ) -> Result<(), Refusal> {
        validation::workload::check(kind, manifest)?;
        let mut merged = manifest.clone();
        merged.spec.replicas = manifest.spec.replicas.or(live.spec.replicas);
        merged.spec.paused |= live.spec.paused;
        merged.status = live.status.clone();
        merged.metadata.owner_references = live.metadata.owner_references.clone();

        let change = template_change(kind, live, manifest);
        if change == TemplateChange::Unchanged {
            merged.spec.template = live.spec.template.clone();
            merged.digest_as_read = live.digest_as_read.clone();
            set_digest(&mut merged, whole_digest(live));
        } else {
            set_digest(&mut merged, manifest.digest_as_read.as_ref());
        }
        let merged = Object::with_kind(kind, merged);
        let key = merged.key();
        self.replace_object(merged, change, Author::User)?;

        let old_spec = live.template().map(|template| &template.spec);
        let new_spec = manifest.template().map(|template| &template.spec);
        if change == TemplateChange::NewRevision
            && kinds::has_rollouts(kind)
            && old_spec == new_spec
        {
            let warning = "Nothing that scheduling reads has changed, but their whole template \
                           cannot be shown to be the same, so a rollout is rehearsed for";
            self.warnings.about(key, warning);
        }
        Ok(())
    }
}

/// The digest of the template as the cluster has it, though the model keeps only a part.
fn whole_digest(workload: &Workload) -> Option<&String> {
    workload.metadata.annotations.as_ref()?.get(DIGEST)
}

fn set_digest(workload: &mut Workload, digest: Option<&String>) {
    let annotations = workload.metadata.annotations.get_or_insert_default();
    match digest {
        Some(digest) => annotations.insert(DIGEST.into(), digest.clone()),
        None => annotations.remove(DIGEST),
    };
}

fn template_change(kind: Kind, live: &Workload, manifest: &Workload) -> TemplateChange {
    let is_same = match (live.template(), manifest.template()) {
        // What only a live Job's template has, such as its controller's labels, apply leaves be.
        (Some(old), Some(new)) if kind == kinds::JOB => {
            has_same_containers(&old.spec, &new.spec) && !adds_placement(&old.spec, &new.spec)
        }
        // The manifest may be the whole template, or a snapshot's cut-down copy of it. The digest
        // annotation that such a copy carries says nothing, since it may have been edited.
        _ => {
            let given = manifest.digest_as_read.as_ref();
            given.is_some()
                && (given == whole_digest(live) || given == live.digest_as_read.as_ref())
        }
    };
    if is_same {
        TemplateChange::Unchanged
    } else {
        TemplateChange::NewRevision
    }
}
