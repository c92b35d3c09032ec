//! Settings that change no answer, but that kube-scheduler checks before it starts. See
//! `pkg/scheduler/apis/config/validation`.

use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;

use crate::{
    framework::{Gate, Release},
    model::{Invalid, parse_duration},
    plugins::Args,
};

const DEFAULT_LEASE_DURATION: Duration = Duration::from_secs(15);
const DEFAULT_RENEW_DEADLINE: Duration = Duration::from_secs(10);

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
struct DynamicResourcesArgs {
    filter_timeout: Option<String>,
    binding_timeout: Option<String>,
}

/// `None` if it is absent or zero.
pub fn duration(path: &str, text: Option<&str>) -> Result<Option<Duration>, Invalid> {
    let Some(text) = text else {
        return Ok(None);
    };
    if text == "0" {
        return Ok(None);
    }
    let parsed = parse_duration(text).map_err(|cause| Invalid::at(path, cause))?;
    Ok((!parsed.is_zero()).then_some(parsed))
}

impl ClientConnection {
    pub fn check(&self) -> Result<(), Invalid> {
        if self.burst < 0 {
            return Err(Invalid::at("burst", "must not be negative"));
        }
        Ok(())
    }
}

impl LeaderElection {
    pub fn check(&self) -> Result<(), Invalid> {
        let lease = duration("leaseDuration", self.lease_duration.as_deref())?;
        let renewal = duration("renewDeadline", self.renew_deadline.as_deref())?;
        duration("retryPeriod", self.retry_period.as_deref())?;
        if self.leader_elect == Some(false) {
            return Ok(());
        }
        if lease.unwrap_or(DEFAULT_LEASE_DURATION) <= renewal.unwrap_or(DEFAULT_RENEW_DEADLINE) {
            return Err(Invalid::at(
                "leaseDuration",
                "must be longer than renewDeadline",
            ));
        }
        if !self.resource_lock.is_empty() && self.resource_lock != "leases" {
            return Err(Invalid::at("resourceLock", "must be leases"));
        }
        Ok(())
    }
}

/// Checks the args that the model's plugins do not use.
pub fn check_args(plugin: &str, args: Args<'_>) -> Result<(), Invalid> {
    let release = args.release;
    match plugin {
        "NodeResourcesFit" if release.behaviour.refuses_unused_shape => {
            args.value.map_or(Ok(()), refuse_unused_shape)
        }
        "DynamicResources" if release.behaviour.checks_dynamic_resources_args => {
            args.parse::<DynamicResourcesArgs>()?.check(release)
        }
        _ => Ok(()),
    }
}

fn refuse_unused_shape(fit_args: &Value) -> Result<(), Invalid> {
    let strategy = &fit_args["scoringStrategy"];
    if strategy["type"] != "RequestedToCapacityRatio"
        && !strategy["requestedToCapacityRatio"].is_null()
    {
        return Err(Invalid::at(
            "scoringStrategy.requestedToCapacityRatio",
            "must be left out unless the type is RequestedToCapacityRatio",
        ));
    }
    Ok(())
}

impl DynamicResourcesArgs {
    fn check(&self, release: &Release) -> Result<(), Invalid> {
        if self.filter_timeout.is_some() {
            require_gate(release, Gate::DRASchedulerFilterTimeout, "filterTimeout")?;
        }
        if self.binding_timeout.is_some() {
            require_gate(release, Gate::DRADeviceBindingConditions, "bindingTimeout")?;
        }
        duration("filterTimeout", self.filter_timeout.as_deref())?;
        let timeout = duration("bindingTimeout", self.binding_timeout.as_deref())?;
        if self.binding_timeout.is_some() && timeout < Some(Duration::from_secs(1)) {
            return Err(Invalid::at("bindingTimeout", "must be at least 1s"));
        }
        Ok(())
    }
}

fn require_gate(release: &Release, gate: Gate, field: &str) -> Result<(), Invalid> {
    if !release.has(gate) {
        return Err(Invalid::at(
            field,
            format!("needs the feature gate {gate:?}"),
        ));
    }
    Ok(())
}
