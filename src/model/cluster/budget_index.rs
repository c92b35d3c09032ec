//! Finds the disruption budgets that cover a pod.

use k8s_openapi::api::policy::v1::PodDisruptionBudget;
use rustc_hash::FxHashMap;

use super::{
    Cluster,
    pod_index::{Target, targets_of_pod, targets_of_selector},
};
use crate::model::{Key, Object, Pod, Resource, Selector, Symbol};

/// By namespace and target.
#[derive(Debug)]
pub struct BudgetIndex(FxHashMap<(Symbol, Target), Vec<(Key, Selector)>>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct MatchingBudget {
    pub key: Key,
    pub has_empty_selector: bool,
}

pub fn budget_selector(budget: &PodDisruptionBudget) -> Selector {
    Selector::compile(budget.spec.as_ref().and_then(|spec| spec.selector.as_ref()))
        .unwrap_or_else(|_| Selector::nothing())
}

/// Whether replacing one with the other leaves the index as it is, as each recount does.
pub fn select_alike(old: Option<&Object>, new: &Object) -> bool {
    old.and_then(Object::get::<PodDisruptionBudget>)
        .map(|it| &it.spec)
        == new.get::<PodDisruptionBudget>().map(|it| &it.spec)
}

impl BudgetIndex {
    fn of(cluster: &Cluster) -> Self {
        let mut index = FxHashMap::<_, Vec<_>>::default();
        for object in cluster.objects(PodDisruptionBudget::KIND) {
            let (key, Some(selector)) = (object.key(), object.get().map(budget_selector)) else {
                continue;
            };
            for target in targets_of_selector(&selector) {
                index
                    .entry((key.namespace, target))
                    .or_default()
                    .push((key, selector.clone()));
            }
        }
        Self(index)
    }
}

impl Cluster {
    /// The budgets whose selector matches the pod, by name.
    pub(crate) fn budgets_matching(&self, pod: &Pod) -> Vec<MatchingBudget> {
        let index = self
            .objects
            .budget_index
            .get_or_init(|| BudgetIndex::of(self).into());
        let mut found = Vec::new();
        for target in targets_of_pod(pod) {
            let Some(candidates) = index.0.get(&(pod.meta.namespace, target)) else {
                continue;
            };
            for (key, selector) in candidates {
                if selector.matches(pod.labels()) {
                    found.push(MatchingBudget {
                        key: *key,
                        has_empty_selector: selector.is_empty(),
                    });
                }
            }
        }
        found.sort_unstable();
        found.dedup();
        found
    }
}
