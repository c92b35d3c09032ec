//! The pods that a budget covers, in totals that follow the pods that change.

use k8s_openapi::{
    api::policy::v1::PodDisruptionBudget, apimachinery::pkg::apis::meta::v1::LabelSelector,
};
use rustc_hash::FxHashMap;

use crate::model::{Cluster, Owner, PodId, PodMark, Selector, Symbol, budget_selector};

#[derive(Clone)]
pub struct Tally {
    namespace: Symbol,
    written_selector: Option<LabelSelector>,
    selector: Selector,
    counted_at: PodMark,
    members: FxHashMap<PodId, Member>,
    totals: Totals,
}

/// All that a budget's status takes from its pods.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Totals {
    pub pods: usize,
    pub available: usize,
    pub by_owner: FxHashMap<Owner, OwnedPods>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct OwnedPods {
    all: u32,
    /// Those that are not terminating.
    pub staying: u32,
}

/// What a pod has added to the totals.
#[derive(Clone, Copy)]
struct Member {
    owner: Option<Owner>,
    is_available: bool,
    is_staying: bool,
}

fn written_selector(budget: &PodDisruptionBudget) -> Option<&LabelSelector> {
    budget.spec.as_ref()?.selector.as_ref()
}

impl Tally {
    pub fn of(cluster: &Cluster, namespace: Symbol, budget: &PodDisruptionBudget) -> Self {
        let mut tally = Self {
            namespace,
            written_selector: written_selector(budget).cloned(),
            selector: budget_selector(budget),
            counted_at: cluster.pod_mark(),
            members: FxHashMap::default(),
            totals: Totals::default(),
        };
        tally.count_afresh(cluster);
        tally
    }

    pub fn totals(&self) -> &Totals {
        &self.totals
    }

    /// Looks at the pods that have changed, or at its own if those are fewer.
    pub fn catch_up(&mut self, cluster: &Cluster, budget: &PodDisruptionBudget) {
        if self.written_selector.as_ref() != written_selector(budget) {
            *self = Self::of(cluster, self.namespace, budget);
        } else if cluster.pod_changes_since(self.counted_at) > self.members.len() {
            self.count_afresh(cluster);
        } else {
            for id in cluster.pods_changed_since(self.counted_at) {
                self.remove(id);
                let pod = cluster.pod(id);
                if cluster.has_pod(id)
                    && pod.meta.namespace == self.namespace
                    && self.selector.matches(pod.labels())
                {
                    self.add(cluster, id, pod.meta.controller().copied());
                }
            }
        }
        self.counted_at = cluster.pod_mark();
    }

    fn count_afresh(&mut self, cluster: &Cluster) {
        let pods = cluster.pods_matching(&self.namespace, &self.selector);
        self.totals = Totals::default();
        self.members.clear();
        self.members.reserve(pods.len());
        for replicas in pods.chunk_by(|&one, &next| cluster.are_surely_alike(one, next)) {
            let owner = cluster.pod(replicas[0]).meta.controller().copied();
            for &id in replicas {
                self.add(cluster, id, owner);
            }
        }
    }

    fn add(&mut self, cluster: &Cluster, id: PodId, owner: Option<Owner>) {
        let member = Member {
            owner,
            is_available: cluster.is_available(id),
            is_staying: !cluster.is_terminating(id),
        };
        self.members.insert(id, member);
        self.totals.pods += 1;
        self.totals.available += usize::from(member.is_available);
        if let Some(owner) = member.owner {
            let owned = self.totals.by_owner.entry(owner).or_default();
            owned.all += 1;
            owned.staying += u32::from(member.is_staying);
        }
    }

    fn remove(&mut self, id: PodId) {
        let Some(member) = self.members.remove(&id) else {
            return;
        };
        self.totals.pods -= 1;
        self.totals.available -= usize::from(member.is_available);
        if let Some(owner) = member.owner
            && let Some(owned) = self.totals.by_owner.get_mut(&owner)
        {
            owned.all -= 1;
            owned.staying -= u32::from(member.is_staying);
            if owned.all == 0 {
                self.totals.by_owner.remove(&owner);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use serde_json::json;

    use super::*;
    use crate::controllers::random_pods::change_a_pod;

    #[test]
    fn a_tally_that_catches_up_agrees_with_a_plain_count() {
        let mut dice = Rng::with_seed(1);
        let budget_of = |app: &str| -> PodDisruptionBudget {
            let budget = json!({"spec": {"selector": {"matchLabels": {"app": app}}}});
            serde_json::from_value(budget).unwrap()
        };
        let mut cluster = Cluster::default();
        let mut tally = Tally::of(&cluster, "one".into(), &budget_of("web"));
        for _ in 0..500 {
            for _ in 0..dice.usize(..6) {
                change_a_pod(&mut cluster, &mut dice);
            }
            let app = if dice.u8(..20) == 0 { "db" } else { "web" };
            tally.catch_up(&cluster, &budget_of(app));

            let mut plain = Totals::default();
            for pod in cluster.pods().map(|id| cluster.pod(id)) {
                if pod.meta.namespace != "one" || pod.labels().get("app") != Some(app) {
                    continue;
                }
                plain.pods += 1;
                plain.available += usize::from(pod.is_available());
                if let Some(&owner) = pod.meta.controller() {
                    let owned = plain.by_owner.entry(owner).or_default();
                    owned.all += 1;
                    owned.staying += u32::from(!pod.is_terminating());
                }
            }
            assert_eq!(*tally.totals(), plain);
        }
    }
}
