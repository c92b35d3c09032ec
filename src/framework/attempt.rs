//! What a PostFilter plugin is told about a cycle in which no node fitted.

use std::{
    cell::{OnceCell, RefCell},
    sync::Arc,
};

use super::{
    filter::Filters,
    findings::{Depth, Findings},
    histogram::Histogram,
    node_view::{Imagined, NodeView},
    profile::{PluginSet, Profile},
    survey::Survey,
};
use crate::model::{Cluster, NodeId, Pod};

pub(super) const NOT_HELPFUL: &str = "Preemption is not helpful for scheduling";
const NO_VICTIMS: &str = "No preemption victims found for incoming pod";

/// The nodes whose rejection was `Code::Unschedulable`.
pub struct Resolvable {
    /// With a survey, they are listed only if a plugin asks.
    nodes: OnceCell<Vec<NodeId>>,
    survey: Option<RefCell<Survey>>,
}

impl Resolvable {
    pub fn listed(nodes: Vec<NodeId>) -> Self {
        Self {
            nodes: nodes.into(),
            survey: None,
        }
    }

    pub fn surveyed(survey: Survey) -> Self {
        Self {
            nodes: OnceCell::new(),
            survey: Some(survey.into()),
        }
    }

    /// With what preemption has added to it.
    pub fn into_survey(self) -> Option<Survey> {
        self.survey.map(RefCell::into_inner)
    }
}

/// A cycle in which no node fitted, as PostFilter sees it.
pub struct Attempt<'a> {
    pub(crate) filters: &'a Filters<'a>,
    pub(crate) resolvable: &'a Resolvable,
    pub(crate) profile: &'a Profile,
    /// The plugins whose PreFilter ran.
    pub(crate) prepared: PluginSet,
}

impl<'a> Attempt<'a> {
    /// The cluster.
    pub fn cluster(&self) -> &'a Cluster {
        self.filters.cluster
    }

    /// The pod that fits nowhere.
    pub fn pod(&self) -> &'a Pod {
        self.filters.pod
    }

    /// The nodes where removing pods might help.
    pub fn resolvable_nodes(&self) -> &'a [NodeId] {
        self.resolvable.nodes.get_or_init(|| {
            let survey = self.resolvable.survey.as_ref();
            survey.map_or_else(Vec::new, |it| it.borrow().resolvable_nodes(self.cluster()))
        })
    }

    pub(crate) fn is_resolvable(&self, node: NodeId) -> bool {
        match &self.resolvable.survey {
            Some(survey) => survey.borrow().is_resolvable(node),
            None => self.resolvable_nodes().contains(&node),
        }
    }

    /// Whether a filter, and not a PreFilter, is known to reject each resolvable node.
    pub(crate) fn is_surveyed(&self) -> bool {
        self.resolvable.survey.is_some()
    }

    /// False only for a resolvable node where preemption is known not to help.
    pub(crate) fn may_yield_to_preemption(&self, node: NodeId) -> bool {
        let survey = self.resolvable.survey.as_ref();
        survey.is_none_or(|survey| survey.borrow().may_yield_to_preemption(node))
    }

    /// The counts of the reasons why the pod fits no node even without the pods of lower priority.
    /// `None` if it then fits one.
    pub(crate) fn reasons_against_preemption(&self) -> Option<Arc<str>> {
        if let Some(survey) = &self.resolvable.survey {
            return survey.borrow_mut().reasons_against_preemption(self.filters);
        }
        let nodes = self.resolvable_nodes();
        let mut reasons = Histogram::default();
        reasons.add(NOT_HELPFUL, self.cluster().nodes().len() - nodes.len());
        let mut findings = Findings::new(Depth::Reasons);
        for &node in nodes {
            weigh(self.filters, node, &mut findings)?;
            for reason in &findings.reasons {
                reasons.add(reason, 1);
            }
        }
        Some(reasons.words())
    }

    /// Like `try_without`, where the reasons are not wanted.
    pub(crate) fn fits_without(&self, node: NodeId, leaving: &Imagined<'_>) -> bool {
        let view = NodeView {
            leaving: Some(leaving),
            ..NodeView::plain(node)
        };
        let mut findings = Findings::new(Depth::Verdict);
        self.filters.first_rejector(view, &mut findings).is_none()
    }

    /// Whether this plugin's PreFilter ran, which it does not after an earlier one's unresolvable
    /// rejection.
    pub fn ran_pre_filter(&self, plugin: &str) -> bool {
        self.prepared
            .iter()
            .any(|index| self.profile.plugins[index].name() == plugin)
    }

    /// Runs the filters on the node as if these pods were gone. The error holds the reasons.
    pub fn try_without(&self, node: NodeId, removed: &[&Pod]) -> Result<(), Vec<&'static str>> {
        let mut findings = Findings::new(Depth::Reasons);
        let view = NodeView {
            removed,
            ..NodeView::plain(node)
        };
        match self.filters.first_rejector(view, &mut findings) {
            Some(_) => Err(findings.reasons),
            None => Ok(()),
        }
    }
}

/// The pod does not fit a node even without any of its pods of lower priority.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Hopeless {
    /// `None` if there are no such pods, so that no filter was asked.
    pub rejector: Option<usize>,
    /// Whether it fits with the node's nominated pods, and not without them.
    pub is_asked_twice: bool,
}

/// `None` if the pod fits the node without its pods of lower priority. Otherwise `findings` has the
/// reasons.
#[inline]
pub(super) fn weigh(
    filters: &Filters<'_>,
    node: NodeId,
    findings: &mut Findings,
) -> Option<Hopeless> {
    let Some(lower) = filters.cluster.pods_below(filters.pod.priority(), node) else {
        findings.reset();
        findings.reasons.push(NO_VICTIMS);
        return Some(Hopeless {
            rejector: None,
            is_asked_twice: false,
        });
    };
    let view = NodeView {
        leaving: Some(&Imagined::all(lower)),
        ..NodeView::plain(node)
    };
    let with_nominated = filters.rejector_with_nominated(view, findings);
    let rejector = with_nominated.or_else(|| filters.run_until_rejected(view, findings))?;
    Some(Hopeless {
        rejector: Some(rejector),
        is_asked_twice: with_nominated.is_none() && filters.must_leave_room_on(node),
    })
}
