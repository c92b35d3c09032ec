//! StorageClasses.

use std::cmp::Reverse;

use itertools::Itertools;
use k8s_openapi::api::{
    core::v1::{PersistentVolumeClaim, TopologySelectorTerm},
    storage::v1::StorageClass,
};

use super::{Claim, Placement, annotation};
use crate::model::{Cluster, Requirement, Selector};

pub const DELAYED: &str = "WaitForFirstConsumer";
const DEFAULT_MARKS: [&str; 2] = [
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

/// Of several, the newest, and then the first by name.
pub fn default_class(cluster: &Cluster) -> Option<&StorageClass> {
    cluster
        .list::<StorageClass>()
        .filter(|class| {
            DEFAULT_MARKS
                .iter()
                .any(|mark| annotation(&class.metadata, mark) == Some("true"))
        })
        .min_by_key(|class| {
            Reverse(
                class
                    .metadata
                    .creation_timestamp
                    .as_ref()
                    .map(|time| time.0),
            )
        })
}

pub fn allowed_topologies(class: &StorageClass) -> Result<Placement, String> {
    let Some(terms) = class
        .allowed_topologies
        .as_ref()
        .filter(|terms| !terms.is_empty())
    else {
        return Ok(Placement::default());
    };
    let compile = |term: &TopologySelectorTerm| {
        let wanted = term.match_label_expressions.iter().flatten();
        wanted
            .map(|label| Requirement::compile(&label.key, "In", &label.values))
            .try_collect()
            .map(Selector)
    };
    terms
        .iter()
        .map(compile)
        .filter_ok(|term| !term.is_empty())
        .try_collect()
        .map(|terms| Placement(Some(terms)))
}
