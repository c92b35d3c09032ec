//! Native gang scheduling.

use serde_json::{Value, json};

use crate::{
    fixtures::{World, assert_includes, assert_warns, entry, node, on, pod, spec, with},
    support::elements,
};

const RELEASES: [&str; 2] = ["1.36", "1.37"];

fn group(release: &str, min_count: u32) -> Value {
    let version = if release == "1.36" {
        "v1alpha2"
    } else {
        "v1beta1"
    };
    json!({
        "apiVersion": format!("scheduling.k8s.io/{version}"), "kind": "PodGroup", "metadata": {"name": "train"},
        "spec": {"schedulingPolicy": {"gang": {"minCount": min_count}}},
    })
}

fn member(index: u32) -> Value {
    spec(
        pod(&format!("m-{index}"), "1"),
        json!({"schedulingGroup": {"podGroupName": "train"}}),
    )
}

fn gang_of_three(release: &str, cpu: u32) -> World {
    World::new(&[
        node("a", cpu),
        group(release, 3),
        member(1),
        member(2),
        member(3),
    ])
}

fn run(world: &World, release: &str, line: &str) -> Value {
    world.json(&format!("--kube-version {release} {line}"))
}

fn outcomes(report: &Value) -> Vec<&str> {
    let pods = elements(&report["pods"]).iter();
    pods.map(|pod| pod["outcome"].as_str().unwrap()).collect()
}

fn assert_says(report: &Value, pod: &str, words: &str) {
    let entry = entry(report, pod);
    assert!(
        entry.to_string().contains(words),
        "no {words:?} in {entry:#}"
    );
}

#[test]
fn a_gang_lands_whole_where_there_is_room() {
    for release in RELEASES {
        let report = run(&gang_of_three(release, 3), release, "what-if");
        assert_eq!(outcomes(&report), ["scheduled"; 3]);
        assert_warns(&report, "taken to be on");
    }
}

#[test]
fn with_room_for_two_none_lands_and_no_node_is_held() {
    for release in RELEASES {
        let world = gang_of_three(release, 2).file("other.json", &[pod("other", "2")]);
        let report = run(&world, release, "what-if");
        assert_eq!(outcomes(&report), ["pending"; 3]);
        assert_includes(&report, json!({"nodes": []}));
        let report = run(&world, release, "what-if apply -f other.json");
        assert_eq!(
            outcomes(&report),
            ["pending", "pending", "pending", "scheduled"]
        );
        let report = run(&world, release, "what-if add node --like a");
        assert_eq!(outcomes(&report), ["scheduled"; 3]);
    }
}

#[test]
fn explain_answers_for_the_gang_in_the_words_of_each_release() {
    let messages = [
        "pod group is unschedulable, waiting for minCount pods from a gang to be scheduled",
        "pod group is unschedulable, minCount (3) cannot be satisfied: 2 scheduled, 0 remaining",
    ];
    for (release, message) in RELEASES.into_iter().zip(messages) {
        let report = run(&gang_of_three(release, 2), release, "explain");
        assert_includes(entry(&report, "m-1"), json!({"verdict": "unschedulable"}));
        assert_says(&report, "m-1", message);
        assert_says(&report, "m-3", "1 Insufficient cpu");
    }
}

#[test]
fn members_are_gated_until_the_group_and_enough_of_them_exist() {
    for release in RELEASES {
        let world = World::new(&[node("a", 3), member(1), member(2)])
            .file("group.json", &[group(release, 3)])
            .file("third.json", &[member(3)]);
        let report = run(
            &world,
            release,
            "what-if apply -f third.json then apply -f group.json",
        );
        assert_eq!(outcomes(&report), ["scheduled"; 3]);
        let report = run(&world, release, "what-if apply -f group.json");
        assert_says(
            &report,
            "m-1",
            "waiting for minCount pods from a gang to appear",
        );
        let report = run(
            &world,
            release,
            "what-if apply -f group.json then apply -f third.json",
        );
        assert_eq!(outcomes(&report), ["scheduled"; 3]);
    }
}

#[test]
fn pods_beyond_min_count_fail_on_their_own() {
    for release in RELEASES {
        let world = World::new(&[
            node("a", 2),
            group(release, 2),
            member(1),
            member(2),
            member(3),
        ]);
        assert_eq!(
            outcomes(&run(&world, release, "what-if")),
            ["scheduled", "scheduled", "pending"]
        );
    }
}

#[test]
fn the_flag_overrules_the_input() {
    for release in RELEASES {
        let report = run(
            &gang_of_three(release, 2),
            release,
            "--feature-gates GenericWorkload=false what-if",
        );
        assert_eq!(outcomes(&report), ["scheduled", "scheduled", "pending"]);
        assert_warns(&report, "GenericWorkload is off");
    }
}

fn urgent(object: Value) -> Value {
    spec(object, json!({"priority": 10}))
}

/// An urgent gang of three, and a node that pods of one CPU fill.
fn crowded(release: &str, cpu: u32) -> World {
    let mut objects = vec![node("a", cpu), urgent(group(release, 3))];
    objects.extend((1..=3).map(|index| urgent(member(index))));
    objects.extend((1..=cpu).map(|index| on("a", pod(&format!("low-{index}"), "1"))));
    World::new(&objects)
}

fn count(report: &Value, outcome: &str) -> usize {
    outcomes(report)
        .into_iter()
        .filter(|it| *it == outcome)
        .count()
}

#[test]
fn a_gang_preempts_no_more_than_it_needs() {
    for release in RELEASES {
        let report = run(&crowded(release, 4), release, "what-if");
        assert_eq!(count(&report, "scheduled"), 3, "{report:#}");
        assert_eq!(outcomes(&report).len(), 6, "{report:#}");
    }
}

#[test]
fn only_1_36_preempts_for_a_gang_that_cannot_land() {
    let report = run(&crowded("1.36", 2), "1.36", "what-if");
    assert_eq!((count(&report, "pending"), outcomes(&report).len()), (3, 5));
    assert_warns(&report, "before it knows whether the gang fits");
    assert_eq!(
        outcomes(&run(&crowded("1.37", 2), "1.37", "what-if")),
        ["pending"; 3]
    );
}

#[test]
fn only_1_37_wants_the_priority_of_the_group() {
    let report = |release| {
        let world = World::new(&[
            node("a", 2),
            group(release, 2),
            member(1),
            urgent(member(2)),
        ]);
        run(&world, release, "what-if")
    };
    assert_eq!(outcomes(&report("1.36")), ["scheduled"; 2]);
    assert_says(
        &report("1.37"),
        "m-1",
        "the pod group's priority, got 10 and 0",
    );
}

#[test]
fn what_is_not_modelled_warns() {
    let fields = json!({"schedulingConstraints": {"topology": [{"key": "rack"}]}, "disruptionMode": {"all": {}}});
    let world = World::new(&[node("a", 1), spec(group("1.37", 1), fields), member(1)]);
    let report = run(&world, "1.37", "what-if");
    assert_warns(
        &report,
        "spec.schedulingConstraints.topology is not modelled",
    );
    assert_warns(&report, "spec.disruptionMode is not modelled");
    assert_warns(
        &run(&world, "1.36", "what-if"),
        "does not serve PodGroups of v1beta1",
    );
    assert_warns(&run(&world, "1.35", "what-if"), "new in Kubernetes 1.36");
}

#[test]
fn a_snapshot_keeps_the_group_apart_from_its_coscheduling_namesake() {
    let native = with(
        group("1.37", 3),
        json!({"apiVersion": "scheduling.k8s.io/v1alpha3"}),
    );
    let namesake = json!({"apiVersion": "scheduling.x-k8s.io/v1alpha1", "kind": "PodGroup", "metadata": {"name": "train"}, "spec": {"minMember": 1}});
    let world = World::new(&[
        node("a", 2),
        namesake,
        native,
        member(1),
        member(2),
        member(3),
    ]);
    world.run("snapshot saved.json").expect_status(0);
    let saved = world
        .0
        .run("--snapshot saved.json --kube-version 1.37 -o json what-if");
    assert_eq!(outcomes(&saved.expect_status(0).json()), ["pending"; 3]);
}

#[test]
fn only_on_1_37_does_a_gated_pod_keep_its_nominated_room() {
    let gated = json!({"spec": {"priority": 9, "schedulingGates": [{"name": "hold"}]}, "status": {"nominatedNodeName": "a"}});
    let world = World::new(&[node("a", 1), with(pod("x", "1"), gated), pod("p", "1")]);
    for (release, outcome) in RELEASES.into_iter().zip(["scheduled", "pending"]) {
        assert_includes(
            entry(&run(&world, release, "what-if"), "p"),
            json!({"outcome": outcome}),
        );
    }
}

#[test]
fn explain_takes_the_gate_from_its_files() {
    let world = World::new(&[node("a", 2)]).file(
        "gang.json",
        &[group("1.36", 3), member(1), member(2), member(3)],
    );
    let report = run(&world, "1.36", "explain -f gang.json");
    assert_includes(entry(&report, "m-1"), json!({"verdict": "unschedulable"}));
}

#[test]
fn autoscaling_adds_all_the_nodes_that_a_gang_needs() {
    for release in RELEASES {
        let report = run(&gang_of_three(release, 1), release, "--autoscale a what-if");
        assert_eq!(outcomes(&report), ["scheduled"; 3]);
    }
}

#[test]
fn explain_has_no_doubt_about_a_gang_that_lands() {
    let report = run(&gang_of_three("1.36", 3), "1.36", "explain");
    assert_includes(entry(&report, "m-3"), json!({"verdict": "fits"}));
    assert!(
        !report["warnings"].to_string().contains("Permit"),
        "{report:#}"
    );
}

#[test]
fn explain_gives_a_member_no_hints_and_blames_the_gang() {
    for release in RELEASES {
        let output =
            gang_of_three(release, 2).run(&format!("--kube-version {release} explain m-3"));
        assert!(output.stdout.contains("it fits alone, but"), "{output}");
        assert!(!output.stdout.contains("periodic flush"), "{output}");
    }
}

#[test]
fn explain_warns_of_a_victim_whose_group_goes_whole() {
    let whole = spec(group("1.37", 2), json!({"disruptionMode": {"all": {}}}));
    let urgent = spec(pod("urgent", "1"), json!({"priority": 9}));
    let world = World::new(&[
        node("a", 2),
        whole,
        on("a", member(1)),
        on("a", member(2)),
        urgent,
    ]);
    assert_warns(
        &run(&world, "1.37", "explain urgent"),
        "a victim's whole group",
    );
}
