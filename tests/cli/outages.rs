//! Dead nodes, finalizers, and pods that have a node but do not start.

use serde_json::{Value, json};

use crate::{
    fixtures::{
        World, ZONE, assert_includes, assert_warns, labelled, node, on, owned_by, pod, spec, with,
        workload,
    },
    support::{elements, find},
};

const UNREACHABLE: &str = "node.kubernetes.io/unreachable";
const OUT_OF_SERVICE: &str =
    "taint node a node.kubernetes.io/out-of-service=nodeshutdown:NoExecute";

fn condition(node: Value, kind: &str, status: &str) -> Value {
    with(
        node,
        json!({"status": {"conditions": [{"type": kind, "status": status}]}}),
    )
}

fn dead_since(time: Option<&str>, node: Value) -> Value {
    let taints = json!([
        {"key": UNREACHABLE, "effect": "NoSchedule"},
        {"key": UNREACHABLE, "effect": "NoExecute", "timeAdded": time},
    ]);
    spec(
        condition(node, "Ready", "Unknown"),
        json!({"taints": taints}),
    )
}

/// A StatefulSet whose one pod is on `a`, and an empty node `b`.
fn database(edit: impl Fn(Value) -> Value) -> Vec<Value> {
    let replica = owned_by("StatefulSet", "db", on("a", pod("db-0", "1")));
    vec![
        node("a", 4),
        node("b", 4),
        workload("StatefulSet", "db", 1, "1"),
        edit(replica),
    ]
}

/// Nodes `n00`, `n01` and so on in one zone, each with a pod, and a spare node in another zone.
fn zone_of(size: usize) -> World {
    let mut objects = vec![labelled(node("spare", 4), json!({ZONE: "other"}))];
    for index in 0..size {
        let name = format!("n{index:02}");
        objects.push(labelled(node(&name, 4), json!({ZONE: "main"})));
        objects.push(on(&name, pod(&format!("p-{index:02}"), "1")));
    }
    World::new(&objects)
}

fn fail_first(count: usize) -> String {
    let names = Vec::from_iter((0..count).map(|index| format!("n{index:02}")));
    format!("fail node {}", names.join(" "))
}

/// When the trace has each line that contains these words.
fn times(world: &World, steps: &str, words: &str) -> Vec<f64> {
    let report = world.json(&format!("what-if --trace {steps}"));
    let lines = elements(&report["timeline"]).iter();
    let matching = lines.filter(|line| line.to_string().contains(words));
    matching.map(|line| line["at"].as_f64().unwrap()).collect()
}

fn evictions(world: &World, steps: &str) -> Vec<f64> {
    times(world, steps, "evicted by taint")
}

#[track_caller]
fn state<'a>(report: &'a Value, name: &str) -> &'a Value {
    let entry = find(&report["workloads"], "workload", &format!("default/{name}"));
    entry.unwrap_or_else(|| panic!("no {name} in {report:#}"))
}

/// Why the last step is blocked, if it is.
fn blocked(world: &World, steps: &str) -> Option<String> {
    let report = world.run(&format!("-o json what-if {steps}")).json();
    let step = elements(&report["steps"]).last().unwrap();
    (step["status"] != "done").then(|| step.to_string())
}

#[test]
fn pods_are_evicted_after_the_grace_period_and_their_toleration_one_node_at_a_time() {
    assert_eq!(
        evictions(&zone_of(6), &fail_first(3)),
        [350.0, 360.0, 370.0]
    );
}

#[test]
fn a_small_zone_that_is_mostly_down_loses_the_pods_of_one_node() {
    let world = zone_of(5);
    assert_eq!(evictions(&world, &fail_first(3)), [350.0]);
    let report = world.json(&format!("what-if {}", fail_first(3)));
    assert_warns(
        &report,
        "most of their zone is down, but not all of it: n01",
    );
}

#[test]
fn a_zone_that_is_wholly_down_is_emptied() {
    assert_eq!(
        evictions(&zone_of(3), &fail_first(3)),
        [350.0, 360.0, 370.0]
    );
}

#[test]
fn a_large_zone_that_is_mostly_down_is_emptied_slowly() {
    let evictions = evictions(&zone_of(51), &fail_first(29));
    assert_eq!(evictions.len(), 29);
    assert_eq!(evictions[..3], [350.0, 450.0, 550.0]);
}

#[test]
fn nothing_is_evicted_while_every_node_is_down() {
    let world = zone_of(2);
    let all = "fail node n00 n01 spare";
    assert_eq!(evictions(&world, all).len(), 0);
    assert_warns(&world.json(&format!("what-if {all}")), "every node is down");
    assert_eq!(
        evictions(&world, &format!("{all} then add node --like spare")).len(),
        2
    );
}

#[test]
fn a_workload_on_many_dead_nodes_is_no_endless_eviction() {
    let mut objects = vec![labelled(node("spare", 8), json!({ZONE: "other"}))];
    objects.push(workload("ReplicaSet", "web", 6, "1"));
    for index in 0..6 {
        let name = format!("n{index:02}");
        let replica = on(&name, pod(&format!("web-{index}"), "1"));
        objects.extend([node(&name, 4), owned_by("ReplicaSet", "web", replica)]);
    }
    let report = World::new(&objects).json(&format!("what-if {}", fail_first(6)));
    assert_includes(state(&report, "replicaset/web"), json!({"running": 6}));
}

#[test]
fn a_stateful_set_waits_for_its_pod_on_a_dead_node_until_someone_lets_it_go() {
    let world = World::new(&database(|pod| pod));
    for (remedy, running) in [
        ("wait 24h", 0),
        ("delete pod db-0 --wait=false", 0),
        ("delete node a", 1),
        (OUT_OF_SERVICE, 1),
        ("delete pod db-0 --force --grace-period 0", 1),
    ] {
        let report = world.json(&format!("what-if fail node a then {remedy}"));
        assert_eq!(
            state(&report, "statefulset/db")["running"],
            running,
            "{remedy}"
        );
    }
}

#[test]
fn a_drain_of_a_dead_node_hangs_unless_it_skips_overdue_pods() {
    let world = World::new(&database(|pod| pod));
    let drain = "fail node a then drain a";
    let why = blocked(&world, drain).unwrap();
    assert!(
        why.contains("db-0 never finishes terminating, since its node a is dead"),
        "{why}"
    );
    let skipping = format!("{drain} --skip-wait-for-delete-timeout 60");
    assert_eq!(blocked(&world, &skipping), None);
    // Its grace period of 30 seconds comes first.
    assert!(blocked(&world, &format!("{skipping} --timeout 90s")).is_some());
    assert_eq!(blocked(&world, &format!("{skipping} --timeout 91s")), None);
}

#[test]
fn an_eviction_that_is_due_in_the_input_counts_from_when_the_taint_was_added() {
    let created = json!({"metadata": {"creationTimestamp": "2026-01-01T00:10:00Z"}});
    for (added, due) in [
        (None, 300.0),
        (Some("2026-01-01T00:08:00Z"), 180.0),
        (Some("2026-01-01T00:00:00Z"), 1.0),
    ] {
        let world = World::new(&[
            dead_since(added, node("a", 4)),
            node("b", 4),
            on("a", pod("old", "1")),
            on("b", with(pod("newest", "1"), created.clone())),
        ]);
        assert_eq!(evictions(&world, "wait 10m"), [due], "{added:?}");
    }
}

#[test]
fn a_snapshot_keeps_finalizers_and_when_a_taint_was_added() {
    let held = with(
        pod("p", "1"),
        json!({"metadata": {"finalizers": ["example.com/keep"]}}),
    );
    let world = World::new(&[dead_since(Some("2026-01-01T00:08:00Z"), node("a", 4)), held]);
    world.run("snapshot saved.json").expect_status(0);
    let saved = world.0.read("saved.json");
    assert!(
        saved.contains(r#""timeAdded":"2026-01-01T00:08:00Z""#),
        "{saved}"
    );
    assert!(
        saved.contains(r#""finalizers":["example.com/keep"]"#),
        "{saved}"
    );
}

#[test]
fn a_taint_that_mirrors_a_condition_comes_back() {
    let taints =
        json!({"taints": [{"key": "node.kubernetes.io/disk-pressure", "effect": "NoSchedule"}]});
    let full = spec(condition(node("a", 4), "DiskPressure", "True"), taints);
    let world = World::new(&[full, workload("Deployment", "web", 0, "1")]);
    let report = world.json(
        "what-if taint node a node.kubernetes.io/disk-pressure- then scale deploy/web --replicas 1",
    );
    assert_includes(
        state(&report, "deployment/web"),
        json!({"running": 0, "pending": 1}),
    );
    assert_warns(&report, "so it comes back");
}

#[test]
fn a_taint_does_not_make_a_node_unreachable() {
    let world = zone_of(1);
    let step = format!("taint node n00 {UNREACHABLE}:NoExecute");
    assert_eq!(evictions(&world, &step).len(), 0);
    assert_warns(&world.json(&format!("what-if {step}")), "Only `fail node`");
}

#[test]
fn a_finalizer_holds_a_pod_until_it_is_removed() {
    let held_by = |name: &str| {
        World::new(&database(|pod| {
            with(pod, json!({"metadata": {"finalizers": [name]}}))
        }))
    };
    let world = held_by("example.com/keep");
    let why = blocked(&world, "drain a").unwrap();
    assert!(
        why.contains("the finalizer example.com/keep holds it"),
        "{why}"
    );

    let deleted = "what-if delete pod db-0 --wait=false then wait 1h";
    assert_eq!(state(&world.json(deleted), "statefulset/db")["running"], 0);
    let released = format!(
        r#"{deleted} then patch pod db-0 --type merge -p '{{"metadata":{{"finalizers":null}}}}'"#
    );
    assert_eq!(
        state(&world.json(&released), "statefulset/db")["running"],
        1
    );

    assert_eq!(
        blocked(&held_by("batch.kubernetes.io/job-tracking"), "drain a"),
        None
    );
}

/// A Deployment of one pod on `a`, whose claim is bound to a CSI volume with this access mode.
fn wiki(mode: &str, more: &[Value]) -> World {
    let volumes =
        json!({"volumes": [{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]});
    let mut objects = vec![
        node("a", 8),
        node("b", 4),
        json!({"apiVersion": "v1", "kind": "PersistentVolume", "metadata": {"name": "disk"}, "spec": {
            "accessModes": [mode], "capacity": {"storage": "1Gi"},
            "csi": {"driver": "disk.example.com", "volumeHandle": "disk"}}}),
        json!({"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": {"name": "data"}, "spec": {
            "accessModes": [mode], "volumeName": "disk", "resources": {"requests": {"storage": "1Gi"}}}}),
        spec(
            workload("Deployment", "wiki", 1, "1"),
            json!({"template": {"spec": volumes}}),
        ),
    ];
    objects.extend_from_slice(more);
    World::new(&objects)
}

#[test]
fn a_disk_that_another_node_has_holds_a_rollout() {
    let rollout = |world: World| {
        let report = world.json("what-if cordon a then rollout restart deploy/wiki");
        state(&report, "deployment/wiki")["rollout"].clone()
    };
    assert_eq!(rollout(wiki("ReadWriteOnce", &[])), "hung");
    assert_eq!(rollout(wiki("ReadWriteMany", &[])), "complete");
    let never_attached = json!({"apiVersion": "storage.k8s.io/v1", "kind": "CSIDriver",
        "metadata": {"name": "disk.example.com"}, "spec": {"attachRequired": false}});
    assert_eq!(
        rollout(wiki("ReadWriteOnce", &[never_attached])),
        "complete"
    );
}

#[test]
fn a_dead_node_gives_up_a_disk_six_minutes_after_its_pod_or_when_out_of_service() {
    let world = wiki("ReadWriteOnce", &[]);
    // A rollout retires the old pod at the moment when the new one is ready.
    let ready_at = |remedy: &str| {
        let steps = format!("fail node a then {remedy} then rollout restart deploy/wiki");
        times(&world, &steps, "retired")
    };
    assert_eq!(ready_at("wait 1h").len(), 0);
    assert_eq!(ready_at("delete node a"), [350.0 + 360.0]);
    assert_eq!(ready_at(OUT_OF_SERVICE), [350.0]);
}

#[test]
fn a_pod_that_names_its_node_waits_for_its_claim_to_be_bound() {
    let rollout = |mode: &str| {
        let world = World::new(&[
            node("a", 4),
            workload("Deployment", "web", 1, "1"),
            json!({"apiVersion": "storage.k8s.io/v1", "kind": "StorageClass", "metadata": {"name": "disk"},
                "provisioner": "disk.example.com", "volumeBindingMode": mode}),
        ]);
        let volumes = json!([{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]);
        let pinned = json!({"template": {"spec": {"nodeName": "a", "volumes": volumes}}});
        let claim = json!({"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": {"name": "data"},
            "spec": {"accessModes": ["ReadWriteOnce"], "storageClassName": "disk",
                "resources": {"requests": {"storage": "1Gi"}}}});
        let report = world
            .file(
                "web.json",
                &[spec(workload("Deployment", "web", 1, "1"), pinned)],
            )
            .file("claim.json", &[claim])
            .json("what-if apply -f web.json then apply -f claim.json");
        state(&report, "deployment/web")["rollout"].clone()
    };
    assert_eq!(rollout("WaitForFirstConsumer"), "hung");
    assert_eq!(rollout("Immediate"), "complete");
}

fn web_pod(name: &str, node: &str) -> Value {
    owned_by("ReplicaSet", "web-abc", on(node, pod(name, "1")))
}

/// A Deployment whose pod `web-0` on `a` has this status.
fn unready(status: Value) -> Vec<Value> {
    let replica = with(web_pod("web-0", "a"), json!({"status": status}));
    vec![
        node("a", 4),
        node("b", 4),
        workload("Deployment", "web", 1, "1"),
        replica,
    ]
}

fn waiting(reason: &str) -> Value {
    json!({"phase": "Running", "conditions": [{"type": "Ready", "status": "False"}],
        "containerStatuses": [{"name": "main", "state": {"waiting": {"reason": reason}}}]})
}

#[test]
fn the_image_of_a_crashing_pod_crashes_again_and_a_new_one_works() {
    let world = World::new(&unready(waiting("CrashLoopBackOff")));
    let rollout = |step: &str| {
        state(&world.json(&format!("what-if {step}")), "deployment/web")["rollout"].clone()
    };
    assert_eq!(rollout("rollout restart deploy/web"), "hung");
    assert_eq!(
        rollout("set image deploy/web main=example.com/app:2"),
        "complete"
    );
}

#[test]
fn an_image_that_is_ready_in_another_pod_is_taken_to_work() {
    let mut objects = unready(waiting("CrashLoopBackOff"));
    objects[2] = workload("Deployment", "web", 2, "1");
    objects.push(web_pod("web-1", "b"));
    let report = World::new(&objects).json("what-if rollout restart deploy/web");
    assert_eq!(state(&report, "deployment/web")["rollout"], "complete");
}

#[test]
fn the_replacement_of_a_crashing_pod_does_not_satisfy_a_budget() {
    let drain = |status: Value| {
        let mut objects = unready(status);
        objects[2] = workload("Deployment", "web", 2, "1");
        objects.push(web_pod("web-1", "b"));
        objects.push(node("c", 16));
        objects.push(
            json!({"apiVersion": "policy/v1", "kind": "PodDisruptionBudget",
            "metadata": {"name": "web"},
            "spec": {"minAvailable": 1, "selector": {"matchLabels": {"app": "web"}}}}),
        );
        blocked(&World::new(&objects), "drain a then drain b")
    };
    assert!(drain(waiting("CrashLoopBackOff")).is_some_and(|why| why.contains("the budget")));
    assert_eq!(drain(waiting("ContainerCreating")), None);
}
