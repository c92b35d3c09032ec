//! Holds what saves work in a retry against the plain way: a first attempt in a cluster that is built
//! anew, or a backlog that stays awake.

use std::sync::Arc;

use fastrand::Rng;
use jiff::Timestamp;
use k8s_openapi::api::{
    policy::v1::PodDisruptionBudget,
    resource::v1::{DeviceClass, ResourceClaim, ResourceSlice},
};
use serde_json::{Value, json};

use super::{Decision, Happening, Ranking, Scheduler, cycle::Cycle, search::CycleMode};
use crate::{
    config,
    framework::{Effects, Release, Version},
    model::{Cluster, Item, Kind, Node, Object, Pod, PodId, PodSpec, Resource, Taint, kinds},
    plugins::Registry,
};

fn node_name(dice: &mut Rng) -> String {
    format!("n{}", dice.u8(..5))
}

fn random_node(dice: &mut Rng) -> Node {
    let name = node_name(dice);
    let mut taints = Vec::new();
    if dice.u8(..5) == 0 {
        taints.push(json!({"key": "held", "effect": "NoSchedule"}));
    }
    let labels = json!({"host": name, "zone": format!("z{}", dice.u8(..2))});
    let node = json!({
        "metadata": {"name": name, "labels": labels},
        "spec": {"taints": taints, "unschedulable": dice.u8(..8) == 0},
        "status": {"allocatable": {"cpu": dice.u8(3..9), "memory": "8Gi", "pods": 6}},
    });
    let Ok(Item::Node(node)) = Kind::NODE.parse(&node.to_string()) else {
        panic!("{node}")
    };
    Node::clone(&node)
}

fn random_pod(dice: &mut Rng, serial: usize, priorities: u8) -> Pod {
    let template = dice.usize(..9);
    let labels = json!({"app": format!("a{}", template % 3)});
    let selector = json!({"matchLabels": labels});
    let mut container = json!({
        "name": format!("c{template}"),
        "image": format!("i{template}"),
        "ports": [{"containerPort": 80}],
        "securityContext": {"privileged": template == 7},
    });
    let mut spec = match template {
        0 => json!({"affinity": {"podAntiAffinity": {
            "requiredDuringSchedulingIgnoredDuringExecution": [
                {"labelSelector": selector, "topologyKey": "zone"},
            ],
        }}}),
        1 => json!({"topologySpreadConstraints": [{
            "maxSkew": 1,
            "whenUnsatisfiable": "DoNotSchedule",
            "labelSelector": selector,
            "topologyKey": "zone",
        }]}),
        2 => json!({"nodeSelector": {"zone": "z1"}}),
        3 | 4 => {
            let claim = json!({"claimName": format!("c{}", dice.u8(..4))});
            json!({"volumes": [{"name": "v", "persistentVolumeClaim": claim}]})
        }
        5 => {
            let claim = format!("g{}", dice.u8(..3));
            json!({"resourceClaims": [{"name": "g", "resourceClaimName": claim}]})
        }
        6 => {
            container["ports"] = json!([{"containerPort": 80, "hostPort": 80}]);
            json!({})
        }
        _ => json!({}),
    };
    let (cpu, memory) = [(1, "1Gi"), (1, "3Gi"), (5, "1Gi")][dice.usize(..3)];
    container["resources"] = json!({"requests": {"cpu": cpu, "memory": memory}});
    spec["containers"] = json!([container]);
    spec["priority"] = json!(dice.u8(..priorities));
    let name = format!("p{serial}");
    let metadata = json!({"name": name, "uid": name, "namespace": "n", "labels": labels});
    let pod = json!({"metadata": metadata, "spec": spec});
    let Ok(Item::Pod(pod)) = Kind::POD.parse(&pod.to_string()) else {
        panic!("{pod}")
    };
    Pod::clone(&pod)
}

fn object(kind: Kind, name: &str, mut body: Value) -> Object {
    body["apiVersion"] = json!(format!("{}/v1", kind.group).trim_start_matches('/'));
    body["kind"] = json!(kind.name);
    body["metadata"]["name"] = json!(name);
    if kind.namespaced {
        body["metadata"]["namespace"] = json!("n");
    }
    let Ok(Item::Object(object)) = kind.parse(&body.to_string()) else {
        panic!("{body}")
    };
    object
}

fn random_object(dice: &mut Rng) -> Object {
    let (node, number) = (node_name(dice), dice.u8(..4));
    let volume = format!("v{number}");
    let (kind, name, spec) = match dice.u8(..7) {
        0 => {
            let limit = json!({"count": dice.u8(..3)});
            let driver = json!({"name": "d", "nodeID": node, "allocatable": limit});
            (kinds::CSI_NODE, node, json!({"drivers": [driver]}))
        }
        1 => {
            let source = json!({"persistentVolumeName": volume});
            let spec = json!({"attacher": "d", "nodeName": node, "source": source});
            (kinds::VOLUME_ATTACHMENT, volume, spec)
        }
        2 => {
            let zone = [format!("z{}", dice.u8(..2))];
            let term = json!({"key": "zone", "operator": "In", "values": zone});
            let spec = json!({
                "csi": {"driver": "d", "volumeHandle": volume},
                "nodeAffinity": {"required": {"nodeSelectorTerms": [{"matchExpressions": [term]}]}},
            });
            (kinds::VOLUME, volume, spec)
        }
        3 => {
            let claim = json!({
                "metadata": {"annotations": {"pv.kubernetes.io/bind-completed": "yes"}},
                "spec": {"volumeName": volume},
            });
            return object(kinds::VOLUME_CLAIM, &format!("c{number}"), claim);
        }
        4 => (DeviceClass::KIND, "gpu".into(), json!({})),
        5 => {
            let pool = json!({"name": node, "generation": 1, "resourceSliceCount": 1});
            let devices = json!([{"name": "a"}]);
            let spec = json!({"driver": "d", "nodeName": node, "pool": pool, "devices": devices});
            (ResourceSlice::KIND, node, spec)
        }
        _ => {
            let exactly = json!({"deviceClassName": "gpu", "count": dice.u8(1..3)});
            let spec = json!({"devices": {"requests": [{"name": "r", "exactly": exactly}]}});
            (ResourceClaim::KIND, format!("g{number}"), spec)
        }
    };
    object(kind, &name, json!({"spec": spec}))
}

fn scheduler(cluster: Cluster) -> Scheduler {
    let release = Release::new(Version::NEWEST_VERIFIED);
    let settings = config::settings(None, &[], &Registry::in_tree(), release).unwrap();
    Scheduler::new(cluster, settings)
}

fn without_pods(dice: &mut Rng) -> Scheduler {
    let mut used = scheduler(Cluster::default());
    for _ in 0..6 {
        used.put_node(random_node(dice));
    }
    for _ in 0..50 {
        used.put_object(random_object(dice));
    }
    used
}

fn random_change(dice: &mut Rng, used: &mut Scheduler, serial: usize, priorities: u8) {
    match dice.u8(..16) {
        0 => drop(used.put_node(random_node(dice))),
        1 if dice.u8(..3) == 0 => {
            if let Some(&node) = dice.choice(used.cluster().nodes()) {
                used.remove_node(node);
            }
        }
        1..=3 => used.put_object(random_object(dice)),
        4 => {
            let object = random_object(dice);
            used.remove_object(object.kind(), object.key());
        }
        5..=9 => {
            let cluster = used.cluster();
            let placed = cluster.pods().filter(|&id| cluster.node_of(id).is_some());
            if let Some(pod) = dice.choice(placed.collect::<Vec<_>>()) {
                used.remove_pod(pod);
            }
        }
        _ => {
            let pod = used.store_pod(random_pod(dice, serial, priorities));
            used.announce_pod(pod);
        }
    }
}

/// The message, where the pod fits nowhere. A preemption's is cut short, since the first of equal
/// nodes depends on the order in which they came.
fn gist(message: &str) -> &str {
    let rest = message.split("found a potential placement").next();
    rest.unwrap_or(message)
}

fn fresh_message(used: &Cluster, pod: PodId) -> Option<String> {
    let mut cluster = Cluster::default();
    for &node in used.nodes() {
        cluster.put_node(Arc::new(used.node(node).clone()));
    }
    for object in used.all_objects() {
        cluster.put_object(object.clone());
    }
    for id in used.pods() {
        cluster.add_pod(used.shared_pod(id));
    }
    let pod = cluster.pod_named(used.pod(pod).key()).unwrap();
    let mut fresh = scheduler(cluster);
    for (&node, pods) in used.nominations() {
        for &id in pods {
            let id = fresh.cluster.pod_named(used.pod(id).key()).unwrap();
            fresh
                .cluster
                .set_nomination(id, Some(used.node(node).meta.name));
        }
    }
    match fresh.dry_run(pod, &mut Effects::default()).unwrap() {
        Decision::Fails(failure) => Some(gist(&failure.message).into()),
        Decision::Fits(_) => None,
    }
}

#[test]
fn a_retry_fails_as_a_first_attempt_would() {
    let mut messages = Vec::new();
    for seed in 0..18 {
        // Where nobody can preempt, filters keep their answers for longer.
        let priorities = if seed < 12 { 3 } else { 1 };
        let mut dice = Rng::with_seed(seed);
        let mut used = without_pods(&mut dice);
        let mut fork = used.clone();
        for serial in 0..110 {
            match dice.u8(..20) {
                0 => fork = used.clone(),
                1 => std::mem::swap(&mut fork, &mut used),
                _ => random_change(&mut dice, &mut used, serial, priorities),
            }
            while let Some(pod) = used.with_queue(|queue, cx| queue.pop(cx)) {
                let expected = fresh_message(used.cluster(), pod);
                used.take_journal();
                used.schedule_one(pod);
                let found = used
                    .take_journal()
                    .into_iter()
                    .find_map(|it| match it.what {
                        Happening::Failed(failure) if failure.refused_on_node.is_none() => {
                            Some(gist(&failure.message).to_owned())
                        }
                        _ => None,
                    });
                assert_eq!(found, expected, "seed {seed}, step {serial}");
                messages.extend(found);
            }
        }
    }
    for words in [
        "Insufficient cpu",
        "free ports",
        "anti-affinity",
        "spread",
        "max volume count",
        "PersistentVolume's node affinity",
        "cannot allocate all claims",
        "No preemption victims",
        "terminating pod on the nominated node",
    ] {
        assert!(messages.iter().any(|it| it.contains(words)), "{words}");
    }
}

/// Changes one thing about a node, as a drain or an outage does, or the end of one.
fn nudge_node(dice: &mut Rng, used: &mut Scheduler) {
    let Some(&id) = dice.choice(used.cluster().nodes()) else {
        return;
    };
    let mut node = used.cluster().node(id).clone();
    let other = random_node(dice);
    match dice.u8(..5) {
        0 => node.spec.unschedulable = !node.spec.unschedulable,
        1 => node.spec.taints.push(Taint::no_schedule("down")),
        2 => node.spec.taints.clear(),
        3 => node.status.allocatable = other.status.allocatable,
        _ => node.meta.labels = other.meta.labels,
    }
    used.put_node(node);
}

/// A few changes at once, and then the scheduler's turn.
fn play_turn(mut dice: Rng, used: &mut Scheduler, turn: usize) {
    for serial in 100 * turn..100 * turn + dice.usize(1..4) {
        if dice.u8(..3) == 0 {
            nudge_node(&mut dice, used);
        } else {
            random_change(&mut dice, used, serial, 2);
        }
    }
    used.settle();
}

/// Each pod's node, nomination, and whether it is terminating.
fn placements(used: &Scheduler) -> Vec<(Option<&str>, Option<&str>, bool)> {
    let pods = used.cluster().pods().map(|id| used.cluster().pod(id));
    pods.map(|pod| {
        (
            pod.node_name(),
            pod.nominated_node_name(),
            pod.is_terminating(),
        )
    })
    .collect()
}

#[test]
fn pods_fare_alike_with_the_backlog_asleep_until_it_is_disturbed() {
    let mut quiet_turns = 0;
    let mut disturbances = 0;
    for seed in 0..30 {
        let mut dice = Rng::with_seed(seed);
        let mut base = without_pods(&mut dice);
        for serial in 0..24 {
            let pod = base.store_pod(random_pod(&mut dice, serial, 2));
            base.announce_pod(pod);
            base.settle();
        }
        let mut lulled = base.clone();
        if lulled.lull_backlog() == 0 {
            continue;
        }
        let mut awake = base.clone();
        let mut asleep = lulled.clone();
        for turn in 1..60 {
            let changes = dice.fork();
            play_turn(changes.clone(), &mut awake, turn);
            play_turn(changes, &mut asleep, turn);
            if asleep.has_disturbed_sleepers() {
                disturbances += 1;
                awake = base.clone();
                asleep = lulled.clone();
            } else {
                quiet_turns += 1;
                assert_eq!(
                    placements(&asleep),
                    placements(&awake),
                    "seed {seed}, turn {turn}"
                );
            }
        }
    }
    assert!(
        disturbances > 100 && quiet_turns > 500,
        "{disturbances} {quiet_turns}"
    );
}

#[test]
fn scores_that_forks_remember_are_those_of_a_fresh_cycle() {
    let mut ranked = 0;
    for seed in 0..8 {
        let mut dice = Rng::with_seed(seed);
        let mut base = without_pods(&mut dice);
        for serial in 0..60 {
            let mut fork = base.clone();
            random_change(&mut dice, &mut fork, serial, 1);
            fork.settle();
            let pod = random_pod(&mut dice, serial, 1);
            let totals = |used: &Scheduler| {
                let cluster = fork.cluster();
                let profile = &used.settings().profiles[0];
                let nodes = cluster.nodes().to_vec();
                Ranking::of(cluster, profile, &pod, nodes, CycleMode::Live)
                    .unwrap()
                    .totals
            };
            assert_eq!(totals(&fork), totals(&scheduler(Cluster::default())));
            ranked += usize::from(fork.cluster().nodes().len() > 1);
            if dice.u8(..4) == 0 {
                base = fork;
            }
        }
    }
    assert!(ranked > 300, "{ranked}");
}

/// The same pod with an affinity that names every node. No survey is made for it, so preemption
/// works out the victims on each candidate.
fn naming_every_node(pod: &Pod, cluster: &Cluster) -> Pod {
    let terms = cluster.nodes().iter().map(|&id| {
        let name = [cluster.node(id).name()];
        json!({"matchFields": [{"key": "metadata.name", "operator": "In", "values": name}]})
    });
    let required = json!({"nodeSelectorTerms": Vec::from_iter(terms)});
    let affinity = json!({"requiredDuringSchedulingIgnoredDuringExecution": required});
    let edit = |spec: &mut PodSpec| {
        spec.affinity.get_or_insert_default().node_affinity =
            serde_json::from_value(affinity).unwrap();
    };
    Pod {
        shape: pod.shape.edited(edit).unwrap(),
        ..pod.clone()
    }
}

#[test]
fn preemption_passes_over_only_candidates_that_lose() {
    let mut preemptions = 0;
    for seed in 0..24 {
        let mut dice = Rng::with_seed(seed);
        let mut used = without_pods(&mut dice);
        used.vary(seed % 2 * seed);
        let budget = json!({
            "spec": {"selector": {"matchLabels": {"app": "a0"}}},
            "status": {"disruptionsAllowed": dice.u8(..2)},
        });
        used.put_object(object(PodDisruptionBudget::KIND, "budget", budget));
        for serial in 0..25 {
            let mut pod = random_pod(&mut dice, serial, 2);
            pod.node_name = Some(node_name(&mut dice).as_str().into());
            pod.status.start_time = Timestamp::from_second(dice.i64(0..3)).ok();
            used.store_pod(pod);
        }
        let cluster = used.cluster();
        let preemption_by = |pod: &Pod| {
            let cycle = Cycle {
                cluster,
                profile: &used.settings().profiles[0],
                pod,
                mode: CycleMode::Live,
            };
            match cycle.decide(&mut 0, &mut Effects::default()) {
                Decision::Fails(failure) => failure.preemption,
                Decision::Fits(_) => None,
            }
        };
        for serial in 25..45 {
            let pod = random_pod(&mut dice, serial, 4);
            let found = preemption_by(&pod);
            assert_eq!(
                found,
                preemption_by(&naming_every_node(&pod, cluster)),
                "seed {seed}, pod {serial}"
            );
            preemptions += usize::from(found.is_some());
        }
    }
    assert!(preemptions > 50, "{preemptions}");
}
