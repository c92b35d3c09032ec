//! Counts how many disruptions each PodDisruptionBudget allows.

use std::collections::BTreeSet;

use itertools::Itertools;
use k8s_openapi::{
    api::policy::v1::{PodDisruptionBudget, PodDisruptionBudgetStatus},
    apimachinery::pkg::util::intstr::IntOrString,
};
use rustc_hash::FxHashMap;

use crate::model::{Cluster, Key, Object, Pod, PodId, Workload, budget_selector, kinds, scaled};

fn covering(cluster: &Cluster, pod: &Pod) -> Vec<Key> {
    cluster
        .budgets_covering(pod)
        .into_iter()
        .map(|(key, _)| key)
        .collect()
}

/// The budgets whose counts these pods have changed.
pub fn recount_for(cluster: &Cluster, pods: &[PodId]) -> Vec<Object> {
    let touched: BTreeSet<Key> = pods
        .iter()
        .flat_map(|&id| covering(cluster, cluster.pod(id)))
        .collect();
    touched
        .into_iter()
        .filter_map(|key| recount(cluster, key))
        .collect()
}

fn share(amount: &IntOrString, total: i32) -> i32 {
    scaled(amount, total.unsigned_abs() as usize, true)
        .try_into()
        .unwrap_or(i32::MAX)
}

/// What the Eviction API makes of a request for this pod. The error completes "It cannot be evicted, since ...".
pub fn permit_eviction(cluster: &Cluster, pod: &Pod) -> Result<(), String> {
    let key = match covering(cluster, pod)[..] {
        _ if pod.status.phase.is_some_and(|phase| phase == "Pending") => return Ok(()),
        [] => return Ok(()),
        [key] => key,
        ref several => {
            return Err(format!(
                "more than one budget covers it ({})",
                several.iter().map(|key| key.name).format(", ")
            ));
        }
    };
    let Some(PodDisruptionBudget { spec, status, .. }) = cluster.get(&key.namespace, &key.name)
    else {
        return Ok(());
    };
    let PodDisruptionBudgetStatus {
        current_healthy,
        desired_healthy,
        disruptions_allowed,
        expected_pods,
        ..
    } = status.clone().unwrap_or_default();
    let spares_unhealthy = spec
        .as_ref()
        .and_then(|spec| spec.unhealthy_pod_eviction_policy.as_deref())
        != Some("AlwaysAllow");
    let is_expendable = !pod.is_ready()
        && (!spares_unhealthy || (current_healthy >= desired_healthy && desired_healthy > 0));
    if is_expendable || disruptions_allowed > 0 {
        return Ok(());
    }
    if expected_pods == 0 {
        return Err(format!(
            "the budget {key} allows no disruption: without a whole number in minAvailable, it counts only the pods of \
             workloads that can be scaled"
        ));
    }
    Err(format!(
        "the budget {key} allows no disruption: it needs {desired_healthy} healthy and has {current_healthy}"
    ))
}

/// The budget with fresh counts; `None` if they have not changed.
pub fn recount(cluster: &Cluster, key: Key) -> Option<Object> {
    let budget = cluster.get::<PodDisruptionBudget>(&key.namespace, &key.name)?;
    let spec = budget.spec.as_ref()?;
    let pods = cluster
        .pods_matching(&key.namespace, &budget_selector(budget))
        .into_iter()
        .map(|id| cluster.pod(id))
        .collect_vec();
    let current_healthy = pods.iter().filter(|pod| pod.is_available()).count() as i32;
    let (expected_pods, desired_healthy) = match (&spec.max_unavailable, &spec.min_available) {
        (None, Some(IntOrString::Int(least))) => (pods.len() as i32, *least),
        // The real controller fails on an owner that has no scale, and then allows nothing.
        _ if pods.iter().any(|pod| has_no_scale(pod)) => (0, 0),
        (None, Some(least)) => (
            expected_scale(cluster, &pods),
            share(least, expected_scale(cluster, &pods)),
        ),
        (Some(most), _) => {
            let expected = expected_scale(cluster, &pods);
            (
                expected,
                expected.saturating_sub(share(most, expected)).max(0),
            )
        }
        (None, None) => (0, 0),
    };
    let disruptions_allowed = if expected_pods > 0 {
        current_healthy.saturating_sub(desired_healthy).max(0)
    } else {
        0
    };
    let status = Some(PodDisruptionBudgetStatus {
        current_healthy,
        desired_healthy,
        disruptions_allowed,
        expected_pods,
        ..Default::default()
    });
    (budget.status != status).then(|| {
        Object::new(PodDisruptionBudget {
            status,
            ..budget.clone()
        })
    })
}

fn has_no_scale(pod: &Pod) -> bool {
    pod.is_daemon()
        || pod
            .meta
            .controller()
            .is_some_and(|owner| owner.kind == kinds::JOB.name)
}

/// The replicas that these pods' workloads want. Pods without an owner add nothing.
fn expected_scale(cluster: &Cluster, pods: &[&Pod]) -> i32 {
    let mut scales = FxHashMap::<_, u32>::default();
    for (pod, owner) in pods
        .iter()
        .filter_map(|pod| Some((pod, pod.meta.controller()?)))
    {
        let top = cluster.workload_of(pod);
        match top
            .and_then(|object| object.get::<Workload>())
            .map(|workload| workload.spec.replicas.unwrap_or(1))
        {
            Some(replicas) => drop(scales.insert(top.map(Object::as_owner), replicas)),
            // An owner that is not in the input is taken to want the pods that it has.
            None => *scales.entry(Some(*owner)).or_default() += u32::from(!pod.is_terminating()),
        }
    }
    scales
        .into_values()
        .fold(0u32, u32::saturating_add)
        .try_into()
        .unwrap_or(i32::MAX)
}
