//! The ways in which the scheduler of 1.35 leaves a pod waiting for the flush although it fits.

use serde_json::{Value, json};

use crate::fixtures::{
    HOST, World, ZONE, assert_includes, entry, labelled, node, on, pod, requiring, spec, term, with,
};

const OWN_TERMS_ONLY: &str = "never another pod's anti-affinity to it";

#[track_caller]
fn assert_stranded(world: &World, steps: &str, why: &str) {
    let report = world.json(&format!("--kube-version 1.35 what-if {steps}"));
    assert_includes(entry(&report, "p"), json!({"outcome": "stranded"}));
    let cause = entry(&report, "p")["cause"].as_str().unwrap();
    assert!(cause.contains(why), "{cause}");
    assert!(
        world
            .run(&format!("--kube-version 1.35 what-if {steps}"))
            .stdout
            .contains(cause)
    );
}

pub fn avoiding(apps: &[&str], key: &str, pod: Value) -> Value {
    requiring(
        "podAntiAffinity",
        &apps.iter().map(|app| term(app, key)).collect::<Vec<_>>(),
        pod,
    )
}

pub fn tainted(node: Value) -> Value {
    spec(
        node,
        json!({"taints": [{"key": "held", "effect": "NoSchedule"}]}),
    )
}

pub fn spread(key: &str, pod: Value) -> Value {
    spec(
        pod,
        json!({"topologySpreadConstraints": [with(term("p", key), json!({"maxSkew": 1, "whenUnsatisfiable": "DoNotSchedule"}))]}),
    )
}

pub fn repelled(waiting: Value) -> World {
    World::new(&[
        node("a", 4),
        on("a", avoiding(&["p"], HOST, pod("hermit", "1"))),
        waiting,
    ])
}

#[test]
fn the_pod_that_repelled_it_is_deleted_or_preempted() {
    assert_stranded(
        &repelled(pod("p", "1")),
        "delete pod hermit",
        OWN_TERMS_ONLY,
    );
    assert_stranded(
        &repelled(spec(pod("p", "1"), json!({"priority": 9}))),
        "",
        OWN_TERMS_ONLY,
    );
}

#[test]
fn the_blocker_matched_only_one_of_two_terms() {
    let world = World::new(&[
        node("a", 4),
        on("a", pod("x", "1")),
        avoiding(&["x", "y"], HOST, pod("p", "1")),
    ]);
    for step in ["delete pod x", "label pod x app=z --overwrite"] {
        assert_stranded(&world, step, "matched all anti-affinity terms");
    }
}

#[test]
fn it_is_relabelled_out_of_another_pods_term() {
    assert_stranded(
        &repelled(pod("p", "1")),
        "label pod p app=q --overwrite",
        "changes to the waiting pod itself",
    );
    // A new node would strand it too, but lifting the not-ready taint requeues it.
    let report = repelled(pod("p", "1")).json("what-if add node --like a");
    assert_includes(
        entry(&report, "p"),
        json!({"outcome": "scheduled", "requeues": [{"event": "NodeUpdateNodeTaint"}]}),
    );
}

#[test]
fn its_companion_is_in_a_namespace_chosen_by_selector() {
    let namespace = |team| json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "data", "labels": {"team": team}}});
    let waiting = requiring(
        "podAffinity",
        &[with(
            term("db", HOST),
            json!({"namespaceSelector": {"matchLabels": {"team": "x"}}}),
        )],
        pod("p", "1"),
    );
    let db = with(pod("db", "1"), json!({"metadata": {"namespace": "data"}}));
    let world = World::new(&[node("a", 4), namespace("x"), waiting.clone()])
        .file("db.json", std::slice::from_ref(&db));
    assert_stranded(
        &world,
        "apply -f db.json",
        "does not resolve namespaceSelector",
    );
    let world = World::new(&[node("a", 4), namespace("y"), on("a", db), waiting]);
    assert_stranded(
        &world,
        "label ns data team=x --overwrite",
        "InterPodAffinity does not watch for that",
    );
}

#[test]
fn it_becomes_the_first_of_its_group() {
    let waiting = requiring("podAffinity", &[term("p", HOST)], pod("p", "1"));
    let world = World::new(&[
        node("a", 4),
        tainted(node("b", 4)),
        on("b", pod("p-old", "1")),
        waiting,
    ]);
    assert_stranded(&world, "delete pod p-old", "the first of its group");
}

#[test]
fn only_a_nominated_pod_was_in_its_way() {
    let victim = with(
        on("a", pod("victim", "3")),
        json!({
            "metadata": {"deletionTimestamp": "2025-01-01T00:00:00Z"},
            "status": {"conditions": [{"type": "DisruptionTarget", "status": "True", "reason": "PreemptionByScheduler"}]},
        }),
    );
    let nominated = with(
        pod("x", "3"),
        json!({"spec": {"priority": 9}, "status": {"nominatedNodeName": "a"}}),
    );
    let world = World::new(&[
        node("a", 4),
        victim,
        nominated,
        avoiding(&["x"], HOST, pod("p", "0")),
    ]);
    assert_stranded(&world, "delete pod x", "only nominated");
}

#[test]
fn a_domain_drops_out_of_its_node_selector() {
    let zoned = |name: &str| labelled(node(name, 4), json!({ZONE: name, "pool": "x"}));
    let waiting = spec(
        spread(ZONE, pod("p", "1")),
        json!({"nodeSelector": {"pool": "x"}}),
    );
    let world = World::new(&[
        zoned("a"),
        tainted(zoned("b")),
        on("a", pod("p-old", "1")),
        waiting,
    ]);
    assert_stranded(
        &world,
        "label node b pool-",
        "only a node's topology keys and taints",
    );
}

#[test]
fn a_counted_pod_lingers_while_it_terminates() {
    let world = World::new(&[
        node("a", 4),
        tainted(node("b", 4)),
        on("a", pod("p-old", "1")),
        spread(HOST, pod("p", "1")),
    ]);
    assert_stranded(
        &world,
        "delete pod p-old --grace-period 3600",
        "after the pod update of default/p-old",
    );
}

#[test]
fn deleting_the_blockers_node_wakes_it_only_through_the_blockers_own_deletion() {
    let zoned = |name: &str| labelled(node(name, 4), json!({ZONE: "one"}));
    let world = World::new(&[
        zoned("a"),
        zoned("b"),
        on("b", pod("x", "1")),
        avoiding(&["x"], ZONE, pod("p", "1")),
    ]);
    let report = world.json("what-if delete node b");
    assert_includes(
        entry(&report, "p"),
        json!({"outcome": "scheduled", "requeues": [{"event": "AssignedPodDelete"}]}),
    );
    let world = World::new(&[
        zoned("a"),
        zoned("b"),
        on("b", avoiding(&["p"], ZONE, pod("x", "1"))),
        pod("p", "1"),
    ]);
    assert_stranded(
        &world,
        "delete node b",
        "after the node delete of b, but InterPodAffinity does not watch for that",
    );
}
