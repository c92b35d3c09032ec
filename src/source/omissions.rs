//! Signs that a dump holds less than its cluster does, so that nodes look emptier or smaller than they are.

use k8s_openapi::api::core::v1::Namespace;

use super::Inventory;
use crate::model::{Item, Node, Resource, kinds::evidence::SYSTEM_NAMESPACE, name_some, requests};

pub fn suspected(inventory: &Inventory) -> Vec<String> {
    let items = || inventory.entries.iter().map(|entry| &entry.item);
    let nodes = || {
        items().filter_map(|item| {
            if let Item::Node(node) = item {
                Some(node)
            } else {
                None
            }
        })
    };
    let mut warnings = Vec::new();

    let is_sizeless = |node: &&Node| {
        node.status
            .allocatable
            .keys()
            .all(|resource| *resource == *requests::PODS)
    };
    let sizeless: Vec<_> = nodes().filter(is_sizeless).map(Node::name).collect();
    if !sizeless.is_empty() {
        let names = name_some(sizeless.iter());
        warnings.push(format!(
            "These nodes have no status.allocatable, so no request fits them: {names}."
        ));
    }

    // A kubelet that has pulled images runs pods, and some are always in kube-system.
    let has_kubelet = |node: &Node| {
        !node.status.node_info.kubelet_version.is_empty() && !node.status.images.is_empty()
    };
    if inventory.provenance.taken_at.is_none()
        && nodes().any(|node| node.meta.uid.is_some() && has_kubelet(node))
    {
        let namespaces = || {
            items()
                .filter(|item| matches!(item, Item::Pod(_)))
                .map(|pod| pod.key().namespace)
        };
        let is_plain_dump = namespaces().all(|name| name == SYSTEM_NAMESPACE || name == "default")
            && items().all(|item| item.kind() != Namespace::KIND);
        if is_plain_dump || namespaces().all(|name| name != SYSTEM_NAMESPACE) {
            let warning = "The input may lack the pods of some namespaces, and then their room counts as free. Dump \
                           with -A (--all-namespaces), or use `kubectl schedsim snapshot`.";
            warnings.push(warning.into());
        }
    }
    warnings
}
