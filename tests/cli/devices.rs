//! Device claims, from `explain` to a claim's whole life in `what-if`.

use serde_json::{Value, json};

use crate::fixtures::{
    World, assert_includes, assert_warns, entry, node, on, owned_by, pod, spec, with,
};

const DRIVER: &str = "gpu.example.com";

fn object(kind: &str, name: &str, spec: Value) -> Value {
    json!({"apiVersion": "resource.k8s.io/v1", "kind": kind, "metadata": {"name": name}, "spec": spec})
}

fn class() -> Value {
    object(
        "DeviceClass",
        "gpu",
        json!({"selectors": [{"cel": {"expression": format!("device.driver == '{DRIVER}'")}}]}),
    )
}

/// A node's GPUs, each with its own `index`.
fn slice(node: &str, count: usize) -> Value {
    let gpu =
        |index| json!({"name": format!("gpu-{index}"), "attributes": {"index": {"int": index}}});
    let pool = json!({"name": node, "generation": 1, "resourceSliceCount": 1});
    let devices: Vec<_> = (0..count).map(gpu).collect();
    object(
        "ResourceSlice",
        node,
        json!({"driver": DRIVER, "nodeName": node, "pool": pool, "devices": devices}),
    )
}

fn gpus(count: usize) -> Value {
    json!({"name": "gpu0", "exactly": {"deviceClassName": "gpu", "count": count}})
}

fn selecting(expression: &str, request: Value) -> Value {
    let expression = format!("cel.bind(gpu, device.attributes['{DRIVER}'], {expression})");
    with(
        request,
        json!({"exactly": {"selectors": [{"cel": {"expression": expression}}]}}),
    )
}

fn claim(name: &str, requests: &[Value]) -> Value {
    object(
        "ResourceClaim",
        name,
        json!({"devices": {"requests": requests}}),
    )
}

/// A claim that holds the node's first GPU for these pods.
fn held(name: &str, node: &str, pods: &[&str]) -> Value {
    let results = json!([{"request": "gpu0", "driver": DRIVER, "pool": node, "device": "gpu-0"}]);
    let term =
        json!({"matchFields": [{"key": "metadata.name", "operator": "In", "values": [node]}]});
    let allocation =
        json!({"devices": {"results": results}, "nodeSelector": {"nodeSelectorTerms": [term]}});
    let users: Vec<_> = pods
        .iter()
        .map(|pod| json!({"resource": "pods", "name": pod}))
        .collect();
    with(
        claim(name, &[gpus(1)]),
        json!({"status": {"allocation": allocation, "reservedFor": users}}),
    )
}

fn template() -> Value {
    object(
        "ResourceClaimTemplate",
        "one-gpu",
        json!({"spec": {"devices": {"requests": [gpus(1)]}}}),
    )
}

fn using(claim: &str, name: &str) -> Value {
    spec(
        pod(name, "1"),
        json!({"resourceClaims": [{"name": "gpu", "resourceClaimName": claim}]}),
    )
}

fn templated(name: &str) -> Value {
    spec(
        pod(name, "1"),
        json!({"resourceClaims": [{"name": "gpu", "resourceClaimTemplateName": "one-gpu"}]}),
    )
}

/// Node `a` has this many GPUs, and node `b` has none.
fn world(count: usize, objects: &[Value]) -> World {
    World::new(
        &[
            &[node("a", 8), node("b", 8), class(), slice("a", count)],
            objects,
        ]
        .concat(),
    )
}

/// The report on the pod `job`, whose claim has these requests.
fn explain(count: usize, requests: &[Value]) -> Value {
    world(count, &[claim("wanted", requests), using("wanted", "job")]).json("explain job")
}

#[track_caller]
fn assert_says(value: &Value, words: &str) {
    assert!(
        value.to_string().contains(words),
        "no {words:?} in {value:#}"
    );
}

#[test]
fn two_pods_compete_for_one_device() {
    let report = world(1, &[template()])
        .file("new.json", &[templated("one"), templated("two")])
        .json("what-if apply -f new.json");
    assert_includes(
        entry(&report, "one"),
        json!({"outcome": "scheduled", "node": "a"}),
    );
    assert_includes(entry(&report, "two"), json!({"outcome": "pending"}));
    assert_says(
        &entry(&report, "two")["message"],
        "2 cannot allocate all claims. still not schedulable",
    );
}

#[test]
fn a_rejection_counts_the_devices() {
    let objects = [
        held("busy", "a", &["other"]),
        claim("wanted", &[gpus(3)]),
        using("wanted", "job"),
    ];
    let report = world(2, &objects).json("explain job");
    assert_says(
        &entry(&report, "job")["nodes"],
        "request gpu0 needs 3 devices of class gpu; 2 match and 1 is free",
    );
}

#[test]
fn deleting_a_pod_frees_its_device_and_requeues() {
    let objects = [
        held("busy", "a", &["old"]),
        on("a", using("busy", "old")),
        template(),
        templated("job"),
    ];
    let report = world(1, &objects).json("what-if delete pod old");
    let requeue =
        json!({"event": "resource.k8s.io/ResourceClaimUpdate", "plugin": "DynamicResources"});
    assert_includes(
        entry(&report, "job"),
        json!({"outcome": "scheduled", "node": "a", "at": 30, "requeues": [requeue]}),
    );
}

#[test]
fn a_claim_keeps_its_device_while_any_pod_uses_it() {
    let users = [
        on("a", using("busy", "old")),
        on("a", using("busy", "older")),
    ];
    let objects = [
        &users[..],
        &[
            held("busy", "a", &["old", "older"]),
            template(),
            templated("job"),
        ],
    ]
    .concat();
    let world = world(1, &objects).file("same.json", &[claim("busy", &[gpus(1)])]);
    for step in [
        "delete pod old",
        "delete resourceclaim busy",
        "apply -f same.json",
    ] {
        assert_eq!(
            entry(&world.json(&format!("what-if {step}")), "job")["outcome"],
            "pending",
            "{step}"
        );
    }
    assert_eq!(
        entry(&world.json("what-if delete pod old older"), "job")["outcome"],
        "scheduled"
    );
}

#[test]
fn a_replacement_gets_a_claim_of_its_own() {
    let report = world(
        1,
        &[template(), owned_by("StatefulSet", "db", templated("db-0"))],
    )
    .json("what-if delete pod db-0");
    assert_includes(
        entry(&report, "db-0"),
        json!({"outcome": "scheduled", "node": "a", "at": 30}),
    );
}

#[test]
fn a_missing_claim_or_template_gates_until_it_is_applied() {
    for (pod, missing) in [
        (using("wanted", "job"), claim("wanted", &[gpus(1)])),
        (templated("job"), template()),
    ] {
        let world = world(1, &[pod]).file("missing.json", &[missing]);
        assert_eq!(entry(&world.json("explain job"), "job")["verdict"], "gated");
        let report = world.json("what-if apply -f missing.json");
        assert_includes(
            entry(&report, "job"),
            json!({"outcome": "scheduled", "node": "a", "at": 0}),
        );
    }
}

#[test]
fn a_new_node_brings_devices_of_its_own() {
    let report = world(
        1,
        &[held("busy", "a", &["other"]), template(), templated("job")],
    )
    .json("what-if add node --like a");
    assert_includes(
        entry(&report, "job"),
        json!({"outcome": "scheduled", "node": "a-new-1"}),
    );
}

#[test]
fn a_deleted_node_takes_its_slices_along() {
    let world = world(1, &[template()]).file("back.json", &[node("a", 8), templated("job")]);
    let report = world.json("what-if delete node a then apply -f back.json");
    assert_eq!(entry(&report, "job")["outcome"], "pending");
}

#[test]
fn an_unused_claim_on_the_wrong_node_is_allocated_anew() {
    let pinned = spec(
        using("stale", "job"),
        json!({"nodeSelector": {"kubernetes.io/hostname": "b"}}),
    );
    let world = world(1, &[slice("b", 1), held("stale", "a", &[]), pinned]);
    assert_says(
        &entry(&world.json("explain job"), "job")["message"],
        "deallocation of ResourceClaim completed",
    );
    assert_includes(
        entry(&world.json("what-if cordon a"), "job"),
        json!({"outcome": "scheduled", "node": "b"}),
    );
}

#[test]
fn admin_access_shares_a_device_in_use() {
    let admin = claim(
        "wanted",
        &[with(gpus(1), json!({"exactly": {"adminAccess": true}}))],
    );
    let report = world(
        1,
        &[held("busy", "a", &["other"]), admin, using("wanted", "job")],
    )
    .json("explain job");
    assert_includes(
        entry(&report, "job"),
        json!({"verdict": "fits", "node": "a"}),
    );
}

#[test]
fn since_1_35_an_earlier_alternative_scores_higher() {
    let alternative = |name, count| json!({"name": name, "deviceClassName": "gpu", "count": count});
    let request =
        json!({"name": "gpu0", "firstAvailable": [alternative("two", 2), alternative("one", 1)]});
    let world = world(
        1,
        &[
            slice("b", 2),
            claim("wanted", &[request]),
            using("wanted", "job"),
        ],
    );
    let report = world.json("explain job --kube-version 1.35");
    let score = |name| {
        &crate::support::find(&entry(&report, "job")["nodes"], "name", name).unwrap()["scores"]
    };
    assert_includes(score("a"), json!({"DynamicResources": 174}));
    assert_includes(score("b"), json!({"DynamicResources": 200}));
}

#[test]
fn a_fallback_in_mode_all_takes_one_device_as_in_the_real_scheduler() {
    let none = json!({"name": "none", "deviceClassName": "gpu", "selectors": [{"cel": {"expression": "false"}}]});
    let all = json!({"name": "all", "deviceClassName": "gpu", "allocationMode": "All"});
    let wanted = claim(
        "wanted",
        &[json!({"name": "gpu0", "firstAvailable": [none, all]})],
    );
    let report = world(
        2,
        &[
            wanted,
            using("wanted", "first"),
            template(),
            templated("second"),
        ],
    )
    .json("--kube-version 1.34 what-if cordon b");
    assert_includes(
        entry(&report, "first"),
        json!({"outcome": "scheduled", "node": "a"}),
    );
    assert_includes(
        entry(&report, "second"),
        json!({"outcome": "scheduled", "node": "a"}),
    );
    assert_warns(&report, "That flaw is reproduced");
}

#[test]
fn an_invalid_pool_is_an_error_until_1_35() {
    let twice = spec(
        slice("b", 0),
        json!({"devices": [{"name": "same"}, {"name": "same"}]}),
    );
    let world = world(0, &[twice, template(), templated("job")]);
    let message = |version| {
        entry(
            &world.json(&format!("explain job --kube-version {version}")),
            "job",
        )["message"]
            .clone()
    };
    assert_says(
        &message("1.34"),
        "pool b is invalid: duplicate device name same",
    );
    assert_says(
        &message("1.35"),
        "1 invalid resource pools were encountered",
    );
}

#[test]
fn interchangeable_devices_do_not_exhaust_the_search() {
    let picky = with(
        selecting("gpu.index < 16", gpus(16)),
        json!({"name": "picky"}),
    );
    assert_includes(
        entry(&explain(32, &[gpus(16), picky]), "job"),
        json!({"verdict": "fits", "node": "a"}),
    );
}

#[test]
fn a_search_that_hits_its_bound_says_so() {
    // Twenty requests share nineteen devices, and each refuses a different one, so no two are interchangeable.
    let request = |index| {
        with(
            selecting(&format!("gpu.index != {index}"), gpus(1)),
            json!({"name": format!("r{index}")}),
        )
    };
    let wanted = claim("wanted", &(0..20).map(request).collect::<Vec<_>>());
    let world = world(19, &[wanted, using("wanted", "job")]);
    assert_says(
        &entry(&world.json("explain job"), "job")["message"],
        "node a: timed out trying to allocate devices",
    );
    let report = world.json("explain job --kube-version 1.35");
    assert_says(
        &entry(&report, "job")["message"],
        "1 timed out trying to allocate devices",
    );
    assert_warns(&report, "The search for devices was given up");
}

#[test]
fn a_failing_selector_is_an_error_of_the_whole_cycle() {
    let world = world(
        1,
        &[
            claim("wanted", &[selecting("gpu.model == 'x'", gpus(1))]),
            using("wanted", "job"),
        ],
    );
    let message = "running \"DynamicResources\" filter plugin: claim default/wanted: selector #0: CEL runtime error: no such key: model";
    assert_includes(
        entry(&world.json("explain job"), "job"),
        json!({"message": message, "rejectedBy": []}),
    );
    assert_includes(
        entry(&world.json("what-if cordon b"), "job"),
        json!({"outcome": "pending", "message": message}),
    );
}

#[test]
fn what_is_not_modelled_is_a_warning() {
    assert_warns(
        &explain(1, &[selecting("isURL('x')", gpus(1))]),
        "uses the function isURL(string)",
    );
    let tainted = spec(
        slice("b", 0),
        json!({"devices": [{"name": "hot", "taints": [{"key": "hot", "effect": "NoSchedule"}]}]}),
    );
    let world = world(
        0,
        &[
            tainted,
            template(),
            templated("job"),
            on("a", templated("old")),
        ],
    );
    let report = world.json("explain job --kube-version 1.35");
    assert_warns(&report, "use device tainting");
    assert_warns(&report, "their devices count as free: default/old");
    assert_warns(
        &world.json("explain job --kube-version 1.33"),
        "DynamicResourceAllocation is off",
    );
}
