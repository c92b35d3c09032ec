//! Quantities by resource name.

use std::{
    collections::BTreeMap,
    ops::{Deref, DerefMut},
};

use litemap::LiteMap;
use serde::{Deserialize, Serialize, Serializer};

use super::{Quantity, Symbol};

type Entries = LiteMap<Symbol, Quantity>;

/// Sorted by name. Each container has two, of an entry or two each, and a `BTreeMap` would take five
/// times the memory.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(from = "BTreeMap<Symbol, Quantity>")]
pub struct ResourceList(Entries);

impl ResourceList {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Takes over the entries of `other`, in place of its own of the same names.
    pub fn overlay(&mut self, other: &Self) {
        for (&name, &quantity) in other {
            self.0.insert(name, quantity);
        }
    }
}

impl Deref for ResourceList {
    type Target = Entries;

    fn deref(&self) -> &Entries {
        &self.0
    }
}

impl DerefMut for ResourceList {
    fn deref_mut(&mut self) -> &mut Entries {
        &mut self.0
    }
}

impl From<BTreeMap<Symbol, Quantity>> for ResourceList {
    fn from(map: BTreeMap<Symbol, Quantity>) -> Self {
        map.into_iter().collect()
    }
}

/// Of two entries with one name, the later wins.
impl FromIterator<(Symbol, Quantity)> for ResourceList {
    fn from_iter<I: IntoIterator<Item = (Symbol, Quantity)>>(entries: I) -> Self {
        let entries = entries.into_iter();
        let mut list = Entries::with_capacity(entries.size_hint().0);
        list.extend(entries);
        Self(list)
    }
}

impl IntoIterator for ResourceList {
    type Item = (Symbol, Quantity);
    type IntoIter = <Entries as IntoIterator>::IntoIter;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a ResourceList {
    type Item = (&'a Symbol, &'a Quantity);
    type IntoIter = <&'a Entries as IntoIterator>::IntoIter;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl<'a> IntoIterator for &'a mut ResourceList {
    type Item = (&'a Symbol, &'a mut Quantity);
    type IntoIter = <&'a mut Entries as IntoIterator>::IntoIter;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter_mut()
    }
}

impl Serialize for ResourceList {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_collected_list_holds_what_a_plain_map_would() {
        let mut dice = fastrand::Rng::with_seed(1);
        let names = ["pods", "cpu", "memory", "example.com/gpu"].map(Symbol::from);
        for _ in 0..200 {
            let mut entries = Vec::new();
            for units in 0..dice.i64(0..8) {
                entries.push((
                    names[dice.usize(..names.len())],
                    Quantity::from_units(units),
                ));
            }
            let list = ResourceList::from_iter(entries.clone());
            assert!(list.into_iter().eq(BTreeMap::from_iter(entries)));
        }
    }
}
