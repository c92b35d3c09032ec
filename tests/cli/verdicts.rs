//! What the commands say of dead nodes, refused pods, and pods that never start or never go.

use serde_json::{Value, json};

use crate::{
    fixtures::{World, assert_includes, node, on, owned_by, pod, with, workload},
    support::find,
};

/// A node whose kubelet has stopped reporting, with the taints that follow.
fn dead(node: Value) -> Value {
    let taint = |effect| json!({"key": "node.kubernetes.io/unreachable", "effect": effect});
    let spec = json!({"taints": [taint("NoSchedule"), taint("NoExecute")]});
    let status = json!({"conditions": [{"type": "Ready", "status": "Unknown"}]});
    with(node, json!({"spec": spec, "status": status}))
}

#[track_caller]
fn workload_entry<'a>(report: &'a Value, name: &str) -> &'a Value {
    let Some(entry) = find(&report["workloads"], "workload", &format!("default/{name}")) else {
        panic!("no {name} in {report:#}")
    };
    entry
}

#[test]
fn a_pod_on_a_dead_node_does_not_run() {
    let replica = |name, node| owned_by("StatefulSet", "db", on(node, pod(name, "1")));
    let world = World::new(&[
        node("a", 4),
        dead(node("b", 4)),
        workload("StatefulSet", "db", 2, "1"),
        replica("db-0", "a"),
        replica("db-1", "b"),
    ]);
    assert_includes(
        workload_entry(&world.json("what-if"), "statefulset/db"),
        json!({"desired": 2, "running": 1, "pending": 0}),
    );
}
