//! DeviceTaintRules, and which device taints a request tolerates.
//!
//! Upstream: `resourceslice/tracker/tracker.go` in k8s.io/dynamic-resource-allocation.

use k8s_openapi::{
    api::resource::v1::{DeviceTaint, DeviceToleration},
    apimachinery::pkg::apis::meta::v1::ObjectMeta,
};
use serde::{Deserialize, Serialize};

use super::content_macro::content;
use crate::model::{Content, Invalid, Kind, Resource};

/// The fields are the same in `v1alpha3`, `v1beta2` and `v1`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct DeviceTaintRule {
    pub metadata: ObjectMeta,
    pub spec: DeviceTaintRuleSpec,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct DeviceTaintRuleSpec {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub device_selector: Option<DeviceTaintSelector>,
    pub taint: DeviceTaint,
}

/// Unknown fields are refused, since a rule without them would taint more devices than it does.
/// Until 1.35 the alpha version also had `deviceClassName` and `selectors`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DeviceTaintSelector {
    #[serde(skip_serializing_if = "Option::is_none")]
    driver: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pool: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    device: Option<String>,
}

content!(
    DeviceTaintRule,
    Kind::cluster_wide::<Self>(
        "resource.k8s.io",
        "v1",
        "DeviceTaintRule",
        "devicetaintrules"
    )
    .without_them("a device that only a rule taints looks usable"),
    |rule| {
        if rule.spec.taint.key.is_empty() {
            return Err(Invalid::at("spec.taint.key", "it is required"));
        }
        if rule.spec.taint.effect.is_empty() {
            return Err(Invalid::at("spec.taint.effect", "it is required"));
        }
        Ok(())
    }
);

impl DeviceTaintSelector {
    pub fn selects(&self, driver: &str, pool: &str, device: &str) -> bool {
        let allows = |wanted: &Option<String>, name| wanted.as_deref().is_none_or(|it| it == name);
        allows(&self.driver, driver) && allows(&self.pool, pool) && allows(&self.device, device)
    }
}

pub fn is_tolerated(taint: &DeviceTaint, tolerations: &[DeviceToleration]) -> bool {
    fn text(field: &Option<String>) -> &str {
        field.as_deref().unwrap_or_default()
    }
    tolerations.iter().any(|toleration| {
        let value_matches = match text(&toleration.operator) {
            "" | "Equal" => text(&toleration.value) == text(&taint.value),
            operator => operator == "Exists",
        };
        value_matches
            && ["", taint.key.as_str()].contains(&text(&toleration.key))
            && ["", taint.effect.as_str()].contains(&text(&toleration.effect))
    })
}
