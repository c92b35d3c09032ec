//! The pod templates that steps have replaced, for `rollout undo`.
//!
//! A cluster keeps those of StatefulSets and DaemonSets in ControllerRevisions, which are not read.

use std::collections::BTreeMap;

use crate::{
    api_server::{Author, WatchEvent},
    controllers::workloads::{WorkloadId, id_of},
    model::{Object, Workload, kinds},
};

#[derive(Clone, Default)]
pub struct Revisions {
    /// Each workload as it was before its template last changed.
    previous: BTreeMap<WorkloadId, Object>,
}

impl Revisions {
    pub fn observe(&mut self, event: &WatchEvent) {
        match event {
            WatchEvent::ObjectWritten {
                old: Some(old),
                new,
                by: Author::User,
            } if kinds::has_rollouts(new.kind())
                && old.get().and_then(Workload::template)
                    != new.get().and_then(Workload::template) =>
            {
                self.previous.insert(id_of(new), Object::clone(old));
            }
            WatchEvent::ObjectDeleted(object) => {
                self.previous.remove(&id_of(object));
            }
            _ => {}
        }
    }

    pub fn previous(&self, workload: &Object) -> Option<&Object> {
        self.previous.get(&id_of(workload))
    }
}
