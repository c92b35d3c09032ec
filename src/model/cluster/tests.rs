//! Holds every index and cache against a plain recomputation, through random changes and forks.

use std::{cmp::Reverse, collections::BTreeMap, sync::Arc};

use fastrand::Rng;
use k8s_openapi::api::policy::v1::PodDisruptionBudget;
use serde_json::json;

use super::{Cluster, Counted, MatchingBudget, Namespaces, PodMatch, PodTier};
use crate::model::{
    Effect, Item, Kind, Node, NodeId, NodeRule, Object, Owner, Pod, PodId, Resource, Selector,
    Symbol, Tolerations, budget_selector, kinds, requests::CPU,
};

fn pick<'a>(dice: &mut Rng, from: &[&'a str]) -> &'a str {
    from[dice.usize(..from.len())]
}

fn random_node(dice: &mut Rng) -> Node {
    let taint = json!({"key": "held", "effect": pick(dice, &["NoSchedule", "PreferNoSchedule"])});
    let taints = vec![taint; dice.usize(..2)];
    let node = json!({
        "metadata": {
            "name": format!("n{}", dice.u8(..6)),
            "labels": {pick(dice, &["zone", "zone", "rack"]): pick(dice, &["a", "b"])},
            "annotations": {"cluster.x-k8s.io/owner-name": pick(dice, &["a", "b"])},
        },
        "spec": {"taints": taints},
        "status": {
            "allocatable": {"cpu": dice.u8(1..9)},
            "conditions": [{"type": "Ready", "status": pick(dice, &["True", "False", "Unknown"])}],
            "images": [{"names": [pick(dice, &["x:1", "y:1"])], "sizeBytes": 9}],
        },
    });
    let Ok(Item::Node(node)) = Kind::NODE.parse(&node.to_string()) else {
        panic!("{node}")
    };
    Arc::unwrap_or_clone(node)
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
        "status": {
            "startTime": pick(dice, &["2025-01-01T00:00:00Z", "2025-01-02T00:00:00Z"]),
            "conditions": [{"type": "Ready", "status": pick(dice, &["True", "False"])}],
        },
    });
    let Ok(Item::Pod(pod)) = Kind::POD.parse(&pod.to_string()) else {
        panic!("{pod}")
    };
    Arc::unwrap_or_clone(pod)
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
    let node = dice.choice(cluster.nodes());
    let node = node.map(|&node| cluster.node(node).meta.name);
    if cluster.pod(id).node_name.is_none() && dice.bool() {
        cluster.set_nomination(id, node);
    } else if dice.bool() {
        cluster.update_pod(id, pod);
    } else {
        cluster.remove_pod(id);
    }
}

/// Adjacent pods that are alike, but for one thing at most.
fn add_replicas(cluster: &mut Cluster, dice: &mut Rng) {
    let model = random_pod(dice);
    for _ in 0..4 {
        let other = random_pod(dice);
        let mut replica = model.clone();
        replica.meta.name = other.meta.name;
        replica.node_name = other.node_name;
        match dice.u8(..8) {
            0 => replica.meta.namespace = other.meta.namespace,
            1 => replica.meta.labels = other.meta.labels,
            2 => replica.shape = other.shape,
            3 => replica.meta.deletion_timestamp = other.meta.deletion_timestamp,
            4 => {
                replica.meta.owner_references = vec![Owner {
                    controller: true,
                    ..Owner::default()
                }];
            }
            _ => {}
        }
        if let Some(namesake) = cluster.pod_named(replica.key()) {
            cluster.remove_pod(namesake);
        }
        cluster.add_pod(Arc::new(replica));
    }
}

fn change_some(cluster: &mut Cluster, dice: &mut Rng) {
    if dice.bool() {
        add_replicas(cluster, dice);
    }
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
    let those = |test: fn(&Node) -> bool| cluster.all_nodes().filtered(|id| test(cluster.node(id)));
    assert_eq!(*cluster.unready_nodes(), those(|node| !node.is_ready()));
    assert_eq!(*cluster.dead_nodes(), those(Node::is_dead));
    let metadata = || {
        let nodes = cluster.all_nodes().iter().map(|id| cluster.node(id));
        Vec::from_iter(nodes.map(|it| (it.name(), it.labels().clone(), it.annotations().clone())))
    };
    assert_eq!(*cluster.derived_from_node_metadata(metadata), metadata());
    let zones = cluster.topology("zone".into());
    for id in cluster.nodes_ever_known() {
        let is_present = cluster.has_node(id);
        let zone = cluster.node(id).labels().value("zone".into());
        assert_eq!(zones.value(id), zone.filter(|_| is_present));
        let untolerated = cluster.nodes_with_untolerated_taints(&Tolerations::default());
        assert!(
            is_present || !(cluster.nodes_matching(&rule).contains(id) || untolerated.contains(id))
        );
    }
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
        let has_taint = |effect| node.spec.taints.iter().any(|it| it.effect == effect);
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
            has_taint(Effect::NoSchedule)
        );
        assert_eq!(
            cluster.shunned_nodes().contains(id),
            has_taint(Effect::PreferNoSchedule)
        );
        let first = cluster.node(cluster.nodes()[0]);
        if rule.values_read(node).eq(rule.values_read(first)) {
            assert_eq!(rule.unmet(node), rule.unmet(first));
        }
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

    let terminating = cluster
        .pods()
        .filter(|&id| cluster.pod(id).is_terminating());
    assert!(cluster.terminating_pods().eq(terminating));

    for id in cluster.pods() {
        assert_eq!(cluster.is_terminating(id), cluster.pod(id).is_terminating());
        assert_eq!(cluster.is_available(id), cluster.pod(id).is_available());
        for other in cluster
            .pods()
            .filter(|&other| cluster.are_surely_alike(id, other))
        {
            assert_eq!(cluster.pod(id).owner(), cluster.pod(other).owner());
        }
    }
    check_counts(cluster, selector, dice);
}

fn check_counts(cluster: &Cluster, selector: Selector, dice: &mut Rng) {
    let pods = || cluster.pods().map(|id| cluster.pod(id));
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

/// `ids` are the pods that the tier should hold, in any order.
fn check_tier(cluster: &Cluster, tier: Option<PodTier<'_>>, mut ids: Vec<PodId>) {
    assert_eq!(tier.is_some(), !ids.is_empty());
    let Some(tier) = tier else { return };
    ids.sort_by_key(|&id| {
        let pod = cluster.pod(id);
        (Reverse(pod.priority()), pod.status.start_time, id)
    });
    assert_eq!(Vec::from_iter(tier.pods().iter().map(|it| it.id)), ids);
    let pods = || ids.iter().map(|&id| cluster.pod(id));
    let cpu = pods().map(|pod| pod.usage().requested.get(*CPU));
    assert_eq!(tier.requested().get(*CPU), cpu.sum::<i64>());
    let keys = |budgets: &[MatchingBudget]| Vec::from_iter(budgets.iter().map(|it| it.key));
    let plain = pods().map(|pod| keys(&cluster.budgets_matching(pod)));
    let kept = tier.with_budgets(cluster, |all| Vec::from_iter(all.iter().map(|it| keys(it))));
    assert_eq!(kept, Vec::from_iter(plain));
}

fn check_tiers(cluster: &Cluster, dice: &mut Rng) {
    let priority = dice.i32(-2..4);
    let is_below = |id: &PodId| cluster.pod(*id).priority() < priority;
    for &node in cluster.nodes() {
        let below = cluster.pods_on(node).iter().copied().filter(is_below);
        check_tier(cluster, cluster.pods_below(priority, node), below.collect());
        let nominated = cluster.nominations().get(&node).into_iter().flatten();
        let nominated = nominated.copied().filter(|id| !is_below(id)).collect();
        check_tier(cluster, cluster.nominated_from(priority, node), nominated);
    }
}

/// The digest of the count of `app=web` by zone, and what it stands for.
fn digest_and_counts(cluster: &Cluster) -> (u64, BTreeMap<Symbol, i32>) {
    let wanted = PodMatch {
        scope: Namespaces::Everywhere,
        selector: "app=web".parse().unwrap(),
    };
    let counts = cluster.count(Counted::NotTerminating(wanted), "zone".into(), None);
    let zones = counts.topology.values.iter().copied();
    let by_zone = zones.zip(counts.per_domain.iter().copied());
    (
        counts.digest,
        by_zone.filter(|&(_, count)| count != 0).collect(),
    )
}

#[test]
fn caches_agree_with_a_plain_recomputation() {
    for seed in 0..12 {
        let mut dice = Rng::with_seed(seed);
        let mut cluster = Cluster::default();
        for _ in 0..40 {
            let before = cluster.clone();
            change_some(&mut cluster, &mut dice);
            if dice.u8(..3) == 0 {
                cluster.put_object(random_object(&mut dice));
            }
            for cluster in [&cluster, &before] {
                check_nodes(cluster);
                check_pods(cluster, &mut dice);
                check_tiers(cluster, &mut dice);
            }
            let [old, new] = [&before, &cluster].map(digest_and_counts);
            assert_eq!(old.0 == new.0, old.1 == new.1);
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
    let both = [kinds::REPLICA_SET, PodDisruptionBudget::KIND];
    let all = || Vec::from_iter(cluster.all_objects().map(|it| (it.kind(), it.key())));
    assert_eq!(*cluster.derived(&both, all), all());
}

#[test]
fn indexes_of_objects_agree_with_a_plain_search() {
    let mut dice = Rng::with_seed(1);
    let mut cluster = Cluster::default();
    let mut plain = BTreeMap::new();
    for _ in 0..600 {
        let before = cluster.clone();
        let mut sibling = cluster.clone();
        sibling.put_object(random_object(&mut dice));
        check_objects(&sibling, &mut dice);
        let object = random_object(&mut dice);
        let key = (object.kind(), object.key());
        if dice.u8(..4) == 0 {
            let removed = cluster.remove_object(key.0, key.1);
            assert_eq!(removed.is_some(), plain.remove(&key).is_some());
        } else {
            plain.insert(key, object.controller().map(|owner| owner.name));
            cluster.put_object(object);
        }
        let stored = cluster.all_objects().map(|it| {
            (
                (it.kind(), it.key()),
                it.controller().map(|owner| owner.name),
            )
        });
        assert_eq!(Vec::from_iter(stored), Vec::from_iter(plain.clone()));
        check_objects(&cluster, &mut dice);
        check_objects(&before, &mut dice);
    }
}
