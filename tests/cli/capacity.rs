//! `capacity`, against hand arithmetic and the real scheduler.

use std::{thread, time::Duration};

use serde_json::{Value, json};

use crate::{
    control_plane::ControlPlane,
    fixtures::{
        HOST, World, ZONE, assert_includes, labelled, node, on, pod, requiring, spec, term, with,
        workload,
    },
    support::elements,
};

#[test]
fn counts_what_is_left_after_the_backlog() {
    // Only a can hold the backlog, which leaves it 4 CPUs. b has 2.
    let world = World::new(&[
        node("a", 9),
        node("b", 2),
        on("a", pod("web-1", "2")),
        pod("backlog", "3"),
    ]);
    let nodes = json!([{"name": "a", "replicas": 2}, {"name": "b", "replicas": 1}]);
    let expected = json!({"kind": "Capacity", "replicas": 3, "limitedBy": ["cpu"], "nodes": nodes, "reachedMax": false});
    assert_includes(&world.json("capacity web-1"), expected);
}

#[test]
fn counts_more_replicas_of_each_kind_of_workload() {
    for kind in ["Deployment", "StatefulSet", "ReplicaSet"] {
        let world = World::new(&[node("a", 5), node("b", 4), workload(kind, "web", 2, "1")]);
        assert_eq!(
            world.json(&format!("capacity {kind}/web"))["replicas"],
            7,
            "{kind}"
        );
    }
}

#[test]
fn limits_come_most_nodes_first() {
    let slotless = |name| {
        with(
            node(name, 4),
            json!({"status": {"allocatable": {"pods": 1}}}),
        )
    };
    let world = World::new(&[node("a", 2), slotless("b"), slotless("c")])
        .file("web.json", &[pod("web", "1")]);
    assert_includes(
        &world.json("capacity -f web.json"),
        json!({"replicas": 4, "limitedBy": ["pods", "cpu"]}),
    );
}

#[test]
fn room_got_by_preemption_is_not_counted() {
    let low = spec(
        on("a", pod("low", "2")),
        json!({"terminationGracePeriodSeconds": 0}),
    );
    let world = World::new(&[
        node("a", 5),
        low,
        spec(on("a", pod("vip", "1")), json!({"priority": 10})),
    ]);
    let expected = json!({"replicas": 2, "limitedBy": ["cpu"], "wouldPreempt": ["default/low"]});
    assert_includes(&world.json("capacity vip"), expected);
}

#[test]
fn a_quota_is_a_limit() {
    let quota = json!({
        "apiVersion": "v1", "kind": "ResourceQuota", "metadata": {"name": "team"}, "spec": {"hard": {"requests.cpu": 5}},
    });
    let world = World::new(&[node("a", 50), quota, workload("Deployment", "web", 2, "1")]);
    assert_includes(
        &world.json("capacity deploy/web"),
        json!({"replicas": 3, "limitedBy": ["ResourceQuota"]}),
    );
}

#[test]
fn says_when_it_stops_at_the_bound() {
    let world = World::new(&[node("a", 4), on("a", pod("web", "1m"))]);
    assert_includes(
        &world.json("capacity web --max 5"),
        json!({"replicas": 5, "reachedMax": true, "limitedBy": []}),
    );
    assert_includes(
        &world.json("capacity web"),
        json!({"replicas": 109, "reachedMax": false, "limitedBy": ["pods"]}),
    );
}

#[test]
fn gives_no_number_where_there_is_none() {
    let foreign = spec(pod("foreign", "1"), json!({"schedulerName": "volcano"}));
    let world = World::new(&[
        node("a", 4),
        foreign,
        workload("DaemonSet", "agent", 1, "1"),
    ])
    .file("two.json", &[pod("one", "1"), pod("two", "1")]);
    for (subject, words) in [
        ("foreign", "not modelled"),
        ("ds/agent", "one pod per node"),
        ("-f two.json", "got 2"),
    ] {
        let refusal = world
            .run(&format!("capacity {subject}"))
            .expect_status(2)
            .stderr;
        assert!(refusal.contains(words), "{refusal}");
    }
}

/// Nodes, a pod, and how many of it fit however ties are broken. Each node has a `pool` label that its pod selects.
fn clusters_with_rules() -> [(Vec<Value>, Value, usize); 3] {
    let cluster = |pool: &str, shapes: &[(&str, u32)], rules: fn(&str, Value) -> Value, fits| {
        let nodes = shapes.iter().enumerate().map(|(index, &(zone, cpu))| {
            let name = format!("{pool}-{index}");
            let node = labelled(
                node(&name, cpu),
                json!({HOST: name, ZONE: zone, "pool": pool}),
            );
            let room = json!({"cpu": cpu, "memory": "64Gi", "pods": 110});
            with(
                node,
                json!({"status": {"allocatable": room, "capacity": room}}),
            )
        });
        (
            nodes.collect(),
            rules(
                pool,
                spec(pod(pool, "1"), json!({"nodeSelector": {"pool": pool}})),
            ),
            fits,
        )
    };
    fn spread(app: &str, skew: u32, pod: Value) -> Value {
        let constraint = with(
            term(app, ZONE),
            json!({"maxSkew": skew, "whenUnsatisfiable": "DoNotSchedule"}),
        );
        spec(pod, json!({"topologySpreadConstraints": [constraint]}))
    }
    fn apart(app: &str, key: &str, pod: Value) -> Value {
        requiring("podAntiAffinity", &[term(app, key)], pod)
    }
    [
        // Zone c holds 2, so the others stop at 2 + 2.
        cluster(
            "spread",
            &[("a", 8), ("b", 3), ("b", 3), ("c", 2)],
            |app, pod| spread(app, 2, pod),
            10,
        ),
        // One in each zone.
        cluster(
            "apart",
            &[("a", 8), ("a", 8), ("b", 8), ("c", 8), ("c", 8)],
            |app, pod| apart(app, ZONE, pod),
            3,
        ),
        // One on each node, so zone b holds 1 and zone a stops at 2.
        cluster(
            "both",
            &[("a", 4), ("a", 4), ("a", 4), ("a", 4), ("b", 4)],
            |app, pod| spread(app, 1, apart(app, HOST, pod)),
            3,
        ),
    ]
}

fn our_count(nodes: &[Value], pod: &Value) -> Value {
    World::new(nodes)
        .file("pod.json", std::slice::from_ref(pod))
        .json("capacity -f pod.json")["replicas"]
        .clone()
}

#[test]
fn follows_spread_and_anti_affinity() {
    for (nodes, pod, fits) in clusters_with_rules() {
        assert_eq!(our_count(&nodes, &pod), fits, "{pod}");
    }
}

#[test]
#[ignore = "needs etcd and the Kubernetes programs"]
fn matches_the_real_scheduler() {
    const OFFERED: usize = 14;
    let (mut plane, clusters) = (ControlPlane::start(), clusters_with_rules());
    for (nodes, pod, _) in &clusters {
        let app = pod["metadata"]["name"].as_str().unwrap();
        let copies = (0..OFFERED).map(|index| {
            with(
                pod.clone(),
                json!({"metadata": {"name": format!("{app}-{index}")}}),
            )
        });
        plane.create(&nodes.iter().cloned().chain(copies).collect::<Vec<_>>());
    }
    plane
        .spawn("kube-scheduler --kubeconfig=admin.kubeconfig --secure-port=0 --leader-elect=false");
    // The pods are alike and none leaves, so once one is rejected no later one can land.
    let is_tried = |pod: &Value| pod["status"]["conditions"].is_array();
    let settled = (0..720).find_map(|_| {
        thread::sleep(Duration::from_millis(250));
        Some(plane.kubectl("get pods -o json").json())
            .filter(|list| elements(&list["items"]).iter().all(is_tried))
    });
    let settled = settled.expect("the scheduler never tried every pod");
    for (nodes, pod, _) in &clusters {
        let is_bound_copy = |other: &&Value| {
            other["metadata"]["labels"]["app"] == pod["metadata"]["name"]
                && other["spec"]["nodeName"].is_string()
        };
        assert_eq!(
            our_count(nodes, pod),
            elements(&settled["items"])
                .iter()
                .filter(is_bound_copy)
                .count(),
            "{pod}"
        );
    }
}

#[test]
fn nodes_that_it_could_never_use_do_not_decide_what_runs_out() {
    let web = spec(
        workload("Deployment", "web", 5, "1"),
        json!({"template": {"spec": {"nodeSelector": {"pool": "x"}}}}),
    );
    let world = World::new(&[
        labelled(node("a", 4), json!({"pool": "x"})),
        node("b", 4),
        node("c", 4),
        web,
    ]);
    let expected = json!({"replicas": 0, "limitedBy": ["cpu"], "ineligibleNodes": 2, "pending": 1});
    assert_includes(&world.json("capacity deploy/web"), expected);
}
