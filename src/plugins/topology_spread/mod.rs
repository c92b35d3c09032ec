//! PodTopologySpread: keeps a group of pods evenly spread over zones, nodes or any other label.
//!
//! Upstream: `pkg/scheduler/framework/plugins/podtopologyspread/plugin.go`.

mod constraints;
mod defaults;
mod filter;
mod hints;
mod score;

use constraints::{ConstraintSource, WhenUnsatisfiable};

use crate::{
    framework::{
        Actions, ClusterEvent, Event, EventResource, Gate, Hint, Plugin, PreFilter, PreScore,
        Prepared, Reads, Score,
    },
    model::{Cluster, Invalid, NodeId, Pod},
    plugins::{args::Args, names},
};

#[derive(Clone)]
pub struct PodTopologySpread {
    constraints: ConstraintSource,
}

impl PodTopologySpread {
    pub fn new(args: Args<'_>) -> Result<Self, Invalid> {
        let listed = args.parse::<defaults::SpreadArgs>()?.listed()?;
        let constraints = ConstraintSource {
            has_system_defaults: listed.is_none(),
            defaults: listed.unwrap_or_else(defaults::system),
            honors_match_label_keys: args.release.has(Gate::MatchLabelKeysInPodTopologySpread),
        };
        Ok(Self { constraints })
    }
}

impl Plugin for PodTopologySpread {
    fn name(&self) -> &'static str {
        names::POD_TOPOLOGY_SPREAD
    }

    fn reads(&self) -> Reads {
        Reads::AllPods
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
        let pods = Actions::ADD | Actions::DELETE | Actions::LABEL;
        let nodes = Actions::ADD | Actions::DELETE | Actions::LABEL | Actions::TAINT;
        Some(vec![
            ClusterEvent::new(
                EventResource::Pod,
                pods,
                "a pod that its constraints count is placed, deleted or relabelled",
            ),
            ClusterEvent::new(
                EventResource::Pod,
                Actions::TOLERATION,
                "it gains a toleration, if a constraint honours taints",
            ),
            ClusterEvent::new(
                EventResource::Node,
                nodes,
                "a node with its topology keys is added or deleted, or changes its taints or \
                 those keys",
            ),
        ])
    }

    fn hint(&self, cluster: &Cluster, pod: &Pod, event: &Event) -> Hint {
        let constraints = self.constraints.hard(cluster, pod);
        if event.subject() == EventResource::Node {
            hints::for_node(&constraints, event)
        } else {
            hints::for_pod(&constraints, pod, event)
        }
    }

    fn label_that_wakes(&self, pod: &Pod) -> Option<(&'static str, &'static str)> {
        hints::label_of_every_selected_pod(&pod.shape.spreads)
    }
}

impl PreFilter for PodTopologySpread {
    fn can_be_deferred(&self) -> bool {
        true
    }

    fn pre_filter<'a>(&'a self, cluster: &'a Cluster, pod: &'a Pod) -> Prepared<'a> {
        let constraints = self
            .constraints
            .of(cluster, pod, WhenUnsatisfiable::DoNotSchedule);
        if constraints.list.is_empty() {
            Prepared::Skip
        } else {
            Prepared::Filter(Box::new(filter::SpreadFilter::new(&constraints)))
        }
    }
}

impl PreScore for PodTopologySpread {
    fn pre_score<'a>(
        &'a self,
        cluster: &'a Cluster,
        pod: &'a Pod,
        nodes: &[NodeId],
    ) -> Option<Box<dyn Score + 'a>> {
        let constraints = self
            .constraints
            .of(cluster, pod, WhenUnsatisfiable::ScheduleAnyway);
        if constraints.list.is_empty() {
            return None;
        }
        Some(Box::new(score::SpreadScore::new(&constraints, nodes)))
    }
}
