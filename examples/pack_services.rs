//! The full CLI plus a Score plugin that packs each Service's pods onto the same nodes.

use std::{collections::HashMap, process::ExitCode};

use kubectl_schedsim::{
    App,
    plugin::{
        Cluster, Extension, NodeId, Plugin, Pod, PreScore, Score,
        k8s_openapi::api::core::v1::Service, scale_to_highest,
    },
};

#[derive(Clone)]
struct PackServices;

impl Plugin for PackServices {
    fn name(&self) -> &'static str {
        "PackServices"
    }

    fn as_pre_score(&self) -> Option<&dyn PreScore> {
        Some(self)
    }
}

fn selects(service: &Service, pod: &Pod) -> bool {
    let Some(selector) = service
        .spec
        .as_ref()
        .and_then(|spec| spec.selector.as_ref())
    else {
        return false;
    };
    !selector.is_empty()
        && service.metadata.namespace.as_deref() == Some(pod.namespace())
        && selector
            .iter()
            .all(|(key, value)| pod.labels().get(key) == Some(value))
}

impl PreScore for PackServices {
    fn pre_score<'a>(
        &'a self,
        cluster: &'a Cluster,
        pod: &'a Pod,
        nodes: &[NodeId],
    ) -> Option<Box<dyn Score + 'a>> {
        let services: Vec<&Service> = cluster
            .list()
            .filter(|service| selects(service, pod))
            .collect();
        if services.is_empty() {
            return None;
        }
        let is_peer = |other: &Pod| services.iter().any(|service| selects(service, other));
        let mut counts = HashMap::new();
        for &node in nodes {
            let pods = cluster.pods_on(node).iter();
            let peers = pods.filter(|&&id| is_peer(cluster.pod(id))).count();
            counts.insert(node, peers as i64);
        }
        Some(Box::new(Peers(counts)))
    }
}

/// How many pods of the same Services each node runs.
struct Peers(HashMap<NodeId, i64>);

impl Score for Peers {
    fn score(&self, nodes: &[NodeId], scores: &mut [i64]) {
        for (node, score) in nodes.iter().zip(scores) {
            *score = self.0[node];
        }
    }

    fn normalize(&self, scores: &mut [i64]) {
        scale_to_highest(scores);
    }
}

fn app() -> App {
    // The weight has to beat the default spreading, which pulls the other way.
    App::new().with_plugin(Extension::new("PackServices", |_| Ok(Box::new(PackServices))).weight(5))
}

fn main() -> ExitCode {
    app().run()
}

#[test]
fn the_new_pod_joins_its_peers() {
    let line = "--snapshot testdata/examples/plugins.yaml explain web-2";
    assert_eq!(
        App::new().report(line.split(' ')).unwrap()["pods"][0]["node"],
        "b"
    );
    assert_eq!(
        app().report(line.split(' ')).unwrap()["pods"][0]["node"],
        "a"
    );
}
