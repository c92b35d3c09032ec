//! Coscheduling.

use serde_json::{Value, json};

use crate::{
    fixtures::{World, assert_includes, assert_warns, entry, labelled, node, pod, with},
    support::{elements, testdata},
};

fn member(name: &str) -> Value {
    labelled(
        pod(name, "1"),
        json!({"scheduling.x-k8s.io/pod-group": "train"}),
    )
}

fn gang(cpu: u32, members: &[&str], spec: Value) -> World {
    let group = json!({"apiVersion": "scheduling.x-k8s.io/v1alpha1", "kind": "PodGroup", "metadata": {"name": "train"}, "spec": spec});
    let objects: Vec<_> = [node("a", cpu), group]
        .into_iter()
        .chain(members.iter().map(|name| member(name)))
        .collect();
    let world = World::new(&objects)
        .file("third.json", &[member("m-3")])
        .file("other.json", &[pod("other", &cpu.to_string())]);
    world.0.write(
        "config.yaml",
        std::fs::read(testdata().join("examples/coscheduling.yaml")).unwrap(),
    );
    world
}

fn what_if(world: &World, steps: &str) -> Value {
    world.json(&format!("--scheduler-config config.yaml what-if {steps}"))
}

fn outcomes(report: &Value) -> Vec<&str> {
    elements(&report["pods"])
        .iter()
        .map(|pod| pod["outcome"].as_str().unwrap())
        .collect()
}

#[test]
fn a_gang_lands_whole_where_there_is_room() {
    assert_eq!(
        outcomes(&what_if(
            &gang(3, &["m-1", "m-2", "m-3"], json!({"minMember": 3})),
            ""
        )),
        ["scheduled"; 3]
    );
}

#[test]
fn with_room_for_two_none_lands_and_nothing_stays_reserved() {
    let world = gang(2, &["m-1", "m-2", "m-3"], json!({"minMember": 3}));
    let report = what_if(&world, "");
    assert_eq!(outcomes(&report), ["pending"; 3]);
    assert_includes(&report, json!({"nodes": []}));
    assert_warns(&report, "without end");
    assert_eq!(
        outcomes(&what_if(&world, "wait 10m then apply -f other.json")),
        ["pending", "pending", "pending", "scheduled"]
    );
    assert_eq!(
        outcomes(&what_if(&world, "add node --like a")),
        ["scheduled"; 3]
    );
}

#[test]
fn the_missing_member_lands_all_three() {
    let world = gang(3, &["m-1", "m-2"], json!({"minMember": 3}));
    let short = what_if(&world, "");
    assert_eq!(outcomes(&short), ["pending"; 2]);
    assert!(
        entry(&short, "m-1")["message"]
            .as_str()
            .unwrap()
            .contains("current pods number: 2, minMember of group: 3")
    );
    let whole = what_if(&world, "apply -f third.json");
    assert_eq!(outcomes(&whole), ["scheduled"; 3]);
    assert_includes(entry(&whole, "m-1"), json!({"at": 0}));
}

#[test]
fn too_few_resources_in_all_stop_it_early() {
    let report = what_if(
        &gang(
            3,
            &["m-1"],
            json!({"minMember": 1, "minResources": {"cpu": 5}}),
        ),
        "",
    );
    assert_includes(
        entry(&report, "m-1"),
        json!({"outcome": "pending", "cause": "resource gap: map[cpu:2]"}),
    );
}

#[test]
fn a_gang_without_the_plugin_is_pointed_out() {
    let world = gang(2, &["m-1", "m-2", "m-3"], json!({"minMember": 3}));
    assert_warns(&world.json("what-if"), "does not run Coscheduling");
    assert_warns(&world.json("explain m-1"), "does not run Coscheduling");
    assert!(
        !what_if(&world, "")["warnings"]
            .to_string()
            .contains("PodGroup")
    );
}

#[test]
fn a_pod_group_of_another_api_group_is_not_taken_for_ours() {
    let theirs = json!({"apiVersion": "scheduling.volcano.sh/v1beta1", "kind": "PodGroup", "metadata": {"name": "train"}});
    let world =
        gang(1, &[], json!({})).file("cluster.json", &[node("a", 1), theirs, member("m-1")]);
    assert_warns(
        &world.json("--scheduler-config config.yaml explain m-1"),
        "of the API group scheduling.x-k8s.io",
    );
}

#[test]
fn another_schedulers_gang_is_pointed_out_even_from_a_snapshot() {
    let old = labelled(
        pod("old", "1"),
        json!({"pod-group.scheduling.sigs.k8s.io": "train"}),
    );
    let volcano = with(
        pod("volcano", "1"),
        json!({"metadata": {"annotations": {"scheduling.k8s.io/group-name": "train"}}}),
    );
    let world = World::new(&[node("a", 2), old, volcano]);
    world.run("snapshot saved.json").expect_status(0);
    let report = world
        .0
        .run("--snapshot saved.json -o json what-if")
        .expect_status(0)
        .json();
    assert_warns(&report, "pod-group.scheduling.sigs.k8s.io are not modelled");
    assert_warns(&report, "scheduling.k8s.io/group-name are not modelled");
}
