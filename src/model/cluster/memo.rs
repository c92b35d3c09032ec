//! Results that are worked out on first use.

use std::{cell::RefCell, hash::Hash, sync::Arc};

use crate::model::ForkMap;

#[derive(Debug)]
pub struct Memo<K, V>(RefCell<ForkMap<K, Arc<V>>>);

impl<K: Clone + Eq + Hash, V> Memo<K, V> {
    pub fn get(&self, key: &K, compute: impl FnOnce() -> V) -> Arc<V> {
        if let Some(known) = self.0.borrow().get(key) {
            return known.clone();
        }
        let value = Arc::new(compute());
        self.0.borrow_mut().insert(key.clone(), value.clone());
        value
    }
}

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<K: Clone, V> Clone for Memo<K, V> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}
