//! Warnings of what a step's change to a workload leaves untried.

use super::{argo_rollout, desired::desired};
use crate::{
    controllers::controller::Context,
    model::{
        Object, PodTemplate, Workload,
        kinds::{self, is_foreign},
    },
};

/// Warns where the kind is not modelled, or no pod will put a new template to the test.
pub fn warn_of_limits(
    object: &Object,
    old: Option<&Workload>,
    new: &Workload,
    cx: &mut Context<'_>,
) {
    let kind = object.kind();
    if is_foreign(kind) && kind != kinds::ROLLOUT {
        let warning = format!(
            "The kind {} is not modelled, so these are simulated as `replicas` copies of their pod \
             template",
            kind.name
        );
        cx.warnings.about(object.key(), warning);
    }
    if new.template().is_none() && new.spec.workload_ref.is_some() {
        if argo_rollout::with_referenced_template(cx.cluster, object).is_none() {
            let warning = "The workloadRef of these Argo Rollouts named no workload when they were \
                           written, so they got no pods then";
            cx.warnings.about(object.key(), warning);
        }
        return;
    }
    let revision = |workload: &Workload| workload.template().and_then(PodTemplate::revision);
    if old.is_some_and(|old| revision(old) == revision(new)) {
        return;
    }
    let warning = if new.spec.paused || new.spec.suspend {
        "These workloads are paused or suspended, so their new pod template is not tried"
    } else if kind == kinds::DAEMON_SET && desired(cx.cluster, object) == 0 {
        "No node is eligible for these DaemonSets, so they run nowhere"
    } else if old.is_some() && new.updates_on_delete() {
        "These workloads update OnDelete, so their new pod template is tried only where a pod is \
         deleted or added"
    } else if kind == kinds::ROLLOUT && old.is_some() {
        "The steps, pauses and analyses of these Argo Rollouts are not run, so they are taken to be \
         promoted at once"
    } else {
        return;
    };
    cx.warnings.about(object.key(), warning);
}
