//! The sample of nodes that the scheduler scores on a large cluster, against the real one.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::{
    control_plane::ControlPlane,
    fixtures::{World, ZONE, entry, labelled, node, pod, spec, with},
    support::elements,
};

const BITS: u32 = 7;

/// Zones of unequal size, some tainted nodes, and a scrambled rank in binary labels. No pod changes a node's score.
fn ranked_node(index: u32) -> Value {
    let rank = ((1u32 << BITS) - 1).saturating_sub(index * 37 % 401 * 3);
    let bits = (0..BITS).map(|bit| (format!("bit-{bit}"), json!((rank >> bit & 1).to_string())));
    let labels = bits
        .chain([(ZONE.into(), json!(format!("zone-{}", index % 5 % 3)))])
        .collect();
    let taints = Vec::from_iter(
        index
            .is_multiple_of(7)
            .then(|| json!({"key": "gpu", "effect": "NoSchedule"})),
    );
    let roomy = json!({"status": {"allocatable": {"memory": "9000Gi", "pods": "110"}}});
    with(
        spec(
            labelled(node(&format!("node-{index:03}"), 9000), labels),
            json!({"taints": taints}),
        ),
        roomy,
    )
}

fn pod_that_prefers_rank(index: u32) -> Value {
    let wants = |bit| json!({"matchExpressions": [{"key": format!("bit-{bit}"), "operator": "In", "values": ["1"]}]});
    let terms = (0..BITS)
        .map(|bit| json!({"weight": 1 << bit, "preference": wants(bit)}))
        .collect_vec();
    let affinity =
        json!({"nodeAffinity": {"preferredDuringSchedulingIgnoredDuringExecution": terms}});
    spec(
        pod(&format!("web-{index:02}"), "1m"),
        json!({"affinity": affinity}),
    )
}

#[test]
#[ignore = "needs etcd and the Kubernetes programs"]
fn the_sample_moves_on_as_the_real_schedulers_does() {
    let objects = (0..400)
        .map(ranked_node)
        .chain((0..30).map(pod_that_prefers_rank))
        .collect_vec();
    let config = json!({
        "apiVersion": "kubescheduler.config.k8s.io/v1", "kind": "KubeSchedulerConfiguration", "parallelism": 1,
        "clientConnection": {"kubeconfig": "admin.kubeconfig"}, "leaderElection": {"leaderElect": false},
    });
    let mut plane = ControlPlane::start();
    plane.create(&objects);
    plane.write("scheduler.json", &config.to_string());
    plane.spawn("kube-scheduler --config=scheduler.json --secure-port=0");
    plane.wait_until("wait pods --all --for=condition=PodScheduled --timeout=5s");

    let (real, ours) = (
        plane.kubectl("get pods -o json").json(),
        World::new(&objects).json("what-if --kube-version 1.34"),
    );
    let chosen = elements(&real["items"]).iter().map(|pod| {
        let (node, ours) = (
            &pod["spec"]["nodeName"],
            entry(&ours, pod["metadata"]["name"].as_str().unwrap()),
        );
        assert!(
            ours["node"] == *node || elements(&ours["tiedWith"]).contains(node),
            "{node} for {ours:#}"
        );
        node.to_string()
    });
    // One node has the top rank, so any other shows that the sample decided.
    assert!(chosen.unique().count() > 2);
}
