//! Counts how many disruptions each PodDisruptionBudget allows.
//!
//! Upstream: `pkg/controller/disruption/disruption.go`.

use std::collections::BTreeSet;

use itertools::Itertools;
use k8s_openapi::{
    api::policy::v1::{PodDisruptionBudget, PodDisruptionBudgetSpec, PodDisruptionBudgetStatus},
    apimachinery::pkg::util::intstr::IntOrString,
};
use rustc_hash::FxHashMap;

use super::controller::{Context, Controller, Write};
use crate::{
    api_server::{Author, Removal, WatchEvent},
    model::{
        Cluster, Key, Object, Owner, Pod, PodId, Resource, Rounding, Workload, budget_selector,
        kinds, scaled_value,
    },
};

#[derive(Clone, Default)]
pub struct Disruption {
    /// Pods whose budgets need recounting.
    changed_pods: Vec<PodId>,
}

impl Controller for Disruption {
    fn on_event(&mut self, event: &WatchEvent, cx: &mut Context<'_>) {
        match *event {
            // The Eviction API takes from the budget at once, so the next eviction must see that.
            WatchEvent::PodTerminating {
                pod,
                why: Removal::Drained,
                ..
            } => recount_for(&[pod], cx),
            // The budgets that selected it before no longer find it by its labels.
            WatchEvent::PodUpdated {
                pod,
                ref old,
                ref new,
            } if old.labels() != new.labels() => {
                let budgets = cx.cluster.budgets_matching(old).into_iter();
                for key in budgets.map(|budget| budget.key).collect_vec() {
                    recount(key, cx);
                }
                self.changed_pods.push(pod);
            }
            WatchEvent::PodCreated { pod, .. }
            | WatchEvent::PodGone(pod)
            | WatchEvent::PodUpdated { pod, .. }
            | WatchEvent::PodTerminating { pod, .. } => self.changed_pods.push(pod),
            WatchEvent::ObjectWritten {
                ref new,
                by: Author::User,
                ..
            } if new.kind() == PodDisruptionBudget::KIND => recount(new.key(), cx),
            _ => {}
        }
    }

    fn sync(&mut self, cx: &mut Context<'_>) {
        recount_for(&std::mem::take(&mut self.changed_pods), cx);
    }
}

fn recount_for(pods: &[PodId], cx: &mut Context<'_>) {
    let mut budgets = BTreeSet::new();
    for &pod in pods {
        for budget in cx.cluster.budgets_matching(cx.cluster.pod(pod)) {
            budgets.insert(budget.key);
        }
    }
    for key in budgets {
        recount(key, cx);
    }
}

/// Updates the budget's status, if its counts have changed.
pub fn recount(key: Key, cx: &mut Context<'_>) {
    let cluster = cx.cluster;
    let Some(budget) = cluster.get::<PodDisruptionBudget>(&key.namespace, &key.name) else {
        return;
    };
    let Some(spec) = &budget.spec else { return };
    let ids = cluster.pods_matching(&key.namespace, &budget_selector(budget));
    let pods = ids.into_iter().map(|id| cluster.pod(id)).collect_vec();
    let status = Some(count(cluster, spec, &pods));
    if budget.status != status {
        let counted = PodDisruptionBudget {
            status,
            ..budget.clone()
        };
        cx.writes.push(Write::Update(Object::new(counted)));
    }
}

fn count(
    cluster: &Cluster,
    spec: &PodDisruptionBudgetSpec,
    pods: &[&Pod],
) -> PodDisruptionBudgetStatus {
    let mut status = PodDisruptionBudgetStatus {
        current_healthy: pods.iter().filter(|pod| pod.is_available()).count() as i32,
        ..Default::default()
    };
    match (&spec.max_unavailable, &spec.min_available) {
        (None, Some(IntOrString::Int(min_available))) => {
            status.expected_pods = pods.len() as i32;
            status.desired_healthy = *min_available;
        }
        // The real controller fails on an owner that has no scale, and then allows nothing.
        _ if pods.iter().any(|pod| has_no_scale(pod)) => {}
        (None, Some(min_available)) => {
            status.expected_pods = expected_scale(cluster, pods);
            status.desired_healthy = share(min_available, status.expected_pods);
        }
        (Some(max_unavailable), _) => {
            status.expected_pods = expected_scale(cluster, pods);
            let unavailable = share(max_unavailable, status.expected_pods);
            status.desired_healthy = status.expected_pods.saturating_sub(unavailable).max(0);
        }
        (None, None) => {}
    }
    if status.expected_pods > 0 {
        let spare = status
            .current_healthy
            .saturating_sub(status.desired_healthy);
        status.disruptions_allowed = spare.max(0);
    }
    status
}

fn share(amount: &IntOrString, total: i32) -> i32 {
    let share = scaled_value(amount, total.unsigned_abs() as usize, Rounding::Up);
    share.try_into().unwrap_or(i32::MAX)
}

fn has_no_scale(pod: &Pod) -> bool {
    pod.is_daemon() || pod.owner().is_some_and(|(kind, _)| kind == kinds::JOB.name)
}

/// Only a Deployment stands in for its ReplicaSets. Those of an Argo Rollout each count by themselves.
fn scaled_owner<'a>(cluster: &'a Cluster, pod: &Pod) -> Option<&'a Object> {
    let top = cluster.workload_of(pod)?;
    if top.kind() == kinds::DEPLOYMENT {
        return Some(top);
    }
    cluster.owner(pod.meta.namespace, pod.meta.controller()?)
}

/// The replicas that these pods' workloads want. Pods without an owner add nothing.
fn expected_scale(cluster: &Cluster, pods: &[&Pod]) -> i32 {
    let mut scales = FxHashMap::<Owner, u32>::default();
    for pod in pods {
        let Some(owner) = pod.meta.controller() else {
            continue;
        };
        if let Some(top) = scaled_owner(cluster, pod)
            && let Some(workload) = top.get::<Workload>()
        {
            scales.insert(top.as_owner(), workload.spec.replicas.unwrap_or(1));
        } else if !pod.is_terminating() {
            // An owner that is not in the input is taken to want the pods that it has.
            *scales.entry(*owner).or_default() += 1;
        }
    }
    let total = scales.into_values().fold(0, u32::saturating_add);
    total.try_into().unwrap_or(i32::MAX)
}
