//! `taint`, `label`, `cordon` and `uncordon`.

use super::{Step, StepError};
use crate::{
    model::{Item, Labels, NodeId, Taint},
    simulation::{
        Simulation,
        step::{Label, LabelChange, Nodes, TaintChange, TaintNodes},
    },
};

pub fn relabel(
    labels: &Labels,
    change: &LabelChange,
    overwrite: bool,
) -> Result<Labels, StepError> {
    match *change {
        LabelChange::Set { key, value } => match labels.value(key) {
            Some(held) if held != value && !overwrite => Err(StepError::Blocked(format!(
                "the label {key} already has the value {held}: add --overwrite"
            ))),
            _ => Ok(labels.with(&key, &value)),
        },
        LabelChange::Remove { key } => Ok(labels.without(&key)),
    }
}

fn retaint(
    taints: &mut Vec<Taint>,
    change: &TaintChange,
    overwrite: bool,
) -> Result<(), StepError> {
    let (key, effect) = match *change {
        TaintChange::Add(taint) => (taint.key, Some(taint.effect)),
        TaintChange::Remove { key, effect, .. } => (key, effect),
    };
    let is_same =
        |held: &Taint| held.key == key && effect.is_none_or(|effect| effect == held.effect);
    let was_there = taints.iter().any(is_same);
    taints.retain(|held| !is_same(held));
    match *change {
        TaintChange::Remove { .. } if was_there => Ok(()),
        TaintChange::Remove { .. } => Err(StepError::Blocked(format!(
            "the node has no taint {}",
            change.taint_text()
        ))),
        TaintChange::Add(_) if was_there && !overwrite => Err(StepError::Blocked(format!(
            "the node already has a taint {key} with that effect: add --overwrite"
        ))),
        TaintChange::Add(taint) => {
            // kubectl puts a new taint first, which decides the one that the scheduler names.
            taints.insert(0, taint);
            Ok(())
        }
    }
}

impl Simulation {
    /// Like kubectl, it goes on to the other objects after one that refuses.
    pub(super) fn edit_each(
        &mut self,
        items: Vec<Item>,
        edit: impl Fn(&mut Item) -> Result<(), StepError>,
    ) -> Result<(), StepError> {
        let (mut refusal, mut nodes) = (Ok(()), Vec::new());
        for mut item in items {
            let (kind, key) = (item.kind(), item.key());
            match edit(&mut item) {
                Ok(()) => match item {
                    Item::Node(node) => nodes.push(node),
                    other => self.update(other),
                },
                Err(StepError::Blocked(why)) => {
                    refusal = refusal.and(Err(StepError::Blocked(format!(
                        "{} {key}: {why}",
                        kind.name.to_lowercase()
                    ))))
                }
                Err(error) => return Err(error),
            }
        }
        self.update_nodes(nodes);
        refusal
    }

    pub(super) fn label(&mut self, step: &Step, edit: &Label) -> Result<(), StepError> {
        let changes = &edit.changes;
        let items = self.existing(step, &edit.objects)?;
        self.edit_each(items, |item| {
            item.set_labels(changes.iter().try_fold(item.labels(), |labels, change| {
                relabel(&labels, change, edit.overwrite)
            })?);
            Ok(())
        })
    }

    pub(super) fn taint(&mut self, step: &Step, edit: &TaintNodes) -> Result<(), StepError> {
        let changes = &edit.changes;
        let items = self.existing(step, &edit.objects)?;
        self.edit_each(items, |item| match item {
            Item::Node(node) => changes
                .iter()
                .rev()
                .try_for_each(|change| retaint(&mut node.spec.taints, change, edit.overwrite)),
            _ => Err(StepError::Usage("only nodes have taints".into())),
        })
    }

    pub(super) fn cordon(
        &mut self,
        step: &Step,
        nodes: &Nodes,
        unschedulable: bool,
    ) -> Result<(), StepError> {
        let nodes = self.named_nodes(step, nodes)?;
        self.set_unschedulable(&nodes, unschedulable);
        Ok(())
    }

    pub(super) fn set_unschedulable(&mut self, nodes: &[NodeId], unschedulable: bool) {
        let mut nodes: Vec<_> = nodes
            .iter()
            .map(|&id| self.cluster().node(id).clone())
            .collect();
        nodes
            .iter_mut()
            .for_each(|node| node.spec.unschedulable = unschedulable);
        self.update_nodes(nodes);
    }
}
