//! `apply --prune`. Upstream: `k8s.io/kubectl/pkg/cmd/apply/prune.go`.

use std::collections::BTreeSet;

use super::{error::StepError, session::Kubectl};
use crate::{
    model::{Applier, Item, Key, Kind, Selector, Symbol, template_digest::DIGEST},
    simulation::step::{Action, Delete, ObjectRef, Objects, Prune, Step},
};

/// Those of kubectl's own list that the simulation reads.
const PRUNED_BY_DEFAULT: [&str; 12] = [
    "core/v1/PersistentVolumeClaim",
    "core/v1/Pod",
    "core/v1/ReplicationController",
    "core/v1/Service",
    "batch/v1/Job",
    "batch/v1/CronJob",
    "apps/v1/DaemonSet",
    "apps/v1/Deployment",
    "apps/v1/ReplicaSet",
    "apps/v1/StatefulSet",
    "core/v1/Namespace",
    "core/v1/PersistentVolume",
];

impl Kubectl<'_> {
    /// Deletes what an earlier `apply` made and this one left out, in the namespaces that it wrote
    /// to.
    pub fn prune(
        &mut self,
        options: &Prune,
        selector: Option<&Selector>,
        applied: &BTreeSet<(Kind, Key)>,
    ) -> Result<(), StepError> {
        let mut namespaces: BTreeSet<Symbol> = applied.iter().map(|(_, it)| it.namespace).collect();
        for skipped in &self.step.manifests.skipped {
            namespaces.insert(skipped.key.namespace);
        }
        let mut kinds = BTreeSet::from([Kind::POD, Kind::NODE]);
        kinds.extend(self.cluster().kinds());
        let mut candidates = Vec::new();
        for kind in kinds.into_iter().filter(|&kind| is_allowed(options, kind)) {
            for (key, labels) in self.cluster().directory(kind) {
                if (!kind.namespaced || namespaces.contains(&key.namespace))
                    && selector.is_none_or(|selector| selector.matches(&labels))
                    && !applied.contains(&(kind, key))
                {
                    candidates.push((kind, key));
                }
            }
        }
        for (kind, key) in candidates {
            let Some(item) = self.cluster().item(kind, key) else {
                continue;
            };
            if item.ownership().is_some_and(|it| it.by == Applier::Kubectl) {
                let warning = format!("--prune deletes these {}", kind.plural);
                self.simulation.notes.about(key, warning);
                self.delete_now(kind, key)?;
            } else if may_have_been_applied(&item) {
                let warning = "The input does not show that kubectl applied these, so --prune \
                               leaves them";
                self.simulation.notes.about(key, warning);
            }
        }
        Ok(())
    }

    /// Runs `kubectl delete` on one object.
    pub fn delete_now(&mut self, kind: Kind, key: Key) -> Result<(), StepError> {
        let reference = ObjectRef {
            type_name: format!("{}.{}", kind.plural, kind.group),
            name: key.name.to_string(),
        };
        let delete = Delete {
            ignore_not_found: true,
            wait: false,
            ..Delete::of(Objects::Refs(vec![reference]))
        };
        let mut step = Step::new(Action::Delete(delete.clone()));
        step.default_namespace = key.namespace;
        step.kinds = vec![kind];
        let mut kubectl = Kubectl {
            simulation: self.simulation,
            step: &step,
        };
        kubectl.delete(&delete)
    }
}

fn is_allowed(options: &Prune, kind: Kind) -> bool {
    let group = if kind.group.is_empty() {
        "core"
    } else {
        kind.group
    };
    let names_kind = |entry: &str| {
        let mut parts = entry.split('/');
        parts.next() == Some(group) && parts.next_back() == Some(kind.name)
    };
    if options.allowlist.is_empty() {
        PRUNED_BY_DEFAULT.into_iter().any(names_kind)
    } else {
        options.allowlist.iter().any(|entry| names_kind(entry))
    }
}

/// A typed workload, or one of an older snapshot, has no annotation either way.
fn may_have_been_applied(item: &Item) -> bool {
    let is_top_workload =
        matches!(item, Item::Object(it) if it.controller().is_none()) && item.pod_spec().is_some();
    is_top_workload && (item.is_typed() || item.annotation(DIGEST).is_some())
}
