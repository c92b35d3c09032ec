//! Finds the disruption budgets that cover a pod.

use k8s_openapi::api::policy::v1::PodDisruptionBudget;
use rustc_hash::FxHashMap;

use super::{Cluster, pod_index::required_labels};
use crate::model::{Key, Object, Pod, Resource, Selector, Symbol};

#[derive(Debug)]
pub struct BudgetIndex(FxHashMap<Target, Vec<(Key, Selector)>>);

/// A namespace, and a label that the pods must have if there is one.
type Target = (Symbol, Option<(Symbol, Symbol)>);

pub fn budget_selector(budget: &PodDisruptionBudget) -> Selector {
    Selector::compile(budget.spec.as_ref().and_then(|spec| spec.selector.as_ref()))
        .unwrap_or_else(|_| Selector::nothing())
}

/// Whether replacing one with the other leaves the index as it is, as each recount does.
pub fn select_alike(old: Option<&Object>, new: &Object) -> bool {
    old.and_then(Object::get::<PodDisruptionBudget>).map(|it| &it.spec)
        == new.get::<PodDisruptionBudget>().map(|it| &it.spec)
}

impl BudgetIndex {
    fn of(cluster: &Cluster) -> Self {
        let mut index = FxHashMap::<_, Vec<_>>::default();
        for object in cluster.objects(PodDisruptionBudget::KIND) {
            let (key, Some(selector)) = (object.key(), object.get().map(budget_selector)) else { continue };
            let labels: Vec<_> = match required_labels(&selector).next() {
                Some((label, values)) => values.iter().map(|&value| Some((label, value))).collect(),
                None => vec![None],
            };
            for label in labels {
                index.entry((key.namespace, label)).or_default().push((key, selector.clone()));
            }
        }
        Self(index)
    }
}

impl Cluster {
    /// By name, each with whether its selector is empty.
    pub(crate) fn budgets_covering(&self, pod: &Pod) -> Vec<(Key, bool)> {
        let index = self.objects.budget_index.get_or_init(|| BudgetIndex::of(self).into());
        let labels = pod.labels().pairs().iter().copied().map(Some).chain([None]);
        let candidates = labels.filter_map(|label| index.0.get(&(pod.meta.namespace, label))).flatten();
        let covering = candidates.filter(|(_, selector)| selector.matches(pod.labels()));
        let mut found: Vec<_> = covering.map(|(key, selector)| (*key, selector.is_empty())).collect();
        found.sort_unstable();
        found.dedup();
        found
    }
}
