//! A hash map that is as fast as a plain one until it is forked.

use std::{hash::Hash, sync::Arc};

use rustc_hash::FxHashMap;

use super::ForkMap;

/// Writes go to the base while no clone shares it, and to an overlay after that.
#[derive(Clone, Debug)]
pub struct LayeredMap<K, V> {
    base: Arc<FxHashMap<K, V>>,
    /// `None` hides an entry of the base.
    overlay: ForkMap<K, Option<V>>,
}

impl<K, V> Default for LayeredMap<K, V> {
    fn default() -> Self {
        Self {
            base: Arc::default(),
            overlay: ForkMap::default(),
        }
    }
}

impl<K: Clone + Eq + Hash, V: Clone> LayeredMap<K, V> {
    fn owns_base(&self) -> bool {
        self.overlay.is_empty() && Arc::strong_count(&self.base) == 1
    }

    #[inline]
    pub fn get(&self, key: &K) -> Option<&V> {
        if !self.overlay.is_empty()
            && let Some(changed) = self.overlay.get(key)
        {
            return changed.as_ref();
        }
        self.base.get(key)
    }

    pub fn get_or_insert_with(&mut self, key: K, make: impl FnOnce() -> V) -> &mut V {
        if self.owns_base() {
            return Arc::make_mut(&mut self.base)
                .entry(key)
                .or_insert_with(make);
        }
        self.overlay
            .entry(key.clone())
            .or_insert_with(|| self.base.get(&key).cloned())
            .get_or_insert_with(make)
    }

    /// `None` removes the entry.
    pub fn set(&mut self, key: K, value: Option<V>) {
        if !self.owns_base() {
            self.overlay.insert(key, value);
            return;
        }
        let base = Arc::make_mut(&mut self.base);
        match value {
            Some(value) => base.insert(key, value),
            None => base.remove(&key),
        };
    }
}
