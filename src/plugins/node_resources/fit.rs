//! NodeResourcesFit: a pod needs room for its requests, and scores nodes by how full it would leave them.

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
            Need {
                resource,
                amount,
                column: cluster.column(resource),
                reason: shortage_reason(resource),
                code_if_oversize,
            }
        });
        Prepared::Filter(Box::new(Room(needs.collect())))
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

struct Need<'a> {
    resource: Symbol,
    amount: i64,
    column: Option<&'a Column>,
    reason: &'static str,
    code_if_oversize: Code,
}

impl Need<'_> {
    /// What the node can hold, and how much of that is free.
    #[inline]
    fn room_on(&self, node: NodeView<'_>) -> (i64, i64) {
        let row = node.id().index();
        let (allocatable, free) = self
            .column
            .map_or((0, 0), |column| (column.allocatable[row], column.free(row)));
        (
            allocatable,
            free.wrapping_sub(node.shift(|pod| pod.usage().requested.get(self.resource))),
        )
    }
}

struct Room<'a>(Vec<Need<'a>>);

impl Filter for Room<'_> {
    fn check(&self, node: NodeView<'_>, findings: &mut Findings) {
        for need @ &Need {
            resource,
            amount,
            reason,
            ..
        } in &self.0
        {
            let (allocatable, free) = need.room_on(node);
            if amount > free {
                let code = if amount > allocatable {
                    need.code_if_oversize
                } else {
                    Code::Unschedulable
                };
                findings.reject_also(code, reason, || Fact::Shortfall {
                    resource,
                    needs: amount,
                    free,
                    allocatable,
                });
            }
        }
    }

    /// One column at a time, the scarcest sort of resource first. Every pod takes this path.
    fn narrow(&self, nodes: &mut Vec<NodeId>, _findings: &mut Findings) {
        for &Need { amount, column, .. } in self.0.iter().rev() {
            match column {
                Some(column) if amount > column.least_free => {
                    keep_nodes(nodes, |node| amount <= column.free(node.index()));
                }
                None if amount > 0 => nodes.clear(),
                _ => {}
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
