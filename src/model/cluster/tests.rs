//! Holds every index and cache against a plain recomputation, through random changes and forks.

use std::sync::Arc;

use fastrand::Rng;
use k8s_openapi::api::policy::v1::PodDisruptionBudget;
use serde_json::json;

use super::{Cluster, Counted, Namespaces, PodMatch};
use crate::model::{
    Item, Kind, Node, NodeId, NodeRule, Object, Pod, Resource, Selector, Tolerations,
    budget_selector, kinds, requests::CPU,
};

fn pick<'a>(dice: &mut Rng, from: &[&'a str]) -> &'a str {
    from[dice.usize(..from.len())]
}

fn random_node(dice: &mut Rng) -> Node {
    let taints = if dice.bool() {
        json!([{"key": "held", "effect": "NoSchedule"}])
    } else {
        json!([])
    };
    let node = json!({
        "metadata": {
            "name": format!("n{}", dice.u8(..6)),
            "labels": {pick(dice, &["zone", "zone", "rack"]): pick(dice, &["a", "b"])},
        },
        "spec": {"taints": taints},
        "status": {
            "allocatable": {"cpu": dice.u8(1..9)},
            "images": [{"names": [pick(dice, &["x:1", "y:1"])], "sizeBytes": 9}],
        },
    });
    let Ok(Item::Node(node)) = Kind::NODE.parse(&node.to_string()) else {
        panic!("{node}")
    };
    node
}

fn random_pod(dice: &mut Rng) -> Pod {
    let term = json!({
        "labelSelector": {"matchLabels": {"app": pick(dice, &["web", "db"])}},
        "topologyKey": "zone",
    });
    let terms = vec![term; dice.usize(..3)];
    let pod = json!({
        "metadata": {
            "name": format!("p{}", dice.u8(..12)), "namespace": pick(dice, &["one", "two"]),
            "labels": {"app": pick(dice, &["web", "db", "api"])},
            "deletionTimestamp": (dice.u8(..5) == 0).then_some("2025-01-01T00:00:00Z"),
        },
        "spec": {
            "nodeName": (dice.u8(..5) > 0).then(|| format!("n{}", dice.u8(..6))),
            "priority": dice.i32(-2..3),
            "containers": [{"name": "c", "resources": {"requests": {"cpu": dice.u8(..3)}}}],
            "affinity": {
                "podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": terms},
            },
        },
    });
    let Ok(Item::Pod(pod)) = Kind::POD.parse(&pod.to_string()) else {
        panic!("{pod}")
    };
    pod
}

fn change_node(cluster: &mut Cluster, dice: &mut Rng) {
    let (id, _) = cluster.put_node(Arc::new(random_node(dice)));
    if dice.u8(..4) == 0 {
        cluster.remove_node(id);
    }
}

fn change_pod(cluster: &mut Cluster, dice: &mut Rng) {
    let pod = Arc::new(random_pod(dice));
    let Some(id) = cluster.pod_named(pod.key()) else {
        cluster.add_pod(pod);
        return;
    };
    if dice.bool() {
        cluster.update_pod(id, pod);
    } else {
        cluster.remove_pod(id);
    }
}

fn change_some(cluster: &mut Cluster, dice: &mut Rng) {
    // Long runs without a node change take the path that recounts instead of replaying.
    if dice.u8(..8) == 0 {
        for _ in 0..60 {
            change_pod(cluster, dice);
        }
        return;
    }
    for _ in 0..3 {
        if dice.u8(..4) == 0 {
            change_node(cluster, dice);
        } else {
            change_pod(cluster, dice);
        }
    }
}

fn check_nodes(cluster: &Cluster) {
    let rule = NodeRule {
        labels: "zone=a".parse().unwrap(),
        terms: None,
    };
    assert_eq!(cluster.nodes().len(), cluster.all_nodes().iter().count());
    let holds = |id: NodeId| cluster.node(id).status.images[0].names[0] == "x:1";
    let holders = cluster.nodes().iter().filter(|&&id| holds(id)).count();
    assert_eq!(cluster.image("x:1".into()).is_some(), holders > 0);
    for &id in cluster.nodes() {
        let node = cluster.node(id);
        let here = || {
            cluster
                .pods()
                .map(|pod| cluster.pod(pod))
                .filter(|pod| pod.node_name() == Some(node.name()))
        };
        let cpu = cluster.column(*CPU).unwrap();
        assert_eq!(cluster.pods_on(id).len(), here().count());
        assert_eq!(
            cpu.requested[id.index()],
            here()
                .map(|pod| pod.usage().requested.get(*CPU))
                .sum::<i64>()
        );
        assert_eq!(cpu.allocatable[id.index()], node.allocatable().get(*CPU));
        assert!(
            cluster
                .columns()
                .iter()
                .all(|column| column.least_free <= column.free(id.index()))
        );
        assert_eq!(
            cluster.nodes_matching(&rule).contains(id),
            node.labels().get("zone") == Some("a")
        );
        assert_eq!(
            cluster
                .nodes_with_untolerated_taints(&Tolerations::default())
                .contains(id),
            !node.spec.taints.is_empty()
        );
        assert_eq!(
            cluster
                .image("x:1".into())
                .and_then(|image| image.state_on(id))
                .is_some(),
            holds(id)
        );
    }
}

fn check_pods(cluster: &Cluster, dice: &mut Rng) {
    let selector: Selector = pick(dice, &["app=web", "app in (web,db,web)", "app!=web"])
        .parse()
        .unwrap();
    let pods = || cluster.pods().map(|id| cluster.pod(id));
    let matching = pods().filter(|pod| pod.namespace() == "one" && selector.matches(pod.labels()));
    assert_eq!(
        cluster.pods_matching("one", &selector).len(),
        matching.count()
    );
    assert_eq!(
        cluster.lowest_placed_priority(),
        pods()
            .filter(|pod| pod.node_name.is_some())
            .map(Pod::priority)
            .min()
    );

    let probe = random_pod(dice);
    let selecting = cluster.terms_selecting(&probe);
    for (holder, term) in pods().flat_map(|pod| {
        pod.shape
            .pod_terms
            .iter()
            .map(move |term| (pod.meta.namespace, term))
    }) {
        let found = selecting
            .iter()
            .any(|(_, held)| held.namespace == holder && held.term == *term);
        assert_eq!(
            found,
            holder == probe.meta.namespace && term.selector.matches(probe.labels())
        );
    }

    let wanted = PodMatch {
        scope: if dice.bool() {
            Namespaces::Everywhere
        } else {
            Namespaces::Within(vec!["one".into()])
        },
        selector,
    };
    let carried = selecting.iter().map(|&(id, _)| Counted::Carrying(id));
    for counted in carried.chain([
        Counted::NotTerminating(wanted.clone()),
        Counted::MatchingAll(vec![wanted]),
    ]) {
        let among = dice
            .bool()
            .then(|| Arc::new(cluster.tainted_nodes().clone()));
        let counts = cluster.count(counted.clone(), "zone".into(), among.clone());
        for &id in cluster.nodes() {
            let zone_of = |node| cluster.node(node).labels().get("zone");
            let is_near = |pod: &&Pod| {
                let node = pod.node_name().and_then(|name| cluster.node_named(name));
                node.is_some_and(|node| {
                    zone_of(node) == zone_of(id)
                        && among.as_ref().is_none_or(|set| set.contains(node))
                })
            };
            let plain: i32 = pods()
                .filter(is_near)
                .map(|pod| cluster.times_counted(&counted, pod))
                .sum();
            assert_eq!(counts.at(id), zone_of(id).map(|_| plain.into()));
        }
        assert_eq!(
            counts.occupied,
            counts.per_domain.iter().filter(|&&count| count > 0).count()
        );
    }
}

#[test]
fn caches_agree_with_a_plain_recomputation() {
    for seed in 0..12 {
        let mut dice = Rng::with_seed(seed);
        let mut cluster = Cluster::default();
        for _ in 0..40 {
            let before = cluster.clone();
            change_some(&mut cluster, &mut dice);
            for cluster in [&cluster, &before] {
                check_nodes(cluster);
                check_pods(cluster, &mut dice);
            }
        }
    }
}

/// A budget or a ReplicaSet, of few names, so that many replace another.
fn random_object(dice: &mut Rng) -> Object {
    let owner = json!({
        "kind": pick(dice, &["Deployment", "Rollout"]),
        "name": pick(dice, &["d0", "d1"]),
        "controller": true,
        "apiVersion": "",
        "uid": "",
    });
    let metadata = json!({
        "name": format!("o{}", dice.u8(..4)),
        "namespace": pick(dice, &["one", "two"]),
        "ownerReferences": vec![owner; dice.usize(..2)],
    });
    let expression = json!({
        "key": "app",
        "operator": pick(dice, &["In", "NotIn"]),
        "values": ["web", pick(dice, &["web", "db"])],
    });
    let object = json!({
        "metadata": metadata,
        "spec": {"selector": {"matchExpressions": vec![expression; dice.usize(..2)]}},
    });
    let kind = if dice.bool() {
        PodDisruptionBudget::KIND
    } else {
        kinds::REPLICA_SET
    };
    let Ok(Item::Object(object)) = kind.parse(&object.to_string()) else {
        panic!("{object}")
    };
    object
}

fn check_objects(cluster: &Cluster, dice: &mut Rng) {
    let pod = random_pod(dice);
    let budgets = cluster.objects_in(PodDisruptionBudget::KIND, pod.meta.namespace);
    let covering =
        budgets.filter(|budget| budget_selector(budget.get().unwrap()).matches(pod.labels()));
    assert!(
        cluster
            .budgets_matching(&pod)
            .into_iter()
            .map(|budget| budget.key)
            .eq(covering.map(Object::key))
    );

    let parent = json!({"metadata": {"name": "d0", "namespace": "one"}}).to_string();
    let Ok(Item::Object(parent)) = kinds::DEPLOYMENT.parse(&parent) else {
        panic!("{parent}")
    };
    let is_child = |set: &&Object| {
        set.controller()
            .is_some_and(|owner| owner.kind == "Deployment" && owner.name == "d0")
    };
    let children = cluster
        .objects_in(kinds::REPLICA_SET, "one".into())
        .filter(is_child);
    assert!(
        cluster
            .children(kinds::REPLICA_SET, &parent)
            .map(Object::key)
            .eq(children.map(Object::key))
    );

    let keys = || {
        cluster
            .objects(kinds::REPLICA_SET)
            .map(Object::key)
            .collect::<Vec<_>>()
    };
    assert_eq!(*cluster.derived(&[kinds::REPLICA_SET], keys), keys());
}

#[test]
fn indexes_of_objects_agree_with_a_plain_search() {
    let mut dice = Rng::with_seed(1);
    let mut cluster = Cluster::default();
    for _ in 0..600 {
        let before = cluster.clone();
        let object = random_object(&mut dice);
        match dice.u8(..4) {
            0 => cluster.remove_object(object.kind(), object.key()),
            _ => cluster.put_object(object),
        };
        check_objects(&cluster, &mut dice);
        check_objects(&before, &mut dice);
    }
}
