//! Every way of writing an object meets the same checks.

use serde_json::{Value, json};

use crate::{
    fixtures::{World, assert_includes, assert_warns, entry, node, on, pod, spec, with, workload},
    support::find,
};

fn storage_quota(size: &str) -> Value {
    json!({
        "apiVersion": "v1", "kind": "ResourceQuota", "metadata": {"name": "team"},
        "spec": {"hard": {"requests.storage": size}},
    })
}

fn with_scratch_volume(pod: Value, size: &str) -> Value {
    let claim = json!({
        "storageClassName": "fast",
        "accessModes": ["ReadWriteOnce"],
        "resources": {"requests": {"storage": size}},
    });
    let volume = json!({"name": "scratch", "ephemeral": {"volumeClaimTemplate": {"spec": claim}}});
    spec(pod, json!({"volumes": [volume]}))
}

fn storage_class() -> Value {
    json!({
        "apiVersion": "storage.k8s.io/v1", "kind": "StorageClass", "metadata": {"name": "fast"},
        "provisioner": "disk.example.com", "volumeBindingMode": "WaitForFirstConsumer",
    })
}

fn world_with_storage_quota() -> World {
    World::new(&[node("a", 4), storage_class(), storage_quota("5Gi")])
        .file(
            "small.json",
            &[with_scratch_volume(pod("small", "1"), "5Gi")],
        )
        .file("big.json", &[with_scratch_volume(pod("big", "1"), "100Gi")])
        .file("more.json", &[storage_quota("1Ti")])
}

#[test]
fn an_ephemeral_claim_is_held_to_the_storage_quota() {
    let world = world_with_storage_quota();
    world.run("validate -f small.json").expect_status(0);
    world.run("validate -f big.json").expect_status(1);
    let report = world.json("what-if apply -f big.json");
    assert_includes(entry(&report, "big"), json!({"outcome": "pending"}));
    assert_warns(
        &report,
        "exceeded quota: team, requested: requests.storage=100Gi",
    );
}

#[test]
fn a_refused_ephemeral_claim_is_made_once_the_quota_has_room() {
    let report =
        world_with_storage_quota().json("what-if apply -f big.json then apply -f more.json");
    assert_includes(entry(&report, "big"), json!({"node": "a"}));
}

#[test]
fn an_ephemeral_claim_that_the_input_lacks_is_made_once_the_quota_is_gone() {
    let waiting = with_scratch_volume(pod("big", "1"), "100Gi");
    let world = World::new(&[node("a", 4), storage_class(), storage_quota("5Gi"), waiting]);
    let report = world.json("what-if delete quota team");
    assert_includes(entry(&report, "big"), json!({"node": "a"}));
}

#[test]
fn a_claim_may_grow_only_within_the_quota() {
    let size = |size| json!({"spec": {"resources": {"requests": {"storage": size}}}});
    let claim = json!({
        "apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": {"name": "data"},
        "spec": {"storageClassName": "fast", "accessModes": ["ReadWriteOnce"], "volumeName": "disk"},
    });
    let claim = with(claim, size("4Gi"));
    let class = with(storage_class(), json!({"allowVolumeExpansion": true}));
    let world = World::new(&[node("a", 4), class, storage_quota("5Gi"), claim]);
    let grow = |to| format!("patch pvc data -p '{}'", size(to));
    world
        .run(&format!("validate {}", grow("5Gi")))
        .expect_status(0);
    let output = world.run(&format!(
        "-o json validate {} then {}",
        grow("5Gi"),
        grow("6Gi")
    ));
    let refusal = "requested: requests.storage=1Gi, used: requests.storage=5Gi";
    assert!(output.stdout.contains(refusal), "{output}");
}

#[test]
fn no_verb_writes_an_invalid_label() {
    let web = workload("Deployment", "web", 1, "1");
    let objects = [node("a", 4), on("a", pod("solo", "1")), web.clone()];
    let labels = json!({"metadata": {"labels": {"team": "not valid"}}});
    let in_template = json!({"spec": {"template": labels}});
    let world = World::new(&objects)
        .file("node.json", &[with(objects[0].clone(), labels.clone())])
        .file("pod.json", &[with(objects[1].clone(), labels.clone())])
        .file("web.json", &[with(web.clone(), labels.clone())])
        .file("template.json", &[with(web, in_template.clone())]);
    let steps = [
        format!("patch node a -p '{labels}'"),
        format!("patch pod solo -p '{labels}'"),
        format!("patch deployment web --type merge -p '{labels}'"),
        format!("patch deployment web -p '{in_template}'"),
        "apply -f node.json".into(),
        "apply -f pod.json".into(),
        "apply -f web.json".into(),
        "apply -f template.json".into(),
    ];
    for step in steps {
        let output = world
            .run(&format!("-o json validate {step}"))
            .expect_status(1);
        assert!(
            output
                .stdout
                .contains("team=not valid is not a valid label"),
            "{step}: {output}"
        );
    }
}

#[test]
fn a_label_that_was_invalid_already_does_not_block_an_update() {
    let lax = with(
        node("a", 4),
        json!({"metadata": {"labels": {"team": "not valid"}}}),
    );
    World::new(&[lax])
        .run("validate label node a pool=old")
        .expect_status(0);
}

#[test]
fn a_deployment_copied_out_of_a_snapshot_is_changed_only_if_it_was_edited() {
    let container = "/spec/template/spec/containers/0";
    let mut web = workload("Deployment", "web", 2, "1");
    web.pointer_mut(container).unwrap()["args"] = json!(["--serve"]);
    let world = World::new(&[node("a", 8), web.clone()]);
    let snapshot = world.run("snapshot").expect_status(0).json();
    let copy = find(&snapshot["items"], "kind", "Deployment")
        .unwrap()
        .clone();

    let mut new_image = copy.clone();
    new_image.pointer_mut(container).unwrap()["image"] = json!("example.com/app:2");
    let mut new_env = copy.clone();
    new_env.pointer_mut(container).unwrap()["env"] = json!([{"name": "A", "value": "b"}]);

    world.0.write("saved.json", snapshot.to_string());
    for (manifest, rollout) in [
        (web, "none"),
        (copy, "none"),
        (new_image, "complete"),
        (new_env, "complete"),
    ] {
        world.0.write("web.json", manifest.to_string());
        let line = "--snapshot saved.json -o json what-if apply -f web.json";
        let report = world.0.run(line).expect_status(0).json();
        assert_eq!(report["workloads"][0]["rollout"], rollout, "{manifest}");
    }
}

#[test]
fn an_invalid_name_gets_a_warning() {
    let mut web = workload("Deployment", "web", 1, "1");
    web["metadata"]["name"] = json!("Web Shop");
    let mut solo = pod("solo", "1");
    solo["metadata"]["name"] = json!("solo_1");
    for manifest in [web, solo] {
        let world = World::new(&[node("a", 4)]).file("new.json", &[manifest]);
        let report = world.json("what-if apply -f new.json");
        assert_warns(&report, "A name must be lower-case");
    }
}
