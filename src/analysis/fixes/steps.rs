//! The `what-if` steps that carry out a set of remedies.

use std::time::Duration;

use serde_json::{Value, json};

use super::{
    remedy::{NodeLabel, Remedy},
    spec_edits, spec_patch,
};
use crate::{
    controllers::workloads::WorkloadId,
    model::{Key, Kind, Pod, PodSpec, Symbol, kinds},
    simulation::step::{
        Action, AddNode, Delete, LabelChange, NodeModel, Nodes, Objects, Patch, SetResources, Step,
    },
};

/// The pod template of a workload.
#[derive(Clone, Copy)]
pub struct PodTemplate<'a> {
    pub workload: WorkloadId,
    pub spec: &'a PodSpec,
}

/// Changes to the pod's spec go last, in one step. With a `template` they are made to that, and
/// not to the pod.
pub fn for_remedies(
    remedies: &[Remedy],
    pod: &Pod,
    template: Option<PodTemplate<'_>>,
) -> Vec<Step> {
    let (kind, key) = match template {
        Some(template) => template.workload,
        None => (Kind::POD, pod.key()),
    };
    let before = template.map_or(pod.spec(), |template| template.spec);
    let mut after = before.clone();
    let mut steps = Vec::new();
    for remedy in remedies {
        match remedy {
            Remedy::Wait => steps.push(wait()),
            Remedy::Uncordon(node) => steps.push(Step::new(Action::Uncordon(Nodes::named(node)))),
            Remedy::AddNode {
                like,
                count,
                labels,
            } => steps.push(add_node(*like, *count, labels)),
            Remedy::UnblockRollout {
                deployment,
                max_unavailable,
            } => {
                let strategy = json!({"rollingUpdate": {"maxUnavailable": max_unavailable}});
                let change = json!({"spec": {"strategy": strategy}});
                steps.push(patch(kinds::DEPLOYMENT, *deployment, change));
            }
            _ => spec_edits::apply(remedy, &mut after, pod.spec()),
        }
    }
    if let Some(step) = change_pod_spec(kind, key, before, &after) {
        steps.push(step);
    }
    if kind == kinds::STATEFUL_SET {
        // A StatefulSet waits for a stuck pod for ever, even after its template is put right.
        steps.push(delete_pod(pod.key()));
    }
    steps
}

/// Changes nothing, and lets the pending pods have their attempts.
pub fn wait() -> Step {
    Step::new(Action::Wait(Duration::from_secs(1)))
}

fn add_node(like: Symbol, count: usize, labels: &[NodeLabel]) -> Step {
    let labels = labels
        .iter()
        .map(|&NodeLabel { key, value }| LabelChange::Set { key, value });
    Step::new(Action::AddNode(AddNode {
        like: NodeModel::Node(like.to_string()),
        count: count.try_into().unwrap_or(u32::MAX),
        labels: labels.collect(),
    }))
}

/// `set resources` if that is enough, or else `patch`. `None` if the specs are the same.
fn change_pod_spec(kind: Kind, key: Key, before: &PodSpec, after: &PodSpec) -> Option<Step> {
    let spec = spec_patch::strategic_merge_patch(before, after)?;
    if let Some(change) = spec_patch::resource_change(before, after) {
        let action = Action::SetResources(SetResources {
            objects: Objects::reference(kind, &key.name),
            containers: change.container,
            requests: change.requests,
            limits: change.limits,
        });
        return Some(Step::in_namespace(action, key.namespace));
    }
    let change = if kind == Kind::POD {
        json!({"spec": spec})
    } else {
        json!({"spec": {"template": {"spec": spec}}})
    };
    Some(patch(kind, key, change))
}

fn patch(kind: Kind, key: Key, change: Value) -> Step {
    let patch = Patch::strategic(Objects::reference(kind, &key.name), change);
    Step::in_namespace(Action::Patch(patch), key.namespace)
}

fn delete_pod(key: Key) -> Step {
    let delete = Delete {
        ignore_not_found: true,
        ..Delete::of(Objects::named(Kind::POD, &key.name))
    };
    Step::in_namespace(Action::Delete(delete), key.namespace)
}
