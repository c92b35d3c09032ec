//! `taint`, `label`, `cordon` and `uncordon`.

use super::{
    Step, StepError,
    grammar::{Edit, Nodes},
};
use crate::{
    model::{Effect, Item, Labels, NodeId, Symbol, Taint, labels},
    simulation::Simulation,
};

/// Splits the words into those that name objects and those that are changes.
fn split<'a>(edit: &'a Edit, example: &str) -> Result<(&'a [String], &'a [String]), StepError> {
    match edit
        .words
        .iter()
        .position(|word| word.contains(['=', ':']) || word.ends_with('-'))
    {
        Some(first_change) => Ok(edit.words.split_at(first_change)),
        None => Err(StepError::Usage(format!(
            "after the names, give at least one change, such as {example}"
        ))),
    }
}

fn checked(key: &str, value: &str) -> Result<(Symbol, Symbol), StepError> {
    if !labels::is_valid_key(key) {
        return Err(StepError::Usage(format!("{key:?} is not a valid key")));
    }
    if !labels::is_valid_value(value) {
        return Err(StepError::Usage(format!(
            "{value:?} is not a valid value: use at most 63 letters, digits, '-', '_' and '.'"
        )));
    }
    Ok((key.into(), value.into()))
}

/// Applies one `KEY=VALUE` or `KEY-`.
pub fn relabel(labels: &Labels, change: &str, overwrite: bool) -> Result<Labels, StepError> {
    match (change.split_once('='), change.strip_suffix('-')) {
        (Some((key, value)), _) => match labels.value(checked(key, value)?.0) {
            Some(held) if held != value && !overwrite => Err(StepError::Blocked(format!(
                "the label {key} already has the value {held}: add --overwrite"
            ))),
            _ => Ok(labels.with(key, value)),
        },
        (None, Some(key)) => Ok(labels.without(key)),
        (None, None) => Err(StepError::Usage(format!(
            "cannot read the label {change:?}: write KEY=VALUE, or KEY- to remove it"
        ))),
    }
}

/// Applies one `KEY[=VALUE]:EFFECT`, `KEY:EFFECT-` or `KEY-`.
fn retaint(taints: &mut Vec<Taint>, change: &str, overwrite: bool) -> Result<(), StepError> {
    let (body, is_removal) = change
        .strip_suffix('-')
        .map_or((change, false), |body| (body, true));
    let (pair, effect) = body
        .split_once(':')
        .map_or((body, None), |(pair, effect)| (pair, Some(effect)));
    let effect: Option<Effect> = effect
        .map(str::parse)
        .transpose()
        .map_err(StepError::Usage)?;
    let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
    let (key, value) = checked(key, value)?;
    let is_same =
        |held: &Taint| held.key == key && effect.is_none_or(|effect| effect == held.effect);
    let was_there = taints.iter().any(is_same);
    taints.retain(|held| !is_same(held));
    match effect {
        _ if is_removal && !was_there => {
            Err(StepError::Blocked(format!("the node has no taint {body}")))
        }
        _ if is_removal => Ok(()),
        None => Err(StepError::Usage(format!(
            "the taint {change:?} needs an effect, as in {change}:NoSchedule"
        ))),
        Some(_) if was_there && !overwrite => Err(StepError::Blocked(format!(
            "the node already has a taint {key} with that effect: add --overwrite"
        ))),
        Some(effect) => {
            // kubectl puts a new taint first, which decides the one that the scheduler names.
            taints.insert(0, Taint { key, value, effect });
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

    pub(super) fn label(&mut self, step: &Step, edit: &Edit) -> Result<(), StepError> {
        let (names, changes) = split(edit, "pool=fast")?;
        let items = self.existing(step, names, &edit.filter)?;
        self.edit_each(items, |item| {
            item.set_labels(changes.iter().try_fold(item.labels(), |labels, change| {
                relabel(&labels, change, edit.overwrite)
            })?);
            Ok(())
        })
    }

    pub(super) fn taint(&mut self, step: &Step, edit: &Edit) -> Result<(), StepError> {
        let (names, changes) = split(edit, "retired=true:NoSchedule")?;
        let items = self.existing(step, names, &edit.filter)?;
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
