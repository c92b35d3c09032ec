//! NodeResourcesFit: a pod needs room for its requests, and scores nodes by how full it would leave
//! them.
//!
//! Upstream: `pkg/scheduler/framework/plugins/noderesources/fit.go`.

use k8s_openapi::api::resource::v1::DeviceClass;
use smallvec::SmallVec;

use super::{
    args::{FitArgs, Ignored},
    memo::ScoreMemo,
    scored::{ResourceWeight, ScoredResource, scored_resources},
    strategy::Strategy,
};
use crate::{
    framework::{
        Actions, ClusterEvent, Code, Event, EventResource, Fact, Filter, Findings, Gate, Hint,
        NodeView, Plugin, PreFilter, PreScore, Prepared, Reads, Score, keep_nodes,
    },
    model::{
        Amounts, Cluster, Column, Invalid, Node, NodeId, Pod, Resource, Symbol,
        device_claim::CLASS_RESOURCE_PREFIX, requests,
    },
    plugins::{args::Args, dynamic_resources::DeviceResources},
};

#[derive(Clone)]
pub struct Fit {
    memo: ScoreMemo,
    devices: DeviceResources,
    ignored: Ignored,
    strategy: Strategy,
    scored: Vec<ResourceWeight>,
    oversize_is_unresolvable: bool,
    watches_resizes: bool,
}

impl Fit {
    pub fn new(args: Args<'_>) -> Result<Self, Invalid> {
        let given: FitArgs = args.parse()?;
        let strategy = given.strategy()?;
        let scored = given.scored_resources()?;
        Ok(Self {
            memo: ScoreMemo::default(),
            devices: DeviceResources::of(args.release),
            ignored: given.ignored()?,
            strategy,
            scored,
            oversize_is_unresolvable: args.release.behaviour.oversize_is_unresolvable,
            watches_resizes: args.release.has(Gate::InPlacePodVerticalScaling),
        })
    }

    fn node_hint(
        &self,
        cluster: &Cluster,
        requests: &Amounts,
        old: Option<&Node>,
        new: &Node,
    ) -> Hint {
        let allocatable = new.allocatable();
        let mut lacks_ignored_resource = false;
        let mut may_have_devices = false;
        for (resource, amount) in requests.iter() {
            if amount <= allocatable.get(resource) {
                continue;
            }
            if allocatable.get(resource) == 0 && self.devices.class_of(cluster, resource).is_some()
            {
                may_have_devices = true;
                continue;
            }
            if !self.ignored.contains(resource) {
                return Hint::Skip(
                    "the pod's requests would not fit that node even if it were empty",
                );
            }
            lacks_ignored_resource = true;
        }
        // The real hint knows nothing of the ignore lists.
        if lacks_ignored_resource {
            return Hint::Skip(
                "the node lacks a resource that the profile ignores, and the hint counts ignored \
                 resources too",
            );
        }
        let has_grown = old.is_none_or(|old| any_rose(requests, &old.allocatable(), &allocatable));
        Hint::queue_if(
            has_grown || may_have_devices,
            "nothing that the pod requests grew",
        )
    }
}

fn class_hint(pod: &Pod, old: Option<&DeviceClass>, new: &DeviceClass) -> Hint {
    let explicit = new.spec.extended_resource_name.as_ref();
    let name = new.metadata.name.as_deref().unwrap_or_default();
    let is_requested = explicit.is_some_and(|resource| pod.request(resource) > 0);
    let serves_anew = match old {
        Some(old) => is_requested && old.spec.extended_resource_name.as_ref() != explicit,
        None => is_requested || pod.request(&format!("{CLASS_RESOURCE_PREFIX}{name}")) > 0,
    };
    Hint::queue_if(
        serves_anew,
        "the DeviceClass has not begun to serve a resource that the pod requests",
    )
}

/// Whether `to` has more than `from` of any resource in `requests`.
fn any_rose(requests: &Amounts, from: &Amounts, to: &Amounts) -> bool {
    requests
        .iter()
        .any(|(resource, _)| to.get(resource) > from.get(resource))
}

impl Plugin for Fit {
    fn name(&self) -> &'static str {
        "NodeResourcesFit"
    }

    fn reads(&self) -> Reads {
        Reads::NodeContents
    }

    fn treats_replicas_alike(&self, _pod: &Pod) -> bool {
        true
    }

    fn as_pre_filter(&self) -> Option<&dyn PreFilter> {
        Some(self)
    }

    fn as_pre_score(&self) -> Option<&dyn PreScore> {
        Some(self)
    }

    fn interests(&self) -> Option<Vec<ClusterEvent>> {
        let mut interests = vec![
            ClusterEvent::new(
                EventResource::Pod,
                Actions::DELETE,
                "any placed pod is deleted or finishes",
            ),
            ClusterEvent::new(
                EventResource::Node,
                Actions::ADD | Actions::ALLOCATABLE,
                "a node that is big enough is added, or one grows",
            ),
        ];
        if self.watches_resizes {
            interests.push(ClusterEvent::new(
                EventResource::Pod,
                Actions::SCALE_DOWN,
                "its own requests fall, or a placed pod's do",
            ));
        }
        if self.devices.is_enabled() {
            interests.push(ClusterEvent::new(
                EventResource::Object(DeviceClass::KIND),
                Actions::ADD | Actions::UPDATE,
                "a DeviceClass begins to serve a resource that it requests",
            ));
        }
        Some(interests)
    }

    fn hint(&self, cluster: &Cluster, pod: &Pod, event: &Event) -> Hint {
        let requests = &pod.shape.usage.requested;
        if let (old, Some(new)) = event.nodes() {
            return self.node_hint(cluster, requests, old, new);
        }
        if let (old, Some(new)) = event.objects::<DeviceClass>() {
            return class_hint(pod, old, new);
        }
        if let (Some(old), Some(new)) = event.pods() {
            let has_shrunk = any_rose(requests, &new.usage().requested, &old.usage().requested);
            return Hint::queue_if(
                event.is_about(pod) || has_shrunk,
                "nothing that the pod requests was freed",
            );
        }
        Hint::Queue
    }
}

impl PreFilter for Fit {
    fn pre_filter<'a>(&'a self, cluster: &'a Cluster, pod: &'a Pod) -> Prepared<'a> {
        let mut checked = SmallVec::new();
        for (resource, amount) in pod.shape.usage.requested.iter() {
            if self.ignored.contains(resource) {
                continue;
            }
            let code_if_oversize = if self.oversize_is_unresolvable && resource != *requests::PODS {
                Code::Unresolvable
            } else {
                Code::Unschedulable
            };
            let column = cluster.column(resource);
            checked.push(Request {
                resource,
                amount,
                column,
                fits_every_node: column.is_some_and(|it| it.surely_fits_every_node(amount)),
                reason: shortage_reason(resource),
                code_if_oversize,
                is_served_by_devices: self.devices.class_of(cluster, resource).is_some(),
            });
        }
        Prepared::Filter(Box::new(FitFilter(checked)))
    }
}

fn shortage_reason(resource: Symbol) -> &'static str {
    match resource.as_str() {
        "pods" => "Too many pods",
        "cpu" => "Insufficient cpu",
        "memory" => "Insufficient memory",
        other => Symbol::from(&["Insufficient ", other].concat()).as_str(),
    }
}

struct Request<'a> {
    resource: Symbol,
    amount: i64,
    column: Option<&'a Column>,
    /// As the nodes stand, without their nominated pods.
    fits_every_node: bool,
    reason: &'static str,
    /// The code where the request is above what the node could ever hold.
    code_if_oversize: Code,
    /// On a node that has none of the resource, DynamicResources decides.
    is_served_by_devices: bool,
}

/// The pod's requests, less those that the profile ignores.
struct FitFilter<'a>(SmallVec<[Request<'a>; 4]>);

impl Filter for FitFilter<'_> {
    fn check(&self, node: NodeView<'_>, findings: &mut Findings) {
        for request in &self.0 {
            if request.fits_every_node && !node.gains_pods() {
                continue;
            }
            let imagined = node.shift_of_requests(request.resource);
            let room = request.column.map(|column| column.room(node.id()));
            let room = room.unwrap_or_default().after(imagined);
            if room.fits(request.amount) || (request.is_served_by_devices && room.allocatable == 0)
            {
                continue;
            }
            let code = if request.amount > room.allocatable {
                request.code_if_oversize
            } else {
                Code::Unschedulable
            };
            findings.reject_also(code, request.reason, || Fact::Shortfall {
                resource: request.resource,
                needs: request.amount,
                free: room.free,
                allocatable: room.allocatable,
            });
        }
    }

    /// Every pod takes this path. It goes one column at a time, and starts with extended resources
    /// because they rule out the most nodes.
    fn narrow(&self, nodes: &mut Vec<NodeId>, _findings: &mut Findings) {
        for &Request {
            amount,
            column,
            fits_every_node,
            is_served_by_devices,
            ..
        } in self.0.iter().rev()
        {
            if is_served_by_devices {
                keep_nodes(nodes, |node| {
                    let room = column.map(|column| column.room(node)).unwrap_or_default();
                    room.allocatable == 0 || room.fits(amount)
                });
                continue;
            }
            let Some(column) = column else {
                // No node has the resource, and a request is never zero.
                nodes.clear();
                return;
            };
            if !fits_every_node {
                keep_nodes(nodes, |node| column.room(node).fits(amount));
            }
        }
    }

    /// Which of the requests devices serve.
    fn basis(&self) -> Option<u64> {
        let mut served = 0u64;
        for (position, request) in self.0.iter().enumerate() {
            if request.is_served_by_devices {
                served |= 1u64.checked_shl(position as u32)?;
            }
        }
        Some(served)
    }
}

impl PreScore for Fit {
    fn pre_score<'a>(
        &'a self,
        cluster: &'a Cluster,
        pod: &'a Pod,
        _nodes: &[NodeId],
    ) -> Option<Box<dyn Score + 'a>> {
        let incoming = &pod.shape.incoming_for_scoring;
        let is_served = |it: &ResourceWeight| {
            incoming.get(it.name) > 0 && self.devices.class_of(cluster, it.name).is_some()
        };
        if self.scored.iter().any(is_served) {
            let (served, ordinary) = self.scored.iter().copied().partition(is_served);
            return Some(Box::new(ScoreWithDevices {
                fit: self,
                cluster,
                incoming,
                served,
                ordinary,
            }));
        }
        let resources = scored_resources(cluster, &self.scored, incoming, |column| {
            &column.for_scoring
        });
        let scorer = self.strategy.scorer(resources);
        Some(self.memo.around(cluster, incoming, scorer))
    }
}

/// The score where devices stand in for a scored resource on the nodes that have none of it.
struct ScoreWithDevices<'a> {
    fit: &'a Fit,
    cluster: &'a Cluster,
    incoming: &'a Amounts,
    served: Vec<ResourceWeight>,
    ordinary: Vec<ResourceWeight>,
}

impl ScoreWithDevices<'_> {
    /// The resource's allocatable and used amounts, by node. Only these nodes are filled in.
    fn amounts(&self, resource: Symbol, nodes: &[NodeId]) -> (Vec<i64>, Vec<i64>) {
        let Self { fit, cluster, .. } = *self;
        let mut allocatable = vec![0; cluster.column_stamps().len()];
        let mut used = allocatable.clone();
        let column = cluster.column(resource);
        let class = fit.devices.class_of(cluster, resource).unwrap_or_default();
        for &node in nodes {
            let row = node.index();
            (allocatable[row], used[row]) = match column {
                Some(column) if column.allocatable[row] > 0 => {
                    (column.allocatable[row], column.for_scoring[row])
                }
                _ => {
                    let count = fit.devices.count(cluster, class, node);
                    (count.total, count.allocated)
                }
            };
        }
        (allocatable, used)
    }
}

impl Score for ScoreWithDevices<'_> {
    fn score(&self, nodes: &[NodeId], scores: &mut [i64]) {
        let amounts: Vec<_> = self
            .served
            .iter()
            .map(|it| self.amounts(it.name, nodes))
            .collect();
        let mut resources =
            scored_resources(self.cluster, &self.ordinary, self.incoming, |column| {
                &column.for_scoring
            });
        for (it, (allocatable, used)) in self.served.iter().zip(&amounts) {
            resources.push(ScoredResource::new(
                allocatable,
                used,
                self.incoming.get(it.name),
                it.weight,
            ));
        }
        self.fit.strategy.scorer(resources).score(nodes, scores);
    }
}
