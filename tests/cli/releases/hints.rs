//! Hints, events and preemption.

use serde_json::{Value, json};

use crate::{
    fixtures::{
        HOST, World, assert_includes, assert_warns, entry, labelled, node, on, pod, requiring,
        spec, term, with,
    },
    stranded::{avoiding, repelled, spread, tainted},
};

const RELEASES: [&str; 3] = ["1.35", "1.36", "1.37"];
const STRANDED: &str = "stranded";
const SCHEDULED: &str = "scheduled";

fn what_if(world: &World, version: &str, steps: &str) -> Value {
    world.json(&format!("--kube-version {version} what-if {steps}"))
}

/// Checks the fate of `p` in each of `RELEASES`, and that a stranded pod's report names the next
/// release that schedules it.
#[track_caller]
fn assert_fates(world: &World, steps: &str, fates: [&str; 3]) {
    for (index, version) in RELEASES.into_iter().enumerate() {
        let mended_in = (index..RELEASES.len())
            .find(|&later| fates[index] == STRANDED && fates[later] == SCHEDULED)
            .map(|later| RELEASES[later]);
        assert_includes(
            entry(&what_if(world, version, steps), "p"),
            json!({"outcome": fates[index], "mendedIn": mended_in}),
        );
    }
}

#[test]
fn the_pod_that_repelled_it_leaves() {
    let fates = [STRANDED, SCHEDULED, SCHEDULED];
    assert_fates(&repelled(pod("p", "1")), "delete pod hermit", fates);
    let preemptor = spec(pod("p", "1"), json!({"priority": 9}));
    assert_fates(&repelled(preemptor), "", fates);
}

#[test]
fn the_table_names_the_release_that_mends_it() {
    let output = repelled(pod("p", "1")).run("--kube-version 1.33 what-if delete pod hermit");
    assert!(
        output.stdout.contains("Kubernetes 1.36 mends this."),
        "{}",
        output.stdout
    );
}

#[test]
fn the_pod_that_repelled_it_had_a_further_term() {
    let hermit = on("a", avoiding(&["p", "q"], HOST, pod("hermit", "1")));
    let world = World::new(&[node("a", 4), hermit, pod("p", "1")]);
    assert_fates(&world, "delete pod hermit", [STRANDED, STRANDED, SCHEDULED]);
    let table = world
        .run("--kube-version 1.36 what-if delete pod hermit")
        .stdout;
    assert!(
        table.contains("Kubernetes 1.37 mends this, going by its source."),
        "{table}"
    );
}

#[test]
fn the_pod_that_repelled_it_chose_its_namespace_by_selector() {
    let namespace = json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "default", "labels": {"team": "x"}}});
    let by_team = json!({"namespaceSelector": {"matchLabels": {"team": "x"}}});
    let hermit = requiring(
        "podAntiAffinity",
        &[with(term("p", HOST), by_team)],
        pod("hermit", "1"),
    );
    let world = World::new(&[namespace, node("a", 4), on("a", hermit), pod("p", "1")]);
    assert_fates(&world, "delete pod hermit", [STRANDED; 3]);
}

#[test]
fn the_blocker_matched_one_of_two_terms() {
    let waiting = avoiding(&["x", "y"], HOST, pod("p", "1"));
    let world = World::new(&[node("a", 4), on("a", pod("x", "1")), waiting]);
    for step in ["delete pod x", "label pod x app=z --overwrite"] {
        assert_fates(&world, step, [STRANDED, STRANDED, SCHEDULED]);
    }
}

#[test]
fn it_is_relabelled_out_of_another_pods_term() {
    let world = repelled(pod("p", "1"));
    let step = "label pod p app=q --overwrite";
    assert_fates(&world, step, [STRANDED, SCHEDULED, SCHEDULED]);
    for (version, event) in [
        ("1.36", "UnschedulablePodUpdatePodLabel"),
        ("1.37", "TargetPodUpdatePodLabel"),
    ] {
        let report = what_if(&world, version, step);
        assert_includes(entry(&report, "p"), json!({"requeues": [{"event": event}]}));
        let explained = world.json(&format!("--kube-version {version} explain pod/p"));
        assert_eq!(
            explained.to_string().contains("TargetPod"),
            version == "1.37"
        );
    }
}

#[test]
fn a_new_nodes_lifted_taint_wakes_it_only_before_1_37() {
    assert_fates(
        &repelled(pod("p", "1")),
        "add node --like a",
        [SCHEDULED, SCHEDULED, STRANDED],
    );
}

#[test]
fn a_new_node_with_room_wakes_it_in_every_release() {
    let world = World::new(&[node("a", 1), on("a", pod("x", "1")), pod("p", "1")]);
    assert_fates(&world, "add node --like a", [SCHEDULED; 3]);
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
        labelled(pod("x", "3"), json!({"app": "p"})),
        json!({"spec": {"priority": 9}, "status": {"nominatedNodeName": "a"}}),
    );
    for waiting in [
        avoiding(&["p"], HOST, pod("p", "0")),
        spread(HOST, pod("p", "0")),
    ] {
        let world = World::new(&[
            node("a", 4),
            tainted(node("b", 4)),
            victim.clone(),
            nominated.clone(),
            waiting,
        ]);
        assert_fates(&world, "delete pod x", [STRANDED, SCHEDULED, SCHEDULED]);
    }
}

fn with_priority(name: &str, priority: i32) -> Value {
    spec(pod(name, "1"), json!({"priority": priority}))
}

#[test]
fn a_preemptors_message_names_the_node_from_1_37() {
    let world = World::new(&[node("a", 1), on("a", pod("x", "1")), with_priority("p", 9)]);
    let suffix = " preemption: found a potential placement for pod on node a, preempting 1 victims";
    for (version, suffix) in [("1.36", ""), ("1.37", suffix)] {
        let output = world.run(&format!("--kube-version {version} -o json explain pod/p"));
        let message = format!("\"0/1 nodes are available: 1 Insufficient cpu.{suffix}\"");
        assert!(output.stdout.contains(&message), "{}", output.stdout);
    }
}

#[test]
fn a_victim_that_overdraws_a_budget_spares_its_others_from_1_37() {
    let budget = |name: &str, allowed: u32| {
        json!({
            "apiVersion": "policy/v1", "kind": "PodDisruptionBudget",
            "metadata": {"name": name, "namespace": "default"},
            "spec": {"maxUnavailable": allowed, "selector": {"matchLabels": {name: "yes"}}},
            "status": {"disruptionsAllowed": allowed, "currentHealthy": 2, "desiredHealthy": 1, "expectedPods": 2},
        })
    };
    let world = World::new(&[
        node("a", 3),
        budget("first", 0),
        budget("second", 1),
        on(
            "a",
            labelled(
                with_priority("x", 3),
                json!({"first": "yes", "second": "yes"}),
            ),
        ),
        on("a", with_priority("y", 2)),
        on(
            "a",
            labelled(with_priority("z", 1), json!({"second": "yes"})),
        ),
        with_priority("p", 9),
    ]);
    assert_includes(
        entry(&what_if(&world, "1.36", ""), "p"),
        json!({"victims": ["default/y"]}),
    );
    let report = what_if(&world, "1.37", "");
    assert_includes(entry(&report, "p"), json!({"victims": ["default/z"]}));
    assert_warns(&report, "no fixed order");
}
