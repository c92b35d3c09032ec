//! Settings that change no answer, but that kube-scheduler checks before it starts.

use std::time::Duration;

use serde::Deserialize;

use super::schema::Configuration;
use crate::{
    framework::Gate,
    model::{Invalid, parse_duration},
    plugins::{Args, Curve, ShapePoint},
};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LeaderElection {
    leader_elect: Option<bool>,
    lease_duration: Option<String>,
    renew_deadline: Option<String>,
    retry_period: Option<String>,
    resource_lock: String,
    resource_name: String,
    resource_namespace: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ClientConnection {
    kubeconfig: String,
    accept_content_types: String,
    content_type: String,
    qps: f64,
    burst: i32,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct VolumeBindingArgs {
    bind_timeout_seconds: i64,
    shape: Option<Vec<ShapePoint>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct DynamicResourcesArgs {
    filter_timeout: Option<String>,
    binding_timeout: Option<String>,
}

/// `None` if it is absent or zero.
pub fn duration(path: &str, text: Option<&str>) -> Result<Option<Duration>, Invalid> {
    let parsed = text
        .filter(|text| *text != "0")
        .map(parse_duration)
        .transpose();
    Ok(parsed
        .map_err(|cause| Invalid::at(path, cause))?
        .filter(|duration| !duration.is_zero()))
}

pub fn check_process_settings(config: &Configuration) -> Result<(), Invalid> {
    if config.parallelism.is_some_and(|workers| workers < 1) {
        return Err(Invalid::at("parallelism", "must be at least 1"));
    }
    if config.client_connection.burst < 0 {
        return Err(Invalid::at(
            "clientConnection.burst",
            "must not be negative",
        ));
    }
    config
        .leader_election
        .check()
        .map_err(|invalid| invalid.under("leaderElection"))
}

impl LeaderElection {
    fn check(&self) -> Result<(), Invalid> {
        let lease = duration("leaseDuration", self.lease_duration.as_deref())?
            .unwrap_or(Duration::from_secs(15));
        let renewal = duration("renewDeadline", self.renew_deadline.as_deref())?
            .unwrap_or(Duration::from_secs(10));
        duration("retryPeriod", self.retry_period.as_deref())?;
        match (self.leader_elect, self.resource_lock.as_str()) {
            (Some(false), _) => Ok(()),
            _ if lease <= renewal => Err(Invalid::at(
                "leaseDuration",
                "must be longer than renewDeadline",
            )),
            (_, "" | "leases") => Ok(()),
            _ => Err(Invalid::at("resourceLock", "must be leases")),
        }
    }
}

/// Binding and allocation take no virtual time, so these plugins' timeouts never run out.
pub fn check_args(plugin: &str, args: Args<'_>) -> Result<(), Invalid> {
    let needs_gate = |field: &str, is_set: bool, gate: Gate| match is_set && !args.release.has(gate)
    {
        true => Err(Invalid::at(
            field,
            format!("needs the feature gate {gate:?}"),
        )),
        false => Ok(()),
    };
    match plugin {
        "VolumeBinding" => {
            let VolumeBindingArgs {
                bind_timeout_seconds,
                shape,
            } = args.parse()?;
            if bind_timeout_seconds < 0 {
                return Err(Invalid::at("bindTimeoutSeconds", "must not be negative"));
            }
            needs_gate("shape", shape.is_some(), Gate::StorageCapacityScoring)?;
            shape
                .filter(|points| !points.is_empty())
                .map_or(Ok(()), |points| Curve::through(&points).map(drop))
        }
        // Before 1.34 it has no args of its own, so any are passed over.
        "DynamicResources" if args.release.version.minor >= 34 => {
            let DynamicResourcesArgs {
                filter_timeout,
                binding_timeout,
            } = args.parse()?;
            needs_gate(
                "filterTimeout",
                filter_timeout.is_some(),
                Gate::DRASchedulerFilterTimeout,
            )?;
            needs_gate(
                "bindingTimeout",
                binding_timeout.is_some(),
                Gate::DRADeviceBindingConditions,
            )?;
            duration("filterTimeout", filter_timeout.as_deref())?;
            duration("bindingTimeout", binding_timeout.as_deref()).map(drop)
        }
        _ => Ok(()),
    }
}
