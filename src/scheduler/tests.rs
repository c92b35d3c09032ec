//! Holds the scheduler's caches against one that has none, through random sequences of changes.

use std::sync::Arc;

use fastrand::Rng;
use serde_json::{Value, json};

use super::{Decision, Happening, Scheduler};
use crate::{
    config,
    framework::{Effects, Release, Version},
    model::{Cluster, Item, Kind, Node, Pod, PodId},
    plugins::Registry,
};

fn random_node(dice: &mut Rng) -> Node {
    let (name, effect) = (
        format!("n{}", dice.u8(..6)),
        ["NoSchedule", "PreferNoSchedule"][dice.usize(..2)],
    );
    let node = json!({
        "metadata": {"name": name, "labels": {"host": name, "zone": format!("z{}", dice.u8(..3))}},
        "spec": {"taints": vec![json!({"key": "held", "effect": effect}); usize::from(dice.u8(..4) == 0)]},
        "status": {"allocatable": {"cpu": dice.u8(2..9), "memory": "8Gi", "pods": 9}},
    });
    let Ok(Item::Node(node)) = Kind::NODE.parse(&node.to_string()) else {
        panic!("{node}")
    };
    node
}

/// One of a few templates, so that replicas meet in the caches.
fn random_pod(dice: &mut Rng, serial: usize) -> Pod {
    let template = dice.usize(..5);
    let term = |key| json!({"labelSelector": {"matchLabels": {"app": format!("a{}", template / 2)}}, "topologyKey": key});
    let spread = |action| json!({"topologySpreadConstraints": [{"maxSkew": 1, "whenUnsatisfiable": action, "labelSelector": {}, "matchLabelKeys": ["app"], "topologyKey": "zone"}]});
    let mut spec: Value = match template {
        0 => spread("DoNotSchedule"),
        1 => spread("ScheduleAnyway"),
        2 => {
            json!({"affinity": {"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [term("host")]}}})
        }
        3 => {
            json!({"affinity": {"podAffinity": {"preferredDuringSchedulingIgnoredDuringExecution": [{"weight": 9, "podAffinityTerm": term("zone")}]}}})
        }
        _ => json!({"nodeSelector": {"zone": "z1"}}),
    };
    spec["containers"] = json!([{"name": "c", "resources": {"requests": {"cpu": 1 + template % 2, "memory": "1Gi"}}}]);
    let pod = json!({"metadata": {"name": format!("p{serial}"), "namespace": "n", "labels": {"app": format!("a{}", template / 2)}}, "spec": spec});
    let Ok(Item::Pod(pod)) = Kind::POD.parse(&pod.to_string()) else {
        panic!("{pod}")
    };
    pod
}

fn scheduler(cluster: Cluster) -> Scheduler {
    Scheduler::new(
        cluster,
        config::settings(
            None,
            &[],
            &Registry::in_tree(),
            Release::new(Version::NEWEST_VERIFIED),
        )
        .unwrap(),
    )
}

/// Each feasible node's total by name, or the failure's message.
fn answer(scheduler: &Scheduler, pod: PodId) -> Result<Vec<(&'static str, i64)>, String> {
    match scheduler.dry_run(pod, &mut Effects::default()).unwrap() {
        Decision::Fails(failure) => Err(failure.message),
        Decision::Fits(ranking) => {
            let mut totals: Vec<_> = ranking
                .feasible
                .iter()
                .map(|&node| scheduler.cluster().node(node).name())
                .zip(ranking.totals)
                .collect();
            totals.sort_unstable();
            Ok(totals)
        }
    }
}

/// The same answer from a cluster and a scheduler that are built anew.
fn fresh_answer(used: &Cluster, pod: PodId) -> Result<Vec<(&'static str, i64)>, String> {
    let mut cluster = Cluster::default();
    used.nodes()
        .iter()
        .for_each(|&node| drop(cluster.put_node(Arc::new(used.node(node).clone()))));
    for id in used.pods() {
        cluster.add_pod(Arc::new(used.pod(id).clone()));
    }
    let pod = cluster.pod_named(used.pod(pod).key()).unwrap();
    answer(&scheduler(cluster), pod)
}

#[test]
fn remembered_scores_and_failures_agree_with_fresh_ones() {
    let (mut placements, mut failures) = (0, 0);
    for seed in 0..6 {
        let (mut dice, mut used) = (Rng::with_seed(seed), scheduler(Cluster::default()));
        let mut forks = Vec::new();
        for serial in 0..80 {
            let pods: Vec<_> = used.cluster().pods().collect();
            match dice.u8(..8) {
                0 | 1 => drop(used.put_node(random_node(&mut dice))),
                2 => dice
                    .choice(used.cluster().nodes().to_vec())
                    .into_iter()
                    .for_each(|node| used.remove_node(node)),
                3 | 4 => dice
                    .choice(pods)
                    .into_iter()
                    .for_each(|pod| used.remove_pod(pod)),
                5 if dice.bool() => forks.push(used.clone()),
                5 => forks
                    .last_mut()
                    .into_iter()
                    .for_each(|fork| std::mem::swap(fork, &mut used)),
                _ => {}
            }
            used.settle();
            let pod = used.add_pod(random_pod(&mut dice, serial));
            let expected = fresh_answer(used.cluster(), pod);
            assert_eq!(answer(&used, pod), expected, "seed {seed}, pod {serial}");
            used.take_journal();
            used.attempt_first(pod);
            for record in used
                .take_journal()
                .into_iter()
                .filter(|record| record.pod == pod)
            {
                match (record.what, &expected) {
                    (Happening::Failed(failure), expected) => {
                        assert_eq!(&Err(failure.message.clone()), expected);
                        failures += 1;
                    }
                    (Happening::Bound(node, _), Ok(totals)) => {
                        let best = totals.iter().map(|&(_, total)| total).max().unwrap();
                        assert!(totals.contains(&(used.cluster().node(node).name(), best)));
                        placements += 1;
                    }
                    (what, _) => assert!(matches!(what, Happening::Moved(..))),
                }
            }
        }
    }
    assert!(
        placements > 50 && failures > 50,
        "{placements} placed, {failures} failed"
    );
}
