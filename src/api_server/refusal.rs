//! Why a write does not happen.

use std::fmt;

use itertools::Itertools;

use super::validation::Invalidity;
use crate::model::{Quantity, Symbol};

/// Its text completes "... is refused: ".
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("it already exists")]
    AlreadyExists,
    #[error("it does not exist")]
    NotFound,
    #[error(transparent)]
    Invalid(#[from] Invalidity),
    #[error(transparent)]
    Admission(#[from] AdmissionRefusal),
    #[error(transparent)]
    Quota(#[from] QuotaRefusal),
    /// The API server takes the pod, but it never runs.
    #[error(transparent)]
    Kubelet(#[from] KubeletRefusal),
}

impl Refusal {
    pub fn is_quota(&self) -> bool {
        matches!(self, Self::Quota(_))
    }
}

/// Why an admission plugin refuses a pod.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum AdmissionRefusal {
    #[error("there is no {kind} {:?}{}", name.as_str(), suggestion(*meant))]
    Missing {
        kind: &'static str,
        name: Symbol,
        meant: Option<Symbol>,
    },
    #[error("a LimitRange sets the {bound} of {resource} per {per} to {quantity}")]
    LimitRange {
        bound: Bound,
        resource: Symbol,
        /// `Container` or `Pod`.
        per: Symbol,
        quantity: Quantity,
    },
    #[error("spec.priority is {given}, but its PriorityClass has {of_class}")]
    PriorityDiffers { given: i32, of_class: i32 },
    #[error("spec.priority is {given}, but only a PriorityClass may set it")]
    PriorityWithoutClass { given: i32 },
    #[error("it violates PodSecurity {policy:?}: {violations}")]
    PodSecurity {
        /// Such as `baseline:latest`.
        policy: String,
        /// In the API server's words.
        violations: String,
    },
    #[error("its nodeSelector for {key} conflicts with its namespace's node selector")]
    NamespaceSelectorConflict { key: Symbol },
    #[error("spec.overhead differs from that of RuntimeClass {class}")]
    OverheadDiffers { class: Symbol },
    #[error("its nodeSelector for {key} conflicts with that of RuntimeClass {class}")]
    NodeSelectorConflict { key: Symbol, class: Symbol },
}

fn suggestion(meant: Option<Symbol>) -> String {
    match meant {
        Some(name) => format!(". Did you mean {:?}?", name.as_str()),
        None => String::new(),
    }
}

/// A field of a LimitRange.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Min,
    Max,
    MaxLimitRequestRatio,
}

impl fmt::Display for Bound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Min => "minimum",
            Self::Max => "maximum",
            Self::MaxLimitRequestRatio => "highest ratio of limit to request",
        })
    }
}

/// Why a ResourceQuota refuses an object, in the API server's words.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum QuotaRefusal {
    #[error(
        "exceeded quota: {quota}, requested: {}, used: {}, limited: {}",
        list(excesses, |it| it.requested),
        list(excesses, |it| it.used),
        list(excesses, |it| it.limited)
    )]
    Exceeded {
        quota: Symbol,
        excesses: Vec<Excess>,
    },
    #[error("failed quota: {quota}: must specify {}", resources.join(", "))]
    Unspecified {
        quota: Symbol,
        resources: Vec<&'static str>,
    },
}

/// A resource of which a quota has too little left.
#[derive(Clone, Debug, PartialEq)]
pub struct Excess {
    pub resource: Symbol,
    pub requested: Quantity,
    pub used: Quantity,
    pub limited: Quantity,
}

fn list(excesses: &[Excess], amount: fn(&Excess) -> Quantity) -> String {
    let pairs = excesses.iter();
    pairs
        .map(|it| format!("{}={}", it.resource, amount(it)))
        .join(",")
}

/// Why a pod that names its node, and so bypasses the scheduler, does not run there.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum KubeletRefusal {
    #[error("its nodeName, {0}, is not a node")]
    NoSuchNode(Symbol),
    #[error("its nodeName bypasses the scheduler, and the kubelet refuses it with OutOf{0}")]
    OutOf(Symbol),
    #[error("its nodeName bypasses the scheduler, and the kubelet refuses it with NodeAffinity")]
    NodeAffinity,
    #[error("its nodeName bypasses the scheduler, and the kubelet refuses it with NodePorts")]
    NodePorts,
}
