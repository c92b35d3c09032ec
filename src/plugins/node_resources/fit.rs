//! NodeResourcesFit: a pod needs room for its requests, and scores nodes by how full it would leave
//! them.

use super::{
    args::{FitArgs, Ignored},
    memo::ScoreMemo,
    scored_resources,
    strategy::Strategy,
};
use crate::{
    framework::{
        Actions, ClusterEvent, Code, Event, EventResource, Fact, Filter, Findings, Gate, Hint,
        NodeView, Plugin, PreFilter, PreScore, Prepared, Score, keep_nodes,
    },
    model::{Amounts, Cluster, Column, Invalid, NodeId, Pod, Symbol, requests},
    plugins::Args,
};

#[derive(Clone)]
pub struct Fit {
    memo: ScoreMemo,
    ignored: Ignored,
    strategy: Strategy,
    scored: Vec<(Symbol, i64)>,
    oversize_is_unresolvable: bool,
    watches_resizes: bool,
}

impl Fit {
    pub fn new(args: Args<'_>) -> Result<Self, Invalid> {
        let given: FitArgs = args.parse()?;
        let (strategy, scored) = given.scoring()?;
        Ok(Self {
            memo: ScoreMemo::default(),
            ignored: given.ignored()?,
            strategy,
            scored,
            oversize_is_unresolvable: args.release.behaviour.oversize_is_unresolvable,
            watches_resizes: args.release.has(Gate::InPlacePodVerticalScaling),
        })
    }
}

impl Plugin for Fit {
    fn name(&self) -> &'static str {
        "NodeResourcesFit"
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
        Some(interests)
    }

    fn hint(&self, _cluster: &Cluster, pod: &Pod, event: &Event) -> Hint {
        let needs = &pod.shape.usage.requested;
        let rose = |from: &Amounts, to: &Amounts| {
            needs
                .iter()
                .any(|(resource, _)| to.get(resource) > from.get(resource))
        };
        match (event.nodes(), event.pods()) {
            ((old, Some(new)), _) => {
                let room = new.allocatable();
                let mut lacking = needs
                    .iter()
                    .filter(|&(resource, amount)| amount > room.get(resource))
                    .peekable();
                if lacking.peek().is_some() {
                    // The real hint knows nothing of the ignore lists.
                    return Hint::Skip(
                        if lacking.all(|(resource, _)| self.ignored.contains(resource)) {
                            "the node lacks a resource that the profile ignores, and the hint counts ignored resources too"
                        } else {
                            "the pod's requests would not fit that node even if it were empty"
                        },
                    );
                }
                Hint::queue_if(
                    old.is_none_or(|old| rose(&old.allocatable(), &room)),
                    "nothing that the pod requests grew",
                )
            }
            (_, (Some(old), Some(new))) => {
                let freed =
                    event.is_about(pod) || rose(&new.usage().requested, &old.usage().requested);
                Hint::queue_if(freed, "nothing that the pod requests was freed")
            }
            _ => Hint::Queue,
        }
    }
}

impl PreFilter for Fit {
    fn pre_filter<'a>(&'a self, cluster: &'a Cluster, pod: &'a Pod) -> Prepared<'a> {
        let checked = pod
            .shape
            .usage
            .requested
            .iter()
            .filter(|&(resource, _)| !self.ignored.contains(resource));
        let needs = checked.map(|(resource, amount)| {
            let is_slot = resource == *requests::PODS;
            let code_if_oversize = if self.oversize_is_unresolvable && !is_slot {
                Code::Unresolvable
            } else {
                Code::Unschedulable
            };
            Request {
                resource,
                amount,
                column: cluster.column(resource),
                reason: shortage_reason(resource),
                code_if_oversize,
            }
        });
        Prepared::Filter(Box::new(FitFilter(needs.collect())))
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
    reason: &'static str,
    code_if_oversize: Code,
}

/// The pod's requests, less those that the profile ignores.
struct FitFilter<'a>(Vec<Request<'a>>);

impl Filter for FitFilter<'_> {
    fn check(&self, node: NodeView<'_>, findings: &mut Findings) {
        for request in &self.0 {
            let imagined = node.shift(|pod| pod.usage().requested.get(request.resource));
            let room = request.column.map(|column| column.room(node.id()));
            let room = room.unwrap_or_default().after(imagined);
            if room.fits(request.amount) {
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
        for &Request { amount, column, .. } in self.0.iter().rev() {
            let Some(column) = column else {
                // No node has the resource, and a request is never zero.
                nodes.clear();
                return;
            };
            if !column.surely_fits_every_node(amount) {
                keep_nodes(nodes, |node| column.room(node).fits(amount));
            }
        }
    }
}

impl PreScore for Fit {
    fn pre_score<'a>(
        &'a self,
        cluster: &'a Cluster,
        pod: &'a Pod,
        _nodes: &[NodeId],
    ) -> Option<Box<dyn Score + 'a>> {
        let resources = scored_resources(
            cluster,
            &self.scored,
            &pod.shape.incoming_for_scoring,
            |column| &column.for_scoring,
        );
        Some(self.memo.around(
            cluster,
            &pod.shape.incoming_for_scoring,
            self.strategy.scorer(resources),
        ))
    }
}
