//! `resilience`, against hand arithmetic.

use serde_json::{Value, json};

use crate::{
    fixtures::{
        World, ZONE, assert_includes, assert_warns, labelled, node, on, owned_by, pod, spec,
        workload,
    },
    support::{BINARY, Output, split},
};

/// A running pod of the ReplicaSet that its name starts with.
fn replica(node: &str, name: &str, cpu: &str) -> Value {
    let replica_set = name.split('-').next().unwrap();
    on(node, owned_by("ReplicaSet", replica_set, pod(name, cpu)))
}

#[track_caller]
fn check(world: &World, flags: &str, status: i32) -> Value {
    world
        .run(&format!("resilience -o json {flags}"))
        .expect_status(status)
        .json()
}

#[test]
fn ranks_nodes_by_the_pods_left_pending() {
    // The free CPUs are 0, 1 and 1, so only c's two small pods find room.
    let world = World::new(&[
        node("a", 6),
        node("b", 4),
        node("c", 2),
        replica("a", "big-1", "3"),
        replica("a", "big-2", "3"),
        replica("b", "big-3", "3"),
        replica("c", "small-1", "500m"),
        replica("c", "small-2", "500m"),
    ]);
    let domains = json!([
        {
            "name": "a", "survives": false, "pending": ["default/big-1", "default/big-2"],
            "step": "delete node a",
        },
        {
            "name": "b", "survives": false, "pending": ["default/big-3"],
            "cause": "needs 3 cpu, the most free on a node is 1",
        },
        {"name": "c", "survives": true, "pending": [], "moved": 2},
    ]);
    assert_includes(
        &check(&world, "", 1),
        json!({"kind": "Resilience", "survives": false, "domains": domains}),
    );
}

#[test]
fn the_backlog_daemons_and_bare_pods_do_not_fail_it() {
    let world = World::new(&[
        node("a", 4),
        node("b", 4),
        on("a", owned_by("DaemonSet", "agent", pod("agent-a", "1"))),
        on("b", pod("bare", "1")),
        owned_by("ReplicaSet", "huge", pod("huge-1", "9")),
    ]);
    let report = check(&world, "", 0);
    let domains = json!([
        {"name": "b", "survives": true, "lost": ["default/bare"]},
        {"name": "a", "survives": true, "lost": [], "pending": [], "notRecreated": []},
    ]);
    assert_includes(&report["domains"], domains);
    assert_warns(&report, "pending already do not count: default/huge-1");
}

#[test]
fn a_preemption_victim_counts() {
    let vip = spec(replica("a", "vip-1", "2"), json!({"priority": 100}));
    let world = World::new(&[node("a", 2), node("b", 2), vip, replica("b", "low-1", "2")]);
    let harm = json!({
        "name": "a", "pending": ["default/low-1"], "preempted": ["default/low-1"], "moved": 1,
    });
    assert_includes(&check(&world, "", 1)["domains"][0], harm);
}

#[test]
fn a_pod_that_its_stateful_set_holds_back_counts() {
    // db-1 is not created until db-0 is ready, and db-0 fits nowhere.
    let world = World::new(&[
        node("a", 8),
        node("b", 1),
        workload("StatefulSet", "db", 2, "2"),
    ]);
    let harm = json!({"name": "a", "pending": ["default/db-0"], "notRecreated": ["default/db-1"]});
    assert_includes(&check(&world, "", 1)["domains"][0], harm);
}

#[test]
fn a_zone_goes_as_one() {
    let zoned = |name, zone| labelled(node(name, 4), json!({ZONE: zone}));
    let world = World::new(&[
        zoned("a1", "a"),
        zoned("a2", "a"),
        zoned("b1", "b"),
        node("stray", 1),
        replica("a1", "web-1", "3"),
        replica("a2", "web-2", "3"),
    ]);
    assert_eq!(check(&world, "", 0)["survives"], true);
    let domains = json!([
        {
            "name": "a", "nodes": 2, "survives": false, "pending": ["default/web-2"], "moved": 1,
            "step": "delete node -l topology.kubernetes.io/zone=a",
        },
        {"name": "b", "nodes": 1, "survives": true},
    ]);
    let report = check(&world, &format!("--by {ZONE}"), 1);
    assert_includes(
        &report,
        json!({"domains": domains, "unlabelledNodes": ["stray"]}),
    );
    for typed in ["zone", "topology.kubernetes.io/zoen"] {
        let refusal = world
            .run(&format!("resilience --by {typed}"))
            .expect_status(2)
            .stderr;
        assert!(refusal.contains("Did you mean"), "{refusal}");
    }
}

#[test]
fn a_drain_that_hangs_fails_it() {
    let budget = json!({
        "apiVersion": "policy/v1", "kind": "PodDisruptionBudget", "metadata": {"name": "web"},
        "spec": {"minAvailable": 1, "selector": {"matchLabels": {"app": "web"}}},
    });
    let world = World::new(&[
        node("a", 4),
        node("b", 4),
        replica("a", "web-1", "1"),
        budget,
    ]);
    assert_eq!(check(&world, "", 0)["survives"], true);
    let report = check(&world, "--drain", 1);
    assert_eq!(
        report["domains"][0]["step"],
        "drain a --ignore-daemonsets --delete-emptydir-data --force"
    );
    assert_includes(
        &report["domains"],
        json!([{"name": "a", "survives": false, "pending": []}, {"survives": true}]),
    );
    assert!(
        report["domains"][0]["blocked"]
            .to_string()
            .contains("allows no disruption"),
        "{report:#}"
    );
}

#[test]
fn output_is_the_same_on_any_number_of_threads() {
    let nodes = (0..30).map(|index| node(&format!("n{index}"), 3 + index % 4));
    let workloads = [
        workload("Deployment", "web", 40, "2"),
        workload("Deployment", "api", 25, "1"),
    ];
    let world = World::new(&nodes.chain(workloads).collect::<Vec<_>>());
    let on_threads = |threads: &str| {
        let mut command = world.0.command(BINARY);
        command
            .args(split("--snapshot cluster.json resilience -o json"))
            .env("RAYON_NUM_THREADS", threads);
        Output::of(&mut command, "").json()
    };
    let one = on_threads("1");
    let many = on_threads("7");
    assert_eq!(one["domains"].as_array().map(Vec::len), Some(30));
    assert_eq!(one, many);
}
