//! Controllers, and the steps that drive them. The counts at the end are held against a real cluster in `conformance`.

mod controllers;

use serde_json::{Value, json};

use crate::{
    fixtures::{
        World, assert_includes, assert_warns, entry, labelled, node, on, owned_by, pod, spec, with,
        workload,
    },
    support::elements,
};

#[track_caller]
fn assert_workload(world: &World, steps: &str, expected: Value) {
    assert_includes(
        &world.json(&format!("what-if {steps}"))["workloads"][0],
        expected,
    );
}

fn budget(spec: Value) -> Value {
    let spec = with(spec, json!({"selector": {"matchLabels": {"app": "web"}}}));
    json!({"apiVersion": "policy/v1", "kind": "PodDisruptionBudget", "metadata": {"name": "web"}, "spec": spec})
}

#[test]
fn a_rollout_keeps_within_its_limits_whatever_they_are() {
    let mut dice = fastrand::Rng::with_seed(4);
    for _ in 0..25 {
        let (replicas, surge, cpu) = (dice.u32(1..9), dice.u32(0..3), dice.u32(9..12));
        let unavailable = dice.u32(u32::from(surge == 0)..4);
        let limits = json!({"strategy": {"rollingUpdate": {"maxSurge": surge, "maxUnavailable": unavailable}}});
        let world = World::new(&[
            node("a", cpu),
            spec(workload("Deployment", "web", replicas, "1"), limits),
        ]);
        let lowest = replicas.saturating_sub(unavailable);
        assert_workload(
            &world,
            "rollout restart deploy/web",
            json!({"running": replicas, "pending": 0, "rollout": "complete", "lowestAvailable": lowest}),
        );
    }
}

#[test]
fn a_hung_rollout_says_what_it_waits_for() {
    let world = World::new(&[node("a", 4), workload("Deployment", "web", 2, "1")]);
    let output = world
        .run("what-if set resources deploy/web --requests cpu=5")
        .expect_status(0);
    assert!(
        output
            .stdout
            .contains("The rollout of default/deployment/web hangs")
            && output.stdout.contains("the largest node has 4"),
        "{output}"
    );
}

#[test]
fn a_partition_holds_a_statefulset_without_hanging_it() {
    let world = World::new(&[
        node("a", 4),
        spec(
            workload("StatefulSet", "db", 3, "1"),
            json!({"updateStrategy": {"rollingUpdate": {"partition": 2}}}),
        ),
    ]);
    let report = world.json("what-if set image sts/db main=example.com/app:2");
    assert_includes(
        &report,
        json!({"pods": [{"pod": "default/db-2", "outcome": "scheduled"}], "workloads": [{"rollout": "held"}]}),
    );
}

#[test]
fn a_surging_daemonset_never_loses_a_pod() {
    let surging =
        json!({"updateStrategy": {"rollingUpdate": {"maxSurge": 1, "maxUnavailable": 0}}});
    let world = World::new(&[
        node("a", 2),
        node("b", 2),
        spec(workload("DaemonSet", "agent", 0, "1"), surging),
    ]);
    assert_workload(
        &world,
        "rollout restart ds/agent",
        json!({"running": 2, "lowestAvailable": 2, "rollout": "complete"}),
    );
}

#[test]
fn an_unchanged_template_survives_a_snapshot_and_a_changed_env_does_not() {
    let web = |mode: &str| {
        let mut web = workload("Deployment", "web", 2, "1");
        web["spec"]["template"]["spec"]["containers"][0]["env"] =
            json!([{"name": "MODE", "value": mode}]);
        web
    };
    let world = World::new(&[node("a", 4), web("slow")])
        .file("same.json", &[web("slow")])
        .file("other.json", &[web("fast")]);
    world.run("snapshot saved.json").expect_status(0);
    for (file, rollout) in [("same.json", "none"), ("other.json", "complete")] {
        let report = world
            .0
            .run(&format!(
                "--snapshot saved.json -o json what-if apply -f {file}"
            ))
            .json();
        assert_eq!(report["workloads"][0]["rollout"], rollout);
    }
}

#[test]
fn a_deployment_finds_its_pods_without_their_replica_set() {
    let running = |name| on("a", owned_by("ReplicaSet", "web-6d4", pod(name, "1")));
    let world = World::new(&[
        node("a", 4),
        workload("Deployment", "web", 2, "1"),
        running("web-1"),
        running("web-2"),
    ]);
    let report = world.json("what-if scale deploy/web --replicas 3");
    assert_includes(
        &report,
        json!({"pods": [{"outcome": "scheduled"}], "workloads": [{"running": 3}]}),
    );
}

#[test]
fn a_scale_down_spares_the_costly_pod() {
    let running = |name| on("a", owned_by("ReplicaSet", "web", pod(name, "1")));
    let costly = with(
        running("web-2"),
        json!({"metadata": {"annotations": {"controller.kubernetes.io/pod-deletion-cost": "9"}}}),
    );
    let report = World::new(&[
        node("a", 4),
        workload("ReplicaSet", "web", 2, "1"),
        running("web-1"),
        costly,
    ])
    .json("what-if scale rs/web --replicas 1");
    assert_includes(
        &report,
        json!({"pods": [{"pod": "default/web-1", "outcome": "removed"}]}),
    );
}

#[test]
fn an_unknown_kind_with_a_template_does_not_pass_unseen() {
    let rollout = with(
        workload("CloneSet", "web", 3, "1"),
        json!({"apiVersion": "apps.kruise.io/v1alpha1"}),
    );
    let report = World::new(&[node("a", 2)])
        .file("new.json", &[rollout])
        .json("what-if apply -f new.json");
    assert_includes(
        &report,
        json!({"workloads": [{"workload": "default/cloneset/web", "running": 2, "pending": 1}]}),
    );
    assert_warns(&report, "CloneSet is not modelled");
}

#[test]
fn a_cron_job_runs_once() {
    let once = spec(pod("nightly", "1"), json!({"restartPolicy": "Never"}));
    let template = json!({"spec": {"parallelism": 3, "template": {"spec": once["spec"]}}});
    let cron = json!({"apiVersion": "batch/v1", "kind": "CronJob", "metadata": {"name": "nightly"}, "spec": {"jobTemplate": template}});
    assert_workload(
        &World::new(&[node("a", 2)]).file("new.json", &[cron]),
        "apply -f new.json",
        json!({"running": 2, "pending": 1}),
    );
}

#[test]
fn an_injected_sidecar_is_borrowed_with_a_warning() {
    let mut live = with(
        on("a", owned_by("ReplicaSet", "web", pod("web-1", "1"))),
        json!({"metadata": {"uid": "1"}}),
    );
    live["spec"]["containers"]
        .as_array_mut()
        .unwrap()
        .push(json!({"name": "proxy", "resources": {"requests": {"cpu": "1"}}}));
    let report = World::new(&[node("a", 3), workload("ReplicaSet", "web", 1, "1"), live])
        .json("what-if scale rs/web --replicas 2");
    assert_includes(
        &report,
        json!({"workloads": [{"running": 1, "pending": 1}]}),
    );
    assert_warns(&report, "(proxy)");
}

#[test]
fn a_drain_names_the_budget_that_holds_it_and_the_bare_pods_that_it_loses() {
    let world = World::new(&[
        node("a", 4),
        workload("Deployment", "web", 1, "1"),
        budget(json!({"minAvailable": 1})),
        on("a", pod("bare", "1")),
    ]);
    assert!(
        world.json("what-if drain a")["steps"][0]["reason"]
            .as_str()
            .unwrap()
            .contains("without --force (default/bare)")
    );
    let output = world.run("what-if drain a --force");
    assert!(
        output
            .stdout
            .contains("the budget default/web allows no disruption")
            && output.stdout.contains("no controller: default/bare"),
        "{output}"
    );
}

#[test]
fn an_upgrade_of_a_full_pool_needs_its_surge() {
    let pooled = |name| labelled(node(name, 2), json!({"pool": "main"}));
    let world = World::new(&[
        pooled("a"),
        pooled("b"),
        workload("Deployment", "web", 4, "1"),
        budget(json!({"maxUnavailable": 1})),
    ]);
    assert_includes(
        &world.json("what-if upgrade -l pool=main --surge 0"),
        json!({"steps": [{"status": "blocked"}]}),
    );
    let report = world.json("what-if upgrade -l pool=main --surge 1");
    assert_includes(
        &report,
        json!({"steps": [{"status": "done"}], "workloads": [{"running": 4, "lowestAvailable": 3}]}),
    );
    assert_eq!(
        elements(&report["nodes"])
            .iter()
            .filter(|node| !node["after"].is_null())
            .count(),
        2
    );
}

#[test]
fn a_pending_pods_fixed_field_is_changed_by_creating_it_anew() {
    let world = World::new(&[node("a", 2), pod("big", "3")]);
    let patch = r#"patch pod big --type json -p '[{"op":"replace","path":"/spec/containers/0/resources/requests/cpu","value":"2"}]'"#;
    for step in ["set resources pod/big --requests cpu=2", patch] {
        let report = world.json(&format!("what-if {step}"));
        assert_includes(entry(&report, "big"), json!({"outcome": "scheduled"}));
        assert_warns(&report, "created anew");
    }
}

#[test]
fn explain_takes_workloads_and_files() {
    let world = World::new(&[node("a", 2), workload("Deployment", "web", 3, "1")])
        .file("new.json", &[workload("StatefulSet", "db", 3, "0")]);
    assert_includes(
        &world.json("explain deploy/web"),
        json!({"pods": [{"verdict": "unschedulable"}]}),
    );
    assert_includes(
        &world.json("explain -f new.json"),
        json!({"pods": [{"pod": "default/db-0", "verdict": "fits"}]}),
    );
    assert!(
        world
            .run("explain deploy/wbe")
            .expect_status(2)
            .stderr
            .contains("Did you mean \"web\"?")
    );
}

#[test]
fn a_new_pod_does_not_take_the_name_of_one_that_has_left() {
    let line = "--snapshot examples/apps.yaml what-if upgrade -l pool=main --surge 0";
    let output = crate::support::Sandbox::in_testdata()
        .run(line)
        .expect_status(0);
    assert!(
        output
            .stdout
            .contains("9 running pods are removed and recreated."),
        "{output}"
    );
}

#[test]
fn validate_cannot_pass_on_skipped_steps_a_mistyped_scheduler_or_a_removed_api() {
    let mistyped = spec(pod("p", "1"), json!({"schedulerName": "defualt-scheduler"}));
    let removed = with(
        workload("Deployment", "old", 1, "1"),
        json!({"apiVersion": "extensions/v1beta1"}),
    );
    let world = World::new(&[node("a", 4), on("a", pod("bare", "1"))])
        .file("typo.json", &[mistyped])
        .file("old.json", &[removed]);
    world
        .run("validate --fail-on pending drain a")
        .expect_status(0);
    world
        .run("validate --fail-on pending drain a then cordon a")
        .expect_status(1);
    world.run("validate -f typo.json").expect_status(1);
    assert!(
        world
            .run("validate -f old.json")
            .expect_status(1)
            .stdout
            .contains("use apps/v1")
    );
}

#[test]
fn a_pod_that_is_relabelled_out_of_its_workload_stays_and_is_replaced() {
    let world = World::new(&[node("a", 4), workload("Deployment", "web", 3, "1")]);
    let report = world.json("what-if label pods -l app=web app=debug --overwrite");
    assert_includes(&report["workloads"][0], json!({"running": 1, "pending": 2}));
}

#[test]
fn a_drain_that_takes_a_job_past_its_backoff_limit_is_warned_of() {
    let job = |limit: u32| {
        let pods = json!({"parallelism": 2, "backoffLimit": limit, "template": {"spec": {"restartPolicy": "Never"}}});
        with(
            workload("Job", "batch", 1, "1"),
            json!({"apiVersion": "batch/v1", "spec": pods}),
        )
    };
    assert_warns(
        &World::new(&[node("a", 4), job(1)]).json("what-if drain a"),
        "past their backoffLimit",
    );
    assert_eq!(
        World::new(&[node("a", 4), job(2)]).json("what-if drain a")["warnings"],
        json!([])
    );
}
