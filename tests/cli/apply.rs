//! `apply` merges three ways, and `patch` and `replace` work on the whole object.

use serde_json::{Value, json};

use crate::{
    fixtures::{World, assert_warns, labelled, node, on, owned_by, pod, spec, with, workload},
    support::find,
};

const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";
const CONTAINER: &str = "/spec/template/spec/containers/0";
const APPLY: &str = "apply -f m.json";

fn edited(mut object: Value, pointer: &str, patch: Value) -> Value {
    json_patch::merge(object.pointer_mut(pointer).unwrap(), &patch);
    object
}

/// It takes 3 of the node's 4 cpu, so a rollout leaves a pod pending.
fn manifest() -> Value {
    let container = json!({
        "env": [{"name": "TOKEN", "value": "hunter2"}],
        "ports": [{"containerPort": 53}, {"containerPort": 53, "protocol": "UDP"}],
        "livenessProbe": {"httpGet": {"port": 80}},
        "tty": false,
    });
    edited(workload("Deployment", "web", 1, "3"), CONTAINER, container)
}

/// The object as the API server returns it.
fn served(manifest: Value) -> Value {
    let defaults = json!({
        "imagePullPolicy": "IfNotPresent",
        "livenessProbe": {"httpGet": {"path": "/", "scheme": "HTTP"}, "periodSeconds": 10},
        "tty": null,
    });
    let pod_spec = json!({"dnsPolicy": "ClusterFirst", "securityContext": {}});
    let object = json!({"metadata": {"uid": "1"}, "spec": {"template": {"spec": pod_spec}}});
    with(edited(manifest, CONTAINER, defaults), object)
}

fn annotated(object: Value, key: &str, value: &str) -> Value {
    with(object, json!({"metadata": {"annotations": {key: value}}}))
}

fn applied(manifest: Value) -> Value {
    annotated(
        served(manifest.clone()),
        LAST_APPLIED,
        &manifest.to_string(),
    )
}

fn in_template(workload: Value, pod_spec: Value) -> Value {
    edited(workload, "/spec/template/spec", pod_spec)
}

/// The Deployment with one running pod, as a dump and as a snapshot of that dump.
fn worlds(deployment: &Value, manifest: &Value) -> [World; 2] {
    let set = json!({"kind": "ReplicaSet", "metadata": {"name": "web-1", "annotations": null}});
    let set = owned_by("Deployment", "web", with(deployment.clone(), set));
    let running = owned_by("ReplicaSet", "web-1", on("a", pod("web-1-a", "3")));
    let objects = [node("a", 4), deployment.clone(), set, running];
    let worlds =
        [(); 2].map(|()| World::new(&objects).file("m.json", std::slice::from_ref(manifest)));
    let snapshot = worlds[1].run("snapshot").expect_status(0).stdout;
    assert!(!snapshot.contains("hunter2") && !snapshot.contains("TOKEN"));
    worlds[1].0.write("cluster.json", snapshot);
    worlds
}

fn pending(world: &World, steps: &str) -> u64 {
    let report = world.json(&format!("what-if {steps}"));
    let web = find(&report["workloads"], "workload", "default/deployment/web");
    web.map_or(0, |web| web["pending"].as_u64().unwrap())
}

#[track_caller]
fn assert_pending(deployment: &Value, manifest: &Value, steps: &str, expected: u64) {
    let counts = worlds(deployment, manifest).map(|world| pending(&world, steps));
    assert_eq!(counts, [expected; 2], "{steps}");
}

#[track_caller]
fn assert_refused(world: &World, steps: &str, words: &str) {
    let output = world.run(&format!("-o json validate {steps}"));
    let output = output.expect_status(1);
    assert!(output.stdout.contains(words), "{output}");
}

#[test]
fn an_unchanged_manifest_starts_no_rollout() {
    assert_pending(&applied(manifest()), &manifest(), APPLY, 0);
    assert_pending(&served(manifest()), &manifest(), APPLY, 0);
}

#[test]
fn a_change_to_an_unread_field_starts_a_rollout() {
    for change in [
        json!({"env": null}),
        json!({"env": [{"name": "TOKEN", "value": "other"}]}),
        json!({"securityContext": {"runAsUser": 0}}),
        json!({"imagePullPolicy": "Always"}),
    ] {
        let changed = edited(manifest(), CONTAINER, change);
        assert_pending(&applied(manifest()), &changed, APPLY, 1);
    }
}

#[test]
fn what_others_set_stays() {
    let live = edited(applied(manifest()), CONTAINER, json!({"args": ["--debug"]}));
    assert_pending(&live, &manifest(), APPLY, 0);
    let live = in_template(live, json!({"nodeSelector": {"pool": "gone"}}));
    let smaller = workload("Deployment", "web", 1, "1");
    assert_pending(&live, &smaller, APPLY, 1);
}

#[test]
fn what_the_last_apply_set_goes() {
    let pinned = in_template(manifest(), json!({"nodeSelector": {"pool": "gone"}}));
    let smaller = workload("Deployment", "web", 1, "1");
    assert_pending(&applied(pinned), &smaller, APPLY, 0);
}

#[test]
fn managed_fields_say_what_helm_set() {
    let pinned = in_template(manifest(), json!({"nodeSelector": {"pool": "gone"}}));
    let fields = json!({"f:spec": {"f:template": {"f:spec": {"f:nodeSelector": {}}}}});
    let smaller = workload("Deployment", "web", 1, "1");
    for (manager, expected) in [("helm", 0), ("argocd-controller", 0), ("kubectl-patch", 1)] {
        let entry = json!({"manager": manager, "operation": "Update", "fieldsV1": fields});
        let metadata = json!({"metadata": {"managedFields": [entry]}});
        let live = with(served(pinned.clone()), metadata);
        assert_pending(&live, &smaller, APPLY, expected);
    }
}

#[test]
fn replicas_that_were_applied_and_are_left_out_fall_to_one() {
    let without = spec(manifest(), json!({"replicas": null}));
    let steps = "scale deploy/web --replicas 3 then apply -f m.json";
    assert_pending(&applied(manifest()), &without, steps, 0);
    assert_pending(&applied(without.clone()), &without, steps, 2);
}

#[test]
fn replace_drops_what_others_set() {
    let live = in_template(
        applied(manifest()),
        json!({"nodeSelector": {"pool": "gone"}}),
    );
    let smaller = workload("Deployment", "web", 1, "1");
    assert_pending(&live, &smaller, "replace -f m.json", 0);
    assert_pending(&applied(manifest()), &manifest(), "replace -f m.json", 0);
    let empty = World::new(&[node("a", 4)]).file("m.json", &[manifest()]);
    empty.run("validate replace -f m.json").expect_status(1);
}

#[test]
fn a_patch_sees_the_fields_that_scheduling_does_not_read() {
    let [dump, snapshot] = worlds(&applied(manifest()), &manifest());
    let set_token = |value: &str| {
        let path = format!("{CONTAINER}/env/0/value");
        let patch = json!([{"op": "replace", "path": path, "value": value}]);
        format!("patch deploy web --type json -p '{patch}'")
    };
    assert_eq!(pending(&dump, &set_token("hunter2")), 0);
    assert_eq!(pending(&dump, &set_token("other")), 1);
    assert_eq!(pending(&snapshot, &set_token("other")), 1);
    let patch = json!([{"op": "remove", "path": format!("{CONTAINER}/args")}]);
    let steps = format!("validate patch deploy web --type json -p '{patch}'");
    dump.run(&steps).expect_status(1);
}

#[test]
fn recreate_needs_rolling_update_cleared_by_a_patch_but_not_by_apply() {
    let recreating = spec(manifest(), json!({"strategy": {"type": "Recreate"}}));
    let recreating = edited(recreating, CONTAINER, json!({"args": ["new"]}));
    for world in worlds(&applied(manifest()), &recreating) {
        let steps = r#"patch deploy web -p '{"spec":{"strategy":{"type":"Recreate"}}}'"#;
        assert_refused(
            &world,
            steps,
            "Recreate takes no spec.strategy.rollingUpdate",
        );
        world.run("validate -f m.json").expect_status(0);
    }
}

#[test]
fn prune_deletes_only_what_was_applied_and_matches() {
    let shop = |object| labelled(object, json!({"release": "shop"}));
    let new = shop(workload("Deployment", "new", 1, "3"));
    for (live, status) in [
        (applied(shop(manifest())), 0),
        (served(shop(manifest())), 1),
        (applied(manifest()), 1),
    ] {
        for world in worlds(&live, &new) {
            let line = "validate apply -f m.json --prune -l release=shop";
            world.run(line).expect_status(status);
        }
    }
}

fn job(name: &str, cpu: &str) -> Value {
    let pod_spec = with(
        pod(name, cpu)["spec"].take(),
        json!({"restartPolicy": "Never"}),
    );
    let spec = json!({"template": {"spec": pod_spec}});
    json!({"apiVersion": "batch/v1", "kind": "Job", "metadata": {"name": name}, "spec": spec})
}

#[test]
fn a_jobs_arguments_change_only_by_force() {
    let old = job("migrate", "1");
    let new = edited(old.clone(), CONTAINER, json!({"args": ["v2"]}));
    let world = World::new(&[node("a", 4), old]).file("m.json", &[new]);
    assert_refused(&world, APPLY, "a Job's pod template cannot be changed");
    world
        .run("validate apply -f m.json --force")
        .expect_status(0);
    world
        .run("validate replace -f m.json --force")
        .expect_status(0);
}

#[test]
fn a_claim_keeps_its_class_and_modes_and_does_not_shrink() {
    let size = |size: &str| json!({"resources": {"requests": {"storage": size}}});
    let claim = json!({
        "apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": {"name": "data"},
        "spec": with(size("2Gi"), json!({"storageClassName": "a", "accessModes": ["ReadWriteOnce"]})),
    });
    let world = |change| {
        World::new(&[node("a", 4), claim.clone()]).file("m.json", &[spec(claim.clone(), change)])
    };
    for (change, words) in [
        (
            json!({"storageClassName": "b"}),
            "spec.storageClassName cannot",
        ),
        (
            json!({"accessModes": ["ReadWriteMany"]}),
            "spec.accessModes cannot",
        ),
        (size("1Gi"), "cannot shrink"),
        (size("3Gi"), "until it is bound"),
    ] {
        assert_refused(&world(change), APPLY, words);
    }
    world(size("2048Mi"))
        .run("validate -f m.json")
        .expect_status(0);
}

#[test]
fn only_the_hooks_of_this_helm_operation_run() {
    let chart = |hook| {
        [
            manifest(),
            annotated(job("hook", "9"), "helm.sh/hook", hook),
        ]
    };
    for (hook, on_install, on_upgrade) in [
        ("pre-install", 1, 0),
        ("post-upgrade, pre-rollback", 0, 1),
        ("pre-delete", 0, 0),
    ] {
        let empty = World::new(&[node("a", 4)]).file("m.json", &chart(hook));
        empty.run("validate -f m.json").expect_status(on_install);
        let installed = World::new(&[node("a", 4), manifest()]).file("m.json", &chart(hook));
        installed
            .run("validate -f m.json")
            .expect_status(on_upgrade);
    }
}

#[test]
fn a_server_side_apply_warns_of_a_field_that_another_manager_set() {
    let without = spec(manifest(), json!({"replicas": null}));
    let live = spec(applied(without), json!({"replicas": 2}));
    for world in worlds(&live, &manifest()) {
        let report = world.json("what-if apply -f m.json --server-side");
        assert_warns(&report, "Without --force-conflicts");
    }
}

#[test]
fn a_server_side_apply_is_refused_a_field_that_another_manager_owns() {
    let fields = json!({"f:spec": {"f:replicas": {}}});
    let entry = json!({"manager": "kubectl", "operation": "Update", "subresource": "scale", "fieldsV1": fields});
    let live = with(
        served(manifest()),
        json!({"metadata": {"managedFields": [entry]}}),
    );
    let [dump, _] = worlds(&live, &spec(manifest(), json!({"replicas": 2})));
    assert_refused(
        &dump,
        "apply -f m.json --server-side",
        "add --force-conflicts",
    );
    assert_eq!(
        pending(&dump, "apply -f m.json --server-side --force-conflicts"),
        1
    );
    let [dump, _] = worlds(&live, &manifest());
    dump.run("validate apply -f m.json --server-side")
        .expect_status(0);
}

#[test]
fn a_template_cannot_request_more_than_its_limit() {
    let world = World::new(&[node("a", 4), manifest()]);
    let report = world.json("what-if set resources deploy/web --limits cpu=1");
    assert_eq!(report["steps"][0]["status"], "blocked");
}
