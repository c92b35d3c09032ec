//! The defaults of a workload that a later patch can run into.
//!
//! Upstream: `pkg/apis/apps/v1/defaults.go`.

use serde_json::{Value, json};

use crate::model::{Kind, kinds};

pub fn set_defaults(kind: Kind, workload: &mut Value) {
    let Some(Value::Object(spec)) = workload.get_mut("spec") else {
        return;
    };
    if kind == kinds::DEPLOYMENT
        && let Value::Object(strategy) = spec.entry("strategy").or_insert(json!({}))
        && *strategy.entry("type").or_insert(json!("RollingUpdate")) == "RollingUpdate"
        && let Value::Object(limits) = strategy.entry("rollingUpdate").or_insert(json!({}))
    {
        limits.entry("maxSurge").or_insert(json!("25%"));
        limits.entry("maxUnavailable").or_insert(json!("25%"));
    }
    if kind == kinds::STATEFUL_SET
        && let Value::Object(strategy) = spec.entry("updateStrategy").or_insert(json!({}))
        && !strategy.contains_key("type")
    {
        strategy.insert("type".into(), json!("RollingUpdate"));
        let limits = json!({"partition": 0});
        strategy.entry("rollingUpdate").or_insert(limits);
    }
}
