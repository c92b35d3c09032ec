//! The zone and region in which a new node must be for a pod's volumes.

use itertools::Itertools;
use k8s_openapi::api::storage::v1::StorageClass;

use crate::model::{Cluster, Item, Key, Pod, Symbol, kinds, labels::ZONE, storage};

/// From the first term of each bound volume, and of the class of each other claim.
/// A volume tied to one host is no reason to add a node, and each driver has its own key for a zone.
pub fn of(cluster: &Cluster, pod: &Pod) -> Vec<(Symbol, Symbol)> {
    let claims = storage::claim_uses(pod).filter_map(|used| used.find(cluster));
    let names = claims.filter_map(|claim| claim.spec.as_ref()?.volume_name.as_deref());
    let volumes = names
        .filter_map(|name| cluster.item(kinds::VOLUME, Key::new("", name)))
        .collect_vec();
    let wanted = volumes.iter().map(Item::to_json).flat_map(|volume| {
        let expressions = volume
            .pointer("/spec/nodeAffinity/required/nodeSelectorTerms/0/matchExpressions")
            .and_then(|list| list.as_array());
        let required = expressions
            .into_iter()
            .flatten()
            .filter(|wanted| wanted["operator"] == "In");
        required
            .filter_map(|wanted| {
                Some((
                    Symbol::from(wanted["key"].as_str()?),
                    Symbol::from(wanted["values"][0].as_str()?),
                ))
            })
            .collect_vec()
    });
    let zones = volumes
        .iter()
        .filter_map(|volume| Some((ZONE.into(), volume.labels().get(ZONE)?.into())));
    let claims = storage::claim_uses(pod)
        .filter_map(|used| used.find(cluster)?.spec.as_ref())
        .filter(|spec| spec.volume_name.is_none());
    let classes = claims
        .filter_map(|spec| cluster.get::<StorageClass>("", spec.storage_class_name.as_deref()?));
    let allowed = classes
        .filter_map(|class| {
            class
                .allowed_topologies
                .as_ref()?
                .first()?
                .match_label_expressions
                .as_ref()
        })
        .flatten();
    let allowed = allowed.filter_map(|wanted| {
        Some((
            Symbol::from(&wanted.key),
            Symbol::from(wanted.values.first()?),
        ))
    });
    wanted
        .chain(zones)
        .chain(allowed)
        .filter(|(key, _)| key.contains("zone") || key.contains("region"))
        .unique_by(|&(key, _)| key)
        .collect()
}
