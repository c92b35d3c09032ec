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
    /// By name, each with whether its selector is empty.
    pub(crate) fn budgets_covering(&self, pod: &Pod) -> Vec<(Key, bool)> {
        let index = self
            .objects
            .budget_index
            .get_or_init(|| BudgetIndex::of(self).into());
        let candidates = targets_of_pod(pod)
            .filter_map(|target| index.0.get(&(pod.meta.namespace, target)))
            .flatten();
        let covering = candidates.filter(|(_, selector)| selector.matches(pod.labels()));
        let mut found: Vec<_> = covering
            .map(|(key, selector)| (*key, selector.is_empty()))
            .collect();
        found.sort_unstable();
        found.dedup();
        found
    }
}
