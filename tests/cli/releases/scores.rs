//! Scores, filters and requests.

use serde_json::{Value, json};

use crate::{
    fixtures::{World, assert_includes, assert_warns, entry, node, on, pod, spec, with},
    support::find,
};

const RELEASES: [&str; 3] = ["1.35", "1.36", "1.37"];

/// What `explain` says of the pod `web`, on each release.
fn explained(objects: &[Value]) -> [Value; 3] {
    let world = World::new(objects);
    RELEASES.map(|release| {
        let report = world.json(&format!("--kube-version {release} explain web --no-fixes"));
        entry(&report, "web").clone()
    })
}

fn verdicts(objects: &[Value]) -> [Value; 3] {
    explained(objects).map(|answer| answer["verdict"].clone())
}

fn score(answer: &Value, node: &str, plugin: &str) -> i64 {
    let node = find(&answer["nodes"], "name", node).unwrap();
    node["scores"][plugin].as_i64().unwrap_or(0)
}

fn status(object: Value, status: Value) -> Value {
    with(object, json!({"status": status}))
}

fn configured(objects: &[Value], profile: &Value) -> World {
    let world = World::new(objects);
    let config = json!({"apiVersion": "kubescheduler.config.k8s.io/v1", "kind": "KubeSchedulerConfiguration", "profiles": [profile]});
    world.0.write("config.json", config.to_string());
    world
}

/// Whether each release starts with this profile.
fn accepted(profile: &Value) -> [bool; 3] {
    let world = configured(&[node("a", 4), pod("web", "1")], profile);
    RELEASES.map(|release| {
        let line = format!("--kube-version {release} --scheduler-config config.json explain web");
        world.run(&line).status == Some(0)
    })
}

fn storage(kind: &str, name: &str, fields: Value) -> Value {
    with(
        json!({"apiVersion": "storage.k8s.io/v1", "kind": kind, "metadata": {"name": name}}),
        fields,
    )
}

/// The nodes `a` and `b`, and the pod `web` with a claim of 10Gi that this driver provisions.
fn provisioned_by(driver: Value) -> Vec<Value> {
    let claim = json!({"storageClassName": "fast", "accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "10Gi"}}});
    vec![
        node("a", 4),
        node("b", 4),
        storage("CSIDriver", "disk.example.com", json!({"spec": driver})),
        storage(
            "StorageClass",
            "fast",
            json!({"provisioner": "disk.example.com", "volumeBindingMode": "WaitForFirstConsumer"}),
        ),
        json!({"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": {"name": "data"}, "spec": claim}),
        spec(
            pod("web", "1"),
            json!({"volumes": [{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]}),
        ),
    ]
}

fn with_free_storage() -> Vec<Value> {
    let mut objects = provisioned_by(json!({"storageCapacity": true}));
    for (node, free) in [("a", "20Gi"), ("b", "100Gi")] {
        let topology = json!({"matchLabels": {"kubernetes.io/hostname": node}});
        let report =
            json!({"storageClassName": "fast", "capacity": free, "nodeTopology": topology});
        objects.push(storage("CSIStorageCapacity", node, report));
    }
    objects
}

#[test]
fn balance_is_scored_by_its_change_from_1_36() {
    let answers = explained(&[node("a", 4), node("b", 4), pod("web", "2")]);
    let scores = answers.map(|answer| score(&answer, "a", "NodeResourcesBalancedAllocation"));
    assert_eq!(scores, [75, 62, 62]);
}

#[test]
fn an_image_volume_scores_from_1_36_and_raises_the_clamp_in_1_37() {
    let images =
        json!({"images": [{"names": ["example.com/model:latest"], "sizeBytes": 2000_u64 << 20}]});
    let volumes =
        json!({"volumes": [{"name": "model", "image": {"reference": "example.com/model"}}]});
    let answers = explained(&[
        status(node("a", 4), images),
        node("b", 4),
        spec(pod("web", "1"), volumes),
    ]);
    assert_eq!(
        answers.map(|answer| score(&answer, "a", "ImageLocality")),
        [0, 100, 49]
    );
}

#[test]
fn a_node_must_declare_the_features_that_a_pod_needs() {
    let needing = |fields| {
        let container = with(json!({"name": "main", "image": "app"}), fields);
        spec(pod("web", "1"), json!({"containers": [container]}))
    };
    let restarting = needing(
        json!({"restartPolicy": "Never", "restartPolicyRules": [{"action": "RestartAllContainers"}]}),
    );
    assert_eq!(
        verdicts(&[node("a", 4), restarting]),
        ["fits", "unschedulable", "unschedulable"]
    );

    let mounting = needing(
        json!({"volumeMounts": [{"name": "data", "mountPath": "/data", "bindMountOptions": ["noexec"]}]}),
    );
    assert_eq!(
        verdicts(&[node("a", 4), mounting.clone()]),
        ["fits", "fits", "unschedulable"]
    );
    let declaring = status(
        node("a", 4),
        json!({"declaredFeatures": ["VolumeBindMountOptions"]}),
    );
    assert_eq!(verdicts(&[declaring, mounting]), ["fits"; 3]);
}

#[test]
fn free_storage_scores_in_1_37() {
    let scores = explained(&with_free_storage())
        .map(|answer| ["a", "b"].map(|node| score(&answer, node, "VolumeBinding")));
    assert_eq!(scores, [[0, 0], [0, 0], [50, 90]]);
}

#[test]
fn a_shape_can_prefer_full_storage() {
    let shape = json!([{"utilization": 0, "score": 0}, {"utilization": 100, "score": 10}]);
    let profile = json!({"pluginConfig": [{"name": "VolumeBinding", "args": {"shape": shape}}]});
    assert_eq!(accepted(&profile), [false, false, true]);
    let report = configured(&with_free_storage(), &profile)
        .json("--kube-version 1.37 --scheduler-config config.json explain web");
    assert_eq!(
        ["a", "b"].map(|node| score(entry(&report, "web"), node, "VolumeBinding")),
        [50, 10]
    );
}

#[test]
fn a_driver_can_keep_pods_off_nodes_without_it_in_1_37() {
    let mut objects = provisioned_by(json!({"preventPodSchedulingIfMissing": true}));
    let [_, before, after] = explained(&objects);
    assert_eq!(before["verdict"], "fits");
    let message = after["message"].as_str().unwrap();
    assert!(
        message.contains("2 disk.example.com CSI driver is not installed on the node"),
        "{message}"
    );

    let drivers = json!([{"name": "disk.example.com", "nodeID": "b"}]);
    objects.push(storage(
        "CSINode",
        "b",
        json!({"spec": {"drivers": drivers}}),
    ));
    assert_includes(
        &explained(&objects)[2],
        json!({"verdict": "fits", "node": "b"}),
    );
    assert_eq!(verdicts(&provisioned_by(json!({}))), ["fits"; 3]);
}

#[test]
fn cpu_that_moves_between_containers_counts_once_in_1_37() {
    let cpu =
        |name, cpu| json!({"name": name, "image": "app", "resources": {"requests": {"cpu": cpu}}});
    let asking = spec(
        pod("old", "1"),
        json!({"containers": [cpu("one", 1), cpu("two", 2)]}),
    );
    let holding = status(
        asking,
        json!({"containerStatuses": [cpu("one", 2), cpu("two", 1)]}),
    );
    let objects = [node("a", 4), on("a", holding), pod("web", "1")];
    assert_eq!(
        verdicts(&objects),
        ["unschedulable", "unschedulable", "fits"]
    );
}

#[test]
fn a_pod_level_resize_holds_its_room_from_1_36() {
    let asking = spec(
        pod("old", "1"),
        json!({"resources": {"requests": {"cpu": 2}}}),
    );
    let holding = status(asking, json!({"resources": {"requests": {"cpu": 4}}}));
    let objects = [node("a", 4), on("a", holding), pod("web", "1")];
    assert_eq!(
        verdicts(&objects),
        ["fits", "unschedulable", "unschedulable"]
    );
}

#[test]
fn pod_level_requests_are_defaulted_after_admission_in_1_37() {
    let limits = json!([{"type": "Container", "defaultRequest": {"cpu": 1}}]);
    let range = json!({"apiVersion": "v1", "kind": "LimitRange", "metadata": {"name": "defaults"}, "spec": {"limits": limits}});
    let limited = json!({"resources": {"limits": {"cpu": 8}}, "containers": [{"name": "main", "image": "app"}]});
    let objects = [node("a", 4), range, spec(pod("web", "1"), limited)];
    assert_eq!(
        verdicts(&objects),
        ["unschedulable", "unschedulable", "fits"]
    );
}

#[test]
fn each_release_takes_its_own_config() {
    let ratio = json!({"shape": [{"utilization": 0, "score": 0}]});
    let args =
        json!({"scoringStrategy": {"type": "MostAllocated", "requestedToCapacityRatio": ratio}});
    let unused_shape = json!({"pluginConfig": [{"name": "NodeResourcesFit", "args": args}]});
    assert_eq!(accepted(&unused_shape), [true, false, false]);

    let timeout = |time| json!({"pluginConfig": [{"name": "DynamicResources", "args": {"bindingTimeout": time}}]});
    assert_eq!(accepted(&timeout("10m")), [false, true, true]);
    assert_eq!(accepted(&timeout("0s")), [false; 3]);

    let plugins = |plugins| accepted(&json!({"plugins": plugins}));
    assert_eq!(plugins(json!({"placementScore": {}})), [false, true, true]);
    assert_eq!(
        plugins(json!({"podGroupPostFilter": {}})),
        [false, false, true]
    );
    assert_eq!(
        plugins(json!({"preFilter": {"enabled": [{"name": "NodeName"}]}})),
        [false, false, true]
    );
}

#[test]
fn plugins_at_a_pod_group_point_give_a_warning() {
    let profile =
        json!({"plugins": {"placementScore": {"enabled": [{"name": "PodGroupPodsCount"}]}}});
    let report = configured(&[node("a", 4), pod("web", "1")], &profile)
        .json("--scheduler-config config.json explain web");
    assert_warns(&report, "placementScore are not modelled");
}
