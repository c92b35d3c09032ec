//! One change, to a pod's spec or to the nodes.

use super::request_cut::RequestCut;
use crate::model::{Key, Symbol, Taint};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeLabel {
    pub key: Symbol,
    pub value: Symbol,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Remedy {
    /// No change: the other pending pods bring what it needs.
    Wait,
    RemoveSchedulingGates,
    /// A selector's key or value is a near miss of one that nodes have. With `from` equal to `key`,
    /// it is the key.
    RespellSelector {
        key: Symbol,
        from: Symbol,
        to: Symbol,
    },
    RenameClaim {
        from: Symbol,
        to: Symbol,
    },
    SetSchedulerName(Symbol),
    Uncordon(Symbol),
    Tolerate(Taint),
    LowerRequests(Vec<RequestCut>),
    /// ScheduleAnyway for the topology spread constraints with this topology key.
    SoftenSpread(Symbol),
    SoftenAntiAffinity,
    SoftenAffinity,
    AddNode {
        like: Symbol,
        count: usize,
        labels: Vec<NodeLabel>,
    },
    /// Removes these keys from the node selector and the required node affinity.
    DropNodeRequirements(Vec<Symbol>),
    SetPriorityClass(Symbol),
    /// Only ever goes with a change to the template.
    UnblockRollout {
        deployment: Key,
        max_unavailable: usize,
    },
    /// Stops asking for resources that no suitable node has.
    DropResources(Vec<Symbol>),
    /// Uses an emptyDir in place of these claims, which have no volume and so hold no data yet.
    DropVolumeClaims(Vec<Symbol>),
    DropResourceClaims,
}

/// The kinds of remedy, from the least invasive. The numbers are added up to rank sets of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum RemedyKind {
    Unblock = 0,
    CorrectName = 1,
    Uncordon = 2,
    Tolerate = 3,
    LowerRequests = 4,
    SoftenSpread = 5,
    SoftenAntiAffinity = 6,
    SoftenAffinity = 7,
    AddNode = 8,
    DropNodeRequirements = 9,
    SetPriorityClass = 10,
    DropResources = 11,
    DropVolumeClaims = 12,
    DropResourceClaims = 13,
}

impl Remedy {
    pub fn kind(&self) -> RemedyKind {
        match self {
            Self::Wait | Self::RemoveSchedulingGates | Self::UnblockRollout { .. } => {
                RemedyKind::Unblock
            }
            Self::RespellSelector { .. } | Self::RenameClaim { .. } | Self::SetSchedulerName(_) => {
                RemedyKind::CorrectName
            }
            Self::Uncordon(_) => RemedyKind::Uncordon,
            Self::Tolerate(_) => RemedyKind::Tolerate,
            Self::LowerRequests(_) => RemedyKind::LowerRequests,
            Self::SoftenSpread(_) => RemedyKind::SoftenSpread,
            Self::SoftenAntiAffinity => RemedyKind::SoftenAntiAffinity,
            Self::SoftenAffinity => RemedyKind::SoftenAffinity,
            Self::AddNode { .. } => RemedyKind::AddNode,
            Self::DropNodeRequirements(_) => RemedyKind::DropNodeRequirements,
            Self::SetPriorityClass(_) => RemedyKind::SetPriorityClass,
            Self::DropResources(_) => RemedyKind::DropResources,
            Self::DropVolumeClaims(_) => RemedyKind::DropVolumeClaims,
            Self::DropResourceClaims => RemedyKind::DropResourceClaims,
        }
    }

    /// That of its kind, except that a deep cut, or a place on the control plane, is worse than one
    /// more node.
    pub fn invasiveness(&self) -> u32 {
        let is_worse_than_a_node = match self {
            Self::LowerRequests(cuts) => cuts.iter().any(RequestCut::is_deep),
            Self::Tolerate(taint) => taint.key.starts_with("node-role.kubernetes.io/"),
            _ => false,
        };
        if is_worse_than_a_node {
            RemedyKind::AddNode as u32 + 1
        } else {
            self.kind() as u32
        }
    }

    /// Whether the pod would run without something that it asked for. That is offered only if
    /// nothing else works.
    pub fn is_last_resort(&self) -> bool {
        matches!(
            self,
            Self::DropResources(_) | Self::DropVolumeClaims(_) | Self::DropResourceClaims
        )
    }

    pub fn edits_pod_spec(&self) -> bool {
        !matches!(
            self,
            Self::Wait | Self::Uncordon(_) | Self::AddNode { .. } | Self::UnblockRollout { .. }
        )
    }

    /// Scheduling gates are removed from the pod itself, by whatever put them there.
    pub fn edits_template(&self) -> bool {
        self.edits_pod_spec() && *self != Self::RemoveSchedulingGates
    }

    /// The same remedy, with any new requests cut to `parts / whole` of themselves.
    pub fn scaled(&self, parts: usize, whole: usize) -> Self {
        let Self::LowerRequests(cuts) = self else {
            return self.clone();
        };
        Self::LowerRequests(cuts.iter().map(|cut| cut.scaled(parts, whole)).collect())
    }

    /// The same remedy, with this many nodes if it adds any.
    pub fn with_node_count(&self, node_count: usize) -> Self {
        let mut remedy = self.clone();
        if let Self::AddNode { count, .. } = &mut remedy {
            *count = node_count;
        }
        remedy
    }
}
