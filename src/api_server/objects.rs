//! Creating, updating and deleting objects other than pods and nodes.

use k8s_openapi::api::{core::v1::ResourceQuota, resource::v1::ResourceClaim};

use super::{
    ApiServer, Author, Refusal, WatchEvent,
    admission::{Admission, Quotas},
    defaults, validation,
};
use crate::model::{
    Key, Kind, Labels, Object, Resource, Workload, device_claim, kinds, template_digest::DIGEST,
};

/// What an update does to a workload's pod template.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TemplateChange {
    Unchanged,
    /// It differs, if only in fields that the model does not keep. Its pods are out of date.
    NewRevision,
}

fn labels_of(object: &Object) -> Labels {
    Labels::from_map(object.meta().labels.as_ref())
}

impl ApiServer {
    pub fn create_object(&mut self, object: Object, by: Author) -> Result<(), Refusal> {
        let object = defaults::storage::of_new_object(self.cluster(), object, by);
        if let Err(why) = self.admit_new_object(&object) {
            if by == Author::Controller {
                self.emit(WatchEvent::ObjectRefused {
                    object: object.into(),
                    why: why.clone().into(),
                });
            }
            return Err(why);
        }
        self.store(object, by);
        Ok(())
    }

    fn admit_new_object(&mut self, object: &Object) -> Result<(), Refusal> {
        if self.cluster().object(object.kind(), object.key()).is_some() {
            return Err(Refusal::AlreadyExists);
        }
        validation::name(object.key())?;
        validation::labels(&labels_of(object))?;
        if let Some(workload) = object.get::<Workload>() {
            validation::workload::check(object.kind(), workload)?;
        }
        self.quotas.admit_object(self.scheduler.cluster(), object)?;
        Ok(())
    }

    /// A workload whose template differs from the live one gets a new revision.
    pub fn update_object(&mut self, object: Object, by: Author) -> Result<(), Refusal> {
        let live = self.cluster().object(object.kind(), object.key());
        let live = live.ok_or(Refusal::NotFound)?;
        let old_template = live.get().and_then(Workload::template);
        if old_template == object.get().and_then(Workload::template) {
            self.replace_object(object, TemplateChange::Unchanged, by)
        } else {
            self.update_with_new_revision(object)
        }
    }

    /// Updates a workload and rolls its pods, even if nothing that the model keeps has changed.
    pub fn update_with_new_revision(&mut self, mut object: Object) -> Result<(), Refusal> {
        // Only a manifest shows a whole template, so nothing can be proven equal to this one.
        if let Some(workload) = object.get::<Workload>() {
            let mut workload = workload.clone();
            workload.digest_as_read = None;
            if let Some(annotations) = &mut workload.metadata.annotations {
                annotations.remove(DIGEST);
            }
            object = Object::with_kind(object.kind(), workload);
        }
        self.replace_object(object, TemplateChange::NewRevision, Author::User)
    }

    pub(super) fn replace_object(
        &mut self,
        mut object: Object,
        template: TemplateChange,
        by: Author,
    ) -> Result<(), Refusal> {
        let live = self.cluster().object(object.kind(), object.key());
        let live = live.ok_or(Refusal::NotFound)?;
        if live.meta().labels != object.meta().labels {
            validation::changed_labels(&labels_of(live), &labels_of(&object))?;
        }
        validation::update(live, &object)?;
        if template == TemplateChange::NewRevision
            && object.kind() == kinds::JOB
            && let (Some(live), Some(new)) = (live.get(), object.get())
        {
            validation::workload::check_new_job_template(live, new)?;
        }
        if by == Author::User {
            object = defaults::storage::keep_binding(live, object);
            self.quotas
                .admit_object(self.scheduler.cluster(), &object)?;
        }
        if template == TemplateChange::NewRevision
            && let Some(workload) = object.get::<Workload>()
        {
            let mut workload = workload.clone();
            self.revisions += 1;
            if let Some(template) = workload.template_mut() {
                template.set_revision(self.revisions);
            }
            object = Object::with_kind(object.kind(), workload);
        }
        self.store(object, by);
        Ok(())
    }

    /// Stores an object that the input says exists. It is defaulted, but never refused.
    pub fn seed_object(&mut self, object: Object, by: Author) {
        let object = match self.cluster().object(object.kind(), object.key()) {
            Some(live) => defaults::storage::keep_binding(live, object),
            None => defaults::storage::of_new_object(self.cluster(), object, by),
        };
        self.store(object, by);
    }

    fn store(&mut self, object: Object, by: Author) {
        let old = self.cluster().object(object.kind(), object.key()).cloned();
        if let Some(old) = &old {
            self.quotas.release_object(old);
        }
        self.quotas.charge_object(&object);
        self.forget_what_depends_on(object.kind());
        self.scheduler.put_object(object.clone());
        self.emit(WatchEvent::ObjectWritten {
            old: old.map(Box::new),
            new: object.into(),
            by,
        });
    }

    /// Deletes the object, if it exists. Its dependents are the garbage collector's business.
    pub fn delete_object(&mut self, kind: Kind, key: Key) {
        let Some(object) = self.cluster().object(kind, key) else {
            return;
        };
        // A finalizer holds a claim until nobody uses it and it has given up its devices.
        if let Some(claim) = object.get::<ResourceClaim>() {
            let is_in_use = !device_claim::consumers(claim).is_empty();
            let mut last_state = claim.clone();
            if is_in_use {
                let now = self.cluster().now();
                last_state
                    .metadata
                    .deletion_timestamp
                    .get_or_insert(now.into());
            } else {
                last_state = device_claim::deallocated(claim);
            }
            if last_state != *claim {
                self.store(Object::new(last_state), Author::Controller);
            }
            if is_in_use {
                return;
            }
        }
        self.remove_object(kind, key);
    }

    fn remove_object(&mut self, kind: Kind, key: Key) {
        if let Some(object) = self.cluster().object(kind, key).cloned() {
            self.quotas.release_object(&object);
            self.forget_what_depends_on(kind);
            self.scheduler.remove_object(kind, key);
            self.emit(WatchEvent::ObjectDeleted(object.into()));
        }
    }

    fn forget_what_depends_on(&mut self, kind: Kind) {
        if Self::admits_pods_by(kind) {
            self.admission = Admission::default();
            self.quotas = Quotas::default();
        }
    }

    /// Whether objects of this kind decide what becomes of a new pod.
    pub fn admits_pods_by(kind: Kind) -> bool {
        Admission::READS.contains(&kind) || kind == ResourceQuota::KIND
    }
}
