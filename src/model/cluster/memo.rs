//! Results that are worked out on first use.

use std::{
    any::{Any, TypeId},
    hash::Hash,
    sync::{Arc, PoisonError, RwLock},
};

use rustc_hash::FxHashMap;

use crate::model::{NodeId, NodeSet};

/// Clones share their results, so what one trial works out serves the next. A fork that changes
/// what they come from takes a new memo, and leaves this one to the others.
#[derive(Debug)]
pub struct Memo<K, V: ?Sized>(Arc<RwLock<FxHashMap<K, Arc<V>>>>);

impl<K: Clone + Eq + Hash, V: ?Sized> Memo<K, V> {
    fn known(&self, key: &K) -> Option<Arc<V>> {
        let known = self.0.read().unwrap_or_else(PoisonError::into_inner);
        known.get(key).cloned()
    }

    fn is_empty(&self) -> bool {
        self.0
            .read()
            .unwrap_or_else(PoisonError::into_inner)
            .is_empty()
    }

    fn keep(&self, key: K, value: Arc<V>) {
        let mut known = self.0.write().unwrap_or_else(PoisonError::into_inner);
        known.insert(key, value);
    }
}

impl<K: Clone + Eq + Hash, V> Memo<K, V> {
    /// No lock is held while `compute` runs, so it may use the memo too.
    pub fn get(&self, key: &K, compute: impl FnOnce() -> V) -> Arc<V> {
        self.known(key).unwrap_or_else(|| {
            let value = Arc::new(compute());
            self.keep(key.clone(), value.clone());
            value
        })
    }
}

/// A memo of results that are worked out node by node. After a change to some nodes, each is mended
/// from the one before.
#[derive(Debug)]
pub struct NodeMemo<K, V> {
    current: Memo<K, V>,
    earlier: Memo<K, V>,
    /// The nodes that have changed since `earlier` was current.
    changed: NodeSet,
}

/// A result that holds for all nodes but those that have changed.
pub struct Outdated<'a, V> {
    pub result: Arc<V>,
    pub changed: &'a NodeSet,
}

impl<K: Clone + Eq + Hash, V> NodeMemo<K, V> {
    pub fn get(&self, key: &K, compute: impl FnOnce(Option<Outdated<'_, V>>) -> V) -> Arc<V> {
        self.current.get(key, || {
            let changed = &self.changed;
            compute(
                self.earlier
                    .known(key)
                    .map(|result| Outdated { result, changed }),
            )
        })
    }

    pub fn note_change(&mut self, node: NodeId) {
        let latest = std::mem::take(&mut self.current);
        if !latest.is_empty() {
            self.earlier = latest;
            self.changed = NodeSet::default();
        }
        self.changed.insert(node);
    }
}

impl Outdated<'_, NodeSet> {
    pub fn mended(self, belongs: impl Fn(NodeId) -> bool) -> NodeSet {
        let mut nodes = Arc::unwrap_or_clone(self.result);
        for node in self.changed.iter() {
            nodes.set(node, belongs(node));
        }
        nodes
    }
}

impl<K, V> Default for NodeMemo<K, V> {
    fn default() -> Self {
        Self {
            current: Memo::default(),
            earlier: Memo::default(),
            changed: NodeSet::default(),
        }
    }
}

impl<K, V> Clone for NodeMemo<K, V> {
    fn clone(&self) -> Self {
        Self {
            current: self.current.clone(),
            earlier: self.earlier.clone(),
            changed: self.changed.clone(),
        }
    }
}

/// One result of each type.
pub type MemoByType = Memo<TypeId, dyn Any + Send + Sync>;

impl MemoByType {
    pub fn of_type<T: Any + Send + Sync>(&self, compute: impl FnOnce() -> T) -> Arc<T> {
        let key = TypeId::of::<T>();
        let known = self.known(&key).and_then(|it| it.downcast().ok());
        known.unwrap_or_else(|| {
            let value = Arc::new(compute());
            self.keep(key, value.clone());
            value
        })
    }
}

impl<K, V: ?Sized> Default for Memo<K, V> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<K, V: ?Sized> Clone for Memo<K, V> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}
