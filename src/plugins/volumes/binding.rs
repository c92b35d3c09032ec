//! VolumeBinding: a node must reach the pod's bound volumes, and find or provision one for each
//! delayed claim.

use std::sync::Arc;

use itertools::Itertools;
use k8s_openapi::api::{core::v1::PersistentVolumeClaim, storage::v1::CSINode};

use super::{binding_hints, not_found, shares_claims_with_replicas, trouble, unresolvable};
use crate::{
    framework::{
        ClusterEvent, Effects, Event, Fact, Filter, Findings, Gate, Hint, NodeView, Plugin,
        PreBind, PreFilter, PreScore, Prepared, Refusal, Release, Reserve, Score, VolumeProblem,
    },
    model::{
        Cluster, NodeId, Object, Pod, kinds,
        storage::{
            self, Claim, ClaimUse, InTree, Obstacle, PersistentVolume, Placement, Provisioner,
            SELECTED_NODE, Stock, Wanted, name_of,
        },
    },
    plugins::names,
};

const OUT_OF_REACH: &str = "node(s) didn't match PersistentVolume's node affinity";
const NO_VOLUME: &str = "node(s) didn't find available persistent volumes to bind";
const NO_ROOM: &str = "node(s) did not have enough free storage";
const VOLUME_MISSING: &str =
    "node(s) unavailable due to one or more pvc(s) bound to non-existent pv(s)";

#[derive(Clone)]
pub struct VolumeBinding {
    with_attributes_class: bool,
}

impl VolumeBinding {
    pub fn new(release: &Release) -> Self {
        Self {
            with_attributes_class: release.has(Gate::VolumeAttributesClass),
        }
    }

    /// Calls `act` with each delayed claim and the existing volume that it gets on this node, if it
    /// gets one.
    fn settle_claims(
        &self,
        (cluster, pod, node): (&Cluster, &Pod, NodeId),
        mut act: impl FnMut(&Delayed<'_>, Option<&PersistentVolume>),
    ) -> Result<(), Refusal> {
        if !storage::has_claims(pod) {
            return Ok(());
        }
        let claims =
            Claims::of(cluster, pod, self.with_attributes_class).map_err(Refusal::Error)?;
        let plan = claims
            .plan(node)
            .map_err(|(claim, snag)| Refusal::Error(claim.describe(snag)))?;
        plan.into_iter()
            .for_each(|(claim, volume)| act(claim, volume));
        Ok(())
    }
}

impl Plugin for VolumeBinding {
    fn name(&self) -> &'static str {
        names::VOLUME_BINDING
    }

    fn treats_replicas_alike(&self, pod: &Pod) -> bool {
        shares_claims_with_replicas(pod)
    }

    fn as_pre_filter(&self) -> Option<&dyn PreFilter> {
        Some(self)
    }

    fn as_pre_score(&self) -> Option<&dyn PreScore> {
        Some(self)
    }

    fn as_reserve(&self) -> Option<&dyn Reserve> {
        Some(self)
    }

    fn as_pre_bind(&self) -> Option<&dyn PreBind> {
        Some(self)
    }

    fn interests(&self) -> Option<Vec<ClusterEvent>> {
        Some(binding_hints::interests())
    }

    fn hint(&self, _cluster: &Cluster, pod: &Pod, event: &Event) -> Hint {
        binding_hints::hint(pod, event)
    }
}

impl PreFilter for VolumeBinding {
    fn pre_filter<'a>(&'a self, cluster: &'a Cluster, pod: &'a Pod) -> Prepared<'a> {
        if !storage::has_claims(pod) {
            return Prepared::Skip;
        }
        Claims::of(cluster, pod, self.with_attributes_class)
            .map_or_else(unresolvable, |claims| Prepared::Filter(Box::new(claims)))
    }

    fn rejection_detail(&self, cluster: &Cluster, pod: &Pod) -> Option<String> {
        trouble::with_claims(cluster, pod)
    }
}

/// A config may enable it for scoring, but it scores only behind the alpha gate
/// StorageCapacityScoring.
impl PreScore for VolumeBinding {
    fn pre_score<'a>(
        &'a self,
        _cluster: &'a Cluster,
        _pod: &'a Pod,
        _nodes: &[NodeId],
    ) -> Option<Box<dyn Score + 'a>> {
        None
    }
}

impl Reserve for VolumeBinding {
    fn reserve(
        &self,
        cluster: &Cluster,
        pod: &Pod,
        node: NodeId,
        effects: &mut Effects,
    ) -> Result<(), Refusal> {
        self.settle_claims((cluster, pod, node), |delayed, volume| match volume {
            Some(volume) => effects.assume(Object::new(volume.promised_to(delayed.wanted.claim))),
            None => {
                let mut claim = delayed.wanted.claim.clone();
                storage::annotate(
                    &mut claim.metadata,
                    SELECTED_NODE,
                    cluster.node(node).name(),
                );
                effects.assume(Object::new(claim));
            }
        })
    }
}

/// What Reserve assumed leaves the plan no choice. The real plugin then waits for the volume
/// controller and the provisioner, whose work is done here.
impl PreBind for VolumeBinding {
    fn pre_bind(
        &self,
        cluster: &Cluster,
        pod: &Pod,
        node: NodeId,
        effects: &mut Effects,
    ) -> Result<(), Refusal> {
        self.settle_claims((cluster, pod, node), |Delayed { wanted, provisioner, .. }, volume| {
            let volume = volume.cloned().unwrap_or_else(|| {
                let reach = provisioner.reach(node);
                if reach.is_assumed {
                    effects.warn(format!(
                        "No CSINode says where volumes of the class {} can be used, so new ones are tied to the zone \
                         of these pods",
                        wanted.class
                    ));
                }
                provisioner.provision(wanted.claim, &reach)
            });
            volume.bound_to(wanted.claim).into_iter().for_each(|object| effects.write(object));
        })
    }
}

struct Bound<'a> {
    claim: &'a PersistentVolumeClaim,
    volume: Option<&'a PersistentVolume>,
    /// The affinity that applies on nodes where a CSI driver has taken over the volume's in-tree
    /// plugin.
    migrated: Option<(InTree, Placement)>,
}

struct Delayed<'a> {
    wanted: Wanted<'a>,
    /// The node for which provisioning has begun.
    selected_node: Option<&'a str>,
    promised: Option<&'a PersistentVolume>,
    provisioner: Provisioner<'a>,
}

/// Why a delayed claim gets no volume on a node.
#[derive(Clone, Copy)]
enum Snag {
    SelectedElsewhere,
    Unprovisionable(Obstacle),
}

impl Delayed<'_> {
    fn describe(&self, snag: Snag) -> String {
        let (name, Wanted { size, class, .. }) =
            (name_of(&self.wanted.claim.metadata), &self.wanted);
        let unmatched = || match self.promised {
            Some(volume) => format!(
                "claim {name} is promised the volume {} at {}",
                volume.name(),
                volume.placement
            ),
            None => format!("no free volume on the node suits claim {name} ({size})"),
        };
        match snag {
            Snag::SelectedElsewhere => {
                format!(
                    "claim {name} is being provisioned for the node {}",
                    self.selected_node.unwrap_or_default()
                )
            }
            Snag::Unprovisionable(Obstacle::NoProvisioner) => {
                format!("{}, and the class {class} provisions none", unmatched())
            }
            Snag::Unprovisionable(Obstacle::Topology) => {
                format!(
                    "{}, and the class {class} provisions only at {}",
                    unmatched(),
                    self.provisioner.allowed
                )
            }
            Snag::Unprovisionable(Obstacle::Capacity(largest)) => {
                let room = largest.map_or("reports no free storage".into(), |room| {
                    format!("has room for {room}")
                });
                format!("claim {name} needs {size}, and the class {class} {room} for the node")
            }
        }
    }
}

struct Claims<'a> {
    cluster: &'a Cluster,
    bound: Vec<Bound<'a>>,
    /// Those with a selected node first, then the smallest.
    delayed: Vec<Delayed<'a>>,
    stock: Option<Arc<Stock>>,
}

type Plan<'p, 'a> = Vec<(&'p Delayed<'a>, Option<&'p PersistentVolume>)>;

/// The claim, or the scheduler's words for why the pod cannot use it.
fn usable<'a>(
    cluster: &'a Cluster,
    pod: &Pod,
    used: ClaimUse<'_>,
) -> Result<&'a PersistentVolumeClaim, String> {
    let name = used.key.name.as_str();
    match used.find(cluster) {
        None if used.is_ephemeral => Err(format!(
            "waiting for ephemeral volume controller to create the persistentvolumeclaim {name:?}"
        )),
        None => Err(not_found(kinds::VOLUME_CLAIM, name)),
        Some(claim) if claim.is_lost() => Err(format!(
            "persistentvolumeclaim {name:?} bound to non-existent persistentvolume {:?}",
            claim.volume_name().unwrap_or_default()
        )),
        Some(claim) if claim.metadata.deletion_timestamp.is_some() => {
            Err(format!("persistentvolumeclaim {name:?} is being deleted"))
        }
        Some(claim) if used.is_ephemeral && !storage::is_ephemeral_claim_of(claim, pod) => {
            Err(format!(
                "PVC {} was not created for pod {} (pod is not owner)",
                used.key,
                pod.key()
            ))
        }
        Some(claim) => Ok(claim),
    }
}

impl<'a> Claims<'a> {
    fn of(cluster: &'a Cluster, pod: &Pod, with_attributes_class: bool) -> Result<Self, String> {
        let uses = storage::claim_uses(pod).unique_by(|used| used.key);
        let claims: Vec<_> = uses.map(|used| usable(cluster, pod, used)).try_collect()?;
        let mut this = Self {
            cluster,
            bound: Vec::new(),
            delayed: Vec::new(),
            stock: None,
        };
        for claim in claims {
            if claim.is_bound() {
                let volume = claim
                    .volume_name()
                    .and_then(|name| cluster.get::<PersistentVolume>("", name));
                let plugin = volume
                    .and_then(PersistentVolume::in_tree)
                    .map(|(plugin, _)| plugin);
                let migrated =
                    plugin.and_then(|plugin| Some((plugin, plugin.migrated_placement(volume?)?)));
                this.bound.push(Bound {
                    claim,
                    volume,
                    migrated,
                });
                continue;
            }
            let class = storage::class_of(cluster, claim)
                .filter(|class| storage::is_delayed(class) && claim.volume_name().is_none())
                .ok_or("pod has unbound immediate PersistentVolumeClaims")?;
            let wanted = Wanted::by(claim, with_attributes_class);
            let selected_node = storage::annotation(&claim.metadata, SELECTED_NODE);
            let promised = match selected_node {
                None => this
                    .stock
                    .get_or_insert_with(|| Stock::of(cluster))
                    .promised(cluster, &wanted),
                Some(_) => None,
            };
            this.delayed.push(Delayed {
                wanted,
                selected_node,
                promised,
                provisioner: Provisioner::of(cluster, class),
            });
        }
        this.delayed
            .sort_by_key(|claim| claim.selected_node.is_none().then_some(claim.wanted.size));
        Ok(this)
    }

    /// The existing volume that each delayed claim gets on this node; `None` for one that gets a
    /// new volume.
    fn plan(&self, id: NodeId) -> Result<Plan<'_, 'a>, (&Delayed<'a>, Snag)> {
        let node = self.cluster.node(id);
        if let Some(claim) = self
            .delayed
            .iter()
            .find(|claim| claim.selected_node.is_some_and(|at| at != node.name()))
        {
            return Err((claim, Snag::SelectedElsewhere));
        }
        let mut plan: Plan<'_, 'a> = Vec::new();
        for claim in &self.delayed {
            let is_taken = |volume: &PersistentVolume| {
                plan.iter()
                    .any(|(_, taken)| taken.is_some_and(|taken| taken.name() == volume.name()))
            };
            let volume = match (claim.selected_node, claim.promised, &self.stock) {
                (None, Some(volume), _) => volume.placement.allows(node.labels()).then_some(volume),
                (None, None, Some(stock)) => {
                    stock.smallest_on(node.labels(), &claim.wanted, is_taken)
                }
                _ => None,
            };
            if volume.is_none()
                && let Some(obstacle) = claim.provisioner.obstacle(id, claim.wanted.size)
            {
                return Err((claim, Snag::Unprovisionable(obstacle)));
            }
            plan.push((claim, volume));
        }
        Ok(plan)
    }

    /// The affinity of the volume, if it rules out the node.
    fn excluding(&self, bound: &'a Bound<'a>, id: NodeId) -> Option<&'a Placement> {
        let node = self.cluster.node(id);
        let has_migrated = |plugin: InTree| {
            self.cluster
                .get::<CSINode>("", node.name())
                .is_some_and(|at| plugin.is_migrated_on(at))
        };
        let placement = match &bound.migrated {
            Some((plugin, placement)) if has_migrated(*plugin) => placement,
            _ => &bound.volume?.placement,
        };
        (!placement.allows(node.labels())).then_some(placement)
    }
}

impl Filter for Claims<'_> {
    fn check(&self, node: NodeView<'_>, findings: &mut Findings) {
        // The scheduler's message has the first bound claim that fails, and also the first delayed
        // one.
        for bound in &self.bound {
            let names = || {
                (
                    name_of(&bound.claim.metadata),
                    bound.claim.volume_name().unwrap_or_default(),
                )
            };
            if bound.volume.is_none() {
                findings.reject_volume(VolumeProblem::Unreachable, VOLUME_MISSING, || {
                    format!(
                        "claim {} names the volume {}, which does not exist",
                        names().0,
                        names().1
                    )
                });
            } else if let Some(placement) = self.excluding(bound, node.id()) {
                findings.reject_volume(VolumeProblem::Unreachable, OUT_OF_REACH, || {
                    format!(
                        "claim {} is bound to the volume {}, which needs {placement}",
                        names().0,
                        names().1
                    )
                });
            }
        }
        if let Err((claim, snag)) = self.plan(node.id()) {
            let reason = if matches!(snag, Snag::Unprovisionable(Obstacle::Capacity(_))) {
                NO_ROOM
            } else {
                NO_VOLUME
            };
            let problem = VolumeProblem::Unreachable;
            findings.reject_also(problem.code(), reason, || {
                Fact::Volume(problem, claim.describe(snag))
            });
        }
    }
}
