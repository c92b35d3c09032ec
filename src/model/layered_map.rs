//! A hash map that is as fast as a plain one until it is forked.

use std::{borrow::Borrow, hash::Hash, sync::Arc};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::ForkMap;

/// A fork copies the recent writes, so there are never more than this.
const MOST_RECENT: usize = 256;

/// Writes go to the base while no clone shares it. After that they go to a small plain map, which is
/// all that a short trial needs, and from there to an overlay that forks share.
#[derive(Debug)]
pub struct LayeredMap<K, V> {
    base: Arc<FxHashMap<K, V>>,
    /// Here and in `recent`, `None` hides an older entry.
    overlay: ForkMap<K, Option<V>>,
    recent: FxHashMap<K, Option<V>>,
}

impl<K, V> Default for LayeredMap<K, V> {
    fn default() -> Self {
        Self {
            base: Arc::default(),
            overlay: ForkMap::default(),
            recent: FxHashMap::default(),
        }
    }
}

/// A clone has room for a trial's writes. Otherwise every trial from one start might have to move the
/// same entries to its overlay.
impl<K: Clone + Eq + Hash, V: Clone> Clone for LayeredMap<K, V> {
    fn clone(&self) -> Self {
        let mut clone = Self {
            base: self.base.clone(),
            overlay: self.overlay.clone(),
            recent: self.recent.clone(),
        };
        clone.keep_recent_below(MOST_RECENT / 4);
        clone
    }
}

impl<K: Clone + Eq + Hash, V: Clone> LayeredMap<K, V> {
    /// Whether nothing has been put in it.
    pub fn is_unused(&self) -> bool {
        self.base.is_empty() && !self.has_layers()
    }

    fn has_layers(&self) -> bool {
        !self.recent.is_empty() || !self.overlay.is_empty()
    }

    fn owns_base(&self) -> bool {
        !self.has_layers() && Arc::strong_count(&self.base) == 1
    }

    #[inline]
    pub fn get<Q: Eq + Hash>(&self, key: &Q) -> Option<&V>
    where
        K: Borrow<Q>,
    {
        if let Some(changed) = self.recent.get(key) {
            return changed.as_ref();
        }
        if !self.overlay.is_empty()
            && let Some(changed) = self.overlay.get(key)
        {
            return changed.as_ref();
        }
        self.base.get(key)
    }

    /// In no fixed order.
    pub fn iter(&self) -> impl Iterator<Item = (&K, &V)> {
        let keys = self
            .recent
            .keys()
            .chain(self.overlay.keys())
            .chain(self.base.keys());
        keys.unique().filter_map(|key| Some((key, self.get(key)?)))
    }

    pub fn get_or_insert_with(&mut self, key: K, make: impl FnOnce() -> V) -> &mut V {
        if self.owns_base() {
            return Arc::make_mut(&mut self.base)
                .entry(key)
                .or_insert_with(make);
        }
        self.keep_recent_below(MOST_RECENT);
        let older = |key: &K| match self.overlay.get(key) {
            Some(changed) => changed.clone(),
            None => self.base.get(key).cloned(),
        };
        self.recent
            .entry(key)
            .or_insert_with_key(older)
            .get_or_insert_with(make)
    }

    /// `None` removes the entry.
    pub fn set(&mut self, key: K, value: Option<V>) {
        if !self.owns_base() {
            self.keep_recent_below(MOST_RECENT);
            self.recent.insert(key, value);
            return;
        }
        let base = Arc::make_mut(&mut self.base);
        match value {
            Some(value) => base.insert(key, value),
            None => base.remove(&key),
        };
    }

    fn keep_recent_below(&mut self, limit: usize) {
        if self.recent.len() >= limit {
            self.overlay.extend(std::mem::take(&mut self.recent));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn each_fork_holds_what_a_plain_map_would() {
        let mut dice = fastrand::Rng::with_seed(1);
        let mut forks = vec![(LayeredMap::default(), BTreeMap::new())];
        for value in 0..12_000 {
            if value % 2000 == 500 {
                forks.push(forks[dice.usize(..forks.len())].clone());
            }
            let which = dice.usize(..forks.len());
            let (layered, plain) = &mut forks[which];
            let key = dice.usize(..3 * MOST_RECENT);
            match dice.u8(..3) {
                0 => {
                    layered.set(key, None);
                    plain.remove(&key);
                }
                1 => {
                    layered.set(key, Some(value));
                    plain.insert(key, value);
                }
                _ => {
                    *layered.get_or_insert_with(key, || value) += 1;
                    *plain.entry(key).or_insert(value) += 1;
                }
            }
            let other = dice.usize(..3 * MOST_RECENT);
            assert_eq!(layered.get(&other), plain.get(&other));
        }
        for (layered, plain) in &forks {
            assert!(!layered.overlay.is_empty());
            assert_eq!(layered.iter().sorted().collect_vec(), Vec::from_iter(plain));
        }
    }
}
