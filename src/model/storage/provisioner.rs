//! Where a class can make a new volume, and what that volume looks like.
//!
//! Upstream: `checkVolumeProvisions` in `pkg/scheduler/framework/plugins/volumebinding/binder.go`.

use std::{cell::LazyCell, collections::BTreeMap, sync::Arc};

use itertools::Itertools;
use k8s_openapi::api::{
    core::v1::{
        NodeSelector, NodeSelectorRequirement, NodeSelectorTerm, PersistentVolumeClaim,
        VolumeNodeAffinity,
    },
    storage::v1::{CSIDriver, CSINode, CSINodeDriver, CSIStorageCapacity, StorageClass},
};
use rustc_hash::FxHashMap;

use super::{
    Claim, InTree, PersistentVolume, Placement, allowed_topologies, name_of,
    volume::{CsiSource, VolumeSpec},
};
use crate::model::{
    Cluster, Kind, NodeId, Quantity, Requirement, ResourceList, Selector, Symbol, Test,
    generated_name, kinds, labels,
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

/// What one CSIStorageCapacity reports.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Room {
    largest_volume: Quantity,
    free: Quantity,
}

impl Room {
    fn of(report: &CSIStorageCapacity) -> Option<Self> {
        let free = report
            .capacity
            .as_ref()
            .and_then(|free| free.0.parse().ok());
        Some(Self {
            largest_volume: size_limit(report)?,
            free: free.unwrap_or_default(),
        })
    }
}

/// By node id, the report with room for the largest volume there.
type CapacityByNode = Vec<Option<Room>>;

/// What the CSIStorageCapacity objects report, by class.
struct CapacityIndex(BTreeMap<String, Arc<CapacityByNode>>);

/// The largest volume that the report has room for.
pub fn size_limit(report: &CSIStorageCapacity) -> Option<Quantity> {
    let limit = report
        .maximum_volume_size
        .as_ref()
        .or(report.capacity.as_ref())?;
    limit.0.parse().ok()
}

impl CapacityIndex {
    fn of(cluster: &Cluster) -> Arc<Self> {
        cluster.derived(&[kinds::STORAGE_CAPACITY, Kind::NODE], || {
            Self::build(cluster)
        })
    }

    fn build(cluster: &Cluster) -> Self {
        let mut by_class = BTreeMap::<String, CapacityByNode>::new();
        // Local storage has a report per node, so trying each on every node would be quadratic.
        let by_label = LazyCell::new(|| nodes_by_label(cluster));
        for report in cluster.list::<CSIStorageCapacity>() {
            let Ok(selector) = Selector::compile(report.node_topology.as_ref()) else {
                continue;
            };
            let candidates = match selector.0.first() {
                Some(Requirement {
                    key,
                    test: Test::In(values),
                }) if values.len() == 1 => by_label
                    .get(&(*key, values[0]))
                    .map_or(&[][..], Vec::as_slice),
                _ => cluster.nodes(),
            };
            let capacity = by_class
                .entry(report.storage_class_name.clone())
                .or_default();
            capacity.resize(cluster.node_slots(), None);
            for &node in candidates {
                if selector.matches(cluster.node(node).labels()) {
                    capacity[node.index()] = capacity[node.index()].max(Room::of(report));
                }
            }
        }
        let shared = by_class
            .into_iter()
            .map(|(class, capacity)| (class, Arc::new(capacity)));
        Self(shared.collect())
    }
}

fn nodes_by_label(cluster: &Cluster) -> FxHashMap<(Symbol, Symbol), Vec<NodeId>> {
    let mut nodes = FxHashMap::<_, Vec<_>>::default();
    for &node in cluster.nodes() {
        for &label in cluster.node(node).labels().pairs() {
            nodes.entry(label).or_default().push(node);
        }
    }
    nodes
}

/// What provisions the volumes of one class.
pub struct Provisioner<'a> {
    cluster: &'a Cluster,
    class: &'a StorageClass,
    pub allowed: Placement,
    /// `None` if the driver does not report its free storage.
    capacity: Option<Arc<CapacityByNode>>,
}

impl<'a> Provisioner<'a> {
    pub fn of(cluster: &'a Cluster, class: &'a StorageClass) -> Self {
        let driver = cluster.get::<CSIDriver>("", &class.provisioner);
        let mut capacity = None;
        if driver.is_some_and(|driver| driver.spec.storage_capacity == Some(true)) {
            let index = CapacityIndex::of(cluster);
            let reported = index.0.get(name_of(&class.metadata));
            capacity = Some(reported.cloned().unwrap_or_default());
        }
        Self {
            cluster,
            class,
            allowed: allowed_topologies(class).unwrap_or_default(),
            capacity,
        }
    }

    /// Why it cannot make a volume of this size for the node, if it cannot.
    pub fn obstacle(&self, node: NodeId, size: Quantity) -> Option<Obstacle> {
        if ["", NO_PROVISIONER].contains(&self.class.provisioner.as_str()) {
            return Some(Obstacle::NoProvisioner);
        }
        if !self.allowed.allows(self.cluster.node(node).labels()) {
            return Some(Obstacle::Topology);
        }
        let room = self.capacity.as_ref()?.get(node.index()).copied().flatten();
        let largest = room.map(|room| room.largest_volume);
        (size > Quantity::default() && largest < Some(size)).then_some(Obstacle::Capacity(largest))
    }

    /// The free storage that the driver reports for the node, if it does.
    pub fn free_storage(&self, node: NodeId) -> Option<Quantity> {
        let room = (*self.capacity.as_ref()?.get(node.index())?)?;
        Some(room.free)
    }

    fn driver(&self) -> &'a str {
        InTree::named(&self.class.provisioner)
            .map_or(&self.class.provisioner, |plugin| plugin.driver)
    }

    /// The node's CSINode, and this driver's entry in it.
    fn registration(&self, node: NodeId) -> Option<(&'a CSINode, &'a CSINodeDriver)> {
        let csi_node: &CSINode = self.cluster.get("", self.cluster.node(node).name())?;
        let drivers = &csi_node.spec.drivers;
        let driver = drivers.iter().find(|driver| driver.name == self.driver())?;
        Some((csi_node, driver))
    }

    pub fn runs_on(&self, node: NodeId) -> bool {
        self.registration(node).is_some()
    }

    /// What a volume made for this node is tied to: the driver's topology keys, or else the
    /// class's.
    pub fn reach(&self, node: NodeId) -> Reach {
        let mut keys: Vec<Symbol> = Vec::new();
        // A served CSINode without keys means a driver without topology, such as a network file
        // system's.
        let mut has_served_csi_node = false;
        if let Some((csi_node, driver)) = self.registration(node) {
            for key in driver.topology_keys.iter().flatten() {
                keys.push(Symbol::from(key));
            }
            has_served_csi_node = csi_node.metadata.uid.is_some();
        }
        if keys.is_empty() {
            for term in self.allowed.0.iter().flatten() {
                keys.extend(term.0.iter().map(|requirement| requirement.key));
            }
        }
        let is_assumed = keys.is_empty() && !has_served_csi_node;
        if is_assumed {
            keys.push(labels::ZONE.into());
        }
        keys.sort();
        keys.dedup();
        let node_labels = self.cluster.node(node).labels();
        let labels = keys
            .into_iter()
            .filter_map(|key| Some((key, node_labels.value(key)?)))
            .collect_vec();
        Reach {
            is_assumed: is_assumed && !labels.is_empty(),
            labels,
        }
    }

    fn unused_volume_name(&self, claim: &PersistentVolumeClaim) -> Symbol {
        let key = claim.key();
        let stem = format!("pvc-{}-{}", key.namespace, key.name);
        let mut name = Symbol::from(&stem);
        let mut attempt = 0;
        while self.cluster.get::<PersistentVolume>("", &name).is_some() {
            name = generated_name(&format!("{stem}-"), attempt);
            attempt += 1;
        }
        name
    }

    pub fn provision(&self, claim: &PersistentVolumeClaim, reach: &Reach) -> PersistentVolume {
        let name = self.unused_volume_name(claim);
        let wanted = claim.spec.clone().unwrap_or_default();
        let mut capacity = ResourceList::new();
        if let Some(size) = claim.size() {
            capacity.insert("storage".into(), size);
        }
        let interned =
            |text: Option<&String>| text.map(|text| Symbol::from(text)).unwrap_or_default();
        let spec = VolumeSpec {
            capacity,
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
        if self.labels.is_empty() {
            return Placement(None);
        }
        let requirements = self
            .labels
            .iter()
            .map(|&(key, value)| Requirement::equals(key, value));
        Placement(Some(vec![Selector(requirements.collect())]))
    }

    fn affinity(&self) -> Option<VolumeNodeAffinity> {
        if self.labels.is_empty() {
            return None;
        }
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
        Some(VolumeNodeAffinity { required })
    }
}
