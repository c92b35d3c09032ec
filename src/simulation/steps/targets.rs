//! Resolves `TYPE NAME...`, `TYPE/NAME...` and selectors to objects.

use super::{
    Step, StepError,
    grammar::{Filter, Nodes},
};
use crate::{
    model::{Item, Key, Kind, NodeId, Symbol, did_you_mean},
    simulation::Simulation,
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
    /// The objects that the words name. They may not exist, unless a selector found them.
    pub(super) fn resolve(
        &mut self,
        step: &Step,
        words: &[String],
        filter: &Filter,
    ) -> Result<Vec<(Kind, Key)>, StepError> {
        let usage = |text: &str| {
            Err(StepError::Usage(format!(
                "in the step `{}`: {text}",
                step.text
            )))
        };
        let known: Vec<Kind> = step
            .kinds
            .iter()
            .copied()
            .chain(self.cluster().kinds())
            .collect();
        let is_selecting = filter.selector.is_some() || filter.all;
        match words {
            [] => usage("name a type and an object, as in `node worker-1`"),
            [first, rest @ ..] if is_selecting && (first.contains('/') || !rest.is_empty()) => {
                usage("give names or a selector, not both")
            }
            [first, ..] if first.contains('/') => {
                let named = words.iter().map(|word| {
                    let (kind, name) = word.split_once('/').ok_or_else(|| {
                        StepError::Usage(format!("write {word:?} as TYPE/NAME, like the others"))
                    })?;
                    kind_named(kind, &known).map(|kind| (kind, key_in(step.namespace, kind, name)))
                });
                named.collect()
            }
            [kinds, names @ ..] => {
                let mut found = Vec::new();
                for kind in kinds.split(',').map(|word| kind_named(word, &known)) {
                    let kind = kind?;
                    if kind.namespaced && is_selecting && !filter.all_namespaces {
                        self.cluster().require_namespace(&step.namespace)?;
                    }
                    found.extend(
                        names
                            .iter()
                            .map(|name| (kind, key_in(step.namespace, kind, name))),
                    );
                    let listed = if is_selecting {
                        self.cluster().directory(kind)
                    } else {
                        Vec::new()
                    };
                    let in_scope = listed.into_iter().filter(|(key, _)| {
                        filter.all_namespaces || !kind.namespaced || key.namespace == step.namespace
                    });
                    let selected = in_scope.filter(|(_, labels)| {
                        filter
                            .selector
                            .as_ref()
                            .is_none_or(|selector| selector.matches(labels))
                    });
                    found.extend(selected.map(|(key, _)| (kind, key)));
                }
                if names.is_empty() && !is_selecting {
                    return usage("give a name, a selector (-l) or --all");
                }
                if found.is_empty() {
                    self.receipts.empty_selections.push(self.stage);
                    self.notes
                        .add(format!("The step `{}` selects nothing.", step.text));
                }
                Ok(found)
            }
        }
    }

    /// Like `resolve`, for objects that must exist.
    pub(super) fn existing(
        &mut self,
        step: &Step,
        words: &[String],
        filter: &Filter,
    ) -> Result<Vec<Item>, StepError> {
        self.resolve(step, words, filter)?
            .into_iter()
            .map(|(kind, key)| Ok(self.cluster().find(kind, key)?))
            .collect()
    }

    pub(super) fn named_nodes(
        &mut self,
        step: &Step,
        nodes: &Nodes,
    ) -> Result<Vec<NodeId>, StepError> {
        let names = nodes.nodes.iter().map(|word| {
            word.split_once('/')
                .filter(|(kind, _)| Kind::NODE.answers_to(kind))
                .map_or(&**word, |(_, name)| name)
        });
        let words: Vec<String> = ["node"]
            .into_iter()
            .chain(names)
            .map(String::from)
            .collect();
        let found = self.existing(
            step,
            &words,
            &Filter {
                selector: nodes.selector.clone(),
                ..Filter::default()
            },
        )?;
        Ok(found
            .iter()
            .filter_map(|node| self.cluster().node_named(&node.key().name))
            .collect())
    }
}
