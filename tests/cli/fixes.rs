//! The fixes that `explain` offers.

use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};
use serde_json::{Value, json};

use crate::{
    conformance::{cases, command_line},
    fixtures::{World, assert_includes, labelled, node, on, pod, spec, with, workload},
    support::{BINARY, Output, Sandbox, elements, find},
};

/// Replays every fix of the case's unschedulable pods. For each pod: does it have a fix, and is that a last resort?
fn replay(case: &Value) -> Vec<(bool, bool)> {
    let sandbox = Sandbox::new();
    let line = command_line(case, "served", &sandbox);
    let options = &line[..line.iter().position(|word| *word == "explain").unwrap()];
    let run =
        |words: &[&str]| Output::of(sandbox.command(BINARY).args(options).args(words), "").expect_status(0).json();
    let report = run(&["explain", "-A"]);
    let stuck = elements(&report["pods"]).iter().filter(|pod| pod["verdict"] == "unschedulable");
    let replayed = stuck.map(|pod| {
        for fix in elements(&pod["fixes"]) {
            let steps = elements(&fix["steps"]).iter().flat_map(|step| ["then", step.as_str().unwrap()]).skip(1);
            let result = run(&["what-if"].into_iter().chain(steps).collect::<Vec<_>>());
            let outcome = &find(&result["pods"], "pod", pod["pod"].as_str().unwrap()).unwrap()["outcome"];
            assert_eq!(outcome, "scheduled", "{} {}: {fix:#}", case["name"], pod["pod"]);
        }
        (!elements(&pod["fixes"]).is_empty(), pod["fixes"][0]["cost"].to_string().contains("a last resort"))
    });
    replayed.collect()
}

#[test]
fn every_fix_of_a_recorded_pod_works_and_nine_in_ten_get_one() {
    let suites = ["core", "core-1.33", "core-1.35", "profiles", "preemption", "volumes", "devices"];
    let cases: Vec<_> = suites
        .into_iter()
        .flat_map(cases)
        .filter(|case| case["answers"].to_string().contains("\"unschedulable\""))
        .collect();
    let pods: Vec<_> = cases.par_iter().flat_map_iter(replay).collect();
    let (fixed, last_resorts) = (pods.iter().filter(|pod| pod.0).count(), pods.iter().filter(|pod| pod.1).count());
    println!("{fixed} of {} pods get a fix; for {last_resorts} it is a last resort", pods.len());
    assert!(fixed * 10 >= pods.len() * 9 && fixed > 0, "{fixed} of {}", pods.len());
}

fn fixes(objects: &[Value]) -> Value {
    World::new(objects).json("explain")["pods"][0]["fixes"].clone()
}

#[test]
fn the_largest_request_that_fits_comes_before_a_new_node() {
    let expected =
        json!([{"steps": ["set resources pod/big -n default --requests=cpu=1500m"]}, {"steps": ["add node --like a"]}]);
    assert_includes(&fixes(&[node("a", 4), on("a", pod("old", "2500m")), pod("big", "3")]), expected);
}

#[test]
fn a_near_miss_in_a_selector_is_named() {
    let found = fixes(&[
        labelled(node("a", 4), json!({"pool": "general"})),
        spec(pod("p", "1"), json!({"nodeSelector": {"pool": "genral"}})),
    ]);
    assert_eq!(found[0]["summary"], "Select pool=general, since no node has genral");
}

#[test]
fn a_pair_is_offered_where_no_one_change_is_enough() {
    let found =
        fixes(&[spec(node("a", 2), json!({"taints": [{"key": "gpu", "effect": "NoSchedule"}]})), pod("p", "3")]);
    assert_includes(&found, json!([{"summary": "Tolerate gpu:NoSchedule, and request 2 cpu"}]));
}

#[test]
fn a_priority_says_whom_it_preempts() {
    let class = json!({"apiVersion": "scheduling.k8s.io/v1", "kind": "PriorityClass", "metadata": {"name": "high"}, "value": 9});
    let found = fixes(&[node("a", 2), class, on("a", pod("old", "2")), pod("p", "2")]);
    assert_includes(&found[1], json!({"summary": "Give it the priority class high", "cost": "preempts default/old"}));
}

#[test]
fn a_fix_is_aimed_at_the_workload_and_fits_all_its_replicas() {
    let recreate = json!({"spec": {"strategy": {"type": "Recreate"}}});
    let world = World::new(&[node("a", 4), with(workload("Deployment", "web", 4, "5"), recreate)]);
    let report = world.json("explain");
    assert_eq!(
        report["pods"][3]["fixes"][0]["steps"],
        json!(["set resources deployment/web -n default --requests=cpu=1"])
    );
}
