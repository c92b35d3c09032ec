//! What each quota's pods use in the input, added up once for all forks.

use std::sync::{Mutex, PoisonError};

use itertools::Itertools;
use k8s_openapi::api::core::v1::{ResourceQuota, ResourceQuotaSpec};
use rustc_hash::FxHashMap;

use super::{covers, subtract, usage_of_pod, used_by_pods};
use crate::model::{Cluster, Key, PodId, PodMark, ResourceList, requests};

/// After more changes to pods than this, it is quicker to add up a namespace afresh.
const MAX_CHANGES: usize = 4096;

pub struct InputUsage {
    mark: PodMark,
    sums: Mutex<Sums>,
}

struct Sums {
    input: Cluster,
    by_quota: FxHashMap<Key, ResourceList>,
}

impl InputUsage {
    pub fn of(input: &Cluster) -> Self {
        Self {
            mark: input.pod_mark(),
            sums: Mutex::new(Sums {
                input: input.clone(),
                by_quota: FxHashMap::default(),
            }),
        }
    }

    /// What the quota's pods use in a fork of the input: the input's sum, corrected for the pods
    /// that have changed.
    pub fn used_in(&self, fork: &Cluster, key: Key, quota: &ResourceQuotaSpec) -> ResourceList {
        let mut sums = self.sums.lock().unwrap_or_else(PoisonError::into_inner);
        let Sums { input, by_quota } = &mut *sums;
        let given = input.get::<ResourceQuota>(&key.namespace, &key.name);
        let is_as_given = given.is_some_and(|given| given.spec.as_ref() == Some(quota));
        if !is_as_given || fork.pod_changes_since(self.mark) > MAX_CHANGES {
            drop(sums);
            return used_by_pods(fork, key.namespace, quota);
        }
        let add_up = || used_by_pods(input, key.namespace, quota);
        let mut used = by_quota.entry(key).or_insert_with(add_up).clone();
        let counts =
            |cluster: &Cluster, id: PodId| cluster.has_pod(id) && covers(quota, cluster.pod(id));
        let changed = fork.pods_changed_since(self.mark);
        for id in changed
            .filter(|&id| fork.pod(id).meta.namespace == key.namespace)
            .unique()
        {
            if counts(input, id) {
                subtract(&mut used, &usage_of_pod(input.pod(id)));
            }
            if counts(fork, id) {
                requests::add(&mut used, &usage_of_pod(fork.pod(id)));
            }
        }
        used
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use serde_json::json;

    use super::*;
    use crate::model::{Item, Kind, Object, Quantity};

    fn change_a_pod(cluster: &mut Cluster, dice: &mut Rng) {
        let requests = json!({"cpu": dice.u8(..3)});
        let pod = json!({
            "metadata": {"name": format!("p{}", dice.u8(..9)), "namespace": dice.choice(["a", "b"])},
            "spec": {"containers": [{"name": "c", "resources": {"requests": requests}}]},
        });
        let Ok(Item::Pod(pod)) = Kind::POD.parse(&pod.to_string()) else {
            panic!("{pod}")
        };
        match cluster.pod_named(pod.key()) {
            None => drop(cluster.add_pod(pod)),
            Some(id) if dice.bool() => drop(cluster.update_pod(id, pod)),
            Some(id) => drop(cluster.remove_pod(id)),
        }
    }

    fn quota_with_scope(scope: &str) -> ResourceQuota {
        let metadata = json!({"name": "q", "namespace": "a"});
        serde_json::from_value(json!({"metadata": metadata, "spec": {"scopes": [scope]}})).unwrap()
    }

    #[test]
    fn a_corrected_sum_agrees_with_a_plain_one() {
        let mut dice = Rng::with_seed(1);
        let mut cluster = Cluster::default();
        cluster.put_object(Object::new(quota_with_scope("NotBestEffort")));
        for _ in 0..20 {
            let usage = InputUsage::of(&cluster);
            for _ in 0..15 {
                change_a_pod(&mut cluster, &mut dice);
                let scope = dice.choice(["NotBestEffort", "BestEffort"]).unwrap();
                let quota = quota_with_scope(scope).spec.unwrap();
                let mut plain = ResourceList::new();
                for pod in cluster.pods().map(|id| cluster.pod(id)) {
                    if pod.meta.namespace == "a" && covers(&quota, pod) {
                        requests::add(&mut plain, &usage_of_pod(pod));
                    }
                }
                let mut used = usage.used_in(&cluster, Key::new("a", "q"), &quota);
                used.retain(|_, amount| *amount != Quantity::default());
                plain.retain(|_, amount| *amount != Quantity::default());
                assert_eq!(used, plain);
            }
        }
    }
}
