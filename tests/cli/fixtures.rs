//! Short ways to write small clusters, and to ask about them.

use serde_json::{Value, json};

use crate::support::{Sandbox, find};

pub const HOST: &str = "kubernetes.io/hostname";
pub const ZONE: &str = "topology.kubernetes.io/zone";

/// `base` with a JSON merge patch applied.
pub fn with(mut base: Value, patch: Value) -> Value {
    json_patch::merge(&mut base, &patch);
    base
}

pub fn node(name: &str, cpu: u32) -> Value {
    json!({"apiVersion": "v1", "kind": "Node", "metadata": {"name": name}, "status": {"allocatable": {"cpu": cpu, "memory": "64Gi"}}})
}

/// A pending pod whose `app` label is its name up to the first dash.
pub fn pod(name: &str, cpu: &str) -> Value {
    let container = json!({"name": "main", "image": "example.com/app:1", "resources": {"requests": {"cpu": cpu}}});
    let metadata = json!({"name": name, "labels": {"app": name.split('-').next()}});
    json!({"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": {"containers": [container]}})
}

pub fn on(node: &str, pod: Value) -> Value {
    with(pod, json!({"spec": {"nodeName": node}}))
}

pub fn spec(object: Value, spec: Value) -> Value {
    with(object, json!({"spec": spec}))
}

pub fn labelled(object: Value, labels: Value) -> Value {
    with(object, json!({"metadata": {"labels": labels}}))
}

pub fn owned_by(kind: &str, name: &str, pod: Value) -> Value {
    with(
        pod,
        json!({"metadata": {"ownerReferences": [{"apiVersion": "apps/v1", "kind": kind, "name": name, "controller": true}]}}),
    )
}

pub fn term(app: &str, key: &str) -> Value {
    json!({"labelSelector": {"matchLabels": {"app": app}}, "topologyKey": key})
}

/// `side` is `podAffinity` or `podAntiAffinity`.
pub fn requiring(side: &str, terms: &[Value], pod: Value) -> Value {
    spec(
        pod,
        json!({"affinity": {side: {"requiredDuringSchedulingIgnoredDuringExecution": terms}}}),
    )
}

/// A sandbox with these objects in `cluster.json`.
pub struct World(pub Sandbox);

impl World {
    pub fn new(objects: &[Value]) -> Self {
        Self(Sandbox::new()).file("cluster.json", objects)
    }

    pub fn file(self, name: &str, objects: &[Value]) -> Self {
        self.0.write(
            name,
            json!({"apiVersion": "v1", "kind": "List", "items": objects}).to_string(),
        );
        self
    }

    pub fn run(&self, line: &str) -> crate::support::Output {
        self.0.run(&format!("--snapshot cluster.json {line}"))
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        self.run(&format!("-o json {line}")).expect_status(0).json()
    }
}

/// The report's entry for a pod of the default namespace.
#[track_caller]
pub fn entry<'a>(report: &'a Value, name: &str) -> &'a Value {
    let Some(entry) = find(&report["pods"], "pod", &format!("default/{name}")) else {
        panic!("no {name} in {report:#}")
    };
    entry
}

/// Asserts that `actual` has every field of `expected`, at any depth.
#[track_caller]
pub fn assert_includes(actual: &Value, expected: Value) {
    fn includes(actual: &Value, expected: &Value) -> bool {
        match (actual, expected) {
            (_, Value::Object(fields)) => fields
                .iter()
                .all(|(name, value)| includes(&actual[name], value)),
            (Value::Array(have), Value::Array(want)) => {
                have.len() == want.len() && have.iter().zip(want).all(|(a, b)| includes(a, b))
            }
            _ => actual == expected,
        }
    }
    assert!(
        includes(actual, &expected),
        "expected {expected:#}\nin {actual:#}"
    );
}

#[track_caller]
pub fn assert_warns(report: &Value, words: &str) {
    assert!(
        report["warnings"].to_string().contains(words),
        "no warning with {words:?} in {:#}",
        report["warnings"]
    );
}

/// A workload whose pods are like `pod(name, cpu)`.
pub fn workload(kind: &str, name: &str, replicas: u32, cpu: &str) -> Value {
    let template = json!({"metadata": {"labels": {"app": name}}, "spec": pod(name, cpu)["spec"]});
    let spec = json!({"replicas": replicas, "selector": {"matchLabels": {"app": name}}, "template": template});
    json!({"apiVersion": "apps/v1", "kind": kind, "metadata": {"name": name}, "spec": spec})
}
