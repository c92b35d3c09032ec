//! Nodes that have stopped answering.

use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    analysis::diagnose::DeadNode,
    model::{Cluster, Key, PodId, name_some},
    report::{
        Invocation, Page,
        page::Tone,
        words::{agree, count, count_is},
    },
};

/// A node whose kubelet has stopped reporting.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "DeadNode")]
pub struct DeadNodeResult {
    name: &'static str,
    /// The pods on it, of the namespace looked at, that are not deleted yet.
    #[schemars(with = "Vec<String>")]
    pods: Vec<Key>,
    /// Those that are deleted, which no kubelet is there to confirm.
    #[schemars(with = "Vec<String>")]
    terminating: Vec<Key>,
}

impl DeadNodeResult {
    pub fn new(cluster: &Cluster, dead: &DeadNode) -> Self {
        let keys = |pods: &[PodId]| pods.iter().map(|&pod| cluster.pod(pod).key()).collect();
        Self {
            name: cluster.node(dead.node).name(),
            pods: keys(&dead.pods),
            terminating: keys(&dead.terminating),
        }
    }
}

pub fn write(page: &mut Page, nodes: &[DeadNodeResult], invocation: &Invocation) {
    if nodes.is_empty() {
        return;
    }
    let names = name_some(nodes.iter().map(|node| node.name));
    let nodes_are = count_is(nodes.len(), "node");
    page.headline(Tone::Bad, format!("{nodes_are} unreachable: {names}."));

    let pods: Vec<_> = nodes.iter().flat_map(|node| &node.pods).collect();
    if !pods.is_empty() {
        let names = name_some(pods.iter());
        let pods_are = count_is(pods.len(), "pod");
        page.text(format!("{pods_are} still bound there: {names}."));
    }
    let stuck: Vec<_> = nodes.iter().flat_map(|node| &node.terminating).collect();
    if !stuck.is_empty() {
        page.text(format!(
            "{} there {} terminating until the node is back, deleted or tainted out of service: {}.",
            count(stuck.len(), "pod"),
            agree(stuck.len(), "stays", "stay"),
            name_some(stuck.iter())
        ));
    }
    page.text(format!(
        "Next: find why {} stopped reporting. `{}` shows what follows if nothing is done.",
        agree(nodes.len(), "its kubelet", "their kubelets"),
        invocation.what_if(&["wait 10m".into()])
    ));
    page.gap();
}
