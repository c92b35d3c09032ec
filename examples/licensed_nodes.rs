//! The full CLI plus a Filter plugin that keeps pods to the nodes that hold their licence, with a
//! hint of its own.

use std::process::ExitCode;

use kubectl_schedsim::{
    App,
    plugin::{
        Actions, Cluster, ClusterEvent, Code, Event, EventResource, Extension, Filter, Findings,
        Hint, Node, NodeView, Plugin, Pod, PreFilter, Prepared,
    },
};

/// On a pod, the licence that it needs; on a node, the one that it holds.
const LICENCE: &str = "example.com/licence";

#[derive(Clone)]
struct LicensedNodes;

fn is_licensed(node: &Node, pod: &Pod) -> bool {
    node.labels().get(LICENCE) == pod.labels().get(LICENCE)
}

impl Plugin for LicensedNodes {
    fn name(&self) -> &'static str {
        "LicensedNodes"
    }

    fn interests(&self) -> Option<Vec<ClusterEvent>> {
        Some(vec![ClusterEvent::new(
            EventResource::Node,
            Actions::ADD | Actions::LABEL,
            "a node gains its licence",
        )])
    }

    fn hint(&self, _cluster: &Cluster, pod: &Pod, event: &Event) -> Hint {
        let (old, new) = event.nodes();
        let holds = |node: Option<&Node>| node.is_some_and(|node| is_licensed(node, pod));
        Hint::queue_if(
            holds(new) && !holds(old),
            "no node gained the pod's licence",
        )
    }

    fn treats_replicas_alike(&self, _pod: &Pod) -> bool {
        true
    }

    fn as_pre_filter(&self) -> Option<&dyn PreFilter> {
        Some(self)
    }
}

impl PreFilter for LicensedNodes {
    fn pre_filter<'a>(&'a self, cluster: &'a Cluster, pod: &'a Pod) -> Prepared<'a> {
        match pod.labels().get(LICENCE) {
            Some(licence) => Prepared::Filter(Box::new(LicenceFilter {
                cluster,
                pod,
                licence,
            })),
            None => Prepared::Skip,
        }
    }
}

struct LicenceFilter<'a> {
    cluster: &'a Cluster,
    pod: &'a Pod,
    licence: &'a str,
}

impl Filter for LicenceFilter<'_> {
    fn check(&self, node: NodeView<'_>, findings: &mut Findings) {
        if !is_licensed(self.cluster.node(node.id()), self.pod) {
            findings.reject(Code::Unresolvable, "node(s) had no licence", || {
                format!("needs the {} licence", self.licence)
            });
        }
    }
}

fn app() -> App {
    App::new().with_plugin(Extension::new("LicensedNodes", |_| {
        Ok(Box::new(LicensedNodes))
    }))
}

fn main() -> ExitCode {
    app().run()
}

#[test]
fn only_the_right_licence_requeues_the_pod() {
    let solver = |licence: &str| {
        let line = format!(
            "--snapshot testdata/examples/plugins.yaml what-if label node b {LICENCE}={licence}"
        );
        app().report(line.split(' ')).unwrap()["pods"][1].clone()
    };
    let licensed = solver("cad");
    assert_eq!(licensed["node"], "b");
    assert_eq!(licensed["requeues"][0]["plugin"], "LicensedNodes");
    let unlicensed = solver("other");
    assert_eq!(unlicensed["outcome"], "pending");
    assert_eq!(unlicensed["requeueCount"], 0);
}
