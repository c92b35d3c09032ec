//! Resolves `TYPE NAME...`, `TYPE/NAME...` and selectors to objects.

use super::{Step, StepError};
use crate::{
    model::{Item, Key, Kind, NodeId, Symbol, did_you_mean},
    simulation::{
        Simulation,
        step::{Nodes, Objects},
    },
};

/// The kind that kubectl would take this word for.
pub fn kind_named(word: &str, kinds: &[Kind]) -> Result<Kind, StepError> {
    kinds
        .iter()
        .copied()
        .find(|kind| kind.answers_to(word))
        .ok_or_else(|| {
            let hint = did_you_mean(word, kinds.iter().map(|kind| kind.plural));
            StepError::Usage(format!(
                "{word:?} is not a type that the simulation reads.{hint}"
            ))
        })
}

pub fn key_in(namespace: Symbol, kind: Kind, name: &str) -> Key {
    Key {
        namespace: if kind.namespaced {
            namespace
        } else {
            Symbol::default()
        },
        name: name.into(),
    }
}

impl Simulation {
    /// The objects that the step names. They may not exist, unless a selector found them.
    pub(super) fn resolve(
        &mut self,
        step: &Step,
        objects: &Objects,
    ) -> Result<Vec<(Kind, Key)>, StepError> {
        let mut known = step.kinds.clone();
        known.extend(self.cluster().kinds());
        let namespace = step.namespace();
        let mut found = Vec::new();
        match objects {
            Objects::Refs(references) => {
                for reference in references {
                    let kind = kind_named(&reference.type_name, &known)?;
                    found.push((kind, key_in(namespace, kind, &reference.name)));
                }
            }
            Objects::Named { types, names } => {
                for type_name in types {
                    let kind = kind_named(type_name, &known)?;
                    found.extend(
                        names
                            .iter()
                            .map(|name| (kind, key_in(namespace, kind, name))),
                    );
                }
                // This comes second, since a lone word is more often a name than a type.
                if names.is_empty() {
                    return Err(StepError::Usage(format!(
                        "in the step `{}`: give a name, a selector (-l) or --all",
                        step.text
                    )));
                }
            }
            Objects::Selected {
                types,
                selector,
                all_namespaces,
            } => {
                for type_name in types {
                    let kind = kind_named(type_name, &known)?;
                    let is_confined = kind.namespaced && !all_namespaces;
                    if is_confined {
                        self.cluster().require_namespace(&namespace)?;
                    }
                    for (key, labels) in self.cluster().directory(kind) {
                        let is_in_scope = !is_confined || key.namespace == namespace;
                        if is_in_scope && selector.as_ref().is_none_or(|s| s.matches(&labels)) {
                            found.push((kind, key));
                        }
                    }
                }
            }
        }
        if found.is_empty() {
            self.receipts.empty_selections.push(self.stage);
            self.notes
                .add(format!("The step `{}` selects nothing.", step.text));
        }
        Ok(found)
    }

    /// Like `resolve`, for objects that must exist.
    pub(super) fn existing(
        &mut self,
        step: &Step,
        objects: &Objects,
    ) -> Result<Vec<Item>, StepError> {
        self.resolve(step, objects)?
            .into_iter()
            .map(|(kind, key)| Ok(self.cluster().find(kind, key)?))
            .collect()
    }

    pub(super) fn named_nodes(
        &mut self,
        step: &Step,
        nodes: &Nodes,
    ) -> Result<Vec<NodeId>, StepError> {
        let found = self.existing(step, &nodes.to_objects())?;
        Ok(found
            .iter()
            .filter_map(|node| self.cluster().node_named(&node.key().name))
            .collect())
    }
}
