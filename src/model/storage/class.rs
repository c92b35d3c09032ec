//! StorageClasses.

use std::cmp::Reverse;

use k8s_openapi::api::{core::v1::PersistentVolumeClaim, storage::v1::StorageClass};

use super::{Claim, Placement, annotation};
use crate::model::{Cluster, InvalidRule, Requirement, Selector};

pub const DELAYED: &str = "WaitForFirstConsumer";
const DEFAULT_ANNOTATIONS: [&str; 2] = [
    "storageclass.kubernetes.io/is-default-class",
    "storageclass.beta.kubernetes.io/is-default-class",
];

pub fn class_of<'a>(
    cluster: &'a Cluster,
    claim: &PersistentVolumeClaim,
) -> Option<&'a StorageClass> {
    cluster.get("", claim.class_name()?)
}

/// Whether its claims are bound only once a pod that uses them has a node.
pub fn is_delayed(class: &StorageClass) -> bool {
    class.volume_binding_mode.as_deref() == Some(DELAYED)
}

/// The default class. Of several, it is the newest, and then the first by name.
pub fn default_class(cluster: &Cluster) -> Option<&StorageClass> {
    let defaults = cluster
        .list::<StorageClass>()
        .filter(|class| is_marked_default(class));
    defaults.min_by_key(|class| {
        let created = class.metadata.creation_timestamp.as_ref();
        Reverse(created.map(|time| time.0))
    })
}

fn is_marked_default(class: &StorageClass) -> bool {
    DEFAULT_ANNOTATIONS
        .iter()
        .any(|key| annotation(&class.metadata, key) == Some("true"))
}

/// The nodes for which the class may provision. An empty term matches no node.
pub fn allowed_topologies(class: &StorageClass) -> Result<Placement, InvalidRule> {
    let terms = class.allowed_topologies.as_deref().unwrap_or_default();
    if terms.is_empty() {
        return Ok(Placement::default());
    }
    let mut selectors = Vec::new();
    for term in terms {
        let mut requirements = Vec::new();
        for label in term.match_label_expressions.iter().flatten() {
            requirements.push(Requirement::compile(&label.key, "In", &label.values)?);
        }
        if !requirements.is_empty() {
            selectors.push(Selector(requirements));
        }
    }
    Ok(Placement(Some(selectors)))
}
