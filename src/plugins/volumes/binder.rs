//! Sorts a pod's claims into bound and delayed ones, and finds their volumes on a node.
//!
//! Upstream: `pkg/scheduler/framework/plugins/volumebinding/binder.go`.

use std::{cell::OnceCell, sync::Arc};

use itertools::Itertools;
use k8s_openapi::api::{core::v1::PersistentVolumeClaim, storage::v1::CSINode};

use super::claim_error::ClaimError;
use crate::{
    framework::{Fact, Filter, Findings, NodeView, VolumeProblem},
    model::{
        Cluster, Node, NodeId, NodeRule, NodeSet, Pod, Selector, kinds,
        storage::{
            self, AttributesClass, Claim, ClaimUse, InTree, Obstacle, PersistentVolume, Placement,
            Provisioner, SELECTED_NODE, VolumeIndex, VolumeRequest, name_of,
        },
    },
};

const NODE_CONFLICT: &str = "node(s) didn't match PersistentVolume's node affinity";
const BIND_CONFLICT: &str = "node(s) didn't find available persistent volumes to bind";
const NOT_ENOUGH_SPACE: &str = "node(s) did not have enough free storage";
const VOLUME_MISSING: &str =
    "node(s) unavailable due to one or more pvc(s) bound to non-existent pv(s)";

struct BoundClaim<'a> {
    name: &'a str,
    volume_name: &'a str,
    volume: Option<&'a PersistentVolume>,
    migration: Option<Migration>,
    /// The detail of a rejection. Without a migration, it is the same on every node.
    detail: OnceCell<String>,
    /// The nodes that the volume's own affinity allows, term by term.
    reached_from: OnceCell<Vec<Arc<NodeSet>>>,
}

/// The affinity that applies on nodes where a CSI driver has taken over a volume's in-tree plugin.
struct Migration {
    plugin: InTree,
    placement: Placement,
}

impl Migration {
    fn of(volume: &PersistentVolume) -> Option<Self> {
        let (plugin, _) = volume.in_tree()?;
        let placement = plugin.migrated_placement(volume)?;
        Some(Self { plugin, placement })
    }
}

impl<'a> BoundClaim<'a> {
    fn new(cluster: &'a Cluster, claim: &'a PersistentVolumeClaim) -> Self {
        let volume = claim
            .volume_name()
            .and_then(|name| cluster.get::<PersistentVolume>("", name));
        Self {
            name: name_of(&claim.metadata),
            volume_name: claim.volume_name().unwrap_or_default(),
            volume,
            migration: volume.and_then(Migration::of),
            detail: OnceCell::new(),
            reached_from: OnceCell::new(),
        }
    }

    /// Whether the node reaches the volume, if that shows without a look at the node.
    fn is_reached_from(&self, cluster: &Cluster, node: NodeId) -> Option<bool> {
        if self.migration.is_some() {
            return None;
        }
        let Some(terms) = &self.volume?.placement.0 else {
            return Some(true);
        };
        let nodes_of = |term: &Selector| {
            cluster.nodes_matching(&NodeRule {
                labels: term.clone(),
                terms: None,
            })
        };
        let by_term = self
            .reached_from
            .get_or_init(|| terms.iter().map(nodes_of).collect());
        Some(by_term.iter().any(|nodes| nodes.contains(node)))
    }

    /// The volume's node affinity as this node sees it; `None` if the volume does not exist.
    fn placement_for(&self, cluster: &Cluster, node: &Node) -> Option<&Placement> {
        if let Some(migration) = &self.migration
            && let Some(csi_node) = cluster.get::<CSINode>("", node.name())
            && migration.plugin.is_migrated_on(csi_node)
        {
            return Some(&migration.placement);
        }
        Some(&self.volume?.placement)
    }
}

/// An unbound claim of a WaitForFirstConsumer class.
pub struct DelayedClaim<'a> {
    pub request: VolumeRequest<'a>,
    pub provisioner: Provisioner<'a>,
    /// The node for which provisioning has begun.
    selected_node: Option<&'a str>,
    /// A volume whose `claimRef` already names the claim.
    promised: Option<&'a PersistentVolume>,
}

/// What a delayed claim gets on a node.
pub struct Binding<'a> {
    pub claim: &'a DelayedClaim<'a>,
    /// `None` if a new volume is provisioned.
    pub volume: Option<&'a PersistentVolume>,
}

/// Why a delayed claim gets no volume on a node.
pub enum BindConflict<'a> {
    SelectedElsewhere(&'a DelayedClaim<'a>),
    CannotProvision(&'a DelayedClaim<'a>, Obstacle),
}

impl BindConflict<'_> {
    fn reason(&self) -> &'static str {
        match self {
            Self::CannotProvision(_, Obstacle::Capacity(_)) => NOT_ENOUGH_SPACE,
            _ => BIND_CONFLICT,
        }
    }

    pub fn describe(&self) -> String {
        let (Self::SelectedElsewhere(claim) | Self::CannotProvision(claim, _)) = self;
        let name = name_of(&claim.request.claim.metadata);
        let VolumeRequest { size, class, .. } = &claim.request;
        let unmatched = match claim.promised {
            Some(volume) => format!(
                "claim {name} is promised the volume {} at {}",
                volume.name(),
                volume.placement
            ),
            None => format!("no free volume on the node suits claim {name} ({size})"),
        };
        match self {
            Self::SelectedElsewhere(_) => {
                let node = claim.selected_node.unwrap_or_default();
                format!("claim {name} is being provisioned for the node {node}")
            }
            Self::CannotProvision(_, Obstacle::NoProvisioner) => {
                format!("{unmatched}, and the class {class} provisions none")
            }
            Self::CannotProvision(_, Obstacle::Topology) => {
                let allowed = &claim.provisioner.allowed;
                format!("{unmatched}, and the class {class} provisions only at {allowed}")
            }
            Self::CannotProvision(_, Obstacle::Capacity(largest)) => {
                let room = match largest {
                    Some(room) => format!("has room for {room}"),
                    None => "reports no free storage".into(),
                };
                format!("claim {name} needs {size}, and the class {class} {room} for the node")
            }
        }
    }
}

pub struct PodClaims<'a> {
    cluster: &'a Cluster,
    bound: Vec<BoundClaim<'a>>,
    /// Those with a selected node first, then the smallest.
    delayed: Vec<DelayedClaim<'a>>,
    /// Built only if some claim has to look for a volume.
    volumes: Option<Arc<VolumeIndex>>,
}

fn usable_claim<'a>(
    cluster: &'a Cluster,
    pod: &Pod,
    used: ClaimUse<'_>,
) -> Result<&'a PersistentVolumeClaim, ClaimError> {
    let name = used.key.name.as_str();
    match used.find(cluster) {
        None if used.is_ephemeral => Err(ClaimError::EphemeralNotCreated(name.into())),
        None => Err(ClaimError::NotFound(name.into())),
        Some(claim) if claim.is_lost() => Err(ClaimError::Lost {
            claim: name.into(),
            volume: claim.volume_name().unwrap_or_default().into(),
        }),
        Some(claim) if claim.metadata.deletion_timestamp.is_some() => {
            Err(ClaimError::BeingDeleted(name.into()))
        }
        Some(claim) if used.is_ephemeral && !storage::is_ephemeral_claim_of(claim, pod) => {
            Err(ClaimError::NotOwned {
                claim: used.key,
                pod: pod.key(),
            })
        }
        Some(claim) => Ok(claim),
    }
}

impl<'a> PodClaims<'a> {
    pub fn of(
        cluster: &'a Cluster,
        pod: &Pod,
        attributes_class: AttributesClass,
    ) -> Result<Self, ClaimError> {
        let uses = storage::claim_uses(pod).unique_by(|used| used.key);
        let claims: Vec<_> = uses
            .map(|used| usable_claim(cluster, pod, used))
            .try_collect()?;
        let mut this = Self {
            cluster,
            bound: Vec::new(),
            delayed: Vec::new(),
            volumes: None,
        };
        for claim in claims {
            if claim.is_bound() {
                this.bound.push(BoundClaim::new(cluster, claim));
                continue;
            }
            let class = match storage::class_of(cluster, claim) {
                Some(class) if storage::is_delayed(class) && claim.volume_name().is_none() => class,
                _ => return Err(ClaimError::UnboundImmediate),
            };
            let request = VolumeRequest::new(claim, attributes_class);
            let selected_node = storage::annotation(&claim.metadata, SELECTED_NODE);
            let mut promised = None;
            if selected_node.is_none() {
                this.volumes.get_or_insert_with(|| VolumeIndex::of(cluster));
                promised = request.promised(cluster);
            }
            this.delayed.push(DelayedClaim {
                request,
                provisioner: Provisioner::of(cluster, class),
                selected_node,
                promised,
            });
        }
        this.delayed.sort_by_key(|claim| match claim.selected_node {
            Some(_) => None,
            None => Some(claim.request.size),
        });
        Ok(this)
    }

    /// What each delayed claim gets on this node.
    pub fn bindings_on(&self, id: NodeId) -> Result<Vec<Binding<'_>>, BindConflict<'_>> {
        let node = self.cluster.node(id);
        for claim in &self.delayed {
            if claim.selected_node.is_some_and(|name| name != node.name()) {
                return Err(BindConflict::SelectedElsewhere(claim));
            }
        }
        let mut bindings = Vec::new();
        for claim in &self.delayed {
            let volume = self.existing_volume(claim, node, &bindings);
            if volume.is_none()
                && let Some(obstacle) = claim.provisioner.obstacle(id, claim.request.size)
            {
                return Err(BindConflict::CannotProvision(claim, obstacle));
            }
            bindings.push(Binding { claim, volume });
        }
        Ok(bindings)
    }

    fn existing_volume<'s>(
        &'s self,
        claim: &'s DelayedClaim<'a>,
        node: &Node,
        earlier: &[Binding<'_>],
    ) -> Option<&'s PersistentVolume> {
        if claim.selected_node.is_some() {
            return None;
        }
        if let Some(volume) = claim.promised {
            return volume.placement.allows(node.labels()).then_some(volume);
        }
        let is_taken = |volume: &PersistentVolume| {
            let mut taken = earlier.iter().filter_map(|binding| binding.volume);
            taken.any(|taken| taken.name() == volume.name())
        };
        self.volumes
            .as_ref()?
            .smallest_on(node.labels(), &claim.request, is_taken)
    }
}

impl Filter for PodClaims<'_> {
    /// The scheduler's message has the first bound claim that fails, and also the first delayed
    /// one.
    fn check(&self, view: NodeView<'_>, findings: &mut Findings) {
        let problem = VolumeProblem::Unreachable;
        let node = self.cluster.node(view.id());
        for claim in &self.bound {
            let name = claim.name;
            let volume = claim.volume_name;
            let Some(placement) = claim.placement_for(self.cluster, node) else {
                findings.reject_volume(problem, VOLUME_MISSING, || {
                    format!("claim {name} names the volume {volume}, which does not exist")
                });
                continue;
            };
            let is_reached = claim.is_reached_from(self.cluster, view.id());
            if !is_reached.unwrap_or_else(|| placement.allows(node.labels())) {
                findings.reject_volume(problem, NODE_CONFLICT, || {
                    let word = || {
                        format!(
                            "claim {name} is bound to the volume {volume}, which needs {placement}"
                        )
                    };
                    match claim.migration {
                        Some(_) => word(),
                        None => claim.detail.get_or_init(word).clone(),
                    }
                });
            }
        }
        if let Err(conflict) = self.bindings_on(view.id()) {
            findings.reject_also(problem.code(), conflict.reason(), || {
                Fact::Volume(problem, conflict.describe())
            });
        }
    }

    /// Only where all claims are bound, since provisioning reads much more.
    fn basis(&self) -> Option<u64> {
        let read = [kinds::VOLUME_CLAIM, kinds::VOLUME];
        self.delayed
            .is_empty()
            .then(|| self.cluster.basis_of(&read))
    }
}
