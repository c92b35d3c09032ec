//! Devices.

use serde_json::{Value, json};

use crate::{
    fixtures::{World, assert_includes, assert_warns, entry, node, on, pod, spec, with},
    support::find,
};

const GPU: &str = "example.com/gpu";

fn object(kind: &str, name: &str, spec: Value) -> Value {
    json!({"apiVersion": "resource.k8s.io/v1", "kind": kind, "metadata": {"name": name}, "spec": spec})
}

fn slice(node: &str, devices: Value) -> Value {
    let pool = json!({"name": node, "generation": 1, "resourceSliceCount": 1});
    object(
        "ResourceSlice",
        node,
        json!({"driver": "gpu.example.com", "nodeName": node, "pool": pool, "devices": devices}),
    )
}

/// Node `a` has these devices, and node `b` has none.
fn world(devices: Value, objects: &[Value]) -> World {
    let class = object("DeviceClass", "gpu", json!({"extendedResourceName": GPU}));
    let base = [node("a", 8), node("b", 8), class, slice("a", devices)];
    World::new(&[&base, objects].concat())
}

fn claim(name: &str, exactly: Value) -> Value {
    let exactly = with(json!({"deviceClassName": "gpu"}), exactly);
    let requests = json!([{"name": "gpu0", "exactly": exactly}]);
    object(
        "ResourceClaim",
        name,
        json!({"devices": {"requests": requests}}),
    )
}

/// A pod that uses the claim of the same name.
fn user(name: &str) -> Value {
    let claims = json!([{"name": "gpu", "resourceClaimName": name}]);
    spec(pod(name, "1"), json!({"resourceClaims": claims}))
}

/// The claim `name`, which has the device `x` of node `a`.
fn allocated(name: &str, result: Value) -> Value {
    let device =
        json!({"request": "gpu0", "driver": "gpu.example.com", "pool": "a", "device": "x"});
    let allocation = json!({"devices": {"results": [with(device, result)]}});
    with(
        claim(name, json!({})),
        json!({"status": {"allocation": allocation}}),
    )
}

fn asking(name: &str, gpus: u32) -> Value {
    let resources = json!({"requests": {GPU: gpus}, "limits": {GPU: gpus}});
    let containers = json!([{"name": "main", "image": "app", "resources": resources}]);
    spec(pod(name, "1"), json!({"containers": containers}))
}

fn job(world: &World, version: &str) -> Value {
    let report = world.json(&format!("explain job --kube-version {version}"));
    entry(&report, "job").clone()
}

#[track_caller]
fn assert_says(value: &Value, words: &str) {
    assert!(
        value.to_string().contains(words),
        "no {words:?} in {value:#}"
    );
}

#[track_caller]
fn assert_fits(job: &Value) {
    assert_includes(job, json!({"verdict": "fits", "node": "a"}));
}

#[test]
fn a_class_serves_an_extended_resource_since_1_36() {
    let world = world(json!([{"name": "x"}]), &[asking("job", 1)]);
    assert_says(
        &job(&world, "1.35")["message"],
        "2 Insufficient example.com/gpu",
    );
    assert_fits(&job(
        &world,
        "1.35 --feature-gates DRAExtendedResource=true",
    ));
    assert_fits(&job(&world, "1.36"));
}

#[test]
fn an_extended_resource_holds_its_device_until_the_pod_is_gone() {
    let world = world(
        json!([{"name": "x"}]),
        &[asking("first", 1), asking("job", 1)],
    );
    let report = world.json("what-if cordon b");
    assert_includes(entry(&report, "first"), json!({"node": "a"}));
    assert_includes(entry(&report, "job"), json!({"outcome": "pending"}));
    let report = world.json("what-if cordon b then delete pod first");
    assert_includes(
        entry(&report, "job"),
        json!({"outcome": "scheduled", "node": "a"}),
    );
}

#[test]
fn the_fix_for_a_served_resource_is_a_node_with_such_devices() {
    let objects = [
        allocated("busy", json!({})),
        on("a", user("busy")),
        asking("job", 1),
    ];
    let job = job(&world(json!([{"name": "x"}]), &objects), "1.36");
    assert_says(
        &job["nodes"],
        "example.com/gpu needs 1 device of class gpu; 1 matches and it is in use",
    );
    assert_says(&job["fixes"][0]["steps"], "--like a");
    assert!(
        !job["fixes"].to_string().contains("resourceClaims"),
        "{job:#}"
    );
}

#[test]
fn fit_scores_a_served_resource_by_its_devices() {
    let four = slice(
        "b",
        json!([{"name": "w"}, {"name": "x"}, {"name": "y"}, {"name": "z"}]),
    );
    let world = world(
        json!([{"name": "x"}, {"name": "y"}]),
        &[four, asking("job", 1)],
    );
    let strategy = json!({"type": "MostAllocated", "resources": [{"name": GPU, "weight": 1}]});
    let config = json!({
        "apiVersion": "kubescheduler.config.k8s.io/v1",
        "kind": "KubeSchedulerConfiguration",
        "profiles": [{"pluginConfig": [{"name": "NodeResourcesFit", "args": {"scoringStrategy": strategy}}]}],
    });
    world.0.write("config.json", config.to_string());
    let job = job(&world, "1.36 --scheduler-config config.json");
    for (name, score) in [("a", 50), ("b", 25)] {
        let node = find(&job["nodes"], "name", name).unwrap();
        assert_includes(node, json!({"scores": {"NodeResourcesFit": score}}));
    }
}

#[test]
fn explain_names_the_counter_that_ran_out() {
    let partition = |name, memory| {
        let counters = json!({"memory": {"value": memory}});
        json!({"name": name, "consumesCounters": [{"counterSet": "card", "counters": counters}]})
    };
    let sets = json!([{"name": "card", "counters": {"memory": {"value": "40Gi"}}}]);
    let two_slices = json!({"pool": {"resourceSliceCount": 2}});
    let counters = with(
        spec(
            slice("a", json!([])),
            with(two_slices.clone(), json!({"sharedCounters": sets})),
        ),
        json!({"metadata": {"name": "counters"}}),
    );
    let devices = json!([partition("x", "30Gi"), partition("y", "20Gi")]);
    let world = World::new(&[
        node("a", 8),
        object("DeviceClass", "gpu", json!({})),
        counters,
        spec(slice("a", devices), two_slices),
        allocated("busy", json!({})),
        claim("job", json!({})),
        user("job"),
    ]);
    assert_fits(&job(&world, "1.35"));
    assert_says(
        &job(&world, "1.36")["nodes"],
        "y: counter memory of card has 10Gi of 40Gi left, and it takes 20Gi",
    );
}

#[test]
fn a_taint_rule_counts_since_1_37_and_its_deletion_wakes_the_pod() {
    let taint = json!({"key": "repair", "effect": "NoSchedule"});
    let rule = object(
        "DeviceTaintRule",
        "repair",
        json!({"deviceSelector": {"pool": "a"}, "taint": taint}),
    );
    let rule = with(rule, json!({"apiVersion": "resource.k8s.io/v1beta2"}));
    let with_request = |exactly| {
        world(
            json!([{"name": "x"}]),
            &[rule.clone(), claim("job", exactly), user("job")],
        )
    };
    let world = with_request(json!({}));
    assert_fits(&job(&world, "1.36"));
    assert_warns(&world.json("explain job"), "DeviceTaintRules are ignored");
    assert_says(
        &job(&world, "1.37")["nodes"],
        "x: taint repair:NoSchedule is not tolerated",
    );
    let report = world.json("--kube-version 1.37 what-if delete devicetaintrule repair");
    assert_includes(
        entry(&report, "job"),
        json!({"outcome": "scheduled", "at": 0}),
    );
    let tolerant = with_request(json!({"tolerations": [{"key": "repair", "operator": "Exists"}]}));
    assert_fits(&job(&tolerant, "1.37"));
}

fn shared(name: &str, capacity: Value) -> Value {
    json!({"name": name, "allowMultipleAllocations": true, "capacity": {"memory": capacity}})
}

fn memory(amount: &str) -> Value {
    json!({"capacity": {"requests": {"memory": amount}}})
}

#[test]
fn shares_use_up_a_capacity() {
    let mut objects = Vec::new();
    for name in ["first", "second", "third"] {
        objects.extend([claim(name, memory("16Gi")), user(name)]);
    }
    let world = world(json!([shared("x", json!({"value": "40Gi"}))]), &objects);
    let report = world.json("what-if cordon b");
    assert_includes(entry(&report, "second"), json!({"outcome": "scheduled"}));
    assert_includes(entry(&report, "third"), json!({"outcome": "pending"}));
}

#[test]
fn a_range_rounds_to_fractions_since_1_37() {
    let policy = json!({"default": "100m", "validRange": {"min": "100m", "step": "100m"}});
    let device = shared("x", json!({"value": "500m", "requestPolicy": policy}));
    let world = world(
        json!([device]),
        &[claim("job", memory("250m")), user("job")],
    );
    assert_says(
        &job(&world, "1.36")["nodes"],
        "capacity memory has 500m of 500m left, and it takes 1",
    );
    assert_fits(&job(&world, "1.37"));
}

#[test]
fn mode_all_needs_capacity_on_every_device_since_1_37() {
    let devices = json!([
        shared("x", json!({"value": "8Gi"})),
        shared("y", json!({"value": "1Gi"}))
    ]);
    let all = with(memory("4Gi"), json!({"allocationMode": "All"}));
    let world = world(devices, &[claim("job", all), user("job")]);
    assert_fits(&job(&world, "1.36"));
    assert_says(
        &job(&world, "1.37")["nodes"],
        "y: capacity memory has 1Gi of 1Gi left",
    );
}

#[test]
fn all_devices_of_a_request_are_distinct_since_1_37() {
    let device = |name, numa| json!({"name": name, "attributes": {"numa": {"int": numa}}});
    let constraints = json!([{"distinctAttribute": "gpu.example.com/numa"}]);
    let wanted = spec(
        claim("job", json!({"count": 3})),
        json!({"devices": {"constraints": constraints}}),
    );
    let world = world(
        json!([device("x", 0), device("y", 1), device("z", 0)]),
        &[wanted, user("job")],
    );
    assert_fits(&job(&world, "1.36"));
    assert_says(
        &job(&world, "1.37")["nodes"],
        "differs on gpu.example.com/numa",
    );
}

#[test]
fn post_filter_drops_its_remarks_in_1_37() {
    let cases = [
        (pod("job", "99"), "no new claims to deallocate, "),
        (asking("job", 1), "still not schedulable, "),
    ];
    for (pending, remark) in cases {
        let world = world(json!([]), &[pending]);
        assert_says(
            &job(&world, "1.36")["message"],
            &format!(". {remark}preemption: "),
        );
        assert_says(&job(&world, "1.37")["message"], ". preemption: ");
    }
}

#[test]
fn binding_conditions_come_true_unless_the_input_shows_a_failure() {
    let conditions =
        json!({"bindingConditions": ["Attached"], "bindingFailureConditions": ["Broken"]});
    let devices = json!([with(json!({"name": "x"}), conditions.clone())]);
    let fresh = world(devices.clone(), &[claim("job", json!({})), user("job")]);
    assert_fits(&job(&fresh, "1.36"));
    assert_warns(&fresh.json("explain job"), "taken to come true");

    let broken = json!({"type": "Broken", "status": "True", "reason": "Cable", "message": "", "lastTransitionTime": "2026-01-01T00:00:00Z"});
    let status =
        json!({"driver": "gpu.example.com", "pool": "a", "device": "x", "conditions": [broken]});
    let failed = with(
        allocated("job", conditions),
        json!({"status": {"devices": [status]}}),
    );
    let job = job(&world(devices, &[failed, user("job")]), "1.36");
    assert_says(&job["message"], "deallocation of ResourceClaim completed");
    assert_says(&job["nodes"], "failed to bind: Broken is true");
}

#[test]
fn a_claim_without_an_allocation_timestamp_takes_no_new_user_since_1_36() {
    let old = with(
        allocated("job", json!({})),
        json!({"metadata": {"uid": "1"}}),
    );
    let world = world(json!([{"name": "x"}]), &[old, user("job")]);
    let report = world.json("--kube-version 1.35 what-if cordon b");
    assert_includes(entry(&report, "job"), json!({"outcome": "scheduled"}));
    let report = world.json("what-if cordon b");
    assert_says(
        &entry(&report, "job")["message"],
        "add reservation to claim default/job",
    );
    assert_warns(&report, "without an allocationTimestamp");
}

#[test]
fn mode_all_in_a_fallback_takes_every_device_since_1_36() {
    let none = json!({"name": "none", "deviceClassName": "gpu", "selectors": [{"cel": {"expression": "false"}}]});
    let all = json!({"name": "all", "deviceClassName": "gpu", "allocationMode": "All"});
    let requests = json!([{"name": "gpu0", "firstAvailable": [none, all]}]);
    let first = object(
        "ResourceClaim",
        "first",
        json!({"devices": {"requests": requests}}),
    );
    let objects = [first, user("first"), claim("job", json!({})), user("job")];
    let world = world(json!([{"name": "x"}, {"name": "y"}]), &objects);
    for (version, outcome) in [("1.35", "scheduled"), ("1.36", "pending")] {
        let report = world.json(&format!("--kube-version {version} what-if cordon b"));
        assert_includes(entry(&report, "job"), json!({"outcome": outcome}));
    }
}

#[test]
fn a_taint_rule_without_a_selector_matches_every_device_only_in_1_37_0() {
    let taint = json!({"key": "repair", "effect": "NoSchedule"});
    let rule = object("DeviceTaintRule", "repair", json!({"taint": taint}));
    let objects = [rule, claim("job", json!({})), user("job")];
    let world = world(json!([{"name": "x"}]), &objects);
    assert_fits(&job(&world, "1.36"));
    assert_says(&job(&world, "1.37.0")["nodes"], "taint repair:NoSchedule");
    assert_fits(&job(&world, "1.37.1"));
}

#[test]
fn deleting_an_allocated_claim_wakes_a_pod_since_1_37() {
    let objects = [claim("job", json!({"count": 2})), user("job")];
    let world = world(json!([{"name": "x"}]), &objects);
    let wakes = |version| {
        let explained = job(&world, version).to_string();
        explained.contains("a ResourceClaim is deleted while it has devices")
    };
    assert_eq!(["1.36", "1.37"].map(wakes), [false, true]);
}
