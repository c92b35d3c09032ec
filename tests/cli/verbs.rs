//! kubectl's verbs, other than `apply`, `patch` and `drain`.

use serde_json::{Value, json};

use crate::{
    fixtures::{
        World, assert_includes, assert_warns, entry, node, on, owned_by, pod, spec, with, workload,
    },
    support::elements,
};

fn web_on_one_node(kind: &str) -> World {
    World::new(&[node("a", 4), workload(kind, "web", 2, "1")])
}

#[track_caller]
fn what_if(world: &World, steps: &str) -> Value {
    world.json(&format!("what-if {steps}"))
}

#[track_caller]
fn assert_done(report: &Value) {
    for step in elements(&report["steps"]) {
        assert_eq!(step["status"], "done", "{step}");
    }
}

#[track_caller]
fn assert_blocked(world: &World, steps: &str, cause: &str) {
    let report = what_if(world, steps);
    let last = elements(&report["steps"]).last().unwrap();
    assert_eq!(last["status"], "blocked", "{steps}: {last}");
    assert!(last.to_string().contains(cause), "{steps}: {last}");
}

#[track_caller]
fn assert_error(world: &World, steps: &str, cause: &str) {
    let output = world.run(&format!("what-if {steps}")).expect_status(2);
    let message = output
        .stderr
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    assert!(message.contains(cause), "{output}");
}

#[track_caller]
fn assert_workload(world: &World, steps: &str, expected: Value) {
    let report = what_if(world, steps);
    assert_done(&report);
    assert_includes(&report["workloads"][0], expected);
}

#[test]
fn set_resources_reaches_init_containers_unless_one_container_is_named() {
    let setup = json!({"name": "setup", "image": "setup", "resources": {"requests": {"cpu": "9"}}});
    let template = json!({"template": {"spec": {"initContainers": [setup]}}});
    let world = World::new(&[
        node("a", 4),
        spec(workload("Deployment", "web", 1, "1"), template),
    ]);
    let step = "set resources deploy/web --requests cpu=200m";
    assert_workload(&world, step, json!({"running": 1}));
    assert_workload(&world, &format!("{step} -c s*t*p"), json!({"running": 1}));
    assert_workload(&world, &format!("{step} -c main"), json!({"running": 0}));
    assert_error(&world, "set image deploy/web ma*=x", "no container");
}

#[test]
fn only_a_change_of_the_template_rolls() {
    // No surge pod fits, so any rollout hangs.
    let world = World::new(&[node("a", 2), workload("Deployment", "web", 2, "1")]);
    for step in [
        "set env deploy/web LEVEL=debug",
        "set env deploy/web -e LEVEL=debug",
    ] {
        assert_workload(&world, step, json!({"running": 2, "pending": 1}));
    }
    for step in [
        "annotate deploy/web note=a:b",
        "set resources deploy/web --requests cpu=1000m",
        "set image deploy/web main=example.com/app:1",
        "set env deploy/web -c absent LEVEL=debug",
    ] {
        let report = what_if(&world, step);
        assert_done(&report);
        assert_eq!(report["pods"], json!([]), "{step}");
    }
}

#[test]
fn annotate_overwrites_only_when_told_to_and_steers_a_scale_down() {
    let world = web_on_one_node("Deployment");
    assert_blocked(
        &world,
        "annotate deploy web a=1 then annotate deploy web a=2",
        "--overwrite",
    );
    let cause = "annotate deploy web kubernetes.io/change-cause";
    assert_done(&what_if(&world, &format!("{cause}=1 then {cause}=2")));

    let owned = |name| owned_by("ReplicaSet", "web", on("a", pod(name, "1")));
    let set = workload("ReplicaSet", "web", 2, "1");
    let world = World::new(&[node("a", 4), set, owned("web-x"), owned("web-y")]);
    for name in ["web-x", "web-y"] {
        let cost = "controller.kubernetes.io/pod-deletion-cost=-5";
        let report = what_if(
            &world,
            &format!("annotate pod {name} {cost} then scale rs web --replicas 1"),
        );
        assert_includes(&report["pods"], json!([{"pod": format!("default/{name}")}]));
    }
}

#[test]
fn undo_frees_a_hung_rollout_and_a_second_undo_hangs_it_again() {
    let world = web_on_one_node("Deployment");
    let steps = "set resources deploy/web --requests cpu=9 then rollout undo deploy/web";
    assert_workload(
        &world,
        steps,
        json!({"running": 2, "pending": 0, "lowestAvailable": 2}),
    );
    assert_workload(
        &world,
        &format!("{steps} then rollout undo deploy/web"),
        json!({"pending": 1}),
    );
    assert_workload(
        &world,
        &format!("{steps} --to-revision 2"),
        json!({"pending": 1}),
    );
}

#[test]
fn undo_reverses_an_earlier_step_on_a_daemonset_or_a_statefulset() {
    let steps = "set resources ds/web --requests cpu=9 then rollout undo ds/web";
    let set = spec(
        workload("DaemonSet", "web", 0, "1"),
        json!({"replicas": null}),
    );
    assert_workload(
        &World::new(&[node("a", 4), set]),
        steps,
        json!({"running": 1, "pending": 0}),
    );

    // The controller does not replace a pod that is not ready, even after an undo.
    let world = web_on_one_node("StatefulSet");
    let steps = "set resources sts/web --requests cpu=9 then wait 1m then rollout undo sts/web";
    assert_workload(&world, steps, json!({"running": 1, "pending": 1}));
    assert_workload(
        &world,
        &format!("{steps} then delete pod web-1"),
        json!({"running": 2, "pending": 0}),
    );
}

#[test]
fn undo_tells_no_history_from_one_that_is_not_in_the_input() {
    assert_error(
        &web_on_one_node("StatefulSet"),
        "rollout undo sts/web",
        "cannot be known",
    );
    let world = web_on_one_node("Deployment");
    assert_error(&world, "rollout undo deploy/web", "cannot be known");
    let steps = "create deployment new --image app then rollout undo deploy/new";
    assert_blocked(&world, steps, "no earlier revision");
    assert_blocked(&world, &format!("{steps} --to-revision 4"), "no revision 4");
}

#[test]
fn a_paused_deployment_rolls_when_it_is_resumed() {
    let world = web_on_one_node("Deployment");
    let steps = "rollout pause deploy/web then set resources deploy/web --requests cpu=9";
    assert_workload(&world, steps, json!({"pending": 0}));
    assert_workload(
        &world,
        &format!("{steps} then rollout resume deploy/web"),
        json!({"pending": 1}),
    );
    assert_blocked(
        &world,
        &format!("{steps} then rollout status deploy/web"),
        "never finishes",
    );
    assert_blocked(
        &world,
        &format!("{steps} then rollout undo deploy/web"),
        "paused",
    );
    assert_blocked(
        &world,
        &format!("{steps} then rollout pause deploy/web"),
        "already paused",
    );
    assert_blocked(&world, "rollout resume deploy/web", "not paused");
    assert_blocked(
        &web_on_one_node("StatefulSet"),
        "rollout pause sts/web",
        "only a Deployment",
    );
}

#[test]
fn status_waits_for_a_rollout_and_is_blocked_by_one_that_hangs() {
    let world = web_on_one_node("Deployment");
    let hung = "set resources deploy/web --requests cpu=9 then rollout status deploy/web";
    assert_blocked(&world, hung, "exceeds its progress deadline");
    assert_blocked(&world, &format!("{hung} --timeout 1m"), "--timeout");
    assert_done(&what_if(&world, &format!("{hung} --watch=false")));

    // Each of the two pods takes 30 seconds to stop.
    let world = web_on_one_node("StatefulSet");
    let slow = "rollout restart sts/web then rollout status sts/web --timeout";
    assert_blocked(&world, &format!("{slow} 45s"), "--timeout");
    assert_done(&what_if(&world, &format!("{slow} 75s")));
    let partition = "patch sts web -p '{spec: {updateStrategy: {rollingUpdate: {partition: 1}}}}'";
    assert_done(&what_if(&world, &format!("{partition} then {slow} 45s")));
}

#[test]
fn scale_with_a_timeout_waits_for_the_pods_to_exist() {
    let world = web_on_one_node("StatefulSet");
    assert_done(&what_if(&world, "scale sts web --replicas 5 --timeout 1m"));
    assert_blocked(
        &world,
        "scale sts web --replicas 6 --timeout 1m",
        "5 pods, not 6",
    );
}

#[test]
fn run_and_create_make_what_kubectl_would() {
    let template =
        json!({"spec": spec(pod("run", "3"), json!({"restartPolicy": "Never"}))["spec"]});
    let job = json!({"spec": {"parallelism": 2, "template": template}});
    let nightly = json!({"apiVersion": "batch/v1", "kind": "CronJob", "metadata": {"name": "nightly"},
        "spec": {"schedule": "0 3 * * *", "suspend": true, "jobTemplate": job}});
    let world = World::new(&[node("a", 4), node("b", 1), nightly]);
    assert_workload(
        &world,
        "create job once --from=cronjob/nightly",
        json!({"running": 1, "pending": 1}),
    );
    let world = World::new(&[node("a", 4), node("b", 1)]);
    assert_workload(
        &world,
        "create job once --image app -- sleep 1",
        json!({"running": 1}),
    );
    let steps = "create ns shop then create deploy web -n shop --image example.com/web:2 -r 3 \
                 then set image deploy/web -n shop web=other -o name";
    assert_workload(&world, steps, json!({"running": 3}));
    assert_blocked(
        &world,
        "create ns shop then create ns shop",
        "already exists",
    );

    let overrides = r#"--overrides '{"spec": {"nodeSelector": {"pool": "x"}}}'"#;
    let steps = format!("run probe --image app {overrides} -- sh -o json then label node b pool=x");
    assert_includes(
        entry(&what_if(&world, &steps), "probe"),
        json!({"node": "b"}),
    );
}

#[test]
fn deleting_a_workload_waits_for_its_pods_only_in_the_foreground() {
    let world = web_on_one_node("Deployment");
    assert_done(&what_if(&world, "delete deploy web --timeout 5s"));
    // The pods keep their own grace period, whatever the step's.
    let foreground = "delete deploy web --cascade=foreground --now --timeout";
    assert_blocked(&world, &format!("{foreground} 5s"), "still waits");
    assert_done(&what_if(&world, &format!("{foreground} 35s")));
}

#[test]
fn a_deletion_that_cannot_finish_is_blocked() {
    let volumes =
        json!({"volumes": [{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]});
    let claim = json!({"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": {"name": "data"},
        "spec": {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}});
    let held = with(
        on("a", pod("held", "1")),
        json!({"metadata": {"finalizers": ["example.com/hold"]}}),
    );
    let world = World::new(&[
        node("a", 4),
        claim,
        spec(on("a", pod("db", "1")), volumes),
        held,
    ]);
    assert_blocked(&world, "delete pvc data", "default/db");
    assert_blocked(&world, "delete pod held", "default/held");
    assert_done(&what_if(
        &world,
        "delete pod db --wait=false then delete pvc data",
    ));
}

#[test]
fn orphans_keep_running_and_a_new_workload_adopts_them() {
    for kind in ["Deployment", "StatefulSet"] {
        let world = web_on_one_node(kind).file("web.json", &[workload(kind, "web", 2, "1")]);
        let orphan = format!("delete {kind} web --cascade=orphan");
        assert_eq!(what_if(&world, &orphan)["pods"], json!([]), "{kind}");
        let report = what_if(&world, &format!("{orphan} then apply -f web.json"));
        assert_eq!(report["pods"], json!([]), "{kind}");
        assert_includes(&report["workloads"][0], json!({"running": 2}));
        assert_warns(&report, "adopt");
    }
}

#[test]
fn delete_selects_by_field_and_knows_the_type_all() {
    let world = World::new(&[
        node("a", 4),
        node("b", 4),
        on("a", pod("x", "1")),
        on("b", pod("y", "1")),
    ]);
    for selector in [
        "spec.nodeName=b",
        "spec.nodeName!=a,status.phase==Running",
        "metadata.name=y",
    ] {
        let report = what_if(&world, &format!("delete pods --field-selector {selector}"));
        assert_includes(&report["pods"], json!([{"pod": "default/y"}]));
    }
    assert_error(
        &world,
        "delete pods --field-selector spec.priority=1",
        "spec.priority",
    );

    // Had it deleted only the pods, they would be back and leave no room for this one.
    let world = web_on_one_node("Deployment").file("big.json", &[pod("big", "4")]);
    let report = what_if(&world, "delete all --all then apply -f big.json");
    assert_includes(entry(&report, "big"), json!({"node": "a"}));
}

#[test]
fn undo_brings_back_the_fields_that_scheduling_does_not_read() {
    let web = workload("Deployment", "web", 2, "1");
    let world = World::new(&[node("a", 2), web.clone()]).file("web.json", &[web]);
    let steps = "set env deploy/web LEVEL=debug then rollout undo deploy/web";
    assert_workload(
        &world,
        &format!("{steps} then apply -f web.json"),
        json!({"pending": 0}),
    );
    assert_workload(
        &world,
        &format!("{steps} then set env deploy/web LEVEL=debug"),
        json!({"pending": 1}),
    );
}
