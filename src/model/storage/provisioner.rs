//! Where a class can make a new volume, and what that volume looks like.

use std::{collections::BTreeMap, sync::Arc};

use itertools::Itertools;
use k8s_openapi::api::{
    core::v1::{
        NodeSelector, NodeSelectorRequirement, NodeSelectorTerm, PersistentVolumeClaim,
        VolumeNodeAffinity,
    },
    storage::v1::{CSIDriver, CSINode, CSINodeDriver, CSIStorageCapacity, StorageClass},
};

use super::{
    Claim, InTree, PersistentVolume, Placement, allowed_topologies, name_of,
    volume::{CsiSource, VolumeSpec},
};
use crate::model::{
    Cluster, Kind, NodeId, Quantity, Requirement, Selector, Symbol, Test, generated_name, kinds,
    labels,
};

const NO_PROVISIONER: &str = "kubernetes.io/no-provisioner";

/// Why a class cannot make a volume for a node.
#[derive(Clone, Copy, Debug)]
pub enum Obstacle {
    NoProvisioner,
    Topology,
    /// The largest volume that the node's storage has room for, if any is reported.
    Capacity(Option<Quantity>),
}

/// The node labels that a new volume is tied to.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Reach {
    labels: Vec<(Symbol, Symbol)>,
    /// Neither the driver nor the class says, so the volume is taken to be zonal.
    pub is_assumed: bool,
}

/// By class and then by node id, the largest volume that can be made there.
struct Room(BTreeMap<String, Arc<Vec<Option<Quantity>>>>);

pub fn size_limit(report: &CSIStorageCapacity) -> Option<Quantity> {
    report
        .maximum_volume_size
        .as_ref()
        .or(report.capacity.as_ref())?
        .0
        .parse()
        .ok()
}

impl Room {
    fn of(cluster: &Cluster) -> Arc<Self> {
        cluster.derived(&[kinds::STORAGE_CAPACITY, Kind::NODE], || {
            let (mut by_class, mut by_label) = (BTreeMap::<String, Vec<_>>::new(), None);
            for report in cluster.list::<CSIStorageCapacity>() {
                let Ok(selector) = Selector::compile(report.node_topology.as_ref()) else {
                    continue;
                };
                // Local storage has a report per node, so trying each on every node would be
                // quadratic.
                let by_label = by_label.get_or_insert_with(|| {
                    let labelled = |&id: &NodeId| {
                        cluster
                            .node(id)
                            .labels()
                            .pairs()
                            .iter()
                            .map(move |&pair| (pair, id))
                    };
                    cluster.nodes().iter().flat_map(labelled).into_group_map()
                });
                let nearby = match selector.0.first() {
                    Some(Requirement {
                        key,
                        test: Test::In(values),
                    }) if values.len() == 1 => by_label
                        .get(&(*key, values[0]))
                        .map_or(&[][..], Vec::as_slice),
                    _ => cluster.nodes(),
                };
                let room = by_class
                    .entry(report.storage_class_name.clone())
                    .or_default();
                room.resize(cluster.node_slots(), None);
                for node in nearby
                    .iter()
                    .filter(|&&id| selector.matches(cluster.node(id).labels()))
                {
                    room[node.index()] = room[node.index()].max(size_limit(report));
                }
            }
            Self(
                by_class
                    .into_iter()
                    .map(|(class, room)| (class, Arc::new(room)))
                    .collect(),
            )
        })
    }
}

pub struct Provisioner<'a> {
    cluster: &'a Cluster,
    class: &'a StorageClass,
    pub allowed: Placement,
    /// `None` if the driver does not report its free storage.
    room: Option<Arc<Vec<Option<Quantity>>>>,
}

impl<'a> Provisioner<'a> {
    pub fn of(cluster: &'a Cluster, class: &'a StorageClass) -> Self {
        let driver = cluster.get::<CSIDriver>("", &class.provisioner);
        let room = driver
            .filter(|driver| driver.spec.storage_capacity == Some(true))
            .map(|_| {
                Room::of(cluster)
                    .0
                    .get(name_of(&class.metadata))
                    .cloned()
                    .unwrap_or_default()
            });
        Self {
            cluster,
            class,
            allowed: allowed_topologies(class).unwrap_or_default(),
            room,
        }
    }

    pub fn obstacle(&self, node: NodeId, size: Quantity) -> Option<Obstacle> {
        if ["", NO_PROVISIONER].contains(&self.class.provisioner.as_str()) {
            return Some(Obstacle::NoProvisioner);
        }
        if !self.allowed.allows(self.cluster.node(node).labels()) {
            return Some(Obstacle::Topology);
        }
        let largest = self.room.as_ref()?.get(node.index()).copied().flatten();
        (size > Quantity::default() && largest < Some(size)).then_some(Obstacle::Capacity(largest))
    }

    fn driver(&self) -> &'a str {
        InTree::named(&self.class.provisioner)
            .map_or(&self.class.provisioner, |plugin| plugin.driver)
    }

    fn registration(&self, node: NodeId) -> Option<(&'a CSINode, &'a CSINodeDriver)> {
        let registry: &CSINode = self.cluster.get("", self.cluster.node(node).name())?;
        Some((
            registry,
            registry
                .spec
                .drivers
                .iter()
                .find(|driver| driver.name == self.driver())?,
        ))
    }

    pub fn runs_on(&self, node: NodeId) -> bool {
        self.registration(node).is_some()
    }

    /// What a volume made for this node is tied to.
    pub fn reach(&self, node: NodeId) -> Reach {
        let registration = self.registration(node);
        let of_driver = registration
            .into_iter()
            .flat_map(|(_, driver)| driver.topology_keys.iter().flatten());
        let mut keys: Vec<Symbol> = of_driver.map(|key| Symbol::from(key)).collect();
        if keys.is_empty() {
            keys.extend(
                self.allowed
                    .0
                    .iter()
                    .flatten()
                    .flat_map(|term| &term.0)
                    .map(|wanted| wanted.key),
            );
        }
        // A real CSINode without keys means a driver without topology, such as a network file
        // system's.
        let is_assumed = keys.is_empty()
            && registration.is_none_or(|(registry, _)| registry.metadata.uid.is_none());
        keys.extend(is_assumed.then(|| Symbol::from(labels::ZONE)));
        let held = self.cluster.node(node).labels();
        let labels = keys
            .into_iter()
            .sorted()
            .dedup()
            .filter_map(|key| Some((key, held.value(key)?)))
            .collect_vec();
        Reach {
            is_assumed: is_assumed && !labels.is_empty(),
            labels,
        }
    }

    pub fn provision(&self, claim: &PersistentVolumeClaim, reach: &Reach) -> PersistentVolume {
        let (key, wanted) = (claim.key(), claim.spec.clone().unwrap_or_default());
        let stem = format!("pvc-{}-{}", key.namespace, key.name);
        let names = [stem.as_str().into()]
            .into_iter()
            .chain((0..).map(|n| generated_name(&format!("{stem}-"), n)));
        let name: Symbol = names
            .into_iter()
            .find(|name| self.cluster.get::<PersistentVolume>("", name).is_none())
            .unwrap_or_default();
        let interned =
            |text: Option<&String>| text.map(|text| Symbol::from(text)).unwrap_or_default();
        let spec = VolumeSpec {
            capacity: claim
                .size()
                .map(|size| ("storage".into(), size))
                .into_iter()
                .collect(),
            access_modes: claim
                .access_modes()
                .iter()
                .map(|mode| Symbol::from(mode))
                .collect(),
            storage_class_name: interned(self.class.metadata.name.as_ref()),
            volume_attributes_class_name: interned(wanted.volume_attributes_class_name.as_ref()),
            volume_mode: interned(wanted.volume_mode.as_ref()),
            persistent_volume_reclaim_policy: self
                .class
                .reclaim_policy
                .as_deref()
                .unwrap_or("Delete")
                .into(),
            csi: Some(CsiSource {
                driver: self.driver().into(),
                volume_handle: name,
            }),
            node_affinity: reach.affinity(),
            ..VolumeSpec::default()
        };
        let mut volume = PersistentVolume {
            spec,
            placement: reach.placement(),
            ..PersistentVolume::default()
        };
        volume.metadata.name = Some(name.to_string());
        volume
    }
}

impl Reach {
    pub fn placement(&self) -> Placement {
        let term = self
            .labels
            .iter()
            .map(|&(key, value)| Requirement::equals(key, value));
        Placement((!self.labels.is_empty()).then(|| vec![Selector(term.collect())]))
    }

    fn affinity(&self) -> Option<VolumeNodeAffinity> {
        let wanted = self
            .labels
            .iter()
            .map(|(key, value)| NodeSelectorRequirement {
                key: key.to_string(),
                operator: "In".into(),
                values: Some(vec![value.to_string()]),
            });
        let term = NodeSelectorTerm {
            match_expressions: Some(wanted.collect()),
            match_fields: None,
        };
        let required = Some(NodeSelector {
            node_selector_terms: vec![term],
        });
        (!self.labels.is_empty()).then_some(VolumeNodeAffinity { required })
    }
}
