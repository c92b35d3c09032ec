//! Holds the results that forks share against those of an admission that has seen no other fork.

use std::sync::Arc;

use fastrand::Rng;
use k8s_openapi::api::{
    core::v1::{LimitRange, Namespace},
    scheduling::v1::PriorityClass,
};
use serde_json::{Value, json};

use super::Admission;
use crate::{
    framework::{Release, Version},
    model::{Cluster, Item, Key, Kind, Pod, Resource, kinds},
};

fn parse(kind: Kind, name: &str, mut body: Value) -> Item {
    body["metadata"]["name"] = json!(name);
    body["metadata"]["namespace"] = json!("n");
    kind.parse(&body.to_string()).unwrap()
}

fn put(cluster: &mut Cluster, kind: Kind, name: &str, mut body: Value) {
    body["metadata"]["uid"] = json!(name);
    match parse(kind, name, body) {
        Item::Object(object) => drop(cluster.put_object(object)),
        Item::Pod(pod) => drop(cluster.add_pod(pod)),
        Item::Node(node) => drop(cluster.put_node(node)),
    }
}

fn owned_by(kind: Kind, spec: &Value) -> Value {
    let owner =
        json!({"apiVersion": "apps/v1", "kind": kind.name, "name": "web", "controller": true});
    json!({"metadata": {"ownerReferences": [owner]}, "spec": spec})
}

fn pod_spec(containers: &[&str]) -> Value {
    let containers = Vec::from_iter(
        containers
            .iter()
            .map(|name| json!({"name": name, "image": "i"})),
    );
    json!({"containers": containers, "priorityClassName": "high"})
}

/// A Deployment whose live pod has a sidecar, and perhaps an affinity, that its template lacks.
fn input(dice: &mut Rng) -> Cluster {
    let mut cluster = Cluster::default();
    let spec = json!({"template": {"spec": pod_spec(&["main"])}});
    put(
        &mut cluster,
        kinds::DEPLOYMENT,
        "web",
        json!({"spec": spec}),
    );
    put(
        &mut cluster,
        kinds::REPLICA_SET,
        "web",
        owned_by(kinds::DEPLOYMENT, &spec),
    );
    let mut live = pod_spec(&["main", "proxy"]);
    live["priority"] = json!(7);
    if dice.bool() {
        let term = json!({"topologyKey": "zone", "labelSelector": {}, "matchLabelKeys": ["index"]});
        live["affinity"] =
            json!({"podAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [term]}});
    }
    put(
        &mut cluster,
        Kind::POD,
        "live",
        owned_by(kinds::REPLICA_SET, &live),
    );
    // A pod with no sidecar, so that the namespace is not taken to add one.
    put(
        &mut cluster,
        Kind::POD,
        "bare",
        json!({"spec": {"containers": [{"name": "main"}]}}),
    );
    if dice.bool() {
        put(
            &mut cluster,
            PriorityClass::KIND,
            "high",
            json!({"value": 7}),
        );
    }
    cluster
}

fn new_pod(dice: &mut Rng) -> Pod {
    let mut body = owned_by(kinds::REPLICA_SET, &pod_spec(&["main"]));
    body["metadata"]["labels"] = json!({"index": dice.u8(..2).to_string()});
    let Item::Pod(pod) = parse(Kind::POD, "new", body) else {
        panic!("it is a pod")
    };
    Arc::unwrap_or_clone(pod)
}

fn random_change(cluster: &mut Cluster, dice: &mut Rng) {
    let web = Key::new("n", "web");
    match dice.u8(..8) {
        0 => {
            let limit =
                json!({"type": "Container", "defaultRequest": {"cpu": dice.u8(1..3).to_string()}});
            put(
                cluster,
                LimitRange::KIND,
                "limits",
                json!({"spec": {"limits": [limit]}}),
            );
        }
        1 => {
            let labels = json!({"pod-security.kubernetes.io/enforce": "restricted"});
            put(
                cluster,
                Namespace::KIND,
                "n",
                json!({"metadata": {"labels": labels}}),
            );
        }
        2 => drop(cluster.remove_object(kinds::DEPLOYMENT, web)),
        3 => drop(cluster.remove_object(kinds::REPLICA_SET, web)),
        4 => drop(cluster.remove_pod(cluster.pod_named(Key::new("n", "live")).unwrap())),
        _ => {}
    }
}

#[test]
fn a_fork_is_admitted_as_if_it_were_the_only_one() {
    let release = Release::new(Version::NEWEST_VERIFIED);
    let mut reused = 0;
    for seed in 0..16 {
        let mut dice = Rng::with_seed(seed);
        let input = input(&mut dice);
        let shared = Admission::learning_from(&input);
        for _ in 0..12 {
            let mut fork = input.clone();
            random_change(&mut fork, &mut dice);
            let pod = new_pod(&mut dice);
            let admit =
                |mut admission: Admission| admission.admit(&mut pod.clone(), &fork, &release);
            let found = admit(shared.clone());
            let alone = admit(Admission::learning_from(&input));
            assert_eq!(found.shape.spec, alone.shape.spec, "seed {seed}");
            assert_eq!(found.refusals, alone.refusals, "seed {seed}");
            reused += usize::from(Arc::ptr_eq(&found, &admit(shared.clone())));
        }
    }
    assert!(reused > 10, "{reused}");
}
