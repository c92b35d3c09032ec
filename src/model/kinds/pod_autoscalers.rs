//! HorizontalPodAutoscalers and KEDA's ScaledObjects. Only their targets and bounds are kept, since
//! no metric is simulated and a trigger may hold a secret.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use serde::{Deserialize, Serialize};

use super::content_macro::content;
use crate::model::{Content, Invalid, Kind, MAX_REPLICAS, Resource};

const KEDA_DEFAULT_MAX: u32 = 100;

/// An empty field is one that was left out.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ScaleTarget {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub api_version: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub kind: String,
    pub name: String,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct HorizontalPodAutoscaler {
    pub metadata: ObjectMeta,
    pub spec: HorizontalPodAutoscalerSpec,
}

/// These fields are the same in `autoscaling/v1` and `autoscaling/v2`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct HorizontalPodAutoscalerSpec {
    pub scale_target_ref: ScaleTarget,
    #[serde(skip_serializing_if = "Option::is_none")]
    min_replicas: Option<u32>,
    pub max_replicas: u32,
}

impl HorizontalPodAutoscalerSpec {
    pub fn min_replicas(&self) -> u32 {
        self.min_replicas.unwrap_or(1)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ScaledObject {
    pub metadata: ObjectMeta,
    pub spec: ScaledObjectSpec,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ScaledObjectSpec {
    pub scale_target_ref: ScaleTarget,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub idle_replica_count: Option<u32>,
    pub min_replica_count: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_replica_count: Option<u32>,
}

impl ScaledObjectSpec {
    pub fn max_replica_count(&self) -> u32 {
        self.max_replica_count.unwrap_or(KEDA_DEFAULT_MAX)
    }
}

content!(
    HorizontalPodAutoscaler,
    Kind::namespaced::<Self>(
        "autoscaling",
        "v2",
        "HorizontalPodAutoscaler",
        "horizontalpodautoscalers"
    )
    .short("hpa")
    .without_them("their bounds are not enforced, and `peak` leaves their workloads alone"),
    |scaler| {
        let spec = &scaler.spec;
        check_minimum("spec.minReplicas", spec.min_replicas(), spec.max_replicas)
    }
);
content!(
    ScaledObject,
    Kind::namespaced::<Self>("keda.sh", "v1alpha1", "ScaledObject", "scaledobjects")
        .short("so")
        .without_them("KEDA's workloads are known only by their HorizontalPodAutoscalers"),
    |scaler| {
        let spec = &scaler.spec;
        check_minimum(
            "spec.minReplicaCount",
            spec.min_replica_count,
            spec.max_replica_count(),
        )
    }
);

fn check_minimum(path: &'static str, min: u32, max: u32) -> Result<(), Invalid> {
    if min > max {
        let cause = format!("the minimum, {min}, is above the maximum, {max}");
        return Err(Invalid::at(path, cause));
    }
    if min > MAX_REPLICAS {
        let cause = format!("more than {MAX_REPLICAS} pods cannot be simulated");
        return Err(Invalid::at(path, cause));
    }
    Ok(())
}
