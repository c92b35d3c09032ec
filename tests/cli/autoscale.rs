//! `--autoscale`, and the warning on clusters that have an autoscaler.

use serde_json::{Value, json};

use crate::{
    fixtures::{
        World, ZONE, assert_includes, assert_warns, entry, labelled, node, on, pod, spec, with,
        workload,
    },
    plan::{backlog, full_node_and, gang, guarded_by_budget, pending},
    support::Sandbox,
};

/// How many nodes are added, and how many pods are left pending.
#[track_caller]
fn outcome(world: &World, line: &str) -> (u64, usize) {
    let report = world.json(line);
    (report["nodesAdded"].as_u64().unwrap(), pending(&report))
}

#[test]
fn it_adds_just_the_nodes_that_help() {
    for (pods, nodes) in [(0, 0), (1, 1), (9, 3), (203, 51)] {
        let world = full_node_and(
            backlog("web", pods, "1")
                .into_iter()
                .chain([pod("huge", "5")]),
        );
        assert_eq!(outcome(&world, "what-if --autoscale a"), (nodes, 1));
    }
}

#[test]
fn small_pods_are_not_spread_thin_ahead_of_large_ones() {
    let world = full_node_and(
        backlog("small", 40, "100m")
            .into_iter()
            .chain(backlog("large", 3, "4")),
    );
    assert_eq!(outcome(&world, "what-if --autoscale a"), (4, 0));
}

#[test]
fn it_stops_at_the_maximum_and_says_so() {
    let world = full_node_and(backlog("web", 20, "1"));
    assert_eq!(outcome(&world, "what-if --autoscale a:3"), (3, 8));
    assert!(
        world
            .run("what-if --autoscale a:3")
            .stdout
            .contains("Autoscaling adds 3 nodes like a (its maximum).")
    );
}

#[test]
fn later_groups_serve_what_earlier_ones_cannot() {
    let world = full_node_and(backlog("web", 8, "4").into_iter().chain([pod("huge", "6")]))
        .file("big.json", &[node("big", 6)]);
    let report = world.json("what-if --autoscale a --autoscale big.json");
    assert_includes(&report, json!({"nodeGroups": [{"added": 8}, {"added": 1}]}));
}

#[test]
fn zones_grow_together_for_a_spread() {
    let rule = json!({"maxSkew": 1, "topologyKey": ZONE, "whenUnsatisfiable": "DoNotSchedule", "labelSelector": {"matchLabels": {"app": "web"}}});
    let pods = backlog("web", 60, "1")
        .into_iter()
        .map(|pod| spec(pod, json!({"topologySpreadConstraints": [rule]})));
    let nodes = ["a", "b", "c"].map(|name| labelled(node(name, 2), json!({ZONE: name})));
    let world = World::new(&nodes.into_iter().chain(pods).collect::<Vec<_>>());
    assert_eq!(
        outcome(&world, "what-if --autoscale a --autoscale b --autoscale c"),
        (27, 0)
    );
}

#[test]
fn a_gang_gets_all_its_nodes_or_none() {
    assert_eq!(
        outcome(
            &gang(),
            "--scheduler-config config.yaml what-if --autoscale a"
        ),
        (5, 0)
    );
    assert_eq!(
        outcome(
            &gang(),
            "--scheduler-config config.yaml what-if --autoscale a:4"
        ),
        (0, 5)
    );
}

#[test]
fn a_waiting_drain_gets_its_nodes() {
    let report = guarded_by_budget().json("what-if drain a --autoscale small.json");
    assert_includes(
        &report,
        json!({"nodesAdded": 3, "steps": [{"status": "done"}]}),
    );
}

#[test]
fn validate_passes_where_new_nodes_make_room() {
    let world = guarded_by_budget();
    world
        .run("validate drain a --autoscale small.json:2")
        .expect_status(1);
    let report = world.json("validate drain a --autoscale small.json");
    assert_includes(
        &report,
        json!({"passed": true, "scenarios": [{"nodesAdded": 3}]}),
    );
}

#[test]
fn resilience_counts_the_nodes_that_each_loss_needs() {
    let world = guarded_by_budget();
    let report = world.json("resilience --delete --autoscale small.json");
    assert_includes(
        &report,
        json!({"nodesAdded": 0, "domains": [{"survives": true, "nodesAdded": 3}]}),
    );
    let capped = world
        .run("resilience --delete --autoscale small.json:2")
        .expect_status(1)
        .stdout;
    assert!(
        capped.contains("at most 2 nodes, to make up for a") && capped.contains("a maximum"),
        "{capped}"
    );
    assert!(
        capped.contains("--autoscale small.json:2 what-if delete node a"),
        "{capped}"
    );
}

#[test]
fn a_zone_that_is_lost_gets_no_new_node() {
    let zoned = |name| labelled(node(name, 4), json!({ZONE: format!("zone-{name}")}));
    let world = World::new(&[
        zoned("a"),
        zoned("b"),
        workload("Deployment", "web", 8, "1"),
    ]);
    let by_zone = |flags: &str| world.run(&format!("resilience --by {ZONE} {flags}"));
    by_zone("--autoscale a").expect_status(1);
    by_zone("--autoscale a --autoscale b").expect_status(0);
    by_zone("--autoscale a --drain").expect_status(0);
}

#[test]
fn a_pod_that_lands_anyway_gets_no_node() {
    let world = full_node_and([pod("web", "1")]);
    assert_eq!(
        outcome(&world, "what-if --autoscale a delete pod filler"),
        (0, 0)
    );
    let line = "--snapshot examples/skew.yaml --kube-version 1.33 --feature-gates SchedulerQueueingHints=false \
                -o json what-if --autoscale a taint node c retired=true:NoSchedule";
    let report = Sandbox::in_testdata().run(line).expect_status(0).json();
    assert_includes(
        &report,
        json!({"nodesAdded": 0, "pods": [{"outcome": "stranded"}]}),
    );
}

#[test]
fn the_template_outlives_its_node_and_devices() {
    let api = "resource.k8s.io/v1";
    let pool = json!({"name": "a", "generation": 1, "resourceSliceCount": 1});
    let slice = json!({"driver": "gpu.example.com", "nodeName": "a", "pool": pool, "devices": [{"name": "gpu-0"}]});
    let request =
        json!({"devices": {"requests": [{"name": "gpu", "exactly": {"deviceClassName": "gpu"}}]}});
    let object = |kind, spec: Value| json!({"apiVersion": api, "kind": kind, "metadata": {"name": "gpu"}, "spec": spec});
    let user = spec(
        pod("train", "1"),
        json!({"resourceClaims": [{"name": "gpu", "resourceClaimName": "gpu"}]}),
    );
    let objects = [
        node("a", 4),
        object("ResourceSlice", slice),
        object("DeviceClass", json!({})),
        object("ResourceClaim", request),
    ];
    let report = World::new(&objects)
        .file("pod.json", &[user])
        .json("what-if --autoscale a delete node a then apply -f pod.json");
    assert_includes(
        entry(&report, "train"),
        json!({"outcome": "scheduled", "node": "a-new-1"}),
    );
}

#[test]
fn it_leaves_seeding_and_other_commands_alone() {
    let world = World::new(&[node("a", 4), workload("Deployment", "web", 5, "1")]);
    assert_includes(
        &world.json("what-if --autoscale a"),
        json!({"nodesAdded": 1, "pods": [{"wasPending": true}]}),
    );
    assert_includes(
        &world.json("plan --like a --autoscale a"),
        json!({"nodesNeeded": 1}),
    );
    let report = world.json("explain --autoscale a");
    assert_includes(&report, json!({"pods": [{"verdict": "unschedulable"}]}));
    assert_warns(&report, "--autoscale is ignored");
}

#[test]
fn bad_templates_are_refused() {
    let world = full_node_and([]).file("none.json", &[pod("web", "1")]);
    for (value, words) in [
        ("b", "b"),
        ("a:many", "MAX"),
        ("a:-1", "MAX"),
        (":3", "name a node"),
        ("none.json", "one Node"),
    ] {
        assert!(
            world
                .run(&format!("what-if --autoscale {value}"))
                .expect_status(2)
                .stderr
                .contains(words)
        );
    }
}

#[test]
fn marks_on_nodes_give_a_warning_and_survive_a_snapshot() {
    let label = |key: &str, value: &str| json!({"metadata": {"labels": {key: value}}});
    let taint =
        json!({"key": "DeletionCandidateOfClusterAutoscaler", "effect": "PreferNoSchedule"});
    let annotation = json!({"cluster-autoscaler.kubernetes.io/scale-down-disabled": "true"});
    for (mark, name) in [
        (label("karpenter.sh/nodepool", "default"), "Karpenter"),
        (
            label("eks.amazonaws.com/compute-type", "auto"),
            "EKS Auto Mode",
        ),
        (
            label("cloud.google.com/gke-nodepool", "nap-x1"),
            "GKE node auto-provisioning",
        ),
        (
            json!({"metadata": {"annotations": annotation}}),
            "the cluster autoscaler",
        ),
        (
            json!({"spec": {"taints": [taint]}}),
            "the cluster autoscaler",
        ),
    ] {
        let nodes = [
            node("static", 1),
            with(node("tiny", 1), mark.clone()),
            with(node("x", 4), mark),
        ];
        let pods = [
            on("x", pod("filler", "3")),
            pod("web", "2"),
            pod("fits", "1"),
        ];
        let world = World::new(&[nodes, pods].concat());
        world.run("snapshot saved.json").expect_status(0);
        for command in ["explain", "what-if"] {
            let report = world
                .0
                .run(&format!("--snapshot saved.json -o json {command}"))
                .json();
            assert_warns(&report, name);
            assert_warns(
                &report,
                "`what-if --autoscale x` adds nodes like that one: default/web.",
            );
        }
        assert_includes(
            &world.json("what-if --autoscale tiny"),
            json!({"warnings": []}),
        );
    }
}

#[test]
fn a_managed_pool_alone_is_no_mark() {
    let pools = json!({"cloud.google.com/gke-nodepool": "main", "eks.amazonaws.com/nodegroup": "main", "kubernetes.azure.com/agentpool": "main"});
    let world = World::new(&[labelled(node("a", 1), pools), pod("web", "2")]);
    assert_includes(&world.json("what-if"), json!({"warnings": []}));
}
