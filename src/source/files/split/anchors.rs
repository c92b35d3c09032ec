//! Anchors that one item of a YAML list defines and another uses.
//!
//! An item is parsed behind a copy of those that it needs. Anchors are found by their look alone:
//! mistaking a script's `&word` for one costs a little time and changes nothing.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::source::files::{error::Limit, limits};

#[derive(Default)]
pub struct Anchors {
    definitions: Vec<Definition>,
    by_name: FxHashMap<String, usize>,
    list_bytes: usize,
    kept_bytes: usize,
    copied_bytes: usize,
}

/// An item that defines an anchor.
struct Definition {
    text: String,
    /// The earlier definitions that it uses itself.
    needs: Vec<usize>,
}

/// The items that must be parsed before one that uses their anchors.
#[derive(Default)]
pub struct EarlierItems {
    pub text: String,
    pub count: usize,
}

impl Anchors {
    /// Starts with the fields before `items`, rewritten as an item with its dash at `indent`.
    pub fn defined_in_head(head: &str, indent: usize) -> Self {
        let mut anchors = Self::default();
        if names_after(b'&', head).next().is_some() && indent <= limits::DEPTH {
            let margin = " ".repeat(indent);
            let fields: String = head
                .lines()
                .map(|line| format!("{margin}  {line}\n"))
                .collect();
            anchors.define(&format!("{margin}-\n{fields}"), Vec::new());
        }
        anchors
    }

    /// Also remembers what `item` defines.
    pub fn needed_by(&mut self, item: &str) -> Result<EarlierItems, Limit> {
        self.list_bytes += item.len();
        if memchr::memchr2(b'&', b'*', item.as_bytes()).is_none() {
            return Ok(EarlierItems::default());
        }
        let direct: Vec<usize> = names_after(b'*', item)
            .filter_map(|name| self.by_name.get(name).copied())
            .collect();
        let mut needed = BTreeSet::new();
        let mut unvisited = direct.clone();
        while let Some(index) = unvisited.pop() {
            if needed.insert(index) {
                unvisited.extend(&self.definitions[index].needs);
            }
        }
        let text: String = needed
            .iter()
            .map(|&index| self.definitions[index].text.as_str())
            .collect();
        self.copied_bytes += text.len();
        self.define(item, direct);
        let is_within_limits = text.len() <= limits::OBJECT_BYTES
            && self.kept_bytes <= limits::WAITING_BYTES
            && self.copied_bytes <= limits::reparsed_bytes(self.list_bytes);
        if is_within_limits {
            Ok(EarlierItems {
                text,
                count: needed.len(),
            })
        } else {
            Err(Limit::Aliases)
        }
    }

    fn define(&mut self, item: &str, needs: Vec<usize>) {
        let index = self.definitions.len();
        let mut names = names_after(b'&', item).peekable();
        if names.peek().is_some() {
            self.by_name
                .extend(names.map(|name| (name.to_owned(), index)));
            self.definitions.push(Definition {
                text: item.into(),
                needs,
            });
            self.kept_bytes += item.len();
        }
    }
}

fn names_after(sigil: u8, text: &str) -> impl Iterator<Item = &str> {
    memchr::memchr_iter(sigil, text.as_bytes()).filter_map(|at| {
        let name = text[at + 1..]
            .split(|c: char| !c.is_ascii_alphanumeric() && c != '-' && c != '_')
            .next()?;
        let starts_value = text[..at].ends_with([' ', '\t', '[', '{', ',']);
        (starts_value && !name.is_empty()).then_some(name)
    })
}
