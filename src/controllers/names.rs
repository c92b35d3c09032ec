//! Generated names, which are the same in every run.

use crate::model::{Cluster, Key, LayeredMap, Symbol, generated_name, kinds};

/// Hands out unused names for pods and ReplicaSets.
#[derive(Clone, Default)]
pub struct Names {
    serial: usize,
    /// The names of pods that have left. A report has one entry for a name, so a second use would
    /// hide the first pod.
    spent: LayeredMap<Key, ()>,
}

impl Names {
    pub fn generate(&mut self, cluster: &Cluster, namespace: Symbol, prefix: &str) -> Key {
        loop {
            self.serial += 1;
            let name = generated_name(prefix, self.serial);
            let key = Key { namespace, name };
            let is_taken = cluster.pod_named(key).is_some()
                || self.spent.get(&key).is_some()
                || cluster.object(kinds::REPLICA_SET, key).is_some();
            if !is_taken {
                return key;
            }
        }
    }

    pub fn spend(&mut self, key: Key) {
        self.spent.set(key, Some(()));
    }
}
