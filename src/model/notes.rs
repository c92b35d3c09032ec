//! Warnings that name what they affect.

use std::{collections::BTreeMap, fmt::Display};

use itertools::Itertools;

use super::Key;

const NAMES_SHOWN: usize = 3;

/// Such as `a, b, c and 7 more`.
pub fn name_some<T: Display>(names: impl ExactSizeIterator<Item = T>) -> String {
    let count = names.len();
    // "And 1 more" would be no shorter than the name.
    if count <= NAMES_SHOWN + 1 {
        return names.format(", ").to_string();
    }
    let shown = names.take(NAMES_SHOWN).format(", ");
    format!("{shown} and {} more", count - NAMES_SHOWN)
}

/// Gathers warnings, so that one that applies to a thousand pods is still one line.
#[derive(Clone, Debug, Default)]
pub struct Notes {
    general: Vec<String>,
    affecting: BTreeMap<String, imbl::OrdSet<Key>>,
}

impl Notes {
    pub fn add(&mut self, sentence: String) {
        if !self.general.contains(&sentence) {
            self.general.push(sentence);
        }
    }

    /// `sentence` has no full stop, since the names follow it.
    pub fn about(&mut self, subject: Key, sentence: impl Into<String>) {
        self.affecting
            .entry(sentence.into())
            .or_default()
            .insert(subject);
    }

    pub fn absorb(&mut self, other: Self) {
        for sentence in other.general {
            self.add(sentence);
        }
        for (sentence, subjects) in other.affecting {
            let known = self.affecting.entry(sentence).or_default();
            if *known != subjects {
                known.extend(subjects);
            }
        }
    }

    pub fn sentences(&self) -> Vec<String> {
        let mut sentences = self.general.clone();
        for (sentence, subjects) in &self.affecting {
            sentences.push(format!("{sentence}: {}.", name_some(subjects.iter())));
        }
        sentences
    }
}
