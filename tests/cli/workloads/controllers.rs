//! The finer rules of the workload controllers, and the autoscalers of pods.

use serde_json::{Value, json};

use crate::{
    fixtures::{
        HOST, World, assert_includes, assert_warns, entry, labelled, node, on, owned_by, pod,
        requiring, spec, term, with, workload,
    },
    support::{elements, find},
};

#[track_caller]
fn assert_workload(world: &World, steps: &str, name: &str, expected: Value) -> Value {
    let report = world.json(&format!("what-if {steps}"));
    let Some(state) = find(&report["workloads"], "workload", &format!("default/{name}")) else {
        panic!("no {name} in {report:#}")
    };
    assert_includes(state, expected);
    report
}

fn served(object: Value) -> Value {
    let uid = format!("uid-{}", object["metadata"]["name"].as_str().unwrap());
    with(object, json!({"metadata": {"uid": uid}}))
}

fn running(node: &str, kind: &str, owner: &str, pod: Value) -> Value {
    let status = json!({"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]});
    served(with(
        on(node, owned_by(kind, owner, pod)),
        json!({"status": status}),
    ))
}

fn hpa(version: &str, min: u32, max: u32) -> Value {
    let target = json!({"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"});
    json!({
        "apiVersion": format!("autoscaling/{version}"), "kind": "HorizontalPodAutoscaler", "metadata": {"name": "web"},
        "spec": {"scaleTargetRef": target, "minReplicas": min, "maxReplicas": max},
    })
}

fn scaled_object(bounds: Value) -> Value {
    let triggers = json!([{"type": "rabbitmq", "metadata": {"host": "amqp://user:hunter2@queue"}}]);
    json!({
        "apiVersion": "keda.sh/v1alpha1", "kind": "ScaledObject", "metadata": {"name": "web"},
        "spec": with(bounds, json!({"scaleTargetRef": {"name": "web"}, "triggers": triggers})),
    })
}

fn rollout(replicas: u32, strategy: Value) -> Value {
    with(
        workload("Rollout", "web", replicas, "1"),
        json!({"apiVersion": "argoproj.io/v1alpha1", "spec": {"strategy": strategy}}),
    )
}

fn job(fields: Value, pod: Value) -> Value {
    let template = json!({"spec": with(pod["spec"].clone(), json!({"restartPolicy": "Never"}))});
    json!({"apiVersion": "batch/v1", "kind": "Job", "metadata": {"name": "work"}, "spec": with(fields, json!({"template": template}))})
}

/// A StatefulSet whose pods each have a claim of 1Gi, and the class that provides them.
fn with_claims(set: Value) -> [Value; 2] {
    let claim = json!({"storageClassName": "disk", "accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}});
    let class = json!({
        "apiVersion": "storage.k8s.io/v1", "kind": "StorageClass", "metadata": {"name": "disk"},
        "provisioner": "disk.example.com", "volumeBindingMode": "WaitForFirstConsumer",
    });
    let templates = json!([{"metadata": {"name": "data"}, "spec": claim}]);
    [spec(set, json!({"volumeClaimTemplates": templates})), class]
}

#[test]
fn an_autoscaler_keeps_any_count_but_zero_within_its_bounds() {
    let mut dice = fastrand::Rng::with_seed(11);
    for round in 0..12 {
        let min = dice.u32(1..5);
        let max = min + dice.u32(0..4);
        let asked = round % 10;
        let version = ["v1", "v2"][dice.usize(0..2)];
        let web = workload("Deployment", "web", min, "1");
        let world = World::new(&[node("a", 20), web, hpa(version, min, max)]);
        let expected = if asked == 0 { 0 } else { asked.clamp(min, max) };
        let report = assert_workload(
            &world,
            &format!("scale deploy/web --replicas {asked}"),
            "deployment/web",
            json!({"running": expected}),
        );
        let is_told = report["warnings"]
            .to_string()
            .contains("HorizontalPodAutoscaler takes");
        assert_eq!(is_told, expected != asked, "{report:#}");
    }
}

#[test]
fn peak_goes_to_the_maximum_unless_the_workload_is_switched_off() {
    let web = workload("Deployment", "web", 2, "1");
    let other = workload("Deployment", "other", 0, "1");
    let world = World::new(&[node("a", 4), web, other, hpa("v2", 2, 6)]);
    for step in ["peak", "peak deploy/web", "peak hpa/web"] {
        assert_workload(
            &world,
            step,
            "deployment/web",
            json!({"running": 4, "pending": 2}),
        );
    }
    let steps = "scale deploy/web --replicas 0 then peak";
    let report = assert_workload(&world, steps, "deployment/web", json!({"running": 0}));
    assert_warns(&report, "does not act at zero replicas");
    let output = world.run("what-if peak deploy/other").expect_status(2);
    assert!(
        output.stderr.contains("HorizontalPodAutoscaler"),
        "{output}"
    );
}

#[test]
fn keda_scales_from_zero_and_keeps_its_triggers_out_of_a_snapshot() {
    let web = workload("Deployment", "web", 0, "1");
    let idle = scaled_object(json!({"maxReplicaCount": 5}));
    let busy = scaled_object(json!({"minReplicaCount": 2}));
    let annotations = json!({"autoscaling.keda.sh/paused-replicas": "1"});
    let paused = with(
        busy.clone(),
        json!({"metadata": {"annotations": annotations}}),
    );
    let world = World::new(&[node("a", 8), web, idle])
        .file("busy.json", &[busy])
        .file("paused.json", &[paused]);
    for (steps, running) in [
        ("peak", 5),
        ("apply -f busy.json", 2),
        ("apply -f paused.json then peak", 1),
    ] {
        assert_workload(&world, steps, "deployment/web", json!({"running": running}));
    }
    world.run("snapshot saved.json").expect_status(0);
    let saved = world.0.read("saved.json");
    assert!(
        saved.contains("maxReplicaCount") && !saved.contains("hunter2"),
        "{saved}"
    );
}

#[test]
fn an_argo_rollout_needs_the_room_that_its_strategy_takes() {
    let tight = json!({"canary": {"maxSurge": 0, "maxUnavailable": 2}});
    let routed = json!({"canary": {"trafficRouting": {"nginx": {"stableIngress": "web"}}}});
    let blue_green = json!({"blueGreen": {"activeService": "web"}});
    for (strategy, cpu, expected) in [
        (
            &tight,
            4,
            json!({"rollout": "complete", "lowestAvailable": 2}),
        ),
        (
            &blue_green,
            8,
            json!({"rollout": "complete", "lowestAvailable": 4}),
        ),
        (&blue_green, 7, json!({"rollout": "hung", "pending": 1})),
        (&routed, 7, json!({"rollout": "hung", "pending": 1})),
    ] {
        let world = World::new(&[node("a", cpu), rollout(4, strategy.clone())]);
        assert_workload(
            &world,
            "set image rollout/web main=app:2",
            "rollout/web",
            expected,
        );
    }
}

#[test]
fn an_argo_rollout_follows_the_template_of_its_workload_ref() {
    let reference = json!({"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"});
    let follower = spec(
        rollout(3, json!({"blueGreen": {}})),
        json!({"template": null, "workloadRef": reference}),
    );
    let source = workload("Deployment", "web", 0, "1");
    let world = World::new(&[node("a", 4), source.clone()])
        .file("new.json", std::slice::from_ref(&follower));
    assert_workload(
        &world,
        "apply -f new.json",
        "rollout/web",
        json!({"running": 3}),
    );

    let world =
        World::new(&[node("a", 4), source, follower.clone()]).file("same.json", &[follower]);
    let expected = json!({"rollout": "hung", "running": 4, "pending": 2});
    assert_workload(
        &world,
        "set image deploy/web main=app:2",
        "rollout/web",
        expected,
    );
    let expected = json!({"rollout": "none", "running": 3, "pending": 0});
    assert_workload(&world, "apply -f same.json", "rollout/web", expected);
}

#[test]
fn a_jobs_pods_carry_its_name_and_uid() {
    for label in ["job-name", "batch.kubernetes.io/controller-uid"] {
        let selector = json!({"matchExpressions": [{"key": label, "operator": "Exists"}]});
        let apart = json!({"labelSelector": selector, "topologyKey": HOST});
        let pod = requiring("podAntiAffinity", &[apart], pod("work", "1"));
        let world = World::new(&[node("a", 8), node("b", 8)])
            .file("job.json", &[job(json!({"parallelism": 3}), pod)]);
        assert_workload(
            &world,
            "apply -f job.json",
            "job/work",
            json!({"running": 2, "pending": 1}),
        );
    }
}

#[test]
fn an_indexed_job_works_on_the_lowest_indexes_that_are_left() {
    let fields = json!({"parallelism": 0, "completions": 9, "completionMode": "Indexed"});
    let status = json!({"succeeded": 4, "completedIndexes": "0,2-4"});
    let job = served(with(
        job(fields, pod("work", "1")),
        json!({"status": status}),
    ));
    let report = World::new(&[node("a", 8), job])
        .json(r#"what-if patch job work -p '{"spec":{"parallelism":3}}'"#);
    let names = elements(&report["pods"])
        .iter()
        .map(|it| it["pod"].as_str().unwrap());
    let mut indexes: Vec<_> = names.filter_map(|name| name.split('-').nth(1)).collect();
    indexes.sort_unstable();
    assert_eq!(indexes, ["1", "5", "6"]);
}

#[test]
fn a_statefulset_makes_no_pod_until_the_quota_allows_its_claim() {
    let quota = json!({"apiVersion": "v1", "kind": "ResourceQuota", "metadata": {"name": "team"}, "spec": {"hard": {"requests.storage": "2Gi"}}});
    let [set, class] = with_claims(workload("StatefulSet", "db", 1, "1"));
    let world = World::new(&[node("a", 8), quota, class, set]);
    let grow = "scale sts/db --replicas 3";
    assert_workload(
        &world,
        grow,
        "statefulset/db",
        json!({"running": 2, "pending": 0}),
    );
    let verdict = world
        .run(&format!("-o json validate {grow}"))
        .expect_status(1)
        .json();
    assert!(
        verdict["scenarios"][0]["findings"]
            .to_string()
            .contains("exceeded quota: team"),
        "{verdict:#}"
    );
    let steps = format!("{grow} then delete quota team");
    assert_workload(&world, &steps, "statefulset/db", json!({"running": 3}));
}

#[test]
fn a_claim_is_held_while_its_pod_runs_and_is_then_made_again() {
    let [set, class] = with_claims(workload("StatefulSet", "db", 1, "1"));
    let world = World::new(&[node("a", 8), class, set]);
    let steps = "delete pvc data-db-0 --wait=false then label pvc data-db-0 old=yes then delete pod db-0 \
                 then delete pvc -l old=yes --wait=false";
    let report = assert_workload(
        &world,
        steps,
        "statefulset/db",
        json!({"running": 1, "pending": 0}),
    );
    assert_warns(&report, "selects nothing");

    let steps = "cordon a then delete pod db-0 then delete pvc data-db-0 then uncordon a";
    assert_workload(
        &world,
        steps,
        "statefulset/db",
        json!({"running": 1, "pending": 0}),
    );
}

#[test]
fn the_retention_policy_says_when_claims_go() {
    for (when, steps) in [
        ("whenScaled", "scale sts/db --replicas 1 then wait 1m"),
        ("whenDeleted", "delete sts/db then wait 1m"),
    ] {
        for (policy, status) in [("Retain", 0), ("Delete", 2)] {
            let retention = json!({"persistentVolumeClaimRetentionPolicy": {when: policy}});
            let [set, class] = with_claims(spec(workload("StatefulSet", "db", 2, "1"), retention));
            World::new(&[node("a", 8), class, set])
                .run(&format!(
                    "what-if {steps} then label pvc data-db-1 seen=yes"
                ))
                .expect_status(status);
        }
    }
}

#[test]
fn max_unavailable_of_a_statefulset_counts_only_where_the_cluster_shows_its_gate() {
    let strategy = json!({"updateStrategy": {"rollingUpdate": {"maxUnavailable": 2}}});
    let set = spec(workload("StatefulSet", "db", 3, "1"), strategy);
    let replica = |name| running("a", "StatefulSet", "db", pod(name, "1"));
    for (set, lowest) in [(served(set.clone()), 1), (set, 2)] {
        let world = World::new(&[
            node("a", 8),
            set,
            replica("db-0"),
            replica("db-1"),
            replica("db-2"),
        ]);
        let expected = json!({"rollout": "complete", "lowestAvailable": lowest});
        assert_workload(&world, "rollout restart sts/db", "statefulset/db", expected);
    }
}

#[test]
fn min_ready_seconds_paces_a_rollout() {
    let web = spec(
        workload("Deployment", "web", 2, "1"),
        json!({"minReadySeconds": 600}),
    );
    let world = World::new(&[node("a", 8), web]);
    let pause = r#"patch deploy web -p '{"spec":{"paused":true}}'"#;
    for (wait, expected) in [("19m", "held"), ("21m", "complete")] {
        let steps = format!("rollout restart deploy/web then wait {wait} then {pause}");
        assert_workload(
            &world,
            &steps,
            "deployment/web",
            json!({"rollout": expected}),
        );
    }
}

#[test]
fn a_deployments_rollout_in_the_input_goes_on_unless_it_is_paused() {
    let replica_set = |name, revision, cpu| {
        let template = workload("Deployment", "web", 1, cpu)["spec"].clone();
        let metadata =
            json!({"name": name, "annotations": {"deployment.kubernetes.io/revision": revision}});
        let set = json!({"apiVersion": "apps/v1", "kind": "ReplicaSet", "metadata": metadata, "spec": template});
        served(owned_by("Deployment", "web", set))
    };
    for (paused, old_pod_goes) in [(false, true), (true, false)] {
        let report = World::new(&[
            node("a", 8),
            served(spec(
                workload("Deployment", "web", 1, "2"),
                json!({"paused": paused}),
            )),
            replica_set("web-old", "1", "1"),
            replica_set("web-new", "2", "2"),
            running("a", "ReplicaSet", "web-old", pod("web-old-1", "1")),
            running("a", "ReplicaSet", "web-new", pod("web-new-1", "2")),
        ])
        .json("what-if");
        let is_gone = find(&report["pods"], "pod", "default/web-old-1").is_some();
        assert_eq!(is_gone, old_pod_goes, "{report:#}");
    }
}

#[test]
fn a_daemonset_goes_on_rolling_only_if_its_status_says_that_it_is() {
    for (updated, new_pods) in [(0, 1), (1, 0)] {
        let agent = with(
            served(workload("DaemonSet", "agent", 0, "1")),
            json!({
                "metadata": {"annotations": {"deprecated.daemonset.template.generation": "3"}},
                "status": {"currentNumberScheduled": 1, "updatedNumberScheduled": updated},
            }),
        );
        let old = labelled(pod("agent-1", "1"), json!({"pod-template-generation": "1"}));
        let report = World::new(&[node("a", 8), agent, running("a", "DaemonSet", "agent", old)])
            .json("what-if");
        let scheduled = elements(&report["pods"])
            .iter()
            .filter(|it| it["outcome"] == "scheduled");
        assert_eq!(scheduled.count(), new_pods, "{report:#}");
    }
}

#[test]
fn ending_the_surge_frees_a_daemonset_that_has_no_room_for_it() {
    let surge = json!({"updateStrategy": {"rollingUpdate": {"maxSurge": 1, "maxUnavailable": 0}}});
    let world = World::new(&[
        node("a", 1),
        spec(workload("DaemonSet", "agent", 0, "1"), surge),
    ]);
    let restart = "rollout restart ds/agent";
    assert_workload(
        &world,
        restart,
        "daemonset/agent",
        json!({"rollout": "hung"}),
    );
    let patch =
        r#"'{"spec":{"updateStrategy":{"rollingUpdate":{"maxSurge":0,"maxUnavailable":1}}}}'"#;
    let steps = format!("{restart} then patch ds agent -p {patch}");
    assert_workload(
        &world,
        &steps,
        "daemonset/agent",
        json!({"rollout": "complete", "pending": 0}),
    );
}

#[test]
fn one_pods_preemption_loop_stops_nothing_else() {
    let hermit = requiring("podAntiAffinity", &[term("web", HOST)], pod("hermit", "1"));
    let world = World::new(&[
        node("a", 8),
        workload("ReplicaSet", "web", 1, "1"),
        workload("Deployment", "api", 2, "1"),
        spec(hermit, json!({"priority": 9})),
    ]);
    let steps = "wait 1h then rollout restart deploy/api";
    let report = assert_workload(
        &world,
        steps,
        "deployment/api",
        json!({"rollout": "complete"}),
    );
    assert_warns(&report, "preempt again and again");
    assert_eq!(entry(&report, "hermit")["outcome"], "pending");
}

#[test]
fn a_drain_or_upgrade_that_selects_no_node_is_not_said_to_complete() {
    let world = World::new(&[node("a", 4)]);
    for step in ["drain", "upgrade"] {
        let output = world.run(&format!("what-if {step} -l pool=none"));
        assert!(
            output.stderr.contains("selects nothing"),
            "{}",
            output.stderr
        );
        assert!(!output.stdout.contains("completes"), "{}", output.stdout);
    }
}
