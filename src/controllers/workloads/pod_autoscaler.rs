//! Keeps workloads within the bounds of their HorizontalPodAutoscalers and KEDA ScaledObjects. No
//! metric is simulated, so a count within the bounds stays.
//!
//! Upstream: `reconcileAutoscaler` in `pkg/controller/podautoscaler/horizontal.go`, and
//! `pkg/scaling/executor` in kedacore/keda.

use std::time::Duration;

use super::ownership::{WorkloadId, id_of, parent};
use crate::{
    api_server::{Author, WatchEvent},
    controllers::{
        controller::{Context, Controller, Write},
        timers::Timers,
    },
    model::{
        Cluster, Kind, MAX_REPLICAS, Object, Owner, Resource, Workload, kinds,
        kinds::pod_autoscalers::{HorizontalPodAutoscaler, ScaleTarget, ScaledObject},
        storage::annotation,
    },
};

pub const KINDS: [Kind; 2] = [HorizontalPodAutoscaler::KIND, ScaledObject::KIND];
/// The longest that a count can stay out of bounds. Pods come and go in that time.
const SYNC_PERIOD: Duration = Duration::from_secs(15);
const KEDA_PAUSED: &str = "autoscaling.keda.sh/paused";
const KEDA_PAUSED_REPLICAS: &str = "autoscaling.keda.sh/paused-replicas";

/// What one autoscaler allows its target.
pub struct Bounds<'a> {
    pub target: &'a Object,
    autoscaler: Kind,
    min: u32,
    max: u32,
    at_zero: AtZero,
}

/// What an autoscaler does about a target that has no replicas.
#[derive(Clone, Copy, PartialEq, Eq)]
enum AtZero {
    /// Someone has switched the workload off, and it stays so whatever the load.
    Disabled,
    WaitsForLoad,
    RaisesToMinimum,
}

impl<'a> Bounds<'a> {
    /// `None` for any other object, and for an autoscaler that is paused or lacks its target.
    pub fn of(cluster: &'a Cluster, object: &Object) -> Option<Self> {
        if let Some(scaler) = object.get::<ScaledObject>() {
            return Self::of_scaled_object(cluster, object, scaler);
        }
        let spec = &object.get::<HorizontalPodAutoscaler>()?.spec;
        // KEDA rewrites the HorizontalPodAutoscaler that it has made.
        if let Some(owner) = parent(cluster, object)
            && let Some(scaler) = owner.get::<ScaledObject>()
        {
            return Self::of_scaled_object(cluster, owner, scaler);
        }
        Some(Self {
            target: target(cluster, object, &spec.scale_target_ref)?,
            autoscaler: object.kind(),
            min: spec.min_replicas(),
            max: spec.max_replicas,
            at_zero: match spec.min_replicas() {
                0 => AtZero::WaitsForLoad,
                _ => AtZero::Disabled,
            },
        })
    }

    fn of_scaled_object(
        cluster: &'a Cluster,
        object: &Object,
        scaler: &ScaledObject,
    ) -> Option<Self> {
        let spec = &scaler.spec;
        let mut bounds = Self {
            target: target(cluster, object, &spec.scale_target_ref)?,
            autoscaler: object.kind(),
            min: spec.min_replica_count,
            max: spec.max_replica_count(),
            at_zero: match spec.idle_replica_count {
                Some(_) => AtZero::WaitsForLoad,
                None => AtZero::RaisesToMinimum,
            },
        };
        if let Some(count) = annotation(&scaler.metadata, KEDA_PAUSED_REPLICAS) {
            bounds.min = count.parse::<u32>().ok()?.min(MAX_REPLICAS);
            bounds.max = bounds.min;
            bounds.at_zero = AtZero::RaisesToMinimum;
        } else if annotation(&scaler.metadata, KEDA_PAUSED).is_some_and(|it| it != "false") {
            return None;
        }
        Some(bounds)
    }

    /// Those of the first autoscaler that scales this workload.
    pub fn on(cluster: &'a Cluster, workload: WorkloadId) -> Option<Self> {
        let (_, key) = workload;
        let scalers = KINDS
            .into_iter()
            .flat_map(|kind| cluster.objects_in(kind, key.namespace));
        let mut all = scalers.filter_map(|scaler| Self::of(cluster, scaler));
        all.find(|bounds| id_of(bounds.target) == workload)
    }

    fn replicas(&self) -> u32 {
        let workload = self.target.get::<Workload>();
        workload.and_then(|it| it.spec.replicas).unwrap_or(1)
    }

    /// The nearest count that the autoscaler leaves alone.
    fn enforced(&self) -> u32 {
        match self.replicas() {
            0 if self.at_zero != AtZero::RaisesToMinimum => 0,
            replicas => replicas.max(self.min).min(self.max),
        }
    }

    /// The count under the highest load; `None` for a workload that is switched off.
    pub fn peak(&self) -> Option<u32> {
        let is_off = self.replicas() == 0 && self.at_zero == AtZero::Disabled;
        (!is_off).then_some(self.max)
    }

    pub fn target_scaled_to(&self, replicas: u32) -> Option<Object> {
        let mut workload = self.target.get::<Workload>()?.clone();
        workload.spec.replicas = Some(replicas);
        Some(Object::with_kind(self.target.kind(), workload))
    }
}

fn target<'a>(
    cluster: &'a Cluster,
    scaler: &Object,
    reference: &ScaleTarget,
) -> Option<&'a Object> {
    let kind = match reference.kind.as_str() {
        "" => kinds::DEPLOYMENT.name,
        kind => kind,
    };
    let named = Owner {
        api_version: reference.api_version.as_str().into(),
        kind: kind.into(),
        name: reference.name.as_str().into(),
        controller: false,
    };
    let target = cluster.owner(scaler.key().namespace, &named)?;
    let has_scale = ![kinds::DAEMON_SET, kinds::JOB, kinds::CRON_JOB].contains(&target.kind());
    (has_scale && target.get::<Workload>().is_some()).then_some(target)
}

#[derive(Clone, Default)]
pub struct PodAutoscalers {
    /// The workloads that a step has left out of bounds.
    timers: Timers<WorkloadId>,
}

impl Controller for PodAutoscalers {
    fn on_event(&mut self, event: &WatchEvent, cx: &mut Context<'_>) {
        let WatchEvent::ObjectWritten {
            new,
            by: Author::User,
            ..
        } = event
        else {
            return;
        };
        let bounds = match new.get::<Workload>() {
            Some(_) => Bounds::on(cx.cluster, id_of(new)),
            None => Bounds::of(cx.cluster, new),
        };
        if let Some(bounds) = bounds
            && bounds.enforced() != bounds.replicas()
        {
            self.timers
                .set(cx.now() + SYNC_PERIOD, id_of(bounds.target));
        }
    }

    fn next_timer(&self) -> Option<Duration> {
        self.timers.next()
    }

    fn on_timer(&mut self, cx: &mut Context<'_>) {
        let workload = self.timers.pop();
        let Some(bounds) = workload.and_then(|id| Bounds::on(cx.cluster, id)) else {
            return;
        };
        let before = bounds.replicas();
        let after = bounds.enforced();
        if after == before {
            return;
        }
        let bound = if after > before { "minimum" } else { "maximum" };
        let warning = format!(
            "A {} takes these workloads from {before} to its {bound} of {after} replicas",
            bounds.autoscaler.name
        );
        cx.warnings.about(bounds.target.key(), warning);
        cx.writes
            .extend(bounds.target_scaled_to(after).map(Write::Update));
    }
}
